//! What the pointer does on each kind of picture, and the guides that can be laid over it.

use egui::{Color32, Rect, Response, Stroke, StrokeKind, Ui};
use glam::DVec2;
use serde_json::json;

use super::flat::{Flat, in_pixels, is_plain_drag, wheel};
use crate::{
    lava::View,
    plan::drawing,
    preview::{
        gestures::{self, Change},
        sighting::Sighting,
        studio::Studio,
    },
    scene::{Kind, LavaScene, PlanScene, Prepared},
};

/// How near to a source a right-click must be, in points.
const REACH: f32 = 28.0;
/// More lines than this would stall the window, and could not be told apart.
const MAX_LINES: usize = 20_000;
const MAX_RINGS: usize = 16;
const GRAPH: Color32 = Color32::from_rgb(110, 220, 255);
const RUN: Color32 = Color32::from_rgb(20, 100, 220);

pub(super) struct Tools {
    pub(super) hint: &'static str,
    /// Their label, and their help.
    pub(super) guides: Option<(&'static str, &'static str)>,
    /// Is given the scene that the picture shows.
    pub(super) on_pointer: fn(&Ui, &Response, &mut Studio, &Prepared) -> Option<Vec<Change>>,
}

impl Tools {
    pub(super) fn of(studio: &Studio) -> Self {
        let settings = studio.editor.scene().settings();
        match settings.kind {
            Kind::Lava if settings.has_prop() => Self {
                hint: if settings.lava.view == View::Solid {
                    "Click adds a source  ·  right-click removes one  ·  drag orbits  ·  right-drag pans  ·  wheel zooms"
                } else {
                    "Click adds a source  ·  right-click removes one  ·  drag pans  ·  wheel zooms"
                },
                guides: None,
                on_pointer: |ui, response, studio, drawn| {
                    let on_prop = prop(ui, response, studio, drawn).map(|change| vec![change]);
                    on_prop.or_else(|| {
                        camera(ui, response, studio, drawn).filter(|_| drawn.settings().lava.view == View::Solid)
                    })
                },
            },
            Kind::Lava if !settings.has_solid_ground() => Self {
                hint: if settings.lava.paths.is_empty() {
                    "Click adds a source  ·  drag draws them  ·  right-click removes one  ·  Ctrl+drag draws a path  ·  \
                     right-drag pans  ·  wheel zooms"
                } else {
                    "Drag draws a path  ·  click adds a source  ·  right-click removes either  ·  right-drag pans  ·  \
                     wheel zooms"
                },
                guides: Some(("graph", "Lay the crack graph and its sources over the picture")),
                on_pointer: |ui, response, studio, drawn| Some(vec![lava(ui, response, studio, drawn.lava()?)?]),
            },
            Kind::Plan => Self {
                hint: "Click adds a room  ·  right-click removes one  ·  drag pans  ·  wheel zooms",
                guides: Some(("free runs", "Show the runs of free cells that the rooms are choosing from")),
                on_pointer: |ui, response, studio, drawn| Some(vec![plan(ui, response, studio, drawn.plan()?)?]),
            },
            Kind::Fractal | Kind::Lava => Self {
                hint: "Drag orbits  ·  right-drag or Shift+drag pans  ·  wheel zooms",
                guides: None,
                on_pointer: |ui, response, studio, drawn| camera(ui, response, studio, drawn),
            },
        }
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
    let params = &studio.editor.scene().settings().lava;
    if let Some(stroke) = path_stroke(ui, response, &flat, !params.paths.is_empty()) {
        return if response.dragged() { None } else { gestures::add_path(&params.paths, &stroke, extent) };
    }
    match flat {
        Flat { click: Some(point), .. } => Some(gestures::add_source(sources, point)),
        Flat { stroke: Some(ends), .. } => Some(gestures::add_stroke(sources, ends, extent)),
        _ => {
            let point = flat.pointer.filter(|_| response.secondary_clicked())?;
            // The sources at the heads of paths are not the user's to remove.
            let sources = if params.paths.is_empty() { sources } else { params.sources.clone() };
            gestures::remove_source(sources, point, reach)
                .or_else(|| gestures::remove_path(&params.paths, point, reach))
        }
    }
}

fn prop(ui: &Ui, response: &Response, studio: &mut Studio, drawn: &Prepared) -> Option<Change> {
    let sighting = Sighting::new(drawn, studio.frame())?;
    let is_texture = drawn.settings().lava.view == View::Uv;
    let flat =
        if is_texture { Flat::new(ui, response, studio, false) } else { Flat::still(ui, response, studio, false) };
    let mut sources = sighting.sources(&studio.editor.scene().settings().lava.sources);
    if let Some(place) = flat.click {
        sources.push(sighting.source_at(sighting.point_at(place)?));
        return Some(("lava.sources", json!(sources)));
    }
    // Each is looked for through all of the model, so only so many are shown.
    let shown =
        sources.iter().enumerate().rev().take(if response.hovered() && !response.dragged() { MAX_RINGS } else { 0 });
    let places: Vec<_> = shown.filter_map(|(index, source)| Some((index, sighting.place_of(source)?))).collect();
    places.iter().for_each(|&(_, place)| flat.ring(place));
    let pointer = flat.place(flat.pointer.filter(|_| response.secondary_clicked())?);
    let distances = places.iter().map(|&(index, place)| (index, flat.place(place).distance(pointer)));
    sources.remove(distances.filter(|(_, distance)| *distance <= REACH).min_by(|a, b| a.1.total_cmp(&b.1))?.0);
    Some(("lava.sources", json!(sources)))
}

/// The points of the path that is being drawn, or has just been. It is shown meanwhile.
fn path_stroke(ui: &Ui, response: &Response, flat: &Flat, is_any_drag: bool) -> Option<Vec<DVec2>> {
    let id = response.id.with("path");
    let starts = response.drag_started() && (is_any_drag || ui.input(|input| input.modifiers.command));
    let begun = flat.stroke.filter(|_| starts).map(|[from, _]| vec![from]);
    let mut points = ui.data_mut(|data| data.remove_temp::<Vec<DVec2>>(id)).or(begun)?;
    points.extend(flat.pointer);
    flat.painter.line(points.iter().map(|&point| flat.place(point)).collect(), Stroke::new(2.0, Color32::WHITE));
    if response.dragged() {
        ui.data_mut(|data| data.insert_temp(id, points.clone()));
    }
    Some(points)
}

fn plan(ui: &Ui, response: &Response, studio: &mut Studio, drawn: &PlanScene) -> Option<Change> {
    let (flat, rooms) = (Flat::new(ui, response, studio, false), &studio.editor.scene().settings().plan.rooms);
    let (corner, size) = drawing::view(&drawn.model, drawn.settings.size.extent());
    let in_picture = |place: DVec2| (place - corner) / size;
    if studio.shows_guides {
        let time = drawing::growth_time(drawn.settings.moment(studio.frame()).progress);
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

fn camera(ui: &Ui, response: &Response, studio: &Studio, drawn: &Prepared) -> Option<Vec<Change>> {
    let side = studio.canvas.picture_area(studio.editor.scene().settings().size).size.min_element();
    let drag = (in_pixels(ui, response.drag_delta()) / side).as_dvec2();
    if drag == DVec2::ZERO {
        return wheel(ui, response).map(|factor| vec![gestures::zoom(&studio.at_playhead().camera, factor.into())]);
    }
    let settings = studio.at_playhead();
    let shot = drawn.shot(&settings.camera)?;
    Some(if is_plain_drag(ui, response) {
        gestures::orbit(&settings.camera, shot, drag)
    } else {
        gestures::pan(
            &settings.camera,
            shot,
            drag,
            settings.moment(studio.frame()).turned,
            drawn.plant().is_none() && drawn.prop().is_none(),
        )
    })
}
