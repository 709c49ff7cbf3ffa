//! Tests through the public API and the command, in one binary so that they link once.
//! Those that draw fail without an adapter. `WGPU_BACKEND` picks the back end.

#[cfg(feature = "cli")]
mod animation;
#[cfg(feature = "cli")]
mod bad_input;
mod burning;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod compatibility;
mod directed;
mod drawings;
mod engine_maps;
#[cfg(feature = "cli")]
mod faults;
mod flow;
mod forest;
#[cfg(feature = "cli")]
mod formats;
mod fractal;
mod frames;
mod fuzz;
#[cfg(feature = "cli")]
mod game_assets;
mod gltf;
mod ground;
mod heat_reference;
#[cfg(feature = "cli")]
mod lettering;
mod logos;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod lost_device;
#[cfg(feature = "cli")]
mod notes;
mod outlines;
#[cfg(feature = "cli")]
mod palettes;
#[cfg(feature = "cli")]
mod passes;
mod pictures;
#[cfg(feature = "cli")]
mod plans;
#[cfg(feature = "cli")]
mod props;
mod rules;
mod scene_files;
#[cfg(feature = "cli")]
mod seeds;
#[cfg(feature = "cli")]
mod shell;
mod snapshots;
#[cfg(feature = "cli")]
mod stored_scenes;
mod stress;
mod support;
#[cfg(feature = "cli")]
mod users_files;
#[cfg(all(feature = "cli", feature = "preview", target_os = "linux"))]
mod window;
