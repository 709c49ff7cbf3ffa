//! Times the standard workloads: drawn, then also downloaded, then baked to files.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::scene;
use crate::{
    bake::Bake,
    error::{Error, Result},
    map::Layer,
    render::{Delivery, Prep, Renderer},
};

/// Each is a name, a preset, its keys, and a frame from the thick of its story.
const WORKLOADS: &[(&str, &str, &str, u32)] = &[
    ("classic, 1080p", "classic", "size=1080p frames=120 lava.cells=400", 60),
    ("lava, 1080p", "lava", "size=1080p", 80),
    ("lava, 4K", "lava", "size=4k", 80),
    ("fractal, depth 8, 720p", "fractal", "fractal.depth=8", 30),
    ("fractal, depth 14, 1080p", "fractal", "size=1080p fractal.depth=14", 30),
    ("caldera, 720p", "caldera", "", 110),
    ("emberwood, 720p", "emberwood", "", 110),
];
/// Each figure is the mean of as many frames as fit in this time, within these limits.
const BUDGET: Duration = Duration::from_secs(2);
const FRAMES: (u32, u32) = (2, 40);

/// The time for one frame of a workload.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timing {
    /// What was drawn.
    pub name: &'static str,
    /// In its passes, by the adapter's own clock, if it has one.
    pub on_device: Option<Duration>,
    /// Recorded, uploaded and drawn, with the pixels left on the adapter.
    pub drawn: Duration,
    /// The same, with the pixels downloaded.
    pub downloaded: Duration,
    /// As a bake of PNG files takes it: simulated, drawn, downloaded, encoded and written.
    pub baked: Duration,
}

impl Renderer {
    /// Times the standard workloads, each as it is asked for.
    pub fn benchmark(&mut self) -> impl Iterator<Item = Result<Timing>> {
        WORKLOADS.iter().map(|&(name, preset, keys, index)| {
            let scene = scene(preset, keys)?;
            let prep = Arc::new(Prep::new(&scene.prepare()?, index, &[Layer::COLOR], self.gpu.tuning));
            // The first frames make the pipelines, the targets and the staging buffers.
            self.time(&prep, self.gpu.tuning.flights as u32, Delivery::Pixels)?;
            let guess = self.time(&prep, 1, Delivery::Nothing)?;
            let frames = (BUDGET.div_duration_f64(guess) as u32).clamp(FRAMES.0, FRAMES.1);

            self.gpu.totals.passes.clear();
            let drawn = self.time(&prep, frames, Delivery::Nothing)?;
            let on_device = self.gpu.totals.passes.values().copied().reduce(|a, b| a + b).map(|total| total / frames);
            let downloaded = self.time(&prep, frames, Delivery::Pixels)?;
            let folder = tempfile::tempdir().map_err(Error::writing(&std::env::temp_dir()))?;
            let bake = Bake::new(&scene)
                .output(folder.path().join("####.png"))
                .range((index - frames / 2..).take(frames as usize).collect());
            Ok(Timing { name, on_device, drawn, downloaded, baked: bake.run(self)?.elapsed / frames })
        })
    }

    /// For each frame.
    fn time(&mut self, prep: &Arc<Prep>, frames: u32, delivery: Delivery) -> Result<Duration> {
        let started = Instant::now();
        self.draw_all(std::iter::repeat_n(prep.clone(), frames as usize), delivery, |_| Ok(()))?;
        Ok(started.elapsed() / frames)
    }
}
