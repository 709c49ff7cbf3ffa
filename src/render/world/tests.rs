use std::collections::HashMap;

use glam::{DVec3, DVec4, Quat, UVec2, Vec4};

use super::{
    World,
    eye::Eye,
    plants::{Lengths, Planted, PlantsKept},
};
use crate::{
    fractal::Pose,
    gpu::{Gpu, Kernel, Layout, Storage, Tuning},
    map::Layer,
    render::{
        Renderer,
        drawing::{Drawing, Request},
        sections::Section,
    },
    scene::{
        Prepared, Scene,
        fixtures::{prepared, random_rules, scene},
    },
    shaders::world::{
        fire,
        plants::{judge::Detail, lists::Entry, splat_rounds::WriteSplatRound},
    },
};

fn world(prepared: &Prepared, index: u32) -> (World, Section) {
    let moment = prepared.settings().moment(index);
    let (world, sections) = World::new(Request { prepared, moment, next: None, layers: &[], tuning: Tuning::SOFTWARE });
    (world, sections[0])
}

fn planted(world: &World) -> &Planted {
    world.plant.as_ref().unwrap()
}

/// The parts that `cull` poses when none is small enough to be a twig, by level and index.
fn posed_on_the_device(prepared: &Prepared, index: u32, tuning: Tuning) -> HashMap<(u32, u32), Entry> {
    let (mut gpu, (world, section)) = (Gpu::open(None).unwrap(), world(prepared, index));
    gpu.tuning = tuning;
    let eye = Eye {
        lens: world.aim.whole(section.size),
        detail: Detail { clump_width: 0.0, splat_width: 0.0, far_coarseness: 1.0 },
    };
    let (entries, demand, shelves) = gpu
        .submit(|recorder| {
            let (values, fire) = (&planted(&world).values, fire::Inputs { fire: Default::default(), burns: false });
            let plants = PlantsKept::default().passes(recorder, values, &fire, &world.daylight, section.size)?;
            plants.lists.fill(recorder, &plants.plant, &eye);
            let entries = recorder.download_buffer(&plants.lists.entries, 0, plants.lists.entries.size() as u32, 1);
            Ok((entries, plants.download_demand(recorder), plants.lists.tally.shelves))
        })
        .unwrap();
    gpu.receive(|bytes| {
        let lists = shelves.iter().zip(Lengths::read(demand.bytes(bytes)));
        let places = lists.flat_map(|(shelf, count)| shelf.first..shelf.first + count);
        let listed = places.map(|place| Entry::read(&entries.bytes(bytes)[place as usize * Entry::STRIDE..]));
        listed.map(|entry| ((entry.words.z >> 16 & 0xff, entry.index), entry)).collect()
    })
    .unwrap()
}

#[test]
fn poses_match_the_check_values() {
    let prepared = prepared("fractal", "fractal.depth=3 fractal.sag=20 fractal.spin=30 fractal.reverse_chance=0");
    let on_device = posed_on_the_device(&prepared, 30, Tuning::SOFTWARE);
    let pose = prepared.plant().unwrap().model.pose(prepared.settings().moment(30));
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
    let five_way = [
        "seed=4 fractal.twist=180",
        "fractal.tilt=70 fractal.sag=90,-90 fractal.growth=0.7",
        "loop=true",
        "loop=true fractal.loop_motion=turns fractal.spin=0,400",
    ];
    let five_way = five_way.map(|keys| scene("fractal", &format!("fractal.depth=6 fractal.stem=false {keys}")));
    for (number, mut scene) in five_way.into_iter().chain((0..12).map(random_rules)).enumerate() {
        let prepared = scene.set("camera.zoom", 0.4).unwrap().prepare().unwrap();
        let pose = Pose { variation: prepared.settings().lava.variation, ..prepared.plant().unwrap().pose(77) };
        let parts = pose.parts(&pose.root(), |_| true);
        let on_device = posed_on_the_device(&prepared, 77, [Tuning::SOFTWARE, Tuning::HARDWARE][number % 2]);
        assert_eq!(on_device.len(), parts.len(), "scene {number}");
        for part in &parts {
            let Entry { position, rotation, measures, .. } = on_device[&(part.level, part.index)];
            let likeness = Quat::from_vec4(rotation).dot(part.rotation.as_quat()).abs();
            let expected = DVec4::new(part.size, part.girth, part.costs.x, part.costs.y).as_vec4();
            assert!(position.abs_diff_eq(part.position.as_vec3(), 2e-4), "scene {number}: {position} for {part:?}");
            assert!(likeness > 1.0 - 1e-4, "scene {number}: {rotation} for {part:?}");
            assert!(measures.abs_diff_eq(expected, 1e-3), "scene {number}: {measures} for {part:?}");
        }
    }
}

