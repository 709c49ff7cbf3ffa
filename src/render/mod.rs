//! Draws frames.
//!
//! Four lifetimes keep work out of the frame. The device and its pipelines last as long as the
//! [`Renderer`]; models are built once for each scene; a stage holds that scene's textures; and a
//! [`Plan`] is the CPU's work for one frame, which any thread can do ahead of time.

mod backdrop;
mod bloom;
mod fractal;
mod lava;
mod post;
mod resolve;
mod sections;

use std::{fmt, sync::Arc, time::Duration};

pub(crate) use lava::{emissive_energy, incandescence};

use crate::{
    error::{Error, Result},
    frame::{Frame, Moment},
    gpu::{Adapter, Gpu},
    map::{Layer, Map},
    scene::{FractalScene, LavaScene, Prepared, Scene},
};

/// An open adapter. It keeps what it can from one frame to the next, so reuse it.
pub struct Renderer {
    // At most one of these is kept: that of the scene drawn last.
    lava: Option<(Arc<LavaScene>, lava::Stage)>,
    fractal: Option<(Arc<FractalScene>, fractal::Stage)>,
    gpu: Gpu,
}

pub(crate) enum Plan {
    Lava(Arc<LavaScene>, lava::Plan),
    /// A fractal is posed on the device, so there is nothing to do ahead.
    Fractal(Arc<FractalScene>, Moment, Vec<Layer>),
}

/// One frame's maps.
pub(crate) struct Drawn {
    pub(crate) frames: Vec<(Layer, Frame)>,
    pub(crate) readback: Duration,
}

impl Plan {
    pub(crate) fn new(prepared: &Prepared, index: u32, layers: &[Layer]) -> Self {
        match prepared {
            Prepared::Lava(scene) => Self::Lava(scene.clone(), lava::Plan::new(scene, index, layers)),
            Prepared::Fractal(scene) => Self::Fractal(scene.clone(), scene.settings.moment(index), layers.to_vec()),
        }
    }
}

impl Renderer {
    /// Opens the best adapter. If there is none, the error says what to install.
    pub fn new() -> Result<Self> {
        Self::open(None)
    }

    /// Opens the adapter whose name contains `name`, or the best on a back end such as `vulkan` or `gl`.
    pub fn with_adapter(name: &str) -> Result<Self> {
        Self::open(Some(name))
    }

    fn open(name: Option<&str>) -> Result<Self> {
        Ok(Self { lava: None, fractal: None, gpu: Gpu::open(name)? })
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
        if !prepared.settings().has_map(map) {
            return Err(Error::Input(format!("this kind of scene has no {} map", map.name())));
        }
        Ok(self.draw(&Plan::new(&prepared, index, &[Layer::Map(map)]))?.frames.swap_remove(0).1)
    }

    pub(crate) fn draw(&mut self, plan: &Plan) -> Result<Drawn> {
        let gpu = &self.gpu;
        let mut drawn = match plan {
            Plan::Lava(scene, plan) => {
                self.fractal = None;
                stage_for(scene, &mut self.lava, |previous| lava::Stage::new(gpu, scene, previous))
                    .draw(gpu, scene, plan)
            }
            Plan::Fractal(scene, moment, layers) => {
                self.lava = None;
                stage_for(scene, &mut self.fractal, |previous| {
                    drop(previous);
                    fractal::Stage::new(gpu, scene)
                })
                .draw(gpu, scene, *moment, layers)
            }
        }?;
        drawn.frames.iter_mut().for_each(|(_, frame)| frame.spread_color());
        Ok(drawn)
    }
}

/// `new` is given another scene's stage, to take what it can from and drop before it takes memory of its own.
fn stage_for<'a, Scene, Stage>(
    scene: &Arc<Scene>,
    slot: &'a mut Option<(Arc<Scene>, Stage)>,
    new: impl FnOnce(Option<(Arc<Scene>, Stage)>) -> Stage,
) -> &'a mut Stage {
    let previous = slot.take_if(|(other, _)| !Arc::ptr_eq(other, scene));
    &mut slot.get_or_insert_with(|| (scene.clone(), new(previous))).1
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("adapter", self.adapter()).finish_non_exhaustive()
    }
}
