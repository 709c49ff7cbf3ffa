//! What the pointer does to a scene, as changes to its keys. Nothing here knows of a window.

use glam::{DMat3, DVec2, DVec3};
use serde_json::{Value, json};

use crate::{
    geometry::{Point, distance_to_segment},
    grid::{self, NONE},
    lava::{CrackPath, Source},
    look::{Camera, Shot, Viewpoint},
    plan::{RoomParams, Rooms, drawing},
    scene::{LavaScene, PlanScene},
};

/// Degrees of orbit for a drag across the picture's shorter side.
const ORBIT: f64 = 160.0;
/// The sine of the least angle at which a camera must look down for a pan to keep to the ground.
const LEAST_DIP: f64 = 0.1;
/// A stroke leaves a source in each cell that it crosses, of this many along the picture's shorter side.
const STROKE_CELLS: f64 = 24.0;
/// A drawn path keeps points about this far apart, as a share of the picture's shorter side.
const PATH_STEP: f64 = 0.04;

pub(super) type Change = (&'static str, Value);

/// The scene's sources. If it only counts them, they are written out where they are, so that they stay.
pub(super) fn sources(written: &[Source], drawn: &LavaScene) -> Vec<Source> {
    if !written.is_empty() || !drawn.settings.lava.sources.is_empty() {
        return written.to_vec();
    }
    let at = |vertex| drawn.model.graph.position(vertex) / drawn.settings.size.extent();
    drawn.model.sources.iter().map(|&(vertex, _)| source_at(at(vertex))).collect()
}

fn source_at(point: DVec2) -> Source {
    Source { x: tidy(point.x, 4), y: tidy(point.y, 4), start: 0.0, z: None }
}

/// `point` is in fractions of the picture.
pub(super) fn add_source(mut sources: Vec<Source>, point: DVec2) -> Change {
    sources.push(source_at(point));
    ("lava.sources", json!(sources))
}

/// Adds sources along a move of the pointer, however far it went between two events.
pub(super) fn add_stroke(mut sources: Vec<Source>, [from, to]: [DVec2; 2], extent: DVec2) -> Change {
    let cells = (extent * STROKE_CELLS).round();
    let cell_at = |point: DVec2| (point * cells).floor().clamp(DVec2::ZERO, cells - 1.0).as_ivec2();
    for cell in grid::line(cell_at(from), cell_at(to)) {
        if sources.iter().all(|source| cell_at(DVec2::new(source.x, source.y)) != cell) {
            sources.push(source_at((cell.as_dvec2() + 0.5) / cells));
        }
    }
    ("lava.sources", json!(sources))
}

/// Adds a path along the points of a stroke, unless that is too short to be one.
pub(super) fn add_path(paths: &[CrackPath], stroke: &[DVec2], extent: DVec2) -> Option<Change> {
    let mut points: Vec<DVec2> = stroke.iter().map(|point| point.clamp(DVec2::ZERO, DVec2::ONE)).collect();
    let (last, distance) = (*points.last()?, |a: DVec2, b: DVec2| ((a - b) * extent).length());
    let length: f64 = points.array_windows().map(|&[a, b]| distance(a, b)).sum();
    let step = PATH_STEP.max(length / (CrackPath::MAX_POINTS - 1) as f64);
    points.dedup_by(|next, kept| distance(*next, *kept) < step);
    *points[1..].last_mut()? = last;
    let path = CrackPath(points.iter().map(|point| Point { x: tidy(point.x, 3), y: tidy(point.y, 3) }).collect());
    Some(("lava.paths", json!([paths, &[path]].concat())))
}

/// Removes the last path that passes within `reach`, which is in fractions of each side.
pub(super) fn remove_path(paths: &[CrackPath], point: DVec2, reach: DVec2) -> Option<Change> {
    let is_near =
        |ends: &[Point; 2]| distance_to_segment(point / reach, ends.map(|end| end.in_world(reach.recip()))) <= 1.0;
    let mut paths = paths.to_vec();
    paths.remove(paths.iter().rposition(|path| path.0.array_windows().any(is_near))?);
    Some(("lava.paths", json!(paths)))
}

/// A point of the picture, in fractions of it, as a place on the plan's grid.
fn on_grid(drawn: &PlanScene, point: DVec2) -> DVec2 {
    let (corner, size) = drawing::view(&drawn.model, drawn.settings.size.extent());
    corner + point * size
}

/// Adds a room of the mean size that grows from a point of the floor. A room that grew from that very cell stays alone.
pub(super) fn add_room(rooms: &Rooms, drawn: &PlanScene, point: DVec2) -> Option<Change> {
    let (cells, mut rooms) = (&drawn.model.cells, rooms.to_list());
    let cell = on_grid(drawn, point).floor();
    let middle = (cell + 0.5) / cells.size().as_dvec2();
    let seed = Some(Point { x: tidy(middle.x, 4), y: tidy(middle.y, 4) });
    if cells.label(cell.as_ivec2()) == NONE || rooms.iter().any(|room| room.seed == seed) {
        return None;
    }
    let size = tidy(rooms.iter().map(|room| room.size).sum::<f64>() / rooms.len() as f64, 3);
    rooms.push(RoomParams { size, seed, ..RoomParams::default() });
    Some(("plan.rooms", json!(rooms)))
}

/// Removes the room at a point, and every wish for it. The last room stays.
pub(super) fn remove_room(rooms: &Rooms, drawn: &PlanScene, point: DVec2) -> Option<Change> {
    let mut rooms = rooms.to_list();
    let index = usize::try_from(drawn.model.cells.label(on_grid(drawn, point).floor().as_ivec2())).ok()?;
    // The picture may be of the scene before the last change.
    (rooms.len() > 1 && rooms.len() == drawn.model.rooms.len()).then(|| rooms.remove(index))?;
    rooms.iter_mut().for_each(|room| _ = room.neighbors.remove(&drawn.model.rooms[index].name));
    Some(("plan.rooms", json!(rooms)))
}

/// Removes the nearest source within `reach`, which is in fractions of each side.
pub(super) fn remove_source(mut sources: Vec<Source>, point: DVec2, reach: DVec2) -> Option<Change> {
    let distances =
        sources.iter().map(|source| ((DVec2::new(source.x, source.y) - point) / reach).length()).enumerate();
    sources.remove(distances.filter(|(_, distance)| *distance <= 1.0).min_by(|a, b| a.1.total_cmp(&b.1))?.0);
    Some(("lava.sources", json!(sources)))
}

/// `shot` is where `camera` stands, and `drag` is in units of the picture's shorter side.
pub(super) fn orbit(camera: &Camera, shot: Shot, drag: DVec2) -> Vec<Change> {
    let turn = drag * ORBIT / camera.zoom.max(1.0).sqrt();
    if camera.position.is_empty() {
        // It wraps as late as it can, since a keyframe that wrapped would be reached the long way round.
        let azimuth = ("camera.azimuth", json!(tidy((camera.azimuth - turn.x) % 360.0, 2)));
        let elevation = ("camera.elevation", json!(tidy((camera.elevation + turn.y).clamp(-89.0, 89.0), 2)));
        return (turn.x != 0.0).then_some(azimuth).into_iter().chain((turn.y != 0.0).then_some(elevation)).collect();
    }
    let arm = shot.eye - shot.target;
    let azimuth = arm.x.atan2(arm.z) - turn.x.to_radians();
    let elevation = (arm.y.atan2(arm.with_y(0.0).length()).to_degrees() + turn.y).clamp(-89.0, 89.0).to_radians();
    let arm = DMat3::from_rotation_y(azimuth) * DMat3::from_rotation_x(-elevation) * DVec3::Z * arm.length();
    vec![("camera.target", point(shot.target)), ("camera.position", point(shot.target + arm))]
}

/// Moves the camera so that the subject follows the pointer. `turned` is the turns that it has made.
/// If the subject `is_ground`, the camera keeps its height, and so does not sink into it.
pub(super) fn pan(camera: &Camera, shot: Shot, drag: DVec2, turned: f64, is_ground: bool) -> Vec<Change> {
    let Viewpoint { view_from_world, .. } = camera.viewpoint(shot, turned);
    let mut shift =
        view_from_world.transpose() * -drag.extend(0.0) * shot.eye.distance(shot.target) / camera.focal_length();
    let forward = view_from_world.row(2);
    if is_ground && forward.y < -LEAST_DIP {
        shift -= forward * shift.y / forward.y;
    }
    let position = (!camera.position.is_empty()).then(|| ("camera.position", point(shot.eye + shift)));
    position.into_iter().chain([("camera.target", point(shot.target + shift))]).collect()
}

pub(super) fn zoom(camera: &Camera, factor: f64) -> Change {
    ("camera.zoom", json!(tidy((camera.zoom * factor).clamp(Camera::MIN_ZOOM, Camera::MAX_ZOOM), 4)))
}

fn point(point: DVec3) -> Value {
    json!(point.to_array().map(|coordinate| tidy(coordinate, 7)))
}

/// Rounded, to read well in a saved file.
fn tidy(number: f64, decimals: i32) -> f64 {
    (number * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}
