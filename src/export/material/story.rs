//! A story as a material: keyframes of every map, and the times at which each pixel reaches each heat.

use glam::UVec2;

use super::{
    Material, STEPS,
    keys::{self, Film},
    times::Times,
};
use crate::{
    color::Rgba,
    error::Result,
    export::Step,
    frame::{Crop, Frame, PixelFormat, Size},
    heat::MAX_HEAT,
    lava::Style,
    map::{Layer, Map},
    output::{
        NormalConvention, PaletteChoice,
        engines::{Blanks, template},
    },
    render::{self, Renderer},
    scene::{Prepared, Scene, Settings},
};

pub(super) const TIME_NAMES: [&str; 6] =
    ["times_a", "times_a_fine", "times_b", "times_b_fine", "times_c", "times_c_fine"];
pub(super) const STILL_NAMES: [&str; 4] = ["ground", "cracked", "melted", "last"];
pub(super) const KEY_NAMES: [&str; 6] =
    ["keys_color", "keys_glow", "keys_albedo", "keys_normal", "keys_orm", "keys_flow"];
pub(super) const RAMP_NAME: &str = "ramp";
const RAMP_WIDTH: u32 = 256;
/// So that a map of keyframes fits any adapter.
pub(super) const LONGEST_KEY: u32 = 8192 / keys::COLUMNS;
/// The film has a quarter of the keyframes' pixels, within these limits.
const FILM_PIXELS: [usize; 2] = [20_000, 160_000];

impl Material<'_> {
    pub(super) fn story(&mut self, scene: &Scene, renderer: &mut Renderer, report: Step<'_>) -> Result<()> {
        let (steps, lava) = (scene.variant(in_steps)?, &scene.settings().lava);
        let (settings, phases, is_classic) = (steps.settings(), lava.phases, lava.style == Style::Classic);
        let peak = nearest_step(1.0 - phases.cool / phases.total());
        let peak_step = step_reaching(settings, peak);
        let open_step =
            step_reaching(settings, nearest_step((phases.crack + phases.hold) / phases.total())).min(peak_step);

        let size = key_size(settings.size);
        let small = resized(&steps, size.within((size.pixels() / 4).clamp(FILM_PIXELS[0], FILM_PIXELS[1])));
        let filmed =
            &[Layer::COLOR, Layer::Exact(Map::Motion)][..if is_classic || lava.is_pixel_art() { 1 } else { 2 }];
        let (mut times, mut film) = (Times::new(settings.size, peak_step as f32 / STEPS as f32), Film::default());
        renderer.draw_each(&steps, 0..=STEPS, &[Layer::Map(Map::Heat)], |step, heat| {
            times.observe(step as f32 / STEPS as f32, &heat[0]);
            report(step as usize / 4)
        })?;
        renderer.draw_each(&small, 0..=STEPS, filmed, |step, frames| {
            film.add(&frames[0], frames.get(1));
            report((STEPS + 2 * step) as usize / 4)
        })?;
        TIME_NAMES
            .iter()
            .zip(times.pictures())
            .try_for_each(|(name, picture)| self.add_texture(name, &picture, false))?;
        let blanks = self.add_keys(scene, &film, size, renderer, report)?;

        for (name, step) in STILL_NAMES.iter().zip([0, open_step, peak_step, STEPS]) {
            self.add_texture(name, &renderer.draw_layer(&steps, step, Layer::COLOR)?, true)?;
        }
        self.add_model(&steps, open_step, renderer)?;
        self.add_texture(RAMP_NAME, &ramp(&settings.still(peak_step.into())), true)?;
        let cooling_stretch = if peak < STEPS { f64::from(STEPS - peak_step) / f64::from(STEPS - peak) } else { 1.0 };
        let numbers = [
            ("PEAK", f64::from(peak_step) / f64::from(STEPS)),
            ("OPEN", f64::from(open_step) / f64::from(STEPS)),
            ("COOLING", (phases.cooling_span(is_classic) / phases.total() * cooling_stretch).max(1e-4)),
            ("DETAIL", f64::from(!is_classic)),
        ];
        let (is_clear, is_sharp) = (steps.format_of(Layer::COLOR) == PixelFormat::Rgba8, lava.is_pixel_art());
        let blanks = blanks
            .code("SHARED", template!("story/shared.glsl"))
            .code("HEAT", template!("story/heat.glsl"))
            .text("IS_LIT", !is_classic)
            .text("IS_TRANSPARENT", is_clear)
            .text(
                "GODOT_ALPHA",
                if is_clear {
                    "ALPHA = story.alpha;"
                } else {
                    "// It is opaque, and writing ALPHA would keep it from casting shadows."
                },
            )
            .text("GODOT_FILTER", if is_sharp { "filter_nearest_mipmap" } else { "filter_linear_mipmap" })
            .text("THREE_FILTER", if is_sharp { "NearestFilter" } else { "LinearFilter" })
            .text("THREE_V", if settings.has_prop() { "vNormalMapUv.y" } else { "1.0 - vNormalMapUv.y" });
        let templates = [template!("story/three.js"), template!("story/godot.gdshader"), template!("story/godot.tres")];
        let blanks = self.add_shaders(scene.settings(), blanks, &numbers, templates);
        self.files.add(&self.folder.join(super::HLSL_NAME), blanks.fill_hlsl(template!("story/include.hlsl")));
        Ok(())
    }

    /// Returns what a shader must know of them.
    fn add_keys(
        &mut self,
        scene: &Scene,
        film: &Film,
        size: Size,
        renderer: &mut Renderer,
        report: Step<'_>,
    ) -> Result<Blanks> {
        let (keys, is_lit) = (film.keys(), scene.settings().lava.style != Style::Classic);
        let (flow, mut drawn) = (film.flow(&keys), Vec::<Vec<Frame>>::new());
        let mut draw = |change: fn(&mut Settings), size: Size, layers: &[Layer]| {
            let first = drawn.len();
            drawn.resize(first + layers.len(), Vec::new());
            renderer.draw_each(
                &resized(&scene.variant(change)?, size),
                keys.map(|key| key as u32),
                layers,
                |_, frames| {
                    drawn[first..].iter_mut().zip(frames).for_each(|(kept, frame)| kept.push(frame));
                    report(STEPS as usize - 1)
                },
            )
        };
        draw(in_steps, size, &[Layer::COLOR])?;
        if is_lit {
            draw(in_the_dark, size, &[Layer::COLOR])?;
            draw(in_steps, size, &[Map::Albedo, Map::Normal].map(Layer::Map))?;
            draw(in_steps, film.size(), &[Layer::Map(Map::Orm)])?;
        }
        // The classic style has no surface to light, and its shaders never read these.
        drawn.resize(KEY_NAMES.len() - 1, vec![Frame::blank(Size([1; 2]), PixelFormat::Rgb8)]);
        let edge = |frame: &Frame| [frame.width(), frame.height()].map(|side| 0.5 / f64::from(side));
        let blanks = Blanks::default()
            .numbers("KEY_EDGE", edge(&drawn[0][0]))
            .numbers("FLOW_EDGE", edge(&flow.pictures[0]))
            .numbers("FLOW_SCALE", [flow.scale])
            .numbers("MOST_HASTE", [keys::MOST_HASTE]);
        for (number, (name, frames)) in KEY_NAMES.iter().zip(drawn.into_iter().chain([flow.pictures])).enumerate() {
            let cell = UVec2::new(frames[0].width(), frames[0].height());
            let mut map = Frame::blank(Size((cell * keys::COLUMNS).into()), frames[0].format());
            (0..)
                .zip(&frames)
                .for_each(|(key, frame)| map.paste(UVec2::new(key % keys::COLUMNS, key / keys::COLUMNS) * cell, frame));
            self.add_texture(name, &map, number < 3)?;
        }
        let progresses = keys.map(|key| key as f64 / f64::from(STEPS));
        self.facts["keys"] = progresses.into();
        self.facts["flow_scale"] = flow.scale.into();
        let rows = ["KEYS_A", "KEYS_B", "KEYS_C", "KEYS_D"].into_iter().zip(progresses.as_chunks::<4>().0);
        Ok(rows.fold(blanks, |blanks, (name, &row)| blanks.numbers(name, row)))
    }
}

