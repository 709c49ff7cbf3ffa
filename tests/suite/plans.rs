//! Plans from outlines as people draw them, and their exports.

use emberwood::{Export, ExportKind};
use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::{
    shell::{Shell, stderr},
    support::scene,
};

const CLEAR: [u8; 4] = [255, 255, 255, 0];
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
/// The floor of [`drawing`], in pixels.
const FLOOR: f64 = std::f64::consts::PI * 30.0 * 30.0 + 50.0 * 40.0;

/// A round tower and a hall, antialiased.
fn drawing(wall: f64, outside: [u8; 4], inside: [u8; 4]) -> RgbaImage {
    let large = RgbaImage::from_fn(720, 400, |x, y| {
        let (x, y) = ((f64::from(x) + 0.5) / 4.0, (f64::from(y) + 0.5) / 4.0);
        let beyond = ((x - 45.0).hypot(y - 50.0) - 30.0).min(((x - 135.0).abs() - 25.0).max((y - 50.0).abs() - 20.0));
        Rgba(if beyond < 0.0 {
            inside
        } else if beyond < wall {
            BLACK
        } else {
            outside
        })
    });
    imageops::thumbnail(&large, 180, 100)
}

fn exported(shell: &Shell, scene: &str) -> Value {
    shell.ok(&format!("export plan {scene} --quiet -o plan.json"));
    serde_json::from_slice(&shell.read("plan.json")).unwrap()
}

fn cells(plan: &Value) -> Vec<Vec<i64>> {
    serde_json::from_value(plan["cells"].clone()).unwrap()
}

#[test]
fn outlines_work_however_they_are_drawn() {
    let shell = Shell::new();
    for (name, picture) in [
        ("hairline.png", drawing(1.0, WHITE, WHITE)),
        ("thick.png", drawing(9.0, WHITE, WHITE)),
        ("alpha.png", drawing(2.0, CLEAR, WHITE)),
        ("lines.png", drawing(2.0, [0; 4], [0; 4])),
        ("filled.png", drawing(0.0, BLACK, WHITE)),
        ("scan.jpg", drawing(3.0, [225, 220, 205, 255], [225, 220, 205, 255])),
    ] {
        let picture = image::DynamicImage::from(picture);
        if name.ends_with("jpg") { picture.into_rgb8().into() } else { picture }.save(shell.path(name)).unwrap();
        let plan =
            exported(&shell, &format!("plan --set plan.rooms=4 --set plan.attempts=9 --set plan.outline={name}"));
        let cells = cells(&plan);
        let floor = cells.concat().iter().filter(|&&room| room >= 0).count() as f64;
        assert!((floor / FLOOR - 1.0).abs() < 0.04, "{name}: {floor}");
        assert!(
            cells[50][45] >= 0 && cells[50][135] >= 0 && cells[50][45] != cells[50][135] && cells[2][2] == -1,
            "{name}"
        );
        assert_eq!((&plan["width"], plan["doors"].as_array().unwrap().len()), (&json!(180), 2), "{name}");
    }
    let coarse = exported(&shell, "plan --set plan.outline=thick.png --set plan.grid=45");
    assert_eq!([&coarse["width"], &coarse["height"]], [45, 25]);
}

#[test]
fn specks_and_unmet_wishes_are_reported() {
    let shell = Shell::new();
    let mut picture = drawing(0.0, BLACK, WHITE);
    picture.put_pixel(90, 5, Rgba(WHITE));
    picture.save(shell.path("two.png")).unwrap();
    shell.write(
        "two.toml",
        "kind = 'plan'\n[plan]\noutline = 'two.png'\nrooms = [{ name = 'a', neighbors = 'b' }, 'b']",
    );
    for command in ["export plan two.toml -o a.json", "render two.toml --size 32 --frames 1 -o a.png"] {
        let output = shell.run(command);
        let message = stderr(&output);
        assert!(
            output.status.success() && message.contains("`a` and `b`") && message.contains("1 speck "),
            "{message}"
        );
    }
}

#[test]
fn both_sides_of_a_border_have_the_same_corners() {
    let plan = exported(&Shell::new(), "dungeon --set plan.rooms=30");
    let (cells, mut edges) = (cells(&plan), Vec::new());
    for room in plan["rooms"].as_array().unwrap() {
        for ring in serde_json::from_value::<Vec<Vec<[i64; 2]>>>(room["polygon"].clone()).unwrap() {
            edges.extend((0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]]));
        }
    }
    for &[from, to] in &edges {
        // The cell on its left, next to its start.
        let way = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
        let [x, y] = [from[0] + (way[0] + way[1]).min(0), from[1] + (way[1] - way[0]).min(0)];
        let is_inner = cells.get(y as usize).and_then(|row| row.get(x as usize)).is_some_and(|&room| room >= 0);
        assert_eq!(edges.contains(&[to, from]), is_inner, "{from:?} to {to:?}");
    }
}

#[test]
fn names_stay_text_in_every_format() {
    let name = "</text><script>\"a\" & 'b' \\ ]]> é🜂";
    let folder = tempfile::tempdir().unwrap();
    let mut scene = scene("plan", "");
    scene.set("plan.rooms", format!("[{{ name = {} }}, \"\\u0001\"]", json!(name))).unwrap();
    let read = |file: &str| {
        let written = Export::new(&scene, ExportKind::Plan).run(folder.path().join(file)).unwrap().outputs;
        (std::fs::read_to_string(&written[0]).unwrap(), written)
    };
    assert_eq!(serde_json::from_str::<Value>(&read("a.json").0).unwrap()["rooms"][0]["name"], name);

    let svg = read("a.SVG").0;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let labels: Vec<_> =
        svg.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
    assert_eq!(labels, [name, "\u{fffd}"]);

    let (map, files) = read("a b.tmj");
    let map: Value = serde_json::from_str(&map).unwrap();
    assert_eq!(map["layers"][2]["objects"][0]["name"], name);
    assert_eq!(folder.path().join(map["tilesets"][0]["image"].as_str().unwrap()), files[1]);
    assert_eq!(image::image_dimensions(&files[1]).unwrap(), (256, 32));
}
