//! Unseen links that carry heat between cracks which do not meet: from shell to shell, and to a ring round a limb.

use glam::Vec3;

use super::web::Web;
use crate::groups::Groups;

/// Cracks this near are linked wherever they are so. Farther ones are linked only until all are joined.
const TOUCHING: f32 = 0.15;

/// Space is cut into cubes, which double in size. In each, the cracks that are still apart are linked.
pub(super) fn bridges(web: &Web) -> Vec<[u32; 2]> {
    let place = |vertex: u32| web.vertices[vertex as usize].node.position;
    let (mut groups, mut bridges, mut side) = (Groups::new(web.vertices.len()), Vec::new(), TOUCHING);
    web.segments.iter().for_each(|segment| _ = groups.merge(segment.ends));
    let vertices = 0..web.main_vertex_count as u32;
    let low = vertices.clone().map(place).fold(Vec3::MAX, Vec3::min);
    while vertices.clone().any(|vertex| groups.first(vertex) != 0) {
        let cube = |vertex: u32| ((place(vertex) - low) / side).as_uvec3().to_array();
        let mut sorted: Vec<_> = vertices.clone().map(|vertex| (cube(vertex), groups.first(vertex), vertex)).collect();
        sorted.sort_unstable();
        for in_cube in sorted.chunk_by(|a, b| a.0 == b.0) {
            let mut apart: Vec<_> = in_cube.chunk_by(|a, b| a.1 == b.1).collect();
            apart.sort_by_key(|group| std::cmp::Reverse(group.len()));
            let nearest = |group: &[(_, _, u32)], to: u32| {
                let distance = |vertex: &u32| place(*vertex).distance_squared(place(to)).to_bits();
                group.iter().map(|member| member.2).min_by_key(distance).unwrap_or(to)
            };
            for other in &apart[1..] {
                let own = nearest(other, nearest(apart[0], other[0].2));
                let ends = [nearest(apart[0], own), own];
                if groups.merge(ends) || side == TOUCHING {
                    bridges.push(ends);
                }
            }
        }
        side *= 2.0;
    }
    bridges
}
