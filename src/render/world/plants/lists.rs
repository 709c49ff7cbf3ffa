//! The lists of the parts that are in view, and the passes that fill them.
//!
//! Only the device knows how long they come out. So a frame is recorded with some room, and says when it comes back how
//! much it wanted. If that was more, it is drawn again: with more room, or if there can be none, with less detail.

use glam::{UVec2, UVec3, UVec4};
use wgpu::BufferUsages;

use crate::{
    gpu::{Layout, Recorder, Storage, Workgroups},
    render::{drawing::Room, world::lens::Eye},
    shaders::world::plants::{
        arguments::{Batching, WriteArguments},
        cull::{CULL_LANES, Round, WriteLists},
        lists::{Arguments, Entry, LISTS},
        plant::{self, CHILDREN},
        tally::{MAX_CULL_WORKGROUPS, Tally},
    },
};

/// Lists start with an entry for this many pixels, and at least `LEAST_CAPACITY`. At the default level of detail that
/// is enough at any depth.
const PIXELS_PER_ENTRY: u32 = 32;
const LEAST_CAPACITY: u32 = 10_240;

#[derive(Default)]
pub(super) struct ListsKept {
    /// The most that has been wanted of each list, with some to spare, while instances had these vertex counts.
    wanted: (UVec4, UVec3),
    /// What the last recording had, and the most that any can.
    room: UVec4,
    most: u32,
    entries: Storage,
    tally: Storage,
    arguments: Storage,
    demand: Storage,
}

pub(in crate::render::world) struct Lists {
    pub(in crate::render::world) entries: wgpu::Buffer,
    pub(in crate::render::world) demand: wgpu::Buffer,
    pub(super) arguments: wgpu::Buffer,
    tally: wgpu::Buffer,
    /// Of each list.
    pub(super) capacity: u32,
    pub(super) batching: Batching,
    last_level: u32,
}

impl ListsKept {
    /// `vertices_each` is for one instance of each list that is drawn, and no view has more than `largest` pixels.
    pub(super) fn get(
        &mut self,
        recorder: &mut Recorder<'_>,
        last_level: u32,
        vertices_each: UVec3,
        largest: UVec2,
    ) -> Lists {
        if self.wanted.1 != vertices_each {
            self.wanted = (UVec4::ZERO, vertices_each);
        }
        let (wanted, tuning) = (self.wanted.0, recorder.gpu.tuning);
        self.most = tuning.longest_list;
        let capacity =
            (largest.element_product() / PIXELS_PER_ENTRY).max(wanted.max_element()).max(LEAST_CAPACITY).min(self.most);
        let in_batch = (tuning.vertices_per_submit / vertices_each).max(UVec3::ONE);
        let batches_of = ((wanted.truncate() + in_batch - 1) / in_batch).max(UVec3::ONE);
        let batches = batches_of.max_element();
        self.room = (in_batch * batches_of).extend(capacity).min(UVec4::splat(capacity));

        let mut get = |storage: &mut Storage, bytes: usize, usage| {
            storage.get(recorder.gpu, bytes as u64, BufferUsages::STORAGE | usage)
        };
        let lists = Lists {
            entries: get(&mut self.entries, (LISTS * capacity) as usize * Entry::STRIDE, BufferUsages::VERTEX),
            arguments: get(&mut self.arguments, Lists::arguments_offset(batches, 0) as usize, BufferUsages::INDIRECT),
            tally: get(&mut self.tally, Tally::STRIDE, BufferUsages::empty()),
            demand: get(&mut self.demand, UVec4::STRIDE, BufferUsages::empty()),
            capacity,
            batching: Batching {
                vertices_each: vertices_each.extend(0),
                instances_in_batch: in_batch.extend(0),
                room: self.room,
                batches,
                invocations_per_twig: tuning.invocations_per_twig,
            },
            last_level,
        };
        recorder.zero(&lists.demand, lists.demand.size());
        lists
    }

    pub(super) fn make_room(&mut self, demand: UVec4) -> Room {
        if demand.max_element() > self.most {
            return Room::Exhausted;
        }
        if demand.cmple(self.room).all() {
            return Room::Enough;
        }
        self.wanted.0 = self.wanted.0.max(demand + demand / 2).min(UVec4::splat(self.most));
        Room::Grown
    }
}

impl Lists {
    pub(super) fn arguments_offset(batch: u32, list: u32) -> u64 {
        u64::from(LISTS * batch + list) * Arguments::STRIDE as u64
    }

    pub(in crate::render::world) fn fill(
        &self,
        recorder: &mut Recorder<'_>,
        plant: &plant::Inputs,
        Eye { lens, detail }: &Eye,
    ) {
        let Self { entries, tally, arguments, demand, capacity, .. } = self;
        for level in 0..=self.last_level {
            let most = recorder.gpu.tuning.cull_workgroups.min(MAX_CULL_WORKGROUPS);
            let workgroups = CHILDREN.pow(level).div_ceil(CULL_LANES).min(most);
            for is_counting in (0..=u32::from(workgroups > 1)).rev() {
                let this_round = &Round { level, workgroups, is_counting, capacity: *capacity };
                recorder.dispatch(
                    &WriteLists { this_round, entries, tally, plant, lens, detail },
                    Workgroups::Count(workgroups),
                );
            }
        }
        let batching = &self.batching;
        recorder.dispatch(
            &WriteArguments { batching, arguments, demand, tally, plant },
            Workgroups::For(self.batching.batches),
        );
    }
}
