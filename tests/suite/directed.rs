//! What the directed presets promise, read off their pictures.

use std::collections::BTreeSet;

use emberwood::{ExportKind, Map, Scene};

use crate::{
    shell::Shell,
    support::{LAVA_ID, difference, exact, export, premultiplied, renderer, scene},
};

#[test]
fn a_slam_stays_inside_its_frame_changes_in_every_one_and_ends_clear() {
    let mut renderer = renderer();
    for seed in 1..=3 {
        let scene = scene("slam", &format!("size=64 samples=1 seed={seed}"));
        let frames: Vec<_> =
            (0..64).map(|index| premultiplied(&renderer.render(&scene, index).unwrap().to_rgba8())).collect();
        let border = || (0..64).flat_map(|step| [step, 64 * step, 64 * step + 63, 63 * 64 + step]);
        assert!(frames.iter().all(|frame| border().all(|at| frame[4 * at + 3] <= 2)), "seed {seed}");
        assert!(frames.array_windows().all(|[a, b]| difference(a, b).max >= 4), "seed {seed}");
        assert!(frames[0].contains(&255) && frames[63].iter().all(|&level| level == 0), "seed {seed}");
    }
}

#[test]
fn a_solid_slams_dust_stays_inside_its_frame_and_settles() {
    let mut renderer = renderer();
    let [dusty, clear] = [0.5, 0.0].map(|smoke| scene("slam", &format!("size=96 lava.view=3d lava.smoke={smoke}")));
    let mut covered = |scene: &Scene, index| {
        let alphas: Vec<u8> =
            renderer.render(scene, index).unwrap().to_rgba8().into_iter().skip(3).step_by(4).collect();
        let mut border = (0..96).flat_map(|step| [step, 96 * step, 96 * step + 95, 95 * 96 + step]);
        assert!(border.all(|at| alphas[at] <= 2), "frame {index}");
        alphas.iter().filter(|&&alpha| alpha > 32).count() as f64
    };
    let [early, rolling, late] = [3, 10, 50].map(|index| covered(&dusty, index) / covered(&clear, index));
    assert!(early > 1.3 && rolling > 1.3 && late < 1.1, "{early}, {rolling} and {late}");

    // A wide picture has larger plates, and so taller plumes.
    for index in [6, 16, 26, 40] {
        let pixels = renderer.render(&scene("slam", "size=160x90 lava.view=3d"), index).unwrap().to_rgba8();
        assert!((0..160).all(|at| pixels[4 * at + 3] <= 2), "frame {index}");
    }
}

#[test]
fn a_flat_slams_dust_moves_outward() {
    let motions =
        renderer().render_exact(&scene("slam", "size=128 lava.debris=0"), 3, Map::Motion).unwrap().to_floats();
    let outward = (0..).zip(motions).filter_map(|(at, [right, up, ..])| {
        let [x, y] = [(at % 128) as f32 - 63.5, 63.5 - (at / 128) as f32];
        (right.hypot(up) > 0.7).then(|| (right * x + up * y) / (x.hypot(y) * right.hypot(up)))
    });
    let cosines: Vec<f32> = outward.collect();
    assert!(cosines.len() > 500 && cosines.iter().sum::<f32>() > 0.9 * cosines.len() as f32, "{}", cosines.len());
}

#[test]
fn a_surface_changes_no_heat_and_only_lava_glows() {
    let mut renderer = renderer();
    let mut map = |keys: &str, map| {
        renderer.render_map(&scene("lava", &format!("size=96 lava.cells=6 {keys}")), 55, map).unwrap()
    };
    let heat = map("", Map::Heat);
    for (surface, glows, metallic) in [("ice", false, 0), ("mud", false, 0), ("metal", true, 255)] {
        let keys = format!("lava.surface={surface}");
        assert_eq!(map(&keys, Map::Heat), heat, "{surface}");
        assert_eq!(map(&keys, Map::Emissive).bytes().iter().any(|&level| level > 0), glows, "{surface}");
        assert_eq!(map(&keys, Map::Orm).bytes().chunks(3).map(|pixel| pixel[2]).max(), Some(metallic), "{surface}");

        let color = map(&keys, Map::Color);
        let in_cracks = color.bytes().chunks(3).zip(heat.to_floats()).filter(|(_, heat)| heat[0] > 0.3);
        let levels: Vec<u32> = in_cracks.map(|(pixel, _)| pixel.iter().copied().map(u32::from).sum()).collect();
        assert!(levels.len() > 100 && levels.iter().sum::<u32>() > 60 * levels.len() as u32, "{surface} is black");
    }
}

