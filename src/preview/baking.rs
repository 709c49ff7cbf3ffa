//! A bake that runs beside the window, on its own thread and its own device.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use super::Waker;
use crate::{
    bake::{Bake, Summary},
    error::{Error, Result},
    render::Renderer,
    scene::Scene,
};

#[derive(Default)]
struct Shared {
    done: AtomicUsize,
    total: AtomicUsize,
    is_canceled: AtomicBool,
    is_over: AtomicBool,
}

pub(super) struct Baking {
    shared: Arc<Shared>,
    thread: JoinHandle<Result<Summary>>,
}

impl Baking {
    /// `adapter` is a name for [`Renderer::with_adapter`].
    pub(super) fn start(scene: Scene, output: String, adapter: String, waker: Waker) -> Self {
        let shared = Arc::new(Shared { total: (scene.frames() as usize).into(), ..Shared::default() });
        let state = shared.clone();
        let thread = thread::spawn(move || {
            let bake = Bake::new(&scene).output(output).resume(true);
            let result = bake.check().and_then(|()| Renderer::with_adapter(&adapter)).and_then(|mut renderer| {
                bake.run_with_progress(&mut renderer, |progress| {
                    state.done.store(progress.done, Relaxed);
                    state.total.store(progress.total, Relaxed);
                    waker.wake();
                    if state.is_canceled.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                })
            });
            state.is_over.store(true, Relaxed);
            waker.wake();
            result
        });
        Self { shared, thread }
    }

    /// The frames that are done, and all of them.
    pub(super) fn progress(&self) -> [usize; 2] {
        [&self.shared.done, &self.shared.total].map(|count| count.load(Relaxed))
    }

    pub(super) fn is_over(&self) -> bool {
        self.shared.is_over.load(Relaxed)
    }

    pub(super) fn cancel(&self) {
        self.shared.is_canceled.store(true, Relaxed);
    }

    /// Waits for the end.
    pub(super) fn finish(self) -> Result<Summary> {
        self.thread.join().unwrap_or_else(|_| Err(Error::Gpu("the bake stopped unexpectedly".into())))
    }
}
