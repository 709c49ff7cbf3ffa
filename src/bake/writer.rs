//! Writes a bake's files, and tells which of them are done already.

use std::{ops::ControlFlow, sync::Arc};

use rayon::prelude::*;

use super::files::{Files, Target};
use crate::{
    error::{Error, Result},
    frame::{Crop, Frame, Size},
    map::{Layer, Map},
    output::{
        self, Stream, exr,
        names::Format,
        png::{self, Label},
    },
    render::Renderer,
    scene::Scene,
};

/// Frames that a resume verifies between two chances to cancel.
const VERIFY_BATCH: usize = 16;
/// A palette comes from this many frames, of about this many pixels.
const PALETTE_FRAMES: usize = 10;
const PALETTE_PIXELS: f64 = 100_000.0;

pub(super) type Streams = Vec<(Layer, Box<dyn Stream>)>;

pub(super) struct Writer<'a> {
    files: &'a Files,
    /// The scene's text for each target.
    scenes: Vec<Arc<str>>,
    inputs_checksum: u32,
}

/// A frame to bake, and the layers that it still lacks.
pub(super) struct Job {
    pub(super) index: u32,
    pub(super) lacking: Vec<Layer>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(files: &'a Files, scene: &Scene) -> Self {
        let embedded = |Target { map, sequence, .. }: &Target| {
            scene.embedded(*map, sequence.format == Format::Sheet, &sequence.folder).into()
        };
        Self { files, scenes: files.targets.iter().map(embedded).collect(), inputs_checksum: scene.inputs_checksum() }
    }

    /// Each layer that any file shows.
    pub(super) fn layers(&self) -> Vec<Layer> {
        let mut layers: Vec<Layer> = self.files.targets.iter().map(|target| target.layer).collect();
        layers.sort_unstable();
        layers.dedup();
        layers
    }

    pub(super) fn jobs(&self, resume: bool, mut proceed: impl FnMut() -> ControlFlow<()>) -> Result<Vec<Job>> {
        let job = |&index: &u32| {
            let mut layers = Vec::new();
            for (Target { layer, sequence, .. }, label) in self.labeled(index) {
                let kept = resume.then(|| sequence.path(index)).filter(|path| path.is_file());
                let is_done = kept.is_some_and(|path| match sequence.format {
                    Format::Png => png::is_current(&path, &label),
                    Format::Exr => exr::is_current(&path, &label),
                    _ => false,
                });
                if !is_done && !layers.contains(layer) {
                    layers.push(*layer);
                }
            }
            (!layers.is_empty()).then_some(Job { index, lacking: layers })
        };
        if !resume {
            return Ok(self.files.indices.iter().filter_map(job).collect());
        }
        let mut jobs = Vec::new();
        for batch in self.files.indices.chunks(VERIFY_BATCH) {
            if proceed().is_break() {
                return Err(Error::Canceled);
            }
            jobs.par_extend(batch.par_iter().filter_map(job));
        }
        Ok(jobs)
    }

    /// Writes the files that hold this frame alone.
    pub(super) fn write(&self, index: u32, layer: Layer, frame: &Frame) -> Result<()> {
        self.labeled(index).filter(|(target, _)| target.layer == layer).try_for_each(
            |(Target { map, sequence, .. }, label)| {
                let scale = self.files.emissive_energy.filter(|_| *map == Map::Emissive).unwrap_or(1.0);
                match sequence.format {
                    Format::Png => png::write(&sequence.path(index), frame, map.is_srgb(), Some(&label)),
                    Format::Exr => exr::write(&sequence.path(index), frame, map.is_srgb(), scale as f32, &label),
                    _ => Ok(()),
                }
            },
        )
    }

    /// Starts the files that hold many frames.
    pub(super) fn streams(&self, scene: &Scene, renderer: &mut Renderer) -> Result<Streams> {
        let open = |(Target { layer, sequence, clip, .. }, text): (&Target, &Arc<str>)| {
            let labels = self.files.indices.iter().map(|&index| Label::new(text.clone(), index, self.inputs_checksum));
            let stream = output::open(sequence.format, &sequence.path(0), clip, labels, || {
                self.small_frames(scene, renderer, *layer)
            });
            stream.map(|stream| Some((*layer, stream?))).transpose()
        };
        self.files.targets.iter().zip(&self.scenes).filter_map(open).collect()
    }

    fn small_frames(&self, scene: &Scene, renderer: &mut Renderer, layer: Layer) -> Result<Vec<Frame>> {
        let size = scene.settings().size;
        let reduction = (PALETTE_PIXELS / size.pixels() as f64).sqrt().min(1.0);
        let crop = Crop::whole(Size(size.0.map(|side| (f64::from(side) * reduction).ceil() as u32)));
        let mut draft = scene.clone();
        // One sample keeps the pure colors that more would blend.
        let prepared = draft
            .set("samples", if reduction < 1.0 { 1 } else { scene.settings().samples })?
            .prepare_crop(crop, Some(&scene.prepare()?))?;
        let indices = self.files.indices.iter().rev().step_by(self.files.indices.len().div_ceil(PALETTE_FRAMES));
        indices.map(|&index| renderer.draw_layer(&prepared, index, layer)).collect()
    }

    fn labeled(&self, index: u32) -> impl Iterator<Item = (&Target, Label)> {
        self.files
            .targets
            .iter()
            .zip(&self.scenes)
            .map(move |(target, scene)| (target, Label::new(scene.clone(), index, self.inputs_checksum)))
    }
}
