//! A coarse grid of what feeds the plants' flames, and a forest's smoke: burning leaves, carried upward.

use glam::{IVec2, IVec3, UVec2, UVec3, Vec2, Vec3, Vec3Swizzles};

use crate::{
    color::byte,
    render::world::fire::{Burning, Torch},
    shaders::world::{
        air::flames::{self, FUEL_LEVELS, FUEL_LEVELS_IN_ROW, HIGHEST_LEAP, SWAY},
        light::daylight::Daylight,
    },
};

/// The cells along a level's side: for one plant, and for a forest.
const SIDES: [u32; 2] = [32, 96];
/// How tall flames stand over their fuel at a strength of 1, and the room round the plant, in world units.
const FLAME_HEIGHTS: [f32; 2] = [0.95, 2.2];
const ROOM: f32 = 0.55;
/// How much one burning clump feeds the cell that it is in.
const RICHNESS: f32 = 0.55;
/// A forest's smoke: how high it rises, and the share that is left of it after each unit of that.
const SMOKE_HEIGHT: f32 = 9.0;
const SMOKE_KEPT: f32 = 0.97;

pub(super) struct Fuel {
    pub(super) bounds: flames::Fuel,
    /// As `flames.wgsl` reads them.
    pub(super) texels: Vec<[u8; 4]>,
}

struct Grid {
    side: u32,
    low: Vec3,
    cell_size: Vec3,
}

/// Level by level, from the bottom.
fn cells(low: UVec3, high: UVec3) -> impl Iterator<Item = UVec3> {
    let level = move |y| (low.z..high.z).flat_map(move |z| (low.x..high.x).map(move |x| UVec3::new(x, y, z)));
    (low.y..high.y).flat_map(level)
}

impl Grid {
    fn index(&self, cell: UVec3) -> usize {
        let [row, column] = [cell.y / FUEL_LEVELS_IN_ROW, cell.y % FUEL_LEVELS_IN_ROW].map(|level| level * self.side);
        ((row + cell.z) * FUEL_LEVELS_IN_ROW * self.side + column + cell.x) as usize
    }

    /// The outermost cells stay empty, since they stand for all that is beyond.
    fn inner(&self, cell: IVec3) -> UVec3 {
        cell.clamp(IVec3::ONE, UVec3::new(self.side, FUEL_LEVELS, self.side).as_ivec3() - 1).as_uvec3()
    }

    fn gathered(&self, torches: &[Torch], share: impl Fn(&Torch) -> f32) -> Vec<f32> {
        let mut sums = vec![0.0; (self.side * self.side * FUEL_LEVELS) as usize];
        for torch in torches.iter().filter(|torch| share(torch) > 0.0) {
            let radius = (torch.radius / self.cell_size).max(Vec3::splat(1.2));
            let middle = (torch.position - self.low) / self.cell_size - 0.5;
            let [low, high] = [(middle - radius).ceil().as_ivec3(), (middle + radius).as_ivec3() + 1];
            for cell in cells(self.inner(low), self.inner(high)) {
                let nearness = 1.0 - ((cell.as_vec3() - middle) / radius).length_squared();
                sums[self.index(cell)] += RICHNESS * torch.weight * share(torch) * nearness.max(0.0);
            }
        }
        sums
    }

    /// Fills two channels of `texels`. A cell has at least what `carried` brings it from the level below.
    fn rise(&self, mut sums: Vec<f32>, texels: &mut [[u8; 4]], channel: usize, carried: impl Fn(&[f32], UVec3) -> f32) {
        for cell in cells(self.inner(IVec3::MIN), self.inner(IVec3::MAX)) {
            let (own, below) = (self.index(cell), cell - UVec3::Y);
            sums[own] = (sums[own] / (1.0 + sums[own])).max(carried(&sums, below));
            (texels[own][channel], texels[self.index(below)][channel + 1]) = (byte(sums[own]), byte(sums[own]));
        }
    }

