//! The cards' texture: a few of the plant's own sprays, drawn flat.

use glam::{DVec2, DVec3, Mat3, UVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::sprays::Card;
use crate::{
    color::Rgba,
    fractal::{Foliage, Mesh, Plant, Pose, Solid},
    frame::{Frame, PixelFormat, Size},
    model::raster::cover,
};

/// Swatches along a side.
const COLUMNS: u32 = 4;
/// The share of a swatch's cell that is left clear on each side, for mipmaps.
const MARGIN: f32 = 0.015;
/// A spray of more tips than this is drawn with its subtrees as clumps.
const MOST_TIPS: f64 = 20_000.0;
/// The light of a spray's far side, against its near side's.
const AT_THE_BACK: f32 = 0.62;
/// A flat leaf is lit as if its halves sloped by this much, and the whole faced its card by this much more.
const FOLD: f32 = 0.45;
const FLATTENING: f32 = 0.6;

pub(crate) struct Atlas {
    pub(crate) albedo: Frame,
    /// In tangent space, with +Y up.
    pub(crate) normal: Frame,
}

pub(super) struct Swatch {
    /// Of the card that it was drawn from.
    pub(super) traits: DVec3,
    /// What it shows, from the spray's foot and in units of that card's spread.
    pub(super) bounds: [DVec2; 2],
    /// Where it is in the texture.
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
}

#[derive(Clone, Copy)]
struct Texel {
    nearness: f32,
    color: Vec3,
    normal: Vec3,
}

/// A part in a card's frame.
struct Piece<'a> {
    mesh: Mesh,
    solid: &'a Solid,
    /// Its mesh as it is in its own box.
    unplaced: &'a Mesh,
    color: Vec3,
}

