//! The room for the picture: the pointer in it, and what is laid over it. `screen` draws the picture itself.

use egui::{Color32, Frame, PointerButton, Pos2, Response, RichText, Sense, Stroke, Ui, UiBuilder};
use glam::{DVec2, Vec2};

use crate::{
    preview::{canvas::Area, gestures, studio::Studio},
    scene::{FractalScene, LavaScene, Prepared},
};

/// How near to a source a right-click must be, in points.
const REACH: f32 = 28.0;
/// The zoom for each point that the wheel scrolls, in stops.
const WHEEL: f32 = 1.0 / 300.0;
/// More lines than this would stall the window, and could not be told apart.
const MAX_LINES: usize = 20_000;
const GRAPH: Color32 = Color32::from_rgb(110, 220, 255);

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let room = ui.available_rect_before_wrap();
    let response = ui.allocate_rect(room, Sense::click_and_drag());
    let corner = in_pixels(ui, room.min.to_vec2()).ceil();
    studio.canvas.area = Area { corner, size: (in_pixels(ui, room.max.to_vec2()).floor() - corner).max(Vec2::ONE) };

    // Just after a change of kind, the picture is still the old one.
    let drawn = studio.monitor.shown.as_ref().map(|(picture, _)| picture.prepared.clone());
    match drawn.filter(|drawn| drawn.settings().kind == studio.editor.scene().settings().kind) {
        Some(Prepared::Lava(drawn)) => lava(ui, &response, studio, &drawn),
        Some(Prepared::Fractal(drawn)) => fractal(ui, &response, studio, &drawn),
        None => {}
    }
    if let Some(problem) = studio.problem() {
        ui.scope_builder(UiBuilder::new().max_rect(room.shrink(12.0)), |ui| {
            let banner = Frame::popup(ui.style()).fill(Color32::from_rgb(70, 16, 16)).inner_margin(10);
            banner
                .show(ui, |ui| ui.label(RichText::new(format!("error: {problem}")).monospace().color(Color32::WHITE)));
        });
    }
}

fn in_pixels(ui: &Ui, points: egui::Vec2) -> Vec2 {
    Vec2::new(points.x, points.y) * ui.pixels_per_point()
}

/// The factor that the wheel or a pinch asks for, if any.
fn wheel(ui: &Ui, response: &Response) -> Option<f32> {
    Some(ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y * WHEEL).exp2()))
        .filter(|&factor| factor != 1.0 && response.hovered())
}

fn lava(ui: &Ui, response: &Response, studio: &mut Studio, drawn: &LavaScene) {
    let size = drawn.settings.size;
    let pointer =
        response.interact_pointer_pos().or(response.hover_pos()).map(|pointer| in_pixels(ui, pointer.to_vec2()));
    if response.dragged() {
        studio.canvas.pan(size, in_pixels(ui, response.drag_delta()));
    }
    if let Some((pointer, factor)) = pointer.zip(wheel(ui, response)) {
        studio.canvas.zoom_about(size, pointer, factor);
    }
    let picture = studio.canvas.picture_area(size);
    let sources = gestures::sources(&studio.editor.scene().settings().lava.sources, drawn);

    let painter = ui.painter_at(response.rect);
    let place = |fraction: DVec2| {
        Pos2::from(((picture.corner + fraction.as_vec2() * picture.size) / ui.pixels_per_point()).to_array())
    };
    if studio.shows_graph {
        let graph = &drawn.model.graph;
        let lines = graph.segments.iter().map(|segment| graph.ends(segment).map(|end| place(end / size.extent())));
        for line in lines.filter(|line| line.iter().any(|&end| response.rect.contains(end))).take(MAX_LINES) {
            painter.line_segment(line, Stroke::new(1.0, GRAPH));
        }
    }
    if studio.shows_graph || response.hovered() {
        for center in sources.iter().map(|source| place(DVec2::new(source.x, source.y))) {
            painter.circle_stroke(center, 7.0, Stroke::new(4.0, Color32::BLACK));
            painter.circle_stroke(center, 7.0, Stroke::new(2.0, Color32::WHITE));
        }
    }

    let change = pointer.map(|pointer| studio.canvas.fraction_at(size, pointer).as_dvec2()).and_then(|point| {
        if response.clicked_by(PointerButton::Primary) && point == point.clamp(DVec2::ZERO, DVec2::ONE) {
            return Some(gestures::add_source(sources, point));
        }
        let reach = (REACH * ui.pixels_per_point() / picture.size).as_dvec2();
        response.secondary_clicked().then(|| gestures::remove_source(sources, point, reach))?
    });
    if let Some((key, value)) = change {
        studio.set(key, &value);
    }
}

fn fractal(ui: &Ui, response: &Response, studio: &mut Studio, drawn: &FractalScene) {
    let settings = studio.editor.scene().settings();
    let drag = (in_pixels(ui, response.drag_delta()) / studio.canvas.picture_area(settings.size).size.min_element())
        .as_dvec2();
    let changes = if drag == DVec2::ZERO {
        wheel(ui, response).map(|factor| gestures::zoom(&settings.camera, factor.into())).into_iter().collect()
    } else if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
        gestures::orbit(&settings.camera, drawn, drag)
    } else {
        gestures::pan(&settings.camera, drawn, drag, settings.moment(studio.playback.frame()).phase)
    };
    for (key, value) in changes {
        studio.set(key, &value);
    }
}
