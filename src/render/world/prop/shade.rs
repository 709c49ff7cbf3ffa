//! Shades a prop's samples: their rock once for a view, and from that each map.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::PropPasses;
use crate::{
    gpu::{Gpu, Recorder, Target, Workgroups},
    render::{prop::Inputs, world::stage::Stage},
    shaders::world::{
        ground::{quads, seen},
        lens::Lens,
        prop::{shade::WriteLitProp, still::WriteStillProp},
    },
};

#[derive(Default)]
pub(in crate::render::world) struct StillKept([Target; 2]);

/// What no crack changes, for each group of samples.
pub(in crate::render::world) struct Still {
    rocks: wgpu::TextureView,
    bearings: wgpu::TextureView,
}

/// The samples that a pass goes through.
pub(in crate::render::world) struct Walk<'a> {
    pub(in crate::render::world) quads: quads::Inputs,
    pub(in crate::render::world) seen: &'a seen::Inputs,
    pub(in crate::render::world) lens: &'a Lens,
    pub(in crate::render::world) workgroups: Workgroups,
}

impl StillKept {
    pub(in crate::render::world) fn get(&mut self, gpu: &mut Gpu, samples: UVec2) -> Still {
        let get =
            |target: &mut Target| target.get(gpu, samples, TextureFormat::Rgba32Uint, TextureUsages::STORAGE_BINDING);
        let [rocks, bearings] = self.0.each_mut().map(get);
        Still { rocks, bearings }
    }
}

impl Still {
    pub(in crate::render::world) fn find(&self, recorder: &mut Recorder<'_>, prop: &PropPasses, walk: Walk<'_>) {
        let (Self { rocks, bearings }, Walk { ref quads, seen, lens, workgroups }) = (self, walk);
        let PropPasses { inputs: Inputs { hull, joints, paints, flow, site, pattern, substance, .. }, pose, .. } = prop;
        let kernel = WriteStillProp {
            rocks,
            bearings,
            quads,
            seen,
            lens,
            pose,
            hull,
            joints,
            paints,
            flow,
            site,
            pattern,
            substance,
        };
        recorder.dispatch(&kernel, workgroups);
    }

    /// `shown` is a map's bit.
    pub(in crate::render::world) fn shade(
        &self,
        recorder: &mut Recorder<'_>,
        Stage { daylight, shadow, lamps, .. }: &Stage<'_>,
        prop: &PropPasses,
        walk: Walk<'_>,
        shown: u32,
    ) {
        let (Self { rocks, bearings }, Walk { ref quads, seen, lens, workgroups }) = (self, walk);
        let PropPasses {
            inputs: Inputs { hull, fields, flow, site, look, pattern, substance, ramp, .. }, pose, ..
        } = prop;
        let kernel = WriteLitProp {
            shown,
            rocks,
            bearings,
            quads,
            seen,
            lens,
            pose,
            hull,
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
}
