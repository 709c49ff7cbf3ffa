//! A forest is one more level above the roots: a site for each plant, and the land that they stand on.

mod land;
mod params;
mod undergrowth;
mod wildfire;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, FloatExt, Vec2, Vec3, Vec3Swizzles};
pub(crate) use land::Land;
pub(crate) use params::ForestParams;
pub(crate) use undergrowth::Undergrowth;
pub(crate) use wildfire::MOST_BURNING;

use super::{Body, Plant, draws::shared_noise, params::ends};
use crate::random::{Purpose, Stream};

pub(crate) const MAX_SPECIES: usize = 8;
/// The turn from one seed of a sunflower to the next, in radians.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// In spacings: how far a plant strays from its place on that spiral, and the width of a glade and of a grove.
const STRAYING: f64 = 0.36;
const GLADE: f32 = 9.0;
const GROVE: f32 = 7.0;
/// The radius of the glade round the origin, in widths of a glade, if all of the ground were open.
const CLEARING: f32 = 1.7;
/// A species is this many times more common in the heart of its own groves.
const GREGARIOUSNESS: f32 = 9.0;
/// A species that is under this share of the tallest one's height grows in the glades too, as scrub.
const SCRUB_HEIGHT: f64 = 0.5;
/// Any other is drawn up to at least this share.
const CANOPY: f64 = 0.92;
/// The width of a thicket in spacings, and the share of a glade's places that scrub takes, in a thicket and at the edge.
const THICKET: f32 = 2.2;
const SCRUB_SHARES: [f64; 2] = [0.7, 0.45];

/// Where the ground is left open. `turf.wgsl` finds the same places.
#[derive(Clone, Copy)]
pub(crate) struct Glades {
    /// In world units.
    pub(crate) width: f32,
    pub(crate) share: f32,
    pub(crate) seed: u32,
}

impl Glades {
    /// The radius of the glade that always lies round the origin.
    pub(crate) fn clearing(self) -> f32 {
        (CLEARING * self.share * self.width).max(1e-3)
    }

    /// From 0 in that glade to 1 well outside it.
    pub(crate) fn past_clearing(self, place: Vec2) -> f32 {
        (place.length() / self.clearing()).smoothstep(0.8, 1.5)
    }

    /// How deep in the woods a place is, up to 1. It is below 0 in a glade.
    pub(super) fn depth(self, place: Vec2) -> f64 {
        let wooded = (0.5 + 0.75 * shared_noise(place / self.width, self.seed)).clamp(0.0, 1.0);
        f64::from(wooded * self.past_clearing(place) - self.share)
    }
}

/// Where one plant stands. It is a texel of `plant_sites` in `plants/plant.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Site {
    /// On the ground.
    pub(crate) position: Vec3,
    pub(crate) species: u8,
    /// In 128ths.
    size: u8,
    /// How late fire reaches it, in 256ths of a link.
    delay: u16,
}

pub(crate) struct Forest {
    /// None stands for the scene's own plant. Those of the undergrowth come last, here and in `sites`.
    pub(crate) species: Vec<Option<Plant>>,
    /// From the origin outward.
    pub(crate) sites: Vec<Site>,
    pub(crate) land: Land,
    pub(crate) glades: Glades,
    /// The land, as it is drawn.
    pub(crate) ground: Arc<Body>,
    /// No plant has a greater size.
    pub(crate) largest: f64,
    /// How far out its plants stand.
    pub(crate) radius: f32,
    spacing: f32,
}

impl Site {
    const LARGEST: f64 = 255.0 / 128.0;

    pub(crate) fn new(position: Vec3, species: usize, size: f64) -> Self {
        Self { position, species: species as u8, size: (128.0 * size).round() as u8, delay: 0 }
    }

    pub(crate) fn with_species(&self, species: usize) -> Self {
        Self { species: species as u8, ..*self }
    }

    /// Whether fire ever reaches it.
    pub(crate) fn is_reached(&self) -> bool {
        self.delay < u16::MAX
    }

    pub(crate) fn size(&self) -> f32 {
        f32::from(self.size) / 128.0
    }

    /// In links.
    pub(crate) fn delay(&self) -> f64 {
        f64::from(self.delay) / 256.0
    }
}

