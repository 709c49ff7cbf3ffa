//! Where each triangle lies in a texture: by the model's own UVs if a bake can use them, or else by fresh ones.
//!
//! `charts` cuts a model into pieces that lie flat, and `packing` fits those into a square.

mod charts;
mod packing;
pub(crate) mod raster;

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec2, Vec3, Vec4};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Model, Triangle};

/// UVs are tested on a grid of this many texels a side.
const TEST_SIDE: u32 = 1024;
/// A layout may have this share of its texels twice, and this share of its model's area with next to none.
const MOST_SHARED: f32 = 0.005;
const MOST_STARVED: f64 = 0.05;
/// A face is starved if it has less than this much of the texture for each whole model's worth of its area.
const STARVED: f64 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LayoutChoice {
    /// Its own, unless they are missing, overlap, repeat or point into a palette.
    Auto,
    /// Its own, whatever they are. Where they overlap, one face has the texels.
    Own,
    /// New ones.
    Fresh,
}

pub(crate) struct Layout {
    /// For each corner of each triangle: with v running down. Past 0 and 1 the texture repeats.
    pub(crate) uvs: Vec<[Vec2; 3]>,
    /// Likewise, as MikkTSpace has them: the way that u grows, and the sign that turns normal × tangent up the texture.
    pub(crate) tangents: Vec<[Vec4; 3]>,
    /// If the UVs are new, a clause that says why.
    pub(crate) why_fresh: Option<&'static str>,
}

impl Layout {
    /// `fit` brings a position to about the size of 1. The error says why the model's own UVs cannot be used.
    pub(crate) fn new(model: &Model, choice: LayoutChoice, fit: &dyn Fn(Vec3) -> Vec3) -> Result<Self, &'static str> {
        let own = in_first_tile(model);
        let why_fresh = match choice {
            LayoutChoice::Auto => fault(model, &own),
            LayoutChoice::Own if own.iter().all(|&uvs| raster::area(uvs) == 0.0) => {
                return Err("the model has no UVs that cover any of a texture");
            }
            LayoutChoice::Own => None,
            LayoutChoice::Fresh => Some("`lava.uvs` is `fresh`"),
        };
        let uvs = if why_fresh.is_some() { packing::packed(charts::charts(model, fit), own.len()) } else { own };
        let mut mapped = Mapped { model, fit, tangents: vec![[Vec4::ZERO; 3]; uvs.len()], uvs: &uvs };
        bevy_mikktspace::generate_tangents(&mut mapped).map_err(|_| "the model's tangents cannot be found")?;
        Ok(Self { tangents: mapped.tangents, uvs, why_fresh })
    }
}

/// Textures repeat, so UVs that all lie in some other copy of one mean the same.
fn in_first_tile(model: &Model) -> Vec<[Vec2; 3]> {
    let low = model.corners().fold(Vec2::MAX, |low, corner| low.min(corner.uv));
    let high = model.corners().fold(Vec2::MIN, |high, corner| high.max(corner.uv));
    let tile = low.midpoint(high).floor();
    model.triangles.iter().map(|triangle| triangle.uvs().map(|uv| uv - tile)).collect()
}

fn fault(model: &Model, uvs: &[[Vec2; 3]]) -> Option<&'static str> {
    let area = |triangle: &Triangle| triangle.facing().length();
    let whole: f64 = model.triangles.iter().map(area).sum();
    let shares = model.triangles.iter().map(|triangle| area(triangle) / whole);
    let starved = shares.zip(uvs).filter(|&(share, &uvs)| f64::from(raster::area(uvs).abs()) < STARVED * share);
    if !model.has_uvs() {
        Some("it has no UVs")
    } else if starved.map(|(share, _)| share).sum::<f64>() > MOST_STARVED {
        Some("its UVs point into a palette, or leave some faces no room")
    } else if uvs.as_flattened().iter().any(|uv| (uv - 0.5).abs().max_element() > 1.5) {
        Some("its UVs repeat the texture")
    } else if raster::shared_part(uvs.iter().copied(), TEST_SIDE) > MOST_SHARED {
        Some("its UVs overlap")
    } else {
        None
    }
}

struct Mapped<'a> {
    model: &'a Model,
    fit: &'a dyn Fn(Vec3) -> Vec3,
    uvs: &'a [[Vec2; 3]],
    tangents: Vec<[Vec4; 3]>,
}

impl Geometry for Mapped<'_> {
    fn num_faces(&self) -> usize {
        self.uvs.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        (self.fit)(self.model.triangles[face].corners[corner].position).into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.model.triangles[face].corners[corner].normal.into()
    }

    /// Its v runs up.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        [self.uvs[face][corner].x, 1.0 - self.uvs[face][corner].y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let (found, normal) = (Vec4::from(space.unwrap_or_default().tangent_encoded()), self.normal(face, corner));
        let tangent = found.truncate().normalize_or(Vec3::from(normal).any_orthonormal_vector());
        self.tangents[face][corner] = tangent.extend(found.w);
    }
}
