//! A scene with its inputs loaded and its model built: all that does not change between frames.

use std::sync::Arc;

use image::RgbaImage;

use super::{
    models,
    settings::{Kind, Settings},
};
use crate::{
    error::Refusal,
    fractal::{LoopMotion, Plant, loop_motion},
    frame::{Crop, PixelFormat, Size},
    lava::Lava,
    look::{Background, Post},
    map::{Layer, Map},
    plan::FloorPlan,
};

/// The ground under a plant has this many pixels a side for each of the picture's rows, within these limits.
const GROUND_DETAIL: f64 = 1.6;
const GROUND_SIDES: (u32, u32) = (256, 2048);

#[derive(Clone)]
pub(crate) enum Prepared {
    Lava(Arc<LavaScene>),
    Fractal(Arc<FractalScene>),
    Plan(Arc<PlanScene>),
}

pub(crate) type LavaScene = Built<Lava>;
pub(crate) type FractalScene = Built<Plant>;
pub(crate) type PlanScene = Built<FloorPlan>;

pub(crate) struct Built<Model> {
    pub(crate) settings: Settings,
    pub(crate) crop: Crop,
    pub(crate) model: Arc<Model>,
    /// What the model is laid over, with premultiplied alpha. With none, it draws its own ground.
    pub(crate) backdrop: Option<Arc<RgbaImage>>,
    /// What it is built on: the plan whose walls crack, or the lava that a plant stands on.
    base: Option<Prepared>,
    is_opaque: bool,
}

/// The same expression for whichever kind it is.
macro_rules! for_any_kind {
    ($prepared:expr, $scene:ident => $value:expr) => {
        match $prepared {
            Prepared::Lava($scene) => $value,
            Prepared::Fractal($scene) => $value,
            Prepared::Plan($scene) => $value,
        }
    };
}

impl Prepared {
    /// Whatever `previous` has that these settings would make again is shared with it.
    pub(super) fn new(settings: &Settings, crop: Crop, previous: Option<&Self>) -> Result<Self, Refusal> {
        Ok(match settings.kind {
            Kind::Lava => Self::Lava(lava(settings, crop, previous)?),
            Kind::Fractal => Self::Fractal(fractal(settings, crop, previous)?),
            Kind::Plan => Self::Plan(plan(settings, crop, previous)?),
        })
    }

    pub(crate) fn settings(&self) -> &Settings {
        for_any_kind!(self, scene => &scene.settings)
    }

    pub(crate) fn format_of(&self, layer: Layer) -> PixelFormat {
        for_any_kind!(self, scene => scene.format_of(layer))
    }

    /// Itself, or what it is built on, if that is lava.
    pub(crate) fn lava(&self) -> Option<&Arc<LavaScene>> {
        if let Self::Lava(scene) = self { Some(scene) } else { self.base()?.lava() }
    }

    /// Itself, or what it is built on, if that is a plan.
    pub(crate) fn plan(&self) -> Option<&Arc<PlanScene>> {
        if let Self::Plan(scene) = self { Some(scene) } else { self.base()?.plan() }
    }

    fn base(&self) -> Option<&Self> {
        for_any_kind!(self, scene => scene.base.as_ref())
    }

    /// What could not be done as the scene asks.
    pub(crate) fn notes(&self) -> Vec<String> {
        self.plan().map(|scene| scene.model.notes.clone()).unwrap_or_default()
    }

    /// The name of the motion with which a looping fractal closes.
    pub(crate) fn loop_motion(&self) -> Option<&'static str> {
        let Self::Fractal(scene) = self else { return None };
        let motion = loop_motion(&scene.settings.fractal, scene.settings.moment(0).period?);
        Some(if motion == LoopMotion::Turns { "turns" } else { "sway" })
    }
}

fn lava(settings: &Settings, crop: Crop, previous: Option<&Prepared>) -> Result<Arc<LavaScene>, Refusal> {
    let base = settings.has_plan().then(|| plan(settings, crop, previous)).transpose()?;
    let previous = previous.and_then(Prepared::lava);
    let under =
        |settings: &Settings| (settings.background, settings.lava.ground.clone(), settings.lava.style, settings.size);
    let backdrop = match previous.filter(|previous| under(&previous.settings) == under(settings)) {
        Some(previous) => previous.backdrop.clone(),
        None => models::lava_backdrop(settings)?.map(Arc::new),
    };
    let recipe = |settings: &Settings| {
        (settings.lava.for_model(), settings.plan.for_model(), settings.size.extent(), settings.seed)
    };
    let model = reuse(previous, settings, recipe, |(params, _, extent, seed)| {
        models::lava(&params, extent, seed, base.as_ref().map(|plan| &*plan.model))
    })?;
    Ok(Built::new(settings, crop, model, backdrop, base.map(Prepared::Plan)))
}

