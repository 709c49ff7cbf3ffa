//! Everything in three dimensions, with one camera, one set of lights, and Y up.
//!
//! Geometry does not shade. The solid `ground`, a `prop` and the `plants` each write what every sample shows and how near it is.
//! `shade` lights what is nearest, once; `compose` lays that over the scenery, adds the `air` and finishes the picture;
//! and `facts` reads depth, motion and identity from the same samples.

mod air;
mod camera;
mod compose;
mod detail;
mod eye;
mod facts;
mod fire;
mod ground;
mod lamps;
mod lens;
mod light;
mod plants;
mod prop;
mod shade;
mod shadows;
mod stage;
mod stand;
#[cfg(test)]
mod tests;
mod visibility;

use glam::UVec2;
pub(crate) use ground::carving;
use wgpu::{TextureFormat, TextureUsages};

use super::{
    drawing::{Drawing, Pixels, Recorded, Request, Room, Turn},
    post::{self, Backdrop, Bloom, planes},
    ramp,
    sections::{self, Section},
};
use crate::{
    error::Result,
    gpu::{Layout, Recorder, Target, size_of_texture},
    lava::{self, Edge},
    map::Layer,
    output::NormalConvention,
    scene::Prepared,
    shaders::{
        post::planes::{ALBEDO, COLOR, DEPTH, EMISSIVE, ID, MOTION, NORMAL, RADIANCE},
        world::{compose::Finish, fire as fire_values, light::daylight::Daylight},
    },
};
use air::{Air, AirKept, EmbersKept};
use camera::Aim;
use compose::Finishing;
use eye::{Eye, Suns};
use facts::{FactsKept, Next};
use ground::{AboveKept, Ground};
use plants::{PlantPasses, Planted, PlantsKept, Values};
use prop::{Posed, PosedKept};
use shade::{Outlook, View, ViewKept};
use shadows::Shadows;
use stage::Stage;

/// With more pixels a side, what shading leaves of them would pass the 128 MiB that every adapter can bind.
const MAX_SECTION: u32 = 2880;
/// The maps that are not shaded.
const FACTS: u32 = DEPTH | MOTION | ID;

pub(super) struct World {
    prepared: Prepared,
    layers: Vec<Layer>,
    aim: Aim,
    /// Samples along a pixel's side.
    factor: u32,
    daylight: Daylight,
    plant: Option<Planted>,
    ground: Option<Ground>,
    prop: Option<Posed>,
    air: Air,
    /// The camera and the plant a frame later, if motion is wanted.
    next: Option<(Aim, Option<Values>)>,
}

#[derive(Default)]
pub(super) struct Kept {
    plants: PlantsKept,
    prop: PosedKept,
    shadows: Shadows,
    above: AboveKept,
    air: AirKept,
    embers: EmbersKept,
    camera: ViewKept,
    /// For the small view that is blurred.
    glow_view: ViewKept,
    bloom: Bloom,
    backdrop: Backdrop,
    facts: FactsKept,
    /// For color, radiance, albedo, emission and normals.
    pictures: [Target; 5],
}

impl Drawing for World {
    type Kept = Kept;

    fn new(Request { prepared, moment, next, layers, tuning }: Request<'_>) -> (Self, Vec<Section>) {
        let (aim, crop) = (Aim::new(prepared, moment), prepared.crop);
        let plant = Planted::new(prepared, moment, &aim);
        // Under a plant, a backdrop takes the ground's place, and only its light is left.
        let shows_ground = prepared.settings().has_lava() && (plant.is_none() || prepared.backdrop.is_none());
        // Shimmer reaches past a crop, though never by an eighth of the picture.
        let around =
            widened(Section { origin: crop.origin, size: crop.size.0.into() }, crop.picture.height() / 8 + 2, prepared);
        let lenses =
            shows_ground.then(|| [aim.lens(crop.picture.0.into(), around, 1), aim.whole(crop.picture.0.into())]);
        let ground = Ground::new(prepared, moment, next, lenses);
        let prop = Posed::new(prepared, moment, next);
        let daylight = light::daylight(prepared.settings(), moment, plant.as_ref(), ground.as_ref(), prop.as_ref());
        let burning = plant.as_ref().and_then(|plant| plant.burning.as_ref());
        let air = match &prop {
            Some(prop) => Air::round_prop(prop, moment, &daylight),
            None => Air::new(prepared, moment, &aim, &daylight, ground.as_ref(), burning),
        };

        // The ground's samples come in quads.
        let side = prepared.settings().samples_a_side();
        let factor = if shows_ground && side > 1 { side.next_multiple_of(2) } else { side };
        let sections = sections::split(crop.size, UVec2::splat((tuning.section_side / factor).min(MAX_SECTION)));
        let next = next.map(|(next, moment)| {
            let aim = Aim::new(next, *moment);
            (aim, Planted::new(next, *moment, &aim).map(|plant| plant.values))
        });
        let (prepared, layers) = (prepared.clone(), layers.to_vec());
        (Self { prepared, layers, aim, factor, daylight, plant, ground, prop, air, next }, sections)
    }

