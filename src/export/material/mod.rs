//! `export material`: still textures, and small shaders for three.js and Godot 4 that animate them.
//!
//! A story becomes the times at which each pixel reaches each heat. A loop becomes a floor, with PBR maps.
//! The files' names are fixed, and only numbers are filled into the templates in `assets/material`.

mod times;

use std::path::{Path, PathBuf};

use serde_json::json;

use super::Bundle;
use crate::{
    error::{Error, Result},
    frame::{Frame, PixelFormat, Size},
    heat::MAX_HEAT,
    lava::Style,
    map::{Layer, Map},
    output::{
        model::{self, Maps},
        png,
    },
    render::{self, Renderer},
    scene::{
        PropScene, Scene, Settings,
        animation::{Keyframe, PROGRESS, Track},
    },
};
use times::Times;

/// The story is looked at in this many steps, whatever the clip's frame count.
pub(super) const STEPS: u32 = 100;
const RAMP_WIDTH: u32 = 256;
const TIME_NAMES: [&str; 6] = ["times_a", "times_a_fine", "times_b", "times_b_fine", "times_c", "times_c_fine"];
const STILL_NAMES: [&str; 4] = ["ground", "cracked", "melted", "last"];
const RAMP_NAME: &str = "ramp";
const SHADER_NAMES: [&str; 4] = ["material.js", "index.html", "material.gdshader", "material.tres"];
const MODEL_NAME: &str = "model.glb";
const FACTS_NAME: &str = "material.json";
const FLOOR_MAPS: [Map; 6] = [Map::Albedo, Map::Emissive, Map::Normal, Map::Orm, Map::Height, Map::Heat];

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../assets/material/", $name))
    };
}

struct Material<'a> {
    folder: &'a Path,
    files: Bundle,
}

pub(super) fn size_estimate(settings: &Settings) -> u64 {
    settings.size.pixels() as u64 * Times::BYTES_PER_PIXEL
}

/// Of all the [`files`].
pub(super) fn paths(settings: &Settings, folder: &Path) -> Vec<PathBuf> {
    let pictures = if settings.looped {
        FLOOR_MAPS.map(Map::name).into()
    } else {
        [&TIME_NAMES[..], &STILL_NAMES, &[RAMP_NAME]].concat()
    };
    let others = SHADER_NAMES
        .iter()
        .chain([&FACTS_NAME])
        .chain(settings.has_prop().then_some(&MODEL_NAME))
        .map(|name| folder.join(name));
    pictures.iter().map(|name| folder.join(format!("{name}.png"))).chain(others).collect()
}

/// `report` is told how many of the [`STEPS`] are done.
pub(super) fn files(
    scene: &Scene,
    folder: &Path,
    renderer: &mut Renderer,
    report: &mut dyn FnMut(usize) -> Result<()>,
) -> Result<Bundle> {
    let mut material = Material { folder, files: Bundle::default() };
    if scene.settings().looped { material.floor(scene, renderer) } else { material.story(scene, renderer, report) }?;
    Ok(material.files)
}

