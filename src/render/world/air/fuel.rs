//! A coarse grid of what feeds a plant's flames: its burning leaves, carried upward.

use glam::{IVec3, UVec3, Vec3};

use crate::{
    render::world::fire::Burning,
    shaders::world::{
        air::flames::{self, FUEL_LEVELS_IN_ROW, FUEL_SIDE},
        light::daylight::Daylight,
    },
};

/// How tall flames stand over their fuel at a strength of 1, and the room round the plant, in world units.
const FLAME_HEIGHT: f32 = 0.95;
const ROOM: f32 = 0.55;
/// How much one burning clump feeds the cell that it is in.
const RICHNESS: f32 = 0.55;

pub(super) struct Fuel {
    pub(super) bounds: flames::Fuel,
    /// As `flames.wgsl` reads them.
    pub(super) texels: Vec<[u8; 4]>,
}

fn index(cell: UVec3) -> usize {
    let [row, column] = [cell.y / FUEL_LEVELS_IN_ROW, cell.y % FUEL_LEVELS_IN_ROW].map(|level| level * FUEL_SIDE);
    ((row + cell.z) * FUEL_LEVELS_IN_ROW * FUEL_SIDE + column + cell.x) as usize
}

/// Level by level, from the bottom.
fn cells(low: UVec3, high: UVec3) -> impl Iterator<Item = UVec3> {
    let level = move |y| (low.z..high.z).flat_map(move |z| (low.x..high.x).map(move |x| UVec3::new(x, y, z)));
    (low.y..high.y).flat_map(level)
}

impl Fuel {
    pub(super) fn new(burning: &Burning, daylight: &Daylight, strength: f32) -> Self {
        let (reach, height) = (daylight.crown_radius + ROOM, FLAME_HEIGHT * strength);
        let low = Vec3::new(-reach, daylight.ground_height, -reach);
        let high = Vec3::new(reach, daylight.crown_top + ROOM + height, reach);
        let cell_size = (high - low) / FUEL_SIDE as f32;
        // The outermost cells stay empty, since they stand for all that is beyond.
        let inner = |cell: IVec3| cell.clamp(IVec3::ONE, IVec3::splat(FUEL_SIDE as i32 - 1)).as_uvec3();

        let mut fuel = vec![0.0f32; FUEL_SIDE.pow(3) as usize];
        let radius = (burning.torch_radius / cell_size).max(Vec3::splat(1.2));
        for torch in burning.torches.iter().filter(|torch| torch.blaze > 0.0) {
            let middle = (torch.position - low) / cell_size - 0.5;
            for cell in cells(inner((middle - radius).ceil().as_ivec3()), inner((middle + radius).as_ivec3() + 1)) {
                let nearness = 1.0 - ((cell.as_vec3() - middle) / radius).length_squared();
                fuel[index(cell)] += RICHNESS * strength.min(1.0) * torch.blaze * nearness.max(0.0);
            }
        }
        let mut texels = vec![[0; 4]; fuel.len()];
        for cell in cells(inner(IVec3::MIN), inner(IVec3::MAX)) {
            let (own, below) = (index(cell), index(cell - UVec3::Y));
            fuel[own] = (fuel[own] / (1.0 + fuel[own])).max(fuel[below] - 0.7 * cell_size.y / height);
            let byte = (255.0 * fuel[own]).round() as u8;
            (texels[own][0], texels[below][1]) = (byte, byte);
        }
        Self { bounds: flames::Fuel { low, high }, texels }
    }
}
