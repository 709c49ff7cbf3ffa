//! Passes for compositing, as files.
