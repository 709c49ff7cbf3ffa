//! `kind = "lava"`.

use glam::DVec2;
use image::RgbaImage;

use super::{ConflictRule, GROUND_REPLACED, IdleRule, Subject, WORLD_MAPS};
use crate::{
    color::Rgba,
    error::Refusal,
    lava::{CrackShape, Fill, Ground, Pattern, Style, View},
    map::Map,
    scene::{models, picture, settings::Settings},
};

/// In pixels. On wider plates, the details of pixel art are lost.
const WIDEST_DRAWN_PLATE: f64 = 48.0;

pub(super) struct Lava;

impl Subject for Lava {
    fn lava_extent(&self, settings: &Settings) -> Option<DVec2> {
        Some(settings.size.extent())
    }

    fn has_map(&self, settings: &Settings, map: Map) -> bool {
        match (settings.lava.style, settings.lava.view) {
            (Style::Classic, _) => matches!(map, Map::Color | Map::Heat),
            (Style::Realistic, View::Top | View::Uv) => map != Map::Depth,
            (Style::Realistic, View::Solid) => WORLD_MAPS.contains(&map),
        }
    }

    fn has_radiance(&self, settings: &Settings) -> bool {
        settings.lava.style == Style::Realistic
    }

    fn lead_frames(&self, settings: &Settings) -> (u32, u32) {
        (settings.lava.intro_frames, settings.lava.outro_frames)
    }

    fn backdrop(&self, settings: &Settings) -> Result<Option<RgbaImage>, Refusal> {
        Ok(match (&settings.lava.ground, settings.background.0) {
            (_, Some(color)) => Some(models::flat(color)),
            (Ground::None, _) => Some(models::flat(Rgba::TRANSPARENT)),
            (Ground::Picture(path), _) => Some(models::read("lava.ground", path, |path| {
                picture::load_to_cover(path, settings.size, settings.lava.ground_filter)
            })?),
            (Ground::Color(color), _) if settings.lava.style == Style::Classic => Some(models::flat(color.rgba())),
            (Ground::Rock | Ground::Color(_), _) => None,
        })
    }

    fn idle(&self, settings: &Settings) -> Vec<IdleRule> {
        let unlit = &[
            "lava.surface",
            "lava.pixel_art",
            "lava.melt_reach",
            "lava.fill",
            "lava.scorch",
            "lava.gloss",
            "lava.fine_cracks",
            "lava.crater",
            "lava.debris",
            "lava.relief",
            "lava.crust",
            "lava.flow",
            "lava.pulse",
            "lava.emission",
            "light",
            "post.exposure",
            "post.bloom",
            "post.bloom_spread",
            "post.tone_curve",
        ];
        let solid =
            &["camera", "lava.edge", "lava.heave", "lava.thickness", "lava.smoke", "lava.sparks", "lava.shimmer"];
        let molten = &[
            "lava.ramp",
            "lava.scorch",
            "lava.crust",
            "lava.pulse",
            "lava.emission",
            "lava.smoke",
            "lava.sparks",
            "lava.shimmer",
        ];
        let painterly: &[_] = match settings.lava.view {
            View::Solid => &["lava.scorch", "lava.gloss"],
            _ => &["lava.relief", "lava.scorch", "lava.gloss", "lava.crust", "lava.crater"],
        };
        let is_lit = settings.lava.style == Style::Realistic;
        vec![
            (is_lit && settings.fill() != Fill::Lava, molten, "while the cracks have no lava; see `lava.fill`"),
            (is_lit && settings.fill() == Fill::None, &["lava.flow"], "while the cracks are empty; see `lava.fill`"),
            (
                !matches!(settings.lava.ground, Ground::Picture(_)),
                &["lava.ground_filter"],
                "unless `lava.ground` is a picture",
            ),
            (settings.lava.is_pixel_art(), painterly, "while `lava.pixel_art` is true"),
            (true, &["fractal", "wind", "forest"], "while `kind` is `lava`"),
            (settings.lava.view != View::Solid, solid, "unless `lava.view` is `3d`"),
            (settings.lava.style == Style::Classic, unlit, "while `lava.style` is `classic`"),
        ]
    }

    fn conflicts(&self, Settings { lava, .. }: &Settings) -> Vec<ConflictRule> {
        vec![
            (
                lava.view == View::Solid && lava.style == Style::Classic,
                "lava.view",
                "cannot be `3d` in the classic style, which has no light",
                "set `lava.style` to `realistic`, or `lava.view` to `top`",
            ),
            (lava.view == View::Uv, "lava.view", "cannot be `uv` without a model", "name one with `lava.mesh`"),
        ]
    }

    fn surprises(&self, settings: &Settings) -> Vec<(bool, &'static str)> {
        let (Settings { lava, background, looped, post, .. }, usual) = (settings, Settings::default());
        let is_classic = lava.style == Style::Classic;
        let is_cold = !is_classic && settings.fill() != Fill::Lava;
        let has_blast = [lava.crater, lava.debris, lava.reach, lava.impact_density] != [0.0; 4];
        let plate_width = (settings.size.pixels() as f64 / f64::from(lava.cells)).sqrt();
        // In the realistic style a color still tints the lips of the cracks.
        let is_backdrop =
            matches!(lava.ground, Ground::Picture(_)) || is_classic && matches!(lava.ground, Ground::Color(_));
        vec![
            (is_backdrop && background.0.is_some(), GROUND_REPLACED),
            (is_classic && *looped, "nothing moves in the classic style, so every frame of its loop is the same"),
            (
                lava.pixel_art && !is_classic && lava.sites.is_empty() && plate_width > WIDEST_DRAWN_PLATE,
                "`lava.pixel_art` suits plates of 10 to 30 pixels; lower `size` and enlarge the result, or raise `lava.cells`",
            ),
            (
                is_classic && lava.shape != CrackShape::None && lava.phases.melt > 0.0,
                "the classic style melts on both sides of `lava.shape`, whatever `lava.melt_side` says",
            ),
            (
                is_cold && lava.falloff != usual.lava.falloff,
                "`lava.falloff` shapes heat, which does not show in cracks that have no lava",
            ),
            (
                is_cold && (post.bloom, post.bloom_spread) != (usual.post.bloom, usual.post.bloom_spread),
                "`post.bloom` and `post.bloom_spread` have little to spread, since the cracks have no lava",
            ),
            (
                !lava.paths.is_empty()
                    && lava.pattern != Pattern::Radial
                    && lava.view == View::Top
                    && !has_blast
                    && lava.impact != usual.lava.impact,
                "`lava.impact` does not move the cracks, since they start at the first point of `lava.paths`",
            ),
        ]
    }

    fn exports(&self) -> &'static str {
        "lava exports its `graph` or `plates`, and with `lava.view` at `top` its `shapes` or `material`"
    }
}
