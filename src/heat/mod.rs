//! Heat on a graph: how it spreads, when each phase runs, and the temperature and radius that follow.

mod phases;
mod spread;
mod story;

pub(crate) use phases::Phases;
pub(crate) use spread::{Link, Neighbors, Spread};
pub(crate) use story::{Crack, DENT_RADIUS, Glow, MAX_HEAT, Story};
