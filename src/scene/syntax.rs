//! Parses a scene's TOML, and names the slips that people and their editors make in it.

use std::{ops::Range, sync::Arc};

use super::{
    origin::{Document, Origin},
    raw::{self, Entry, Raw, RawValue, Span},
};
use crate::error::Result;

const BAD_BYTE: char = char::REPLACEMENT_CHARACTER;
const ENCODING_ADVICE: &str = "save the file as UTF-8";
pub(super) const BACKSLASH_ADVICE: &str =
    "between double quotes `\\` starts an escape; write a path with `/`, or between single quotes";

pub(super) fn entries(document: &Arc<Document>, has_bad_bytes: bool) -> Result<Vec<Entry>> {
    let Document { name, text } = &**document;
    let at = |span: Span| Origin { document: Some(document.clone()), span };
    let toml = toml_edit::Document::parse(text.as_str()).map_err(|error| {
        let advice = error.span().and_then(|span| advice(text, span)).unwrap_or_default();
        at(error.span()).error(&format!("{name} is not valid TOML: {}", error.message()), advice)
    })?;
    let entries = raw::entries(toml.as_table());
    match entries.iter().filter(|_| has_bad_bytes).find_map(bad_entry) {
        Some(span) => Err(at(span).error(&format!("{name} has a character that is not UTF-8"), ENCODING_ADVICE)),
        None => Ok(entries),
    }
}

/// For a fault at `span`.
fn advice(text: &str, span: Range<usize>) -> Option<&'static str> {
    let (before, after) = text.split_at(text.floor_char_boundary(span.start));
    let (before, after) = (before.rsplit('\n').next()?, after.split(['\n', '#']).next()?);
    let line = format!("{before}{after}");
    let is_decimal_comma =
        |[left, comma, right]: &[u8; 3]| left.is_ascii_digit() && *comma == b',' && right.is_ascii_digit();
    let slips = [
        (line.contains(BAD_BYTE), ENCODING_ADVICE),
        (
            line.contains(['“', '”', '„', '‘', '’', '«', '»']),
            "a word processor has curled the quotes; write straight ones: \"",
        ),
        (line.contains('\u{a0}'), "there is a no-break space, as web pages have; write a plain one"),
        (line.contains('\\') && before.contains('"'), BACKSLASH_ADVICE),
        (
            !before.contains('[') && line.as_bytes().array_windows().any(is_decimal_comma),
            "write a decimal with a point, as in 0.2, and a list between [ and ]",
        ),
    ];
    slips.into_iter().find_map(|(is_made, advice)| is_made.then_some(advice))
}

/// Where its name or a text in it has a bad byte. One in a comment does no harm.
fn bad_entry(Entry { name, name_span, raw }: &Entry) -> Option<Span> {
    if name.contains(BAD_BYTE) { Some(name_span.clone()) } else { bad_value(raw) }
}

fn bad_value(Raw { value, span }: &Raw) -> Option<Span> {
    match value {
        RawValue::Text(text) => text.contains(BAD_BYTE).then(|| span.clone()),
        RawValue::List(items) => items.iter().find_map(bad_value),
        RawValue::Table(entries) => entries.iter().find_map(bad_entry),
        _ => None,
    }
}
