//! Embers. Each of a fixed number is born again and again, at a crack or a clump of leaves that its number and its life's
//! pick, and shows as brightly as that place is hot.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, UVec2, Vec3};
use wgpu::{BufferUsages, TextureFormat, TextureUsages, VertexStepMode, vertex_attr_array};

use super::WIND;
use crate::{
    error::Result,
    frame::Moment,
    gpu::{Attachments, Growing, Kernel, Raster, Recorder, Target},
    heat::MAX_HEAT,
    random::scattered,
    render::{
        prop::Heated,
        world::{fire::Burning, ground::Ground, stage::Stage},
    },
    shaders::world::{air::embers::WriteEmbers, ground::seen, layers, lens::Lens},
};

/// At a strength of 1: embers for each square cell of ground, and the most for all of it.
const PER_CELL: f32 = 16.0;
const MOST_FROM_GROUND: f32 = 6000.0;
/// For one plant and for a forest: their embers, and what stands for a cell width in the flight of those.
const FROM_PLANTS: [(f32, f32); 2] = [(1800.0, 1.3), (6000.0, 2.6)];
/// Those of a prop; what stands for a cell width in their flight, in the world; and where they start, in cell widths.
const FROM_PROP: f32 = 1100.0;
const PROP_SCALE: f32 = 0.7;
const OFF_THE_FACE: f32 = 0.1;
/// Lives in a second, and the share of a life that a streak shows.
const LIFE_RATE: f64 = 0.55;
const TRAIL: f32 = 0.014;
/// In cell widths, or over a plant in its units: how high the liveliest rise, how far they weave, and their radius.
const RISE: f32 = 2.4;
const WEAVE: f32 = 0.1;
const RADIUS: f32 = 0.0055;
/// A crack of this radius throws all of its embers.
const OPEN_CRACK: f32 = 0.08;
const BRIGHTNESS: f32 = 3.0;

const LAYOUTS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<Ember>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Float32, 4 => Float32],
})];

/// As `embers.wgsl` has it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render::world) struct Ember {
    head: Vec3,
    radius: f32,
    tail: Vec3,
    heat: f32,
    emission: f32,
}

/// Where an ember starts, how large things are there, and how likely it is to, from 0 to 1.
struct Birthplace {
    position: Vec3,
    scale: f32,
    vigor: f32,
}

/// `draw` is from -1 to 1.
fn pick<T>(places: &[T], draw: f32) -> Option<&T> {
    places.get((((0.5 + 0.5 * draw) * places.len() as f32) as usize).checked_rem(places.len())?)
}

fn vigor(temperature: f32, radius: f32) -> f32 {
    (temperature / MAX_HEAT as f32).max(0.0).powi(2) * (radius / OPEN_CRACK).clamp(0.0, 1.0)
}

pub(super) fn off_prop(Heated { scene, strokes, .. }: &Heated, moment: Moment, strength: f32, seed: u32) -> Vec<Ember> {
    let at_crack = |draw: f32| {
        let stroke = pick(strokes, draw)?;
        let position = scene.model.scale() * (stroke.start + OFF_THE_FACE * stroke.normal);
        Some(Birthplace { position, scale: PROP_SCALE, vigor: vigor(stroke.temperature.x, stroke.radius.x) })
    };
    let emission = BRIGHTNESS * scene.settings.lava.emission as f32;
    flock(strength * FROM_PROP, moment, seed, emission, at_crack).collect()
}

pub(super) fn rising(
    ground: &Ground,
    burning: Option<&Burning>,
    moment: Moment,
    strength: f32,
    seed: u32,
) -> Vec<Ember> {
    let at_crack = |draw: f32| {
        let (place, temperature, radius) = ground.cracks.middle(pick(&ground.cracks.strokes, draw)?);
        let (position, scale) = (ground.on_lava(place), ground.terrain.cell);
        Some(Birthplace { position, scale, vigor: vigor(temperature, radius) })
    };
    let emission = BRIGHTNESS * ground.scene.settings.lava.emission as f32;
    let count = (PER_CELL * ground.terrain.size.element_product()).min(MOST_FROM_GROUND);
    let mut embers: Vec<_> = flock(strength * count, moment, seed, emission, at_crack).collect();
    if let Some(Burning { torches, .. }) = burning {
        let (count, scale) = FROM_PLANTS[usize::from(ground.scene.settings.has_forest())];
        let at_torch = |draw: f32| {
            pick(torches, draw).map(|torch| Birthplace { position: torch.position, scale, vigor: torch.blaze })
        };
        embers.extend(flock(strength * count, moment, !seed, emission, at_torch));
    }
    embers
}

