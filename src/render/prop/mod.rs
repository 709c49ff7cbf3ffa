//! Cracks on a model: what both of its views need, and the one that lays it out as a texture.
//!
//! The model's `tables` and its `paint` are uploaded once. For each frame the CPU lists the strokes that matter to each
//! tract. A shader then opens a chart at its point, and runs the ground's own surface code there.

mod lines;
mod paint;
mod picture;
mod tables;
#[cfg(test)]
mod tests;
mod texels;

use glam::{Vec2, Vec3, Vec4};
pub(super) use lines::halves;
pub(super) use picture::PropPicture;

use super::{
    flat::{
        bounds::{AllFields, Contest as _},
        flow, look, sampling,
    },
    ramp,
};
use crate::{
    error::Result,
    frame::Moment,
    gpu::{Derived, Recorder, Table},
    lava::{
        Ground,
        prop::{Contest, Lists, Prop, Stroke},
    },
    scene::PropScene,
    shaders::{
        lib::{
            self,
            lava::{look::Look, pattern, rock::MAX_TINT, substance},
        },
        prop::{
            fields::{self, Heating},
            hull, site,
        },
    },
};
use tables::Tables;

/// With more samples than one, a crack's heat is spread over this radius at least, in pixels.
const BLUR: f32 = 0.9;

/// The CPU's share of one frame: heat on every segment.
pub(super) struct Heated {
    pub(super) scene: PropScene,
    pub(super) strokes: Vec<Stroke>,
    pub(super) lists: Lists,
    lines: Vec<[u32; 4]>,
    /// This one, and the next if motion is wanted.
    moments: (Moment, Option<Moment>),
}

#[derive(Default)]
pub(super) struct PropKept {
    tables: Derived<Prop, Tables>,
    lines: Table,
}

/// What shaders read of a prop in one frame.
pub(super) struct Inputs {
    pub(super) hull: hull::Inputs,
    pub(super) joints: wgpu::TextureView,
    pub(super) paints: wgpu::TextureView,
    pub(super) fields: fields::Inputs,
    pub(super) flow: lib::lava::flow::Inputs,
    pub(super) site: site::Inputs,
    pub(super) look: Look,
    pub(super) pattern: pattern::Inputs,
    pub(super) substance: substance::Inputs,
    pub(super) ramp: lib::ramp::Inputs,
}

impl Heated {
    pub(super) fn new(scene: &PropScene, moment: Moment, next: Option<Moment>) -> Self {
        let (strokes, fields) =
            (scene.model.strokes(moment.progress), sampling::fields_in_cells(&scene.settings.lava, 1.0));
        let values = |at: Vec3| {
            AllFields::values(fields, Vec4::splat(at.x), Vec4::splat(at.y), Vec4::splat(at.z)).map(|all| all.x)
        };
        let lists = scene.model.tracts.lists(&strokes, &Contest { values, floors: fields.floors(), margin: 0.0 });
        Self { lines: lines::heated(&strokes, &lists), scene: scene.clone(), strokes, lists, moments: (moment, next) }
    }

    /// The first recording of a frame uploads its strokes, and later ones find them there.
    pub(super) fn inputs(
        &self,
        recorder: &mut Recorder<'_>,
        kept: &mut PropKept,
        is_first: bool,
        shows_only_marks: bool,
    ) -> Result<Inputs> {
        let (PropScene { settings, model: prop, .. }, (moment, next)) = (&self.scene, self.moments);
        let tables = kept.tables.get(prop, || Tables::new(recorder, prop))?;
        let AllFields { heat, warmth_slope, .. } = sampling::fields_in_cells(&settings.lava, 1.0);
        let is_painted = tables.is_painted && !matches!(settings.lava.ground, Ground::Color(_));
        let look = look::plain(settings, moment, prop.front(moment.progress));
        Ok(Inputs {
            hull: tables.hull.clone(),
            joints: tables.joints.clone(),
            paints: tables.paints.clone(),
            fields: fields::Inputs {
                heating: Heating { falloff: heat.falloff, warmth_slope, blur: BLUR * f32::from(settings.samples > 1) },
                heated_lines: kept.lines.upload(recorder, if is_first { &self.lines[..] } else { &[] }, 0)?,
                has_linear_falloff: heat.falloff == 1.0,
            },
            flow: lib::lava::flow::Inputs {
                flow: flow::values(&settings.lava, moment, next),
                courses: tables.courses.clone(),
            },
            site: site::Inputs { is_painted, shows_only_marks },
            look: if is_painted { Look { rock_albedo: Vec3::splat(MAX_TINT.recip()), ..look } } else { look },
            pattern: pattern::Inputs { domain: look::domain_in_cells(settings, Vec2::ONE, 1.0), tiles: false },
            substance: look::substance(settings),
            ramp: ramp::inputs(&settings.lava),
        })
    }
}
