//! Where the camera of a scene in three dimensions stands.

use glam::{DVec2, FloatExt, Vec3Swizzles};

use super::{prepared::Prepared, settings::Settings};
use crate::{
    fractal::{Forest, Plant},
    lava::{Edge, View},
    look::{Camera, Shot},
};

/// The shorter side of ground that is a scene's subject, in world units.
pub(crate) const GROUND_SIDE: f64 = 10.0;
/// In degrees. The camera's own default suits a plant, and would see the ground nearly edge on.
const GROUND_ELEVATION: f64 = 38.0;
/// How far a cut block reaches below and above its top, as shares of its shorter side.
const BLOCK_HEIGHTS: [f64; 2] = [-0.12, 0.06];

/// In heights of a forest's plants: the radius that is framed, and the least that the camera is over the land.
const FOREST_IN_VIEW: f64 = 3.5;
const OVER_GLADE: f64 = 0.25;
const OVER_CANOPY: f64 = 1.05;

impl Prepared {
    /// Where `camera` would stand in this scene. None if it is flat.
    pub(crate) fn shot(&self, camera: &Camera) -> Option<Shot> {
        let (settings, extent) = (self.settings(), self.settings().size.extent());
        if let Some((own, forest)) = self.plant().zip(self.forest()) {
            return Some(over_forest(camera, forest, &own.model));
        }
        if let Some(plant) = self.plant() {
            return Some(camera.shot(&plant.model.outline, extent));
        }
        if let Some(prop) = self.prop() {
            return (settings.lava.view == View::Solid).then(|| camera.shot(&prop.model.outline, extent));
        }
        settings.has_solid_ground().then(|| match settings.lava.edge {
            Edge::Horizon => camera.shot_across(GROUND_SIDE),
            Edge::Cut => {
                let outline = BLOCK_HEIGHTS.map(|height| GROUND_SIDE * DVec2::new(extent.length() / 2.0, height));
                camera.shot(&outline, extent)
            }
        })
    }
}

/// At the plants round the origin, from in their glade or clear of the canopy, unless the camera is placed by hand.
fn over_forest(camera: &Camera, forest: &Forest, own: &Plant) -> Shot {
    let height =
        forest.species.iter().map(|plant| plant.as_ref().unwrap_or(own).height()).fold(0.0, f64::max) * forest.largest;
    let radius = f64::from(forest.radius).min(FOREST_IN_VIEW * height);
    let mut shot = camera.shot(&[DVec2::new(radius, 0.0), DVec2::new(radius, height)], DVec2::splat(2.0));
    if camera.position.is_empty() {
        let place = shot.eye.xz().as_vec2();
        let headroom = OVER_GLADE.lerp(OVER_CANOPY, forest.glades.past_clearing(place).into());
        let clear = f64::from(forest.land.height(place)) + headroom * height;
        let lift = (clear - shot.eye.y).max(0.0);
        shot.eye.y += lift;
        shot.target.y += if camera.target.is_empty() { lift } else { 0.0 };
    }
    shot
}

impl Settings {
    /// Raises a camera that is still at its default elevation, once the ground has become its subject.
    pub(super) fn look_down_on_ground(&mut self) {
        let is_subject = self.has_solid_ground() && !self.subject().has_plant();
        if is_subject && self.camera.elevation == Camera::default().elevation {
            self.camera.elevation = GROUND_ELEVATION;
        }
    }
}
