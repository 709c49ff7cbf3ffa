//! A control for each shape of value, so that a key needs only its declaration to appear in the panel.

use egui::{Align, ComboBox, DragValue, Label, Layout, Slider, SliderClamping, TextEdit, Ui};
use serde_json::{Value, json};

use super::gradient;
use crate::{
    color::Color,
    frame::Size,
    scene::schema::{Key, Shape},
};

const LABEL_WIDTH: f32 = 120.0;
const SLIDER_WIDTH: f32 = 124.0;
/// A longer list shows only its start.
const MAX_ROWS: usize = 40;
/// A range wider than this has no slider that could be aimed.
const WIDEST_SLIDER: f64 = 1e6;

/// `leaf_color_a` as "Leaf color a".
pub(super) fn title(name: &str) -> String {
    let mut title = name.replace('_', " ");
    title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    title
}

/// A key's label and control, with its documentation as the tooltip of both.
pub(super) fn row(ui: &mut Ui, key: &Key, value: &mut Value) {
    // A list of tables needs the whole width, so it goes under its label.
    let is_wide =
        matches!(&key.shape, Shape::List { item, .. } if !item.keys().is_empty()) && items(value).next().is_some();
    let layout = if is_wide { Layout::top_down(Align::Min) } else { Layout::left_to_right(Align::Min) };
    let row = ui.allocate_ui_with_layout([ui.available_width(), 0.0].into(), layout, |ui| {
        ui.allocate_ui_with_layout(
            [LABEL_WIDTH, ui.spacing().interact_size.y].into(),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.add(Label::new(title(&key.name)).truncate().show_tooltip_when_elided(false));
            },
        );
        ui.vertical(|ui| control(ui, &key.shape, value));
    });
    if row.response.contains_pointer() && !ui.input(|input| input.pointer.any_down()) {
        ui.interact(row.response.rect, ui.scope_id().with("tooltip"), egui::Sense::hover()).on_hover_text(&key.doc);
    }
}

fn control(ui: &mut Ui, shape: &Shape, value: &mut Value) {
    match shape {
        &Shape::Integer { min, max } => slider(ui, value, [min as f64, max as f64], true),
        &Shape::Number { min, max } => slider(ui, value, [min, max], false),
        Shape::Flag => {
            let mut flag = *value == true;
            ui.checkbox(&mut flag, "");
            *value = flag.into();
        }
        Shape::Choice(choices) => {
            ComboBox::from_id_salt("choice").selected_text(text(value)).show_ui(ui, |ui| {
                for (name, doc) in choices {
                    ui.selectable_value(value, json!(name), name).on_hover_text(doc);
                }
            });
        }
        Shape::Size => {
            let side = Shape::Integer { min: 1, max: Size::MAX_SIDE.into() };
            ui.horizontal(|ui| items(value).for_each(|value| compact(ui, &side, value, "")));
        }
        Shape::Color | Shape::ColorStop => color(ui, value),
        Shape::Background => words(ui, value, &["auto", "transparent"], true),
        Shape::Ground => words(ui, value, &["rock", "none"], true),
        Shape::Mask => words(ui, value, &["none"], false),
        Shape::Geometry => words(ui, value, &["sphere", "cube", "leaf", "limb"], false),
        Shape::Table { .. } => _ = ui.horizontal_wrapped(|ui| compact(ui, shape, value, "")),
        Shape::List { item, min, max } => match &**item {
            Shape::ColorStop => gradient::edit(ui, value, *max),
            Shape::Choice(choices) => several(ui, value, choices, *min),
            item => list(ui, value, item, *min, *max),
        },
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn items(value: &mut Value) -> impl Iterator<Item = &mut Value> {
    value.as_array_mut().into_iter().flatten()
}

fn slider(ui: &mut Ui, value: &mut Value, [min, max]: [f64; 2], is_whole: bool) {
    let mut number = value.as_f64().unwrap_or_default();
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    let response = if max - min > WIDEST_SLIDER {
        ui.add(DragValue::new(&mut number).range(min..=max).fixed_decimals(0).speed(0.1))
    } else {
        let slider = Slider::new(&mut number, min..=max)
            .clamping(SliderClamping::Edits)
            .logarithmic(min > 0.0 && max / min > 30.0);
        ui.add(if is_whole { slider.integer() } else { slider.max_decimals(3) })
    };
    if response.changed() {
        *value = if is_whole { json!(number.round() as i64) } else { json!(number) };
    }
}

/// Numbers to drag, small enough to share a line.
fn compact(ui: &mut Ui, shape: &Shape, value: &mut Value, name: &str) {
    let (range, speed, decimals) = match *shape {
        Shape::Integer { min, max } => (min as f64..=max as f64, 1.0, 0),
        Shape::Number { min, max } => {
            (min..=max, if value.as_f64().is_some_and(|number| number.abs() > 10.0) { 0.1 } else { 0.01 }, 3)
        }
        _ => {
            for key in shape.keys() {
                compact(ui, &key.shape, &mut value[&key.name], &format!("{} ", key.name));
            }
            return;
        }
    };
    let mut number = value.as_f64().unwrap_or_default();
    let drag = DragValue::new(&mut number).prefix(name).range(range).speed(speed).max_decimals(decimals);
    if ui.add(drag.update_while_editing(false).clamp_existing_to_range(false)).changed() {
        *value = if decimals == 0 { json!(number.round() as i64) } else { json!(number) };
    }
}

fn color(ui: &mut Ui, value: &mut Value) {
    let [r, g, b, _] = text(value).parse::<Color>().map_or([128; 4], |color| color.rgba().0);
    let mut rgb = [r, g, b];
    if ui.color_edit_button_srgb(&mut rgb).changed() {
        *value = json!(gradient::hex(rgb));
    }
}

/// One of a few words, or a color, or whatever is typed, such as a path.
fn words(ui: &mut Ui, value: &mut Value, words: &[&str], takes_color: bool) {
    ui.horizontal(|ui| {
        // What is being typed is kept apart until it is entered.
        let id = ui.scope_id().with("typed");
        let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| text(value));
        let field = ui.add(TextEdit::singleline(&mut typed).desired_width(if takes_color { 88.0 } else { 136.0 }));
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typed));
        } else if ui.data_mut(|data| data.remove_temp::<String>(id)).is_some()
            && !ui.input(|input| input.key_pressed(egui::Key::Escape))
        {
            *value = typed.into();
        }
        ComboBox::from_id_salt("words").selected_text("").width(24.0).show_ui(ui, |ui| {
            for &word in words {
                ui.selectable_value(value, json!(word), word);
            }
        });
        if takes_color {
            color(ui, value);
        }
    });
}

