//! The ground pass, which runs once for each view: rock does not change between frames.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use wgpu::{TextureFormat, TextureUsages};

use super::{tiles::TileTables, whole_tiles};
use crate::{
    color::Color,
    error::Result,
    gpu::{Binding, Gpu, Kernel, Table, Workgroups, shaders},
    heat::Glow,
    lava::{
        Ground,
        bins::{Binner, View},
        field::{Fields, Stroke},
    },
    random::{Purpose, Stream},
    scene::LavaScene,
};

/// Grounds are kept for this many pixels, at 16 bytes each. Any more are made again for each frame.
const KEPT_PIXELS: u32 = 68_000_000;
/// Enough for the views of a draft and a finished picture, with room to spare.
const HANDED_ON: usize = 6;
const BASALT: Color = Color::hex(0x4b4744);
pub(super) const MAX_WORKGROUPS: u32 = 32_768;

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Terrain {
    pub(super) albedo: Vec3,
    pub(super) scale: f32,
    pub(super) seed: u32,
    pub(super) relief: f32,
    _padding: Vec2,
}

/// A segment, and the plates on its two sides.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Joint {
    start: Vec2,
    along: Vec2,
    plates: UVec2,
    /// When each plate breaks free, as a share of the time that the last one takes.
    arrivals: Vec2,
}

#[derive(Default)]
pub(in crate::render) struct Grounds {
    kept: Vec<(View, wgpu::TextureView)>,
    /// The segments as cracks of no width, whose depth field is minus the distance to the nearest; and their joints.
    network: Option<(Vec<Stroke>, wgpu::TextureView)>,
}

impl Grounds {
    /// What was made for one scene and serves another: the latest few, if the rock is the same.
    pub(super) fn still_good(mut self, before: &LavaScene, now: &LavaScene) -> Self {
        if !Arc::ptr_eq(&before.model, &now.model) || Terrain::new(before) != Terrain::new(now) {
            return Self::default();
        }
        self.kept.drain(..self.kept.len().saturating_sub(HANDED_ON));
        self
    }

    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        scene: &LavaScene,
        tables: &mut TileTables,
        view: View,
    ) -> Result<wgpu::TextureView> {
        if let Some((_, ground)) = self.kept.iter().find(|kept| kept.0 == view) {
            return Ok(ground.clone());
        }
        let (strokes, joints) = match &mut self.network {
            Some(network) => network,
            none => none.insert(network(gpu, scene)?),
        };
        let fields = Fields { falloff: 1.0, min_depth: -1e6, warmth_slope: 1.0 };
        let bins = Binner { strokes, view, fields, samples: &[], smooth_radius: 0.0 }.bin();
        let tiles = tables.upload(gpu, scene, view, &bins)?;

        let ground =
            gpu.texture("ground", whole_tiles(view.size), TextureFormat::Rgba32Uint, TextureUsages::STORAGE_BINDING);
        let terrain = gpu.uniform(&Terrain::new(scene));
        let own = [
            Binding::texture("joints", joints),
            Binding::buffer("terrain", &terrain),
            Binding::texture("ground", &ground),
        ];
        let workgroups =
            Workgroups::Count(UVec2::new(tiles.smooth.min(MAX_WORKGROUPS), tiles.smooth.div_ceil(MAX_WORKGROUPS)));
        let mut passes = gpu.passes();
        passes.dispatch(
            Kernel { shader: shaders::GROUND, entry: "bake", constants: &[("TILES", scene.settings.lava.tile.into())] },
            &[tiles.bindings(), own].concat(),
            workgroups,
        )?;
        passes.submit();

        if self.kept.iter().map(|kept| kept.0.size.element_product()).sum::<u32>() < KEPT_PIXELS {
            self.kept.push((view, ground.clone()));
        }
        Ok(ground)
    }
}

fn network(gpu: &Gpu, scene: &LavaScene) -> Result<(Vec<Stroke>, wgpu::TextureView)> {
    let lava = &scene.model;
    let closed = [Glow { temperature: 0.0, radius: 0.0 }; 2];
    let strokes: Vec<_> =
        lava.graph.segments.iter().map(|segment| Stroke::new(lava.graph.ends(segment), closed)).collect();
    let plates =
        lava.graph.segments.iter().map(|segment| segment.plates.map(|plate| lava.graph.plate_twins[plate as usize]));
    let joints = strokes.iter().zip(plates).map(|(stroke, plates)| Joint {
        start: stroke.start,
        along: stroke.along,
        plates: plates.into(),
        arrivals: plates.map(|plate| lava.plate_arrivals[plate as usize]).into(),
    });
    let joints = Table::default().upload(gpu, &joints.collect::<Vec<_>>())?;
    Ok((strokes, joints))
}

impl Terrain {
    fn new(scene: &LavaScene) -> Self {
        let params = &scene.settings.lava;
        let color = if let Ground::Color(color) = params.ground { color } else { BASALT };
        Self {
            albedo: color.linear(),
            scale: scene.model.feature_scale as f32,
            seed: Stream::new(scene.settings.seed, Purpose::Surface).bits(),
            relief: params.relief as f32,
            _padding: Vec2::ZERO,
        }
    }
}
