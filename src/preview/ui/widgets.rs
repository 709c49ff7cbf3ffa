//! Controls for one number, color or text.

use egui::{ComboBox, DragValue, Key, KeyboardShortcut, Modifiers, Slider, SliderClamping, TextEdit, Ui};
use serde_json::{Value, json};

use crate::{color::Color, scene::schema::Shape};

const SLIDER_WIDTH: f32 = 124.0;
const HEX_WIDTH: f32 = 70.0;
/// A range wider than this has no slider that could be aimed.
const WIDEST_SLIDER: f64 = 1e6;

pub(super) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub(super) fn hex([r, g, b]: [u8; 3]) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

pub(super) fn slider(ui: &mut Ui, value: &mut Value, [min, max]: [f64; 2], is_whole: bool) {
    let mut number = value.as_f64().unwrap_or_default();
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    let response = if max - min > WIDEST_SLIDER {
        ui.add(DragValue::new(&mut number).range(min..=max).fixed_decimals(0).speed(0.1))
    } else {
        // A range from 0 to a power of ten is a generous limit, and its useful values are small.
        let is_vast = if min == 0.0 { max >= 100.0 && max.log10().fract() == 0.0 } else { max / min > 30.0 };
        let slider = Slider::new(&mut number, min..=max).clamping(SliderClamping::Edits).logarithmic(is_vast);
        let slider = slider.smallest_positive(0.001);
        ui.add(if is_whole { slider.integer() } else { slider.max_decimals(3) })
    };
    if response.changed() {
        *value = if is_whole { json!(number.round() as i64) } else { json!(number) };
    }
}

/// Numbers to drag, small enough to share a line.
pub(super) fn compact(ui: &mut Ui, shape: &Shape, value: &mut Value, name: &str) {
    let (range, speed, decimals) = match *shape {
        Shape::Integer { min, max } => (min as f64..=max as f64, 1.0, 0),
        Shape::Number { min, max } => {
            (min..=max, if value.as_f64().is_some_and(|number| number.abs() > 10.0) { 0.1 } else { 0.01 }, 3)
        }
        _ => {
            for key in shape.keys() {
                let Some(value) = value.get_mut(&key.name) else { continue };
                compact(ui, &key.shape, value, &format!("{} ", key.name));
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

pub(super) fn flag(ui: &mut Ui, value: &mut Value, name: &str) {
    let mut is_set = *value == true;
    ui.checkbox(&mut is_set, name);
    *value = is_set.into();
}

/// A swatch, and a field that takes its hex digits or any CSS color.
pub(super) fn color(ui: &mut Ui, value: &mut Value) {
    ui.horizontal(|ui| {
        swatch(ui, value);
        typed(ui, value, HEX_WIDTH);
    });
}

pub(super) fn swatch(ui: &mut Ui, value: &mut Value) {
    let [r, g, b, _] = text(value).parse::<Color>().map_or([128; 4], |color| color.rgba().0);
    let mut rgb = [r, g, b];
    ui.spacing_mut().interact_size.x = ui.spacing().interact_size.y;
    if ui.color_edit_button_srgb(&mut rgb).changed() {
        *value = json!(hex(rgb));
    }
}

pub(super) fn typed(ui: &mut Ui, value: &mut Value, width: f32) {
    typed_in(ui, value, |text| TextEdit::singleline(text).desired_width(width));
}

/// Enter enters it, and Shift+Enter starts a new line.
pub(super) fn typed_lines(ui: &mut Ui, value: &mut Value, width: f32) {
    let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
    typed_in(ui, value, |text| TextEdit::multiline(text).desired_rows(1).desired_width(width).return_key(new_line));
}

/// What is being typed is kept apart until it is entered.
fn typed_in(ui: &mut Ui, value: &mut Value, field: impl FnOnce(&mut String) -> TextEdit<'_>) {
    let id = ui.next_auto_id().with("typed");
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| text(value));
    let response = ui.add(field(&mut typed));
    if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift) {
        response.surrender_focus();
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    } else if ui.data_mut(|data| data.remove_temp::<String>(id)).is_some()
        && !ui.input(|input| input.key_pressed(Key::Escape))
    {
        *value = typed.into();
    }
}

/// One of a few words, or a color, or whatever is typed, such as a path.
pub(super) fn words(ui: &mut Ui, value: &mut Value, words: &[&str], takes_color: bool) {
    ui.horizontal(|ui| {
        typed(ui, value, if takes_color { 76.0 } else { 104.0 });
        ComboBox::from_id_salt("words").selected_text("").width(24.0).show_ui(ui, |ui| {
            for &word in words {
                ui.selectable_value(value, json!(word), word);
            }
        });
        if takes_color {
            swatch(ui, value);
        }
    });
}

pub(super) fn several(ui: &mut Ui, value: &mut Value, choices: &[(String, String)], fewest: usize) {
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
