//! Files that appear together, or not at all.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{
    error::{Error, Result},
    frame::Frame,
    output::{Claims, atomic::Draft, engines::godot_import, png},
};

#[derive(Default)]
pub(super) struct Bundle(Vec<(PathBuf, Vec<u8>)>);

impl Bundle {
    pub(super) fn add(&mut self, path: &Path, contents: Vec<u8>) {
        self.0.push((path.to_owned(), contents));
    }

    pub(super) fn add_picture(&mut self, path: &Path, frame: &Frame, is_srgb: bool) -> Result<()> {
        self.add_written(path, |file| png::encode(file, frame, is_srgb, None))
    }

    /// A picture, with what keeps Godot from compressing it.
    pub(super) fn add_texture(&mut self, path: &Path, frame: &Frame, is_srgb: bool) -> Result<()> {
        self.add_picture(path, frame, is_srgb).inspect(|()| self.0.extend(godot_import(path)))
    }

    pub(super) fn add_written(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut bytes = Vec::new();
        write(&mut bytes).map_err(Error::writing(path))?;
        self.add(path, bytes);
        Ok(())
    }

    /// Returns their paths and their size.
    pub(super) fn write(self, claims: &Claims) -> Result<(Vec<PathBuf>, u64)> {
        let _held = claims.hold()?;
        let drafts: Result<Vec<Draft>> = self.0.iter().map(|(path, bytes)| Draft::holding(path, bytes)).collect();
        drafts?.into_iter().try_for_each(Draft::commit)?;
        let size = self.0.iter().map(|(_, bytes)| bytes.len() as u64).sum();
        Ok((self.0.into_iter().map(|(path, _)| path).collect(), size))
    }
}
