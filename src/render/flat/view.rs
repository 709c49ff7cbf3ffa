//! A rectangle of pixels, placed in the lava's world.

use glam::{DVec2, UVec2, Vec2};

use crate::{
    render::post::planes::whole_tiles,
    shaders::flat::{gathered::GATHERED_WIDTH, view},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::render) struct View {
    /// The top left pixel, counted from the world's origin.
    pub(in crate::render) origin: UVec2,
    pub(in crate::render) size: UVec2,
    /// The size of a pixel, in world units.
    pub(in crate::render) pixel: Vec2,
}

impl View {
    /// All of a world of this extent.
    pub(in crate::render) fn whole(extent: DVec2, size: UVec2) -> Self {
        Self { origin: UVec2::ZERO, size, pixel: (extent / size.as_dvec2()).as_vec2() }
    }

    pub(in crate::render) fn values(self, extent: DVec2) -> view::View {
        view::View { origin: self.origin.as_vec2(), pixel: self.pixel, extent: extent.as_vec2(), size: self.size }
    }
}

/// The size of a texture for this many pixels, as `gathered.wgsl` lays it out.
pub(super) fn gathered(size: UVec2) -> UVec2 {
    whole_tiles(size).with_x(size.x.next_multiple_of(GATHERED_WIDTH))
}