fn fractal(settings: &Settings, crop: Crop, previous: Option<&Prepared>) -> Result<Arc<FractalScene>, Refusal> {
    let ground = settings.has_lava().then(|| ground_settings(settings, crop));
    let base = ground.map(|ground| lava(&ground, Crop::whole(ground.size), previous)).transpose()?;
    let previous = if let Some(Prepared::Fractal(scene)) = previous { Some(scene) } else { None };
    let recipe = |settings: &Settings| (settings.fractal.clone(), settings.seed);
    let model = reuse(previous, settings, recipe, |(params, seed)| models::plant(&params, seed))?;
    Ok(Built::new(settings, crop, model, background(settings), base.map(Prepared::Lava)))
}

/// The lava under a plant, as a square scene of its own. The plant's picture is graded as a whole, so this is not.
fn ground_settings(settings: &Settings, crop: Crop) -> Settings {
    let side = (GROUND_DETAIL * f64::from(crop.picture.height())) as u32;
    Settings {
        kind: Kind::Lava,
        size: Size([side.next_multiple_of(64).clamp(GROUND_SIDES.0, GROUND_SIDES.1); 2]),
        samples: settings.samples.min(4),
        background: Background(None),
        post: Post { exposure: 0.0, bloom: 0.0, bloom_spread: 0.6, ..Post::default() },
        ..settings.clone()
    }
}

impl FractalScene {
    /// The lava that it stands on, if it burns.
    pub(crate) fn ground(&self) -> Option<&LavaScene> {
        self.base.as_ref()?.lava().map(|lava| &**lava)
    }
}

fn plan(settings: &Settings, crop: Crop, previous: Option<&Prepared>) -> Result<Arc<PlanScene>, Refusal> {
    let recipe = |settings: &Settings| (settings.plan.for_model(), settings.size.extent(), settings.seed);
    let model = reuse(previous.and_then(Prepared::plan), settings, recipe, |(params, extent, seed)| {
        models::floor_plan(&params, extent, seed)
    })?;
    Ok(Built::new(settings, crop, model, background(settings), None))
}

fn background(settings: &Settings) -> Option<Arc<RgbaImage>> {
    settings.background.0.map(models::flat).map(Arc::new)
}

impl<Model> Built<Model> {
    pub(crate) fn format_of(&self, layer: Layer) -> PixelFormat {
        match layer {
            Layer::Radiance => PixelFormat::RgbaF16,
            Layer::Map(Map::Heat | Map::Height) => PixelFormat::Gray16,
            Layer::Map(Map::Color | Map::Albedo) if !self.is_opaque => PixelFormat::Rgba8,
            Layer::Map(_) => PixelFormat::Rgb8,
        }
    }

    fn new(
        settings: &Settings,
        crop: Crop,
        model: Arc<Model>,
        backdrop: Option<Arc<RgbaImage>>,
        base: Option<Prepared>,
    ) -> Arc<Self> {
        let is_opaque = backdrop.iter().flat_map(|picture| picture.pixels()).all(|pixel| pixel[3] == u8::MAX);
        Arc::new(Self { settings: settings.clone(), crop, model, backdrop, base, is_opaque })
    }
}

/// A model is built from its recipe alone, so the previous one serves if its recipe was the same.
fn reuse<Model, Recipe: PartialEq>(
    previous: Option<&Arc<Built<Model>>>,
    settings: &Settings,
    recipe: impl Fn(&Settings) -> Recipe,
    build: impl FnOnce(Recipe) -> Result<Model, Refusal>,
) -> Result<Arc<Model>, Refusal> {
    match previous.filter(|previous| recipe(&previous.settings) == recipe(settings)) {
        Some(previous) => Ok(previous.model.clone()),
        None => build(recipe(settings)).map(Arc::new),
    }
}
