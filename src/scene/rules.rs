//! How keys depend on one another: those that another puts out of use, and those that cannot go together.

use super::settings::{Kind, Settings};
use crate::{
    lava::{CrackShape, Ground, Style},
    output::SheetKind,
};

/// Past this depth there are too many parts to draw them all, or all those wider than this many pixels.
const MAX_DEPTH_WITHOUT_LOD: u32 = 11;
const FINEST_LOD: f64 = 0.5;

/// Keys, or whole tables, that another key has put out of use.
pub(super) struct Idle {
    pub(super) keys: &'static [&'static str],
    /// Completes "has no effect …".
    pub(super) reason: &'static str,
}

impl Idle {
    pub(super) fn covers(&self, key: &str) -> bool {
        self.keys.iter().any(|idle| key.strip_prefix(idle).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
    }
}

/// A key whose value is allowed alone, but not with the rest of the scene.
pub(super) struct Conflict {
    pub(super) key: &'static str,
    /// Follows the key's name.
    pub(super) message: &'static str,
    pub(super) help: &'static str,
}

impl Settings {
    pub(super) fn idle(&self) -> Vec<Idle> {
        let Self { lava, kind, looped, camera, plan, .. } = self;
        let unlit = &["lava.relief", "lava.crust", "lava.flow", "lava.pulse", "lava.emission", "light", "post"];
        let scattering = &["lava.cells", "lava.evenness", "lava.impact_density"];
        let rules: [(bool, &[&str], &str); _] = [
            (*kind == Kind::Lava, &["fractal", "camera"], "while `kind` is `lava`"),
            (
                *kind == Kind::Fractal && !self.fractal.burns,
                &["lava", "fractal.burn_start", "fractal.burn_end", "fractal.sparks", "fractal.ground_size"],
                "unless `fractal.burns` is true",
            ),
            (*kind == Kind::Fractal, &["lava.intro_frames", "lava.outro_frames"], "while `kind` is `fractal`"),
            (self.fractal.burns, &["fractal.ground_color"], "while the plant stands on lava"),
            (*kind == Kind::Plan, &["lava", "fractal", "camera", "light", "post"], "while `kind` is `plan`"),
            (!self.has_plan(), &["plan"], "unless `kind` or `lava.shape` is `plan`"),
            (!plan.polygon.is_empty(), &["plan.outline"], "while `plan.polygon` is the outline"),
            (
                lava.shape == CrackShape::None,
                &["lava.shape_margin", "lava.melt_side", "lava.background_cracks"],
                "without `lava.shape`",
            ),
            (*kind == Kind::Lava && lava.style == Style::Classic, unlit, "while `lava.style` is `classic`"),
            (!lava.sites.is_empty(), scattering, "while `lava.sites` places the plates"),
            (!lava.sources.is_empty(), &["lava.source_count"], "while `lava.sources` places the sources"),
            (
                !looped,
                &["lava.loop_progress", "lava.intro_frames", "lava.outro_frames", "fractal.loop_motion", "output.clip"],
                "unless `loop` is true",
            ),
            (
                self.output.sheet == SheetKind::None,
                &["output.columns", "output.padding", "output.power_of_two", "output.max_sheet_size"],
                "without `output.sheet`",
            ),
            (*looped, &["fractal.growth"], "while `loop` is true"),
            (
                self.background.0.is_some(),
                &["fractal.ground_color", "fractal.sparks"],
                "while `background` replaces the ground",
            ),
            (
                !camera.position.is_empty(),
                &["camera.azimuth", "camera.elevation"],
                "while `camera.position` places the camera",
            ),
        ];
        rules.into_iter().filter(|rule| rule.0).map(|(_, keys, reason)| Idle { keys, reason }).collect()
    }

    pub(super) fn conflict(&self) -> Option<Conflict> {
        let Self { lava, fractal, camera, plan, .. } = self;
        let is_custom_ground = matches!(lava.ground, Ground::Color(_) | Ground::Picture(_));
        let is_burning = self.kind == Kind::Fractal && fractal.burns;
        let is_partial = |point: &[f64]| !point.len().is_multiple_of(3);
        let point_help = "write it as [x, y, z], or as [] to leave it to the camera";
        let rules = [
            (
                lava.phases.total() <= 0.0,
                "lava.phases",
                "skips every phase",
                "give one of crack, hold, melt and cool a length above 0",
            ),
            (
                is_custom_ground && self.background.0.is_some_and(|color| color.0[3] > 0),
                "background",
                "and `lava.ground` both say what lies under the cracks",
                "set `background` to `auto`, or `lava.ground` to `none`",
            ),
            (
                !self.output.maps.iter().all(|&map| self.has_map(map)),
                "output.maps",
                "asks for a map, and this scene has none such",
                "a fractal or a plan has only color, and the classic style only color and heat",
            ),
            (
                fractal.lod < FINEST_LOD && fractal.depth > MAX_DEPTH_WITHOUT_LOD,
                "fractal.lod",
                "is so small that at this depth there are too many parts to draw",
                "set it to 0.5 or more, or `fractal.depth` to 11 or less",
            ),
            (
                self.lead_frames().0 + self.lead_frames().1 >= self.frames,
                "frames",
                "leaves none for the loop",
                "it counts the intro and the outro too, so make it more than they are together",
            ),
            (
                self.has_lava() && lava.tile && lava.shape != CrackShape::None,
                "lava.tile",
                "cannot go with `lava.shape`",
                "set one of them back",
            ),
            (
                is_burning && lava.style == Style::Classic,
                "lava.style",
                "cannot light a plant",
                "a burning plant needs the realistic style",
            ),
            (
                is_burning && fractal.burn_end <= fractal.burn_start,
                "fractal.burn_end",
                "is not after `fractal.burn_start`",
                "make it greater",
            ),
            (
                self.looped && self.kind == Kind::Plan,
                "loop",
                "has nothing to repeat in a plan",
                "for the finished plan, use --frames 1",
            ),
            (
                (1..3).contains(&plan.polygon.len()),
                "plan.polygon",
                "needs three corners or more",
                "write it as [[x, y], [x, y], [x, y]]",
            ),
            (is_partial(&camera.target), "camera.target", "is not a point", point_help),
            (is_partial(&camera.position), "camera.position", "is not a point", point_help),
            (
                !camera.target.is_empty() && camera.target == camera.position,
                "camera.target",
                "is where the camera stands",
                "move one of them",
            ),
            (
                self.looped && camera.turntable.fract() != 0.0,
                "camera.turntable",
                "would not close in a loop",
                "allowed: a whole number of turns",
            ),
        ];
        rules.into_iter().find(|rule| rule.0).map(|(_, key, message, help)| Conflict { key, message, help })
    }
}
