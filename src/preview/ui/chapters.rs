//! A list of large tables, such as a plant's rules, or one rule's children. Each folds away under its first key.

use egui::{CollapsingHeader, Ui};
use serde_json::{Value, json};

use super::widgets::text;
use crate::scene::schema::{Key, Shape};

/// Draws one key's label and control.
type Row = fn(&mut Ui, &Key, &mut Value);

pub(super) fn edit(ui: &mut Ui, value: &mut Value, table: &Shape, most: usize, row: Row) {
    let (Some(list), Some(title)) = (value.as_array_mut(), table.keys().first()) else { return };
    let (mut removed, mut copied) = (None, None);
    for (index, chapter) in list.iter_mut().enumerate() {
        CollapsingHeader::new(text(&chapter[&title.name])).id_salt(index).show_unindented(ui, |ui| {
            table.keys().iter().for_each(|key| _ = ui.push_id(&key.name, |ui| given_or_default(ui, key, chapter, row)));
            ui.horizontal(|ui| {
                copied = copied.or(ui.small_button("Copy").clicked().then_some(index));
                removed = removed.or(ui.small_button("Remove").clicked().then_some(index));
            });
            ui.separator();
        });
    }
    // A rule has a name of its own, and a child names a rule.
    let is_named = title.name == "name";
    let fresh = |list: &[Value], like: &str| {
        let is_free = |name: &String| list.iter().all(|other| other[&title.name] != *name);
        (1..).map(|number| format!("{like}{number}")).find(is_free).unwrap_or_default()
    };
    if let Some(index) = removed {
        list.remove(index);
    } else if let Some(mut copy) = copied.filter(|_| list.len() < most).map(|index| list[index].clone()) {
        if is_named {
            copy[&title.name] = fresh(list, &text(&copy[&title.name])).into();
        }
        list.push(copy);
    } else if list.len() < most && ui.small_button("Add").clicked() {
        list.push(json!({ &title.name: if is_named { fresh(list, "part") } else { String::new() } }));
    }
}

fn given_or_default(ui: &mut Ui, key: &Key, table: &mut Value, row: Row) {
    let shown = table.get(&key.name).unwrap_or(&key.default).clone();
    let mut edited = shown.clone();
    row(ui, key, &mut edited);
    if edited != shown {
        table[&key.name] = edited;
    }
}
