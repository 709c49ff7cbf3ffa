//! A scene that was stored in a PNG, or by `new`, comes back and takes flags as its preset does.

use std::fs;

use crate::shell::{Shell, stderr};

fn pixels(shell: &Shell, scene: &str) -> Vec<u8> {
    shell.ok(&format!("render {scene} --range 3 --quiet -o drawn.png"));
    image::open(shell.path("drawn.png")).unwrap().into_bytes()
}

#[test]
fn a_flag_overrides_a_stored_scene_as_it_does_a_preset() {
    for (scene, flags) in [
        ("fractal --set fractal.depth=4 --set camera.position=1,1,3", ""),
        ("fractal --set fractal.depth=4", "--set camera.position=1,1,3"),
        ("fractal --set fractal.depth=4", "--set camera.position=1,1,3 --set camera.target=0,1,0"),
        ("fractal --set fractal.depth=4", "--set lava.cells=9"),
        ("turntable --set fractal.depth=4", "--background navy"),
        ("lava-loop", "--set loop=false --set lava.sites=[0.2,0.2],[0.7,0.6]"),
        ("decal", "--set lava.style=classic --set lava.sources=0.5,0.5"),
        ("dungeon", "--set kind=plan"),
    ] {
        let (shell, scene) = (Shell::new(), format!("{scene} --size 40 --frames 5"));
        shell.ok(&format!("new {scene} -o stored.toml"));
        shell.ok(&format!("render {scene} --range 0 --quiet -o stored.png"));
        let expected = pixels(&shell, &format!("{scene} {flags}"));
        for stored in ["stored.toml", "stored.png"] {
            assert!(pixels(&shell, &format!("{stored} {flags}")) == expected, "{stored} of {scene}, with {flags}");
        }
    }
}

#[test]
fn a_sheet_can_be_baked_again_as_anything() {
    let shell = Shell::new();
    shell.ok("render classic --size 16 --frames 4 --sheet grid --set output.columns=4 -o sheet.png");
    shell.ok("render classic --size 16 --frames 4 -o expected.gif");
    shell.ok("render sheet.png --quiet -o a.gif");
    shell.ok("render sheet.png --sheet none -o b.gif");
    assert_eq!([shell.read("a.gif"), shell.read("b.gif")], [(); 2].map(|()| shell.read("expected.gif")));
}

#[test]
fn a_png_that_has_moved_finds_its_picture_or_says_how_to() {
    let shell = Shell::new();
    let paint =
        |name: &str, gray: u8| image::GrayImage::from_pixel(2, 2, [gray].into()).save(shell.path(name)).unwrap();
    ["art", "far/away"].iter().for_each(|folder| fs::create_dir_all(shell.path(folder)).unwrap());
    paint("art/floor.png", 200);
    shell.write("scene.toml", "preset = 'classic'\nlava.ground = 'art\\floor.png'");
    let expected = pixels(&shell, "scene.toml");
    fs::rename(shell.path("drawn.png"), shell.path("far/away/a.png")).unwrap();

    let lost = shell.run("render far/away/a.png");
    assert!(lost.status.code() == Some(2) && stderr(&lost).contains("--set lava.ground=PATH"), "{}", stderr(&lost));
    assert_eq!(pixels(&shell, "far/away/a.png --set lava.ground=art/floor.png"), expected);
    paint("far/away/floor.png", 200);
    assert_eq!(pixels(&shell, "far/away/a.png"), expected);

    let notes = || shell.json("render far/away/a.png --range 0 --quiet --json")["notes"].to_string();
    assert_eq!(notes(), "[]");
    paint("far/away/floor.png", 90);
    assert!(notes().contains("floor.png has changed since the PNG was baked"), "{}", notes());
    assert!(stderr(&shell.run("new far/away/a.png")).contains("floor.png has changed"));
}
