//! The table of `texels.wgsl`: the spot of a prop that each pixel of its texture stands for.
//!
//! Past an island's border, the surface is walked on across the seam. So the padding is what truly lies there, and
//! filtering across a border blends the same values from both sides.

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;

use super::{lines::halves, tables::direction};
use crate::{
    lava::prop::{Hull, Spot},
    model::{Layout, raster, weld::Side},
    render::sections::Section,
    shaders::prop::texels::NO_FACET,
};

/// The padding's width: as a share of the texture's longer side, and the least in pixels.
const PADDING: (f64, f64) = (1.0 / 128.0, 3.0);
const ROWS_PER_TASK: u32 = 64;
/// In pixels. Corners of joined facets that are nearer than this are on one island.
const SAME_PLACE: f64 = 0.01;

type Texel = [u32; 4];

struct Laid<'a> {
    hull: &'a Hull,
    layout: &'a Layout,
    picture: DVec2,
}

/// A facet in the texture. One that crosses an edge is there more than once.
struct Placed {
    facet: usize,
    /// In pixels: from where its UVs put it, and the first and the last row that it then touches.
    shift: DVec2,
    rows: [f32; 2],
}

/// `picture` is the size of the whole texture.
pub(super) fn table(hull: &Hull, layout: &Layout, picture: UVec2, section: Section) -> Vec<Texel> {
    let laid = Laid { hull, layout, picture: picture.as_dvec2() };
    let padding = (PADDING.0 * laid.picture.max_element()).max(PADDING.1);
    let copies = |facet: usize| {
        let uvs = laid.corners(facet).map(|corner| (corner / laid.picture).as_vec2());
        raster::shifts(uvs).map(move |shift| {
            let [a, b, c] = uvs.map(|uv| (uv.y + shift.y) * picture.y as f32);
            Placed { facet, shift: shift.as_dvec2() * picture.as_dvec2(), rows: [a.min(b).min(c), a.max(b).max(c)] }
        })
    };
    let copies: Vec<Placed> = (0..hull.facets.len()).into_par_iter().flat_map_iter(copies).collect();
    let mut texels = vec![[NO_FACET, 0, 0, 0]; section.size.element_product() as usize];
    texels.par_chunks_mut((section.size.x * ROWS_PER_TASK) as usize).enumerate().for_each(|(band, texels)| {
        let low = section.origin + UVec2::Y * band as u32 * ROWS_PER_TASK;
        let bounds = [low, low + UVec2::new(section.size.x, texels.len() as u32 / section.size.x)];
        let [top, bottom] = [f64::from(low.y) - padding, f64::from(bounds[1].y) + padding].map(|row| row as f32);
        laid.fill(texels, bounds, copies.iter().filter(|copy| copy.rows[0] < bottom && copy.rows[1] > top), padding);
    });
    texels
}

