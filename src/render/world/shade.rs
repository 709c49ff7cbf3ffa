//! One view of the world: what geometry covers each sample, and then any map of that, shaded.

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::{
    eye::Eye,
    ground::{Seen, SeenKept},
    stage::Stage,
    visibility::{Visibility, VisibilityKept},
};
use crate::{
    gpu::{Recorder, Storage, Target, Workgroups, stride_of},
    render::sections::Section,
    shaders::world::{
        layers::{self, Occupied},
        lens::Lens,
        plants::judge::Detail,
        shade::{LARGE_PARTS, MESHES, SMALL_PARTS, Shading, WriteLitPixels},
    },
};

/// What shading leaves of a plant's pixel.
const LIT_BYTES: u32 = 16;

#[derive(Default)]
pub(super) struct ViewKept {
    ground: SeenKept,
    visibility: VisibilityKept,
    lit_words: Storage,
    lit: Target,
}

/// What is to be seen.
pub(super) struct Outlook {
    pub(super) lens: Lens,
    pub(super) detail: Detail,
    /// The lens for the ground, if that is drawn, with a little more round the section.
    pub(super) window: Option<Lens>,
    /// No section of this view has more pixels, and no window.
    pub(super) largest: UVec2,
    pub(super) largest_window: UVec2,
}

pub(super) struct View {
    pub(super) lens: Lens,
    pub(super) ground: Seen,
    pub(super) layers: layers::Inputs,
    /// The plant's samples, and the lens for the part of the section that it occupies.
    pub(super) plant: (Visibility, Lens),
    lit_words: wgpu::Buffer,
}

fn bytes_of(size: UVec2) -> u64 {
    u64::from(LIT_BYTES * stride_of(size.x, LIT_BYTES) * size.y)
}

impl ViewKept {
    pub(super) fn draw(&mut self, recorder: &mut Recorder<'_>, stage: &Stage<'_>, outlook: &Outlook) -> View {
        let &Outlook { lens, detail, window, largest, largest_window } = outlook;
        let ground = self.ground.draw(recorder, stage, window, largest_window);
        let (largest, occupied) = match stage.plants {
            Some(plants) => (largest, lens.pixels_round(plants.bounds.iter().copied())),
            None => (UVec2::ONE, Section { origin: UVec2::ZERO, size: UVec2::ONE }),
        };
        let has_meshes = stage.plants.is_some_and(|plants| plants.has_meshes());
        let (seen, narrowed) =
            (self.visibility.get(recorder.gpu, largest * lens.factor, has_meshes), lens.narrowed_to(occupied));
        if let Some(plants) = stage.plants {
            let has_grass = !ground.inputs.has_ground && !stage.shadow.is_forest;
            plants.draw_identities(recorder, &Eye { lens: narrowed, detail }, &seen, has_grass);
        }
        let layers = layers::Inputs {
            has_plant: stage.plants.is_some(),
            occupied: Occupied { corner: occupied.origin, size: occupied.size },
            plant_samples: seen.in_pairs.clone(),
            plant_layer: self.lit.get(recorder.gpu, largest, TextureFormat::Rgba32Uint, TextureUsages::COPY_DST),
            ground_layer: ground.layer.clone(),
        };
        let lit_words = self.lit_words.get(recorder.gpu, bytes_of(largest), BufferUsages::STORAGE);
        View { lens, ground, layers, plant: (seen, narrowed), lit_words }
    }
}

impl View {
    /// Fills its layers. `shown` is a map's bit.
    pub(super) fn shade(&self, recorder: &mut Recorder<'_>, stage: &Stage<'_>, shown: u32) {
        self.ground.shade(recorder, stage, shown);
        let Some(plants) = stage.plants else { return };
        let ((seen, lens), size) = (&self.plant, self.layers.occupied.size);
        recorder.zero(&self.lit_words, bytes_of(size));
        let rows_each = recorder.gpu.tuning.world_samples_each.div_ceil(lens.factor * lens.factor);
        let shading = &Shading { size, stride: stride_of(size.x, LIT_BYTES), rows_each };
        for shades in [SMALL_PARTS, LARGE_PARTS].into_iter().chain(plants.has_meshes().then_some(MESHES)) {
            let kernel = WriteLitPixels {
                shading,
                shades,
                shown,
                lens,
                lit: &self.lit_words,
                visibility: &seen.in_pairs,
                seen: &self.ground.inputs,
                finding: &plants.finding(seen),
                solids: &plants.cards,
                materials: plants.materials(),
                woods: &plants.woods,
                plant: &plants.plant,
                daylight: &stage.daylight,
                shadow: &stage.shadow,
                fire: &stage.fire,
                lamps: &stage.lamps,
                ramp: &stage.above.ramp,
                terrain: &stage.above.terrain,
                lava_glow: &stage.above.lava_glow,
                bilinear: &stage.bilinear,
            };
            recorder.dispatch(&kernel, Workgroups::For(size.x * size.y.div_ceil(rows_each)));
        }
        recorder.copy_to_texture(
            &self.lit_words,
            &self.layers.plant_layer,
            LIT_BYTES * stride_of(size.x, LIT_BYTES),
            size,
        );
    }
}
