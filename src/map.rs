//! The pictures that a frame can be drawn as.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Which picture of a frame to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Map {
    /// The finished picture.
    Color,
    /// The surface's own color, with no light on it. sRGB.
    Albedo,
    /// The light that it gives, divided by one energy for the whole clip. sRGB.
    Emissive,
    /// Which way it faces: in tangent space, or in a 3D scene in world space.
    Normal,
    /// Its height, as 16-bit gray. Level ground is about 0.75.
    Height,
    /// Occlusion, roughness and metal.
    Orm,
    /// Mean heat divided by 3, as 16-bit gray.
    Heat,
    /// The bloom alone, to be added. sRGB.
    Glow,
    /// How far it is along the view: in world units, or scaled as 16-bit gray.
    Depth,
    /// How far it moves by the next frame, with red right and green up: in pixels, or scaled about mid-gray.
    Motion,
    /// Which plate or part it is: a whole number, or a color that stands for it.
    Id,
    /// Channels of other maps, as `output.pack` lists them.
    Packed,
}

impl Map {
    /// Every map but [`Packed`](Self::Packed), which a scene has only if it says what to pack.
    pub const ALL: &[Self] = &[
        Self::Color,
        Self::Albedo,
        Self::Emissive,
        Self::Normal,
        Self::Height,
        Self::Orm,
        Self::Heat,
        Self::Glow,
        Self::Depth,
        Self::Motion,
        Self::Id,
    ];

    /// The exact depth where there is nothing but sky or backdrop.
    pub const FAR: f32 = 1e10;

    /// The name that scenes, flags and file names use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Color => "color",
            Self::Albedo => "albedo",
            Self::Emissive => "emissive",
            Self::Normal => "normal",
            Self::Height => "height",
            Self::Orm => "orm",
            Self::Heat => "heat",
            Self::Glow => "glow",
            Self::Depth => "depth",
            Self::Motion => "motion",
            Self::Id => "id",
            Self::Packed => "packed",
        }
    }

    /// Whether its bytes are encoded color, rather than plain numbers.
    pub(crate) fn is_srgb(self) -> bool {
        matches!(self, Self::Color | Self::Albedo | Self::Emissive | Self::Glow)
    }
}

/// What a renderer is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Map(Map),
    /// The color map before the tone curve, as floats.
    Radiance,
    /// Depth, motion or identity as the device found it, before it is scaled to fit a PNG.
    Exact(Map),
    /// Motion that is fitted to the color, for a flipbook.
    Flow,
    /// The color this many half frames on.
    Later(u8),
}

impl Layer {
    pub(crate) const COLOR: Self = Self::Map(Map::Color);

    /// The map that it is a form of.
    pub(crate) fn map(self) -> Map {
        match self {
            Self::Map(map) | Self::Exact(map) => map,
            Self::Radiance | Self::Later(_) => Map::Color,
            Self::Flow => Map::Motion,
        }
    }
}
