//! A burning plant's fire: its values for one frame, and where it is alight.

use glam::Vec3;

use crate::{
    fractal::{
        Fire, Pose,
        fire::{BLAZING, SPENT},
    },
    frame::Moment,
    scene::{FractalScene, LavaScene},
    shaders::world::fire,
};

/// Flickers a second.
const FLICKER_RATE: f64 = 2.3;
/// Flames and sparks rise from the parts of this level, each of which stands for all that it bears.
const TORCH_LEVEL: u32 = 4;
/// A plant smokes fully with this share of its leaves alight, and this much once they have all burned.
const SMOKING_BLAZE: f64 = 0.22;
const SMOLDERING: f64 = 0.45;

/// The CPU's share of one frame of the fire.
pub(super) struct Burning {
    pub(super) fire: Fire,
    /// The share of the leaves that it has taken.
    pub(super) burned: f64,
    pub(super) values: fire::Fire,
    pub(super) torches: Vec<Torch>,
    pub(super) torch_radius: f32,
}

/// A clump of leaves.
pub(super) struct Torch {
    pub(super) position: Vec3,
    /// From 0 to 1.
    pub(super) blaze: f32,
}

impl Burning {
    pub(super) fn new(
        FractalScene { settings, model: plant, .. }: &FractalScene,
        ground: &LavaScene,
        pose: &Pose,
        moment: Moment,
    ) -> Self {
        let (lava, fractal) = (&settings.lava, &settings.fractal);
        // The plant cannot catch before the lava reaches its foot.
        let span = [fractal.burn_start.max(ground.model.foot_arrival()), fractal.burn_end];
        let fire = Fire::new(plant, [lava.resistance, lava.variation, lava.threshold], span);
        let ((blaze, burned), at_foot) = (fire.shares(moment.progress), fire.value(moment.progress));
        let values = fire::Fire {
            value: at_foot as f32,
            stem_resistance: fire.stem_resistance as f32,
            first_resistance: fire.first_resistance as f32,
            variation: fire.variation as f32,
            threshold: lava.threshold as f32,
            emission: lava.emission as f32,
            flicker: moment.cycle(FLICKER_RATE).as_vec2(),
            blaze: blaze as f32,
            smoking: (blaze / SMOKING_BLAZE + SMOLDERING * burned).min(1.0) as f32,
        };
        let level = plant.last_level().min(TORCH_LEVEL);
        let torches = pose.parts(&pose.root(), level).into_iter().filter(|part| part.level == level).map(|part| {
            let value = at_foot - fire.cost(level, part.index) - fire.leaf_lag(level);
            let blaze = (value / BLAZING).min((SPENT - value) / (SPENT - BLAZING)).max(0.0);
            Torch { position: part.position.as_vec3(), blaze: blaze as f32 }
        });
        let torch_radius = (pose.scale(level) * plant.reach(plant.last_level() - level)) as f32;
        Self { torches: torches.collect(), torch_radius, fire, burned, values }
    }
}
