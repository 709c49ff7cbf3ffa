//! An OBJ's materials. Only the diffuse color and its texture are read.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use super::Shelf;
use crate::scene::source::text_of;
use crate::{color::Rgba, model::Wrap};

const MAX_LIBRARY_MEBIBYTES: u64 = 16;
const MAX_TEXTURE_MEBIBYTES: u64 = 256;
/// The options of a texture that take numbers. Every other takes one word.
const NUMERIC_OPTIONS: [&str; 4] = ["-o", "-s", "-t", "-mm"];

#[derive(Clone, Copy)]
pub(super) struct Material {
    pub(super) color: [u8; 4],
    pub(super) texture: Option<u16>,
    /// They apply to UVs whose v runs up.
    pub(super) scale: Vec2,
    pub(super) offset: Vec2,
}

impl Material {
    pub(super) const PLAIN: Self = Self { color: [u8::MAX; 4], texture: None, scale: Vec2::ONE, offset: Vec2::ZERO };

    /// `words` are those after `map_Kd`. A color beside a texture is not a factor on it, as Blender reads them.
    fn textured(self, mut words: &str, shelf: &mut Shelf) -> Self {
        let (mut material, mut wrap) = (Self::PLAIN, Wrap::Repeat);
        while words.starts_with('-') && words.contains(' ') {
            let (option, mut numbers) = (next_word(&mut words), Vec::new());
            while let Some(number) = number(next_word(&mut { words })).filter(|_| NUMERIC_OPTIONS.contains(&option)) {
                numbers.push(number);
                next_word(&mut words);
            }
            let pair = |usual: f32| Vec2::from([0, 1].map(|axis| numbers.get(axis).copied().unwrap_or(usual)));
            match option {
                "-s" => material.scale = pair(1.0),
                "-o" => material.offset = pair(0.0),
                _ if NUMERIC_OPTIONS.contains(&option) => {}
                _ if next_word(&mut words) == "on" && option == "-clamp" => wrap = Wrap::Clamp,
                _ => {}
            }
        }
        let name = words.trim_matches('"');
        let texture =
            shelf.texture(&format!("`{name}`"), ([wrap; 2], false), |shelf| shelf.read(name, MAX_TEXTURE_MEBIBYTES));
        if texture.is_some() { Self { texture, ..material } } else { self }
    }
}

fn next_word<'a>(words: &mut &'a str) -> &'a str {
    let (word, rest) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
    *words = rest.trim_start();
    word
}

pub(super) fn number(word: &str) -> Option<f32> {
    word.parse().ok().filter(|number: &f32| number.is_finite())
}

/// Those of the libraries that are `used`, by name.
pub(super) fn materials(libraries: &[&str], used: &[&str], shelf: &mut Shelf) -> HashMap<String, Material> {
    let mut materials = HashMap::new();
    for names in libraries.iter().filter(|names| !names.is_empty()) {
        // One statement may name several, and one name may have spaces.
        for name in names.split_inclusive(".mtl ").map(|name| name.trim().trim_matches('"')) {
            match shelf.read(name, MAX_LIBRARY_MEBIBYTES) {
                Ok(bytes) => read(&text_of(&bytes), used, &mut materials, shelf),
                Err(why) => shelf.leave_out(&format!("material library `{name}`"), &why),
            }
        }
    }
    materials
}

fn read(text: &str, used: &[&str], materials: &mut HashMap<String, Material>, shelf: &mut Shelf) {
    let mut current = None;
    for mut words in text.lines().map(str::trim) {
        match (next_word(&mut words).to_ascii_lowercase().as_str(), current.as_deref_mut()) {
            ("newmtl", _) if used.binary_search(&words).is_ok() => {
                current = Some(materials.entry(words.into()).or_insert(Material::PLAIN));
            }
            ("newmtl", _) => current = None,
            ("kd", Some(material @ Material { texture: None, .. })) => {
                let levels: Vec<f32> = words.split_whitespace().map_while(number).take(3).collect();
                if let Some(&last) = levels.last() {
                    let light = Vec3::from([0, 1, 2].map(|at| levels.get(at).copied().unwrap_or(last).max(0.0)));
                    material.color = Rgba::from_light(light.extend(1.0)).0;
                }
            }
            ("map_kd", Some(material)) => *material = material.textured(words, shelf),
            _ => {}
        }
    }
}
