//! Checks raw values against the schema, and brings each to its one normal form.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde_json::{Map, Value, json};

use super::{
    animation::{PROGRESS, TABLE},
    notation::{Other, plain},
    origin::{Document, Origin},
    raw::{Entry, Raw, RawValue, Span},
    schema::{ROOT, Shape},
};
use crate::{
    color::{Color, Palette, Stop},
    error::{Error, Result, suggest},
    frame::Size,
};

pub(super) struct Reader<'a> {
    document: Option<Arc<Document>>,
    /// Relative paths start here.
    folder: &'a Path,
    /// Where each key that was read stands.
    pub(super) origins: BTreeMap<String, Origin>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(document: Option<Arc<Document>>, folder: &'a Path) -> Self {
        Self { document, folder, origins: BTreeMap::new() }
    }

    pub(super) fn at(&self, span: &Span) -> Origin {
        Origin { document: self.document.clone(), span: span.clone() }
    }

    /// Reads the entries of the table at `path`, which is empty for the whole scene.
    pub(super) fn table(&mut self, path: &str, shape: &Shape, entries: &[Entry]) -> Result<Value> {
        let mut table = Map::new();
        for Entry { name, name_span, raw } in entries {
            let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            let key = shape.key(name).ok_or_else(|| unknown_key(&self.at(name_span), &path, name, shape))?;
            table.insert(name.clone(), self.value(&path, &key.shape, raw)?);
            if !key.shape.is_section() && !path.contains('[') {
                self.origins.insert(path, self.at(&raw.span));
            }
        }
        Ok(table.into())
    }

    pub(super) fn value(&mut self, path: &str, shape: &Shape, raw: &Raw) -> Result<Value> {
        let origin = self.at(&raw.span);
        let refuse = |why: String| origin.error(&format!("`{path}` {why}"), &format!("allowed: {}", shape.allowed()));
        let wrong = || match raw.is_keyframes() && !path.contains('[') {
            true => origin.error(&format!("`{path}` cannot be keyframes"), &format!("those belong under [{TABLE}]")),
            false => refuse(format!("cannot be {}", raw.describe())),
        };
        let invalid = |why: String| refuse(format!("is not valid: {why}"));
        let number = match raw.value {
            RawValue::Integer(integer) => integer as f64,
            RawValue::Number(number) => number,
            _ => f64::NAN,
        };
        match (shape, &raw.value) {
            (Shape::Table { required, .. }, RawValue::Table(entries)) => {
                let table = self.table(path, shape, entries)?;
                match required.iter().find(|name| table.get(name).is_none()) {
                    Some(name) => Err(refuse(format!("lacks `{name}`"))),
                    None => Ok(table),
                }
            }
            (Shape::Table { keys, as_list: Some(shortest), .. }, RawValue::List(items))
                if (*shortest..=keys.len()).contains(&items.len()) =>
            {
                let entries = keys.iter().zip(items).map(|(key, raw)| Entry {
                    name: key.name.clone(),
                    name_span: None,
                    raw: raw.clone(),
                });
                self.table(path, shape, &entries.collect::<Vec<_>>())
            }
            (
                Shape::Table { keys, is_bare: true, .. },
                RawValue::Text(_) | RawValue::Integer(_) | RawValue::Number(_),
            ) => {
                let key = keys
                    .iter()
                    .find(|key| matches!(key.shape, Shape::Text(_)) == matches!(raw.value, RawValue::Text(_)))
                    .ok_or_else(wrong)?;
                self.table(path, shape, &[Entry { name: key.name.clone(), name_span: None, raw: raw.clone() }])
            }
            (Shape::List { item, .. }, RawValue::List(items))
                if matches!(**item, Shape::Table { as_list: Some(_), .. }) && starts_with_number(items) =>
            {
                Ok(json!([self.value(&format!("{path}[0]"), item, raw)?]))
            }
            (Shape::List { item, min, max }, RawValue::List(items)) if (*min..=*max).contains(&items.len()) => items
                .iter()
                .enumerate()
                .map(|(index, raw)| self.value(&format!("{path}[{index}]"), item, raw))
                .collect(),
            (&Shape::Integer { min, max }, _)
                if number.fract() == 0.0 && (min as f64..=max as f64).contains(&number) =>
            {
                Ok(json!(number as i64))
            }
            // Adding 0 turns -0 into 0.
            (&Shape::Number { min, max }, _) if (min..=max).contains(&number) => Ok(json!(number + 0.0)),
            (Shape::Flag, RawValue::Flag(flag)) => Ok(json!(flag)),
            (Shape::Choice(choices), RawValue::Text(text)) => {
                match choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(text.trim())) {
                    Some(choice) => Ok(json!(choice.0)),
                    None => Err(origin.error(
                        &format!("`{path}` cannot be {text:?}"),
                        &suggest(text, choices.iter().map(|choice| choice.0.as_str())),
                    )),
                }
            }
            (Shape::Size, RawValue::Text(text)) => plain::<Size>(text, self.folder).map_err(invalid),
            (Shape::Size, RawValue::Integer(_) | RawValue::Number(_)) => {
                plain::<Size>(&number.to_string(), self.folder).map_err(invalid)
            }
            (Shape::Size, RawValue::List(sides)) if sides.len() == 2 => sides
                .iter()
                .map(|side| self.value(path, &Shape::Integer { min: 1, max: Size::MAX_SIDE.into() }, side))
                .collect(),
            (Shape::Color, RawValue::Text(text)) => plain::<Color>(text, self.folder).map_err(invalid),
            (Shape::ColorStop, RawValue::Text(text)) => plain::<Stop>(text, self.folder).map_err(invalid),
            (Shape::Notation(notation), RawValue::Text(text)) => (notation.read)(text, self.folder).map_err(invalid),
            (Shape::Notation(notation), _) if notation.others == [Other::GridSize] => {
                let size = self.value(path, &Shape::Size, raw).map_err(|_| wrong())?;
                (notation.read)(&format!("{}x{}", size[0], size[1]), self.folder).map_err(invalid)
            }
            (Shape::Notation(notation), RawValue::Integer(count)) if notation.others.contains(&Other::Palette) => {
                (notation.read)(&count.to_string(), self.folder).map_err(invalid)
            }
            (Shape::Notation(notation), RawValue::List(_)) if notation.others.contains(&Other::Palette) => {
                let list = Shape::List { item: Box::new(Shape::Color), min: 1, max: Palette::MAX_COLORS };
                let colors = self.value(path, &list, raw)?;
                let colors: Vec<&str> = colors.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
                Ok(json!(colors.join(", ")))
            }
            (&Shape::Text(longest), RawValue::Text(text)) if text.chars().count() <= longest => Ok(json!(text)),
            (Shape::Text(_), RawValue::Integer(integer)) => Ok(json!(integer.to_string())),
            (Shape::Weights(weight), RawValue::Table(entries)) => entries
                .iter()
                .map(|Entry { name, raw, .. }| Ok((name.clone(), self.value(&format!("{path}.{name}"), weight, raw)?)))
                .collect(),
            (Shape::Weights(_), RawValue::Text(name)) => Ok(json!({ name: 1.0 })),
            (Shape::Weights(_), RawValue::List(names)) => {
                names
                    .iter()
                    .map(|name| {
                        if let RawValue::Text(name) = &name.value {
                            Ok((name.clone(), json!(1.0)))
                        } else {
                            Err(wrong())
                        }
                    })
                    .collect()
            }
            (Shape::CountOrList(forms), RawValue::List(_)) => self.value(path, &forms[1], raw),
            (Shape::CountOrList(forms), _) => self.value(path, &forms[0], raw).map_err(|_| wrong()),
            (
                Shape::List { item, min: 1, .. } | Shape::List { item, max: 1, .. },
                RawValue::Integer(_) | RawValue::Number(_),
            ) if matches!(**item, Shape::Number { .. } | Shape::Integer { .. }) => {
                Ok(json!([self.value(path, item, raw)?]))
            }
            _ => Err(wrong()),
        }
    }
}

