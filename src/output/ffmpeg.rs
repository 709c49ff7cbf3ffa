//! A running `ffmpeg`, which another thread can stop.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

const POLL: Duration = Duration::from_millis(5);
/// Some failures, such as a full disk, it reports only in words like these. Anything else that it says is harmless.
const FAILURES: [&str; 3] = ["Error writing", "Error closing", "No space left"];

/// Dropping it stops it.
pub(super) struct Ffmpeg {
    pub(super) process: Process,
    input: Option<ChildStdin>,
    /// A file, since a full pipe would stall it.
    messages: File,
}

#[derive(Clone)]
pub(crate) struct Process(Arc<Mutex<Child>>);

impl Process {
    fn status(&self) -> io::Result<Option<ExitStatus>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).try_wait()
    }

    /// With all that it has started, since it may be a script. If it has ended already, there is nothing to do.
    pub(crate) fn stop(&self) {
        let mut child = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        #[cfg(unix)]
        if let Ok(None) = child.try_wait() {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&child), Signal::KILL).ok();
        }
        child.kill().and_then(|()| child.wait()).ok();
    }
}

impl Ffmpeg {
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        let messages = tempfile::tempfile()?;
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(messages.try_clone()?);
        // Ctrl-C is ours to handle.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut child = command.spawn()?;
        Ok(Self { input: child.stdin.take(), process: Process(Arc::new(Mutex::new(child))), messages })
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let written = self.input.iter_mut().try_for_each(|input| input.write_all(bytes));
        written.map_err(|error| self.wait().err().unwrap_or(error))
    }

    /// Ends its input.
    pub(super) fn wait(&mut self) -> io::Result<()> {
        self.input = None;
        let status = loop {
            match self.process.status()? {
                Some(status) => break status,
                None => std::thread::sleep(POLL),
            }
        };
        let mut said = Vec::new();
        self.messages.rewind().and_then(|()| self.messages.read_to_end(&mut said))?;
        let said = String::from_utf8_lossy(&said);
        match said.lines().find(|line| FAILURES.iter().any(|failure| line.contains(failure))) {
            Some(line) => Err(io::Error::other(format!("ffmpeg: {line}"))),
            None if status.success() => Ok(()),
            None => {
                let first_lines: String = said.lines().take(4).map(|line| format!("\n  {line}")).collect();
                Err(io::Error::other(format!("ffmpeg ended with {status}{first_lines}")))
            }
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.process.stop();
    }
}
