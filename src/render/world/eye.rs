//! Points of view on the plants: any one, and the sun's.

use glam::{DVec3, UVec2, Vec2, Vec3Swizzles};

use super::{
    camera::Aim,
    detail::{detail, plant_width},
    stand::Stand,
};
use crate::{
    frame::Crop,
    look::Viewpoint,
    scene::FractalScene,
    shaders::world::{lens::Lens, plants::judge::Detail},
};

/// Parts in a shadow may be this many times coarser, since shadows are blurred. Those near the camera in a forest are not.
const SHADOW_LOD: f32 = 1.5;
/// Room round the plant in the sun's view, for the penumbra.
const SHADOW_MARGIN: f64 = 1.06;
const WIND_MARGIN: f64 = 0.06;
/// The near map's side, against the picture's shorter one. One plant has it only if it is this many times finer.
const NEAR_SIDE: f64 = 1.4;
const WORTH_NEAR: f32 = 1.8;
/// How far a crown's surface is from its middle, as a share of its bounding ball.
const CROWN_DEPTH: f64 = 0.6;
/// A forest's maps are fitted to the view at no more than this many times the camera's height. Each is this many widths
/// of that view beyond there, and has a radius of this many.
const FOREST_FOCUS: f64 = 3.5;
const FOREST_MAPS: [(f64, f64); 2] = [(0.0, 0.45), (2.0, 2.8)];
/// How far the land may rise or fall across a map, and the sine of the lowest sun that a map is made deep enough for.
const FOREST_RELIEF: f64 = 15.0;
const LOWEST_SUN: f64 = 0.15;
/// The shadow map's side follows the picture's, within these limits.
const SHADOW_SIDES: (u32, u32) = (256, 1536);

#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub(super) lens: Lens,
    pub(super) detail: Detail,
}

/// The sun's views: of the whole plant, or of as much of a forest as has shadows; and of what the camera is near.
#[derive(Clone, Copy)]
pub(super) struct Suns {
    pub(super) whole: Eye,
    pub(super) near: Option<Eye>,
}

impl Suns {
    pub(super) fn new(scene: &FractalScene, stand: &Stand, aim: &Aim, crop: Crop) -> Self {
        let toward_sun = scene.settings.light.toward_sun().xzy().as_dvec3();
        let (ahead, extent) = (aim.viewpoint.view_from_world.row(2), crop.picture.extent());
        let (detail, close) = (detail(scene, crop, SHADOW_LOD).as_if_far(), detail(scene, crop, 1.0).as_if_near());
        let fine = Eye::side_for(NEAR_SIDE * f64::from(crop.picture.shorter_side()));
        if let Some(forest) = &stand.forest {
            let (height, eye) = (stand.crown().1.y, aim.viewpoint.eye);
            let over_land = (eye.y - f64::from(forest.land.height(eye.xz().as_vec2()))).abs();
            let distance =
                if aim.is_perspective { aim.distance.min(FOREST_FOCUS * over_land + height) } else { aim.distance };
            let width = aim.width_at(distance) * extent.max_element();
            let [near, whole] =
                [(FOREST_MAPS[0], close), (FOREST_MAPS[1], detail)].map(|((beyond, radius), detail)| {
                    let middle = eye + ahead * distance + ahead.with_y(0.0) * beyond * width;
                    let middle = middle.with_y(f64::from(forest.land.height(middle.xz().as_vec2())) + height / 2.0);
                    let radius = radius * width + height;
                    Eye::sun(
                        middle,
                        radius,
                        (radius + FOREST_RELIEF) / toward_sun.y.max(LOWEST_SUN),
                        toward_sun,
                        fine,
                        detail,
                    )
                });
            return Self { whole, near: Some(near) };
        }
        let (center, radius) = scene.model.bounding_ball();
        let radius = radius * (SHADOW_MARGIN + WIND_MARGIN * scene.settings.wind.strength);
        let whole = Eye::sun(center, radius, radius, toward_sun, Eye::side_for(plant_width(scene, crop)), detail);
        // Unless it is told what to look at, the camera sees the near side of the crown.
        let is_aimed = !scene.settings.camera.target.is_empty();
        let distance = if is_aimed { aim.distance } else { (aim.distance - CROWN_DEPTH * radius).max(0.1 * radius) };
        let seen = (0.6 * aim.width_at(distance) * extent.length()).max(if is_aimed {
            0.0
        } else {
            (1.0 - CROWN_DEPTH) * radius
        });
        let middle = aim.viewpoint.eye + ahead * distance;
        let near = Eye::sun(middle, seen, radius + middle.distance(center), toward_sun, fine, detail);
        Self { whole, near: (near.lens.focal > WORTH_NEAR * whole.lens.focal).then_some(near) }
    }

    pub(super) fn coarsened(&self, times: u32) -> Self {
        Self { whole: self.whole.coarsened(times), near: self.near.map(|near| near.coarsened(times)) }
    }
}

impl Eye {
    /// That of a shadow map, for a subject that spans this many pixels.
    pub(super) fn side_for(pixels: f64) -> u32 {
        (pixels as u32).clamp(SHADOW_SIDES.0, SHADOW_SIDES.1).next_multiple_of(2)
    }

    /// With parallel rays, at all that is within `radius` of the line through `middle`, and `depth` of it along that line.
    pub(super) fn sun(middle: DVec3, radius: f64, depth: f64, toward_sun: DVec3, side: u32, detail: Detail) -> Self {
        let (size, focal) = (Vec2::splat(side as f32), f64::from(side) / (2.0 * radius));
        let Viewpoint { eye, view_from_world } = Viewpoint::new(middle + toward_sun * depth, -toward_sun);
        // It moves by whole texels, so that shadows do not crawl when the camera moves.
        let off_grid = (view_from_world * eye * focal).fract_gl().with_z(0.0) / focal;
        let lens = Lens {
            view_from_world: view_from_world.as_mat3(),
            eye: (eye - view_from_world.transpose() * off_grid).as_vec3(),
            focal: focal as f32,
            center: size / 2.0,
            size,
            origin: Vec2::ZERO,
            picture: size,
            near: 0.0,
            far: 2.0 * depth as f32,
            is_perspective: 0,
            factor: 1,
        };
        Self { lens, detail }
    }

    pub(super) fn coarsened(&self, times: u32) -> Self {
        Self { detail: self.detail.coarsened(times), ..*self }
    }

    /// In samples.
    pub(super) fn size(&self) -> UVec2 {
        self.lens.size.as_uvec2()
    }
}
