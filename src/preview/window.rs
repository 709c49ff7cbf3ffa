//! The window and its events. It sleeps until something happens or something is due.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::{StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow},
    window::{Window, WindowId},
};

use super::{
    screen::{Screen, Shown},
    studio::Studio,
    times::Stopwatch,
    ui,
};
use crate::error::{Error, Result};

const FIRST_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
const SMALLEST_SIZE: LogicalSize<u32> = LogicalSize::new(820, 400);

pub(super) struct App {
    pub(super) studio: Studio,
    pub(super) on_open: Option<Box<dyn FnOnce()>>,
    pub(super) stopwatch: Stopwatch,
    pub(super) failure: Option<Error>,
    pub(super) open: Option<Open>,
}

pub(super) struct Open {
    screen: Screen,
    input: egui_winit::State,
    window: Arc<Window>,
    title: String,
    is_hidden: bool,
    has_presented: bool,
}

impl Open {
    /// The input up to the first press of a button; the rest waits for the next redraw. A slider ignores
    /// a press and a release that come together, as a tap's do when frames are slow.
    fn take_input(&mut self) -> egui::RawInput {
        let mut input = self.input.take_egui_input(&self.window);
        let is_press = |event: &egui::Event| matches!(event, egui::Event::PointerButton { pressed: true, .. });
        if let Some(press) = input.events.iter().position(is_press) {
            self.input.egui_input_mut().events = input.events.split_off(press + 1);
            self.window.request_redraw();
        }
        input
    }
}

impl App {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Open> {
        let title = self.studio.title();
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(FIRST_SIZE)
            .with_min_inner_size(SMALLEST_SIZE);
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|error| Error::Window(format!("cannot open a window: {error}")))?,
        );
        self.furnish(event_loop, window, title)
    }

    /// Gives a window its device and its interface.
    fn furnish(&self, event_loop: &ActiveEventLoop, window: Arc<Window>, title: String) -> Result<Open> {
        let screen = Screen::new(window.clone(), event_loop.owned_display_handle(), &self.studio.adapter)?;
        let input = egui_winit::State::new(
            ui::context(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            None,
        );
        Ok(Open { screen, input, window, title, is_hidden: false, has_presented: false })
    }

    /// After the window's device has failed. One that fails before it has shown anything is not tried again.
    fn reopen(&mut self, event_loop: &ActiveEventLoop, error: Error) -> Result<Option<Duration>> {
        let Some(Open { screen, window, title, .. }) = self.open.take_if(|open| open.has_presented) else {
            return Err(error);
        };
        // A window can have only one surface.
        drop(screen);
        let reopened = self.furnish(event_loop, window, title);
        self.open = Some(reopened.map_err(|why| {
            Error::Window(format!(
                "{error}
It cannot be opened again: {why}"
            ))
        })?);
        Ok(Some(Duration::ZERO))
    }

    /// Returns how soon the next redraw is due, if nothing happens.
    fn redraw(&mut self) -> Result<Option<Duration>> {
        let (Some(open), studio) = (&mut self.open, &mut self.studio) else { return Ok(None) };
        let started = Instant::now();
        let last_serial = studio.monitor.serial;
        let reload_in = studio.catch_up(started);

        let context = open.input.egui_ctx().clone();
        let output = context.run_ui(open.take_input(), |root| ui::show(root, studio));
        open.input.handle_platform_output(&open.window, output.platform_output);
        // Before presenting, so that the next picture is drawn meanwhile.
        let picture_in = studio.order_picture(started);
        if open.title != studio.title() {
            open.title = studio.title();
            open.window.set_title(&open.title);
        }

        let shown = studio.monitor.shown.as_ref().map(|(picture, is_draft)| Shown {
            serial: studio.monitor.serial,
            frame: &picture.frame,
            area: studio.canvas.area_of(picture.prepared.settings().size, picture.crop),
            clip: studio.canvas.area,
            is_crisp: !is_draft || picture.crop.picture == picture.prepared.settings().size,
        });
        let size = shown.as_ref().map(|shown| [shown.frame.width(), shown.frame.height()]);
        open.screen.present(
            shown,
            &context.tessellate(output.shapes, output.pixels_per_point),
            output.textures_delta,
            output.pixels_per_point,
        )?;
        open.has_presented = true;

        match (studio.playback.is_playing(), size.filter(|_| studio.monitor.serial != last_serial)) {
            (true, Some(size)) => self.stopwatch.moving(Instant::now(), size),
            (false, None) if !studio.monitor.is_busy() => self.stopwatch.still(started.elapsed()),
            _ => {}
        }
        let interface_in = output.viewport_output.get(&egui::ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        Ok([reload_in, picture_in, interface_in].into_iter().flatten().min())
    }

    /// A hidden window draws nothing, and catches up when it shows again.
    fn request_redraw(&self) {
        if let Some(open) =
            self.open.as_ref().filter(|open| !open.is_hidden && open.window.is_minimized() != Some(true))
        {
            open.window.request_redraw();
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.failure.get_or_insert(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.fail(event_loop, error),
            }
        }
        self.on_open.take().into_iter().for_each(|on_open| on_open());
        self.request_redraw();
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.request_redraw();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.request_redraw();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::RedrawRequested => match self.redraw().or_else(|error| match error {
                Error::Gpu(_) => self.reopen(event_loop, error),
                other => Err(other),
            }) {
                Ok(wait) => event_loop.set_control_flow(
                    wait.and_then(|wait| Instant::now().checked_add(wait))
                        .map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
                ),
                Err(error) => self.fail(event_loop, error),
            },
            WindowEvent::CloseRequested => {
                self.studio.quit();
                open.window.set_minimized(false);
                open.window.request_redraw();
            }
            event => {
                if let WindowEvent::Occluded(is_hidden) = event {
                    open.is_hidden = is_hidden;
                }
                if open.input.on_window_event(&open.window, &event).repaint {
                    self.request_redraw();
                }
            }
        }
        if self.studio.is_closing {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still there.
        self.open = None;
    }
}
