//! Keeps several sections in flight.

use std::{collections::VecDeque, sync::Arc, time::Instant};

use super::{
    Renderer,
    assembly::{Assembly, Drawn},
    drawing::{Pixels, Room, Take, Turn},
    prep::{Prep, Step},
};
use crate::{error::Result, gpu::Staged};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Delivery {
    Pixels,
    /// The pixels stay on the device, to time the drawing alone.
    Nothing,
}

/// A section of a take.
struct Task {
    step: Step,
    section: usize,
    coarsenings: u32,
    /// Nothing is launched behind one that has run short of room. If a later take overtook it again, its sections could
    /// take turns at having room for ever.
    has_run_short: bool,
}

impl Task {
    /// One for each of the first sections of a take.
    fn first(step: Step, count: usize) -> impl DoubleEndedIterator<Item = Self> {
        (0..count).map(move |section| Self { step: step.clone(), section, coarsenings: 0, has_run_short: false })
    }
}

struct Flight {
    task: Task,
    pixels: Vec<Staged>,
    demand: Option<Staged>,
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
        let all_sections = |step: Step| Task::first(step.clone(), step.take.sections.len());
        let mut tasks = preps.flat_map(Prep::steps).flat_map(all_sections).fuse();
        let (mut again, mut flights, mut assembly) = (VecDeque::new(), VecDeque::new(), Assembly::default());
        loop {
            let must_wait = self.gpu.is_full() || flights.back().is_some_and(|last: &Flight| last.task.has_run_short);
            let next = if must_wait { None } else { again.pop_front().or_else(|| tasks.next()) };
            let started = Instant::now();
            if let Some(task) = next {
                flights.push_back(self.launch(task, delivery)?);
                assembly.drawn.drawing += started.elapsed();
                continue;
            }
            let Some(flight) = flights.pop_front() else { return Ok(()) };
            let room = self.land(&flight, &mut assembly)?;
            let mut task = flight.task;
            if room == Room::Exhausted {
                task.coarsenings += 1;
                self.has_coarsened = true;
            }
            if room != Room::Enough {
                task.has_run_short = true;
                // The later ones had no more room than this one.
                self.gpu.discard_flights()?;
                // Another take's first section has replaced what this one's sections share, such as its shadows.
                let is_overtaken = flights.iter().any(|flight| flight.task.section == 0);
                let earlier = Task::first(task.step.clone(), if is_overtaken { task.section } else { 0 });
                let redone = earlier.chain([task]).chain(flights.drain(..).map(|flight| flight.task));
                redone.rev().for_each(|task| again.push_front(task));
            } else if task.section + 1 == task.step.take.sections.len() {
                let drawn = assembly.end_take(&task.step);
                drop(task);
                drawn.map_or(Ok(()), &mut deliver)?;
            }
        }
    }

    fn launch(&mut self, task: Task, delivery: Delivery) -> Result<Flight> {
        let flight = self.gpu.submit(|recorder| {
            let Take { drawing, sections, .. } = &*task.step.take;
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

    /// Copies a section into `assembly`, if it had enough room.
    fn land(&mut self, Flight { task, pixels, demand }: &Flight, assembly: &mut Assembly) -> Result<Room> {
        let (take, started) = (&task.step.take, Instant::now());
        self.gpu.receive(|downloaded| {
            assembly.drawn.drawing += started.elapsed();
            let room = demand.as_ref().map(|demand| take.drawing.make_room(&mut self.kept, demand.bytes(downloaded)));
            if let Some(short @ (Room::Grown | Room::Exhausted)) = room {
                return short;
            }
            let (section, started) = (take.sections[task.section], Instant::now());
            if task.section == 0 {
                assembly.start_take(&task.step);
            }
            for (frame, download) in assembly.landed.iter_mut().zip(pixels) {
                frame.paste(section.origin, section.size, download.rows(downloaded));
            }
            assembly.drawn.readback += started.elapsed();
            Room::Enough
        })
    }
}
