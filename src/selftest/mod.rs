//! Lets anyone check an adapter, and time it, with nothing but the binary.

mod checks;
#[cfg(test)]
mod tests;
mod timings;

pub use checks::Check;
pub use timings::Timing;

use crate::{error::Result, scene::Scene};

/// `keys` is `key=value` pairs with spaces between.
fn scene(preset: &str, keys: &str) -> Result<Scene> {
    let mut scene = Scene::preset(preset)?;
    for (key, value) in keys.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        scene.set(key, value)?;
    }
    Ok(scene)
}
