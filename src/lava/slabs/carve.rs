//! The triangles of the rock that is left, for one frame.

use bytemuck::{Pod, Zeroable};
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{Cracking, Pose, Slab, Slabs, relief};

/// The opening of a crack that is closed, but whose sides have moved.
const SLIP: f32 = 2e-4;
/// How far below the lip each ring of a wall is. The first few are dropped from a coarse lattice.
const RINGS: [f32; 11] = [0.035, 0.09, 0.16, 0.25, 0.36, 0.5, 0.68, 0.9, 1.2, 1.7, 3.0];
/// How far a wall can stand out from its lip, and in from it; and the share of its crack's radius that it may fill.
const BULGE: f32 = 0.06;
const FILLED: f32 = 0.4;
/// It starts from a sharp lip, and bulges in full this far below that.
const FULL_BULGE: f32 = 0.05;
pub(crate) const CURL_REACH: f32 = 0.26;
const DEEPEST_UNDERCUT: f32 = 0.11;
/// A wall that is nearer than this to its slab's middle is undercut less.
const SHRUNKEN: f32 = 0.3;
/// The radius at which a crack is open.
const OPEN_CRACK: f32 = 0.05;
/// How far the plane runs round the lattice, and how far the base of a cut block stands out from it.
const HORIZON: f32 = 4000.0;
const PLINTH: f32 = 0.05;
const NONE: u32 = u32::MAX;

/// What shapes the rock at one moment.
pub(crate) struct Carving {
    /// For each node.
    pub(crate) cracking: Vec<Cracking>,
    /// The fields say nothing of rock farther than this from a crack's edge.
    pub(crate) deepest_rock: f32,
    /// The cost that the front has reached.
    pub(crate) front: f32,
    /// Slabs heave half as far at `impact_radius` from the impact.
    pub(crate) impact: Vec2,
    pub(crate) impact_radius: f32,
    pub(crate) heave: f32,
    pub(crate) relief: f32,
    /// The radius of the crater round the impact, as far as it has opened; or 0.
    pub(crate) crater: f32,
    /// How far a lip curls up, once its crack is open; and how far it tears into petals, from 0 to 1.
    pub(crate) curl: f32,
    pub(crate) tearing: f32,
    /// How far a wall then leans back, for each unit below its first ring.
    pub(crate) undercut: f32,
    /// How large the blocks are that break from a slab, from 0 to 1.
    pub(crate) rubble: f32,
    /// How well rock stands up to a crack, from 0 to 1.
    pub(crate) hold: f32,
    /// How far below the ground the lava lies, and the base of a cut block.
    pub(crate) lava_depth: f32,
    pub(crate) base_depth: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub(crate) position: Vec3,
    /// Its index, or [`Corner::LAVA`].
    pub(crate) slab: u32,
    /// On a top, how far it is from the edge. On a wall, minus how far it is below the lip.
    pub(crate) rim: f32,
    /// Of the nearest crack.
    pub(crate) temperature: f32,
    pub(crate) radius: f32,
}

impl Corner {
    pub(crate) const LAVA: u32 = u32::MAX;
}

/// From outside, each triangle runs counterclockwise.
#[derive(Default)]
pub(crate) struct Mesh {
    pub(crate) corners: Vec<Corner>,
    /// Tops that only cast shadows; those in view; and all else in view.
    pub(crate) triangles: [Vec<[u32; 3]>; 3],
}

/// Where the top of a slab ends.
struct Lip {
    corner: u32,
    at_rest: Vec3,
    /// The sum of its stretches' outward normals.
    outward: Vec2,
    /// The first corner of its wall, once that is made.
    wall: u32,
}

/// One slab's share of the work.
struct Carver<'a> {
    slabs: &'a Slabs,
    carving: &'a Carving,
    openings: &'a [f32],
    number: u32,
    pose: Pose,
    mesh: Mesh,
    lips: Vec<Lip>,
    /// Pairs of lips, with the rock on their `perp` side.
    stretches: Vec<[u32; 2]>,
}

impl Carving {
    /// A rim of upturned blocks, round a bowl that goes most of the way down to the lava. `relief` is the rock's height.
    fn crater_height(&self, place: Vec2, relief: f32) -> f32 {
        const BY_RELIEF: f32 = 22.0;
        const RIM_HEIGHT: f32 = 0.2;
        const RIM_WIDTH: f32 = 0.45;
        const BOWL_DEPTH: f32 = 0.4;
        let out = place.distance(self.impact) / self.crater.max(f32::MIN_POSITIVE);
        let on_rim =
            (1.0 - (out - 1.0).abs() / RIM_WIDTH).max(0.0).powi(2) * (0.8 + BY_RELIEF * relief).clamp(0.0, 2.0);
        RIM_HEIGHT * self.crater.min(2.0) * on_rim - BOWL_DEPTH * self.lava_depth * (1.0 - out * out).max(0.0)
    }
}

