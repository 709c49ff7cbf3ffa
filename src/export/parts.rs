//! `export parts`: every part of the plant at one frame, as JSON. Parts are streamed one at a time.

use std::io::{self, Write};

use serde::Serialize;

use super::Report;
use crate::scene::FractalScene;

const VERSION: u32 = 1;
/// A little over what a part takes, besides the name of its rule.
const BYTES_PER_PART: f64 = 240.0;
/// Parts between two reports of progress.
const REPORT_EVERY: u64 = 1 << 14;

#[derive(Serialize)]
struct PartRecord<'a> {
    position: [f32; 3],
    rotation: [f32; 4],
    color: [f32; 3],
    smoothness: f32,
    scale: f32,
    parent: Option<u64>,
    /// Only for a plant that has rules of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'a str>,
}

pub(super) fn size_estimate(scene: &FractalScene) -> u64 {
    scene.model.skeleton.total(|kind| BYTES_PER_PART + kind.rule.name.len() as f64) as u64
}

pub(super) fn write(mut file: &mut dyn Write, scene: &FractalScene, index: u32, report: Report<'_>) -> io::Result<()> {
    let (plant, moment, pose) = (&scene.model, scene.settings.moment(index), scene.pose(index));
    write!(file, r#"{{"version":{VERSION},"index":{index},"time":{:?},"levels":["#, moment.seconds)?;
    for level in 0..plant.skeleton.levels {
        let largest =
            plant.skeleton.kinds.iter().filter(|kind| kind.level == level).map(|kind| kind.size).fold(0.0, f64::max);
        let scale = largest * pose.growth[level as usize];
        write!(file, "{}\n{{\"scale\":{scale:?},\"parts\":[", if level == 0 { "" } else { "," })?;
        let (mut parents, mut written) = (0u64, 0);
        pose.walk(&pose.root(), &mut |part| {
            if part.level < level {
                parents += u64::from(part.level + 1 == level);
                return Ok(true);
            }
            if written % REPORT_EVERY == 0 {
                report(0)?;
            }
            let (color, smoothness) = plant.finishes[part.kind].at(part.index);
            let record = PartRecord {
                position: pose.axis(part)(1.0).0.as_vec3().into(),
                rotation: part.rotation.as_quat().into(),
                color: color.into(),
                smoothness,
                scale: part.size as f32,
                parent: parents.checked_sub(1),
                rule: (!scene.settings.fractal.rules.is_empty()).then_some(&pose.kind(part).rule.name),
            };
            file.write_all(if written == 0 { b"\n" } else { b",\n" })?;
            written += 1;
            serde_json::to_writer(&mut file, &record).map(|()| false).map_err(io::Error::from)
        })?;
        file.write_all(b"]}")?;
    }
    file.write_all(b"\n]}\n")
}
