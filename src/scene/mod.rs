//! Scenes: presets, files and overrides, laid over one another and checked.

pub(crate) mod animation;
mod by_key;
mod decoding;
#[cfg(feature = "preview")]
pub(crate) mod edit;
#[cfg(test)]
pub(crate) mod fixtures;
mod framing;
mod inputs;
mod kinds;
mod layers;
pub(crate) mod lettering;
mod levels;
mod meshes;
mod models;
pub(crate) mod notation;
mod older;
mod origin;
mod picture;
mod plants;
mod prepared;
mod presets;
mod props;
mod published;
mod raw;
mod read;
#[cfg(test)]
mod reference;
mod rules;
#[cfg(feature = "preview")]
mod saving;
pub(crate) mod schema;
mod settings;
mod silhouette;
mod source;
mod svg;
mod swatches;
mod syntax;
mod timing;
mod write;

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

pub(crate) use framing::GROUND_SIDE;
pub(crate) use prepared::{FractalScene, LavaScene, PlanScene, Prepared, PropScene};
pub use presets::Preset;
use serde_json::{Value, json};
pub(crate) use settings::{Kind, MAX_FRAMES, MAX_SAMPLES, Settings};

use crate::{
    error::{Error, Refusal, Result, suggest},
    frame::Crop,
    lava::{CrackShape, View},
    output::{OutputParams, atomic, place},
};
use animation::Displaced;
use origin::{Document, Origin};
use raw::{Entry, Raw, RawValue};
use read::Reader;
use rules::Conflict;
use schema::{ROOT, Shape};
use settings::FORMAT_VERSION;
use source::Source;
use write::Comments;

/// Everything that decides what a clip looks like.
///
/// Start from a preset or a file, then change keys by the names that scene files use:
///
/// ```
/// let mut scene = emberwood::Scene::preset("lava")?;
/// scene.set("size", "640x360")?.set("lava.cells", 80)?;
/// assert_eq!((scene.width(), scene.height()), (640, 360));
/// assert_eq!(scene.get("lava.cells")?, "80");
/// # Ok::<(), emberwood::Error>(())
/// ```
#[derive(Clone)]
pub struct Scene {
    name: String,
    file: Option<PathBuf>,
    settings: Settings,
    /// The settings of the preset that it started from.
    preset: Settings,
    /// Where the user set or animated each key.
    origins: BTreeMap<String, Origin>,
    /// For each animated key.
    displaced: BTreeMap<String, Displaced>,
    /// If it came from a PNG: the files that it named, and their checksum when that was baked.
    baked_with: Option<(Vec<PathBuf>, u32)>,
    prepared: OnceLock<Prepared>,
}

impl Scene {
    /// A built-in scene. [`Preset::all`] lists them.
    pub fn preset(name: &str) -> Result<Self> {
        let preset = Preset::named(name).ok_or_else(|| {
            Origin::default().error(&format!("unknown preset `{name}`"), &suggest(name, Preset::names()))
        })?;
        let Self { settings, displaced, .. } = Self::parse(preset.text, false, preset.name(), Path::new(""))?;
        Ok(Self { displaced, ..Self::starting_from(preset.name(), settings) })
    }

