//! Keeps several sections in flight, and puts frames together as they come back.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    Renderer,
    drawing::{Pixels, Prep},
};
use crate::{error::Result, frame::RawFrame, gpu::Download, map::Layer};

/// One frame's layers, not yet converted.
#[derive(Default)]
pub(crate) struct Drawn {
    pub(crate) frames: Vec<(Layer, RawFrame)>,
    /// The time spent recording and waiting, and that spent copying out of the adapter's memory.
    pub(crate) drawing: Duration,
    pub(crate) readback: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Delivery {
    Pixels,
    /// The pixels stay on the device, to time the drawing alone.
    Nothing,
}

/// A section of a frame.
struct Turn {
    prep: Arc<Prep>,
    section: usize,
}

struct Flight {
    turn: Turn,
    pixels: Vec<Download>,
    demand: Option<Download>,
}

impl Renderer {
    /// Draws each frame, and hands it to `deliver` in the same order.
    pub(crate) fn draw_all(
        &mut self,
        preps: impl Iterator<Item = Arc<Prep>>,
        delivery: Delivery,
        mut deliver: impl FnMut(Drawn) -> Result<()>,
    ) -> Result<()> {
        // A run that failed or was canceled may have left some.
        self.gpu.discard_flights()?;
        let mut turns = preps
            .flat_map(|prep| (0..prep.sections.len()).map(move |section| Turn { prep: prep.clone(), section }))
            .fuse();
        let (mut again, mut flights, mut drawn) = (VecDeque::new(), VecDeque::new(), Drawn::default());
        loop {
            let next = if self.gpu.is_full() { None } else { again.pop_front().or_else(|| turns.next()) };
            let started = Instant::now();
            if let Some(turn) = next {
                flights.push_back(self.launch(turn, delivery)?);
                drawn.drawing += started.elapsed();
                continue;
            }
            let Some(flight) = flights.pop_front() else { return Ok(()) };
            if !self.land(&flight, &mut drawn)? {
                // The later ones had no more room than this one.
                self.gpu.discard_flights()?;
                flights.push_front(flight);
                flights.drain(..).rev().for_each(|flight| again.push_front(flight.turn));
            } else if flight.turn.section + 1 == flight.turn.prep.sections.len() {
                drop(flight);
                deliver(std::mem::take(&mut drawn))?;
            }
        }
    }

    fn launch(&mut self, turn: Turn, delivery: Delivery) -> Result<Flight> {
        let flight = self.gpu.submit(|recorder| {
            let Prep { drawing, sections, .. } = &*turn.prep;
            let recorded = drawing.record(recorder, &mut self.kept, sections, turn.section)?;
            let size = sections[turn.section].size;
            let download = |pixels: &Pixels| match *pixels {
                Pixels::Texture(ref view) => recorder.download_texture(view, size),
                Pixels::Buffer { ref buffer, offset, row_bytes } => {
                    recorder.download_buffer(buffer, offset, row_bytes, size.y)
                }
            };
            let pixels = recorded.pixels.iter().filter(|_| delivery == Delivery::Pixels).map(download).collect();
            Ok(Flight { turn, pixels, demand: recorded.demand })
        });
        // Nothing of a failed recording was sent, so what it kept may hold nothing.
        flight.inspect_err(|_| self.kept = Box::new(()))
    }

    /// Copies a section into `drawn`. Returns false if it ran out of room, and must be drawn again.
    fn land(&mut self, Flight { turn, pixels, demand }: &Flight, drawn: &mut Drawn) -> Result<bool> {
        let (prep, started) = (&turn.prep, Instant::now());
        self.gpu.receive(|downloaded| {
            drawn.drawing += started.elapsed();
            if let Some(demand) = demand
                && prep.drawing.make_room(&mut self.kept, demand.bytes(downloaded))?
            {
                return Ok(false);
            }
            let (section, started) = (prep.sections[turn.section], Instant::now());
            if turn.section == 0 {
                drawn.frames =
                    prep.layers.iter().map(|&(layer, format)| (layer, RawFrame::new(prep.size, format))).collect();
            }
            for ((_, frame), download) in drawn.frames.iter_mut().zip(pixels) {
                frame.paste(section.origin, section.size, download.rows(downloaded));
            }
            drawn.readback += started.elapsed();
            Ok(true)
        })?
    }
}
