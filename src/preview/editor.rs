//! The scene being edited: undo, saving, and reloading. Nothing here knows of a window.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{
    error::{Error, Result},
    output::{atomic, place},
    scene::{Prepared, Scene, edit},
};

const MAX_UNDO: usize = 500;

pub(super) struct Editor {
    scene: Scene,
    /// The preset, or the file as it was last read or saved.
    source: Scene,
    /// The scene as it was when there was last nothing to save.
    settled: Scene,
    undo: Vec<Scene>,
    redo: Vec<Scene>,
    /// While a drag lasts, its changes are one step of undo.
    is_in_gesture: bool,
    /// Why the file on disk cannot be read, if it cannot.
    file_error: Option<String>,
}

impl Editor {
    /// `scene` may have overrides on top of its preset or file.
    pub(super) fn new(scene: Scene) -> Result<Self> {
        let source = match scene.file() {
            Some(path) => Scene::load(path)?,
            None => Scene::preset(scene.name()).or_else(|_| Scene::preset("lava"))?,
        };
        Ok(Self {
            settled: scene.clone(),
            scene,
            source,
            undo: Vec::new(),
            redo: Vec::new(),
            is_in_gesture: false,
            file_error: None,
        })
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The name of the file, or else of the preset.
    pub(super) fn name(&self) -> &str {
        self.source.name()
    }

    pub(super) fn file_error(&self) -> Option<&str> {
        self.file_error.as_deref()
    }

    pub(super) fn has_unsaved_changes(&self) -> bool {
        !self.scene.changes_from(&self.settled).is_empty()
    }

    /// The file that Save writes to, if there is one. A PNG is never written over.
    pub(super) fn save_path(&self) -> Option<&Path> {
        self.source
            .file()
            .filter(|path| !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")))
    }

    /// Whether saving there would put a preset that was picked in place of the user's own scene.
    pub(super) fn would_discard(&self, path: &Path) -> bool {
        self.save_path() == Some(path) && path.exists() && self.is_picked()
    }

    fn is_picked(&self) -> bool {
        self.source.file().is_some() && self.scene.file().is_none()
    }

    /// The files whose changes call for [`reload`](Self::reload).
    pub(super) fn watched_files(&self, drawn: Option<&Prepared>) -> Vec<PathBuf> {
        self.source.file().map(Path::to_owned).into_iter().chain(self.scene.files_read(drawn)).collect()
    }

    pub(super) fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        let mut scene = self.scene.clone();
        scene.edit(key, value)?;
        if self.is_in_gesture {
            self.scene = scene;
        } else {
            self.is_in_gesture = self.replace(scene);
        }
        Ok(())
    }

    /// The next change starts a new step of undo.
    pub(super) fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    /// The scene stays in the same file, if it has one.
    pub(super) fn pick_preset(&mut self, name: &str) -> Result<()> {
        let preset = Scene::preset(name)?;
        if self.source.file().is_none() {
            // What a preset holds is never lost, but the changes that undo can bring back would be.
            if !self.has_unsaved_changes() {
                self.settled = preset.clone();
            }
            self.source = preset.clone();
        }
        self.replace(preset);
        Ok(())
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub(super) fn undo(&mut self) {
        self.redo.extend(self.undo.pop().map(|scene| std::mem::replace(&mut self.scene, scene)));
        self.settle_on_step();
    }

    pub(super) fn redo(&mut self) {
        self.undo.extend(self.redo.pop().map(|scene| std::mem::replace(&mut self.scene, scene)));
        self.settle_on_step();
    }

    /// A step may lead to another preset. With no file, that is then what is saved from and baked as.
    fn settle_on_step(&mut self) {
        self.end_gesture();
        if let (None, Ok(preset)) = (self.source.file(), Scene::preset(self.scene.name())) {
            self.source = preset;
        }
    }

    /// Reads the file again. Overrides and unsaved changes stay, except to keys that the file has
    /// changed too; undo brings those back. If the file is broken, the scene stays as it is.
    pub(super) fn reload(&mut self) {
        let Some(path) = self.source.file() else { return };
        let merged = Scene::load(path).and_then(|source| {
            source.check()?;
            if self.is_picked() {
                return Ok((source, self.scene.clone()));
            }
            let theirs = source.changes_from(&self.source);
            let mut scene = source.clone();
            for ours in self
                .scene
                .changes_from(&self.source)
                .iter()
                .filter(|ours| theirs.iter().all(|theirs| theirs.key != ours.key))
            {
                scene.edit(&ours.path(), &ours.value)?;
            }
            Ok((source, scene))
        });
        self.file_error = merged.as_ref().err().map(Error::to_string);
        if let Ok((source, scene)) = merged {
            self.settled = if self.has_unsaved_changes() { &source } else { &scene }.clone();
            self.source = source;
            self.replace(scene);
        }
    }

    /// Writes the scene to its own file, or to a new one. It never overwrites any other.
    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        self.scene.check()?;
        let is_own_file = self.save_path() == Some(path) && path.exists();
        if is_own_file {
            self.reload();
            if self.file_error.is_some() {
                return Err(Error::Input(format!(
                    "{} has an edit that cannot be read; fix it, or save under another name",
                    path.display()
                )));
            }
        }
        let text = match self
            .source
            .file()
            .filter(|_| self.file_error.is_none())
            .and_then(|file| edit::read_source(file).ok())
        {
            Some(source) => source.text,
            None if self.source.file().is_some() => "version = 1\n".into(),
            None => format!("version = 1\npreset = \"{}\"\n", self.source.name()),
        };
        let text = self.scene.written_into(&text, place::create_parent(path)?)?;
        if is_own_file {
            atomic::replace(path, |file| file.write_all(text.as_bytes()))?;
        } else {
            atomic::create(path, text.as_bytes())?;
        }
        self.source = Scene::load(path)?;
        (self.scene, self.settled, self.file_error) = (self.source.clone(), self.source.clone(), None);
        Ok(())
    }

    /// The arguments of a command that bakes this scene as it stands, saved or not.
    pub(super) fn command(&self, output: &str) -> Vec<String> {
        let source = self
            .source
            .file()
            .map_or(self.source.name().to_owned(), |file| Path::new(".").join(file).display().to_string());
        let overrides = self
            .scene
            .changes_from(&self.source)
            .into_iter()
            .flat_map(|change| ["--set".into(), format!("{}={}", change.path(), change.text())]);
        ["emberwood".into(), "render".into(), source]
            .into_iter()
            .chain(overrides)
            .chain([format!("--output={output}")])
            .collect()
    }

    /// Returns whether that changed anything.
    fn replace(&mut self, scene: Scene) -> bool {
        let is_change = scene.settings() != self.scene.settings();
        if is_change {
            self.undo.drain(..(self.undo.len() + 1).saturating_sub(MAX_UNDO));
            self.undo.push(std::mem::replace(&mut self.scene, scene));
            self.redo.clear();
        }
        is_change
    }
}
