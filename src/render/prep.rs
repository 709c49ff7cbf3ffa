//! What must be drawn for a frame: its own instant, and while the shutter is open, others round it.
//!
//! A *take* is one instant, drawn. A blurred picture is cut into *patches*, and each is finished before the next, so only
//! one patch's sum is held. Its takes are made as they are needed, so their count costs no memory.

use std::sync::Arc;

use glam::UVec2;

use super::{
    drawing::{Request, Take},
    flat, prop,
    sections::{self, Section},
    world,
};
use crate::{
    frame::{Crop, Encoding, RawFrame, Size},
    gpu::Tuning,
    lava::View,
    map::{Layer, Map},
    output::OutputParams,
    scene::{Kind, Prepared},
};

/// A frame that is ready to be recorded.
pub(crate) struct Prep {
    pub(super) size: Size,
    /// Those that are drawn; and those that were asked for, some of which are made from others as `output` says.
    pub(super) layers: Vec<(Layer, Encoding)>,
    wanted: Vec<Layer>,
    output: OutputParams,
    /// Of the layers that are not blurred.
    sharp: Vec<Arc<Take>>,
    blur: Option<Blur>,
}

struct Blur {
    clip: Prepared,
    layers: Vec<Layer>,
    /// In frames.
    times: Vec<f64>,
    patches: Vec<Section>,
    tuning: Tuning,
}

/// A take, and its place in a frame.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) prep: Arc<Prep>,
    pub(super) take: Arc<Take>,
    pub(super) role: Role,
    pub(super) ends_frame: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    /// Its layers are finished as they are.
    Sharp,
    /// It is added to the patch at this corner of the frame.
    Summed { corner: UVec2, ends_patch: bool },
}

impl Prep {
    /// `tuning` is that of the renderer which will draw it.
    pub(crate) fn new(clip: &Prepared, index: u32, wanted: &[Layer], tuning: Tuning) -> Self {
        let (time, output) = (f64::from(index), clip.settings().output.clone());
        let (still, moment) = clip.at(time);
        let (post, mut layers) = (&still.settings().post, Vec::new());
        let (mut blurred, mut sharp, mut later) = (Vec::new(), Vec::new(), Vec::new());
        for layer in output.drawn_for(wanted) {
            if let Layer::Later(halves) = layer {
                let (still, moment) = clip.at(time + f64::from(halves) / 2.0);
                let request = Request { prepared: &still, moment, next: None, layers: &[Layer::COLOR], tuning };
                later.push(Take { layers: vec![layer], ..take(request) }.into());
                layers.push((layer, clip.encoding_of(layer, &still)));
                continue;
            }
            // A mean of two depths, or of two normals, would be that of no surface. So only pictures are blurred.
            if post.shutter > 0.0 && layer.map().is_srgb() { &mut blurred } else { &mut sharp }.push(layer);
            layers.push((layer, clip.encoding_of(layer, &still)));
        }
        let next = sharp.iter().any(|layer| layer.map() == Map::Motion).then(|| clip.at(time + 1.0));
        let request = Request { prepared: &still, moment, next: next.as_ref(), layers: &sharp, tuning };
        Self {
            size: clip.crop.size,
            layers,
            wanted: wanted.to_vec(),
            output,
            sharp: (!sharp.is_empty()).then(|| take(request).into()).into_iter().chain(later).collect(),
            blur: (!blurred.is_empty()).then(|| Blur {
                clip: clip.clone(),
                layers: blurred,
                times: post.instants().map(|offset| time + offset).collect(),
                patches: sections::split(clip.crop.size, UVec2::splat(tuning.section_side)),
                tuning,
            }),
        }
    }

    pub(super) fn steps(self: Arc<Self>) -> impl Iterator<Item = Step> {
        let step = |(number, take): (usize, &Arc<Take>)| Step {
            prep: self.clone(),
            take: take.clone(),
            role: Role::Sharp,
            ends_frame: self.blur.is_none() && number + 1 == self.sharp.len(),
        };
        let sharp: Vec<_> = self.sharp.iter().enumerate().map(step).collect();
        let summed = (0..).map_while(move |number| {
            let blur = self.blur.as_ref()?;
            let (patch, instant) = (number / blur.times.len(), number % blur.times.len());
            let (section, ends_patch) = (*blur.patches.get(patch)?, instant + 1 == blur.times.len());
            Some(Step {
                prep: self.clone(),
                take: blur.take(section, blur.times[instant]).into(),
                role: Role::Summed { corner: section.origin, ends_patch },
                ends_frame: ends_patch && patch + 1 == blur.patches.len(),
            })
        });
        sharp.into_iter().chain(summed)
    }

    /// From the layers that were drawn to those that were asked for.
    pub(super) fn delivered(&self, drawn: Vec<(Layer, RawFrame)>) -> Vec<(Layer, RawFrame)> {
        if drawn.iter().map(|(layer, _)| layer).eq(&self.wanted) {
            return drawn;
        }
        let copy = |wanted: Layer| drawn.iter().find(|(layer, _)| *layer == wanted).expect("it was drawn").1.clone();
        let made = |layer: Layer| {
            let Some(sources) = self.output.sources_of(layer) else { return copy(layer) };
            let sources = sources.into_iter().map(copy).collect();
            let encoding = match (layer == Layer::Flow).then(|| self.encoding_of(Layer::Map(Map::Motion))) {
                Some(Encoding::ScaledMotion(scale)) => Encoding::Flow(sources, scale),
                _ => Encoding::Packed(sources, self.output.pack.iter().map(|channel| channel.source().1).collect()),
            };
            RawFrame::new(self.size, encoding)
        };
        self.wanted.iter().map(|&layer| (layer, made(layer))).collect()
    }

    pub(super) fn encoding_of(&self, layer: Layer) -> Encoding {
        let (_, encoding) = self.layers.iter().find(|(own, _)| *own == layer).expect("a take's layers are its frame's");
        encoding.clone()
    }
}

impl Blur {
    fn take(&self, patch: Section, time: f64) -> Take {
        let (mut still, moment) = self.clip.at(time);
        still.crop = Crop { origin: still.crop.origin + patch.origin, size: Size(patch.size.into()), ..still.crop };
        take(Request { prepared: &still, moment, next: None, layers: &self.layers, tuning: self.tuning })
    }
}

fn take(request: Request<'_>) -> Take {
    match request.prepared.settings().kind {
        Kind::Lava if request.prepared.settings().lava.view == View::Uv => request.drawn_as::<prop::PropPicture>(),
        Kind::Lava if request.prepared.settings().lava.view == View::Solid => request.drawn_as::<world::World>(),
        Kind::Lava => request.drawn_as::<flat::LavaPicture>(),
        Kind::Fractal => request.drawn_as::<world::World>(),
        Kind::Plan => request.drawn_as::<flat::PlanPicture>(),
    }
}

#[cfg(test)]
impl Request<'_> {
    /// A frame of a drawing that a test has changed.
    pub(super) fn prep(self, drawing: impl super::drawing::Drawing, sections: Vec<Section>) -> Prep {
        let layers =
            self.layers.iter().map(|&layer| (layer, self.prepared.encoding_of(layer, self.prepared))).collect();
        let (wanted, output, sharp) =
            (self.layers.to_vec(), OutputParams::default(), vec![self.take(drawing, sections).into()]);
        Prep { size: self.prepared.crop.size, layers, wanted, output, sharp, blur: None }
    }
}
