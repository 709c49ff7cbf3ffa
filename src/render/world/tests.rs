use std::collections::HashMap;

use glam::{DVec3, Quat, UVec2, UVec4, Vec4};
use wgpu::util::DeviceExt;

use super::{
    World,
    lens::Eye,
    plants::{self, Planted, PlantsKept},
};
use crate::{
    gpu::{Gpu, Kernel, Layout, Storage, Target, Tuning},
    map::Layer,
    render::{
        Renderer,
        drawing::{Drawing, Request},
        sections::Section,
    },
    scene::{Prepared, Scene, fixtures::prepared},
    shaders::world::{
        fire,
        plants::{
            judge::Detail,
            lists::{Entry, LISTS},
            splat_rounds::WriteSplatRound,
            twigs,
        },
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
    let eye = Eye { lens: world.aim.whole(section.size), detail: Detail { clump_width: 0.0, splat_width: 0.0 } };
    let plant = planted(&world);
    let (entries, demand) = gpu
        .submit(|recorder| {
            let (model, fire) = (&plant.scene.model, fire::Inputs { fire: Default::default(), burns: false });
            let plants =
                PlantsKept::default().passes(recorder, model, &plant.values, &fire, &world.daylight, section.size)?;
            plants.lists.fill(recorder, &plant.values, &eye);
            let entries = &plants.lists.entries;
            Ok((recorder.download_buffer(entries, 0, entries.size() as u32, 1), plants.download_demand(recorder)))
        })
        .unwrap();
    gpu.receive(|bytes| {
        let (entries, counts) = (entries.bytes(bytes), UVec4::read(demand.bytes(bytes)));
        let lists = entries.chunks(entries.len() / LISTS as usize).zip([counts.x, counts.y]);
        let listed = lists.flat_map(|(list, count)| list.chunks(Entry::STRIDE).take(count as usize).map(Entry::read));
        listed.map(|entry| ((entry.bytes & 0xff, entry.index), entry)).collect()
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
    for keys in [
        "seed=4 fractal.twist=180",
        "fractal.tilt=70 fractal.sag=90,-90 fractal.growth=0.7",
        "loop=true",
        "loop=true fractal.loop_motion=turns fractal.spin=0,400",
    ] {
        let prepared = prepared("fractal", &format!("fractal.depth=6 camera.zoom=0.8 {keys}"));
        let pose = prepared.plant().unwrap().model.pose(prepared.settings().moment(77));
        let parts = pose.parts(&pose.root(), 5);
        for tuning in [Tuning::SOFTWARE, Tuning::HARDWARE] {
            let on_device = posed_on_the_device(&prepared, 77, tuning);
            assert_eq!(on_device.len(), parts.len(), "{keys}");
            for part in &parts {
                let Entry { position, rotation, .. } = on_device[&(part.level, part.index)];
                assert!(position.abs_diff_eq(part.position.as_vec3(), 2e-4), "{keys}: {position} for {part:?}");
                let likeness = Quat::from_vec4(rotation).dot(part.rotation.as_quat()).abs();
                assert!(likeness > 1.0 - 1e-4, "{keys}: {rotation} for {part:?}");
            }
        }
    }
}

/// A WGSL expression's value for each `lane` from 0 to 63, from an entry point that is added to `splat_rounds.wgsl`.
fn probe(world: &World, expression: &str) -> Vec<Vec4> {
    let source = format!(
        "{}
        @group(0) @binding(30) var<storage, read_write> results: array<vec4f>;
        @compute @workgroup_size(64) fn probe(@builtin(local_invocation_index) lane: u32) {{
            copy_uniforms();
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
    let unread =
        Target::default().get(&mut gpu, UVec2::ONE, wgpu::TextureFormat::R32Uint, wgpu::TextureUsages::empty());
    let fire = planted(world).burning.as_ref().map(|burning| burning.values).unwrap_or_default();
    let mut contents = vec![0; WriteSplatRound::PROGRAM.uniform_bytes];
    WriteSplatRound {
        plant: &planted(world).values,
        fire: &fire::Inputs { fire, burns: true },
        lens: &Default::default(),
        splat_round: &Default::default(),
        words: &results,
        first_round: &unread,
        twigs: &twigs::Inputs {
            arguments: results.clone(),
            entries: results.clone(),
            first_twig: 0,
            invocations_per_twig: 1,
            tip_solids: 0,
            wood_solids: 0,
        },
    }
    .write_uniforms(&mut contents);
    let usage = wgpu::BufferUsages::UNIFORM;
    let uniforms =
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents: &contents, usage });
    let entries = &[(0, &uniforms), (30, &results)]
        .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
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
    let prepared = prepared("fractal", "fractal.depth=14 fractal.burns=true lava.cells=5");
    let (world, _) = world(&prepared, 100);
    let fire = &planted(&world).burning.as_ref().unwrap().fire;
    let foot = fire.value(prepared.settings().moment(100).progress);
    for level in [3, 13] {
        let last = 5u32.pow(level) - 1;
        let found = probe(
            &world,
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
    let keys = "fractal.depth=14 fractal.leaf_color_a=black fractal.leaf_color_b=white fractal.leaf_smoothness=0,1";
    let (world, _) = world(&prepared("fractal", keys), 100);
    let [a, b, c, d] = planted(&world).scene.model.finishes[13].weyl.map(u64::from);
    let found = probe(&world, "weyl_finish(uniforms.plant_forms[13], 1220703124u - lane)");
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
        let Section { origin, size } = lens.pixels_round(plants::bounding_balls(&planted(&world).values));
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
