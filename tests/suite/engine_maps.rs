//! Maps, tiles, loops, decals and masks, as a game needs them.

use std::collections::HashSet;

use emberwood::{Frame, Map};

use crate::support::{difference, draw, renderer, scene};

/// The mean step between lines `at - 1` and `at`, which wraps. Lines are columns, or else rows.
fn step(frame: &Frame, are_columns: bool, at: usize) -> f64 {
    let (pixels, width, height) = (frame.to_rgba8(), frame.width() as usize, frame.height() as usize);
    let (count, length) = if are_columns { (width, height) } else { (height, width) };
    let line = |at: usize| {
        (0..length)
            .flat_map(|along| &pixels[4 * if are_columns { along * width + at } else { at * width + along }..][..3])
            .copied()
            .collect::<Vec<_>>()
    };
    difference(&line((at + count - 1) % count), &line(at)).mean
}

#[test]
fn every_map_of_a_tile_is_seamless() {
    let mut renderer = renderer();
    for (seed, cells, progress) in [(1, 16, 0.6), (2, 1, 0.5), (3, 2, 0.8), (4, 5, 1.0), (5, 60, 0.25), (6, 150, 0.7)] {
        let scene = scene(
            "lava-loop",
            &format!("size=160x96 samples=1 seed={seed} lava.cells={cells} lava.loop_progress={progress}"),
        );
        for &map in Map::ALL.iter().filter(|&&map| map != Map::Depth) {
            let frame = renderer.render_map(&scene, 7, map).unwrap();
            for (are_columns, count) in [(true, 160), (false, 96)] {
                let others = (1..count).map(|at| step(&frame, are_columns, at)).fold(0.0, f64::max);
                assert!(
                    step(&frame, are_columns, 0) <= 1.15 * others + 0.1,
                    "seed {seed}, {map:?}: {} against {others}",
                    step(&frame, are_columns, 0)
                );
            }
        }
    }
    let untiled = renderer.render_map(&scene("lava-loop", "size=160x96 lava.tile=false"), 7, Map::Heat).unwrap();
    assert!(
        step(&untiled, true, 0) > 1.15 * (1..160).map(|at| step(&untiled, true, at)).fold(0.0, f64::max),
        "the check cannot see a seam"
    );
}

#[test]
fn the_loop_preset_closes_without_repeating_a_frame() {
    let (scene, mut renderer) = (scene("lava-loop", "size=96 frames=20 fps=10"), renderer());
    let frames: Vec<_> = (0..20).map(|index| renderer.render(&scene, index).unwrap()).collect();
    let steps: Vec<f64> =
        (0..20).map(|index| difference(frames[index].bytes(), frames[(index + 1) % 20].bytes()).mean).collect();
    assert!(
        steps[19] > 0.8 * steps[0].min(steps[18]) && steps[19] < 1.2 * steps[0].max(steps[18]) && steps[19] > 0.3,
        "{steps:?}"
    );
}

#[test]
fn an_intro_and_an_outro_join_the_loop_exactly() {
    let mut renderer = renderer();
    let mut draw = |keys: &str, index| renderer.render(&scene("lava-loop", &format!("size=64 {keys}")), index).unwrap();
    let clips = "frames=90 lava.intro_frames=40 lava.outro_frames=30";
    assert_eq!(draw(clips, 47), draw("frames=20", 7));
    // The outro starts where the loop would start again, and the intro ends where the loop does.
    assert!(difference(draw(clips, 60).bytes(), draw(clips, 40).bytes()).max <= 1);
    assert!(difference(draw(clips, 39).bytes(), draw(clips, 59).bytes()).mean < 1.5);
    assert!(draw(clips, 0).bytes().iter().all(|&value| value < 150));
}

#[test]
fn a_decal_never_touches_the_border() {
    let mut renderer = renderer();
    for (seed, index) in [(1, 25), (2, 34), (3, 59), (4, 30), (5, 17)] {
        let frame = renderer.render(&scene("decal", &format!("size=96 seed={seed}")), index).unwrap();
        let is_border = |at: usize| [at % 96, at / 96].iter().any(|place| [0, 95].contains(place));
        assert!(frame.bytes().chunks(4).enumerate().all(|(at, pixel)| pixel[3] == 0 || !is_border(at)), "seed {seed}");
        assert!(frame.bytes().chunks(4).any(|pixel| pixel[3] == 255));
    }
}

