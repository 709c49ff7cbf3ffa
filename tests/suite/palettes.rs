//! `output.palette`.

use std::collections::BTreeSet;

use image::AnimationDecoder;

use crate::{
    bad_input::assert_refused,
    shell::Shell,
    support::{draw, renderer, scene},
};

/// Those of the pixels that are not clear.
fn colors(pixels: &[u8]) -> BTreeSet<[u8; 4]> {
    pixels.as_chunks().0.iter().copied().filter(|pixel: &[u8; 4]| pixel[3] > 0).collect()
}

#[test]
fn a_count_holds_over_the_whole_clip_of_any_scene() {
    let mut renderer = renderer();
    for (preset, keys) in [
        ("lava", "output.dither=1"),
        ("slam", "post.shutter=1 post.shutter_samples=2"),
        ("classic", ""),
        ("plan", ""),
        ("fractal", "fractal.depth=4"),
    ] {
        let scene = scene(preset, &format!("size=48x32 frames=14 output.palette=7 {keys}"));
        let frames: Vec<Vec<u8>> = (0..14).map(|index| renderer.render(&scene, index).unwrap().to_rgba8()).collect();
        let used = colors(&frames.concat());
        assert!((5..=7).contains(&used.len()) && used.iter().all(|color| color[3] == 255), "{preset}: {used:?}");
    }
}

#[test]
fn no_two_chosen_colors_look_the_same() {
    for view in ["top", "3d"] {
        let used = Vec::from_iter(colors(&draw(&scene("pixel", &format!("lava.view={view}")), 3).to_rgba8()));
        for (at, color) in used.iter().enumerate() {
            let is_twin = |other: &[u8; 4]| (0..3).all(|channel| color[channel].abs_diff(other[channel]) <= 1);
            assert!(!used[..at].iter().any(is_twin), "{view}: {color:?} in {used:?}");
        }
    }
}

#[test]
fn every_output_and_range_has_the_same_pixels() {
    let (shell, line) =
        (Shell::new(), "render slam --size 40 --frames 6 --set output.palette=9 --set output.dither=0.5");
    shell.ok(&format!("{line} -o all -o a.gif"));
    shell.ok(&format!("{line} --range 2 -o alone"));
    assert_eq!(shell.read("all/frame_0002.png"), shell.read("alone/frame_0002.png"));
    shell.ok("render all/frame_0002.png --range 2 -o again");
    assert_eq!(shell.read("all/frame_0002.png"), shell.read("again/frame_0002.png"));

    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(shell.read("a.gif"))).unwrap();
    let in_gif = gif.into_frames().nth(2).unwrap().unwrap().into_buffer();
    let in_png = image::open(shell.path("all/frame_0002.png")).unwrap().into_rgba8();
    assert!(in_gif.pixels().zip(in_png.pixels()).all(|(a, b)| a == b || a[3] == 0 && b[3] == 0));
}

#[test]
fn a_list_and_each_kind_of_file_give_the_same_colors() {
    let shell = Shell::new();
    shell.write("a.gpl", b"\xef\xbb\xbfGIMP Palette\r\nName: caf\xe9\r\nColumns: 2\r\n#\r\n  0   0   0\tBlack\r\n255 0 0\r\n255 215 0 Gold\r\n");
    shell.write("a.HEX", "000000\n#FF0000\n\nffd700");
    let swatches = [[0, 0, 0, 255], [255, 0, 0, 255], [255, 215, 0, 255]];
    image::RgbaImage::from_fn(12, 4, |x, _| swatches[x as usize / 4].into()).save(shell.path("a.png")).unwrap();
    let drawn = |palette: &str| draw(scene("lava", "size=48x32").set("output.palette", palette).unwrap(), 80);
    let listed = drawn("['black', 'rgb(255, 0, 0)', 'gold']");
    assert_eq!(colors(&listed.to_rgba8()), swatches.into());
    assert_eq!(drawn("black, rgb(255, 0, 0), #ffd700"), listed);
    for name in ["a.gpl", "a.HEX", "a.png"] {
        assert_eq!(drawn(&shell.path(name).display().to_string()), listed, "{name}");
    }
}

#[test]
fn a_bad_palette_is_refused_by_name() {
    let shell = Shell::new();
    shell.write("short.gpl", "GIMP Palette\n1 2 3\n4 5\n");
    shell.write("empty.gpl", "GIMP Palette\n");
    shell.write("word.hex", "ff0000\nred\n");
    image::RgbImage::from_fn(20, 20, |x, y| [x as u8, y as u8, 0].into()).save(shell.path("photo.png")).unwrap();
    for (palette, cause) in [
        ("1", "from 2 to 256"),
        ("257", "from 2 to 256"),
        ("red,blurple", "blurple"),
        ("[]", "a list of 0"),
        ("short.gpl", "line 3"),
        ("empty.gpl", "no colors"),
        ("word.hex", "line 2"),
        ("photo.png", "over 256 colors"),
        ("gone.gpl", "gone.gpl"),
        ("8 --maps heat", "the color map"),
    ] {
        assert_refused(&shell, &format!("render lava --set output.palette={palette}"), &["`output.palette`", cause]);
    }
}
