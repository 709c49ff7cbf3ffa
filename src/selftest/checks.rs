//! Draws every pipeline small, and compares each picture with a thumbnail that is built into the binary.

use std::io::Write;

use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage, imageops};

use super::scene;
use crate::{
    error::{Error, Result},
    fractal::lowpoly::Bark,
    frame::Frame,
    gpu::Target,
    map::{Layer, Map},
    render::Renderer,
    shaders::post::present::{Placement, WriteWindow},
};

/// Every case's thumbnails, one row of cells for each. `UPDATE_SNAPSHOTS=1 scripts/test` draws it again.
const REFERENCE: &[u8] = include_bytes!("../../assets/selftest.png");
pub(super) const CELL: UVec2 = UVec2::new(40, 30);
/// Adapters round differently, which moves an edge or a leaf now and then. In levels of 255.
const MEAN_TOLERANCE: f64 = 1.0;
const WORST_TOLERANCE: u8 = 32;

const TETRAHEDRON: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
const COLOR: &[Layer] = &[Layer::COLOR];
const WITH_LIGHT: &[Layer] = &[Layer::COLOR, Layer::Radiance];
const WITH_HEAT: &[Layer] = &[Layer::COLOR, Layer::Map(Map::Heat)];
const WITH_FACTS: &[Layer] = &[Layer::COLOR, Layer::Map(Map::Normal), Layer::Map(Map::Depth), Layer::Map(Map::Motion)];
pub(super) const EVERY_LAYER: &[Layer] = &[
    Layer::COLOR,
    Layer::Map(Map::Albedo),
    Layer::Map(Map::Emissive),
    Layer::Map(Map::Normal),
    Layer::Map(Map::Height),
    Layer::Map(Map::Orm),
    Layer::Map(Map::Heat),
    Layer::Map(Map::Glow),
    Layer::Map(Map::Motion),
    Layer::Radiance,
];

pub(super) struct Case {
    name: &'static str,
    preset: &'static str,
    /// Sizes are whole multiples of [`CELL`].
    keys: &'static str,
    frame: u32,
    layers: &'static [Layer],
    has_mesh: bool,
    /// Whether the textures of its plant's bark follow its layers.
    has_bark: bool,
}

const fn case(
    name: &'static str,
    preset: &'static str,
    keys: &'static str,
    frame: u32,
    layers: &'static [Layer],
) -> Case {
    Case { name, preset, keys, frame, layers, has_mesh: false, has_bark: false }
}

pub(super) const CASES: &[Case] = &[
    case("classic", "classic", "size=240x180", 20, WITH_HEAT),
    case("lava maps", "lava", "size=240x180 lava.cells=8", 60, EVERY_LAYER),
    case("lava tile on transparency", "lava-loop", "size=160x120 background=transparent", 10, COLOR),
    case("floor plan", "plan", "size=160x120", 119, COLOR),
    case("plant", "fractal", "size=200x150 fractal.depth=9", 20, WITH_LIGHT),
    Case {
        has_mesh: true,
        ..case("meshes and cubes", "fractal", "size=160x120 fractal.depth=4 fractal.branch_shape=cube", 20, COLOR)
    },
    case("burning plant", "emberwood", "size=160x120 fractal.depth=6 lava.cells=200", 115, WITH_FACTS),
    Case { has_bark: true, ..case("tree in the wind", "birch", "size=160x120", 20, COLOR) },
    case("forest", "forest", "size=160x120 forest.count=300", 20, COLOR),
    case("impact", "slam", "size=160x120", 10, COLOR),
    case("ice", "ice", "size=160x120 lava.cells=8", 85, COLOR),
    case("solid ground", "caldera", "size=160x120", 110, WITH_FACTS),
    case("prop", "prop", "size=160x120 lava.cells=30", 100, WITH_FACTS),
    case("prop's texture", "prop", "size=160x120 lava.cells=30 lava.view=uv", 100, WITH_HEAT),
];

/// How one test picture came out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// What was drawn.
    pub name: &'static str,
    /// How far its worst map is from the reference: on average, in levels of 255.
    pub mean_difference: f64,
    /// The same, where it is farthest.
    pub worst_difference: u8,
    /// Whether drawing it again gave the same bytes.
    pub is_repeatable: bool,
}

impl Check {
    /// Whether the picture is right, to within what rounding explains.
    pub fn has_passed(&self) -> bool {
        self.is_repeatable && self.mean_difference <= MEAN_TOLERANCE && self.worst_difference <= WORST_TOLERANCE
    }

