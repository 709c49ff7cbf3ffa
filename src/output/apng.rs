//! Animated PNG: lossless, with exact timing and full alpha.

use std::{fs::File, io::BufWriter, path::Path};

use super::{
    Clip, Stream,
    atomic::Draft,
    png::{Label, encoder, io_error},
};
use crate::{error::Result, frame::Frame};

pub(super) struct Apng {
    writer: png::Writer<BufWriter<File>>,
    draft: Draft,
}

impl Apng {
    pub(super) fn new(path: &Path, clip: &Clip, label: &Label) -> Result<Self> {
        let draft = Draft::new(path)?;
        let file = draft.writer()?;
        let start = || {
            let mut encoder = encoder(file, clip.size, clip.format, clip.map.is_srgb(), Some(label))?;
            encoder.set_animated(clip.frames as u32, clip.params.plays.into())?;
            let (numerator, denominator) = delay(clip.fps);
            encoder.set_frame_delay(numerator, denominator)?;
            // Otherwise a transparent frame would show the last one through it.
            encoder.set_blend_op(png::BlendOp::Source)?;
            encoder.write_header()
        };
        Ok(Self { writer: start().map_err(|error| draft.error(io_error(error)))?, draft })
    }
}

/// The seconds of one frame, as the nearest fraction of 16-bit numbers.
fn delay(fps: f64) -> (u16, u16) {
    let fractions = (1..=1001)
        .map(|numerator: u16| (numerator, (f64::from(numerator) * fps).round().clamp(1.0, u16::MAX.into()) as u16));
    let error =
        |&(numerator, denominator): &(u16, u16)| (f64::from(denominator) / f64::from(numerator) - fps).abs().to_bits();
    fractions.min_by_key(error).unwrap_or((1, 30))
}

impl Stream for Apng {
    fn push(&mut self, frame: &Frame) -> Result<()> {
        self.writer.write_image_data(frame.bytes()).map_err(|error| self.draft.error(io_error(error)))
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.writer.finish().map_err(|error| self.draft.error(io_error(error)))?;
        self.draft.commit()
    }
}
