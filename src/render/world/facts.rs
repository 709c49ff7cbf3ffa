//! The maps that cannot be averaged: depth, motion and identity.

use glam::UVec2;

use super::{shade::View, stage::Stage};
use crate::{
    gpu::{Recorder, Storage, Workgroups},
    render::post::planes::Planes,
    shaders::{
        post::planes::MOTION,
        world::{
            ground::measure::WriteGroundFacts,
            lens::Lens,
            plants::{
                lists::TWIGS,
                measure::{WritePlantFacts, WritePlantMotion},
                plant,
            },
        },
    },
};

/// What is noted of a plant's pixel.
const MARK_BYTES: u64 = 16;

#[derive(Default)]
pub(super) struct FactsKept {
    planes: Storage,
    marks: Storage,
}

/// The camera and the plant in the next frame.
pub(super) struct Next<'a> {
    pub(super) lens: Lens,
    pub(super) plant: Option<&'a plant::Inputs>,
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
    ) -> Planes {
        let (Stage { above, daylight, .. }, View { lens, layers, .. }) = (stage, view);
        let drawn = Planes::new(recorder, &mut self.planes, maps, lens.pixels(), largest);
        let (planes, seen, next_lens) = (&drawn.inputs, &view.ground.inputs, &next.lens);
        let kernel = WriteGroundFacts {
            has_meadow: !stage.has_lava && !stage.backdrop.has_backdrop,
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
        if let Some(plants) = stage.plants {
            let bytes = MARK_BYTES * u64::from(largest.element_product());
            let marks = &self.marks.get(recorder.gpu, bytes, wgpu::BufferUsages::STORAGE);
            let (first_twig, finding) = (&(TWIGS * plants.capacity()), &plants.finding(&view.plant.0, false));
            let workgroups = Workgroups::For(layers.occupied.size.element_product());
            let kernel =
                WritePlantFacts { plant: &plants.plant, first_twig, finding, marks, layers, planes, seen, lens };
            recorder.dispatch(&kernel, workgroups.clone());
            if let Some(plant) = next.plant.filter(|_| maps & MOTION != 0) {
                recorder.dispatch(&WritePlantMotion { plant, marks, layers, planes, lens, next_lens }, workgroups);
            }
        }
        drawn
    }
}
