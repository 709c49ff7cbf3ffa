//! Where the camera of a scene in three dimensions stands.

use glam::DVec2;

use super::{prepared::Prepared, settings::Settings};
use crate::{
    lava::Edge,
    look::{Camera, Shot},
};

/// The shorter side of ground that is a scene's subject, in world units.
pub(crate) const GROUND_SIDE: f64 = 10.0;
/// In degrees. The camera's own default suits a plant, and would see the ground nearly edge on.
const GROUND_ELEVATION: f64 = 38.0;
/// How far a cut block reaches below and above its top, as shares of its shorter side.
const BLOCK_HEIGHTS: [f64; 2] = [-0.12, 0.06];

impl Prepared {
    /// Where `camera` would stand in this scene. None if it is flat.
    pub(crate) fn shot(&self, camera: &Camera) -> Option<Shot> {
        let (settings, extent) = (self.settings(), self.settings().size.extent());
        if let Some(plant) = self.plant() {
            return Some(camera.shot(&plant.model.outline, extent));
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

impl Settings {
    /// Raises a camera that is still at its default elevation, once the ground has become its subject.
    pub(super) fn look_down_on_ground(&mut self) {
        if self.has_solid_ground() && self.camera.elevation == Camera::default().elevation {
            self.camera.elevation = GROUND_ELEVATION;
        }
    }
}
