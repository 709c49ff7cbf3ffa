//! A floor plan: `floor.wgsl` floods the rooms with color, and `marks.wgsl` inks the walls over them.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    color::Rgba,
    error::Result,
    gpu::{Attachments, Derived, Kernel, Raster, Recorder, Table, Target},
    plan::{
        FloorPlan,
        drawing::{self, Figure},
    },
    render::{
        drawing::{Drawing, Pixels, Recorded, Request, Turn},
        post::Backdrop,
        sections::{self, Section},
    },
    scene::{PlanScene, Prepared},
    shaders::flat::plan::{
        floor::{WriteFloor, WritePage},
        marks::{VERTICES_IN_MARK, WriteMarks},
        sheet::Sheet,
    },
};

/// Marks appear as the story goes on, so their table starts with this much room for each wall.
const MARKS_PER_WALL: usize = 8;

/// As `floor.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Push {
    start: f32,
    end: f32,
    side: u32,
    color: [u8; 4],
}

/// As `marks.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Mark {
    ends: [Vec2; 2],
    center: Vec2,
    half_width: f32,
    /// Alpha is 1 for an arc.
    color: [u8; 4],
}

pub(in crate::render) struct PlanPicture {
    prepared: Prepared,
    scene: PlanScene,
    progress: f64,
    pushes: Vec<Push>,
    marks: Vec<Mark>,
}

#[derive(Default)]
pub(in crate::render) struct Kept {
    push_of: Derived<FloorPlan, wgpu::TextureView>,
    pushes: Table,
    marks: Table,
    backdrop: Backdrop,
    /// The drawing alone, and then on its paper.
    targets: [Target; 2],
}

impl Drawing for PlanPicture {
    type Kept = Kept;

    fn new(Request { prepared, moment, tuning, .. }: Request<'_>) -> (Self, Vec<Section>) {
        let (scene, progress) = (prepared.plan().expect("a plan scene has a plan").clone(), moment.progress);
        let picture = Self {
            prepared: prepared.clone(),
            pushes: pushes(&scene),
            marks: marks(&scene, progress),
            scene,
            progress,
        };
        (picture, sections::split(prepared.crop.size, UVec2::splat(tuning.section_side)))
    }

    fn record(
        &self,
        recorder: &mut Recorder<'_>,
        kept: &mut Kept,
        Turn { sections, index, .. }: Turn<'_>,
    ) -> Result<Recorded> {
        let (plan, size) = (&self.scene.model, sections[index].size);
        let push_of = kept.push_of.get(plan, || {
            let grid = &plan.timeline.push_of;
            Ok(Target::default().upload(
                recorder,
                grid.size().as_uvec2(),
                TextureFormat::R32Uint,
                bytemuck::cast_slice(&grid.cells),
            ))
        })?;
        let pushes = &kept.pushes.upload(recorder, &self.pushes, 0)?;
        let marks = &kept.marks.upload(recorder, &self.marks, MARKS_PER_WALL * plan.walls.len())?;
        let backdrop = &kept.backdrop.inputs(recorder, self.prepared.backdrop.as_ref())?;
        let (sheet, bilinear) = (&self.sheet(sections[index]), &recorder.gpu.sampler(false));
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let [drawn, page] = kept
            .targets
            .each_mut()
            .map(|target| target.get(recorder.gpu, sections[0].size, TextureFormat::Rgba8Unorm, usage));

        recorder.fill(&WriteFloor { push_of, pushes, sheet }, &drawn, size);
        let blended = Raster { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..Raster::default() };
        let vertices = VERTICES_IN_MARK * self.marks.len() as u32;
        recorder
            .render_pass(WriteMarks::PROGRAM.entry, Attachments { colors: &[&drawn], depth: None, clear: None }, size)
            .draw(&WriteMarks { marks, sheet }, blended, move |raw| raw.draw(0..vertices, 0..1));
        recorder.fill(&WritePage { drawn: &drawn, sheet, backdrop, bilinear }, &page, size);
        Ok(Recorded { pixels: vec![Pixels::Texture(page)], demand: None })
    }
}

impl PlanPicture {
    fn sheet(&self, Section { origin, size }: Section) -> Sheet {
        let crop = self.prepared.crop;
        let (corner, visible) = drawing::view(&self.scene.model, self.scene.extent);
        let pixel = visible / UVec2::from(crop.picture.0).as_dvec2();
        Sheet {
            paper: drawing::PAPER.srgb(),
            factor: self.scene.settings.samples_a_side(),
            corner: (corner + (crop.origin + origin).as_dvec2() * pixel).as_vec2(),
            size: size.as_vec2(),
            pixel: pixel.max_element() as f32,
            time: drawing::growth_time(self.progress) as f32,
        }
    }
}

fn pushes(scene: &PlanScene) -> Vec<Push> {
    let colors = drawing::room_colors(&scene.model, &scene.settings.plan);
    let colors: Vec<_> = colors.into_iter().map(|color| Rgba::from_srgb(color).0).collect();
    let pushes = scene.model.timeline.pushes.iter().map(|push| Push {
        start: push.start as f32,
        end: push.end as f32,
        side: push.run.side as u32,
        color: colors[push.run.room as usize],
    });
    pushes.collect()
}

fn marks(scene: &PlanScene, progress: f64) -> Vec<Mark> {
    let mark = |mark: drawing::Mark| {
        let center = if let Figure::Arc(center) = mark.figure { Some(center.as_vec2()) } else { None };
        let [r, g, b, _] = Rgba::from_srgb(mark.color).0;
        Mark {
            ends: mark.ends.map(|end| end.as_vec2()),
            center: center.unwrap_or_default(),
            half_width: mark.width as f32 / 2.0,
            color: [r, g, b, u8::MAX * u8::from(center.is_some())],
        }
    };
    drawing::marks(&scene.model, &scene.settings.plan, progress).into_iter().map(mark).collect()
}