    /// Marks the cells whose flames may find fuel, in the last two channels.
    fn mark_reach(&self, texels: &mut [[u8; 4]]) {
        let all = || cells(UVec3::ZERO, UVec3::new(self.side, FUEL_LEVELS, self.side));
        let mut is_reached: Vec<bool> = texels.iter().map(|texel| texel[0] > 0).collect();
        let reach = (Vec3::new(SWAY, HIGHEST_LEAP, SWAY) / self.cell_size).ceil().as_ivec3();
        for (axis, back, forth) in [(IVec3::X, reach.x, reach.x), (IVec3::Z, reach.z, reach.z), (IVec3::Y, 0, reach.y)]
        {
            let last = UVec3::new(self.side, FUEL_LEVELS, self.side).as_ivec3() - 1;
            let mut spread = vec![false; is_reached.len()];
            for cell in all().filter(|&cell| is_reached[self.index(cell)]) {
                let near = (-back..=forth).map(|steps| (cell.as_ivec3() + steps * axis).clamp(IVec3::ZERO, last));
                near.for_each(|near| spread[self.index(near.as_uvec3())] = true);
            }
            is_reached = spread;
        }
        for cell in all() {
            let both = [cell, cell.with_y((cell.y + 1).min(FUEL_LEVELS - 1))];
            texels[self.index(cell)][2..]
                .copy_from_slice(&both.map(|cell| u8::from(is_reached[self.index(cell)]) * 255));
        }
    }
}

impl Fuel {
    /// A forest's smoke drifts by `wind` for each unit that it rises.
    pub(super) fn new(burning: &Burning, daylight: &Daylight, strength: f32, wind: Option<Vec2>) -> Self {
        let (side, height) =
            (SIDES[usize::from(wind.is_some())], FLAME_HEIGHTS[usize::from(wind.is_some())] * strength);
        let (reach, headroom) = (daylight.crown_radius + ROOM, wind.map_or(height, |_| SMOKE_HEIGHT));
        let low = Vec3::new(-reach, daylight.ground_height, -reach);
        let high = Vec3::new(reach, daylight.crown_top + ROOM + headroom, reach);
        let grid = Grid { side, low, cell_size: (high - low) / UVec3::new(side, FUEL_LEVELS, side).as_vec3() };

        let fuel = grid.gathered(&burning.torches, |torch| strength.min(1.0) * torch.blaze);
        let mut texels = vec![[0; 4]; fuel.len()];
        grid.rise(fuel, &mut texels, 0, |fuel, below| fuel[grid.index(below)] - 0.7 * grid.cell_size.y / height);
        if let Some(wind) = wind {
            let (kept, drift) = (SMOKE_KEPT.powf(grid.cell_size.y), wind * grid.cell_size.y / grid.cell_size.xz());
            grid.rise(grid.gathered(&burning.torches, |torch| 0.6 * torch.smoke), &mut texels, 2, |smoke, below| {
                let step = (drift * (below.y + 1) as f32).round() - (drift * below.y as f32).round();
                let at = |way: IVec2| {
                    let from = grid.inner(below.as_ivec3() + (way - step.as_ivec2()).extend(0).xzy());
                    smoke[grid.index(from.with_y(below.y))]
                };
                let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(at);
                let spread = (around.iter().sum::<f32>() + around.into_iter().fold(0.0, f32::max)) / 5.0;
                // It has all gone by the top.
                spread * kept * (0.25 * (FUEL_LEVELS - 1 - below.y) as f32).min(1.0).sqrt()
            });
        } else {
            grid.mark_reach(&mut texels);
        }
        Self { bounds: flames::Fuel { low, high, side: side as f32 }, texels }
    }

    pub(super) fn is_of_forest(&self) -> bool {
        self.bounds.side as u32 == SIDES[1]
    }

    /// Of the texture that holds it.
    pub(super) fn size(&self) -> UVec2 {
        self.bounds.side as u32 * UVec2::new(FUEL_LEVELS_IN_ROW, FUEL_LEVELS / FUEL_LEVELS_IN_ROW)
    }
}
