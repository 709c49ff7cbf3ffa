//! The size of a picture, and the part of one to draw.

use std::{fmt, str::FromStr};

use glam::{DVec2, UVec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Width and height in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("format" = "size"))]
pub(crate) struct Size(#[schemars(inner(range(min = 1, max = Size::MAX_SIDE)))] pub(crate) [u32; 2]);

impl Size {
    pub(crate) const MAX_SIDE: u32 = 16_384;

    pub(crate) fn width(self) -> u32 {
        self.0[0]
    }

    pub(crate) fn height(self) -> u32 {
        self.0[1]
    }

    pub(crate) fn pixels(self) -> usize {
        self.width() as usize * self.height() as usize
    }

    pub(crate) fn shorter_side(self) -> u32 {
        self.width().min(self.height())
    }

    /// Itself, or if it has more than these pixels, the size of its shape that has about that many.
    pub(crate) fn within(self, pixels: usize) -> Self {
        let reduction = (pixels as f64 / self.pixels() as f64).sqrt().min(1.0);
        Self(self.0.map(|side| (f64::from(side) * reduction).ceil() as u32))
    }

    /// The picture in world units, in which its shorter side is 1.
    pub(crate) fn extent(self) -> DVec2 {
        UVec2::from(self.0).as_dvec2() / f64::from(self.shorter_side())
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |digits: &str| match digits.trim().parse::<u64>() {
            Ok(side) if (1..=Self::MAX_SIDE.into()).contains(&side) => Ok(side as u32),
            Ok(side) => Err(format!("a side of {side} is out of range")),
            Err(_) => Err(format!("`{text}` is not a size")),
        };
        Ok(Self(match text.trim().to_lowercase().as_str() {
            "360p" => [640, 360],
            "480p" => [854, 480],
            "720p" => [1280, 720],
            "1080p" => [1920, 1080],
            "1440p" => [2560, 1440],
            "2160p" | "4k" => [3840, 2160],
            "4320p" | "8k" => [7680, 4320],
            other => match other.split_once(['x', '×', ',']) {
                Some((width, height)) => [side(width)?, side(height)?],
                None => [side(other)?; 2],
            },
        }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width(), self.height())
    }
}

/// The pixels to draw: a rectangle of the scene's picture, at some resolution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crop {
    /// The whole picture at that resolution. The layout still comes from the scene's own size.
    pub(crate) picture: Size,
    pub(crate) origin: UVec2,
    pub(crate) size: Size,
}

impl Crop {
    pub(crate) fn whole(picture: Size) -> Self {
        Self { picture, origin: UVec2::ZERO, size: picture }
    }
}
