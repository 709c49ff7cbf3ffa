//! Lava along a logo's outlines and a plan's walls, and the shapes that it exports.

use emberwood::{Export, ExportKind, Map, Scene};
use image::{Rgba, RgbaImage};

use crate::support::{export, export_whole, renderer, scene};

/// A ring with a dot in it, as a signed distance in units of its radius.
fn beyond_logo(x: f64, y: f64) -> f64 {
    ((x.hypot(y) - 0.8).abs() - 0.2).min(x.hypot(y) - 0.12)
}

/// Off center, and in hard pixels.
fn logo(radius: f64, ink: [u8; 4], paper: [u8; 4]) -> RgbaImage {
    let place = |pixel: u32| (f64::from(pixel) + 0.5) / radius - 1.2;
    RgbaImage::from_fn((5.0 * radius) as u32, (3.0 * radius) as u32, |x, y| {
        Rgba(if beyond_logo(place(x), place(y)) < 0.0 { ink } else { paper })
    })
}

fn with_logo(picture: &RgbaImage, keys: &str) -> (tempfile::TempDir, Scene) {
    let folder = tempfile::tempdir().unwrap();
    picture.save(folder.path().join("logo.png")).unwrap();
    let mut scene = scene("logo", &format!("size=240x160 lava.shape_margin=0.1 {keys}"));
    scene.set("lava.shape", folder.path().join("logo.png").display()).unwrap();
    (folder, scene)
}

fn heat(scene: &Scene, index: u32) -> Vec<f64> {
    let frame = renderer().render_map(scene, index, Map::Heat).unwrap();
    frame.bytes().chunks(2).map(|bytes| f64::from(u16::from_be_bytes([bytes[0], bytes[1]])) / 65535.0 * 3.0).collect()
}

#[test]
fn a_logo_is_centered_and_only_its_chosen_side_melts() {
    let (white, black) = ([255; 4], [0, 0, 0, 255]);
    for (ink, paper, side) in
        [(black, [0; 4], "inside"), ([255, 220, 0, 255], white, "inside"), (white, black, "outside")]
    {
        let (_folder, scene) = with_logo(&logo(60.0, ink, paper), &format!("lava.melt_side={side}"));
        let heat = heat(&scene, 119);
        let molten_share = |is_inside: bool, level: f64| {
            let beyond = |at: usize| beyond_logo(((at % 240) as f64 - 119.5) / 64.0, ((at / 240) as f64 - 79.5) / 64.0);
            let pixels: Vec<usize> =
                (0..heat.len()).filter(|&at| beyond(at).abs() > 0.03 && (beyond(at) < 0.0) == is_inside).collect();
            pixels.iter().filter(|&&at| heat[at] > level).count() as f64 / pixels.len() as f64
        };
        // The solid side still has its dim hairlines.
        let (melted, solid) = (molten_share(side == "inside", 0.1), molten_share(side != "inside", 0.5));
        assert!(melted > 0.99 && solid < 0.06, "{ink:?} on {paper:?}: {melted} and {solid}");
    }
}

#[test]
fn traced_outlines_are_smooth_and_all_reached() {
    let (_folder, scene) = with_logo(&logo(30.0, [255; 4], [0; 4]), "lava.cells=2 lava.branches=0");
    let graph = export(&scene, ExportKind::Graph, 119);
    let vertices: Vec<[f64; 2]> = serde_json::from_value(graph["vertices"].clone()).unwrap();
    let segments: Vec<[usize; 2]> = serde_json::from_value(graph["segments"].clone()).unwrap();
    assert!(
        graph["frames"][0]["temperature"]
            .as_array()
            .unwrap()
            .iter()
            .all(|temperature| temperature.as_f64().unwrap() > 0.0)
    );

    // Stair steps would be 4 / pi times as long as the circle.
    let on_rim = |vertex: usize| ((vertices[vertex][0] - 0.75).hypot(vertices[vertex][1] - 0.5) - 0.4).abs() < 0.012;
    let lengths = segments.iter().filter(|ends| ends.iter().all(|&end| on_rim(end)));
    let length: f64 =
        lengths.map(|&[a, b]| (vertices[a][0] - vertices[b][0]).hypot(vertices[a][1] - vertices[b][1])).sum();
    assert!((length / (0.4 * std::f64::consts::TAU) - 1.0).abs() < 0.05, "{length}");
}

