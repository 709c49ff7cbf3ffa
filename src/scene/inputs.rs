//! The files that a scene names: where they are, and whether they have changed.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Prepared, Scene, schema::pointer, syntax::BACKSLASH_ADVICE};

impl Scene {
    /// Whether or not they exist.
    pub(crate) fn named_files(&self) -> Vec<PathBuf> {
        self.settings.clone().paths().into_iter().map(|path| path.clone()).collect()
    }

    /// Also those that its model names in turn, once that has been read.
    pub(crate) fn files_read(&self, prepared: Option<&Prepared>) -> Vec<PathBuf> {
        let companions = prepared.and_then(Prepared::prop).into_iter().flat_map(|prop| &prop.model.model.companions);
        self.named_files().into_iter().chain(companions.cloned()).collect()
    }

    fn all_files(&self) -> Vec<PathBuf> {
        self.files_read(self.settings.has_prop().then(|| self.prepare().ok()).flatten().as_ref())
    }

    /// The files that the scene reads, resolved, so that no output replaces one.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.file.iter().chain(&self.all_files()).filter_map(|path| path.canonicalize().ok()).collect()
    }

    /// Tells the frames of an input file that has since been edited from current ones.
    pub(crate) fn inputs_checksum(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new();
        for path in self.all_files().into_iter().filter(|path| path.is_file()) {
            // It was read a moment ago. If it has gone since, it counts as changed.
            checksum.update(&std::fs::read(path).unwrap_or_default());
        }
        checksum.finalize()
    }

    /// A PNG that is moved usually takes its inputs along, but not the folders between them.
    pub(super) fn find_inputs_beside(&mut self, folder: &Path) {
        for path in self.settings.paths().into_iter().filter(|path| !path.exists()) {
            if let Some(beside) = path.file_name().map(|name| folder.join(name)).filter(|beside| beside.is_file()) {
                *path = beside;
            }
        }
    }

    /// A note, if the scene came from a PNG and the files that it names are not as they were.
    pub fn changed_inputs(&self) -> Option<String> {
        let (files, checksum) = self.baked_with.as_ref()?;
        let names: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
        (*files == self.named_files() && *checksum != self.inputs_checksum())
            .then(|| format!("{} has changed since the PNG was baked, so the picture may differ", names.join(" or ")))
    }

    /// If a key of the scene's file names a file that is not there.
    pub(super) fn advice_on_missing(&self, key: &str) -> Option<String> {
        let settings = json!(self.settings);
        let path = Path::new(settings.pointer(&pointer(key))?.as_str()?);
        let origin =
            self.origins.get(key).filter(|_| self.named_files().iter().any(|file| file == path) && !path.exists())?;
        let written = origin.document.as_ref()?.text.get(origin.span.clone()?)?;
        Some(if written.starts_with('"') && written.replace("\\\\", "").contains('\\') {
            BACKSLASH_ADVICE.into()
        } else {
            format!("say where it is now with --set {key}=PATH")
        })
    }
}
