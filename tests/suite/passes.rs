//! What a compositor takes: depth, motion and id, the multilayer EXR, opacity and motion blur.

use std::{collections::BTreeSet, process::Command};

use emberwood::{Frame, Map, PixelFormat};
use serde_json::{Value, json};

use crate::{
    shell::{Shell, stderr},
    support::{difference, draw, renderer, scene},
};

/// A plant against the sky, with a camera that goes round it.
const PLANT: &str = "size=48x36 frames=60 fractal.depth=4 camera.turntable=1";

fn flags(keys: &str) -> String {
    keys.split_whitespace().map(|key| format!("--set {key} ")).collect()
}

fn oiiotool(shell: &Shell, line: &str) -> String {
    let output = Command::new("oiiotool").args(line.split(' ')).current_dir(shell.path(".")).output();
    let output = output.expect("OpenImageIO's tools are installed");
    assert!(output.status.success() && output.stderr.is_empty(), "{line}: {}", stderr(&output));
    String::from_utf8(output.stdout).unwrap()
}

/// Sorted.
fn channel_names(shell: &Shell, file: &str) -> Vec<String> {
    let info = oiiotool(shell, &format!("--info -v {file}"));
    let list = info.lines().find_map(|line| line.trim().strip_prefix("channel list: ")).unwrap();
    let mut names: Vec<String> = list.split(", ").map(|entry| entry.split(' ').next().unwrap().into()).collect();
    names.sort();
    names
}

/// One channel as OpenImageIO reads it, by way of a file of plain floats.
fn channel(shell: &Shell, file: &str, name: &str) -> Vec<f32> {
    oiiotool(shell, &format!("{file} --ch R={name},G={name},B={name} -d float --compression none -o channel.tif"));
    image::open(shell.path("channel.tif")).unwrap().into_rgb32f().pixels().map(|pixel| pixel[0]).collect()
}

/// From sRGB to light.
fn decoded(level: f32) -> f32 {
    if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
}

fn component(frame: &Frame, index: usize) -> Vec<f32> {
    frame.to_floats().iter().map(|pixel| pixel[index]).collect()
}

#[test]
fn a_png_times_its_scale_is_the_exact_map() {
    let (shell, scene, mut renderer) = (Shell::new(), scene("fractal", PLANT), renderer());
    let summary = shell.json(&format!("render fractal {} --range 50 --maps depth,motion,id -o a --json", flags(PLANT)));
    let [depth_scale, motion_scale] = ["depth_scale", "motion_scale"].map(|key| summary[key].as_f64().unwrap() as f32);
    let [depths, motions, ids] = [Map::Depth, Map::Motion, Map::Id].map(|map| {
        let stored = image::open(shell.path(&format!("a/{}_0050.png", map.name()))).unwrap();
        renderer.render_map(&scene, 50, map).unwrap().save_png(shell.path("saved.png")).unwrap();
        assert_eq!(stored, image::open(shell.path("saved.png")).unwrap());
        (stored, renderer.render_exact(&scene, 50, map).unwrap().to_floats())
    });

    for (&stored, [depth, ..]) in depths.0.as_luma16().unwrap().iter().zip(&depths.1) {
        let gap = f32::from(stored) - depth.min(depth_scale) / depth_scale * 65_535.0;
        assert!(gap.abs() < 1.01 && (stored == u16::MAX) == (*depth == Map::FAR), "{stored} for {depth}");
    }
    assert!(depths.1[0][0] == Map::FAR && depths.1.iter().any(|pixel| pixel[0] < depth_scale));

    for (stored, motion) in motions.0.as_rgb16().unwrap().pixels().zip(&motions.1) {
        let gap = |axis: usize| f32::from(stored[axis]) - 32_768.0 - motion[axis] / motion_scale * 32_767.0;
        assert!((0..3).all(|axis| gap(axis).abs() < 0.51), "{stored:?} for {motion:?}");
    }
    assert!(motions.1.iter().any(|pixel| pixel[0].abs() > 0.1));

    let id_of = |[r, g, b]: [u8; 3]| u32::from_be_bytes([0, r, g, b]).wrapping_mul(11_764_425) % (1 << 24);
    let decoded: Vec<u32> = ids.0.as_rgb8().unwrap().pixels().map(|pixel| id_of(pixel.0)).collect();
    assert_eq!(decoded, ids.1.iter().map(|pixel| pixel[0] as u32).collect::<Vec<_>>());
    assert!(decoded[0] == 0 && decoded.iter().collect::<BTreeSet<_>>().len() > 5);
}

