//! The room for the picture: the pointer in it, and what is laid over it. `screen` draws the picture itself.

use egui::{Color32, Frame, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, UiBuilder};
use glam::{DVec2, Vec2};

use super::flat::{Flat, in_pixels, is_plain_drag, wheel};
use crate::{
    plan::drawing,
    preview::{
        canvas::Area,
        gestures::{self, Change},
        studio::Studio,
    },
    scene::{FractalScene, LavaScene, PlanScene, Prepared},
};

/// How near to a source a right-click must be, in points.
const REACH: f32 = 28.0;
/// More lines than this would stall the window, and could not be told apart.
const MAX_LINES: usize = 20_000;
const GRAPH: Color32 = Color32::from_rgb(110, 220, 255);
const RUN: Color32 = Color32::from_rgb(20, 100, 220);

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let room = ui.available_rect_before_wrap();
    let response = ui.allocate_rect(room, Sense::click_and_drag());
    let corner = in_pixels(ui, room.min.to_vec2()).ceil();
    studio.canvas.area = Area { corner, size: (in_pixels(ui, room.max.to_vec2()).floor() - corner).max(Vec2::ONE) };

    // Just after a change of kind, the picture is still the old one.
    let drawn = studio.monitor.shown.as_ref().map(|(picture, _)| picture.prepared.clone());
    let changes = match drawn.filter(|drawn| drawn.settings().kind == studio.editor.scene().settings().kind) {
        Some(Prepared::Lava(drawn)) => Vec::from_iter(lava(ui, &response, studio, &drawn)),
        Some(Prepared::Plan(drawn)) => Vec::from_iter(plan(ui, &response, studio, &drawn)),
        Some(Prepared::Fractal(drawn)) => fractal(ui, &response, studio, &drawn),
        None => Vec::new(),
    };
    for (key, value) in changes {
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

fn lava(ui: &Ui, response: &Response, studio: &mut Studio, drawn: &LavaScene) -> Option<Change> {
    let (flat, extent) = (Flat::new(ui, response, studio, true), drawn.settings.size.extent());
    let sources = gestures::sources(&studio.editor.scene().settings().lava.sources, drawn);
    if studio.shows_guides {
        let graph = &drawn.model.graph;
        let lines = graph.segments.iter().map(|segment| graph.ends(segment).map(|end| flat.place(end / extent)));
        for line in lines.filter(|line| line.iter().any(|&end| response.rect.contains(end))).take(MAX_LINES) {
            flat.painter.line_segment(line, Stroke::new(1.0, GRAPH));
        }
    }
    if studio.shows_guides || response.hovered() {
        sources.iter().for_each(|source| flat.ring(DVec2::new(source.x, source.y)));
    }
    let reach = (REACH * flat.pixels_per_point / flat.picture.size).as_dvec2();
    match flat {
        Flat { click: Some(point), .. } => Some(gestures::add_source(sources, point)),
        Flat { stroke: Some(ends), .. } => Some(gestures::add_stroke(sources, ends, extent)),
        _ => gestures::remove_source(sources, flat.pointer.filter(|_| response.secondary_clicked())?, reach),
    }
}

fn plan(ui: &Ui, response: &Response, studio: &mut Studio, drawn: &PlanScene) -> Option<Change> {
    let (flat, rooms) = (Flat::new(ui, response, studio, false), &studio.editor.scene().settings().plan.rooms);
    let (corner, size) = drawing::view(&drawn.model, drawn.settings.size.extent());
    let in_picture = |place: DVec2| (place - corner) / size;
    if studio.shows_guides {
        let time = drawing::growth_time(
            drawn.settings.moment(studio.playback.frame().min(drawn.settings.frames - 1)).progress,
        );
        for run in drawn.model.timeline.free_runs(time).iter().take(MAX_LINES) {
            let corners =
                [run.first, run.cell(run.length - 1) + 1].map(|corner| flat.place(in_picture(corner.as_dvec2())));
            flat.painter.rect(
                Rect::from_min_max(corners[0], corners[1]),
                0.0,
                RUN.gamma_multiply(0.2),
                Stroke::new(1.0, RUN),
                StrokeKind::Inside,
            );
        }
    }
    if studio.shows_guides || response.hovered() {
        let seeds = rooms.to_list().into_iter().filter_map(|room| room.seed);
        seeds.for_each(|seed| flat.ring(in_picture(seed.in_world(drawn.model.cells.size().as_dvec2()))));
    }
    match flat.click {
        Some(point) => gestures::add_room(rooms, drawn, point),
        None => gestures::remove_room(rooms, drawn, flat.pointer.filter(|_| response.secondary_clicked())?),
    }
}

fn fractal(ui: &Ui, response: &Response, studio: &Studio, drawn: &FractalScene) -> Vec<Change> {
    let settings = studio.editor.scene().settings();
    let drag = (in_pixels(ui, response.drag_delta()) / studio.canvas.picture_area(settings.size).size.min_element())
        .as_dvec2();
    if drag == DVec2::ZERO {
        wheel(ui, response).map(|factor| gestures::zoom(&settings.camera, factor.into())).into_iter().collect()
    } else if is_plain_drag(ui, response) {
        gestures::orbit(&settings.camera, drawn, drag)
    } else {
        gestures::pan(&settings.camera, drawn, drag, settings.moment(studio.playback.frame()).phase)
    }
}