/// The same story in the same time, with a frame for each step. Engines take normals with +Y.
fn in_steps(settings: &mut Settings) {
    settings.fps *= f64::from(STEPS) / f64::from((settings.frames - 1).max(1));
    (settings.frames, settings.output.normal_convention) = (STEPS + 1, NormalConvention::Opengl);
}

/// With no light but the lava's, and no backdrop, since that would show without light.
fn in_the_dark(settings: &mut Settings) {
    in_steps(settings);
    settings.tracks.retain(|key, _| !key.starts_with("light.") && key != "background");
    (settings.light.sun_intensity, settings.light.sky_intensity, settings.output.palette) =
        (0.0, 0.0, PaletteChoice::None);
    if settings.background.0.is_some()
        || matches!(settings.lava.ground, crate::lava::Ground::Picture(_)) && !settings.has_prop()
    {
        settings.background.0 = Some(Rgba::TRANSPARENT);
    }
}

fn key_size(size: Size) -> Size {
    let longest = size.width().max(size.height()).max(LONGEST_KEY);
    Size(size.0.map(|side| (side * LONGEST_KEY / longest).max(1)))
}

/// The same layout, in other pixels.
fn resized(prepared: &Prepared, size: Size) -> Prepared {
    let mut resized = prepared.clone();
    resized.crop = Crop::whole(size);
    resized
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

/// The color of each heat as it is shown.
fn ramp(settings: &Settings) -> Frame {
    Frame::of_colors(Size([RAMP_WIDTH, 1]), PixelFormat::Rgb8, |pixel| {
        let at = pixel.x as f32 / (RAMP_WIDTH - 1) as f32;
        let color = settings.lava.ramp.linear_at(at);
        let light = color * render::incandescence(settings.emission(), f64::from(at) * MAX_HEAT) as f32;
        let shown = if settings.lava.style == Style::Classic { color } else { light / (light + 0.5) };
        Rgba::from_light(shown.extend(1.0))
    })
}
