//! The hull in *tracts*: small groups of facets that face one way. As a flat picture's tiles do, each lists the few
//! strokes that can win in it. They are the leaves of a tree of balls, which is walked from the top.

use glam::{Vec2, Vec3};

use super::{
    hull::Hull,
    stroke::{Stroke, detour},
};

/// A tract's ball is no larger than this. A difference of normals counts as this much distance.
const RADIUS: f32 = 0.1;
const PER_TURN: f32 = 0.13;
/// Where more strokes than this crowd a tract, the farthest are left out.
const LONGEST_LIST: usize = 128;
/// Smaller branches are not worth another thread.
const FACETS_PER_TASK: usize = 4096;

pub(crate) struct Tracts {
    root: Branch,
    /// For each facet.
    pub(crate) of_facets: Vec<u32>,
}

struct Branch {
    /// Of the balls round its nodes' positions, and round their normals.
    middle: Vec3,
    radius: f32,
    normal: Vec3,
    turn: f32,
    facet_count: usize,
    halves: Option<Box<[Branch; 2]>>,
}

/// What a stroke must do to be listed.
pub(crate) struct Contest<F, const N: usize> {
    /// From a temperature, a radius and a distance. Each rises with the first two, and falls with the last.
    pub(crate) values: F,
    /// One of them must come within `margin` of both this and the best of any stroke.
    pub(crate) floors: [f32; N],
    pub(crate) margin: f32,
}

/// For each tract, the indices of some strokes.
#[derive(Default)]
pub(crate) struct Lists {
    pub(crate) ends: Vec<u32>,
    pub(crate) entries: Vec<u32>,
}

impl Lists {
    pub(crate) fn of(&self, tract: u32) -> &[u32] {
        let start = tract.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.entries[start as usize..self.ends[tract as usize] as usize]
    }
}

impl Tracts {
    pub(super) fn new(hull: &Hull) -> Self {
        let mut facets: Vec<u32> = (0..hull.facets.len() as u32).collect();
        let (root, mut of_facets) = (Branch::new(hull, &mut facets), vec![0; hull.facets.len()]);
        let (mut pending, mut in_order, mut tract) = (vec![&root], facets.iter(), 0);
        while let Some(branch) = pending.pop() {
            if let Some(halves) = &branch.halves {
                pending.extend(halves.iter().rev());
            } else {
                in_order.by_ref().take(branch.facet_count).for_each(|&facet| of_facets[facet as usize] = tract);
                tract += 1;
            }
        }
        Self { root, of_facets }
    }

    pub(crate) fn lists<const N: usize>(
        &self,
        strokes: &[Stroke],
        contest: &Contest<impl Fn(Vec3) -> [f32; N] + Sync, N>,
    ) -> Lists {
        let (mut lists, all) = (Lists::default(), (0..strokes.len() as u32).collect::<Vec<_>>());
        self.root.list(strokes, &all, contest, &mut lists);
        lists
    }

    /// Those that can be the nearest.
    pub(super) fn nearest(&self, strokes: &[Stroke]) -> Lists {
        self.lists(strokes, &Contest { values: |at: Vec3| [-at.z], floors: [f32::MIN], margin: 0.0 })
    }
}

impl Branch {
    /// Puts `facets` in the order of its tracts.
    fn new(hull: &Hull, facets: &mut [u32]) -> Self {
        let nodes =
            || facets.iter().flat_map(|&facet| hull.corners(facet as usize)).map(|node| [node.position, node.normal]);
        let widen = |boxes: [[Vec3; 2]; 2], at: [Vec3; 2]| {
            [0, 1].map(|of| [boxes[of][0].min(at[of]), boxes[of][1].max(at[of])])
        };
        let boxes = nodes().fold([[Vec3::MAX, Vec3::MIN]; 2], widen);
        let [middle, normal] = boxes.map(|[low, high]| low.midpoint(high));
        let reaches = nodes().map(|at| Vec2::new(at[0].distance_squared(middle), at[1].distance_squared(normal)));
        let [radius, turn] = reaches.fold(Vec2::ZERO, Vec2::max).to_array().map(f32::sqrt);
        let mut branch = Self { middle, radius, normal, turn, facet_count: facets.len(), halves: None };
        if facets.len() > 1 && radius.max(PER_TURN * turn) > RADIUS {
            let by = usize::from(PER_TURN * turn > radius);
            let axis = (boxes[by][1] - boxes[by][0]).max_position();
            let key = |&facet: &u32| -> f32 {
                hull.corners(facet as usize).iter().map(|node| [node.position, node.normal][by][axis]).sum()
            };
            let mut keyed: Vec<(f32, u32)> = facets.iter().map(|facet| (key(facet), *facet)).collect();
            keyed.select_nth_unstable_by(facets.len() / 2, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            facets.iter_mut().zip(keyed).for_each(|(facet, keyed)| *facet = keyed.1);
            let (first, second) = facets.split_at_mut(facets.len() / 2);
            branch.halves = Some(Box::new(rayon::join(|| Self::new(hull, first), || Self::new(hull, second)).into()));
        }
        branch
    }

    /// The least and the greatest temperature and radius that a stroke has for its ball, with the distance reversed.
    fn bounds(&self, stroke: &Stroke) -> [Vec3; 2] {
        let ((share, distance), cosine) = (stroke.approach(self.middle), stroke.normal.dot(self.normal));
        let play = self.radius / (stroke.along.length() + 1e-10);
        let [first, last] = [share - play, share + play].map(|share| {
            let along = |ramp: Vec2| ramp.x + ramp.y * share.clamp(0.0, 1.0);
            Vec2::new(along(stroke.temperature), along(stroke.radius))
        });
        [
            first.min(last).extend(distance + self.radius + detour(cosine - self.turn)),
            first.max(last).extend((distance - self.radius).max(0.0) + detour(cosine + self.turn)),
        ]
    }

    fn list<const N: usize>(
        &self,
        strokes: &[Stroke],
        offered: &[u32],
        contest: &Contest<impl Fn(Vec3) -> [f32; N] + Sync, N>,
        lists: &mut Lists,
    ) {
        let mut floors = contest.floors;
        let most = |&index: &u32| {
            let [least, most] = self.bounds(&strokes[index as usize]).map(&contest.values);
            floors = std::array::from_fn(|field| floors[field].max(least[field]));
            most
        };
        let mosts: Vec<[f32; N]> = offered.iter().map(most).collect();
        let can_win = |most: &[f32; N]| (0..N).any(|field| most[field] + contest.margin >= floors[field]);
        let mut kept: Vec<u32> =
            offered.iter().zip(&mosts).filter(|(_, most)| can_win(most)).map(|(&at, _)| at).collect();
        match self.halves.as_deref() {
            Some([first, second]) if self.facet_count > FACETS_PER_TASK => {
                let mut rest = Lists::default();
                rayon::join(
                    || first.list(strokes, &kept, contest, lists),
                    || second.list(strokes, &kept, contest, &mut rest),
                );
                lists.ends.extend(rest.ends.iter().map(|end| end + lists.entries.len() as u32));
                lists.entries.extend(rest.entries);
            }
            Some(halves) => halves.iter().for_each(|half| half.list(strokes, &kept, contest, lists)),
            None => {
                if kept.len() > LONGEST_LIST {
                    kept.sort_by_cached_key(|&index| self.bounds(&strokes[index as usize])[0].z.to_bits());
                    kept.truncate(LONGEST_LIST);
                }
                lists.entries.extend(kept);
                lists.ends.push(lists.entries.len() as u32);
            }
        }
    }
}
