//! Scenes for unit tests: a preset, and `key=value` pairs with spaces between.

use super::{FractalScene, LavaScene, PlanScene, Prepared, Scene};

pub(crate) fn scene(preset: &str, keys: &str) -> Scene {
    let mut scene = Scene::preset(preset).unwrap();
    keys.split_whitespace()
        .filter_map(|pair| pair.split_once('='))
        .for_each(|(key, value)| _ = scene.set(key, value).unwrap());
    scene
}

pub(crate) fn prepared(preset: &str, keys: &str) -> Prepared {
    scene(preset, keys).prepare().unwrap()
}

pub(crate) fn lava_scene(preset: &str, keys: &str) -> LavaScene {
    prepared(preset, keys).lava().unwrap().clone()
}

pub(crate) fn fractal_scene(keys: &str) -> FractalScene {
    prepared("fractal", keys).plant().unwrap().clone()
}

pub(crate) fn plan_scene(keys: &str) -> PlanScene {
    prepared("plan", keys).plan().unwrap().clone()
}

impl Scene {
    pub(crate) fn is_idle(&self, key: &str) -> bool {
        self.settings.idle().iter().any(|idle| idle.covers(key))
    }

    /// With a key changed as a preset could have it, even if it is idle. None if that changes nothing, or cannot be.
    pub(crate) fn with_preset_value(&self, key: &str, value: &str) -> Option<Self> {
        let mut scene = self.clone();
        // A key of `[lava]` would otherwise set a plant burning.
        scene.set("fractal.burns", self.settings.fractal.burns).ok()?.set(key, value).ok()?.origins.clear();
        // Text would otherwise become the shape.
        if key == "lava.text" {
            scene.settings.lava.shape = self.settings.lava.shape.clone();
        }
        (scene.settings != self.settings && scene.prepare().is_ok()).then_some(scene)
    }
}
