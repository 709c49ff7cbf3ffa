//! The plant as geometry: `lists` culls it, `draw` rasterizes its large parts, and `splat.wgsl` finds the small ones.

mod draw;
mod lists;
mod values;

use glam::{UVec2, UVec4};
pub(super) use values::values;

use super::{lens::Eye, visibility::Visibility};
use crate::{
    error::Result,
    fractal,
    gpu::{Download, Recorder, Workgroups},
    shaders::world::{
        fire,
        light::daylight::Daylight,
        plants::{
            finding,
            lists::TWIGS,
            plant,
            solids::SPHERE,
            splat::{Splatting, WriteSplats},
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

    /// `demand` is the longest that each list wanted to be. Returns whether there was too little room for that.
    pub(super) fn make_room(&mut self, demand: UVec4) -> Result<bool> {
        self.lists.make_room(demand)
    }
}

impl PlantPasses {
    /// Leaves the nearness of what `eye` sees in its texture.
    pub(super) fn draw_depth(&self, recorder: &mut Recorder<'_>, eye: &Eye, seen: &Visibility) {
        self.lists.fill(recorder, &self.plant, eye);
        draw::record(recorder, self, eye, &[&seen.nearness], &seen.depth, false);
        seen.load_nearness(recorder, eye.size());
        self.splat(recorder, eye, seen, false);
        seen.store_nearness(recorder, eye.size());
    }

    /// Leaves the identity of what `eye` sees in its texture.
    pub(super) fn draw_identities(&self, recorder: &mut Recorder<'_>, eye: &Eye, seen: &Visibility) {
        self.lists.fill(recorder, &self.plant, eye);
        let colors = [&seen.nearness, &seen.drawn_identities, &seen.mesh_normals];
        draw::record(recorder, self, eye, &colors[..2 + usize::from(self.has_meshes())], &seen.depth, true);
        seen.load_nearness(recorder, eye.size());
        seen.load_identities(recorder, eye.size());
        self.splat(recorder, eye, seen, false);
        seen.share_nearness(recorder, eye.size());
        self.splat(recorder, eye, seen, true);
        seen.store_identities(recorder, eye.size());
    }

    /// The first round finds nearness, and the second finds identities.
    fn splat(&self, recorder: &mut Recorder<'_>, eye: &Eye, seen: &Visibility, is_second_round: bool) {
        let Lists { entries, arguments, capacity, .. } = &self.lists;
        let kernel = WriteSplats {
            splatting: &Splatting {
                first_twig: TWIGS * capacity,
                stride: seen.stride,
                first_identity: seen.first_identity,
                is_second_round: is_second_round.into(),
            },
            invocations_per_twig: recorder.gpu.tuning.invocations_per_twig,
            tip_solids: self.leaves | 1 << SPHERE,
            wood_solids: self.wood,
            samples: &seen.samples,
            nearest: &seen.in_fours,
            plant: &self.plant,
            fire: &self.fire,
            entries,
            arguments,

            lens: &eye.lens,
        };
        recorder.dispatch(&kernel, Workgroups::Indirect(arguments, Lists::arguments_offset(0, TWIGS)));
    }

    /// For shading the twigs of the last view, or its large parts.
    pub(super) fn finding(&self, seen: &Visibility, is_for_twigs: bool) -> finding::Inputs {
        finding::Inputs {
            solids: self.wood | self.leaves | if is_for_twigs { 1 << SPHERE } else { draw::OTHER_SOLIDS },
            mesh_lists: if is_for_twigs { 0 } else { self.shapes.mesh_lists() },
            entries: self.lists.entries.clone(),
            nearness: seen.nearness.clone(),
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
