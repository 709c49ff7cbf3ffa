//! A model as an artist made it: triangles with normals, UVs and colors.
//!
//! `weld` finds how its triangles join, `layout` gives it a place in a texture, and `golem` is the one that is built in.

mod golem;
mod layout;
pub(crate) mod weld;

use std::{path::PathBuf, sync::Arc};

use glam::{DVec3, Vec2, Vec3};
pub(crate) use golem::golem;
use image::{RgbaImage, imageops};
pub(crate) use layout::{Layout, LayoutChoice, raster};
use rayon::prelude::*;

use weld::Welded;

pub(crate) const MAX_TRIANGLES: usize = 2_000_000;
pub(crate) const MAX_TEXTURES: usize = 256;
const LARGEST_TEXTURE: u32 = 4096;
/// The cosine of the sharpest angle between faces that is smoothed over, where a model has no normals.
const CREASE: f32 = 0.7;
/// A corner that more faces share is the tip of a fan, and is left flat.
const MOST_SMOOTHED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub(crate) position: Vec3,
    /// Of any length; zero if the file has none.
    pub(crate) normal: Vec3,
    /// With v running down the texture.
    pub(crate) uv: Vec2,
    /// In sRGB. It is a factor on the texture.
    pub(crate) color: [u8; 4],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Triangle {
    /// Counterclockwise from outside.
    pub(crate) corners: [Corner; 3],
    pub(crate) texture: Option<u16>,
}

#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub(crate) picture: Arc<RgbaImage>,
    /// Along u, and along v.
    pub(crate) wraps: [Wrap; 2],
    /// Whether its pixels stay square.
    pub(crate) is_sharp: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub(crate) triangles: Vec<Triangle>,
    pub(crate) textures: Vec<Texture>,
    /// The files besides its own that it was read from, or lacks.
    pub(crate) companions: Vec<PathBuf>,
    /// What was left out in reading it.
    pub(crate) notes: Vec<String>,
}

impl Texture {
    /// No larger than is kept.
    pub(crate) fn reduced(picture: RgbaImage) -> RgbaImage {
        let (width, height) = (picture.width().min(LARGEST_TEXTURE), picture.height().min(LARGEST_TEXTURE));
        if (width, height) == picture.dimensions() { picture } else { imageops::thumbnail(&picture, width, height) }
    }
}

impl Corner {
    pub(crate) const WHITE: [u8; 4] = [u8::MAX; 4];

    pub(crate) fn at(position: Vec3) -> Self {
        Self { position, normal: Vec3::ZERO, uv: Vec2::ZERO, color: Self::WHITE }
    }
}

impl Triangle {
    /// Its normal, times twice its area. A model may be of any scale, which would be past the range of an `f32`.
    pub(crate) fn facing(&self) -> DVec3 {
        let [a, b, c] = self.corners.map(|corner| corner.position.as_dvec3());
        (b - a).cross(c - a)
    }

    pub(crate) fn uvs(&self) -> [Vec2; 3] {
        self.corners.map(|corner| corner.uv)
    }
}

impl Model {
    /// Without the triangles that have no area, and with a unit normal at every corner. The error says what is wrong.
    pub(crate) fn finished(mut self) -> Result<Self, String> {
        self.triangles.retain(|triangle| triangle.facing() != DVec3::ZERO);
        if self.triangles.is_empty() {
            return Err("it has no faces".into());
        }
        let corners = self.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners);
        corners.for_each(|corner| corner.normal = corner.normal.as_dvec3().normalize_or_zero().as_vec3());
        if self.corners().any(|corner| corner.normal == Vec3::ZERO) {
            self.smooth();
        }
        Ok(self)
    }

    /// Gives each corner with no normal the mean of the faces there that are not across a crease.
    fn smooth(&mut self) {
        let Welded { triangles: nodes, .. } = Welded::new(self);
        let faces: Vec<Vec3> = self.triangles.iter().map(|triangle| triangle.facing().normalize().as_vec3()).collect();
        let mut meeting: Vec<(u32, u32)> =
            (0..).zip(&nodes).flat_map(|(face, nodes)| nodes.map(|node| (node, face))).collect();
        meeting.par_sort_unstable();
        for shared in meeting.chunk_by(|a, b| a.0 == b.0) {
            for &(node, face) in shared {
                let own = faces[face as usize];
                let others = shared.iter().take(if shared.len() > MOST_SMOOTHED { 0 } else { MOST_SMOOTHED });
                let alike = others.map(|other| faces[other.1 as usize]).filter(|other| other.dot(own) > CREASE);
                let normal = alike.sum::<Vec3>().normalize_or(own);
                let corners = self.triangles[face as usize].corners.iter_mut().zip(nodes[face as usize]);
                corners
                    .filter(|(corner, at)| *at == node && corner.normal == Vec3::ZERO)
                    .for_each(|(corner, _)| corner.normal = normal);
            }
        }
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = &Corner> {
        self.triangles.iter().flat_map(|triangle| &triangle.corners)
    }

    /// The low and the high corner of its box.
    pub(crate) fn bounds(&self) -> [DVec3; 2] {
        let widen = |[low, high]: [Vec3; 2], corner: &Corner| [low.min(corner.position), high.max(corner.position)];
        self.corners().fold([Vec3::MAX, Vec3::MIN], widen).map(Vec3::as_dvec3)
    }

    pub(crate) fn has_uvs(&self) -> bool {
        self.corners().any(|corner| corner.uv != self.triangles[0].corners[0].uv)
    }

    /// One gray all over is what programs give a model that nobody has painted.
    pub(crate) fn is_painted(&self) -> bool {
        let [gray, ..] = self.triangles[0].corners[0].color;
        !self.textures.is_empty() || self.corners().any(|corner| corner.color[..3] != [gray; 3])
    }
}
