//! Bakes a clip to files.

mod contact;
mod files;
mod pipeline;
mod range;
mod targets;
mod writer;

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

pub use contact::ContactSheet;
pub use range::FrameRange;

use crate::{
    error::Result,
    gpu::GpuTotals,
    output::{Replacing, SheetKind},
    render::Renderer,
    scene::Scene,
};
use files::Files;
use writer::Writer;

const COARSENED: &str = "too many large parts were in view at once, so some frames have less detail; \
                         for the same detail in all, raise `fractal.lod` or lower `fractal.depth`";

/// A job that writes a scene's frames to disk.
///
/// ```no_run
/// use emberwood::{Bake, Renderer, Scene};
///
/// let scene = Scene::preset("lava")?;
/// let summary = Bake::new(&scene).output("shots/lava").run(&mut Renderer::new()?)?;
/// println!("wrote {} frames", summary.frames_written);
/// # Ok::<(), emberwood::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a bake does nothing until it is run"]
pub struct Bake<'a> {
    scene: &'a Scene,
    outputs: Vec<PathBuf>,
    range: FrameRange,
    resume: bool,
    force: bool,
}

/// How far a bake has come, in frames; or an export, in its own steps.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Frames that are on disk, with those that a resumed bake kept.
    pub done: usize,
    /// Frames in the range.
    pub total: usize,
}

/// What a bake did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// Frames that were drawn and written.
    pub frames_written: usize,
    /// Frames that a resumed bake found whole and current, and left alone.
    pub frames_kept: usize,
    /// Where each map of each output went, with `#` for each digit of the frame number.
    pub outputs: Vec<PathBuf>,
    /// Frames and sheet pages named like this bake's, but past the end of its clip. They are never deleted.
    pub leftovers: Vec<PathBuf>,
    /// Anything else that the user should know of the outputs.
    pub notes: Vec<String>,
    /// What the emissive map, if there is one, is to be multiplied by.
    pub emissive_energy: Option<f64>,
    /// The depth of white in world units, if a depth map was written to anything but an EXR.
    pub depth_scale: Option<f64>,
    /// The motion of a full channel in pixels a frame, if a motion map was written to anything but an EXR.
    pub motion_scale: Option<f64>,
    /// How a looping fractal closes: `turns` or `sway`.
    pub loop_motion: Option<&'static str>,
    /// From start to finish.
    pub elapsed: Duration,
    /// Where the time went.
    pub stages: StageTimes,
    /// What the adapter did.
    pub gpu: GpuTotals,
}

/// The time that each stage was busy, over all frames. Stages overlap, so these can add up to more than the whole.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StageTimes {
    /// The CPU's share of drawing, such as spreading heat and binning.
    pub simulate: Duration,
    /// Recording, uploading, and waiting for the adapter.
    pub draw: Duration,
    /// Copying pixels out of the adapter's memory.
    pub readback: Duration,
    /// Converting, compressing and writing files.
    pub encode: Duration,
}

impl<'a> Bake<'a> {
    /// A bake of the whole clip, into `out/` and the scene's name.
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, outputs: Vec::new(), range: FrameRange::default(), resume: false, force: false }
    }

    /// Adds a place to write: a folder, a pattern such as `lava_####.png`, `.exr` or `.ktx2`; one of those for one
    /// frame, or a `.png` or `.ktx2` for a sheet; or a `.gif`, `.apng`, `.webp`, `.mp4`, `.webm` or `.mov`; or `-`, for PNG frames on
    /// standard output. Several outputs share one render.
    pub fn output(mut self, path: impl AsRef<Path>) -> Self {
        self.outputs.push(path.as_ref().to_owned());
        self
    }

    /// Bakes only these frames. They are the same bytes as in a bake of the whole clip.
    pub fn range(mut self, range: FrameRange) -> Self {
        self.range = range;
        self
    }

    /// Keeps the files that are already whole and from this scene, and bakes the rest.
    /// Sheets and animations are always written afresh.
    pub fn resume(mut self, resume: bool) -> Self {
        self.resume = resume;
        self
    }

    /// Replaces files that Emberwood did not write, even those whose names were not given, such as a sheet's sidecar.
    /// Without it they are an error. An input is never replaced.
    pub fn force(mut self, force: bool) -> Self {
        self.force = force;
        self
    }

    /// Finds any fault in the scene, the range or the outputs, with no adapter and without writing.
    pub fn check(&self) -> Result<()> {
        self.files().map(drop)
    }

    /// Bakes the frames.
    pub fn run(&self, renderer: &mut Renderer) -> Result<Summary> {
        self.run_with_progress(renderer, |_| ControlFlow::Continue(()))
    }

    /// Bakes the frames, and reports as it goes. To cancel, return [`ControlFlow::Break`]: the bake ends
    /// with [`Error::Canceled`](crate::Error::Canceled), and every file on disk is whole.
    pub fn run_with_progress(
        &self,
        renderer: &mut Renderer,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Summary> {
        let started = Instant::now();
        let files = self.files()?;
        let prepared = self.scene.prepare()?;
        let total = files.indices.len();
        let _held = files.claims.hold()?;
        let writer = Writer::new(&files, self.scene);
        let jobs = writer.jobs(self.resume, || progress(Progress { done: 0, total }))?;
        let frames_kept = total - jobs.len();
        (renderer.gpu.totals, renderer.has_coarsened) = (GpuTotals::default(), false);
        if !jobs.is_empty() {
            renderer.choose_palette_for(&prepared, &writer.layers())?;
        }
        let streams = writer.streams(self.scene, renderer)?;
        let stages = pipeline::run(renderer, &prepared, &writer, streams, &jobs, |done| {
            progress(Progress { done: frames_kept + done, total })
        })?;
        files.write_unwrapped(&prepared)?;
        let late_notes = [writer.note(), renderer.has_coarsened.then(|| COARSENED.into())];
        Ok(Summary {
            frames_written: jobs.len(),
            frames_kept,
            leftovers: files.leftovers(self.scene.frames()),
            outputs: files.outputs,
            notes: files.notes.into_iter().chain(late_notes.into_iter().flatten()).collect(),
            emissive_energy: files.scales.emissive_energy,
            depth_scale: files.scales.depth,
            motion_scale: files.scales.motion,
            loop_motion: prepared.loop_motion(),
            elapsed: started.elapsed(),
            stages,
            gpu: std::mem::take(&mut renderer.gpu.totals),
        })
    }

    fn default_output(scene: &Scene) -> PathBuf {
        // A scene file named `...toml` must not climb out of the folder.
        let name = Some(scene.name()).filter(|name| !name.trim_matches('.').is_empty()).unwrap_or("scene");
        let has_sheet = scene.settings().output.sheet != SheetKind::None;
        Path::new("out").join(format!("{name}{}", if has_sheet { ".png" } else { "/" }))
    }

    fn files(&self) -> Result<Files> {
        let default = [Self::default_output(self.scene)];
        let outputs = if self.outputs.is_empty() { &default } else { self.outputs.as_slice() };
        self.scene.check()?;
        let unnamed = match (self.force, self.resume) {
            (true, _) => Replacing::Anything,
            (_, true) => Replacing::OursOrDamaged,
            _ => Replacing::Ours,
        };
        Files::new(self.scene, outputs, self.range.indices(self.scene.frames())?, unnamed)
    }
}
