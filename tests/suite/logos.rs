//! Logos and masks as people really save them: with stray pixels, badges, shadows, pale words and small print.

use emberwood::{Export, ExportKind, Map, Scene};
use image::{Rgba, RgbaImage};

use crate::support::{renderer, scene};

const CLEAR: [u8; 4] = [0; 4];
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Two letters in a picture of 300×200: a block on the left, and a disc on the right.
fn letter_at(x: u32, y: u32) -> Option<usize> {
    let is_block = (50..130).contains(&x) && (55..145).contains(&y);
    [is_block, (f64::from(x) - 205.0).hypot(f64::from(y) - 100.0) < 45.0].iter().position(|&is| is)
}

fn letters(inks: [[u8; 4]; 2], paper: impl Fn(u32, u32) -> [u8; 4]) -> RgbaImage {
    RgbaImage::from_fn(300, 200, |x, y| Rgba(letter_at(x, y).map_or(paper(x, y), |letter| inks[letter])))
}

/// Which pixels of a frame are hot when `key` names the picture, and the notes on that.
fn hot(mut scene: Scene, key: &str, picture: &RgbaImage, index: u32) -> (Vec<bool>, String) {
    let folder = tempfile::tempdir().unwrap();
    picture.save(folder.path().join("picture.png")).unwrap();
    scene.set(key, folder.path().join("picture.png").display()).unwrap();
    let export = Export::new(&scene, ExportKind::Graph).range([index].into_iter().collect());
    let notes = export.run(folder.path().join("graph.json")).unwrap().notes;
    let heat = renderer().render_map(&scene, index, Map::Heat).unwrap();
    (heat.bytes().chunks(2).map(|bytes| bytes[0] > 8).collect(), notes.join("\n"))
}

fn melted(picture: &RgbaImage, keys: &str) -> (Vec<bool>, String) {
    let keys = format!("size=300x200 lava.shape_margin=0 lava.background_cracks=0 {keys}");
    hot(scene("logo", &keys), "lava.shape", picture, 119)
}

fn is_alike(a: &[bool], b: &[bool]) -> bool {
    a.iter().zip(b).filter(|(a, b)| a != b).count() < a.len() / 50
}

#[test]
fn a_logo_is_read_rightly_or_its_note_says_how() {
    let (wanted, notes) = melted(&letters([BLACK; 2], |_, _| WHITE), "");
    assert_eq!(notes, "");
    let on_badge = |x: u32, y: u32| (f64::from(x) - 150.0).hypot(1.5 * (f64::from(y) - 100.0)) < 146.0;
    let shadow = |x: u32, y: u32| letter_at(x.wrapping_sub(30), y.wrapping_sub(20)).is_some();
    for (name, picture, is_right, advice) in [
        ("cut out", letters([WHITE; 2], |_, _| CLEAR), true, ""),
        ("two colors", letters([BLACK, [255, 220, 0, 255]], |_, _| CLEAR), true, ""),
        ("stray pixel", letters([BLACK; 2], |x, y| if x + y == 0 { CLEAR } else { WHITE }), true, "by its colors"),
        ("badge", letters([WHITE; 2], |x, y| if on_badge(x, y) { [200, 0, 0, 255] } else { CLEAR }), false, "channel"),
        ("shadow", letters([WHITE; 2], |x, y| if shadow(x, y) { [0, 0, 0, 170] } else { CLEAR }), false, "threshold"),
        ("pale", letters([BLACK, [190, 190, 190, 255]], |_, _| WHITE), false, "threshold"),
    ] {
        let (found, notes) = melted(&picture, "");
        assert_eq!(is_alike(&found, &wanted), is_right, "{name}");
        assert!(notes.contains(advice) && notes.is_empty() == advice.is_empty(), "{name}: {notes}");
        if !is_right {
            let (_, value) = notes.split_once(&format!("set `lava.shape_reading.{advice}` to ")).unwrap();
            let value = value.split(' ').next().unwrap().trim_matches('`');
            let (mended, _) = melted(&picture, &format!("lava.shape_reading.{advice}={value}"));
            assert!(is_alike(&mended, &wanted), "{name}: {notes}");
        }
    }
}

