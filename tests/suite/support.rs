use emberwood::{Export, ExportKind, Frame, Map, Renderer, Scene};
use serde_json::Value;

pub(crate) const LAVA_ID: f32 = 1.0;

/// `keys` is `key=value` pairs with spaces between.
pub(crate) fn scene(preset: &str, keys: &str) -> Scene {
    let mut scene = Scene::preset(preset).unwrap();
    for (key, value) in keys.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        scene.set(key, value).unwrap();
    }
    scene
}

pub(crate) fn renderer() -> Renderer {
    Renderer::new().unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn draw(scene: &Scene, index: u32) -> Frame {
    renderer().render_map(scene, index, Map::Color).unwrap()
}

/// A map's first channel, as an EXR holds it.
pub(crate) fn exact(renderer: &mut Renderer, scene: &Scene, index: u32, map: Map) -> Vec<f32> {
    renderer.render_exact(scene, index, map).unwrap().to_floats().into_iter().map(|pixel| pixel[0]).collect()
}

/// Over the pixels that move, how far a map's red is from the next frame's: where `motion` says, and in place.
pub(crate) fn misses_by_motion(renderer: &mut Renderer, scene: &Scene, index: u32, map: Map) -> [f32; 2] {
    let [now, next] = [index, index + 1].map(|index| {
        let pixels = renderer.render_map(scene, index, map).unwrap().to_rgba8();
        image::RgbaImage::from_vec(scene.width(), scene.height(), pixels).unwrap()
    });
    let motions = renderer.render_exact(scene, index, Map::Motion).unwrap().to_floats();
    let [ids, next_ids] = [index, index + 1].map(|index| exact(renderer, scene, index, Map::Id));
    let mut moving = 0;
    let misses = now.enumerate_pixels().zip(motions).zip(ids).filter_map(|(((x, y, pixel), [right, up, ..]), id)| {
        let to = [x as f32 + right, y as f32 - up];
        let moved = image::imageops::interpolate_bilinear(&next, to[0], to[1]).filter(|_| right.hypot(up) > 0.5)?;
        moving += 1;
        // No warp predicts what goes behind something else, in any of the pixels that it blends.
        let [columns, rows] = to.map(|at| [at.floor() as usize, at.ceil() as usize]);
        let is_seen = rows.iter().all(|y| columns.iter().all(|x| next_ids[y * scene.width() as usize + x] == id));
        is_seen.then(|| [moved, next[(x, y)]].map(|found| f32::from(found[0].abs_diff(pixel[0]))))
    });
    let misses: Vec<[f32; 2]> = misses.collect();
    assert!(misses.len() > 500.max(moving * 2 / 3), "{} of {moving} moving pixels keep their id", misses.len());
    [0, 1].map(|kind| misses.iter().map(|miss| miss[kind]).sum::<f32>() / misses.len() as f32)
}

pub(crate) fn export(scene: &Scene, kind: ExportKind, index: u32) -> Value {
    export_whole(Export::new(scene, kind).range([index].into_iter().collect()))
}

pub(crate) fn export_whole(export: Export<'_>) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let written = export.run(folder.path().join("export.json")).unwrap();
    serde_json::from_slice(&std::fs::read(&written.outputs[0]).unwrap()).unwrap()
}

/// How far two pictures are apart, in levels of 255.
#[derive(Debug)]
pub(crate) struct Difference {
    pub(crate) mean: f64,
    /// The 99.9th percentile, which catches a lost hairline that the mean would not.
    pub(crate) high: u8,
    pub(crate) max: u8,
}

pub(crate) fn difference(a: &[u8], b: &[u8]) -> Difference {
    assert_eq!(a.len(), b.len());
    let mut gaps: Vec<u8> = a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).collect();
    gaps.sort_unstable();
    let mean = gaps.iter().copied().map(f64::from).sum::<f64>() / gaps.len() as f64;
    Difference { mean, high: gaps[(gaps.len() - 1) * 999 / 1000], max: gaps[gaps.len() - 1] }
}

/// Lays straight alpha over a gray level, as an editor would.
pub(crate) fn over_gray(frame: &Frame, gray: u8) -> Vec<u8> {
    let blend = |channel: u8, alpha: u8| {
        (f64::from(gray) + (f64::from(channel) - f64::from(gray)) * f64::from(alpha) / 255.0).round() as u8
    };
    frame.to_rgba8().chunks(4).flat_map(|pixel| [0, 1, 2].map(|channel| blend(pixel[channel], pixel[3]))).collect()
}

/// The share of the picture that is covered, and the mean color of what covers it.
pub(crate) fn coverage(frame: &Frame) -> (f64, [f64; 3]) {
    let sum = |value: &dyn Fn(&[u8]) -> f64| {
        frame.bytes().chunks(4).map(|pixel| value(pixel) * f64::from(pixel[3]) / 255.0).sum::<f64>()
    };
    let covered = sum(&|_| 1.0);
    (
        covered / f64::from(frame.width() * frame.height()),
        [0, 1, 2].map(|channel| sum(&|pixel| pixel[channel].into()) / covered),
    )
}

/// The pixels of a square about the middle, laid over gray.
pub(crate) fn middle(frame: &Frame, side: usize) -> Vec<u8> {
    let (width, height) = (frame.width() as usize, frame.height() as usize);
    let pixels = over_gray(frame, 128);
    let rows = pixels.chunks(3 * width).skip((height - side) / 2).take(side);
    rows.flat_map(|row| &row[3 * (width - side) / 2..][..3 * side]).copied().collect()
}

pub(crate) fn premultiplied(pixels: &[u8]) -> Vec<u8> {
    pixels
        .chunks(4)
        .flat_map(|pixel| {
            [0, 1, 2]
                .map(|channel| (u32::from(pixel[channel]) * u32::from(pixel[3]) / 255) as u8)
                .into_iter()
                .chain([pixel[3]])
        })
        .collect()
}

/// A seeded stream for tests that draw their own cases.
pub(crate) struct Dice(rand_pcg::Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(rand_core::SeedableRng::seed_from_u64(seed))
    }

    pub(crate) fn unit(&mut self) -> f64 {
        f64::from(rand_core::RngCore::next_u32(&mut self.0)) / 2f64.powi(32)
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

/// The seeds of a seeded test. `STRESS=10` runs ten times as many.
pub(crate) fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("STRESS").map_or(1, |factor| factor.parse().unwrap())
}
