//! Reads `[animate]`, however its keys are spelled.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    blend::Blend,
    keys::{self, MAX_KEYFRAMES, PROGRESS, TABLE},
    track::{Keyframe, Track},
};
use crate::{
    error::{Error, Result, suggest},
    scene::{
        origin::Origin,
        raw::{Entry, Raw, RawValue},
        read::Reader,
        schema::{self, Key, ROOT},
    },
};

const FORM: &str = "write it as [{ at = 0, value = … }, { at = 1, value = … }], with a color or an ease in quotes";

/// By key: where it stands, and its track, or none for an empty list.
pub(super) type Written = BTreeMap<String, (Origin, Option<Track>)>;

/// `table` is the value of `animate`, if there is one.
pub(in crate::scene) fn read_tracks(reader: &mut Reader<'_>, table: Option<&Raw>) -> Result<Written> {
    let mut written = Written::new();
    match table {
        Some(Raw { value: RawValue::Table(entries), .. }) => gather(reader, "", entries, &mut written)?,
        Some(raw) => {
            let help = "it is a table that gives keys their keyframes, such as `animate.camera.zoom`";
            return Err(reader.at(&raw.span).error(&format!("`{TABLE}` cannot be {}", raw.describe()), help));
        }
        None => {}
    }
    Ok(written)
}

fn gather(reader: &mut Reader<'_>, prefix: &str, entries: &[Entry], written: &mut Written) -> Result<()> {
    for Entry { name, name_span, raw } in entries {
        let (path, origin) = (format!("{prefix}{name}"), reader.at(name_span));
        let is_section = ROOT.key(&path).is_some_and(|key| key.shape.is_section());
        match &raw.value {
            RawValue::Table(entries) if is_section || entries.len() == 1 && find(&path).is_none() => {
                gather(reader, &format!("{path}."), entries, written)?;
            }
            _ if is_section => {
                let help = format!("name one of its keys after it, as in `{TABLE}.camera.zoom`");
                return Err(origin.error(&format!("`{path}` is a table, and cannot be animated as a whole"), &help));
            }
            _ => {
                let (key, blend) = resolve(&path, &origin)?;
                let track = track(reader, &path, key, blend, raw)?;
                if written.insert(path.clone(), (origin.clone(), track)).is_some() {
                    return Err(origin.error(&format!("`{path}` is animated twice"), "keep one list of keyframes"));
                }
            }
        }
    }
    Ok(())
}

fn find(path: &str) -> Option<&'static Key> {
    if path == PROGRESS { Some(keys::progress_key()) } else { schema::key_at(path) }
}

fn resolve(path: &str, origin: &Origin) -> Result<(&'static Key, Blend)> {
    if let Some((whole, _)) = path.rsplit_once('.')
        && find(whole).is_some_and(|key| !key.shape.is_section() && !keys::animates(key))
    {
        return resolve(whole, origin);
    }
    let key = find(path).ok_or_else(|| unknown(path, origin))?;
    let refuse = |why| origin.error(&format!("`{path}` cannot be animated: {why}"), &advice(path));
    Ok((key, keys::blend_of(key).map_err(refuse)?))
}

fn animatable() -> Vec<String> {
    let keys = schema::all_keys().filter(|(_, key)| keys::animates(key)).map(|(path, _)| path);
    [PROGRESS.into()].into_iter().chain(keys).collect()
}

fn table_of(path: &str) -> &str {
    path.split('.').next().unwrap_or_default()
}

/// For a key that cannot be animated: its neighbors that can.
fn advice(path: &str) -> String {
    let neighbors: Vec<String> = animatable().into_iter().filter(|key| table_of(key) == table_of(path)).collect();
    if neighbors.is_empty() {
        "give it one value, outside [animate]".into()
    } else {
        format!("give it one value, outside [animate]. These can be animated: {}", neighbors.join(", "))
    }
}

fn unknown(path: &str, origin: &Origin) -> Error {
    let mut known = animatable();
    let help = match known.iter().find(|key| key.rsplit('.').next() == path.rsplit('.').next()) {
        Some(key) => format!("did you mean `{key}`?"),
        None => {
            if known.iter().any(|key| table_of(key) == table_of(path)) {
                known.retain(|key| table_of(key) == table_of(path));
            }
            suggest(path, known.iter().map(String::as_str))
        }
    };
    origin.error(&format!("unknown key `{path}` in [{TABLE}]"), &help)
}

fn track(reader: &mut Reader<'_>, name: &str, key: &Key, blend: Blend, raw: &Raw) -> Result<Option<Track>> {
    let path = format!("{TABLE}.{name}");
    let refuse = |origin: Origin, why: String, help: &str| Err(origin.error(&format!("`{path}{why}"), help));
    let RawValue::List(items) = &raw.value else {
        let why = format!("` cannot be {}; it is a list of keyframes", raw.describe());
        return refuse(reader.at(&raw.span), why, FORM);
    };
    if items.len() > MAX_KEYFRAMES {
        let why = format!("` has {} keyframes", items.len());
        return refuse(reader.at(&items[MAX_KEYFRAMES].span), why, &format!("allowed: up to {MAX_KEYFRAMES}"));
    }
    let (shape, mut keyframes) = (keys::keyframe_shape(&key.shape), Vec::<Keyframe>::new());
    for (index, item) in items.iter().enumerate() {
        let origin = reader.at(&item.span);
        if !matches!(item.value, RawValue::Table(_) | RawValue::List(_)) {
            return refuse(origin, format!("[{index}]` cannot be {}; it is a keyframe", item.describe()), FORM);
        }
        let keyframe = reader.value(&format!("{path}[{index}]"), &shape, item)?;
        let keyframe = Keyframe::deserialize(keyframe).map_err(|error| Error::Input(error.to_string()))?;
        if let Some(wanted) = blend.lack(&keyframe.value) {
            let why = format!("[{index}].value` cannot be {}, which does not blend", keyframe.value);
            return refuse(origin, why, &format!("a keyframe needs {wanted}"));
        }
        if let Some(before) = keyframes.last().filter(|before| before.at >= keyframe.at) {
            let why = format!("` is out of order: a keyframe at {} follows one at {}", keyframe.at, before.at);
            return refuse(origin, why, "each `at` must be above the last; for a jump, use `ease = \"hold\"`");
        }
        keyframes.push(keyframe);
    }
    Ok((!keyframes.is_empty()).then_some(Track { keyframes, blend }))
}
