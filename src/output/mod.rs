//! Files on disk: their names, their formats, and writing them safely.

pub(crate) mod atomic;
pub(crate) mod names;
pub(crate) mod png;
