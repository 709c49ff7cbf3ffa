//! The values for `plant.wgsl`: a few for each level, and none for a part.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3, Vec4};

use crate::fractal::{Finish, Fire, MAX_DEPTH, OFFSET, Plant, Pose, Shape, Surface};

const LEVELS: usize = MAX_DEPTH as usize;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Level {
    pub(super) reaches: Vec4,
    pub(super) widths: Vec4,
    pub(super) reach: f32,
    pub(super) offset: f32,
    _padding: Vec2,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Form {
    pub(super) finish_a: Vec4,
    pub(super) finish_b: Vec4,
    pub(super) weyl: [u32; 4],
    pub(super) half_size: Vec3,
    pub(super) lift: f32,
    pub(super) surface: u32,
    pub(super) leafiness: f32,
    pub(super) leaf_lag: f32,
    _padding: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PlantUniform {
    pub(super) tilt: Quat,
    pub(super) root_position: Vec3,
    pub(super) seed: u32,
    pub(super) sag: [f32; 2],
    pub(super) spin: [f32; 2],
    pub(super) reverse_chance: f32,
    pub(super) clock: f32,
    pub(super) period: f32,
    pub(super) last_level: u32,
    pub(super) twist: f32,
    _padding: Vec3,
    pub(super) levels: [Level; LEVELS],
    /// Each level's parts, then each level's clumps, then the stem.
    pub(super) forms: [Form; 2 * LEVELS + 1],
}

/// A surface's number in `surfaces.wgsl`. Where a mesh is too small to draw, the ellipsoid in its box stands in.
pub(super) fn surface_number(surface: &Surface) -> u32 {
    match surface {
        Surface::Sphere | Surface::Mesh(_) => 0,
        Surface::Cube => 1,
        Surface::Leaf => 2,
        Surface::Limb => 3,
    }
}

impl Form {
    fn new(shape: &Shape, scale: f64, finish: Finish, leafiness: f64) -> Self {
        // A part that has only just begun to grow is too small to divide by.
        let scale = if scale < 1e-9 { 0.0 } else { scale };
        Self {
            finish_a: finish.ends[0],
            finish_b: finish.ends[1],
            weyl: finish.weyl,
            half_size: (shape.half_size * scale).as_vec3(),
            lift: (shape.lift * scale) as f32,
            surface: surface_number(&shape.surface),
            leafiness: leafiness as f32,
            leaf_lag: 0.0,
            _padding: 0.0,
        }
    }
}

impl PlantUniform {
    pub(super) fn new(plant: &Plant, pose: &Pose, fire: Option<&Fire>) -> Self {
        let last = plant.last_level();
        let mut uniform = Self {
            tilt: pose.tilt.as_quat(),
            root_position: pose.root_position.as_vec3(),
            seed: pose.seed,
            sag: pose.sag.map(|end| end as f32),
            spin: pose.spin.map(|end| end as f32),
            reverse_chance: pose.reverse_chance as f32,
            clock: pose.clock as f32,
            period: pose.period as f32,
            last_level: last,
            twist: pose.twist as f32,
            ..Self::zeroed()
        };
        let (mut reaches, mut widths) = ([0.0; LEVELS + 3], [0.0; LEVELS + 3]);
        for level in (0..=last).rev() {
            let (at, scale, shape) = (level as usize, pose.scale(level), plant.shape(level));
            let reach = (scale * plant.reach(last - level)) as f32;
            if level > 0 || plant.shows_root() {
                uniform.forms[at] = Form::new(shape, scale, plant.finishes[at], f64::from(level == last));
            }
            let mut radius = shape.radius();
            if level < last {
                let (ball, finish, leaf_share) = plant.clump(pose, level);
                let leaf_lag = fire.map_or(0.0, |fire| fire.leaf_lag(level)) as f32;
                uniform.forms[LEVELS + at] = Form { leaf_lag, ..Form::new(&ball, scale, finish, leaf_share) };
                reaches[at] = reach;
                radius = radius.max(ball.radius());
            }
            widths[at] = (2.0 * scale * radius) as f32;
            let [reaches, widths] = [&reaches, &widths].map(|values| Vec4::from_slice(&values[at..]));
            uniform.levels[at] =
                Level { reaches, widths, reach, offset: (OFFSET * scale) as f32, _padding: Vec2::ZERO };
        }
        if let Some(stem) = plant.stem() {
            uniform.forms[2 * LEVELS] = Form::new(&stem, pose.scale(0), plant.stem_finish, 0.0);
        }
        uniform
    }
}
