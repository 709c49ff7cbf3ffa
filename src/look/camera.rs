//! The camera of a three-dimensional scene, and how it frames its subject. Y is up.

use glam::{DMat3, DVec2, DVec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The share of the picture that a framed subject spans.
const FILL: f64 = 0.95;
/// Directions from which a subject is seen when it is framed.
const FRAMING_ANGLES: u32 = 24;

/// The view of a scene in three dimensions. Y is up. A plant's root is a unit wide, and the shorter side of
/// cracking ground is 10; each is at the origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Camera {
    /// Whether things shrink with distance.
    pub(crate) projection: Projection,
    /// Degrees round the subject. 0 looks along -Z, and 90 along -X.
    #[schemars(range(min = -360.0, max = 360.0))]
    pub(crate) azimuth: f64,
    /// Degrees above the level. 90 looks straight down.
    #[schemars(range(min = -90.0, max = 90.0))]
    pub(crate) elevation: f64,
    /// The angle that the picture's shorter side takes in, in degrees. Low values flatten the perspective.
    #[schemars(range(min = 1.0, max = 140.0))]
    pub(crate) fov: f64,
    /// Magnifies the picture about the target, as a longer lens does.
    #[schemars(range(min = Camera::MIN_ZOOM, max = Camera::MAX_ZOOM))]
    pub(crate) zoom: f64,
    /// How far the camera stands from the target, as a share of the distance that frames the subject.
    #[schemars(range(min = 0.01, max = 100.0))]
    pub(crate) distance: f64,
    /// Turns that the camera makes round the target in the clip. Negative goes the other way.
    #[schemars(range(min = -100.0, max = 100.0))]
    pub(crate) turntable: f64,
    /// The point to look at, as [x, y, z]. Empty picks the middle of the subject, as seen from `azimuth` and `elevation`.
    #[schemars(length(max = 3), inner(range(min = -1000.0, max = 1000.0)))]
    pub(crate) target: Vec<f64>,
    /// Where the camera stands, as [x, y, z]. Empty frames the subject from `azimuth` and `elevation`.
    #[schemars(length(max = 3), inner(range(min = -1000.0, max = 1000.0)))]
    pub(crate) position: Vec<f64>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            projection: Projection::Perspective,
            azimuth: 0.0,
            elevation: 7.0,
            fov: 32.0,
            zoom: 1.0,
            distance: 1.0,
            turntable: 0.0,
            target: Vec::new(),
            position: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Projection {
    /// As through a lens.
    Perspective,
    /// With parallel rays. For an isometric view, use an azimuth of 45 and an elevation of 30 or 35.26.
    Orthographic,
}

/// A camera's place at the start of a clip.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    pub(crate) eye: DVec3,
    pub(crate) target: DVec3,
}

/// A camera at one moment. In view space x is right, y is down and z is forward.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewpoint {
    pub(crate) eye: DVec3,
    pub(crate) view_from_world: DMat3,
}

impl Viewpoint {
    pub(crate) fn new(eye: DVec3, forward: DVec3) -> Self {
        let forward = forward.normalize_or(DVec3::NEG_Z);
        let right = forward.cross(DVec3::Y).normalize_or(DVec3::X);
        Self { eye, view_from_world: DMat3::from_cols(right, forward.cross(right), forward).transpose() }
    }
}

impl Camera {
    pub(crate) const MIN_ZOOM: f64 = 0.05;
    /// Beyond this, parts jitter with the rounding of their positions.
    pub(crate) const MAX_ZOOM: f64 = 2000.0;

    /// In units of the picture's shorter side.
    pub(crate) fn focal_length(&self) -> f64 {
        self.zoom * self.unzoomed_focal_length()
    }

    fn unzoomed_focal_length(&self) -> f64 {
        0.5 / libm::tan(self.fov.to_radians() / 2.0)
    }

    /// Frames a subject from every side. `outline` is points of it, as (distance from the Y axis, height).
    pub(crate) fn shot(&self, outline: &[DVec2], extent: DVec2) -> Shot {
        let view_from_world = Viewpoint::new(DVec3::ZERO, -self.backward()).view_from_world;
        let around = (0..FRAMING_ANGLES)
            .map(|step| DVec2::from_angle(std::f64::consts::TAU * f64::from(step) / f64::from(FRAMING_ANGLES)));
        let points = around.flat_map(|way| {
            outline.iter().map(move |at| view_from_world * DVec3::new(at.x * way.x, at.y, at.x * way.y))
        });

        // Slide the frustum's sides in until each touches the subject.
        let slope = extent * FILL / (2.0 * self.unzoomed_focal_length());
        let widening = if self.projection == Projection::Orthographic { DVec2::ZERO } else { slope };
        let reach = |point: DVec3| {
            DVec3::new(point.x.abs(), point.y, -point.y) - DVec3::new(widening.x, widening.y, widening.y) * point.z
        };
        let [side, bottom, top] = points.map(reach).fold(DVec3::NEG_INFINITY, DVec3::max).to_array();
        let distance = (side / slope.x).max((bottom + top) / (2.0 * slope.y));
        self.placed(view_from_world.transpose() * DVec3::Y * (bottom - top) / 2.0, distance)
    }

    /// Looks at the origin, from where the picture's shorter side spans `width` there.
    pub(crate) fn shot_across(&self, width: f64) -> Shot {
        self.placed(DVec3::ZERO, width * self.unzoomed_focal_length())
    }

    /// Toward the camera, at an azimuth of 0.
    fn backward(&self) -> DVec3 {
        // Short of straight down, where the heading would be lost.
        const STEEPEST: f64 = 90.0 - 1e-6;
        DMat3::from_rotation_x(-self.elevation.clamp(-STEEPEST, STEEPEST).to_radians()) * DVec3::Z
    }

    /// `middle` and `distance` frame the subject at an azimuth of 0, and the keys have the last word.
    fn placed(&self, middle: DVec3, distance: f64) -> Shot {
        let swing = DMat3::from_rotation_y(self.azimuth.to_radians());
        let given = |point: &[f64]| <[f64; 3]>::try_from(point).ok().map(DVec3::from);
        let target = given(&self.target).unwrap_or(swing * middle);
        Shot {
            eye: given(&self.position).unwrap_or(target + swing * self.backward() * distance * self.distance),
            target,
        }
    }

    /// `turned` is the turns that the turntable has made: about the target if one is given, and else the subject.
    pub(crate) fn viewpoint(&self, shot: Shot, turned: f64) -> Viewpoint {
        let turn = DMat3::from_rotation_y(std::f64::consts::TAU * turned);
        let pivot = if self.target.is_empty() { DVec3::ZERO } else { shot.target };
        let unturned = Viewpoint::new(shot.eye, shot.target - shot.eye).view_from_world;
        Viewpoint { eye: pivot + turn * (shot.eye - pivot), view_from_world: unturned * turn.transpose() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looking_straight_down_keeps_its_azimuth_and_turns() {
        let right = |camera: Camera, turned| camera.viewpoint(camera.shot_across(1.0), turned).view_from_world.row(0);
        let aside = Camera { elevation: 90.0, azimuth: 20.0, target: vec![5.0, 0.0, 0.0], ..Camera::default() };
        let above = Camera { position: vec![0.0, 10.0, 0.0], target: vec![0.0; 3], ..Camera::default() };
        let expected = DMat3::from_rotation_y(20f64.to_radians()) * DVec3::X;
        assert!(right(aside, 0.0).distance(expected) < 1e-5 && right(above, 20.0 / 360.0).distance(expected) < 1e-5);
    }
}
