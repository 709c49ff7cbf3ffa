//! The command line's grammar.

use std::{num::NonZeroU16, path::PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum};
use emberwood::{ExportKind, FrameRange, Result};

use super::overrides::SceneArgs;

/// Bakes lava-crack animation, fractal plants and floor plans on the GPU.
#[derive(Parser)]
#[command(
    name = "emberwood",
    version,
    after_help = "Start with: emberwood render lava, or emberwood preview emberwood"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
}

impl Command {
    pub(super) fn threads(&self) -> Option<NonZeroU16> {
        match self {
            Self::Render(RenderArgs { job, .. }) | Self::Export(ExportArgs { job, .. }) => job.threads,
            #[cfg(feature = "preview")]
            Self::Preview(args) => args.threads,
            _ => None,
        }
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Bake a scene's frames to files
    Render(RenderArgs),
    /// Open a window to find a look in, and bake from
    #[cfg(feature = "preview")]
    #[command(mut_arg("scene", |scene| scene.required(false).default_value("lava")))]
    Preview(PreviewArgs),
    /// Write a scene's data
    Export(ExportArgs),
    /// Write a scene file with every key explained
    New {
        #[command(flatten)]
        scene: SceneArgs,
        /// The file to create, which must not exist [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// List the built-in scenes
    Presets {
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
    /// List the graphics adapters, best first
    Adapters {
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
    /// Check that an adapter draws every pass correctly, and time it
    Selftest(SelftestArgs),
    /// Print the JSON Schema of scene files
    Schema,
    /// Print a completion script for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct RenderArgs {
    /// A folder, a pattern (lava_####.png, lava_%04d.png) or a file:
    /// .png .exr .ktx2 .gif .apng .webp .mp4 .webm .mov; or - for PNG frames on standard output; repeats [default: out/NAME]
    #[arg(short, long, value_name = "PATH")]
    pub(super) output: Vec<PathBuf>,
    /// The pictures to write for each frame: color, albedo, emissive, normal, height, orm, heat, glow,
    /// depth, motion, id, packed
    #[arg(long, value_name = "LIST")]
    pub(super) maps: Option<String>,
    /// Pack a .png or .ktx2 output into a sprite sheet: grid, pixi, aseprite, godot
    #[arg(long, value_name = "KIND")]
    pub(super) sheet: Option<String>,
    /// Write a labeled .png of each seed's middle frame; with no -o, only that
    #[arg(long, value_name = "FILE")]
    pub(super) contact_sheet: Option<PathBuf>,
    /// Keep the frames that are whole and from this scene, and bake the rest
    #[arg(long)]
    pub(super) resume: bool,
    /// The adapter to draw on: part of its name, or a back end such as vulkan or gl
    #[arg(long, value_name = "NAME")]
    pub(super) adapter: Option<String>,
    #[command(flatten)]
    pub(super) job: JobArgs,
    #[command(flatten)]
    pub(super) scene: SceneArgs,
}

#[cfg(feature = "preview")]
#[derive(Args)]
pub(super) struct PreviewArgs {
    /// The adapter to draw on: part of its name, or a back end such as vulkan or gl
    #[arg(long, value_name = "NAME")]
    pub(super) adapter: Option<String>,
    /// Threads for CPU work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    pub(super) threads: Option<NonZeroU16>,
    /// On closing, print the window's frame times as JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) scene: SceneArgs,
}

#[derive(Args)]
pub(super) struct SelftestArgs {
    /// Also time the standard workloads
    #[arg(long)]
    pub(super) bench: bool,
    /// The adapter to test: part of its name, or a back end such as vulkan or gl
    #[arg(long, value_name = "NAME")]
    pub(super) adapter: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Args)]
pub(super) struct ExportArgs {
    /// What to write
    #[arg(value_name = "WHAT", ignore_case = true)]
    what: What,
    /// The file to write, or - for standard output; for material and impostor, a folder
    #[arg(short, long, value_name = "PATH")]
    pub(super) output: PathBuf,
    /// For gltf: write one mesh with vertex colors, for engines that ignore instancing
    #[arg(long)]
    pub(super) merged: bool,
    /// For gltf: write a tree for a game, within this budget. For plates: their budget [default: 20000]
    #[arg(long, value_name = "N")]
    pub(super) triangles: Option<u32>,
    /// For shapes: the heat, from 0 to below 3, above which a pixel is lava [default: 0.5]
    #[arg(long, value_name = "HEAT")]
    pub(super) level: Option<f64>,
    /// For shapes: how far a polygon may stray from the pixels' outline [default: 1.5]
    #[arg(long, value_name = "PIXELS")]
    pub(super) tolerance: Option<f64>,
    /// For shapes: leave out islands and holes smaller than this [default: 0]
    #[arg(long, value_name = "PIXELS")]
    pub(super) min_area: Option<u32>,
    /// For shapes: the coarse grid's cells along the picture's shorter side [default: 16]
    #[arg(long, value_name = "N")]
    pub(super) grid: Option<u32>,
    /// For impostor: its views along a side [default: 16]
    #[arg(long, value_name = "N")]
    pub(super) views: Option<u32>,
    /// The adapter to draw on, for an export that draws
    #[arg(long, value_name = "NAME")]
    pub(super) adapter: Option<String>,
    #[command(flatten)]
    pub(super) job: JobArgs,
    #[command(flatten)]
    pub(super) scene: SceneArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum What {
    /// The crack network and each frame's heat, as JSON
    Graph,
    /// Each part of a fractal at one frame, as JSON
    Parts,
    /// A finished floor plan: as .json, a labeled .svg, or a .tmj map for Tiled
    Plan,
    /// Polygons round the lava in each frame, and when each cell of a grid turns to lava, as JSON
    Shapes,
    /// A fractal at one frame, as a .glb
    Gltf,
    /// A folder of textures, with shaders that animate them in three.js, Godot 4, Unity and Unreal
    Material,
    /// The ground's plates as a .glb, textured and animated
    Plates,
    /// A folder with an octahedral atlas of a fractal, and its shaders; --size is the atlas's [default: 2048]
    Impostor,
}

impl ExportArgs {
    pub(super) fn kind(&self) -> ExportKind {
        match self.what {
            What::Graph => ExportKind::Graph,
            What::Parts => ExportKind::Parts,
            What::Plan => ExportKind::Plan,
            What::Shapes => ExportKind::Shapes,
            What::Gltf => ExportKind::Gltf,
            What::Material => ExportKind::Material,
            What::Plates => ExportKind::Plates,
            What::Impostor => ExportKind::Impostor,
        }
    }
}

#[derive(Args)]
pub(super) struct JobArgs {
    /// The frames to write, from 0, both ends included: 0-9,15,20-59x2 [default: all]
    #[arg(long, value_name = "FRAMES", allow_hyphen_values = true)]
    range: Option<String>,
    /// Replace files that Emberwood did not write, even where -o does not name them
    #[arg(long)]
    pub(super) force: bool,
    /// Threads for CPU work; 1 runs each stage in turn [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    pub(super) threads: Option<NonZeroU16>,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Print no progress and no summary
    #[arg(short, long)]
    pub(super) quiet: bool,
}

fn thread_count(text: &str) -> Result<NonZeroU16, &'static str> {
    text.parse().ok().filter(|count: &NonZeroU16| count.get() <= 1024).ok_or("allowed: a whole number from 1 to 1024")
}

impl JobArgs {
    pub(super) fn range(&self) -> Result<FrameRange> {
        self.range.as_deref().map_or(Ok(FrameRange::default()), str::parse)
    }
}
