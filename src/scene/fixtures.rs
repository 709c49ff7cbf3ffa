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
