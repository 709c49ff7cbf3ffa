//! What the pointer does to a scene, as changes to its keys. Nothing here knows of a window.

use glam::{DMat3, DVec2, DVec3};
use serde_json::{Value, json};

use crate::{
    lava::Source,
    look::{Camera, Viewpoint},
    scene::{FractalScene, LavaScene},
};

/// Degrees of orbit for a drag across the picture's shorter side.
const ORBIT: f64 = 160.0;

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
    Source { x: tidy(point.x, 4), y: tidy(point.y, 4), start: 0.0 }
}

/// `point` is in fractions of the picture.
pub(super) fn add_source(mut sources: Vec<Source>, point: DVec2) -> Change {
    sources.push(source_at(point));
    ("lava.sources", json!(sources))
}

/// Removes the nearest source within `reach`, which is in fractions of each side.
pub(super) fn remove_source(mut sources: Vec<Source>, point: DVec2, reach: DVec2) -> Option<Change> {
    let distances =
        sources.iter().map(|source| ((DVec2::new(source.x, source.y) - point) / reach).length()).enumerate();
    sources.remove(distances.filter(|(_, distance)| *distance <= 1.0).min_by(|a, b| a.1.total_cmp(&b.1))?.0);
    Some(("lava.sources", json!(sources)))
}

/// `drag` is in units of the picture's shorter side.
pub(super) fn orbit(camera: &Camera, drawn: &FractalScene, drag: DVec2) -> Vec<Change> {
    let turn = drag * ORBIT / camera.zoom.max(1.0).sqrt();
    if camera.position.is_empty() {
        let azimuth = (camera.azimuth - turn.x + 180.0).rem_euclid(360.0) - 180.0;
        let elevation = (camera.elevation + turn.y).clamp(-89.0, 89.0);
        return vec![("camera.azimuth", json!(tidy(azimuth, 2))), ("camera.elevation", json!(tidy(elevation, 2)))];
    }
    let shot = camera.shot(&drawn.model.outline, drawn.settings.size.extent());
    let arm = shot.eye - shot.target;
    let azimuth = arm.x.atan2(arm.z) - turn.x.to_radians();
    let elevation = (arm.y.atan2(arm.with_y(0.0).length()).to_degrees() + turn.y).clamp(-89.0, 89.0).to_radians();
    let arm = DMat3::from_rotation_y(azimuth) * DMat3::from_rotation_x(-elevation) * DVec3::Z * arm.length();
    vec![("camera.target", point(shot.target)), ("camera.position", point(shot.target + arm))]
}

/// Moves the camera so that the plant follows the pointer. `phase` is the share of the clip that has played.
pub(super) fn pan(camera: &Camera, drawn: &FractalScene, drag: DVec2, phase: f64) -> Vec<Change> {
    let shot = camera.shot(&drawn.model.outline, drawn.settings.size.extent());
    let Viewpoint { view_from_world, .. } = camera.viewpoint(shot, phase);
    let shift =
        view_from_world.transpose() * -drag.extend(0.0) * shot.eye.distance(shot.target) / camera.focal_length();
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
