//! The still rock. It depends on nothing but the layout and the view, so it is baked once and kept.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages};

use super::{
    bins::Binner,
    bounds::Nearest,
    look,
    tiles::TileTables,
    view::{View, gathered},
};
use crate::{
    error::Result,
    gpu::{Recorder, Table, Target, Workgroups},
    heat::Glow,
    lava::{Lava, field::Stroke},
    scene::LavaScene,
    shaders::{
        flat::{ground::WriteRock, tiles::TILE},
        lib::lava::pattern,
    },
};

/// Rock is kept for this many pixels, at 16 bytes each. Any more is baked again for each frame.
const KEPT_PIXELS: u32 = 68_000_000;
/// Besides those of the last frame, this many views are kept: enough for a preview's draft and its finished picture.
const SPARE_VIEWS: usize = 4;

/// A segment, and the ids of the plates on its two sides.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Joint {
    start: Vec2,
    along: Vec2,
    plates: UVec2,
    /// When each plate breaks free, as a share of the time that the last one takes.
    arrivals: Vec2,
}

/// For one layout.
pub(super) struct Grounds {
    /// The segments, as cracks of no width.
    segments: Vec<Stroke>,
    joints: wgpu::TextureView,
    plate_middles: wgpu::TextureView,
    /// The least recently used first.
    kept: Vec<(View, wgpu::TextureView)>,
    /// How many of the last of those this frame has used.
    in_use: usize,
    unkept: Target,
    tables: TileTables,
}

impl Grounds {
    pub(super) fn new(recorder: &mut Recorder<'_>, lava @ Lava { graph, plate_arrivals, .. }: &Lava) -> Result<Self> {
        let closed = [Glow { temperature: 0.0, radius: 0.0 }; 2];
        let segments: Vec<_> = graph.segments.iter().map(|segment| Stroke::new(graph.ends(segment), closed)).collect();
        let joints = segments.iter().zip(&graph.segments).map(|(&Stroke { start, along, .. }, segment)| {
            let plates = segment.plates.map(|plate| graph.plate_twins[plate as usize]);
            Joint {
                start,
                along,
                plates: segment.plates.map(|plate| lava.plate_id(plate)).into(),
                arrivals: plates.map(|plate| plate_arrivals[plate as usize]).into(),
            }
        });
        let joints = Table::default().upload(recorder, &joints.collect::<Vec<_>>(), 0)?;
        let middles: Vec<_> = graph.plate_middles().iter().map(|middle| [middle.as_vec2(), Vec2::ZERO]).collect();
        Ok(Self {
            segments,
            joints,
            plate_middles: Table::default().upload(recorder, &middles, 0)?,
            kept: Vec::new(),
            in_use: 0,
            unkept: Target::default(),
            tables: TileTables::default(),
        })
    }

    pub(super) fn start_frame(&mut self) {
        self.kept.drain(..self.kept.len().saturating_sub(self.in_use + SPARE_VIEWS));
        self.in_use = 0;
    }

    pub(super) fn get(
        &mut self,
        recorder: &mut Recorder<'_>,
        scene: &LavaScene,
        pattern: &pattern::Inputs,
        view: View,
    ) -> Result<wgpu::TextureView> {
        if let Some(index) = self.kept.iter().position(|kept| kept.0 == view) {
            self.kept[index..].rotate_left(1);
            self.in_use += 1;
            return Ok(self.kept[self.kept.len() - 1].1.clone());
        }
        let pixels = |kept: &[(View, _)]| kept.iter().map(|kept| kept.0.size.element_product()).sum::<u32>();
        if pixels(&self.kept) >= KEPT_PIXELS {
            self.kept.drain(..self.kept.len().saturating_sub(self.in_use));
        }
        // Uploads land before a recording's first pass, so each bake in one needs tables of its own.
        let (mut own_target, mut own_tables) = Default::default();
        let is_kept = pixels(&self.kept) < KEPT_PIXELS;
        let (target, tables) =
            if is_kept { (&mut own_target, &mut own_tables) } else { (&mut self.unkept, &mut self.tables) };

        let binner = Binner {
            contest: Nearest { within: widest_gap(&self.segments, view) },
            strokes: &self.segments,
            view,
            samples: &[],
            smooth_radius: 0.0,
            lake_depth: 0.0,
            binned_side: TILE,
        };
        let tiles = tables.upload(recorder, &binner.bin(), scene.extent)?;
        let ground =
            target.get(recorder.gpu, gathered(view.size), TextureFormat::Rgba32Uint, TextureUsages::STORAGE_BINDING);
        let (substance, is_pixel_art) = (&look::substance(&scene.settings), scene.settings.lava.pixel_art);
        for run in tiles.runs(&[]) {
            let kernel = WriteRock {
                joints: &self.joints,
                plate_middles: &self.plate_middles,
                ground: &ground,
                tiles: &run.tiles,
                view: &tiles.view,
                pattern,
                substance,
                is_pixel_art,
            };
            recorder.dispatch(&kernel, Workgroups::For(run.count * TILE * TILE));
        }
        if is_kept {
            self.kept.push((view, ground.clone()));
            self.in_use += 1;
        }
        Ok(ground)
    }
}

/// No pixel of the view is farther than this from a segment. With it, large squares need not keep far segments.
///
/// It is the diagonal of a cell, in the finest grid over the view that has a segment's start in every cell.
pub(super) fn widest_gap(segments: &[Stroke], view: View) -> f32 {
    let (corner, size) = (view.origin.as_vec2() * view.pixel, view.size.as_vec2() * view.pixel);
    let mut side = (segments.len().isqrt() / 4).next_power_of_two();
    let mut is_taken = vec![false; side * side];
    for place in segments.iter().map(|segment| (segment.start - corner) / size * side as f32) {
        if place.min_element() >= 0.0 && place.max_element() < side as f32 {
            is_taken[place.y as usize * side + place.x as usize] = true;
        }
    }
    while side > 0 && is_taken.contains(&false) {
        let half = side / 2;
        let any_of_four = |at: usize| [0, 1, side, side + 1].iter().any(|step| is_taken[at + step]);
        is_taken = (0..half * half).map(|cell| any_of_four(cell / half * 2 * side + cell % half * 2)).collect();
        side = half;
    }
    (size.length() / side as f32).min(f32::MAX)
}
