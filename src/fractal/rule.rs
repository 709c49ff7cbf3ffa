//! `fractal.rules`: what each kind of part looks like, and what it bears.

use std::{fmt, path::PathBuf, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::params::{FractalParams, ShapeChoice};
use crate::{
    color::Color,
    text::{NamesFile, write_path, written_as_text},
};

pub(crate) const MAX_RULES: usize = 32;
/// The most children that one part may bear, from all of its rule's entries together.
pub(crate) const MAX_CHILDREN: u32 = 255;

/// One kind of part. It runs along its own Y from its foot, on its parent, to its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["name"]))]
pub(crate) struct Rule {
    /// What children call it.
    #[schemars(length(max = 40))]
    pub(crate) name: String,
    /// What it is drawn as.
    pub(crate) shape: RuleShape,
    /// What its surface is like.
    pub(crate) material: Material,
    /// From its foot to its end, at size 1. A sphere, a cube, a stone or a mesh is centered on the end.
    #[schemars(range(min = 0.0, max = 100.0))]
    pub(crate) length: f64,
    /// Across it, at size 1. At 0 a limb has the area of all that it bears, a leaf or a picture its usual proportions,
    /// and any other shape a width of 1.
    #[schemars(range(min = 0.0, max = 100.0))]
    pub(crate) width: f64,
    /// How far a leaf or a picture reaches from its foot. At 0 that is its length.
    #[schemars(range(min = 0.0, max = 100.0))]
    pub(crate) blade_length: f64,
    /// A limb's width at its end, as a share of that at its foot, leaving aside what it bears.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) taper: f64,
    /// How much a limb swells at its foot: into the ground, or as far as its parent has room.
    #[schemars(range(min = 0.0, max = 3.0))]
    pub(crate) flare: f64,
    /// Whether its size follows its parent's. Real leaves are as large on a twig as on a bough.
    pub(crate) inherits_size: bool,
    /// A part that would be shorter than this, in world units, gives way to `tip`, or is left out.
    #[schemars(range(min = 0.0, max = 100.0))]
    pub(crate) shortest: f64,
    /// The rule that takes its place where it would be too short, or where `fractal.depth` runs out.
    #[schemars(length(max = 40))]
    pub(crate) tip: String,
    /// How far a level limb droops from foot to end, in degrees.
    #[schemars(range(min = -150.0, max = 150.0))]
    pub(crate) gravity: f64,
    /// How far a level limb's end curls up to the light, in degrees.
    #[schemars(range(min = -90.0, max = 90.0))]
    pub(crate) curl: f64,
    /// The most that a limb arcs to a side of its own, in degrees.
    #[schemars(range(min = 0.0, max = 90.0))]
    pub(crate) bend: f64,
    /// How sharply a limb winds to and fro, in degrees.
    #[schemars(range(min = 0.0, max = 60.0))]
    pub(crate) crook: f64,
    /// How well it stands the wind.
    #[schemars(range(min = 0.2, max = 100.0))]
    pub(crate) stiffness: f64,
    /// Whether it rolls about its own axis until its face, which is its Z, looks to the sky.
    pub(crate) faces_up: bool,
    /// The most that it is then turned about its own axis, in degrees.
    #[schemars(range(min = 0.0, max = 180.0))]
    pub(crate) twist: f64,
    /// Whether it sags and spins, by `fractal.sag`, `spin`, `twist` and `reverse_chance`.
    pub(crate) spins: bool,
    /// Where a leaf is widest: toward its stalk above 0, and toward its tip below.
    #[schemars(range(min = -0.75, max = 0.75))]
    pub(crate) belly: f64,
    /// The veins on each side of a leaf. Each ends in a tooth.
    #[schemars(range(min = 1, max = 60))]
    pub(crate) teeth: u32,
    /// How deep a leaf is cut between its teeth: 0.1 is serrated, 0.5 lobed, and 1 a spray of needles.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) cut: f64,
    /// Each part lies between these. With none, foliage has the plant's leaf colors, a picture its own, and the rest
    /// the plant's branch colors.
    #[schemars(length(max = 2))]
    pub(crate) colors: Vec<Color>,
    /// The colors that it turns before it falls, as `fractal.season` goes on. With none it is evergreen.
    #[schemars(length(max = 2))]
    pub(crate) autumn: Vec<Color>,
    /// What it bears.
    #[schemars(length(max = 32))]
    #[serde(serialize_with = "without_defaults")]
    pub(crate) children: Vec<Child>,
}

/// Some children of one rule. A range is one number or two, and each child draws its own value from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["rule"]))]
pub(crate) struct Child {
    /// The name of their rule.
    #[schemars(length(max = 40))]
    pub(crate) rule: String,
    /// The range of how many places along the parent bear them.
    #[schemars(length(min = 1, max = 2), inner(range(min = 0, max = MAX_CHILDREN)))]
    pub(crate) count: Vec<u32>,
    /// If above 0, there is instead a place every this many world units, so a longer parent bears more.
    #[schemars(range(min = 0.0, max = 100.0))]
    pub(crate) spacing: f64,
    /// How many stand at each place, evenly round the parent.
    #[schemars(range(min = 1, max = 16))]
    pub(crate) whorl: u32,
    /// The stretch of the parent that the places are spread over, from 0 at its foot to 1 at its end.
    #[schemars(length(min = 1, max = 2), inner(range(min = 0.0, max = 1.0)))]
    pub(crate) at: Vec<f64>,
    /// How far each strays along the parent from its even place, as a share of the gap between places.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) jitter: f64,
    /// Moves their feet, as [x, y, z] in the parent's frame at size 1.
    #[schemars(length(min = 3, max = 3), inner(range(min = -100.0, max = 100.0)))]
    pub(crate) offset: Vec<f64>,
    /// The range of degrees away from the parent's axis.
    #[schemars(length(min = 1, max = 2), inner(range(min = 0.0, max = 180.0)))]
    pub(crate) angle: Vec<f64>,
    /// Degrees that are added to the angle by the last place.
    #[schemars(range(min = -180.0, max = 180.0))]
    pub(crate) angle_change: f64,
    /// The range of degrees round the parent, from its X toward its Z.
    #[schemars(length(min = 1, max = 2), inner(range(min = -360.0, max = 360.0)))]
    pub(crate) turn: Vec<f64>,
    /// Degrees that are added to the turn from each place to the next.
    #[schemars(range(min = -360.0, max = 360.0))]
    pub(crate) step: f64,
    /// The range of their size, as a share of the parent's size and not of its length. It scales their own rule's
    /// `length` and `width`.
    #[schemars(length(min = 1, max = 2), inner(range(min = 0.001, max = 100.0)))]
    pub(crate) size: Vec<f64>,
    /// Factors on the size, from the first place to the last. They give a crown or a frond its outline.
    #[schemars(length(min = 1, max = 8), inner(range(min = 0.01, max = 4.0)))]
    pub(crate) profile: Vec<f64>,
    /// The range of a factor on the width of these limbs, and of all those that they bear.
    #[schemars(length(min = 1, max = 2), inner(range(min = 0.1, max = 4.0)))]
    pub(crate) thickness: Vec<f64>,
    /// The chance that each is there.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub(crate) chance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Material {
    /// Furrowed bark for a limb, foliage for a leaf or a picture, stone for a stone, and plain for the rest.
    Auto,
    /// Bark with long ridges, as on an oak.
    Furrowed,
    /// Smooth bark with dark scars, as on a birch.
    Papery,
    /// Bark in plates, as on a pine.
    Scaly,
    /// Bare wood, split along its grain.
    Weathered,
    /// Light passes through it, and fire takes it.
    Foliage,
    /// Matte.
    Plain,
    /// Bedded and pitted, with lichen and moss.
    Stone,
    /// Lacquered, so that it mirrors the sky at its rim.
    Glossy,
    /// It mirrors the sky and the ground, in its own color.
    Metal,
    /// It gives off its color.
    Glowing,
}

/// `none`, a shape, or the path of a picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "rule-shape"))]
pub(crate) enum RuleShape {
    None,
    Stone,
    Solid(ShapeChoice),
    Picture(PathBuf),
}
written_as_text!(RuleShape);

/// A rule has many keys and uses few, so it is written with only those.
pub(super) fn without_defaults<T: Serialize + Default, S: Serializer>(tables: &[T], to: S) -> Result<S::Ok, S::Error> {
    let usual = json!(T::default());
    to.collect_seq(tables.iter().map(|table| json!(table)).map(|mut table| {
        table.as_object_mut().into_iter().for_each(|keys| keys.retain(|name, value| usual[name] != *value));
        table
    }))
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            name: String::new(),
            shape: RuleShape::Solid(ShapeChoice::Limb),
            material: Material::Auto,
            length: 1.0,
            width: 0.0,
            blade_length: 0.0,
            taper: 0.4,
            flare: 0.6,
            inherits_size: true,
            shortest: 0.0,
            tip: String::new(),
            gravity: 0.0,
            curl: 0.0,
            bend: 0.0,
            crook: 0.0,
            stiffness: 1.0,
            faces_up: false,
            twist: 0.0,
            spins: false,
            belly: 0.3,
            teeth: 7,
            cut: 0.0,
            colors: Vec::new(),
            autumn: Vec::new(),
            children: Vec::new(),
        }
    }
}

