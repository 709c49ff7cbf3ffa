//! Sets text in a font: as a shape to crack open, or as a label.

use std::path::Path;

use glam::{IVec2, UVec2, Vec2};
use image::GrayImage;
use resvg::tiny_skia::{self, FillRule, PathBuilder, Transform};
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    instance::{LocationRef, Size},
    outline::OutlinePen,
};

use super::source;
use crate::grid::{Grid, NONE};

const BUILT_IN: &[u8] = include_bytes!("../../assets/fonts/RobotoSlab-Bold.otf");
const MAX_FONT_MEBIBYTES: u64 = 64;
const BROKEN: &str = "it is damaged, or is not a TTF or OTF font";
/// From one baseline to the next, in ems.
const LINE_PITCH: f32 = 1.15;
/// A shape's longer side has the first number of cells, or more to give an em the second, up to the third.
const SHAPE_SIDE: f32 = 1400.0;
const CELLS_PER_EM: f32 = 240.0;
const LONGEST_SIDE: f32 = 4096.0;
/// With fewer cells to an em, letters lose their form.
const FEWEST_CELLS_PER_EM: f32 = 40.0;
/// Pieces and holes of fewer cells are slivers between a glyph's overlapping parts.
const SLIVER: usize = 6;

pub(crate) struct Font {
    bytes: Vec<u8>,
    shaper: harfrust::Font,
}

impl Font {
    pub(crate) fn built_in() -> Self {
        Self::new(BUILT_IN.to_vec()).expect("the built-in font is whole")
    }

    /// Of a collection, the first. The error says what is wrong.
    pub(super) fn load(path: &Path) -> Result<Self, String> {
        let bytes = source::read_whole(path, MAX_FONT_MEBIBYTES)?;
        if bytes.starts_with(b"wOF") {
            return Err("it is a WOFF, for the web; use the font's TTF or OTF".into());
        }
        Self::new(bytes).ok_or(BROKEN.into())
    }

    fn new(bytes: Vec<u8>) -> Option<Self> {
        let face = FontRef::from_index(&bytes, 0).ok()?;
        let shaper = harfrust::Font::new(harfrust::font::Blob::from(bytes.clone()), 0)?;
        let is_whole =
            shaper.units_per_em() > 0 && face.charmap().has_map() && face.outline_glyphs().format().is_some();
        is_whole.then_some(Self { bytes, shaper })
    }

    /// In a `room` that is no wider than tall, one line is broken at its spaces so that its letters are largest.
    pub(super) fn wrapped(&self, text: &str, room: Vec2) -> Result<String, String> {
        if room.x > room.y || text.contains(['\n', '\r']) {
            return Ok(text.to_owned());
        }
        let text = source::clean(text);
        let words: Vec<_> = text.split([' ', '\t']).filter(|word| !word.is_empty()).collect();
        let em = f32::from(self.shaper.units_per_em());
        let advance = |word: &str| self.shaped(word).map(|shaped| width_of(&shaped) / em);
        let widths = words.iter().map(|word| advance(word)).collect::<Result<Vec<_>, _>>()?;
        let counts = line_lengths(&widths, advance(" ")?, room);
        let mut rest = &words[..];
        let lines = counts.into_iter().filter_map(|count| Some(rest.split_off(..count)?.join(" ")));
        Ok(lines.collect::<Vec<_>>().join("\n"))
    }

    /// The letters have the label 0. The error says what is wrong with the text.
    pub(super) fn shape_of(&self, text: &str) -> Result<Grid, String> {
        let outline = self.outline(text)?;
        let ems = outline.bounds().width().max(outline.bounds().height());
        let cells_per_em = (ems * CELLS_PER_EM).clamp(SHAPE_SIDE, LONGEST_SIDE) / ems;
        if cells_per_em < FEWEST_CELLS_PER_EM {
            return Err("it is too long for its letters to show; shorten it, or break it into even lines".into());
        }
        let ink = filled(&outline, cells_per_em);
        let label = |at: IVec2| if ink[at.as_uvec2().into()][0] > u8::MAX / 2 { 0 } else { NONE };
        let mut grid = Grid::from_fn(UVec2::from(ink.dimensions()).as_ivec2(), label);
        grid.despeckle(SLIVER);
        if grid.cells.contains(&0) { Ok(grid) } else { Err("its letters are too thin to show in this font".into()) }
    }

    /// How much of each pixel the text covers, cropped to it.
    pub(crate) fn label(&self, text: &str, pixels_per_em: f32) -> Result<GrayImage, String> {
        Ok(filled(&self.outline(text)?, pixels_per_em))
    }

