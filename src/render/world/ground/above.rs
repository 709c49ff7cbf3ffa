//! What is drawn of the ground from above, once for a frame, and what every later pass reads of it.

use glam::{UVec2, Vec3, Vec3Swizzles};
use wgpu::{BufferUsages, TextureFormat, TextureUsages, VertexStepMode, vertex_attr_array};

use super::{Ground, cracks::texture_size, floor};
use crate::{
    error::Result,
    gpu::{Attachments, Growing, Kernel, Raster, Recorder, Table, Target, Workgroups, size_of_texture},
    lava::{
        Surface,
        slabs::{Corner, Grain, Mesh},
    },
    render::{
        flat::{FlowKept, TileTables, look, sampling},
        post::Bloom,
        prop, ramp,
    },
    shaders::{
        flat::{strokes, tiles::BLOCKS_IN_TILE},
        lib::{
            self,
            lava::{flow, look::Look, pattern, substance},
        },
        world::{
            ground::{
                fields::WriteGroundFields,
                hearth::WriteHearth,
                sunfall::{Sunward, WriteSunfall},
                terrain::Terrain,
                tops::WriteTops,
            },
            lens::Lens,
            light::lava_glow,
        },
    },
};

/// The heights have this many texels for each of the picture's pixels.
const HEIGHTS_PER_PIXEL: f32 = 0.35;
/// The hearth is this many times as wide as bloom's picture, and its light spreads as `post.bloom_spread` counts it.
const HEARTH_SIZE: f32 = 1.3;
const HEARTH_SPREAD: f64 = 0.5;
/// The steps that `sunfall.wgsl` takes in a pass, the passes, and the longest shadow in cell widths.
const SUN_STEPS: u32 = 4;
const SUN_PASSES: u32 = 3;
pub(super) const LONGEST_SHADOW: f32 = 3.5;

pub(super) const CORNERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &vertex_attr_array![0 => Float32x3, 1 => Uint32, 2 => Float32x3],
})];

#[derive(Default)]
pub(in crate::render::world) struct AboveKept {
    strokes: Table,
    tables: TileTables,
    poses: Table,
    flow: FlowKept,
    corners: Growing,
    triangles: [Growing; 3],
    fields: Target,
    tops: Target,
    top_depth: Target,
    sunfall: [Target; 2],
    hearth: Bloom,
    /// Bound in place of what a scene does not have.
    blank: Target,
    blank_table: Table,
}

/// What the world's shaders read of the ground.
pub(in crate::render::world) struct Above {
    pub(in crate::render::world) terrain: Terrain,
    pub(in crate::render::world) look: Look,
    pub(in crate::render::world) pattern: pattern::Inputs,
    pub(in crate::render::world) substance: substance::Inputs,
    pub(in crate::render::world) flow: flow::Inputs,
    pub(in crate::render::world) ramp: lib::ramp::Inputs,
    pub(in crate::render::world) lava_glow: lava_glow::Inputs,
    pub(in crate::render::world) crack_fields: wgpu::TextureView,
    pub(in crate::render::world) slab_poses: wgpu::TextureView,
    pub(in crate::render::world) tops: wgpu::TextureView,
    pub(super) sunfall: wgpu::TextureView,
    pub(super) mesh: Option<Buffers>,
    /// The height in the world of the mesh's highest corner.
    summit: f32,
    pub(super) is_pixel_art: bool,
}

/// A mesh's corners, and each of its lists of triangles with its length.
type Buffers = (wgpu::Buffer, [(wgpu::Buffer, u32); 3]);

impl AboveKept {
    /// For a world with no solid ground.
    pub(in crate::render::world) fn none(
        &mut self,
        recorder: &mut Recorder<'_>,
        ramp: lib::ramp::Inputs,
    ) -> Result<Above> {
        let blank = self.blank.get(recorder.gpu, UVec2::ONE, TextureFormat::Rgba16Float, TextureUsages::empty());
        let blank_table = self.blank_table.upload::<u32>(recorder, &[], 0)?;
        Ok(Above {
            flow: flow::Inputs { flow: Default::default(), courses: blank_table.clone() },
            terrain: Terrain::default(),
            look: Look::default(),
            pattern: pattern::Inputs { domain: Default::default(), tiles: false },
            substance: substance::Inputs { surface: substance::OF_ROCK, fill: substance::WITH_LAVA, has_crater: false },
            ramp,
            lava_glow: lava_glow::Inputs { hearth: blank.clone(), blurred_hearth: blank.clone() },
            crack_fields: blank.clone(),
            slab_poses: blank_table,
            tops: blank.clone(),
            sunfall: blank,
            mesh: None,
            summit: 0.0,
            is_pixel_art: false,
        })
    }

