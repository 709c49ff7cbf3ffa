//! Cuts the plane into triangles that follow the cracks, and gathers those into slabs.

use std::collections::HashMap;

use glam::{DVec2, IVec2};
use rayon::prelude::*;
use spade::{
    CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation,
    handles::{FaceHandle, InnerTag},
};

use super::{
    Node, Slab, Slabs, Triangle, outcrops, relief,
    threads::{Thread, locator, threads},
};
use crate::{
    geometry::corners,
    grid::places,
    lava::{Edge, Lava, outlines::Locator},
    random::{Purpose, Stream, scattered},
};

/// Nodes are as near as this, in cell widths, unless there would then be more than their grain allows.
const FINEST_SPACING: f64 = 1.0 / 26.0;
/// A lattice coarser than this cannot show secondary cracks.
const BRANCH_SPACING: f64 = 0.3;
/// Cracks die out within this many cell widths of the picture.
const MARGIN: f64 = 1.6;
/// Rock holds a crack's edge back by this share of its distance from the crack's middle, up to a limit.
const RESISTANCE: (f32, f32) = (1.1, 0.2);

/// How finely the rock is cut. Its triangles cost the same however few pixels they cover.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grain {
    Coarse,
    /// For ground that is only a plant's setting.
    Medium,
    Fine,
    /// Its triangles are a few pixels each at 720p.
    Finest,
}

impl Grain {
    /// Coarse for a thumbnail, or for the preview's smallest draft.
    pub(crate) fn for_pixels(pixels: usize) -> Self {
        match pixels {
            ..64_000 => Self::Coarse,
            64_000..800_000 => Self::Fine,
            _ => Self::Finest,
        }
    }

    fn most_nodes(self) -> f64 {
        match self {
            Self::Coarse => 6_000.0,
            Self::Medium => 26_000.0,
            Self::Fine => 64_000.0,
            Self::Finest => 180_000.0,
        }
    }
}

pub(super) type Lattice = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// A point's bits, by which it is found again in the lattice.
type Spot = [u64; 2];

fn spot(point: DVec2) -> Spot {
    point.to_array().map(|coordinate| (coordinate + 0.0).to_bits())
}

impl Slabs {
    pub(in crate::lava) fn new(lava: &Lava, edge: Edge, extent: DVec2, seed: u64, grain: Grain) -> Self {
        let (scale, seed) = (lava.feature_scale, Stream::new(seed, Purpose::Slabs).bits());
        let margin = if edge == Edge::Cut { 0.0 } else { MARGIN * scale };
        let bounds = [DVec2::splat(-margin), extent + margin];
        let spacing =
            ((bounds[1] - bounds[0]).element_product() / grain.most_nodes()).sqrt().max(FINEST_SPACING * scale);
        let threads = threads(&lava.graph, bounds, spacing, spacing < BRANCH_SPACING * scale);
        let cracks = locator(&threads);
        let lattice = triangulate(&threads, &cracks, bounds, spacing, seed);

        let node = |point: DVec2| {
            let (place, crack_distance) = ((point / scale).as_vec2(), (cracks.distance(point) / scale) as f32);
            let to_bounds = ((point - bounds[0]).min(bounds[1] - point).min_element() / scale) as f32;
            let beyond = (point.distance(point.clamp(DVec2::ZERO, extent)) / (MARGIN * scale)) as f32;
            // The level plane that runs on to the horizon starts at the bounds.
            let ruggedness = if edge == Edge::Cut { 1.0 } else { to_bounds.min(1.0) };
            Node {
                place,
                height: ruggedness * relief::height(place, seed),
                crack_distance,
                resistance: relief::strength(place, seed) * (RESISTANCE.0 * crack_distance).min(RESISTANCE.1),
                narrowing: 0.12 * beyond + 2.0 * beyond.powi(4),
                is_on_bounds: to_bounds <= 0.0,
            }
        };
        let points: Vec<DVec2> = lattice.vertices().map(|vertex| point_of(vertex.position())).collect();
        let (nodes, regions): (Vec<Node>, _) =
            rayon::join(|| points.into_par_iter().map(node).collect(), || regions(&lattice, &threads));
        let mut all = gather(regions, &nodes);
        let footings = lava.footings();
        for slab in &mut all {
            slab.measure(&nodes);
            (slab.cost, slab.looseness) = slab.plate.map_or((0.0, 0.0), |plate| footings[plate as usize]);
        }
        let (bounds, spacing) = (bounds.map(|corner| (corner / scale).as_vec2()), (spacing / scale) as f32);
        let is_cut = edge == Edge::Cut;
        let outcrops = if is_cut { Vec::new() } else { outcrops::scatter(bounds, grain, seed) };
        Self { bounds, is_cut, spacing, seed, nodes, all, outcrops }
    }
}