    /// In ems, with y down, and each line centered.
    fn outline(&self, text: &str) -> Result<tiny_skia::Path, String> {
        let face = FontRef::from_index(&self.bytes, 0).map_err(|_| BROKEN)?;
        let (glyphs, em) = (face.outline_glyphs(), f32::from(self.shaper.units_per_em()));
        let mut pen = Pen { path: PathBuilder::new(), origin: Vec2::ZERO, scale: Vec2::new(1.0, -1.0) / em };
        for (row, line) in source::clean(text).replace('\t', " ").lines().map(str::trim).enumerate() {
            let shaped = self.shaped(line)?;
            let mut caret = -Vec2::new(width_of(&shaped) / 2.0, LINE_PITCH * em * row as f32);
            for (glyph, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
                pen.origin = caret + IVec2::new(position.x_offset, position.y_offset).as_vec2();
                caret.x += position.x_advance as f32;
                let unhinted = (Size::unscaled(), LocationRef::default());
                let drawn = glyphs.get(GlyphId::new(glyph.glyph_id)).map(|glyph| glyph.draw(unhinted, &mut pen));
                drawn.and_then(Result::ok).ok_or("`lava.font` is damaged: a glyph's outline cannot be read")?;
            }
        }
        pen.path.finish().ok_or("it has nothing to draw".into())
    }

    /// With kerning and ligatures, and accents in their places.
    fn shaped(&self, line: &str) -> Result<harfrust::Buffer, String> {
        let mut buffer = harfrust::Buffer::new();
        buffer.push_str(line);
        buffer.guess_segment_properties();
        harfrust::shape(&harfrust::ShaperFont::new(&self.shaper), &mut buffer, harfrust::ShapeOptions::new())
            .map_err(|error| format!("it cannot be set in this font: {error}"))?;
        let missing = buffer.glyph_infos().iter().find(|glyph| glyph.glyph_id == GlyphId::NOTDEF.to_u32());
        match missing.and_then(|glyph| line.get(glyph.cluster as usize..)?.chars().next()) {
            Some(character) => Err(format!(
                "the font has no glyph for {character:?} (U+{:04X}); set `lava.font` to one that has",
                u32::from(character)
            )),
            None => Ok(buffer),
        }
    }
}

/// In the font's units.
fn width_of(shaped: &harfrust::Buffer) -> f32 {
    shaped.glyph_positions().iter().map(|position| position.x_advance as f32).sum()
}

/// How many words each line has, for the largest letters that fit in `room`. Widths are in ems.
fn line_lengths(words: &[f32], space: f32, room: Vec2) -> Vec<usize> {
    /// The longest lines that are tried, between none and all of the text.
    const TRIES: u16 = 200;
    let whole: f32 = words.iter().map(|word| word + space).sum();
    let filled_to = |longest: f32| {
        let mut lines: Vec<(usize, f32)> = Vec::new();
        for &word in words {
            match lines.last_mut() {
                Some((count, width)) if *width + space + word <= longest => {
                    (*count, *width) = (*count + 1, *width + space + word);
                }
                _ => lines.push((1, word)),
            }
        }
        lines
    };
    let scale = |lines: &[(usize, f32)]| {
        let widest = lines.iter().map(|&(_, width)| width).fold(0.0, f32::max);
        (room / Vec2::new(widest, LINE_PITCH * lines.len() as f32)).min_element()
    };
    // Of those that tie, the last has the fewest lines.
    let settings = (0..=TRIES).map(|step| filled_to(whole * f32::from(step) / f32::from(TRIES)));
    let best = settings.max_by(|a, b| scale(a).total_cmp(&scale(b)));
    best.into_iter().flatten().map(|(count, _)| count).collect()
}

/// Cropped to the outline, with a clear pixel all round.
fn filled(outline: &tiny_skia::Path, scale: f32) -> GrayImage {
    let bounds = outline.bounds();
    let [width, height] = [bounds.width(), bounds.height()].map(|side| (side * scale) as u32 + 3);
    let mut mask = tiny_skia::Mask::new(width, height).expect("its sides are above 0");
    let placed = Transform::from_translate(-bounds.x(), -bounds.y()).post_scale(scale, scale).post_translate(1.0, 1.0);
    mask.fill_path(outline, FillRule::Winding, true, placed);
    GrayImage::from_vec(width, height, mask.take()).expect("it has a byte for each pixel")
}

/// Adds glyphs to one path.
struct Pen {
    path: PathBuilder,
    /// The glyph's, in the font's units.
    origin: Vec2,
    scale: Vec2,
}

impl Pen {
    fn placed(&self, x: f32, y: f32) -> Vec2 {
        (self.origin + Vec2::new(x, y)) * self.scale
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.placed(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.placed(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, via_x: f32, via_y: f32, x: f32, y: f32) {
        let (via, to) = (self.placed(via_x, via_y), self.placed(x, y));
        self.path.quad_to(via.x, via.y, to.x, to.y);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let (first, second, to) = (self.placed(first_x, first_y), self.placed(second_x, second_y), self.placed(x, y));
        self.path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
