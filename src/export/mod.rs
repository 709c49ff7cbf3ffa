//! Writes a scene's data, rather than its pictures.

mod graph;

use std::{io, ops::ControlFlow, path::Path};

use crate::{
    bake::{FrameRange, Progress},
    error::{Error, Result},
    output::atomic,
    scene::Scene,
};

/// What an [`Export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum ExportKind {
    /// The crack network and each frame's temperatures and radii, as JSON.
    Graph,
}

/// A job that writes a scene's data to a file. It needs no adapter.
#[derive(Clone, Debug)]
#[must_use = "an export does nothing until it is written"]
pub struct Export<'a> {
    scene: &'a Scene,
    kind: ExportKind,
    range: FrameRange,
}

/// No export is larger than this.
const MAX_BYTES: u64 = 2 << 30;

impl<'a> Export<'a> {
    /// An export of the whole clip.
    pub fn new(scene: &'a Scene, kind: ExportKind) -> Self {
        Self { scene, kind, range: FrameRange::default() }
    }

    /// Exports only these frames.
    pub fn range(mut self, range: FrameRange) -> Self {
        self.range = range;
        self
    }

    /// Writes the file, whole or not at all.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write_with_progress(path, |_| ControlFlow::Continue(()))
    }

    /// Writes the file, and reports as it goes. To cancel, return [`ControlFlow::Break`].
    pub fn write_with_progress(
        &self,
        path: impl AsRef<Path>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let path = path.as_ref();
        let indices = self.range.indices(self.scene.frames())?;
        atomic::check_target(path, &self.scene.inputs())?;
        if let Some(extension) = path.extension().filter(|extension| !extension.eq_ignore_ascii_case("json")) {
            return Err(Error::Input(format!(
                "cannot write {}: this export is JSON, not .{}",
                path.display(),
                extension.display()
            )));
        }
        let prepared = self.scene.prepare()?;
        let bytes = match self.kind {
            ExportKind::Graph => graph::size_estimate(&prepared, indices.len()),
        };
        if bytes > MAX_BYTES {
            let gibibytes = bytes as f64 / f64::from(1 << 30);
            return Err(Error::Input(format!(
                "the export would be about {gibibytes:.1} GiB, and 2 GiB is the most; choose fewer frames with --range"
            )));
        }

        atomic::create_parent(path)?;
        let mut canceled = false;
        let mut report = |done| {
            canceled = progress(Progress { done, total: indices.len() }).is_break();
            if canceled { Err(io::Error::other("canceled")) } else { Ok(()) }
        };
        let written = atomic::replace(path, |file| match self.kind {
            ExportKind::Graph => graph::write(file, &prepared, &indices, &mut report),
        });
        if canceled { Err(Error::Canceled) } else { written }
    }
}
