//! Files for game engines, from the templates in `assets/engines`.
//!
//! Each shader is written once, in the GLSL that three.js and Godot both take. Its HLSL differs only in some words, so the
//! source has no arrays, and spells out each component of a vector. Nor has it backticks, which would end its JavaScript string.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::authorship;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/engines/", $name))
    };
}
pub(crate) use template;

const HLSL_WORDS: [(&str, &str); 8] = [
    ("vec2", "float2"),
    ("vec3", "float3"),
    ("vec4", "float4"),
    ("mix", "lerp"),
    ("fract", "frac"),
    ("const", "static const"),
    ("sampler2D", "EmberwoodMap"),
    ("texture", "emberwood_read"),
];

/// What stands for each `@NAME@` of a template.
#[derive(Default)]
pub(crate) struct Blanks {
    /// Shader code, which has blanks of its own.
    code: Vec<(&'static str, &'static str)>,
    values: Vec<(String, String)>,
}

impl Blanks {
    pub(crate) fn code(mut self, name: &'static str, glsl: &'static str) -> Self {
        self.code.push((name, glsl));
        self
    }

    pub(crate) fn text(mut self, name: &str, text: impl Display) -> Self {
        self.values.push((name.into(), text.to_string()));
        self
    }

    /// With commas between.
    pub(crate) fn numbers(self, name: &str, numbers: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        let written: Vec<_> = numbers.into_iter().map(|number| format!("{:.6}", number.into())).collect();
        self.text(name, written.join(", "))
    }

    /// A relative path, as a string of Godot's for `@GODOT_NAME@`, and as one of JavaScript's for `@URL_NAME@`.
    pub(crate) fn file(self, name: &str, path: &Path) -> Self {
        const IN_URL: &percent_encoding::AsciiSet =
            &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-').remove(b'/');
        let text = path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        self.text(&format!("GODOT_{name}"), godot_string(&text))
            .text(&format!("URL_{name}"), format_args!("\"{}\"", utf8_percent_encode(&text, IN_URL)))
    }

    pub(crate) fn fill(&self, template: &str) -> Vec<u8> {
        self.filled(template, str::to_owned)
    }

    pub(crate) fn fill_hlsl(&self, template: &str) -> Vec<u8> {
        self.filled(&template.replace("@PRELUDE@", template!("prelude.hlsl")), hlsl)
    }

    /// Values go in last and in one pass, so that a file's name is never taken for a blank.
    fn filled(&self, template: &str, translate: fn(&str) -> String) -> Vec<u8> {
        let with_code =
            |text: String, (name, glsl): &(&str, &str)| text.replace(&format!("@{name}@"), &translate(glsl));
        let whole = self.code.iter().fold(template.to_owned(), with_code);
        let (mut text, mut rest) = (String::new(), whole.as_str());
        while let Some((before, after)) = rest.split_once('@') {
            let value = |(name, later)| Some((self.values.iter().find(|value| value.0 == name)?.1.as_str(), later));
            let (value, later) = after.split_once('@').and_then(value).unwrap_or(("@", after));
            text.extend([before, value]);
            rest = later;
        }
        (text + rest).into()
    }
}

fn hlsl(glsl: &str) -> String {
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let translated = |piece: &str| {
        let (word, end) = piece.split_at(piece.trim_end_matches(|letter| !is_in_word(letter)).len());
        HLSL_WORDS.iter().find(|pair| pair.0 == word).map_or(word, |pair| pair.1).to_owned() + end
    };
    glsl.split_inclusive(|letter| !is_in_word(letter)).map(translated).collect()
}

/// As Godot's text resources write one.
pub(super) fn godot_string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r"))
}

/// The settings that keep Godot from compressing a picture. Once Godot has read them it rewrites them, and from then on
/// they are the user's.
pub(crate) fn godot_import(picture: &Path) -> Option<(PathBuf, Vec<u8>)> {
    let path = picture.with_added_extension("import");
    (!path.exists() || authorship::is_ours(&path)).then(|| (path, template!("godot.import").into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_files_name_stays_text() {
        let blanks = Blanks::default().file("A", Path::new("say \"@B@\" #1.png")).text("B", "no");
        let filled = blanks.fill("@tool @GODOT_A@ @URL_A@ @B@");
        assert_eq!(filled, br#"@tool "say \"@B@\" #1.png" "say%20%22%40B%40%22%20%231.png" no"#);
    }

    #[test]
    fn only_whole_words_are_translated() {
        assert_eq!(
            hlsl("const vec2 mixed = mix(a.vec2s, texture(m, b));"),
            "static const float2 mixed = lerp(a.vec2s, emberwood_read(m, b));"
        );
    }
}
