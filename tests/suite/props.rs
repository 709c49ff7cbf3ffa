//! Cracks on a model, from the command.

use emberwood::{Map, Scene};

use crate::{
    shell::{Shell, stderr},
    support::{LAVA_ID, difference, exact, misses_by_motion, renderer, scene},
};

/// A square that faces +Z, with all of a texture.
const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
const CORNERS: [[u8; 3]; 4] = [[200, 30, 30], [30, 200, 30], [30, 30, 200], [220, 220, 220]];

/// With `a.obj`, whose texture has a color in each quarter.
fn with_square() -> Shell {
    let shell = Shell::new();
    shell.write("a.obj", format!("mtllib a.mtl\nusemtl a\n{SQUARE}"));
    shell.write("a.mtl", "newmtl a\nmap_Kd a.png");
    image::RgbImage::from_fn(64, 64, |x, y| CORNERS[(x / 32 + y / 32 * 2) as usize].into())
        .save(shell.path("a.png"))
        .unwrap();
    shell
}

fn picture(shell: &Shell, name: &str) -> image::RgbImage {
    image::open(shell.path(name)).unwrap().into_rgb8()
}

#[test]
fn a_models_texture_shows_upright_in_both_views_until_the_cracks_come() {
    let shell = with_square();
    let facing = "--set camera.azimuth=0 --set camera.elevation=0 --set camera.turntable=0";
    for view in [facing, "--set lava.view=uv"] {
        shell.ok(&format!("render prop --set lava.mesh=a.obj {view} --size 64 --range 0 --maps albedo -o {{map}}.png"));
        let albedo = picture(&shell, "albedo.png");
        for (quarter, color) in (0..).zip(CORNERS) {
            let found = albedo[(22 + 20 * (quarter % 2), 22 + 20 * (quarter / 2))].0;
            assert!(difference(&found, &color).max <= 3, "{view}: {found:?} for {color:?}");
        }
    }
    assert!(!shell.list(".").iter().any(|name| name.ends_with(".glb")));
}

#[test]
fn a_mirrored_texture_has_mirrored_maps_and_normals_to_match() {
    let shell = Shell::new();
    shell.write("plain.obj", SQUARE);
    shell.write("mirrored.obj", SQUARE.replace("1/1 2/2 3/3 4/4", "1/2 2/1 3/4 4/3"));
    let [plain, mirrored] = ["plain", "mirrored"].map(|name| {
        shell.ok(&format!("render prop --set lava.mesh={name}.obj --set lava.view=uv --set lava.cells=9 --size 96 --range 100 --maps normal,height -o {name}_{{map}}.png"));
        ["normal", "height"].map(|map| picture(&shell, &format!("{name}_{map}.png")))
    });
    let mut turned = image::imageops::flip_horizontal(&mirrored[0]);
    turned.pixels_mut().for_each(|pixel| pixel[0] = 255 - pixel[0]);
    assert!(difference(&turned, &plain[0]).mean < 1.0);
    // As in OpenGL, ground that falls to the right is redder, and ground that falls up the picture is greener.
    let [normal, height] = &plain;
    for (channel, step) in [(0, [1, 0]), (1, [0, -1])] {
        let fall = |x: u32, y: u32| {
            [-1, 1].map(|side| {
                i32::from(height[((x as i32 + side * step[0]) as u32, (y as i32 + side * step[1]) as u32)][0])
            })
        };
        let inner = normal.enumerate_pixels().filter(|&(x, y, _)| x.min(y) > 0 && x.max(y) < 95);
        let signs = inner
            .map(|(x, y, pixel)| (fall(x, y), i32::from(pixel[channel]) - 128))
            .filter(|([a, b], _)| (a - b).abs() > 30);
        let agreeing: Vec<bool> = signs.map(|([a, b], lean)| (a - b) * lean > 0).collect();
        assert!(
            agreeing.iter().filter(|&&agrees| agrees).count() > 100.max(agreeing.len() * 3 / 4),
            "channel {channel}"
        );
    }
}

#[test]
fn a_model_with_no_uvs_is_written_with_those_that_its_maps_fit() {
    let shell = Shell::new();
    shell.write("rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    let bake = "render prop --set lava.view=uv --set lava.cells=9 --size 64 --range 100 --maps heat";
    for _ in 0..2 {
        let output = shell.run(&format!("{bake} --set lava.mesh=rock.obj -o first.png"));
        assert!(stderr(&output).contains("unwrapped afresh, since it has no UVs"), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stdout).contains("rock_uv.glb"), "{output:?}");
    }
    assert!(!stderr(&shell.run(&format!("{bake} --set lava.mesh=rock_uv.glb -o second.png"))).contains("afresh"));
    let [first, second] = ["first_heat.png", "second_heat.png"].map(|name| picture(&shell, name));
    assert!(first == second && first.iter().any(|&heat| heat > 128));

    shell.write("rock_uv.glb", "mine");
    assert!(
        stderr(&shell.run(&format!("{bake} --set lava.mesh=rock.obj -o first.png")))
            .contains("Emberwood did not write it")
    );
}

