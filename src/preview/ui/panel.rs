//! The side panel: presets and files above, every key of the scene, and baking below.

use egui::{Button, CollapsingHeader, Frame, Margin, Panel, ProgressBar, RichText, ScrollArea, TextEdit, Ui};

use super::{ACCENT, controls, notice, tracks};
use crate::{
    preview::{picker::Purpose, studio::Studio},
    scene::{
        animation::{self, PROGRESS},
        edit::Field,
        schema::{ROOT, Shape},
    },
};

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    toolbar(ui, studio);
    ui.separator();
    Panel::bottom("bake")
        .frame(Frame::NONE.inner_margin(Margin { top: 8, ..Margin::ZERO }))
        .show(ui, |ui| bake(ui, studio));
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| if studio.search.trim().is_empty() { fields(ui, studio) } else { found(ui, studio) });
}

fn toolbar(ui: &mut Ui, studio: &mut Studio) {
    ui.horizontal(|ui| {
        if ui.button("Presets…").clicked() {
            studio.show_presets();
        }
        if ui.button("Seeds…").clicked() {
            studio.show_seeds();
        }
        if ui.button("New seed").clicked() {
            studio.roll_seed();
        }
        ui.weak(format!("seed {}", studio.editor.scene().settings().seed));
    });
    ui.horizontal(|ui| {
        if ui.add_enabled(studio.editor.can_undo(), Button::new("Undo")).clicked() {
            studio.editor.undo();
        }
        if ui.add_enabled(studio.editor.can_redo(), Button::new("Redo")).clicked() {
            studio.editor.redo();
        }
        if ui.button("Open…").clicked() {
            studio.pick_scene();
        }
        if ui.button(if studio.editor.has_unsaved_changes() { "Save*" } else { "Save" }).clicked() {
            studio.save(false);
        }
        if ui.button("Save as…").clicked() {
            studio.ask_for_name(false);
        }
    });
    ui.add(TextEdit::singleline(&mut studio.search).hint_text("Search the keys").desired_width(f32::INFINITY));
}

/// The keys that have every word of the search in their names, and then those that have it in their documentation.
fn found(ui: &mut Ui, studio: &mut Studio) {
    let search = studio.search.to_lowercase();
    let has_all = |text: &str| search.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let mut fields = studio.at_playhead().fields();
    fields.retain(|field| field.path != "version" && has_all(&format!("{} {}", field.path, field.key.doc)));
    fields.sort_by_key(|field| !has_all(&field.path));
    for field in &fields {
        ui.weak(&field.path);
        ui.push_id(&field.path, |ui| ui.horizontal_top(|ui| row(ui, studio, field, &field.key.name)));
    }
    if fields.is_empty() {
        ui.weak("No key that is in use has that in its name or its documentation.");
    }
}

/// The few that matter most, then the rest by table.
fn fields(ui: &mut Ui, studio: &mut Studio) {
    let (main, others): (Vec<Field>, Vec<Field>) =
        studio.at_playhead().fields().into_iter().partition(|field| field.key.is_main);
    let progress = progress(studio);
    // `home` is the table that goes without saying. A key of any other has its table in its label.
    let mut rows = |ui: &mut Ui, fields: &[&Field], home: &str| {
        for field in fields {
            let name = if table_of(field) == home { field.key.name.clone() } else { field.path.replace('.', " ") };
            ui.push_id(&field.path, |ui| ui.horizontal_top(|ui| row(ui, studio, field, &name)));
        }
    };
    let (clip, look): (Vec<&Field>, Vec<&Field>) = main.iter().partition(|field| table_of(field).is_empty());
    let subject = look.first().map_or("", |field| table_of(field));
    rows(ui, &[look, clip, progress.iter().collect()].concat(), subject);
    ui.add_space(4.0);

    let mut is_first = true;
    let tables =
        ROOT.keys().iter().filter(|key| key.shape.is_section()).map(|key| (key.name.as_str(), key.doc.as_str()));
    for (table, doc) in tables.chain([("", "The clip as a whole.")]) {
        let is_here = |field: &&Field| table_of(field) == table && field.path != "version";
        let fields: Vec<&Field> = others.iter().filter(is_here).collect();
        if !fields.is_empty() {
            let title = RichText::new(controls::title(if table.is_empty() { "clip" } else { table })).strong();
            CollapsingHeader::new(title)
                .default_open(std::mem::take(&mut is_first))
                .show_unindented(ui, |ui| rows(ui, &fields, table))
                .header_response
                .on_hover_text(doc);
        }
    }
}

/// Empty for a key at the top of the file.
fn table_of(field: &Field) -> &str {
    field.path.split_once('.').unwrap_or_default().0
}

/// It is no key of the scene, but is keyed as one. A loop has `lava.loop_progress` instead.
fn progress(studio: &Studio) -> Option<Field> {
    let settings = studio.editor.scene().settings();
    let value = settings.track(PROGRESS).map(|track| track.value(studio.place()));
    let value = value.or((settings.has_story() && !settings.looped).then(|| studio.place().into()))?;
    Some(Field { path: PROGRESS.into(), key: animation::progress_key(), value })
}

fn row(ui: &mut Ui, studio: &mut Studio, Field { path, key, value }: &Field, name: &str) {
    if animation::animates(key) {
        tracks::key_button(ui, studio, path, value);
    } else {
        ui.add_space(tracks::BUTTON_WIDTH + ui.spacing().item_spacing.x);
    }
    let mut edited = value.clone();
    controls::named_row(ui, name, key, &mut edited);
    if edited != *value {
        studio.set(path, &edited);
    }
    if let Shape::Notation(notation) = key.shape
        && !notation.extensions().is_empty()
        && ui.small_button("…").on_hover_text("Choose a file").clicked()
    {
        studio.pick_file(Purpose::Key(path.clone()), &notation.extensions());
    }
}

fn bake(ui: &mut Ui, studio: &mut Studio) {
    // Above the buttons, so that they stay put when these appear.
    for note in studio.monitor.shown.iter().flat_map(|(picture, _)| picture.prepared.notes()) {
        ui.colored_label(ui.visuals().warn_fg_color, note);
    }
    if studio.dialog.is_none() {
        notice(ui, studio);
    }
    let default = studio.output();
    ui.horizontal(|ui| {
        if ui.button("Bake to…").on_hover_text("Choose a folder").clicked() {
            studio.pick_file(Purpose::Output, &[]);
        }
        let field = TextEdit::singleline(&mut studio.output).hint_text(default).desired_width(f32::INFINITY);
        ui.add(field).on_hover_text("A folder, or a pattern such as lava_####.png");
    });
    ui.horizontal(|ui| match &studio.baking {
        Some(baking) => {
            if ui.button("Cancel").clicked() {
                baking.cancel();
            }
            let [done, total] = baking.progress();
            ui.add(ProgressBar::new(done as f32 / total as f32).text(format!("{done} of {total}")));
        }
        None => {
            if ui.add(Button::new(RichText::new("Bake").strong()).fill(ACCENT).min_size([90.0, 0.0].into())).clicked() {
                studio.bake();
            }
            if ui.button("Copy command").on_hover_text("The command line that bakes this scene as it stands").clicked()
            {
                let copied = studio.command_line().map(|line| ui.ctx().copy_text(line));
                studio.notice = Some(copied.map(|()| "Copied the command".into()));
            }
        }
    });
}
