//! The camera at one moment, and the values for `lens.wgsl` with which it sees any section of any picture.

use glam::UVec2;

use crate::{
    fractal::Wind,
    frame::Moment,
    look::{Projection, Viewpoint},
    render::sections::Section,
    scene::{FractalScene, Prepared},
    shaders::world::lens::Lens,
};

/// Nothing nearer to the camera than this is drawn. Ground is drawn from this share of the target's distance.
pub(super) const NEAREST: f64 = 2e-4;
const NEAREST_GROUND: f64 = 0.004;
/// Parallel rays see this many times the picture's height either side of the eye, besides the target's distance.
const PARALLEL_REACH: f64 = 40.0;
/// A camera stays this far above the ground, in world units.
const LOWEST_EYE: f64 = 0.08;

#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) viewpoint: Viewpoint,
    /// In units of the picture's shorter side.
    focal: f64,
    near: f64,
    far: f64,
    pub(super) is_perspective: bool,
    /// To its target.
    pub(super) distance: f64,
}

/// The height of the ground that the camera may not go under. It may where a plant is cut out, or where released scenes
/// of the five-way plant do; and a forest's camera keeps clear of its own hills.
fn ground_under_eye(prepared: &Prepared) -> Option<f64> {
    let Some(FractalScene { model, settings, .. }) = prepared.plant() else { return Some(0.0) };
    let is_kept_above = !settings.fractal.rules.is_empty() && settings.background.0.is_none() && !settings.has_forest();
    is_kept_above.then_some(model.ground)
}

impl Aim {
    pub(super) fn new(prepared: &Prepared, moment: Moment) -> Self {
        let camera = &prepared.settings().camera;
        let mut shot = prepared.shot(camera).expect("a scene in three dimensions has a shot");
        // From before the eye is lifted, or a parallel view from below would be a close-up.
        let wanted_distance = shot.eye.distance(shot.target).max(NEAREST);
        if let Some(ground) = ground_under_eye(prepared) {
            shot.eye.y = shot.eye.y.max(ground + LOWEST_EYE);
        }
        let (viewpoint, distance) =
            (camera.viewpoint(shot, moment.turned), shot.eye.distance(shot.target).max(NEAREST));
        if camera.projection == Projection::Orthographic {
            let focal = camera.focal_length() / wanted_distance;
            let far = 2.0 * distance + PARALLEL_REACH / focal;
            return Self { viewpoint, focal, near: -far, far, is_perspective: false, distance };
        }
        let to_plant =
            prepared.plant().filter(|_| prepared.forest().is_none()).map(|FractalScene { model, settings, .. }| {
                let (skeleton, wind) = (&model.skeleton, Wind::new(&settings.wind, moment));
                let reach = (skeleton.root_lift() + skeleton.reaches(&wind)[skeleton.root]).max(0.5 - model.ground)
                    - model.ground;
                (viewpoint.view_from_world * -viewpoint.eye).z - reach
            });
        let to_ground =
            (prepared.settings().has_lava() || prepared.forest().is_some()).then_some(NEAREST_GROUND * distance);
        let near = to_plant.into_iter().chain(to_ground).fold(f64::INFINITY, f64::min).max(NEAREST);
        Self { viewpoint, focal: camera.focal_length(), near, far: f32::MAX.into(), is_perspective: true, distance }
    }

    /// What the picture's shorter side spans at a depth.
    pub(super) fn width_at(&self, depth: f64) -> f64 {
        (if self.is_perspective { depth } else { 1.0 }) / self.focal
    }

    /// For one section of a picture with `factor` × `factor` samples in each pixel.
    pub(super) fn lens(&self, picture: UVec2, section: Section, factor: u32) -> Lens {
        Lens {
            view_from_world: self.viewpoint.view_from_world.as_mat3(),
            eye: self.viewpoint.eye.as_vec3(),
            focal: (self.focal * f64::from(picture.min_element() * factor)) as f32,
            center: (picture.as_vec2() / 2.0 - section.origin.as_vec2()) * factor as f32,
            size: (section.size * factor).as_vec2(),
            origin: section.origin.as_vec2(),
            picture: picture.as_vec2(),
            near: self.near as f32,
            far: self.far as f32,
            is_perspective: self.is_perspective.into(),
            factor,
        }
    }

    /// For all of a picture, with one sample in each pixel.
    pub(super) fn whole(&self, size: UVec2) -> Lens {
        self.lens(size, Section { origin: UVec2::ZERO, size }, 1)
    }
}
