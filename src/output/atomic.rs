//! Files that appear whole or not at all: each is written under a hidden name, then renamed.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::place;
use crate::error::{Error, Result};

const RANDOM_CHARACTERS: usize = 6;
const SUFFIX: &str = ".part";
/// A draft's name has this many bytes of its target's at most, which leaves room for the rest within 255.
const LONGEST_STEM: usize = 200;

/// Writes a file, or replaces it. A stream gets each byte as it comes.
pub(crate) fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if place::is_stream(path) {
        return place::open_stream(path)
            .and_then(|stream| write_buffered(BufWriter::new(stream), contents))
            .map_err(Error::writing(path));
    }
    let draft = Draft::new(path)?;
    draft.write(contents)?;
    draft.commit()
}

/// Writes a file that must not exist yet.
pub(crate) fn create(path: &Path, contents: &[u8]) -> Result<()> {
    if place::is_stream(path) {
        return replace(path, |stream| stream.write_all(contents));
    }
    let Draft { hidden, file, .. } = Draft::holding(path, contents)?;
    match hidden.persist_noclobber(file.as_deref().unwrap_or(path)) {
        Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => {
            Err(Error::Input(format!("{} exists, and is left as it is; choose another name", path.display())))
        }
        result => result.map_err(|failure| Error::writing(path)(failure.error)),
    }
}

/// How the drafts of a file are named, up to their random part.
pub(super) fn draft_prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    match name.split_at(name.floor_char_boundary(LONGEST_STEM)) {
        (whole, "") => format!(".{whole}."),
        (start, rest) => format!(".{start}{:08x}.", crc32fast::hash(rest.as_bytes())),
    }
}

/// The [`draft_prefix`] in a name, if it is a draft's.
pub(super) fn prefix_of_draft(name: &str) -> Option<&str> {
    let stem = name.strip_suffix(SUFFIX)?;
    stem.get(..stem.len().checked_sub(RANDOM_CHARACTERS)?)
}

/// A file on its way. Dropping it removes it.
pub(crate) struct Draft {
    hidden: TempPath,
    /// As the user spelled it.
    target: PathBuf,
    /// The same, or what it links to. None for a stream, which the draft is copied to.
    file: Option<PathBuf>,
}

impl Draft {
    pub(crate) fn new(target: &Path) -> Result<Self> {
        let through_link = || if target.is_symlink() { place::resolved(target) } else { Ok(target.to_owned()) };
        let file = (!place::is_stream(target)).then(through_link).transpose()?;
        let folder = file.as_deref().map_or_else(std::env::temp_dir, |file| place::parent(file).to_owned());
        // Opened here, because tempfile's own files are private to the user and its errors name the draft.
        let hidden = tempfile::Builder::new()
            .prefix(&draft_prefix(file.as_deref().unwrap_or(target)))
            .rand_bytes(RANDOM_CHARACTERS)
            .suffix(SUFFIX)
            .make_in(folder, |path| fs::File::create_new(path));
        Ok(Self { hidden: hidden.map_err(Error::writing(target))?.into_temp_path(), target: target.to_owned(), file })
    }

    pub(crate) fn holding(target: &Path, contents: &[u8]) -> Result<Self> {
        let draft = Self::new(target)?;
        draft.write(|file| file.write_all(contents)).map(|()| draft)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.hidden
    }

    pub(crate) fn error(&self, error: io::Error) -> Error {
        Error::writing(&self.target)(error)
    }

    /// Flush it and drop it before the commit.
    pub(crate) fn writer(&self) -> Result<BufWriter<fs::File>> {
        let mut options = fs::File::options();
        // Windows cannot lock a folder. Sharing the file only for reading keeps another run from clearing it away.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
        options.write(true).open(&self.hidden).map(BufWriter::new).map_err(|error| self.error(error))
    }

    pub(crate) fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write_buffered(self.writer()?, contents).map_err(|error| self.error(error))
    }

    /// A file that is replaced keeps its permissions.
    pub(crate) fn commit(self) -> Result<()> {
        let Some(file) = &self.file else {
            return replace(&self.target, |stream| io::copy(&mut fs::File::open(&self.hidden)?, stream).map(drop));
        };
        if let Ok(replaced) = fs::metadata(file) {
            // Some file systems have none to set.
            fs::set_permissions(&self.hidden, replaced.permissions()).ok();
        }
        self.hidden.persist(file).map_err(|failure| Error::writing(&self.target)(failure.error))
    }
}

fn write_buffered(
    mut writer: BufWriter<impl Write>,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    contents(&mut writer)?;
    writer.flush()
}
