//! The lists of the parts that are in view, and the passes that fill them.
//!
//! Only the device knows how long they come out. So a frame is recorded with some room, and says when it comes back how
//! much it wanted. If that was more, it is drawn again: with more room, or if there can be none, with less detail.

use std::array::from_fn;

use glam::UVec2;
use wgpu::BufferUsages;

use crate::{
    gpu::{Layout, Recorder, Storage, Workgroups},
    render::{drawing::Room, world::eye::Eye},
    shaders::world::{
        identity::ENTRY_SHIFT,
        plants::{
            arguments::{Batching, WriteArguments},
            cull::{CULL_LANES, Round, WriteLists},
            lists::{Arguments, Entry, LISTS, QUEUE, TWIGS},
            plant,
            tally::{self, MAX_CULL_WORKGROUPS, Shelf, Tally},
        },
    },
};

/// A number for each list.
pub(in crate::render::world) type Lengths = [u32; LISTS as usize];
/// The longest that each list wanted to be, and the room that it had. Recordings in flight may differ in that.
pub(in crate::render::world) type Demand = [Lengths; 2];

/// A list starts with an entry for this many pixels, and at least `LEAST_ROOM`. At the default level of detail that is
/// enough for one plant at any depth.
const PIXELS_PER_ENTRY: u32 = 32;
const LEAST_ROOM: u32 = 10_240;
/// A workgroup's loop over more candidates than this would pass Mesa's limit.
const LONGEST_SHARE: u32 = 4096 * CULL_LANES;

#[derive(Default)]
pub(super) struct ListsKept {
    /// The most that has been wanted of each list, with some to spare, while instances had these vertex counts.
    wanted: (Lengths, Lengths),
    /// The most that all can have together.
    most: u32,
    entries: Storage,
    tally: Storage,
    arguments: Storage,
    demand: Storage,
}

pub(in crate::render::world) struct Lists {
    pub(in crate::render::world) entries: wgpu::Buffer,
    pub(in crate::render::world) demand: wgpu::Buffer,
    pub(in crate::render::world) tally: tally::Inputs,
    pub(super) arguments: wgpu::Buffer,
    pub(super) batching: Batching,
    /// For each level, the most slots that a kind has.
    slots: Vec<u32>,
}

fn fits(lengths: &Lengths, most: u32) -> bool {
    lengths.iter().map(|&length| u64::from(length)).sum::<u64>() <= most.into()
}

impl ListsKept {
    /// `vertices_each` is for one instance of each list, or 0 if it is not drawn. No view has more than `largest` pixels.
    pub(super) fn get(
        &mut self,
        recorder: &mut Recorder<'_>,
        slots: &[u32],
        vertices_each: Lengths,
        largest: UVec2,
    ) -> Lists {
        if self.wanted.1 != vertices_each {
            self.wanted = (Lengths::default(), vertices_each);
        }
        let (wanted, tuning) = (self.wanted.0, recorder.gpu.tuning);
        let most = tuning.most_entries.min(u32::MAX >> ENTRY_SHIFT);
        self.most = most;
        let in_batch =
            vertices_each.map(|vertices| tuning.vertices_per_submit.checked_div(vertices).unwrap_or(most).max(1));
        let usual = |list: usize| match vertices_each[list] > 0 || [QUEUE, TWIGS].contains(&(list as u32)) {
            true => {
                (largest.element_product() / PIXELS_PER_ENTRY).max(LEAST_ROOM).min(in_batch[list]).min(most / LISTS)
            }
            false => 0,
        };
        let room: Lengths =
            Some(from_fn(|list| wanted[list].max(usual(list)))).filter(|room| fits(room, most)).unwrap_or(wanted);
        let batches = (0..room.len()).map(|list| room[list].div_ceil(in_batch[list])).fold(1, u32::max);
        let shelves = from_fn(|list| Shelf {
            first: room[..list].iter().sum(),
            room: room[list],
            vertices_each: vertices_each[list],
            instances_in_batch: in_batch[list],
        });

        let mut get = |storage: &mut Storage, bytes: usize, usage| {
            storage.get(recorder.gpu, bytes as u64, BufferUsages::STORAGE | usage)
        };
        let lists = Lists {
            entries: get(&mut self.entries, room.iter().sum::<u32>() as usize * Entry::STRIDE, BufferUsages::VERTEX),
            arguments: get(&mut self.arguments, Lists::arguments_offset(batches, 0) as usize, BufferUsages::INDIRECT),
            tally: tally::Inputs { tally: get(&mut self.tally, Tally::STRIDE, BufferUsages::empty()), shelves },
            demand: get(&mut self.demand, size_of::<Demand>(), BufferUsages::empty()),
            batching: Batching {
                batches,
                levels: slots.len() as u32,
                invocations_per_twig: tuning.invocations_per_twig,
            },
            slots: slots.to_vec(),
        };
        recorder.upload_buffer(&lists.demand, bytemuck::cast_slice(&[Lengths::default(), room]));
        lists
    }

    pub(super) fn make_room(&mut self, [demand, room]: Demand) -> Room {
        if !fits(&demand, self.most) {
            return Room::Exhausted;
        }
        if demand.iter().zip(room).all(|(&wanted, room)| wanted <= room) {
            return Room::Enough;
        }
        let ample = from_fn(|list| self.wanted.0[list].max(demand[list] + demand[list] / 2));
        let spare = (self.most - demand.iter().sum::<u32>()) / LISTS;
        self.wanted.0 =
            Some(ample).filter(|room| fits(room, self.most)).unwrap_or(demand.map(|wanted| wanted + spare.min(wanted)));
        Room::Grown
    }
}

impl Lists {
    pub(super) fn arguments_offset(batch: u32, list: u32) -> u64 {
        u64::from(LISTS * batch + list) * Arguments::STRIDE as u64
    }

    pub(in crate::render::world) fn shelf(&self, list: u32) -> Shelf {
        self.tally.shelves[list as usize]
    }

    pub(in crate::render::world) fn fill(
        &self,
        recorder: &mut Recorder<'_>,
        plant: &plant::Inputs,
        Eye { lens, detail }: &Eye,
    ) {
        let Self { entries, tally, arguments, demand, batching, .. } = self;
        let mut candidates = plant.plant.sites;
        for (level, &slots) in (0..batching.levels).zip([&1].into_iter().chain(&self.slots)) {
            candidates = if level == 0 { candidates } else { candidates.min(self.shelf(QUEUE).room) * slots };
            let wide = candidates.div_ceil(CULL_LANES).min(recorder.gpu.tuning.cull_workgroups);
            let workgroups = wide.max(candidates.div_ceil(LONGEST_SHARE)).clamp(1, MAX_CULL_WORKGROUPS);
            for is_counting in (0..=u32::from(workgroups > 1)).rev() {
                let this_round = &Round { level, slots, workgroups, is_counting };
                let kernel = WriteLists { is_for_roots: level == 0, this_round, entries, tally, plant, lens, detail };
                recorder.dispatch(&kernel, Workgroups::Count(workgroups));
            }
        }
        recorder.dispatch(&WriteArguments { batching, arguments, demand, tally }, Workgroups::For(batching.batches));
    }
}
