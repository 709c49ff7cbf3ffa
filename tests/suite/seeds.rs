//! Several seeds in one command.

use crate::{bad_input::assert_refused, shell::Shell};

const SMALL: &str = "slam --size 32 --frames 3";

#[test]
fn each_seed_is_baked_as_it_would_be_alone() {
    let shell = Shell::new();
    let summary = shell.json(&format!("render {SMALL} --seed 7,2-3,2 -o s{{seed}}/##.png --json"));
    let seeds: Vec<_> =
        summary["seeds"].as_array().unwrap().iter().map(|each| each["seed"].as_u64().unwrap()).collect();
    assert_eq!((seeds, shell.list(".")), (vec![7, 2, 3], ["s2", "s3", "s7"].map(String::from).into()));
    assert_eq!(shell.json(&format!("render {SMALL} --seed 3 -o t{{seed}}/##.png --json"))["frames_written"], 3);
    assert_eq!(shell.read("s3/01.png"), shell.read("t3/01.png"));
    assert_ne!(shell.read("s3/01.png"), shell.read("s2/01.png"));

    shell.ok(&format!("render {SMALL} --seed 1-2 --sheet grid"));
    assert!(["slam_1.png", "slam_2.png"].iter().all(|&name| shell.list("out").contains(&name.into())));
    shell.ok(&format!("export graph {SMALL} --seed 1-2 -o {{seed}}.json"));
    assert_eq!(shell.read("2.json"), shell.run(&format!("export graph {SMALL} --seed 2 -o -")).stdout);
}

#[test]
fn a_contact_sheet_has_each_seed_s_frame_with_a_label_under_it() {
    let (shell, scene) = (Shell::new(), "lava --size 300x200 --range 60");
    shell.ok(&format!("render {scene} --seed 4-6 --contact-sheet sheet.png"));
    assert_eq!(shell.list("."), ["sheet.png"]);
    shell.ok(&format!("render {scene} --seed 4-6 -o {{seed}}.png"));
    let open = |name: &str| image::open(shell.path(name)).unwrap();
    let (sheet, mut labels) = (open("sheet.png"), Vec::new());
    for (seed, x, y) in [(4, 8, 8), (5, 316, 8), (6, 8, 242)] {
        assert_eq!(sheet.crop_imm(x, y, 300, 200), open(&format!("{seed}.png")), "{seed}");
        let label = sheet.crop_imm(x, y + 200, 300, 26).into_bytes();
        assert!(label.iter().any(|&level| level > 200) && !labels.contains(&label), "{seed}");
        labels.push(label);
    }
}

#[test]
fn bad_seeds_are_refused_before_anything_is_written() {
    let shell = Shell::new();
    for (line, cause) in [
        ("render lava --seed 1-3 -o shots", "{seed}"),
        ("render lava --seed 1-3 -o -", "{seed}"),
        ("export graph lava --seed 1,2 -o a.json", "{seed}"),
        ("render lava --seed 3-1", "ends before"),
        ("render lava --seed 1,,2", "not a list of seeds"),
        ("render lava --seed 0-18446744073709551615", "over 1000"),
        ("render lava --seed 1,18446744073709551615", "`seed`"),
        ("render lava --seed 1-3 --set seed=2", "both"),
        ("new lava --seed 1-3", "only `render` and `export`"),
        ("render lava --contact-sheet a.gif", "is a .png"),
        ("render lava --contact-sheet a.png --maps heat", "add -o"),
    ] {
        assert_refused(&shell, line, &[cause]);
    }
}
