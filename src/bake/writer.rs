//! Writes a bake's files, and tells which of them are done already.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use rayon::prelude::*;

use super::{files::Files, targets::Target};
use crate::{
    error::{Error, Result},
    frame::{Crop, Frame},
    map::{Layer, Map},
    output::{
        self, Stream, atomic, exr, ktx,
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
const PALETTE_PIXELS: usize = 100_000;

pub(super) type Streams = Vec<(Layer, Box<dyn Stream>)>;

pub(super) struct Writer<'a> {
    files: &'a Files,
    /// The scene's text for each target.
    scenes: Vec<Arc<str>>,
    inputs_checksum: u32,
    is_multilayer: bool,
    has_clipped_motion: AtomicBool,
}

/// A frame to bake, and the targets that still lack it, by their place in the list.
pub(super) struct Job {
    pub(super) index: u32,
    pub(super) lacking: Vec<usize>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(files: &'a Files, scene: &Scene) -> Self {
        let params = &scene.settings().output;
        let carried = |Target { layers, sequence, .. }: &Target| {
            scene.carried(params.shaping(layers, sequence.format), &sequence.folder).into()
        };
        Self {
            files,
            scenes: files.targets.iter().map(carried).collect(),
            inputs_checksum: scene.inputs_checksum(),
            is_multilayer: params.multilayer,
            has_clipped_motion: AtomicBool::new(false),
        }
    }

    /// Each layer that any file shows.
    pub(super) fn layers(&self) -> Vec<Layer> {
        let mut layers: Vec<Layer> = self.files.targets.iter().flat_map(|target| target.layers.clone()).collect();
        layers.sort_unstable();
        layers.dedup();
        layers
    }

    pub(super) fn jobs(&self, resume: bool, mut proceed: impl FnMut() -> ControlFlow<()>) -> Result<Vec<Job>> {
        let job = |&index: &u32| {
            let lacks = |&target: &usize| !(resume && self.is_current(target, index));
            let lacking: Vec<usize> = (0..self.files.targets.len()).filter(lacks).collect();
            (!lacking.is_empty()).then_some(Job { index, lacking })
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

    fn is_current(&self, target: usize, index: u32) -> bool {
        let (sequence, label) = (&self.files.targets[target].sequence, self.label(target, index));
        let path = sequence.path(index);
        match sequence.format {
            Format::Png => path.is_file() && png::is_current(&path, &label),
            Format::Exr => path.is_file() && exr::is_current(&path, &label),
            Format::Ktx => path.is_file() && ktx::is_current(&path, &label),
            _ => false,
        }
    }

    /// Writes the files that hold this frame alone. It asks for the streams' layers too, so that they are converted here.
    pub(super) fn write<'f>(&self, job: &Job, frame_of: impl Fn(Layer) -> &'f Frame) -> Result<()> {
        let picture = |&layer: &Layer| {
            let (map, frame) = (layer.map(), frame_of(layer));
            self.has_clipped_motion.fetch_or(frame.has_clipped_motion(), Ordering::Relaxed);
            let energy = self.files.scales.emissive_energy.filter(|_| map == Map::Emissive);
            exr::Picture { map, frame, gain: energy.unwrap_or(1.0) as f32 }
        };
        job.lacking.iter().try_for_each(|&target| {
            let Target { layers, sequence, .. } = &self.files.targets[target];
            let (path, label) = (sequence.path(job.index), self.label(target, job.index));
            let pictures: Vec<_> = layers.iter().map(picture).collect();
            match (sequence.format, pictures[0]) {
                (Format::Png, only) => png::write(&path, only.frame, only.map.is_srgb(), Some(&label)),
                (Format::Exr, _) if self.is_multilayer => exr::write_layers(&path, &pictures, &label),
                (Format::Exr, only) => exr::write(&path, only, &label),
                (Format::Ktx, only) => atomic::replace(&path, |file| ktx::encode(file, only.frame, only.map, &label)),
                _ => Ok(()),
            }
        })
    }

    /// What the user should know of the frames that were written.
    pub(super) fn note(&self) -> Option<String> {
        let scale = self.files.scales.motion.filter(|_| self.has_clipped_motion.load(Ordering::Relaxed))?;
        Some(format!("motion of over {scale} pixels a frame was clipped; raise `output.motion_scale`, or write an EXR"))
    }

    /// Starts the files that hold many frames.
    pub(super) fn streams(&self, scene: &Scene, renderer: &mut Renderer) -> Result<Streams> {
        let prepared = scene.prepare()?;
        let open = |(target, whole @ Target { layers, sequence, .. }): (usize, &Target)| {
            let (layer, labels) = (layers[0], self.files.indices.iter().map(|&index| self.label(target, index)));
            let stream =
                output::open(sequence.format, &sequence.path(0), &self.files.clip(&prepared, whole), labels, || {
                    self.small_frames(scene, renderer, layer)
                });
            stream.map(|stream| Some((layer, stream?))).transpose()
        };
        self.files.targets.iter().enumerate().filter_map(open).collect()
    }

    fn small_frames(&self, scene: &Scene, renderer: &mut Renderer, layer: Layer) -> Result<Vec<Frame>> {
        let size = scene.settings().size;
        let crop = Crop::whole(size.within(PALETTE_PIXELS));
        let mut draft = scene.clone();
        // One sample keeps the pure colors that more would blend.
        let prepared = draft
            .set("samples", if size.pixels() > PALETTE_PIXELS { 1 } else { scene.settings().samples })?
            .prepare_crop(crop, Some(&scene.prepare()?))?;
        let indices = self.files.indices.iter().rev().step_by(self.files.indices.len().div_ceil(PALETTE_FRAMES));
        indices.map(|&index| renderer.draw_layer(&prepared, index, layer)).collect()
    }

    fn label(&self, target: usize, index: u32) -> Label {
        Label::new(self.scenes[target].clone(), index, self.inputs_checksum)
    }
}