    /// Reads a TOML scene file, or the scene inside a PNG that Emberwood wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (Source { text, has_bad_bytes, label }, folder) = (source::read(path)?, path.parent().unwrap_or(path));
        let mut scene = Self::parse(&text, has_bad_bytes, &path.display().to_string(), folder)?;
        if let Some(label) = label {
            scene.find_inputs_beside(folder);
            scene.baked_with = label.inputs_checksum().map(|checksum| (scene.named_files(), checksum));
        }
        let name = path.file_stem().map_or(scene.name.clone(), |stem| stem.to_string_lossy().into_owned());
        Ok(Self { name, file: Some(path.to_owned()), ..scene })
    }

    /// Reads the text of a scene file. Paths in it start from the working folder.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::parse(text, false, "scene", Path::new(""))
    }

    /// Checks what no single key shows: that the keys agree, and that each one set has an effect.
    /// Drawing, baking and exporting all do this first.
    pub fn check(&self) -> Result<()> {
        if let Some((Conflict { key, message, help }, place)) = self.settings.conflict_in_clip() {
            return Err(self.origin(key).error(&format!("`{key}` {message}{place}"), help));
        }
        let [now, before] = [&self.settings, &self.preset].map(|settings| json!(settings));
        for idle in self.settings.idle() {
            for (key, origin) in self.origins.iter().filter(|(key, _)| idle.covers(key)) {
                let (pointer, track) = (schema::pointer(key), self.settings.track(key));
                if now.pointer(&pointer) != before.pointer(&pointer)
                    || track.is_some() && track != self.preset.track(key)
                {
                    return Err(origin.error(&format!("`{key}` has no effect {}", idle.reason), "leave it out"));
                }
            }
        }
        Ok(())
    }

    /// The preset's name, or the file's without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.settings.size.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.settings.size.height()
    }

    /// The number of frames in the clip.
    pub fn frames(&self) -> u32 {
        self.settings.frames
    }

    /// The seed, which picks the layout.
    pub fn seed(&self) -> u64 {
        self.settings.seed
    }

    /// Frames a second.
    pub fn fps(&self) -> f64 {
        self.settings.fps
    }

    /// A scene file with every key that is in use, each with its documentation. Those that matter most come first.
    /// Paths in it start from the working folder.
    pub fn to_toml(&self) -> String {
        write::to_toml(&self.settings, Path::new(""), Comments::Full)
    }

    /// Writes [`to_toml`](Self::to_toml) to a new file, with paths that start from it. It never overwrites.
    pub fn save_new(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.check()?;
        let folder = place::create_parent(path)?;
        atomic::create(path, write::to_toml(&self.settings, folder, Comments::Full).as_bytes())
    }

    /// The JSON Schema of scene files, for editors that complete and check TOML.
    pub fn json_schema() -> String {
        format!("{:#}", published::schema())
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The same scene, with its model laid out by its UVs, and its maps as glTF takes them.
    pub(crate) fn in_uv_view(&self) -> Result<Self> {
        let mut scene = Self { origins: BTreeMap::new(), ..self.clone() };
        scene.settings.lava.view = View::Uv;
        scene.settings.output = OutputParams::default();
        // Behind a turning model it is a backdrop, and in a texture it would take the place of the model's own surface.
        if self.settings.lava.view != View::Uv {
            scene.settings.background.0 = None;
        }
        scene.prepared = scene.prepare_crop(Crop::whole(self.settings.size), Some(&self.prepare()?))?.into();
        Ok(scene)
    }

    /// The scene with some settings changed, for an export's own use. It shares what models it can.
    pub(crate) fn variant(&self, change: impl FnOnce(&mut Settings)) -> Result<Prepared> {
        let mut settings = self.settings.clone();
        change(&mut settings);
        Prepared::new(&settings, Crop::whole(settings.size), Some(&self.prepare()?)).map_err(|bad| self.refusal(bad))
    }

    /// Whether a key was given by [`set`](Self::set), rather than by a file or a preset.
    pub(crate) fn is_overridden(&self, key: &str) -> bool {
        self.origins.get(key).is_some_and(|origin| origin.document.is_none())
    }

    /// What the user should know of a scene that can be drawn.
    pub(crate) fn notes(&self) -> Result<Vec<String>> {
        Ok(self.prepare()?.notes().into_iter().chain(self.overruled_notes()).chain(self.changed_inputs()).collect())
    }

    /// Checks the scene, loads its pictures and builds its models, once.
    pub(crate) fn prepare(&self) -> Result<Prepared> {
        if let Some(prepared) = self.prepared.get() {
            return Ok(prepared.clone());
        }
        let prepared = self.prepare_crop(Crop::whole(self.settings.size), None)?;
        Ok(self.prepared.get_or_init(|| prepared).clone())
    }

    /// As [`prepare`](Self::prepare), for any part of the picture, and sharing what it can with `previous`.
    pub(crate) fn prepare_crop(&self, crop: Crop, previous: Option<&Prepared>) -> Result<Prepared> {
        self.check()?;
        Prepared::new(&self.settings, crop, previous).map_err(|bad| self.refusal(bad))
    }

    fn refusal(&self, bad: Refusal) -> Error {
        let allowed = schema::key_at(bad.key)
            .map(|key| &key.shape)
            .filter(|shape| matches!(shape, Shape::Notation(_)))
            .map(|shape| format!("allowed: {}", shape.allowed()));
        let help = self.advice_on_missing(bad.key).or(allowed).unwrap_or_default();
        self.origin(bad.key).error(&format!("`{}`: {}", bad.key, bad.why), &help)
    }

    fn starting_from(name: &str, settings: Settings) -> Self {
        Self {
            name: name.to_owned(),
            file: None,
            preset: settings.clone(),
            settings,
            origins: BTreeMap::new(),
            displaced: BTreeMap::new(),
            baked_with: None,
            prepared: OnceLock::new(),
        }
    }

    fn parse(text: &str, has_bad_bytes: bool, name: &str, folder: &Path) -> Result<Self> {
        let document = Arc::new(Document { name: name.to_owned(), text: source::clean(text) });
        let reader = Reader::new(Some(document.clone()), folder);
        let mut entries = syntax::entries(&document, has_bad_bytes)?;

        if entries.is_empty() {
            return Err(Error::Input(format!("{name} is empty; `emberwood new lava` writes a scene to start from")));
        }

        // A newer file's unknown keys would only confuse, so its version is checked first.
        let version = entries.iter().find(|entry| entry.name == "version").map(|entry| &entry.raw);
        if let Some(Raw { value: RawValue::Integer(version), span }) = version
            && *version > FORMAT_VERSION.into()
        {
            let help = format!("this release reads version {FORMAT_VERSION}; the file needs a newer Emberwood");
            return Err(reader.at(span).error(&format!("`version` cannot be {version}"), &help));
        }

        let preset = entries.iter().position(|entry| entry.name == "preset").map(|index| entries.remove(index).raw);
        let mut scene = match preset {
            None => Self::starting_from("scene", Settings::default()),
            Some(Raw { value: RawValue::Text(name), .. }) if Preset::named(&name).is_some() => Self::preset(&name)?,
            Some(raw) => {
                let word = if let RawValue::Text(word) = &raw.value { word } else { "" };
                return Err(reader
                    .at(&raw.span)
                    .error(&format!("`preset` cannot be {}", raw.describe()), &suggest(word, Preset::names())));
            }
        };
        scene.apply(reader, entries)?;
        scene.keep_older_meanings(folder);
        Ok(scene)
    }

    fn apply(&mut self, mut reader: Reader<'_>, mut entries: Vec<Entry>) -> Result<()> {
        let animate = entries.extract_if(.., |entry| entry.name == animation::TABLE).next();
        let mut values: Value = json!(self.settings);
        read::merge(&mut values, reader.table("", &ROOT, &entries)?, &ROOT);
        let tracks = animation::read_tracks(&mut reader, animate.as_ref().map(|entry| &entry.raw))?;
        let settings = serde_json::from_value(values).map_err(|error| Error::Input(error.to_string()))?;
        self.settings = Settings { tracks: std::mem::take(&mut self.settings.tracks), ..settings };
        if entries.iter().any(|entry| entry.name == "lava") {
            let mut settings = self.settings.clone();
            let is_set = |key: &str| reader.origins.contains_key(key) || self.is_overridden(key);
            settings.subject().take_lava_table(&mut settings, &is_set);
            if reader.origins.contains_key("lava.text") && !reader.origins.contains_key("lava.shape") {
                settings.lava.shape = CrackShape::Text;
            }
            if settings.has_prop() && settings.lava.view == View::Top && !is_set("lava.view") {
                settings.lava.view = View::Solid;
            }
            let has_elevation = [&reader.origins, &self.origins].iter().any(|set| set.contains_key("camera.elevation"));
            if reader.origins.contains_key("lava.view") && !has_elevation {
                settings.look_down_on_ground();
            }
            self.settings = settings;
        }
        let plain: Vec<String> = reader.origins.keys().cloned().collect();
        self.origins.append(&mut reader.origins);
        self.lay_tracks(&plain, tracks);
        self.prepared = OnceLock::new();
        Ok(())
    }

    fn origin(&self, key: &str) -> Origin {
        self.origins.get(key).cloned().unwrap_or_default()
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("name", &self.name).field("settings", &self.settings).finish_non_exhaustive()
    }
}
