//! How keys depend on one another: those that another puts out of use, and those that cannot go together.

use super::{
    kinds::IdleRule,
    settings::{Kind, Settings},
};
use crate::{
    geometry::Point,
    lava::{CrackShape, Ground, LavaParams},
    map::Map,
    output::{PaletteChoice, SheetKind},
    plan::Outline,
    reading::Mask,
};

/// Past this depth there are too many parts to draw them all, or all those wider than this many pixels.
const MAX_DEPTH_WITHOUT_LOD: u32 = 11;
const FINEST_LOD: f64 = 0.5;
/// In fractions of the picture.
const FARTHEST_SOURCE: f64 = 100.0;
/// Points this near on both axes, in fractions of the picture, are one.
const SAME_PLACE: f64 = 1e-6;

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

pub(super) fn is_covered(idle: &[Idle], key: &str) -> bool {
    idle.iter().any(|idle| idle.covers(key))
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
        let Self { looped, camera, plan, .. } = self;
        // A model ignores these and its file leaves them out, so they put no other key into use or out of it.
        let LavaParams { pattern, sites, paths, tile, mask, shape, .. } =
            if self.has_prop() { LavaParams::default() } else { self.lava.clone() };
        let lava = &LavaParams { pattern, sites, paths, tile, mask, shape, ..self.lava.clone() };
        let scattering = &["lava.pattern", "lava.cells", "lava.evenness", "lava.impact_density"];
        let rules: [IdleRule; _] = [
            (self.kind != Kind::Lava, &["lava.mesh"], "unless `kind` is `lava`"),
            (!self.has_prop(), &["lava.uvs"], "without `lava.mesh`"),
            (
                self.fractal.burns,
                &["fractal.ground_color", "fractal.weeds", "fractal.litter"],
                "while the plant stands on lava",
            ),
            (!self.has_plan(), &["plan"], "unless `kind` or `lava.shape` is `plan`"),
            (!plan.polygon.is_empty(), &["plan.outline"], "while `plan.polygon` is the outline"),
            (
                !plan.polygon.is_empty() || !matches!(plan.outline, Outline::Picture(_)),
                &["plan.outline_reading", "plan.outline_walls"],
                "unless the outline is a picture",
            ),
            (plan.placement == Mask::None, &["plan.placement_reading"], "without `plan.placement`"),
            (
                lava.mask == Mask::None,
                &["lava.mask_reading", "lava.mask_bridges", "lava.mask_stops_melt"],
                "without `lava.mask`",
            ),
            (
                lava.tile || lava.has_trunks(),
                &["lava.mask_bridges"],
                "on a tile, or where cracks follow paths or spokes",
            ),
            (lava.shape != CrackShape::Text, &["lava.text", "lava.font"], "unless `lava.shape` is `text`"),
            (lava.sites.is_empty() || lava.tile, &["lava.own_plates"], "without `lava.sites`, or on a tile"),
            (lava.tile, &["lava.crater", "lava.debris"], "on a tile"),
            (!lava.has_trunks(), &["lava.side_cracks"], "without `lava.paths` or the radial pattern"),
            (lava.has_trunks(), &["lava.source_count"], "where cracks follow paths or spokes"),
            (
                !matches!(lava.shape, CrackShape::Picture(_)),
                &["lava.shape_reading"],
                "unless `lava.shape` is a picture",
            ),
            (
                lava.shape == CrackShape::None,
                &["lava.shape_margin", "lava.melt_side", "lava.background_cracks", "lava.background_reach"],
                "without `lava.shape`",
            ),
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
            (
                self.post.shutter == 0.0 && self.track("post.shutter").is_none(),
                &["post.shutter_samples"],
                "while `post.shutter` is 0",
            ),
            (self.output.palette == PaletteChoice::None, &["output.dither"], "without `output.palette`"),
            (*looped, &["fractal.growth"], "while `loop` is true"),
            (
                self.background.0.is_some(),
                &["fractal.ground_color", "fractal.weeds", "fractal.litter", "fractal.sparks"],
                "while `background` replaces the ground",
            ),
            (
                !camera.position.is_empty() && !camera.target.is_empty(),
                &["camera.azimuth", "camera.elevation"],
                "while `camera.position` and `camera.target` place the camera",
            ),
            (
                !self.subject().has_plant() || self.fractal.burns || self.background.0.is_some(),
                &["light.clouds"],
                "unless a plant stands under a daylight sky",
            ),
        ];
        let rules = self.subject().idle(self).into_iter().chain(rules);
        rules.filter(|rule| rule.0).map(|(_, keys, reason)| Idle { keys, reason }).collect()
    }

    pub(super) fn conflict(&self) -> Option<Conflict> {
        let Self { lava, fractal, camera, plan, .. } = self;
        let is_custom_ground = matches!(lava.ground, Ground::Color(_) | Ground::Picture(_));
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
                is_custom_ground && !self.has_prop() && self.background.0.is_some_and(|color| color.0[3] > 0),
                "background",
                "and `lava.ground` both say what lies under the cracks",
                "set `background` to `auto`, or `lava.ground` to `none`",
            ),
            (
                matches!(self.output.pack.len(), 1 | 2),
                "output.pack",
                "has too few channels",
                "give red, green, blue and perhaps alpha; `zero` fills one",
            ),
            (
                !self.output.pack.is_empty() && !self.has_map(Map::Packed),
                "output.pack",
                "takes a channel from a map that this scene does not have",
                "depth needs a 3D scene, and height, heat and the surface's finish a flat one",
            ),
            (
                self.output.pack.is_empty() && self.output.maps.contains(&Map::Packed),
                "output.maps",
                "asks for the packed map, and nothing is packed",
                "list its channels in `output.pack`, such as normal_x, normal_y, heat, alpha",
            ),
            (
                !self.output.maps.iter().all(|&map| self.has_map(map)),
                "output.maps",
                "asks for a map, and this scene has none such",
                "a plan has only color, and the classic style color and heat; depth needs a 3D scene, and height, orm, \
                 heat and glow a flat one",
            ),
            (
                fractal.lod < FINEST_LOD && fractal.rules.is_empty() && fractal.depth > MAX_DEPTH_WITHOUT_LOD,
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
                self.has_lava() && lava.tile && lava.has_trunks(),
                "lava.tile",
                "cannot go with `lava.paths` or the radial pattern",
                "set one of them back",
            ),
            (
                !self.has_prop() && lava.sources.iter().any(|source| source.z.is_some()),
                "lava.sources",
                "has a `z`, and there is no model",
                "leave it out, or name a model with `lava.mesh`",
            ),
            (
                lava.sources
                    .iter()
                    .any(|source| source.z.is_none() && source.x.abs().max(source.y.abs()) > FARTHEST_SOURCE),
                "lava.sources",
                "has one that lies far outside the picture",
                "allowed: x and y from -100 to 100, as fractions of the picture",
            ),
            (
                lava.paths.iter().any(|path| is_one_place(&path.0)),
                "lava.paths",
                "has a path with fewer than two different points",
                "write it as [[[x, y], [x, y]]], with one inner list for each path",
            ),
            (
                lava.own_plates && !lava.tile && !lava.sites.is_empty() && is_one_place(&lava.sites),
                "lava.own_plates",
                "leaves no cracks, since there is only one plate",
                "give `lava.sites` two different points or more",
            ),
            (
                lava.shape == CrackShape::Text && lava.text.trim().is_empty(),
                "lava.text",
                "is empty",
                "give it some lettering, or set `lava.shape` to `none`",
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
        let mut rules = rules.into_iter().chain(self.subject().conflicts(self));
        rules.find(|rule| rule.0).map(|(_, key, message, help)| Conflict { key, message, help })
    }
}

fn is_one_place(points: &[Point]) -> bool {
    points.iter().all(|point| (point.x - points[0].x).abs().max((point.y - points[0].y).abs()) < SAME_PLACE)
}
