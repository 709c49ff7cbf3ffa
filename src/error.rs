//! The one error type.

use std::{io, path::Path, path::PathBuf};

/// Why something could not be done. The message is written for the person who ran it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A scene, an option or an input file is wrong. Nothing was written.
    #[error("{0}")]
    Input(String),
    /// A file could not be written.
    #[error("cannot write {}: {source}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// There is no adapter, or it failed.
    #[error("{0}")]
    Gpu(String),
    /// The preview's window could not be opened.
    #[error("{0}")]
    Window(String),
    /// The caller asked to stop. Files already written are whole.
    #[error("canceled")]
    Canceled,
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Write { path: path.to_owned(), source }
    }
}

/// A key whose value cannot be used, as found while a model is built. The scene adds where it was set.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) key: &'static str,
    pub(crate) why: String,
}

/// Advice for a word that is not among `choices`: the likely one, or else all of them.
pub(crate) fn suggest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().collect();
    let word: String = word.to_lowercase().chars().take(64).collect();
    let likely = choices
        .iter()
        .map(|choice| (strsim::jaro_winkler(&word, choice), choice))
        .filter(|(likeness, _)| *likeness > 0.82)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let all = choices.join(", ");
    match likely {
        Some((_, choice)) => format!("did you mean `{choice}`? Allowed: {all}"),
        None => format!("allowed: {all}"),
    }
}