#[test]
fn a_plate_of_mud_is_level_until_it_cracks_and_then_a_bowl() {
    const SIDE: usize = 160;
    let (mut renderer, mud) = (renderer(), scene("mud", &format!("size={SIDE} lava.cells=12")));
    let ids = exact(&mut renderer, &mud, 0, Map::Id);
    let plate: Vec<usize> = (0..ids.len()).filter(|&at| ids[at] == ids[SIDE * SIDE / 2 + SIDE / 2]).collect();
    let middle = plate.iter().map(|at| (at % SIDE) as f32).sum::<f32>() / plate.len() as f32;
    // Clear of the lips, which curl by themselves.
    let inner =
        |at: &&usize| [*at - 12, *at + 12, *at - 12 * SIDE, *at + 12 * SIDE].iter().all(|at| plate.contains(at));
    let [before, after] = [0, 119].map(|index| {
        let normals = renderer.render_map(&mud, index, Map::Normal).unwrap();
        let inward =
            |&at: &usize| (f32::from(normals.bytes()[3 * at]) - 127.5) * (middle - (at % SIDE) as f32).signum();
        plate.iter().filter(inner).map(inward).sum::<f32>() / plate.iter().filter(inner).count() as f32
    });
    assert!(before.abs() < 4.0 && after > before + 5.0, "{before} and then {after}");
}

#[test]
fn pixel_art_has_one_pixel_cracks_and_rock_that_holds_still() {
    let mut renderer = renderer();
    for keys in ["lava.crack_width=0.2", "lava.crack_width=0.2 size=32 lava.cells=4"] {
        let scene = scene("pixel", keys);
        let side = scene.width() as usize;
        let ids = renderer.render_exact(&scene, 0, Map::Id).unwrap().to_floats();
        let is_lava = |x: usize, y: usize| ids[y % side * side + x % side][0] == LAVA_ID;
        let places = || (0..side * side).map(|at| (at % side, at / side));
        let lava = places().filter(|&(x, y)| is_lava(x, y)).count();
        let blocks =
            places().filter(|&(x, y)| [0, 1].iter().all(|&step| is_lava(x + step, y) && is_lava(x + step, y + 1)));
        assert!(lava > 3 * side && blocks.count() * 20 < lava, "{keys}");

        let frames: Vec<_> = (0..scene.frames()).map(|index| renderer.render(&scene, index).unwrap()).collect();
        let pixel = |frame: usize, (x, y): (usize, usize)| &frames[frame].bytes()[3 * (y * side + x)..][..3];
        let moves = |&place: &(usize, usize)| (1..frames.len()).any(|frame| pixel(frame, place) != pixel(0, place));
        assert!(
            places().filter(moves).all(|(x, y)| is_lava(x, y)) && places().filter(moves).count() > lava / 2,
            "{keys}"
        );
        let colors: BTreeSet<&[u8]> = frames.iter().flat_map(|frame| frame.bytes().chunks(3)).collect();
        assert!(colors.len() <= 16, "{keys}");
    }
}

#[test]
fn pixel_art_with_plates_too_large_for_it_is_noted() {
    let is_noted = |flags: &str| {
        let summary = Shell::new().json(&format!("render pixel {flags} --range 0 -o a.png --json --quiet"));
        summary["notes"].to_string().contains("`lava.pixel_art` suits")
    };
    assert_eq!(["", "--size 256", "--size 256 --set lava.cells=128"].map(is_noted), [false, true, false]);
}

#[test]
fn solid_pixel_art_has_flat_tones_with_no_palette() {
    let mut renderer = renderer();
    let mut colors = |keys: &str| {
        let frame = renderer.render(&scene("pixel", &format!("lava.view=3d output.palette=none {keys}")), 0).unwrap();
        frame.bytes().chunks(3).collect::<BTreeSet<_>>().len()
    };
    let (drawn, shaded) = (colors(""), colors("lava.pixel_art=false"));
    assert!((8..shaded / 5).contains(&drawn), "{drawn} colors, against {shaded}");
}

#[test]
fn a_stored_mask_keeps_its_cracks_and_a_new_one_is_bridged() {
    let folder = tempfile::tempdir().unwrap();
    let band = folder.path().join("band.png");
    image::GrayImage::from_fn(640, 360, |_, y| [255 * u8::from(y.abs_diff(180) < 10)].into()).save(&band).unwrap();
    let graph = |scene: &Scene| export(scene, ExportKind::Graph, 0)["vertices"].clone();
    let stored = |more: &str| Scene::from_toml(&format!("[lava]\nmask = '{}'\n{more}", band.display())).unwrap();
    let fresh = scene("lava", "").set("lava.mask", band.display()).unwrap().clone();
    assert_eq!(graph(&stored("")), graph(&scene("lava", "")));
    assert_ne!(graph(&stored("")), graph(&fresh));
    assert_eq!(graph(&stored("mask_bridges = true")), graph(&fresh));
    assert_eq!(graph(&Scene::from_toml(&fresh.to_toml()).unwrap()), graph(&fresh));
}

#[test]
fn a_slams_flash_glows_past_the_ground_in_both_views() {
    for view in ["top", "3d"] {
        let [without, with] = [0.0, 0.9].map(|bloom| {
            let keys = format!("size=96 lava.view={view} animate={{}} post.bloom={bloom} lava.emission=7 frames=40");
            renderer().render(&scene("slam", &keys), 1).unwrap().to_rgba8()
        });
        let in_halo = without.chunks(4).zip(with.chunks(4)).filter(|(without, with)| without[3] == 0 && with[3] > 2);
        assert!(in_halo.count() > 100, "{view}");
    }
}
