//! Scenes for unit tests: a preset, and `key=value` pairs with spaces between.

use super::{FractalScene, LavaScene, PlanScene, Prepared, PropScene, Scene};
use crate::random::{Purpose, Stream};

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

/// A few rules that use every key which moves a part, each bearing itself or those after it.
pub(crate) fn random_rules(seed: u64) -> Scene {
    const RULES: u32 = 3;
    let mut dice = Stream::new(seed, Purpose::Parts);
    let mut text = format!("kind = 'fractal'\nseed = {seed}\nwind.strength = {}\nfractal.depth = 4\n", seed % 3);
    for rule in 0..RULES {
        let shape = ["limb", "limb", "sphere", "cube", "leaf"][dice.bits() as usize % 5];
        let [spins, faces_up] = [(); 2].map(|()| dice.unit() < 0.3);
        let targets = [rule, (rule + 1).min(RULES - 1)];
        let mut keys = |ranges: &[(&str, f64, f64)], count: usize| -> Vec<String> {
            let mut numbers = |low, high| (0..count).map(|_| dice.between(low, high)).collect::<Vec<_>>();
            let written = |numbers: Vec<f64>| if count == 1 { numbers[0].to_string() } else { format!("{numbers:?}") };
            ranges.iter().map(|&(name, low, high)| format!("{name} = {}", written(numbers(low, high)))).collect()
        };
        let bending = [("gravity", -40.0, 110.0), ("curl", -30.0, 60.0), ("bend", 0.0, 50.0), ("crook", 0.0, 50.0)];
        let own = [keys(&bending, 1), keys(&[("length", 0.5, 2.0), ("twist", 0.0, 180.0), ("flare", 0.0, 1.5)], 1)];
        let ranges = [("at", 0.0, 1.0), ("angle", 0.0, 120.0), ("turn", -180.0, 180.0), ("size", 0.3, 0.7)];
        let children = targets.map(|target| {
            let drawn = [
                keys(&ranges, 2),
                keys(&[("thickness", 0.6, 1.5)], 2),
                keys(&[("offset", -0.2, 0.2)], 3),
                keys(&[("chance", 0.7, 1.0), ("step", -180.0, 180.0)], 1),
            ];
            format!("{{ rule = '{target}', count = [2, 3], {} }}", drawn.concat().join(", "))
        });
        text += &format!("[[fractal.rules]]\nname = '{rule}'\nshape = '{shape}'\nspins = {spins}\n");
        text += &format!("faces_up = {faces_up}\n{}\nchildren = [{}]\n", own.concat().join("\n"), children.join(", "));
    }
    Scene::from_toml(&text).unwrap()
}

impl Scene {
    pub(crate) fn is_idle(&self, key: &str) -> bool {
        super::rules::is_covered(&self.settings.idle(), key)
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

/// A box from the origin, as OBJ text. Each face has a cell of its own in a 3 × 2 texture, with room round it.
pub(crate) fn box_obj(sides: [f32; 3]) -> String {
    let mut text = String::new();
    for (face, axis, is_far) in (0..6).map(|face| (face, face % 3, face >= 3)) {
        for [u, v] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
            let mut corner = [f32::from(is_far); 3];
            [corner[(axis + 1) % 3], corner[(axis + 2) % 3]] = if is_far { [u, v] } else { [v, u] };
            let [x, y, z] = (glam::Vec3::from(corner) * glam::Vec3::from(sides)).to_array();
            let [u, v] = [(axis as f32 + 0.1 + 0.8 * u) / 3.0, (f32::from(is_far) + 0.1 + 0.8 * v) / 2.0];
            text += &format!("v {x} {y} {z}\nvt {u} {v}\n");
        }
        text += &format!("f{}\n", (1..=4).map(|corner| format!(" {0}/{0}", 4 * face + corner)).collect::<String>());
    }
    text
}

/// The `prop` preset, on a model that is given as OBJ text.
pub(crate) fn with_model(obj: &str, keys: &str) -> Prepared {
    let file = tempfile::Builder::new().suffix(".obj").tempfile().unwrap();
    std::fs::write(&file, obj).unwrap();
    scene("prop", keys).set("lava.mesh", file.path().display()).unwrap().prepare().unwrap()
}

pub(crate) fn prop_scene(obj: &str, keys: &str) -> PropScene {
    with_model(obj, keys).prop().unwrap().clone()
}
