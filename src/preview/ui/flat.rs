//! What the pointer is doing over the picture.

use egui::{Color32, Painter, PointerButton, Pos2, Response, Stroke, Ui};
use glam::{DVec2, Vec2};

use crate::preview::{canvas::Area, studio::Studio};

/// The zoom for each point that the wheel scrolls, in stops.
const WHEEL: f32 = 1.0 / 300.0;

pub(super) fn in_pixels(ui: &Ui, points: egui::Vec2) -> Vec2 {
    Vec2::new(points.x, points.y) * ui.pixels_per_point()
}

fn pointer_of(ui: &Ui, response: &Response) -> Option<Vec2> {
    response.interact_pointer_pos().or(response.hover_pos()).map(|pointer| in_pixels(ui, pointer.to_vec2()))
}

/// The factor that the wheel or a pinch asks for, if any.
pub(super) fn wheel(ui: &Ui, response: &Response) -> Option<f32> {
    Some(ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y * WHEEL).exp2()))
        .filter(|&factor| factor != 1.0 && response.hovered())
}

/// The pointer over a flat picture, and a way to draw on that. Places are fractions of the picture.
pub(super) struct Flat {
    pub(super) picture: Area,
    pub(super) pixels_per_point: f32,
    pub(super) painter: Painter,
    pub(super) pointer: Option<DVec2>,
    /// The pointer's place, if it has just been clicked inside the picture.
    pub(super) click: Option<DVec2>,
    /// The pointer's last move, if it is dragging and not panning.
    pub(super) stroke: Option<[DVec2; 2]>,
}

impl Flat {
    /// Pans and zooms first. Unless the picture `takes_strokes`, any drag pans.
    pub(super) fn new(ui: &Ui, response: &Response, studio: &mut Studio, takes_strokes: bool) -> Self {
        let (size, canvas) = (studio.editor.scene().settings().size, &mut studio.canvas);
        let is_stroke = takes_strokes && is_plain_drag(ui, response);
        if response.dragged() && !is_stroke {
            canvas.pan(size, in_pixels(ui, response.drag_delta()));
        }
        if let Some((pointer, factor)) = pointer_of(ui, response).zip(wheel(ui, response)) {
            canvas.zoom_about(size, pointer, factor);
        }
        Self::still(ui, response, studio, is_stroke)
    }

    /// Without panning or zooming.
    pub(super) fn still(ui: &Ui, response: &Response, studio: &Studio, is_stroke: bool) -> Self {
        let (size, canvas, pointer) = (studio.editor.scene().settings().size, &studio.canvas, pointer_of(ui, response));
        let fraction = |pixel: Vec2| canvas.fraction_at(size, pixel).as_dvec2();
        // A drag is only known for one after it has gone some way.
        let origin = ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started());
        let before = |now: Vec2| {
            origin.map_or(now - in_pixels(ui, response.drag_delta()), |origin| in_pixels(ui, origin.to_vec2()))
        };
        let is_inside = |point: &DVec2| *point == point.clamp(DVec2::ZERO, DVec2::ONE);
        Self {
            picture: canvas.picture_area(size),
            pixels_per_point: ui.pixels_per_point(),
            painter: ui.painter_at(response.rect),
            pointer: pointer.map(fraction),
            click: pointer
                .map(fraction)
                .filter(|point| response.clicked_by(PointerButton::Primary) && is_inside(point)),
            stroke: pointer.filter(|_| is_stroke).map(|now| [before(now), now].map(fraction)),
        }
    }

    pub(super) fn place(&self, fraction: DVec2) -> Pos2 {
        ((self.picture.corner + fraction.as_vec2() * self.picture.size) / self.pixels_per_point).to_array().into()
    }

    pub(super) fn ring(&self, fraction: DVec2) {
        self.painter.circle_stroke(self.place(fraction), 7.0, Stroke::new(4.0, Color32::BLACK));
        self.painter.circle_stroke(self.place(fraction), 7.0, Stroke::new(2.0, Color32::WHITE));
    }
}

pub(super) fn is_plain_drag(ui: &Ui, response: &Response) -> bool {
    response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift)
}
