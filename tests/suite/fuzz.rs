//! Seeded fuzzing of our own parsers. Nothing may panic, and whatever is accepted must make sense.

#[path = "../fuzz/parsers.rs"]
mod parsers;

use std::{fs, path::Path};

use emberwood::{Bake, Error, FrameRange, Preset, Scene};

use crate::support::{Dice, scene, seeds};

const PIECES: &[&str] = &[
    "0",
    "1",
    "7",
    "16384",
    "99999",
    "100000",
    "4294967296",
    "18446744073709551616",
    "-",
    "+",
    ".",
    "e",
    "1e999",
    "nan",
    "inf",
    "x",
    "X",
    "×",
    "–",
    ",",
    ",",
    " ",
    "p",
    "k",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "=",
    "'",
    "\"",
    "\\",
    "#",
    "####",
    "%",
    "%04d",
    "d",
    "{map}",
    "/",
    ".png",
    ".exr",
    ".gif",
    "red",
    "rgb",
    "auto",
    "none",
    "true",
    "name",
    "é",
    "🜂",
    "İ",
    "\0",
    "\n",
    "\u{feff}",
];

/// A valid text with a few pieces put in, taken out or swapped.
fn mutated(dice: &mut Dice, originals: &[&str]) -> String {
    let mut text: Vec<char> = dice.pick(originals).chars().collect();
    for _ in 0..=dice.below(4) {
        let start = dice.below(text.len() + 1);
        let end = (start + dice.below(3)).min(text.len());
        let piece = if dice.below(5) == 0 { "" } else { dice.pick(PIECES) };
        text.splice(start..end, piece.chars());
    }
    text.into_iter().collect()
}

/// Runs each case, and checks that both outcomes are common enough for that to mean something.
fn fuzz(count: u64, mut accepts: impl FnMut(&mut Dice) -> Result<(), Error>) {
    let outcomes: Vec<_> = seeds(count).map(|seed| accepts(&mut Dice::new(seed))).collect();
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Ok(()) | Err(Error::Input(_)))));
    let accepted = outcomes.iter().filter(|outcome| outcome.is_ok()).count();
    assert!((outcomes.len() / 100..outcomes.len() * 99 / 100).contains(&accepted), "{accepted} of {}", outcomes.len());
}

fn assert_reads_back(scene: &Scene) {
    let text = scene.to_toml();
    assert_eq!(Scene::from_toml(&text).unwrap_or_else(|error| panic!("{error}")).to_toml(), text);
}

#[test]
fn sizes() {
    let mut scene = scene("lava", "");
    fuzz(20_000, |dice| {
        scene.set("size", mutated(dice, &["640x360", "512", "1080p", "4k", "[64, 36]", ""]))?;
        assert!([scene.width(), scene.height()].iter().all(|side| (1..=16_384).contains(side)));
        Ok(())
    });
}

#[test]
fn ranges() {
    let scene = scene("classic", "frames=100");
    fuzz(5_000, |dice| {
        let text = mutated(dice, &["0-9,15,20-59x2", "5", "0-99", ""]);
        let range: FrameRange = text.parse()?;
        assert_eq!(format!("{text},{text}").parse::<FrameRange>().unwrap(), range);
        Bake::new(&scene).range(range).check()
    });
}

#[test]
fn output_patterns() {
    let (folder, scene) = (tempfile::tempdir().unwrap(), scene("classic", "frames=3 output.maps=color,heat"));
    fuzz(10_000, |dice| {
        let pattern = mutated(dice, &["a_####.png", "a/%04d.exr", "{map}/##.png", "a.gif", "a.png", "shots", ""]);
        Bake::new(&scene).output(format!("{}/{pattern}", folder.path().display())).check()
    });
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn overrides() {
    let presets: Vec<Scene> = ["dungeon", "emberwood", "plan"].map(|name| scene(name, "")).into();
    let assignments = [
        "lava.cells=80",
        "lava.ramp=rgb(1,2,3),red 40%",
        "lava.phases=3,1,3,2",
        "lava.sources=[0.2,0.5],[0.8,0.5,0.3]",
        "lava.ground=a.png",
        "lava.shape=plan",
        "background=#1234",
        "loop=true",
        "fps=29.97",
        "fractal.sag=15,25",
        "fractal.leaf_shape=a.obj",
        "camera.target=0,1,0",
        "plan.rooms=8,4,hall",
        "plan.rooms=[{name='a',neighbors={b=-1},seed=[0,1]},'b']",
        "plan.grid=22x18",
        "output.maps=color,heat",
        "animate.progress=[[0,1],[0.5,0.2,'hold']]",
        "animate.camera.target={at=0,value=[0,1,0]},{at=1,value=[1,1,0],ease='in'}",
        "animate.lava.ramp=[[0,['red']],[1,['red 40%','tan']]]",
        "animate.background=[[0,'#1234'],[1,'red']]",
    ];
    fuzz(12_000, |dice| {
        let (mut scene, (key, value)) = (dice.pick(&presets).clone(), dice.pick(&assignments).split_once('=').unwrap());
        if dice.below(8) == 0 {
            scene.set(&mutated(dice, &[key]), value)
        } else {
            scene.set(key, mutated(dice, &[value]))
        }?;
        scene.check().map(|()| assert_reads_back(&scene))
    });
}

#[test]
fn scene_files() {
    let texts: Vec<String> = Preset::all().iter().map(|preset| scene(preset.name(), "").to_toml()).collect();
    let bare: Vec<String> =
        texts.iter().map(|text| text.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect()).collect();
    let bare: Vec<&str> = bare.iter().map(String::as_str).collect();
    fuzz(6_000, |dice| {
        let scene = Scene::from_toml(&mutated(dice, &bare))?;
        scene.check().map(|()| assert_reads_back(&scene))
    });
}

/// Those that `scripts/fuzz` starts from, and those that it has found. Any whose name starts with `bad` is refused.
#[test]
fn samples() {
    let listed = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    for parser in listed(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/samples")) {
        for sample in listed(&parser) {
            let (bytes, folder) = (fs::read(&sample).unwrap(), tempfile::tempdir().unwrap());
            let is_accepted = parsers::accepts(&name(&parser), &bytes, folder.path());
            assert_eq!(is_accepted, !name(&sample).starts_with("bad"), "{}", sample.display());
        }
    }
}
