//! Draws the preview's pictures on a thread of its own, so that the window never waits for one.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::{
    error::{Error, Result},
    frame::{Crop, Frame},
    map::{Layer, Map},
    render::Renderer,
    scene::{Prepared, Scene},
};

pub(super) struct Order {
    pub(super) scene: Scene,
    /// Changes when the files that the scene names do.
    pub(super) files_revision: u64,
    pub(super) index: u32,
    pub(super) map: Map,
    pub(super) crop: Crop,
}

pub(super) struct Picture {
    pub(super) frame: Frame,
    pub(super) prepared: Prepared,
    pub(super) crop: Crop,
    pub(super) spent: Duration,
}

pub(super) struct Painter {
    orders: Sender<Order>,
    pictures: Receiver<Result<Picture>>,
    is_busy: bool,
    /// Last, so that `orders` has closed before it is waited for.
    _thread: Awaited,
}

/// A thread that is joined when this is dropped. One that is still in a driver when the process ends may crash it.
struct Awaited(Option<JoinHandle<()>>);

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

impl Painter {
    /// `on_picture` is called on the painter's thread, when there is one to take.
    pub(super) fn start(mut renderer: Renderer, on_picture: impl Fn() + Send + 'static) -> Self {
        let (orders, inbox) = mpsc::channel::<Order>();
        let (outbox, pictures) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut last = None;
            for order in inbox {
                if outbox.send(paint(&mut renderer, &order, &mut last)).is_ok() {
                    on_picture();
                }
            }
        });
        Self { orders, pictures, is_busy: false, _thread: Awaited(Some(thread)) }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub(super) fn order(&mut self, order: Order) {
        self.is_busy = self.orders.send(order).is_ok();
    }

    pub(super) fn take(&mut self) -> Option<Result<Picture>> {
        self.pictures.try_recv().ok().inspect(|_| self.is_busy = false)
    }
}

/// `last` is the files' revision, the crop and the scene that were last drawn.
fn paint(renderer: &mut Renderer, order: &Order, last: &mut Option<(u64, Crop, Prepared)>) -> Result<Picture> {
    let started = Instant::now();
    let &Order { ref scene, files_revision, index, map, crop } = order;
    let prepared = match last.as_ref().filter(|last| last.0 == files_revision) {
        Some((_, last_crop, prepared)) if *last_crop == crop && prepared.settings() == scene.settings() => {
            prepared.clone()
        }
        previous => scene.prepare_crop(crop, previous.map(|previous| &previous.2))?,
    };
    *last = Some((files_revision, crop, prepared.clone()));
    let draw = |renderer: &mut Renderer| renderer.draw_layer(&prepared, index, Layer::Map(map));
    let frame = match draw(renderer) {
        Err(error) if renderer.gpu.check().is_err() => reopen(renderer, &error).and_then(|()| draw(renderer)),
        drawn => drawn,
    }?;
    Ok(Picture { frame, prepared, crop, spent: started.elapsed() })
}

/// After its device has failed with `error`. If it cannot be opened, the next order tries again.
fn reopen(renderer: &mut Renderer, error: &Error) -> Result<()> {
    let reopened = Renderer::with_adapter(&renderer.adapter().to_string());
    *renderer = reopened.map_err(|why| Error::Gpu(format!("{error}\nIt cannot be opened again: {why}")))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::TryRecvError;

    use super::*;
    use crate::scene::fixtures::scene;

    #[test]
    fn a_painter_that_is_dropped_in_the_middle_of_a_picture_leaves_no_thread() {
        let (held_by_thread, watch) = mpsc::channel();
        let mut painter = Painter::start(Renderer::new().unwrap(), move || held_by_thread.send(()).unwrap());
        let scene = scene("classic", "size=64");
        let crop = Crop::whole(scene.settings().size);
        painter.order(Order { scene, files_revision: 0, index: 9, map: Map::Color, crop });
        drop(painter);
        watch.try_iter().for_each(drop);
        assert_eq!(watch.try_recv(), Err(TryRecvError::Disconnected));
    }
}
