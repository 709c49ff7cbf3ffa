//! Chooses a clip's colors, when `output.palette` only counts them.

use super::Renderer;
use crate::{color::Palette, error::Result, frame::Crop, map::Layer, scene::Prepared};

/// The colors come from this many frames, of about this many pixels.
const FRAMES: u32 = 10;
const PIXELS: usize = 20_000;

impl Renderer {
    /// Does nothing if it has them already. It looks at the whole clip, so any range or crop gets the same colors.
    pub(crate) fn choose_palette(&mut self, clip: &Prepared) -> Result<()> {
        let Some(count) = clip.colors_to_choose() else { return Ok(()) };
        let settings = clip.settings();
        let mut small = clip.clone();
        small.crop = Crop::whole(settings.size.within(PIXELS));
        let mut pixels = Vec::new();
        for index in (0..settings.frames).rev().step_by(settings.frames.div_ceil(FRAMES) as usize) {
            let frame = self.draw_as_is(&small, index, &[Layer::COLOR])?[0].to_rgba8();
            let shown = frame.as_chunks::<4>().0.iter().filter(|pixel| pixel[3] > u8::MAX / 2);
            pixels.extend(shown.map(|&[color @ .., _]| color));
        }
        clip.set_palette(Palette::chosen(count, &pixels));
        Ok(())
    }
}
