//! Colors and gradients, as scenes write them, and palettes.

mod gradient;
mod palette;

use std::{fmt, str::FromStr};

use glam::{Vec3, Vec4};
pub(crate) use gradient::{Gradient, Stop};
pub(crate) use palette::{Palette, dither_threshold};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::written_as_text;

/// An sRGB color with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgba(pub(crate) [u8; 4]);

/// A share from 0 to 1, as a texture holds it.
pub(crate) fn byte(share: f32) -> u8 {
    (255.0 * share).round() as u8
}

impl Rgba {
    pub(crate) const TRANSPARENT: Self = Self([0; 4]);

    pub(crate) fn premultiplied(self) -> [u8; 4] {
        let [r, g, b, alpha] = self.0;
        let [r, g, b] = [r, g, b].map(|channel| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8);
        [r, g, b, alpha]
    }

    /// From encoded channels, from 0 to 1.
    pub(crate) fn from_srgb(color: Vec3) -> Self {
        Self(color.extend(1.0).to_array().map(byte))
    }

    /// From premultiplied linear light, which is clipped.
    pub(crate) fn from_light(light: Vec4) -> Self {
        let straight = (light.truncate() / light.w.max(1e-4)).map(srgb_from_linear).extend(light.w);
        Self(straight.to_array().map(byte))
    }

    /// Opaque, from linear light.
    pub(crate) fn of_light(light: Vec3) -> Self {
        Self::from_light(light.extend(1.0))
    }

    pub(crate) fn with_alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// Premultiplied, and with `is_srgb` decoded to linear light.
    pub(crate) fn to_floats(self, is_srgb: bool) -> Vec4 {
        let straight = Vec4::from(self.0.map(f32::from)) / 255.0;
        let color = if is_srgb { straight.truncate().map(linear_from_srgb) } else { straight.truncate() };
        color.extend(1.0) * straight.w
    }

    /// As in CSS: the encoded channels blend, each color counting by its alpha.
    pub(crate) fn blend(self, other: Self, share: f64) -> Self {
        let weights = [(1.0 - share) * f64::from(self.0[3]), share * f64::from(other.0[3])];
        let alpha = weights[0] + weights[1];
        let channel = |at: usize| (weights[0] * f64::from(self.0[at]) + weights[1] * f64::from(other.0[at])) / alpha;
        if alpha < 0.5 {
            return Self::TRANSPARENT;
        }
        Self([channel(0), channel(1), channel(2), alpha].map(|level| level.round() as u8))
    }

    pub(crate) fn is_opaque(self) -> bool {
        self.0[3] == u8::MAX
    }
}

impl FromStr for Rgba {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match csscolorparser::parse(&text.trim().to_ascii_lowercase()) {
            Ok(color) if color.to_array().iter().all(|channel| channel.is_finite()) => {
                Ok(Self(color.clamp().to_rgba8()))
            }
            _ => Err(format!("`{text}` is not a color")),
        }
    }
}

impl fmt::Display for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [0, 0, 0, 0] => write!(f, "transparent"),
            [r, g, b, u8::MAX] => write!(f, "#{r:02x}{g:02x}{b:02x}"),
            [r, g, b, a] => write!(f, "#{r:02x}{g:02x}{b:02x}{a:02x}"),
        }
    }
}

/// An opaque CSS color.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "color"))]
pub(crate) struct Color(Rgba);
written_as_text!(Color);

impl Color {
    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self(Rgba([r, g, b, u8::MAX]))
    }

    pub(crate) fn rgba(self) -> Rgba {
        self.0
    }

    /// The encoded channels, from 0 to 1.
    pub(crate) fn srgb(self) -> Vec3 {
        Vec3::from_slice(&self.0.0.map(f32::from)) / 255.0
    }

    pub(crate) fn linear(self) -> Vec3 {
        self.srgb().map(linear_from_srgb)
    }
}

fn srgb_from_linear(light: f32) -> f32 {
    if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}

fn linear_from_srgb(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { libm::powf((encoded + 0.055) / 1.055, 2.4) }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let color: Rgba = text.parse()?;
        if color.is_opaque() { Ok(Self(color)) } else { Err(format!("`{text}` is not opaque")) }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colors_are_read_in_any_case_and_notation() {
        for text in ["RED", " Red ", "#F00", "RGB(255, 0, 0)", "hsl(0 100% 50%)"] {
            assert_eq!(text.parse(), Ok(Color::hex(0xff0000)), "{text}");
        }
        for text in ["", "redd", "#ff000080", "rgb(nan, 0, 0)", "é€"] {
            assert!(text.parse::<Color>().is_err(), "{text}");
        }
    }
}
