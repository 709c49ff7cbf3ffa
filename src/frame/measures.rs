//! Depth, motion and identity: from the one word a pixel that the device writes, to what a file holds.

use half::f16;

use super::{Frame, PixelFormat};
use crate::map::Map;

/// The stored value of no motion, and the steps from there to the most either way.
pub(super) const SIGNED_ZERO: i32 = 32_768;
pub(super) const SIGNED_STEPS: i32 = 32_767;
/// It is odd, so no two identities share a color; and near 2²⁴ over the golden ratio, so neighbors look unlike.
const COLOR_PER_ID: u32 = 0x9e_3779;

/// The device writes a depth of 0 where there is nothing.
pub(super) fn exact_depth(word: u32) -> [u8; 4] {
    if word == 0 { Map::FAR } else { f32::from_bits(word) }.to_ne_bytes()
}

/// Pure white is kept for where there is nothing.
pub(super) fn scaled_depth(word: u32, scale: f32) -> [u8; 2] {
    let steps = (f32::from_bits(word) / scale * f32::from(u16::MAX)).round() as u16;
    if word == 0 { u16::MAX } else { steps.min(u16::MAX - 1) }.to_be_bytes()
}

pub(super) fn scaled_motion(word: u32, scale: f32) -> [u8; 6] {
    signed_pixel([word as u16, (word >> 16) as u16].map(|bits| f16::from_bits(bits).to_f32()), scale)
}

pub(super) fn signed_pixel([right, up]: [f32; 2], scale: f32) -> [u8; 6] {
    bytemuck::cast([right, up, 0.0].map(|pixels| {
        let steps = (pixels / scale * SIGNED_STEPS as f32).round() as i32;
        ((SIGNED_ZERO + steps.clamp(-SIGNED_STEPS, SIGNED_STEPS)) as u16).to_be_bytes()
    }))
}

pub(super) fn exact_id(word: u32) -> [u8; 4] {
    (word as f32).to_ne_bytes()
}

pub(super) fn id_color(word: u32) -> [u8; 3] {
    let [_, color @ ..] = word.wrapping_mul(COLOR_PER_ID).to_be_bytes();
    color
}

impl Frame {
    /// Whether it is scaled motion, and some of that was too fast for the scale.
    pub(crate) fn has_clipped_motion(&self) -> bool {
        let is_at_limit = |bytes: &[u8; 2]| (i32::from(u16::from_be_bytes(*bytes)) - SIGNED_ZERO).abs() == SIGNED_STEPS;
        self.format == PixelFormat::RgbSigned16 && self.bytes.as_chunks().0.iter().any(is_at_limit)
    }
}