    /// For a prop's floor, which is plain rock whatever the prop is made of. Over a backdrop it has none.
    pub(in crate::render::world) fn floor(
        &mut self,
        recorder: &mut Recorder<'_>,
        prop: &prop::Inputs,
        is_seen: bool,
    ) -> Result<Above> {
        let (rock_albedo, energy) = (Surface::Rock.traits().color.linear(), prop.look.energy);
        Ok(Above {
            terrain: floor::terrain(),
            look: Look {
                rock_albedo,
                energy,
                relief: 1.0,
                gloss: 1.0,
                fine_cracks: 1.0,
                boldness: 1.0,
                ..Look::default()
            },
            pattern: prop.pattern.clone(),
            mesh: is_seen.then(|| self.upload(recorder, &floor::mesh(), true)).transpose()?,
            ..self.none(recorder, prop.ramp.clone())?
        })
    }

    fn upload(&mut self, recorder: &mut Recorder<'_>, mesh: &Mesh, is_new: bool) -> Result<Buffers> {
        // Walls come as the ground breaks, and the view moves tops from one list to another.
        let room = size_of::<[u32; 3]>() * mesh.triangles.iter().map(Vec::len).sum::<usize>();
        let mut upload = |buffer: &mut Growing, bytes: &[u8], usage| {
            buffer.upload(
                recorder,
                bytes,
                if usage == BufferUsages::INDEX { room } else { 2 * bytes.len() },
                usage,
                is_new,
            )
        };
        let corners = upload(&mut self.corners, bytemuck::cast_slice(&mesh.corners), BufferUsages::VERTEX)?;
        let [hidden, shown, walls] = std::array::from_fn(|list| {
            let triangles = &mesh.triangles[list];
            let buffer = upload(&mut self.triangles[list], bytemuck::cast_slice(triangles), BufferUsages::INDEX);
            buffer.map(|buffer| (buffer, 3 * triangles.len() as u32))
        });
        Ok((corners, [hidden?, shown?, walls?]))
    }