#[test]
fn scales_are_the_clips_and_reach_every_sidecar() {
    let (shell, job) = (Shell::new(), format!("render fractal {} --maps depth,motion --json", flags(PLANT)));
    let scales = |of: &Value| json!([of["depth_scale"], of["motion_scale"]]);
    let automatic = scales(&shell.json(&format!("{job} --range 0-1 --sheet grid -o a.png -o a.apng")));
    assert_eq!(scales(&serde_json::from_slice(&shell.read("a_depth.json")).unwrap()), automatic);
    assert_eq!(scales(&shell.json(&format!("{job} --range 59 -o b"))), automatic);
    assert_eq!(scales(&shell.json(&format!("{job} --range 59 -o b.exr"))), json!([null, null]));

    let job = format!("{job} --range 59 --set output.depth_scale=12.5 --set output.motion_scale=32");
    assert_eq!(scales(&shell.json(&format!("{job} --sheet godot -o c.png"))), json!([12.5, 32.0]));
    assert!(shell.read("c_motion.tres").ends_with(b"metadata/depth_scale = 12.5\nmetadata/motion_scale = 32.0\n"));
    // Another scale is another picture, and a file carries its own.
    for written in [1, 0] {
        assert_eq!(shell.json(&format!("{job} -o b --resume"))["frames_written"], written);
    }
    assert_eq!(shell.run("render b/depth_0059.png --range 59 -o -").stdout, shell.read("b/depth_0059.png"));
}

#[test]
fn motion_that_a_png_cannot_hold_is_noted() {
    let job = format!("render fractal {} --range 50 --maps motion --set output.motion_scale=0.01", flags(PLANT));
    assert!(stderr(&Shell::new().run(&job)).contains("raise `output.motion_scale`"));
}

#[test]
fn what_would_spoil_a_map_or_do_nothing_is_refused() {
    let shell = Shell::new();
    for (line, cause) in [
        ("fractal --maps id -o a.gif", "numbers in the id map"),
        ("fractal --maps color,motion -o a.webm", "numbers in the motion map"),
        ("lava --maps depth", "output.maps"),
        ("lava --set output.multilayer=true", "`output.multilayer` has no effect"),
        ("plan --set output.multilayer=true -o a_#.exr", "`output.multilayer` has no effect"),
        ("lava --set output.multilayer=true -o {map}_#.exr", "leave out {map}"),
        ("fractal --maps depth --set output.depth_scale=5 -o a_#.exr", "`output.depth_scale` has no effect"),
        ("fractal --set output.motion_scale=5", "`output.motion_scale` has no effect"),
        ("lava --set post.shutter=1 --set post.shutter_samples=65", "post.shutter_samples"),
    ] {
        let output = shell.run(&format!("render {line}"));
        assert!(output.status.code() == Some(2) && stderr(&output).contains(cause), "{line}: {}", stderr(&output));
    }
    assert!(shell.list(".").is_empty());
    shell.write("a.toml", "preset = 'classic'\nsize = 8\nframes = 1\n[output]\nmultilayer = true");
    assert!(stderr(&shell.run("render a.toml")).contains("note: `output.multilayer` has no effect"));
}

#[test]
#[ignore = "needs OpenImageIO; scripts/test runs it"]
fn openimageio_reads_exact_numbers_singly_and_in_layers() {
    let (shell, scene, mut renderer) = (Shell::new(), scene("fractal", PLANT), renderer());
    let job = format!("render fractal {} --range 50", flags(PLANT));
    shell.ok(&format!("{job} --maps color,albedo,emissive,normal,depth,motion,id -o one.exr"));
    shell.ok(&format!("{job} --set output.multilayer=true -o all.exr"));
    let names = "A B G R Z albedo.B albedo.G albedo.R emissive.B emissive.G emissive.R id motion.G motion.R \
                 normal.X normal.Y normal.Z";
    assert_eq!(channel_names(&shell, "all.exr").join(" "), names);
    for (map, index, name) in
        [(Map::Depth, 0, "Z"), (Map::Motion, 0, "motion.R"), (Map::Motion, 1, "motion.G"), (Map::Id, 0, "id")]
    {
        let exact = component(&renderer.render_exact(&scene, 50, map).unwrap(), index);
        assert_eq!(channel(&shell, &format!("one_{}.exr", map.name()), ["R", "G"][index]), exact, "{name}");
        let shared = channel(&shell, "all.exr", name);
        assert!(shared.iter().zip(exact).all(|(a, b)| (a - b).abs() < 2e-3), "{name}");
    }
}

