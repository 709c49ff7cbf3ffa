//! What the plates wear: the scene's ground before it cracks, and its lava once all of that has gone.

use std::path::Path;

use glam::{FloatExt, UVec2};

use super::geometry::{Block, WALL_PROPORTION};
use crate::{
    color::Rgba,
    error::{Error, Result},
    export::surface::surface_maps,
    frame::{Frame, PixelFormat, Size},
    heat::{MAX_HEAT, Phases},
    lava::{Ground, LavaParams, Style, View},
    output::{OutputParams, glb::Glb, model::Maps},
    render::{self, Renderer},
    scene::{Scene, Settings},
};

/// The walls show this share of the ground's texture, along its shorter side.
const WALL_CROP: f32 = 0.1;
/// The heat whose light a wall has where it meets the lava, and how dark a broken face is.
const WALL_HEAT: f64 = 2.3;
const WALL_ALBEDO: f32 = 0.3;
/// Most of it is seen down a crack, where lava has little crust.
const CRUST: f64 = 0.25;

pub(super) struct Materials {
    pub(super) top: usize,
    pub(super) wall: usize,
    pub(super) lava: usize,
}

impl Materials {
    pub(super) fn add(glb: &mut Glb, scene: &Scene, block: &Block, renderer: &mut Renderer) -> Result<Self> {
        let mut draw = |change: &dyn Fn(&mut LavaParams), index: u32| {
            let prepared = scene.variant(|settings| {
                *settings = from_above(settings);
                change(&mut settings.lava);
            })?;
            surface_maps(renderer, &prepared, index).map(|maps| (maps, prepared))
        };
        let (ground, _) = draw(&|_| (), 0)?;
        let (lava, molten) = draw(&flood, 1)?;
        let (wall, top) = (wall(&ground, molten.settings(), block), Maps { emissive: None, ..ground });
        let mut add = |name: &str, maps: &Maps| {
            let material = maps.material(glb, name).map_err(Error::writing(Path::new(name)))?;
            Ok::<_, Error>(glb.add("materials", material))
        };
        Ok(Self { top: add("ground", &top)?, wall: add("wall", &wall)?, lava: add("lava", &lava)? })
    }
}

/// A story of two frames, with nothing flung and nothing laid over it.
fn from_above(settings: &Settings) -> Settings {
    let mut flat = settings.still(f64::from(settings.frames) / 2.0);
    (flat.tracks, flat.frames, flat.looped, flat.background.0) = (Default::default(), 2, false, None);
    (flat.output, flat.post) = (OutputParams::default(), Default::default());
    let lava = &mut flat.lava;
    (lava.view, lava.style, lava.crater, lava.debris) = (View::Top, Style::Realistic, 0.0, 0.0);
    lava.phases = Phases { crack: 1.0, hold: 0.0, melt: 1.0, cool: 0.0 };
    if lava.ground == Ground::None {
        lava.ground = Ground::Rock;
    }
    flat
}

/// Nothing holds the melt back.
fn flood(lava: &mut LavaParams) {
    let usual = LavaParams::default();
    (lava.reach, lava.mask, lava.shape, lava.text, lava.paths) =
        (usual.reach, usual.mask, usual.shape, usual.text, usual.paths);
    (lava.melt_extent, lava.melt_reach, lava.crust) = (1.0, 0.0, lava.crust * CRUST);
    if matches!(lava.ground, Ground::Picture(_)) {
        lava.ground = Ground::Rock;
    }
}

/// A strip of the ground, which the lava lights from below.
fn wall(ground: &Maps, settings: &Settings, block: &Block) -> Maps {
    let whole = UVec2::new(ground.albedo.width(), ground.albedo.height());
    let height = (WALL_CROP * whole.min_element() as f32).ceil();
    let size = Size(UVec2::new((WALL_PROPORTION * height) as u32, height as u32).min(whole).into());
    // Mirrored, so that it repeats. Godot has no sampler that does so.
    let source = |at: UVec2| at.with_x(at.x.min(size.width() - 1 - at.x));
    let color = |at: UVec2| ground.albedo.color_at(source(at)).to_floats(true).truncate();
    let glow = |at: UVec2| {
        let share = (at.y as f32 + 0.5) / height;
        // A plate at rest shows its wall down to the lava's depth, and one that has heaved shows nearly all of it.
        let down = (share * block.wall_depth / block.lava_depth).min(1.0).lerp(share, 0.7);
        let hue = settings.lava.ramp.linear_at((WALL_HEAT / MAX_HEAT) as f32 * (0.7 + 0.3 * down));
        let facing_down = 1.0 - ground.normal.color_at(source(at)).to_floats(false).y;
        Rgba::of_light(hue * down.powi(4) * (1.7 * facing_down).powi(3).min(1.0))
    };
    let energy = render::incandescence(settings.emission(), WALL_HEAT);
    Maps {
        albedo: Frame::of_colors(size, PixelFormat::Rgb8, |at| Rgba::of_light(color(at) * WALL_ALBEDO)),
        normal: Frame::of_colors(size, PixelFormat::Rgb8, |at| ground.normal.color_at(source(at))),
        orm: None,
        emissive: Some((Frame::of_colors(size, PixelFormat::Rgb8, glow), energy)),
    }
}
