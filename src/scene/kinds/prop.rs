//! `kind = "lava"`, with `lava.mesh`. Where nothing is said here, it is as the ground is.

use image::RgbaImage;

use super::{ConflictRule, IdleRule, Subject, lava::Lava};
use crate::{
    color::Rgba,
    error::Refusal,
    lava::{Ground, Style, View, prop::MAX_CELLS},
    map::Map,
    model::LayoutChoice,
    scene::{models, settings::Settings},
};

/// The keys that are about a rectangle of ground.
const OF_GROUND: &[&str] = &[
    "lava.pixel_art",
    "lava.pattern",
    "lava.sites",
    "lava.own_plates",
    "lava.paths",
    "lava.side_cracks",
    "lava.tile",
    "lava.reach",
    "lava.mask",
    "lava.shape",
    "lava.text",
    "lava.subdivisions",
    "lava.crater",
    "lava.debris",
    "lava.edge",
    "lava.thickness",
    "lava.smoke",
];

pub(super) struct Prop;

impl Subject for Prop {
    fn has_map(&self, settings: &Settings, map: Map) -> bool {
        Lava.has_map(settings, map)
    }

    fn has_radiance(&self, _: &Settings) -> bool {
        true
    }

    fn lead_frames(&self, settings: &Settings) -> (u32, u32) {
        Lava.lead_frames(settings)
    }

    fn backdrop(&self, settings: &Settings) -> Result<Option<RgbaImage>, Refusal> {
        let is_bare = settings.lava.ground == Ground::None;
        Ok(settings.background.0.or(is_bare.then_some(Rgba::TRANSPARENT)).map(models::flat))
    }

    fn idle(&self, settings: &Settings) -> Vec<IdleRule> {
        let is_texture = settings.lava.view == View::Uv;
        let own =
            vec![(true, OF_GROUND, "on a model"), (is_texture, &["post.bloom_spread"], "while `lava.view` is `uv`")];
        [own, Lava.idle(settings)].concat()
    }

    fn conflicts(&self, Settings { lava, .. }: &Settings) -> Vec<ConflictRule> {
        vec![
            (
                lava.style == Style::Classic,
                "lava.mesh",
                "cannot go with the classic style",
                "set `lava.style` to `realistic`",
            ),
            (lava.view == View::Top, "lava.view", "cannot be `top` with a model", "set it to `3d` or `uv`"),
            (lava.cells > MAX_CELLS, "lava.cells", "is too many for a model", "allowed: a whole number from 1 to 2000"),
        ]
    }

    fn surprises(&self, settings: &Settings) -> Vec<(bool, &'static str)> {
        let is_flat = settings.lava.sources.iter().any(|source| source.z.is_none());
        let note =
            "a source with no `z` is in fractions of the model's front; write a point as { x = 0, y = 1, z = 0 }";
        let is_unseen = settings.lava.view == View::Solid && settings.lava.uvs != LayoutChoice::Auto;
        vec![
            (is_flat, note),
            (is_unseen, "`lava.uvs` is for the `uv` view and `export material`, and does not show in `3d`"),
        ]
    }

    fn exports(&self) -> &'static str {
        "a cracked model exports its `material`"
    }
}