impl Material<'_> {
    fn story(
        &mut self,
        scene: &Scene,
        renderer: &mut Renderer,
        report: &mut dyn FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let (settings, mut steps) = (scene.settings(), scene.clone());
        steps.set("frames", STEPS + 1)?;
        let phases = settings.lava.phases;
        let peak = nearest_step(1.0 - phases.cool / phases.total());
        let peak_step = step_reaching(steps.settings(), peak);
        let mut times = Times::new(settings.size, peak_step as f32 / STEPS as f32);
        for step in 0..=STEPS {
            report(step as usize)?;
            times.observe(step as f32 / STEPS as f32, &renderer.render_map(&steps, step, Map::Heat)?);
        }
        TIME_NAMES
            .iter()
            .zip(times.pictures())
            .try_for_each(|(name, picture)| self.add_picture(name, &picture, false))?;

        let is_classic = settings.lava.style == Style::Classic;
        let open = nearest_step((phases.crack + phases.hold) / phases.total());
        let open_step = step_reaching(steps.settings(), open).min(peak_step);
        let cooling_stretch = if peak < STEPS { f64::from(STEPS - peak_step) / f64::from(STEPS - peak) } else { 1.0 };
        for (name, step) in STILL_NAMES.iter().zip([0, open_step, peak_step, STEPS]) {
            self.add_picture(name, &renderer.render(&steps, step)?, true)?;
        }
        self.add_model(&steps, open_step, renderer)?;
        self.add_picture(RAMP_NAME, &ramp(&steps.settings().still(peak_step.into())), true)?;
        let numbers = [
            ("PEAK", f64::from(peak_step) / f64::from(STEPS)),
            ("OPEN", f64::from(open_step) / f64::from(STEPS)),
            ("COOLING", (phases.cooling_span(is_classic) / phases.total() * cooling_stretch).max(1e-4)),
            ("DETAIL", f64::from(!is_classic)),
        ];
        self.add_shaders(
            settings,
            &numbers,
            [template!("story.glsl"), template!("story.js"), template!("story.gdshader"), template!("story.tres")],
        );
        Ok(())
    }

    fn floor(&mut self, scene: &Scene, renderer: &mut Renderer) -> Result<()> {
        let settings = scene.settings();
        // Both engines take +Y.
        let mut scene = scene.clone();
        scene.set("output.normal_convention", "opengl")?;
        for map in FLOOR_MAPS {
            self.add_picture(
                map.name(),
                &renderer.render_map(&scene, settings.lava.intro_frames, map)?,
                map.is_srgb(),
            )?;
        }
        self.add_model(&scene, settings.lava.intro_frames, renderer)?;
        let energy = render::emissive_energy(settings);
        let lava = settings.still(settings.lava.intro_frames.into()).lava;
        let numbers = [("ENERGY", energy), ("FLOW", lava.flow), ("PULSE", lava.pulse)];
        self.add_shaders(
            settings,
            &numbers,
            [template!("floor.glsl"), template!("floor.js"), template!("floor.gdshader"), template!("floor.tres")],
        );
        Ok(())
    }

    /// If the scene has one: its model, wearing the maps of one frame.
    fn add_model(&mut self, scene: &Scene, index: u32, renderer: &mut Renderer) -> Result<()> {
        let (prepared, path) = (scene.prepare()?, self.folder.join(MODEL_NAME));
        let Some(PropScene { model: prop, settings, .. }) = prepared.prop() else { return Ok(()) };
        let mut png = |map: Map| {
            let (frame, mut bytes) = (renderer.draw_layer(&prepared, index, Layer::Map(map))?, Vec::new());
            png::encode(&mut bytes, &frame, map.is_srgb(), None).map_err(Error::writing(&path)).map(|()| bytes)
        };
        let (albedo, emissive, normal, orm) =
            (png(Map::Albedo)?, png(Map::Emissive)?, png(Map::Normal)?, png(Map::Orm)?);
        let (maps, mut bytes) =
            (Maps { albedo, emissive, normal, orm, energy: render::emissive_energy(settings) }, Vec::new());
        let layout = prop.layout().map_err(|why| Error::Input(why.into()))?;
        model::write(&mut bytes, &prop.model, layout, Some(&maps)).map_err(Error::writing(&path))?;
        self.files.add(&path, bytes);
        Ok(())
    }

    fn add_picture(&mut self, name: &str, frame: &Frame, is_srgb: bool) -> Result<()> {
        self.files.add_picture(&self.folder.join(format!("{name}.png")), frame, is_srgb)
    }

    /// `shared` is the code that both engines' shaders include.
    fn add_shaders(
        &mut self,
        settings: &Settings,
        numbers: &[(&str, f64)],
        [shared, three, godot, resource]: [&str; 4],
    ) {
        let seconds = settings.moment(0).period.unwrap_or(f64::from(settings.frames) / settings.fps);
        let extent = settings.size.extent();
        let numbers = [numbers, &[("SECONDS", seconds), ("ASPECT", extent.x / extent.y)]].concat();
        let fill = |template: &str| {
            numbers.iter().fold(template.replace("@SHARED@", shared), |text, (name, number)| {
                text.replace(&format!("@{name}@"), &format!("{number:.6}"))
            })
        };
        let files = SHADER_NAMES.iter().zip([three, template!("index.html"), godot, resource]);
        files.for_each(|(name, template)| self.files.add(&self.folder.join(name), fill(template).into()));

        let mut facts =
            json!({ "version": 1, "kind": if settings.looped { "floor" } else { "story" }, "size": settings.size });
        numbers.iter().for_each(|(name, number)| facts[name.to_lowercase()] = json!(number));
        self.files.add(&self.folder.join(FACTS_NAME), format!("{facts:#}\n").into());
    }
}

fn nearest_step(progress: f64) -> u32 {
    (progress * f64::from(STEPS)).round() as u32
}

/// The first of the `steps` at which the story is where a steady one is at `steady_step`, or as near as it gets.
fn step_reaching(steps: &Settings, steady_step: u32) -> u32 {
    let progress = |step: u32| steps.moment(step).progress;
    let wanted = (0..=STEPS).map(progress).fold(0.0, f64::max).min(f64::from(steady_step) / f64::from(STEPS));
    (0..STEPS).find(|&step| progress(step) >= wanted).unwrap_or(STEPS)
}

/// The tracks that a material cannot follow. Its heat rises once, and then cools.
pub(super) fn notes(settings: &Settings) -> Vec<String> {
    let rises = |[before, after]: &[Keyframe; 2]| before.value.as_f64() <= after.value.as_f64();
    let note = |(key, track): (&str, &Track)| match key {
        _ if settings.looped => {
            Some(format!("a floor is made from one frame, so it does not follow the track `{key}`"))
        }
        PROGRESS if track.keyframes().array_windows().all(rises) => None,
        PROGRESS => Some("a material's heat rises only once, so it does not follow `progress` backward".into()),
        _ => Some(format!("a material blends a few stills, so it follows the track `{key}` only roughly")),
    };
    settings.tracks_in_use().filter_map(note).collect()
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

/// The color of each heat as it is shown.
fn ramp(settings: &Settings) -> Frame {
    let mut frame = Frame::blank(Size([RAMP_WIDTH, 1]), PixelFormat::Rgb8);
    for (x, pixel) in frame.bytes_mut().chunks_mut(3).enumerate() {
        let at = x as f32 / (RAMP_WIDTH - 1) as f32;
        let color = settings.lava.ramp.linear_at(at);
        let light = color * render::incandescence(settings.emission(), f64::from(at) * MAX_HEAT) as f32;
        let shown = if settings.lava.style == Style::Classic { color } else { light / (light + 0.5) };
        pixel.copy_from_slice(&crate::color::Rgba::from_light(shown.extend(1.0)).0[..3]);
    }
    frame
}
