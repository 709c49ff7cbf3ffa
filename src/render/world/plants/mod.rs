//! The plant as geometry: `lists` culls it, `draw` rasterizes its large parts, and `twigs.wgsl` finds the small ones.

mod draw;
mod lists;
mod planted;
mod values;

use glam::{UVec2, UVec4};
pub(super) use planted::Planted;
pub(super) use values::bounding_balls;

use super::{lens::Eye, visibility::Visibility};
use crate::{
    error::Result,
    fractal,
    gpu::{Download, Recorder, Workgroups},
    render::drawing::Room,
    shaders::world::{
        fire,
        light::daylight::Daylight,
        plants::{
            finding,
            lists::TWIGS,
            plant,
            solids::SPHERE,
            splat::WriteSplats,
            splat_rounds::{SplatRound, WriteSplatRound},
            twigs,
        },
    },
};
use draw::{Shapes, ShapesKept};
pub(super) use lists::Lists;
use lists::ListsKept;

#[derive(Default)]
pub(super) struct PlantsKept {
    lists: ListsKept,
    shapes: ShapesKept,
}

/// What every view of one recording draws the plant with.
pub(super) struct PlantPasses {
    pub(super) plant: plant::Inputs,
    pub(super) lists: Lists,
    shapes: Shapes,
    fire: fire::Inputs,
    daylight: Daylight,
    /// A bit for the solid of the branches, and one for that of the leaves.
    wood: u32,
    leaves: u32,
}

impl PlantsKept {
    /// No view has more than `largest` pixels.
    pub(super) fn passes(
        &mut self,
        recorder: &mut Recorder<'_>,
        model: &fractal::Plant,
        values: &plant::Inputs,
        fire: &fire::Inputs,
        daylight: &Daylight,
        largest: UVec2,
    ) -> Result<PlantPasses> {
        let shapes = self.shapes.get(recorder, model)?;
        let [wood, leaves] = [0, model.last_level()].map(|level| 1 << values::solid_number(&model.body(level).solid));
        Ok(PlantPasses {
            plant: values.clone(),
            lists: self.lists.get(recorder, model.last_level(), shapes.vertex_counts(), largest),
            shapes,
            fire: fire.clone(),
            daylight: *daylight,
            wood,
            leaves,
        })
    }

    /// `demand` is the longest that each list wanted to be.
    pub(super) fn make_room(&mut self, demand: UVec4) -> Room {
        self.lists.make_room(demand)
    }
}

impl PlantPasses {
    /// Leaves the nearness of what `eye` sees in `seen`, and no identities worth reading.
    pub(super) fn draw_depth(&self, recorder: &mut Recorder<'_>, eye: &Eye, seen: &Visibility) {
        self.lists.fill(recorder, &self.plant, eye);
        draw::record(recorder, self, eye, &[&seen.drawn], &seen.depth, false);
        self.splat(recorder, eye, seen, 1);
    }

    pub(super) fn draw_identities(&self, recorder: &mut Recorder<'_>, eye: &Eye, seen: &Visibility, has_grass: bool) {
        self.lists.fill(recorder, &self.plant, eye);
        let colors = [&seen.drawn, &seen.mesh_normals];
        draw::record(recorder, self, eye, &colors[..1 + usize::from(self.has_meshes())], &seen.depth, has_grass);
        self.splat(recorder, eye, seen, 2);
    }

    /// Without 64-bit atomics it takes `rounds`: one for nearness, and a second for identities.
    fn splat(&self, recorder: &mut Recorder<'_>, Eye { lens, .. }: &Eye, seen: &Visibility, rounds: u32) {
        let Self { plant, fire, lists, .. } = self;
        let twigs = &twigs::Inputs {
            invocations_per_twig: recorder.gpu.tuning.invocations_per_twig,
            tip_solids: self.leaves | 1 << SPHERE,
            wood_solids: self.wood,
            first_twig: TWIGS * lists.capacity,
            entries: lists.entries.clone(),
            arguments: lists.arguments.clone(),
        };
        let workgroups = Workgroups::Indirect(lists.arguments.clone(), Lists::arguments_offset(0, TWIGS));
        let (&Visibility { stride, ref samples, ref in_pairs, .. }, size) = (seen, lens.size.as_uvec2());
        seen.copy_to_samples(recorder, size);
        if recorder.gpu.has_wide_atomics {
            recorder.dispatch(&WriteSplats { stride: &stride, samples, twigs, plant, fire, lens }, workgroups);
            return seen.copy_to_pairs(recorder, size);
        }
        for is_second in 0..rounds {
            let splat_round = &SplatRound { stride, is_second };
            let kernel =
                WriteSplatRound { splat_round, words: samples, first_round: in_pairs, twigs, plant, fire, lens };
            recorder.dispatch(&kernel, workgroups.clone());
            seen.copy_to_pairs(recorder, size);
        }
    }

    /// For shading the twigs of the last view, or its large parts.
    pub(super) fn finding(&self, seen: &Visibility, is_for_twigs: bool) -> finding::Inputs {
        finding::Inputs {
            solids: self.wood | self.leaves | if is_for_twigs { 1 << SPHERE } else { draw::OTHER_SOLIDS },
            mesh_lists: if is_for_twigs { 0 } else { self.shapes.mesh_lists() },
            entries: self.lists.entries.clone(),
            mesh_normals: seen.mesh_normals.clone(),
        }
    }

    pub(super) fn has_meshes(&self) -> bool {
        self.shapes.mesh_lists() != 0
    }

    pub(super) fn capacity(&self) -> u32 {
        self.lists.capacity
    }

    pub(super) fn download_demand(&self, recorder: &mut Recorder<'_>) -> Download {
        recorder.download_buffer(&self.lists.demand, 0, size_of::<UVec4>() as u32, 1)
    }
}
