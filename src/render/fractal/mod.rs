//! Draws the fractal.
//!
//! The plant is drawn into a `raster` of samples, first from the sun for `shadow` and then from the
//! camera. `compose.wgsl` averages those over the scenery. For each frame the CPU uploads a few values
//! for each level, and nothing for any part.

mod cull;
mod daylight;
mod draw;
mod fire;
mod lens;
mod plant;
mod raster;
mod shadow;
#[cfg(test)]
mod tests;

use glam::UVec2;

use super::{
    Drawn, backdrop,
    bloom::Bloom,
    lava::{self, Grounds},
    post::Grade,
    resolve::Targets,
    sections::{self, Section},
};
use crate::{
    error::Result,
    frame::{Frame, Moment},
    gpu::{Binding, Gpu, Kernel, Readback, shaders},
    look::Shot,
    map::Layer,
    scene::FractalScene,
};
use daylight::Daylight;
use fire::Hearth;
use lens::Lens;
use plant::PlantUniform;
use raster::{Geometry, Raster};
use shadow::Shadows;

pub(crate) struct Prep {
    moment: Moment,
    layers: Vec<Layer>,
    /// For the ground, if the plant burns. The plant itself is posed on the device.
    lava: Option<lava::Prep>,
}

impl Prep {
    pub(super) fn new(scene: &FractalScene, moment: Moment, layers: &[Layer]) -> Self {
        Self { moment, layers: layers.to_vec(), lava: fire::prep(scene, moment) }
    }
}

/// One scene's buffers and textures on the device.
pub(super) struct Stage {
    shot: Shot,
    /// Samples along a pixel's side.
    factor: u32,
    sections: Vec<Section>,
    geometry: Geometry,
    hearth: Hearth,
    shadows: Shadows,
    raster: Raster,
    bloom: Bloom,
    /// For the small view that is blurred; none without bloom or fire.
    bloom_raster: Option<Raster>,
    grade: wgpu::Buffer,
    backdrop: wgpu::TextureView,
    targets: Targets,
    readback: Readback,
}

impl Stage {
    pub(super) fn new(gpu: &Gpu, scene: &FractalScene, grounds: Grounds) -> Self {
        let settings = &scene.settings;
        let extent = settings.size.extent();
        let factor = settings.samples_a_side();
        let sections = sections::split(scene.crop.size.0.into(), sections::MAX_SIDE / factor);
        let largest = sections[0].size;
        Self {
            shot: settings.camera.shot(&scene.model.outline, extent),
            factor,
            sections,
            geometry: Geometry::new(gpu, scene),
            hearth: Hearth::new(gpu, scene, grounds),
            shadows: Shadows::new(gpu, scene),
            raster: Raster::new(gpu, largest * factor),
            bloom: Bloom::new(gpu, extent, settings.post.bloom_spread),
            bloom_raster: (settings.post.bloom > 0.0 || scene.ground().is_some())
                .then(|| Raster::new(gpu, Bloom::size(extent))),
            grade: gpu.uniform(&Grade::new(&settings.post)),
            backdrop: backdrop::upload(gpu, scene.backdrop.as_deref()),
            targets: Targets::default(),
            readback: Readback::new(gpu, largest),
        }
    }

    /// What it made for the scene `before` that serves the one `now`.
    pub(super) fn into_grounds(self, before: &FractalScene, now: &FractalScene) -> Grounds {
        match (self.hearth.into_lava(), before.ground(), now.ground()) {
            (Some(stage), Some(before), Some(now)) => stage.into_grounds(before, now),
            _ => Grounds::default(),
        }
    }

    pub(super) fn draw(&mut self, gpu: &Gpu, scene: &FractalScene, prep: &Prep) -> Result<Drawn> {
        self.hearth.draw_ground(gpu, scene, prep.lava.as_ref())?;
        loop {
            let frames = self.attempt(gpu, scene, prep.moment, &prep.layers)?;
            if !self.geometry.lists.grow_if_full(gpu)? {
                return Ok(Drawn { frames, readback: std::mem::take(&mut self.readback.spent) });
            }
        }
    }

    fn attempt(
        &mut self,
        gpu: &Gpu,
        scene: &FractalScene,
        moment: Moment,
        layers: &[Layer],
    ) -> Result<Vec<(Layer, Frame)>> {
        let settings = &scene.settings;
        let pose = scene.model.pose(moment);
        let plant = gpu.uniform(&PlantUniform::new(&scene.model, &pose, self.hearth.fire.as_ref()));
        let burned = self.hearth.fire.as_ref().map_or(0.0, |fire| fire.shares(moment.progress).1);
        let daylight = gpu.uniform(&Daylight::new(scene, &pose, &self.shadows.lens, burned));
        let fire = gpu.uniform(&self.hearth.uniform(scene, moment));
        let own = [
            Binding::buffer("plant", &plant),
            Binding::buffer("daylight", &daylight),
            Binding::buffer("fire", &fire),
            Binding::buffer("grade", &self.grade),
            Binding::texture("backdrop", &self.backdrop),
            Binding::texture("blazing", self.bloom.source()),
            Binding::texture("glow", self.bloom.glow()),
            Binding::sampler("bilinear", &gpu.sampler),
        ];
        let shared = [&own[..], &self.shadows.bindings(), &self.hearth.bindings(gpu)].concat();
        let viewpoint = settings.camera.viewpoint(self.shot, moment.phase);
        let finishing =
            [("HAS_BACKDROP", scene.backdrop.is_some().into()), ("HAS_BLOOM", self.bloom_raster.is_some().into())];
        let constants = &[&self.geometry.constants(false)[..], &finishing].concat();
        let compose = |raster: &Raster, lens: Lens, entry, target: &wgpu::TextureView| {
            let mut passes = gpu.passes();
            let uniform = gpu.uniform(&lens);
            let shared = [&shared[..], &[Binding::buffer("lens", &uniform)]].concat();
            raster.record(&mut passes, &self.geometry, &lens, &shared)?;
            let kernel = Kernel { shader: shaders::COMPOSE, entry, constants };
            passes
                .fill(kernel, &[&shared[..], &raster.bindings()].concat(), target, lens.size.as_uvec2() / lens.factor)
                .map(|()| passes)
        };

        let mut passes = gpu.passes();
        self.shadows.record(&mut passes, scene, &self.geometry, &shared)?;
        passes.submit();
        if let Some(raster) = &self.bloom_raster {
            let size = Bloom::size(settings.size.extent());
            let lens = Lens::camera(scene, viewpoint, size, Section { origin: UVec2::ZERO, size }, 1);
            let mut passes = compose(raster, lens, "emit", self.bloom.source())?;
            self.bloom.blur(&mut passes, &gpu.sampler)?;
            passes.submit();
        }
        let mut frames: Vec<_> =
            layers.iter().map(|&layer| (layer, Frame::blank(scene.crop.size, scene.format_of(layer)))).collect();
        for (layer, frame) in &mut frames {
            let target = self.targets.get(gpu, *layer, self.sections[0].size);
            for &section in &self.sections {
                let in_picture = Section { origin: scene.crop.origin + section.origin, ..section };
                let lens = Lens::camera(scene, viewpoint, scene.crop.picture.0.into(), in_picture, self.factor);
                let passes = compose(
                    &self.raster,
                    lens,
                    if *layer == Layer::Radiance { "radiance" } else { "develop" },
                    &target,
                )?;
                self.readback.finish(passes, &target, section.size, frame, section.origin)?;
            }
        }
        Ok(frames)
    }
}
