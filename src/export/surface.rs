//! The maps that a model wears.

use crate::{
    error::Result,
    map::{Layer, Map},
    output::model::Maps,
    render::{Renderer, emissive_energy},
    scene::Prepared,
};

/// As one frame has them.
pub(super) fn surface_maps(renderer: &mut Renderer, prepared: &Prepared, index: u32) -> Result<Maps> {
    let layers = [Map::Albedo, Map::Normal, Map::Orm, Map::Emissive].map(Layer::Map);
    let [albedo, normal, orm, emissive] =
        renderer.draw_layers(prepared, index, &layers)?.try_into().expect("one for each layer");
    Ok(Maps { albedo, normal, orm: Some(orm), emissive: Some((emissive, emissive_energy(prepared.settings()))) })
}
