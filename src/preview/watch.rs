//! Notices when files are saved. It watches their folders, since editors save by replacing a file.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::Waker;
use crate::output::place;

/// A save is several events, with the file half written between them.
const QUIET: Duration = Duration::from_millis(80);

pub(super) struct Watch {
    files: Vec<PathBuf>,
    /// Why changes go unnoticed, if they do.
    pub(super) error: Option<String>,
    _watcher: Option<RecommendedWatcher>,
    last_event: Arc<Mutex<Option<Instant>>>,
}

impl Watch {
    pub(super) fn new(files: Vec<PathBuf>, waker: &Waker) -> Self {
        let last_event = Arc::new(Mutex::new(None));
        let resolve = |file: &PathBuf| {
            file.canonicalize().ok().or_else(|| Some(place::parent(file).canonicalize().ok()?.join(file.file_name()?)))
        };
        let resolved: Vec<PathBuf> = files.iter().filter_map(resolve).collect();
        let start = || {
            let (wanted, last_event, waker) = (resolved.clone(), last_event.clone(), waker.clone());
            let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event
                    .is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| wanted.contains(path)))
                {
                    *last_event.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
                    waker.wake();
                }
            })?;
            resolved
                .iter()
                .filter_map(|file| Path::parent(file))
                .try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
            notify::Result::Ok(watcher)
        };
        let watcher = (!resolved.is_empty()).then(start).transpose();
        let error = watcher.as_ref().err().map(|error| format!("saved files will not reload: {error}"));
        Self { files, error, _watcher: watcher.ok().flatten(), last_event }
    }

    pub(super) fn is_for(&self, files: &[PathBuf]) -> bool {
        self.files == files
    }

    /// If a file has changed, how long until it has been quiet for long enough. Zero is told only once.
    pub(super) fn poll(&self, now: Instant) -> Option<Duration> {
        let mut last_event = self.last_event.lock().unwrap_or_else(PoisonError::into_inner);
        let wait = QUIET.saturating_sub(now.saturating_duration_since((*last_event)?));
        last_event.take_if(|_| wait.is_zero());
        Some(wait)
    }
}
