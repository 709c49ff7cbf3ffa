//! The questions that the window asks.

use std::path::{Path, PathBuf};

use egui::{Id, Key, Modal, TextEdit, Ui};

use super::notice;
use crate::preview::{
    picker::Purpose,
    studio::{Dialog, Studio},
};

pub(super) fn show(root: &Ui, studio: &mut Studio) {
    if studio.dialog.is_none() {
        return;
    }
    let modal = Modal::new(Id::unique("dialog")).show(root.ctx(), |ui| {
        ui.set_width(360.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        match &mut studio.dialog {
            Some(Dialog::SaveAs { path, then_quit }) => {
                let then_quit = *then_quit;
                if let Some(path) = ask_for_name(ui, path) {
                    studio.save_to(&path, then_quit);
                }
            }
            Some(Dialog::Replace { path, then_quit }) => {
                let (path, then_quit) = (path.clone(), *then_quit);
                confirm_replace(ui, studio, &path, then_quit);
            }
            Some(Dialog::Open(path)) => {
                let path = path.clone();
                confirm_open(ui, studio, &path);
            }
            Some(Dialog::Dropped { path, purposes }) => {
                let path = path.clone();
                if let Some(purpose) = ask_for_purpose(ui, &path, purposes) {
                    studio.use_file(&purpose, &path);
                }
            }
            _ => confirm_quit(ui, studio),
        }
        notice(ui, studio);
    });
    if modal.should_close() {
        studio.dialog = None;
    }
}

/// Returns the name once it is given. One with no extension gets `.toml`.
fn ask_for_name(ui: &mut Ui, path: &mut String) -> Option<PathBuf> {
    ui.heading("Save the scene as");
    ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY)).request_focus();
    let buttons = ui.horizontal(|ui| {
        let is_given = ui.button("Save").clicked() || ui.input(|input| input.key_pressed(Key::Enter));
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        is_given
    });
    let path = PathBuf::from(path.trim());
    (buttons.inner && path.file_name().is_some())
        .then(|| if path.extension().is_some() { path } else { path.with_extension("toml") })
}

fn confirm_replace(ui: &mut Ui, studio: &mut Studio, path: &Path, then_quit: bool) {
    ui.heading("Replace your scene?");
    ui.label(format!(
        "The preset `{}` would take the place of what is in {}.",
        studio.editor.scene().name(),
        path.display()
    ));
    ui.horizontal(|ui| {
        if ui.button("Save as… (Enter)").clicked()
            || ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter))
        {
            studio.ask_for_name(then_quit);
        }
        if ui.button("Replace").clicked() {
            studio.save_over(path, then_quit);
        }
        if ui.button("Go back (Esc)").clicked() {
            ui.close();
        }
    });
}

fn confirm_open(ui: &mut Ui, studio: &mut Studio, path: &Path) {
    ui.heading("Lose your changes?");
    ui.label(format!("The scene has unsaved changes, and {} would take its place.", path.display()));
    ui.horizontal(|ui| {
        if ui.button("Open it").clicked() {
            studio.open(path);
        }
        if ui.button("Go back (Esc)").clicked() {
            ui.close();
        }
    });
}

fn ask_for_purpose(ui: &mut Ui, path: &Path, purposes: &[Purpose]) -> Option<Purpose> {
    ui.heading(format!("Use {} as", path.file_name().unwrap_or_default().display()));
    let name = |purpose: &Purpose| match purpose {
        Purpose::Open => "a scene to open".to_owned(),
        Purpose::Key(key) => key.clone(),
        Purpose::Output => "the folder to bake to".to_owned(),
    };
    let chosen: Vec<&Purpose> = purposes.iter().filter(|purpose| ui.button(name(purpose)).clicked()).collect();
    if ui.button("Go back (Esc)").clicked() {
        ui.close();
    }
    chosen.first().copied().cloned()
}

fn confirm_quit(ui: &mut Ui, studio: &mut Studio) {
    let is_unsaved = studio.editor.has_unsaved_changes();
    ui.heading(if is_unsaved { "Save your changes?" } else { "Quit?" });
    if studio.baking.is_some() {
        ui.label("A bake is running. Quitting stops it; the frames so far are kept.");
    }
    ui.horizontal(|ui| {
        if is_unsaved
            && (ui.button("Save and quit (Enter)").clicked()
                || ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter)))
        {
            studio.save(true);
        }
        if ui.button(if is_unsaved { "Discard (Q)" } else { "Quit (Q)" }).clicked()
            || ui.input(|input| input.key_pressed(Key::Q))
        {
            studio.is_closing = true;
        }
        if ui.button("Go back (Esc)").clicked() {
            ui.close();
        }
    });
}
