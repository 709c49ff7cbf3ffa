//! Draws frames.
//!
//! Work is split by how long it lasts. The device and its pipelines last as long as the [`Renderer`]. Models are built
//! from a scene's layout keys, in `scene`. Targets are kept until they are wanted in another size. Every other key only
//! fills a frame's values: a [`Prep`] is that work for one frame, and any thread can do it ahead of time.
//!
//! There are two paths. `flat` draws lava from above, and plans. `world` draws everything in three dimensions. A
//! `prop` is seen in either. They only record passes; `flight` has them submitted, and `assembly` gathers what comes back.

mod assembly;
mod drainage;
mod drawing;
mod flat;
mod flight;
#[cfg(test)]
mod key_tests;
mod palette;
mod post;
mod prep;
mod prop;
mod ramp;
mod sections;
#[cfg(test)]
mod tests;
mod world;

use std::fmt;

pub(crate) use assembly::Drawn;
pub(crate) use flat::look::chunks as debris;
pub(crate) use flight::Delivery;
pub(crate) use prep::Prep;
pub(crate) use ramp::{emissive_energy, incandescence};
pub(crate) use world::carving;

use crate::{
    error::{Error, Result},
    frame::Frame,
    gpu::{Adapter, Gpu},
    map::{Layer, Map},
    scene::{Prepared, Scene},
};

/// An open adapter. It keeps what it can from one frame to the next, so reuse it.
///
/// If the device is lost, that call and every later one fail with [`Error::Gpu`]; open a new renderer to go on.
pub struct Renderer {
    kept: drawing::Kept,
    pub(crate) gpu: Gpu,
    /// Whether a section was drawn with less detail than its scene asks for, since this was last cleared.
    pub(crate) has_coarsened: bool,
}

impl Renderer {
    /// Opens the best adapter. If there is none, the error says what to install.
    pub fn new() -> Result<Self> {
        Gpu::open(None).map(Self::on)
    }

    /// Opens the adapter whose name contains `name`, or the best on a back end such as `vulkan` or `gl`.
    pub fn with_adapter(name: &str) -> Result<Self> {
        Gpu::open(Some(name)).map(Self::on)
    }

    fn on(gpu: Gpu) -> Self {
        Self { kept: Box::new(()), gpu, has_coarsened: false }
    }

    /// The adapter in use.
    pub fn adapter(&self) -> &Adapter {
        &self.gpu.adapter
    }

    /// How work is cut up for the adapter: `hardware` or `software`. `EMBERWOOD_TUNING` forces one.
    pub fn tuning(&self) -> &'static str {
        self.gpu.tuning.name
    }

    /// Draws the finished picture of a frame. Frames count from 0.
    pub fn render(&mut self, scene: &Scene, index: u32) -> Result<Frame> {
        self.render_map(scene, index, Map::Color)
    }

    /// Draws one map of a frame, as a PNG holds it.
    pub fn render_map(&mut self, scene: &Scene, index: u32, map: Map) -> Result<Frame> {
        self.draw_layer(&prepare(scene, index, map)?, index, Layer::Map(map))
    }

    /// Draws depth in world units, motion in pixels, ids as whole numbers, or color as the light before the tone curve.
    /// [`Frame::to_floats`] reads them. Any other map, and color that is not lit, is as [`render_map`](Self::render_map)
    /// draws it.
    pub fn render_exact(&mut self, scene: &Scene, index: u32, map: Map) -> Result<Frame> {
        let prepared = prepare(scene, index, map)?;
        self.draw_layer(&prepared, index, prepared.exact_layer(map))
    }

    pub(crate) fn draw_layer(&mut self, prepared: &Prepared, index: u32, layer: Layer) -> Result<Frame> {
        Ok(self.draw_layers(prepared, index, &[layer])?.swap_remove(0))
    }

    /// Draws one frame, and waits for it.
    pub(crate) fn draw_layers(&mut self, prepared: &Prepared, index: u32, layers: &[Layer]) -> Result<Vec<Frame>> {
        self.choose_palette_for(prepared, layers)?;
        self.draw_as_is(prepared, index, layers)
    }

    /// Draws some frames, with several in flight, and hands each to `take` with its index.
    pub(crate) fn draw_each(
        &mut self,
        prepared: &Prepared,
        indices: impl IntoIterator<Item = u32, IntoIter: Clone>,
        layers: &[Layer],
        mut take: impl FnMut(u32, Vec<Frame>) -> Result<()>,
    ) -> Result<()> {
        self.choose_palette_for(prepared, layers)?;
        let (mut indices, tuning) = (indices.into_iter(), self.gpu.tuning);
        let preps = indices.clone().map(|index| Prep::new(prepared, index, layers, tuning).into());
        self.draw_all(preps, Delivery::Pixels, |drawn| take(indices.next().unwrap_or_default(), drawn.finish()))
    }

    pub(crate) fn choose_palette_for(&mut self, prepared: &Prepared, layers: &[Layer]) -> Result<()> {
        let has_color = prepared.settings().output.drawn_for(layers).contains(&Layer::COLOR);
        if has_color { self.choose_palette(prepared) } else { Ok(()) }
    }

    fn draw_as_is(&mut self, prepared: &Prepared, index: u32, layers: &[Layer]) -> Result<Vec<Frame>> {
        self.draw(Prep::new(prepared, index, layers, self.gpu.tuning)).map(Drawn::finish)
    }

    pub(crate) fn draw(&mut self, prep: Prep) -> Result<Drawn> {
        let mut only = Drawn::default();
        self.draw_all([prep.into()].into_iter(), Delivery::Pixels, |drawn| {
            only = drawn;
            Ok(())
        })?;
        Ok(only)
    }
}

/// Fails if the scene has no such frame or map.
fn prepare(scene: &Scene, index: u32, map: Map) -> Result<Prepared> {
    if index >= scene.frames() {
        let last = scene.frames() - 1;
        return Err(Error::Input(format!("there is no frame {index}; the clip's frames are 0 to {last}")));
    }
    let prepared = scene.prepare()?;
    if !prepared.settings().has_map(map) {
        return Err(Error::Input(format!("this kind of scene has no {} map", map.name())));
    }
    Ok(prepared)
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("adapter", self.adapter()).finish_non_exhaustive()
    }
}
