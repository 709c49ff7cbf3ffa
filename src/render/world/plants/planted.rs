//! The CPU's share of one frame of the plants: a few values for each kind, and nothing for any part.

use super::values::Values;
use crate::{
    frame::{Crop, Moment},
    render::world::{camera::Aim, detail::detail, eye::Suns, fire::Burning, ground::lava_depth, stand::Stand},
    scene::{FractalScene, Prepared},
    shaders::world::plants::judge::Detail,
};

/// On a slope, a trunk must go this far into the ground for all of its foot to be in it.
const SLOPE_FOOTING: f64 = 0.4;

pub(in crate::render::world) struct Planted {
    pub(in crate::render::world) scene: FractalScene,
    pub(in crate::render::world) stand: Stand,
    pub(in crate::render::world) values: Values,
    pub(in crate::render::world) suns: Suns,
    pub(in crate::render::world) burning: Option<Burning>,
    crop: Crop,
}

impl Planted {
    pub(in crate::render::world) fn new(prepared: &Prepared, moment: Moment, aim: &Aim) -> Option<Self> {
        let (scene, crop) = (prepared.plant()?.clone(), prepared.crop);
        let (mut stand, fractal) = (Stand::new(prepared, &scene, moment), &scene.settings.fractal);
        let burning = prepared.lava().map(|ground| Burning::new(&mut stand, ground, moment));
        let has_ground = prepared.backdrop.is_none();
        let footing = match prepared.lava() {
            _ if !has_ground => 0.0,
            // It stands where the ground opens, so its stem must reach the lava.
            Some(ground) => lava_depth(ground) * ground.model.feature_scale * fractal.ground_size,
            None => SLOPE_FOOTING * f64::from(stand.forest.is_some()),
        };
        let land = (has_ground && burning.is_none()).then(|| fractal.ground_color.linear());
        let (values, suns) = (Values::new(&stand, footing, land), Suns::new(&scene, &stand, aim, crop));
        Some(Self { suns, scene, stand, values, burning, crop })
    }

    /// For a camera with `factor` samples along a pixel's side.
    pub(in crate::render::world) fn detail(&self, factor: u32, coarsenings: u32) -> Detail {
        detail(&self.scene, self.crop, factor as f32).coarsened(coarsenings)
    }
}
