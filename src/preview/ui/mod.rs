//! The interface: a panel of controls, a timeline, and the picture between them.

mod chapters;
mod controls;
mod dialogs;
mod flat;
mod gallery;
mod gradient;
mod keys;
mod panel;
mod ruler;
mod timeline;
mod tools;
mod tracks;
mod viewport;
mod widgets;

use egui::{CentralPanel, Color32, Frame, Margin, Panel, Ui};

use super::studio::Studio;

const ACCENT: Color32 = Color32::from_rgb(0xc8, 0x52, 0x14);
const PANEL_WIDTH: f32 = 360.0;

pub(super) fn context() -> egui::Context {
    let context = egui::Context::default();
    context.set_theme(egui::Theme::Dark);
    // One slow frame between a press and its release must not turn a click into a drag.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.all_styles_mut(|style| {
        style.visuals.selection.bg_fill = ACCENT;
        style.visuals.selection.stroke.color = Color32::WHITE;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(185);
        style.visuals.slider_trailing_fill = true;
        // A paused window must be able to sleep.
        style.visuals.text_cursor.blink = false;
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing.y = 5.0;
        style.spacing.tooltip_width = 320.0;
    });
    context
}

pub(super) fn show(root: &mut Ui, studio: &mut Studio) {
    if studio.dialog.is_none() && studio.gallery.is_none() {
        keys::act(root, studio);
        let dropped = root.input(|input| input.raw.dropped_files.last().map(|file| file.path().to_owned()));
        dropped.iter().for_each(|path| studio.take_dropped(path));
    }
    let frame = Frame::NONE.inner_margin(Margin::symmetric(10, 8));
    Panel::right("panel")
        .frame(frame)
        .resizable(false)
        .exact_size(PANEL_WIDTH)
        .show(root, |ui| panel::show(ui, studio));
    Panel::bottom("timeline").frame(frame).show(root, |ui| timeline::show(ui, studio));
    CentralPanel::no_frame().show(root, |ui| viewport::show(ui, studio));
    gallery::show(root, studio);
    dialogs::show(root, studio);
    keys::note_typing(root);

    let is_mid_gesture = root.input(|input| input.pointer.any_down() || input.time_since_last_scroll() < 0.3);
    if !is_mid_gesture {
        studio.editor.end_gesture();
    }
}

/// How the last action went.
fn notice(ui: &mut Ui, studio: &Studio) {
    match &studio.notice {
        Some(Ok(text)) => _ = ui.label(text),
        Some(Err(error)) => _ = ui.colored_label(ui.visuals().error_fg_color, error.to_string()),
        None => {}
    }
}
