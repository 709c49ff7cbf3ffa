//! `output.palette`, which is applied to finished pixels, once for every kind of scene.

use std::{collections::HashMap, sync::Arc};

use super::Crop;
use crate::color::Palette;

#[derive(Clone)]
pub(crate) struct Reduction {
    pub(crate) palette: Arc<Palette>,
    pub(crate) dither: f32,
    pub(crate) crop: Crop,
}

impl Reduction {
    /// `bytes` are the device's words for the crop.
    pub(super) fn apply(&self, bytes: &mut [u8]) {
        let (origin, mut known) = (self.crop.origin.as_usizevec2(), HashMap::new());
        for (y, row) in (origin.y..).zip(bytes.as_chunks_mut().0.chunks_mut(self.crop.size.width() as usize)) {
            self.palette.apply(row, [origin.x, y], self.dither, &mut known);
        }
    }
}