    fn record(&self, recorder: &mut Recorder<'_>, kept: &mut Kept, turn: Turn<'_>) -> Result<Recorded> {
        let (crop, largest) = (self.prepared.crop, turn.sections[0].size);
        let fire = self.plant.as_ref().and_then(|plant| plant.burning.as_ref()).map(|burning| burning.values);
        let fire = fire_values::Inputs { fire: fire.unwrap_or_default(), burns: fire.is_some() };
        let passes = |plant: &Planted| kept.plants.passes(recorder, &plant.values, &fire, &self.daylight, largest);
        let plants = self.plant.as_ref().map(passes).transpose()?;
        let stage = self.stage(recorder, kept, plants.as_ref(), fire, turn)?;

        let section = Section { origin: crop.origin + turn.sections[turn.index].origin, ..turn.sections[turn.index] };
        let (picture, apron) = (UVec2::from(crop.picture.0), self.air.apron(crop.picture.height()));
        let shows_ground = self.prop.is_some() || self.ground.as_ref().is_some_and(Ground::is_seen);
        let window = shows_ground.then(|| widened(section, apron, &self.prepared));
        let outlook = Outlook {
            lens: self.aim.lens(picture, section, self.factor),
            detail: self.plant.as_ref().map(|plant| plant.detail(self.factor, turn.coarsenings)).unwrap_or_default(),
            window: window.map(|window| self.aim.lens(picture, window, self.factor)),
            largest,
            largest_window: (largest + 2 * apron).min(picture),
        };
        let pixels = self.draw_layers(recorder, kept, &stage, &outlook, turn)?;
        Ok(Recorded { pixels, demand: plants.as_ref().map(|plants| plants.download_demand(recorder)) })
    }

    fn make_room(&self, kept: &mut Kept, demand: &[u8]) -> Room {
        kept.plants.make_room(Layout::read(demand))
    }
}

