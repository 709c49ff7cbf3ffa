//! The shadow that the sun casts.

use glam::{Mat4, UVec2, Vec3};
use wgpu::{TextureFormat, TextureUsages};

use super::{
    eye::{Eye, Suns},
    visibility::{Visibility, VisibilityKept},
};
use crate::{
    gpu::{Gpu, Recorder, Target},
    shaders::world::light::{
        daylight::Daylight,
        penumbra::{WriteCover, WriteGroundShadow},
        shadow::{self, ShadowMap},
    },
};

/// The shadow map's textures grow in steps of this, and never shrink, so that a zoom seldom makes new ones.
const SHADOW_STEP: u32 = 256;

pub(super) fn shadow_map(Eye { lens: sun, .. }: &Eye) -> ShadowMap {
    let from_world = Mat4::from_translation(sun.center.extend(1.0))
        * Mat4::from_scale(Vec3::new(sun.focal, sun.focal, -1.0 / sun.far))
        * Mat4::from_mat3(sun.view_from_world)
        * Mat4::from_translation(-sun.eye);
    ShadowMap { from_world, texel: 1.0 / sun.focal, depth: sun.far, side: sun.size.x }
}

#[derive(Default)]
pub(super) struct Shadows {
    whole: MapKept,
    near: MapKept,
    /// The plants' cover, and that softened for the ground.
    halves: [Target; 2],
}

#[derive(Default)]
struct MapKept {
    side: u32,
    visibility: VisibilityKept,
}

impl MapKept {
    /// With no sun to cast it, its textures are tiny, and never read.
    fn get(&mut self, gpu: &mut Gpu, sun: Option<&Eye>) -> Visibility {
        self.side = self.side.max(sun.map_or(2, |sun| sun.size().x.next_multiple_of(SHADOW_STEP)));
        self.visibility.get(gpu, UVec2::splat(self.side), false)
    }
}

impl Shadows {
    pub(super) fn inputs(
        &mut self,
        recorder: &mut Recorder<'_>,
        suns: Option<&Suns>,
        is_forest: bool,
    ) -> shadow::Inputs {
        let near = suns.and_then(|suns| suns.near.as_ref());
        let shadow_map = self.whole.get(recorder.gpu, suns.map(|suns| &suns.whole)).in_pairs;
        let [_, ground_shadow] = self.halves(recorder.gpu);
        shadow::Inputs {
            has_shadows: suns.is_some(),
            has_near_shadows: near.is_some(),
            is_forest,
            near_shadow: near.map(self::shadow_map).unwrap_or_default(),
            near_shadow_map: self.near.get(recorder.gpu, near).in_pairs,
            shadow_map,
            ground_shadow,
        }
    }

    /// Fills the textures of `shadow`, which are the last [`inputs`](Self::inputs).
    pub(super) fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        draw_depth: impl Fn(&mut Recorder<'_>, &Eye, &Visibility),
        (Suns { whole, near }, shadow): (&Suns, &shadow::Inputs),
        daylight: &Daylight,
        has_flat_ground: bool,
    ) {
        for (map, sun) in [(&mut self.whole, Some(whole)), (&mut self.near, near.as_ref())] {
            let seen = map.get(recorder.gpu, sun);
            sun.into_iter().for_each(|sun| draw_depth(recorder, sun, &seen));
        }
        if has_flat_ground {
            let [cover, on_ground] = self.halves(recorder.gpu);
            recorder.fill(&WriteCover { shadow }, &cover, whole.size() / 2);
            let kernel = WriteGroundShadow {
                cover: &cover,
                lens: &whole.lens,
                daylight,
                bilinear: &recorder.gpu.sampler(false),
            };
            recorder.fill(&kernel, &on_ground, whole.size() / 2);
        }
    }

    fn halves(&mut self, gpu: &mut Gpu) -> [wgpu::TextureView; 2] {
        let size = UVec2::splat(self.whole.side / 2);
        self.halves
            .each_mut()
            .map(|target| target.get(gpu, size, TextureFormat::Rgba16Float, TextureUsages::RENDER_ATTACHMENT))
    }
}