/// A WGSL expression's value for each `lane` from 0 to 63, from an entry point that is added to `splat_rounds.wgsl`.
/// It may use no uniform or texture.
fn probe(expression: &str) -> Vec<Vec4> {
    let source = format!(
        "{}
        @group(0) @binding(30) var<storage, read_write> results: array<vec4f>;
        @compute @workgroup_size(64) fn probe(@builtin(local_invocation_index) lane: u32) {{
            results[lane] = {expression};
        }}",
        WriteSplatRound::PROGRAM.source
    );
    let mut gpu = Gpu::open(None).unwrap();
    let device = gpu.device.clone();
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: Some("probe"),
        compilation_options: Default::default(),
        cache: None,
    });
    let results = Storage::default().get(&mut gpu, 64 * 16, wgpu::BufferUsages::STORAGE);
    let entries = &[wgpu::BindGroupEntry { binding: 30, resource: results.as_entire_binding() }];
    let layout = &pipeline.get_bind_group_layout(0);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
    let download = gpu.submit(|recorder| {
        let mut pass = recorder.encoder().begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        Ok(recorder.download_buffer(&results, 0, results.size() as u32, 1))
    });
    gpu.receive(|bytes| <[Vec4; 64]>::read(download.unwrap().bytes(bytes)).into()).unwrap()
}

#[test]
fn each_part_has_its_parents_heat_less_a_resistance() {
    let prepared = prepared("emberwood", "fractal.depth=5 fractal.stem=false lava.cells=5 camera.zoom=0.4");
    let on_device = posed_on_the_device(&prepared, 100, Tuning::SOFTWARE);
    assert_eq!(on_device.len(), 781);
    for (&(level, index), Entry { measures: costs, .. }) in on_device.iter().filter(|((level, _), _)| *level > 0) {
        assert!((costs.z - on_device[&(level - 1, index / 5)].measures.w).abs() < 1e-4 && costs.w > costs.z, "{costs}");
    }
}

#[test]
fn weyl_values_are_exact_at_the_largest_index() {
    let (world, _) = world(&prepared("fractal", "fractal.depth=14"), 100);
    let [a, b, c, d] = planted(&world).scene.model.finishes[0].weyl.map(u64::from);
    let form = format!("Form(vec3f(), 0, 0, 0, 0, 0, 0, vec4f(0), vec4f(1), vec4u({a}u, {b}u, {c}u, {d}u))");
    let found = probe(&format!("weyl_finish({form}, 1220703124u - lane)"));
    for (index, found) in (0..5u64.pow(13)).rev().zip(found) {
        let exact = |multiplier, start| ((index * multiplier + start) % (1 << 32)) as f64 / 2f64.powi(32);
        assert!((f64::from(found.x) - exact(a, b)).abs() < 1e-6 && (f64::from(found.w) - exact(c, d)).abs() < 1e-6);
    }
}

