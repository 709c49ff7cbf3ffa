//! Turns a failed or lost device into an error.
//!
//! wgpu's own handlers panic, so they are replaced. Even then `Device::poll`, and helpers that map a buffer, panic on
//! a lost device. Such a panic is caught and kept off standard error; any other goes on as usual.

use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Once, OnceLock},
};

use super::Adapter;
use crate::error::{Error, Result};

thread_local! {
    /// Of the device that this thread is working on.
    static GUARDED: RefCell<Option<Fault>> = const { RefCell::new(None) };
}

/// The first thing that went wrong on a device.
#[derive(Clone)]
pub(crate) struct Fault(Arc<OnceLock<String>>);

impl Fault {
    pub(super) fn watching(device: &wgpu::Device, adapter: &Adapter) -> Self {
        let fault = Self(Arc::default());
        let (first, name) = (fault.0.clone(), adapter.to_string());
        device.on_uncaptured_error(Arc::new(move |error| _ = first.set(format!("{name} failed: {error}"))));
        let (first, name) = (fault.0.clone(), adapter.to_string());
        device.set_device_lost_callback(move |_, _| {
            _ = first.set(format!("the device was lost: {name} was reset or removed, or its driver stopped"));
        });
        fault
    }

    pub(super) fn check(&self) -> Result<()> {
        self.0.get().map_or(Ok(()), |message| Err(Error::Gpu(message.clone())))
    }

    /// Runs `work`, and reports any fault of the device in it, even one that wgpu meets with a panic.
    pub(crate) fn guard<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        static QUIET_HOOK: Once = Once::new();
        QUIET_HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                let is_fault =
                    |guarded: &RefCell<Option<Self>>| guarded.borrow().iter().any(|fault| fault.check().is_err());
                if !GUARDED.try_with(is_fault).unwrap_or(false) {
                    report(panic);
                }
            }));
        });
        self.check()?;
        let outer = GUARDED.replace(Some(self.clone()));
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        GUARDED.set(outer);
        self.check()?;
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}
