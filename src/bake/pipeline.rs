//! Overlaps the stages of a bake: one thread simulates ahead, the caller's draws, some encode frames in any order, and
//! one feeds the streams in order. The queues between them are bounded, so memory does not grow with the frames.

use std::{
    ops::ControlFlow,
    sync::{Arc, LazyLock},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{RecvTimeoutError, SendTimeoutError, Sender, bounded, unbounded};
use rayon::prelude::*;

use super::{
    StageTimes,
    writer::{Job, Streams, Writer},
};
use crate::{
    error::{Error, Result},
    frame::{Frame, RawFrame},
    map::Layer,
    output::Process,
    render::{Delivery, Drawn, Prep, Renderer},
    scene::Prepared,
};

/// Encoders are limited so that, between them, they hold about this many pixels at most.
const ENCODING_PIXELS: usize = 100_000_000;
/// While a stream keeps the bake waiting, the caller is asked this often whether to go on.
const PATIENCE: Duration = Duration::from_millis(50);

/// Whichever thread first needs a frame converts it, so the device's thread never does.
type LazyFrame = LazyLock<Frame, Box<dyn FnOnce() -> Frame + Send>>;
type Layers = Arc<[(Layer, LazyFrame)]>;

/// Fails to cancel the bake. It is told how many jobs are done.
type Report<'a> = &'a mut dyn FnMut(usize) -> Result<()>;

/// `progress` is told how many jobs are done.
pub(super) fn run(
    renderer: &mut Renderer,
    prepared: &Prepared,
    writer: &Writer<'_>,
    mut streams: Streams,
    jobs: &[Job],
    mut progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<StageTimes> {
    let processes: Vec<_> = streams.iter().filter_map(|(_, stream)| stream.process()).collect();
    let report: Report<'_> = &mut |done| {
        // A thread that waits for one of these could not end otherwise.
        progress(done).continue_value().ok_or(Error::Canceled).inspect_err(|_| processes.iter().for_each(Process::stop))
    };
    let times = run_jobs(renderer, prepared, writer, &mut streams, jobs, report)?;
    for (_, stream) in streams {
        if stream.process().is_some() { watched(|| stream.finish(), || report(jobs.len())) } else { stream.finish() }?;
    }
    Ok(times)
}

fn run_jobs(
    renderer: &mut Renderer,
    prepared: &Prepared,
    writer: &Writer<'_>,
    streams: &mut Streams,
    jobs: &[Job],
    report: Report<'_>,
) -> Result<StageTimes> {
    let mut times = StageTimes::default();
    // A resumed frame draws the layers that it has too, so that it goes through the same pipelines as in one run.
    let (all_layers, tuning) = (writer.layers(), renderer.gpu.tuning);
    let simulate =
        |job: &Job, spent: &mut Duration| timed(spent, || Prep::new(prepared, job.index, &all_layers, tuning));
    let encode = |job: &Job, layers: &Layers, spent: &mut Duration| {
        timed(spent, || writer.write(job, |layer| frame_of(layers, layer)))
    };

    report(0)?;
    let threads = rayon::current_num_threads();
    if threads == 1 {
        for (done, job) in (1..).zip(jobs) {
            let layers = take_layers(renderer.draw(simulate(job, &mut times.simulate))?, &mut times);
            encode(job, &layers, &mut times.encode)?;
            if !streams.is_empty() {
                timed(&mut times.encode, || watched(|| feed(streams, &layers), || report(done - 1)))?;
            }
            report(done)?;
        }
        return Ok(times);
    }

    // Returning early drops this thread's ends of the queues, which ends the other threads.
    thread::scope(|scope| {
        let (prep_sender, preps) = bounded(0);
        let simulator = scope.spawn(move || {
            let mut spent = Duration::ZERO;
            jobs.iter().try_for_each(|job| prep_sender.send(Arc::new(simulate(job, &mut spent))).ok());
            spent
        });

        let (stream_sender, to_stream) = bounded(0);
        let stream_sender = (!streams.is_empty()).then_some(stream_sender);
        let feeder = scope.spawn(move || {
            let mut spent = Duration::ZERO;
            to_stream.into_iter().try_for_each(|layers| timed(&mut spent, || feed(streams, &layers))).map(|()| spent)
        });

        let ((encoder_sender, to_encode), (result_sender, results)) = (bounded(0), unbounded());
        let encoders = (ENCODING_PIXELS / prepared.settings().size.pixels()).clamp(1, threads);
        for (to_encode, result_sender) in std::iter::repeat_n((to_encode, result_sender), encoders) {
            scope.spawn(move || {
                for (job, layers) in to_encode {
                    let mut spent = Duration::ZERO;
                    // After a failure elsewhere nobody listens, and the queue is about to close.
                    result_sender.send(encode(job, &layers, &mut spent).map(|()| spent)).ok();
                }
            });
        }

        let (mut in_order, mut done, mut is_queue_broken) = (jobs.iter(), 0, false);
        let drawing = renderer.draw_all(preps.into_iter(), Delivery::Pixels, |drawn| {
            let layers = take_layers(drawn, &mut times);
            let is_fed = stream_sender.as_ref().map_or(Ok(true), |sender| offer(sender, &layers, || report(done)))?;
            is_queue_broken = !is_fed || in_order.next().is_none_or(|job| encoder_sender.send((job, layers)).is_err());
            for spent in results.try_iter() {
                times.encode += spent?;
                done += 1;
            }
            if is_queue_broken { Err(Error::Canceled) } else { report(done) }
        });
        // If a queue broke, the thread at its other end says why.
        if !is_queue_broken {
            drawing?;
        }
        drop((encoder_sender, stream_sender));
        for spent in results {
            times.encode += spent?;
            done += 1;
            report(done)?;
        }
        times.encode += watched(|| joined(feeder), || report(done))?;
        times.simulate += joined(simulator);
        Ok(times)
    })
}

fn take_layers(drawn: Drawn, times: &mut StageTimes) -> Layers {
    times.draw += drawn.drawing;
    times.readback += drawn.readback;
    let lazily = |raw: RawFrame| LazyFrame::new(Box::new(|| raw.finish()));
    drawn.frames.into_iter().map(|(layer, raw)| (layer, lazily(raw))).collect()
}

fn frame_of(layers: &Layers, wanted: Layer) -> &Frame {
    &layers.iter().find(|(layer, _)| *layer == wanted).expect("every target's layers are drawn").1
}

fn feed(streams: &mut Streams, layers: &Layers) -> Result<()> {
    streams.par_iter_mut().try_for_each(|(layer, stream)| stream.push(frame_of(layers, *layer)))
}

/// Sends once the other end is ready, unless `proceed` fails first. Returns false if that end has gone.
fn offer(sender: &Sender<Layers>, layers: &Layers, mut proceed: impl FnMut() -> Result<()>) -> Result<bool> {
    loop {
        match sender.send_timeout(layers.clone(), PATIENCE) {
            Err(SendTimeoutError::Timeout(_)) => proceed()?,
            sent => return Ok(sent.is_ok()),
        }
    }
}

/// Does `work` on another thread, and calls `proceed` meanwhile. If that fails, it must also make the work end.
fn watched<T: Send>(work: impl FnOnce() -> Result<T> + Send, mut proceed: impl FnMut() -> Result<()>) -> Result<T> {
    thread::scope(|scope| {
        let (working, ended) = bounded::<()>(0);
        let worker = scope.spawn(move || {
            let _working = working;
            work()
        });
        while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            proceed()?;
        }
        joined(worker)
    })
}

/// Adds the time that `work` takes to `spent`.
fn timed<T>(spent: &mut Duration, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    *spent += started.elapsed();
    result
}

fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
