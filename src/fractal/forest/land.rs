//! The ground under a forest: a hollow at the origin, with hills round it and mountains beyond.

use std::f32::consts::TAU;

use glam::{DVec3, FloatExt, Vec2, Vec3, Vec3Swizzles};

use crate::{
    fractal::{Body, Mesh, Solid, Vertex},
    random::scattered,
};

/// How far the land goes.
const RADIUS: f32 = 6000.0;
/// Its mesh is this many rings of this many quads. The rings are this far apart at the origin, and widen steadily.
const RINGS: u32 = 130;
const SECTORS: u32 = 200;
const FIRST_RING: f32 = 1.5;
/// The hollow's level floor and its rim, and where the mountains start and are at their highest.
const HOLLOW: [f32; 2] = [10.0, 130.0];
const MOUNTAINS: [f32; 2] = [200.0, 2500.0];
/// Each is a wavelength, and a height as a share of the hills'.
const SWELLS: [(f32, f32); 3] = [(85.0, 0.8), (33.0, 0.22), (13.0, 0.04)];
const RIDGES: [(f32, f32); 4] = [(1300.0, 15.0), (520.0, 7.0), (230.0, 2.6), (100.0, 0.8)];

#[derive(Clone, Copy)]
pub(crate) struct Land {
    pub(super) hills: f32,
    pub(super) seed: u32,
}

/// Three smooth noises, from -1 to 1.
pub(super) fn noises(point: Vec2, seed: u32) -> Vec3 {
    let (corner, ease) = (point.floor(), (point - point.floor()).map(|share| share.smoothstep(0.0, 1.0)));
    let row = |down: f32| {
        let [left, right] =
            [0.0, 1.0].map(|across| scattered((corner + Vec2::new(across, down)).extend(0.0).as_ivec3(), seed));
        left.lerp(right, ease.x)
    };
    row(0.0).lerp(row(1.0), ease.y)
}

impl Land {
    /// At an x and a z.
    pub(crate) fn height(&self, place: Vec2) -> f32 {
        let distance = place.length();
        // Each octave is turned, so that their lattices do not line up.
        let noises = |wavelength: f32| noises(Vec2::from_angle(wavelength).rotate(place) / wavelength, self.seed);
        // One noise alone can lie near 0 over a whole cell, which would make a table of a ridge.
        let crest = |noises: Vec3| 1.0 - 1.5 * noises.truncate().length();
        let swells: f32 = SWELLS.iter().map(|&(wavelength, height)| height * noises(wavelength).x).sum();
        let ridges: f32 = RIDGES.iter().map(|&(wavelength, height)| height * (0.4 + crest(noises(wavelength)))).sum();
        let (rim, range) = (distance.smoothstep(HOLLOW[0], HOLLOW[1]), distance.smoothstep(MOUNTAINS[0], MOUNTAINS[1]));
        self.hills * (0.8 * rim + distance.smoothstep(HOLLOW[0], 0.5 * HOLLOW[1]) * swells + range * ridges)
    }

    /// A body about the origin.
    pub(super) fn body(&self) -> Body {
        let (growth, mut mesh) = (libm::logf(RADIUS / FIRST_RING / 20.0 + 1.0), Mesh::empty());
        mesh.add_grid(SECTORS, RINGS, |around, inward| {
            let distance = 20.0 * FIRST_RING * (libm::expf(growth * (1.0 - inward)) - 1.0);
            let place = Vec2::from_angle(-TAU * around.fract()) * distance;
            let step = FIRST_RING + distance * TAU / SECTORS as f32;
            let slope =
                |way: Vec2| (self.height(place + way * step / 2.0) - self.height(place - way * step / 2.0)) / step;
            let normal = Vec3::new(-slope(Vec2::X), 1.0, -slope(Vec2::Y)).normalize();
            Vertex { position: place.extend(self.height(place)).xzy() / RADIUS, normal }
        });
        Body { solid: Solid::Mesh(mesh.into()), lift: 0.0, half_size: DVec3::splat(RADIUS.into()) }
    }
}