#[test]
fn keys_choose_a_logos_channel_and_turn_it_over() {
    let (wanted, _) = melted(&letters([BLACK; 2], |_, _| WHITE), "");
    let stripes = |x: u32, _| [0, 255 * (x / 20 % 2) as u8, 0, 255];
    for (picture, keys) in [
        (letters([[255, 0, 0, 255]; 2], stripes), "lava.shape_reading.channel=red"),
        (letters([BLACK; 2], |_, _| WHITE), "lava.shape_reading.channel=light lava.shape_reading.invert=true"),
        (letters([CLEAR; 2], |_, _| BLACK), "lava.shape_reading.invert=true"),
    ] {
        assert!(is_alike(&melted(&picture, keys).0, &wanted), "{keys}");
    }
}

#[test]
fn a_frame_that_is_taken_for_the_paper_is_noted() {
    let framed = letters([BLACK; 2], |x, y| if (2..298).contains(&x) && (2..198).contains(&y) { WHITE } else { BLACK });
    let (found, notes) = melted(&framed, "");
    assert!(notes.contains("set `lava.shape_reading.invert` to true"), "{notes}");
    let (inverted, notes) = melted(&framed, "lava.shape_reading.invert=true");
    let (letter, paper) = (300 * 100 + 90, 300 * 30 + 150);
    assert_eq!([found[letter], found[paper], inverted[letter], inverted[paper]], [false, true, true, false], "{notes}");
}

#[test]
fn nothing_melts_beside_a_thin_stroke() {
    // A disc, and under it a row of small print that spans the picture.
    let is_print = |x: u32, y: u32| y >= 760 && (x % 40 < 3 || x >= 1197 || y >= 797 && x % 80 < 40);
    let is_ink = |x: u32, y: u32| (f64::from(x) - 600.0).hypot(f64::from(y) - 300.0) < 300.0 || is_print(x, y);
    let (found, _) = melted(&RgbaImage::from_fn(1200, 800, |x, y| Rgba(if is_ink(x, y) { BLACK } else { WHITE })), "");
    let above_print = &found[300 * 156..300 * 184];
    assert!(found[300 * 75 + 150] && above_print.iter().filter(|&&is_hot| is_hot).count() < above_print.len() / 50);
}

#[test]
fn a_mask_is_read_by_the_channel_that_holds_it() {
    let halves =
        |left: [u8; 4], right: [u8; 4]| RgbaImage::from_fn(40, 40, |x, _| Rgba([left, right][x as usize / 20]));
    let cracked = |picture: &RgbaImage, keys: &str| {
        // The keys that say how to read it need a mask to be there already.
        let scene = scene("lava", &format!("size=100 lava.mask=assets/emblem.png {keys}"));
        hot(scene, "lava.mask", picture, 55)
    };
    let (wanted, _) = cracked(&halves(WHITE, BLACK), "");
    let mut speckled = halves(WHITE, BLACK);
    speckled.put_pixel(39, 39, Rgba(CLEAR));
    for (picture, keys, note) in [
        (halves(BLACK, CLEAR), "", ""),
        (speckled, "", "`lava.mask` is read by its light"),
        (halves(BLACK, WHITE), "lava.mask_reading.invert=true", ""),
        (halves(CLEAR, BLACK), "lava.mask_reading.invert=true", ""),
        (halves([0, 0, 255, 255], [255, 255, 0, 255]), "lava.mask_reading.channel=blue", ""),
        (halves([90, 90, 90, 255], [60, 60, 60, 255]), "lava.mask_reading.threshold=0.3", ""),
    ] {
        let (found, notes) = cracked(&picture, keys);
        assert!(found == wanted, "{keys} {note}");
        assert!(notes.starts_with(note) && notes.is_empty() == note.is_empty(), "{keys}: {notes}");
    }
}
