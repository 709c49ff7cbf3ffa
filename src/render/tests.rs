use std::sync::Arc;

use super::{Delivery, Prep, Renderer};
use crate::{
    error::Error,
    frame::Crop,
    gpu::GpuTotals,
    map::{Layer, Map},
    scene::{
        Prepared,
        fixtures::{prepared, scene},
        schema::{Key, Lifetime, ROOT, Shape},
    },
};

/// What the device does to draw these frames in one run.
fn totals_of(renderer: &mut Renderer, prepared: &Prepared, frames: std::ops::Range<u32>) -> GpuTotals {
    let tuning = renderer.gpu.tuning;
    let preps = frames.map(|index| Arc::new(Prep::new(prepared, index, &[Layer::COLOR], tuning)));
    renderer.gpu.totals = GpuTotals::default();
    renderer.draw_all(preps, Delivery::Pixels, |_| Ok(())).unwrap();
    renderer.gpu.totals.clone()
}

#[test]
fn a_steady_frame_is_one_submit_a_section_with_no_stall_and_no_allocation() {
    let mut renderer = Renderer::new().unwrap();
    for (side, sections) in [(2048, 1), (64, 2)] {
        renderer.gpu.tuning.section_side = side;
        for preset in ["classic", "lava", "plan", "fractal", "emberwood"] {
            let prepared = prepared(preset, "size=96x64 samples=1 frames=60");
            totals_of(&mut renderer, &prepared, 30..36);
            let totals = totals_of(&mut renderer, &prepared, 30..36);
            // The last frame has nothing after it.
            assert_eq!((totals.submits, totals.stalls, totals.allocations), (6 * sections, 1, 0), "{preset}");
        }
    }
}

#[test]
fn the_first_frame_of_lava_builds_the_pipelines_of_its_whole_story() {
    let (mut renderer, prepared) = (Renderer::new().unwrap(), prepared("lava", "size=320x200 lava.cells=6"));
    let counts = [0, 40, 119].map(|index| {
        renderer.draw_layer(&prepared, index, Layer::COLOR).unwrap();
        renderer.gpu.entries_used().count()
    });
    assert_eq!(counts, [counts[0]; 3]);
}

/// Values that a key of this shape may allow.
fn values_for(shape: &Shape) -> Vec<String> {
    match shape {
        Shape::Flag => vec!["true".into(), "false".into()],
        Shape::Integer { min, max } => [(min + 2).min(*max), *min].map(|value| value.to_string()).into(),
        Shape::Number { min, max } => {
            [(min + max).min(4.0) * 0.37, min + (max - min) * 0.37].map(|value| value.to_string()).into()
        }
        Shape::Choice(choices) => choices.iter().map(|(name, _)| name.clone()).collect(),
        Shape::List { item, max, .. } => {
            values_for(item).into_iter().map(|value| vec![value; (*max).min(3)].join(",")).collect()
        }
        _ => vec!["teal".into()],
    }
}

fn all_keys() -> impl Iterator<Item = (String, &'static Key)> {
    ROOT.keys().iter().flat_map(|key| match key.shape.keys() {
        [] => vec![(key.name.clone(), key)],
        table => table.iter().map(|inner| (format!("{}.{}", key.name, inner.name), inner)).collect(),
    })
}

/// A stored scene leaves its idle keys out, so one that still acts would draw another picture when it is opened.
#[test]
fn an_idle_key_changes_no_pixel() {
    let (mut renderer, mut tried, mut acting) = (Renderer::new().unwrap(), 0, Vec::new());
    for (preset, keys) in [
        ("classic", ""),
        ("lava", "lava.sites=[0.2,0.2],[0.8,0.3],[0.5,0.9] lava.sources=0.5,0.5"),
        ("lava-loop", "lava.sites=[0.2,0.2],[0.8,0.3],[0.5,0.9]"),
        ("dungeon", "lava.cells=9 plan.polygon=[0,0],[1,0],[0,1]"),
        ("plan", ""),
        ("fractal", "fractal.depth=4 camera.position=3,1,4"),
        ("fractal", "fractal.depth=4 camera.position=3,1,4 camera.target=0,1,0 loop=true background=navy"),
        ("emberwood", "fractal.depth=4 lava.cells=12"),
        ("emberwood", "fractal.depth=4 lava.cells=12 loop=true background=transparent"),
    ] {
        let first = scene(preset, &format!("size=40x32 samples=1 {keys}"));
        let index = first.frames() * 2 / 3;
        let plain = renderer.render(&first, index).unwrap();
        for (name, key) in all_keys().filter(|(name, _)| first.is_idle(name)) {
            let changed = values_for(&key.shape).into_iter().filter_map(|value| first.with_preset_value(&name, &value));
            for changed in changed.take(1) {
                tried += 1;
                if renderer.render(&changed, index).unwrap() != plain {
                    acting.push(format!("{name} in {preset} {keys}"));
                }
            }
        }
    }
    assert!(acting.is_empty() && tried > 200, "of {tried}: {acting:#?}");
}

