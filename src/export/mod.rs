//! Writes a scene's data, rather than its pictures.

mod bundle;
mod gltf;
mod graph;
mod material;
mod parts;
mod plan;
mod shapes;

use std::{
    io,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use serde_json::json;

use crate::{
    bake::{FrameRange, Progress},
    error::{Error, Result},
    map::Map,
    output::{Claims, OutputParams, Replacing, atomic, place},
    render::Renderer,
    scene::{Prepared, Scene, Settings, animation::PROGRESS},
};
use bundle::Bundle;

/// What an [`Export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportKind {
    /// The crack network and each frame's temperatures and radii, as JSON.
    Graph,
    /// Each part of a fractal at one frame, as JSON.
    Parts,
    /// A finished floor plan: as JSON, a labeled .svg, or a .tmj map for Tiled.
    Plan,
    /// Polygons round the lava in each frame, and when each cell of a coarse grid turns to lava, as JSON.
    Shapes,
    /// A fractal at one frame, as binary glTF.
    Gltf,
    /// Lava as still textures, with shaders that animate them in three.js and Godot 4. Its path is a folder.
    Material,
}

impl ExportKind {
    /// Whether it draws, and so needs a [`Renderer`].
    pub fn needs_renderer(self) -> bool {
        matches!(self, Self::Shapes | Self::Material)
    }

    /// Its format in words, and the extensions that its file may have.
    fn format(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Plan => ("JSON, SVG or a Tiled map", plan::EXTENSIONS),
            Self::Gltf => ("binary glTF", &["glb"]),
            _ => ("JSON", &["json"]),
        }
    }
}

/// A job that writes a scene's data to a file.
#[derive(Debug)]
#[must_use = "an export does nothing until it is run"]
pub struct Export<'a> {
    scene: &'a Scene,
    kind: ExportKind,
    range: FrameRange,
    merged: bool,
    force: bool,
    shapes: Option<shapes::Options>,
    renderer: Option<&'a mut Renderer>,
}

/// What an export wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// Each file.
    pub outputs: Vec<PathBuf>,
    /// Their size.
    pub bytes: u64,
    /// For a material, about what the clip would take as PNG frames.
    pub flipbook_bytes: Option<u64>,
    /// What could not be done as the scene asks, such as a wanted neighbor that was not met.
    pub notes: Vec<String>,
}

/// No export is larger than this.
const MAX_BYTES: u64 = 2 << 30;

/// Is told how many steps are done, and fails to cancel the export. An [`Error`] inside comes back out as it is.
type Report<'a> = &'a mut dyn FnMut(usize) -> io::Result<()>;

impl<'a> Export<'a> {
    /// An export of the whole clip; or, for those that hold one frame, of the first in which the plant is full-grown.
    pub fn new(scene: &'a Scene, kind: ExportKind) -> Self {
        Self { scene, kind, range: FrameRange::default(), merged: false, force: false, shapes: None, renderer: None }
    }

    /// Exports only these frames.
    pub fn range(mut self, range: FrameRange) -> Self {
        self.range = range;
        self
    }

    /// Replaces files that Emberwood did not write, even those whose names were not given, such as a material's.
    /// Without it they are an error. An input is never replaced.
    pub fn force(mut self, force: bool) -> Self {
        self.force = force;
        self
    }

    /// For glTF: writes one mesh with vertex colors, for engines that ignore instancing.
    pub fn merged(mut self, merged: bool) -> Self {
        self.merged = merged;
        self
    }

    /// For shapes: the heat, from 0 to 3, above which a pixel is lava. The default is 0.5.
    pub fn level(mut self, level: f64) -> Self {
        self.shapes.get_or_insert_default().level = level;
        self
    }

    /// For shapes: how far, in pixels, a polygon may stray from the pixels' outline. The default is 1.5.
    pub fn tolerance(mut self, pixels: f64) -> Self {
        self.shapes.get_or_insert_default().tolerance = pixels;
        self
    }

    /// For shapes: leaves out islands and holes of fewer pixels than this. The default is 0.
    pub fn min_area(mut self, pixels: u32) -> Self {
        self.shapes.get_or_insert_default().min_area = pixels;
        self
    }

