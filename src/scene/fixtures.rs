//! Scenes for unit tests: a preset, and `key=value` pairs with spaces between.

use std::sync::Arc;

use super::{FractalScene, LavaScene, PlanScene, Prepared, Scene};

fn prepared(preset: &str, keys: &str) -> Prepared {
    let mut scene = Scene::preset(preset).unwrap();
    keys.split_whitespace()
        .filter_map(|pair| pair.split_once('='))
        .for_each(|(key, value)| _ = scene.set(key, value).unwrap());
    scene.prepare().unwrap()
}

pub(crate) fn lava_scene(preset: &str, keys: &str) -> Arc<LavaScene> {
    let Prepared::Lava(scene) = prepared(preset, keys) else { panic!("{preset} is not lava") };
    scene
}

pub(crate) fn fractal_scene(keys: &str) -> Arc<FractalScene> {
    let Prepared::Fractal(scene) = prepared("fractal", keys) else { panic!("not a fractal") };
    scene
}

pub(crate) fn plan_scene(keys: &str) -> Arc<PlanScene> {
    prepared("plan", keys).plan().unwrap().clone()
}