impl Forest {
    /// `species` each come with how common they are. A forest that burns stands on level lava.
    pub(crate) fn new(params: &ForestParams, species: Vec<(Option<Plant>, f64)>, seed: u64, burns: bool) -> Self {
        let mut random = Stream::new(seed, Purpose::Forest);
        let land = Land { hills: if burns { 0.0 } else { params.hills as f32 }, seed: random.bits() };
        let (spacing, [smallest, largest], patches) = (params.spacing as f32, ends(&params.size), random.bits());
        let (glades, scrub) =
            (Glades { width: GLADE * spacing, share: params.glades as f32, seed: patches }, scrub(&species));
        let statures = statures(&species, largest);
        let site = |number: u32| {
            let even =
                DVec2::from_angle(GOLDEN_ANGLE * f64::from(number)) * (f64::from(number) / std::f64::consts::PI).sqrt();
            let stray = DVec2::new(random.between(-STRAYING, STRAYING), random.between(-STRAYING, STRAYING));
            let (place, draws) = ((even + stray * f64::from(number.min(1))).as_vec2(), [(); 3].map(|()| random.unit()));
            // Plants thin out and shrink toward a glade.
            let depth = glades.depth(place * spacing);
            let position = || (place * spacing).extend(land.height(place * spacing)).xzy();
            if number == 0 || depth + 0.12 * (draws[0] - 0.5) > 0.0 || params.glades == 0.0 {
                let size = smallest.lerp(largest, draws[1] * (0.6 + 4.0 * depth).clamp(0.5, 1.0));
                let chosen = species_at(&species, place, patches, draws[2] as f32);
                return Some(Site::new(position(), chosen, size * statures[chosen]));
            }
            let thicket = f64::from(shared_noise(place / THICKET, !patches));
            let chance = SCRUB_SHARES[0] * thicket + SCRUB_SHARES[1] * (1.0 + 8.0 * depth).max(0.0);
            let size = (smallest * (0.45 + 0.9 * draws[1].powi(2))).min(largest);
            scrub.filter(|_| draws[2] < chance).map(|scrub| Site::new(position(), scrub, size))
        };
        let sites: Vec<_> = (0..).filter_map(site).take(params.count as usize).collect();
        let species = species.into_iter().map(|(plant, _)| plant).collect();
        let radius = sites.last().map_or(0.0, |site| site.position.xz().length()) + spacing;
        Self { species, sites, land, glades, ground: land.body().into(), largest, radius, spacing }
    }
}

/// For each species, a factor on its size that brings a tree up toward the tallest, so that they share one canopy.
fn statures(species: &[(Option<Plant>, f64)], largest: f64) -> Vec<f64> {
    let heights = species.iter().map(|(plant, _)| plant.as_ref().map_or(0.0, Plant::height));
    let tallest = heights.clone().fold(0.0, f64::max);
    let stature = |height: f64| (CANOPY * tallest / height).clamp(1.0, Site::LARGEST / largest);
    heights.map(|height| if height > SCRUB_HEIGHT * tallest { stature(height) } else { 1.0 }).collect()
}

/// The lowest of the species, if it is low enough.
fn scrub(species: &[(Option<Plant>, f64)]) -> Option<usize> {
    let heights =
        species.iter().enumerate().filter_map(|(number, (plant, _))| Some((number, plant.as_ref()?.height())));
    let tallest = heights.clone().map(|(_, height)| height).fold(0.0, f64::max);
    let (number, lowest) = heights.min_by(|a, b| a.1.total_cmp(&b.1))?;
    (lowest < SCRUB_HEIGHT * tallest).then_some(number)
}

/// `place` is in spacings, and `draw` from 0 to 1.
fn species_at(species: &[(Option<Plant>, f64)], place: Vec2, seed: u32, draw: f32) -> usize {
    let groves: [Vec3; MAX_SPECIES.div_ceil(3)] =
        std::array::from_fn(|set| land::noises(place / GROVE, seed ^ (1 + set as u32)));
    let weights =
        (0..).zip(species).map(|(at, (_, share))| *share as f32 * libm::powf(GREGARIOUSNESS, groves[at / 3][at % 3]));
    let mut left = draw * weights.clone().sum::<f32>();
    weights
        .take(species.len() - 1)
        .take_while(|weight| {
            left -= weight;
            left > 0.0
        })
        .count()
}
