//! Puts a view's bins on the device, for `tiles.wgsl` and `view.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::{
    error::Result,
    gpu::{Binding, Gpu, Table},
    lava::bins::{Bins, View},
    scene::LavaScene,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ViewUniform {
    pub(super) origin: Vec2,
    pub(super) pixel: Vec2,
    pub(super) extent: Vec2,
    pub(super) detailed_tiles: u32,
    pub(super) all_tiles: u32,
}

#[derive(Default)]
pub(super) struct TileTables {
    tiles: Table,
    lists: Table,
}

/// Valid until the next upload to the same tables.
pub(super) struct Tiles {
    pub(super) detailed: u32,
    pub(super) smooth: u32,
    view: wgpu::Buffer,
    tiles: wgpu::TextureView,
    lists: wgpu::TextureView,
}

impl TileTables {
    pub(super) fn upload(&mut self, gpu: &Gpu, scene: &LavaScene, view: View, bins: &Bins) -> Result<Tiles> {
        let (detailed, smooth) = (bins.detailed.len() as u32, bins.smooth.len() as u32);
        let uniform = ViewUniform {
            origin: view.origin.as_vec2(),
            pixel: view.pixel,
            extent: scene.settings.size.extent().as_vec2(),
            detailed_tiles: detailed,
            all_tiles: detailed + smooth,
        };
        Ok(Tiles {
            detailed,
            smooth,
            view: gpu.uniform(&uniform),
            tiles: self.tiles.upload(gpu, &[&bins.detailed[..], &bins.smooth].concat())?,
            lists: self.lists.upload(gpu, &bins.lists)?,
        })
    }
}

impl Tiles {
    pub(super) fn bindings(&self) -> [Binding<'_>; 3] {
        [
            Binding::buffer("view", &self.view),
            Binding::texture("tiles", &self.tiles),
            Binding::texture("lists", &self.lists),
        ]
    }
}
