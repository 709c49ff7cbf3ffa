//! The files of a bake: which there are, which are already done, and which are left over.

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
};

use rayon::prelude::*;

use crate::{
    error::{Error, Result},
    frame::{Frame, Map},
    output::{
        atomic,
        names::Sequence,
        png::{self, Label},
    },
    scene::Scene,
};

/// Frames that a resume verifies between two chances to cancel.
const VERIFY_BATCH: usize = 16;

pub(super) struct Files {
    pub(super) indices: Vec<u32>,
    sequences: Vec<(Map, Sequence)>,
}

/// [`Files`] whose folders exist.
pub(super) struct Writer<'a> {
    files: &'a Files,
    /// The scene's text for each sequence.
    scenes: Vec<Arc<str>>,
    inputs_checksum: u32,
}

/// A frame to bake, and the maps that it still lacks.
pub(super) struct Job {
    pub(super) index: u32,
    pub(super) maps: Vec<Map>,
}

impl Files {
    pub(super) fn new(scene: &Scene, outputs: &[PathBuf], indices: Vec<u32>) -> Result<Self> {
        let inputs = scene.inputs();
        let mut sequences: Vec<(Map, Sequence)> = Vec::new();
        for output in outputs {
            for &map in &scene.settings().output.maps {
                let sequence = Sequence::new(output, map, indices.len())?;
                match sequences.iter().find(|other| other.1 == sequence) {
                    Some(other) if other.0 == map => continue,
                    Some(_) => {
                        return Err(Error::Input(format!(
                            "two maps would both be written to {}",
                            sequence.pattern().display()
                        )));
                    }
                    None => {}
                }
                if sequence.folder.exists() {
                    indices.iter().try_for_each(|&index| atomic::check_target(&sequence.path(index), &inputs))?;
                }
                sequences.push((map, sequence));
            }
        }
        Ok(Self { indices, sequences })
    }

    /// Creates the folders, and clears away any drafts of these files that a killed bake left.
    pub(super) fn open(&self, scene: &Scene, inputs_checksum: u32) -> Result<Writer<'_>> {
        for (_, sequence) in &self.sequences {
            fs::create_dir_all(&sequence.folder).map_err(Error::writing(&sequence.folder))?;
            // Other frames' drafts may belong to another shard that is running now.
            let is_ours = |target: &str| {
                sequence.index_of(target).is_some_and(|index| self.indices.binary_search(&index).is_ok())
            };
            for name in names_in(&sequence.folder).filter(|name| atomic::target_of_draft(name).is_some_and(is_ours)) {
                // A draft that will not go does no harm.
                fs::remove_file(sequence.folder.join(name)).ok();
            }
        }
        let scenes =
            self.sequences.iter().map(|(map, sequence)| scene.embedded(*map, &sequence.folder).into()).collect();
        Ok(Writer { files: self, scenes, inputs_checksum })
    }

    pub(super) fn patterns(&self) -> Vec<PathBuf> {
        self.sequences.iter().map(|(_, sequence)| sequence.pattern()).collect()
    }

    pub(super) fn leftovers(&self, frames: u32) -> Vec<PathBuf> {
        let past_the_end = |(_, sequence): &(Map, Sequence)| {
            let mut indices: Vec<u32> =
                names_in(&sequence.folder).filter_map(|name| sequence.index_of(&name)).collect();
            indices.sort_unstable();
            indices.into_iter().filter(|&index| index >= frames).map(|index| sequence.path(index)).collect::<Vec<_>>()
        };
        self.sequences.iter().flat_map(past_the_end).collect()
    }
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok())
}

impl Writer<'_> {
    pub(super) fn jobs(&self, resume: bool, mut proceed: impl FnMut() -> ControlFlow<()>) -> Result<Vec<Job>> {
        let job = |&index: &u32| {
            let mut maps = Vec::new();
            for (map, path, label) in self.files_of(index) {
                let is_done = resume && png::is_current(&path, &label);
                if !is_done && !maps.contains(&map) {
                    maps.push(map);
                }
            }
            (!maps.is_empty()).then_some(Job { index, maps })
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

    pub(super) fn write(&self, index: u32, map: Map, frame: &Frame) -> Result<()> {
        self.files_of(index)
            .filter(|file| file.0 == map)
            .try_for_each(|(_, path, label)| png::write(&path, frame, Some(&label)))
    }

    fn files_of(&self, index: u32) -> impl Iterator<Item = (Map, PathBuf, Label)> {
        (self.files.sequences.iter().zip(&self.scenes)).map(move |((map, sequence), scene)| {
            (*map, sequence.path(index), Label::new(scene.clone(), index, self.inputs_checksum))
        })
    }
}
