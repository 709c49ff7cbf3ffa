//! What goes into a game. `scripts/check-engines` has real engines draw the same files.

use block_compression::{BC7Settings, CompressionVariant, decode::decompress_blocks_as_rgba8};
use emberwood::{Export, ExportKind, Map};
use serde_json::Value;

use crate::{
    shell::{Shell, stderr},
    support::{difference, export_whole, misses_by_motion, renderer, scene},
};

fn picture(shell: &Shell, name: &str) -> image::RgbaImage {
    image::open(shell.path(name)).unwrap().into()
}

fn model(shell: &Shell, name: &str) -> (gltf::Gltf, usize) {
    let model = gltf::Gltf::from_slice(&shell.read(name)).unwrap();
    let primitives = model.meshes().flat_map(|mesh| mesh.primitives());
    let triangles = primitives.map(|primitive| primitive.indices().unwrap().count() / 3).sum();
    (model, triangles)
}

#[test]
fn a_tree_has_levels_of_detail_each_with_bark_and_leaves() {
    let shell = Shell::new();
    shell.ok("export gltf oak --triangles 3000 -o a.glb");
    for (name, budget) in [("a.glb", 3000), ("a_lod1.glb", 1200), ("a_lod2.glb", 600)] {
        let (model, triangles) = model(&shell, name);
        assert!((budget * 3 / 4..=budget).contains(&triangles), "{name}: {triangles}");
        let materials: Vec<_> =
            model.materials().map(|material| (material.name().unwrap(), material.alpha_mode())).collect();
        assert_eq!(
            materials,
            [("bark", gltf::material::AlphaMode::Opaque), ("leaves", gltf::material::AlphaMode::Mask)]
        );
        assert!(model.materials().all(|material| material.normal_texture().is_some()) && model.images().len() == 4);
    }
}

#[test]
fn plates_keep_to_their_budget_and_are_animated_for_the_clip() {
    let shell = Shell::new();
    for budget in [2500, 9000] {
        shell.ok(&format!(
            "export plates slam --size 32 --frames 7 --fps 2 --set lava.cells=30 --triangles {budget} -o a.glb"
        ));
        let (model, triangles) = model(&shell, "a.glb");
        assert!((budget * 9 / 10..=budget).contains(&triangles), "{triangles}");
        let animation = model.animations().next().unwrap();
        assert!(
            animation.channels().count() > 60
                && animation.samplers().all(|sampler| sampler.input().max().unwrap()[0] == 3.0)
        );
    }
}

#[test]
fn debris_that_comes_and_goes_is_among_the_plates() {
    let (shell, track) = (Shell::new(), "--set animate.lava.debris=[[0,0],[0.3,0.5],[0.4,0],[0.6,0],[0.7,0.5],[1,0]]");
    shell.ok(&format!("export plates slam --size 16 --frames 11 --set lava.cells=12 {track} -o a.glb"));
    assert!(model(&shell, "a.glb").0.nodes().any(|node| node.name() == Some("debris_0")));
}

#[test]
fn an_impostors_corner_views_are_the_plant_from_its_sides() {
    let shell = Shell::new();
    shell.ok("export impostor fractal --set fractal.depth=3 --range 0 --size 192 --views 3 -o a");
    let facts: Value = serde_json::from_slice(&shell.read("a/impostor.json")).unwrap();
    let (height, radius) = (facts["center"][1].as_f64().unwrap(), facts["radius"].as_f64().unwrap());
    for (cell, [x, z]) in [([0, 0], [0.0, -1.0]), ([2, 0], [1.0, 0.0])] {
        let camera =
            format!("camera.target=0,{height},0 camera.position={},{height},{}", 2.0 * radius * x, 2.0 * radius * z);
        let keys = format!(
            "size=64 fractal.depth=3 background=transparent camera.projection=orthographic camera.zoom=1 camera.fov=53.1301 {camera}"
        );
        let ours = renderer().render_map(&scene("fractal", &keys), 0, Map::Albedo).unwrap();
        let view =
            image::imageops::crop_imm(&picture(&shell, "a/albedo.png"), 64 * cell[0], 64 * cell[1], 64, 64).to_image();
        let [ours, theirs] =
            [ours.bytes(), view.as_raw()].map(|bytes| bytes.chunks(4).map(|pixel| pixel[3]).collect::<Vec<_>>());
        assert!(difference(&ours, &theirs).mean < 0.5 && ours.iter().filter(|&&alpha| alpha > 128).count() > 200);
    }
}

