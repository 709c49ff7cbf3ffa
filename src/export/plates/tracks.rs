//! The plates' one animation.

use bytemuck::Pod;
use serde_json::{Value, json};

use crate::{lava::slabs::Placement, output::glb::Glb};

/// `keys` have a placement for each of the first nodes. What never changes has no track.
pub(super) fn add(glb: &mut Glb, seconds: &[f32], keys: &[Vec<Placement>]) {
    let (mut channels, mut samplers, times) = (Vec::new(), Vec::new(), glb.add_times(seconds));
    for node in 0..keys[0].len() {
        let placements = || keys.iter().map(|key| key[node]);
        let outputs = [
            ("translation", changing(glb, placements().map(|placed| placed.position))),
            ("rotation", changing(glb, placements().map(|placed| placed.rotation.normalize()))),
            ("scale", changing(glb, placements().map(|placed| placed.scale))),
        ];
        for (path, output) in outputs.into_iter().filter_map(|(path, output)| Some((path, output?))) {
            channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
            samplers.push(json!({ "input": times, "output": output }));
        }
    }
    if !channels.is_empty() {
        glb.add("animations", json!({ "name": "break", "channels": Value::from(channels), "samplers": samplers }));
    }
}

fn changing<T: Pod + PartialEq>(glb: &mut Glb, values: impl Iterator<Item = T>) -> Option<usize> {
    let values: Vec<T> = values.collect();
    values.iter().any(|value| *value != values[0]).then(|| glb.add_values(&values))
}