#[test]
fn two_rounds_of_narrow_atomics_draw_what_the_adapters_own_way_does() {
    let prepared = prepared("fractal", "size=161x120 fractal.depth=8");
    let mut renderer = Renderer::new().unwrap();
    let own = renderer.draw_layer(&prepared, 9, Layer::COLOR).unwrap().to_rgba8();
    renderer.gpu.has_wide_atomics = false;
    let in_rounds = renderer.draw_layer(&prepared, 9, Layer::COLOR).unwrap().to_rgba8();
    assert!(own == in_rounds);
}

#[test]
fn a_plant_stays_clear_of_the_edge_of_the_pixels_that_it_is_given() {
    let mut renderer = Renderer::new().unwrap();
    for keys in [
        "fractal.depth=1",
        "fractal.depth=2 fractal.branch_shape=cube fractal.leaf_shape=cube fractal.sag=0",
        "fractal.depth=9 fractal.lod=16 fractal.tilt=80 fractal.sag=0",
        "fractal.depth=5 fractal.growth=0.3 camera.elevation=70",
    ] {
        let prepared = prepared("fractal", &format!("size=240x200 camera.zoom=0.4 background=transparent {keys}"));
        let (world, section) = world(&prepared, 9);
        let lens = world.aim.lens(section.size, section, 2);
        let Section { origin, size } = lens.pixels_round(planted(&world).values.bounds.clone());
        assert!(size.element_product() < section.size.element_product() / 2, "{keys}");
        let pixels = renderer.draw_layer(&prepared, 9, Layer::COLOR).unwrap().to_rgba8();
        let covered = (0..).zip(pixels.chunks(4)).filter(|(_, pixel)| pixel[3] > 0);
        let covered: Vec<_> = covered.map(|(at, _)| UVec2::new(at % 240, at / 240)).collect();
        let is_inside = |pixel: &UVec2| pixel.cmpgt(origin).all() && pixel.cmplt(origin + size - 1).all();
        assert!(covered.len() > 20 && covered.iter().all(is_inside), "{keys}");
    }
}

#[test]
fn a_full_list_grows_and_loses_nothing() {
    let prepared = prepared("fractal", "size=96 fractal.depth=10 fractal.lod=0 fractal.shadows=false samples=1");
    let mut renderer = Renderer::new().unwrap();
    let [(overflowed, first_submits), (roomy, later_submits)] = [(); 2].map(|()| {
        (renderer.draw_layer(&prepared, 9, Layer::COLOR).unwrap(), std::mem::take(&mut renderer.gpu.totals).submits)
    });
    assert!(first_submits > 1 && later_submits == 1);
    assert!(overflowed == roomy);
}

#[test]
fn many_meshes_are_drawn_in_several_submits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("leaf.obj");
    std::fs::write(&path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n").unwrap();
    let mut scene = Scene::preset("fractal").unwrap();
    for (key, value) in [("size", "200"), ("fractal.depth", "4"), ("fractal.shadows", "false"), ("post.bloom", "0")] {
        scene.set(key, value).unwrap();
    }
    scene.set("fractal.leaf_shape", path.display()).unwrap();
    // There are 125 leaves of 12 vertices.
    let [(whole, 1), (in_batches, 5..)] = [1 << 20, 25 * 12].map(|vertices| {
        let mut renderer = Renderer::new().unwrap();
        renderer.gpu.tuning.vertices_per_submit = vertices;
        renderer.render(&scene, 9).unwrap();
        renderer.gpu.totals.submits = 0;
        (renderer.render(&scene, 9).unwrap(), renderer.gpu.totals.submits)
    }) else {
        panic!("the number of submits does not follow the bound");
    };
    assert!(whole == in_batches);
}

#[test]
fn a_forests_near_shadows_are_cast_by_clumps_no_wider_than_its_lod() {
    let prepared = prepared("forest", "size=64 forest.count=20 fractal.lod=4");
    let suns = world(&prepared, 0).0.plant.unwrap().suns;
    let Detail { clump_width, far_coarseness, .. } = suns.near.unwrap().detail;
    assert_eq!(clump_width * far_coarseness, 4.0);
}
