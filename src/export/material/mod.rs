//! `export material`: still textures, and small shaders that animate them.
//!
//! A `story` becomes keyframes, and the times at which each pixel reaches each heat. A loop becomes a floor, with PBR maps.
//! The files' names are fixed.

mod keys;
mod story;
mod times;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Bundle, Step, surface::surface_maps};
use crate::{
    error::{Error, Result},
    frame::Frame,
    map::{Layer, Map},
    output::{
        NormalConvention,
        engines::{Blanks, godot_import, template},
        model, png,
    },
    render::{self, Renderer},
    scene::{
        Prepared, PropScene, Scene, Settings,
        animation::{Keyframe, PROGRESS, Track},
    },
};
use story::{KEY_NAMES, LONGEST_KEY, RAMP_NAME, STILL_NAMES, TIME_NAMES};
use times::Times;

/// The story is looked at in this many steps, whatever the clip's frame count.
pub(super) const STEPS: u32 = 100;
const SHADER_NAMES: [&str; 4] = ["material.js", "material.gdshader", "material.tres", "index.html"];
const HLSL_NAME: &str = "material.hlsl";
const MODEL_NAME: &str = "model.glb";
const FACTS_NAME: &str = "material.json";
const FLOOR_MAPS: [Map; 6] = [Map::Albedo, Map::Emissive, Map::Normal, Map::Orm, Map::Height, Map::Heat];

struct Material<'a> {
    folder: &'a Path,
    files: Bundle,
    facts: Value,
}

pub(super) fn size_estimate(settings: &Settings) -> u64 {
    settings.size.pixels() as u64 * Times::BYTES_PER_PIXEL
}

/// Of all the [`files`].
pub(super) fn paths(settings: &Settings, folder: &Path) -> Vec<PathBuf> {
    let pictures = if settings.looped {
        FLOOR_MAPS.map(Map::name).into()
    } else {
        [&TIME_NAMES[..], &KEY_NAMES, &STILL_NAMES, &[RAMP_NAME]].concat()
    };
    let pictures = pictures.iter().map(|name| folder.join(format!("{name}.png")));
    let optional = [(!settings.looped).then_some(HLSL_NAME), settings.has_prop().then_some(MODEL_NAME)];
    let others = SHADER_NAMES.into_iter().chain([FACTS_NAME]).chain(optional.into_iter().flatten());
    let imports = pictures.clone().filter_map(|picture| Some(godot_import(&picture)?.0));
    pictures.chain(imports).chain(others.map(|name| folder.join(name))).collect()
}

/// `report` is told how many of the [`STEPS`] are done.
pub(super) fn files(scene: &Scene, folder: &Path, renderer: &mut Renderer, report: Step<'_>) -> Result<Bundle> {
    let Settings { looped, size, .. } = scene.settings();
    let facts = json!({ "version": 1, "kind": if *looped { "floor" } else { "story" }, "size": size });
    let mut material = Material { folder, files: Bundle::default(), facts };
    if *looped { material.floor(scene, renderer) } else { material.story(scene, renderer, report) }?;
    material.files.add(&folder.join(FACTS_NAME), format!("{:#}\n", material.facts).into());
    Ok(material.files)
}

impl Material<'_> {
    fn floor(&mut self, scene: &Scene, renderer: &mut Renderer) -> Result<()> {
        // Both engines take +Y.
        let prepared = scene.variant(|settings| settings.output.normal_convention = NormalConvention::Opengl)?;
        let (settings, index) = (scene.settings(), scene.settings().lava.intro_frames);
        for (map, frame) in
            FLOOR_MAPS.iter().zip(renderer.draw_layers(&prepared, index, &FLOOR_MAPS.map(Layer::Map))?)
        {
            self.add_texture(map.name(), &frame, map.is_srgb())?;
        }
        self.add_model(&prepared, index, renderer)?;
        let lava = settings.still(index.into()).lava;
        let numbers = [("ENERGY", render::emissive_energy(settings)), ("FLOW", lava.flow), ("PULSE", lava.pulse)];
        let templates = [template!("floor/three.js"), template!("floor/godot.gdshader"), template!("floor/godot.tres")];
        self.add_shaders(
            settings,
            Blanks::default().code("SHARED", template!("floor/shared.glsl")),
            &numbers,
            templates,
        );
        Ok(())
    }

    /// If the scene has one: its model, wearing the maps of one frame.
    fn add_model(&mut self, prepared: &Prepared, index: u32, renderer: &mut Renderer) -> Result<()> {
        let Some(PropScene { model: prop, .. }) = prepared.prop() else { return Ok(()) };
        let maps = surface_maps(renderer, prepared, index)?;
        let layout = prop.layout().map_err(|why| Error::Input(why.into()))?;
        self.files
            .add_written(&self.folder.join(MODEL_NAME), |file| model::write(file, &prop.model, layout, Some(&maps)))
    }

    fn add_texture(&mut self, name: &str, frame: &Frame, is_srgb: bool) -> Result<()> {
        self.files.add_texture(&self.folder.join(format!("{name}.png")), frame, is_srgb)
    }

    /// `numbers` go into the shaders, and among the facts. Returns all the blanks.
    fn add_shaders(
        &mut self,
        settings: &Settings,
        blanks: Blanks,
        numbers: &[(&str, f64)],
        templates: [&str; 3],
    ) -> Blanks {
        let seconds = settings.moment(0).period.unwrap_or(f64::from(settings.frames) / settings.fps);
        let extent = settings.size.extent();
        let numbers = [numbers, &[("SECONDS", seconds), ("ASPECT", extent.x / extent.y)]].concat();
        numbers.iter().for_each(|(name, number)| self.facts[name.to_lowercase()] = json!(number));
        let blanks = numbers.iter().fold(blanks, |blanks, &(name, number)| blanks.numbers(name, [number]));
        let files = SHADER_NAMES.iter().zip(templates.into_iter().chain([template!("material.html")]));
        files.for_each(|(name, template)| self.files.add(&self.folder.join(name), blanks.fill(template)));
        blanks
    }
}

/// What a material cannot follow.
pub(super) fn notes(settings: &Settings) -> Vec<String> {
    let rises = |[before, after]: &[Keyframe; 2]| before.value.as_f64() <= after.value.as_f64();
    let note = |(key, track): (&str, &Track)| match key {
        _ if settings.looped => {
            Some(format!("a floor is made from one frame, so it does not follow the track `{key}`"))
        }
        PROGRESS if track.keyframes().array_windows().all(rises) => None,
        PROGRESS => Some("a material's heat rises only once, so it does not follow `progress` backward".into()),
        _ => None,
    };
    let is_reduced = !settings.looped && settings.size.width().max(settings.size.height()) > LONGEST_KEY;
    let reduced = is_reduced.then(|| format!("a material's keyframes are {LONGEST_KEY} pixels a side at most"));
    settings.tracks_in_use().filter_map(note).chain(reduced).collect()
}

/// The size that the clip's PNG frames would have, from a few of them.
pub(super) fn flipbook_bytes(scene: &Scene, renderer: &mut Renderer) -> Result<u64> {
    const SAMPLES: u32 = 5;
    let mut bytes = Vec::new();
    for sample in 0..SAMPLES {
        let frame = renderer.render(scene, scene.frames() * (2 * sample + 1) / (2 * SAMPLES))?;
        png::encode(&mut bytes, &frame, true, None).map_err(Error::writing(Path::new("memory")))?;
    }
    Ok(bytes.len() as u64 * u64::from(scene.frames()) / u64::from(SAMPLES))
}