    /// The first section of a frame draws, and later ones find its work there.
    pub(in crate::render::world) fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        ground: &Ground,
        toward_sun: Vec3,
        is_first: bool,
    ) -> Result<Above> {
        let Ground { scene, terrain, cracks, look, pixels, mesh, summit, poses, moments: (moment, next), .. } = ground;
        let size =
            if ground.is_seen() { texture_size(terrain.size, HEIGHTS_PER_PIXEL * *pixels as f32) } else { UVec2::ONE };
        let attached = TextureUsages::RENDER_ATTACHMENT;
        let [tops, sunfall, spare] = {
            let [sunfall, spare] = &mut self.sunfall;
            [&mut self.tops, sunfall, spare]
                .map(|target| target.get(recorder.gpu, size, TextureFormat::R16Float, attached))
        };
        let extent = (HEARTH_SIZE * terrain.size / terrain.size.min_element()).as_dvec2();
        let hearth = self.hearth.pyramid(recorder.gpu, extent, Grain::for_pixels(*pixels) == Grain::Coarse);
        let (format, usage) = (TextureFormat::Rgba16Float, TextureUsages::STORAGE_BINDING);
        let above = Above {
            terrain: *terrain,
            look: *look,
            pattern: pattern::Inputs { domain: look::domain(scene), tiles: scene.settings.lava.tile },
            substance: look::substance(&scene.settings),
            flow: self.flow.inputs(recorder, scene, *moment, *next)?,
            ramp: ramp::inputs(&scene.settings.lava),
            lava_glow: lava_glow::Inputs { hearth: hearth.source().clone(), blurred_hearth: hearth.glow().clone() },
            crack_fields: self.fields.get(recorder.gpu, cracks.bins.view.size, format, usage),
            slab_poses: self.poses.upload(recorder, if is_first { poses } else { &[] }, poses.len())?,
            tops: tops.clone(),
            sunfall,
            mesh: Some(self.upload(recorder, mesh, is_first)?),
            summit: *summit,
            is_pixel_art: ground.is_pixel_art,
        };
        if is_first {
            let bilinear = &recorder.gpu.sampler(false);
            self.draw_fields(recorder, ground, &above)?;
            let depth = self.top_depth.get(recorder.gpu, size, TextureFormat::Depth32Float, attached);
            let to = Attachments { colors: &[&tops], depth: Some(&depth), clear: Some(wgpu::Color::TRANSPARENT) };
            above.draw(recorder, &WriteTops { terrain, texels: &size.as_vec2() }, to, size, [0, 1]);
            draw_sunfall(recorder, terrain, toward_sun, [&tops, &above.sunfall, &spare, &above.sunfall]);

            let Above { pattern, flow, ramp, crack_fields, .. } = &above;
            let kernel = WriteHearth {
                embers_and_rock: hearth.source(),
                tops: &tops,
                crack_fields,
                terrain,
                look,
                pattern,
                flow,
                ramp,
                bilinear,
            };
            recorder.dispatch(&kernel, Workgroups::For(size_of_texture(hearth.source()).element_product()));
            hearth.blur(recorder, bilinear, HEARTH_SPREAD);
        }
        Ok(above)
    }

    fn draw_fields(
        &mut self,
        recorder: &mut Recorder<'_>,
        Ground { scene, cracks, .. }: &Ground,
        above: &Above,
    ) -> Result<()> {
        let strokes = &strokes::Inputs {
            strokes: self.strokes.upload(recorder, &cracks.strokes, 0)?,
            sampling: sampling::values(cracks.fields, &[]),
            sample_groups: sampling::groups(&[]),
            has_linear_falloff: scene.settings.lava.falloff == 1.0,
            is_detailed: false,
        };
        let tiles = self.tables.upload(recorder, &cracks.bins, scene.extent)?;
        for run in tiles.runs(&[]) {
            let (fields, cell_width) = (&above.crack_fields, &cracks.scale);
            let kernel = WriteGroundFields { fields, cell_width, strokes, tiles: &run.tiles, view: &tiles.view };
            recorder.dispatch(&kernel, Workgroups::For(run.count * BLOCKS_IN_TILE));
        }
        Ok(())
    }
}

impl Above {
    /// Whether all of the mesh is.
    pub(in crate::render::world) fn is_under_horizon(&self, lens: &Lens) -> bool {
        lens.is_perspective != 0 && lens.eye.y > self.summit
    }

    /// Draws two of the mesh's lists of triangles.
    pub(super) fn draw<K: Kernel>(
        &self,
        recorder: &mut Recorder<'_>,
        kernel: &K,
        to: Attachments<'_>,
        size: UVec2,
        lists: [usize; 2],
    ) {
        let Some((corners, triangles)) = &self.mesh else { return };
        let (corners, lists) = (corners.clone(), lists.map(|list| triangles[list].clone()));
        let raster = Raster { layouts: CORNERS, cull: Some(wgpu::Face::Back), blend: None };
        recorder.render_pass(K::PROGRAM.entry, to, size).draw(kernel, raster, move |raw| {
            raw.set_vertex_buffer(0, corners.slice(..));
            for (triangles, length) in lists {
                raw.set_index_buffer(triangles.slice(..), wgpu::IndexFormat::Uint32);
                raw.draw_indexed(0..length, 0, 0..1);
            }
        });
    }
}

/// Each pass reads one of `textures` and writes the next.
fn draw_sunfall(
    recorder: &mut Recorder<'_>,
    terrain: &Terrain,
    toward_sun: Vec3,
    textures: [&wgpu::TextureView; SUN_PASSES as usize + 1],
) {
    let slope = toward_sun.y / toward_sun.xz().length().max(1e-3);
    // Not the ceiling, which moves: steps that changed from frame to frame would make the edges crawl.
    let step = ((terrain.lava_depth + 1.0) / slope).min(LONGEST_SHADOW) / SUN_STEPS.pow(SUN_PASSES) as f32;
    for (pass, [heights, target]) in (0..).zip(textures.array_windows()) {
        let step = step * SUN_STEPS.pow(pass) as f32;
        let sunward = &Sunward {
            step: toward_sun.xz().normalize_or_zero() * step / terrain.size,
            fall: slope * step,
            first: f32::from(pass == 0),
        };
        let kernel = WriteSunfall { sunward, heights, bilinear: &recorder.gpu.sampler(false) };
        recorder.fill(&kernel, target, size_of_texture(target));
    }
}