    /// For shapes: the coarse grid's cells along the picture's shorter side. The default is 16.
    pub fn grid(mut self, cells: u32) -> Self {
        self.shapes.get_or_insert_default().cells = cells;
        self
    }

    /// Draws with this, rather than on the best adapter, if the kind [draws at all](ExportKind::needs_renderer).
    pub fn renderer(mut self, renderer: &'a mut Renderer) -> Self {
        self.renderer = Some(renderer);
        self
    }

    /// Finds any fault in the scene, the range or the options, with no adapter and without writing.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<()> {
        self.indices()?;
        self.check_options(path.as_ref())?;
        self.claims(path.as_ref())?;
        self.scene.prepare().map(drop)
    }

    /// Writes the file, whole or not at all; or with the path `-`, writes to standard output.
    pub fn run(self, path: impl AsRef<Path>) -> Result<Exported> {
        self.run_with_progress(path, |_| ControlFlow::Continue(()))
    }

    /// Writes the file, and reports as it goes. To cancel, return [`ControlFlow::Break`].
    pub fn run_with_progress(
        mut self,
        path: impl AsRef<Path>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Exported> {
        self.check(&path)?;
        let laid_out = (self.kind == ExportKind::Material && self.scene.settings().has_prop())
            .then(|| self.scene.in_uv_view())
            .transpose()?;
        let scene = laid_out.as_ref().unwrap_or(self.scene);
        let (path, indices, prepared) = (path.as_ref(), self.indices()?, scene.prepare()?);
        let total = if self.kind == ExportKind::Material { material::STEPS as usize } else { indices.len() };
        let mut step = |done| progress(Progress { done, total }).continue_value().ok_or(Error::Canceled);
        let report: Report<'_> = &mut |done| step(done).map_err(io::Error::other);

        let (mut own_renderer, mut flipbook_bytes) = (None, None);
        let given = self.renderer.take();
        let renderer = || given.map_or_else(|| Renderer::new().map(|renderer| own_renderer.insert(renderer)), Ok);
        let (shallower, claims) = ("lower `fractal.depth`", self.claims(path)?);
        let has_heat = prepared.settings().has_map(Map::Heat);
        let [still, last] = [indices[0], self.scene.frames() - 1].map(|index| prepared.at(index.into()).0);
        let stream = |contents: &mut dyn FnMut(&mut dyn io::Write) -> io::Result<()>| stream(&claims, path, contents);
        let (outputs, bytes) = match self.kind {
            ExportKind::Graph if let Some(lava) = prepared.lava() => {
                check_size(graph::size_estimate(lava, indices.len()), "choose fewer frames with --range")?;
                stream(&mut |file| graph::write(file, lava, &indices, report))
            }
            ExportKind::Shapes if has_heat => {
                let (renderer, options) = (renderer()?, self.shapes.unwrap_or_default());
                stream(&mut |file| shapes::write(file, &prepared, renderer, options, &indices, report))
            }
            ExportKind::Parts | ExportKind::Gltf if prepared.forest().is_some() => Err(Error::Input(
                "a forest is not exported; set `forest.count` to 0, or export a species' preset".into(),
            )),
            ExportKind::Parts if let Some(scene) = still.plant() => {
                check_size(parts::size_estimate(scene), shallower)?;
                stream(&mut |file| parts::write(file, scene, indices[0], report))
            }
            ExportKind::Gltf if let Some(scene) = still.plant() => {
                check_size(gltf::size_estimate(scene, self.merged), shallower)?;
                stream(&mut |file| gltf::write(file, scene, indices[0], self.merged, report))
            }
            ExportKind::Plan if let Some(scene) = last.plan() => plan::files(scene, path)?.write(&claims),
            ExportKind::Material if has_heat => {
                check_size(material::size_estimate(prepared.settings()), "choose a smaller --size")?;
                let renderer = renderer()?;
                let files = material::files(scene, path, renderer, &mut step)?;
                flipbook_bytes = Some(material::flipbook_bytes(scene, renderer)?);
                files.write(&claims)
            }
            _ => Err(mismatch(self.kind, &prepared)),
        }?;
        let mut notes = [scene.notes()?, self.unused_options()].concat();
        if self.kind == ExportKind::Material {
            notes.extend(material::notes(prepared.settings()));
        }
        Ok(Exported { outputs, bytes, flipbook_bytes, notes })
    }

    /// The `[output]` table is for bakes.
    fn unused_options(&self) -> Vec<String> {
        let [given, default] = [&self.scene.settings().output, &OutputParams::default()].map(|params| json!(params));
        let changed = given.as_object().into_iter().flatten().filter(|&(key, value)| default[key] != *value);
        let note = |(key, _): (&String, _)| match (key.as_str(), self.kind) {
            ("normal_convention", ExportKind::Material) => Some(
                "a material's normals are +Y, as its shaders expect, whatever `output.normal_convention` says".into(),
            ),
            _ => self
                .scene
                .is_overridden(&format!("output.{key}"))
                .then(|| format!("`output.{key}` has no effect on an export")),
        };
        changed.filter_map(note).collect()
    }

    fn indices(&self) -> Result<Vec<u32>> {
        let settings = self.scene.settings();
        let indices = self.range.indices(settings.frames)?;
        let refuse = |why: String| Err(Error::Input(why));
        match (self.kind, indices.len()) {
            (ExportKind::Graph | ExportKind::Shapes, _) => Ok(indices),
            _ if self.range.is_whole_clip() => Ok(vec![first_full_grown(settings)]),
            (ExportKind::Material, _) => refuse("a material holds the whole clip, so it takes no --range".into()),
            (ExportKind::Plan, _) => refuse("a plan is exported finished, so it takes no --range".into()),
            (_, 1) => Ok(indices),
            (_, count) => {
                refuse(format!("this export holds one frame, and the range has {count}; pick one, such as --range 30"))
            }
        }
    }

    fn check_options(&self, path: &Path) -> Result<()> {
        let (kind, settings) = (self.kind, self.scene.settings());
        let is_material = kind == ExportKind::Material;
        let faults = [
            (self.merged && kind != ExportKind::Gltf, "--merged is only for `gltf`"),
            (
                self.shapes.is_some() && kind != ExportKind::Shapes,
                "--level, --tolerance, --min-area and --grid are only for `shapes`",
            ),
            (
                is_material && (path.is_file() || place::is_stream(path)),
                "a material is several files, so its output must be a folder",
            ),
            (
                is_material
                    && !settings.has_prop()
                    && !settings.has_map(if settings.looped { Map::Albedo } else { Map::Heat }),
                "a material is made from lava, and a floor from the realistic style",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|fault| fault.0) {
            return Err(Error::Input(fault.into()));
        }
        self.shapes.unwrap_or_default().check()?;
        let (format, extensions) = kind.format();
        match path.extension() {
            _ if is_material => Ok(()),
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

    fn claims(&self, path: &Path) -> Result<Claims> {
        let (named, unnamed) = match self.kind {
            ExportKind::Material => (None, material::paths(self.scene.settings(), path)),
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

fn check_size(bytes: u64, remedy: &str) -> Result<()> {
    let gibibytes = bytes as f64 / f64::from(1 << 30);
    let too_large =
        || Error::Input(format!("the export would be about {gibibytes:.1} GiB, and 2 GiB is the most; {remedy}"));
    (bytes <= MAX_BYTES).then_some(()).ok_or_else(too_large)
}

/// Writes a file as it is made. Returns its path and its size.
fn stream(
    claims: &Claims,
    path: &Path,
    contents: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
) -> Result<(Vec<PathBuf>, u64)> {
    let (_held, mut bytes) = (claims.hold()?, 0);
    match atomic::replace(path, |file| contents(&mut Counted(file, &mut bytes))) {
        Err(Error::Write { path, source }) => Err(source.downcast().unwrap_or_else(Error::writing(&path))),
        result => result.map(|()| (vec![path.to_owned()], bytes)),
    }
}

/// A stream has no size to ask for afterward.
struct Counted<'a>(&'a mut dyn io::Write, &'a mut u64);

impl io::Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| *self.1 += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn mismatch(kind: ExportKind, prepared: &Prepared) -> Error {
    let lacks = match kind {
        ExportKind::Graph => "crack graph",
        ExportKind::Parts | ExportKind::Gltf => "parts",
        ExportKind::Plan => "floor plan",
        ExportKind::Shapes | ExportKind::Material => "heat map",
    };
    Error::Input(format!("this scene has no {lacks}; {}", prepared.settings().subject().exports()))
}
