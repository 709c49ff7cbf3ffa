//! Everything that a scene file can say. Each key is declared here, or in its model, and nowhere else.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::animation::Tracks;
use crate::{
    fractal::{ForestParams, FractalParams, WindParams},
    frame::Size,
    lava::LavaParams,
    look::{Background, Camera, Light, Post},
    output::OutputParams,
    plan::PlanParams,
    text::NamesFile,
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
    #[schemars(extend("x-lifetime" = "layout"))]
    pub(crate) kind: Kind,
    /// Width and height in pixels. The layout depends only on their ratio.
    #[schemars(extend("x-main" = true))]
    #[schemars(extend("x-lifetime" = "size"))]
    pub(crate) size: Size,
    /// The length of the clip. Any length tells the whole story.
    #[schemars(range(min = 1, max = MAX_FRAMES))]
    #[schemars(extend("x-main" = true))]
    pub(crate) frames: u32,
    /// Frames a second, which sets how far things move from one frame to the next.
    #[schemars(range(min = 0.01, max = 1000.0))]
    #[schemars(extend("x-fixed" = true))]
    pub(crate) fps: f64,
    /// Picks the layout. The same seed gives the same one everywhere.
    #[schemars(range(min = 0, max = 9_007_199_254_740_991_u64))]
    #[schemars(extend("x-lifetime" = "layout"))]
    #[schemars(extend("x-main" = true))]
    pub(crate) seed: u64,
    /// Samples in each pixel, for smooth edges. 1 is the pixel's center.
    #[schemars(range(min = 1, max = MAX_SAMPLES))]
    #[schemars(extend("x-lifetime" = "size"))]
    pub(crate) samples: u32,
    /// Holds the story still and makes the motion close exactly, so that the clip can repeat.
    #[serde(rename = "loop")]
    pub(crate) looped: bool,
    /// A color, or `transparent`, to draw on in place of the ground and the sky. `auto` keeps them.
    pub(crate) background: Background,
    /// Ground that cracks and melts.
    #[schemars(extend("x-lifetime" = "layout"))]
    pub(crate) lava: LavaParams,
    /// A plant, or any shape in which parts bear smaller parts.
    #[schemars(extend("x-lifetime" = "layout"))]
    pub(crate) fractal: FractalParams,
    /// The wind in a plant.
    pub(crate) wind: WindParams,
    /// Many plants, over hills.
    #[schemars(extend("x-lifetime" = "layout"))]
    pub(crate) forest: ForestParams,
    /// Rooms that grow inside an outline.
    #[schemars(extend("x-lifetime" = "layout"))]
    pub(crate) plan: PlanParams,
    /// The view of a scene in three dimensions. Y is up. A plant's root is a unit wide, and the shorter side of
    /// cracking ground is 10; each is at the origin.
    pub(crate) camera: Camera,
    /// The sun and the sky.
    pub(crate) light: Light,
    /// Exposure, bloom and the tone curve.
    pub(crate) post: Post,
    /// What a bake writes.
    #[schemars(extend("x-fixed" = true))]
    pub(crate) output: OutputParams,
    /// `[animate]`. Its keys derive from those above, so it is read and written apart from them.
    #[serde(skip)]
    pub(crate) tracks: Tracks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// Ground that cracks and melts.
    Lava,
    /// A plant, a forest, or any shape in which parts bear smaller parts.
    Fractal,
    /// A floor plan that grows.
    Plan,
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
            wind: WindParams::default(),
            forest: ForestParams::default(),
            plan: PlanParams::default(),
            camera: Camera::default(),
            light: Light::default(),
            post: Post::default(),
            output: OutputParams::default(),
            tracks: Tracks::new(),
        }
    }
}

impl Settings {
    /// Where samples lie on a regular grid, their count is rounded up to a square.
    pub(crate) fn samples_a_side(&self) -> u32 {
        (self.samples - 1).isqrt() + 1
    }

    /// The paths of the files that it reads.
    pub(super) fn paths(&mut self) -> Vec<&mut PathBuf> {
        let Self { lava, fractal, plan, output, .. } = self;
        let values: [&mut dyn NamesFile; 10] = [
            &mut lava.mesh,
            &mut lava.mask,
            &mut lava.ground,
            &mut lava.shape,
            &mut lava.font,
            &mut fractal.branch_shape,
            &mut fractal.leaf_shape,
            &mut plan.outline,
            &mut plan.placement,
            &mut output.palette,
        ];
        let of_rules = fractal.rules.iter_mut().map(|rule| &mut rule.shape as &mut dyn NamesFile);
        values.into_iter().chain(of_rules).filter_map(NamesFile::path_mut).collect()
    }
}
