//! Builds a scene's prop, with the model and the texture that it names.

use std::sync::Arc;

use glam::DVec2;

use super::{
    meshes,
    models::read,
    picture,
    prepared::{Built, PropScene},
    schema::is_same_layout,
    settings::Settings,
};
use crate::{
    error::Refusal,
    lava::{Ground, GroundFilter, LavaParams, MeshChoice, View, prop::Prop},
    model::{self, Corner, Model, Texture, Wrap},
};

const MESH: &str = "lava.mesh";

/// It shares as much of `previous` as its keys allow.
pub(super) fn prop(settings: &Arc<Settings>, previous: Option<&PropScene>) -> Result<PropScene, Refusal> {
    let lava = &settings.lava;
    let files = |of: &LavaParams| {
        (of.mesh.clone(), matches!(of.ground, Ground::Picture(_)).then(|| (of.ground.clone(), of.ground_filter)))
    };
    let prop = match previous.filter(|kept| files(&kept.settings.lava) == files(lava)) {
        Some(kept) if kept.settings.seed == settings.seed && is_same_cracks(&kept.settings.lava, lava) => {
            kept.model.clone()
        }
        kept => {
            let model = kept.map_or_else(|| model(lava).map(Arc::new), |kept| Ok(kept.model.model.clone()))?;
            Arc::new(Prop::new(model, lava, settings.seed).map_err(|why| Refusal { key: MESH, why })?)
        }
    };
    if lava.view == View::Uv {
        prop.layout().map_err(|why| Refusal { key: "lava.uvs", why: format!("{why}; set it to `auto`") })?;
    }
    Ok(Built { settings: settings.clone(), model: prop, extent: DVec2::ONE })
}

/// Both views show the same cracks.
fn is_same_cracks(a: &LavaParams, b: &LavaParams) -> bool {
    is_same_layout("lava", &LavaParams { view: b.view, ..a.clone() }, b)
}

fn model(lava: &LavaParams) -> Result<Model, Refusal> {
    let mut model = match &lava.mesh {
        MeshChoice::File(path) => read(MESH, path, meshes::load)?,
        MeshChoice::Golem | MeshChoice::None => model::golem().finished().map_err(|why| Refusal { key: MESH, why })?,
    };
    let (key, Ground::Picture(path)) = ("lava.ground", &lava.ground) else { return Ok(model) };
    if !model.has_uvs() {
        return Err(Refusal { key, why: "a picture cannot lie on a model that has no UVs".into() });
    }
    let (picture, is_sharp) =
        (read(key, path, picture::load_texture)?.into(), lava.ground_filter == GroundFilter::Sharp);
    (model.textures, model.notes) = (vec![Texture { picture, wraps: [Wrap::Repeat; 2], is_sharp }], Vec::new());
    for triangle in &mut model.triangles {
        triangle.texture = Some(0);
        triangle.corners.iter_mut().for_each(|corner| corner.color = Corner::WHITE);
    }
    Ok(model)
}

pub(super) fn notes(PropScene { settings, model: prop, .. }: &PropScene) -> Vec<String> {
    let why_fresh = (settings.lava.view == View::Uv).then(|| prop.layout().ok()?.why_fresh).flatten();
    let unwrapped = why_fresh
        .map(|why| format!("the model is unwrapped afresh, since {why}; the maps fit only the copy with the new UVs"));
    prop.model.notes.iter().cloned().chain(unwrapped).collect()
}
