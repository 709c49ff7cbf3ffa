//! `output.pack`: what each channel of the packed map holds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::map::Map;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Channel {
    /// Black.
    Zero,
    /// White.
    One,
    /// The finished picture's red, as sRGB.
    Red,
    /// Its green.
    Green,
    /// Its blue.
    Blue,
    /// Its opacity.
    Alpha,
    /// The normal's X.
    NormalX,
    /// The normal's Y.
    NormalY,
    /// The normal's Z.
    NormalZ,
    /// Motion to the right, about 128.
    MotionX,
    /// Motion up, about 128.
    MotionY,
    /// The emissive map's brightest channel, as sRGB.
    Emissive,
    /// As its map has it.
    Heat,
    /// As its map has it.
    Height,
    /// As its map has it.
    Depth,
    /// How much of the sky it sees.
    Occlusion,
    /// 0 is a mirror.
    Roughness,
    /// One minus roughness, as Unity's masks have it.
    Smoothness,
    /// 1 is metal.
    Metal,
}

impl Channel {
    /// The map that it is read from, and how. A pixel is given as four bytes.
    pub(crate) fn source(self) -> (Map, fn([u8; 4]) -> u8) {
        match self {
            Self::Zero => (Map::Color, |_| 0),
            Self::One => (Map::Color, |_| u8::MAX),
            Self::Red => (Map::Color, |pixel| pixel[0]),
            Self::Green => (Map::Color, |pixel| pixel[1]),
            Self::Blue => (Map::Color, |pixel| pixel[2]),
            Self::Alpha => (Map::Color, |pixel| pixel[3]),
            Self::NormalX => (Map::Normal, |pixel| pixel[0]),
            Self::NormalY => (Map::Normal, |pixel| pixel[1]),
            Self::NormalZ => (Map::Normal, |pixel| pixel[2]),
            Self::MotionX => (Map::Motion, |pixel| pixel[0]),
            Self::MotionY => (Map::Motion, |pixel| pixel[1]),
            Self::Emissive => (Map::Emissive, |[red, green, blue, _]| red.max(green).max(blue)),
            Self::Heat => (Map::Heat, |pixel| pixel[0]),
            Self::Height => (Map::Height, |pixel| pixel[0]),
            Self::Depth => (Map::Depth, |pixel| pixel[0]),
            Self::Occlusion => (Map::Orm, |pixel| pixel[0]),
            Self::Roughness => (Map::Orm, |pixel| pixel[1]),
            Self::Smoothness => (Map::Orm, |pixel| u8::MAX - pixel[1]),
            Self::Metal => (Map::Orm, |pixel| pixel[2]),
        }
    }
}
