//! The `[plan]` table.

use std::{collections::BTreeMap, fmt, path::PathBuf, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    color::{Color, Gradient},
    frame::Size,
    geometry::Point,
    reading::{Mask, Reading},
    text::{words_or_path, written_as_text},
};

pub(crate) const MAX_ROOMS: usize = 1000;
pub(crate) const MAX_GRID_SIDE: u32 = 2048;

/// Rooms that grow inside an outline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PlanParams {
    /// The building: a `rectangle`, a union of `random` rectangles, or a picture in which light is floor and
    /// dark is wall.
    #[schemars(extend("x-main" = true))]
    pub(crate) outline: Outline,
    /// How a picture that is the outline is read. What counts is floor.
    pub(crate) outline_reading: Reading,
    /// Which of that picture's walls stay.
    pub(crate) outline_walls: OutlineWalls,
    /// The building's corners in order, as fractions of the grid's width and height.
    /// If there are any, they replace `outline`.
    #[schemars(length(max = 10_000))]
    pub(crate) polygon: Vec<Point>,
    /// The width and height in cells.
    /// `auto` is a cell for each pixel of an outline picture, and otherwise suits the rooms and the picture's shape.
    pub(crate) grid: GridSize,
    /// How many rooms there are, or a list of them. A name alone or a size alone also stands for a room.
    #[schemars(extend("x-main" = true))]
    pub(crate) rooms: Rooms,
    /// A picture over the whole grid. Rooms start where it is opaque, or if it is all opaque, where it is light.
    pub(crate) placement: Mask,
    /// How that picture is read.
    pub(crate) placement_reading: Reading,
    /// Whether rooms may grow into U and T shapes, as well as rectangles and Ls.
    pub(crate) u_shapes: bool,
    /// The most plans that are grown, of which the best is kept. A large grid has fewer.
    #[schemars(range(min = 1, max = 10_000))]
    pub(crate) attempts: u32,
    /// The rooms take their colors from along this.
    #[schemars(extend("x-main" = true))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) palette: Gradient,
    /// The color of walls and doors.
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) wall_color: Color,
    /// Scales the thickness of walls.
    #[schemars(range(min = 0.1, max = 4.0))]
    #[schemars(extend("x-lifetime" = "frame"))]
    pub(crate) wall_width: f64,
}

impl Default for PlanParams {
    fn default() -> Self {
        Self {
            outline: Outline::Rectangle,
            outline_reading: Reading::default(),
            outline_walls: OutlineWalls::Auto,
            polygon: Vec::new(),
            grid: GridSize(None),
            rooms: Rooms::Count(8),
            placement: Mask::None,
            placement_reading: Reading::default(),
            u_shapes: false,
            attempts: 160,
            palette: Gradient::even(&[0xeeb8a0, 0xf2d79e, 0xbdd3a4, 0xa3cfc8, 0xa9c0e0, 0xcdb9d9]),
            wall_color: Color::hex(0x2b2f38),
            wall_width: 1.0,
        }
    }
}

/// `rectangle`, `random` or a picture's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "outline"))]
pub(crate) enum Outline {
    Rectangle,
    Random,
    Picture(PathBuf),
}
words_or_path!(Outline { "rectangle" => Rectangle, "random" => Random } else Picture);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum OutlineWalls {
    /// All, unless the picture is plainly an architect's drawing.
    Auto,
    /// Each enclosed light piece is a building.
    All,
    /// The floor is all within the outer wall, as in an architect's drawing.
    Outer,
}

/// `auto` or a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "grid"))]
pub(crate) struct GridSize(pub(crate) Option<Size>);
written_as_text!(GridSize);

impl FromStr for GridSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case("auto") {
            return Ok(Self(None));
        }
        match text.parse::<Size>()? {
            size if size.width().max(size.height()) > MAX_GRID_SIDE => Err(format!("{size} is too large")),
            size => Ok(Self(Some(size))),
        }
    }
}

impl fmt::Display for GridSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(size) => size.fmt(f),
            None => f.write_str("auto"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Rooms {
    Count(#[schemars(range(min = 1, max = MAX_ROOMS))] u32),
    List(#[schemars(length(min = 1, max = MAX_ROOMS))] Vec<RoomParams>),
}

impl Rooms {
    /// Counted rooms run from large to small, as a home's do.
    pub(crate) fn to_list(&self) -> Vec<RoomParams> {
        match *self {
            Self::List(ref rooms) => rooms.clone(),
            Self::Count(count) => {
                let size = |index: u32| (300.0 / (1.0 + 2.0 * f64::from(index) / f64::from(count))).round() / 100.0;
                (0..count).map(|index| RoomParams { size: size(index), ..RoomParams::default() }).collect()
            }
        }
    }
}

/// What is wanted of one room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("x-bare" = true))]
pub(crate) struct RoomParams {
    /// Its label. Without one it is "Room" and its number, from 1.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 200))]
    pub(crate) name: String,
    /// Its area, relative to the other rooms'.
    #[schemars(range(min = 0.001, max = 1_000_000.0))]
    pub(crate) size: f64,
    /// Rooms in the same zone share one part of the building.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 200))]
    pub(crate) zone: String,
    /// The rooms that it should have a door to. A negative weight keeps one away.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("additionalProperties" = { "type": "number", "minimum": -100, "maximum": 100 }))]
    pub(crate) neighbors: BTreeMap<String, f64>,
    /// The point of the grid that it grows from, as fractions of the grid's width and height.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Point")]
    pub(crate) seed: Option<Point>,
}

impl Default for RoomParams {
    fn default() -> Self {
        Self { name: String::new(), size: 1.0, zone: String::new(), neighbors: BTreeMap::new(), seed: None }
    }
}
