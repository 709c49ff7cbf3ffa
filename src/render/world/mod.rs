//! Everything in three dimensions, with one camera, one set of lights, one depth buffer, and Y up.
//!
//! Geometry writes only depth and identity, into a `visibility` buffer: first for the sun, whose depths are the shadow
//! map, and then for the camera. `shade.wgsl` lights each covered sample once, and `compose.wgsl` lays the result over
//! the ground and the sky, adds the air and finishes the picture. For each frame the CPU uploads a few values for each
//! level of the plant, and nothing for any part.

mod fire;
mod lens;
mod light;
mod plants;
mod shade;
#[cfg(test)]
mod tests;
mod visibility;

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::{
    drawing::{Drawing, Pixels, Recorded, Request, Room, Turn},
    post::{self, Backdrop, Bloom},
    sections::{self, Section},
};
use crate::{
    error::Result,
    gpu::{Layout, Recorder, Target},
    look::Viewpoint,
    map::Layer,
    scene::{FractalScene, Prepared},
    shaders::world::{light::daylight::Daylight, plants::plant},
};
use fire::{Burning, HearthKept};
use lens::Eye;
use light::Shadows;
use plants::PlantsKept;
use shade::{Output, Shader, ViewKept};

/// With more pixels a side, what shading leaves of them would pass the 128 MiB that every adapter can bind.
const MAX_SECTION: u32 = 2880;

pub(super) struct World {
    prepared: Prepared,
    scene: FractalScene,
    layers: Vec<Layer>,
    viewpoint: Viewpoint,
    sun: Eye,
    plant: plant::Inputs,
    daylight: Daylight,
    burning: Option<Burning>,
}

#[derive(Default)]
pub(super) struct Kept {
    plants: PlantsKept,
    shadows: Shadows,
    hearth: HearthKept,
    camera: ViewKept,
    /// For the small view that is blurred.
    glow_view: ViewKept,
    bloom: Bloom,
    backdrop: Backdrop,
    color: Target,
    radiance: Target,
}

impl Drawing for World {
    type Kept = Kept;

    fn new(request @ Request { prepared, moment, layers, tuning, .. }: Request<'_>) -> (Self, Vec<Section>) {
        let (scene, settings) = (prepared.plant().expect("a fractal scene has a plant").clone(), prepared.settings());
        let (pose, burning) = (scene.model.pose(moment), Burning::new(request, &scene));
        let sun = Eye::sun(&scene, prepared.crop);
        let world = Self {
            viewpoint: settings
                .camera
                .viewpoint(settings.camera.shot(&scene.model.outline, scene.extent), moment.turned),
            plant: plants::values(&scene.model, &pose, burning.as_ref().map(|burning| &burning.fire)),
            daylight: light::daylight(&scene, &pose, &sun.lens, burning.as_ref().map_or(0.0, |burning| burning.burned)),
            prepared: prepared.clone(),
            layers: layers.to_vec(),
            scene,
            sun,
            burning,
        };
        (
            world,
            sections::split(
                prepared.crop.size,
                UVec2::splat((tuning.section_side / settings.samples_a_side()).min(MAX_SECTION)),
            ),
        )
    }

    fn record(
        &self,
        recorder: &mut Recorder<'_>,
        kept: &mut Kept,
        Turn { sections, index, coarsenings }: Turn<'_>,
    ) -> Result<Recorded> {
        let (settings, crop, is_first) = (self.prepared.settings(), self.prepared.crop, index == 0);
        let daylight = self.daylight;
        let hearth = kept.hearth.record(recorder, self.burning.as_ref(), &settings.lava, is_first)?;
        let plants =
            kept.plants.passes(recorder, &self.scene.model, &self.plant, &hearth.fire, &daylight, sections[0].size)?;
        let shadow = kept.shadows.inputs(recorder, &self.sun, settings.fractal.shadows);
        if is_first && settings.fractal.shadows {
            kept.shadows.draw(
                recorder,
                &plants,
                &self.sun.coarsened(coarsenings),
                &daylight,
                self.prepared.backdrop.is_none(),
            );
        }

        let pyramid = kept.bloom.pyramid(recorder.gpu, self.scene.extent);
        let shader = Shader {
            backdrop: kept.backdrop.inputs(recorder, self.prepared.backdrop.as_ref())?,
            grade: post::grade(&settings.post),
            bilinear: recorder.gpu.sampler(false),
            has_bloom: settings.post.bloom > 0.0 || self.burning.is_some(),
            plants: &plants,
            pyramid: &pyramid,
            hearth,
            daylight,
            shadow,
        };
        if is_first && shader.has_bloom {
            let size = Bloom::size(self.scene.extent);
            let eye = Eye::camera(&self.scene, crop, self.viewpoint, size, Section { origin: UVec2::ZERO, size }, 1);
            let shaded = shader.shade(recorder, &mut kept.glow_view, &eye.coarsened(coarsenings), size);
            shader.compose(recorder, &shaded, Output::Emission, pyramid.source());
            pyramid.blur(recorder, &shader.bilinear, settings.post.bloom_spread);
        }

        let section = Section { origin: crop.origin + sections[index].origin, ..sections[index] };
        let eye =
            Eye::camera(&self.scene, crop, self.viewpoint, crop.picture.0.into(), section, settings.samples_a_side());
        let shaded = shader.shade(recorder, &mut kept.camera, &eye.coarsened(coarsenings), sections[0].size);
        let compose = |&layer: &Layer| {
            let (output, target, format) = match layer {
                Layer::Radiance => (Output::Radiance, &mut kept.radiance, TextureFormat::Rgba16Float),
                _ => (Output::Color, &mut kept.color, TextureFormat::Rgba8Unorm),
            };
            let target = target.get(
                recorder.gpu,
                sections[0].size,
                format,
                TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC,
            );
            shader.compose(recorder, &shaded, output, &target);
            Pixels::Texture(target)
        };
        let pixels = self.layers.iter().map(compose).collect();
        Ok(Recorded { pixels, demand: Some(plants.download_demand(recorder)) })
    }

    fn make_room(&self, kept: &mut Kept, demand: &[u8]) -> Room {
        kept.plants.make_room(Layout::read(demand))
    }
}
