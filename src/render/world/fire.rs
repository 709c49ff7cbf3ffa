//! The fire in the plants: its values for one frame, and where it is alight.

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::stand::Stand;
use crate::{
    fractal::{
        Fire, Part, Plant, Pose, Site,
        fire::{blaze_at, link_resistance},
    },
    frame::Moment,
    scene::LavaScene,
    shaders::world::fire,
};

/// Flickers a second.
const FLICKER_RATE: f64 = 2.3;
/// Flames and sparks rise from about this many subtrees of a plant, or of each in a forest.
const TORCHES: f64 = 625.0;
const FOREST_TORCHES: f64 = 12.0;
/// As a share of its subtree's width.
const TORCH_RADIUS: f64 = 0.68;
/// Torches overlap by the dozen in one plant, so where there are few, each counts for more.
const FEWEST_SHARES: f64 = 130.0;
/// The leaves by which a forest's fire is fitted to the clip.
const FOREST_LEAVES: usize = 2400;
/// Heat that has no crack to follow crosses the ground at this many links for each unit.
const THROUGH_ROCK: f64 = 6.0;
/// Fire lags the cracks ever more as they spread, or a whole forest would catch at once.
const KINDLING: f64 = 5.0;
/// A plant smokes fully with this share of its leaves alight, and this much once they have all burned.
const SMOKING_BLAZE: f64 = 0.22;
const SMOLDERING: f64 = 0.45;

/// The CPU's share of one frame of the fire.
pub(super) struct Burning {
    /// The share of the leaves that it has taken.
    pub(super) burned: f64,
    pub(super) values: fire::Fire,
    pub(super) torches: Vec<Torch>,
}

/// A clump of leaves.
pub(super) struct Torch {
    pub(super) position: Vec3,
    pub(super) radius: f32,
    /// How much foliage it stands for, against the usual.
    pub(super) weight: f32,
    /// Each from 0 to 1.
    pub(super) blaze: f32,
    pub(super) smoke: f32,
}

impl Burning {
    /// Also gives a forest's sites the times at which they catch.
    pub(super) fn new(stand: &mut Stand, ground @ LavaScene { settings, .. }: &LavaScene, moment: Moment) -> Self {
        let (lava, fractal) = (&settings.lava, &settings.fractal);
        if let Some(forest) = &stand.forest {
            stand.sites = Some(forest.burning(from_ground(ground), lava.variation));
        }
        // No plant can catch before the lava reaches the foot of the first.
        let first = stand
            .sites()
            .iter()
            .min_by(|a, b| a.delay().total_cmp(&b.delay()))
            .map_or(Vec3::ZERO, |site| site.position);
        let foot = ground.model.foot() + DVec2::new(first.x.into(), first.z.into()) / fractal.ground_size;
        let span = [fractal.burn_start.max(ground.model.arrival_near(foot)), fractal.burn_end];
        let fire = Fire::new(leaf_costs(stand).into_iter(), lava.resistance, lava.threshold, span);
        let ((blaze, burned), at_foot) = (fire.shares(moment.progress), fire.value(moment.progress));
        let values = fire::Fire {
            value: at_foot as f32,
            resistance: fire.resistance as f32,
            threshold: lava.threshold as f32,
            emission: lava.emission as f32,
            flicker: moment.cycle(FLICKER_RATE).as_vec2(),
            blaze: blaze as f32,
            smoking: (blaze / SMOKING_BLAZE + SMOLDERING * burned).min(1.0) as f32,
        };
        let count = if stand.forest.is_some() { FOREST_TORCHES } else { TORCHES };
        let unlit: Vec<_> = stand.species.iter().map(|(plant, pose)| torches_of(plant, pose, count)).collect();
        let resistance = fire.resistance;
        let at_site = |site: &Site| {
            let site = *site;
            unlit[usize::from(site.species)].iter().map(move |(torch, cost)| {
                let value = at_foot - resistance * (site.delay() + cost);
                let (blaze, smoke) = (blaze_at(value) as f32, blaze_at(0.4 * value) as f32);
                let position = site.position + torch.position * site.size();
                Torch { position, radius: torch.radius * site.size(), blaze, smoke, ..*torch }
            })
        };
        Self { torches: stand.sites().iter().flat_map(at_site).collect(), burned, values }
    }
}

/// In links, for leaves that are spread evenly through all that can burn.
fn leaf_costs(stand: &Stand) -> Vec<f64> {
    let of_species: Vec<Vec<f64>> = stand.species.iter().map(|(_, pose)| pose.leaf_costs().collect()).collect();
    let reached: Vec<&Site> = stand.sites().iter().filter(|site| site.is_reached()).collect();
    if stand.forest.is_none() || reached.is_empty() {
        return of_species.concat();
    }
    let leaf = |number: usize| {
        let site = reached[number * reached.len() / FOREST_LEAVES];
        let costs = &of_species[usize::from(site.species)];
        site.delay() + costs[number % costs.len()]
    };
    (0..FOREST_LEAVES).map(leaf).collect()
}

/// Each is placed from the plant's site, and has its cost in links.
fn torches_of(plant: &Plant, pose: &Pose, count: f64) -> Vec<(Torch, f64)> {
    let (root, lags) = (pose.root(), plant.skeleton.leaf_lags());
    let usual_tips = (pose.kind(&root).tips / count.max(FEWEST_SHARES)).max(1.0);
    let torch = |part: Part| {
        let torch = Torch {
            position: (part.position - DVec3::Y * plant.ground).as_vec3(),
            radius: (TORCH_RADIUS * part.size * plant.clumps[part.kind].span) as f32,
            weight: (pose.kind(&part).tips / usual_tips) as f32,
            blaze: 0.0,
            smoke: 0.0,
        };
        (torch, part.costs.y + lags[part.kind])
    };
    pose.cut(&root, count).into_iter().filter(|(_, is_cut)| *is_cut).map(|(part, _)| torch(part)).collect()
}

/// How late the ground is hot at an x and a z, in links.
fn from_ground(LavaScene { settings, model, .. }: &LavaScene) -> impl Fn(Vec2) -> f64 {
    let link = link_resistance(settings.lava.resistance);
    let junction = |vertex: u32| {
        (
            (model.graph.position(vertex) - model.foot()) * settings.fractal.ground_size,
            KINDLING * model.cost(vertex) / link,
        )
    };
    let hot: Vec<(DVec2, f64)> =
        (0..model.graph.junction_count as u32).map(junction).filter(|(_, cost)| cost.is_finite()).collect();
    move |place| {
        hot.iter().map(|(at, cost)| cost + THROUGH_ROCK * at.distance(place.as_dvec2())).fold(f64::INFINITY, f64::min)
    }
}
