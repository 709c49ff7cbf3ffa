//! The light that a prop's lava casts on the prop itself and on its floor, as lamps. Each stands for one of its pieces.

use glam::Vec3;

use crate::{
    heat::MAX_HEAT,
    lava::prop::{Piece, Stroke},
    render::{prop::Heated, ramp},
    shaders::{
        lib::ramp::MEAN_WARMTH,
        world::light::lamps::{Lamp, MOST_LAMPS},
    },
};

const _: () = assert!(crate::lava::prop::PIECES <= MOST_LAMPS as usize);

/// More than lava gives, since rock this dark would show little of it.
const STRENGTH: f32 = 2.0;
/// The light has the hue of this heat, as `cast_light` gives it on the ground.
const MIDDLING: f32 = 2.6;
/// Wide cracks overlap and skin over, so no more than this share of a piece counts as open.
const MOST_OPEN: f32 = 0.35;

pub(in crate::render::world) struct Glow {
    pub(in crate::render::world) lamps: Vec<Lamp>,
    /// How much of the prop is open and hot, from 0 toward 1.
    pub(in crate::render::world) ablaze: f32,
}

impl Glow {
    pub(super) fn new(Heated { scene, strokes, .. }: &Heated) -> Self {
        let (prop, settings, scale) = (&scene.model, &scene.settings, scene.model.scale());
        // For each piece: the area of its lava, and that times its temperature.
        let mut sums = vec![(0.0, 0.0); prop.pieces.all.len()];
        for (Stroke { along, temperature, radius, .. }, &piece) in strokes.iter().zip(&prop.pieces.of_segments) {
            let area = 2.0 * (radius.x + radius.y / 2.0).max(0.0) * along.length();
            sums[usize::from(piece)].0 += area;
            sums[usize::from(piece)].1 += area * (temperature.x + temperature.y / 2.0).max(0.0);
        }
        let hue = settings.lava.ramp.linear_at(MIDDLING / MAX_HEAT as f32);
        let lamp = |(&Piece { middle, normal, area, spread }, (open, heat)): (&Piece, (f32, f32))| {
            let brightness = ramp::incandescence(settings.emission(), (MEAN_WARMTH * heat / open.max(1e-9)).into());
            let bulk = area * scale * scale / std::f32::consts::PI;
            let light = STRENGTH * hue * brightness as f32 * bulk * open / (open / MOST_OPEN + area);
            Lamp { position: middle * scale, radius_squared: spread * scale * scale, light, bulk, facing: normal }
        };
        let lamps: Vec<Lamp> = prop.pieces.all.iter().zip(sums).map(lamp).collect();
        let (light, bulk) =
            lamps.iter().fold((Vec3::ZERO, 0.0), |(light, bulk), lamp| (light + lamp.light, bulk + lamp.bulk));
        Self { ablaze: light.max_element() / (light.max_element() + 4.0 * STRENGTH * bulk), lamps }
    }
}
