//! What the ground is made of, and what fills its cracks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::color::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Surface {
    /// Dark basalt, over lava.
    Rock,
    /// Clear ice with frost on it and white fractures in it, over water.
    Ice,
    /// Pale, drying mud that curls at its cracks, which are empty.
    Mud,
    /// Steel tread plate that heat tempers, over its own melt.
    Metal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fill {
    /// Whatever suits the surface.
    Auto,
    /// It glows and flows, and scorches the ground.
    Lava,
    /// It ripples, and gives no light.
    Water,
    /// A dry bed of crumbs.
    None,
}

/// How a surface differs in what the CPU shapes.
pub(crate) struct Traits {
    pub(crate) color: Color,
    pub(crate) fill: Fill,
    /// How well it stands up to a widening crack, and how uneven its solid form is. Rock has 1 of each.
    pub(crate) hold: f32,
    pub(crate) ruggedness: f32,
    /// How far its edges curl up, in cell widths.
    pub(crate) curl: f32,
    /// How far such an edge tears into petals, from 0 to 1.
    pub(crate) tearing: f32,
    /// How far its walls lean back under the lip, for each unit down. A crust overhangs, and a curled sheet is thin.
    pub(crate) undercut: f32,
}

impl Surface {
    pub(crate) fn traits(self) -> Traits {
        let (color, fill, hold, ruggedness, curl, tearing, undercut) = match self {
            Self::Rock => (0x4b4744, Fill::Lava, 1.0, 1.0, 0.0, 0.0, 0.22),
            Self::Ice => (0x0f4660, Fill::Water, 0.4, 0.05, 0.0, 0.0, 0.0),
            Self::Mud => (0xb89f7e, Fill::None, 0.45, 0.08, 0.04, 0.0, 0.9),
            Self::Metal => (0x85878b, Fill::Lava, 0.6, 0.02, 0.035, 0.6, 0.7),
        };
        Traits { color: Color::hex(color), fill, hold, ruggedness, curl, tearing, undercut }
    }
}
