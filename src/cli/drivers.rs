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

/// Runs `open` with standard error closed off. Drivers print to it as they start, about displays and
/// devices that a headless render has no use for. `EMBERWOOD_DRIVER_MESSAGES=1` lets them through.
#[cfg(unix)]
pub(super) fn quietly<T>(open: impl FnOnce() -> T) -> T {
    use std::{fs::File, io, os::fd::OwnedFd};

    struct Restore(OwnedFd);
    impl Drop for Restore {
        fn drop(&mut self) {
            rustix::stdio::dup2_stderr(&self.0).ok();
        }
    }
    let silence = || -> io::Result<Restore> {
        let original = Restore(rustix::io::dup(io::stderr())?);
        rustix::stdio::dup2_stderr(File::options().write(true).open("/dev/null")?)?;
        Ok(original)
    };
    let _restore = std::env::var_os("EMBERWOOD_DRIVER_MESSAGES").is_none().then(silence);
    open()
}

#[cfg(not(unix))]
pub(super) fn quietly<T>(open: impl FnOnce() -> T) -> T {
    open()
}
