//! The built-in model: a golem of chiseled boulders. They are joined as a distance field, which is meshed by Sarah
//! Gibson's surface nets. It faces +Z, and is about 2 tall.

use glam::{IVec3, Quat, Vec3};
use rayon::prelude::*;

use super::{Corner, Model, Triangle};
use crate::random::scattered;

const VOXEL: f32 = 0.02;
const LOW: Vec3 = Vec3::new(-1.3, -0.07, -0.7);
const VOXELS: IVec3 = IVec3::new(130, 116, 72);
/// Each boulder is cut by this many planes, some of them this much deeper than its outline.
const CUTS: i32 = 26;
const DEEPEST_CUT: f32 = 0.17;
/// How far boulders run into one another where they meet.
const FILLET: f32 = 0.02;
const EYE: Vec3 = Vec3::new(0.092, 1.868, 0.405);
const EYE_SIZE: Vec3 = Vec3::new(0.062, 0.034, 0.04);
const SOCKET_RADIUS: f32 = 0.06;

/// The two ends of a boulder's axis, and half of its width and its depth. Those off the middle are on both sides.
const BOULDERS: [([f32; 3], [f32; 3], f32, f32); 25] = [
    // Hips, belly, chest, breast, and the hump of the back.
    ([0.0, 0.6, -0.06], [0.0, 0.96, -0.06], 0.29, 0.22),
    ([0.0, 0.8, 0.0], [0.0, 1.24, 0.03], 0.26, 0.22),
    ([0.0, 0.98, -0.04], [0.0, 1.68, 0.04], 0.44, 0.32),
    ([0.05, 1.3, 0.25], [0.46, 1.44, 0.18], 0.19, 0.16),
    ([0.0, 1.3, -0.2], [0.0, 1.76, -0.08], 0.38, 0.27),
    ([0.02, 1.08, 0.19], [0.24, 1.12, 0.15], 0.09, 0.09),
    // Crags on the back and the shoulders.
    ([0.2, 1.45, -0.22], [0.44, 1.92, -0.5], 0.1, 0.1),
    ([0.12, 1.2, -0.25], [0.26, 1.5, -0.58], 0.1, 0.1),
    ([0.6, 1.55, -0.02], [0.9, 1.93, -0.08], 0.11, 0.12),
    // Skull, brow and jaw.
    ([0.0, 1.6, 0.24], [0.0, 2.12, 0.2], 0.215, 0.22),
    ([-0.01, 1.915, 0.43], [0.24, 1.99, 0.34], 0.05, 0.085),
    ([0.0, 1.58, 0.37], [0.0, 1.79, 0.33], 0.2, 0.17),
    // Shoulder, upper arm, forearm, fist, three knuckles and a thumb.
    ([0.3, 1.62, 0.0], [0.92, 1.48, 0.0], 0.25, 0.28),
    ([0.64, 1.55, 0.0], [0.82, 0.96, -0.08], 0.17, 0.18),
    ([0.8, 1.18, -0.12], [0.9, 0.48, 0.24], 0.24, 0.24),
    ([0.88, 0.62, 0.2], [0.88, 0.24, 0.34], 0.19, 0.2),
    ([0.98, 0.42, 0.26], [0.94, 0.15, 0.26], 0.075, 0.075),
    ([0.96, 0.44, 0.4], [0.92, 0.15, 0.39], 0.075, 0.075),
    ([0.86, 0.48, 0.48], [0.84, 0.2, 0.5], 0.075, 0.075),
    ([0.76, 0.55, 0.34], [0.67, 0.3, 0.43], 0.07, 0.07),
    // Thigh, knee, shin, foot and toe.
    ([0.16, 0.88, -0.06], [0.38, 0.4, 0.1], 0.18, 0.19),
    ([0.37, 0.57, 0.2], [0.38, 0.35, 0.21], 0.11, 0.09),
    ([0.36, 0.54, 0.04], [0.39, 0.0, -0.06], 0.19, 0.2),
    ([0.37, 0.05, -0.25], [0.43, 0.04, 0.34], 0.21, 0.14),
    ([0.33, 0.04, 0.18], [0.34, 0.03, 0.43], 0.08, 0.085),
];

/// What lies behind all of its planes.
struct Boulder {
    middle: Vec3,
    reach: f32,
    /// Each is a normal, and a distance from the middle.
    planes: Vec<(Vec3, f32)>,
}

