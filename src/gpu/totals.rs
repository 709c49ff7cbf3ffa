//! Counts of what the device was asked to do.

use std::{collections::BTreeMap, time::Duration};

/// What the adapter did, over a whole run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GpuTotals {
    /// Batches of work that were sent to it. A frame takes one for each section.
    pub submits: u64,
    /// Waits for the newest work, during which it has nothing more to go on with. The last frame of a run is one.
    pub stalls: u64,
    /// Buffers, textures and pipelines that were created. The first frames of a run make them all.
    pub allocations: u64,
    /// Bytes that were copied to it.
    pub uploaded_bytes: u64,
    /// The time in each pass, by its shader's entry point. It is empty if the adapter has no timestamps.
    pub passes: BTreeMap<&'static str, Duration>,
}
