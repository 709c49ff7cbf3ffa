//! Times each pass of a recording on the device's own clock, where the adapter has one.

use std::time::Duration;

use wgpu::BufferUsages;

use super::{Gpu, Staged, transfers::Transfers};

/// Passes beyond this many in one recording go untimed.
const MAX_PASSES: u32 = 512;
const BYTES_PER_PASS: u32 = 2 * wgpu::QUERY_SIZE;

pub(super) struct Timestamps {
    queries: Option<(wgpu::QuerySet, wgpu::Buffer)>,
    labels: Vec<&'static str>,
    download: Option<Staged>,
}

impl Timestamps {
    pub(super) fn new(gpu: &mut Gpu) -> Self {
        let queries = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let descriptor =
                wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 * MAX_PASSES };
            let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
            (
                gpu.device.create_query_set(&descriptor),
                gpu.create_buffer("timestamps", (MAX_PASSES * BYTES_PER_PASS).into(), usage),
            )
        });
        Self { queries, labels: Vec::new(), download: None }
    }

    pub(super) fn for_compute(&mut self, label: &'static str) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let (query_set, [beginning_of_pass_write_index, end_of_pass_write_index]) = self.next(label)?;
        Some(wgpu::ComputePassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index })
    }

    pub(super) fn for_render(&mut self, label: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let (query_set, [beginning_of_pass_write_index, end_of_pass_write_index]) = self.next(label)?;
        Some(wgpu::RenderPassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index })
    }

    fn next(&mut self, label: &'static str) -> Option<(&wgpu::QuerySet, [Option<u32>; 2])> {
        let pass = self.labels.len() as u32;
        let (query_set, _) = self.queries.as_ref().filter(|_| pass < MAX_PASSES)?;
        self.labels.push(label);
        Some((query_set, [Some(2 * pass), Some(2 * pass + 1)]))
    }

    /// After the last pass.
    pub(super) fn resolve(&mut self, encoder: &mut wgpu::CommandEncoder, transfers: &mut Transfers) {
        let passes = self.labels.len() as u32;
        self.download = self.queries.as_ref().filter(|_| passes > 0).map(|(query_set, buffer)| {
            encoder.resolve_query_set(query_set, 0..2 * passes, buffer, 0);
            transfers.download_all(buffer, passes * BYTES_PER_PASS)
        });
    }

    /// Each pass's label and time. `tick` is in nanoseconds.
    ///
    /// A pass is timed from the end of the one before. That counts the copies between them, counts no overlap twice,
    /// and is right on Mesa's software drivers, which stamp the start of a compute pass late.
    pub(super) fn take(&mut self, downloaded: &[u8], tick: f32) -> Vec<(&'static str, Duration)> {
        let pairs = self.download.take().map_or(&[][..], |download| download.bytes(downloaded));
        let spent = pairs.chunks_exact(BYTES_PER_PASS as usize).scan(None, |last_end, pair| {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
            let ticks = end.saturating_sub(last_end.replace(end).unwrap_or(start));
            Some(Duration::from_nanos((ticks as f64 * f64::from(tick)) as u64))
        });
        self.labels.drain(..).zip(spent).collect()
    }
}
