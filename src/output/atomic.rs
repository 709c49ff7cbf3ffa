//! Files that appear whole or not at all: each is written under a hidden name, then renamed.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::error::{Error, Result};

const RANDOM_CHARACTERS: usize = 6;
const SUFFIX: &str = ".part";

/// Creates the folder that `path` is in, and returns it.
pub(crate) fn create_parent(path: &Path) -> Result<&Path> {
    let folder = parent(path);
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    Ok(folder)
}

pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes a file, or replaces it.
pub(crate) fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    // Renaming onto a device or a pipe, such as /dev/stdout, would destroy it.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
        return fs::File::create(path)
            .and_then(|file| write_buffered(BufWriter::new(file), contents))
            .map_err(Error::writing(path));
    }
    let draft = Draft::new(path)?;
    draft.write(contents)?;
    draft.commit()
}

/// Writes a file that must not exist yet.
pub(crate) fn create(path: &Path, contents: &[u8]) -> Result<()> {
    match Draft::holding(path, contents)?.hidden.persist_noclobber(path) {
        Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => {
            Err(Error::Input(format!("{} exists, and is left as it is; choose another name", path.display())))
        }
        result => result.map_err(|failure| Error::writing(path)(failure.error)),
    }
}

/// Refuses an output that is one of `inputs`, which are resolved paths, or that is a folder.
pub(crate) fn check_target(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let refuse = |why: &str| Err(Error::Input(format!("cannot write {}: {why}", path.display())));
    match path.canonicalize() {
        Ok(resolved) if inputs.contains(&resolved) => refuse("the scene reads that file; choose another output"),
        Ok(resolved) if resolved.is_dir() => refuse("it is a folder"),
        _ => Ok(()),
    }
}

/// If `name` is that of a draft, which only a killed process leaves behind, the file that it was to become.
pub(crate) fn target_of_draft(name: &str) -> Option<&str> {
    let (target, random) = name.strip_prefix('.')?.strip_suffix(SUFFIX)?.rsplit_once('.')?;
    (random.len() == RANDOM_CHARACTERS).then_some(target)
}

/// A file on its way. Dropping it removes it.
pub(crate) struct Draft {
    hidden: TempPath,
    target: PathBuf,
}

impl Draft {
    pub(crate) fn new(target: &Path) -> Result<Self> {
        let prefix = format!(".{}.", target.file_name().unwrap_or_default().display());
        // Opened here, because tempfile's own files are private to the user and its errors name the draft.
        let file = tempfile::Builder::new()
            .prefix(&prefix)
            .rand_bytes(RANDOM_CHARACTERS)
            .suffix(SUFFIX)
            .make_in(parent(target), |path| fs::File::create_new(path));
        Ok(Self { hidden: file.map_err(Error::writing(target))?.into_temp_path(), target: target.to_owned() })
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

    /// Flush it before the commit.
    pub(crate) fn writer(&self) -> Result<BufWriter<fs::File>> {
        fs::File::options().write(true).open(&self.hidden).map(BufWriter::new).map_err(|error| self.error(error))
    }

    pub(crate) fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write_buffered(self.writer()?, contents).map_err(|error| self.error(error))
    }

    pub(crate) fn commit(self) -> Result<()> {
        self.hidden.persist(&self.target).map_err(|failure| Error::writing(&self.target)(failure.error))
    }
}

fn write_buffered(
    mut writer: BufWriter<fs::File>,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    contents(&mut writer)?;
    writer.flush()
}
