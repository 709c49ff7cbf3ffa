//! The plants of one frame: each species in its pose, and where they stand.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};

use crate::{
    fractal::{Forest, FractalParams, Plant, Pose, Site, Wind},
    frame::Moment,
    scene::{FractalScene, Prepared},
};

/// A ball this wide holds any forest, and any camera that looks at one.
const EVERYWHERE: f32 = 1e6;

pub(super) struct Stand {
    /// There is at least one.
    pub(super) species: Vec<(Arc<Plant>, Pose)>,
    pub(super) forest: Option<Arc<Forest>>,
    /// None for a forest's own, as long as no fire changes them.
    pub(super) sites: Option<Vec<Site>>,
}

impl Stand {
    pub(super) fn new(
        prepared: &Prepared,
        FractalScene { settings, model: own, .. }: &FractalScene,
        moment: Moment,
    ) -> Self {
        let FractalParams { season, growth, .. } = settings.fractal;
        let in_season = |species: &Option<Plant>| {
            species
                .as_ref()
                .map_or_else(|| own.clone(), |plant| Arc::new(plant.in_season(season, growth, settings.seed)))
        };
        let forest = prepared.forest().cloned();
        let plants =
            forest.as_ref().map_or_else(|| vec![own.clone()], |forest| forest.species.iter().map(in_season).collect());
        let (wind, variation) = (Wind::new(&settings.wind, moment), settings.lava.variation);
        let posed = |plant: Arc<Plant>| {
            let pose = Pose { wind, variation, ..plant.pose(moment) };
            (plant, pose)
        };
        let sites = forest.is_none().then(|| vec![Site::new(Vec3::Y * own.ground as f32, 0, 1.0)]);
        Self { species: plants.into_iter().map(posed).collect(), forest, sites }
    }

    pub(super) fn sites(&self) -> &[Site] {
        self.sites.as_deref().or(self.forest.as_ref().map(|forest| &forest.sites[..])).unwrap_or_default()
    }

    /// The height of the ground at the origin.
    pub(super) fn ground(&self) -> f64 {
        if self.forest.is_some() { 0.0 } else { self.species[0].0.ground }
    }

    /// The middle of the foliage; and how far out it goes, and how high.
    pub(super) fn crown(&self) -> (DVec3, DVec2) {
        let (plant, pose) = &self.species[0];
        let farthest = plant.outline.iter().fold(DVec2::splat(0.5), |farthest, &point| farthest.max(point));
        match &self.forest {
            Some(forest) => {
                let top = self.species.iter().map(|(plant, _)| plant.height()).fold(0.0, f64::max) * forest.largest;
                (DVec3::Y * top / 2.0, DVec2::new(f64::from(forest.radius) + farthest.x, top))
            }
            None if plant.skeleton.is_planted => (DVec3::Y * plant.crown_height(), farthest),
            None => (pose.site, farthest),
        }
    }

    /// Centers and radii that hold all that is drawn. Roots go on into the ground by `footing`.
    pub(super) fn bounds(&self, footing: f64) -> Vec<(Vec3, f32)> {
        if self.forest.is_some() {
            return vec![(Vec3::ZERO, EVERYWHERE)];
        }
        let (plant, pose) = &self.species[0];
        let (root, stem) = (pose.root(), plant.stem().map(|(stem, _)| stem.body));
        let reach = root.size * plant.skeleton.reaches(&pose.wind)[root.kind];
        let of_stem =
            stem.map(|stem| (pose.site + DVec3::Y * root.size * stem.lift, root.size * stem.half_size.length()));
        let of_footing = (DVec3::Y * (plant.ground - footing / 2.0), footing / 2.0 + 0.5);
        let balls = [(root.position, reach)].into_iter().chain(of_stem).chain((footing > 0.0).then_some(of_footing));
        balls.map(|(center, radius)| (center.as_vec3(), radius as f32)).collect()
    }
}
