//! Seeded properties of the slabs and their mesh.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::*;
use crate::lava::{Edge, Guides, Lava, LavaParams};

fn each_layout() -> impl Iterator<Item = (u32, Slabs)> {
    let cases = [(1, 0.0, 1.0), (7, 0.3, 2.5), (60, 0.15, 1.0), (30, 0.15, 1.0)];
    cases.into_iter().zip([1, 2, 4, 3]).map(|((cells, roughness, width), seed)| {
        let grain = if cells == 60 { Grain::Coarse } else { Grain::Fine };
        let (params, extent) = (LavaParams { cells, roughness, ..Default::default() }, DVec2::new(width, 1.0));
        (cells, Slabs::new(&Lava::new(&params, extent, seed, &Guides::default()), Edge::Horizon, extent, seed, grain))
    })
}

/// Every crack has this radius, and the front has passed them all.
fn opened(slabs: &Slabs, radius: f32, heave: f32) -> Carving {
    let cracking = |node: &Node| Cracking { depth: radius - node.crack_distance, temperature: 3.0, radius };
    Carving {
        cracking: slabs.nodes.iter().map(cracking).collect(),
        deepest_rock: 1.0,
        front: 1e3,
        impact: Vec2::ZERO,
        impact_radius: 2.0,
        heave,
        relief: 1.0,
        curl: 0.0,
        tearing: 0.0,
        undercut: 0.0,
        rubble: 0.0,
        crater: 0.0,
        hold: 0.0,
        lava_depth: 0.2,
        base_depth: 0.5,
    }
}

fn mesh_of(slabs: &Slabs, carving: &Carving) -> Mesh {
    slabs.mesh(carving, &slabs.poses(carving), |_, _| Some(Vec3::Y), |_, _| true)
}

fn area_vectors(mesh: &Mesh, list: usize) -> impl Iterator<Item = Vec3> {
    let corners = mesh.triangles[list].iter().map(|triangle| triangle.map(|at| mesh.corners[at as usize].position));
    corners.map(|[a, b, c]| 0.5 * (b - a).cross(c - a))
}

/// The share of the lattice that tops cover, from above.
fn cover(slabs: &Slabs, mesh: &Mesh) -> f64 {
    let area: f64 = area_vectors(mesh, 1).map(|area| f64::from(area.y)).sum();
    area / f64::from((slabs.bounds[1] - slabs.bounds[0]).element_product())
}

#[test]
fn unbroken_slabs_cover_the_ground_once_and_wider_cracks_leave_less() {
    for (cells, slabs) in each_layout() {
        let meshes = [-0.01, 0.02, 0.1, 0.3].map(|radius| mesh_of(&slabs, &opened(&slabs, radius, 0.0)));
        assert!(meshes.iter().flat_map(|mesh| area_vectors(mesh, 1)).all(|area| area.y > -1e-6), "{cells} cells");
        let covers = meshes.each_ref().map(|mesh| cover(&slabs, mesh));
        assert!((covers[0] - 1.0).abs() < 1e-4, "{cells} cells: {covers:?}");
        assert!(covers.is_sorted_by(|wide, narrow| narrow < wide), "{cells} cells: {covers:?}");
    }
}

#[test]
fn outcrops_lie_beyond_the_cracks_and_go_with_the_relief() {
    for (cells, slabs) in each_layout() {
        let added = |relief: f32| {
            let carving = Carving { relief, ..opened(&slabs, 0.05, 0.0) };
            let mut mesh = mesh_of(&slabs, &carving);
            let before = mesh.corners.len();
            slabs.add_outcrops(&mut mesh, &carving, |_, _| true);
            mesh.corners.split_off(before)
        };
        let standing: Vec<Vec2> =
            added(1.0).iter().filter(|corner| corner.position.y > 0.0).map(|corner| corner.position.xz()).collect();
        assert!(standing.len() > 1000 && added(0.0).is_empty(), "{cells} cells");
        assert!(standing.iter().all(|&at| at != at.clamp(slabs.bounds[0], slabs.bounds[1])), "{cells} cells");
    }
}

#[test]
fn an_undercut_wall_stays_on_its_own_side_of_a_plates_middle() {
    let (_, slabs) = each_layout().last().unwrap();
    let [upright, undercut] =
        [0.0, 0.9].map(|undercut| mesh_of(&slabs, &Carving { undercut, relief: 0.0, ..opened(&slabs, 0.06, 0.0) }));
    let mut moved = 0;
    for (before, after) in upright.corners.iter().zip(&undercut.corners) {
        let Some(slab) = slabs.all.get(before.slab as usize).filter(|slab| slab.plate.is_some()) else { continue };
        let [before, after] = [before, after].map(|corner| corner.position.xz() - slab.center);
        assert!(before.perp_dot(after).abs() < 1e-4 && before.dot(after) >= 0.0, "{before} became {after}");
        moved += usize::from(before.distance(after) > 0.03);
    }
    assert!(moved > 1000);
}

#[test]
fn rubble_lies_only_along_the_edges_of_slabs_that_have_broken_free() {
    let (_, slabs) = each_layout().last().unwrap();
    let rubble = |radius: f32, front: f32| {
        let (carving, mut mesh) = (Carving { rubble: 1.0, front, ..opened(&slabs, radius, 0.0) }, Mesh::default());
        for ((number, slab), pose) in (0..).zip(&slabs.all).zip(slabs.poses(&carving)) {
            slabs.add_rubble(&mut mesh, number, slab, pose, &carving);
        }
        mesh.corners
    };
    assert!(rubble(-0.01, 1e3).is_empty() && rubble(0.1, 0.0).is_empty());
    let corners = rubble(0.1, 1e3);
    assert!(corners.len() > 1000);
    for place in corners.iter().step_by(50).map(|corner| corner.position.xz()) {
        let nearest = slabs.nodes.iter().min_by_key(|node| node.place.distance_squared(place).to_bits());
        assert!(nearest.unwrap().crack_distance < 0.3, "{place}");
    }
}

#[test]
fn neither_the_grounds_height_nor_what_casts_shadows_depends_on_the_view() {
    let (_, slabs) = each_layout().last().unwrap();
    let carving = Carving { rubble: 1.0, relief: 0.0, ..opened(&slabs, 0.1, 0.0) };
    let seen = mesh_of(&slabs, &carving);
    let [shading, left_out] =
        [true, false].map(|shades| slabs.mesh(&carving, &slabs.poses(&carving), |_, _| None, |_, _| shades));
    assert!(seen.height() > 0.01 && [shading.height(), left_out.height()] == [seen.height(); 2]);
    assert_eq!(shading.triangles[0].len(), seen.triangles[0].len() + seen.triangles[1].len());
}

#[test]
fn slabs_heave_as_rigid_bodies_round_bedrock_that_stays() {
    let (_, slabs) = each_layout().last().unwrap();
    let carvings = [0.0, 2.0].map(|heave| opened(&slabs, 0.05, heave));
    let [level, heaved] = carvings.each_ref().map(|carving| mesh_of(&slabs, carving));
    assert_eq!(level.triangles[1].len(), heaved.triangles[1].len());
    for (before, after) in area_vectors(&level, 1).zip(area_vectors(&heaved, 1)) {
        assert!((before.length() - after.length()).abs() < 1e-6);
    }
    let poses = slabs.poses(&carvings[1]);
    assert_eq!(poses[0], Pose::AT_REST);
    let tilts = poses[1..].iter().map(|pose| (pose.rotation * Vec3::Y).xz().length());
    assert!((0.2..0.85).contains(&tilts.fold(0.0, f32::max)));
}
