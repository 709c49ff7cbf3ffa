//! A plant in few triangles, for a game.
//!
//! One length decides everything. `pruning` keeps the limbs whose subtrees are wider than that, `tubes` skins them and
//! `welds` joins them. What they bear is cut into *sprays*, each of which becomes two crossed cards. A few sprays are
//! drawn into an `atlas`, and every card shows the one most like its own. The length is the least that the budget allows.

mod atlas;
mod blots;
mod pruning;
mod shelter;
mod sprays;
#[cfg(test)]
mod tests;
mod tubes;
mod welds;

pub(crate) use atlas::Atlas;
use glam::{Vec2, Vec3, Vec4};
use rayon::prelude::*;
pub(crate) use tubes::BARK_PROPORTION;

use super::{Foliage, Material, Plant, Pose};
use pruning::Pruned;
pub(crate) use shelter::Shelter;

/// Halvings of the range of lengths, which is a ratio of 2 to the power of `OCTAVES`.
const SEARCH_STEPS: u32 = 14;
const OCTAVES: f64 = 10.0;

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    /// As glTF has it.
    pub(crate) tangent: Vec4,
    pub(crate) uv: Vec2,
    /// A factor on the texture's color.
    pub(crate) tint: Vec3,
    /// How far along its limbs it is from the trunk, in heights of the plant; and its bough's phase, from 0 to 1.
    pub(crate) sway: Vec2,
}

#[derive(Default)]
pub(crate) struct Surface {
    pub(crate) corners: Vec<Corner>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

pub(crate) struct LowPoly {
    pub(crate) wood: Surface,
    pub(crate) leaves: Surface,
    pub(crate) atlas: Atlas,
}

/// What the wood's one texture shows. Each limb's tint darkens it to that limb's own color.
#[derive(Clone, Copy)]
pub(crate) struct Bark {
    pub(crate) material: Material,
    pub(crate) color: Vec3,
    pub(crate) smoothness: f32,
}

impl Bark {
    pub(crate) fn of(plant: &Plant) -> Self {
        let kinds = plant.skeleton.kinds.iter().zip(&plant.finishes);
        let wood = kinds.filter(|(kind, _)| !kind.slots.is_empty() || kind.level == 0);
        let ends = wood.flat_map(|(_, finish)| finish.ends).chain(plant.stem().map(|(_, finish)| finish.ends[0]));
        let (color, smoothness) =
            (ends.fold(Vec4::splat(1e-3), Vec4::max).truncate(), plant.finishes[plant.skeleton.root].ends[0].w);
        Self { material: plant.skeleton.kinds[plant.skeleton.root].rule.material(), color, smoothness }
    }
}

impl LowPoly {
    /// Those of the trunk, and of a spray for each thing that it bears.
    pub(crate) fn fewest_triangles(plant: &Plant, pose: &Pose) -> usize {
        Draft::new(plant, pose, coarsest(plant), usize::MAX).map_or(0, |draft| draft.triangles())
    }

    /// It has the [fewest triangles](Self::fewest_triangles) if `budget` is less than that.
    pub(crate) fn new(plant: &Plant, pose: &Pose, shelter: &Shelter, budget: usize, atlas_side: u32) -> Self {
        let mut best = Draft::new(plant, pose, coarsest(plant), usize::MAX).expect("it has no limit");
        let (mut fitting, mut overflowing) = (0.0, OCTAVES);
        for _ in 0..SEARCH_STEPS {
            let octaves = f64::midpoint(fitting, overflowing);
            match Draft::new(plant, pose, coarsest(plant) / libm::exp2(octaves), budget) {
                Some(draft) => (best, fitting) = (draft, octaves),
                None => overflowing = octaves,
            }
        }
        let Draft { pruned, mut wood } = best;
        let foliage = foliage(plant, pose);
        let cards: Vec<_> = pruned.sprays.par_iter().flat_map_iter(|spray| spray.cards(pose, &foliage)).collect();
        let (atlas, swatches) = Atlas::new(plant, pose, &foliage, &cards, atlas_side);
        let mut leaves = Surface::default();
        cards.iter().for_each(|card| card.add_to(&mut leaves, &swatches, shelter, plant.height()));
        wood.corners.par_iter_mut().for_each(|corner| corner.tint *= shelter.at(corner.position).light);
        Self { wood, leaves, atlas }
    }
}

/// For each kind.
fn foliage(plant: &Plant, pose: &Pose) -> Vec<Foliage> {
    (0..plant.skeleton.kinds.len()).map(|kind| plant.foliage(pose, kind)).collect()
}

/// Wider than the plant, so that only its root is kept.
fn coarsest(plant: &Plant) -> f64 {
    2.0 * plant.bounding_ball().1
}

struct Draft {
    pruned: Pruned,
    wood: Surface,
}

impl Draft {
    /// None if it would have more than `budget` triangles.
    fn new(plant: &Plant, pose: &Pose, widest_spray: f64, budget: usize) -> Option<Self> {
        let pruned = Pruned::new(plant, pose, widest_spray, budget)?;
        let draft = Self { wood: tubes::skin(plant, pose, &pruned, widest_spray), pruned };
        (draft.triangles() <= budget).then_some(draft)
    }

    fn triangles(&self) -> usize {
        self.wood.triangles.len() + self.pruned.sprays.iter().map(sprays::Spray::triangles).sum::<usize>()
    }
}
