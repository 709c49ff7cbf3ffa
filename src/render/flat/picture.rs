//! A picture of lava from above, in any of its maps.

use glam::UVec2;

use super::{
    bins::{Bins, Class},
    lava::{Heated, LavaKept, LavaPasses, ViewKept},
    tiles::{Run, Tiles},
    view::View,
};
use crate::{
    error::Result,
    frame::Crop,
    gpu::{Recorder, Storage, Workgroups},
    lava::Style,
    map::Layer,
    render::{
        drawing::{Drawing, Recorded, Request, Turn},
        post::{
            self, Backdrop,
            planes::{self, Planes},
        },
        sections::{self, Section},
    },
    scene::{LavaScene, Prepared},
    shaders::{
        flat::{
            heat::{WriteClassicColor, WriteHeatMap},
            maps::WriteMaps,
            site,
            tiles::TILE,
        },
        post::{
            backdrop,
            planes::{COLOR, GLOW, HEAT, RADIANCE},
        },
    },
};

/// A cell this many pixels wide is large enough to light once a pixel.
const RESOLVED_CELL: f64 = 100.0;
/// No picture is oversampled to more than this a side.
const LARGEST_OVERSAMPLED: u32 = 2048;

pub(in crate::render) struct LavaPicture {
    prepared: Prepared,
    pub(super) heated: Heated,
    layers: Vec<Layer>,
    /// The bits of all the layers, and of those that come from the lit surface.
    maps: u32,
    lit_maps: u32,
    /// The lit pixels along each side of one of the picture's.
    factor: u32,
    pub(super) glow: Option<Bins>,
    /// For each section. One binning serves all of its maps, unless the lit ones are oversampled.
    pub(super) bins: Vec<SectionBins>,
}

pub(super) struct SectionBins {
    pub(super) lit: Option<Bins>,
    pub(super) heat: Option<Bins>,
}

#[derive(Default)]
pub(in crate::render) struct Kept {
    lava: LavaKept,
    lit_view: ViewKept,
    heat_view: ViewKept,
    planes: Storage,
    oversampled: Storage,
    backdrop: Backdrop,
}

impl Drawing for LavaPicture {
    type Kept = Kept;

    fn new(Request { prepared, moment, next, layers, tuning }: Request<'_>) -> (Self, Vec<Section>) {
        let (scene, crop) = (prepared.lava().expect("a lava scene has lava"), prepared.crop);
        let maps = planes::bits(layers);
        let lit_maps = if scene.settings.lava.style == Style::Realistic { maps & !HEAT } else { 0 };
        let factor = if lit_maps == 0 { 1 } else { oversampling(scene, crop) };

        // Sides are even, since gradients are taken across pairs of pixels.
        let rows =
            planes::most_rows(maps, (crop.size.width() * factor).min(tuning.section_side)).min(tuning.section_side);
        let sections = sections::split(crop.size, (UVec2::new(tuning.section_side, rows) / factor) & !1);
        let view = |section: &Section, factor: u32| View {
            origin: (crop.origin + section.origin) * factor,
            size: section.size * factor,
            ..View::whole(scene.extent, UVec2::from(crop.picture.0) * factor)
        };

        let mut heated = Heated::new(scene, moment, scene.settings.samples, tuning);
        heated.next = next.map(|next| next.1);
        let bin = |section| SectionBins {
            lit: (lit_maps != 0).then(|| heated.bin(view(section, factor))),
            heat: (maps != lit_maps && (lit_maps == 0 || factor > 1)).then(|| heated.bin_heat(view(section, 1))),
        };
        let (glow, bins) = rayon::join(
            || (lit_maps & (COLOR | GLOW | RADIANCE) != 0).then(|| heated.bin_glow()),
            || sections.iter().map(bin).collect(),
        );
        let (prepared, layers) = (prepared.clone(), layers.to_vec());
        (Self { prepared, heated, layers, maps, lit_maps, factor, glow, bins }, sections)
    }