impl Default for Child {
    fn default() -> Self {
        Self {
            rule: String::new(),
            count: vec![1],
            spacing: 0.0,
            whorl: 1,
            at: vec![1.0],
            jitter: 1.0,
            offset: vec![0.0; 3],
            angle: vec![0.0],
            angle_change: 0.0,
            turn: vec![0.0],
            // The golden angle, by which no child stands over another.
            step: 137.5,
            size: vec![1.0],
            profile: vec![1.0],
            thickness: vec![1.0],
            chance: 1.0,
        }
    }
}

impl Rule {
    /// The plant of a scene that gives no rules.
    pub(super) fn five_way(params: &FractalParams) -> Vec<Self> {
        let part = |name: &str, shape: &ShapeChoice, material| Self {
            name: name.into(),
            shape: RuleShape::Solid(shape.clone()),
            material,
            length: 1.5,
            width: match shape {
                ShapeChoice::Limb => 0.4,
                ShapeChoice::Leaf => 2.1,
                _ => 1.0,
            },
            blade_length: 4.4,
            taper: 0.6,
            flare: 0.0,
            spins: true,
            ..Self::default()
        };
        let child = |(angle, turn)| Child {
            rule: "branch".into(),
            angle: vec![angle],
            turn: vec![turn],
            size: vec![0.5],
            ..Child::default()
        };
        let children = [(0.0, 0.0), (90.0, 0.0), (90.0, 180.0), (90.0, 90.0), (90.0, -90.0)].map(child).into();
        let autumn = vec![Color::hex(0xa8431a), Color::hex(0xe0a526)];
        vec![
            Self { tip: "leaf".into(), children, ..part("branch", &params.branch_shape, Material::Furrowed) },
            Self { autumn, ..part("leaf", &params.leaf_shape, Material::Foliage) },
        ]
    }

