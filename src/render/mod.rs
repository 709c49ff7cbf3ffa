//! Draws frames.
//!
//! Four lifetimes keep work out of the frame. The device and its pipelines last as long as the
//! [`Renderer`]; models are built once for each scene; a stage holds that scene's textures; and a
//! [`Plan`] is the CPU's work for one frame, which any thread can do ahead of time.

mod backdrop;
mod bloom;
mod lava;
mod post;
mod resolve;

use std::{fmt, sync::Arc, time::Duration};

pub(crate) use lava::Plan;

use crate::{
    error::{Error, Result},
    frame::{Frame, Map},
    gpu::{Adapter, Gpu},
    scene::{Prepared, Scene},
};

/// An open adapter. It keeps what it can from one frame to the next, so reuse it.
pub struct Renderer {
    /// For the scene that was drawn last.
    stage: Option<(Arc<Prepared>, lava::Stage)>,
    gpu: Gpu,
}

/// One frame's maps.
pub(crate) struct Drawn {
    pub(crate) frames: Vec<(Map, Frame)>,
    pub(crate) readback: Duration,
}

impl Renderer {
    /// Opens the best adapter. If there is none, the error says what to install.
    pub fn new() -> Result<Self> {
        Ok(Self { stage: None, gpu: Gpu::open(None)? })
    }

    /// Opens the adapter whose name contains `name`, or the best on a back end such as `vulkan` or `gl`.
    pub fn with_adapter(name: &str) -> Result<Self> {
        Ok(Self { stage: None, gpu: Gpu::open(Some(name))? })
    }

    /// The adapter in use.
    pub fn adapter(&self) -> &Adapter {
        &self.gpu.adapter
    }

    /// Draws the finished picture of a frame. Frames count from 0.
    pub fn render(&mut self, scene: &Scene, index: u32) -> Result<Frame> {
        self.render_map(scene, index, Map::Color)
    }

    /// Draws one map of a frame.
    pub fn render_map(&mut self, scene: &Scene, index: u32, map: Map) -> Result<Frame> {
        if index >= scene.frames() {
            return Err(Error::Input(format!(
                "there is no frame {index}; the clip's frames are 0 to {}",
                scene.frames() - 1
            )));
        }
        let prepared = scene.prepare()?;
        Ok(self.draw(&prepared, &Plan::new(&prepared, index, &[map]))?.frames.swap_remove(0).1)
    }

    pub(crate) fn draw(&mut self, prepared: &Arc<Prepared>, plan: &Plan) -> Result<Drawn> {
        // The old stage is dropped before the new one takes its memory.
        let kept = self.stage.take().filter(|(scene, _)| Arc::ptr_eq(scene, prepared));
        let (_, stage) =
            self.stage.insert(kept.unwrap_or_else(|| (prepared.clone(), lava::Stage::new(&self.gpu, prepared))));
        stage.draw(&self.gpu, prepared, plan)
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("adapter", self.adapter()).finish_non_exhaustive()
    }
}
