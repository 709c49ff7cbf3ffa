//! The sun and the sky.

use glam::Vec3Swizzles;

use super::{
    eye::Eye,
    ground::{Ground, floor},
    plants::Planted,
    prop::Posed,
    shadows::shadow_map,
};
use crate::{
    fractal::FractalParams,
    frame::Moment,
    lava::Fill,
    random::{Purpose, Stream},
    scene::Settings,
    shaders::world::light::{daylight::Daylight, shadow::ShadowMap},
};

/// The levels whose growth fills the crown out; deeper ones only add detail.
const FILLING_LEVELS: usize = 6;
/// The share of a crown's shade that its leaves give.
const SHADE_OF_LEAVES: f64 = 0.7;
/// Where on the lava's ramp the color of its mean light is.
const GLOW_ON_RAMP: f32 = 0.85;
/// The haze is half as thick as it gets at this many times the ground's size.
const HAZE_DEPTH: f32 = 2.2;
/// In their own widths a second. In a loop they stand still, since they could not come round again.
const CLOUD_SPEED: f64 = 0.035;
/// The `lava.smoke` at which the far eruption is whole.
const FULL_ERUPTION: f32 = 0.5;

pub(super) fn daylight(
    settings: &Settings,
    moment: Moment,
    plant: Option<&Planted>,
    ground: Option<&Ground>,
    prop: Option<&Posed>,
) -> Daylight {
    // The ground also lights a plant from below, and one that is not drawn must not decide that.
    let has_meadow = !settings.has_lava() && settings.background.0.is_none();
    let ground_color = if has_meadow { settings.fractal.ground_color } else { FractalParams::default().ground_color };
    let blaze = plant.and_then(|plant| plant.burning.as_ref()).map_or(0.0, |burning| burning.values.blaze);
    let ablaze =
        ground.map_or(0.0, |ground| ground.cracks.ablaze()) + prop.map_or(0.0, |prop| prop.glow.ablaze) + blaze;
    let lava_light = settings.lava.ramp.linear_at(GLOW_ON_RAMP) * ablaze * settings.emission() as f32;
    let erupts = ground.is_some() && plant.is_none() && settings.fill() == Fill::Lava;
    let round_one_plant = |share: f64| if has_meadow && !settings.has_forest() { share as f32 } else { 0.0 };
    let open = Daylight {
        toward_sun: settings.light.toward_sun().xzy(),
        sun: settings.light.sun(),
        sky: settings.light.sky(),
        ground_albedo: ground_color.linear(),
        lava_light,
        haze_depth: ground
            .map_or(floor::HAZE_DEPTH, |ground| HAZE_DEPTH * ground.terrain.cell * ground.terrain.size.max_element()),
        weeds: round_one_plant(settings.fractal.weeds),
        litter: round_one_plant(settings.fractal.litter),
        clouds: settings.light.clouds as f32,
        cloud_drift: if moment.period.is_some() { 0.0 } else { (CLOUD_SPEED * moment.seconds) as f32 },
        eruption: if erupts { (settings.lava.smoke as f32 / FULL_ERUPTION).min(1.0) } else { 0.0 },
        seed: Stream::new(settings.seed, Purpose::Sky).bits(),
        ..Daylight::default()
    };
    if let Some(prop) = prop {
        return shadowed(open, &prop.sun);
    }
    let Some(Planted { stand, suns, burning, .. }) = plant else { return open };
    let (pose, (crown, farthest)) = (&stand.species[0].1, stand.crown());
    let filling = &pose.growth[..pose.growth.len().min(FILLING_LEVELS)];
    let levels = if stand.species[0].0.skeleton.is_planted { filling.len() } else { FILLING_LEVELS };
    let burned = burning.as_ref().map_or(0.0, |burning| burning.burned);
    let leafless = 1.0 - (1.0 - burned) * stand.species[0].0.leafiness(pose);
    Daylight {
        ground_height: stand.ground() as f32,
        crown: crown.as_vec3(),
        crown_radius: farthest.x as f32,
        crown_top: farthest.y as f32,
        fullness: (filling.iter().sum::<f64>() / levels as f64 * (1.0 - SHADE_OF_LEAVES * leafless)) as f32,
        seed: pose.seed,
        ..shadowed(open, &suns.whole)
    }
}

fn shadowed(open: Daylight, sun: &Eye) -> Daylight {
    let ShadowMap { from_world, texel, depth, side } = shadow_map(sun);
    Daylight { shadow_from_world: from_world, shadow_texel: texel, shadow_depth: depth, shadow_side: side, ..open }
}
