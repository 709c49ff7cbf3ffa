//! Floor plans from architects' drawings, with their doorways, inner walls, lettering and bad light.

use emberwood::{Export, ExportKind};
use glam::DVec2;
use image::{GrayImage, Luma};
use serde_json::Value;

use crate::support::scene;

/// Left, top, right and bottom.
type Area = [u32; 4];

/// An L of walls 6 pixels thick, in a picture of 300×220.
const OUTSIDE: [Area; 2] = [[40, 40, 260, 120], [40, 40, 170, 190]];
const INSIDE: [Area; 2] = [[46, 46, 254, 114], [46, 46, 164, 184]];
const DOORWAY: Area = [90, 184, 115, 190];
const INNER_WALLS: [Area; 3] = [[100, 46, 104, 114], [164, 46, 168, 114], [46, 114, 164, 118]];
/// A dimension line with its ticks, a title, and a bed.
const LINES: [Area; 7] = [
    [40, 20, 260, 21],
    [40, 15, 41, 36],
    [259, 15, 260, 36],
    [200, 170, 260, 174],
    [60, 60, 90, 61],
    [60, 90, 90, 91],
    [90, 60, 91, 91],
];
const WINDOW_SLIT: Area = [190, 42, 230, 44];

/// Six marks of two strokes each, `bold` pixels wide: letters at 2, and pillars at 8.
fn marks(bold: u32) -> Vec<Area> {
    (0..6).map(|at| 60 + 14 * at).flat_map(|x| [[x, 140, x + 8, 140 + bold], [x, 140, x + bold, 148]]).collect()
}

fn is_in(areas: &[Area], x: u32, y: u32) -> bool {
    areas.iter().any(|&[left, top, right, bottom]| (left..right).contains(&x) && (top..bottom).contains(&y))
}

fn house(gaps: &[Area], strokes: &[Area]) -> GrayImage {
    GrayImage::from_fn(300, 220, |x, y| {
        let is_wall = is_in(&OUTSIDE, x, y) && !is_in(&INSIDE, x, y) && !is_in(gaps, x, y);
        Luma([if is_wall || is_in(strokes, x, y) { 0 } else { 255 }])
    })
}

fn shaded(picture: &GrayImage, shade: impl Fn(u32, u8) -> u8) -> GrayImage {
    GrayImage::from_fn(picture.width(), picture.height(), |x, y| Luma([shade(x, picture[(x, y)][0])]))
}

/// How many cells are floor that are not in `wanted`, or the reverse; and the notes.
fn misread(picture: &GrayImage, keys: &str, wanted: impl Fn(u32, u32) -> bool) -> (usize, String) {
    let folder = tempfile::tempdir().unwrap();
    picture.save(folder.path().join("house.png")).unwrap();
    let mut scene = scene("plan", &format!("plan.rooms=5 plan.attempts=2 plan.outline=assets/emblem.png {keys}"));
    scene.set("plan.outline", folder.path().join("house.png").display()).unwrap();
    let written = Export::new(&scene, ExportKind::Plan).run(folder.path().join("plan.json")).unwrap();
    let plan: Value = serde_json::from_slice(&std::fs::read(&written.outputs[0]).unwrap()).unwrap();
    let is_floor = |x: u32, y: u32| plan["cells"][y as usize][x as usize] != -1;
    let wrong = picture.enumerate_pixels().filter(|&(x, y, _)| is_floor(x, y) != wanted(x, y));
    (wrong.count(), written.notes.join("\n"))
}

