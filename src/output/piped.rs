//! PNG frames on standard output, one after another. Each is the bytes that its file would be.

use std::{io::Write, path::Path};

use super::{
    Clip, Stream, atomic,
    png::{self, Label},
};
use crate::{error::Result, frame::Frame};

pub(super) struct Piped {
    is_srgb: bool,
    labels: std::vec::IntoIter<Label>,
}

impl Piped {
    pub(super) fn new(clip: &Clip, labels: Vec<Label>) -> Self {
        Self { is_srgb: clip.map.is_srgb(), labels: labels.into_iter() }
    }
}

impl Stream for Piped {
    fn push(&mut self, frame: &Frame) -> Result<()> {
        let encode = |stream: &mut dyn Write| png::encode(stream, frame, self.is_srgb, self.labels.next().as_ref());
        atomic::replace(Path::new("-"), encode)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}
