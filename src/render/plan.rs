//! Draws a floor plan: `floor.wgsl` floods the rooms with color, and `marks.wgsl` inks the walls over them.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use wgpu::{TextureFormat, TextureUsages};

use super::{
    Drawn, backdrop,
    sections::{self, Section},
};
use crate::{
    color::Rgba,
    error::Result,
    frame::{Frame, Moment},
    gpu::{Binding, Gpu, Kernel, Readback, Table, shaders},
    map::Layer,
    plan::drawing::{self, Figure},
    scene::PlanScene,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sheet {
    paper: Vec3,
    factor: u32,
    corner: Vec2,
    size: Vec2,
    pixel: f32,
    time: f32,
    _padding: Vec2,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Push {
    start: f32,
    end: f32,
    side: u32,
    color: [u8; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Mark {
    ends: [Vec2; 2],
    center: Vec2,
    half_width: f32,
    /// Alpha is 1 for an arc.
    color: [u8; 4],
}

/// One scene's textures on the device.
pub(super) struct Stage {
    sections: Vec<Section>,
    push_of: wgpu::TextureView,
    pushes: wgpu::TextureView,
    marks: Table,
    backdrop: wgpu::TextureView,
    /// The drawing alone, and then on its paper.
    targets: [wgpu::TextureView; 2],
    readback: Readback,
}

impl Stage {
    pub(super) fn new(gpu: &Gpu, scene: &PlanScene) -> Result<Self> {
        let timeline = &scene.model.timeline;
        let size = timeline.push_of.size().as_uvec2();
        let push_of = gpu.texture("push_of", size, TextureFormat::R32Uint, TextureUsages::COPY_DST);
        gpu.upload(&push_of, 0, size, bytemuck::cast_slice(&timeline.push_of.cells));
        let colors = drawing::room_colors(&scene.model, &scene.settings.plan);
        let pushes = timeline.pushes.iter().map(|push| Push {
            start: push.start as f32,
            end: push.end as f32,
            side: push.run.side as u32,
            color: Rgba::from_srgb(colors[push.run.room as usize]).0,
        });
        let sections = sections::split(scene.crop.size.0.into(), sections::MAX_SIDE);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Ok(Self {
            push_of,
            pushes: Table::default().upload(gpu, &pushes.collect::<Vec<_>>())?,
            marks: Table::default(),
            backdrop: backdrop::upload(gpu, scene.backdrop.as_deref()),
            targets: ["drawn", "picture"]
                .map(|label| gpu.texture(label, sections[0].size, TextureFormat::Rgba8Unorm, usage)),
            readback: Readback::new(gpu, sections[0].size),
            sections,
        })
    }

    pub(super) fn draw(&mut self, gpu: &Gpu, scene: &PlanScene, moment: Moment) -> Result<Drawn> {
        let PlanScene { settings, model: plan, crop, .. } = scene;
        let marks = marks(scene, moment.progress);
        let table = self.marks.upload(gpu, &marks)?;
        let [drawn, picture] = &self.targets;
        let (corner, visible) = drawing::view(plan, settings.size.extent());
        let pixel = visible / UVec2::from(crop.picture.0).as_dvec2();

        let mut frame = Frame::blank(crop.size, scene.format_of(Layer::COLOR));
        for &Section { origin, size } in &self.sections {
            let sheet = gpu.uniform(&Sheet {
                corner: (corner + (crop.origin + origin).as_dvec2() * pixel).as_vec2(),
                size: size.as_vec2(),
                pixel: pixel.max_element() as f32,
                time: drawing::growth_time(moment.progress) as f32,
                factor: settings.samples_a_side(),
                paper: drawing::PAPER.srgb(),
                _padding: Vec2::ZERO,
            });
            let bindings = [
                Binding::buffer("sheet", &sheet),
                Binding::texture("push_of", &self.push_of),
                Binding::texture("pushes", &self.pushes),
                Binding::texture("marks", &table),
                Binding::texture("drawn", drawn),
                Binding::texture("backdrop", &self.backdrop),
                Binding::sampler("bilinear", &gpu.sampler),
            ];
            let constants = &[("HAS_BACKDROP", scene.backdrop.is_some().into())];
            let floor = |entry| Kernel { shader: shaders::FLOOR, entry, constants };
            let mut passes = gpu.passes();
            passes.fill(floor("flood"), &bindings, drawn, size)?;
            let ink = Kernel { shader: shaders::MARKS, entry: "ink", constants: &[] };
            passes.blend_quads(ink, &bindings, drawn, size, marks.len() as u32)?;
            passes.fill(floor("mount"), &bindings, picture, size)?;
            self.readback.finish(passes, picture, size, &mut frame, origin)?;
        }
        Ok(Drawn { frames: vec![(Layer::COLOR, frame)], readback: std::mem::take(&mut self.readback.spent) })
    }
}

fn marks(scene: &PlanScene, progress: f64) -> Vec<Mark> {
    let params = &scene.settings.plan;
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
    drawing::marks(&scene.model, params, progress).into_iter().map(mark).collect()
}

#[test]
fn structs_match_their_wgsl_twins() {
    crate::gpu::tests::assert_layout!(shaders::FLOOR, "Sheet", Sheet { paper, factor, corner, size, pixel, time });
}
