//! The lava at one moment, and the passes that any view of it needs.

use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages};

use super::{
    bins::{Binner, Bins, Class},
    bounds::Contest,
    debris,
    flow::FlowKept,
    ground::Grounds,
    look, sampling,
    tiles::{TileTables, Tiles},
    view::{View, gathered},
};
use crate::{
    error::Result,
    frame::Moment,
    gpu::{Derived, Recorder, Table, Target, Tuning, Workgroups, size_of_texture},
    lava::{Lava, field::Stroke},
    render::{
        post::{Bloom, Pyramid},
        ramp,
    },
    scene::LavaScene,
    shaders::{
        self,
        flat::{
            fields::WriteFields,
            glow::WriteGlowQuads,
            light::WriteLight,
            site, strokes,
            tiles::{BLOCKS_IN_TILE, TILE},
        },
        lib::lava::{crack, flow, look::Look, pattern, substance, surface},
    },
};

/// Once it is lit, heat from a crack of this radius, in pixels, is so smooth that more samples than one change nothing.
const SMOOTH_RADIUS: f32 = 6.0;
/// In pixels: how far into a crack antialiasing carries its shore.
const BLURRED_SHORE: f32 = 1.5;
/// A depth that no stroke reaches.
const UNREACHED: f32 = 1e18;

/// The CPU's share: heat on every segment.
pub(super) struct Heated {
    pub(super) scene: LavaScene,
    moment: Moment,
    /// A frame later, if motion is wanted.
    pub(super) next: Option<Moment>,
    pub(super) strokes: Vec<Stroke>,
    samples: Vec<Vec2>,
    binned_side: u32,
}

#[derive(Default)]
pub(super) struct LavaKept {
    strokes: Table,
    chunks: Table,
    grounds: Derived<Lava, Grounds>,
    flow: FlowKept,
    bloom: Bloom,
    glow_quads: Target,
    glow_view: ViewKept,
}

/// It serves one view in each recording.
#[derive(Default)]
pub(super) struct ViewKept {
    tables: TileTables,
    fields: Target,
}

/// What every lava pass of one recording reads.
pub(super) struct LavaPasses<'a> {
    heated: &'a Heated,
    kept: &'a mut LavaKept,
    strokes: strokes::Inputs,
    pub(super) pattern: pattern::Inputs,
    pub(super) substance: substance::Inputs,
    pub(super) look: Look,
    pub(super) ramp: shaders::lib::ramp::Inputs,
    pub(super) bilinear: wgpu::Sampler,
}

impl Heated {
    pub(super) fn new(scene: &LavaScene, moment: Moment, samples: u32, tuning: Tuning) -> Self {
        let (strokes, samples) = (scene.model.strokes(moment.progress), sampling::positions(samples));
        Self { scene: scene.clone(), moment, next: None, strokes, samples, binned_side: tuning.binned_side }
    }

    /// For passes that light the view.
    pub(super) fn bin(&self, view: View) -> Bins {
        let fields = sampling::fields(&self.scene);
        self.bin_for(fields, view, SMOOTH_RADIUS * view.pixel.x, fields.min_depth)
    }

    /// For passes that need only its heat.
    pub(super) fn bin_heat(&self, view: View) -> Bins {
        self.bin_for(sampling::fields(&self.scene).heat, view, f32::INFINITY, UNREACHED)
    }

    /// For [`LavaPasses::draw_glow`].
    pub(super) fn bin_glow(&self) -> Bins {
        self.bin(View::whole(self.scene.extent, Bloom::size(self.scene.extent)))
    }

    fn bin_for<const N: usize>(
        &self,
        contest: impl Contest<N>,
        view: View,
        smooth_radius: f32,
        min_depth: f32,
    ) -> Bins {
        let (strokes, samples, binned_side) = (&self.strokes, &self.samples, self.binned_side);
        let lake_depth = crack::LAKE_RADIUS * self.scene.model.feature_scale as f32 + BLURRED_SHORE * view.pixel.x;
        let bins = Binner { contest, strokes, view, samples, smooth_radius, lake_depth, binned_side }.bin();
        Bins { narrowing: (binned_side > TILE).then_some(min_depth), ..bins }
    }

    /// The first recording of a frame uploads its strokes, and later ones find them there.
    pub(super) fn passes<'a>(
        &'a self,
        recorder: &mut Recorder<'_>,
        kept: &'a mut LavaKept,
        is_first: bool,
    ) -> Result<LavaPasses<'a>> {
        let (scene, params) = (&self.scene, &self.scene.settings.lava);
        if let Some(grounds) = kept.grounds.made().filter(|_| is_first) {
            grounds.start_frame();
        }
        let strokes = strokes::Inputs {
            strokes: kept.strokes.upload(recorder, if is_first { &self.strokes[..] } else { &[] }, 0)?,
            sampling: sampling::values(sampling::fields(scene), &self.samples),
            sample_groups: sampling::groups(&self.samples),
            has_linear_falloff: params.falloff == 1.0,
            is_detailed: false,
        };
        Ok(LavaPasses {
            heated: self,
            kept,
            strokes,
            pattern: pattern::Inputs { domain: look::domain(scene), tiles: params.tile },
            substance: look::substance(&scene.settings),
            look: Look {
                next_blast: params.phases.spreads(self.next.unwrap_or(self.moment).progress) as f32,
                ..look::look(scene, self.moment)
            },
            ramp: ramp::inputs(params),
            bilinear: recorder.gpu.sampler(params.tile),
        })
    }
}

