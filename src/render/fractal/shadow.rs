//! The shadow passes: the plant as the sun sees it, and the soft shadow that it casts on the ground.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::{
    daylight,
    lens::Lens,
    raster::{Geometry, Raster},
};
use crate::{
    error::Result,
    gpu::{Binding, Gpu, Kernel, Passes, shaders},
    scene::FractalScene,
};

/// The shadow map's side follows the picture's, within these limits.
const SIDES: (u32, u32) = (256, 1536);

pub(super) struct Shadows {
    pub(super) lens: Lens,
    /// None if shadows are off. The textures are then tiny, and never read.
    raster: Option<Raster>,
    map: wgpu::TextureView,
    cover: wgpu::TextureView,
    on_ground: wgpu::TextureView,
}

impl Shadows {
    pub(super) fn new(gpu: &Gpu, scene: &FractalScene) -> Self {
        let settings = &scene.settings;
        let wanted = (f64::from(scene.crop.picture.shorter_side()) * settings.camera.zoom) as u32;
        let side = if settings.fractal.shadows { wanted.clamp(SIDES.0, SIDES.1).next_multiple_of(2) } else { 2 };
        let texture =
            |side, format| gpu.texture("shadow", UVec2::splat(side), format, TextureUsages::RENDER_ATTACHMENT);
        Self {
            lens: Lens::sun(scene, daylight::toward_sun(scene).as_dvec3(), side),
            raster: settings.fractal.shadows.then(|| Raster::new(gpu, UVec2::splat(side))),
            map: texture(side, TextureFormat::R32Uint),
            cover: texture(side / 2, TextureFormat::Rgba16Float),
            on_ground: texture(side / 2, TextureFormat::Rgba16Float),
        }
    }

    pub(super) fn bindings(&self) -> [Binding<'_>; 2] {
        [Binding::texture("shadow_map", &self.map), Binding::texture("ground_shadow", &self.on_ground)]
    }

    pub(super) fn record(
        &self,
        passes: &mut Passes<'_>,
        scene: &FractalScene,
        geometry: &Geometry,
        shared: &[Binding<'_>],
    ) -> Result<()> {
        let Some(raster) = &self.raster else { return Ok(()) };
        let lens = passes.gpu.uniform(&self.lens);
        let shared = [shared, &[Binding::buffer("lens", &lens), Binding::texture("cover", &self.cover)]].concat();
        raster.record(passes, geometry, &self.lens, &shared)?;

        let bindings = [&shared[..], &raster.bindings()].concat();
        let size = self.lens.size.as_uvec2();
        let mut fill = |entry, target, size| {
            passes.fill(
                Kernel { shader: shaders::SHADOW, entry, constants: &[("SHADOWS", 1)] },
                &bindings,
                target,
                size,
            )
        };
        fill("merge", &self.map, size)?;
        if scene.backdrop.is_none() {
            fill("gather_cover", &self.cover, size / 2)?;
            fill("soften", &self.on_ground, size / 2)?;
        }
        Ok(())
    }
}