impl World {
    /// The first section of a frame draws the ground from above, and the plant from the sun.
    fn stage<'a>(
        &self,
        recorder: &mut Recorder<'_>,
        kept: &mut Kept,
        plants: Option<&'a PlantPasses>,
        fire: fire_values::Inputs,
        Turn { index, coarsenings, .. }: Turn<'_>,
    ) -> Result<Stage<'a>> {
        let (settings, daylight) = (self.prepared.settings(), self.daylight);
        let prop = self.prop.as_ref().map(|prop| prop.passes(recorder, &mut kept.prop, index == 0)).transpose()?;
        let above = match &self.ground {
            _ if let Some(prop) = &prop => kept.above.floor(recorder, &prop.inputs, self.prepared.backdrop.is_none()),
            Some(ground) => kept.above.record(recorder, ground, daylight.toward_sun, index == 0),
            None => kept.above.none(recorder, ramp::inputs(&settings.lava)),
        };
        let suns =
            self.plant.as_ref().filter(|_| settings.fractal.shadows).map(|plant| plant.suns.coarsened(coarsenings));
        let suns = suns.or(self.prop.as_ref().map(|prop| Suns { whole: prop.sun, near: None }));
        let shadow = kept.shadows.inputs(recorder, suns.as_ref(), self.prepared.forest().is_some());
        if let Some(suns) = suns.filter(|_| index == 0) {
            let has_flat_ground = self.prepared.backdrop.is_none() && (self.ground.is_some() || !shadow.is_forest);
            let draw_depth = |recorder: &mut Recorder<'_>, sun: &Eye, seen: &_| {
                plants.inspect(|plants| plants.draw_depth(recorder, sun, seen));
                prop.iter().for_each(|prop| prop.draw_depth(recorder, &sun.lens, seen));
            };
            kept.shadows.draw(recorder, draw_depth, (&suns, &shadow), &daylight, has_flat_ground);
        }
        let mut backdrop = kept.backdrop.inputs(recorder, self.prepared.backdrop.as_ref())?;
        let is_paved = self.ground.is_some()
            && plants.is_none()
            && settings.background.0.is_none()
            && matches!(settings.lava.ground, lava::Ground::Picture(_));
        backdrop.has_backdrop &= !is_paved;
        let burning = self.plant.as_ref().and_then(|plant| plant.burning.as_ref());
        let lamps = burning.map(|fire| lamps::of_fire(fire, &daylight, &settings.lava, shadow.is_forest));
        let alight = self.plant.as_ref().filter(|_| shadow.is_forest && burning.is_some());
        let trunks =
            alight.map(|plant| lamps::trunks(&plant.stand, self.aim.viewpoint.eye.as_vec3())).unwrap_or_default();
        Ok(Stage {
            lamps: lamps::inputs(lamps.or(self.prop.as_ref().map(|prop| prop.glow.lamps.clone())), &trunks),
            prop,
            plants,
            above: above?,
            daylight,
            shadow,
            fire,
            is_paved,
            is_overlay: backdrop.has_backdrop && settings.lava.edge == Edge::Horizon,
            backdrop,
            has_lava: settings.has_lava(),
            bilinear: recorder.gpu.sampler(false),
        })
    }

    fn draw_layers(
        &self,
        recorder: &mut Recorder<'_>,
        kept: &mut Kept,
        stage: &Stage<'_>,
        outlook: &Outlook,
        turn: Turn<'_>,
    ) -> Result<Vec<Pixels>> {
        let (settings, largest) = (self.prepared.settings(), turn.sections[0].size);
        let maps = planes::bits(&self.layers);
        let (is_lit, picture) = (maps & (COLOR | RADIANCE) != 0, self.prepared.crop.picture.0.into());
        let veils = &self.air.record(recorder, &mut kept.air, stage, &self.aim, picture, is_lit && turn.index == 0);
        let is_small = picture.element_product() < Bloom::size(settings.size.extent()).element_product();
        let pyramid = kept.bloom.pyramid(recorder.gpu, settings.size.extent(), is_small);
        let has_bloom = settings.post.bloom > 0.0;
        if is_lit && turn.index == 0 && (has_bloom || self.air.shimmer > 0.0) {
            let largest = size_of_texture(pyramid.source());
            let detail = self.plant.as_ref().map(|plant| plant.detail(1, turn.coarsenings)).unwrap_or_default();
            let lens = self.aim.whole(largest);
            let window = self.prop.is_some().then_some(lens);
            let outlook = Outlook { lens, detail, window, largest, largest_window: largest };
            let small = kept.glow_view.draw(recorder, stage, &outlook);
            small.shade(recorder, stage, COLOR);
            small.glare(recorder, stage, veils, pyramid.source());
            pyramid.blur(recorder, &stage.bilinear, settings.post.bloom_spread);
        }

        let view = &kept.camera.draw(recorder, stage, outlook);
        let (embers, seen) =
            (self.air.embers.as_deref().filter(|_| is_lit), (&view.lens, &view.layers, &view.ground.inputs));
        let finishing = &Finishing {
            veils,
            draft: &self.air.draft,
            finish: Finish {
                shimmer: self.air.shimmer,
                energy: if stage.has_lava { stage.above.look.energy } else { 1.0 },
                green: if settings.output.normal_convention == NormalConvention::Directx { -1.0 } else { 1.0 },
            },
            grade: post::grade(&settings.post),
            glow: pyramid.glow(),
            has_bloom,
            ember_light: kept.embers.draw(recorder, embers, stage, seen, largest)?,
            has_embers: embers.is_some(),
        };
        let (mut pictures, mut last_shaded) = (Vec::new(), 0);
        for (map, target) in [COLOR, RADIANCE, ALBEDO, EMISSIVE, NORMAL].into_iter().zip(&mut kept.pictures) {
            if maps & map != 0 {
                let (shown, format) = if map == RADIANCE {
                    (COLOR, TextureFormat::Rgba16Float)
                } else {
                    (map, TextureFormat::Rgba8Unorm)
                };
                if std::mem::replace(&mut last_shaded, shown) != shown {
                    view.shade(recorder, stage, shown);
                }
                let target =
                    target.get(recorder.gpu, largest, format, TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC);
                view.compose(recorder, stage, finishing, shown, &target);
                pictures.push((map, target));
            }
        }
        let facts = (maps & FACTS != 0)
            .then(|| kept.facts.draw(recorder, stage, view, &self.next_for(view), maps & FACTS, largest))
            .transpose()?;
        let pixels = |&layer: &Layer| match pictures.iter().find(|(map, _)| *map == planes::bit(layer)) {
            Some((_, picture)) => Some(Pixels::Texture(picture.clone())),
            None => facts.as_ref().map(|facts| facts.pixels(layer)),
        };
        Ok(self.layers.iter().filter_map(pixels).collect())
    }

    fn next_for(&self, View { lens, .. }: &View) -> Next<'_> {
        let (aim, plant) = self.next.as_ref().map_or((&self.aim, None), |(aim, plant)| (aim, plant.as_ref()));
        let section = Section { origin: lens.origin.as_uvec2(), size: lens.pixels() };
        Next { lens: aim.lens(lens.picture.as_uvec2(), section, lens.factor), plant }
    }
}

/// With this many more pixels on each side, as far as the picture goes.
fn widened(Section { origin, size }: Section, apron: u32, prepared: &Prepared) -> Section {
    let first = origin.saturating_sub(UVec2::splat(apron));
    Section { origin: first, size: (origin + size + apron).min(prepared.crop.picture.0.into()) - first }
}