impl LavaPasses<'_> {
    pub(super) fn pyramid(&mut self, recorder: &mut Recorder<'_>) -> Pyramid {
        self.kept.bloom.pyramid(recorder.gpu, self.heated.scene.extent, false)
    }

    /// Draws the emitted light of [`Heated::bin_glow`], and blurs it into the [pyramid](Self::pyramid).
    pub(super) fn draw_glow(&mut self, recorder: &mut Recorder<'_>, bins: &Bins, spread: f64) -> Result<()> {
        let (pyramid, mut kept) = (self.pyramid(recorder), std::mem::take(&mut self.kept.glow_view));
        self.light(recorder, &mut kept, bins, pyramid.source())?;
        self.kept.glow_view = kept;
        pyramid.blur(recorder, &self.bilinear, spread);
        let quads = self.glow_quads(recorder);
        recorder.fill(
            &WriteGlowQuads { blurred: pyramid.glow(), bilinear: &self.bilinear },
            &quads,
            size_of_texture(&quads),
        );
        Ok(())
    }

    /// The rivers are traced for the first pass that asks, so a picture that is not lit does without them.
    pub(super) fn flow(&mut self, recorder: &mut Recorder<'_>) -> Result<flow::Inputs> {
        self.kept.flow.inputs(recorder, &self.heated.scene, self.heated.moment, self.heated.next)
    }

    pub(super) fn debris(&mut self, recorder: &mut Recorder<'_>) -> Result<shaders::flat::debris::Inputs> {
        let Heated { scene, moment, next, .. } = self.heated;
        let [now, later] = [*moment, next.unwrap_or(*moment)].map(|moment| look::chunks(scene, moment));
        debris::inputs(recorder, &mut self.kept.chunks, &now, &later)
    }

    fn glow_quads(&mut self, recorder: &mut Recorder<'_>) -> wgpu::TextureView {
        let size = Bloom::size(self.heated.scene.extent) + 1;
        self.kept.glow_quads.get(recorder.gpu, size, TextureFormat::Rgba32Uint, TextureUsages::RENDER_ATTACHMENT)
    }

    fn light(
        &mut self,
        recorder: &mut Recorder<'_>,
        kept: &mut ViewKept,
        bins: &Bins,
        light: &wgpu::TextureView,
    ) -> Result<()> {
        let tiles = self.tiles(recorder, kept, bins)?;
        let site = self.site(recorder, kept, bins.view, bins.view.size, &tiles)?;
        let flow = &self.flow(recorder)?;
        // The glow's view is too small to be worth a pipeline for each class of tile.
        for run in tiles.runs(&[]) {
            let kernel = WriteLight {
                light,
                flow,
                site: &site::Inputs { shows: run.shows(), ..site.clone() },
                tiles: &run.tiles,
                view: &tiles.view,
                pattern: &self.pattern,
                substance: &self.substance,
                look: &self.look,
                ramp: &self.ramp,
            };
            recorder.dispatch(&kernel, Workgroups::For(run.count * TILE * TILE / site.rows_each));
        }
        Ok(())
    }

    pub(super) fn tiles(&self, recorder: &mut Recorder<'_>, kept: &mut ViewKept, bins: &Bins) -> Result<Tiles> {
        let binned = kept.tables.upload(recorder, bins, self.heated.scene.extent)?;
        kept.tables.narrow(recorder, bins, binned, &self.strokes)
    }

    /// Calls `dispatch` for the tiles that are harder than `smooth`, with every sample, and for the rest with one.
    pub(super) fn for_blocks(
        &self,
        recorder: &mut Recorder<'_>,
        tiles: &Tiles,
        smooth: Class,
        dispatch: impl Fn(&mut Recorder<'_>, &shaders::flat::tiles::Inputs, &strokes::Inputs, Workgroups),
    ) {
        let cut = (self.heated.samples.len() > 1).then_some(smooth);
        for run in tiles.runs(cut.as_slice()) {
            let strokes =
                strokes::Inputs { is_detailed: cut.is_some_and(|cut| run.class < cut), ..self.strokes.clone() };
            dispatch(recorder, &run.tiles, &strokes, Workgroups::For(run.count * BLOCKS_IN_TILE));
        }
    }

    /// Finds the rock and the cracks' fields in a view, ready to be lit. No view that `kept` serves is over `largest`.
    pub(super) fn site(
        &mut self,
        recorder: &mut Recorder<'_>,
        kept: &mut ViewKept,
        view: View,
        largest: UVec2,
        tiles: &Tiles,
    ) -> Result<site::Inputs> {
        let scene = &self.heated.scene;
        let grounds = self.kept.grounds.get(&scene.model, || Grounds::new(recorder, &scene.model))?;
        let ground = grounds.get(recorder, scene, &self.pattern, view)?;
        let texels = gathered(largest) / UVec2::new(2, 1);
        let fields = kept.fields.get(recorder.gpu, texels, TextureFormat::Rgba32Uint, TextureUsages::STORAGE_BINDING);
        self.for_blocks(recorder, tiles, Class::Wet, |recorder, run, strokes, workgroups| {
            recorder.dispatch(&WriteFields { fields: &fields, tiles: run, strokes, view: &tiles.view }, workgroups);
        });
        let (glow, rows_each) = (self.glow_quads(recorder), recorder.gpu.tuning.lava_pixels_each);
        Ok(site::Inputs { fields, ground, glow, rows_each, shows: surface::ANYTHING })
    }
}
