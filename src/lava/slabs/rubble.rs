//! The blocks that heaving breaks from a slab: spall that stands out of its lip, and talus in the lava at its foot.
//! Each lies at a node, and grows and dwindles as the rock's edge passes that.

use glam::{FloatExt, IVec3, Quat, Vec3};

use super::{Carving, Corner, Mesh, Pose, Slab, Slabs, carve::openness};
use crate::random::scattered;

/// Blocks in a square cell width. A lattice coarser than the second is for a picture too small to show them.
const DENSITY: f32 = 75.0;
const COARSEST: f32 = 0.08;
const SPALL_SHARE: f32 = 0.6;
const RADII: [f32; 2] = [0.012, 0.055];
/// The node's openings between which a block grows, and between which it dwindles.
const SPALL_LASTS: [f32; 4] = [-0.09, -0.03, -0.025, 0.01];
const TALUS_LASTS: [f32; 4] = [-0.08, -0.02, 0.04, 0.09];
/// In radians.
const TILT: f32 = 0.6;
/// A block is shaded as a wall is, this far below its lip.
const RIM: f32 = -0.12;

impl Slabs {
    /// `number` is the slab's.
    pub(super) fn add_rubble(&self, mesh: &mut Mesh, number: u32, slab: &Slab, pose: Pose, carving: &Carving) {
        let brokenness = carving.rubble * pose.freedom;
        if brokenness == 0.0 || self.spacing > COARSEST {
            return;
        }
        for &at in &slab.nodes {
            let (node, cracking) = (&self.nodes[at as usize], carving.cracking[at as usize]);
            let draws = |purpose: i32| scattered(IVec3::new(at as i32, purpose, 3), self.seed);
            let [chance, size, kind] = (0.5 + 0.5 * draws(0)).to_array();
            let (lasts, slab, pose, height) = match kind < SPALL_SHARE {
                true => (SPALL_LASTS, number, pose, carving.relief * node.height - RADII[0]),
                false => (TALUS_LASTS, 0, Pose::AT_REST, -carving.lava_depth),
            };
            let opening = node.opening(cracking, carving.hold);
            let grown = opening.smoothstep(lasts[0], lasts[1]) - opening.smoothstep(lasts[2], lasts[3]);
            let radius = RADII[0].lerp(RADII[1], size * size) * grown * brokenness * openness(cracking.radius);
            // A node on a crack belongs to two slabs.
            if chance < DENSITY * self.spacing.powi(2) && radius > 0.0 && node.crack_distance > RADII[0] {
                let rotation = Quat::from_scaled_axis(TILT * draws(1)) * Quat::from_rotation_y(3.0 * draws(2).x);
                let middle = Vec3::new(node.place.x, height, node.place.y);
                let corner = |offset: Vec3| Corner {
                    position: pose.place(middle + rotation * offset * radius),
                    slab,
                    rim: RIM,
                    temperature: cracking.temperature.max(0.0),
                    radius: cracking.radius,
                };
                mesh.add_block(at ^ self.seed, corner, true);
            }
        }
    }
}
