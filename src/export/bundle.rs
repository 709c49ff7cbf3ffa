//! Files that appear together, or not at all.

use std::path::{Path, PathBuf};

use crate::{
    error::{Error, Result},
    frame::Frame,
    output::{
        atomic::{self, Draft},
        png,
    },
};

#[derive(Default)]
pub(super) struct Bundle(Vec<(PathBuf, Vec<u8>)>);

impl Bundle {
    pub(super) fn add(&mut self, path: &Path, contents: Vec<u8>) {
        self.0.push((path.to_owned(), contents));
    }

    pub(super) fn add_picture(&mut self, path: &Path, frame: &Frame, is_srgb: bool) -> Result<()> {
        let mut bytes = Vec::new();
        png::encode(&mut bytes, frame, is_srgb, None).map_err(Error::writing(path))?;
        self.add(path, bytes);
        Ok(())
    }

    /// None of the files may be one of `inputs`. Returns their paths.
    pub(super) fn write(self, inputs: &[PathBuf]) -> Result<Vec<PathBuf>> {
        self.0.iter().try_for_each(|(path, _)| atomic::check_target(path, inputs))?;
        self.0.iter().try_for_each(|(path, _)| atomic::create_parent(path).map(drop))?;
        if let [(path, bytes)] = &self.0[..] {
            // One file may be a pipe, which a draft cannot replace.
            atomic::replace(path, |file| file.write_all(bytes))?;
        } else {
            let drafts: Result<Vec<Draft>> = self.0.iter().map(|(path, bytes)| Draft::holding(path, bytes)).collect();
            drafts?.into_iter().try_for_each(Draft::commit)?;
        }
        Ok(self.0.into_iter().map(|(path, _)| path).collect())
    }
}
