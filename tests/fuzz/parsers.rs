//! Hands bytes to each parser that we wrote, through the public API. Each has a folder in `samples/`.

use std::{fs, path::Path};

use emberwood::{Bake, Error, Result, Scene};

const PAINTED_TRIANGLE: &str = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";

/// Panics unless the bytes are accepted, or refused as bad input. `folder` is for files.
pub(crate) fn accepts(parser: &str, bytes: &[u8], folder: &Path) -> bool {
    match parse(parser, bytes, folder) {
        Ok(()) => true,
        Err(Error::Input(_)) => false,
        Err(error) => panic!("{error}"),
    }
}

fn parse(parser: &str, bytes: &[u8], folder: &Path) -> Result<()> {
    let text = String::from_utf8_lossy(bytes);
    let saved = |name: &str, bytes: &[u8]| {
        fs::write(folder.join(name), bytes).unwrap();
        folder.join(name)
    };
    let reads = |preset: &str, key: &str, path: &Path| {
        let mut scene = Scene::preset(preset)?;
        Bake::new(scene.set("size", 16)?.set("lava.cells", 2)?.set(key, path.display())?).check()
    };
    let short_clip = || Scene::from_toml("size = 16\nframes = 3\nlava.cells = 2\noutput.maps = ['color', 'heat']");
    match parser {
        "scene" | "png" => reads_back(&Scene::load(saved("a", bytes))?),
        // A preset's name, and then a `key=value` on each line.
        "set" => {
            let mut scene = Scene::preset(text.lines().next().unwrap_or_default())?;
            for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
                let read = scene.set(key, value)?.get(key);
                assert!(read.is_ok() || key.contains("animate"), "{read:?}");
            }
            reads_back(&scene)
        }
        "range" => Bake::new(&short_clip()?).range(text.parse()?).check(),
        "output" => Bake::new(&short_clip()?).output(format!("{}/{text}", folder.display())).check(),
        "obj" | "gltf" => reads("prop", "lava.mesh", &saved(&format!("a.{parser}"), bytes)),
        "mtl" => {
            saved("a.mtl", bytes);
            reads("prop", "lava.mesh", &saved("a.obj", PAINTED_TRIANGLE.as_bytes()))
        }
        "gpl" | "hex" => reads("classic", "output.palette", &saved(&format!("a.{parser}"), bytes)),
        "svg" => reads("logo", "lava.shape", &saved("a.svg", bytes)),
        // A file that lies where a bake would write, and may or may not be ours.
        "neighbor" => {
            let scene = short_clip()?;
            let checks = ["png", "exr", "ktx2", "gif"].map(|kind| {
                saved(&format!("a_heat.{kind}"), bytes);
                Bake::new(&scene).range("0".parse()?).resume(true).output(folder.join(format!("a.{kind}"))).check()
            });
            checks.into_iter().reduce(Result::or).unwrap_or(Ok(()))
        }
        _ => panic!("there is no parser `{parser}`"),
    }
}

fn reads_back(scene: &Scene) -> Result<()> {
    scene.check()?;
    let text = scene.to_toml();
    assert_eq!(Scene::from_toml(&text).unwrap_or_else(|error| panic!("{error}")).to_toml(), text);
    Ok(())
}
