//! Overlaps the stages of a bake: one thread simulates ahead, the caller's draws, some encode frames in
//! any order, and one feeds the streams in order. The queues between them are bounded, so memory does
//! not grow with the number of frames.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use rayon::prelude::*;

use super::{
    StageTimes,
    writer::{Job, Streams, Writer},
};
use crate::{
    error::{Error, Result},
    frame::Frame,
    map::Layer,
    render::{Prep, Renderer},
    scene::Prepared,
};

/// Encoders are limited so that, between them, they hold about this many pixels at most.
const ENCODING_PIXELS: usize = 100_000_000;

type Layers = Arc<Vec<(Layer, Frame)>>;

/// `progress` is told how many jobs are done.
pub(super) fn run(
    renderer: &mut Renderer,
    prepared: &Prepared,
    writer: &Writer<'_>,
    streams: &mut Streams,
    jobs: &[Job],
    mut progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<StageTimes> {
    let mut times = StageTimes::default();
    let mut report = |done| if progress(done).is_break() { Err(Error::Canceled) } else { Ok(()) };
    let simulate = |job: &Job| timed(|| Ok(Prep::new(prepared, job.index, &job.layers)));
    let mut draw = |prepped: Result<(Prep, Duration)>, times: &mut StageTimes| {
        let (prep, spent) = prepped?;
        let (drawn, total) = timed(|| renderer.draw(&prep))?;
        times.simulate += spent;
        times.draw += total - drawn.readback;
        times.readback += drawn.readback;
        Ok::<Layers, Error>(drawn.frames.into())
    };
    let encode = |index: u32, layers: &Layers| {
        timed(|| layers.iter().try_for_each(|(layer, frame)| writer.write(index, *layer, frame)))
            .map(|((), spent)| spent)
    };

    report(0)?;
    let threads = rayon::current_num_threads();
    if threads == 1 {
        for (done, job) in (1..).zip(jobs) {
            let layers = draw(simulate(job), &mut times)?;
            times.encode += encode(job.index, &layers)? + feed(streams, &layers)?;
            report(done)?;
        }
        return Ok(times);
    }

    let (drawn_sender, drawn) = mpsc::sync_channel(0);
    let drawn = Mutex::new(drawn);
    thread::scope(|scope| {
        let (prep_sender, preps) = mpsc::sync_channel(0);
        scope.spawn(move || jobs.iter().try_for_each(|job| prep_sender.send(simulate(job)).ok()));

        let (stream_sender, to_stream) = mpsc::sync_channel(0);
        let stream_sender = (!streams.is_empty()).then_some(stream_sender);
        let feeder =
            scope.spawn(move || to_stream.into_iter().map(|layers| feed(streams, &layers)).sum::<Result<Duration>>());

        let (result_sender, results) = mpsc::channel();
        for _ in 0..(ENCODING_PIXELS / prepared.settings().size.pixels()).clamp(1, threads) {
            let (result_sender, drawn) = (result_sender.clone(), &drawn);
            scope.spawn(move || {
                while let Some((index, layers)) = drawn.lock().ok().and_then(|drawn| drawn.recv().ok()) {
                    // After a failure elsewhere nobody listens, and the queue is about to close.
                    result_sender.send(encode(index, &layers)).ok();
                }
            });
        }
        drop(result_sender);

        // Returning early drops the senders and `preps`, which ends the other threads.
        let drawn_sender = drawn_sender;
        let mut done = 0;
        for (job, prep) in jobs.iter().zip(preps) {
            let layers = draw(prep, &mut times)?;
            let is_stream_broken = stream_sender.as_ref().is_some_and(|sender| sender.send(layers.clone()).is_err());
            if is_stream_broken || drawn_sender.send((job.index, layers)).is_err() {
                break;
            }
            for spent in results.try_iter() {
                times.encode += spent?;
                done += 1;
            }
            report(done)?;
        }
        drop((drawn_sender, stream_sender));
        for spent in results {
            times.encode += spent?;
            done += 1;
            report(done)?;
        }
        times.encode += feeder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok(times)
    })
}

fn feed(streams: &mut Streams, layers: &Layers) -> Result<Duration> {
    let frames_of = |wanted: Layer| layers.iter().filter(move |(layer, _)| *layer == wanted);
    timed(|| {
        streams
            .par_iter_mut()
            .try_for_each(|(layer, stream)| frames_of(*layer).try_for_each(|(_, frame)| stream.push(frame)))
    })
    .map(|((), spent)| spent)
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, Duration)> {
    let started = Instant::now();
    Ok((work()?, started.elapsed()))
}
