//! A prop in the world. It is drawn and shaded as a kind of face of the solid ground, and stands on a floor of that.

mod glow;
mod shade;

use glam::{DVec3, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{eye::Eye, visibility::Visibility};
use crate::{
    error::Result,
    frame::Moment,
    gpu::{Attachments, Kernel, Raster, Recorder, Table},
    lava::Ground,
    render::prop::{self, Heated, PropKept, halves},
    scene::{Prepared, PropScene},
    shaders::world::{
        lens::Lens,
        prop::{draw::WritePropNearness, pose},
    },
};
pub(super) use glow::Glow;
pub(super) use shade::{Still, StillKept, Walk};

/// The shadow map's side, against the picture's shorter one; and the room round the prop in it.
const SHADOW_DETAIL: f64 = 1.3;
const SHADOW_MARGIN: f64 = 1.08;

/// The CPU's share of one frame of a prop.
pub(super) struct Posed {
    pub(super) heated: Heated,
    pub(super) glow: Glow,
    pub(super) sun: Eye,
    /// As `pose.wgsl` reads them.
    lifts: Vec<u32>,
}

#[derive(Default)]
pub(super) struct PosedKept {
    prop: PropKept,
    lifts: Table,
}

/// What the world's shaders read of a prop.
pub(super) struct PropPasses {
    pub(super) inputs: prop::Inputs,
    pub(super) pose: pose::Inputs,
    vertices: u32,
}

impl Posed {
    /// `next` is the frame after it, if motion is wanted.
    pub(super) fn new(prepared: &Prepared, moment: Moment, next: Option<&(Prepared, Moment)>) -> Option<Self> {
        let scene @ PropScene { settings, model: prop, .. } = prepared.prop()?;
        let heated = Heated::new(scene, moment, next.map(|next| next.1));
        let lifts = |heated: &Heated, moment: Moment| {
            prop.lifts(moment.progress, heated.scene.settings.lava.heave, &heated.strokes, &heated.lists)
        };
        let now = lifts(&heated, moment);
        let later = next.and_then(|(next, moment)| Some(lifts(&Heated::new(next.prop()?, *moment, None), *moment)));
        let mut lifts: Vec<u32> = now
            .iter()
            .zip(later.as_ref().unwrap_or(&now))
            .map(|(&now, &later)| halves(Vec2::new(now, later)))
            .collect();
        lifts.resize(lifts.len().next_multiple_of(4), 0);

        let middle = DVec3::Y * f64::from(prop.scale() * prop.hull.size.y / 2.0);
        let radius = SHADOW_MARGIN * prop.outline.iter().map(|at| at.distance(middle.xy())).fold(0.0, f64::max);
        let (toward_sun, pixels) = (settings.light.toward_sun().xzy(), f64::from(prepared.crop.picture.shorter_side()));
        let sun = Eye::sun(
            middle,
            radius,
            radius,
            toward_sun.as_dvec3(),
            Eye::side_for(SHADOW_DETAIL * pixels),
            Default::default(),
        );
        Some(Self { glow: Glow::new(&heated), heated, sun, lifts })
    }

    /// The first section of a frame uploads it, and later ones find it there.
    pub(super) fn passes(
        &self,
        recorder: &mut Recorder<'_>,
        kept: &mut PosedKept,
        is_first: bool,
    ) -> Result<PropPasses> {
        let PropScene { settings, model: prop, .. } = &self.heated.scene;
        let mut inputs =
            self.heated.inputs(recorder, &mut kept.prop, is_first, settings.lava.ground == Ground::None)?;
        // The world has its own daylight.
        (inputs.look.sun, inputs.look.sky) = (Vec3::ZERO, Vec3::ZERO);
        let lifts = kept.lifts.upload(recorder, if is_first { &self.lifts[..] } else { &[] }, 0)?;
        Ok(PropPasses {
            inputs,
            pose: pose::Inputs { prop_scale: prop.scale(), lifts },
            vertices: 3 * prop.hull.facets.len() as u32,
        })
    }
}

impl PropPasses {
    /// Both sides of every facet.
    pub(super) fn draw<K: Kernel>(&self, recorder: &mut Recorder<'_>, kernel: &K, to: Attachments<'_>, size: UVec2) {
        let vertices = self.vertices;
        recorder
            .render_pass(K::PROGRAM.entry, to, size)
            .draw(kernel, Raster::default(), move |raw| raw.draw(0..vertices, 0..1));
    }

    /// Leaves only the nearness of each sample.
    pub(super) fn draw_depth(&self, recorder: &mut Recorder<'_>, lens: &Lens, seen: &Visibility) {
        let to =
            Attachments { colors: &[&seen.drawn], depth: Some(&seen.depth), clear: Some(wgpu::Color::TRANSPARENT) };
        let size = lens.size.as_uvec2();
        self.draw(recorder, &WritePropNearness { lens, hull: &self.inputs.hull, pose: &self.pose }, to, size);
        seen.copy_to_samples(recorder, size);
        seen.copy_to_pairs(recorder, size);
    }
}
