//! Files that come into the window: picked, or dropped on it.

use std::path::Path;

use serde_json::json;

use super::{
    editor::Editor,
    picker::{Picker, Purpose},
    studio::{Dialog, Studio},
};
use crate::{
    error::Error,
    scene::{Scene, schema::Shape},
};

const SCENE_EXTENSIONS: [&str; 2] = ["toml", "png"];

impl Studio {
    /// Nothing happens while another dialog is open.
    pub(super) fn pick_file(&mut self, purpose: Purpose, extensions: &[&str]) {
        self.picker.get_or_insert_with(|| Picker::start(purpose, extensions, self.waker.clone()));
    }

    pub(super) fn pick_scene(&mut self) {
        self.pick_file(Purpose::Open, &SCENE_EXTENSIONS);
    }

    pub(super) fn take_picked(&mut self) {
        let Some((purpose, answer)) =
            self.picker.as_ref().and_then(|open| Some((open.purpose.clone(), open.answer()?)))
        else {
            return;
        };
        self.picker = None;
        match answer {
            Some(path) => self.use_file(&purpose, &path),
            None => self.notice = Some(Ok("No file was chosen.".into())),
        }
    }

    /// If it could serve several purposes, this asks which.
    pub(super) fn take_dropped(&mut self, path: &Path) {
        let mut purposes = purposes(self.editor.scene(), path);
        if purposes.len() > 1 {
            (self.dialog, self.notice) = (Some(Dialog::Dropped { path: path.to_owned(), purposes }), None);
        } else if let Some(purpose) = purposes.pop() {
            self.use_file(&purpose, path);
        } else {
            self.notice = Some(Err(Error::Input(format!("this scene has no use for {}", path.display()))));
        }
    }

    /// Before it opens a scene, it asks if changes would be lost.
    pub(super) fn use_file(&mut self, purpose: &Purpose, path: &Path) {
        self.dialog = None;
        match (purpose, path.to_str()) {
            (Purpose::Open, _) if self.editor.has_unsaved_changes() => {
                (self.dialog, self.notice) = (Some(Dialog::Open(path.to_owned())), None);
            }
            (Purpose::Open, _) => self.open(path),
            (Purpose::Key(key), Some(text)) => self.set(key, &json!(text)),
            (Purpose::Output, Some(text)) => self.output = format!("{text}/"),
            (_, None) => self.notice = Some(Err(Error::Input(format!("{} is not a Unicode name", path.display())))),
        }
    }

    /// If it cannot be read, the scene stays as it is.
    pub(super) fn open(&mut self, path: &Path) {
        let opened = Scene::load(path).and_then(|scene| scene.check().and_then(|()| Editor::new(scene)));
        (self.dialog, self.notice) = (None, opened.map(|editor| self.editor = editor).err().map(Err));
        self.canvas.reset();
    }
}

/// What a file could be to a scene, by its extension.
pub(super) fn purposes(scene: &Scene, path: &Path) -> Vec<Purpose> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_scene = extension == "toml" || extension == "png" && Scene::load(path).is_ok();
    let takes_it =
        |shape: &Shape| matches!(shape, Shape::Notation(notation) if notation.extensions().contains(&&*extension));
    let keys = scene.settings().fields().into_iter().filter(|field| takes_it(&field.key.shape));
    keys.map(|field| Purpose::Key(field.path))
        .chain(is_scene.then_some(Purpose::Open))
        .chain((path.is_dir()).then_some(Purpose::Output))
        .collect()
}
