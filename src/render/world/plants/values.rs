//! The values for `plant.wgsl` and `solids.wgsl`, and the textures that hold them.

use std::sync::Arc;

use glam::{DVec2, UVec2, UVec4, Vec3, Vec4};

use super::table::{Table, Uses};
use crate::{
    error::Result,
    fractal::{self, CARD_SIDE, Card, Forest, NO_FLOOR, Pose, Site, draws, fire, wind},
    gpu::{self, Recorder, Target},
    render::world::stand::Stand,
    shaders::{
        lib::hash,
        world::{
            ground::turf::Woods,
            plants::{
                heat,
                lists::{FIRST_MESH_LIST, TWIGS},
                plant::{self, Plant},
                solids::{self, MAX_CARDS},
            },
        },
    },
};

// The model poses and burns parts on the CPU too, by the same constants.
const _: () = {
    assert!(plant::MAX_DEPTH == fractal::MAX_DEPTH);
    assert!(hash::HASH_X == draws::HASH_X && hash::HASH_Y == draws::HASH_Y && hash::HASH_Z == draws::HASH_Z);
    assert!(heat::BLAZING == fire::BLAZING as f32 && heat::SPENT == fire::SPENT as f32);
    assert!(crate::shaders::world::plants::wind::GUST_LENGTH == wind::GUST_LENGTH as f32);
    assert!(MAX_CARDS == fractal::MAX_CARDS && TWIGS - FIRST_MESH_LIST == fractal::MAX_MESHES + 1);
};

/// The plants at one moment.
pub(in crate::render::world) struct Values {
    plant: Plant,
    is_windy: bool,
    texels: Vec<UVec4>,
    /// The sites of the plants, and those of a forest that does not burn, which never change.
    sites: Vec<Site>,
    lasting: Option<Arc<Forest>>,
    /// For each species, whether it has a stem; and whether there is land.
    stems: Vec<bool>,
    has_land: bool,
    pub(super) uses: Uses,
    pub(in crate::render::world) bounds: Vec<(Vec3, f32)>,
    pub(super) woods: Woods,
}

#[derive(Default)]
pub(in crate::render::world) struct ValuesKept {
    table: gpu::Table,
    sites: gpu::Table,
    lasting: gpu::Derived<Forest, Option<UploadedSites>>,
}

/// A forest's sites and their count, after which of its species had stems, and whether it had land.
type UploadedSites = ((Vec<bool>, bool), wgpu::TextureView, u32);

#[derive(Default)]
pub(super) struct CardsKept {
    pictures: Target,
    held: Option<(Vec<Arc<Card>>, wgpu::TextureView)>,
}

impl Values {
    /// Roots go on into the ground by `footing`. `land` is the color of a forest's ground, if that is drawn.
    pub(super) fn new(stand: &Stand, footing: f64, land: Option<Vec3>) -> Self {
        let mut table = Table::default();
        stand.species.iter().for_each(|(plant, pose)| table.add_plant(plant, pose, footing));
        stand.species.iter().for_each(|(plant, pose)| table.add_stem(plant, pose, footing));
        let land = stand.forest.as_ref().zip(land);
        land.iter().for_each(|(forest, color)| table.add_land(&forest.ground, color.extend(0.0)));
        let (texels, first_root, uses) = table.texels();
        let pose @ Pose { wind, .. } = &stand.species[0].1;
        let plant = Plant {
            tilt: pose.tilt.as_quat().into(),
            seed: pose.seed,
            sag: DVec2::from(pose.sag).as_vec2(),
            spin: DVec2::from(pose.spin).as_vec2(),
            reverse_chance: pose.reverse_chance as f32,
            clock: pose.clock as f32,
            period: pose.period as f32,
            twist: pose.twist as f32,
            heading: wind.heading.as_vec2(),
            gusts: wind.gusts as f32,
            gust_phase: wind.gust_phase() as f32,
            flutter_phase: wind.flutter_phase() as f32,
            kept: pose.season.kept() as f32,
            variation: pose.variation as f32,
            // A forest's land hides what is under it.
            floor: if stand.forest.is_some() { NO_FLOOR } else { pose.floor } as f32,
            sites: 0,
            first_root,
        };
        Self {
            plant,
            is_windy: wind.strength > 0.0,
            texels,
            sites: stand.sites.clone().unwrap_or_default(),
            lasting: stand.forest.clone().filter(|_| stand.sites.is_none()),
            stems: stand.species.iter().map(|(plant, _)| plant.stem().is_some()).collect(),
            has_land: land.is_some(),
            uses,
            bounds: stand.bounds(footing),
            woods: stand.forest.as_deref().map(woods).unwrap_or_default(),
        }
    }

