//! Files on disk: their names, their formats, and writing them safely.

mod apng;
pub(crate) mod atomic;
mod authorship;
mod claims;
pub(crate) mod engines;
pub(crate) mod exr;
mod ffmpeg;
mod gif;
pub(crate) mod glb;
pub(crate) mod ktx;
pub(crate) mod model;
pub(crate) mod names;
mod pack;
mod palette;
mod params;
mod piped;
pub(crate) mod place;
pub(crate) mod png;
mod sheet;
mod video;

use std::{
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

pub(crate) use claims::{Claims, Replacing};
pub(crate) use ffmpeg::Process;
pub(crate) use pack::Channel;
pub(crate) use palette::PaletteChoice;
pub(crate) use params::{ClipChoice, NormalConvention, OutputParams, SheetKind};

use crate::{
    color::Palette,
    error::{Error, Result},
    frame::{Frame, PixelFormat, Size},
    map::Map,
};
use names::Format;

/// Browsers stretch a delay of 10 ms or less to a tenth of a second.
const FASTEST_IN_BROWSERS: f64 = 90.0;

/// What a file of many frames will hold.
#[derive(Clone)]
pub(crate) struct Clip {
    pub(crate) size: Size,
    pub(crate) format: PixelFormat,
    pub(crate) map: Map,
    pub(crate) frames: usize,
    pub(crate) fps: f64,
    pub(crate) tags: Vec<Tag>,
    pub(crate) scales: Scales,
    pub(crate) params: OutputParams,
    /// For motion: the sheet of color that it moves, if there is one.
    pub(crate) color_sheet: Option<PathBuf>,
    /// If its frames have only these colors.
    pub(crate) palette: Option<Arc<Palette>>,
}

/// What each map is to be multiplied by, if the bake stores it scaled.
#[derive(Clone, Copy)]
pub(crate) struct Scales {
    pub(crate) emissive_energy: Option<f64>,
    pub(crate) depth: Option<f64>,
    pub(crate) motion: Option<f64>,
}

impl Scales {
    /// As sidecars name them.
    fn named(self) -> impl Iterator<Item = (&'static str, f64)> {
        [("emissive_energy", self.emissive_energy), ("depth_scale", self.depth), ("motion_scale", self.motion)]
            .into_iter()
            .filter_map(|(name, scale)| Some((name, scale?)))
    }
}

/// A run of a clip's frames.
#[derive(Clone)]
pub(crate) struct Tag {
    /// None for a whole clip, which takes its file's name.
    pub(crate) name: Option<&'static str>,
    pub(crate) frames: Range<usize>,
    pub(crate) loops: bool,
}

/// A file that takes its frames one at a time, in order. Dropping it unfinished leaves nothing behind.
pub(crate) trait Stream: Send {
    fn push(&mut self, frame: &Frame) -> Result<()>;
    fn finish(self: Box<Self>) -> Result<()>;

    /// Another program that both of those wait for. Stopping it makes them fail.
    fn process(&self) -> Option<Process> {
        None
    }
}

/// What a stream will write, and anything that the user should know of it.
pub(crate) struct Forecast {
    /// Its own comes first.
    pub(crate) paths: Vec<PathBuf>,
    /// What a longer clip left there.
    pub(crate) leftovers: Vec<PathBuf>,
    pub(crate) note: Option<String>,
}

/// Finds what would go wrong with a stream, before anything is drawn.
pub(crate) fn forecast(format: Format, path: &Path, clip: &Clip) -> Result<Forecast> {
    if matches!(format, Format::Gif | Format::Video(_)) && matches!(clip.map, Map::Motion | Map::Id | Map::Packed) {
        return Err(Error::Input(format!(
            "cannot write {}: a GIF or a video would change the numbers in the {} map; use .png, .apng or .exr",
            path.display(),
            clip.map.name()
        )));
    }
    let note = match format {
        Format::Sheet => return sheet::forecast(path, clip),
        Format::Video(codec) => {
            video::check(codec, path, clip)?;
            let has_palette = clip.map == Map::Color && clip.params.palette != PaletteChoice::None;
            has_palette.then(|| {
                "a video's compression adds colors to those of `output.palette`; PNG, APNG and GIF keep to them".into()
            })
        }
        Format::Gif => gif::note(clip),
        Format::Apng | Format::Png | Format::Exr | Format::Ktx | Format::Piped => None,
    };
    let is_too_fast = format.repeats() && clip.frames > 1 && clip.fps > FASTEST_IN_BROWSERS;
    let slowed =
        || format!("above {FASTEST_IN_BROWSERS} frames a second, browsers slow an APNG or a WebP to 10; lower --fps");
    let note = note.or_else(|| (is_too_fast && format != Format::Gif).then(slowed));
    Ok(Forecast { paths: vec![path.to_owned()], leftovers: Vec::new(), note })
}

/// Starts a stream, unless the format has a file for each frame.
/// `labels` are those of its frames, of which there is one at least. `samples` draws a few small frames from across the clip.
pub(crate) fn open(
    format: Format,
    path: &Path,
    clip: &Clip,
    mut labels: impl Iterator<Item = png::Label>,
    samples: impl FnOnce() -> Result<Vec<Frame>>,
) -> Result<Option<Box<dyn Stream>>> {
    let mut label = || labels.next().expect("a clip has a frame");
    Ok(Some(match format {
        Format::Png | Format::Exr | Format::Ktx => return Ok(None),
        Format::Sheet => Box::new(sheet::Sheet::new(path, clip, label())?),
        Format::Gif => Box::new(gif::Gif::new(path, clip, samples)?),
        Format::Apng => Box::new(apng::Apng::new(path, clip, &label())?),
        Format::Piped => Box::new(piped::Piped::new(clip, labels.collect())),
        Format::Video(codec) => Box::new(video::Video::new(codec, path, clip)?),
    }))
}
