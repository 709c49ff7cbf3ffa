//! From a view's shaded layers to a picture: over the scenery, through the air, and graded.

use super::{shade::View, stage::Stage};
use crate::{
    gpu::{Recorder, Workgroups},
    shaders::{
        post::{grade::Grade, planes::COLOR},
        world::{
            air::{draft::Draft, shimmer::SHIMMER_REACH, veils},
            caldera::HIGHEST_WALL,
            compose::{Finish, WriteColor, WriteRadiance},
            glare::WriteGlare,
            ground::skyline::HIGHEST_PEAK,
            scenery::{self, BELOW_HORIZON, Band, OPEN_SKY, SKYLINE},
        },
    },
};

/// What a finished picture needs besides its view.
pub(super) struct Finishing<'a> {
    pub(super) veils: &'a veils::Inputs,
    pub(super) draft: &'a Draft,
    pub(super) finish: Finish,
    pub(super) grade: Grade,
    pub(super) glow: &'a wgpu::TextureView,
    pub(super) has_bloom: bool,
    pub(super) ember_light: wgpu::TextureView,
    pub(super) has_embers: bool,
}

impl View {
    /// Its bright light, for bloom to blur.
    pub(super) fn glare(
        &self,
        recorder: &mut Recorder<'_>,
        stage: &Stage<'_>,
        veils: &veils::Inputs,
        glare: &wgpu::TextureView,
    ) {
        for (scenery, workgroups) in self.bands(stage, COLOR, 0.0, recorder.gpu.tuning.world_samples_each) {
            let kernel = WriteGlare {
                glare,
                rock_heights: &stage.above.tops,
                veils,
                seen: &self.ground.inputs,
                has_lava: stage.has_lava
                    && stage.prop.is_none()
                    && (stage.plants.is_none() || !stage.backdrop.has_backdrop),
                shown: COLOR,
                scenery: &scenery,
                layers: &self.layers,
                lens: &self.lens,
                terrain: &stage.above.terrain,
                lava_glow: &stage.above.lava_glow,
                daylight: &stage.daylight,
                shadow: &stage.shadow,
                backdrop: &stage.backdrop,
                bilinear: &stage.bilinear,
            };
            recorder.dispatch(&kernel, workgroups);
        }
    }

    /// `shown` is the bit of the map that was last shaded. A target of floats gets color from before the tone curve.
    pub(super) fn compose(
        &self,
        recorder: &mut Recorder<'_>,
        stage: &Stage<'_>,
        finishing: &Finishing<'_>,
        shown: u32,
        target: &wgpu::TextureView,
    ) {
        let Stage { daylight, shadow, backdrop, bilinear, .. } = stage;
        let &Finishing { veils, draft, ref finish, ref grade, glow, has_bloom, ref ember_light, has_embers } =
            finishing;
        let (lens, layers, seen, has_shimmer) = (&self.lens, &self.layers, &self.ground.inputs, finish.shimmer > 0.0);
        let bent = finish.shimmer * SHIMMER_REACH * lens.picture.y;
        for (ref scenery, workgroups) in self.bands(stage, shown, bent, recorder.gpu.tuning.world_samples_each) {
            // The two entry points differ in one input, and so in their types.
            macro_rules! dispatch {
                ($kernel:ident, $target:ident) => {{
                    let kernel = $kernel {
                        $target: target,
                        shown,
                        scenery,
                        lens,
                        layers,
                        seen,
                        veils,
                        draft,
                        finish,
                        grade,
                        glow,
                        ember_light,
                        has_bloom,
                        has_shimmer,
                        has_embers,
                        daylight,
                        shadow,
                        backdrop,
                        bilinear,
                    };
                    recorder.dispatch(&kernel, workgroups)
                }};
            }
            match target.texture().format() {
                wgpu::TextureFormat::Rgba16Float => dispatch!(WriteRadiance, lights),
                _ => dispatch!(WriteColor, colors),
            }
        }
    }

    /// The rows of each tier, when what they show may be `bent` by some pixels. Even an empty band is drawn, so that no
    /// later frame of a moving camera waits for a compiler.
    fn bands(&self, stage: &Stage<'_>, shown: u32, bent: f32, rows_each: u32) -> Vec<(scenery::Inputs, Workgroups)> {
        let size = self.lens.pixels();
        let is_under_meadow = stage.has_meadow() && self.lens.eye.y <= stage.daylight.ground_height;
        let horizon = if is_under_meadow { size.y } else { self.lens.rows_over_horizon() };
        let bands = if stage.backdrop.has_backdrop {
            vec![(SKYLINE, 0..size.y)]
        } else if shown == COLOR && stage.prop.is_none() && (stage.has_lava || stage.has_meadow()) {
            let crest = match stage.has_lava {
                true if stage.above.is_under_horizon(&self.lens) => self.lens.rows_over(HIGHEST_WALL, bent),
                true => 0,
                false => self.lens.rows_over(HIGHEST_PEAK, bent),
            };
            vec![(OPEN_SKY, 0..crest), (SKYLINE, crest..horizon), (BELOW_HORIZON, horizon..size.y)]
        } else {
            vec![(SKYLINE, 0..horizon), (BELOW_HORIZON, horizon..size.y)]
        };
        let band = |(tier, rows): (u32, std::ops::Range<u32>)| {
            let band = Band { width: size.x, top: rows.start, bottom: rows.end, rows_each };
            let workgroups = Workgroups::For(size.x * (rows.end - rows.start).div_ceil(rows_each));
            let light = &stage.daylight;
            let [has_clouds, has_eruption, has_weeds, has_litter] =
                [light.clouds, light.eruption, light.weeds, light.litter].map(|share| share > 0.0);
            let is_volcanic = stage.has_lava;
            (scenery::Inputs { is_volcanic, has_clouds, has_eruption, has_weeds, has_litter, tier, band }, workgroups)
        };
        bands.into_iter().map(band).collect()
    }
}
