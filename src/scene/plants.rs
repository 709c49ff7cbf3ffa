//! Builds a scene's plant and its forest, with the files and the presets that they name.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::Arc,
};

use super::{
    Scene, meshes,
    models::read,
    picture,
    presets::Preset,
    settings::{Kind, Settings},
};
use crate::{
    error::{Refusal, suggest},
    fractal::{
        Blade, Forest, FractalParams, MAX_CARDS, MAX_MESHES, MAX_SPECIES, Plant, Rule, RuleShape, ShapeChoice, Solid,
        Undergrowth, stone,
    },
};

const RULES: &str = "fractal.rules";
const SPECIES: &str = "forest.species";
/// What a forest calls the scene's own plant.
pub(super) const OWN: &str = "own";

pub(super) fn plant(params: &FractalParams, seed: u64) -> Result<Plant, Refusal> {
    let keys = if params.rules.is_empty() { ["fractal.branch_shape", "fractal.leaf_shape"] } else { [RULES; 2] };
    let mut files = HashMap::new();
    let rules = params.rules_in_force();
    let solids = rules.iter().zip(keys.into_iter().cycle()).map(|(rule, key)| solid(key, rule, params, &mut files));
    let solids = solids.collect::<Result<_, _>>()?;
    let meshes = files.values().filter(|solid| matches!(solid, Solid::Mesh(_))).count();
    if meshes > MAX_MESHES as usize || files.len() - meshes > MAX_CARDS as usize {
        let why =
            format!("they name {} files, and {MAX_MESHES} meshes and {MAX_CARDS} pictures are the most", files.len());
        return Err(Refusal { key: RULES, why });
    }
    check_meshes(RULES, &rules)?;
    Plant::new(params, seed, solids).map_err(|why| Refusal { key: RULES, why })
}

fn check_meshes(key: &'static str, rules: &[Rule]) -> Result<(), Refusal> {
    let meshes: HashSet<_> = rules.iter().filter(|rule| rule.is_mesh()).map(|rule| rule.shape.to_string()).collect();
    let why = || format!("that makes {} meshes, of which `stone` is one, and {MAX_MESHES} is the most", meshes.len());
    if meshes.len() > MAX_MESHES as usize { Err(Refusal { key, why: why() }) } else { Ok(()) }
}

/// The scene's own plant can change while its forest is kept.
pub(super) fn check_room_for_stones(forest: &Forest, settings: &Settings) -> Result<(), Refusal> {
    let is_strewn = settings.forest.undergrowth > 0.0 && !settings.fractal.burns;
    if !is_strewn || forest.species.iter().all(Option::is_some) {
        return Ok(());
    }
    let mut rules = settings.fractal.rules_in_force();
    rules.push(Rule { shape: RuleShape::Stone, ..Rule::default() });
    check_meshes("forest.undergrowth", &rules)
}

/// `lod` changes from frame to frame, and from one edit to the next, while the plant is kept.
pub(super) fn check_crowding(plant: &Plant, settings: &Settings) -> Result<(), Refusal> {
    let finest = settings.extremes().map(|still| still.fractal.lod).fold(f64::INFINITY, f64::min);
    if settings.fractal.rules.is_empty() {
        Ok(())
    } else {
        plant.check_crowding(finest).map_err(|why| Refusal { key: RULES, why })
    }
}

/// `files` are those that have been read already.
fn solid(
    key: &'static str,
    rule: &Rule,
    params: &FractalParams,
    files: &mut HashMap<PathBuf, Solid>,
) -> Result<Solid, Refusal> {
    let (path, is_mesh) = match &rule.shape {
        RuleShape::None => return Ok(Solid::None),
        RuleShape::Stone => return Ok(Solid::Mesh(stone())),
        RuleShape::Solid(ShapeChoice::Sphere) => return Ok(Solid::Sphere),
        RuleShape::Solid(ShapeChoice::Cube) => return Ok(Solid::Cube),
        RuleShape::Solid(ShapeChoice::Limb) => return Ok(Solid::Limb(Default::default())),
        RuleShape::Solid(ShapeChoice::Leaf) => {
            return Ok(Solid::Leaf(Blade { belly: rule.belly, teeth: rule.teeth, cut: rule.cut }));
        }
        RuleShape::Solid(ShapeChoice::Mesh(path)) => (path, true),
        RuleShape::Picture(path) => (path, false),
    };
    if !files.contains_key(path) {
        let loaded = match is_mesh {
            true => Solid::Mesh(Arc::new(read(key, path, |path| meshes::load_part(path, params.mesh_anchor))?)),
            false => Solid::Card(Arc::new(read(key, path, picture::load_card)?)),
        };
        files.insert(path.clone(), loaded);
    }
    Ok(files[path].clone())
}

pub(super) fn forest(Settings { forest, fractal, seed, .. }: &Settings) -> Result<Forest, Refusal> {
    if forest.species.len() > MAX_SPECIES {
        return Err(Refusal {
            key: SPECIES,
            why: format!("it has {} species, and {MAX_SPECIES} is the most", forest.species.len()),
        });
    }
    let named = |(name, &share): (&String, &f64)| Ok((species(name, *seed)?, share));
    let species = if forest.species.is_empty() {
        vec![(None, 1.0)]
    } else {
        forest.species.iter().map(named).collect::<Result<_, _>>()?
    };
    let mut made = Forest::new(forest, species, *seed, fractal.burns);
    if forest.undergrowth > 0.0 && !fractal.burns {
        for kind in &Undergrowth::kinds() {
            made.strew(kind, plant(&kind.params(), *seed)?, forest.undergrowth as f32);
        }
    }
    Ok(made)
}

/// None for the scene's own plant.
fn species(name: &str, seed: u64) -> Result<Option<Plant>, Refusal> {
    let plant_of = |name: &str| {
        let Settings { kind, fractal, forest, .. } = Scene::preset(name).ok()?.settings;
        (kind == Kind::Fractal && forest.count == 0 && !fractal.burns).then_some(fractal)
    };
    match plant_of(name) {
        _ if name.eq_ignore_ascii_case(OWN) => Ok(None),
        Some(params) => plant(&params, seed).map(Some),
        None => {
            let names = Preset::names().filter(|name| plant_of(name).is_some()).chain([OWN]);
            Err(Refusal { key: SPECIES, why: format!("`{name}` is no plant; {}", suggest(name, names)) })
        }
    }
}