/// From 0 to 1. A hairline hardly counts, so that its sides do not curl into spikes.
pub(super) fn openness(radius: f32) -> f32 {
    radius.smoothstep(0.0, OPEN_CRACK)
}

impl Slabs {
    /// `toward_eye` is given the middle and the radius of a ball, and gives nothing if that is out of view. A slab
    /// out of view is left out unless it `may_shade` what is in view.
    pub(crate) fn mesh(
        &self,
        carving: &Carving,
        poses: &[Pose],
        toward_eye: impl Fn(Vec3, f32) -> Option<Vec3> + Sync,
        may_shade: impl Fn(Vec3, f32) -> bool + Sync,
    ) -> Mesh {
        let openings = &self.openings(carving, poses);
        let carve = |(number, (slab, &pose)): (usize, (&Slab, &Pose))| {
            let (mesh, lips, stretches, number) = (Mesh::default(), Vec::new(), Vec::new(), number as u32);
            let mut carver = Carver { slabs: self, carving, openings, number, pose, mesh, lips, stretches };
            let middle = pose.place(Vec3::new(slab.center.x, 0.0, slab.center.y));
            let radius = slab.radius + carving.lava_depth + middle.y.abs() + BULGE;
            let is_seen = toward_eye(middle, radius).is_some();
            carver.top(slab, usize::from(is_seen));
            self.add_rubble(&mut carver.mesh, number, slab, pose, carving);
            if is_seen {
                carver.walls(&toward_eye);
            } else if !may_shade(middle, radius) {
                // Its highest corner stays, so that the ground's height does not depend on the view.
                let highest = carver.mesh.corners.into_iter().max_by(|a, b| a.position.y.total_cmp(&b.position.y));
                return Mesh { corners: highest.into_iter().collect(), ..Mesh::default() };
            } else {
                carver.mesh.triangles[2].clear();
            }
            carver.mesh
        };
        let mut parts: Vec<Mesh> = self.all.par_iter().zip(poses).enumerate().map(carve).collect();
        parts.push(self.surroundings(carving));
        Mesh::joined(&parts)
    }

    fn openings(&self, carving: &Carving, poses: &[Pose]) -> Vec<f32> {
        let opening = |(node, &cracking): (&super::Node, _)| match node.opening(cracking, carving.hold) {
            opening if node.is_on_bounds && self.is_cut => opening.max(SLIP),
            opening if node.is_on_bounds => opening.min(-SLIP),
            opening => opening,
        };
        let mut openings: Vec<f32> = self.nodes.iter().zip(&carving.cracking).map(opening).collect();
        let mut slab_counts = vec![0u8; openings.len()];
        self.all.iter().flat_map(|slab| &slab.nodes).for_each(|&node| slab_counts[node as usize] += 1);
        for (slab, _) in self.all.iter().zip(poses).filter(|(_, pose)| pose.has_moved()) {
            for &node in slab.nodes.iter().filter(|&&node| slab_counts[node as usize] > 1) {
                openings[node as usize] = openings[node as usize].max(SLIP);
            }
        }
        openings
    }

    /// The lava, and either the plane round the lattice or the base under it.
    fn surroundings(&self, carving: &Carving) -> Mesh {
        let mut mesh = Mesh::default();
        let mut ring = |grown: f32, height: f32, slab: u32, rim: f32| {
            let [low, high] = [self.bounds[0] - grown, self.bounds[1] + grown];
            let places = [low, low.with_y(high.y), high, high.with_y(low.y)];
            let positions = places.map(|place| Vec3::new(place.x, height, place.y));
            let first = mesh.corners.len() as u32;
            mesh.corners.extend(positions.map(|position| Corner { position, slab, rim, ..Corner::zeroed() }));
            [0, 1, 2, 3].map(|corner| first + corner)
        };
        let level = -carving.lava_depth;
        let [a, b, c, d] = ring(0.0, level, Corner::LAVA, 0.0);
        let rings = if self.is_cut {
            let heights = [(0.0, level), (PLINTH, level - PLINTH), (PLINTH, level - carving.base_depth)];
            heights.map(|(grown, height)| ring(grown, height, 0, height))
        } else {
            [0.0, HORIZON.sqrt(), HORIZON].map(|grown| ring(grown, 0.0, 0, carving.deepest_rock))
        };
        mesh.triangles[2].extend([[a, b, c], [a, c, d]]);
        for ([inner, outer], side) in rings.array_windows().flat_map(|rings| (0..4).map(move |side| (rings, side))) {
            let next = (side + 1) % 4;
            mesh.triangles[2]
                .extend([[inner[side], outer[side], outer[next]], [inner[side], outer[next], inner[next]]]);
        }
        mesh
    }
}