/// `[0.5, 0.5]`, where a list of points is expected, is one point.
fn starts_with_number(items: &[Raw]) -> bool {
    items.first().is_some_and(|item| matches!(item.value, RawValue::Integer(_) | RawValue::Number(_)))
}

/// `name`, the last part of `path`, is not in `table`.
pub(super) fn unknown_key(origin: &Origin, path: &str, name: &str, table: &Shape) -> Error {
    let home = ROOT.keys().iter().find(|section| section.shape.key(name).is_some());
    let help = match home {
        Some(section) => format!("did you mean `{0}.{name}`? It belongs under [{0}]", section.name),
        None if name == PROGRESS => format!("did you mean `{TABLE}.{name}`? It takes keyframes, under [{TABLE}]"),
        None if name == TABLE => format!("write `[{TABLE}]` as a table of its own, with keys such as \"camera.zoom\""),
        None if ROOT.key(name).is_some() || name == "preset" => {
            format!("`{name}` belongs at the top of a file, before any [table]")
        }
        None if table.keys().is_empty() => {
            format!("the key before it holds {}, and has no keys of its own", table.allowed())
        }
        None if path == name => suggest(name, table.keys().iter().map(|key| key.name.as_str()).chain([TABLE])),
        None => suggest(name, table.keys().iter().map(|key| key.name.as_str())),
    };
    origin.error(&format!("unknown key `{path}`"), &help)
}

/// Lays `changes` over `base`, table by table. Weights are one value, or no name could be taken out of them.
pub(super) fn merge(base: &mut Value, changes: Value, shape: &Shape) {
    match (base, changes, shape) {
        (Value::Object(base), Value::Object(mut changes), Shape::Table { keys, .. }) => {
            for (key, change) in keys.iter().filter_map(|key| Some((key, changes.remove(&key.name)?))) {
                merge(base.entry(&key.name).or_insert(Value::Null), change, &key.shape);
            }
        }
        (base, change, _) => *base = change,
    }
}
