//! A scene with its inputs loaded and its model built: all that does not change between frames.

use std::{path::Path, sync::Arc};

use image::RgbaImage;

use super::{
    obj, picture,
    settings::{Kind, Settings},
};
use crate::{
    color::Rgba,
    fractal::{LoopMotion, Plant, Shape, ShapeChoice, Surface, loop_motion},
    frame::{Crop, PixelFormat},
    lava::{Ground, Lava, Style},
    map::{Layer, Map},
};

#[derive(Clone)]
pub(crate) enum Prepared {
    Lava(Arc<LavaScene>),
    Fractal(Arc<FractalScene>),
}

pub(crate) type LavaScene = Built<Lava>;
pub(crate) type FractalScene = Built<Plant>;

pub(crate) struct Built<Model> {
    pub(crate) settings: Settings,
    pub(crate) crop: Crop,
    pub(crate) model: Arc<Model>,
    /// What the model is laid over, with premultiplied alpha. With none, it draws its own ground.
    pub(crate) backdrop: Option<Arc<RgbaImage>>,
    is_opaque: bool,
}

/// An input file that cannot be used.
pub(super) struct BadInput {
    pub(super) key: &'static str,
    pub(super) why: String,
}

impl Prepared {
    /// Whatever `previous` has that these settings would make again is shared with it.
    pub(super) fn new(settings: &Settings, crop: Crop, previous: Option<&Self>) -> Result<Self, BadInput> {
        let background = settings.background.0.map(flat);
        match settings.kind {
            Kind::Lava => {
                let previous = if let Some(Self::Lava(scene)) = previous { Some(&**scene) } else { None };
                let under = |settings: &Settings| {
                    (settings.background, settings.lava.ground.clone(), settings.lava.style, settings.size)
                };
                let backdrop = match previous.filter(|previous| under(&previous.settings) == under(settings)) {
                    Some(previous) => previous.backdrop.clone(),
                    None => background.map_or_else(|| lava_backdrop(settings), |color| Ok(Some(color)))?.map(Arc::new),
                };
                let recipe = |settings: &Settings| (settings.lava.for_model(), settings.size.extent(), settings.seed);
                let model = reuse(previous, settings, recipe, |(params, extent, seed)| {
                    let load = |path: &Path| {
                        picture::load_mask(path, extent).map_err(|why| unreadable("lava.mask", path, &why))
                    };
                    Ok(Lava::new(&params, extent, seed, params.mask.0.as_deref().map(load).transpose()?.as_ref()))
                })?;
                Ok(Self::Lava(Built::new(settings, crop, model, backdrop)))
            }
            Kind::Fractal => {
                let previous = if let Some(Self::Fractal(scene)) = previous { Some(&**scene) } else { None };
                let recipe = |settings: &Settings| (settings.fractal.clone(), settings.seed);
                let model = reuse(previous, settings, recipe, |(params, seed)| {
                    let branch = shape("fractal.branch_shape", &params.branch_shape, params.branch_size)?;
                    let leaf = shape("fractal.leaf_shape", &params.leaf_shape, params.leaf_size)?;
                    Ok(Plant::new(&params, seed, branch, leaf))
                })?;
                Ok(Self::Fractal(Built::new(settings, crop, model, background.map(Arc::new))))
            }
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        match self {
            Self::Lava(scene) => &scene.settings,
            Self::Fractal(scene) => &scene.settings,
        }
    }

    pub(crate) fn format_of(&self, layer: Layer) -> PixelFormat {
        match self {
            Self::Lava(scene) => scene.format_of(layer),
            Self::Fractal(scene) => scene.format_of(layer),
        }
    }

    /// The name of the motion with which a looping fractal closes.
    pub(crate) fn loop_motion(&self) -> Option<&'static str> {
        let Self::Fractal(scene) = self else { return None };
        let motion = loop_motion(&scene.settings.fractal, scene.settings.moment(0).period?);
        Some(if motion == LoopMotion::Turns { "turns" } else { "sway" })
    }

    /// Tells the frames of an input file that has since been edited from current ones.
    pub(crate) fn inputs_checksum(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new();
        match self {
            Self::Lava(scene) => {
                scene.backdrop.iter().for_each(|picture| checksum.update(picture));
                if scene.settings.lava.mask.0.is_some() {
                    checksum.update(bytemuck::cast_slice(&scene.model.strengths));
                }
            }
            Self::Fractal(scene) => {
                for shape in [0, scene.model.last_level()].map(|level| scene.model.shape(level)) {
                    if let Surface::Mesh(mesh) = &shape.surface {
                        checksum.update(bytemuck::cast_slice(&mesh.vertices));
                        checksum.update(bytemuck::bytes_of(&shape.half_size));
                    }
                }
            }
        }
        checksum.finalize()
    }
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

    fn new(settings: &Settings, crop: Crop, model: Arc<Model>, backdrop: Option<Arc<RgbaImage>>) -> Arc<Self> {
        let is_opaque = backdrop.iter().flat_map(|picture| picture.pixels()).all(|pixel| pixel[3] == u8::MAX);
        Arc::new(Self { settings: settings.clone(), crop, model, backdrop, is_opaque })
    }
}

/// A model is built from its recipe alone, so the previous one serves if its recipe was the same.
fn reuse<Model, Recipe: PartialEq>(
    previous: Option<&Built<Model>>,
    settings: &Settings,
    recipe: impl Fn(&Settings) -> Recipe,
    build: impl FnOnce(Recipe) -> Result<Model, BadInput>,
) -> Result<Arc<Model>, BadInput> {
    match previous.filter(|previous| recipe(&previous.settings) == recipe(settings)) {
        Some(previous) => Ok(previous.model.clone()),
        None => build(recipe(settings)).map(Arc::new),
    }
}

fn flat(color: Rgba) -> RgbaImage {
    RgbaImage::from_pixel(1, 1, color.premultiplied().into())
}

fn unreadable(key: &'static str, path: &Path, why: &str) -> BadInput {
    BadInput { key, why: format!("cannot read {}: {why}", path.display()) }
}

fn lava_backdrop(settings: &Settings) -> Result<Option<RgbaImage>, BadInput> {
    Ok(match &settings.lava.ground {
        Ground::None => Some(flat(Rgba::TRANSPARENT)),
        Ground::Picture(path) => {
            Some(picture::load_to_cover(path, settings.size).map_err(|why| unreadable("lava.ground", path, &why))?)
        }
        Ground::Color(color) if settings.lava.style == Style::Classic => Some(flat(color.rgba())),
        Ground::Rock | Ground::Color(_) => None,
    })
}

fn shape(key: &'static str, choice: &ShapeChoice, size: f64) -> Result<Shape, BadInput> {
    Shape::new(choice, size, |path| obj::load(path).map_err(|why| unreadable(key, path, &why)))
}
