//! What is in the air: the ground's smoke and a plant's fire, which are volumes, and embers. All of it is a closed form
//! of time, and each part costs nothing at a strength of 0.

mod embers;
mod fuel;

use glam::{UVec2, Vec2, Vec3};
use wgpu::{TextureFormat, TextureUsages};

use super::{camera::Aim, fire::Burning, ground::Ground, prop::Posed, stage::Stage};
use crate::{
    frame::Moment,
    gpu::{Recorder, Target, Workgroups},
    lava::{CrackShape, Fill},
    scene::Prepared,
    shaders::world::{
        air::{
            draft::Draft,
            dust::{self, Blast},
            flames,
            march::WriteAir,
            plume::SMOKE_HEIGHT,
            shimmer::SHIMMER_REACH,
            veils,
            volume::{SLICES_A_SIDE, Volume},
        },
        lens::Lens,
        light::daylight::Daylight,
    },
};
pub(super) use embers::{Ember, EmbersKept};
use fuel::Fuel;

/// Cells of the slowest noise that the air rises in a second. Outside a loop, that repeats after this many.
const RISE_RATE: f64 = 0.45;
const LONG_RISE: f64 = 512.0;
const WIND: Vec2 = Vec2::new(0.36, -0.36);
/// Rays for each row of the picture, and the most rows of them: through smoke, through a blast, through the smoke that is
/// only scenery behind a burning plant, through its fire, and through a forest's, whose flames are smaller in the picture.
const SMOKE_RAYS: (f32, f32) = (0.5, 360.0);
const BLAST_RAYS: (f32, f32) = (1.0, 512.0);
const FAR_SMOKE_RAYS: (f32, f32) = (0.17, 300.0);
const FIRE_RAYS: (f32, f32) = (0.38, 720.0);
const WILDFIRE_RAYS: (f32, f32) = (0.8, FIRE_RAYS.1);
/// Flames are drawn out upward, so a row of rays through them is this much longer than a column.
const FIRE_ASPECT: f32 = 2.2;
/// With fewer rows than this a flame is a few blocks, so a smaller picture has a ray for each pixel.
const FEWEST_FIRE_ROWS: f32 = 240.0;
/// No volume has more rays than this in a row.
const LONGEST_ROW: u32 = 1024;
/// In crown radii: how far a plant's smoke reaches from its axis, and above its crown.
const COLUMN: Vec2 = Vec2::new(1.55, 3.4);
/// The smoke's steps are shorter near the eye, by this much when the eye is in it.
const SMOKE_STRETCH: f32 = 0.6;
/// A logo or a plan has this share of the smoke, so that it stays legible.
const SMOKE_OVER_SHAPES: f32 = 0.1;

/// The CPU's share of one frame of the air.
pub(super) struct Air {
    pub(super) draft: Draft,
    pub(super) shimmer: f32,
    pub(super) embers: Option<Vec<Ember>>,
    /// It lies in the smoke's volume.
    blast: Option<Blast>,
    smoke: Option<Volume>,
    fire: Option<(Volume, Fuel)>,
}

#[derive(Default)]
pub(super) struct AirKept {
    smoke: Target,
    fire: Target,
    fuel: Target,
}

