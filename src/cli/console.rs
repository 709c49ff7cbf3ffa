//! What the user sees while a job runs, and how they stop it.

use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

use emberwood::{Error, Progress, Result};
use indicatif::{ProgressBar, ProgressStyle};

use super::failure::Failure;

pub(super) const INTERRUPTED_EXIT_CODE: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A progress bar that also watches for Ctrl-C. It draws only on a terminal, and clears itself.
pub(super) struct Watch(ProgressBar);

impl Watch {
    /// Until this is called, Ctrl-C ends the process at once, which is safe while nothing is being written.
    pub(super) fn start(quiet: bool) -> Self {
        // Without the handler Ctrl-C still stops the job, and still leaves no broken frame.
        ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED_EXIT_CODE.into());
            }
        })
        .ok();
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        let style =
            ProgressStyle::with_template("{bar:40.208/238} {pos}/{len}, {eta} left").expect("the template is valid");
        Self(bar.with_style(style.progress_chars("━╸━")))
    }

    pub(super) fn update(&self, progress: Progress) -> ControlFlow<()> {
        self.count(progress.done, progress.total)
    }

    pub(super) fn count(&self, done: usize, total: usize) -> ControlFlow<()> {
        self.0.set_length(total as u64);
        self.0.set_position(done as u64);
        if INTERRUPTED.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

pub(super) fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// `is_binary` says whether such data is about to go to standard output.
pub(super) fn check_binary(is_binary: bool) -> Result<()> {
    if is_binary && io::stdout().is_terminal() {
        return Err(Error::Input("`-o -` would fill the terminal with binary data; pipe it, or redirect it".into()));
    }
    Ok(())
}

/// Prints a result. A reader that has seen enough, such as `head`, is no failure.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.map_err(Failure::Printing),
    }
}

/// Prints a remark to standard error. If that fails, there is nowhere left to say so.
pub(super) fn remark(text: &str) {
    writeln!(io::stderr(), "{text}").ok();
}
