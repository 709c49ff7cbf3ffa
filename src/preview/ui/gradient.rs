//! The gradient editor: a bar with a handle for each stop, and a swatch for each below it.

use egui::{Color32, Mesh, Rect, Sense, Stroke, Ui, pos2, vec2};
use glam::Vec3;
use serde_json::{Value, json};

use super::widgets::{self, hex};
use crate::color::{Color, Gradient, Rgba};

const BAR: egui::Vec2 = vec2(176.0, 18.0);
const BAR_STEPS: u32 = 46;

type Stop = (f32, [u8; 3]);

pub(super) fn edit(ui: &mut Ui, value: &mut Value, most: usize) {
    let Ok(gradient) = serde_json::from_value::<Gradient>(value.clone()) else { return };
    let before: Vec<Stop> = gradient.stops().into_iter().map(|(at, color)| (at, bytes(color.srgb()))).collect();
    let mut stops = before.clone();

    let (bar, response) = ui.allocate_exact_size(BAR, Sense::click());
    paint_bar(ui, bar, &gradient);
    let position_at = |x: f32| (((x - bar.left()) / bar.width()).clamp(0.0, 1.0) * 200.0).round() / 200.0;
    let response =
        response.on_hover_text("Click to add a stop. Drag a stop to move it, and right-click it to remove it.");
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked() && stops.len() < most) {
        stops.push((position_at(pointer.x), bytes(gradient.srgb_at(position_at(pointer.x)))));
    }
    let mut removed = None;
    for (index, &(at, [r, g, b])) in before.iter().enumerate() {
        let center = pos2(bar.left() + at * bar.width(), bar.center().y);
        let handle = ui.interact(
            Rect::from_center_size(center, vec2(12.0, BAR.y)),
            ui.scope_id().with(index),
            Sense::click_and_drag(),
        );
        ui.painter().circle(
            center,
            5.0,
            Color32::from_rgb(r, g, b),
            Stroke::new(if handle.hovered() { 2.5 } else { 1.5 }, Color32::WHITE),
        );
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            // Between its neighbors, so that the stop under the pointer keeps its place in the list.
            let (low, high) =
                (before[..index].last().map_or(0.0, |stop| stop.0), before.get(index + 1).map_or(1.0, |stop| stop.0));
            stops[index].0 = position_at(pointer.x).clamp(low, high);
        }
        removed = removed.or((handle.secondary_clicked() && before.len() > 1).then_some(index));
    }
    ui.spacing_mut().item_spacing.x = 4.0;
    for (row, pair) in stops.chunks_mut(2).enumerate() {
        ui.push_id(row, |ui| ui.horizontal(|ui| pair.iter_mut().for_each(|stop| edit_stop(ui, &mut stop.1))));
    }

    if let Some(index) = removed {
        stops.remove(index);
    }
    if stops != before {
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        *value = stops.iter().map(|&(at, rgb)| json!(format!("{} {:.1}%", hex(rgb), 100.0 * at))).collect();
    }
}

/// What is typed counts only if it is a color.
fn edit_stop(ui: &mut Ui, rgb: &mut [u8; 3]) {
    let mut value = json!(hex(*rgb));
    widgets::color(ui, &mut value);
    *rgb = widgets::text(&value).parse::<Color>().map_or(*rgb, |color| bytes(color.srgb()));
}

fn bytes(srgb: Vec3) -> [u8; 3] {
    let [r, g, b, _] = Rgba::from_srgb(srgb).0;
    [r, g, b]
}

fn paint_bar(ui: &Ui, bar: Rect, gradient: &Gradient) {
    let mut mesh = Mesh::default();
    for step in 0..=BAR_STEPS {
        let at = step as f32 / BAR_STEPS as f32;
        let [r, g, b] = bytes(gradient.srgb_at(at));
        for y in [bar.top(), bar.bottom()] {
            mesh.colored_vertex(pos2(bar.left() + at * bar.width(), y), Color32::from_rgb(r, g, b));
        }
        if step > 0 {
            mesh.add_triangle(2 * step - 2, 2 * step - 1, 2 * step);
            mesh.add_triangle(2 * step - 1, 2 * step, 2 * step + 1);
        }
    }
    ui.painter().add(mesh);
}