#[test]
fn a_dungeon_burns_along_the_walls_of_its_plan_and_leaves_its_doors() {
    let scene =
        scene("dungeon", "size=300x200 lava.shape_margin=0 plan.outline=rectangle plan.grid=30x20 plan.rooms=6");
    let plan = export_whole(Export::new(&scene, ExportKind::Plan));
    let cells: Vec<Vec<i64>> = serde_json::from_value(plan["cells"].clone()).unwrap();
    let doors: Vec<[f64; 2]> = plan["doors"]
        .as_array()
        .unwrap()
        .iter()
        .map(|door| serde_json::from_value(door["position"].clone()).unwrap())
        .collect();
    let is_by_door =
        |&(x, y): &(usize, usize)| doors.iter().any(|door| (door[0] - x as f64).hypot(door[1] - y as f64 - 0.5) < 2.0);
    let (cracked, melted) = (heat(&scene, 70), heat(&scene, 119));
    let walls = (0..20).flat_map(|y| (1..30).map(move |x| (x, y))).filter(|&(x, y)| cells[y][x - 1] != cells[y][x]);
    let pixels: Vec<usize> = walls.filter(|wall| !is_by_door(wall)).map(|(x, y)| (10 * y + 5) * 300 + 10 * x).collect();
    assert!(pixels.len() > 20 && pixels.iter().all(|&at| cracked[at] > 1.0 && melted[at + 2] > 0.0));
    assert!(
        doors.iter().all(|door| melted[(10.0 * door[1]) as usize * 300 + (10.0 * door[0]) as usize] < 0.5),
        "a door is sealed"
    );
    let molten = |heat: &[f64]| heat.iter().filter(|&&heat| heat > 0.5).count();
    assert!(molten(&melted) > 2 * molten(&cracked));
}

#[test]
fn shapes_match_the_heat_map_within_their_tolerance() {
    let scene = scene("lava", "size=160x96 frames=12 lava.cells=12");
    let maps: Vec<Vec<f64>> = (0..12).map(|index| heat(&scene, index)).collect();
    for tolerance in [0.0, 2.0] {
        let shapes = export_whole(Export::new(&scene, ExportKind::Shapes).level(1.0).tolerance(tolerance).grid(6));
        let mut holes = 0;
        for (frame, heat) in shapes["frames"].as_array().unwrap().iter().zip(&maps) {
            let polygons: Vec<Vec<Vec<[f64; 2]>>> = serde_json::from_value(frame["polygons"].clone()).unwrap();
            holes += polygons.iter().map(|rings| rings.len() - 1).sum::<usize>();
            let rings = polygons.concat();
            let edges: Vec<_> = rings
                .iter()
                .flat_map(|ring| (0..ring.len()).map(|at| (ring[at], ring[(at + 1) % ring.len()])))
                .collect();
            for (at, &heat) in heat.iter().enumerate() {
                let (x, y) = ((at % 160) as f64 + 0.5, (at / 160) as f64 + 0.5);
                let crossings = edges
                    .iter()
                    .filter(|(a, b)| (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]));
                let is_near = |(a, b): &([f64; 2], [f64; 2])| {
                    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
                    let share = (((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                    (a[0] + share * dx - x).hypot(a[1] + share * dy - y) <= tolerance
                };
                assert!(
                    (crossings.count() % 2 == 1) == (heat > 1.0) || edges.iter().any(is_near),
                    "{x}, {y} at {tolerance}"
                );
            }
        }
        assert!(holes > 5);
        for (row, column) in (0..6).flat_map(|row| (0..10).map(move |column| (row, column))) {
            let hot_pixels = |heat: &Vec<f64>| {
                (0..256).filter(|at| heat[(16 * row + at / 16) * 160 + 16 * column + at % 16] > 1.0).count()
            };
            let expected = maps.iter().position(|heat| hot_pixels(heat) >= 128);
            assert_eq!(shapes["grid"]["frames"][row][column], serde_json::json!(expected));
            assert_eq!(shapes["grid"]["times"][row][column].as_f64(), expected.map(|index| index as f64 / 30.0));
        }
    }
}

#[test]
fn a_least_area_drops_specks_and_keeps_the_rest() {
    let scene = scene("dungeon", "size=480x270");
    let [all, large] = [0, 40].map(|area| {
        let shapes = export_whole(
            Export::new(&scene, ExportKind::Shapes).tolerance(0.0).min_area(area).range([119].into_iter().collect()),
        );
        let polygons: Vec<Vec<Vec<[i64; 2]>>> =
            serde_json::from_value(shapes["frames"][0]["polygons"].clone()).unwrap();
        let area = |ring: &Vec<[i64; 2]>| {
            (0..ring.len()).map(|at| ring[at][0] * (ring[(at + 1) % ring.len()][1] - ring[at][1])).sum()
        };
        polygons.concat().iter().map(area).collect::<Vec<i64>>()
    });
    assert!(all.iter().any(|area| area.abs() < 40) && large.iter().all(|area| area.abs() >= 40));
    assert!(
        large.iter().sum::<i64>() >= all.iter().filter(|area| !(0..40).contains(*area)).sum(),
        "more than specks was lost"
    );
}

#[test]
fn the_default_level_is_where_the_picture_shows_lava() {
    for preset in ["lava", "dungeon"] {
        let scene = scene(preset, "size=480x270");
        let height = renderer().render_map(&scene, 85, Map::Height).unwrap();
        let is_sunken = height.bytes().chunks(2).map(|bytes| bytes[0] < 128);
        let agreeing =
            heat(&scene, 85).into_iter().zip(is_sunken).filter(|&(heat, is_sunken)| (heat > 0.5) == is_sunken);
        assert!(agreeing.count() > 480 * 270 * 93 / 100, "{preset}");
    }
}
