//! What holds of frames, whatever they show.

use emberwood::{ExportKind, Map, PixelFormat};

use crate::support::{difference, draw, export, over_gray, renderer, scene};

#[test]
fn a_lone_frame_is_the_same_as_in_a_run() {
    let (lava, other) = (scene("lava", "size=96x54 frames=6"), scene("classic", ""));
    let mut renderer = renderer();
    let run: Vec<_> = (0..6).map(|index| renderer.render(&lava, index).unwrap()).collect();
    renderer.render(&other, 30).unwrap();
    assert_eq!(renderer.render(&lava, 2).unwrap(), run[2]);
    assert_eq!(draw(&lava, 4), run[4]);
    assert!(renderer.render(&lava, 6).is_err());
}

#[test]
fn the_layout_depends_on_the_aspect_ratio_alone() {
    let small = export(&scene("lava", "size=64x36 frames=3 samples=1"), ExportKind::Graph, 1);
    let large = export(&scene("lava", "size=1080p frames=101 samples=16"), ExportKind::Graph, 50);
    assert_eq!(small["vertices"], large["vertices"]);
    assert_eq!(small["frames"][0]["radius"], large["frames"][0]["radius"]);
}

#[test]
fn odd_sizes_and_degenerate_graphs_draw_lava() {
    let mut renderer = renderer();
    for keys in [
        "size=1",
        "size=4096x3",
        "size=3x700",
        "size=40 lava.cells=1",
        "size=40 lava.cells=2",
        "size=40 lava.sources=-3,7",
        "size=9 lava.cells=3000",
    ] {
        let scene = scene("lava", &format!("frames=1 {keys}"));
        let heat = renderer.render_map(&scene, 0, Map::Heat).unwrap();
        assert!(heat.bytes().chunks(2).all(|value| value != [0, 0]), "{keys} does not melt everywhere");
        let color = renderer.render(&scene, 0).unwrap();
        assert_eq!(color.bytes().len() as u32, scene.width() * scene.height() * 3);
        assert!(color.bytes().chunks(3).any(|pixel| pixel[0] > pixel[2].saturating_mul(2)), "{keys} has no glow");
    }
}

#[test]
fn sections_leave_no_seam() {
    let frame = draw(&scene("lava", "size=2200x300"), 85);
    let column =
        |x: usize| frame.bytes().chunks(2200 * 3).flat_map(|row| &row[x * 3..][..3]).copied().collect::<Vec<_>>();
    let step = |x| difference(&column(x - 1), &column(x)).mean;
    assert!(step(2048) < 1.3 * [2044, 2046, 2050, 2052].map(step).into_iter().fold(0.0, f64::max));
}

#[test]
fn a_loop_closes_and_moves() {
    let scene = scene("lava", "size=120x80 frames=12 fps=6 loop=true lava.loop_progress=1");
    let mut renderer = renderer();
    let frames: Vec<_> = (0..12).map(|index| renderer.render(&scene, index).unwrap()).collect();
    let steps: Vec<f64> =
        (0..12).map(|index| difference(frames[index].bytes(), frames[(index + 1) % 12].bytes()).mean).collect();
    assert!(steps.iter().all(|&step| step > 0.5 && step < 1.4 * steps[11] && steps[11] < 1.4 * step), "{steps:?}");
}

#[test]
fn nothing_pops_between_close_frames() {
    let scene = scene("lava", "size=120x80 frames=6000 fps=1000 lava.cells=12 lava.phases=3,1,3,2");
    let mut renderer = renderer();
    // The phases change on frames 2000, 2666 and 4666.
    for index in [300, 1100, 1999, 2666, 3400, 4000, 4666, 5400] {
        let [now, next] = [index, index + 1].map(|index| renderer.render(&scene, index).unwrap());
        let gap = difference(now.bytes(), next.bytes());
        assert!(gap.high <= 12, "frame {index}: {gap:?}");
    }
}

#[test]
fn an_overlay_matches_a_render_on_its_background() {
    for (preset, index) in [("lava", 30), ("classic", 12)] {
        let overlay = draw(&scene(preset, "size=90 background=transparent"), index);
        assert_eq!(overlay.format(), PixelFormat::Rgba8);
        assert!(
            overlay.bytes().chunks(4).any(|pixel| pixel[3] == 0)
                && overlay.bytes().chunks(4).any(|pixel| pixel[3] > 250)
        );
        let on_white = draw(&scene(preset, "size=90 background=white"), index);
        assert!(difference(&over_gray(&overlay, 255), on_white.bytes()).max <= 2, "{preset}");
    }
}

#[test]
fn a_picture_is_the_ground_until_it_cracks() {
    let folder = tempfile::tempdir().unwrap();
    let picture = image::RgbImage::from_fn(48, 32, |x, y| [x as u8 * 5, y as u8 * 7, 90].into());
    // The contents, not the extension, say what it is.
    let path = folder.path().join("grönd 1.jpg");
    picture.save_with_format(&path, image::ImageFormat::Png).unwrap();
    for preset in ["lava", "classic"] {
        let mut scene = scene(preset, "size=48x32 samples=1");
        scene.set("lava.ground", path.display()).unwrap();
        assert!(difference(draw(&scene, 0).bytes(), &picture).max <= 1);
        assert!(difference(draw(&scene, 40).bytes(), &picture).mean > 10.0);
    }
}