#[test]
fn clear_pixels_take_their_neighbors_color() {
    let frame = draw(&scene("classic", "background=transparent"), 12);
    let edges: Vec<_> = frame
        .bytes()
        .as_chunks::<4>()
        .0
        .chunks(100)
        .flat_map(|row| row.windows(2))
        .filter(|pair| pair[0][3] > 0 && pair[1][3] == 0)
        .collect();
    assert!(edges.len() > 20 && edges.iter().all(|pair| pair[1][0] > 200));
}

#[test]
fn a_mask_keeps_cracks_out() {
    let folder = tempfile::tempdir().unwrap();
    let by_light = image::RgbaImage::from_fn(8, 8, |x, _| [[255; 4], [0, 0, 0, 255]][x as usize / 4].into());
    let by_alpha = image::RgbaImage::from_fn(8, 8, |x, _| [[0, 0, 0, 255], [255, 255, 255, 0]][x as usize / 4].into());
    for (mask, format) in [(by_light, image::ImageFormat::Tga), (by_alpha, image::ImageFormat::WebP)] {
        let path = folder.path().join("mask.png");
        mask.save_with_format(&path, format).unwrap();
        let heat = renderer()
            .render_map(scene("lava", "size=100").set("lava.mask", path.display()).unwrap(), 55, Map::Heat)
            .unwrap();
        let is_hot = |columns: std::ops::Range<usize>| {
            heat.bytes().chunks(200).any(|row| columns.clone().any(|x| row[2 * x] > 0))
        };
        assert!(is_hot(0..10) && !is_hot(54..100));
    }
}

#[test]
fn a_jpeg_is_turned_as_its_exif_says() {
    use image::ImageEncoder;
    let picture = image::RgbImage::from_fn(32, 16, |x, _| if x < 16 { [220, 20, 20] } else { [20, 20, 220] }.into());
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
    // One tag: orientation 6, a quarter turn clockwise, which puts the left side on top.
    encoder.set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec()).unwrap();
    encoder.write_image(&picture, 32, 16, image::ExtendedColorType::Rgb8).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("photo"), bytes).unwrap();
    let frame =
        draw(scene("classic", "size=16x32").set("lava.ground", folder.path().join("photo").display()).unwrap(), 0);
    assert!(frame.bytes()[3 * 15] > 200 && frame.bytes()[3 * 16 * 31 + 2] > 200);
}

#[test]
fn sixteen_bit_maps_hold_thousands_of_values() {
    for map in [Map::Heat, Map::Height] {
        let frame = renderer().render_map(&scene("lava", "size=256"), 70, map).unwrap();
        assert!(frame.bytes().chunks(2).collect::<HashSet<_>>().len() > 4000, "{map:?}");
    }
}

#[test]
fn normals_lean_downhill_in_either_convention() {
    let mut renderer = renderer();
    let mut map = |keys: &str, map| {
        renderer.render_map(&scene("lava", &format!("size=200 lava.cells=6 {keys}")), 55, map).unwrap().to_rgba8()
    };
    let (height, opengl, directx) =
        (map("", Map::Height), map("", Map::Normal), map("output.normal_convention=directx", Map::Normal));
    let leans_toward = |channel: usize, next: usize| {
        (next..199 * 200)
            .map(|at| {
                (f64::from(height[4 * (at - next)]) - f64::from(height[4 * (at + next)]))
                    * (f64::from(opengl[4 * at + channel]) - 127.5)
            })
            .sum::<f64>()
    };
    // Red points right, and green up the picture.
    assert!(leans_toward(0, 1) > 0.0 && leans_toward(1, 200) < 0.0);
    assert!(opengl.chunks(4).zip(directx.chunks(4)).all(|(a, b)| a[0] == b[0] && a[1].abs_diff(255 - b[1]) <= 1));
}
