//! The bar under the picture: the playhead, the keyframes, what to show, how it is being drawn, and the keys.

use std::time::Instant;

use egui::{Align, Button, Layout, RichText, Ui};

use super::{
    keys,
    ruler::{self, Axis},
    tools::Tools,
    tracks,
};
use crate::preview::studio::Studio;

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let axis = ui.horizontal(|ui| transport(ui, studio)).inner;
    tracks::lanes(ui, studio, axis);
    ui.horizontal(|ui| {
        view_options(ui, studio);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(status(studio)).weak()).truncate())
        });
    });
    let pointer = Tools::of(studio).hint;
    ui.label(RichText::new(format!("{}\n{pointer}", keys::legend())).size(11.0).weak());
}

fn transport(ui: &mut Ui, studio: &mut Studio) -> Axis {
    let playback = &mut studio.playback;
    let mut button = |symbol: &str, help: &str| {
        ui.add(Button::new(symbol).min_size([48.0, 22.0].into())).on_hover_text(help).clicked()
    };
    if button("-1", "Step back one frame") {
        playback.step(-1);
    }
    if button(if playback.is_playing() { "Pause" } else { "Play" }, "Play or pause") {
        playback.toggle(Instant::now());
    }
    if button("+1", "Step forward one frame") {
        playback.step(1);
    }
    ui.checkbox(&mut playback.repeats, "loop").on_hover_text("Start again at the end");

    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let scene = studio.editor.scene();
        let (frame, last) = (studio.frame(), scene.frames() - 1);
        let width = last.to_string().len();
        let [seconds, longest] = [frame, last].map(|frame| format!("{:.2}", f64::from(frame) / scene.fps()));
        // Of one width all through the clip, so that the ruler stays put under a drag.
        ui.monospace(format!("{frame:width$} / {last}  {seconds:>0$} s", longest.len()));
        ruler::show(ui, studio)
    })
    .inner
}

fn view_options(ui: &mut Ui, studio: &mut Studio) {
    if studio.maps().len() > 1 {
        let maps = egui::ComboBox::from_id_salt("map").width(84.0).selected_text(studio.monitor.map.name()).show_ui(
            ui,
            |ui| {
                for map in studio.maps() {
                    ui.selectable_value(&mut studio.monitor.map, map, map.name());
                }
            },
        );
        maps.response.on_hover_text("The map to show");
    }
    if let Some((label, help)) = Tools::of(studio).guides {
        ui.checkbox(&mut studio.shows_guides, label).on_hover_text(help);
    }
    if ui.button("Fit").on_hover_text("Show all of it").clicked() {
        studio.fit();
    }
    let scale = studio.canvas.scale(studio.editor.scene().settings().size);
    if ui.button(format!("{:.0}%", 100.0 * scale)).on_hover_text("Click for actual size").clicked() {
        studio.show_actual_size();
    }
}

fn status(studio: &Studio) -> String {
    let drawn = studio.monitor.shown.as_ref().map(|(picture, is_draft)| {
        format!(
            "{} {} in {} ms",
            if *is_draft { "draft" } else { "final" },
            picture.crop.size,
            picture.spent.as_millis()
        )
    });
    format!("{}  ·  {}", drawn.unwrap_or_else(|| "drawing…".into()), studio.adapter)
}
