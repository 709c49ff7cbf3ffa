//! The ground from the camera: which face each sample shows, and then any map of it.

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::{
    gpu::{Attachments, Recorder, Storage, Target, Workgroups, stride_of},
    render::world::{
        prop::{Still, StillKept, Walk},
        stage::Stage,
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
        prop::draw::WriteFacets,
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
    still: StillKept,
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
    still: Option<Still>,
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
        let still = stage.prop.as_ref().and(window).map(|_| self.still.get(gpu, samples));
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
        let seen = Seen { inputs, layer, lens, words, noted_quads, rows_each, still };
        if let Some((prop, still)) = stage.prop.as_ref().zip(seen.still.as_ref()) {
            still.find(recorder, prop, seen.walk(seen::PROP, 0));
        }
        seen
    }
}

impl Seen {
    /// Over the faces of one kind, from a row down.
    fn walk(&self, kind: u32, first_row: u32) -> Walk<'_> {
        let (size, rows_each) = (self.lens.pixels(), self.rows_each);
        let columns = Columns { stride: stride_of(size.x, LAYER_BYTES), rows_each, first_row };
        Walk {
            quads: quads::Inputs {
                kind,
                columns,
                ground_lit: self.words.clone(),
                noted_quads: self.noted_quads.clone(),
            },
            seen: &self.inputs,
            lens: &self.lens,
            workgroups: Workgroups::For(size.x * (size.y - first_row).div_ceil(rows_each)),
        }
    }

    /// `shown` is a map's bit.
    pub(in crate::render::world) fn shade(&self, recorder: &mut Recorder<'_>, stage: &Stage<'_>, shown: u32) {
        if !self.inputs.has_ground {
            return;
        }
        let (Stage { above, .. }, size) = (stage, self.lens.pixels());
        recorder.zero(&self.words, bytes_of(size));
        let is_all_below = stage.prop.is_none() && above.is_under_horizon(&self.lens);
        let first_row = if is_all_below { self.lens.rows_over_horizon().saturating_sub(1) } else { 0 };
        let kinds: &[u32] = match (&stage.prop, &above.mesh) {
            (None, _) => &[seen::TOP, seen::WALL, seen::LAVA],
            (_, Some(_)) => &[seen::TOP],
            _ => &[],
        };
        for &kind in kinds {
            let Walk { ref quads, seen, lens, workgroups } = self.walk(kind, first_row);
            let kernel = WriteLitGround {
                quads,
                shown,
                is_pixel_art: above.is_pixel_art,
                is_overlay: stage.is_overlay,
                is_setting: stage.plants.is_some() && !stage.shadow.is_forest,
                seen,
                lens,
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
            recorder.dispatch(&kernel, workgroups);
        }
        if let Some((prop, still)) = stage.prop.as_ref().zip(self.still.as_ref()) {
            still.shade(recorder, stage, prop, self.walk(seen::PROP, first_row), shown);
        }
        recorder.copy_to_texture(&self.words, &self.layer, LAYER_BYTES * stride_of(size.x, LAYER_BYTES), size);
    }
}