    pub(super) fn comparing(
        name: &'static str,
        pairs: impl Iterator<Item = [RgbaImage; 2]>,
        is_repeatable: bool,
    ) -> Self {
        let mut check = Self { name, mean_difference: 0.0, worst_difference: 0, is_repeatable };
        for [found, expected] in pairs {
            let gaps = || found.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b));
            check.mean_difference = check.mean_difference.max(gaps().map(f64::from).sum::<f64>() / found.len() as f64);
            check.worst_difference = gaps().fold(check.worst_difference, u8::max);
        }
        check
    }
}

impl Renderer {
    /// Draws small pictures that between them use every pass, and compares them with references.
    /// A picture that is wrong is a [`Check`] that has not passed; an error means that the adapter failed outright.
    pub fn self_test(&mut self) -> Result<Vec<Check>> {
        let reference = image::load_from_memory(REFERENCE).expect("the reference is a PNG").into_rgba8();
        let mut checks = Vec::new();
        for (row, case) in (0..).zip(CASES) {
            let (frames, again) = (self.draw_case(case)?, self.draw_case(case)?);
            let expected =
                |column: u32| imageops::crop_imm(&reference, column * CELL.x, row * CELL.y, CELL.x, CELL.y).to_image();
            let pairs = (0..).zip(&frames).map(|(column, frame)| [thumbnail(frame), expected(column)]);
            checks.push(Check::comparing(case.name, pairs, frames == again));
        }
        checks.push(self.check_presenting()?);
        Ok(checks)
    }

    pub(super) fn draw_case(&mut self, case: &Case) -> Result<Vec<Frame>> {
        let mut scene = scene(case.preset, case.keys)?;
        let _mesh_file = case
            .has_mesh
            .then(|| {
                let write = || {
                    let mut file = tempfile::Builder::new().suffix(".obj").tempfile()?;
                    file.write_all(TETRAHEDRON.as_bytes()).map(|()| file)
                };
                let file = write().map_err(Error::writing(&std::env::temp_dir()))?;
                scene.set("fractal.leaf_shape", file.path().display()).map(|_| file)
            })
            .transpose()?;
        let prepared = scene.prepare()?;
        let mut frames = self.draw_layers(&prepared, case.frame, case.layers)?;
        if let Some(plant) = prepared.plant().filter(|_| case.has_bark) {
            frames.extend(self.draw_bark(Bark::of(&plant.model), frames[0].width(), 1)?);
        }
        Ok(frames)
    }

    /// The preview's pass must show an opaque picture as it is.
    fn check_presenting(&mut self) -> Result<Check> {
        let picture =
            RgbaImage::from_fn(CELL.x, CELL.y, |x, y| Rgba([6 * x as u8, 8 * y as u8, (x * y) as u8, u8::MAX]));
        let download = self.gpu.submit(|recorder| {
            let (format, usage) = (
                wgpu::TextureFormat::Rgba8Unorm,
                wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            );
            let window = Target::default().get(recorder.gpu, CELL, format, usage);
            let kernel = WriteWindow {
                picture: &Target::default().upload(recorder, CELL, format, &picture),
                placement: &Placement { corner: Vec2::ZERO, size: CELL.as_vec2() },
                bilinear: &recorder.gpu.sampler(false),
                is_crisp: true,
            };
            recorder.fill(&kernel, &window, CELL);
            Ok(recorder.download_texture(&window, CELL))
        })?;
        let shown = self
            .gpu
            .receive(|bytes| download.rows(bytes).flat_map(|row| &row[..4 * CELL.x as usize]).copied().collect())?;
        let shown = RgbaImage::from_vec(CELL.x, CELL.y, shown).expect("it has every row");
        Ok(Check::comparing("presenting", [[shown, picture]].into_iter(), true))
    }
}

/// The mean of each block of pixels, with premultiplied alpha, since the color of a clear pixel cannot be seen.
pub(super) fn thumbnail(frame: &Frame) -> RgbaImage {
    let (pixels, factor) = (frame.to_rgba8(), frame.width() / CELL.x);
    let pixel =
        |x: u32, y: u32| crate::color::Rgba(pixels.as_chunks().0[(y * frame.width() + x) as usize]).premultiplied();
    RgbaImage::from_fn(CELL.x, CELL.y, |x, y| {
        let block = || (0..factor * factor).map(|at| pixel(x * factor + at % factor, y * factor + at / factor));
        Rgba(std::array::from_fn(|channel| {
            (block().map(|pixel| u32::from(pixel[channel])).sum::<u32>() / (factor * factor)) as u8
        }))
    })
}