    fn record(
        &self,
        recorder: &mut Recorder<'_>,
        kept: &mut Kept,
        Turn { sections, index, .. }: Turn<'_>,
    ) -> Result<Recorded> {
        let (size, largest, bins) = (sections[index].size, sections[0].size, &self.bins[index]);
        let mut passes = self.heated.passes(recorder, &mut kept.lava, index == 0)?;
        let backdrop = kept.backdrop.inputs(recorder, self.prepared.backdrop.as_ref())?;
        let planes = Planes::new(recorder, &mut kept.planes, self.maps, size, largest);
        if let Some(glow) = self.glow.as_ref().filter(|_| index == 0) {
            passes.draw_glow(recorder, glow, self.prepared.settings().post.bloom_spread)?;
        }

        let mut tiles = None;
        if let Some(bins) = &bins.lit {
            let tiles = tiles.insert(passes.tiles(recorder, &mut kept.lit_view, bins)?);
            let site = passes.site(recorder, &mut kept.lit_view, bins.view, largest * self.factor, tiles)?;
            if self.factor == 1 {
                self.light(recorder, &mut passes, tiles, &site, &backdrop, &planes)?;
            } else {
                let drawn =
                    Planes::new(recorder, &mut kept.oversampled, self.lit_maps, bins.view.size, largest * self.factor);
                self.light(recorder, &mut passes, tiles, &site, &backdrop, &drawn)?;
                for &layer in self.layers.iter().filter(|&&layer| planes::bit(layer) & self.lit_maps != 0) {
                    planes.reduce(recorder, &drawn, layer, backdrop.has_backdrop);
                }
            }
        }
        if let Some(bins) = &bins.heat {
            tiles = Some(passes.tiles(recorder, &mut kept.heat_view, bins)?);
        }
        if let Some(tiles) = &tiles {
            self.draw_heat(recorder, &passes, tiles, &backdrop, &planes);
        }
        Ok(Recorded { pixels: self.layers.iter().map(|&layer| planes.pixels(layer)).collect(), demand: None })
    }
}

impl LavaPicture {
    fn light(
        &self,
        recorder: &mut Recorder<'_>,
        passes: &mut LavaPasses<'_>,
        tiles: &Tiles,
        site: &site::Inputs,
        backdrop: &backdrop::Inputs,
        planes: &Planes,
    ) -> Result<()> {
        let (settings, flow) = (self.prepared.settings(), &passes.flow(recorder)?);
        let debris = &passes.debris(recorder)?;
        let grade = &post::grade(&settings.post);
        let store = &post::store(settings, self.lit_maps);
        for run in tiles.runs(Run::BY_SURFACE) {
            let kernel = WriteMaps {
                store,
                planes: &planes.inputs,
                site: &site::Inputs { shows: run.shows(), ..site.clone() },
                tiles: &run.tiles,
                view: &tiles.view,
                pattern: &passes.pattern,
                substance: &passes.substance,
                look: &passes.look,
                debris,
                is_pixel_art: settings.lava.pixel_art,
                ramp: &passes.ramp,
                bilinear: &passes.bilinear,
                backdrop,
                grade,
                flow,
            };
            recorder.dispatch(&kernel, Workgroups::For(run.count * TILE * TILE / site.rows_each));
        }
        Ok(())
    }

    /// The maps that are not lit.
    fn draw_heat(
        &self,
        recorder: &mut Recorder<'_>,
        passes: &LavaPasses<'_>,
        tiles: &Tiles,
        backdrop: &backdrop::Inputs,
        planes: &Planes,
    ) {
        let (unlit, view, planes) = (self.maps & !self.lit_maps, &tiles.view, &planes.inputs);
        if unlit & COLOR != 0 {
            let (ramp, bilinear) = (&passes.ramp, &passes.bilinear);
            passes.for_blocks(recorder, tiles, Class::Wet, |recorder, tiles, strokes, workgroups| {
                recorder.dispatch(
                    &WriteClassicColor { planes, tiles, strokes, view, ramp, backdrop, bilinear },
                    workgroups,
                );
            });
        }
        if unlit & HEAT != 0 {
            passes.for_blocks(recorder, tiles, Class::Dry, |recorder, tiles, strokes, workgroups| {
                recorder.dispatch(&WriteHeatMap { planes, tiles, strokes, view }, workgroups);
            });
        }
    }
}

/// Lighting is done once a pixel, which is too coarse where plates are only a few pixels wide. A small picture is lit
/// this many times larger instead, and then averaged.
fn oversampling(scene: &LavaScene, Crop { picture, .. }: Crop) -> u32 {
    let samples = scene.settings.samples;
    let wanted = (RESOLVED_CELL / (scene.model.feature_scale * f64::from(picture.shorter_side()))).ceil() as u32;
    let most = if samples == 1 || scene.settings.lava.pixel_art { 1 } else { 2 * samples.isqrt() };
    wanted.min(most).min(LARGEST_OVERSAMPLED / picture.width().max(picture.height())).max(1)
}
