//! The files that a bake will write, and what can be known of them beforehand.

use std::path::{Path, PathBuf};

use super::targets::{Target, holds, targets, unused_options};
use crate::{
    error::{Error, Result},
    lava::View,
    map::{Layer, Map},
    output::{self, Claims, Clip, ClipChoice, Replacing, Scales, Tag, atomic, model, names::Format, place},
    render,
    scene::{Prepared, Scene},
};

pub(super) struct Files {
    pub(super) indices: Vec<u32>,
    pub(super) targets: Vec<Target>,
    /// Each file; or for frames, their pattern.
    pub(super) outputs: Vec<PathBuf>,
    pub(super) notes: Vec<String>,
    pub(super) scales: Scales,
    pub(super) claims: Claims,
    /// Where a model goes that has been given new UVs.
    unwrapped: Option<PathBuf>,
    stale_pages: Vec<PathBuf>,
}

impl Files {
    /// `unnamed` is for the files whose names the user did not give.
    pub(super) fn new(scene: &Scene, outputs: &[PathBuf], mut indices: Vec<u32>, unnamed: Replacing) -> Result<Self> {
        let settings = scene.settings();
        let params = &settings.output;
        let parts = settings.clips();
        indices.retain(|index| {
            parts.iter().any(|(part, frames)| frames.contains(index) && [ClipChoice::All, *part].contains(&params.clip))
        });
        if indices.is_empty() {
            return Err(Error::Input("there are no frames to bake: none of the range is in `output.clip`".into()));
        }
        let prepared = scene.prepare()?;
        let targets = targets(&prepared, outputs, indices.len())?;
        let unused = unused_options(scene, &targets)?;
        if targets.iter().filter(|target| target.sequence.format == Format::Piped).count() > 1 {
            let packed = if params.pack.is_empty() { "" } else { ", and either pick `packed` or empty `output.pack`" };
            return Err(Error::Input(format!("standard output takes one map; pick it with --maps{packed}")));
        }

        let skips = indices.array_windows().any(|[before, after]| before + 1 != *after);
        let strided = (skips && targets.iter().any(|target| target.color_sheet.is_some()))
            .then(|| "motion leads to the clip's next frame, which this range skips; for fewer frames, lower --frames and --fps".into());
        let mut files = Self {
            indices,
            targets: Vec::new(),
            outputs: Vec::new(),
            notes: [scene.notes()?, unused, strided.into_iter().collect()].concat(),
            scales: Scales {
                emissive_energy: holds(params, &targets, Map::Emissive).then(|| render::emissive_energy(settings)),
                depth: holds(params, &targets, Map::Depth).then(|| prepared.depth_scale()),
                motion: holds(params, &targets, Map::Motion).then(|| prepared.motion_scale()),
            },
            claims: Claims::new(scene.inputs()),
            stale_pages: Vec::new(),
            unwrapped: unwrapped_path(&prepared, &targets),
        };
        for target in targets {
            let sequence = &target.sequence;
            let own = if sequence.is_named { Replacing::Anything } else { unnamed };
            if sequence.format.is_stream() {
                let clip = &files.clip(&prepared, &target);
                let forecast = output::forecast(sequence.format, &sequence.path(0), clip)?;
                files.notes.extend(forecast.note.filter(|note| !files.notes.contains(note)));
                files.stale_pages.extend(forecast.leftovers.iter().map(|path| shown(path)));
                // A resume does not mend these, so it has no more right to them than any bake.
                let ours = if clip.frames == 1 { Replacing::OursOrStill } else { Replacing::Ours };
                let rights = [own].into_iter().chain(std::iter::repeat(unnamed));
                for (path, replacing) in forecast.paths.iter().map(|path| shown(path)).zip(rights) {
                    files.claims.add(&path, if replacing == Replacing::Anything { replacing } else { ours })?;
                    files.outputs.push(path);
                }
            } else {
                files.outputs.push(shown(&sequence.pattern()));
                files.indices.iter().try_for_each(|&index| files.claims.add(&shown(&sequence.path(index)), own))?;
            }
            files.targets.push(target);
        }
        if let Some(path) = &files.unwrapped {
            files.claims.add(path, if unnamed == Replacing::Anything { unnamed } else { Replacing::Ours })?;
            files.outputs.push(path.clone());
        }
        Ok(files)
    }

    pub(super) fn write_unwrapped(&self, prepared: &Prepared) -> Result<()> {
        let laid = prepared.prop().and_then(|scene| Some((self.unwrapped.as_ref()?, &scene.model)));
        let Some((path, prop)) = laid else { return Ok(()) };
        let layout = prop.layout().map_err(|why| Error::Input(why.into()))?;
        atomic::replace(path, |file| model::write(file, &prop.model, layout, None))
    }

    /// What the stream of this target holds.
    pub(super) fn clip(&self, prepared: &Prepared, target: &Target) -> Clip {
        let (settings, layer) = (prepared.settings(), target.layers[0]);
        let position = |index: u32| self.indices.partition_point(|&other| other < index);
        let parts = settings.clips();
        let tags = parts.iter().map(|(part, frames)| Tag {
            name: part.name().filter(|_| parts.len() > 1),
            frames: position(frames.start)..position(frames.end),
            loops: *part == ClipChoice::Loop,
        });
        Clip {
            size: settings.size,
            format: prepared.format_of(layer),
            map: layer.map(),
            frames: self.indices.len(),
            fps: settings.fps,
            tags: tags.filter(|tag| !tag.frames.is_empty()).collect(),
            scales: self.scales,
            color_sheet: target.color_sheet.clone(),
            params: settings.output.clone(),
            palette: prepared.palette().filter(|_| layer == Layer::COLOR).cloned(),
        }
    }

    pub(super) fn leftovers(&self, frames: u32) -> Vec<PathBuf> {
        let past_the_end = |Target { sequence, .. }: &Target| {
            let mut indices: Vec<u32> =
                place::names_in(&sequence.folder).filter_map(|name| sequence.index_of(&name)).collect();
            indices.sort_unstable();
            indices.into_iter().filter(|&index| index >= frames).map(|index| sequence.path(index)).collect::<Vec<_>>()
        };
        self.targets.iter().flat_map(past_the_end).chain(self.stale_pages.iter().cloned()).collect()
    }
}

/// Beside the first output, by the model's name.
fn unwrapped_path(prepared: &Prepared, targets: &[Target]) -> Option<PathBuf> {
    let lava = &prepared.settings().lava;
    prepared.prop().filter(|_| lava.view == View::Uv)?.model.layout().ok()?.why_fresh?;
    let Target { sequence, .. } = targets.iter().find(|target| target.sequence.format != Format::Piped)?;
    let name = Path::new(&lava.mesh.to_string()).file_stem()?.to_string_lossy().into_owned();
    Some(shown(&sequence.folder.join(format!("{name}_uv.glb"))))
}

fn shown(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}
