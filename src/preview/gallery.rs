//! Scenes to pick from by their pictures: the presets, or the scene with other seeds.

use serde_json::json;

use super::painter::Order;
use crate::{
    error::Result,
    frame::{Crop, Frame},
    map::Map,
    scene::{Preset, Scene},
};

const SEEDS_TO_A_PAGE: u64 = 12;
const THUMBNAIL_PIXELS: usize = 192 * 108;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pick {
    Preset(&'static str),
    Seed(u64),
}

pub(super) struct Exhibit {
    pub(super) pick: Pick,
    pub(super) help: &'static str,
    /// Once it has been drawn.
    pub(super) thumbnail: Option<Result<Frame>>,
    scene: Scene,
    index: u32,
}

pub(super) struct Gallery {
    pub(super) exhibits: Vec<Exhibit>,
}

impl Gallery {
    /// Each at the middle of its clip.
    pub(super) fn of_presets() -> Self {
        let exhibit = |preset: &Preset| {
            let scene = Scene::preset(preset.name()).ok()?;
            let (pick, index) = (Pick::Preset(preset.name()), scene.frames() / 2);
            Some(Exhibit { pick, help: preset.description(), thumbnail: None, scene, index })
        };
        Self { exhibits: Preset::all().iter().filter_map(exhibit).collect() }
    }

    /// A page of them from `first`, each at the frame `index`.
    pub(super) fn of_seeds(scene: &Scene, first: u64, index: u32) -> Self {
        let exhibit = |seed: u64| {
            let mut scene = scene.clone();
            scene.edit("seed", &json!(seed)).ok()?;
            Some(Exhibit { pick: Pick::Seed(seed), help: "Use this seed", thumbnail: None, scene, index })
        };
        Self { exhibits: (first..first + SEEDS_TO_A_PAGE).filter_map(exhibit).collect() }
    }

    /// The first seed of the next page, if it shows seeds.
    pub(super) fn next_seed(&self) -> Option<u64> {
        if let Pick::Seed(last) = self.exhibits.last()?.pick { Some(last + 1) } else { None }
    }

    /// The first thumbnail that it lacks.
    pub(super) fn wanted(&self, files_revision: u64) -> Option<(Pick, Order)> {
        let Exhibit { pick, scene, index, .. } = self.exhibits.iter().find(|exhibit| exhibit.thumbnail.is_none())?;
        let crop = Crop::whole(scene.settings().size.within(THUMBNAIL_PIXELS));
        Some((*pick, Order { scene: scene.clone(), files_revision, index: *index, map: Map::Color, crop }))
    }

    pub(super) fn hang(&mut self, pick: Pick, thumbnail: Result<Frame>) {
        if let Some(exhibit) = self.exhibits.iter_mut().find(|exhibit| exhibit.pick == pick) {
            exhibit.thumbnail = Some(thumbnail);
        }
    }
}
