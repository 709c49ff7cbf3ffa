//! A tile with more strokes than a shader may loop over gets a list for each block: exactly those that win there.

use glam::{UVec2, UVec4, Vec2, Vec4};

use super::bounds::{self, Contest, Points};
use crate::{
    lava::field::Stroke,
    scene::MAX_SAMPLES,
    shaders::flat::tiles::{BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS_IN_TILE, TILE},
};

/// No invocation reads a longer list, since Mesa silently ends loops that run too long. A block's winners always fit:
/// each pixel has one for heat at each sample, and one for each of three fields at its center.
pub(super) const MAX_LIST: usize = (BLOCK_WIDTH * BLOCK_HEIGHT * (MAX_SAMPLES + 3)) as usize;

#[derive(Default)]
pub(super) struct Blocks([Vec<u32>; BLOCKS_IN_TILE as usize]);

impl Blocks {
    /// `at` takes a place in the pixel, from 0 to 1, to the world.
    pub(super) fn add_winners<const N: usize>(
        &mut self,
        pixel: UVec2,
        contest: impl Contest<N>,
        strokes: &[Stroke],
        candidates: &[u32],
        samples: &[Vec2],
        at: impl Fn(Vec2) -> Vec2,
    ) {
        let winners = |places: &[Vec2]| {
            let points: [Vec2; 4] = std::array::from_fn(|lane| at(places[lane % places.len()]));
            let points = Points { x: points.map(|point| point.x).into(), y: points.map(|point| point.y).into() };
            let mut best = [(Vec4::NEG_INFINITY, Vec4::ZERO); N];
            for &index in candidates {
                for (value, (most, winner)) in
                    bounds::at_points(contest, &strokes[index as usize], points).into_iter().zip(&mut best)
                {
                    *winner = Vec4::select(value.cmpgt(*most), Vec4::splat(f32::from_bits(index)), *winner);
                    *most = most.max(value);
                }
            }
            best.map(|(_, winner)| bytemuck::cast::<_, UVec4>(winner))
        };
        let block = pixel % TILE / UVec2::new(BLOCK_WIDTH, BLOCK_HEIGHT);
        let list = &mut self.0[(block.y * TILE / BLOCK_WIDTH + block.x) as usize];
        list.extend(winners(&[Vec2::splat(0.5)]).map(|winner| winner.x));
        list.extend(samples.chunks(4).flat_map(|group| winners(group)[0].to_array()));
    }

    /// Returns the length that each list was given.
    pub(super) fn append_to(mut self, lists: &mut Vec<u32>) -> u32 {
        for block in &mut self.0 {
            block.sort_unstable();
            block.dedup();
        }
        let longest = self.0.iter().map(Vec::len).max().unwrap_or(0);
        for block in self.0 {
            // Any stroke pads a list harmlessly, since the fields are maxima over all of them.
            lists.extend(block.into_iter().chain(std::iter::repeat(0)).take(longest));
        }
        longest as u32
    }
}
