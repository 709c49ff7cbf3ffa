//! The fractal model. Y is up.
//!
//! A plant is a list of [`rule`]s, which [`kinds`] unfolds into a table. Nothing is stored for a part: its [`pose`] follows
//! from its parent's, from that table, and from [`draws`] that hash its level and index. The plant of a scene with no rules
//! is the five-way one of Jasper Flick's Catlike Coding tutorial "Organic Variety".

mod body;
mod card;
mod clump;
mod crowding;
mod curve;
pub(crate) mod draws;
mod finish;
pub(crate) mod fire;
mod forest;
mod kinds;
pub(crate) mod lowpoly;
mod mesh;
mod outline;
mod params;
mod plant;
mod pose;
mod rule;
mod rulebook;
pub(crate) mod season;
mod skeleton;
mod stone;
mod tessellation;
#[cfg(test)]
mod tests;
pub(crate) mod wind;

pub(crate) use body::{Blade, Body, Solid};
pub(crate) use card::{CARD_SIDE, Card, MAX_CARDS};
pub(crate) use finish::Finish;
pub(crate) use fire::Fire;
pub(crate) use forest::{Forest, ForestParams, MAX_SPECIES, MOST_BURNING, Site, Undergrowth};
pub(crate) use kinds::{Kind, Slot};
pub(crate) use mesh::{MAX_MESHES, Mesh, Vertex};
pub(crate) use params::{FractalParams, LoopMotion, MAX_DEPTH, MeshAnchor, ShapeChoice};
pub(crate) use plant::{Foliage, Plant};
pub(crate) use pose::{NO_FLOOR, Part, Pose, loop_motion};
pub(crate) use rule::{Material, Rule, RuleShape};
pub(crate) use stone::stone;
pub(crate) use wind::{Wind, WindParams};