    /// The plants' sites, and then those of their stems and of the land.
    fn all_sites(&self, of_plants: &[Site]) -> Vec<Site> {
        let stems = of_plants.iter().filter(|site| self.stems[usize::from(site.species)]);
        let stems = stems.map(|site| site.with_species(usize::from(site.species) + self.stems.len()));
        let land = self.has_land.then(|| Site::new(Vec3::ZERO, 2 * self.stems.len(), 1.0));
        of_plants.iter().copied().chain(stems).chain(land).collect()
    }
}

impl ValuesKept {
    pub(in crate::render::world) fn upload(
        &mut self,
        recorder: &mut Recorder<'_>,
        values: &Values,
    ) -> Result<plant::Inputs> {
        let mut upload = |of_plants: &[Site]| {
            let sites = values.all_sites(of_plants);
            self.sites.upload(recorder, &sites, 0).map(|texture| (texture, sites.len() as u32))
        };
        let (plant_sites, sites) = match &values.lasting {
            Some(forest) => {
                let (kept, layout) = (self.lasting.get(forest, || Ok(None))?, (values.stems.clone(), values.has_land));
                let (texture, count) = match kept.take().filter(|kept| kept.0 == layout) {
                    Some((_, texture, count)) => (texture, count),
                    None => upload(&forest.sites)?,
                };
                *kept = Some((layout, texture.clone(), count));
                (texture, count)
            }
            None => {
                self.lasting = Default::default();
                upload(&values.sites)?
            }
        };
        let Uses { spins, varies, curves, .. } = values.uses;
        Ok(plant::Inputs {
            spins,
            varies,
            curves,
            is_windy: values.is_windy,
            plant: Plant { sites, ..values.plant },
            plant_table: self.table.upload(recorder, &values.texels, 0)?,
            plant_sites,
        })
    }
}

impl CardsKept {
    pub(super) fn upload(&mut self, recorder: &mut Recorder<'_>, cards: &[Arc<Card>]) -> solids::Inputs {
        self.held.take_if(|(held, _)| !held.iter().map(Arc::as_ptr).eq(cards.iter().map(Arc::as_ptr)));
        let (_, pictures) = self.held.get_or_insert_with(|| {
            let size = if cards.is_empty() { UVec2::ONE } else { CARD_SIDE * UVec2::new(1, MAX_CARDS) };
            let mut bytes: Vec<u8> = cards.iter().flat_map(|card| card.picture.as_raw()).copied().collect();
            bytes.resize(4 * size.element_product() as usize, 0);
            (cards.to_vec(), self.pictures.upload(recorder, size, wgpu::TextureFormat::Rgba8Unorm, &bytes))
        });
        let scale = |number: usize| {
            cards.get(number).map_or(Vec4::ONE, |card| card.color.extend(1.0).max(Vec4::splat(1e-4)).recip())
        };
        solids::Inputs { card_pictures: pictures.clone(), card_scales: std::array::from_fn(scale) }
    }
}

fn woods(&Forest { glades, radius, .. }: &Forest) -> Woods {
    Woods { radius, glade_width: glades.width, glades: glades.share, clearing: glades.clearing(), seed: glades.seed }
}
