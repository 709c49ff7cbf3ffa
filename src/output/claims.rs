//! The files that a job is about to write. Every output passes this one check before anything is drawn.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{atomic, authorship, place};
use crate::error::{Error, Result};

/// Another run has a folder to itself only while it clears it. Anyone who keeps it longer is not waited for.
const LOCK_TRIES: usize = 50;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

/// Which file of the same name an output may replace. None may replace an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Replacing {
    /// The user gave the name, or forced the job.
    Anything,
    /// Also a frame that cannot be read, which a resumed bake is there to mend.
    OursOrDamaged,
    /// Also a still WebP, which a bake of one frame cannot tell from its own.
    OursOrStill,
    Ours,
}

/// All of its paths are resolved.
pub(crate) struct Claims {
    inputs: Vec<PathBuf>,
    files: HashSet<PathBuf>,
    /// Each folder, by its spelling.
    folders: HashMap<PathBuf, PathBuf>,
}

/// While this lives, no other run clears drafts from these folders.
#[must_use]
pub(crate) struct Held {
    _locks: Vec<File>,
}

impl Claims {
    pub(crate) fn new(inputs: Vec<PathBuf>) -> Self {
        Self { inputs, files: HashSet::new(), folders: HashMap::new() }
    }

    pub(crate) fn add(&mut self, path: &Path, replacing: Replacing) -> Result<()> {
        let refuse = |why: &str| Err(Error::Input(format!("cannot write {}: {why}", path.display())));
        if replacing == Replacing::Anything && place::is_stream(path) {
            return Ok(());
        }
        let file = self.resolve(path)?;
        match fs::metadata(&file) {
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => refuse(&error.to_string()),
            Ok(_) if self.inputs.contains(&file) => refuse("the scene reads that file; choose another output"),
            Ok(found) if found.is_dir() => refuse("it is a folder"),
            Ok(found) if !may_replace(&file, &found, replacing) => {
                refuse("it exists, and Emberwood did not write it; choose another output, or add --force to replace it")
            }
            _ if self.files.insert(file) => Ok(()),
            _ => Err(Error::Input(format!("two outputs would both be written to {}", path.display()))),
        }
    }

    /// A bake may have 100,000 files in one folder, so that is resolved once.
    fn resolve(&mut self, path: &Path) -> Result<PathBuf> {
        let (folder, Some(name)) = (place::parent(path), path.file_name()) else { return place::resolved(path) };
        let file = match self.folders.get(folder) {
            Some(resolved) => resolved.join(name),
            None => self.folders.entry(folder.to_owned()).or_insert(usable_folder(folder)?).join(name),
        };
        if file.symlink_metadata().is_ok() { place::resolved(&file) } else { Ok(file) }
    }

    /// Creates the folders, and clears away any drafts of these files that a killed run left.
    pub(crate) fn hold(&self) -> Result<Held> {
        self.folders.keys().try_for_each(|folder| fs::create_dir_all(folder).map_err(Error::writing(folder)))?;
        let mut prefixes: HashMap<&Path, HashSet<String>> = HashMap::new();
        for file in &self.files {
            prefixes.entry(place::parent(file)).or_default().insert(atomic::draft_prefix(file));
        }
        Ok(Held { _locks: prefixes.iter().filter_map(|(folder, prefixes)| hold_folder(folder, prefixes)).collect() })
    }
}

fn usable_folder(folder: &Path) -> Result<PathBuf> {
    match folder.ancestors().find(|folder| folder.exists()) {
        Some(file) if !file.is_dir() => {
            Err(Error::Input(format!("cannot write into {}: it is a file, not a folder", file.display())))
        }
        _ => place::resolved(folder),
    }
}

fn may_replace(file: &Path, found: &fs::Metadata, replacing: Replacing) -> bool {
    replacing == Replacing::Anything
        || found.is_file()
            && (found.len() == 0
                || authorship::is_ours(file)
                || replacing == Replacing::OursOrDamaged && authorship::is_unreadable_frame(file)
                || replacing == Replacing::OursOrStill && authorship::is_still_webp(file))
}

/// Every run shares a lock on its folders. So one that can have a folder to itself knows that the drafts there are dead.
/// It clears only those of its own files, since a lock may not reach another machine's shard.
fn hold_folder(folder: &Path, prefixes: &HashSet<String>) -> Option<File> {
    let is_busy = |locked| matches!(locked, Err(TryLockError::WouldBlock));
    let lock = File::open(folder).ok();
    if !lock.as_ref().is_some_and(|lock| is_busy(lock.try_lock())) {
        let is_dead = |name: &String| atomic::prefix_of_draft(name).is_some_and(|prefix| prefixes.contains(prefix));
        // A draft that will not go does no harm.
        place::names_in(folder).filter(is_dead).for_each(|name| _ = fs::remove_file(folder.join(name)));
    }
    lock.inspect(|lock| {
        (0..LOCK_TRIES).take_while(|_| is_busy(lock.try_lock_shared())).for_each(|_| std::thread::sleep(LOCK_PAUSE));
    })
}
