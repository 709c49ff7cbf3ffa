//! The flat path: lava from above, and floor plans.
//!
//! For lava the CPU spreads heat along the graph, and `bins` lists the strokes that matter to each tile. The classic
//! picture and the heat map are then one pass each. The realistic style has that pass write the cracks' fields instead,
//! and lights them against the still `ground`. It does so twice: first small, for emitted light alone, which is
//! blurred; then at full size, where the blur is both the bloom and the light that lava casts on rock. So no full-size
//! picture of light is stored, and every map comes from that one surface.

mod bins;
pub(super) mod bounds;
mod courses;
mod crowded;
mod debris;
pub(super) mod flow;
mod ground;
mod lava;
pub(super) mod look;
mod picture;
mod plan;
mod rivers;
pub(super) mod sampling;
#[cfg(test)]
mod tests;
mod tiles;
mod view;

pub(super) use bins::{Binner, Bins};
pub(super) use flow::FlowKept;
pub(super) use picture::LavaPicture;
pub(super) use plan::PlanPicture;
pub(super) use tiles::TileTables;
pub(super) use view::View;
