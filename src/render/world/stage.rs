//! What every pass of one recording may read.

use super::{ground::Above, plants::PlantPasses, prop::PropPasses};
use crate::shaders::{
    post::backdrop,
    world::{
        fire,
        light::{daylight::Daylight, lamps, shadow},
    },
};

pub(super) struct Stage<'a> {
    pub(super) plants: Option<&'a PlantPasses>,
    pub(super) prop: Option<PropPasses>,
    pub(super) above: Above,
    pub(super) daylight: Daylight,
    pub(super) shadow: shadow::Inputs,
    pub(super) fire: fire::Inputs,
    pub(super) lamps: lamps::Inputs,
    pub(super) backdrop: backdrop::Inputs,
    /// Whether the backdrop's picture lies on the ground, and not behind the scene.
    pub(super) is_paved: bool,
    /// Whether the backdrop takes the place of unbroken rock.
    pub(super) is_overlay: bool,
    /// Whether there is lava, drawn or not.
    pub(super) has_lava: bool,
    pub(super) bilinear: wgpu::Sampler,
}

impl Stage<'_> {
    /// Whether the ground is the level grass under one plant.
    pub(super) fn has_meadow(&self) -> bool {
        !self.has_lava && !self.backdrop.has_backdrop && !self.shadow.is_forest
    }
}
