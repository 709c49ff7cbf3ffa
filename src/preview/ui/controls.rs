//! A control for each shape of value, so that a key needs only its declaration to appear in the panel.

use egui::{
    Align, ComboBox, Label, Layout, PopupCloseBehavior, Ui,
    containers::menu::{MenuButton, MenuConfig},
};
use serde_json::{Value, json};

use super::{
    chapters, gradient,
    widgets::{color, compact, flag, several, slider, swatch, text, typed, typed_lines, words},
};
use crate::{
    frame::Size,
    scene::{
        notation::Other,
        schema::{Key, Shape},
    },
};

const LABEL_WIDTH: f32 = 120.0;
/// A longer list shows only its start.
const MAX_ROWS: usize = 40;

/// `leaf_color_a` as "Leaf color a".
pub(super) fn title(name: &str) -> String {
    let mut title = name.replace('_', " ");
    title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    title
}

fn row(ui: &mut Ui, key: &Key, value: &mut Value) {
    named_row(ui, &key.name, key, value);
}

/// A key's label and control, with its documentation as the tooltip of both.
pub(super) fn named_row(ui: &mut Ui, name: &str, key: &Key, value: &mut Value) {
    // A list of tables needs the whole width, so it goes under its label.
    let is_wide = !key.shape.item().keys().is_empty() && items(value).next().is_some();
    let layout = if is_wide { Layout::top_down(Align::Min) } else { Layout::left_to_right(Align::Min) };
    let row = ui.allocate_ui_with_layout([ui.available_width(), 0.0].into(), layout, |ui| {
        ui.allocate_ui_with_layout(
            [LABEL_WIDTH, ui.spacing().interact_size.y].into(),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.add(Label::new(title(name)).truncate().show_tooltip_when_elided(false));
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
        Shape::Flag => flag(ui, value, ""),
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
        Shape::Notation(notation) => words(ui, value, notation.words, notation.others.contains(&Other::Color)),
        Shape::Text(_) => typed_lines(ui, value, 136.0),
        Shape::Weights(weight) => weights(ui, value, weight),
        Shape::CountOrList(forms) => count_or_list(ui, value, forms),
        Shape::Table { keys, .. } if keys.iter().any(|key| matches!(key.shape, Shape::Choice(_))) => {
            ui.horizontal_wrapped(|ui| keys.iter().for_each(|key| field(ui, key, &mut value[&key.name])));
        }
        Shape::Table { .. } => _ = ui.horizontal_wrapped(|ui| compact(ui, shape, value, "")),
        Shape::List { item, min, max } => match &**item {
            _ if shape.is_chapters() => chapters::edit(ui, value, item, *max, row),
            Shape::ColorStop => gradient::edit(ui, value, *max),
            Shape::Choice(choices) => several(ui, value, choices, *min),
            Shape::List { .. } => lines(ui, value),
            item => list(ui, value, item, *min, *max),
        },
    }
}

/// One key of a table that shares a line.
fn field(ui: &mut Ui, key: &Key, value: &mut Value) {
    match key.shape {
        Shape::Flag => flag(ui, value, &key.name),
        Shape::Choice(_) => control(ui, &key.shape, value),
        _ => compact(ui, &key.shape, value, &format!("{} ", key.name)),
    }
}

fn items(value: &mut Value) -> impl Iterator<Item = &mut Value> {
    value.as_array_mut().into_iter().flatten()
}

fn count_or_list(ui: &mut Ui, value: &mut Value, [count, list]: &[Shape; 2]) {
    let length = value.as_array().map(Vec::len);
    control(ui, if length.is_some() { list } else { count }, value);
    if ui.small_button(if length.is_some() { "Count them" } else { "List them" }).clicked() {
        *value = length.map_or_else(|| vec![json!({}); value.as_u64().unwrap_or(1) as usize].into(), Value::from);
    }
}

/// A table's first two keys on a line, and the rest in a menu. Those that it lacks stay out until they are set.
fn summary(ui: &mut Ui, shape: &Shape, table: &mut Value) {
    let mut edit = |ui: &mut Ui, key: &Key, show: &dyn Fn(&mut Ui, &mut Value)| {
        let mut value = table[&key.name].clone();
        ui.push_id(&key.name, |ui| show(ui, &mut value)).response.on_hover_text(&key.doc);
        match table.as_object_mut() {
            Some(table) if value.is_null() => _ = table.shift_remove(&key.name),
            _ => table[&key.name] = value,
        }
    };
    let (first, rest) = shape.keys().split_at(2);
    edit(ui, &first[0], &|ui, value| typed(ui, value, 130.0));
    edit(ui, &first[1], &|ui, value| compact(ui, &first[1].shape, value, &format!("{} ", first[1].name)));
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("More")
        .config(config)
        .ui(ui, |ui| rest.iter().for_each(|key| edit(ui, key, &|ui, value| optional(ui, key, value))));
}

/// A key that may be missing. A table is then a button that adds it.
fn optional(ui: &mut Ui, key: &Key, value: &mut Value) {
    let Shape::Table { required, .. } = &key.shape else { return row(ui, key, value) };
    let mut is_set = !value.is_null();
    if ui.checkbox(&mut is_set, title(&key.name)).changed() {
        *value = if is_set { new_table(required) } else { Value::Null };
    }
    if is_set {
        control(ui, &key.shape, value);
    }
}

fn new_table(required: &[String]) -> Value {
    required.iter().map(|name| (name.clone(), json!(0.5))).collect()
}

fn weights(ui: &mut Ui, value: &mut Value, weight: &Shape) {
    let mut weights = value.as_object().cloned().unwrap_or_default();
    weights.retain(|name, value| {
        let row = ui.horizontal(|ui| {
            compact(ui, weight, value, &format!("{name} "));
            ui.small_button("×").clicked()
        });
        !row.inner
    });
    let mut name = json!("");
    ui.push_id("new", |ui| typed(ui, &mut name, 136.0)).response.on_hover_text("Type a name to add it");
    weights.extend(Some((text(&name), json!(1.0))).filter(|(name, _)| !name.is_empty()));
    if value.is_object() || !weights.is_empty() {
        *value = weights.into();
    }
}

/// Lists of points. They are drawn on the picture, so here they can only be removed.
fn lines(ui: &mut Ui, value: &mut Value) {
    let Some(lines) = value.as_array_mut() else { return };
    lines.retain_mut(|line| {
        let row = ui.horizontal(|ui| {
            ui.label(format!("{} points", items(line).count()));
            ui.small_button("×").clicked()
        });
        !row.inner
    });
    ui.weak("Ctrl+drag on the flat picture");
}

/// Numbers share a line, and come and go together. Tables have a line each.
fn list(ui: &mut Ui, value: &mut Value, item: &Shape, fewest: usize, most: usize) {
    let Some(list) = value.as_array_mut() else { return };
    if item.keys().is_empty() {
        let is_color = matches!(item, Shape::Color);
        ui.horizontal_wrapped(|ui| {
            list.iter_mut().for_each(|value| if is_color { swatch(ui, value) } else { compact(ui, item, value, "") });
            if list.len() < most && ui.small_button(if list.is_empty() { "Set" } else { "+" }).clicked() {
                let first = if is_color { json!("#808080") } else { json!(0.0) };
                list.resize(if list.is_empty() { most } else { list.len() + 1 }, list.last().cloned().unwrap_or(first));
            } else if fewest == 0 && !list.is_empty() && ui.small_button("×").on_hover_text("Leave it empty").clicked()
            {
                list.clear();
            }
        });
        return;
    }
    let mut removed = None;
    for (index, value) in list.iter_mut().enumerate().take(MAX_ROWS) {
        ui.push_id(index, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                if matches!(item, Shape::Table { is_bare: true, .. }) {
                    summary(ui, item, value)
                } else {
                    compact(ui, item, value, "")
                }
                removed = removed.or(ui.small_button("×").clicked().then_some(index));
            })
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
        list.push(new_table(required));
    }
}

#[cfg(test)]
mod tests {
    use crate::scene::{Preset, fixtures::scene};

    /// The panel takes any change for the user's edit.
    #[test]
    fn a_control_that_is_only_shown_leaves_its_value_alone() {
        let listed = [
            ("lava", "lava.sources=0.5,0.5 lava.sites=[0.2,0.2],[0.7,0.6] output.pack=heat,alpha,one"),
            ("prop", "lava.sources=[{x=0,y=1,z=0}]"),
            ("oak", "forest.count=50"),
            ("plan", "plan.rooms=3 plan.polygon=[0,0],[1,0],[0,1]"),
        ];
        let context = super::super::context();
        for (preset, keys) in Preset::all().iter().map(|preset| (preset.name(), "")).chain(listed) {
            for field in scene(preset, keys).settings().fields() {
                let mut shown = field.value.clone();
                let mut output = context.run_ui(Default::default(), |ui| super::row(ui, field.key, &mut shown));
                output.textures_delta.clear();
                assert_eq!(shown, field.value, "{} in {preset} {keys}", field.path);
            }
        }
    }
}
