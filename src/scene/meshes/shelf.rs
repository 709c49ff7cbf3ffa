//! The files and textures that a model names. Only files on this machine are ever opened.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::RgbaImage;

use crate::{
    model::{MAX_TEXTURES, Model, Texture, Wrap},
    scene::{decoding, source},
};

pub(super) struct Shelf {
    /// The model's own.
    folder: PathBuf,
    /// All but its triangles.
    pub(super) model: Model,
    /// By name. One that cannot be read has had its note.
    pictures: HashMap<String, Option<Arc<RgbaImage>>>,
}

impl Shelf {
    pub(super) fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), model: Model::default(), pictures: HashMap::new() }
    }

    /// `name` is a path from the model's folder. It may be one of another machine, and the file now beside the model.
    pub(super) fn read(&mut self, name: &str, mebibytes: u64) -> Result<Vec<u8>, String> {
        let name = name.replace('\\', "/");
        if name.starts_with("//") || name.contains("://") {
            return Err("it is not fetched from a network; save it beside the model, and name it so".into());
        }
        let places = [&name, name.rsplit('/').next().unwrap_or_default()].map(|name| self.folder.join(name));
        let found = places.iter().find(|place| place.is_file());
        self.model.companions.push(found.unwrap_or(&places[0]).clone());
        source::read_whole(found.ok_or("there is no such file; put it beside the model")?, mebibytes)
    }

    /// Its place among the model's textures. `bytes` is asked only once for each name.
    pub(super) fn texture(
        &mut self,
        name: &str,
        (wraps, is_sharp): ([Wrap; 2], bool),
        bytes: impl FnOnce(&mut Self) -> Result<Vec<u8>, String>,
    ) -> Option<u16> {
        if !self.pictures.contains_key(name) {
            let picture = match self.pictures.len() {
                MAX_TEXTURES.. => Err(format!("{MAX_TEXTURES} textures are the most")),
                _ => bytes(self).and_then(|bytes| decoding::decode_bytes(&bytes)),
            };
            let picture = picture.inspect_err(|why| self.leave_out(&format!("texture {name}"), why));
            self.pictures.insert(name.into(), picture.ok().map(|raw| Texture::reduced(raw.into_rgba8()).into()));
        }
        let (picture, textures) = (self.pictures[name].clone()?, &mut self.model.textures);
        let is_same = |other: &Texture| {
            Arc::ptr_eq(&other.picture, &picture) && (other.wraps, other.is_sharp) == (wraps, is_sharp)
        };
        let place = textures.iter().position(is_same).unwrap_or(textures.len());
        if place == textures.len() && place < MAX_TEXTURES {
            textures.push(Texture { picture, wraps, is_sharp });
        }
        (place < MAX_TEXTURES).then_some(place as u16)
    }

    pub(super) fn leave_out(&mut self, what: &str, why: &str) {
        const MOST_NOTES: usize = 8;
        if self.model.notes.len() < MOST_NOTES {
            self.model.notes.push(format!("the model's {what} is left out: {why}"));
        }
    }
}
