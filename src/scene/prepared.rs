//! A scene with its inputs loaded and its model built: all that does not change between frames.

use std::sync::Arc;

use image::RgbaImage;

use super::{
    obj, picture,
    settings::{Kind, Settings},
};
use crate::{
    color::Rgba,
    fractal::{LoopMotion, Plant, Shape, ShapeChoice, Surface, loop_motion},
    frame::PixelFormat,
    lava::{Ground, Lava, Style},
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
    pub(crate) model: Model,
    /// What the model is laid over, with premultiplied alpha. With none, it draws its own ground.
    pub(crate) backdrop: Option<RgbaImage>,
    is_opaque: bool,
}

/// An input file that cannot be used.
pub(super) struct BadInput {
    pub(super) key: &'static str,
    pub(super) why: String,
}

impl Prepared {
    pub(super) fn new(settings: &Settings) -> Result<Self, BadInput> {
        let background = settings.background.0.map(flat);
        Ok(match settings.kind {
            Kind::Lava => {
                let backdrop = background.map_or_else(|| lava_backdrop(settings), |color| Ok(Some(color)))?;
                Self::Lava(Built::new(
                    settings,
                    Lava::new(&settings.lava, settings.size.extent(), settings.seed),
                    backdrop,
                ))
            }
            Kind::Fractal => {
                let params = &settings.fractal;
                let branch = shape("fractal.branch_shape", &params.branch_shape, params.branch_size)?;
                let leaf = shape("fractal.leaf_shape", &params.leaf_shape, params.leaf_size)?;
                Self::Fractal(Built::new(settings, Plant::new(params, settings.seed, branch, leaf), background))
            }
        })
    }

    pub(crate) fn settings(&self) -> &Settings {
        match self {
            Self::Lava(scene) => &scene.settings,
            Self::Fractal(scene) => &scene.settings,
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
            Self::Lava(scene) => scene.backdrop.iter().for_each(|picture| checksum.update(picture)),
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
    pub(crate) fn color_format(&self) -> PixelFormat {
        if self.is_opaque { PixelFormat::Rgb8 } else { PixelFormat::Rgba8 }
    }

    fn new(settings: &Settings, model: Model, backdrop: Option<RgbaImage>) -> Arc<Self> {
        let is_opaque = backdrop.iter().flat_map(RgbaImage::pixels).all(|pixel| pixel[3] == u8::MAX);
        Arc::new(Self { settings: settings.clone(), model, backdrop, is_opaque })
    }
}

fn flat(color: Rgba) -> RgbaImage {
    RgbaImage::from_pixel(1, 1, color.premultiplied().into())
}

fn unreadable(key: &'static str, path: &std::path::Path, why: &str) -> BadInput {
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
