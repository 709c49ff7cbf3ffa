//! `kind = "fractal"`.

use glam::DVec2;

use super::{ConflictRule, GROUND_REPLACED, IdleRule, Subject, WORLD_MAPS};
use crate::{
    lava::{Ground, LavaParams, Style},
    map::Map,
    scene::settings::Settings,
};

pub(super) struct Fractal;

impl Subject for Fractal {
    /// A burning plant stands on a square of lava, whatever the picture's shape.
    fn lava_extent(&self, settings: &Settings) -> Option<DVec2> {
        settings.fractal.burns.then_some(DVec2::ONE)
    }

    fn has_plant(&self) -> bool {
        true
    }

    fn has_map(&self, _: &Settings, map: Map) -> bool {
        WORLD_MAPS.contains(&map)
    }

    fn has_radiance(&self, _: &Settings) -> bool {
        true
    }

    /// The plant then stands on that ground, unless the scene says otherwise.
    fn take_lava_table(&self, settings: &mut Settings, is_set: &dyn Fn(&str) -> bool) {
        settings.fractal.burns |= !is_set("fractal.burns");
    }

    fn idle(&self, settings: &Settings) -> Vec<IdleRule> {
        let burning = &[
            "lava",
            "fractal.burn_start",
            "fractal.burn_end",
            "fractal.sparks",
            "fractal.flames",
            "fractal.ground_size",
        ];
        vec![
            (!settings.fractal.burns, burning, "unless `fractal.burns` is true"),
            (
                true,
                &[
                    "lava.intro_frames",
                    "lava.outro_frames",
                    "lava.ground_filter",
                    "lava.view",
                    "lava.embers",
                    "lava.fill",
                    "lava.pixel_art",
                ],
                "while `kind` is `fractal`",
            ),
            (
                settings.background.0.is_some(),
                &[
                    "lava.heave",
                    "lava.thickness",
                    "lava.smoke",
                    "lava.shimmer",
                    "lava.debris",
                    "lava.surface",
                    "lava.scorch",
                    "lava.gloss",
                    "lava.fine_cracks",
                    "lava.crater",
                ],
                "while `background` replaces the ground",
            ),
        ]
    }

    fn conflicts(&self, Settings { fractal, lava, .. }: &Settings) -> Vec<ConflictRule> {
        vec![
            (
                fractal.burns && lava.style == Style::Classic,
                "lava.style",
                "cannot light a plant",
                "a burning plant needs the realistic style",
            ),
            (
                fractal.burns && fractal.burn_end <= fractal.burn_start,
                "fractal.burn_end",
                "is not after `fractal.burn_start`",
                "make it greater",
            ),
        ]
    }

    fn surprises(&self, Settings { fractal, lava, background, .. }: &Settings) -> Vec<(bool, &'static str)> {
        let is_replaced = fractal.burns && background.0.is_some();
        vec![
            (is_replaced && lava.ground != Ground::Rock, GROUND_REPLACED),
            (
                is_replaced && lava.relief != LavaParams::default().relief,
                "`lava.relief` does not show, since `background` replaces the ground",
            ),
        ]
    }

    fn exports(&self) -> &'static str {
        "a fractal exports its `parts`, or `gltf`"
    }
}
