//! The `[output]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Channel, PaletteChoice, names::Format};
use crate::{
    frame::Size,
    map::{Layer, Map},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OutputParams {
    /// The pictures to write for each frame.
    #[schemars(length(min = 1, max = 16))]
    #[schemars(extend("x-lifetime" = "size"))]
    pub(crate) maps: Vec<Map>,
    /// Also writes the map `packed`, with these in its red, green, blue and perhaps alpha.
    #[schemars(length(max = 4))]
    #[schemars(extend("x-lifetime" = "size"))]
    pub(crate) pack: Vec<Channel>,
    /// Which way green points in the normal map.
    pub(crate) normal_convention: NormalConvention,
    /// Puts the maps of a frame in one `.exr`. If `maps` is only color, that is every map the scene has.
    pub(crate) multilayer: bool,
    /// Outside an EXR: the depth that is white, in world units. 0 picks one from the camera.
    #[schemars(range(min = 0.0, max = 1e6))]
    pub(crate) depth_scale: f64,
    /// Outside an EXR: the motion that fills a channel, in pixels a frame. 0 picks one from the size.
    #[schemars(range(min = 0.0, max = 65_536.0))]
    pub(crate) motion_scale: f64,
    /// Brings color down to a palette that is fixed for the clip, and alpha to opaque or clear: `none`, a count of
    /// colors to choose, a list of colors, or the path of a `.gpl`, a `.hex` or a picture of swatches.
    pub(crate) palette: PaletteChoice,
    /// How far colors between two of the palette's become a pattern of both. 0 gives flat areas.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) dither: f64,
    /// Which part of a loop to bake.
    pub(crate) clip: ClipChoice,
    /// For MP4, WebM and WebP: 0 is smallest, and 100 is best.
    #[schemars(range(min = 0, max = 100))]
    pub(crate) quality: u32,
    /// For GIF, APNG and WebP: how many times the clip plays. 0 is for ever.
    #[schemars(range(min = 0, max = u16::MAX))]
    pub(crate) plays: u16,
    /// Packs the frames of a `.png` or `.ktx2` output into a sprite sheet, with a sidecar for an engine.
    pub(crate) sheet: SheetKind,
    /// Frames in a row of the sheet. 0 makes it about square.
    #[schemars(range(min = 0, max = Size::MAX_SIDE))]
    pub(crate) columns: u32,
    /// Pixels round each frame that repeat its edge, so that filtering never mixes frames.
    /// Empty is 0 for a grid, and otherwise 2.
    #[schemars(length(max = 1), inner(range(min = 0, max = 256)))]
    pub(crate) padding: Vec<u32>,
    /// Rounds the sheet's sides up to powers of two.
    pub(crate) power_of_two: bool,
    /// The longest side of a sheet. Frames that do not fit go on further pages.
    #[schemars(range(min = 1, max = Size::MAX_SIDE))]
    pub(crate) max_sheet_size: u32,
}

impl Default for OutputParams {
    fn default() -> Self {
        Self {
            maps: vec![Map::Color],
            pack: Vec::new(),
            normal_convention: NormalConvention::Opengl,
            multilayer: false,
            depth_scale: 0.0,
            motion_scale: 0.0,
            palette: PaletteChoice::None,
            dither: 0.0,
            clip: ClipChoice::All,
            quality: 80,
            plays: 0,
            sheet: SheetKind::None,
            columns: 0,
            padding: Vec::new(),
            power_of_two: false,
            max_sheet_size: 8192,
        }
    }
}

impl OutputParams {
    /// The maps that a bake writes.
    pub(crate) fn baked_maps(&self) -> Vec<Map> {
        let is_implied = !self.pack.is_empty() && !self.maps.contains(&Map::Packed);
        self.maps.iter().copied().chain(is_implied.then_some(Map::Packed)).collect()
    }

    /// What a layer is made from, unless it is drawn.
    pub(crate) fn sources_of(&self, layer: Layer) -> Option<Vec<Layer>> {
        match layer {
            Layer::Map(Map::Packed) => Some(self.pack.iter().map(|channel| Layer::Map(channel.source().0)).collect()),
            Layer::Flow => Some(vec![Layer::Map(Map::Motion), Layer::COLOR, Layer::Later(1), Layer::Later(2)]),
            _ => None,
        }
    }

    /// What must be drawn for these layers, once each.
    pub(crate) fn drawn_for(&self, layers: &[Layer]) -> Vec<Layer> {
        let all: Vec<_> = layers.iter().flat_map(|&layer| self.sources_of(layer).unwrap_or(vec![layer])).collect();
        (0..all.len()).filter(|&at| !all[..at].contains(&all[at])).map(|at| all[at]).collect()
    }

    /// Only the keys that shape one file, so that it is the same whatever else the bake writes.
    pub(crate) fn shaping(&self, layers: &[Layer], format: Format) -> Self {
        let (default, involved) = (Self::default(), [layers, &self.drawn_for(layers)].concat());
        let deciding = |layer: Layer| if involved.contains(&layer) { self } else { &default };
        Self {
            maps: layers.iter().map(|layer| layer.map()).collect(),
            pack: deciding(Layer::Map(Map::Packed)).pack.clone(),
            normal_convention: deciding(Layer::Map(Map::Normal)).normal_convention,
            depth_scale: deciding(Layer::Map(Map::Depth)).depth_scale,
            motion_scale: deciding(Layer::Map(Map::Motion)).motion_scale,
            palette: deciding(Layer::COLOR).palette.clone(),
            dither: deciding(Layer::COLOR).dither,
            multilayer: self.multilayer && format == Format::Exr,
            quality: default.quality,
            plays: default.plays,
            ..if format == Format::Sheet { self } else { &default }.clone()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum NormalConvention {
    /// +Y, up the picture: for glTF, Godot, three.js and Unity.
    Opengl,
    /// -Y: for Unreal.
    Directx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ClipChoice {
    /// Every frame.
    All,
    /// The frames that lead into the loop.
    Intro,
    /// The frames that repeat.
    Loop,
    /// The frames that lead out of the loop.
    Outro,
}

impl ClipChoice {
    pub(crate) fn name(self) -> Option<&'static str> {
        match self {
            Self::All => None,
            Self::Intro => Some("intro"),
            Self::Loop => Some("loop"),
            Self::Outro => Some("outro"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SheetKind {
    /// No sheet.
    None,
    /// Equal cells, row by row: for Unity and Unreal.
    Grid,
    /// TexturePacker's JSON hash: for PixiJS.
    Pixi,
    /// Aseprite's JSON: for Phaser.
    Aseprite,
    /// A SpriteFrames resource: for Godot 4.
    Godot,
}
