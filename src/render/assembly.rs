//! Puts a frame together from its takes.

use std::time::Duration;

use super::prep::{Role, Step};
use crate::{
    frame::{Frame, RawFrame, Sum},
    map::Layer,
};

/// One frame's layers, not yet converted.
#[derive(Default)]
pub(crate) struct Drawn {
    pub(crate) frames: Vec<(Layer, RawFrame)>,
    /// The time spent recording and waiting, and that spent copying out of the adapter's memory.
    pub(crate) drawing: Duration,
    pub(crate) readback: Duration,
}

impl Drawn {
    pub(crate) fn finish(self) -> Vec<Frame> {
        self.frames.into_iter().map(|(_, raw)| raw.finish()).collect()
    }
}

#[derive(Default)]
pub(super) struct Assembly {
    pub(super) drawn: Drawn,
    /// For each layer of the take that is coming back.
    pub(super) landed: Vec<RawFrame>,
    /// For each layer of the patch that is being blurred.
    sums: Vec<Sum>,
}

impl Assembly {
    pub(super) fn start_take(&mut self, Step { prep, take, .. }: &Step) {
        self.landed = take.layers.iter().map(|&layer| RawFrame::new(take.size, prep.encoding_of(layer))).collect();
    }

    /// Returns the frame, if that was its last.
    pub(super) fn end_take(&mut self, Step { prep, take, role, ends_frame }: &Step) -> Option<Drawn> {
        let (landed, frames) = (std::mem::take(&mut self.landed), &mut self.drawn.frames);
        if frames.is_empty() {
            let empty =
                prep.layers.iter().map(|(layer, encoding)| (*layer, RawFrame::new(prep.size, encoding.clone())));
            frames.extend(empty);
        }
        let frames = frames.iter_mut().filter(|(layer, _)| take.layers.contains(layer)).map(|(_, frame)| frame);
        match *role {
            Role::Sharp => frames.zip(landed).for_each(|(frame, landed)| *frame = landed),
            Role::Summed { corner, ends_patch } => {
                self.sums.resize_with(landed.len(), Sum::default);
                self.sums.iter_mut().zip(&landed).for_each(|(sum, landed)| sum.add(landed));
                if ends_patch {
                    frames.zip(self.sums.drain(..)).for_each(|(frame, sum)| sum.paste_mean(frame, corner));
                }
            }
        }
        let drawn = ends_frame.then(|| std::mem::take(&mut self.drawn))?;
        Some(Drawn { frames: prep.delivered(drawn.frames), ..drawn })
    }
}
