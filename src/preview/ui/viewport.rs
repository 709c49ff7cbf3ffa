//! The room for the picture: the pointer in it, and what is laid over it. `screen` draws the picture itself.

use egui::{Color32, Frame, RichText, Sense, Ui, UiBuilder};
use glam::Vec2;

use super::{flat::in_pixels, tools::Tools};
use crate::preview::{canvas::Area, studio::Studio};

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let room = ui.available_rect_before_wrap();
    let response = ui.allocate_rect(room, Sense::click_and_drag());
    let corner = in_pixels(ui, room.min.to_vec2()).ceil();
    studio.canvas.area = Area { corner, size: (in_pixels(ui, room.max.to_vec2()).floor() - corner).max(Vec2::ONE) };

    // Just after a change of kind, the picture is still the old one.
    let drawn = studio.monitor.shown.as_ref().map(|(picture, _)| picture.prepared.clone());
    let drawn = drawn.filter(|drawn| drawn.settings().kind == studio.editor.scene().settings().kind);
    let changes = drawn.and_then(|drawn| (Tools::of(studio).on_pointer)(ui, &response, studio, &drawn));
    for (key, value) in changes.into_iter().flatten() {
        studio.set(key, &value);
    }
    if let Some(problem) = studio.problem() {
        ui.scope_builder(UiBuilder::new().max_rect(room.shrink(12.0)), |ui| {
            let banner = Frame::popup(ui.style()).fill(Color32::from_rgb(70, 16, 16)).inner_margin(10);
            banner
                .show(ui, |ui| ui.label(RichText::new(format!("error: {problem}")).monospace().color(Color32::WHITE)));
        });
    }
}