#[test]
fn packed_channels_are_those_of_their_maps() {
    let (shell, render) = (Shell::new(), "render decal --size 48 --range 20 --set output.normal_convention=directx");
    shell.ok(&format!(
        "{render} --maps color,normal,heat,orm --set output.pack=smoothness,normal_y,heat,alpha -o a.png"
    ));
    let [packed, orm, normal, color] =
        ["a_packed.png", "a_orm.png", "a_normal.png", "a.png"].map(|name| picture(&shell, name));
    let heat = image::open(shell.path("a_heat.png")).unwrap().into_luma16();
    for (x, y, pixel) in packed.enumerate_pixels() {
        assert_eq!(pixel.0, [255 - orm[(x, y)][1], normal[(x, y)][1], (heat[(x, y)][0] >> 8) as u8, color[(x, y)][3]]);
    }
    shell.ok("render a_packed.png --range 20 --maps packed -o b.png");
    assert!(picture(&shell, "b_packed.png") == packed && packed.pixels().any(|pixel| pixel[2] > 128));
}

#[test]
fn a_texture_has_every_mipmap_and_is_resumed() {
    let (shell, render) =
        (Shell::new(), "render decal --size 96x40 --range 20 --maps color,heat,motion --json -o a.ktx2");
    shell.ok(&format!("{render} -o a.png"));
    let read = |name: &str| ktx2::Reader::new(shell.read(name)).unwrap();
    let formats = ["a.ktx2", "a_heat.ktx2", "a_motion.ktx2"].map(|name| read(name).header().format.unwrap());
    assert_eq!(formats, [ktx2::Format::BC7_SRGB_BLOCK, ktx2::Format::R16_UNORM, ktx2::Format::R8G8_UNORM]);
    let color = read("a.ktx2");
    assert_eq!(color.levels().map(|level| level.data.len() / 16).collect::<Vec<_>>(), [240, 60, 18, 6, 2, 1, 1]);
    let (mut decoded, variant) = (vec![0; 96 * 40 * 4], CompressionVariant::BC7(BC7Settings::alpha_fast()));
    decompress_blocks_as_rgba8(variant, 96, 40, color.levels().next().unwrap().data, &mut decoded);
    assert!(difference(&decoded, &picture(&shell, "a.png")).mean < 3.0);
    assert_eq!(read("a_motion.ktx2").levels().next().unwrap().data[..2], [128, 128]);

    assert_eq!(shell.json(&format!("{render} --resume"))["frames_kept"], 1);
    shell.write("a_heat.ktx2", &shell.read("a_heat.ktx2")[..3000]);
    assert_eq!(shell.json(&format!("{render} --resume"))["frames_written"], 1);
}

#[test]
fn debris_has_motion_from_above() {
    let scene = scene(
        "slam",
        "size=400 background=auto lava.flow=0 lava.debris=1 frames=400 animate.progress=[[0,0.03],[1,1]]",
    );
    let [warped, still] = misses_by_motion(&mut renderer(), &scene, 10, Map::Normal);
    assert!(warped < 0.5 * still, "{warped} and {still}");
}

#[test]
fn a_flipbooks_sidecar_has_its_scale_in_cells() {
    let shell = Shell::new();
    shell.ok("render slam --size 32x16 --frames 4 --maps color,motion --sheet grid --set output.motion_scale=8 -o {map}/a.png");
    let sidecar: Value = serde_json::from_slice(&shell.read("motion/a.json")).unwrap();
    assert_eq!(sidecar["motion_scale_cells"], serde_json::json!([0.25, 0.5]));
    assert!(String::from_utf8(shell.read("motion/a.tres")).unwrap().contains("path=\"../color/a.png\""));
}

