//! What the kinds of scene differ in. Each has a file here; `render` and `preview` likewise pick theirs in one place.

mod fractal;
mod lava;
mod plan;
mod prop;

use glam::DVec2;
use image::RgbaImage;

use super::{
    models,
    settings::{Kind, Settings},
};
use crate::{
    error::Refusal,
    lava::{CrackShape, Fill, MeshChoice, View},
    map::Map,
};

/// If the first holds, these keys or tables are out of use. The text completes "has no effect …".
pub(crate) type IdleRule = (bool, &'static [&'static str], &'static str);
/// If the first holds, this key cannot stand; then what follows its name in the message, and the advice.
pub(crate) type ConflictRule = (bool, &'static str, &'static str, &'static str);

/// The maps of any scene in three dimensions.
const WORLD_MAPS: [Map; 7] = [Map::Color, Map::Albedo, Map::Emissive, Map::Normal, Map::Depth, Map::Motion, Map::Id];
const GROUND_REPLACED: &str = "`lava.ground` is not drawn, since `background` takes its place";

pub(crate) trait Subject {
    /// The size of the lava's world, if there is lava.
    fn lava_extent(&self, _: &Settings) -> Option<DVec2> {
        None
    }

    fn has_plant(&self) -> bool {
        false
    }

    /// The shape that a floor plan is grown to suit, if there is one. Lava may have one for its cracks.
    fn plan_extent(&self, settings: &Settings) -> Option<DVec2> {
        self.lava_extent(settings).filter(|_| settings.lava.shape == CrackShape::Plan)
    }

    fn has_map(&self, _: &Settings, map: Map) -> bool {
        map == Map::Color
    }

    /// Whether its color comes from light, which an EXR can hold from before the tone curve.
    fn has_radiance(&self, settings: &Settings) -> bool;

    /// The frames that lead into a loop, and those that lead out of it.
    fn lead_frames(&self, _: &Settings) -> (u32, u32) {
        (0, 0)
    }

    /// What it is laid over, with premultiplied alpha. With none, it draws its own ground.
    fn backdrop(&self, settings: &Settings) -> Result<Option<RgbaImage>, Refusal> {
        Ok(settings.background.0.map(models::flat))
    }

    /// Is told that a `[lava]` key has been set. `is_set` says whether the user has set a given key.
    fn take_lava_table(&self, _: &mut Settings, _is_set: &dyn Fn(&str) -> bool) {}

    fn idle(&self, settings: &Settings) -> Vec<IdleRule>;

    fn conflicts(&self, _: &Settings) -> Vec<ConflictRule> {
        Vec::new()
    }

    /// If the first of a pair holds, the scene will not do what its keys suggest, and the second says so.
    fn surprises(&self, _: &Settings) -> Vec<(bool, &'static str)> {
        Vec::new()
    }

    /// Advice for someone who asked for another export.
    fn exports(&self) -> &'static str;
}

impl Settings {
    pub(crate) fn subject(&self) -> &'static dyn Subject {
        match self.kind {
            Kind::Lava if self.has_prop() => &prop::Prop,
            Kind::Lava => &lava::Lava,
            Kind::Fractal => &fractal::Fractal,
            Kind::Plan => &plan::Plan,
        }
    }

    pub(crate) fn has_map(&self, map: Map) -> bool {
        match (map, &self.output.pack[..]) {
            (Map::Packed, channels) => {
                !channels.is_empty() && channels.iter().all(|channel| self.has_map(channel.source().0))
            }
            _ => self.subject().has_map(self, map),
        }
    }

    pub(crate) fn has_lava(&self) -> bool {
        self.subject().lava_extent(self).is_some() || self.has_prop()
    }

    /// Whether its lava is on a model, and not on the ground.
    pub(crate) fn has_prop(&self) -> bool {
        self.kind == Kind::Lava && self.lava.mesh != MeshChoice::None
    }

    /// What is in the cracks; never `Auto`. A plant needs lava to burn it.
    pub(crate) fn fill(&self) -> Fill {
        match self.lava.fill {
            _ if self.subject().has_plant() => Fill::Lava,
            Fill::Auto => self.lava.surface.traits().fill,
            fill => fill,
        }
    }

    /// `lava.emission`, or 0 if there is no lava to glow.
    pub(crate) fn emission(&self) -> f64 {
        if self.fill() == Fill::Lava { self.lava.emission } else { 0.0 }
    }

    pub(crate) fn has_forest(&self) -> bool {
        self.subject().has_plant() && self.forest.count > 0
    }

    /// Whether it has ground that cracks, and that is drawn in three dimensions.
    pub(crate) fn has_solid_ground(&self) -> bool {
        self.has_lava() && !self.has_prop() && (self.subject().has_plant() || self.lava.view == View::Solid)
    }

    pub(crate) fn has_plan(&self) -> bool {
        self.subject().plan_extent(self).is_some()
    }
}
