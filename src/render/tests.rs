use std::sync::Arc;

use super::{Delivery, Drawn, Prep, Renderer};
use crate::{
    bake::Bake,
    error::Error,
    gpu::GpuTotals,
    map::{Layer, Map},
    scene::{
        Prepared,
        fixtures::{prepared, scene},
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
        for preset in ["classic", "lava", "plan", "fractal", "emberwood", "caldera"] {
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

#[test]
fn maps_drawn_together_are_those_drawn_alone() {
    let mut renderer = Renderer::new().unwrap();
    for (preset, keys) in [
        ("lava", "size=90x70 lava.cells=9"),
        ("lava", "size=200x140 lava.cells=9 samples=1 background=transparent"),
        ("fractal", "size=64x48 fractal.depth=4"),
        ("emberwood", "size=64x48 fractal.depth=4 lava.cells=30"),
    ] {
        let prepared = prepared(preset, keys);
        let maps = Map::ALL.iter().copied().filter(|&map| prepared.settings().has_map(map));
        let layers: Vec<Layer> = maps.map(Layer::Map).collect();
        for (&layer, together) in layers.iter().zip(renderer.draw_layers(&prepared, 60, &layers).unwrap()) {
            let alone = renderer.draw_layer(&prepared, 60, layer).unwrap().to_rgba8();
            let gap = together.to_rgba8().iter().zip(alone).map(|(a, b)| a.abs_diff(b)).max();
            assert!(gap <= Some(1), "{layer:?} with {keys}: {gap:?}");
        }
    }
}

#[test]
fn sections_of_the_ground_leave_no_seam() {
    let mut renderer = Renderer::new().unwrap();
    let layers = [Map::Color, Map::Normal, Map::Depth, Map::Motion].map(Layer::Map);
    for (preset, keys) in [("caldera", "lava.shimmer=4"), ("emberwood", "fractal.depth=4 lava.cells=60")] {
        let prepared = prepared(preset, &format!("size=200x120 {keys}"));
        let [whole, split] = [2048, 128].map(|side| {
            renderer.gpu.tuning.section_side = side;
            renderer.draw_layers(&prepared, 110, &layers).unwrap()
        });
        for (layer, (whole, split)) in layers.iter().zip(whole.iter().zip(split)) {
            // A sample on the very edge of a triangle may round either way.
            let differing = whole.to_rgba8().iter().zip(split.to_rgba8()).filter(|(a, b)| a.abs_diff(*b) > 3).count();
            assert!(differing < 60, "{preset}, {layer:?}: {differing}");
        }
    }
}

#[test]
fn air_of_no_strength_has_no_pass() {
    for (keys, is_drawn) in [("", true), ("lava.smoke=0 lava.sparks=0", false)] {
        let mut renderer = Renderer::new().unwrap();
        renderer.draw_layer(&prepared("caldera", &format!("size=32 lava.cells=9 {keys}")), 99, Layer::COLOR).unwrap();
        for entry in ["write_air", "write_embers"] {
            assert_eq!(renderer.gpu.entries_used().any(|used| used == entry), is_drawn, "{entry}");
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

#[test]
fn more_parts_than_the_lists_can_hold_are_drawn_coarser_and_noted() {
    let with_lod = |lod: u32| scene("fractal", &format!("size=240 frames=3 fractal.shadows=false fractal.lod={lod}"));
    let (folder, scene) = (tempfile::tempdir().unwrap(), with_lod(0));
    let (mut roomy, mut cramped) = (Renderer::new().unwrap(), Renderer::new().unwrap());
    cramped.gpu.tuning.most_entries = 500;
    let notes = |renderer: &mut Renderer| Bake::new(&scene).output(folder.path()).run(renderer).unwrap().notes;
    assert_eq!(notes(&mut roomy), [""; 0]);
    assert!(notes(&mut cramped).concat().contains("raise `fractal.lod`"));

    let coarse = cramped.render(&scene, 2).unwrap();
    let lod = [0, 1, 2, 4, 8, 16].into_iter().find(|&lod| roomy.render(&with_lod(lod), 2).unwrap() == coarse);
    assert!(lod > Some(0), "{lod:?}");
    // It does not depend on the frames before it.
    assert!(coarse.bytes() == image::open(folder.path().join("frame_0002.png")).unwrap().as_bytes());
}

#[test]
fn a_blurred_frame_is_the_same_in_patches() {
    let mut renderer = Renderer::new().unwrap();
    let layers = [Layer::COLOR, Layer::Radiance];
    for (preset, keys) in [("lava", "lava.cells=6"), ("turntable", "fractal.depth=4 background=transparent")] {
        let keys = format!("size=100x70 samples=1 frames=12 post.shutter=1 post.shutter_samples=3 {keys}");
        let [whole, patched] = [2048, 64].map(|side| {
            renderer.gpu.tuning.section_side = side;
            renderer.draw_layers(&prepared(preset, &keys), 5, &layers).unwrap()
        });
        for (whole, patched) in whole.iter().zip(patched) {
            let gap = whole.to_rgba8().iter().zip(patched.to_rgba8()).map(|(a, b)| a.abs_diff(b)).max();
            assert!(gap <= Some(1), "{preset}, {whole:?}: {gap:?}");
        }
    }
}

#[test]
fn a_section_that_is_drawn_again_has_its_own_frames_shadows() {
    // With so little room, two sections cannot both have what they want.
    let prepared = prepared("turntable", "size=96x48 samples=1 frames=8 fractal.depth=6 fractal.lod=0 post.bloom=1");
    let mut renderer = Renderer::new().unwrap();
    (renderer.gpu.tuning.section_side, renderer.gpu.tuning.most_entries) = (48, 400);
    let (tuning, mut together) = (renderer.gpu.tuning, Vec::new());
    let preps = (0..3).map(|index| Arc::new(Prep::new(&prepared, index, &[Layer::COLOR], tuning)));
    let keep = |drawn: Drawn| {
        together.extend(drawn.frames.into_iter().map(|(_, raw)| raw.finish()));
        Ok(())
    };
    renderer.draw_all(preps, Delivery::Pixels, keep).unwrap();
    assert!(renderer.has_coarsened);
    for (index, frame) in (0..).zip(together) {
        assert!(frame == renderer.draw_layer(&prepared, index, Layer::COLOR).unwrap(), "frame {index}");
    }
}
