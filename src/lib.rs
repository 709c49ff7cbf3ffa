//! Bakes lava-crack animation, fractal plants and floor plans on the GPU, or on Mesa's software drivers where
//! there is none.
//!
//! Pick a [`Scene`], change its keys, and draw a frame to pixels with a [`Renderer`]:
//!
//! ```
//! use emberwood::{Renderer, Scene};
//!
//! let mut scene = Scene::preset("lava")?;
//! scene.set("size", "96x54")?.set("seed", 7)?;
//! let frame = Renderer::new()?.render(&scene, 60)?;
//! assert_eq!(frame.to_rgba8().len(), 96 * 54 * 4);
//! # Ok::<(), emberwood::Error>(())
//! ```
//!
//! A frame is a pure function of its scene and its index, so frames can be drawn alone and in any
//! order. [`Bake`] writes a whole clip to disk, with progress and cancel, and [`Export`] writes its data.

// Each group imports only from itself and the groups above it.
mod color;
mod error;
mod frame;
mod geometry;
mod grid;
mod groups;
mod heat;
mod map;
mod random;
mod reading;
mod text;

mod model;

mod fractal;
mod lava;
mod look;
mod plan;

mod output;

mod scene;

mod gpu;
/// Written by the build script, from `shaders/`.
#[allow(clippy::all, unused, unused_qualifications, reason = "generated")]
mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

mod render;

mod bake;
mod export;
mod selftest;

#[cfg(feature = "preview")]
mod preview;

pub use bake::{Bake, ContactSheet, FrameRange, Progress, StageTimes, Summary};
pub use error::{Error, Result};
pub use export::{Export, ExportKind, Exported};
pub use frame::{Frame, PixelFormat};
pub use gpu::{Adapter, GpuTotals};
pub use map::Map;
#[cfg(feature = "preview")]
pub use preview::{Preview, PreviewTimes};
pub use render::Renderer;
pub use scene::{Preset, Scene};
pub use selftest::{Check, Timing};
