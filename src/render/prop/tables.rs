//! What is uploaded once for a prop.

use glam::Vec3;
use rayon::prelude::*;

use super::{lines, paint};
use crate::{
    error::Result,
    gpu::{Recorder, Table},
    lava::prop::Prop,
    model::{MAX_TEXTURES, raster},
    shaders::prop::hull::{self, TRACT_BITS},
};

const _: () = assert!(MAX_TEXTURES < 1 << (u32::BITS - TRACT_BITS));

pub(super) struct Tables {
    pub(super) hull: hull::Inputs,
    pub(super) joints: wgpu::TextureView,
    pub(super) courses: wgpu::TextureView,
    pub(super) paints: wgpu::TextureView,
    pub(super) is_painted: bool,
}

/// As `unpack_direction` reads it.
pub(super) fn direction(unit: Vec3) -> u32 {
    let [x, y, z] = (unit * 511.0).round().as_ivec3().to_array().map(|axis| axis.cast_unsigned() & 1023);
    x | y << 10 | z << 20
}

impl Tables {
    pub(super) fn new(recorder: &mut Recorder<'_>, prop: &Prop) -> Result<Self> {
        let mut upload = |texels: Vec<[u32; 4]>| Table::default().upload(recorder, &texels, 0);
        let (courses, paints) = rayon::join(|| lines::courses(prop), || paint::table(&prop.model.textures));
        Ok(Self {
            hull: hull::Inputs { nodes: upload(nodes(prop))?, hull_facets: upload(facets(prop))? },
            joints: upload(lines::joints(prop))?,
            courses: upload(courses)?,
            paints: upload(paints)?,
            is_painted: prop.model.is_painted(),
        })
    }
}

fn nodes(prop: &Prop) -> Vec<[u32; 4]> {
    let texels = prop.hull.nodes.iter().zip(&prop.openness).map(|(node, &openness)| {
        let [x, y, z] = node.position.to_array().map(f32::to_bits);
        [x, y, z, lines::signed_bytes(node.normal.extend(openness))]
    });
    texels.collect()
}

fn facets(prop: &Prop) -> Vec<[u32; 4]> {
    let texels = |index: usize| {
        let facet = &prop.hull.facets[index];
        let (triangle, [a, b, c]) = (&prop.model.triangles[facet.triangle as usize], facet.nodes);
        let texture = triangle.texture.map_or(0, |texture| u32::from(texture) + 1);
        let normals = facet.inherit(triangle.corners.map(|corner| corner.normal)).map(direction);
        let uvs = facet.inherit(triangle.uvs());
        let density = 2.0 * raster::area(uvs).abs() / prop.hull.facing(index).length().max(f32::MIN_POSITIVE);
        let colors = facet.inherit(triangle.corners.map(|corner| Vec3::from_slice(&corner.color.map(f32::from))));
        let levels = colors.into_iter().flat_map(|color| (color * (127.0 / 255.0)).round().to_array());
        let colors = levels.rev().fold(0, |word: u64, level| word << 7 | level as u64);
        let uvs: [u32; 6] = bytemuck::cast(uvs);
        [
            [a, b, c, prop.tracts.of_facets[index] | texture << TRACT_BITS],
            [normals[0], normals[1], normals[2], density.to_bits()],
            [uvs[0], uvs[1], uvs[2], uvs[3]],
            [uvs[4], uvs[5], colors as u32, (colors >> 32) as u32],
        ]
    };
    (0..prop.hull.facets.len()).into_par_iter().map(texels).collect::<Vec<_>>().into_flattened()
}
