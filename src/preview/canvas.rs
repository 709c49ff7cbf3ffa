//! Where the picture lies in the window, and which of its pixels are worth drawing.

use glam::{UVec2, Vec2};

use crate::frame::{Crop, Size};

const MAX_ZOOM: f32 = 64.0;

/// A rectangle of the window, in physical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Area {
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Canvas {
    /// The room that the picture has.
    pub(super) area: Area,
    /// 1 fits the picture in that room.
    zoom: f32,
    /// Whether a small picture fills the room, though it is then not magnified by a whole number.
    fills: bool,
    /// The point of the picture, as fractions of it, that is in the middle.
    center: Vec2,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { area: Area { corner: Vec2::ZERO, size: Vec2::ONE }, zoom: 1.0, fills: false, center: Vec2::splat(0.5) }
    }
}

fn sides(size: Size) -> Vec2 {
    UVec2::from(size.0).as_vec2()
}

impl Canvas {
    /// Pixels of the window for each of the picture's.
    pub(super) fn scale(&self, picture: Size) -> f32 {
        let fit = (self.area.size / sides(picture)).min_element();
        self.zoom * if fit >= 1.0 && !self.fills { fit.floor() } else { fit }
    }

    /// The whole picture, which may reach outside the room that it has.
    pub(super) fn picture_area(&self, picture: Size) -> Area {
        let size = (sides(picture) * self.scale(picture)).round().max(Vec2::ONE);
        let slack = ((size - self.area.size) / 2.0).max(Vec2::ZERO);
        let shift = ((0.5 - self.center) * size).clamp(-slack, slack);
        Area { corner: (self.area.corner + (self.area.size - size) / 2.0 + shift).floor(), size }
    }

    /// A point of the window, as fractions of the picture.
    pub(super) fn fraction_at(&self, picture: Size, point: Vec2) -> Vec2 {
        let area = self.picture_area(picture);
        (point - area.corner) / area.size
    }

    /// Where a crop of the picture lies in the window.
    pub(super) fn area_of(&self, picture: Size, crop: Crop) -> Area {
        let whole = self.picture_area(picture);
        let scale = whole.size / sides(crop.picture);
        Area { corner: whole.corner + crop.origin.as_vec2() * scale, size: sides(crop.size) * scale }
    }

    /// The part of the picture that shows, in as many pixels as the window or the bake has, whichever is
    /// fewer; and, for a draft, in about `most_pixels` at most.
    pub(super) fn crop(&self, picture: Size, most_pixels: Option<f32>) -> Crop {
        let whole = self.picture_area(picture);
        let [from, to] = [Vec2::ZERO, self.area.size]
            .map(|corner| self.fraction_at(picture, self.area.corner + corner).clamp(Vec2::ZERO, Vec2::ONE));
        let full = whole.size.min(sides(picture));
        let reduction = most_pixels.map_or(1.0, |most| (most / ((to - from) * full).element_product()).sqrt().min(1.0));
        let resolution = (full * reduction).ceil().max(Vec2::ONE);
        let origin = (from * resolution).floor().min(resolution - 1.0);
        let size = ((to * resolution).ceil() - origin).max(Vec2::ONE);
        Crop {
            picture: Size(resolution.as_uvec2().into()),
            origin: origin.as_uvec2(),
            size: Size(size.as_uvec2().into()),
        }
    }

    /// Shows the whole picture, as large as there is room for.
    pub(super) fn fit(&mut self) {
        *self = Self { area: self.area, fills: true, ..Self::default() };
    }

    /// Shows the whole picture, pixel for pixel or magnified by a whole number if there is room.
    pub(super) fn reset(&mut self) {
        *self = Self { area: self.area, ..Self::default() };
    }

    /// Moves the picture by this many pixels of the window, as far as its edges allow.
    pub(super) fn pan(&mut self, picture: Size, by: Vec2) {
        self.center = self.fraction_at(picture, self.area.corner + self.area.size / 2.0 - by);
    }

    /// Keeps what is at `point` there.
    pub(super) fn zoom_about(&mut self, picture: Size, point: Vec2, factor: f32) {
        let held = self.fraction_at(picture, point);
        let fitted_scale = self.scale(picture) / self.zoom;
        self.zoom = (self.zoom * factor).clamp(fitted_scale.recip().min(1.0), MAX_ZOOM);
        self.center = held + (self.area.corner + self.area.size / 2.0 - point) / self.picture_area(picture).size;
    }
}
