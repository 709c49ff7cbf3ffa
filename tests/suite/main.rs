//! Tests through the public API and the command, in one binary so that they link once.
//! Those that draw fail without an adapter. `WGPU_BACKEND` picks the back end.

#[cfg(feature = "cli")]
mod bad_input;
#[cfg(feature = "cli")]
mod command;
mod engine_maps;
#[cfg(feature = "cli")]
mod faults;
#[cfg(feature = "cli")]
mod formats;
mod fractal;
mod frames;
mod gltf;
mod heat_reference;
mod outlines;
#[cfg(feature = "cli")]
mod plans;
mod scene_files;
#[cfg(feature = "cli")]
mod shell;
mod snapshots;
mod support;
#[cfg(all(feature = "cli", feature = "preview", target_os = "linux"))]
mod window;
