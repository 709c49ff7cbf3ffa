//! What grows and lies between a forest's plants. `assets/undergrowth.toml` has the kinds.

use std::f32::consts::PI;

use glam::{FloatExt, IVec3, Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::{Forest, Site, land::noises};
use crate::{
    fractal::{FractalParams, Plant, Rule},
    random::scattered,
};

/// A kind starts to thin at this share of its reach.
const THINNING: f32 = 0.55;
/// The edge of a glade is this deep, either way.
const EDGE: f32 = 0.1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Undergrowth {
    /// For each square unit, in the heart of a patch: in a glade, at its edge, and in the woods.
    densities: [f32; 3],
    /// How far from the origin it is found. Past that it would be about as small as a pixel.
    reach: f32,
    /// The width of its patches, and about how much of the ground they cover.
    patch: f32,
    cover: f32,
    /// Most are near the first.
    size: [f32; 2],
    /// How deep it lies, at size 1.
    #[serde(default)]
    sunk: f32,
    rules: Vec<Rule>,
}

impl Undergrowth {
    pub(crate) fn kinds() -> Vec<Self> {
        #[derive(Deserialize)]
        struct File {
            kinds: Vec<Undergrowth>,
        }
        let text = include_str!("../../../assets/undergrowth.toml");
        toml_edit::de::from_str::<File>(text).expect("the undergrowth is valid").kinds
    }

    pub(crate) fn params(&self) -> FractalParams {
        FractalParams { rules: self.rules.clone(), depth: 5, branch_size: 1.0, leaf_size: 1.0, ..Default::default() }
    }

    /// `depth` is as `Glades::depth` gives it.
    fn density_at(&self, depth: f32) -> f32 {
        let [glade, edge, woods] = self.densities;
        edge.lerp(if depth < 0.0 { glade } else { woods }, (depth.abs() / EDGE).min(1.0))
    }
}

impl Forest {
    /// Adds a species, with at most one site in each cell of a grid.
    pub(crate) fn strew(&mut self, kind: &Undergrowth, plant: Plant, amount: f32) {
        let (species, densest) = (self.species.len(), kind.densities.into_iter().fold(0.0, f32::max));
        let (cell, seed) = (libm::powf(densest * amount, -0.5), self.land.seed ^ (0x100 + species as u32));
        let (reach, turn) = (kind.reach.min(self.radius), Vec2::from_angle(PI / 7.0));
        let site = |column: i32, row: i32| {
            let [stray, draws] = [0, 1].map(|draw| 0.5 + 0.5 * scattered(IVec3::new(column, row, draw), seed));
            let place = turn.rotate(Vec2::new(column as f32, row as f32) + stray.xy()) * cell;
            let in_patch = (2.0 * noises(place / kind.patch, !seed).x + 4.0 * kind.cover - 1.5).clamp(0.0, 1.0);
            let left = in_patch * (1.0 - place.length().smoothstep(THINNING * kind.reach, kind.reach));
            let share = kind.density_at(self.glades.depth(place) as f32) / densest * left;
            (draws.x < share && place.length() < reach).then(|| {
                let size = kind.size[0].lerp(kind.size[1], draws.y.powi(2) * in_patch);
                let ground = place.extend(self.land.height(place)).xzy();
                Site::new(ground - Vec3::Y * kind.sunk * size, species, size.into())
            })
        };
        let cells = (reach / cell).ceil() as i32;
        let grid = (-cells..cells).flat_map(|row| (-cells..cells).map(move |column| (column, row)));
        let sites: Vec<_> = grid.filter_map(|(column, row)| site(column, row)).collect();
        self.sites.extend(sites);
        self.species.push(Some(plant));
    }
}
