//! `kind = "fractal"`.

use glam::DVec2;

use super::{ConflictRule, GROUND_REPLACED, IdleRule, Subject, WORLD_MAPS};
use crate::{
    fractal::{MOST_BURNING, Rule, RuleShape, ShapeChoice},
    lava::{Ground, LavaParams, Style},
    map::Map,
    scene::{plants::OWN, settings::Settings},
};

/// The keys that say what the scene's own plant is like.
const OF_OWN_PLANT: &[&str] = &[
    "fractal.depth",
    "fractal.rules",
    "fractal.branch_shape",
    "fractal.leaf_shape",
    "fractal.mesh_anchor",
    "fractal.branch_size",
    "fractal.leaf_size",
    "fractal.sag",
    "fractal.spin",
    "fractal.twist",
    "fractal.reverse_chance",
    "fractal.tilt",
    "fractal.loop_motion",
    "fractal.branch_gradient_a",
    "fractal.branch_gradient_b",
    "fractal.leaf_color_a",
    "fractal.leaf_color_b",
    "fractal.branch_smoothness",
    "fractal.leaf_smoothness",
    "fractal.stem",
];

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
        let Settings { fractal, forest, wind, .. } = settings;
        let rules = fractal.rules_in_force();
        let any = |wanted: fn(&Rule) -> bool| rules.iter().any(|rule| rule.shape != RuleShape::None && wanted(rule));
        let has_own = forest.count == 0
            || forest.species.is_empty()
            || forest.species.keys().any(|name| name.eq_ignore_ascii_case(OWN));
        vec![
            (!has_own, OF_OWN_PLANT, "unless `forest.species` has `own`"),
            (
                !fractal.rules.is_empty(),
                &["fractal.branch_shape", "fractal.leaf_shape", "fractal.stem"],
                "while `fractal.rules` gives the parts",
            ),
            (
                !fractal.spins(),
                &["fractal.sag", "fractal.spin", "fractal.twist", "fractal.reverse_chance", "fractal.loop_motion"],
                "unless a rule has `spins = true`",
            ),
            (
                !any(|rule| matches!(rule.shape, RuleShape::Solid(ShapeChoice::Mesh(_)))),
                &["fractal.mesh_anchor"],
                "unless a shape is a mesh",
            ),
            (!any(Rule::is_foliage), &["fractal.leaf_size", "fractal.leaf_smoothness"], "unless a rule is foliage"),
            (!any(|rule| !rule.is_foliage()), &["fractal.branch_size"], "while every rule is foliage"),
            (!any(Rule::is_bark), &["fractal.branch_smoothness"], "unless a rule has bark"),
            (
                !any(|rule| rule.takes_colors() && rule.is_foliage()),
                &["fractal.leaf_color_a", "fractal.leaf_color_b"],
                "unless a rule of foliage has no colors of its own",
            ),
            (
                !any(|rule| rule.takes_colors() && !rule.is_foliage()),
                &["fractal.branch_gradient_a", "fractal.branch_gradient_b"],
                "unless a rule that is not foliage has no colors of its own",
            ),
            (
                !any(|rule| !rule.autumn.is_empty()) && (forest.count == 0 || forest.species.is_empty()),
                &["fractal.season"],
                "unless a rule has `autumn` colors",
            ),
            (
                wind.strength == 0.0 && settings.track("wind.strength").is_none(),
                &["wind.direction", "wind.gusts"],
                "while `wind.strength` is 0",
            ),
            (
                forest.count == 0,
                &[
                    "forest.species",
                    "forest.spacing",
                    "forest.size",
                    "forest.glades",
                    "forest.undergrowth",
                    "forest.hills",
                ],
                "while `forest.count` is 0",
            ),
            (forest.count > 0, &["fractal.weeds", "fractal.litter"], "in a forest, which has its own"),
            (fractal.burns, &["forest.undergrowth", "forest.hills"], "while the forest stands on lava"),
            (!settings.fractal.burns, burning, "unless `fractal.burns` is true"),
            (
                true,
                &[
                    "lava.intro_frames",
                    "lava.outro_frames",
                    "lava.ground_filter",
                    "lava.view",
                    "lava.sparks",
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

    fn conflicts(&self, Settings { fractal, lava, forest, .. }: &Settings) -> Vec<ConflictRule> {
        vec![
            (
                fractal.burns && forest.count > MOST_BURNING,
                "forest.count",
                "is too many to burn",
                "allowed: up to 5000",
            ),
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

    fn surprises(&self, Settings { fractal, lava, background, post, .. }: &Settings) -> Vec<(bool, &'static str)> {
        let is_replaced = fractal.burns && background.0.is_some();
        vec![
            (is_replaced && lava.ground != Ground::Rock, GROUND_REPLACED),
            (
                is_replaced && lava.relief != LavaParams::default().relief,
                "`lava.relief` does not show, since `background` replaces the ground",
            ),
            (
                post.bloom == 0.0 && !fractal.burns && post.bloom_spread != Settings::default().post.bloom_spread,
                "`post.bloom_spread` has nothing to spread, since `post.bloom` is 0",
            ),
        ]
    }

    fn exports(&self) -> &'static str {
        "a fractal exports its `parts`, `gltf` or an `impostor`"
    }
}
