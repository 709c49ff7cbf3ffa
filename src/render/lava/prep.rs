//! The CPU's share of a lava frame: heat on the graph, binned for each view that will be drawn.

use glam::UVec2;

use super::{heat, surface};
use crate::{
    frame::{Moment, Size},
    lava::{
        Style,
        bins::{Binner, Bins, View},
        field::{Fields, Stroke},
    },
    map::{Layer, Map},
    render::{
        bloom::Bloom,
        sections::{self, Section},
    },
    scene::LavaScene,
};

/// In the realistic style, heat from a crack of this radius, in pixels, is so smooth that more samples
/// than one change nothing.
const SMOOTH_RADIUS: f32 = 6.0;
/// A cell this many pixels wide is large enough to light once a pixel.
const RESOLVED_CELL: f64 = 100.0;

pub(crate) struct Prep {
    pub(super) moment: Moment,
    pub(super) strokes: Vec<Stroke>,
    /// The small view of emitted light, where a map needs it.
    pub(super) glow: Option<(View, Bins)>,
    pub(super) layers: Vec<(Layer, Vec<(View, Bins)>)>,
}

impl Prep {
    pub(crate) fn new(scene: &LavaScene, moment: Moment, layers: &[Layer]) -> Self {
        Self::of_views(
            scene,
            moment,
            layers.iter().map(|&layer| (layer, sections(scene, oversampling(scene, layer)))).collect(),
        )
    }

    /// For linear light in any rectangles of the world, none with more pixels than the scene's crop.
    pub(in crate::render) fn of_light(scene: &LavaScene, moment: Moment, views: &[View]) -> Self {
        Self::of_views(scene, moment, vec![(Layer::Radiance, views.to_vec())])
    }

    fn of_views(scene: &LavaScene, moment: Moment, layers: Vec<(Layer, Vec<View>)>) -> Self {
        let settings = &scene.settings;
        let strokes = scene.model.strokes(moment.progress);
        let samples = heat::sample_positions(settings.samples);
        let bin = |view: View, layer| {
            let (fields, smooth_radius) = match heat::fields(scene) {
                fields if is_shaded(scene, layer) => (fields, SMOOTH_RADIUS * view.pixel.x),
                fields => (Fields { min_depth: f32::INFINITY, ..fields }, f32::INFINITY),
            };
            (view, Binner { strokes: &strokes, view, fields, samples: &samples, smooth_radius }.bin())
        };
        let glows = |layer: &Layer| {
            is_shaded(scene, *layer) && matches!(layer, Layer::Radiance | Layer::Map(Map::Color | Map::Glow))
        };
        let glow = layers.iter().map(|layer| layer.0).find(glows).map(|layer| bin(glow_view(settings.size), layer));
        let binned =
            |(layer, views): (Layer, Vec<View>)| (layer, views.into_iter().map(|view| bin(view, layer)).collect());
        let layers = layers.into_iter().map(binned).collect();
        Self { moment, strokes, glow, layers }
    }
}

fn is_shaded(scene: &LavaScene, layer: Layer) -> bool {
    scene.settings.lava.style == Style::Realistic && surface::entry(layer).is_some()
}

/// Lighting is done once a pixel, which is too coarse where plates are only a few pixels wide. A small
/// picture is drawn this many times larger instead, within one section, and then averaged.
pub(super) fn oversampling(scene: &LavaScene, layer: Layer) -> u32 {
    let (size, samples) = (scene.crop.picture, scene.settings.samples);
    // A height's two bytes cannot be averaged apart.
    if !is_shaded(scene, layer) || layer == Layer::Map(Map::Height) || samples == 1 {
        return 1;
    }
    let wanted = (RESOLVED_CELL / (scene.model.feature_scale * f64::from(size.shorter_side()))).ceil() as u32;
    wanted.min(2 * samples.isqrt()).min(sections::MAX_SIDE / size.width().max(size.height())).max(1)
}

/// The first is the largest.
pub(super) fn sections(scene: &LavaScene, oversampling: u32) -> Vec<View> {
    let crop = scene.crop.magnified(oversampling);
    let pixel = (scene.settings.size.extent() / UVec2::from(crop.picture.0).as_dvec2()).as_vec2();
    let view = |Section { origin, size }| View { origin: crop.origin + origin, size, pixel };
    sections::split(crop.size.0.into(), sections::MAX_SIDE).into_iter().map(view).collect()
}

pub(super) fn glow_view(picture: Size) -> View {
    let size = Bloom::size(picture.extent());
    View { origin: UVec2::ZERO, size, pixel: (picture.extent() / size.as_dvec2()).as_vec2() }
}
