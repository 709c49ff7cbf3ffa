//! The CPU's share of one frame of a plant: a few values for each level, and nothing for any part.

use super::values::values;
use crate::{
    fractal::Pose,
    frame::{Crop, Moment},
    render::world::{
        fire::Burning,
        ground::lava_depth,
        lens::{Eye, detail},
    },
    scene::{FractalScene, Prepared},
    shaders::world::plants::{judge::Detail, plant},
};

pub(in crate::render::world) struct Planted {
    pub(in crate::render::world) scene: FractalScene,
    pub(in crate::render::world) pose: Pose,
    pub(in crate::render::world) values: plant::Inputs,
    pub(in crate::render::world) sun: Eye,
    pub(in crate::render::world) burning: Option<Burning>,
    crop: Crop,
}

impl Planted {
    pub(in crate::render::world) fn new(prepared: &Prepared, moment: Moment) -> Option<Self> {
        let (scene, crop) = (prepared.plant()?.clone(), prepared.crop);
        let pose = scene.model.pose(moment);
        let burning = prepared.lava().map(|ground| Burning::new(&scene, ground, &pose, moment));
        // It stands where the ground opens, so its stem must reach the lava.
        let footing = prepared
            .lava()
            .filter(|_| prepared.backdrop.is_none())
            .map_or(0.0, |ground| lava_depth(ground) * ground.model.feature_scale * scene.settings.fractal.ground_size);
        let values = values(&scene.model, &pose, burning.as_ref().map(|burning| &burning.fire), footing);
        Some(Self { sun: Eye::sun(&scene, crop), scene, pose, values, burning, crop })
    }

    /// For a camera with `factor` samples along a pixel's side.
    pub(in crate::render::world) fn detail(&self, factor: u32, coarsenings: u32) -> Detail {
        detail(&self.scene, self.crop, factor as f32).coarsened(coarsenings)
    }
}
