//! How each layer of a scene is stored, and the numbers that scale it for the whole clip.

use std::path::Path;

use super::{
    GROUND_SIDE, Scene,
    prepared::Prepared,
    settings::Settings,
    write::{self, Comments},
};
use crate::{
    frame::{Encoding, Fade, PixelFormat, Reduction},
    map::{Layer, Map},
    output::{OutputParams, PaletteChoice},
};

/// The camera is looked for at this many steps through the clip.
const CAMERA_STEPS: u32 = 16;
/// The automatic depth scale is this many times the distance to the far side of the subject, for the ground behind it.
const DEPTH_MARGIN: f64 = 2.0;
/// The automatic motion scale holds a jump of at least this share of the picture's longer side, and this many pixels.
const FASTEST_SHARE: u32 = 8;
const LEAST_MOTION_SCALE: u32 = 16;

impl Prepared {
    /// The form of a map that keeps the most, for an EXR.
    pub(crate) fn exact_layer(&self, map: Map) -> Layer {
        match map {
            Map::Color if self.settings().output.palette != PaletteChoice::None => Layer::COLOR,
            Map::Color if self.settings().subject().has_radiance(self.settings()) => Layer::Radiance,
            Map::Depth | Map::Motion | Map::Id => Layer::Exact(map),
            _ => Layer::Map(map),
        }
    }

    pub(crate) fn format_of(&self, layer: Layer) -> PixelFormat {
        match layer {
            Layer::Radiance => PixelFormat::RgbaF16,
            Layer::Exact(Map::Motion) => PixelFormat::RgF16,
            Layer::Exact(_) => PixelFormat::GrayF32,
            Layer::Map(Map::Motion) | Layer::Flow => PixelFormat::RgbSigned16,
            Layer::Later(_) => self.format_of(Layer::COLOR),
            Layer::Map(Map::Heat | Map::Height | Map::Depth) => PixelFormat::Gray16,
            Layer::Map(Map::Packed) if self.settings().output.pack.len() == 4 => PixelFormat::Rgba8,
            Layer::Map(Map::Color | Map::Albedo) if !self.is_opaque => PixelFormat::Rgba8,
            Layer::Map(_) => PixelFormat::Rgb8,
        }
    }

    /// This is the whole clip, and `still` is the frame's own moment of it.
    pub(crate) fn encoding_of(&self, layer: Layer, still: &Self) -> Encoding {
        let (format, opacity) = (still.format_of(layer), still.settings().post.opacity as f32);
        // The preview draws at any resolution.
        let magnified = f64::from(self.crop.picture.width()) / f64::from(self.settings().size.width());
        match layer {
            Layer::Map(Map::Depth) => Encoding::ScaledDepth(self.depth_scale() as f32),
            Layer::Map(Map::Motion) => Encoding::ScaledMotion((self.motion_scale() * magnified) as f32),
            Layer::Map(Map::Id) => Encoding::IdColors,
            Layer::Later(_) => self.encoding_of(Layer::COLOR, still),
            Layer::Exact(Map::Depth) => Encoding::ExactDepth,
            Layer::Exact(Map::Id) => Encoding::ExactId,
            _ if layer.map().is_srgb() => {
                let backdrop = still.backdrop.clone().filter(|_| matches!(layer.map(), Map::Color | Map::Albedo));
                let mixes_light = matches!(layer, Layer::Radiance | Layer::Map(Map::Emissive));
                let fade = (opacity < 1.0).then_some(Fade { opacity, backdrop, crop: self.crop, mixes_light });
                let (palette, dither) =
                    (self.palette().filter(|_| layer == Layer::COLOR), self.settings().output.dither as f32);
                let reduction = palette.map(|palette| Reduction { palette: palette.clone(), dither, crop: self.crop });
                Encoding::Adjusted(format, fade, reduction)
            }
            _ => Encoding::Plain(format),
        }
    }

    /// The depth of white, in world units.
    pub(crate) fn depth_scale(&self) -> f64 {
        let settings = self.settings();
        if settings.output.depth_scale > 0.0 {
            return settings.output.depth_scale;
        }
        let time = |step: u32| f64::from((settings.frames - 1) * step) / f64::from(CAMERA_STEPS);
        let farthest = (0..=CAMERA_STEPS).map(|step| self.at(time(step)).0.farthest_depth()).fold(0.0, f64::max);
        (DEPTH_MARGIN * farthest).ceil().max(1.0)
    }

    /// No point of the subject is farther from the camera, wherever the turntable takes that.
    fn farthest_depth(&self) -> f64 {
        let settings = self.settings();
        let reach = match self.plant() {
            Some(_) if let Some(forest) = self.forest() => forest.radius.into(),
            Some(plant) => plant.model.outline.iter().map(|point| point.length()).fold(0.0, f64::max),
            None if let Some(prop) = self.prop() => {
                prop.model.outline.iter().map(|point| point.length()).fold(0.0, f64::max)
            }
            None => GROUND_SIDE * settings.size.extent().length() / 2.0,
        };
        self.shot(&settings.camera).map_or(0.0, |shot| shot.eye.distance(shot.target) + shot.target.length() + reach)
    }

    /// The fastest motion that a PNG holds, in pixels a frame.
    pub(crate) fn motion_scale(&self) -> f64 {
        let Settings { size, output, .. } = self.settings();
        let automatic = (size.width().max(size.height()) / FASTEST_SHARE).next_power_of_two().max(LEAST_MOTION_SCALE);
        if output.motion_scale > 0.0 { output.motion_scale } else { automatic.into() }
    }
}

impl Scene {
    /// The scene as a file in `folder` carries it, with that file's own `[output]`.
    pub(crate) fn carried(&self, output: OutputParams, folder: &Path) -> String {
        write::to_toml(&Settings { output, ..self.settings.clone() }, folder, Comments::None)
    }
}
