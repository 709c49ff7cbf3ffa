//! Draws lava.
//!
//! The classic style and the heat map are one compute pass, `heat`. The realistic style has `heat` write
//! the cracks' fields instead, and `surface` lights them against the still `ground`. That is done twice:
//! first small, for emitted light alone, which is blurred; then at full size, where the blur is both the
//! bloom and the light that lava casts on rock. So no full-size HDR picture is ever stored.

mod ground;
mod heat;
mod prep;
mod ramp;
mod surface;
#[cfg(test)]
mod tests;
mod tiles;

use glam::UVec2;
pub(super) use ground::Grounds;
pub(crate) use prep::Prep;
pub(super) use ramp::{Ramp, span_count};
pub(crate) use surface::{emissive_energy, incandescence};
use wgpu::{TextureFormat, TextureUsages};

use super::{Drawn, backdrop, bloom::Bloom, post::Grade, resolve::Targets};
use crate::{
    error::Result,
    frame::Frame,
    gpu::{Binding, Gpu, Passes, Readback, Table},
    lava::{
        Style,
        bins::{Bins, TILE, View},
    },
    map::{Layer, Map},
    scene::LavaScene,
};
use heat::Output;
use tiles::TileTables;

/// One scene's textures and constants on the device.
pub(super) struct Stage {
    strokes: Table,
    tiles: TileTables,
    sampling: wgpu::Buffer,
    ramp: wgpu::Buffer,
    backdrop: wgpu::TextureView,
    /// Four finished pixels in each texel.
    packed: wgpu::TextureView,
    readback: Readback,
    realistic: Option<Realistic>,
}

struct Realistic {
    grounds: Grounds,
    bloom: Bloom,
    grade: wgpu::Buffer,
    /// Two pixels of the cracks' fields in each texel.
    field: wgpu::TextureView,
    targets: Targets,
}

/// What every pass of one frame reads.
struct Inputs {
    strokes: wgpu::TextureView,
    sampling: wgpu::Buffer,
    ramp: wgpu::Buffer,
    look: wgpu::Buffer,
    backdrop: wgpu::TextureView,
    sampler: wgpu::Sampler,
}

impl Inputs {
    fn bindings(&self) -> [Binding<'_>; 6] {
        [
            Binding::texture("strokes", &self.strokes),
            Binding::buffer("sampling", &self.sampling),
            Binding::buffer("ramp", &self.ramp),
            Binding::buffer("look", &self.look),
            Binding::texture("backdrop", &self.backdrop),
            Binding::sampler("bilinear", &self.sampler),
        ]
    }
}

impl Stage {
    pub(super) fn new(gpu: &Gpu, scene: &LavaScene, grounds: Grounds) -> Self {
        let settings = &scene.settings;
        let section = whole_tiles(prep::sections(scene, 1)[0].size);
        let realistic = (settings.lava.style == Style::Realistic).then(|| {
            let factor = prep::oversampling(scene, Layer::COLOR);
            let drawn = prep::sections(scene, factor)[0].size;
            let largest = whole_tiles(drawn).max(whole_tiles(prep::glow_view(settings.size).size));
            Realistic {
                grounds,
                bloom: Bloom::new(gpu, settings.size.extent(), settings.post.bloom_spread),
                grade: gpu.uniform(&Grade::new(&settings.post)),
                field: gpu.texture(
                    "field",
                    largest / UVec2::new(2, 1),
                    TextureFormat::Rgba32Uint,
                    TextureUsages::STORAGE_BINDING,
                ),
                targets: Targets::default(),
            }
        });
        Self {
            strokes: Table::default(),
            tiles: TileTables::default(),
            sampling: gpu.uniform(&heat::Sampling::new(scene)),
            ramp: gpu.uniform(&Ramp::new(&settings.lava)),
            backdrop: backdrop::upload(gpu, scene.backdrop.as_deref()),
            packed: gpu.texture(
                "packed",
                section / UVec2::new(4, 1),
                TextureFormat::Rgba32Uint,
                TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC,
            ),
            readback: Readback::new(gpu, section),
            realistic,
        }
    }

    /// What it made for the scene `before` that serves the one `now`.
    pub(super) fn into_grounds(self, before: &LavaScene, now: &LavaScene) -> Grounds {
        self.realistic.map(|realistic| realistic.grounds.still_good(before, now)).unwrap_or_default()
    }

    /// The frame's emitted light, blurred.
    pub(super) fn glow(&self) -> Option<&wgpu::TextureView> {
        self.realistic.as_ref().map(|realistic| realistic.bloom.glow())
    }