impl Air {
    pub(super) fn new(
        prepared: &Prepared,
        moment: Moment,
        aim: &Aim,
        daylight: &Daylight,
        ground: Option<&Ground>,
        burning: Option<&Burning>,
    ) -> Self {
        let (settings, picture) = (prepared.settings(), UVec2::from(prepared.crop.picture.0));
        let ground = ground.filter(|ground| ground.is_seen() && settings.fill() == Fill::Lava);
        let (lava, fractal) = (&settings.lava, &settings.fractal);
        let (rise, period) = rise(moment);
        let share = if lava.shape == CrackShape::None || burning.is_some() { 1.0 } else { SMOKE_OVER_SHAPES };
        let smoke = if ground.is_some() { share * lava.smoke as f32 } else { 0.0 };
        let flames = fractal.flames as f32;
        let sparks = if burning.is_some() { fractal.sparks } else { lava.sparks } as f32;
        let blast = ground.and_then(Ground::blast);
        let smoke_rays = if burning.is_some() { FAR_SMOKE_RAYS } else { blast.map_or(SMOKE_RAYS, |_| BLAST_RAYS) };
        let fire = |burning: &Burning| {
            let fuel = Fuel::new(burning, daylight, flames, prepared.forest().map(|_| WIND));
            let volume = fire_volume(&fuel, daylight, &aim.whole(picture), smoke > 0.0 && !fuel.is_of_forest());
            // Until it catches, an empty box ends every ray at once.
            let has_caught = burning.values.smoking > 0.0 || burning.torches.iter().any(|torch| torch.blaze > 0.0);
            (if has_caught { volume } else { Volume { high: volume.low, ..volume } }, fuel)
        };
        Self {
            draft: Draft { rise: rise as f32, period: period as f32, smoke, wind: WIND, seed: daylight.seed },
            shimmer: ground.map_or(0.0, |_| lava.shimmer as f32),
            embers: ground
                .filter(|_| sparks > 0.0)
                .map(|ground| embers::rising(ground, burning, moment, sparks, daylight.seed)),
            blast,
            smoke: ground.filter(|_| smoke > 0.0).map(|ground| smoke_volume(ground, &aim.whole(picture), smoke_rays)),
            fire: burning.filter(|_| flames + smoke > 0.0).map(fire),
        }
    }

    /// A prop has embers and shimmer, and no smoke.
    pub(super) fn round_prop(prop: &Posed, moment: Moment, daylight: &Daylight) -> Self {
        let (settings, (rise, period)) = (&prop.heated.scene.settings, rise(moment));
        let [shimmer, sparks] = [settings.lava.shimmer, settings.lava.sparks]
            .map(|key| key as f32 * f32::from(settings.fill() == Fill::Lava));
        Self {
            draft: Draft { rise: rise as f32, period: period as f32, smoke: 0.0, wind: WIND, seed: daylight.seed },
            embers: (sparks > 0.0).then(|| embers::off_prop(&prop.heated, moment, sparks, daylight.seed)),
            shimmer,
            blast: None,
            smoke: None,
            fire: None,
        }
    }

    /// The pixels by which shimmer can reach out of a section, in a picture of this many rows.
    pub(super) fn apron(&self, rows: u32) -> u32 {
        if self.shimmer > 0.0 { (self.shimmer * SHIMMER_REACH * rows as f32) as u32 + 2 } else { 0 }
    }

    /// The first section of a frame fills the volumes.
    pub(super) fn record(
        &self,
        recorder: &mut Recorder<'_>,
        kept: &mut AirKept,
        stage: &Stage<'_>,
        aim: &Aim,
        picture: UVec2,
        fills_volumes: bool,
    ) -> veils::Inputs {
        let (fire, fuel) = self.fire.as_ref().map(|(volume, fuel)| (*volume, fuel)).unzip();
        let size = fuel.map_or(UVec2::ONE, Fuel::size);
        let fuel_levels = match fuel.filter(|_| fills_volumes) {
            Some(fuel) => kept.fuel.upload(recorder, size, TextureFormat::Rgba8Unorm, fuel.texels.as_flattened()),
            None => kept.fuel.get(recorder.gpu, size, TextureFormat::Rgba8Unorm, TextureUsages::COPY_DST),
        };
        let flames = &flames::Inputs {
            is_wildfire: fuel.is_some_and(Fuel::is_of_forest),
            fuel: fuel.map(|fuel| fuel.bounds).unwrap_or_default(),
            fuel_levels,
        };
        let mut march = |target: &mut Target, volume: Option<Volume>, is_fire: bool| {
            let size = volume.map_or(UVec2::ONE, |volume| volume.texels * SLICES_A_SIDE);
            let slices = target.get(recorder.gpu, size, TextureFormat::Rgba16Float, TextureUsages::STORAGE_BINDING);
            if let Some(marched) = volume.as_ref().filter(|_| fills_volumes) {
                let kernel = WriteAir {
                    is_fire,
                    marched,
                    flames,
                    substance: &stage.above.substance,
                    dust: &dust::Inputs { has_dust: self.blast.is_some(), blast: self.blast.unwrap_or_default() },
                    slices: &slices,
                    draft: &self.draft,
                    lens: &aim.whole(picture),
                    terrain: &stage.above.terrain,
                    lava_glow: &stage.above.lava_glow,
                    ramp: &stage.above.ramp,
                    daylight: &stage.daylight,
                    fire: &stage.fire,
                    bilinear: &stage.bilinear,
                };
                recorder.dispatch(&kernel, Workgroups::For(marched.texels.element_product()));
            }
            slices
        };
        veils::Inputs {
            has_smoke: self.smoke.is_some(),
            has_fire: fire.is_some(),
            smoke_volume: self.smoke.unwrap_or_default(),
            fire_volume: fire.unwrap_or_default(),
            smoke_slices: march(&mut kept.smoke, self.smoke, false),
            fire_slices: march(&mut kept.fire, fire, true),
        }
    }
}