impl Carver<'_> {
    /// Marching triangles: each keeps the part where the opening, taken as linear across it, is below 0.
    fn top(&mut self, slab: &Slab, list: usize) {
        let (mut at_nodes, mut on_edges) = (vec![NONE; slab.nodes.len()], vec![NONE; slab.edge_count as usize]);
        for triangle in &slab.triangles {
            let nodes = triangle.nodes.map(|node| slab.nodes[node as usize] as usize);
            let is_rock = nodes.map(|node| self.openings[node] < 0.0);
            let (mut outline, mut count, mut stretch) = ([0; 4], 0, [NONE; 2]);
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                if is_rock[from] {
                    let corner = &mut at_nodes[triangle.nodes[from] as usize];
                    if *corner == NONE {
                        *corner = self.add_top([nodes[from]; 2], 0.0).0;
                    }
                    (outline[count], count) = (*corner, count + 1);
                }
                if is_rock[from] != is_rock[to] {
                    let lip = &mut on_edges[triangle.edges[from] as usize];
                    if *lip == NONE {
                        *lip = self.add_lip([nodes[from], nodes[to]]);
                    }
                    (outline[count], count) = (self.lips[*lip as usize].corner, count + 1);
                    stretch[usize::from(is_rock[to])] = *lip;
                }
            }
            self.mesh.triangles[list].extend((2..count).map(|last| [outline[0], outline[last], outline[last - 1]]));
            self.stretches.extend((stretch[0] != NONE).then_some(stretch));
        }
    }

    fn add_lip(&mut self, mut ends: [usize; 2]) -> u32 {
        // In one order, so that both slabs on an edge round alike.
        ends.sort_unstable();
        let [from, to] = ends.map(|node| self.openings[node]);
        let (corner, at_rest) = self.add_top(ends, from / (from - to));
        self.lips.push(Lip { corner, at_rest, outward: Vec2::ZERO, wall: NONE });
        self.lips.len() as u32 - 1
    }

    /// Part of the way from one node to another. Also returns where it lay.
    fn add_top(&mut self, ends: [usize; 2], share: f32) -> (u32, Vec3) {
        let ([from, to], Carving { cracking, relief, lava_depth, .. }) = (ends, self.carving);
        let nodes = &self.slabs.nodes;
        let blend = |value: &dyn Fn(usize) -> f32| value(from).lerp(value(to), share);
        let rim = (-blend(&|node| self.openings[node])).max(0.0);
        let radius_at = |node: usize| {
            let nearness = (4.0 + 4.0 * cracking[node].depth / self.carving.deepest_rock).clamp(0.0, 1.0);
            (cracking[node].radius - nodes[node].narrowing).max(0.0) * nearness
        };
        let (radius, place) = (blend(&radius_at), nodes[from].place.lerp(nodes[to].place, share));
        let near = |reach: f32| (1.0 - rim / reach).max(0.0).powi(2);
        let height = relief * blend(&|node| nodes[node].height);
        // Hollows level off above the lava, which would otherwise show through them.
        let height = if height < 0.0 { height / (1.0 - height / (0.5 * lava_depth)) } else { height };
        let mut curled = self.carving.curl * near(CURL_REACH) * openness(radius);
        if self.carving.tearing * curled > 0.0 {
            curled *= 1.0.lerp(relief::petal(place, self.slabs.seed), self.carving.tearing * near(CURL_REACH));
        }
        let at_rest = Vec3::new(place.x, height + curled + self.carving.crater_height(place, height), place.y);
        let temperature = blend(&|node| cracking[node].temperature).max(0.0);
        self.mesh.corners.push(Corner {
            position: self.pose.place(at_rest),
            slab: self.number,
            rim,
            temperature,
            radius,
        });
        (self.mesh.corners.len() as u32 - 1, at_rest)
    }

    /// Only those in view that face the eye, and only as far down as the lava.
    fn walls(&mut self, toward_eye: impl Fn(Vec3, f32) -> Option<Vec3>) {
        // A wall that faces away by less than this cosine may still show a bulge.
        const FACING_AWAY: f32 = -0.45;
        let outward_of =
            |lips: &[Lip], [a, b]: [u32; 2]| (lips[a as usize].at_rest - lips[b as usize].at_rest).xz().perp();
        for &stretch in &self.stretches {
            let outward = outward_of(&self.lips, stretch);
            stretch.into_iter().for_each(|lip| self.lips[lip as usize].outward += outward);
        }
        let lips = self.lips.iter().map(|lip| self.mesh.corners[lip.corner as usize].position.y);
        let tallest = (lips.fold(0.0, f32::max) + self.carving.lava_depth) / (self.pose.rotation * Vec3::Y).y + BULGE;
        let first = RINGS.partition_point(|&ring| ring < 0.4 * self.slabs.spacing).min(RINGS.len() - 1);
        let rings = &RINGS[first..=RINGS.partition_point(|&ring| ring < tallest).clamp(first, RINGS.len() - 1)];

        for stretch in std::mem::take(&mut self.stretches) {
            let [a, b] = stretch.map(|lip| self.lips[lip as usize].corner);
            let outward = outward_of(&self.lips, stretch).normalize_or_zero();
            let outward = self.pose.rotation * Vec3::new(outward.x, 0.0, outward.y);
            let seen_from = toward_eye(self.mesh.corners[a as usize].position, tallest + 2.0 * self.slabs.spacing);
            if seen_from.is_some_and(|way| way.dot(outward) > FACING_AWAY) {
                let [below_a, below_b] = stretch.map(|lip| self.wall_under(lip as usize, rings));
                let mut above = [a, b];
                for below in (0..rings.len() as u32).map(|ring| [below_a + ring, below_b + ring]) {
                    self.mesh.triangles[2].extend([[above[0], above[1], below[1]], [above[0], below[1], below[0]]]);
                    above = below;
                    if below
                        .iter()
                        .all(|&corner| self.mesh.corners[corner as usize].position.y < -self.carving.lava_depth)
                    {
                        break;
                    }
                }
            }
        }
    }

    /// Returns the first of its corners, which follow one another down.
    fn wall_under(&mut self, lip: usize, rings: &[f32]) -> u32 {
        let Lip { corner, at_rest, outward, ref mut wall } = self.lips[lip];
        if *wall == NONE {
            *wall = self.mesh.corners.len() as u32;
            let (top, outward) = (self.mesh.corners[corner as usize], outward.normalize_or_zero());
            let (room, ruggedness) = (FILLED * top.radius, self.carving.relief.min(1.5));
            // Toward a plate's middle, a wall cannot fold through itself at a sharp corner.
            let slab = &self.slabs.all[self.number as usize];
            let inward = slab.plate.map_or(-outward, |_| (slab.center - at_rest.xz()).normalize_or_zero());
            let back =
                inward * inward.dot(-outward).max(0.0) * (slab.center.distance(at_rest.xz()) / SHRUNKEN).min(1.0);
            self.mesh.corners.extend(rings.iter().map(|&drop| {
                let point = at_rest - Vec3::Y * drop;
                let wanted = BULGE * ruggedness * relief::bulge(point, self.slabs.seed) * (drop / FULL_BULGE).min(1.0);
                let undercut = (self.carving.undercut * (drop - rings[0])).min(DEEPEST_UNDERCUT);
                let bulge = outward * wanted.min(room) + back * (undercut * openness(top.radius));
                Corner { position: self.pose.place(point + Vec3::new(bulge.x, 0.0, bulge.y)), rim: -drop, ..top }
            }));
        }
        *wall
    }
}

impl Mesh {
    /// Of its highest corner, or else of the ground at rest.
    pub(crate) fn height(&self) -> f32 {
        self.corners.iter().map(|corner| corner.position.y).fold(0.0, f32::max)
    }

    fn joined(parts: &[Self]) -> Self {
        let list = |list: usize| {
            let (mut all, mut first) =
                (Vec::with_capacity(parts.iter().map(|part| part.triangles[list].len()).sum()), 0);
            for part in parts {
                all.extend(part.triangles[list].iter().map(|triangle| triangle.map(|corner| corner + first)));
                first += part.corners.len() as u32;
            }
            all
        };
        let corners: Vec<&[Corner]> = parts.iter().map(|part| &part.corners[..]).collect();
        Self { corners: corners.concat(), triangles: std::array::from_fn(list) }
    }
}
