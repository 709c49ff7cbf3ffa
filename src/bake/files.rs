//! The files that a bake will write, and what can be known of them beforehand.

use std::path::{Path, PathBuf};

use crate::{
    error::{Error, Result},
    map::{Layer, Map},
    output::{
        self, Claims, Clip, ClipChoice, OutputParams, Replacing, SheetKind, Tag,
        names::{Format, Sequence},
        place,
    },
    render,
    scene::{Prepared, Scene},
};

/// One map of one output.
pub(super) struct Target {
    pub(super) map: Map,
    pub(super) layer: Layer,
    pub(super) sequence: Sequence,
    pub(super) clip: Clip,
}

pub(super) struct Files {
    pub(super) indices: Vec<u32>,
    pub(super) targets: Vec<Target>,
    /// Each file; or for frames, their pattern.
    pub(super) outputs: Vec<PathBuf>,
    pub(super) notes: Vec<String>,
    pub(super) emissive_energy: Option<f64>,
    pub(super) claims: Claims,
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
        let mut sequences: Vec<(Map, Sequence)> = Vec::new();
        for (output, &map) in outputs.iter().flat_map(|output| params.maps.iter().map(move |map| (output, map))) {
            let sequence = (map, Sequence::new(output, map, indices.len(), params.sheet != SheetKind::None)?);
            if !sequences.contains(&sequence) {
                sequences.push(sequence);
            }
        }
        let unused = unused_options(scene, &sequences)?;
        if sequences.iter().filter(|(_, sequence)| sequence.format == Format::Piped).count() > 1 {
            return Err(Error::Input("standard output takes one map; pick it with --maps".into()));
        }

        let prepared = scene.prepare()?;
        let emissive_energy = params.maps.contains(&Map::Emissive).then(|| render::emissive_energy(&settings.lava));
        let mut files = Self {
            indices,
            targets: Vec::new(),
            outputs: Vec::new(),
            notes: [scene.notes()?, unused].concat(),
            emissive_energy,
            claims: Claims::new(scene.inputs()),
            stale_pages: Vec::new(),
        };
        for (map, sequence) in sequences {
            let target = files.target(&prepared, map, sequence);
            let Target { sequence, clip, .. } = &target;
            let own = if sequence.is_named { Replacing::Anything } else { unnamed };
            if sequence.format.is_stream() {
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
        Ok(files)
    }

    fn target(&self, prepared: &Prepared, map: Map, sequence: Sequence) -> Target {
        let settings = prepared.settings();
        let has_radiance = settings.subject().has_radiance(settings);
        let layer = if sequence.format == Format::Exr && map == Map::Color && has_radiance {
            Layer::Radiance
        } else {
            Layer::Map(map)
        };
        let position = |index: u32| self.indices.partition_point(|&other| other < index);
        let parts = settings.clips();
        let tags = parts.iter().map(|(part, frames)| Tag {
            name: part.name().filter(|_| parts.len() > 1),
            frames: position(frames.start)..position(frames.end),
            loops: *part == ClipChoice::Loop,
        });
        let clip = Clip {
            size: settings.size,
            format: prepared.format_of(layer),
            is_srgb: map.is_srgb(),
            frames: self.indices.len(),
            fps: settings.fps,
            tags: tags.filter(|tag| !tag.frames.is_empty()).collect(),
            emissive_energy: self.emissive_energy,
            params: settings.output.clone(),
        };
        Target { map, layer, sequence, clip }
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

/// A note for each output option that none of the outputs would use. One that was given for this bake is refused.
fn unused_options(scene: &Scene, sequences: &[(Map, Sequence)]) -> Result<Vec<String>> {
    let (params, default) = (&scene.settings().output, OutputParams::default());
    let has = |wanted: &dyn Fn(Format) -> bool| sequences.iter().any(|(_, sequence)| wanted(sequence.format));
    let rules = [
        (
            params.sheet != default.sheet && !has(&|format| format == Format::Sheet),
            "sheet",
            "an output such as -o lava.png",
        ),
        (params.plays != default.plays && !has(&Format::repeats), "plays", "a .gif, .apng or .webp output"),
        (params.quality != default.quality && !has(&Format::has_quality), "quality", "an .mp4, .webm or .webp output"),
        (
            params.normal_convention != default.normal_convention && !params.maps.contains(&Map::Normal),
            "normal_convention",
            "the normal map",
        ),
    ];
    let unused = rules.into_iter().filter(|rule| rule.0).map(|(_, key, needed)| {
        let message = format!("`output.{key}` has no effect without {needed}");
        if scene.is_overridden(&format!("output.{key}")) { Err(Error::Input(message)) } else { Ok(message) }
    });
    unused.collect()
}

fn shown(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}
