//! Overlaps the stages of a bake: one thread simulates ahead, the caller's draws, and others encode.
//! The queues between them are bounded, so memory does not grow with the number of frames.

use std::{
    ops::ControlFlow,
    sync::{Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use super::{
    StageTimes,
    files::{Job, Writer},
};
use crate::{
    error::{Error, Result},
    frame::{Frame, Map},
    render::{Plan, Renderer},
    scene::Prepared,
};

/// Encoders are limited so that, between them, they hold about this many pixels at most.
const ENCODING_PIXELS: usize = 100_000_000;

/// `progress` is told how many jobs are done.
pub(super) fn run(
    renderer: &mut Renderer,
    prepared: &Prepared,
    writer: &Writer<'_>,
    jobs: &[Job],
    mut progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<StageTimes> {
    let mut times = StageTimes::default();
    let mut report = |done| if progress(done).is_break() { Err(Error::Canceled) } else { Ok(()) };
    let simulate = |job: &Job| timed(|| Plan::new(prepared, job.index, &job.maps));
    let mut draw = |(plan, spent): (Plan, Duration), times: &mut StageTimes| {
        let (drawn, total) = timed(|| renderer.draw(&plan));
        let drawn = drawn?;
        times.simulate += spent;
        times.draw += total - drawn.readback;
        times.readback += drawn.readback;
        Ok::<_, Error>(drawn.frames)
    };
    let encode = |index: u32, frames: Vec<(Map, Frame)>| {
        let (result, spent) = timed(|| frames.iter().try_for_each(|(map, frame)| writer.write(index, *map, frame)));
        result.map(|()| spent)
    };

    report(0)?;
    let threads = rayon::current_num_threads();
    if threads == 1 {
        for (done, job) in (1..).zip(jobs) {
            let frames = draw(simulate(job), &mut times)?;
            times.encode += encode(job.index, frames)?;
            report(done)?;
        }
        return Ok(times);
    }

    let (drawn_sender, drawn) = mpsc::sync_channel(0);
    let drawn = Mutex::new(drawn);
    thread::scope(|scope| {
        let (plan_sender, plans) = mpsc::sync_channel(0);
        scope.spawn(move || jobs.iter().try_for_each(|job| plan_sender.send(simulate(job)).ok()));

        let (result_sender, results) = mpsc::channel();
        for _ in 0..(ENCODING_PIXELS / prepared.settings().size.pixels()).clamp(1, threads) {
            let (result_sender, drawn) = (result_sender.clone(), &drawn);
            scope.spawn(move || {
                while let Some((index, frames)) = drawn.lock().ok().and_then(|drawn| drawn.recv().ok()) {
                    // After a failure elsewhere nobody listens, and the queue is about to close.
                    result_sender.send(encode(index, frames)).ok();
                }
            });
        }
        drop(result_sender);

        // Returning early drops this sender and `plans`, which ends the other threads.
        let drawn_sender = drawn_sender;
        let mut done = 0;
        for (job, plan) in jobs.iter().zip(plans) {
            if drawn_sender.send((job.index, draw(plan, &mut times)?)).is_err() {
                break;
            }
            for spent in results.try_iter() {
                times.encode += spent?;
                done += 1;
            }
            report(done)?;
        }
        drop(drawn_sender);
        for spent in results {
            times.encode += spent?;
            done += 1;
            report(done)?;
        }
        Ok(times)
    })
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}
