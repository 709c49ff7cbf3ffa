//! The maps that cannot be averaged: depth, motion and identity.

use glam::UVec2;

use super::{
    plants::{Values, ValuesKept},
    prop::PropPasses,
    shade::View,
    stage::Stage,
};
use crate::{
    error::Result,
    gpu::{Recorder, Storage, Workgroups},
    render::{post::planes::Planes, prop},
    shaders::{
        post::planes::MOTION,
        world::{
            ground::measure::WriteGroundFacts,
            lens::Lens,
            plants::measure::{WritePlantFacts, WritePlantMotion},
            prop::measure::WritePropFacts,
        },
    },
};

/// What is noted of a plant's pixel.
const MARK_BYTES: u64 = 16;

#[derive(Default)]
pub(super) struct FactsKept {
    planes: Storage,
    marks: Storage,
    next: ValuesKept,
}

/// The camera and the plant in the next frame.
pub(super) struct Next<'a> {
    pub(super) lens: Lens,
    pub(super) plant: Option<&'a Values>,
}

impl FactsKept {
    /// `maps` are bits. No section has more than `largest` pixels.
    pub(super) fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        stage: &Stage<'_>,
        view: &View,
        next: &Next<'_>,
        maps: u32,
        largest: UVec2,
    ) -> Result<Planes> {
        let (Stage { above, daylight, .. }, View { lens, layers, .. }) = (stage, view);
        let drawn = Planes::new(recorder, &mut self.planes, maps, lens.pixels(), largest);
        let (planes, seen, next_lens) = (&drawn.inputs, &view.ground.inputs, &next.lens);
        let kernel = WriteGroundFacts {
            has_meadow: stage.has_meadow(),
            slab_poses: &above.slab_poses,
            flow: &above.flow,
            pattern: &above.pattern,
            terrain: &above.terrain,
            planes,
            seen,
            lens,
            next_lens,
            daylight,
        };
        recorder.dispatch(&kernel, Workgroups::For(lens.pixels().element_product()));
        if let Some(PropPasses { inputs, pose, .. }) = &stage.prop {
            let prop::Inputs { hull, joints, paints, fields, flow, site, look, pattern, substance, ramp } = inputs;
            let kernel = WritePropFacts {
                planes,
                seen,
                lens,
                next_lens,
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
            };
            recorder.dispatch(&kernel, Workgroups::For(lens.pixels().element_product()));
        }
        if let Some(plants) = stage.plants {
            let bytes = MARK_BYTES * u64::from(largest.element_product());
            let marks = &self.marks.get(recorder.gpu, bytes, wgpu::BufferUsages::STORAGE);
            let finding = &plants.finding(&view.plant.0);
            let workgroups = Workgroups::For(layers.occupied.size.element_product());
            let kernel = WritePlantFacts { plant: &plants.plant, finding, marks, layers, planes, seen, lens };
            recorder.dispatch(&kernel, workgroups.clone());
            if let Some(values) = next.plant.filter(|_| maps & MOTION != 0) {
                let plant = &self.next.upload(recorder, values)?;
                recorder
                    .dispatch(&WritePlantMotion { plant, finding, marks, layers, planes, lens, next_lens }, workgroups);
            }
        }
        Ok(drawn)
    }
}