#[test]
fn a_material_has_the_story_in_the_models_layout_and_the_model_with_its_maps() {
    let shell = with_square();
    shell.ok("export material prop --set lava.mesh=a.obj --set lava.cells=6 --size 48 -o baked");
    shell.ok("export material prop --set lava.mesh=a.obj --set lava.cells=6 --size 48 --set lava.view=uv -o same");
    assert_eq!(shell.read("baked/times_a.png"), shell.read("same/times_a.png"));
    let read = gltf::Gltf::from_slice(&shell.read("baked/model.glb")).unwrap();
    let material = read.materials().next().unwrap();
    assert!(material.emissive_texture().is_some() && material.normal_texture().is_some() && read.images().len() == 4);
    shell.ok(
        "render fractal --set fractal.leaf_shape=baked/model.glb --set fractal.depth=2 --size 16 --range 0 -o part.png",
    );
}

#[test]
fn a_models_own_files_are_inputs() {
    let (shell, render) = (with_square(), "render prop --set lava.mesh=a.obj --set lava.view=uv --size 16 --range 0");
    assert!(stderr(&shell.run(&format!("{render} -o a.png"))).contains("the scene reads that file"));
    shell.ok(&format!("{render} -o b.png"));
    std::fs::remove_file(shell.path("a.png")).unwrap();
    let notes = stderr(&shell.run("render b.png --range 0 -o c.png"));
    assert!(notes.contains("texture `a.png` is left out") && notes.contains("has changed since"), "{notes}");
}

#[test]
fn a_prop_has_every_pass() {
    let (scene, mut renderer) = (scene("prop", "size=200 lava.cells=20 background=transparent"), renderer());
    let [ids, depths] = [Map::Id, Map::Depth].map(|map| exact(&mut renderer, &scene, 100, map));
    let color = renderer.render(&scene, 100).unwrap().to_rgba8();
    let solid = || (0..ids.len()).filter(|&at| ids[at] > 0.0);
    assert!(solid().all(|at| color[4 * at + 3] > 0 && (4.0..14.0).contains(&depths[at])));
    assert!((300..solid().count() / 2).contains(&solid().filter(|&at| ids[at] == LAVA_ID).count()));
}

#[test]
fn a_turning_props_motion_predicts_the_next_frame() {
    let scene = scene("prop", "size=200 lava.cells=20 camera.zoom=4 background=black");
    let [warped, still] = misses_by_motion(&mut renderer(), &scene, 10, Map::Albedo);
    assert!(warped < 0.6 * still, "{warped} and {still}");
}

#[test]
fn a_loop_of_its_texture_closes() {
    let (scene, mut renderer) = (scene("prop", "size=96 lava.cells=12 lava.view=uv loop=true frames=60"), renderer());
    let [last, first, second] = [59, 0, 1].map(|index| renderer.render(&scene, index).unwrap());
    let (seam, step) = (difference(last.bytes(), first.bytes()).mean, difference(first.bytes(), second.bytes()).mean);
    assert!(step > 0.05 && (seam / step - 1.0).abs() < 0.25, "{seam} and {step}");
}

#[test]
fn keys_that_do_not_suit_a_model_are_refused_by_name() {
    assert!(Scene::from_toml("[lava]\nmesh = 'golem'").unwrap().to_toml().contains("view = \"3d\""));
    for (preset, keys, expected) in [
        ("lava", "lava.view=uv", "cannot be `uv` without a model"),
        ("lava", "lava.sources=[{x=0,y=0,z=0}]", "has a `z`, and there is no model"),
        ("prop", "lava.view=top", "cannot be `top` with a model"),
        ("prop", "lava.cells=2001", "too many for a model"),
        ("prop", "lava.tile=true", "`lava.tile` has no effect on a model"),
        ("classic", "lava.mesh=golem", "cannot go with the classic style"),
        ("emberwood", "lava.mesh=golem", "no effect unless `kind` is `lava`"),
    ] {
        let message = scene(preset, keys).check().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_preset_of_the_ground_that_is_given_a_model_comes_back_from_its_file() {
    for preset in ["logo", "title", "fissure", "slam", "lava-loop", "dungeon"] {
        let text = scene(preset, "lava.mesh=golem lava.view=3d lava.source_count=2").to_toml();
        Scene::from_toml(&text).and_then(|stored| stored.check()).unwrap_or_else(|error| panic!("{preset}: {error}"));
        assert!(text.contains("\nsource_count = 2") && text.contains("\ncells = "), "{preset}");
    }
}
