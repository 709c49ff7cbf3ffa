//! `export graph`: the crack network and its heat, as JSON. Frames are streamed one at a time.

use std::io::{self, Write};

use serde::Serialize;

use super::Report;
use crate::scene::LavaScene;

const VERSION: u32 = 1;
/// The most that a number and its comma take.
const BYTES_PER_NUMBER: u64 = 22;

#[derive(Serialize)]
struct Header<'a> {
    version: u32,
    extent: [f64; 2],
    sites: Vec<[f64; 2]>,
    vertices: Vec<[f64; 2]>,
    segments: Vec<[u32; 2]>,
    resistance: &'a [f64],
    sources: Vec<u32>,
    source_starts: Vec<f64>,
}

#[derive(Serialize)]
struct FrameHeat {
    index: u32,
    time: f64,
    temperature: Vec<f64>,
    radius: Vec<f64>,
    /// Only where outlines melt to one side, and so move.
    #[serde(skip_serializing_if = "Option::is_none")]
    vertices: Option<Vec<[f64; 2]>>,
}

pub(super) fn size_estimate(scene: &LavaScene, frames: usize) -> u64 {
    let graph = &scene.model.graph;
    let per_vertex = if scene.model.has_shore() { 4 } else { 2 };
    (per_vertex * graph.vertices.len() as u64 * (frames as u64 + 1) + 2 * graph.segments.len() as u64)
        * BYTES_PER_NUMBER
}

pub(super) fn write(
    mut file: &mut dyn Write,
    scene: &LavaScene,
    indices: &[u32],
    report: Report<'_>,
) -> io::Result<()> {
    let LavaScene { settings, model: lava, .. } = scene;
    let header = serde_json::to_vec(&Header {
        version: VERSION,
        extent: scene.extent.into(),
        sites: lava.graph.sites.iter().map(|&site| site.into()).collect(),
        vertices: lava.graph.vertices.iter().map(|vertex| vertex.position.into()).collect(),
        segments: lava.graph.segments.iter().map(|segment| segment.ends).collect(),
        resistance: &lava.resistance,
        sources: lava.sources.iter().map(|source| source.0).collect(),
        source_starts: lava.sources.iter().map(|source| source.1).collect(),
    })?;
    // The header's closing brace is held back, so that the frames can follow inside it.
    file.write_all(&header[..header.len() - 1])?;
    file.write_all(b",\"frames\":[")?;
    for (done, &index) in indices.iter().enumerate() {
        report(done)?;
        let moment = settings.moment(index);
        let (glows, positions) = lava.glows(moment.progress);
        let (temperature, radius) = glows.iter().map(|glow| (glow.temperature, glow.radius)).unzip();
        let vertices = lava.has_shore().then(|| positions.into_iter().map(Into::into).collect());
        file.write_all(if done == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut file, &FrameHeat { index, time: moment.seconds, temperature, radius, vertices })?;
    }
    file.write_all(b"\n]}\n")
}
