//! Cuts a model into *charts*: pieces that face one way well enough to be projected on a plane.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};

use super::raster;
use crate::model::{
    Model,
    weld::{Joins, Welded},
};

/// Cosines of the angle to a chart's axis: the most for the surface round a face, and for the face itself.
const WIDEST_BEND: f32 = 0.64;
const STEEPEST_FACE: f32 = 0.3;
/// Tendrils pack badly, so a chart grows only while its area is this many times the square of its reach. That does not
/// hold for its first few faces, or for those that are flat.
const FULLNESS: f32 = 0.7;
const FEW: usize = 40;
const FLAT: f32 = 0.999;
/// A chart is turned to whichever of this many angles boxes it most tightly.
const TURNS: u32 = 16;
/// A chart is cut smaller if more than this share of it lies over the rest.
const MOST_SHARED: f32 = 0.002;

pub(super) struct Chart {
    /// Each triangle, and its corners, which lie between zero and `size`.
    pub(super) triangles: Vec<(usize, [Vec2; 3])>,
    pub(super) size: Vec2,
}

struct Cutter<'a> {
    model: &'a Model,
    fit: &'a dyn Fn(Vec3) -> Vec3,
    joins: Joins,
    /// For each triangle: its normal, the mean of those round it, and whether a chart has it.
    normals: Vec<Vec3>,
    bearings: Vec<Vec3>,
    is_taken: Vec<bool>,
}

pub(super) fn charts(model: &Model, fit: &dyn Fn(Vec3) -> Vec3) -> Vec<Chart> {
    let Welded { positions, triangles } = Welded::new(model);
    let normals: Vec<Vec3> = model.triangles.iter().map(|triangle| triangle.facing().normalize().as_vec3()).collect();
    let mut at_nodes = vec![Vec3::ZERO; positions.len()];
    for (nodes, normal) in triangles.iter().zip(&normals) {
        nodes.iter().for_each(|&node| at_nodes[node as usize] += normal);
    }
    // The bumps of a scan would otherwise break it into crumbs. A face at a sharp edge keeps its own.
    let bearing = |(nodes, &own): (&[u32; 3], &Vec3)| {
        let around = nodes.iter().map(|&node| at_nodes[node as usize]).sum::<Vec3>().normalize_or(own);
        if around.dot(own) > 0.9 { around } else { own }
    };
    let mut cutter = Cutter {
        model,
        fit,
        joins: Joins::new(&triangles, |triangle| normals[triangle]),
        bearings: triangles.iter().zip(&normals).map(bearing).collect(),
        is_taken: vec![false; normals.len()],
        normals,
    };
    // Charts start from the faces that look most squarely along an axis, since most models are built along those.
    let mut seeds: Vec<usize> = (0..triangles.len()).collect();
    seeds.sort_by_cached_key(|&seed| std::cmp::Reverse(cutter.bearings[seed].abs().max_element().to_bits()));
    let mut charts = Vec::new();
    cutter.cut(&seeds, usize::MAX, &mut charts);
    charts
}

impl Cutter<'_> {
    /// Puts each of `seeds` that is not taken in a chart of `most` triangles or fewer.
    fn cut(&mut self, seeds: &[usize], most: usize, charts: &mut Vec<Chart>) {
        for &seed in seeds {
            if self.is_taken[seed] {
                continue;
            }
            let members = self.grow(seed, most);
            let chart = self.flattened(&members, self.bearings[seed]);
            if members.len() > 2 && chart.overlaps() {
                // It winds over itself, as a spiral stair does.
                members.iter().for_each(|&member| self.is_taken[member] = false);
                self.cut(&members, members.len() / 2, charts);
            } else {
                charts.push(chart);
            }
        }
    }

    fn grow(&mut self, seed: usize, most: usize) -> Vec<usize> {
        let (axis, mut members, mut offers) = (self.bearings[seed], Vec::new(), VecDeque::from([seed]));
        let middle = |triangle: usize| (self.fit)(self.model.triangles[triangle].corners[0].position);
        let (start, mut area) = (middle(seed), 0.0);
        while let Some(next) = offers.pop_front().filter(|_| members.len() < most) {
            let fits = self.bearings[next].dot(axis) > WIDEST_BEND && self.normals[next].dot(axis) > STEEPEST_FACE;
            let is_compact = members.len() < FEW
                || self.normals[next].dot(axis) > FLAT
                || area > FULLNESS * start.distance_squared(middle(next));
            if fits && is_compact && !std::mem::replace(&mut self.is_taken[next], true) {
                let [a, b, c] = self.model.triangles[next].corners.map(|corner| (self.fit)(corner.position));
                area += (b - a).cross(c - a).length() / 2.0;
                members.push(next);
                offers.extend(self.joins.neighbors(next));
            }
        }
        members
    }

    /// As seen from outside, and no taller than it is wide.
    fn flattened(&self, members: &[usize], axis: Vec3) -> Chart {
        let right = Vec3::Y.cross(axis).normalize_or(Vec3::X);
        let project = |&member: &usize| {
            let corners = self.model.triangles[member].corners.map(|corner| (self.fit)(corner.position));
            (member, corners.map(|corner| Vec2::new(corner.dot(right), corner.dot(right.cross(axis)))))
        };
        let mut triangles: Vec<_> = members.iter().map(project).collect();
        let boxed = |turn: Vec2| {
            let points = triangles.iter().flat_map(|triangle| triangle.1).map(|point| turn.rotate(point));
            let (low, high) = points.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
            (turn, low, high - low)
        };
        let turns = (0..TURNS).map(|step| Vec2::from_angle(std::f32::consts::FRAC_PI_2 * step as f32 / TURNS as f32));
        let tightest = turns.map(boxed).min_by(|a, b| a.2.element_product().total_cmp(&b.2.element_product()));
        let (turn, _, size) = tightest.expect("there are turns");
        let (turn, low, size) = boxed(if size.y > size.x { turn.perp() } else { turn });
        triangles.iter_mut().flat_map(|triangle| &mut triangle.1).for_each(|point| *point = turn.rotate(*point) - low);
        Chart { triangles, size }
    }
}

impl Chart {
    fn overlaps(&self) -> bool {
        let side = (4 * self.triangles.len().isqrt()).clamp(16, 1024) as u32;
        let in_square = self.triangles.iter().map(|(_, corners)| corners.map(|corner| corner / self.size));
        raster::shared_part(in_square, side) > MOST_SHARED
    }
}
