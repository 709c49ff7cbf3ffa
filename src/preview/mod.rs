//! The live preview.
//!
//! `studio` holds the state: an `editor` for the scene, a `playback` for the playhead, a `canvas` for
//! pan and zoom, and a `monitor` that asks a `painter` thread for pictures. `gestures` and `keying` turn what
//! the user does into changes of keys. None of those knows of a window.
//! `ui` lays the controls out, `screen` presents, and `window` runs the events.

mod baking;
mod canvas;
mod editor;
mod gallery;
mod gestures;
mod keying;
mod monitor;
mod opening;
mod pace;
mod painter;
mod phases;
mod picker;
mod playback;
mod screen;
mod shell;
mod sighting;
mod studio;
#[cfg(test)]
mod tests;
mod times;
mod ui;
mod watch;
mod window;

use std::{fmt, panic};

pub use times::PreviewTimes;
use winit::event_loop::{EventLoop, EventLoopProxy};

use crate::{
    error::{Error, Result},
    render::Renderer,
    scene::Scene,
};
use editor::Editor;
use studio::Studio;

const INSTEAD: &str = "`emberwood render` draws frames to files, and needs no display.";

/// A window in which to find a look, save it, and bake it.
#[must_use = "a preview does nothing until it is run"]
pub struct Preview {
    scene: Scene,
    adapter: Option<String>,
    on_open: Option<Box<dyn FnOnce()>>,
}

/// Lets another thread have the window redrawn.
#[derive(Clone)]
struct Waker(EventLoopProxy<()>);

impl Waker {
    fn wake(&self) {
        // If the window has closed, there is nothing to wake.
        self.0.send_event(()).ok();
    }
}

impl Preview {
    /// A preview of `scene`. If it came from a file, it reloads when that is saved.
    pub fn new(scene: Scene) -> Self {
        Self { scene, adapter: None, on_open: None }
    }

    /// Draws on this adapter, named as for [`Renderer::with_adapter`].
    pub fn adapter(mut self, name: impl AsRef<str>) -> Self {
        self.adapter = Some(name.as_ref().to_owned());
        self
    }

    /// Calls `on_open` once the window and its drivers have started.
    pub fn on_open(mut self, on_open: impl FnOnce() + 'static) -> Self {
        self.on_open = Some(Box::new(on_open));
        self
    }

    /// Opens the window, and returns when it is closed. Call it on the main thread, once in a process.
    pub fn run(self) -> Result<PreviewTimes> {
        self.scene.prepare()?;
        let editor = Editor::new(self.scene)?;
        let event_loop = event_loop()?;
        let renderer = self.adapter.as_deref().map_or_else(Renderer::new, Renderer::with_adapter)?;
        let studio = Studio::new(editor, renderer, Waker(event_loop.create_proxy()));
        let mut app =
            window::App { studio, on_open: self.on_open, stopwatch: Default::default(), failure: None, open: None };
        let ended = event_loop.run_app(&mut app).map_err(|error| Error::Window(format!("the window failed: {error}")));
        match app.failure.take().map_or(ended, Err) {
            Ok(()) => Ok(app.stopwatch.times()),
            Err(error) => Err(Error::Window(format!("{error}{}", app.studio.rescue()))),
        }
    }
}

fn event_loop() -> Result<EventLoop<()>> {
    // winit panics if a keyboard library is missing.
    match panic::catch_unwind(EventLoop::new) {
        Ok(Ok(event_loop)) => Ok(event_loop),
        Ok(Err(error)) => {
            // The reason follows a place in winit's source.
            let error = error.to_string();
            Err(Error::Window(format!(
                "there is no display to open a window on: {}\n{INSTEAD}",
                error.split_once(": ").map_or(&*error, |parts| parts.1)
            )))
        }
        Err(_) => Err(Error::Window(format!(
            "the window system could not start. On Debian or Ubuntu: sudo apt install libxkbcommon-x11-0\n{INSTEAD}"
        ))),
    }
}

impl fmt::Debug for Preview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preview").field("scene", &self.scene).finish_non_exhaustive()
    }
}
