//! Plants as geometry: `lists` culls them, `draw` rasterizes their large parts, and `twigs.wgsl` finds the small ones.

mod bark;
mod draw;
mod lists;
mod planted;
mod sizes;
mod table;
mod values;

use glam::{UVec2, Vec3};
pub(super) use planted::Planted;
pub(super) use values::{Values, ValuesKept};

use super::{eye::Eye, visibility::Visibility};
use crate::{
    error::Result,
    gpu::{Recorder, Staged, Workgroups},
    render::drawing::Room,
    shaders::world::{
        fire,
        ground::turf::Woods,
        light::daylight::Daylight,
        plants::{
            finding,
            lists::{FIRST_MESH_LIST, TWIGS},
            plant,
            solids::{self, LIMB, NO_SOLID},
            splat::WriteSplats,
            splat_rounds::{SplatRound, WriteSplatRound},
            twigs,
        },
    },
};
use draw::{Shapes, ShapesKept};
use lists::ListsKept;
pub(super) use lists::{Demand, Lengths, Lists};
use table::Uses;
use values::CardsKept;

/// A bit for each solid that rays are cast at.
const RAY_CAST: u32 = (1 << LIMB) - 1;

#[derive(Default)]
pub(super) struct PlantsKept {
    lists: ListsKept,
    shapes: ShapesKept,
    values: ValuesKept,
    cards: CardsKept,
}

/// What every view of one recording draws the plants with.
pub(super) struct PlantPasses {
    pub(super) plant: plant::Inputs,
    pub(super) cards: solids::Inputs,
    pub(super) lists: Lists,
    /// Centers and radii that hold all that is drawn.
    pub(super) bounds: Vec<(Vec3, f32)>,
    pub(super) woods: Woods,
    shapes: Shapes,
    fire: fire::Inputs,
    daylight: Daylight,
    bilinear: wgpu::Sampler,
    uses: Uses,
}

impl PlantsKept {
    /// No view has more than `largest` pixels.
    pub(super) fn passes(
        &mut self,
        recorder: &mut Recorder<'_>,
        values: &Values,
        fire: &fire::Inputs,
        daylight: &Daylight,
        largest: UVec2,
    ) -> Result<PlantPasses> {
        let shapes = self.shapes.get(recorder, &values.uses)?;
        Ok(PlantPasses {
            plant: self.values.upload(recorder, values)?,
            cards: self.cards.upload(recorder, &values.uses.cards),
            lists: self.lists.get(recorder, &values.uses.slots, shapes.vertex_counts(), largest),
            bounds: values.bounds.clone(),
            woods: values.woods,
            shapes,
            fire: fire.clone(),
            daylight: *daylight,
            bilinear: recorder.gpu.sampler(false),
            uses: values.uses.clone(),
        })
    }

    pub(super) fn make_room(&mut self, demand: Demand) -> Room {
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
    fn splat(&self, recorder: &mut Recorder<'_>, Eye { lens, detail }: &Eye, seen: &Visibility, rounds: u32) {
        let Self { plant, fire, lists, cards: solids, bilinear, .. } = self;
        let twigs = &twigs::Inputs {
            invocations_per_twig: recorder.gpu.tuning.invocations_per_twig,
            tip_solids: self.uses.tips & RAY_CAST,
            bearer_solids: self.uses.bearers,
            first_twig: lists.shelf(TWIGS).first,
            entries: lists.entries.clone(),
            arguments: lists.arguments.clone(),
        };
        let workgroups = Workgroups::Indirect(lists.arguments.clone(), Lists::arguments_offset(0, TWIGS));
        let (&Visibility { stride, ref samples, ref in_pairs, .. }, size) = (seen, lens.size.as_uvec2());
        seen.copy_to_samples(recorder, size);
        if recorder.gpu.has_wide_atomics {
            recorder.dispatch(
                &WriteSplats { stride: &stride, samples, twigs, plant, fire, lens, detail, solids, bilinear },
                workgroups,
            );
            return seen.copy_to_pairs(recorder, size);
        }
        for is_second in 0..rounds {
            let splat_round = &SplatRound { stride, is_second };
            let kernel = WriteSplatRound {
                splat_round,
                words: samples,
                first_round: in_pairs,
                twigs,
                plant,
                fire,
                lens,
                detail,
                solids,
                bilinear,
            };
            recorder.dispatch(&kernel, workgroups.clone());
            seen.copy_to_pairs(recorder, size);
        }
    }

    /// For shading the last view.
    pub(super) fn finding(&self, seen: &Visibility) -> finding::Inputs {
        finding::Inputs {
            solids: (self.uses.tips | self.uses.bearers) & !(1 << NO_SOLID),
            has_meshes: self.has_meshes(),
            first_mesh: self.lists.shelf(FIRST_MESH_LIST).first,
            first_twig: self.lists.shelf(TWIGS).first,
            entries: self.lists.entries.clone(),
            mesh_normals: seen.mesh_normals.clone(),
        }
    }

    pub(super) fn has_meshes(&self) -> bool {
        !self.uses.meshes.is_empty()
    }

    /// A bit for each.
    pub(super) fn materials(&self) -> u32 {
        self.uses.materials
    }

    fn ray_cast_solids(&self) -> u32 {
        (self.uses.tips | self.uses.bearers) & RAY_CAST
    }

    pub(super) fn download_demand(&self, recorder: &mut Recorder<'_>) -> Staged {
        recorder.download_buffer(&self.lists.demand, 0, size_of::<Demand>() as u32, 1)
    }
}