/// `birthplace` is given a draw from -1 to 1.
fn flock(
    count: f32,
    moment: Moment,
    seed: u32,
    emission: f32,
    birthplace: impl Fn(f32) -> Option<Birthplace>,
) -> impl Iterator<Item = Ember> {
    let lives_in_loop = moment.period.map(|period| (LIFE_RATE * period).round().max(1.0));
    let rate = moment.period.zip(lives_in_loop).map_or(LIFE_RATE, |(period, lives)| lives / period);
    (0..count.ceil() as i32).filter_map(move |number| {
        let lives = moment.seconds * rate + f64::from(scattered(IVec3::new(number, 0, 0), seed).x);
        let life = lives_in_loop.map_or(lives, |count| lives.rem_euclid(count)).floor() as i32;
        let [origin, flight, nature] = [1, 2, 3].map(|kind| scattered(IVec3::new(number, life, kind), seed));
        let Birthplace { position, scale, vigor } = birthplace(origin.x)?;
        let liveliness = (0.55 + 0.45 * flight.y).powi(2);
        let at = |age: f32| {
            let height = RISE * liveliness * age * (1.0 - 0.35 * age);
            let turns = Vec3::splat(TAU * age) * (1.1 + 0.6 * flight.x) + TAU * nature;
            let drift = WIND * height + 0.45 * age * glam::Vec2::new(flight.x, flight.z);
            position + scale * (Vec3::new(drift.x, height, drift.y) + WEAVE * age * turns.map(libm::sinf))
        };
        // The least vigorous come and go first, and each fades as it does.
        let presence = (4.0 * (vigor - origin.y.abs())).min(count - number as f32).min(1.0);
        let age = lives.rem_euclid(1.0) as f32;
        (presence > 0.0).then(|| Ember {
            head: at(age),
            radius: scale * RADIUS * (0.45 + nature.x.powi(4)),
            tail: at((age - TRAIL).max(0.0)),
            heat: MAX_HEAT as f32 * (1.0 - age * age) * (0.9 + 0.15 * nature.y),
            emission: emission * presence,
        })
    })
}

#[derive(Default)]
pub(in crate::render::world) struct EmbersKept {
    instances: Growing,
    light: Target,
}

impl EmbersKept {
    /// Their light in the section that `lens` sees. No section has more than `largest` pixels.
    pub(in crate::render::world) fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        embers: Option<&[Ember]>,
        stage: &Stage<'_>,
        (lens, layers, seen): (&Lens, &layers::Inputs, &seen::Inputs),
        largest: UVec2,
    ) -> Result<wgpu::TextureView> {
        let size = embers.map_or(UVec2::ONE, |_| largest);
        let light = self.light.get(recorder.gpu, size, TextureFormat::Rgba16Float, TextureUsages::RENDER_ATTACHMENT);
        let Some(embers) = embers else { return Ok(light) };
        let most = (MOST_FROM_GROUND + FROM_PLANTS[1].0) as usize * size_of::<Ember>();
        let instances =
            self.instances.upload(recorder, bytemuck::cast_slice(embers), most, BufferUsages::VERTEX, true)?;
        let adding = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
        let raster =
            Raster { layouts: LAYOUTS, cull: None, blend: Some(wgpu::BlendState { color: adding, alpha: adding }) };
        let to = Attachments { colors: &[&light], depth: None, clear: Some(wgpu::Color::TRANSPARENT) };
        let (kernel, count) = (WriteEmbers { lens, layers, seen, ramp: &stage.above.ramp }, embers.len() as u32);
        recorder.render_pass(WriteEmbers::PROGRAM.entry, to, lens.pixels()).draw(&kernel, raster, move |raw| {
            raw.set_vertex_buffer(0, instances.slice(..));
            raw.draw(0..6, 0..count);
        });
        Ok(light)
    }
}
