//! `kind = "plan"`.

use glam::DVec2;

use super::{ConflictRule, IdleRule, Subject};
use crate::scene::settings::Settings;

pub(super) struct Plan;

impl Subject for Plan {
    fn plan_extent(&self, settings: &Settings) -> Option<DVec2> {
        Some(settings.size.extent())
    }

    fn has_radiance(&self, _: &Settings) -> bool {
        false
    }

    fn idle(&self, _: &Settings) -> Vec<IdleRule> {
        vec![(
            true,
            &[
                "lava",
                "fractal",
                "wind",
                "forest",
                "camera",
                "light",
                "post.exposure",
                "post.bloom",
                "post.bloom_spread",
                "post.tone_curve",
            ],
            "while `kind` is `plan`",
        )]
    }

    fn conflicts(&self, settings: &Settings) -> Vec<ConflictRule> {
        vec![(settings.looped, "loop", "has nothing to repeat in a plan", "for the finished plan, use --frames 1")]
    }

    fn exports(&self) -> &'static str {
        "it exports its `plan`"
    }
}