#[test]
#[ignore = "needs OpenImageIO; scripts/test runs it"]
fn the_layers_of_an_exr_are_the_single_files_with_signed_normals() {
    let shell = Shell::new();
    let job = "render decal --size 48 --range 20 --maps color,albedo,emissive,normal,heat";
    shell.ok(&format!("{job} -o one.exr"));
    shell.ok(&format!("{job} --set output.multilayer=true -o all.exr"));
    let names = "A B G R albedo.A albedo.B albedo.G albedo.R emissive.B emissive.G emissive.R heat \
                 normal.X normal.Y normal.Z";
    assert_eq!(channel_names(&shell, "all.exr").join(" "), names);
    for (name, file, own) in [
        ("R", "one.exr", "R"),
        ("A", "one.exr", "A"),
        ("albedo.B", "one_albedo.exr", "B"),
        ("emissive.G", "one_emissive.exr", "G"),
        ("heat", "one_heat.exr", "R"),
    ] {
        let values = channel(&shell, "all.exr", name);
        assert!(values == channel(&shell, file, own) && values.iter().any(|&value| value > 0.01), "{name}");
    }
    for (name, own) in [("normal.X", "R"), ("normal.Y", "G"), ("normal.Z", "B")] {
        let (signed, stored) = (channel(&shell, "all.exr", name), channel(&shell, "one_normal.exr", own));
        let gaps = signed.iter().zip(stored).map(|(signed, stored)| (signed - (2.0 * stored - 1.0)).abs());
        assert!(gaps.sum::<f32>() < 0.02 * signed.len() as f32, "{name}");
    }
}

#[test]
fn a_blurred_multilayer_bake_is_the_same_in_ranges_resumed_and_on_any_threads() {
    let shell = Shell::new();
    let keys = flags("output.multilayer=true post.shutter=0.5 post.shutter_samples=3 post.opacity=0.8");
    let job = format!("render lava --size 40x30 --frames 4 {keys} --maps color,normal,id --json");
    shell.ok(&format!("{job} --threads 3 -o whole/#.exr"));
    shell.ok(&format!("{job} --threads 1 --range 1-2 -o parts/#.exr"));
    shell.write("parts/2.exr", &shell.read("parts/2.exr")[..900]);
    assert_eq!(shell.json(&format!("{job} --resume -o parts/#.exr"))["frames_kept"], 1);
    assert_eq!(shell.list("parts"), ["0.exr", "1.exr", "2.exr", "3.exr"]);
    for name in shell.list("parts") {
        assert!(shell.read(&format!("parts/{name}")) == shell.read(&format!("whole/{name}")), "{name}");
    }
    assert_eq!(shell.json(&format!("{} --resume -o parts/#.exr", job.replace(",id", "")))["frames_kept"], 0);
}

#[test]
fn opacity_fades_every_kind_to_what_is_behind_it() {
    let mut renderer = renderer();
    for (preset, keys) in [("classic", ""), ("lava", ""), ("plan", ""), ("fractal", "fractal.depth=4")] {
        for (background, behind) in
            [("auto", [0.0, 0.0, 0.0, 1.0]), ("#f0f", [1.0, 0.0, 1.0, 1.0]), ("transparent", [0.0; 4])]
        {
            let [whole, faded, gone] = [1.0, 0.4, 0.0].map(|opacity| {
                let scene = scene(preset, &format!("size=32 {keys} background={background} post.opacity={opacity}"));
                renderer.render(&scene, scene.frames() * 2 / 3).unwrap().to_floats()
            });
            assert!(whole != gone && gone.iter().all(|pixel| *pixel == behind), "{preset} on {background}");
            for (whole, faded) in whole.iter().zip(faded) {
                let gap = |at: usize| (0.4 * whole[at] + 0.6 * behind[at] - faded[at]).abs();
                assert!((0..4).all(|at| gap(at) < 1.0 / 255.0), "{preset} on {background}: {whole:?}, {faded:?}");
            }
        }
    }
}

#[test]
fn opacity_uncovers_a_ground_picture_and_fades_light_but_not_data() {
    let mut renderer = renderer();
    let keys = "size=40x30 lava.ground=assets/emblem.png";
    let bare = draw(&scene("classic", &format!("{keys} lava.phases=0,0,0,1")), 59);
    let gone = draw(&scene("classic", &format!("{keys} post.opacity=0")), 30);
    assert!(difference(gone.bytes(), bare.bytes()).max <= 1);

    let scenes = ["1", "0.5"].map(|opacity| scene("lava", &format!("size=32 post.opacity={opacity}")));
    for (map, expected) in [(Map::Color, 0.5), (Map::Glow, 0.5), (Map::Heat, 1.0), (Map::Normal, 1.0)] {
        let [whole, faded] = scenes
            .each_ref()
            .map(|scene| component(&renderer.render_exact(scene, 70, map).unwrap(), 0).iter().sum::<f32>());
        assert!((faded / whole - expected).abs() < 0.02, "{map:?}: {faded} of {whole}");
    }
}

