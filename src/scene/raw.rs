//! Values as the user wrote them, in a file or on the command line, before they are checked.

use std::ops::Range;

use toml_edit::{Item, TableLike};

use super::schema::Shape;
use crate::text::split_at_commas;

pub(super) type Span = Option<Range<usize>>;

#[derive(Clone)]
pub(super) struct Raw {
    pub(super) value: RawValue,
    pub(super) span: Span,
}

#[derive(Clone)]
pub(super) enum RawValue {
    Table(Vec<Entry>),
    List(Vec<Raw>),
    Integer(i64),
    Number(f64),
    Flag(bool),
    Text(String),
    Date,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) name_span: Span,
    pub(super) raw: Raw,
}

pub(super) fn entries(table: &dyn TableLike) -> Vec<Entry> {
    let entry = |(name, item): (&str, &Item)| {
        let name_span = table.key(name).and_then(toml_edit::Key::span);
        let value = match item {
            Item::Value(value) => Raw::from_toml(value).value,
            Item::Table(table) => RawValue::Table(entries(table)),
            Item::ArrayOfTables(tables) => RawValue::List(
                tables.iter().map(|table| Raw { value: RawValue::Table(entries(table)), span: table.span() }).collect(),
            ),
            Item::None => RawValue::Table(Vec::new()),
        };
        let span = item.as_value().and_then(toml_edit::Value::span).or(name_span.clone());
        Entry { name: name.to_owned(), name_span, raw: Raw { value, span } }
    };
    table.iter().map(entry).collect()
}

impl Raw {
    fn from_toml(toml: &toml_edit::Value) -> Self {
        use toml_edit::Value as Toml;
        let value = match toml {
            Toml::String(text) => RawValue::Text(text.value().clone()),
            Toml::Integer(integer) => RawValue::Integer(*integer.value()),
            Toml::Float(number) => RawValue::Number(*number.value()),
            Toml::Boolean(flag) => RawValue::Flag(*flag.value()),
            Toml::Datetime(_) => RawValue::Date,
            Toml::Array(items) => RawValue::List(items.iter().map(Self::from_toml).collect()),
            Toml::InlineTable(table) => RawValue::Table(entries(table)),
        };
        Self { value, span: toml.span() }
    }

    /// Reads command-line text as the key's shape expects: strings bare, and lists as TOML or with commas.
    pub(super) fn from_text(text: &str, shape: &Shape) -> Self {
        let text = text.trim();
        let toml = text.parse::<toml_edit::Value>().ok();
        let value = match (shape, &toml) {
            (Shape::Text(_), toml) if !toml.as_ref().is_some_and(toml_edit::Value::is_str) => {
                RawValue::Text(text.to_owned())
            }
            (_, Some(toml)) if toml.is_array() || toml.is_inline_table() || toml.is_str() => {
                return Self::from_toml(toml);
            }
            (Shape::CountOrList(forms), _) => {
                return Self::from_text(text, &forms[usize::from(text.parse::<f64>().is_err())]);
            }
            (Shape::List { item, .. }, _) if item.item().keys().is_empty() => Self::from_commas(text, item),
            (Shape::Weights(_), _) => match format!("{{{text}}}").parse() {
                Ok(table) => return Self::from_toml(&table),
                Err(_) => Self::from_commas(text, &Shape::Text(text.len())),
            },
            (Shape::List { .. } | Shape::Table { .. }, _) => match format!("[{text}]").parse() {
                Ok(list) => return Self::from_toml(&list),
                Err(_) => Self::from_commas(text, &Shape::Number { min: 0.0, max: 0.0 }),
            },
            (Shape::Integer { .. } | Shape::Number { .. }, _) => (text.parse().map(RawValue::Integer).ok())
                .or_else(|| text.parse().map(RawValue::Number).ok())
                .or_else(|| toml.as_ref().map(|toml| Self::from_toml(toml).value))
                .unwrap_or_else(|| RawValue::Text(text.to_owned())),
            (Shape::Flag, _) => match text.to_ascii_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => RawValue::Flag(true),
                "false" | "no" | "off" | "0" => RawValue::Flag(false),
                _ => RawValue::Text(text.to_owned()),
            },
            _ => RawValue::Text(text.to_owned()),
        };
        Self { value, span: None }
    }

    fn from_commas(text: &str, item: &Shape) -> RawValue {
        let text = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
        RawValue::List(split_at_commas(text).map(|part| Self::from_text(part, item)).collect())
    }

    /// Reads command-line text as keyframes, with or without the brackets round them, or as a table of such lists.
    pub(super) fn from_track_text(text: &str) -> Self {
        let parse = |text: &str| text.trim().parse().ok().map(|toml| Self::from_toml(&toml));
        match (parse(text), parse(&format!("[{text}]"))) {
            (_, Some(list)) if list.is_keyframes() => list,
            (Some(raw), _) | (_, Some(raw)) => raw,
            _ => Self { value: RawValue::Text(text.to_owned()), span: None },
        }
    }

    pub(super) fn is_keyframes(&self) -> bool {
        let RawValue::List(items) = &self.value else { return false };
        let has_place = |entries: &[Entry]| entries.iter().any(|entry| entry.name == "at");
        items.first().is_some_and(|item| matches!(&item.value, RawValue::Table(entries) if has_place(entries)))
    }

    /// How a message names the value.
    pub(super) fn describe(&self) -> String {
        match &self.value {
            RawValue::Table(_) => "a table".into(),
            RawValue::List(items) => format!("a list of {}", items.len()),
            RawValue::Integer(integer) => integer.to_string(),
            RawValue::Number(number) => format!("{number:?}"),
            RawValue::Flag(flag) => flag.to_string(),
            RawValue::Text(text) => format!("the text {:?}", text.chars().take(60).collect::<String>()),
            RawValue::Date => "a date".into(),
        }
    }
}