    pub(crate) fn is_limb(&self) -> bool {
        self.shape == RuleShape::Solid(ShapeChoice::Limb)
    }

    pub(crate) fn is_mesh(&self) -> bool {
        matches!(self.shape, RuleShape::Stone | RuleShape::Solid(ShapeChoice::Mesh(_)))
    }

    /// Never [`Material::Auto`].
    pub(crate) fn material(&self) -> Material {
        match (self.material, &self.shape) {
            (Material::Auto, RuleShape::Solid(ShapeChoice::Limb)) => Material::Furrowed,
            (Material::Auto, RuleShape::Solid(ShapeChoice::Leaf) | RuleShape::Picture(_)) => Material::Foliage,
            (Material::Auto, RuleShape::Stone) => Material::Stone,
            (Material::Auto, _) => Material::Plain,
            (chosen, _) => chosen,
        }
    }

    pub(crate) fn is_foliage(&self) -> bool {
        self.material() == Material::Foliage
    }

    pub(crate) fn is_bark(&self) -> bool {
        matches!(self.material(), Material::Furrowed | Material::Papery | Material::Scaly | Material::Weathered)
    }

    /// Whether its colors are the plant's.
    pub(crate) fn takes_colors(&self) -> bool {
        self.colors.is_empty() && !matches!(self.shape, RuleShape::Picture(_))
    }

    /// Whether it is a limb that is not straight, even in still air.
    pub(crate) fn is_curved(&self) -> bool {
        self.is_limb() && [self.gravity, self.curl, self.bend, self.crook] != [0.0; 4]
    }
}

impl FromStr for RuleShape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(solid) => Ok(Self::Solid(solid)),
            _ if text.trim().eq_ignore_ascii_case("none") => Ok(Self::None),
            _ if text.trim().eq_ignore_ascii_case("stone") => Ok(Self::Stone),
            _ if text.contains(['.', '/', '\\']) => Ok(Self::Picture(text.into())),
            _ => Err(format!("`{text}` is neither a shape nor the path of a mesh or a picture")),
        }
    }
}

impl fmt::Display for RuleShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Stone => f.write_str("stone"),
            Self::Solid(solid) => solid.fmt(f),
            Self::Picture(path) => write_path(f, path, |text| matches!(text.parse(), Ok(Self::Picture(_)))),
        }
    }
}

impl NamesFile for RuleShape {
    fn path_mut(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::None | Self::Stone => None,
            Self::Solid(solid) => solid.path_mut(),
            Self::Picture(path) => Some(path),
        }
    }
}