/// How far the air has risen, and after how many cells that repeats. In a loop it rises a whole number of cells.
fn rise(moment: Moment) -> (f64, f64) {
    let (rate, cells) = moment.period.map_or((RISE_RATE, LONG_RISE), |period| {
        let cells = (RISE_RATE * period).round().max(1.0);
        (cells / period, cells)
    });
    ((rate * moment.seconds).rem_euclid(cells), cells)
}

fn smoke_volume(ground: &Ground, lens: &Lens, (each_row, most_rows): (f32, f32)) -> Volume {
    let (terrain, rays) = (&ground.terrain, each_row.min(most_rows / lens.picture.y));
    let drift = WIND * SMOKE_HEIGHT;
    let low = ground.on_lava(terrain.corner + drift.min(Vec2::ZERO));
    let high =
        ground.on_lava(terrain.corner + terrain.size + drift.max(Vec2::ZERO)) + Vec3::Y * terrain.cell * SMOKE_HEIGHT;
    let (near, depth) = lens.depths_in_box(low, high);
    Volume {
        low,
        high,
        near,
        depth,
        stretch: if lens.is_perspective == 0 { 0.0 } else { SMOKE_STRETCH * depth / (near + depth) },
        corner: Vec2::ZERO,
        size: Vec2::ONE,
        texels: (lens.picture * rays).ceil().as_uvec2().min(UVec2::splat(LONGEST_ROW)),
    }
}

/// It has as many rays wherever the camera is, so its texture is made once.
fn fire_volume(fuel: &Fuel, daylight: &Daylight, lens: &Lens, has_column: bool) -> Volume {
    let (mut low, mut high) = (fuel.bounds.low, fuel.bounds.high);
    let reach = daylight.crown_radius * Vec3::new(COLUMN.x, COLUMN.y, COLUMN.x);
    if has_column {
        (low, high) = (low.min(daylight.crown - reach.with_y(0.0)), high.max(daylight.crown + reach));
    }
    // Its corners are clear air, so a stack of balls in it is enough.
    let (middle, radius) = (low.midpoint(high), 0.5 * (high - low).x);
    let balls = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| (middle.with_y(low.y + share * (high - low).y), radius));
    let (covered, (near, depth)) = (lens.pixels_round(balls), lens.depths_in_box(low, high));
    let (side, aspect) = (lens.picture.min_element(), lens.picture.x / lens.picture.y);
    let (share, most) = if fuel.is_of_forest() { WILDFIRE_RAYS } else { FIRE_RAYS };
    let rows = (share * side).clamp(side.min(FEWEST_FIRE_ROWS), most);
    let columns = (rows * if fuel.is_of_forest() { aspect } else { FIRE_ASPECT }).min(lens.picture.x);
    Volume {
        low,
        high,
        near,
        depth,
        stretch: 0.0,
        corner: covered.origin.as_vec2() / lens.picture,
        size: covered.size.as_vec2() / lens.picture,
        texels: Vec2::new(columns, rows).ceil().as_uvec2().min(UVec2::splat(LONGEST_ROW)),
    }
}