#[test]
fn the_floor_of_a_drawing_is_all_within_its_outer_wall() {
    let furnished = house(&[DOORWAY], &[&INNER_WALLS[..], &LINES].concat());
    let hollow = GrayImage::from_fn(300, 220, |x, y| {
        let is_amid_ink = || (0..9).all(|at| furnished[(x + at % 3 - 1, y + at / 3 - 1)][0] == 0);
        Luma([if furnished[(x, y)][0] == 0 && is_amid_ink() { 255 } else { furnished[(x, y)][0] }])
    });
    let dim_on_the_right = |x: u32, shade: u8| (u32::from(shade) * (400 - x) / 400) as u8;
    for (name, picture, keys, note) in [
        ("plain", house(&[], &[]), "", ""),
        ("doorway", house(&[DOORWAY], &[]), "", "read as a drawing"),
        ("furnished", furnished.clone(), "", "read as a drawing"),
        ("more cells than rooms", house(&[], &INNER_WALLS), "plan.rooms=3", "read as a drawing"),
        ("lettered", house(&[], &[&INNER_WALLS[..], &marks(2)].concat()), "", "read as a drawing"),
        ("window", house(&[WINDOW_SLIT], &INNER_WALLS), "", "read as a drawing"),
        ("wide window", house(&[[120, 41, 250, 45]], &INNER_WALLS), "", "read as a drawing"),
        ("corner window", house(&[[220, 41, 259, 45], [255, 41, 259, 80]], &INNER_WALLS), "", "read as a drawing"),
        ("hollow walls", hollow, "", "read as a drawing"),
        ("joined", house(&[], &INNER_WALLS), "plan.outline_walls=outer", ""),
        ("photograph", shaded(&house(&[], &[]), dim_on_the_right), "", "unevenly lit"),
        (
            "blueprint",
            shaded(&furnished, |_, shade| 255 - shade / 4 * 3),
            "plan.outline_reading.invert=true",
            "drawing",
        ),
    ] {
        let (wrong, notes) = misread(&picture, keys, |x, y| is_in(&INSIDE, x, y));
        assert!(wrong == 0 && notes.contains(note) && notes.is_empty() == note.is_empty(), "{name}: {wrong}, {notes}");
    }
}

#[test]
fn walls_that_may_be_meant_are_kept_and_noted() {
    let walls_and_pillars = [&INNER_WALLS[..], &marks(8)].concat();
    let divided = |x: u32, y: u32| is_in(&INSIDE, x, y) && !is_in(&walls_and_pillars, x, y);
    let (wrong, notes) = misread(&house(&[], &walls_and_pillars), "", divided);
    assert!(wrong == 0 && notes.contains("into 4 separate buildings") && notes.contains("`outer`"), "{wrong}, {notes}");

    let (wrong, notes) = misread(&house(&[], &marks(2)), "", |x, y| is_in(&INSIDE, x, y) && !is_in(&marks(2), x, y));
    assert!(wrong == 0 && notes.contains("if they are lettering"), "{wrong}, {notes}");

    let courtyard = [[80, 80, 130, 150]];
    let round_it = |x: u32, y: u32| is_in(&INSIDE, x, y) && !is_in(&courtyard, x, y);
    assert_eq!(misread(&house(&[], &courtyard), "", round_it), (0, String::new()));
}

#[test]
fn a_blueprint_is_told_to_invert() {
    let (_, notes) = misread(&shaded(&house(&[], &INNER_WALLS), |_, shade| 255 - shade), "", |_, _| true);
    assert!(notes.contains("set `plan.outline_reading.invert` to true"), "{notes}");
}

#[test]
fn a_tilted_drawing_is_set_upright_and_a_slanted_wall_is_kept() {
    let (drawn, turn) = (house(&[DOORWAY], &[]), DVec2::from_angle(3f64.to_radians()));
    let tilted = GrayImage::from_fn(300, 220, |x, y| {
        let middle = DVec2::new(150.0, 115.0);
        let at = (turn.rotate(DVec2::new(x.into(), y.into()) - middle) + middle).round().as_uvec2();
        drawn.get_pixel_checked(at.x, at.y).copied().unwrap_or(Luma([255]))
    });
    let (wrong, notes) = misread(&tilted, "", |x, y| is_in(&INSIDE, x, y));
    // Less than one cell along each wall.
    assert!(wrong < 692 && notes.contains("is turned by"), "{wrong}, {notes}");

    let is_inside = |x: u32, y: u32| is_in(&INSIDE, x, y) && x + y >= 140;
    let chamfered = GrayImage::from_fn(300, 220, |x, y| match x + y {
        ..128 => Luma([255]),
        128..140 if is_in(&OUTSIDE, x, y) => Luma([0]),
        _ => drawn[(x, y)],
    });
    let (wrong, notes) = misread(&chamfered, "", is_inside);
    assert!(wrong < 100 && !notes.contains("turned"), "{wrong}, {notes}");
}
