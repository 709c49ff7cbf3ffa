use std::collections::HashMap;

use glam::{DVec3, Vec4};
use wgpu::BufferUsages;

use super::{
    cull::{Arguments, Entry},
    fire::FireUniform,
    plant::{Form, Level},
    *,
};
use crate::{
    fractal::{
        LIMB_TAPER, MAX_DEPTH,
        fire::{BLAZING, LEADER_TOUGHNESS, LENGTH_RATIO, SPENT},
    },
    gpu::{
        Workgroups,
        shaders::{CULL, SPLAT, Shader},
        tests::{assert_layout, constant},
    },
    scene::fixtures::fractal_scene,
};

#[test]
fn structs_and_constants_match_their_wgsl_twins() {
    assert_layout!(CULL, "Level", Level { reaches, widths, reach, offset });
    assert_layout!(CULL, "Form", Form { finish_a, finish_b, weyl, half_size, lift, surface, leafiness, leaf_lag });
    assert_layout!(
        CULL,
        "Plant",
        PlantUniform {
            tilt,
            root_position,
            seed,
            sag,
            spin,
            reverse_chance,
            clock,
            period,
            last_level,
            twist,
            levels,
            forms
        }
    );
    assert_layout!(CULL, "Part", Entry { position, index, rotation, outward, level });
    assert_layout!(CULL, "Arguments", Arguments { draws, splat, overflow });
    assert_layout!(
        CULL,
        "Lens",
        Lens {
            view_from_world,
            eye,
            focal,
            center,
            size,
            near,
            far,
            clump_width,
            splat_width,
            stride,
            factor,
            origin,
            picture,
            is_perspective
        }
    );
    assert_layout!(
        SPLAT,
        "Daylight",
        Daylight {
            shadow_from_world,
            toward_sun,
            shadow_texel,
            sun,
            shadow_depth,
            sky,
            ground_height,
            ground_albedo,
            fullness,
            crown
        }
    );
    assert_eq!(constant(CULL, "MAX_DEPTH"), f64::from(MAX_DEPTH));
    assert_eq!(constant(SPLAT, "LIMB_TAPER"), LIMB_TAPER);
    assert_layout!(
        SPLAT,
        "Fire",
        FireUniform {
            foot,
            ground_size,
            value,
            stem_resistance,
            first_resistance,
            variation,
            threshold,
            near,
            emission,
            flicker,
            rise,
            blaze,
            sparks
        }
    );
    for (name, value) in
        [("LENGTH_RATIO", LENGTH_RATIO), ("LEADER_TOUGHNESS", LEADER_TOUGHNESS), ("BLAZING", BLAZING), ("SPENT", SPENT)]
    {
        assert_eq!(constant(SPLAT, name), value);
    }
}

/// The parts that `cull` poses when none is small enough to leave to `splat`, by level and index.
fn posed_on_the_device(scene: &FractalScene, index: u32) -> HashMap<(u32, u32), Entry> {
    let gpu = Gpu::open(None).unwrap();
    let Stage { geometry: Geometry { lists, .. }, shot, sections, .. } = Stage::new(&gpu, scene, Grounds::default());
    let mut lens = Lens::camera(scene, scene.settings.camera.viewpoint(shot, 0.0), sections[0].size, sections[0], 1);
    (lens.splat_width, lens.clump_width) = (0.0, 0.0);
    let (lens, plant) = (
        gpu.uniform(&lens),
        gpu.uniform(&PlantUniform::new(&scene.model, &scene.model.pose(scene.settings.moment(index)), None)),
    );
    let mut passes = gpu.passes();
    lists
        .fill(
            &mut passes,
            &[lists.bindings(), [Binding::buffer("lens", &lens), Binding::buffer("plant", &plant)]].concat(),
        )
        .unwrap();
    passes.submit();

    let counts = gpu.read::<Arguments>(&lists.arguments).unwrap()[0].draws.map(|draw| draw[1] as usize);
    let entries = gpu.read::<Entry>(&lists.parts).unwrap();
    let listed = entries.chunks(entries.len() / 4).zip(&counts[..2]).flat_map(|(list, &count)| &list[..count]);
    listed.map(|entry| ((entry.level, entry.index), *entry)).collect()
}

#[test]
fn poses_match_the_check_values() {
    let scene = fractal_scene("fractal.depth=3 fractal.sag=20 fractal.spin=30 fractal.reverse_chance=0");
    let on_device = posed_on_the_device(&scene, 30);
    let pose = scene.model.pose(scene.settings.moment(30));
    let first = pose.child(&pose.root(), 1);
    for (part, expected) in [
        (first, DVec3::new(0.610348, -0.256515, -0.352385)),
        (pose.child(&first, 1), DVec3::new(0.477888, -0.599338, -0.426894)),
    ] {
        assert!(part.position.abs_diff_eq(expected, 1e-6), "{part:?}");
        assert!(on_device[&(part.level, part.index)].position.abs_diff_eq(expected.as_vec3(), 1e-4));
    }
}