pub(super) fn point_of(Point2 { x, y }: Point2<f64>) -> DVec2 {
    DVec2::new(x, y)
}

pub(super) fn triangulate(
    threads: &[Thread],
    cracks: &Locator,
    [low, high]: [DVec2; 2],
    spacing: f64,
    seed: u32,
) -> Lattice {
    let (mut points, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |point: DVec2| {
        let point = spade::mitigate_underflow(Point2::new(point.x, point.y));
        *numbers.entry(spot(point_of(point))).or_insert_with(|| {
            points.push(point);
            points.len() - 1
        })
    };
    let steps = threads.iter().flat_map(|thread| thread.points.array_windows());
    let edges: Vec<[usize; 2]> = steps.map(|ends| ends.map(&mut number)).filter(|[a, b]| a != b).collect();

    let counts = ((high - low) / spacing).ceil().max(DVec2::ONE);
    let clear_of_cracks = |cell: IVec2| {
        let is_inner = cell.cmpgt(IVec2::ZERO) & cell.cmplt(counts.as_ivec2());
        let jitter =
            if is_inner.all() { 0.35 * scattered(cell.extend(0), seed).truncate() } else { Default::default() };
        let share = (cell.as_dvec2() + jitter.as_dvec2()) / counts;
        let point = low * (1.0 - share) + high * share;
        let on_bounds = low * (1.0 - share.round()) + high * share.round();
        (cracks.distance(point) > 0.4 * spacing).then(|| DVec2::select(is_inner, point, on_bounds))
    };
    let cells: Vec<IVec2> = places(counts.as_ivec2() + 1).collect();
    let scattered: Vec<DVec2> = cells.into_par_iter().filter_map(clear_of_cracks).collect();
    scattered.into_iter().for_each(|point| _ = number(point));
    corners(DVec2::ONE).into_iter().for_each(|corner| _ = number(low * (1.0 - corner) + high * corner));

    // Where respacing has made two threads cross, one gives way, and at worst two plates move as one.
    let mut lattice = Lattice::try_bulk_load_cdt(points, edges, drop).expect("the points are finite");
    // The fields are taken at the nodes, so rock between two cracks needs a node of its own.
    let is_on_crack = |vertex: spade::handles::VertexHandle<'_, _, _, CdtEdge<()>>| {
        vertex.out_edges().any(|edge| edge.is_constraint_edge())
    };
    let bridges = lattice.undirected_edges().filter(|edge| !edge.is_constraint_edge());
    let middles: Vec<_> = bridges
        .filter(|edge| edge.vertices().into_iter().all(is_on_crack))
        .map(|edge| (edge.center(), edge.vertices()[0].fix()))
        .collect();
    for (middle, near) in
        middles.into_iter().filter(|&(middle, _)| cracks.distance(point_of(middle)) > 0.1 * spacing.min(1e-2))
    {
        lattice.insert_with_hint(spade::mitigate_underflow(middle), near).expect("it is finite");
    }
    lattice
}