impl Atlas {
    pub(super) fn new(
        plant: &Plant,
        pose: &Pose,
        foliage: &[Foliage],
        cards: &[Card<'_>],
        side: u32,
    ) -> (Self, Vec<Swatch>) {
        let cell = side / COLUMNS;
        let meshes: Vec<_> = plant
            .skeleton
            .kinds
            .iter()
            .zip(foliage)
            .map(|(kind, clump)| [kind.body.mesh(), clump.body.mesh()])
            .collect();
        let draw = |(number, card): (usize, &&Card<'_>)| {
            let pieces =
                card.spray.parts.iter().flat_map(|part| pose.cut(part, MOST_TIPS / card.spray.parts.len() as f64));
            let pieces = pieces.map(|(part, is_cut)| {
                let (kind, is_clump) = (pose.kind(&part), is_cut && !pose.kind(&part).slots.is_empty());
                let Foliage { body, finish, .. } = &foliage[part.kind];
                let (body, finish) = if is_clump { (body, finish) } else { (&kind.body, &plant.finishes[part.kind]) };
                let unplaced = &*meshes[part.kind][usize::from(is_clump)];
                let mut mesh =
                    if kind.rule.is_limb() && !is_clump { pose.limb_mesh(&part) } else { unplaced.placed(&part, body) };
                let (to_card, foot) = (card.axes.transpose().as_mat3(), card.spray.foot.as_vec3());
                for vertex in &mut mesh.vertices {
                    (vertex.position, vertex.normal) = (to_card * (vertex.position - foot), to_card * vertex.normal);
                }
                Piece { mesh, solid: &body.solid, unplaced, color: finish.at(part.index).0 }
            });
            let (texels, bounds) = drawn(&pieces.collect::<Vec<_>>(), cell);
            let corner =
                (UVec2::new(number as u32 % COLUMNS, number as u32 / COLUMNS).as_vec2() + MARGIN) / COLUMNS as f32;
            let (bounds, size) =
                (bounds.map(|end| end.as_dvec2() / card.spread), Vec2::splat((1.0 - 2.0 * MARGIN) / COLUMNS as f32));
            (texels, Swatch { traits: card.traits(), bounds, corner, size })
        };
        let (cells, swatches): (Vec<_>, Vec<_>) = typical(cards).par_iter().enumerate().map(draw).unzip();
        let texel = |at: UVec2| {
            let texels = cells.get((at.y / cell * COLUMNS + at.x / cell) as usize).or(cells.first());
            texels.map_or(Texel::CLEAR, |texels: &Vec<Texel>| texels[(at.y % cell * cell + at.x % cell) as usize])
        };
        let albedo = Frame::of_colors(Size([side; 2]), PixelFormat::Rgba8, |at| {
            let Texel { nearness, color, .. } = texel(at);
            Rgba::of_light(color).with_alpha(if nearness > Texel::CLEAR.nearness { u8::MAX } else { 0 })
        });
        let normal = Frame::of_colors(Size([side / 2; 2]), PixelFormat::Rgb8, |at| {
            let sum: Vec3 =
                [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| texel(2 * at + step).normal).iter().sum();
            Rgba::from_srgb(0.5 + 0.5 * sum.normalize_or(Vec3::Z))
        });
        (Self { albedo, normal }, swatches)
    }
}

impl Texel {
    const CLEAR: Self = Self { nearness: f32::NEG_INFINITY, color: Vec3::ZERO, normal: Vec3::Z };
}

/// The cards that the rest are most like: the medoids of groups with about equal shares of the foliage.
fn typical<'a>(cards: &'a [Card<'a>]) -> Vec<&'a Card<'a>> {
    let mut groups = vec![cards.iter().collect::<Vec<_>>()];
    for split in 0..(COLUMNS * COLUMNS).ilog2() as usize {
        let halve = |mut group: Vec<&'a Card<'a>>| {
            // By proportions and by size, in turn.
            let key = |card: &Card<'_>| card.traits().dot([DVec3::new(1.0, -1.0, 0.0), DVec3::ONE][split % 2]);
            group.sort_by(|a, b| key(a).total_cmp(&key(b)));
            let mut left = group.iter().map(|card| card.area).sum::<f64>() / 2.0;
            let lighter = group
                .iter()
                .take_while(|card| {
                    left -= card.area;
                    left > 0.0
                })
                .count();
            let rest = group.split_off(lighter.max(1).min(group.len()));
            [group, rest]
        };
        groups = groups.into_iter().flat_map(halve).collect();
    }
    let medoid = |group: Vec<&'a Card<'a>>| {
        let mean = group.iter().map(|card| card.area * card.traits()).sum::<DVec3>()
            / group.iter().map(|card| card.area).sum::<f64>();
        group.into_iter().min_by(|a, b| a.traits().distance(mean).total_cmp(&b.traits().distance(mean)))
    };
    groups.into_iter().filter_map(medoid).collect()
}

/// Also returns the corners of what the square shows inside its margin.
fn drawn(pieces: &[Piece<'_>], side: u32) -> (Vec<Texel>, [Vec2; 2]) {
    let points = || pieces.iter().flat_map(|piece| &piece.mesh.vertices).map(|vertex| vertex.position);
    let [low, high] = [Vec3::min, Vec3::max].map(|pick| points().reduce(pick).unwrap_or_default());
    let to_texels = |point: Vec3| {
        let share = (point - low) / (high - low).max(Vec3::splat(1e-9));
        ((MARGIN + (1.0 - 2.0 * MARGIN) * Vec2::new(share.x, 1.0 - share.y)) * side as f32).extend(share.z)
    };
    let mut texels = vec![Texel::CLEAR; (side * side) as usize];
    for Piece { mesh, solid, unplaced, color } in pieces {
        let is_flat = matches!(solid, Solid::Leaf(_) | Solid::Card(_));
        for triangle in &mesh.triangles {
            let corners = triangle.map(|corner| mesh.vertices[corner as usize]);
            let places = corners.map(|corner| to_texels(corner.position));
            cover(places.map(|place| place.xy().as_dvec2()), [UVec2::ZERO, UVec2::splat(side)], |at, weights| {
                let blend = |[a, b, c]: [Vec3; 3]| Mat3::from_cols(a, b, c) * weights.as_vec3();
                let (texel, nearness) = (&mut texels[(at.y * side + at.x) as usize], blend(places).z);
                let on_leaf = || blend(triangle.map(|corner| unplaced.vertices[corner as usize].position)).xy();
                let tint = if let Solid::Card(card) = solid { card.tint_at(on_leaf()) } else { Some(Vec3::ONE) };
                let Some(tint) = tint.filter(|_| nearness > texel.nearness) else { return };
                let mut normal = blend(corners.map(|corner| corner.normal));
                if is_flat {
                    let across = (mesh.vertices[3].position - mesh.vertices[2].position).normalize_or_zero();
                    normal = normal * normal.z.signum() - across * FOLD.copysign(on_leaf().x);
                }
                let light = AT_THE_BACK + (1.0 - AT_THE_BACK) * nearness.sqrt().max(f32::from(pieces.len() == 1));
                *texel = Texel {
                    nearness,
                    color: color * tint * light,
                    normal: (normal + Vec3::Z * FLATTENING).normalize_or(Vec3::Z),
                };
            });
        }
    }
    // Mipmaps mix in the color of what is clear.
    let solid = || texels.iter().filter(|texel| texel.nearness > Texel::CLEAR.nearness);
    let mean = solid().map(|texel| texel.color).sum::<Vec3>() / solid().count().max(1) as f32;
    texels.iter_mut().filter(|texel| texel.nearness == Texel::CLEAR.nearness).for_each(|texel| texel.color = mean);
    (texels, [low.xy(), high.xy()])
}
