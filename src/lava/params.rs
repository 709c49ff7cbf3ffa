//! The `[lava]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Fill, Surface,
    choices::{
        CrackPath, CrackShape, Edge, FontChoice, Ground, GroundFilter, MeltSide, MeshChoice, Pattern, Source, Style,
        View,
    },
};
use crate::{
    color::Gradient,
    geometry::Point,
    heat::Phases,
    model::LayoutChoice,
    reading::{Mask, Reading},
};

/// Ground that cracks and melts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LavaParams {
    /// How the heat is timed and drawn.
    pub(crate) style: Style,
    /// How the ground is seen.
    #[schemars(extend("x-main" = true))]
    pub(crate) view: View,
    /// A model to crack in place of the ground: the built-in `golem`, or the path of an OBJ, glTF or GLB file.
    /// Setting it makes `view` 3d.
    #[schemars(extend("x-main" = true))]
    pub(crate) mesh: MeshChoice,
    /// Which UVs a model is baked in.
    pub(crate) uvs: LayoutChoice,
    /// What the ground is made of.
    #[schemars(extend("x-main" = true))]
    pub(crate) surface: Surface,
    /// Draws it as pixel art, with flat tones and cracks one pixel wide. It suits plates of 10 to 30 pixels.
    pub(crate) pixel_art: bool,
    /// What lies in the cracks.
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) fill: Fill,
    /// How the plates are laid out.
    pub(crate) pattern: Pattern,
    /// How many plates the ground breaks into. Cracks and detail scale with the plates.
    #[schemars(range(min = 1, max = 100_000))]
    #[schemars(extend("x-main" = true))]
    pub(crate) cells: u32,
    /// How alike the plates are. 0 scatters them at random; 1 is close to a honeycomb.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) evenness: f64,
    /// The plates' centers, placed by hand. If there are any, they replace `cells`.
    #[schemars(length(max = 100_000))]
    pub(crate) sites: Vec<Point>,
    /// Gives `sites` just their own plates. Otherwise those of the ground outside reach into the picture too.
    pub(crate) own_plates: bool,
    /// Lines that trunk cracks run along, each from its first point to its last. One that starts on an earlier one is
    /// a fork of it.
    #[schemars(length(max = 64))]
    pub(crate) paths: Vec<CrackPath>,
    /// How far cracks go to the side of a path or a spoke, as a share of the picture's shorter side.
    #[schemars(range(min = 0.0, max = 4.0))]
    pub(crate) side_cracks: f64,
    /// The center of the action, which `source_count` and `impact_density` gather round.
    pub(crate) impact: Point,
    /// How much the plates crowd round the impact. 0 is uniform; 1 is shattered at the center.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) impact_density: f64,
    /// Makes the picture seamless on both axes, in every map.
    pub(crate) tile: bool,
    /// Cracks fade out within this distance of the impact, as a share of the picture's shorter side. 0 is no limit.
    #[schemars(range(min = 0.0, max = 10.0))]
    pub(crate) reach: f64,
    /// A picture that says where cracks may go: where it is opaque, or if it is all opaque, where it is light.
    pub(crate) mask: Mask,
    /// How that picture is read.
    pub(crate) mask_reading: Reading,
    /// Where the cracks would stall in a narrow part of the mask, leads one through it. It is off in a file that names
    /// a mask and leaves this out.
    pub(crate) mask_bridges: bool,
    /// Keeps cracks and melt from widening past the mask's edge.
    pub(crate) mask_stops_melt: bool,
    /// Outlines that crack open: those of a picture or an SVG, of `text`, of the built-in `emblem`, or the walls of the
    /// scene's `plan`.
    /// A picture's shape is where it is opaque, or if it is all opaque, where it differs from its border.
    pub(crate) shape: CrackShape,
    /// How a picture that is the shape is read.
    pub(crate) shape_reading: Reading,
    /// Lettering that cracks open, centered line by line. Setting it makes `shape` the text.
    /// In a square or upright picture, text with no line break is wrapped to fit.
    #[schemars(length(max = 400))]
    #[schemars(extend("x-main" = true))]
    pub(crate) text: String,
    /// The text's font: `built-in`, or the path of a TTF or OTF file.
    pub(crate) font: FontChoice,
    /// The least room round the shape, as a share of the picture's shorter side.
    #[schemars(range(min = 0.0, max = 0.45))]
    pub(crate) shape_margin: f64,
    /// Which side of the shape's outline melts.
    pub(crate) melt_side: MeltSide,
    /// How strongly the cracks show where the shape does not melt. 0 leaves the shape alone, for a clean overlay.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) background_cracks: f64,
    /// Those cracks run out from the shape, and die within about this share of the picture's shorter side. 0 is no limit.
    #[schemars(range(min = 0.0, max = 4.0))]
    pub(crate) background_reach: f64,
    /// How far a crack strays from its straight line, as a share of its length.
    /// 0 gives clean polygons; 0.3 looks like lightning.
    #[schemars(range(min = 0.0, max = 0.3))]
    pub(crate) roughness: f64,
    /// How many times each crack is halved to make it jagged; fewer where the graph would pass
    /// 2 million segments.
    #[schemars(range(min = 0, max = 6))]
    pub(crate) subdivisions: u32,
    /// Thin secondary cracks for each main crack, on average.
    #[schemars(range(min = 0.0, max = 4.0))]
    pub(crate) branches: f64,
    /// How many junctions near the impact start hot.
    #[schemars(range(min = 1, max = 1000))]
    pub(crate) source_count: u32,
    /// Where and when heat starts. If there are any, they replace `source_count`.
    #[schemars(length(max = 1000))]
    pub(crate) sources: Vec<Source>,
    /// Heat lost along a crack. Low values warm the whole picture at once; high ones give a sharp front.
    #[schemars(range(min = 0.01, max = 100.0))]
    pub(crate) resistance: f64,
    /// How much resistance differs between cracks. 0 gives a round front and even cracks;
    /// 1 gives a ragged front, with trunks and hairlines.
    #[schemars(range(min = 0.0, max = 1.5))]
    pub(crate) variation: f64,
    /// The heat that a point needs before it passes any on. Higher values give blunter, hotter tips.
    #[schemars(range(min = 0.0, max = 10.0))]
    pub(crate) threshold: f64,
    /// The relative lengths of the phases, which run in this order. 0 skips one.
    #[schemars(extend("x-main" = true))]
    pub(crate) phases: Phases,
    /// How far the melt goes. 1 sinks every plate; less leaves islands.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) melt_extent: f64,
    /// How far from the sources the melt dies out, as a share of the way to the farthest crack. 0 is no limit.
    #[schemars(range(min = 0.0, max = 2.0))]
    pub(crate) melt_reach: f64,
    /// The point in the story, from 0 to 1, at which a loop holds.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) loop_progress: f64,
    /// How many of the frames lead into the loop, from the start of the story.
    #[schemars(range(min = 0, max = 100_000))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) intro_frames: u32,
    /// How many of the frames lead out of the loop, to the end of the story.
    #[schemars(range(min = 0, max = 100_000))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) outro_frames: u32,
    /// Scales the width of open cracks.
    #[schemars(range(min = 0.05, max = 5.0))]
    #[schemars(extend("x-main" = true))]
    pub(crate) crack_width: f64,
    /// How heat falls from a crack's middle to its edge. Below 1 it is hot to the edge; above 1 it has a thin core.
    #[schemars(range(min = 0.1, max = 8.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) falloff: f64,
    /// Colors from cold to the hottest heat, 3. The realistic style also brightens them as heat rises.
    #[schemars(extend("x-main" = true))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) ramp: Gradient,
    /// What cracks: `rock` for the surface as it is, `none`, a color for the surface, or the path of a picture. On a
    /// model, `rock` keeps its own colors, and a picture is its texture.
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) ground: Ground,
    /// How a picture that is the ground is scaled.
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) ground_filter: GroundFilter,
    /// How rugged the rock is. 0 is polished; 2 is rubble.
    #[schemars(range(min = 0.0, max = 3.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) relief: f64,
    /// How far lava blackens the ground beside it, or tempers metal. 0 leaves it clean.
    #[schemars(range(min = 0.0, max = 2.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) scorch: f64,
    /// How the ground shines. 0 is dull, 1 is as the surface is by itself, and 2 is wet.
    #[schemars(range(min = 0.0, max = 2.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) gloss: f64,
    /// How plainly the surface's own fine cracks, fractures or scratches show. 0 is none.
    #[schemars(range(min = 0.0, max = 3.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) fine_cracks: f64,
    /// The radius of a crater at the impact, as a share of the picture's shorter side. It opens with a flash, and throws
    /// soot up to three times as far. 0 is none.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) crater: f64,
    /// How much of the ground the impact flings out in chunks. 0 is none.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) debris: f64,
    /// How much dark crust floats on the lava. 0 is all liquid; 1 leaves thin bright seams.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[schemars(extend("x-main" = true))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) crust: f64,
    /// How fast the lava moves. 0 is still.
    #[schemars(range(min = 0.0, max = 10.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) flow: f64,
    /// How strongly the lava throbs. 0 is steady.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) pulse: f64,
    /// How much light the lava gives.
    #[schemars(range(min = 0.0, max = 10.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) emission: f64,
    /// How the ground ends, in three dimensions.
    pub(crate) edge: Edge,
    /// How far plates lift and tilt as the front passes. 0 leaves them level; 2 stands them on edge near the impact.
    #[schemars(range(min = 0.0, max = 3.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) heave: f64,
    /// How far the plates stand above the lava. 1 is a sixth of their width.
    #[schemars(range(min = 0.1, max = 4.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) thickness: f64,
    /// How much smoke rises from hot cracks, and dust from a crater. 0 is clear air.
    #[schemars(range(min = 0.0, max = 4.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) smoke: f64,
    /// How many sparks rise from hot cracks. 0 is none.
    #[schemars(range(min = 0.0, max = 4.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) sparks: f64,
    /// How much the heat bends what is behind it. 0 is still air.
    #[schemars(range(min = 0.0, max = 4.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) shimmer: f64,
}

