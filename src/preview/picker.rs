//! The system's own dialog for choosing a file. It is waited for on a thread of its own, so the window goes on.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    thread,
};

use rfd::AsyncFileDialog;

use super::Waker;

/// What a file is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Purpose {
    Open,
    /// The value of the key at this path.
    Key(String),
    /// The folder to bake to.
    Output,
}

pub(super) struct Picker {
    pub(super) purpose: Purpose,
    answer: Receiver<Option<PathBuf>>,
}

impl Picker {
    pub(super) fn start(purpose: Purpose, extensions: &[&str], waker: Waker) -> Self {
        let dialog = AsyncFileDialog::new().set_directory(std::env::current_dir().unwrap_or_default());
        // Some systems match an extension's case.
        let spellings: Vec<String> = extensions.iter().flat_map(|&name| [name.into(), name.to_uppercase()]).collect();
        let filtered = |dialog: AsyncFileDialog| dialog.add_filter(extensions.join(", "), &spellings);
        // It must be opened from the window's thread, on macOS.
        let choice: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match &purpose {
            Purpose::Open => Box::pin(filtered(dialog).set_title("Open a scene").pick_file()),
            Purpose::Key(path) => Box::pin(filtered(dialog).set_title(format!("Choose {path}")).pick_file()),
            Purpose::Output => Box::pin(dialog.set_title("Bake to").pick_folder()),
        };
        let (sender, answer) = mpsc::channel();
        thread::spawn(move || {
            if sender.send(pollster::block_on(choice).map(PathBuf::from)).is_ok() {
                waker.wake();
            }
        });
        Self { purpose, answer }
    }

    /// Once the dialog has closed: what was chosen, if anything.
    pub(super) fn answer(&self) -> Option<Option<PathBuf>> {
        self.answer.try_recv().ok()
    }
}
