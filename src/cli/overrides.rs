//! The scene that a command names, and the flags that change it.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use emberwood::{Error, Preset, Result, Scene};

use super::seeds;

// Values stay text here, so that the scene's own declarations check them.
#[derive(Args)]
#[command(next_help_heading = "Overrides", allow_negative_numbers = true)]
pub(super) struct SceneArgs {
    /// A preset's name, a TOML scene file, or a PNG that Emberwood baked
    #[arg(value_hint = ValueHint::FilePath, help_heading = None)]
    scene: PathBuf,
    /// Width and height: 640x360, 512, 1080p, 4k
    #[arg(long)]
    size: Option<String>,
    /// The length of the clip, in frames
    #[arg(long, value_name = "N")]
    frames: Option<String>,
    /// The length of the clip, in seconds
    #[arg(long, value_name = "SECONDS", conflicts_with = "frames")]
    duration: Option<f64>,
    /// Frames a second
    #[arg(long, value_name = "F")]
    fps: Option<String>,
    /// Picks the layout; render and export take several, as 1-20 or 3,7,9, with {seed} in the output
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Samples in each pixel, from 1 to 64
    #[arg(long, value_name = "N")]
    samples: Option<String>,
    /// Hold the story still and make the motion repeat exactly
    #[arg(long = "loop")]
    looped: bool,
    /// A CSS color, or transparent, to draw on in place of the ground
    #[arg(long, value_name = "COLOR")]
    background: Option<String>,
    /// Set any key of the scene, such as lava.cells=80; repeats. `emberwood new` lists the keys
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl SceneArgs {
    pub(super) fn scene(&self) -> Result<Scene> {
        match self.several_seeds()? {
            Some(_) => Err(Error::Input("only `render` and `export` take several seeds".into())),
            None => self.scene_with(self.seed.as_deref()),
        }
    }

    /// The scene for each seed.
    pub(super) fn scenes(&self) -> Result<Vec<Scene>> {
        let Some(seeds) = self.several_seeds()? else { return Ok(vec![self.scene()?]) };
        let first = self.scene_with(Some("0"))?;
        seeds.into_iter().map(|seed| first.clone().set("seed", seed).cloned()).collect()
    }

    /// If `--seed` is written as a list or a range.
    pub(super) fn several_seeds(&self) -> Result<Option<Vec<u64>>> {
        self.seed.as_deref().map_or(Ok(None), seeds::several)
    }

    fn scene_with(&self, seed: Option<&str>) -> Result<Scene> {
        let mut scene = self.open()?;
        let named = [
            ("size", self.size.as_deref()),
            ("frames", self.frames.as_deref()),
            ("fps", self.fps.as_deref()),
            ("seed", seed),
            ("samples", self.samples.as_deref()),
            ("loop", self.looped.then_some("true")),
            ("background", self.background.as_deref()),
        ];
        for (key, value) in named {
            if let Some(value) = value {
                scene.set(key, value)?;
            }
        }
        for assignment in &self.set {
            let (key, value) = assignment.split_once('=').ok_or_else(|| {
                Error::Input(format!("`--set {assignment}` has no value; write it as KEY=VALUE, such as lava.cells=80"))
            })?;
            let is_given_twice = named.iter().any(|flag| flag.0 == key.trim() && flag.1.is_some())
                || key.trim() == "frames" && self.duration.is_some();
            if is_given_twice {
                return Err(Error::Input(format!("`{key}` is given both by a flag and by --set; leave one out")));
            }
            scene.set(key, value)?;
        }
        if let Some(seconds) = self.duration {
            let fps = scene.fps();
            scene
                .set("frames", (seconds * fps).round())
                .map_err(|error| Error::Input(format!("with --duration {seconds} at {fps} fps, {error}")))?;
        }
        Ok(scene)
    }

    /// A bare word is a preset, unless there is no such preset and there is such a file.
    fn open(&self) -> Result<Scene> {
        let is_bare = |word: &&str| !word.contains(|character| character == '.' || std::path::is_separator(character));
        let is_preset = |word: &str| Preset::all().iter().any(|preset| preset.name().eq_ignore_ascii_case(word));
        match self.scene.to_str().filter(is_bare) {
            Some(word) if is_preset(word) || !self.scene.is_file() => Scene::preset(word),
            _ => Scene::load(&self.scene),
        }
    }
}
