//! Everything that a scene file can say. Each key is declared here, or in its model, and nowhere else.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    frame::{Map, Moment, Size},
    lava::{Ground, LavaParams, Style},
    look::{Background, Light, Post},
};

pub(crate) const FORMAT_VERSION: u32 = 1;
pub(crate) const MAX_FRAMES: u32 = 100_000;
pub(crate) const MAX_SAMPLES: u32 = 64;

/// An Emberwood scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Emberwood scene")]
pub(crate) struct Settings {
    /// The version of the scene format.
    #[schemars(range(min = 1, max = FORMAT_VERSION))]
    pub(crate) version: u32,
    /// What the scene shows.
    pub(crate) kind: Kind,
    /// Width and height in pixels. The layout depends only on their ratio.
    pub(crate) size: Size,
    /// The length of the clip. Any length tells the whole story.
    #[schemars(range(min = 1, max = MAX_FRAMES))]
    pub(crate) frames: u32,
    /// Frames a second, which sets how far things move from one frame to the next.
    #[schemars(range(min = 0.01, max = 1000.0))]
    pub(crate) fps: f64,
    /// Picks the layout. The same seed gives the same one everywhere.
    #[schemars(range(min = 0, max = 9_007_199_254_740_991_u64))]
    pub(crate) seed: u64,
    /// Samples in each pixel, for smooth edges. 1 is the pixel's center.
    #[schemars(range(min = 1, max = MAX_SAMPLES))]
    pub(crate) samples: u32,
    /// Holds the story still and makes the motion close exactly, so that the clip can repeat.
    #[serde(rename = "loop")]
    pub(crate) looped: bool,
    /// A color, or `transparent`, to draw on in place of the ground. `auto` keeps the ground.
    pub(crate) background: Background,
    /// Ground that cracks and melts.
    pub(crate) lava: LavaParams,
    /// The sun and the sky.
    pub(crate) light: Light,
    /// Exposure, bloom and the tone curve.
    pub(crate) post: Post,
    /// What a bake writes.
    pub(crate) output: OutputParams,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// Ground that cracks and melts, seen from above.
    Lava,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OutputParams {
    /// The pictures to write for each frame.
    #[schemars(length(min = 1, max = 16))]
    pub(crate) maps: Vec<Map>,
}

impl Default for OutputParams {
    fn default() -> Self {
        Self { maps: vec![Map::Color] }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            kind: Kind::Lava,
            size: Size([1280, 720]),
            frames: 120,
            fps: 30.0,
            seed: 1,
            samples: 4,
            looped: false,
            background: Background(None),
            lava: LavaParams::default(),
            light: Light::default(),
            post: Post::default(),
            output: OutputParams::default(),
        }
    }
}

/// Keys, or whole tables, that another key has put out of use.
pub(super) struct Idle {
    pub(super) keys: &'static [&'static str],
    /// Completes "has no effect …".
    pub(super) reason: &'static str,
}

/// A key whose value is allowed alone, but not with the rest of the scene.
pub(super) struct Conflict {
    pub(super) key: &'static str,
    pub(super) message: &'static str,
    pub(super) help: &'static str,
}

impl Settings {
    pub(crate) fn moment(&self, index: u32) -> Moment {
        let progress = match self.frames {
            _ if self.looped => self.lava.loop_progress,
            1 => 1.0,
            frames => f64::from(index) / f64::from(frames - 1),
        };
        Moment {
            seconds: f64::from(index) / self.fps,
            progress,
            period: self.looped.then(|| f64::from(self.frames) / self.fps),
        }
    }

    pub(super) fn idle(&self) -> Vec<Idle> {
        let lava = &self.lava;
        let unlit = &["lava.relief", "lava.crust", "lava.flow", "lava.emission", "light", "post"];
        let rules: [(bool, &[&str], &str); 4] = [
            (lava.style == Style::Classic, unlit, "while `lava.style` is `classic`"),
            (
                !lava.sites.is_empty(),
                &["lava.cells", "lava.evenness", "lava.impact_density"],
                "while `lava.sites` places the plates",
            ),
            (!lava.sources.is_empty(), &["lava.source_count"], "while `lava.sources` places the sources"),
            (!self.looped, &["lava.loop_progress"], "unless `loop` is true"),
        ];
        rules.into_iter().filter(|rule| rule.0).map(|(_, keys, reason)| Idle { keys, reason }).collect()
    }

    pub(super) fn conflict(&self) -> Option<Conflict> {
        if self.lava.phases.total() <= 0.0 {
            return Some(Conflict {
                key: "lava.phases",
                message: "`lava.phases` skips every phase",
                help: "give at least one of crack, hold, melt and cool a length above 0",
            });
        }
        let is_custom_ground = matches!(self.lava.ground, Ground::Color(_) | Ground::Picture(_));
        (is_custom_ground && self.background.0.is_some_and(|color| color.0[3] > 0)).then_some(Conflict {
            key: "background",
            message: "`background` and `lava.ground` both say what lies under the cracks",
            help: "set `background` to `auto`, or `lava.ground` to `none`",
        })
    }
}
