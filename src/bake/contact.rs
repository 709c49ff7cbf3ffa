//! One picture of several seeds, to choose among.

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::{Rgba, RgbaImage, imageops};

use super::FrameRange;
use crate::{
    color,
    error::{Error, Result},
    frame::{Crop, Frame, PixelFormat, Size},
    map::Layer,
    output::{Claims, Replacing, place, png},
    render::Renderer,
    scene::{Scene, lettering::Font},
};

/// A seed's picture has about this many pixels at most. One that is much smaller is magnified by a whole number.
const CELL_PIXELS: usize = 384 * 216;
/// In pixels.
const GUTTER: u32 = 8;
const LABEL_HEIGHT: u32 = 26;
const LABEL_EM: f32 = 16.0;
const PAPER: Rgba<u8> = Rgba([24, 24, 24, 255]);
/// Under a picture with transparency, where both soot and glow must show.
const MOUNT: Rgba<u8> = Rgba([96, 96, 96, 255]);
const INK: [u8; 3] = [230; 3];

/// A PNG with one frame of a scene for each of several seeds, each labeled.
///
/// ```no_run
/// use emberwood::{ContactSheet, Renderer, Scene};
///
/// let scene = Scene::preset("slam")?;
/// let mut sheet = ContactSheet::new(&scene, "seeds.png", &Default::default())?;
/// let mut renderer = Renderer::new()?;
/// for seed in 1..=20 {
///     sheet.add(&mut renderer, seed)?;
/// }
/// sheet.write()?;
/// # Ok::<(), emberwood::Error>(())
/// ```
#[derive(Debug)]
pub struct ContactSheet {
    scene: Scene,
    path: PathBuf,
    index: u32,
    cells: Vec<(u64, RgbaImage)>,
}

impl ContactSheet {
    /// The most seeds that one holds.
    pub const MAX_SEEDS: usize = 1000;

    /// An empty sheet that will show the middle frame of `range`. It finds any fault in the scene or the path.
    pub fn new(scene: &Scene, path: impl AsRef<Path>, range: &FrameRange) -> Result<Self> {
        let path = path.as_ref().to_owned();
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(Error::Input(format!("cannot write {}: a contact sheet is a .png", path.display())));
        }
        scene.prepare()?;
        Claims::new(scene.inputs()).add(&path, Replacing::Anything)?;
        let indices = range.indices(scene.frames())?;
        let index = indices.get(indices.len() / 2).ok_or(Error::Input("the range has no frames".into()))?;
        Ok(Self { scene: scene.clone(), path, index: *index, cells: Vec::new() })
    }

    /// Draws the scene with this seed.
    pub fn add(&mut self, renderer: &mut Renderer, seed: u64) -> Result<()> {
        if self.cells.len() == Self::MAX_SEEDS {
            return Err(Error::Input(format!("a contact sheet holds {} seeds at most", Self::MAX_SEEDS)));
        }
        let size = self.scene.settings().size.within(CELL_PIXELS);
        let prepared = self.scene.set("seed", seed)?.prepare_crop(Crop::whole(size), None)?;
        let pixels = renderer.draw_layer(&prepared, self.index, Layer::COLOR)?.to_rgba8();
        let picture = RgbaImage::from_vec(size.width(), size.height(), pixels).expect("it has four bytes a pixel");
        let [width, height] = size.0.map(|side| side * (CELL_PIXELS / size.pixels()).isqrt().max(1) as u32);
        let mut cell = RgbaImage::from_pixel(width, height, MOUNT);
        imageops::overlay(&mut cell, &imageops::resize(&picture, width, height, imageops::FilterType::Nearest), 0, 0);
        self.cells.push((seed, cell));
        Ok(())
    }

    /// Writes it, whole or not at all.
    pub fn write(&self) -> Result<()> {
        let (_, first) = self.cells.first().ok_or(Error::Input("a contact sheet needs a seed".into()))?;
        let pitch = UVec2::from(first.dimensions()) + UVec2::new(GUTTER, LABEL_HEIGHT + GUTTER);
        let count = self.cells.len() as u32;
        let columns = ((count * pitch.y) as f32 / pitch.x as f32).sqrt().ceil().clamp(1.0, count as f32) as u32;
        let size = UVec2::new(columns, count.div_ceil(columns)) * pitch + GUTTER;
        let (mut sheet, font) = (RgbaImage::from_pixel(size.x, size.y, PAPER), Font::built_in());
        for (number, (seed, cell)) in (0..).zip(&self.cells) {
            let corner = (UVec2::new(number % columns, number / columns) * pitch + GUTTER).as_i64vec2();
            imageops::replace(&mut sheet, cell, corner.x, corner.y);
            let cover = font.label(&format!("seed {seed}"), LABEL_EM).map_err(Error::Input)?;
            let ink = |x, y| Rgba([INK[0], INK[1], INK[2], cover[(x, y)][0]]);
            let label = RgbaImage::from_fn(cover.width(), cover.height(), ink);
            imageops::overlay(&mut sheet, &label, corner.x, corner.y + i64::from(cell.height() + GUTTER / 2));
        }
        let frame = Frame::of_colors(Size(size.into()), PixelFormat::Rgb8, |at| color::Rgba(sheet[(at.x, at.y)].0));
        place::create_parent(&self.path)?;
        png::write(&self.path, &frame, true, None)
    }
}
