//! The `[fractal]` table.

use std::{fmt, path::PathBuf, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rule::{MAX_RULES, Rule, without_defaults};
use crate::{
    color::{Color, Gradient},
    text::{NamesFile, write_path, written_as_text},
};

/// The last depth at which an index of the five-way plant fits 32 bits.
pub(crate) const MAX_DEPTH: u32 = 14;

/// A plant, or any shape in which parts bear smaller parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FractalParams {
    /// The most levels, with the root and the leaves.
    #[schemars(range(min = 1, max = MAX_DEPTH))]
    #[schemars(extend("x-main" = true))]
    pub(crate) depth: u32,
    /// The kinds of part, and what each bears; the first is the root. With none, each part bears five of half its size.
    #[schemars(length(max = MAX_RULES))]
    #[serde(serialize_with = "without_defaults")]
    pub(crate) rules: Vec<Rule>,
    /// What every level but the last is made of: `sphere`, `cube`, `leaf`, `limb`, or the path of a mesh.
    #[schemars(extend("x-main" = true))]
    pub(crate) branch_shape: ShapeChoice,
    /// What the last level is made of, from the same choices.
    #[schemars(extend("x-main" = true))]
    pub(crate) leaf_shape: ShapeChoice,
    /// Which point of a mesh holds it to the plant.
    pub(crate) mesh_anchor: MeshAnchor,
    /// Scales each part that is not foliage about its place; a limb gets only thicker.
    #[schemars(range(min = 0.1, max = 2.0))]
    pub(crate) branch_size: f64,
    /// Scales each leaf. Large ones make the foliage dense.
    #[schemars(range(min = 0.1, max = 4.0))]
    pub(crate) leaf_size: f64,
    /// The range, in degrees, from which each part draws how far it droops when it points sideways.
    #[schemars(length(min = 1, max = 2), inner(range(min = -90.0, max = 90.0)))]
    pub(crate) sag: Vec<f64>,
    /// The range, in degrees a second, from which each part draws its speed about its own axis.
    #[schemars(length(min = 1, max = 2), inner(range(min = 0.0, max = 720.0)))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) spin: Vec<f64>,
    /// The most, in degrees, that a part starts turned about its own axis.
    /// 0 starts the plant symmetric; 180 turns its limbs another way for each seed.
    #[schemars(range(min = 0.0, max = 180.0))]
    pub(crate) twist: f64,
    /// The chance that a part spins the other way.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) reverse_chance: f64,
    /// How far the root leans toward +X, in degrees.
    #[schemars(range(min = -180.0, max = 180.0))]
    pub(crate) tilt: f64,
    /// The share of the clip that the plant spends growing from the root outward. 0 starts it full-grown.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[schemars(extend("x-main" = true))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) growth: f64,
    /// 0 is summer. By 0.5 the leaves have turned, and by 1 they have fallen.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[schemars(extend("x-main" = true))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) season: f64,
    /// How each part's motion closes in a loop.
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) loop_motion: LoopMotion,
    /// Branch colors from the root to the twigs. Each part lies somewhere between this and `branch_gradient_b`.
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) branch_gradient_a: Gradient,
    /// The other end of the branch colors.
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) branch_gradient_b: Gradient,
    /// Each leaf lies somewhere between this and `leaf_color_b`.
    #[schemars(extend("x-main" = true))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) leaf_color_a: Color,
    /// The other end of the leaf colors.
    #[schemars(extend("x-main" = true))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) leaf_color_b: Color,
    /// The range of the branches' gloss, from 0 (chalk) to 1 (wet).
    #[schemars(length(min = 1, max = 2), inner(range(min = 0.0, max = 1.0)))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) branch_smoothness: Vec<f64>,
    /// The range of the leaves' gloss.
    #[schemars(length(min = 1, max = 2), inner(range(min = 0.0, max = 1.0)))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) leaf_smoothness: Vec<f64>,
    /// Whether the plant stands on a stem, which is not one of its parts.
    pub(crate) stem: bool,
    /// The color of the ground.
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) ground_color: Color,
    /// How long the grass grows round a single plant, with tussocks and flowers in it. 0 is a lawn.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) weeds: f64,
    /// How thickly fallen leaves lie round a single plant, in the dappled shade of the trees that they fell from.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) litter: f64,
    /// Stands the plant on the scene's lava, whose heat then climbs it. Any `[lava]` key turns this on.
    pub(crate) burns: bool,
    /// The point in the story, from 0 to 1, at which heat starts up the stem, if the lava has reached it by then.
    #[schemars(range(min = 0.0, max = 1.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) burn_start: f64,
    /// The point in the story by which the last leaf has gone out. Above 1, the clip ends in flames.
    #[schemars(range(min = 0.0, max = 4.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) burn_end: f64,
    /// How many sparks rise from the fire. 0 is none.
    #[schemars(range(min = 0.0, max = 4.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) sparks: f64,
    /// How large the flames are. 0 leaves only the glow of what burns.
    #[schemars(range(min = 0.0, max = 4.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) flames: f64,
    /// The side of the square of ground that cracks, where the root is 1 wide.
    #[schemars(range(min = 4.0, max = 100.0))]
    #[schemars(extend("x-lifetime" = "size"))]
    pub(crate) ground_size: f64,
    /// Whether the sun casts shadows.
    #[schemars(extend("x-lifetime" = "size"))]
    pub(crate) shadows: bool,
    /// Level of detail: a subtree narrower than this many pixels is drawn as one clump. 0 draws every part.
    /// A forest's far plants are coarser.
    #[schemars(range(min = 0.0, max = 16.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) lod: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MeshAnchor {
    /// The middle of its box is at the part's position.
    Center,
    /// Its own origin is at the parent's position, as a leaf's stalk is, and its +Y points outward.
    Origin,
}

