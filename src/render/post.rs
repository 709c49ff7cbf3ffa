//! The values for `post.wgsl`.

use bytemuck::{Pod, Zeroable};

use crate::look::{Post, ToneCurve};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Grade {
    pub(super) exposure: f32,
    pub(super) bloom: f32,
    pub(super) filmic: f32,
    _padding: f32,
}

impl Grade {
    pub(super) fn new(post: &Post) -> Self {
        Self {
            exposure: libm::exp2(post.exposure) as f32,
            bloom: post.bloom as f32,
            filmic: f32::from(post.tone_curve == ToneCurve::Filmic),
            _padding: 0.0,
        }
    }
}
