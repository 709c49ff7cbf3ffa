//! Between a picture of a prop, in either view, and the prop itself. Places are fractions of the picture.

use glam::{DVec2, DVec3, Vec3};

use crate::{
    lava::{
        Source, View,
        prop::{Node, Spot},
    },
    look::{Projection, Viewpoint},
    model::raster,
    scene::{Prepared, PropScene},
};

/// In cell widths. A source that is no farther than this behind what the eye meets is in sight.
const IN_SIGHT: f32 = 0.3;

pub(super) struct Sighting<'a> {
    scene: &'a PropScene,
    /// None for its texture.
    camera: Option<Camera>,
}

/// In the hull's units.
struct Camera {
    viewpoint: Viewpoint,
    /// What the picture spans: at a depth of 1 in perspective, and at any depth without.
    span: DVec2,
    is_perspective: bool,
}

impl<'a> Sighting<'a> {
    pub(super) fn new(drawn: &'a Prepared, frame: u32) -> Option<Self> {
        let (scene, (still, moment)) = (drawn.prop()?, drawn.at(frame.into()));
        let (camera, scale) = (&still.settings().camera, f64::from(scene.model.scale()));
        let camera = still.shot(camera).filter(|_| scene.settings.lava.view == View::Solid).map(|shot| {
            let (viewpoint, is_perspective) =
                (camera.viewpoint(shot, moment.turned), camera.projection == Projection::Perspective);
            let depth = if is_perspective { 1.0 } else { shot.eye.distance(shot.target) / scale };
            let span = scene.settings.size.extent() * depth / camera.focal_length();
            Camera { viewpoint: Viewpoint { eye: viewpoint.eye / scale, ..viewpoint }, span, is_perspective }
        });
        Some(Self { scene, camera })
    }

    /// The point of the model that shows at a place, in its own units.
    pub(super) fn point_at(&self, place: DVec2) -> Option<DVec3> {
        Some(self.scene.model.hull.fit.in_model(self.node_at(place)?.position))
    }

    fn node_at(&self, place: DVec2) -> Option<Node> {
        let hull = &self.scene.model.hull;
        let spot = match &self.camera {
            Some(Camera { viewpoint: Viewpoint { eye, view_from_world }, span, is_perspective }) => {
                let aside = ((place - 0.5) * span).extend(0.0);
                let [start, way] = if *is_perspective { [DVec3::ZERO, aside + DVec3::Z] } else { [aside, DVec3::Z] }
                    .map(|in_view| view_from_world.transpose() * in_view);
                hull.hit((eye + start).as_vec3(), way.as_vec3())
            }
            None => (0..hull.facets.len()).find_map(|facet| {
                let (uvs, weights_at) = self.uvs(facet).and_then(|uvs| Some((uvs, raster::weigher(uvs)?)))?;
                let mut weights =
                    raster::shifts(uvs.map(|uv| uv.as_vec2())).map(|shift| weights_at(place - shift.as_dvec2()));
                Some(Spot { facet, weights: weights.find(|weights| weights.min_element() >= 0.0)?.as_vec3() })
            }),
        };
        spot.map(|spot| hull.at(spot))
    }

    fn uvs(&self, facet: usize) -> Option<[DVec2; 3]> {
        let facet = &self.scene.model.hull.facets[facet];
        Some(facet.inherit(self.scene.model.layout().ok()?.uvs[facet.triangle as usize]).map(|uv| uv.as_dvec2()))
    }

    /// The scene's sources. If it only counts them, they are written out where they are, so that they stay.
    pub(super) fn sources(&self, written: &[Source]) -> Vec<Source> {
        if !written.is_empty() || !self.scene.settings.lava.sources.is_empty() {
            return written.to_vec();
        }
        let prop = &self.scene.model;
        let point = |vertex: u32| prop.hull.fit.in_model(prop.web.vertices[vertex as usize].node.position);
        prop.sources.iter().map(|&(vertex, _)| self.source_at(point(vertex))).collect()
    }

    /// Rounded to a ten-thousandth of a cell or so, to read well in a saved file.
    pub(super) fn source_at(&self, point: DVec3) -> Source {
        let fit = self.scene.model.hull.fit;
        let scale = 10f64.powi(4 - fit.in_model(Vec3::X).distance(fit.in_model(Vec3::ZERO)).log10().floor() as i32);
        let DVec3 { x, y, z } = (point * scale).round() / scale;
        Source { x, y, z: Some(z), start: 0.0 }
    }

    /// Where a source shows, unless it is hidden.
    pub(super) fn place_of(&self, source: &Source) -> Option<DVec2> {
        let spot = self.scene.model.hull.spot_of(source);
        let point = self.scene.model.hull.at(spot).position;
        let Some(Camera { viewpoint, span, is_perspective }) = &self.camera else {
            return Some(
                self.uvs(spot.facet)?
                    .iter()
                    .zip(spot.weights.to_array())
                    .map(|(uv, weight)| uv * f64::from(weight))
                    .sum::<DVec2>()
                    .fract_gl(),
            );
        };
        let view = viewpoint.view_from_world * (point.as_dvec3() - viewpoint.eye);
        let place = 0.5 + view.truncate() / span / if *is_perspective { view.z } else { 1.0 };
        (self.node_at(place)?.position.distance(point) < IN_SIGHT).then_some(place)
    }
}
