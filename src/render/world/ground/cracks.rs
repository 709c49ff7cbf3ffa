//! The cracks of one frame, binned over all of the solid ground. One binning serves the nodes of the rock's lattice, on
//! the CPU, and the fields of the lava, on the device.

use glam::{UVec2, Vec2, Vec4};
use rayon::prelude::*;

use crate::{
    frame::Moment,
    heat::MAX_HEAT,
    lava::{
        field::{FourStrokes, Stroke},
        slabs::{Cracking, Node},
    },
    render::flat::{Binner, Bins, View, bounds::AllFields, sampling},
    scene::LavaScene,
    shaders::flat::tiles::TILE,
};

/// The fields have this many texels for each of the picture's pixels, and between these many along a cell.
const TEXELS_PER_PIXEL: f32 = 0.3;
const TEXELS_IN_CELL: [f32; 2] = [5.0, 48.0];
/// No texture of the ground has more than this a side.
const LONGEST_SIDE: u32 = 4096;
const NODES_PER_TASK: usize = 1024;

pub(in crate::render::world) struct Cracks {
    /// In the lava's world, moved so that the ground's corner is the origin.
    pub(in crate::render::world) strokes: Vec<Stroke>,
    pub(super) bins: Bins,
    pub(super) fields: AllFields,
    /// The ground's corner, in cell widths; and a cell width, in the lava's world.
    corner: Vec2,
    pub(super) scale: f32,
}

/// The size of a texture of about this many texels, over ground of this many cell widths.
pub(super) fn texture_size(ground: Vec2, texels: f32) -> UVec2 {
    let in_cell = (texels / ground.element_product()).sqrt().clamp(TEXELS_IN_CELL[0], TEXELS_IN_CELL[1]);
    (ground * in_cell).as_uvec2().map(|side| side.clamp(1, LONGEST_SIDE).next_multiple_of(TILE))
}

impl Cracks {
    /// `bounds` are in cell widths, and `pixels` are the picture's.
    pub(super) fn new(scene: &LavaScene, moment: Moment, [low, high]: [Vec2; 2], pixels: usize) -> Self {
        let (scale, fields) = (scene.model.feature_scale as f32, sampling::fields(scene));
        let mut strokes = scene.model.strokes(moment.progress);
        strokes.iter_mut().for_each(|stroke| stroke.start -= low * scale);
        let size = texture_size(high - low, TEXELS_PER_PIXEL * pixels as f32);
        let binner = Binner {
            contest: fields,
            strokes: &strokes,
            view: View::whole(((high - low) * scale).as_dvec2(), size),
            samples: &[],
            smooth_radius: 0.0,
            lake_depth: f32::INFINITY,
            binned_side: TILE,
        };
        Self { bins: binner.bin(), strokes, fields, corner: low, scale }
    }

    pub(super) fn at_nodes(&self, nodes: &[Node]) -> Vec<Cracking> {
        let (Bins { view, tiles, lists, crowds, .. }, AllFields { min_depth, warmth_slope, .. }) =
            (&self.bins, self.fields);
        let counts = view.size / TILE;
        let mut listed: Vec<&[u32]> = vec![&[]; counts.element_product() as usize];
        let number = |corner: UVec2| (corner.y / TILE * counts.x + corner.x / TILE) as usize;
        for tile in tiles.iter().flatten() {
            listed[number(UVec2::new(tile.corner & 0xffff, tile.corner >> 16))] =
                &lists[tile.first as usize..][..tile.count as usize];
        }
        // Nodes lie between the pixels.
        crowds.iter().for_each(|(corner, strokes)| listed[number(*corner)] = strokes);
        let stroke = |entry: Option<&u32>| entry.map_or(Stroke::NONE, |&index| self.strokes[index as usize]);
        let four = |entries: &[u32]| FourStrokes::new(std::array::from_fn(|lane| stroke(entries.get(lane))));
        let listed: Vec<Vec<FourStrokes>> = listed.par_iter().map(|list| list.chunks(4).map(four).collect()).collect();
        let cracking = |node: &Node| {
            let point = (node.place - self.corner) * self.scale;
            let at = (point / view.pixel / TILE as f32).as_uvec2().min(counts - 1);
            let near = listed[(at.y * counts.x + at.x) as usize].iter().map(|four| four.at(point));
            // As in `fields.wgsl`, each of the nearest crack's values rides on the depth, so it has no jumps.
            let deepened = |best: [Vec4; 3], [temperature, radius, depth]: [Vec4; 3]| {
                let falling_off = warmth_slope * depth;
                [
                    best[0].max(temperature + falling_off),
                    best[1].max(radius / self.scale + falling_off),
                    best[2].max(depth),
                ]
            };
            let coldest = [min_depth * warmth_slope, min_depth * warmth_slope, min_depth].map(Vec4::splat);
            let [warmth, breadth, depth] = near.fold(coldest, deepened).map(Vec4::max_element);
            let falling_off = warmth_slope * depth;
            Cracking { depth: depth / self.scale, temperature: warmth - falling_off, radius: breadth - falling_off }
        };
        nodes.par_iter().with_min_len(NODES_PER_TASK).map(cracking).collect()
    }

    /// The middle of a stroke, in cell widths, with its temperature and its radius there.
    pub(in crate::render::world) fn middle(&self, stroke: &Stroke) -> (Vec2, f32, f32) {
        let point = stroke.start + 0.5 * stroke.along;
        let (temperature, radius) = stroke.at(point);
        (self.corner + point / self.scale, temperature, radius / self.scale)
    }

    /// How much of the ground is open and hot, from 0 toward 1.
    pub(in crate::render::world) fn ablaze(&self) -> f32 {
        /// The share of the ground that is then lava.
        const HALF_WAY: f32 = 0.12;
        let glowing = |stroke: &Stroke| {
            let (_, temperature, radius) = self.middle(stroke);
            2.0 * radius.max(0.0)
                * self.scale
                * stroke.along.length()
                * (temperature.max(0.0) / MAX_HEAT as f32).powi(2)
        };
        let area = (self.bins.view.size.as_vec2() * self.bins.view.pixel).element_product();
        let share = self.strokes.iter().map(glowing).sum::<f32>() / area;
        share / (HALF_WAY + share)
    }
}