/// A key that claims too short a lifetime would leave the preview showing a stale model.
#[test]
fn a_frame_key_keeps_the_models_and_draws_what_a_fresh_start_does() {
    let is_drawn = |name: &str| name != "version" && !name.starts_with("output.");
    let frame_keys: Vec<_> =
        all_keys().filter(|(name, key)| key.lifetime == Lifetime::Frame && is_drawn(name)).collect();
    let mut untried: Vec<&String> = frame_keys.iter().map(|(name, _)| name).collect();

    let [mut kept, mut fresh] = [(); 2].map(|()| Renderer::new().unwrap());
    for (preset, keys, tables) in [
        ("lava-loop", "size=32", &["lava.", "light.", "post."][..]),
        ("classic", "size=32 lava.ground=assets/emblem.png", &["lava.ground"]),
        ("plan", "size=32", &["plan."]),
        ("emberwood", "size=32 lava.cells=12 fractal.depth=4", &["fractal.", "camera.", "light."]),
        ("turntable", "size=32 fractal.depth=4", &["fractal."]),
    ] {
        let first = scene(preset, keys);
        let before = first.prepare().unwrap();
        let is_used = |name: &str| !name.contains('.') || tables.iter().any(|table| name.starts_with(table));
        for (name, key) in frame_keys.iter().filter(|(name, _)| is_used(name)) {
            let changed = values_for(&key.shape).into_iter().find_map(|value| {
                let scene = first.clone().set(name, value).ok()?.clone();
                (scene.check().is_ok() && scene.settings() != first.settings()).then_some(scene)
            });
            let Some(changed) = changed else { continue };
            untried.retain(|other| *other != name);

            let shared = changed.prepare_crop(Crop::whole(first.settings().size), Some(&before)).unwrap();
            let models = |of: &Prepared| {
                (of.lava().map(|lava| Arc::as_ptr(&lava.model)), of.plan().map(|plan| Arc::as_ptr(&plan.model)))
            };
            assert_eq!(models(&shared), models(&before), "{name}");
            let index = changed.frames() * 2 / 3;
            kept.draw_layer(&before, index, Layer::COLOR).unwrap();
            let drawn = kept.draw_layer(&shared, index, Layer::COLOR).unwrap();
            assert!(drawn == fresh.render(&changed, index).unwrap(), "{name} in {preset}");
        }
    }
    assert_eq!(untried, [""; 0]);
}

#[test]
fn maps_drawn_together_are_those_drawn_alone() {
    let mut renderer = Renderer::new().unwrap();
    let layers: Vec<Layer> = Map::ALL.iter().copied().map(Layer::Map).collect();
    for keys in ["size=90x70 lava.cells=9", "size=200x140 lava.cells=9 samples=1 background=transparent"] {
        let prepared = prepared("lava", keys);
        for (&layer, together) in layers.iter().zip(renderer.draw_layers(&prepared, 60, &layers).unwrap()) {
            let alone = renderer.draw_layer(&prepared, 60, layer).unwrap().to_rgba8();
            let gap = together.to_rgba8().iter().zip(alone).map(|(a, b)| a.abs_diff(b)).max();
            assert!(gap <= Some(1), "{layer:?} with {keys}: {gap:?}");
        }
    }
}

#[test]
fn a_destroyed_device_is_an_error_from_then_on() {
    let (mut renderer, prepared) = (Renderer::new().unwrap(), prepared("lava", "size=32"));
    renderer.draw_layer(&prepared, 0, Layer::COLOR).unwrap();
    renderer.gpu.device.destroy();
    for _ in 0..2 {
        assert!(matches!(renderer.draw_layer(&prepared, 1, Layer::COLOR), Err(Error::Gpu(_))));
    }
}
