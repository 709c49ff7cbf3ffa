//! `export gltf --triangles`: a tree for a game. Each level of detail is a .glb of its own, which any engine can read.
//! Beside them go the wind's shader for Godot and three.js, and what puts the levels together there.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Bundle, Step};
use crate::{
    error::{Error, Result},
    fractal::{
        Plant, Pose,
        lowpoly::{Bark, Corner, LowPoly, Shelter, Surface},
    },
    frame::Frame,
    output::{
        engines::{Blanks, template},
        glb::Glb,
    },
    render::Renderer,
};

/// For each level of detail: its name in the templates, its share of the budget, and the side of its leaves' texture.
const LEVELS: [(&str, f64, u32); 3] = [("NEAR", 1.0, 2048), ("MIDDLE", 0.4, 1024), ("FAR", 0.2, 1024)];
pub(super) const STEPS: usize = LEVELS.len();
/// The bark's texture is this many times narrower than the leaves'.
const BARK_REDUCTION: u32 = 4;
/// Below a half, so that leaves do not thin out in an engine's mipmaps.
const CUTOFF: f64 = 0.33;
const LEAF_ROUGHNESS: f64 = 0.8;
/// A card's tint cannot shelter its highlights, so they are this faint.
const SPECULAR: (&str, f64) = ("KHR_materials_specular", 0.2);
const TEMPLATES: [(&str, &str); 4] = [
    ("gdshader", template!("wind/godot.gdshader")),
    ("gd", template!("wind/godot.gd")),
    ("tscn", template!("wind/godot.tscn")),
    ("js", template!("wind/three.js")),
];

pub(super) fn check(plant: &Plant, pose: &Pose, budget: usize) -> Result<()> {
    match LowPoly::fewest_triangles(plant, pose) {
        0 => Err(Error::Input("nothing has grown by that frame; pick a later one".into())),
        fewest if fewest > budget => Err(Error::Input(format!(
            "{budget} triangles are too few for this plant; its trunk and a spray for each limb on it take {fewest}"
        ))),
        _ => Ok(()),
    }
}

/// `oak.glb`, then `oak_lod1.glb` and so on.
fn level_path(path: &Path, level: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_lod{level}.glb"));
    if level == 0 { path.to_owned() } else { path.with_file_name(name) }
}

/// Of all the [`files`] but the first.
pub(super) fn other_paths(path: &Path) -> Vec<PathBuf> {
    let levels = (1..LEVELS.len()).map(|level| level_path(path, level));
    levels.chain(TEMPLATES.map(|(extension, _)| path.with_extension(extension))).collect()
}

pub(super) fn files(
    plant: &Plant,
    pose: &Pose,
    budget: usize,
    path: &Path,
    renderer: &mut Renderer,
    step: Step<'_>,
) -> Result<Bundle> {
    let (mut files, bark, shelter) = (Bundle::default(), Bark::of(plant), Shelter::new(plant, pose));
    let name = |path: &Path| PathBuf::from(path.file_name().unwrap_or_default());
    let mut blanks = Blanks::default()
        .code("SHARED", template!("wind/shared.glsl"))
        .numbers("HEIGHT", [plant.height()])
        .numbers("CUTOFF", [CUTOFF])
        .file("SCRIPT", &name(&path.with_extension("gd")))
        .file("SHADER", &name(&path.with_extension("gdshader")));
    for (level, (blank, share, side)) in LEVELS.into_iter().enumerate() {
        step(level)?;
        let (path, model) =
            (level_path(path, level), LowPoly::new(plant, pose, &shelter, (share * budget as f64) as usize, side));
        let bark_maps = renderer.draw_bark(bark, side / BARK_REDUCTION, pose.seed)?;
        files.add_written(&path, |file| glb(&model, bark, &bark_maps)?.write(file))?;
        blanks = blanks.file(blank, &name(&path));
    }
    TEMPLATES.iter().for_each(|(extension, text)| files.add(&path.with_extension(extension), blanks.fill(text)));
    Ok(files)
}

fn glb(
    LowPoly { wood, leaves, atlas }: &LowPoly,
    bark: Bark,
    [bark_color, bark_normal]: &[Frame; 2],
) -> std::io::Result<Glb> {
    let (mut glb, mut primitives) = (Glb::default(), Vec::new());
    let of_bark = json!({ "name": "bark", "pbrMetallicRoughness": { "roughnessFactor": 1.0 - bark.smoothness } });
    let of_leaves = json!({
        "name": "leaves",
        "doubleSided": true,
        "alphaMode": "MASK",
        "alphaCutoff": CUTOFF,
        "pbrMetallicRoughness": { "roughnessFactor": LEAF_ROUGHNESS },
    });
    let both = [(wood, of_bark, bark_color, bark_normal), (leaves, of_leaves, &atlas.albedo, &atlas.normal)];
    for (Surface { corners, triangles }, mut material, color, normal) in
        both.into_iter().filter(|one| !one.0.triangles.is_empty())
    {
        material["pbrMetallicRoughness"]["metallicFactor"] = 0.into();
        material["pbrMetallicRoughness"]["baseColorTexture"] = glb.add_texture(color, true)?;
        material["extensions"] = json!({ SPECULAR.0: { "specularFactor": SPECULAR.1 } });
        glb.name_extension("extensionsUsed", SPECULAR.0);
        material["normalTexture"] = glb.add_texture(normal, false)?;
        let mut attributes =
            glb.add_surface(corners.iter().map(|corner| (corner.position, corner.normal, corner.tangent, corner.uv)));
        attributes["TEXCOORD_1"] = glb.add_vertices(&column(corners, |corner| corner.sway)).into();
        attributes["COLOR_0"] = glb.add_vertices(&column(corners, |corner| corner.tint.min(glam::Vec3::ONE))).into();
        let (indices, material) = (glb.add_triangles(triangles), glb.add("materials", material));
        primitives.push(json!({ "attributes": attributes, "indices": indices, "material": material }));
    }
    let mesh = glb.add("meshes", json!({ "name": "tree", "primitives": primitives }));
    glb.add("nodes", json!({ "name": "tree", "mesh": mesh }));
    Ok(glb)
}

fn column<T>(corners: &[Corner], value: fn(&Corner) -> T) -> Vec<T> {
    corners.iter().map(value).collect()
}