#[test]
fn import_settings_that_godot_has_rewritten_are_left_alone() {
    let (shell, export) = (Shell::new(), "export material classic --size 8 -o .");
    shell.ok(export);
    assert!(String::from_utf8(shell.read("times_a.png.import")).unwrap().contains("detect_3d/compress_to=0"));
    shell.write("times_a.png.import", "[remap]\nuid=\"mine\"");
    shell.ok(&format!("{export} --force"));
    assert_eq!(shell.read("times_a.png.import"), b"[remap]\nuid=\"mine\"");
}

#[test]
fn what_cannot_be_done_is_refused_before_an_adapter_is_opened() {
    let shell = Shell::new();
    for (line, cause) in [
        ("export gltf oak --triangles 30 -o a.glb", "30 triangles are too few for this plant"),
        ("export gltf oak --triangles 1000001 -o a.glb", "up to 1000000"),
        ("export gltf oak --triangles 900 --merged -o a.glb", "cannot go with --triangles"),
        ("export gltf oak --triangles 900 -o -", "several files"),
        ("export gltf forest --triangles 900 -o a.glb", "a forest is not exported"),
        ("export gltf lava --triangles 900 -o a.glb", "has no parts"),
        ("export graph lava --triangles 900 -o a.json", "only for `gltf` and `plates`"),
        ("export plates lava --triangles 100 -o a.glb", "100 triangles are too few"),
        ("export plates oak -o a.glb", "has no plates"),
        ("export plates prop -o a.glb", "has no plates"),
        ("export plates lava -o a.obj", "name it .glb"),
        ("export impostor lava -o a", "has no parts"),
        ("export impostor oak --size 512x256 -o a", "a square"),
        ("export impostor oak --views 7 -o a", "does not divide into 7 views"),
        ("export impostor oak --views 1 -o a", "allowed: 2 to 64"),
        ("render lava --range 0 --size 30 -o a.ktx2", "multiples of 4"),
        ("render lava --frames 3 --size 30 --sheet grid -o a.ktx2", "multiples of 4"),
        ("render lava --range 0 --maps id -o a.ktx2", "the id map"),
        ("render lava --set output.pack=heat,alpha", "too few channels"),
        ("render lava --set output.pack=heat,alpha,depth", "a map that this scene does not have"),
        (
            "render lava --set output.pack=heat,alpha,one --maps packed --set output.multilayer=true -o a_##.exr",
            "an EXR has",
        ),
        ("render lava --sheet grid -o a.png --contact-sheet a.png", "would both be written"),
        ("export material caldera --loop -o a", "`lava.view` at `top`"),
        ("export material oak -o a", "made from lava"),
        ("export graph lava --views 4 -o a.json", "only for `impostor`"),
        ("render lava --maps packed", "nothing is packed"),
        ("render lava --set output.pack=heat,alpha,one -o a.mp4", "the packed map"),
        ("render lava --set output.pack=heat,alpha,one -o a_##.exr", "an EXR has layers"),
    ] {
        let output = shell.command(line).env("WGPU_BACKEND", "none").output().unwrap();
        assert!(output.status.code() == Some(2) && stderr(&output).contains(cause), "{line}: {}", stderr(&output));
    }
    assert_eq!(shell.list("."), [""; 0]);
}

#[test]
fn a_range_with_no_frames_is_an_empty_list_or_is_refused() {
    let (lava, plant) = (scene("lava", "size=8"), scene("fractal", ""));
    let of_none = |scene, kind| Export::new(scene, kind).range(std::iter::empty().collect());
    assert_eq!(export_whole(of_none(&lava, ExportKind::Graph))["frames"], serde_json::json!([]));
    for export in [of_none(&lava, ExportKind::Plates), of_none(&plant, ExportKind::Gltf)] {
        assert!(export.check("a.glb").unwrap_err().to_string().contains("no frames"));
    }
}
