//! A burning plant's fire, and the lava that it stands on. The flat passes draw that from above, as linear light: once
//! whole, and once finely round the foot.

use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    error::Result,
    fractal::Fire,
    frame::Moment,
    gpu::{Recorder, Target},
    lava::LavaParams,
    render::{
        drawing::Request,
        flat::{Bins, Heated, LavaKept, View, ViewKept},
        ramp,
    },
    scene::{FractalScene, LavaScene},
    shaders::{
        self,
        world::{fire, ground::wasteland},
    },
};

/// The ground has this many pixels a side for each of the picture's rows, within these limits.
const GROUND_DETAIL: f64 = 1.6;
const GROUND_SIDES: (u32, u32) = (256, 2048);
/// It is seen at a slant and filtered, so more samples than this would not show.
const GROUND_SAMPLES: u32 = 4;
/// How far the lava's light spreads, as `post.bloom_spread` counts it.
const GLOW_SPREAD: f64 = 0.6;
/// The side of the finely drawn ground, in the plant's units.
const NEAR_SIDE: f64 = 9.0;
/// Flickers a second, and the cells of their lattice that sparks rise in a second.
const FLICKER_RATE: f64 = 2.3;
const SPARK_SPEED: f64 = 2.6;
/// Outside a loop, the rising noises repeat after this many cells.
const LONG_RISE: f64 = 4096.0;

/// The CPU's share of one frame of the fire.
pub(super) struct Burning {
    pub(super) fire: Fire,
    /// The share of the leaves that it has taken.
    pub(super) burned: f64,
    pub(super) values: fire::Fire,
    lava: Heated,
    glow: Bins,
    /// The whole ground, and the near part. With a backdrop, only the glow is needed.
    ground: Option<[Bins; 2]>,
}

#[derive(Default)]
pub(super) struct HearthKept {
    lava: LavaKept,
    grounds: [(ViewKept, Target); 2],
    /// Bound in place of what a scene does not have.
    blank: Target,
}

/// What the world's shaders read of the fire.
pub(super) struct Hearth {
    pub(super) fire: fire::Inputs,
    pub(super) ramp: shaders::lib::ramp::Inputs,
    pub(super) ground_glow: wgpu::TextureView,
    pub(super) wasteland: wasteland::Inputs,
}

impl Burning {
    /// None if the plant does not burn.
    pub(super) fn new(Request { prepared, moment, tuning, .. }: Request<'_>, plant: &FractalScene) -> Option<Self> {
        let (ground, settings) = (prepared.lava()?, prepared.settings());
        let (lava, fractal) = (&settings.lava, &settings.fractal);
        // The plant cannot catch before the lava reaches its foot.
        let span = [fractal.burn_start.max(ground.model.foot_arrival()), fractal.burn_end];
        let fire = Fire::new(&plant.model, [lava.resistance, lava.variation, lava.threshold], span);
        let (blaze, burned) = fire.shares(moment.progress);
        let views @ [_, near] = views(ground, prepared.crop.picture.height());
        let (rise, rise_period) = rise(moment);
        let values = fire::Fire {
            foot: ground.model.foot().as_vec2(),
            ground_size: fractal.ground_size as f32,
            value: fire.value(moment.progress) as f32,
            stem_resistance: fire.stem_resistance as f32,
            first_resistance: fire.first_resistance as f32,
            variation: fire.variation as f32,
            threshold: lava.threshold as f32,
            near_corner: near.origin.as_vec2() * near.pixel,
            near_side: near.size.x as f32 * near.pixel.x,
            emission: lava.emission as f32,
            flicker: moment.cycle(FLICKER_RATE).as_vec2(),
            rise: rise as f32,
            rise_period: rise_period as f32,
            blaze: blaze as f32,
            sparks: fractal.sparks as f32,
        };
        let lava = Heated::new(ground, moment, settings.samples.min(GROUND_SAMPLES), tuning);
        let ground = prepared.backdrop.is_none().then(|| views.map(|view| lava.bin(view)));
        Some(Self { fire, burned, values, glow: lava.bin_glow(), lava, ground })
    }
}

/// How far sparks have risen, and after how many cells that repeats. In a loop they rise a whole number of cells.
fn rise(moment: Moment) -> (f64, f64) {
    let (speed, cells) = moment.period.map_or((SPARK_SPEED, LONG_RISE), |period| {
        let cells = (SPARK_SPEED * period).round().max(1.0);
        (cells / period, cells)
    });
    ((speed * moment.seconds).rem_euclid(cells), cells)
}

/// The whole ground and the near part, for a picture of this many rows.
fn views(ground: &LavaScene, rows: u32) -> [View; 2] {
    let side = ((GROUND_DETAIL * f64::from(rows)) as u32).next_multiple_of(64).clamp(GROUND_SIDES.0, GROUND_SIDES.1);
    let across = (f64::from(side) * ground.settings.fractal.ground_size / NEAR_SIDE).max(side.into()) as u32;
    let origin =
        (ground.model.foot() * f64::from(across) - f64::from(side / 2)).as_uvec2().min(UVec2::splat(across - side));
    let near = View { origin, size: UVec2::splat(side), pixel: Vec2::splat(1.0 / across as f32) };
    [View::whole(ground.extent, UVec2::splat(side * 3 / 4)), near]
}

impl HearthKept {
    /// The first section of a frame draws the ground.
    pub(super) fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        burning: Option<&Burning>,
        params: &LavaParams,
        is_first: bool,
    ) -> Result<Hearth> {
        let (format, usage) = (TextureFormat::Rgba16Float, TextureUsages::STORAGE_BINDING);
        let blank = self.blank.get(recorder.gpu, UVec2::ONE, format, usage);
        let (mut ground_glow, mut lights) = (blank.clone(), [blank.clone(), blank]);
        if let Some(Burning { lava, glow, ground, .. }) = burning {
            let mut passes = lava.passes(recorder, &mut self.lava, is_first)?;
            ground_glow = passes.pyramid(recorder).glow().clone();
            if is_first {
                passes.draw_glow(recorder, glow, GLOW_SPREAD)?;
            }
            for ((bins, (kept, target)), light) in ground.iter().flatten().zip(&mut self.grounds).zip(&mut lights) {
                *light = target.get(recorder.gpu, bins.view.size, format, usage);
                if is_first {
                    passes.draw_light(recorder, kept, bins, light)?;
                }
            }
        }
        let ([far_ground, near_ground], values) = (lights, burning.map(|burning| burning.values).unwrap_or_default());
        Ok(Hearth {
            fire: fire::Inputs { fire: values, burns: burning.is_some() },
            ramp: ramp::inputs(params),
            ground_glow,
            wasteland: wasteland::Inputs { far_ground, near_ground },
        })
    }
}
