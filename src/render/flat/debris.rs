//! The values for `debris.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3Swizzles};

use crate::{
    error::Result,
    gpu::{Recorder, Table},
    lava::debris::{self, Chunk},
    shaders::flat::debris::{DEBRIS_LAYERS, DEBRIS_SECTORS, Inputs},
};

const _: () = assert!(DEBRIS_LAYERS == debris::LAYERS && DEBRIS_SECTORS == debris::SECTORS);

/// The shader's `Chunk`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FlatChunk {
    center: Vec2,
    radius: f32,
    height: f32,
    spin: Vec2,
    heat: f32,
    hash: u32,
    motion: [f32; 4],
}

/// `later` are the same chunks in the next frame.
pub(super) fn inputs(
    recorder: &mut Recorder<'_>,
    table: &mut Table,
    chunks: &[Chunk],
    later: &[Chunk],
) -> Result<Inputs> {
    let flat = |(&Chunk { center, radius, spin, heat, hash }, later): (&Chunk, &Chunk)| FlatChunk {
        center: center.xz(),
        radius,
        height: center.y,
        spin: Vec2::from_angle(spin),
        heat,
        hash,
        motion: [later.center.x - center.x, later.center.z - center.z, later.spin - spin, 0.0],
    };
    let texture = table.upload(recorder, &chunks.iter().zip(later).map(flat).collect::<Vec<_>>(), 0)?;
    Ok(Inputs { has_debris: !chunks.is_empty(), chunks: texture })
}
