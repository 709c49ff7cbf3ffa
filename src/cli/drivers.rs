//! Keeps graphics drivers in their place: within the thread count, and off the user's terminal.

use std::num::NonZeroU16;

/// Limits our own threads, and those of Mesa's software drivers.
///
/// # Safety
/// No other thread may be running, since this changes the environment.
pub(super) unsafe fn limit_threads(threads: NonZeroU16) {
    // SAFETY: the caller vouches that this is the only thread.
    unsafe {
        std::env::set_var("RAYON_NUM_THREADS", threads.to_string());
        std::env::set_var("LP_NUM_THREADS", threads.to_string());
    }
}

/// Runs `open` in [`Silence`].
pub(super) fn quietly<T>(open: impl FnOnce() -> T) -> T {
    let _silence = Silence::new();
    open()
}

/// Closes off standard error while it lives. Drivers print there as they start, about displays and
/// devices that the user has no use for. `EMBERWOOD_DRIVER_MESSAGES=1` lets them through.
pub(super) struct Silence {
    #[cfg(unix)]
    original: Option<std::os::fd::OwnedFd>,
}

impl Silence {
    pub(super) fn new() -> Self {
        #[cfg(unix)]
        let redirect = || {
            let original = rustix::io::dup(std::io::stderr()).ok()?;
            rustix::stdio::dup2_stderr(std::fs::File::options().write(true).open("/dev/null").ok()?).ok()?;
            Some(original)
        };
        Self {
            #[cfg(unix)]
            original: std::env::var_os("EMBERWOOD_DRIVER_MESSAGES").map_or_else(redirect, |_| None),
        }
    }
}

impl Drop for Silence {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(original) = &self.original {
            rustix::stdio::dup2_stderr(original).ok();
        }
    }
}