fn several(ui: &mut Ui, value: &mut Value, choices: &[(String, String)], fewest: usize) {
    let Some(chosen) = value.as_array_mut() else { return };
    ui.horizontal_wrapped(|ui| {
        for (name, doc) in choices {
            let mut is_chosen = chosen.contains(&json!(name));
            match (ui.checkbox(&mut is_chosen, name).on_hover_text(doc).changed(), is_chosen) {
                (true, true) => chosen.push(json!(name)),
                (true, false) if chosen.len() > fewest => chosen.retain(|other| other != name),
                _ => {}
            }
        }
    });
}

/// Numbers share a line, and come and go together. Tables have a line each.
fn list(ui: &mut Ui, value: &mut Value, item: &Shape, fewest: usize, most: usize) {
    let Some(list) = value.as_array_mut() else { return };
    if item.keys().is_empty() {
        ui.horizontal(|ui| {
            list.iter_mut().for_each(|value| compact(ui, item, value, ""));
            if list.len() < most && ui.small_button(if list.is_empty() { "Set" } else { "+" }).clicked() {
                list.resize(most, list.last().cloned().unwrap_or(json!(0.0)));
            } else if fewest == 0 && !list.is_empty() && ui.small_button("×").on_hover_text("Leave it empty").clicked()
            {
                list.clear();
            }
        });
        return;
    }
    let mut removed = None;
    for (index, value) in list.iter_mut().enumerate().take(MAX_ROWS) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            compact(ui, item, value, "");
            removed = removed.or(ui.small_button("×").clicked().then_some(index));
        });
    }
    if list.len() > MAX_ROWS {
        ui.weak(format!("and {} more", list.len() - MAX_ROWS));
    }
    if let Some(index) = removed.filter(|_| list.len() > fewest) {
        list.remove(index);
    }
    if list.len() < most && ui.small_button("Add").clicked() {
        let Shape::Table { required, .. } = item else { return };
        list.push(required.iter().map(|name| (name.clone(), json!(0.5))).collect());
    }
}
