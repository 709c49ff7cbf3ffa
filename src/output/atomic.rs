//! Files that appear whole or not at all: each is written under a hidden name, then renamed.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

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
        return fs::File::create(path).and_then(|file| write_buffered(file, contents)).map_err(Error::writing(path));
    }
    draft(path, contents).and_then(|draft| Ok(draft.persist(path).map(drop)?)).map_err(Error::writing(path))
}

/// Writes a file that must not exist yet.
pub(crate) fn create(path: &Path, contents: &[u8]) -> Result<()> {
    match draft(path, |file| file.write_all(contents)).and_then(|draft| Ok(draft.persist_noclobber(path).map(drop)?)) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(Error::Input(format!("{} exists, and is left as it is; choose another name", path.display())))
        }
        result => result.map_err(Error::writing(path)),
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

fn draft(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<NamedTempFile> {
    let prefix = format!(".{}.", path.file_name().unwrap_or_default().display());
    // Opened here, because tempfile's own files are private to the user and its errors name the draft.
    let draft = tempfile::Builder::new()
        .prefix(&prefix)
        .rand_bytes(RANDOM_CHARACTERS)
        .suffix(SUFFIX)
        .make_in(parent(path), |path| fs::File::create_new(path))?;
    write_buffered(draft.as_file(), contents)?;
    Ok(draft)
}

fn write_buffered(file: impl Write, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    contents(&mut writer)?;
    writer.flush()
}
