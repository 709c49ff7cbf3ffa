//! `export parts`: every part of the plant at one frame, as JSON. Parts are streamed one at a time.

use std::io::{self, Write};

use serde::Serialize;

use super::Report;
use crate::{fractal::CHILDREN, scene::FractalScene};

const VERSION: u32 = 1;
/// A little over what a part takes.
const BYTES_PER_PART: u64 = 200;
/// Parts between two reports of progress.
const REPORT_EVERY: u32 = 1 << 14;

#[derive(Serialize)]
struct PartRecord {
    position: [f32; 3],
    rotation: [f32; 4],
    color: [f32; 3],
    smoothness: f32,
}

pub(super) fn size_estimate(scene: &FractalScene) -> u64 {
    (0..=scene.model.last_level()).map(|level| u64::from(CHILDREN).pow(level) * BYTES_PER_PART).sum()
}

pub(super) fn write(mut file: &mut dyn Write, scene: &FractalScene, index: u32, report: Report<'_>) -> io::Result<()> {
    let (plant, moment) = (&scene.model, scene.settings.moment(index));
    let pose = plant.pose(moment);
    write!(file, r#"{{"version":{VERSION},"index":{index},"time":{:?},"levels":["#, moment.seconds)?;
    for level in 0..=plant.last_level() {
        write!(file, "{}\n{{\"scale\":{:?},\"parts\":[", if level == 0 { "" } else { "," }, pose.scale(level))?;
        pose.walk(&pose.root(), level, &mut |part| {
            if part.level < level {
                return Ok(());
            }
            if part.index % REPORT_EVERY == 0 {
                report(0)?;
            }
            let (color, smoothness) = plant.finishes[level as usize].at(part.index);
            let record = PartRecord {
                position: part.position.as_vec3().into(),
                rotation: part.rotation.as_quat().into(),
                color: color.into(),
                smoothness,
            };
            file.write_all(if part.index == 0 { b"\n" } else { b",\n" })?;
            serde_json::to_writer(&mut file, &record).map_err(io::Error::from)
        })?;
        file.write_all(b"]}")?;
    }
    file.write_all(b"\n]}\n")
}