impl Default for FractalParams {
    fn default() -> Self {
        Self {
            depth: 6,
            rules: Vec::new(),
            branch_shape: ShapeChoice::Sphere,
            leaf_shape: ShapeChoice::Cube,
            branch_size: 1.0,
            leaf_size: 1.0,
            mesh_anchor: MeshAnchor::Center,
            sag: vec![15.0, 25.0],
            spin: vec![20.0, 25.0],
            twist: 0.0,
            reverse_chance: 0.25,
            tilt: 0.0,
            growth: 0.0,
            season: 0.0,
            loop_motion: LoopMotion::Auto,
            branch_gradient_a: Gradient::even(&[0x6f6252, 0x62503c, 0x4e5224]),
            branch_gradient_b: Gradient::even(&[0x8a7c68, 0x82694a, 0x77783a]),
            leaf_color_a: Color::hex(0x2a5a20),
            leaf_color_b: Color::hex(0x8aa436),
            branch_smoothness: vec![0.33, 0.6],
            leaf_smoothness: vec![0.5, 0.9],
            stem: true,
            ground_color: Color::hex(0x7a7446),
            weeds: 0.0,
            litter: 0.0,
            burns: false,
            burn_start: 0.16,
            burn_end: 1.0,
            sparks: 1.0,
            flames: 1.0,
            ground_size: 28.0,
            shadows: true,
            lod: 4.0,
        }
    }
}

impl FractalParams {
    /// Its own, or those of the five-way plant.
    pub(crate) fn rules_in_force(&self) -> Vec<Rule> {
        if self.rules.is_empty() { Rule::five_way(self) } else { self.rules.clone() }
    }

    /// Whether any part sags and spins.
    pub(crate) fn spins(&self) -> bool {
        self.rules.is_empty() || self.rules.iter().any(|rule| rule.spins)
    }
}

/// The low and the high end of a range that is written as one or two numbers, in either order.
pub(crate) fn ends(range: &[f64]) -> [f64; 2] {
    [f64::min, f64::max].map(|pick| range.iter().copied().reduce(pick).unwrap_or_default())
}

/// How the parts of a looping plant move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LoopMotion {
    /// Turns if the clip is long enough for the slowest part to make one, and otherwise a sway.
    Auto,
    /// Each speed is rounded to a whole number of turns, and at least one.
    Turns,
    /// Each part swings to and fro once, at its own speed.
    Sway,
}

/// `sphere`, `cube`, `leaf`, `limb` or the path of an OBJ, glTF or GLB mesh.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "shape"))]
pub(crate) enum ShapeChoice {
    Sphere,
    Cube,
    Leaf,
    Limb,
    Mesh(PathBuf),
}
written_as_text!(ShapeChoice);

impl FromStr for ShapeChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "sphere" => Ok(Self::Sphere),
            "cube" => Ok(Self::Cube),
            "leaf" => Ok(Self::Leaf),
            "limb" => Ok(Self::Limb),
            path if [".obj", ".gltf", ".glb"].iter().any(|extension| path.ends_with(extension)) => {
                Ok(Self::Mesh(text.trim().into()))
            }
            _ => Err(format!("`{text}` is neither a shape nor an .obj, .gltf or .glb file")),
        }
    }
}

impl NamesFile for ShapeChoice {
    fn path_mut(&mut self) -> Option<&mut PathBuf> {
        if let Self::Mesh(path) = self { Some(path) } else { None }
    }
}

impl fmt::Display for ShapeChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sphere => f.write_str("sphere"),
            Self::Cube => f.write_str("cube"),
            Self::Leaf => f.write_str("leaf"),
            Self::Limb => f.write_str("limb"),
            Self::Mesh(path) => write_path(f, path, |text| matches!(text.parse(), Ok(Self::Mesh(_)))),
        }
    }
}