/// The two instants of a shutter that is always open are frames of a clip with four times as many.
#[test]
fn a_blurred_frame_is_the_mean_light_of_its_instants() {
    let light = |frame: &Frame| -> Vec<f32> {
        let is_encoded = frame.format() != PixelFormat::RgbaF16;
        let linear = |value: f32, alpha: f32| if is_encoded { decoded(value / alpha.max(1e-6)) * alpha } else { value };
        frame.to_floats().into_iter().flat_map(|[r, g, b, a]| [linear(r, a), linear(g, a), linear(b, a), a]).collect()
    };
    let mut renderer = renderer();
    for (preset, keys) in [
        ("classic", "background=transparent"),
        ("lava", "lava.cells=9 fps=FPS"),
        ("plan", ""),
        ("fractal", "fractal.depth=4 fps=FPS"),
    ] {
        let with =
            |timing: &str, fps: &str| scene(preset, &format!("size=48x36 {timing} {}", keys.replace("FPS", fps)));
        let (blurred, fine) = (with("frames=5 post.shutter=1 post.shutter_samples=2", "2"), with("frames=17", "8"));
        let [blurred, before, own, after] = [(&blurred, 1), (&fine, 3), (&fine, 4), (&fine, 5)]
            .map(|(scene, index)| light(&renderer.render_exact(scene, index, Map::Color).unwrap()));
        let mean: Vec<f32> = before.iter().zip(after).map(|(a, b)| (a + b) / 2.0).collect();
        let gap = |other: &[f32]| other.iter().zip(&mean).map(|(a, b)| (a - b).abs() / b.max(1.0)).fold(0.0, f32::max);
        assert!(gap(&blurred) < 0.01 && gap(&own) > 0.05, "{preset}: {} and {}", gap(&blurred), gap(&own));
    }
}

#[test]
fn the_shutter_leaves_depth_motion_and_id_sharp() {
    let (mut renderer, sharp, blurred) =
        (renderer(), scene("fractal", PLANT), scene("fractal", &format!("{PLANT} post.shutter=1")));
    for map in [Map::Color, Map::Depth, Map::Motion, Map::Id] {
        let [sharp, blurred] = [&sharp, &blurred].map(|scene| renderer.render_exact(scene, 50, map).unwrap());
        assert_eq!(sharp == blurred, map != Map::Color, "{map:?}");
    }
}

#[test]
fn the_emissive_energy_is_one_number_while_the_emission_is_animated() {
    let shell = Shell::new();
    let still =
        |emission: f64| format!("preset = 'lava'\nsize = 64\nsamples = 1\nframes = 5\n[lava]\nemission = {emission}");
    let track = "[{ at = 0, value = 1 }, { at = 0.5, value = 2 }, { at = 0.875, value = 4 }, { at = 1, value = 0 }]";
    shell.write(
        "animated.toml",
        format!("preset = 'lava'\nsize = 64\nsamples = 1\nframes = 5\n[animate]\n'lava.emission' = {track}"),
    );
    shell.write("same.toml", still(2.0));
    shell.write("brightest.toml", still(4.0));
    let [animated, same, brightest] = ["animated", "same", "brightest"].map(|name| {
        let summary = shell.json(&format!("render {name}.toml --range 2 --maps emissive -o {name} --json"));
        let energy = summary["emissive_energy"].as_f64().unwrap();
        let stored = image::open(shell.path(&format!("{name}/emissive_0002.png"))).unwrap().into_rgb32f();
        (energy, energy as f32 * stored.iter().copied().map(decoded).sum::<f32>())
    });
    assert_eq!(animated.0, brightest.0);
    assert!((animated.1 / same.1 - 1.0).abs() < 0.02, "{animated:?} and {same:?}");
}

#[test]
fn the_shutter_and_the_opacity_animate() {
    let (mut renderer, keys) = (renderer(), "size=48x36 frames=5");
    let mut animated = scene("classic", keys);
    animated.set("animate.post.shutter", "[{ at = 0, value = 0 }, { at = 1, value = 1 }]").unwrap();
    animated.set("animate.post.opacity", "[{ at = 0, value = 1 }, { at = 1, value = 0 }]").unwrap();
    let still = scene("classic", &format!("{keys} post.shutter=0.25 post.opacity=0.75"));
    assert!(renderer.render(&animated, 1).unwrap() == renderer.render(&still, 1).unwrap());
}
