//! Camera, light and post-processing parameters.

mod camera;

use std::{fmt, str::FromStr};

pub(crate) use camera::{Camera, Projection, Shot, Viewpoint};
use glam::{DVec3, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    color::{Color, Rgba},
    text::written_as_text,
};

/// The sun and the sky.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Light {
    /// Where the sun stands, in degrees clockwise as seen from above.
    /// 0 is the top of a lava picture, or behind a fractal.
    #[schemars(range(min = -360.0, max = 360.0))]
    pub(crate) sun_azimuth: f64,
    /// The sun's height above the horizon, in degrees. A low sun rakes the relief; 90 flattens it.
    #[schemars(range(min = 1.0, max = 90.0))]
    pub(crate) sun_elevation: f64,
    /// The color of sunlight.
    pub(crate) sun_color: Color,
    /// The strength of sunlight. 0 is night.
    #[schemars(range(min = 0.0, max = 20.0))]
    pub(crate) sun_intensity: f64,
    /// The color of the light that fills the shadows.
    pub(crate) sky_color: Color,
    /// The strength of sky light. 0 leaves shadows black.
    #[schemars(range(min = 0.0, max = 20.0))]
    pub(crate) sky_intensity: f64,
    /// How much of the sky behind a plant is cloud.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) clouds: f64,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            sun_azimuth: -40.0,
            sun_elevation: 27.0,
            sun_color: Color::hex(0xf4f1ee),
            sun_intensity: 1.8,
            sky_color: Color::hex(0xb4c6e6),
            sky_intensity: 0.35,
            clouds: 0.0,
        }
    }
}

impl Light {
    /// The unit vector toward the sun, for a ground seen from above: x right, y down, z up.
    pub(crate) fn toward_sun(&self) -> Vec3 {
        let (east, north) = libm::sincos(self.sun_azimuth.to_radians());
        let (up, level) = libm::sincos(self.sun_elevation.to_radians());
        DVec3::new(east * level, -north * level, up).as_vec3()
    }

    pub(crate) fn sun(&self) -> Vec3 {
        self.sun_color.linear() * self.sun_intensity as f32
    }

    pub(crate) fn sky(&self) -> Vec3 {
        self.sky_color.linear() * self.sky_intensity as f32
    }
}

/// What happens to the light on its way to the picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Post {
    /// Brightness in stops: each 1 doubles the light.
    #[schemars(range(min = -10.0, max = 10.0))]
    pub(crate) exposure: f64,
    /// How much bright things glow. 0 is crisp; 1 is a haze.
    #[schemars(range(min = 0.0, max = 2.0))]
    pub(crate) bloom: f64,
    /// How far the glow reaches. 0 hugs its source; 1 washes over the picture.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) bloom_spread: f64,
    /// How light becomes color.
    pub(crate) tone_curve: ToneCurve,
    /// How much of the picture shows. 0 leaves the background, or black where there is none.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) opacity: f64,
    /// Motion blur: the share of a frame's time for which the shutter is open. 0.5 is a film camera's 180 degrees.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) shutter: f64,
    /// The instants that are drawn while the shutter is open. Each costs about as much as a sharp frame.
    #[schemars(range(min = 2, max = 64))]
    pub(crate) shutter_samples: u32,
}

impl Default for Post {
    fn default() -> Self {
        Self {
            exposure: 0.0,
            bloom: 0.12,
            bloom_spread: 0.35,
            tone_curve: ToneCurve::Filmic,
            opacity: 1.0,
            shutter: 0.0,
            shutter_samples: 8,
        }
    }
}

impl Post {
    /// The middles of equal parts of the time that the shutter is open, in frames from the frame's own instant.
    pub(crate) fn instants(&self) -> impl Iterator<Item = f64> {
        let count = self.shutter_samples;
        (0..count).map(move |part| self.shutter * ((f64::from(part) + 0.5) / f64::from(count) - 0.5))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ToneCurve {
    /// Highlights roll off and pale, as on film.
    Filmic,
    /// Light above white is clipped.
    Linear,
}

/// `auto`, `transparent` or a CSS color.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "background"))]
pub(crate) struct Background(pub(crate) Option<Rgba>);
written_as_text!(Background);

impl FromStr for Background {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case("auto") { Ok(Self(None)) } else { Ok(Self(Some(text.parse()?))) }
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(color) => color.fmt(f),
            None => f.write_str("auto"),
        }
    }
}
