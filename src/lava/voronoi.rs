//! The Voronoi diagram of the sites, numbered so that nothing depends on spade's internal order.

use glam::DVec2;
use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation, handles::FixedVertexHandle};

use crate::groups::Groups;

/// Corners closer than this share of their sites' distance are one corner, as on cocircular sites.
const SAME_CORNER: f64 = 1e-7;
/// Fewer sites in line cost nothing to speak of.
const LONG_ROW: usize = 256;

struct Site {
    position: Point2<f64>,
    index: u32,
}

impl HasPosition for Site {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.position
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) corners: [u32; 2],
    /// The first lies on the side that `perp` of the edge's direction points to.
    pub(super) sites: [u32; 2],
}

pub(super) struct Voronoi {
    pub(super) sites: Vec<DVec2>,
    pub(super) corners: Vec<DVec2>,
    /// The finite edges, sorted by their sites.
    pub(super) edges: Vec<Edge>,
    triangulation: DelaunayTriangulation<Site>,
    handles: Vec<Option<FixedVertexHandle>>,
}

fn to_spade(point: DVec2) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(point.x, point.y))
}

fn from_spade(point: Point2<f64>) -> DVec2 {
    DVec2::new(point.x, point.y)
}

impl Voronoi {
    /// Of several sites in one place, one gets the cell.
    pub(super) fn new(sites: Vec<DVec2>) -> Self {
        let numbered = (0..).zip(&sites).map(|(index, &site)| Site { position: to_spade(site), index });
        let scaffold = scaffold(&sites).map(|place| Site { position: to_spade(place), index: u32::MAX });
        let mut triangulation = DelaunayTriangulation::<Site>::bulk_load_stable(numbered.chain(scaffold).collect())
            .expect("sites are finite and lie near the picture");
        let last = triangulation.vertices().next_back().filter(|last| last.data().index == u32::MAX);
        if let Some(scaffold) = last.map(|last| last.fix()) {
            triangulation.remove(scaffold);
        }
        let mut handles = vec![None; sites.len()];
        for vertex in triangulation.vertices() {
            handles[vertex.data().index as usize] = Some(vertex.fix());
        }
        let (corners, edges) = finite_edges(&triangulation);
        Self { sites, corners, edges, triangulation, handles }
    }

    pub(super) fn ends(&self, edge: Edge) -> [DVec2; 2] {
        edge.corners.map(|corner| self.corners[corner as usize])
    }

    /// The sites whose cells border this one's.
    pub(super) fn neighbors(&self, site: u32) -> impl Iterator<Item = (u32, DVec2)> {
        let vertex = self.handles[site as usize].map(|handle| self.triangulation.vertex(handle));
        let others = vertex.into_iter().flat_map(|vertex| vertex.out_edges()).map(|edge| edge.to());
        others.map(|other| (other.data().index, from_spade(other.position())))
    }

    /// As [`site_at`](Self::site_at), but quickly from a site nearby.
    pub(super) fn walk(&self, mut site: u32, point: DVec2) -> u32 {
        let mut least = self.sites[site as usize].distance_squared(point);
        while let Some((nearer, at)) = self.neighbors(site).find(|(_, at)| at.distance_squared(point) < least) {
            (site, least) = (nearer, at.distance_squared(point));
        }
        site
    }

    pub(super) fn site_at(&self, point: DVec2) -> Option<u32> {
        self.triangulation.nearest_neighbor(to_spade(point)).map(|vertex| vertex.data().index)
    }
}

/// spade starts at the sites' mean, and takes quadratic time until it meets one that is not in line with the rest.
/// If those in the middle are in line, this is a place beside them for a site that is removed afterward.
fn scaffold(sites: &[DVec2]) -> Option<DVec2> {
    let mean = sites.iter().sum::<DVec2>() / sites.len() as f64;
    let nearer = |a: &DVec2, b: &DVec2| a.distance_squared(mean).total_cmp(&b.distance_squared(mean));
    let mut sites = Some(sites).filter(|sites| sites.len() > LONG_ROW)?.to_vec();
    let (row, &mut last, _) = sites.select_nth_unstable_by(LONG_ROW, nearer);
    let first = row.iter().copied().min_by(nearer)?;
    let aside = (last - first).perp() / LONG_ROW as f64;
    row.iter().all(|&site| (site - first).dot(aside).abs() < aside.length_squared() / 2.0).then(|| mean + aside)
}

fn finite_edges(triangulation: &DelaunayTriangulation<Site>) -> (Vec<DVec2>, Vec<Edge>) {
    let mut centers = vec![DVec2::ZERO; triangulation.num_all_faces()];
    for face in triangulation.inner_faces() {
        centers[face.index()] = from_spade(face.circumcenter());
    }

    let (mut duals, mut groups) = (Vec::new(), Groups::new(centers.len()));
    for edge in triangulation.directed_edges() {
        let sites = [edge.from().data().index, edge.to().data().index];
        if sites[0] > sites[1] || edge.is_part_of_convex_hull() {
            continue;
        }
        let faces = [edge.rev().face().index(), edge.face().index()];
        if centers[faces[0]].distance_squared(centers[faces[1]]) < SAME_CORNER.powi(2) * edge.length_2() {
            groups.merge(faces.map(|face| face as u32));
        } else {
            duals.push((sites, faces));
        }
    }
    duals.sort_unstable();

    let mut corners = Vec::new();
    let mut corner_of_face = vec![None; centers.len()];
    let mut corner = |face: usize| {
        let face = groups.first(face as u32) as usize;
        *corner_of_face[face].get_or_insert_with(|| {
            corners.push(centers[face]);
            corners.len() as u32 - 1
        })
    };
    let edges = duals.into_iter().map(|(sites, faces)| Edge { corners: faces.map(&mut corner), sites });
    let edges = edges.filter(|edge| edge.corners[0] != edge.corners[1]).collect();
    (corners, edges)
}