#[test]
fn poses_on_the_device_match_the_cpus() {
    for keys in [
        "seed=4 fractal.twist=180",
        "fractal.tilt=70 fractal.sag=90,-90 fractal.growth=0.7",
        "loop=true",
        "loop=true fractal.loop_motion=turns fractal.spin=0,400",
    ] {
        let scene = fractal_scene(&format!("fractal.depth=6 camera.zoom=0.8 {keys}"));
        let on_device = posed_on_the_device(&scene, 77);
        let pose = scene.model.pose(scene.settings.moment(77));
        let parts = pose.parts(&pose.root(), 5);
        assert_eq!(on_device.len(), parts.len(), "{keys}");
        for part in parts {
            let entry = on_device[&(part.level, part.index)];
            assert!(entry.position.abs_diff_eq(part.position.as_vec3(), 2e-4), "{keys}: {entry:?} is not {part:?}");
            assert!(
                entry.rotation.dot(part.rotation.as_quat()).abs() > 1.0 - 1e-4,
                "{keys}: {entry:?} is not {part:?}"
            );
        }
    }
}

/// A WGSL expression's value for each `lane` from 0 to 63, on frame 100.
fn probe(scene: &FractalScene, expression: &str) -> Vec<Vec4> {
    let source = format!(
        "{}
        @group(0) @binding(20) var<storage, read_write> results: array<vec4f>;
        @compute @workgroup_size(64) fn probe(@builtin(local_invocation_index) lane: u32) {{ results[lane] = {expression}; }}",
        SPLAT.source
    );
    let shader = Box::leak(Box::new(Shader { name: "probe", source: source.leak() }));
    let (gpu, moment) = (Gpu::open(None).unwrap(), scene.settings.moment(100));
    let plant = gpu.uniform(&PlantUniform::new(&scene.model, &scene.model.pose(moment), None));
    let fire = gpu.uniform(&Hearth::new(&gpu, scene, Grounds::default()).uniform(scene, moment));
    let results = gpu.buffer(&[Vec4::ZERO; 64], BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let mut passes = gpu.passes();
    let bindings =
        [Binding::buffer("plant", &plant), Binding::buffer("fire", &fire), Binding::buffer("results", &results)];
    passes
        .dispatch(Kernel { shader, entry: "probe", constants: &[] }, &bindings, Workgroups::Count(UVec2::ONE))
        .unwrap();
    passes.submit();
    gpu.read(&results).unwrap()
}

#[test]
fn each_part_has_its_parents_heat_less_a_resistance() {
    let scene = fractal_scene("fractal.depth=14 lava.cells=5");
    let fire = Hearth::new(&Gpu::open(None).unwrap(), &scene, Grounds::default()).fire.unwrap();
    let foot = fire.value(scene.settings.moment(100).progress);
    for level in [3, 13] {
        let last = 5u32.pow(level) - 1;
        let found = probe(
            &scene,
            &format!("vec4f(climb({level}u, {last}u - lane), climb({level}u - 1u, ({last}u - lane) / 5u))"),
        );
        for (index, values) in (0..=last).rev().zip(found) {
            assert!((f64::from(values.y) - (foot - fire.cost(level, index))).abs() < 1e-3);
            assert!((values.x - values.w).abs() < 1e-4 && values.y < values.x, "{values}");
        }
    }
}

#[test]
fn weyl_values_are_exact_at_the_largest_index() {
    let scene = fractal_scene(
        "fractal.depth=14 fractal.leaf_color_a=black fractal.leaf_color_b=white fractal.leaf_smoothness=0,1",
    );
    let [a, b, c, d] = scene.model.finishes[13].weyl.map(u64::from);
    for (index, found) in (0..5u64.pow(13)).rev().zip(probe(&scene, "weyl_finish(plant.forms[13], 1220703124u - lane)"))
    {
        let exact = |multiplier, start| ((index * multiplier + start) % (1 << 32)) as f64 / 2f64.powi(32);
        assert!((f64::from(found.x) - exact(a, b)).abs() < 1e-6 && (f64::from(found.w) - exact(c, d)).abs() < 1e-6);
    }
}

#[test]
fn a_full_list_grows_and_loses_nothing() {
    let scene = fractal_scene("size=96 fractal.depth=10 fractal.lod=0 fractal.shadows=false samples=1");
    let gpu = Gpu::open(None).unwrap();
    let mut stage = Stage::new(&gpu, &scene, Grounds::default());
    let first_size = stage.geometry.lists.parts.size();
    let [overflowed, roomy] = [(); 2].map(|()| {
        stage.draw(&gpu, &scene, &Prep::new(&scene, scene.settings.moment(9), &[Layer::COLOR])).unwrap().frames
    });
    assert!(stage.geometry.lists.parts.size() > first_size);
    assert_eq!(overflowed, roomy);
}
