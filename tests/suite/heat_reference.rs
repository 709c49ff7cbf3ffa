//! The heat shader against a brute-force reference that knows only the exported graph.

use emberwood::{ExportKind, Map, Scene};
use glam::{DVec2, DVec3};
use serde_json::from_value;

use crate::support::{difference, export, renderer, scene};

const RAMP: [[f64; 3]; 4] = [[40.0, 30.0, 25.0], [255.0, 0.0, 0.0], [255.0, 255.0, 0.0], [255.0, 255.0, 220.0]];

/// The heat at each of `side` × `side` samples, for each pixel.
fn reference(scene: &Scene, index: u32, side: u32, falloff: f64) -> Vec<Vec<f64>> {
    let graph = export(scene, ExportKind::Graph, index);
    let vertices: Vec<[f64; 2]> = from_value(graph["vertices"].clone()).unwrap();
    let segments: Vec<[usize; 2]> = from_value(graph["segments"].clone()).unwrap();
    let [temperature, radius] =
        ["temperature", "radius"].map(|key| from_value::<Vec<f64>>(graph["frames"][0][key].clone()).unwrap());
    let heat = |point: DVec2| {
        let heats = segments.iter().map(|&[a, b]| {
            let (start, along) = (DVec2::from(vertices[a]), DVec2::from(vertices[b]) - DVec2::from(vertices[a]));
            let u = ((point - start).dot(along) / along.length_squared()).clamp(0.0, 1.0);
            let [t, r] = [&temperature, &radius].map(|values| values[a] + (values[b] - values[a]) * u);
            let d = point.distance(start + along * u);
            if d < r { t * (1.0 - d / r).powf(falloff) } else { 0.0 }
        });
        heats.fold(0.0, f64::max).min(3.0)
    };
    let grid = |width: u32, height: u32| {
        (0..width * height).map(move |at| DVec2::new((at % width).into(), (at / width).into()))
    };
    let scale = f64::from(scene.width().min(scene.height()));
    let samples =
        |pixel: DVec2| grid(side, side).map(|step| heat((pixel + (step + 0.5) / f64::from(side)) / scale)).collect();
    grid(scene.width(), scene.height()).map(samples).collect()
}

fn mean_color(samples: &[f64]) -> [u8; 3] {
    let color = |heat: &f64| {
        let stop = (*heat as usize).min(2);
        DVec3::from(RAMP[stop]).lerp(RAMP[stop + 1].into(), heat - stop as f64)
    };
    (samples.iter().map(color).sum::<DVec3>() / samples.len() as f64).to_array().map(|channel| channel.round() as u8)
}

#[test]
fn the_shader_matches_brute_force() {
    let mut renderer = renderer();
    for (preset, keys, index, side, falloff) in [
        ("classic", "size=65x40", 12, 2, 1.0),
        ("classic", "size=63x70 samples=1", 59, 1, 1.0),
        ("classic", "size=21 samples=16 lava.falloff=2", 30, 4, 2.0),
        ("classic", "size=1 samples=64", 40, 8, 1.0),
        // Far more segments in a tile than a shader may loop over.
        ("classic", "size=5x3 samples=16 lava.cells=6000", 25, 4, 1.0),
        // Two sections.
        ("classic", "size=2100x2 samples=1 lava.source_count=1000", 59, 1, 1.0),
        ("lava", "size=40x24 lava.cells=12", 40, 2, 1.0),
        ("lava", "size=24x40 lava.cells=12 lava.falloff=0.6", 90, 2, 0.6),
    ] {
        let scene = scene(preset, keys);
        let expected = reference(&scene, index, side, falloff);
        assert!(expected.iter().flatten().any(|&heat| heat > 1.0), "{keys} is too cold to test anything");

        let heat = renderer.render_map(&scene, index, Map::Heat).unwrap();
        for (samples, &bytes) in expected.iter().zip(heat.bytes().as_chunks().0) {
            let wanted = samples.iter().sum::<f64>() / samples.len() as f64;
            let found = f64::from(u16::from_be_bytes(bytes)) / 65535.0 * 3.0;
            assert!((found - wanted).abs() < 0.005, "{keys}: {found} is not {wanted}");
        }
        if preset == "classic" {
            let colors: Vec<u8> = expected.iter().flat_map(|samples| mean_color(samples)).collect();
            let gap = difference(renderer.render(&scene, index).unwrap().bytes(), &colors);
            assert!(gap.max <= 1, "{keys}: {gap:?}");
        }
    }
}

#[test]
fn classic_follows_its_fixed_rule() {
    let graph = export(&scene("classic", ""), ExportKind::Graph, 59);
    let source = graph["sources"][0].as_u64().unwrap() as usize;
    assert_eq!(graph["frames"][0]["temperature"][source], 3.0);
    assert_eq!(graph["frames"][0]["radius"][source], 0.005 * 18.0);
    assert_eq!(graph["sites"].as_array().unwrap().len(), 32);

    let vertices: Vec<[f64; 2]> = from_value(graph["vertices"].clone()).unwrap();
    let segments: Vec<[usize; 2]> = from_value(graph["segments"].clone()).unwrap();
    for (index, [a, b]) in segments.into_iter().enumerate() {
        let length = DVec2::from(vertices[a]).distance(vertices[b].into());
        assert!((graph["resistance"][index].as_f64().unwrap() - 4.0 * length).abs() < 1e-12);
    }
}
