//! Where an output really goes.

use std::{
    fs,
    io::{self, Write},
    path::{Component, Path, PathBuf},
};

use crate::error::{Error, Result};

/// These stand for open files, and so are streams even when such a file is an ordinary one.
const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

pub(crate) fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether it is standard output, a pipe or a device. Renaming a file onto one would destroy it.
pub(crate) fn is_stream(path: &Path) -> bool {
    is_standard_output(path)
        || DESCRIPTORS.iter().any(|folder| path.starts_with(folder))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

pub(super) fn open_stream(path: &Path) -> io::Result<Box<dyn Write>> {
    Ok(if is_standard_output(path) {
        Box::new(io::stdout())
    } else {
        Box::new(fs::File::options().append(true).open(path)?)
    })
}

/// The file that `path` will name once its folders exist: absolute, with no link and no `..`.
pub(crate) fn resolved(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).and_then(|path| resolve(&path, 0)).map_err(Error::writing(path))
}

/// A step at a time, as the system does, since a `..` out of a missing folder may lead back to a link.
fn resolve(path: &Path, links_followed: u32) -> io::Result<PathBuf> {
    const MAX_LINKS: u32 = 40;
    path.components().try_fold(PathBuf::new(), |folder, step| {
        let next = if step == Component::ParentDir {
            folder.parent().unwrap_or(&folder).to_owned()
        } else {
            folder.join(step)
        };
        match (next.canonicalize(), next.read_link()) {
            (Ok(found), _) if next.has_root() => Ok(found),
            (Err(error), Ok(_)) if error.kind() != io::ErrorKind::NotFound || links_followed == MAX_LINKS => Err(error),
            (_, Ok(target)) => resolve(&folder.join(target), links_followed + 1),
            _ => Ok(next),
        }
    })
}

pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Creates the folder that `path` is in, and returns it.
pub(crate) fn create_parent(path: &Path) -> Result<&Path> {
    let folder = parent(path);
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    Ok(folder)
}

pub(crate) fn names_in(folder: &Path) -> impl Iterator<Item = String> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok())
}