impl Laid<'_> {
    /// In pixels.
    fn corners(&self, facet: usize) -> [DVec2; 3] {
        let facet = &self.hull.facets[facet];
        facet.inherit(self.layout.uvs[facet.triangle as usize]).map(|uv| uv.as_dvec2() * self.picture)
    }

    fn tangent(&self, Spot { facet, weights }: Spot) -> Vec4 {
        let facet = &self.hull.facets[facet];
        let [a, b, c] = facet.inherit(self.layout.tangents[facet.triangle as usize]);
        a * weights.x + b * weights.y + c * weights.z
    }

    /// The steps on the hull of one pixel to the right, and of one down. A facet with no area in the texture has none.
    fn steps(&self, facet: usize) -> Option<[Vec3; 2]> {
        let (corners, [a, b, c]) = (self.corners(facet), self.hull.positions(facet));
        let weights_at = raster::weigher(corners)?;
        let step = |weights: Vec3| (b - a) * weights.y + (c - a) * weights.z;
        Some(DVec2::AXES.map(|axis| step(weights_at(corners[0] + axis).as_vec3())))
    }

    fn is_border(&self, side: Side) -> bool {
        let ends = |side: Side| side.corners().map(|corner| self.corners(side.triangle())[corner]);
        self.hull.joins.across(side).map(ends).is_none_or(|[from, to, _]| {
            let [start, end, _] = ends(side);
            (start.distance(to) + end.distance(from)).min(start.distance(from) + end.distance(to)) > SAME_PLACE
        })
    }

    /// `texels` are the rows between two corners, and `facets` are those that come near them.
    fn fill<'a>(
        &self,
        texels: &mut [Texel],
        bounds @ [low, high]: [UVec2; 2],
        facets: impl Iterator<Item = &'a Placed>,
        padding: f64,
    ) {
        let index = |pixel: UVec2| ((pixel.y - low.y) * (high.x - low.x) + pixel.x - low.x) as usize;
        let mut borders = Vec::new();
        for (&Placed { facet, shift, .. }, steps) in
            facets.filter_map(|placed| Some((placed, self.steps(placed.facet)?)))
        {
            let (corners, spans) = (self.corners(facet).map(|corner| corner + shift), spans(steps));
            raster::cover(corners, bounds, |pixel, weights| {
                let spot = Spot { facet, weights: weights.as_vec3() };
                texels[index(pixel)] = texel(spot, self.tangent(spot), spans);
            });
            borders.extend(
                (0..3)
                    .map(|corner| Side::new(facet, corner))
                    .filter(|&side| self.is_border(side))
                    .map(|side| (side, steps, [0, 1].map(|end| corners[side.corners()[end]]))),
            );
        }

        // For each pixel: the square of its distance to the nearest border, which that is, and how far along it.
        let mut nearest = vec![(padding * padding, usize::MAX, 0.0); texels.len()];
        for (number, &(_, _, [from, to])) in borders.iter().enumerate() {
            let (first, last) =
                ((from.min(to) - padding).as_uvec2().max(low), (from.max(to) + padding + 1.0).as_uvec2().min(high));
            let pixels = (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| UVec2::new(x, y)));
            for pixel in pixels.filter(|&pixel| texels[index(pixel)][0] == NO_FACET) {
                let offset = pixel.as_dvec2() + 0.5 - from;
                let share = (offset.dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
                let (distance, best) = (offset.distance_squared((to - from) * share), &mut nearest[index(pixel)]);
                *best = if distance < best.0 { (distance, number, share) } else { *best };
            }
        }
        for (at, (texel, (_, number, share))) in (0..).zip(texels.iter_mut().zip(nearest)) {
            let Some(&(side, steps, [from, to])) = borders.get(number) else { continue };
            let pixel = low + UVec2::new(at % (high.x - low.x), at / (high.x - low.x));
            let weights = DVec3::AXES[side.corners()[0]].lerp(DVec3::AXES[side.corners()[1]], share).as_vec3();
            let beyond = (pixel.as_dvec2() + 0.5 - from.lerp(to, share)).as_vec2();
            *texel = self.beyond(Spot { facet: side.triangle(), weights }, steps, beyond);
        }
    }

    /// So many pixels past a spot on a border. It takes the island's tangent along.
    fn beyond(&self, start: Spot, steps @ [right, down]: [Vec3; 2], pixels: Vec2) -> Texel {
        let (stride, tangent) = (right * pixels.x + down * pixels.y, self.tangent(start));
        let (end, heading) = self.hull.walk(start, stride);
        let [before, after] = [(start, stride.normalize_or_zero()), (end, heading)]
            .map(|(spot, ahead)| [ahead, self.hull.facing(spot.facet).normalize_or_zero().cross(ahead)]);
        let carried = after[0] * before[0].dot(tangent.truncate()) + after[1] * before[1].dot(tangent.truncate());
        texel(end, carried.normalize_or(tangent.truncate()).extend(tangent.w), spans(steps))
    }
}

fn spans(steps: [Vec3; 2]) -> u32 {
    const LONGEST: f32 = 100.0;
    halves(steps.map(|step| step.length().min(LONGEST)).into())
}

fn texel(Spot { facet, weights }: Spot, tangent: Vec4, spans: u32) -> Texel {
    let shares = [weights.y, weights.z].map(|share| (share * f32::from(u16::MAX)).round() as u16);
    [facet as u32, bytemuck::cast(shares), direction(tangent.truncate()) | u32::from(tangent.w < 0.0) << 31, spans]
}
