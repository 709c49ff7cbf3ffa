//! Keeps graphics drivers in their place: within the thread count, and off the user's terminal.

use std::num::NonZeroU16;

const SHOW_MESSAGES: &str = "EMBERWOOD_DRIVER_MESSAGES";

/// Limits our own threads and those of Mesa's software drivers. Also quiets two of Mesa's complaints
/// that come after start-up, when a preview opens another device to bake on.
///
/// # Safety
/// No other thread may be running, since this changes the environment.
pub(super) unsafe fn configure(threads: Option<NonZeroU16>) {
    let is_unset = |name| std::env::var_os(name).is_none();
    let threads = threads.map(|threads| threads.to_string());
    let variables = [
        ("RAYON_NUM_THREADS", threads.as_deref()),
        ("LP_NUM_THREADS", threads.as_deref()),
        ("EGL_LOG_LEVEL", (is_unset("EGL_LOG_LEVEL") && is_unset(SHOW_MESSAGES)).then_some("fatal")),
        // This layer orders devices by the desktop's, and outside a desktop session it only complains.
        ("NODEVICE_SELECT", (is_unset("XDG_RUNTIME_DIR") && is_unset("MESA_VK_DEVICE_SELECT")).then_some("1")),
    ];
    for (name, value) in variables {
        if let Some(value) = value {
            // SAFETY: the caller vouches that this is the only thread.
            unsafe { std::env::set_var(name, value) };
        }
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
            original: std::env::var_os(SHOW_MESSAGES).map_or_else(redirect, |_| None),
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