type Face<'a> = FaceHandle<'a, InnerTag, Point2<f64>, (), CdtEdge<()>, ()>;

/// Faces that no main crack divides.
pub(super) struct Region<'a> {
    pub(super) faces: Vec<Face<'a>>,
    /// One of the graph's plates that it is made of.
    plate: Option<u32>,
}

/// Floods across every edge but those of main cracks.
pub(super) fn regions<'a>(lattice: &'a Lattice, threads: &[Thread]) -> Vec<Region<'a>> {
    // The plate on the `perp` side of each step, either way along it.
    let mut sides = HashMap::new();
    for Thread { points, plates: [right, left] } in threads.iter().filter(|thread| thread.plates[0] != thread.plates[1])
    {
        for [from, to] in points.array_windows().map(|ends| ends.map(spot)) {
            sides.extend([([from, to], *right), ([to, from], *left)]);
        }
    }
    let (mut regions, mut is_taken) = (Vec::new(), vec![false; lattice.num_all_faces()]);
    for first in lattice.inner_faces() {
        let (mut pending, mut faces, mut plates) = (vec![first], Vec::new(), Vec::new());
        while let Some(face) = pending.pop() {
            if std::mem::replace(&mut is_taken[face.index()], true) {
                continue;
            }
            faces.push(face);
            for edge in face.adjacent_edges() {
                let side = || sides.get(&edge.positions().map(|end| spot(point_of(end))));
                match edge.is_constraint_edge().then(side).flatten() {
                    Some(&plate) => plates.push(plate),
                    None => pending.extend(edge.rev().face().as_inner()),
                }
            }
        }
        regions.extend((!faces.is_empty()).then(|| Region { faces, plate: plates.first().copied() }));
    }
    regions
}

fn gather(regions: Vec<Region<'_>>, nodes: &[Node]) -> Vec<Slab> {
    let (mut fixed, mut slabs) = (Vec::new(), Vec::new());
    for Region { faces, plate } in regions {
        let edges = faces.into_iter().map(|face| face.adjacent_edges());
        let mut faces: Vec<_> = edges
            .map(|edges| edges.map(|edge| [edge.from().index() as u32, edge.as_undirected().index() as u32]))
            .collect();
        if faces.iter().flatten().any(|&[node, _]| nodes[node as usize].is_on_bounds) {
            fixed.append(&mut faces);
        } else {
            slabs.push(Slab { plate, ..Slab::of(&faces) });
        }
    }
    slabs.insert(0, Slab::of(&fixed));
    slabs
}

impl Slab {
    /// Each corner of a face is a node and an edge, as the whole lattice numbers them.
    fn of(faces: &[[[u32; 2]; 3]]) -> Self {
        let [nodes, edges] = [0, 1].map(|kind| {
            let mut used: Vec<u32> = faces.iter().flatten().map(|corner| corner[kind]).collect();
            used.sort_unstable();
            used.dedup();
            used
        });
        let own = |used: &[u32], number: u32| used.partition_point(|&other| other < number) as u32;
        let triangle = |face: &[[u32; 2]; 3]| Triangle {
            nodes: face.map(|[node, _]| own(&nodes, node)),
            edges: face.map(|[_, edge]| own(&edges, edge)),
        };
        Self {
            triangles: faces.iter().map(triangle).collect(),
            edge_count: edges.len() as u32,
            nodes,
            ..Self::default()
        }
    }

    fn measure(&mut self, nodes: &[Node]) {
        let own = || self.nodes.iter().map(|&node| &nodes[node as usize]);
        let center = own().map(|node| node.place).sum::<glam::Vec2>() / self.nodes.len().max(1) as f32;
        let radius = own().map(|node| node.place.distance(center)).fold(0.0, f32::max);
        (self.center, self.radius, self.core) =
            (center, radius, own().map(|node| node.crack_distance).fold(0.0, f32::max));
    }
}
