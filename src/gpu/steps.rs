//! A recording, as data. It is encoded only once it is whole, so that the pipelines it lacks are built side by side.

use glam::UVec2;
use wgpu::{LoadOp, Operations, StoreOp};

use super::{
    Bound, Gpu,
    pipelines::{Compute, Variant},
    timestamps::Timestamps,
};
use crate::shaders::lib::dispatch::{WORKGROUP_SIZE, WORKGROUPS_IN_ROW};

pub(super) enum Step {
    Dispatch(Call, Workgroups),
    Render(Pass),
    Copy(Box<dyn FnOnce(&mut wgpu::CommandEncoder)>),
    /// Ends a submit.
    Cut,
}

/// A pipeline, and what is at each of its bindings.
pub(super) struct Call {
    pub(super) variant: Variant,
    pub(super) bindings: Vec<(u32, Bound)>,
}

#[derive(Clone)]
pub(crate) enum Workgroups {
    /// Enough for this many invocations, as `dispatch.wgsl` numbers them.
    For(u32),
    Count(u32),
    /// The counts are in a buffer, at this offset.
    Indirect(wgpu::Buffer, u64),
}

/// Draws, once the pipeline and the bindings are set.
pub(super) type Draw = Box<dyn FnOnce(&mut wgpu::RenderPass<'_>)>;

pub(super) struct Pass {
    pub(super) label: &'static str,
    pub(super) colors: Vec<wgpu::TextureView>,
    pub(super) depth: Option<wgpu::TextureView>,
    pub(super) clear: Option<wgpu::Color>,
    pub(super) viewport: UVec2,
    pub(super) draws: Vec<(Call, Draw)>,
}

pub(super) struct Encoder<'a> {
    pub(super) raw: wgpu::CommandEncoder,
    /// What came before each cut.
    pub(super) earlier: Vec<wgpu::CommandBuffer>,
    timestamps: &'a mut Timestamps,
}

impl<'a> Encoder<'a> {
    pub(super) fn new(gpu: &Gpu, timestamps: &'a mut Timestamps) -> Self {
        Self { raw: gpu.device.create_command_encoder(&Default::default()), earlier: Vec::new(), timestamps }
    }

    pub(super) fn encode(&mut self, gpu: &mut Gpu, steps: Vec<Step>) {
        gpu.build_pipelines(steps.iter().flat_map(Step::calls).map(|call| &call.variant));
        let mut steps = steps.into_iter().peekable();
        while let Some(step) = steps.next() {
            match step {
                Step::Dispatch(call, workgroups) => {
                    // Dispatches of one program in a row share a pass, and so a timestamp.
                    let label = call.variant.program.entry;
                    let descriptor = wgpu::ComputePassDescriptor {
                        label: Some(label),
                        timestamp_writes: self.timestamps.for_compute(label),
                    };
                    let mut pass = self.raw.begin_compute_pass(&descriptor);
                    dispatch(gpu, &mut pass, call, workgroups);
                    while let Some(Step::Dispatch(call, workgroups)) = steps.next_if(|next| next.dispatches(label)) {
                        dispatch(gpu, &mut pass, call, workgroups);
                    }
                }
                Step::Render(pass) => self.render(gpu, pass),
                Step::Copy(copy) => copy(&mut self.raw),
                Step::Cut => {
                    let next = gpu.device.create_command_encoder(&Default::default());
                    self.earlier.push(std::mem::replace(&mut self.raw, next).finish());
                }
            }
        }
    }

    fn render(&mut self, gpu: &Gpu, Pass { label, colors, depth, clear, viewport, draws }: Pass) {
        let ops = Operations { load: clear.map_or(LoadOp::Load, LoadOp::Clear), store: StoreOp::Store };
        let color = |view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops });
        let depth_ops =
            Some(Operations { load: clear.map_or(LoadOp::Load, |_| LoadOp::Clear(0.0)), store: StoreOp::Store });
        let depth =
            depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None });
        let mut pass = self.raw.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &colors.iter().map(color).collect::<Vec<_>>(),
            depth_stencil_attachment: depth,
            timestamp_writes: self.timestamps.for_render(label),
            ..Default::default()
        });
        pass.set_viewport(0.0, 0.0, viewport.x as f32, viewport.y as f32, 0.0, 1.0);
        for (call, draw) in draws {
            let pipeline = gpu.render_pipeline(&call.variant);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &call.bind(gpu, &pipeline.get_bind_group_layout(0)), &[]);
            draw(&mut pass);
        }
    }
}

fn dispatch(gpu: &Gpu, pass: &mut wgpu::ComputePass<'_>, mut call: Call, workgroups: Workgroups) {
    let Compute { pipeline, bindings } = gpu.compute_pipeline(&call.variant);
    call.bindings.retain(|(binding, _)| bindings.contains(binding));
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &call.bind(gpu, &pipeline.get_bind_group_layout(0)), &[]);
    match workgroups {
        Workgroups::For(invocations) => {
            let count = invocations.div_ceil(WORKGROUP_SIZE);
            pass.dispatch_workgroups(count.min(WORKGROUPS_IN_ROW), count.div_ceil(WORKGROUPS_IN_ROW), 1);
        }
        Workgroups::Count(count) => pass.dispatch_workgroups(count, 1, 1),
        Workgroups::Indirect(buffer, offset) => pass.dispatch_workgroups_indirect(&buffer, offset),
    }
}

impl Step {
    fn calls(&self) -> Vec<&Call> {
        match self {
            Self::Dispatch(call, _) => vec![call],
            Self::Render(pass) => pass.draws.iter().map(|(call, _)| call).collect(),
            Self::Copy(_) | Self::Cut => Vec::new(),
        }
    }

    fn dispatches(&self, entry: &str) -> bool {
        matches!(self, Self::Dispatch(call, _) if call.variant.program.entry == entry)
    }
}

impl Call {
    fn bind(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let entries = self
            .bindings
            .iter()
            .map(|(binding, bound)| wgpu::BindGroupEntry { binding: *binding, resource: bound.resource() });
        let (label, entries) = (Some(self.variant.program.entry), &entries.collect::<Vec<_>>());
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries })
    }
}
