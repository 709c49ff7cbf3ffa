//! Everything that a scene file can say. Each key is declared here, or in its model, and nowhere else.

use std::{ops::Range, path::PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    fractal::{FractalParams, ShapeChoice},
    frame::{Moment, Size},
    lava::{Ground, LavaParams, Style},
    look::{Background, Camera, Light, Post},
    map::Map,
    output::{ClipChoice, OutputParams, SheetKind},
};

pub(crate) const FORMAT_VERSION: u32 = 1;
pub(crate) const MAX_FRAMES: u32 = 100_000;
/// Above 1, so that the story comes to rest where it meets a loop.
const EASE: f64 = 1.5;
/// Past this depth there are too many parts to draw them all.
const MAX_DEPTH_WITHOUT_LOD: u32 = 11;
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
    #[schemars(extend("x-main" = true))]
    pub(crate) size: Size,
    /// The length of the clip. Any length tells the whole story.
    #[schemars(range(min = 1, max = MAX_FRAMES))]
    #[schemars(extend("x-main" = true))]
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
    /// A color, or `transparent`, to draw on in place of the ground and the sky. `auto` keeps them.
    pub(crate) background: Background,
    /// Ground that cracks and melts.
    pub(crate) lava: LavaParams,
    /// A plant in which each part bears five children of half its size.
    pub(crate) fractal: FractalParams,
    /// The view of a fractal. Y is up, and the root is a unit wide, at the origin.
    pub(crate) camera: Camera,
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
    /// A branching plant.
    Fractal,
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
            fractal: FractalParams::default(),
            camera: Camera::default(),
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
    /// The frames that lead into the loop, and those that lead out of it.
    fn lead_frames(&self) -> (u32, u32) {
        if self.looped && self.kind == Kind::Lava { (self.lava.intro_frames, self.lava.outro_frames) } else { (0, 0) }
    }

    /// The clip's parts, none of them empty.
    pub(crate) fn clips(&self) -> Vec<(ClipChoice, Range<u32>)> {
        let (intro, outro) = self.lead_frames();
        let (middle, end) =
            (if self.looped { ClipChoice::Loop } else { ClipChoice::All }, self.frames.saturating_sub(outro));
        [(ClipChoice::Intro, 0..intro), (middle, intro..end), (ClipChoice::Outro, end..self.frames)]
            .into_iter()
            .filter(|part| !part.1.is_empty())
            .collect()
    }

    /// An intro and an outro move as the loop does, and ease into and out of its progress, so they join it exactly.
    pub(crate) fn moment(&self, index: u32) -> Moment {
        let (intro, outro) = self.lead_frames();
        let (held, length) = (self.lava.loop_progress, self.frames.saturating_sub(intro + outro).max(1));
        let share = |part: u32, whole: u32| f64::from(part) / f64::from(whole.max(1));
        let progress = match self.frames {
            _ if index < intro => held * (1.0 - share(intro - index, intro).powf(EASE)),
            _ if index >= intro + length => {
                held + (1.0 - held) * share(index - intro - length, outro.saturating_sub(1)).powf(EASE)
            }
            _ if self.looped && self.kind == Kind::Lava => held,
            frames if self.looped || frames == 1 => 1.0,
            frames => share(index, frames - 1),
        };
        Moment {
            seconds: (f64::from(index) - f64::from(intro)) / self.fps,
            progress,
            phase: share(index, self.frames),
            period: self.looped.then(|| f64::from(length) / self.fps),
        }
    }

    pub(crate) fn has_map(&self, map: Map) -> bool {
        match self.kind {
            Kind::Lava => self.lava.style == Style::Realistic || matches!(map, Map::Color | Map::Heat),
            Kind::Fractal => map == Map::Color,
        }
    }

    /// The paths of the files that it reads.
    pub(super) fn paths(&mut self) -> Vec<&mut PathBuf> {
        let mut paths = Vec::from_iter(&mut self.lava.mask.0);
        if let Ground::Picture(path) = &mut self.lava.ground {
            paths.push(path);
        }
        for shape in [&mut self.fractal.branch_shape, &mut self.fractal.leaf_shape] {
            if let ShapeChoice::Mesh(path) = shape {
                paths.push(path);
            }
        }
        paths
    }

    pub(super) fn idle(&self) -> Vec<Idle> {
        let Self { lava, kind, looped, camera, .. } = self;
        let unlit = &["lava.relief", "lava.crust", "lava.flow", "lava.pulse", "lava.emission", "light", "post"];
        let scattering = &["lava.cells", "lava.evenness", "lava.impact_density"];
        let rules: [(bool, &[&str], &str); 10] = [
            (*kind == Kind::Lava, &["fractal", "camera"], "while `kind` is `lava`"),
            (*kind == Kind::Fractal, &["lava"], "while `kind` is `fractal`"),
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
            (self.background.0.is_some(), &["fractal.ground_color"], "while `background` replaces the ground"),
            (
                !camera.position.is_empty(),
                &["camera.azimuth", "camera.elevation"],
                "while `camera.position` places the camera",
            ),
        ];
        rules.into_iter().filter(|rule| rule.0).map(|(_, keys, reason)| Idle { keys, reason }).collect()
    }

    pub(super) fn conflict(&self) -> Option<Conflict> {
        let Self { lava, fractal, camera, .. } = self;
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
                is_custom_ground && self.background.0.is_some_and(|color| color.0[3] > 0),
                "background",
                "and `lava.ground` both say what lies under the cracks",
                "set `background` to `auto`, or `lava.ground` to `none`",
            ),
            (
                !self.output.maps.iter().all(|&map| self.has_map(map)),
                "output.maps",
                "asks for a map, and this scene has none such",
                "a fractal has only color, and the classic style only color and heat",
            ),
            (
                fractal.lod == 0.0 && fractal.depth > MAX_DEPTH_WITHOUT_LOD,
                "fractal.lod",
                "is 0, and at this depth there are too many parts to draw them all",
                "set it above 0, or `fractal.depth` to 11 or less",
            ),
            (
                self.lead_frames().0 + self.lead_frames().1 >= self.frames,
                "frames",
                "leaves none for the loop",
                "it counts the intro and the outro too, so make it more than they are together",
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
