//! Writes a scene's data, rather than its pictures.

mod glb;
mod gltf;
mod graph;
mod material;
mod parts;

use std::{io, ops::ControlFlow, path::Path};

use crate::{
    bake::{FrameRange, Progress},
    error::{Error, Result},
    map::Map,
    output::atomic,
    render::Renderer,
    scene::{Prepared, Scene},
};

/// What an [`Export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum ExportKind {
    /// The crack network and each frame's temperatures and radii, as JSON.
    Graph,
    /// Each part of a fractal at one frame, as JSON.
    Parts,
    /// A fractal at one frame, as binary glTF.
    Gltf,
    /// Lava as still textures, with shaders that animate them in three.js and Godot 4. Its path is a folder.
    Material,
}

/// A job that writes a scene's data to a file. Only a material needs an adapter.
#[derive(Debug)]
#[must_use = "an export does nothing until it is written"]
pub struct Export<'a> {
    scene: &'a Scene,
    kind: ExportKind,
    range: FrameRange,
    merged: bool,
    renderer: Option<Renderer>,
}

/// What an export wrote.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// Its size on disk.
    pub bytes: u64,
    /// For a material, about what the clip would take as PNG frames.
    pub flipbook_bytes: Option<u64>,
}

/// No export is larger than this.
const MAX_BYTES: u64 = 2 << 30;

/// Is told how many frames are written, and fails to cancel the export.
type Report<'a> = &'a mut dyn FnMut(usize) -> io::Result<()>;

impl<'a> Export<'a> {
    /// An export of the whole clip; or, for those that hold one frame, of the first in which the plant is full-grown.
    pub fn new(scene: &'a Scene, kind: ExportKind) -> Self {
        Self { scene, kind, range: FrameRange::default(), merged: false, renderer: None }
    }

    /// Exports only these frames.
    pub fn range(mut self, range: FrameRange) -> Self {
        self.range = range;
        self
    }

    /// For glTF: writes one mesh with vertex colors, for engines that ignore instancing.
    pub fn merged(mut self, merged: bool) -> Self {
        self.merged = merged;
        self
    }

    /// For a material: draws with this, rather than on the best adapter.
    pub fn renderer(mut self, renderer: Renderer) -> Self {
        self.renderer = Some(renderer);
        self
    }

    /// Writes the file, whole or not at all.
    pub fn write(self, path: impl AsRef<Path>) -> Result<Exported> {
        self.write_with_progress(path, |_| ControlFlow::Continue(()))
    }

    /// Writes the file, and reports as it goes. To cancel, return [`ControlFlow::Break`].
    pub fn write_with_progress(
        self,
        path: impl AsRef<Path>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Exported> {
        let path = path.as_ref();
        if self.merged && self.kind != ExportKind::Gltf {
            return Err(Error::Input("--merged is only for `gltf`".into()));
        }
        if self.kind == ExportKind::Material {
            return self.write_material(path, progress);
        }
        let indices = self.indices()?;
        self.check_options(path)?;
        let prepared = self.scene.prepare()?;
        let mut write =
            |bytes: u64, remedy: &str, contents: &dyn Fn(&mut dyn io::Write, Report<'_>) -> io::Result<()>| {
                if bytes > MAX_BYTES {
                    let gibibytes = bytes as f64 / f64::from(1 << 30);
                    return Err(Error::Input(format!(
                        "the export would be about {gibibytes:.1} GiB, and 2 GiB is the most; {remedy}"
                    )));
                }
                atomic::create_parent(path)?;
                let mut canceled = false;
                let mut report = |done| {
                    canceled = progress(Progress { done, total: indices.len() }).is_break();
                    if canceled { Err(io::Error::other("canceled")) } else { Ok(()) }
                };
                let written = atomic::replace(path, |file| contents(file, &mut report));
                let size =
                    |()| Exported { bytes: path.metadata().map_or(0, |metadata| metadata.len()), flipbook_bytes: None };
                if canceled { Err(Error::Canceled) } else { written.map(size) }
            };
        let shallower = "lower `fractal.depth`";
        match (self.kind, &prepared) {
            (ExportKind::Graph, Prepared::Lava(scene)) => write(
                graph::size_estimate(scene, indices.len()),
                "choose fewer frames with --range",
                &|file, report| graph::write(file, scene, &indices, report),
            ),
            (ExportKind::Parts, Prepared::Fractal(scene)) => {
                write(parts::size_estimate(scene), shallower, &|file, report| {
                    parts::write(file, scene, indices[0], report)
                })
            }
            (ExportKind::Gltf, Prepared::Fractal(scene)) => {
                write(gltf::size_estimate(scene, self.merged), shallower, &|file, report| {
                    gltf::write(file, scene, indices[0], self.merged, report)
                })
            }
            (_, Prepared::Lava(_)) => Err(Error::Input("a lava scene has no parts; it exports its `graph`".into())),
            (_, Prepared::Fractal(_)) => {
                Err(Error::Input("a fractal has no crack graph; it exports its `parts`, or `gltf`".into()))
            }
        }
    }

    fn write_material(self, folder: &Path, mut progress: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Exported> {
        let (scene, settings) = (self.scene, self.scene.settings());
        let needed = if settings.looped { Map::Albedo } else { Map::Heat };
        let faults = [
            (!settings.has_map(needed), "a material is made from lava, and a floor from the realistic style"),
            (!self.range.is_whole_clip(), "a material holds the whole clip, so it takes no --range"),
            (folder.is_file(), "a material is several files, so its output must be a folder"),
            (
                material::size_estimate(settings) > MAX_BYTES,
                "the material would take over 2 GiB; choose a smaller --size",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|fault| fault.0) {
            return Err(Error::Input(fault.into()));
        }
        scene.prepare()?;
        let mut renderer = self.renderer.map_or_else(Renderer::new, Ok)?;
        let mut report =
            |done| progress(Progress { done, total: material::STEPS as usize }).continue_value().ok_or(Error::Canceled);
        let material = material::Material::new(scene, &mut renderer, &mut report)?;
        let flipbook_bytes = Some(material::flipbook_bytes(scene, &mut renderer)?);
        material.write(folder, &scene.inputs())?;
        Ok(Exported { bytes: material.bytes(), flipbook_bytes })
    }

    fn indices(&self) -> Result<Vec<u32>> {
        let settings = self.scene.settings();
        let indices = self.range.indices(settings.frames)?;
        match indices.len() {
            _ if self.kind == ExportKind::Graph => Ok(indices),
            _ if self.range.is_whole_clip() => {
                Ok(vec![(settings.fractal.growth * f64::from(settings.frames - 1)).ceil() as u32])
            }
            1 => Ok(indices),
            count => Err(Error::Input(format!(
                "this export holds one frame, and the range has {count}; pick one, such as --range 30"
            ))),
        }
    }

    fn check_options(&self, path: &Path) -> Result<()> {
        if self.renderer.is_some() {
            return Err(Error::Input("--adapter is only for `material`".into()));
        }
        let (format, wanted) = if self.kind == ExportKind::Gltf { ("binary glTF", "glb") } else { ("JSON", "json") };
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case(wanted)) {
            return Err(Error::Input(format!(
                "cannot write {}: this export is {format}, so name it .{wanted}",
                path.display()
            )));
        }
        atomic::check_target(path, &self.scene.inputs())
    }
}
