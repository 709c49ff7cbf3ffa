//! Keeps several sections in flight, and puts frames together as they come back.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    Renderer,
    drawing::{Pixels, Prep, Room, Turn},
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
struct Task {
    prep: Arc<Prep>,
    section: usize,
    coarsenings: u32,
}

struct Flight {
    task: Task,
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
        let mut tasks = preps
            .flat_map(|prep| {
                (0..prep.sections.len()).map(move |section| Task { prep: prep.clone(), section, coarsenings: 0 })
            })
            .fuse();
        let (mut again, mut flights, mut drawn) = (VecDeque::new(), VecDeque::new(), Drawn::default());
        loop {
            let next = if self.gpu.is_full() { None } else { again.pop_front().or_else(|| tasks.next()) };
            let started = Instant::now();
            if let Some(task) = next {
                flights.push_back(self.launch(task, delivery)?);
                drawn.drawing += started.elapsed();
                continue;
            }
            let Some(mut flight) = flights.pop_front() else { return Ok(()) };
            let room = self.land(&flight, &mut drawn)?;
            if room == Room::Exhausted {
                flight.task.coarsenings += 1;
                self.has_coarsened = true;
            }
            if room != Room::Enough {
                // The later ones had no more room than this one.
                self.gpu.discard_flights()?;
                flights.push_front(flight);
                flights.drain(..).rev().for_each(|flight| again.push_front(flight.task));
            } else if flight.task.section + 1 == flight.task.prep.sections.len() {
                drop(flight);
                deliver(std::mem::take(&mut drawn))?;
            }
        }
    }

    fn launch(&mut self, task: Task, delivery: Delivery) -> Result<Flight> {
        let flight = self.gpu.submit(|recorder| {
            let Prep { drawing, sections, .. } = &*task.prep;
            let recorded = drawing.record(
                recorder,
                &mut self.kept,
                Turn { sections, index: task.section, coarsenings: task.coarsenings },
            )?;
            let size = sections[task.section].size;
            let download = |pixels: &Pixels| match *pixels {
                Pixels::Texture(ref view) => recorder.download_texture(view, size),
                Pixels::Buffer { ref buffer, offset, row_bytes } => {
                    recorder.download_buffer(buffer, offset, row_bytes, size.y)
                }
            };
            let pixels = recorded.pixels.iter().filter(|_| delivery == Delivery::Pixels).map(download).collect();
            Ok(Flight { task, pixels, demand: recorded.demand })
        });
        // Nothing of a failed recording was sent, so what it kept may hold nothing.
        flight.inspect_err(|_| self.kept = Box::new(()))
    }

    /// Copies a section into `drawn`, if it had enough room.
    fn land(&mut self, Flight { task, pixels, demand }: &Flight, drawn: &mut Drawn) -> Result<Room> {
        let (prep, started) = (&task.prep, Instant::now());
        self.gpu.receive(|downloaded| {
            drawn.drawing += started.elapsed();
            let room = demand.as_ref().map(|demand| prep.drawing.make_room(&mut self.kept, demand.bytes(downloaded)));
            if let Some(short @ (Room::Grown | Room::Exhausted)) = room {
                return short;
            }
            let (section, started) = (prep.sections[task.section], Instant::now());
            if task.section == 0 {
                drawn.frames =
                    prep.layers.iter().map(|&(layer, format)| (layer, RawFrame::new(prep.size, format))).collect();
            }
            for ((_, frame), download) in drawn.frames.iter_mut().zip(pixels) {
                frame.paste(section.origin, section.size, download.rows(downloaded));
            }
            drawn.readback += started.elapsed();
            Room::Enough
        })
    }
}
