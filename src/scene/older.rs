//! What a file means if it was written before a key existed.

use std::path::Path;

use super::Scene;
use crate::{lava::CrackShape, reading::Mask};

impl Scene {
    /// For a scene just read from a file in `folder`.
    pub(super) fn keep_older_meanings(&mut self, folder: &Path) {
        let (lava, says) = (&mut self.settings.lava, |key: &str| self.origins.contains_key(key));
        if says("lava.mask") && !says("lava.mask_bridges") && lava.mask != Mask::None {
            lava.mask_bridges = false;
        }
        let picture = folder.join("text");
        if lava.shape == CrackShape::Text && says("lava.shape") && !says("lava.text") && picture.is_file() {
            lava.shape = CrackShape::Picture(picture);
        }
    }
}
