//! The values for `plant.wgsl`: a few for each level, and none for a part.

use glam::{DVec2, Vec3, Vec4};

use crate::{
    fractal::{self, Body, Finish, Fire, OFFSET, Pose, Solid, fire},
    shaders::{
        lib::hash,
        world::plants::{
            heat,
            plant::{self, FIRST_CLUMP_FORM, Form, Level, MAX_DEPTH, Plant, STEM_FORM},
            solids,
        },
    },
};

// The model poses and burns parts on the CPU too, by the same constants.
const _: () = {
    assert!(MAX_DEPTH == fractal::MAX_DEPTH && plant::CHILDREN == fractal::CHILDREN);
    assert!(hash::HASH_X == fractal::HASH_X && hash::HASH_Y == fractal::HASH_Y);
    assert!(solids::LIMB_TAPER == fractal::LIMB_TAPER as f32);
    assert!(
        solids::LEAF_HALF_WIDTH == fractal::LEAF_HALF_WIDTH as f32 && solids::LEAF_TAPER == fractal::LEAF_TAPER as f32
    );
    assert!(heat::LENGTH_RATIO == fire::LENGTH_RATIO as f32 && heat::LEADER_TOUGHNESS == fire::LEADER_TOUGHNESS as f32);
    assert!(heat::BLAZING == fire::BLAZING as f32 && heat::SPENT == fire::SPENT as f32);
};

/// Where a mesh is too small to draw, the ellipsoid in its box stands in.
pub(super) fn solid_number(solid: &Solid) -> u32 {
    match solid {
        Solid::Sphere | Solid::Mesh(_) => solids::SPHERE,
        Solid::Cube => solids::CUBE,
        Solid::Leaf => solids::LEAF,
        Solid::Limb => solids::LIMB,
    }
}

fn form(body: &Body, scale: f64, finish: Finish, leafiness: f64) -> Form {
    // A part that has only just begun to grow is too small to divide by.
    let scale = if scale < 1e-9 { 0.0 } else { scale };
    Form {
        finish_a: finish.ends[0],
        finish_b: finish.ends[1],
        weyl: finish.weyl.into(),
        half_size: (body.half_size * scale).as_vec3(),
        lift: (body.lift * scale) as f32,
        solid: solid_number(&body.solid),
        leafiness: leafiness as f32,
        leaf_lag: 0.0,
    }
}

/// The stem goes on into the ground by `footing`.
pub(super) fn values(plant: &fractal::Plant, pose: &Pose, fire: Option<&Fire>, footing: f64) -> plant::Inputs {
    let last = plant.last_level();
    let (mut levels, mut forms) = ([Level::default(); MAX_DEPTH as usize], [Form::default(); STEM_FORM as usize + 1]);
    // A level also holds these for the three below it.
    let [mut reaches, mut widths] = [[0.0; MAX_DEPTH as usize + 3]; 2];
    for level in (0..=last).rev() {
        let (at, scale, body) = (level as usize, pose.scale(level), plant.body(level));
        let reach = (scale * plant.reach(last - level)) as f32;
        if level > 0 || plant.shows_root() {
            forms[at] = form(body, scale, plant.finishes[at], f64::from(level == last));
        }
        let mut radius = body.radius();
        if level < last {
            let (ball, finish, leaf_share) = plant.clump(pose, level);
            let leaf_lag = fire.map_or(0.0, |fire| fire.leaf_lag(level)) as f32;
            forms[FIRST_CLUMP_FORM as usize + at] = Form { leaf_lag, ..form(&ball, scale, finish, leaf_share) };
            reaches[at] = reach;
            radius = radius.max(ball.radius());
        }
        widths[at] = (2.0 * scale * radius) as f32;
        let [reaches, widths] = [&reaches, &widths].map(|values| Vec4::from_slice(&values[at..]));
        levels[at] = Level { reaches, widths, reach, offset: (OFFSET * scale) as f32 };
    }
    if let Some(mut stem) = plant.stem() {
        (stem.half_size.y, stem.lift) = (stem.half_size.y + footing / 2.0, stem.lift - footing / 2.0);
        forms[STEM_FORM as usize] = form(&stem, pose.scale(0), plant.stem_finish, 0.0);
    }
    let plant = Plant {
        tilt: pose.tilt.as_quat().into(),
        root_position: pose.root_position.as_vec3(),
        seed: pose.seed,
        sag: DVec2::from(pose.sag).as_vec2(),
        spin: DVec2::from(pose.spin).as_vec2(),
        reverse_chance: pose.reverse_chance as f32,
        clock: pose.clock as f32,
        period: pose.period as f32,
        twist: pose.twist as f32,
        last_level: last,
    };
    plant::Inputs { plant, plant_levels: levels, plant_forms: forms }
}

/// Round the crown, and round the stem. Each is a center and a radius.
pub(in crate::render::world) fn bounding_balls(values: &plant::Inputs) -> [(Vec3, f32); 2] {
    let (root, stem) = (values.plant.root_position, &values.plant_forms[STEM_FORM as usize]);
    [(root, values.plant_levels[0].reach), (root + Vec3::Y * stem.lift, stem.half_size.length())]
}
