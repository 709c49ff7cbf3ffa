//! Every key of the schema changes the picture.

use std::collections::BTreeSet;

use emberwood::Scene;
use serde_json::Value;

use crate::support::{difference, renderer, scene};

/// A preset, the keys to start from, and those to add one at a time. `PICTURE` is the path of one, and
/// `MESH` that of a leaf.
const TRIALS: &[(&str, &str, &str)] = &[
    (
        "lava",
        "size=64 lava.cells=12",
        "frames=90 seed=2 fps=10 samples=1 loop=true background=navy lava.style=classic lava.cells=13 \
         lava.evenness=1 lava.impact=0.2,0.2 lava.impact_density=1 lava.roughness=0.3 lava.subdivisions=1 \
         lava.branches=3 lava.source_count=9 lava.sources=0,0 lava.resistance=30 lava.variation=1 lava.threshold=5 \
         lava.phases.cool=1 lava.crack_width=2 lava.falloff=3 lava.ramp=blue,cyan lava.ground=tan lava.relief=2 \
         lava.crust=0 lava.flow=0 lava.pulse=1 lava.tile=true lava.reach=0.3 lava.emission=3 lava.mask=PICTURE \
         lava.shape=emblem lava.melt_extent=0.1 light.sun_azimuth=90 \
         light.sun_elevation=80 light.sun_color=red light.sun_intensity=5 light.sky_color=green \
         light.sky_intensity=5 post.exposure=1 post.bloom=1 post.bloom_spread=1 post.tone_curve=linear",
    ),
    ("plan", "size=64", "kind=lava"),
    ("lava", "size=64 lava.cells=12 lava.ground=PICTURE", "lava.ground_filter=sharp"),
    ("lava", "size=64", "lava.sites=[0.2,0.2],[0.8,0.3],[0.5,0.9]"),
    ("lava-loop", "size=64 frames=100", "lava.loop_progress=0.2 lava.intro_frames=90 lava.outro_frames=90"),
    ("logo", "size=64 lava.cells=20", "lava.shape_margin=0.3 lava.melt_side=outside lava.background_cracks=0"),
    (
        "fractal",
        "size=64 fractal.depth=5",
        "seed=2 fps=10 samples=1 loop=true background=navy fractal.depth=3 fractal.branch_shape=cube \
         fractal.leaf_shape=sphere fractal.branch_size=2 fractal.leaf_size=0.5 fractal.sag=0 fractal.spin=5 \
         fractal.twist=90 fractal.reverse_chance=1 fractal.tilt=20 fractal.growth=1 fractal.branch_gradient_a=red \
         fractal.branch_gradient_b=blue fractal.leaf_color_a=red fractal.leaf_color_b=red \
         fractal.branch_smoothness=1 fractal.leaf_smoothness=0 fractal.stem=false fractal.ground_color=blue \
         fractal.shadows=false fractal.lod=16 fractal.burns=true camera.azimuth=30 camera.elevation=30 camera.fov=80 \
         camera.zoom=2 camera.turntable=1 camera.target=0,1,0 camera.position=3,3,3 light.sun_azimuth=90 \
         light.sky_color=red post.exposure=1 post.bloom=2 post.tone_curve=linear",
    ),
    ("fractal", "size=64 fractal.depth=3 fractal.leaf_shape=MESH", "fractal.mesh_anchor=origin"),
    ("fractal", "size=64 fractal.depth=5 loop=true", "fractal.loop_motion=turns"),
    (
        "emberwood",
        "size=120x90 fractal.depth=5 lava.cells=150 frames=110",
        "fractal.burn_start=0.5 fractal.burn_end=2 fractal.sparks=4 fractal.ground_size=10 lava.resistance=9 \
         lava.variation=1 lava.emission=2 lava.ramp=navy,blue,cyan,white lava.ground=tan lava.impact=0.3,0.3",
    ),
    (
        "plan",
        "size=160x90 frames=70",
        "seed=2 samples=1 background=navy plan.outline=rectangle plan.polygon=[0,0],[1,0],[0,1] plan.grid=40x30 \
         plan.rooms=3 plan.u_shapes=true plan.attempts=1 plan.palette=red,blue plan.wall_color=red \
         plan.wall_width=2 plan.placement=PICTURE",
    ),
];

/// These say how a scene is read, how large it is and how it is stored; other tests cover them.
const NOT_IN_THE_PICTURE: [&str; 4] = ["version", "preset", "size", "output"];

#[test]
fn each_key_changes_the_picture() {
    let (mut renderer, picture) = (renderer(), concat!(env!("CARGO_MANIFEST_DIR"), "/assets/emblem.png"));
    let folder = tempfile::tempdir().unwrap();
    let mesh = folder.path().join("leaf.obj");
    std::fs::write(&mesh, "v 0 0 0\nv 1 2 0\nv -1 2 1\nf 1 2 3").unwrap();
    let scene = |preset: &str, keys: &str| {
        let mut scene = scene(preset, "");
        for (key, value) in keys.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
            scene.set(key, value.replace("PICTURE", picture).replace("MESH", mesh.to_str().unwrap())).unwrap();
        }
        scene
    };
    for (preset, base, keys) in TRIALS {
        let plain = renderer.render(&scene(preset, base), 68).unwrap();
        for key in keys.split_whitespace() {
            let changed = renderer.render(&scene(preset, &format!("{base} {key}")), 68);
            assert!(difference(changed.unwrap().bytes(), plain.bytes()).max > 5, "{key} does nothing to {preset}");
        }
    }
}

#[test]
fn no_key_of_the_schema_is_left_untried() {
    let schema: Value = serde_json::from_str(&Scene::json_schema()).unwrap();
    let pairs = TRIALS.iter().flat_map(|(_, _, keys)| keys.split_whitespace());
    let tried: BTreeSet<Vec<&str>> =
        pairs.map(|pair| pair.split('=').next().unwrap().split('.').take(2).collect()).collect();
    for (name, key) in schema["properties"].as_object().unwrap() {
        let paths = match key["properties"].as_object() {
            Some(table) => table.keys().map(|inner| vec![name.as_str(), inner]).collect(),
            None => vec![vec![name.as_str()]],
        };
        for path in paths.into_iter().filter(|path| !NOT_IN_THE_PICTURE.contains(&path[0])) {
            assert!(tried.contains(&path), "add {} to a trial", path.join("."));
        }
    }
}