    /// Uploads the frame's values, and draws its glow.
    fn begin(&mut self, gpu: &Gpu, scene: &LavaScene, prep: &Prep) -> Result<Inputs> {
        let inputs = Inputs {
            strokes: self.strokes.upload(gpu, &prep.strokes)?,
            sampling: self.sampling.clone(),
            ramp: self.ramp.clone(),
            look: gpu.uniform(&surface::Look::new(scene, prep.moment)),
            backdrop: self.backdrop.clone(),
            sampler: if scene.settings.lava.tile { &gpu.wrapping_sampler } else { &gpu.sampler }.clone(),
        };
        if let (Some(realistic), Some(glow)) = (&mut self.realistic, &prep.glow) {
            let target = realistic.bloom.source().clone();
            let mut passes =
                realistic.shade(gpu, scene, &inputs.bindings(), &mut self.tiles, glow, (surface::EMISSION, &target))?;
            realistic.bloom.blur(&mut passes, &inputs.sampler)?;
            passes.submit();
        }
        Ok(inputs)
    }

    /// Draws each view of [`Prep::of_light`] into its target, and leaves it on the device.
    pub(super) fn draw_light(
        &mut self,
        gpu: &Gpu,
        scene: &LavaScene,
        prep: &Prep,
        targets: &[wgpu::TextureView],
    ) -> Result<()> {
        let inputs = self.begin(gpu, scene, prep)?;
        let Some(realistic) = &mut self.realistic else { return Ok(()) };
        for (view, target) in prep.layers.iter().flat_map(|(_, views)| views).zip(targets) {
            realistic
                .shade(gpu, scene, &inputs.bindings(), &mut self.tiles, view, (surface::RADIANCE, target))?
                .submit();
        }
        Ok(())
    }

    pub(super) fn draw(&mut self, gpu: &Gpu, scene: &LavaScene, prep: &Prep) -> Result<Drawn> {
        let inputs = self.begin(gpu, scene, prep)?;
        let shared = inputs.bindings();
        let mut frames = Vec::new();
        for &(layer, ref sections) in &prep.layers {
            let mut frame = Frame::blank(scene.crop.size, scene.format_of(layer));
            let (first, factor) = (sections[0].0, prep::oversampling(scene, layer));
            for section @ (view, bins) in sections {
                let (passes, source) = match self.realistic.as_mut().zip(surface::entry(layer)) {
                    Some((realistic, entry)) => {
                        let drawn = realistic.targets.get(gpu, layer, first.size);
                        let mut passes =
                            realistic.shade(gpu, scene, &shared, &mut self.tiles, section, (entry, &drawn))?;
                        let as_light =
                            layer == Layer::Map(Map::Emissive) || layer == Layer::COLOR && scene.backdrop.is_none();
                        let resolved = realistic.targets.resolve(&mut passes, layer, &drawn, factor, as_light)?;
                        (passes, resolved)
                    }
                    None => {
                        let mut passes = gpu.passes();
                        let tiles = self.tiles.upload(gpu, scene, *view, bins)?;
                        let output = if layer == Layer::COLOR { Output::Color } else { Output::Heat };
                        heat::record(&mut passes, scene, &shared, &tiles, output, &self.packed)?;
                        (passes, self.packed.clone())
                    }
                };
                self.readback.finish(passes, &source, view.size / factor, &mut frame, view.origin - first.origin)?;
            }
            frames.push((layer, frame));
        }
        Ok(Drawn { frames, readback: std::mem::take(&mut self.readback.spent) })
    }
}

impl Realistic {
    /// The passes that draw a view with an entry point of `maps.wgsl`. They read `tables`, so submit
    /// them before its next upload.
    fn shade<'a>(
        &mut self,
        gpu: &'a Gpu,
        scene: &LavaScene,
        shared: &[Binding<'_>],
        tables: &mut TileTables,
        &(view, ref bins): &(View, Bins),
        (entry, target): (&'static str, &wgpu::TextureView),
    ) -> Result<Passes<'a>> {
        let ground = self.grounds.get(gpu, scene, tables, view)?;
        let tiles = tables.upload(gpu, scene, view, bins)?;
        let mut passes = gpu.passes();
        heat::record(&mut passes, scene, shared, &tiles, Output::Field, &self.field)?;
        let own = [
            Binding::texture("field", &self.field),
            Binding::texture("ground", &ground),
            Binding::texture("glow", self.bloom.glow()),
            Binding::buffer("grade", &self.grade),
        ];
        surface::record(&mut passes, scene, &[shared, &tiles.bindings(), &own].concat(), entry, target, view.size)?;
        Ok(passes)
    }
}

/// Compute passes write whole tiles, so their targets are padded.
fn whole_tiles(size: UVec2) -> UVec2 {
    size.map(|side| side.next_multiple_of(TILE))
}
