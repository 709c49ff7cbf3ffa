//! What is settled before an export does any work: its frames, its options and its files.

use std::path::Path;

use serde_json::json;

use super::{Export, ExportKind, Plates, impostor, material, plan, plates, tree};
use crate::{
    error::{Error, Result},
    map::Map,
    output::{Claims, OutputParams, Replacing, place},
    scene::{Settings, animation::PROGRESS},
};

impl Export<'_> {
    /// The `[output]` table is for bakes.
    pub(super) fn unused_options(&self) -> Vec<String> {
        let [given, default] = [&self.scene.settings().output, &OutputParams::default()].map(|params| json!(params));
        let changed = given.as_object().into_iter().flatten().filter(|&(key, value)| default[key] != *value);
        let is_flat_story = !self.scene.settings().looped && !self.scene.settings().has_prop();
        let note = |(key, _): (&String, _)| match (key.as_str(), self.kind) {
            ("normal_convention", ExportKind::Material) => Some(
                "a material's normals are +Y, as its shaders expect, whatever `output.normal_convention` says".into(),
            ),
            ("palette" | "dither", ExportKind::Material) if is_flat_story => None,
            _ => self
                .scene
                .is_overridden(&format!("output.{key}"))
                .then(|| format!("`output.{key}` has no effect on an export")),
        };
        changed.filter_map(note).collect()
    }

    pub(super) fn indices(&self) -> Result<Vec<u32>> {
        let settings = self.scene.settings();
        let indices = self.range.indices(settings.frames)?;
        let refuse = |why: String| Err(Error::Input(why));
        match (self.kind, indices.len()) {
            (ExportKind::Graph | ExportKind::Shapes, _) | (ExportKind::Plates, 1..) => Ok(indices),
            (_, 0) => refuse("the range has no frames".into()),
            _ if self.range.is_whole_clip() => Ok(vec![first_full_grown(settings)]),
            (ExportKind::Material, _) => refuse("a material holds the whole clip, so it takes no --range".into()),
            (ExportKind::Plan, _) => refuse("a plan is exported finished, so it takes no --range".into()),
            (_, 1) => Ok(indices),
            (_, count) => {
                refuse(format!("this export holds one frame, and the range has {count}; pick one, such as --range 30"))
            }
        }
    }

    pub(super) fn check_options(&self, path: &Path) -> Result<()> {
        let (kind, settings) = (self.kind, self.scene.settings());
        let is_material = kind == ExportKind::Material;
        let faults = [
            (self.merged && kind != ExportKind::Gltf, "--merged is only for `gltf`"),
            (self.triangles > Some(1_000_000), "--triangles is too many; allowed: up to 1000000"),
            (self.merged && self.is_tree(), "--merged keeps every part, so it cannot go with --triangles"),
            (
                self.triangles.is_some() && !matches!(kind, ExportKind::Gltf | ExportKind::Plates),
                "--triangles is only for `gltf` and `plates`",
            ),
            (
                self.shapes.is_some() && kind != ExportKind::Shapes,
                "--level, --tolerance, --min-area and --grid are only for `shapes`",
            ),
            (self.views.is_some() && kind != ExportKind::Impostor, "--views is only for `impostor`"),
            (
                self.is_tree() && place::is_stream(path),
                "a tree for a game is several files, so its output must be a .glb's path",
            ),
            (
                settings.has_forest() && matches!(kind, ExportKind::Parts | ExportKind::Gltf | ExportKind::Impostor),
                "a forest is not exported; set `forest.count` to 0, or export a species' preset",
            ),
            (
                kind == ExportKind::Impostor && (path.is_file() || place::is_stream(path)),
                "an impostor is several files, so its output must be a folder",
            ),
            (
                is_material && (path.is_file() || place::is_stream(path)),
                "a material is several files, so its output must be a folder",
            ),
            (
                is_material
                    && !settings.has_prop()
                    && !(settings.has_map(Map::Heat) && (!settings.looped || settings.has_map(Map::Albedo))),
                "a material is made from lava with `lava.view` at `top`, and a floor from the realistic style",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|fault| fault.0) {
            return Err(Error::Input(fault.into()));
        }
        if kind == ExportKind::Impostor {
            impostor::Grid::new(self.scene, self.views).map(drop)
        } else {
            self.shapes.unwrap_or_default().check()
        }?;
        let (format, extensions) = kind.format();
        match path.extension() {
            _ if kind.is_folder() => Ok(()),
            Some(given) if !extensions.iter().any(|extension| given.eq_ignore_ascii_case(extension)) => {
                Err(Error::Input(format!(
                    "cannot write {}: this export is {format}, so name it .{}",
                    path.display(),
                    extensions.join(" or .")
                )))
            }
            _ => Ok(()),
        }
    }

    /// It builds the scene's models, so it comes last.
    pub(super) fn check_budget(&self) -> Result<()> {
        let (prepared, indices) = (self.scene.prepare()?, self.indices()?);
        let (still, moment) = prepared.at(indices.first().copied().unwrap_or_default().into());
        match (self.kind, still.plant(), self.triangles) {
            (ExportKind::Plates, _, budget) => {
                Plates::check(self.scene, indices, budget.unwrap_or(plates::USUAL_BUDGET))
            }
            (ExportKind::Gltf, Some(plant), Some(budget)) => {
                tree::check(&plant.model, &plant.model.pose(moment), budget)
            }
            (ExportKind::Impostor, None, _) | (ExportKind::Gltf, None, Some(_)) => Err(self.kind.mismatch(&prepared)),
            _ => Ok(()),
        }
    }

    pub(super) fn claims(&self, path: &Path) -> Result<Claims> {
        let (named, unnamed) = match self.kind {
            ExportKind::Material => (None, material::paths(self.scene.settings(), path)),
            ExportKind::Impostor => (None, impostor::paths(path)),
            _ if self.is_tree() => (Some(path), tree::other_paths(path)),
            _ => (Some(path), plan::picture_path(path).into_iter().collect()),
        };
        let mut claims = Claims::new(self.scene.inputs());
        named.into_iter().try_for_each(|path| claims.add(path, Replacing::Anything))?;
        let replacing = if self.force { Replacing::Anything } else { Replacing::Ours };
        unnamed.iter().try_for_each(|path| claims.add(path, replacing)).map(|()| claims)
    }
}

/// Or the last frame, if there is none such.
fn first_full_grown(settings: &Settings) -> u32 {
    let (last, growth) = (settings.frames - 1, settings.fractal.growth);
    if [PROGRESS, "fractal.growth"].iter().all(|key| settings.track(key).is_none()) {
        return (growth * f64::from(last)).ceil() as u32;
    }
    let growth_at = |index: u32| settings.number_at("fractal.growth", index.into()).unwrap_or(growth);
    (0..last).find(|&index| settings.moment(index).progress >= growth_at(index)).unwrap_or(last)
}
