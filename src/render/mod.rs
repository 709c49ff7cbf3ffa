//! Draws frames.
//!
//! Four lifetimes keep work out of the frame. The device and its pipelines last as long as the
//! [`Renderer`]; models are built once for each scene; a [`Stage`] holds that scene's textures; and a
//! [`Prep`] is the CPU's work for one frame, which any thread can do ahead of time.

mod backdrop;
mod bloom;
mod fractal;
mod lava;
mod plan;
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
    scene::{FractalScene, LavaScene, PlanScene, Prepared, Scene},
};

/// An open adapter. It keeps what it can from one frame to the next, so reuse it.
pub struct Renderer {
    /// That of the scene drawn last.
    stage: Option<Stage>,
    gpu: Gpu,
}

enum Stage {
    Lava(Arc<LavaScene>, Box<lava::Stage>),
    Fractal(Arc<FractalScene>, Box<fractal::Stage>),
    Plan(Arc<PlanScene>, Box<plan::Stage>),
}

pub(crate) enum Prep {
    Lava(Arc<LavaScene>, lava::Prep),
    Fractal(Arc<FractalScene>, fractal::Prep),
    Plan(Arc<PlanScene>, Moment),
}

/// One frame's maps.
pub(crate) struct Drawn {
    pub(crate) frames: Vec<(Layer, Frame)>,
    pub(crate) readback: Duration,
}

impl Prep {
    pub(crate) fn new(prepared: &Prepared, index: u32, layers: &[Layer]) -> Self {
        let moment = prepared.settings().moment(index);
        match prepared {
            Prepared::Lava(scene) => Self::Lava(scene.clone(), lava::Prep::new(scene, moment, layers)),
            Prepared::Fractal(scene) => Self::Fractal(scene.clone(), fractal::Prep::new(scene, moment, layers)),
            Prepared::Plan(scene) => Self::Plan(scene.clone(), moment),
        }
    }
}

impl Stage {
    /// Takes what it can from `previous`, and drops the rest before it takes memory of its own.
    fn new(gpu: &Gpu, prep: &Prep, previous: Option<Self>) -> Result<Self> {
        let grounds = match (previous, prep) {
            (Some(Self::Lava(before, stage)), Prep::Lava(scene, _)) => stage.into_grounds(&before, scene),
            (Some(Self::Fractal(before, stage)), Prep::Fractal(scene, _)) => stage.into_grounds(&before, scene),
            _ => lava::Grounds::default(),
        };
        Ok(match prep {
            Prep::Lava(scene, _) => Self::Lava(scene.clone(), lava::Stage::new(gpu, scene, grounds).into()),
            Prep::Fractal(scene, _) => Self::Fractal(scene.clone(), fractal::Stage::new(gpu, scene, grounds).into()),
            Prep::Plan(scene, _) => Self::Plan(scene.clone(), plan::Stage::new(gpu, scene)?.into()),
        })
    }

    /// None if it is another scene's.
    fn draw(&mut self, gpu: &Gpu, prep: &Prep) -> Option<Result<Drawn>> {
        Some(match (self, prep) {
            (Self::Lava(own, stage), Prep::Lava(scene, prep)) if Arc::ptr_eq(own, scene) => {
                stage.draw(gpu, scene, prep)
            }
            (Self::Fractal(own, stage), Prep::Fractal(scene, prep)) if Arc::ptr_eq(own, scene) => {
                stage.draw(gpu, scene, prep)
            }
            (Self::Plan(own, stage), Prep::Plan(scene, moment)) if Arc::ptr_eq(own, scene) => {
                stage.draw(gpu, scene, *moment)
            }
            _ => return None,
        })
    }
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
        if !prepared.settings().has_map(map) {
            return Err(Error::Input(format!("this kind of scene has no {} map", map.name())));
        }
        self.draw_layer(&prepared, index, Layer::Map(map))
    }

    pub(crate) fn draw_layer(&mut self, prepared: &Prepared, index: u32, layer: Layer) -> Result<Frame> {
        Ok(self.draw(&Prep::new(prepared, index, &[layer]))?.frames.swap_remove(0).1)
    }

    pub(crate) fn draw(&mut self, prep: &Prep) -> Result<Drawn> {
        let mut drawn = loop {
            match self.stage.as_mut().and_then(|stage| stage.draw(&self.gpu, prep)) {
                Some(drawn) => break drawn?,
                None => self.stage = Some(Stage::new(&self.gpu, prep, self.stage.take())?),
            }
        };
        drawn.frames.iter_mut().for_each(|(_, frame)| frame.spread_color());
        Ok(drawn)
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("adapter", self.adapter()).finish_non_exhaustive()
    }
}
