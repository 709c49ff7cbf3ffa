//! Draws lava.
//!
//! The classic style and the heat map are one compute pass, `heat`. The realistic style has `heat` write
//! the cracks' fields instead, and `surface` lights them against the still `ground`. That is done twice:
//! first small, for emitted light alone, which is blurred; then at full size, where the blur is both the
//! bloom and the light that lava casts on rock. So no full-size HDR picture is ever stored.

mod ground;
mod heat;
mod plan;
mod ramp;
mod surface;
#[cfg(test)]
mod tests;
mod tiles;

use std::sync::Arc;

use glam::UVec2;
pub(crate) use plan::Plan;
use wgpu::{TextureFormat, TextureUsages};

use super::{Drawn, backdrop, bloom::Bloom, post::Grade, resolve::Oversampled};
use crate::{
    error::Result,
    frame::{Frame, Map, PixelFormat},
    gpu::{Binding, Gpu, Passes, Readback, Table},
    lava::{
        Style,
        bins::{Bins, TILE, View},
    },
    scene::LavaScene,
};
use ground::Grounds;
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
    picture: Oversampled,
}

impl Stage {
    pub(super) fn new(gpu: &Gpu, scene: &LavaScene, previous: Option<(Arc<LavaScene>, Self)>) -> Self {
        let grounds = previous.and_then(|(before, stage)| Some(stage.realistic?.grounds.still_good(&before, scene)));
        let settings = &scene.settings;
        let section = whole_tiles(plan::sections(scene, 1)[0].size);
        let realistic = (settings.lava.style == Style::Realistic).then(|| {
            let factor = plan::oversampling(scene);
            let drawn = plan::sections(scene, factor)[0].size;
            let largest = whole_tiles(drawn).max(whole_tiles(plan::glow_view(settings.size).size));
            Realistic {
                grounds: grounds.unwrap_or_default(),
                bloom: Bloom::new(gpu, settings.size.extent(), settings.post.bloom_spread),
                grade: gpu.uniform(&Grade::new(&settings.post)),
                field: gpu.texture(
                    "field",
                    largest / UVec2::new(2, 1),
                    TextureFormat::Rgba32Uint,
                    TextureUsages::STORAGE_BINDING,
                ),
                picture: Oversampled::new(gpu, drawn, factor, scene.backdrop.is_some()),
            }
        });
        Self {
            strokes: Table::default(),
            tiles: TileTables::default(),
            sampling: gpu.uniform(&heat::Sampling::new(scene)),
            ramp: gpu.uniform(&ramp::Ramp::new(&settings.lava)),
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

    pub(super) fn draw(&mut self, gpu: &Gpu, scene: &LavaScene, plan: &Plan) -> Result<Drawn> {
        let strokes = self.strokes.upload(gpu, &plan.strokes)?;
        let look = gpu.uniform(&surface::Look::new(scene, plan.moment));
        let shared = [
            Binding::texture("strokes", &strokes),
            Binding::buffer("sampling", &self.sampling),
            Binding::buffer("ramp", &self.ramp),
            Binding::buffer("look", &look),
            Binding::texture("backdrop", &self.backdrop),
            Binding::sampler("bilinear", &gpu.sampler),
        ];
        if let (Some(realistic), Some((view, bins))) = (&mut self.realistic, &plan.glow) {
            let mut passes =
                realistic.shade(gpu, scene, &shared, &mut self.tiles, (*view, bins), surface::Output::Emission)?;
            realistic.bloom.blur(&mut passes)?;
            passes.submit();
        }

        let mut frames = Vec::new();
        for (map, sections) in &plan.maps {
            let (format, output) = match map {
                Map::Heat => (PixelFormat::Gray16, Output::Heat),
                Map::Color => (scene.color_format(), Output::Color),
            };
            let mut frame = Frame::blank(scene.crop.size, format);
            for (view, bins) in sections {
                let (passes, (source, size)) = match &mut self.realistic {
                    Some(realistic) if *map == Map::Color => {
                        let mut passes = realistic.shade(
                            gpu,
                            scene,
                            &shared,
                            &mut self.tiles,
                            (*view, bins),
                            surface::Output::Picture,
                        )?;
                        let resolved = realistic.picture.resolve(&mut passes, view.size)?;
                        (passes, resolved)
                    }
                    _ => {
                        let mut passes = gpu.passes();
                        let tiles = self.tiles.upload(gpu, scene, *view, bins)?;
                        heat::record(&mut passes, scene, &shared, &tiles, output, &self.packed)?;
                        (passes, (&self.packed, view.size))
                    }
                };
                self.readback.finish(passes, source, size, &mut frame, view.origin - sections[0].0.origin)?;
            }
            frames.push((*map, frame));
        }
        Ok(Drawn { frames, readback: std::mem::take(&mut self.readback.spent) })
    }
}

impl Realistic {
    /// The passes that draw a view. They read `tables`, so submit them before its next upload.
    fn shade<'a>(
        &mut self,
        gpu: &'a Gpu,
        scene: &LavaScene,
        shared: &[Binding<'_>],
        tables: &mut TileTables,
        (view, bins): (View, &Bins),
        output: surface::Output,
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
        let target = match output {
            surface::Output::Emission => self.bloom.source(),
            surface::Output::Picture => &self.picture.drawn,
        };
        surface::record(&mut passes, scene, &[shared, &tiles.bindings(), &own].concat(), output, target, view.size)?;
        Ok(passes)
    }
}

/// Compute passes write whole tiles, so their targets are padded.
fn whole_tiles(size: UVec2) -> UVec2 {
    size.map(|side| side.next_multiple_of(TILE))
}
