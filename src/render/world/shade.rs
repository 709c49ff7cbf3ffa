//! From a camera's view to a picture: geometry, then shading, then everything round it.

use glam::UVec2;

use super::{
    fire::Hearth,
    lens::Eye,
    plants::{PlantPasses, bounding_balls},
    visibility::VisibilityKept,
};
use crate::{
    gpu::{Recorder, Storage, Target, Workgroups},
    render::post::Pyramid,
    shaders::{
        post::{backdrop, grade::Grade},
        world::{
            compose::{Band, Occupied, WriteColor, WriteEmission, WriteRadiance},
            lens::Lens,
            light::{daylight::Daylight, shadow},
            shade::{Shading, WriteLitPixels},
        },
    },
};

/// What shading leaves of a pixel.
const LIT_BYTES: u32 = 16;

#[derive(Default)]
pub(super) struct ViewKept {
    visibility: VisibilityKept,
    lit_words: Storage,
    lit: Target,
}

/// What every view of one recording is lit with.
pub(super) struct Shader<'a> {
    pub(super) plants: &'a PlantPasses,
    pub(super) pyramid: &'a Pyramid,
    pub(super) hearth: Hearth,
    pub(super) daylight: Daylight,
    pub(super) shadow: shadow::Inputs,
    pub(super) backdrop: backdrop::Inputs,
    pub(super) grade: Grade,
    pub(super) bilinear: wgpu::Sampler,
    pub(super) has_bloom: bool,
}

/// A view's geometry, lit.
pub(super) struct Shaded {
    lens: Lens,
    /// In pixels.
    size: UVec2,
    occupied: Occupied,
    lit: wgpu::TextureView,
}

#[derive(Clone, Copy)]
pub(super) enum Output {
    /// For bloom to blur.
    Emission,
    Color,
    Radiance,
}

impl Shader<'_> {
    /// No view that `kept` serves has more than `largest` pixels.
    pub(super) fn shade(
        &self,
        recorder: &mut Recorder<'_>,
        kept: &mut ViewKept,
        whole: &Eye,
        largest: UVec2,
    ) -> Shaded {
        let (plants, factor) = (self.plants, whole.lens.factor);
        let occupied = whole.pixels_round(bounding_balls(&plants.plant));
        let eye = &whole.narrowed_to(occupied);
        let seen = kept.visibility.get(recorder.gpu, largest * factor, plants.has_meshes());
        plants.draw_identities(recorder, eye, &seen);

        let stride_of = |size: UVec2| size.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / LIT_BYTES);
        let bytes_of = |size: UVec2| u64::from(LIT_BYTES * stride_of(size) * size.y);
        let words = kept.lit_words.get(recorder.gpu, bytes_of(largest), wgpu::BufferUsages::STORAGE);
        recorder.zero(&words, bytes_of(occupied.size));
        let (size, rows_each) = (occupied.size, recorder.gpu.tuning.world_samples_each.div_ceil(factor * factor));
        let stride = stride_of(size);
        let shading = &Shading { size, stride, rows_each, capacity: plants.capacity() };
        for shades_twigs in [true, false] {
            let kernel = WriteLitPixels {
                shading,
                lit: &words,
                shades_twigs,
                visibility: &seen.in_pairs,
                finding: &plants.finding(&seen, shades_twigs),
                plant: &plants.plant,
                lens: &eye.lens,
                daylight: &self.daylight,
                shadow: &self.shadow,
                fire: &self.hearth.fire,
                ramp: &self.hearth.ramp,
                ground_glow: &self.hearth.ground_glow,
                bilinear: &self.bilinear,
            };
            recorder.dispatch(&kernel, Workgroups::For(size.x * size.y.div_ceil(rows_each)));
        }
        let lit = kept.lit.get(recorder.gpu, largest, wgpu::TextureFormat::Rgba32Uint, wgpu::TextureUsages::COPY_DST);
        recorder.copy_to_texture(&words, &lit, LIT_BYTES * stride, size);
        Shaded {
            lens: whole.lens,
            size: whole.size() / factor,
            occupied: Occupied { corner: occupied.origin, size },
            lit,
        }
    }

    pub(super) fn compose(
        &self,
        recorder: &mut Recorder<'_>,
        shaded: &Shaded,
        output: Output,
        target: &wgpu::TextureView,
    ) {
        let Self { daylight, shadow, backdrop, grade, bilinear, pyramid, .. } = self;
        let Hearth { fire, ramp, ground_glow, wasteland } = &self.hearth;
        let &Shaded { ref lens, size, ref occupied, ref lit } = shaded;
        let (has_bloom, glow, blazing) = (self.has_bloom, pyramid.glow(), pyramid.source());
        let sky_rows = if backdrop.has_backdrop { size.y } else { sky_rows(lens, daylight).min(size.y) };
        let bands = [(false, 0..sky_rows), (true, sky_rows..size.y)].into_iter().filter(|(_, rows)| !rows.is_empty());
        for (is_ground, rows) in bands {
            let rows_each = recorder.gpu.tuning.world_samples_each;
            let band = &Band { width: size.x, top: rows.start, bottom: rows.end, rows_each };
            let workgroups = Workgroups::For(size.x * (rows.end - rows.start).div_ceil(rows_each));
            // The three entry points differ in a few inputs, and so in their types.
            macro_rules! dispatch {
                ($kernel:ident { $($own:tt)* }) => {{
                    let kernel = $kernel {
                        is_ground, band, occupied, lit, lens, daylight, shadow, backdrop, bilinear, fire, ramp,
                        ground_glow, wasteland, $($own)*
                    };
                    recorder.dispatch(&kernel, workgroups)
                }};
            }
            match output {
                Output::Emission => dispatch!(WriteEmission { lights: target }),
                Output::Color => dispatch!(WriteColor { colors: target, has_bloom, glow, blazing, grade }),
                Output::Radiance => dispatch!(WriteRadiance { lights: target, has_bloom, glow, blazing, grade }),
            }
        }
    }
}

/// How many of a section's rows of pixels lie above the horizon. From under the ground, all do.
fn sky_rows(lens: &Lens, daylight: &Daylight) -> u32 {
    let up = lens.view_from_world.y_axis;
    let horizon = (lens.center.y + lens.focal * up.z / up.y.abs()) / lens.factor as f32;
    if lens.eye.y > daylight.ground_height { horizon.round() as u32 } else { u32::MAX }
}