impl Boulder {
    /// Its planes touch an ellipsoid, in directions that are spread evenly and then shaken.
    fn new([from, to]: [Vec3; 2], width: f32, depth: f32, seed: u32) -> Self {
        let radii = Vec3::new(width, from.distance(to) / 2.0, depth);
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize() * (to - from).y.signum());
        let plane = |cut: i32| {
            let [shake, draws] = [0, 1].map(|kind| scattered(IVec3::new(cut, kind, 0), seed));
            let height = 1.0 - (2 * cut + 1) as f32 / CUTS as f32;
            let (across, along) = libm::sincosf(std::f32::consts::TAU * std::f32::consts::GOLDEN_RATIO * cut as f32);
            let level = (1.0 - height * height).sqrt();
            let normal = (Vec3::new(level * along, height, level * across) + 0.3 * shake).normalize() / radii;
            (turn * normal.normalize(), (1.0 - DEEPEST_CUT * draws.x.abs()) / normal.length())
        };
        Self { middle: from.midpoint(to), reach: 1.5 * radii.max_element(), planes: (0..CUTS).map(plane).collect() }
    }

    fn distance(&self, point: Vec3) -> f32 {
        self.planes.iter().map(|(normal, out)| normal.dot(point - self.middle) - out).fold(f32::MIN, f32::max)
    }
}

/// Below 0 inside.
fn field(boulders: &[Boulder], point: Vec3) -> f32 {
    let near = boulders.iter().filter(|boulder| point.distance(boulder.middle) < boulder.reach + 2.0 * VOXEL);
    let join = |a: f32, b: f32| a.min(b) - (FILLET - (a - b).abs()).max(0.0).powi(2) / (4.0 * FILLET);
    let socket = SOCKET_RADIUS - ((point.with_x(point.x.abs()) - EYE) * Vec3::new(0.8, 1.3, 0.7)).length();
    near.map(|boulder| boulder.distance(point)).fold(1.0, join).max(socket).max(-point.y)
}

pub(crate) fn golem() -> Model {
    let sided = BOULDERS.iter().flat_map(|&(from, to, width, depth)| {
        let sides = if from[0] == 0.0 { &[1.0][..] } else { &[1.0, -1.0] };
        sides.iter().map(move |&side| ([from, to].map(|[x, y, z]| Vec3::new(side * x, y, z)), width, depth))
    });
    let boulders: Vec<_> =
        sided.zip(0..).map(|((ends, width, depth), seed)| Boulder::new(ends, width, depth, seed)).collect();
    let faces = surface_net(|point| field(&boulders, point)).into_iter().chain([-1.0, 1.0].into_iter().flat_map(eye));
    let triangles = faces.map(|corners| Triangle { corners: corners.map(Corner::at), texture: None }).collect();
    Model { triangles, ..Model::default() }
}

/// An octahedron. It is a shell of its own, so it has a crack of its own, and glows.
fn eye(side: f32) -> impl Iterator<Item = [Vec3; 3]> {
    (0..8).map(move |octant| {
        let signs = Vec3::from([1, 2, 4].map(|bit| if octant & bit == 0 { 1.0 } else { -1.0 }));
        let [x, y, z] = Vec3::AXES.map(|axis| EYE.with_x(side * EYE.x) + axis * signs * EYE_SIZE);
        if signs.element_product() > 0.0 { [x, y, z] } else { [x, z, y] }
    })
}

/// Each voxel that the surface passes through has a vertex, and each edge that it crosses has a quad.
fn surface_net(field: impl Fn(Vec3) -> f32 + Sync) -> Vec<[Vec3; 3]> {
    let cell_of = |index: i32| IVec3::new(index % VOXELS.x, index / VOXELS.x % VOXELS.y, index / VOXELS.x / VOXELS.y);
    let place = |cell: IVec3| LOW + VOXEL * cell.as_vec3();
    let values: Vec<f32> =
        (0..VOXELS.element_product()).into_par_iter().map(|index| field(place(cell_of(index)))).collect();
    let value = |cell: IVec3| values[(cell.x + VOXELS.x * (cell.y + VOXELS.y * cell.z)) as usize];
    let crossing = |cell: IVec3, axis: usize| {
        let (here, next) = (value(cell), value(cell + IVec3::AXES[axis]));
        ((here < 0.0) != (next < 0.0)).then(|| place(cell) + Vec3::AXES[axis] * VOXEL * here / (here - next))
    };
    let ring = |axis: usize| {
        let [first, second] = [1, 2].map(|step| IVec3::AXES[(axis + step) % 3]);
        [IVec3::ZERO, first, first + second, second]
    };
    let vertex = |cell: IVec3| {
        let crossings = (0..3).flat_map(|axis| ring(axis).map(|step| crossing(cell + step, axis))).flatten();
        let (sum, count) = crossings.fold((Vec3::ZERO, 0.0), |(sum, count), point| (sum + point, count + 1.0));
        sum / count
    };
    let cells = (0..VOXELS.element_product()).map(cell_of);
    let inner = cells.filter(|cell| cell.min_element() > 0 && cell.cmplt(VOXELS - 1).all());
    let crossed =
        inner.flat_map(|cell| (0..3).filter(move |&axis| crossing(cell, axis).is_some()).map(move |axis| (cell, axis)));
    let quad = |(cell, axis): (IVec3, usize)| {
        let [a, b, c, d] = ring(axis).map(|step| vertex(cell - step));
        if value(cell) < 0.0 { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] }
    };
    crossed.flat_map(quad).collect()
}
