//! The values for `lamps.wgsl`.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::{
    fire::{Burning, Torch},
    stand::Stand,
};
use crate::{
    fractal::Site,
    lava::LavaParams,
    render::ramp,
    shaders::world::{
        fire::{FLAME_BRIGHTNESS, FLAME_HEAT},
        light::{
            daylight::Daylight,
            lamps::{self, Lamp, MOST_LAMPS, MOST_TRUNKS},
        },
    },
};

/// At a distance of 1, in the light of flames: from a plant that is all alight, and from each torch of a forest.
const FROM_PLANT: f32 = 30.0;
const FROM_TORCH: f32 = 5.0;
/// Past this many torches, smoke takes ever more of their light.
const SMOKY_TORCHES: f32 = 8.0;
/// In the world's units: about the radius of a tree's flames.
const LEAST_RADIUS: f32 = 1.6;

pub(super) fn inputs(lit: Option<Vec<Lamp>>, trunks: &[Vec4]) -> lamps::Inputs {
    let (has_lamps, lit) = (lit.is_some(), lit.unwrap_or_default());
    let lamps = std::array::from_fn(|index| lit.get(index).copied().unwrap_or_default());
    lamps::Inputs {
        has_lamps,
        has_bulk: lit.iter().any(|lamp| lamp.bulk > 0.0),
        lamps,
        trunks: std::array::from_fn(|index| trunks.get(index).copied().unwrap_or_default()),
        lamp_count: MOST_LAMPS.min(lit.len() as u32),
    }
}

/// One plant has one. A forest has one for each square of a grid, in the midst of what burns there.
pub(super) fn of_fire(burning: &Burning, daylight: &Daylight, lava: &LavaParams, is_forest: bool) -> Vec<Lamp> {
    let flames = FLAME_BRIGHTNESS * ramp::light(lava, lava.emission, FLAME_HEAT);
    if !is_forest {
        let light = FROM_PLANT * burning.values.blaze * flames;
        return vec![Lamp {
            position: daylight.crown,
            radius_squared: daylight.crown_radius.powi(2),
            light,
            ..Lamp::default()
        }];
    }
    let (side, mut squares) = (MOST_LAMPS.isqrt(), vec![Vec::new(); MOST_LAMPS as usize]);
    for torch in burning.torches.iter().filter(|torch| torch.blaze > 0.0) {
        let place = (0.5 + 0.5 * torch.position.xz() / daylight.crown_radius) * side as f32;
        let square = place.min(Vec2::splat(side as f32 - 1.0)).as_uvec2();
        squares[(square.y * side + square.x) as usize].push(torch);
    }
    let alight: f32 = burning.torches.iter().map(|torch| torch.blaze).sum();
    let each = FROM_TORCH * flames / (1.0 + alight / SMOKY_TORCHES).sqrt();
    let lamp = |torches: &Vec<&Torch>| {
        let blaze: f32 = torches.iter().map(|torch| torch.blaze).sum();
        let position = torches.iter().map(|torch| torch.blaze * torch.position).sum::<Vec3>() / blaze;
        let spread: f32 = torches.iter().map(|torch| torch.blaze * torch.position.distance_squared(position)).sum();
        Lamp { position, radius_squared: LEAST_RADIUS.powi(2) + spread / blaze, light: blaze * each, ..Lamp::default() }
    };
    squares.iter().filter(|torches| !torches.is_empty()).map(lamp).collect()
}

/// Those nearest the eye. The last few fade, so that no shadow pops as the camera moves.
pub(super) fn trunks(stand: &Stand, eye: Vec3) -> Vec<Vec4> {
    let distance = |site: &Site| site.position.distance(eye);
    let (mut sites, nearer) = (stand.sites().to_vec(), |a: &Site, b: &Site| distance(a).total_cmp(&distance(b)));
    let mut left_out = f32::MAX;
    if sites.len() > MOST_TRUNKS as usize {
        left_out = distance(sites.select_nth_unstable_by(MOST_TRUNKS as usize, nearer).1);
    }
    let trunk = |site: &Site| {
        let pose = &stand.species[usize::from(site.species)].1;
        let root = pose.root();
        let radius = (pose.kind(&root).body.radii().x * root.girth) as f32 * site.size();
        Vec4::new(site.position.x, site.position.z, radius, (left_out - distance(site)).min(1.0))
    };
    sites.iter().take(MOST_TRUNKS as usize).map(trunk).collect()
}
