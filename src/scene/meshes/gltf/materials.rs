//! A material's base color and its texture.

use glam::{Affine2, Vec2, Vec3};
use gltf::json::{
    self, Index,
    texture::{Info, MagFilter, WrappingMode},
    validation::Checked::Valid,
};

use super::document::{Document, fetch};
use crate::{model::Wrap, scene::meshes::Shelf};

const MAX_TEXTURE_MEBIBYTES: u64 = 256;
const WEBP: &str = "EXT_texture_webp";

#[derive(Clone, Copy)]
pub(super) struct Material {
    /// In linear light.
    pub(super) color: Vec3,
    pub(super) texture: Option<u16>,
    /// The set of UVs that it reads, and how it moves them.
    pub(super) set: u32,
    pub(super) transform: Affine2,
}

impl Material {
    pub(super) const PLAIN: Self = Self { color: Vec3::ONE, texture: None, set: 0, transform: Affine2::IDENTITY };
}

impl Document<'_> {
    pub(super) fn material(&self, index: Index<json::Material>, shelf: &mut Shelf) -> Result<Material, String> {
        let material = self.get(index)?;
        let usual = &material.pbr_metallic_roughness;
        let (factor, info) = match material.extensions.as_ref().and_then(|all| all.pbr_specular_glossiness.as_ref()) {
            Some(older) => (older.diffuse_factor.0, &older.diffuse_texture),
            None => (usual.base_color_factor.0, &usual.base_color_texture),
        };
        let plain = Material { color: Vec3::from_slice(&factor), ..Material::PLAIN };
        let Some(info) = info else { return Ok(plain) };
        let textured = Material { texture: self.texture(info, shelf)?, set: info.tex_coord, ..plain };
        let Some(moved) = info.extensions.as_ref().and_then(|all| all.texture_transform.as_ref()) else {
            return Ok(textured);
        };
        // Its rotation is counterclockwise with v down.
        let (sine, cosine) = libm::sincosf(moved.rotation.0);
        let [across, down] = [Vec2::new(cosine, -sine) * moved.scale.0[0], Vec2::new(sine, cosine) * moved.scale.0[1]];
        let transform = Affine2::from_cols(across, down, moved.offset.0.into());
        Ok(Material { transform, set: moved.tex_coord.unwrap_or(info.tex_coord), ..textured })
    }

    fn texture(&self, info: &Info, shelf: &mut Shelf) -> Result<Option<u16>, String> {
        let texture = self.get(info.index)?;
        let sampler = texture.sampler.map(|sampler| self.get(sampler)).transpose()?.cloned().unwrap_or_default();
        let wraps = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let as_webp = texture.extensions.as_ref().and_then(|all| all.others.get(WEBP)?["source"].as_u64());
        let source = as_webp.map_or(texture.source, |index| Index::new(index as u32));
        let image = self.root.get(source);
        let name = match image.and_then(|image| image.uri.as_ref()).filter(|uri| !uri.starts_with("data:")) {
            Some(uri) => format!("`{uri}`"),
            None => format!("number {}", info.index),
        };
        let bytes = |shelf: &mut Shelf| match image.map(|image| (image.buffer_view, &image.uri)) {
            Some((Some(view), _)) => Ok(self.view(view)?.0.to_vec()),
            Some((_, Some(uri))) => fetch(uri, MAX_TEXTURE_MEBIBYTES, shelf),
            _ => Err("it has no PNG, JPEG or WebP picture".into()),
        };
        Ok(shelf.texture(&name, (wraps, sampler.mag_filter == Some(Valid(MagFilter::Nearest))), bytes))
    }
}