impl Default for LavaParams {
    fn default() -> Self {
        Self {
            style: Style::Realistic,
            view: View::Top,
            mesh: MeshChoice::None,
            uvs: LayoutChoice::Auto,
            surface: Surface::Rock,
            pixel_art: false,
            fill: Fill::Auto,
            pattern: Pattern::Scattered,
            cells: 45,
            evenness: 0.35,
            sites: Vec::new(),
            own_plates: false,
            paths: Vec::new(),
            side_cracks: 0.15,
            impact: Point { x: 0.5, y: 0.5 },
            impact_density: 0.0,
            tile: false,
            reach: 0.0,
            mask: Mask::None,
            mask_reading: Reading::default(),
            mask_bridges: true,
            mask_stops_melt: false,
            shape: CrackShape::None,
            shape_reading: Reading::default(),
            text: "EMBERWOOD".into(),
            font: FontChoice::BuiltIn,
            shape_margin: 0.12,
            melt_side: MeltSide::Inside,
            background_cracks: 1.0,
            background_reach: 0.0,
            roughness: 0.14,
            subdivisions: 4,
            branches: 1.0,
            source_count: 1,
            sources: Vec::new(),
            resistance: 4.0,
            variation: 0.45,
            threshold: 0.3,
            phases: Phases::default(),
            melt_extent: 1.0,
            melt_reach: 0.0,
            loop_progress: 0.6,
            intro_frames: 0,
            outro_frames: 0,
            crack_width: 1.0,
            falloff: 1.0,
            ramp: Gradient::even(&[0xd00800, 0xff2400, 0xff4e04, 0xff9628]),
            ground: Ground::Rock,
            ground_filter: GroundFilter::Smooth,
            relief: 1.0,
            scorch: 1.0,
            gloss: 1.0,
            fine_cracks: 1.0,
            crater: 0.0,
            debris: 0.0,
            crust: 0.5,
            flow: 1.0,
            pulse: 0.0,
            emission: 1.0,
            edge: Edge::Horizon,
            heave: 1.0,
            thickness: 1.0,
            smoke: 1.0,
            sparks: 1.0,
            shimmer: 1.0,
        }
    }
}

impl LavaParams {
    /// Sites that are placed by hand replace the pattern.
    pub(crate) fn is_radial(&self) -> bool {
        self.pattern == Pattern::Radial && self.sites.is_empty()
    }

    pub(crate) fn is_pixel_art(&self) -> bool {
        self.pixel_art && self.style == Style::Realistic
    }

    /// Whether cracks follow paths or spokes, and die out away from those.
    pub(crate) fn has_trunks(&self) -> bool {
        self.is_radial() || !self.paths.is_empty()
    }
}
