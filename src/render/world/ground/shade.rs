//! The ground from the camera: which face each sample shows, and then any map of it.

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::{
    gpu::{Attachments, Recorder, Storage, Target, Workgroups, stride_of},
    render::{
        prop,
        world::{prop::PropPasses, stage::Stage},
    },
    shaders::world::{
        ground::{
            draw::WriteFaces,
            quads::{self, Columns},
            seen::{self, Window},
            shade::WriteLitGround,
            top_stuff,
        },
        lens::Lens,
        prop::{draw::WriteFacets, shade::WriteLitProp},
    },
};

/// What shading leaves of a pixel.
const LAYER_BYTES: u32 = 8;

/// Each pixel of a prop walks several lists, and more in one invocation could pass Mesa's limit on loops.
const ROWS_OF_PROP: u32 = 16;

#[derive(Default)]
pub(in crate::render::world) struct SeenKept {
    samples: Target,
    depth: Target,
    words: Storage,
    noted_quads: Storage,
    layer: Target,
}

/// The ground in one window of the picture.
pub(in crate::render::world) struct Seen {
    pub(in crate::render::world) inputs: seen::Inputs,
    /// Whichever map was last shaded.
    pub(in crate::render::world) layer: wgpu::TextureView,
    lens: Lens,
    words: wgpu::Buffer,
    noted_quads: wgpu::Buffer,
    rows_each: u32,
}

fn bytes_of(size: UVec2) -> u64 {
    u64::from(LAYER_BYTES * stride_of(size.x, LAYER_BYTES) * size.y)
}

impl SeenKept {
    /// With no lens, nothing is drawn. No window that this serves has more than `largest` pixels.
    pub(in crate::render::world) fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        stage: &Stage<'_>,
        window: Option<Lens>,
        largest: UVec2,
    ) -> Seen {
        let (lens, gpu) = (window.unwrap_or_default(), &mut *recorder.gpu);
        let (pixels, samples) = window.map_or((UVec2::ONE, UVec2::ONE), |lens| (largest, largest * lens.factor));
        let ground_samples =
            self.samples.get(gpu, samples, TextureFormat::Rgba32Uint, TextureUsages::RENDER_ATTACHMENT);
        let depth = self.depth.get(gpu, samples, TextureFormat::Depth32Float, TextureUsages::RENDER_ATTACHMENT);
        let layer = self.layer.get(gpu, pixels, TextureFormat::Rgba16Float, TextureUsages::COPY_DST);
        let words = self.words.get(gpu, bytes_of(pixels), BufferUsages::STORAGE);
        let quads_each = gpu.tuning.world_samples_each.min(quads::MOST_QUADS);
        let rows_each = quads_each.div_ceil((lens.factor / 2).max(1).pow(2));
        let rows_each = if stage.prop.is_some() { rows_each.min(ROWS_OF_PROP) } else { rows_each };
        let column_count = u64::from(pixels.x * pixels.y.div_ceil(rows_each));
        let noted_quads = self.noted_quads.get(gpu, column_count * size_of::<UVec2>() as u64, BufferUsages::STORAGE);
        if window.is_some() {
            let to =
                Attachments { colors: &[&ground_samples], depth: Some(&depth), clear: Some(wgpu::Color::TRANSPARENT) };
            let kernel = WriteFaces { lens: &lens, terrain: &stage.above.terrain };
            stage.above.draw(recorder, &kernel, to, lens.size.as_uvec2(), [1, 2]);
            if let Some(prop) = &stage.prop {
                let to = Attachments { clear: to.clear.filter(|_| stage.above.mesh.is_none()), ..to };
                let kernel = WriteFacets { lens: &lens, hull: &prop.inputs.hull, pose: &prop.pose };
                prop.draw(recorder, &kernel, to, lens.size.as_uvec2());
            }
        }
        let size = window.map_or(UVec2::ONE, |lens| lens.pixels()).as_vec2();
        let inputs =
            seen::Inputs { has_ground: window.is_some(), window: Window { origin: lens.origin, size }, ground_samples };
        Seen { inputs, layer, lens, words, noted_quads, rows_each }
    }
}

impl Seen {
    /// `shown` is a map's bit.
    pub(in crate::render::world) fn shade(&self, recorder: &mut Recorder<'_>, stage: &Stage<'_>, shown: u32) {
        if !self.inputs.has_ground {
            return;
        }
        let (Stage { above, .. }, size, rows_each) = (stage, self.lens.pixels(), self.rows_each);
        recorder.zero(&self.words, bytes_of(size));
        let is_all_below = stage.prop.is_none() && above.is_under_horizon(&self.lens);
        let first_row = if is_all_below { self.lens.rows_over_horizon().saturating_sub(1) } else { 0 };
        let columns = Columns { stride: stride_of(size.x, LAYER_BYTES), rows_each, first_row };
        let quads = |kind| quads::Inputs {
            kind,
            columns,
            ground_lit: self.words.clone(),
            noted_quads: self.noted_quads.clone(),
        };
        let workgroups = Workgroups::For(size.x * (size.y - first_row).div_ceil(rows_each));
        let kinds: &[u32] = match (&stage.prop, &above.mesh) {
            (None, _) => &[seen::TOP, seen::WALL, seen::LAVA],
            (_, Some(_)) => &[seen::TOP],
            _ => &[],
        };
        for &kind in kinds {
            let kernel = WriteLitGround {
                quads: &quads(kind),
                shown,
                is_pixel_art: above.is_pixel_art,
                is_overlay: stage.is_overlay,
                is_setting: stage.plants.is_some() && !stage.shadow.is_forest,
                seen: &self.inputs,
                lens: &self.lens,
                top_stuff: &top_stuff::Inputs { has_paving: stage.is_paved, paving: stage.backdrop.backdrop.clone() },
                slab_poses: &above.slab_poses,
                crack_fields: &above.crack_fields,
                sunfall: &above.sunfall,
                mirrored_tops: &above.tops,
                lava_glow: &above.lava_glow,
                terrain: &above.terrain,
                look: &above.look,
                pattern: &above.pattern,
                substance: &above.substance,
                flow: &above.flow,
                ramp: &above.ramp,
                daylight: &stage.daylight,
                shadow: &stage.shadow,
                lamps: &stage.lamps,
                bilinear: &stage.bilinear,
            };
            recorder.dispatch(&kernel, workgroups.clone());
        }
        if let Some(PropPasses { inputs, pose, .. }) = &stage.prop {
            let prop::Inputs { hull, joints, paints, fields, flow, site, look, pattern, substance, ramp } = inputs;
            let (Stage { daylight, shadow, lamps, .. }, quads, seen, lens) =
                (stage, &quads(seen::PROP), &self.inputs, &self.lens);
            let kernel = WriteLitProp {
                shown,
                quads,
                seen,
                lens,
                pose,
                hull,
                joints,
                paints,
                fields,
                flow,
                site,
                look,
                pattern,
                substance,
                ramp,
                daylight,
                shadow,
                lamps,
            };
            recorder.dispatch(&kernel, workgroups);
        }
        recorder.copy_to_texture(&self.words, &self.layer, LAYER_BYTES * stride_of(size.x, LAYER_BYTES), size);
    }
}
