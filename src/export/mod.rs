//! Writes a scene's data, rather than its pictures.

mod bundle;
mod checks;
mod gltf;
mod graph;
mod impostor;
mod kind;
mod material;
mod parts;
mod plan;
mod plates;
mod shapes;
mod surface;
mod tree;

use std::{
    io,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use crate::{
    bake::{FrameRange, Progress},
    error::{Error, Result},
    map::Map,
    output::{Claims, atomic},
    render::Renderer,
    scene::Scene,
};
use bundle::Bundle;
pub use kind::ExportKind;
use plates::Plates;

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
    views: Option<u32>,
    triangles: Option<usize>,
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

/// The same, for work that is not written as it goes.
type Step<'a> = &'a mut dyn FnMut(usize) -> Result<()>;

impl<'a> Export<'a> {
    /// An export of the whole clip; or, for those that hold one frame, of the first in which the plant is full-grown.
    pub fn new(scene: &'a Scene, kind: ExportKind) -> Self {
        Self {
            scene,
            kind,
            range: FrameRange::default(),
            merged: false,
            force: false,
            shapes: None,
            views: None,
            triangles: None,
            renderer: None,
        }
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

    /// For an impostor: its views along a side. The default is 16.
    pub fn views(mut self, views: u32) -> Self {
        self.views = Some(views);
        self
    }

    /// For glTF: writes a tree for a game, of this many triangles at most. For plates: the most that they may have, which
    /// is otherwise 20,000.
    pub fn triangles(mut self, budget: u32) -> Self {
        self.triangles = Some(budget as usize);
        self
    }

    /// Whether it draws, and so needs a [`Renderer`].
    pub fn needs_renderer(&self) -> bool {
        self.kind.needs_renderer() || self.is_tree()
    }

    fn is_tree(&self) -> bool {
        self.kind == ExportKind::Gltf && self.triangles.is_some()
    }

    /// Draws with this, rather than on the best adapter, if it [draws at all](Self::needs_renderer).
    pub fn renderer(mut self, renderer: &'a mut Renderer) -> Self {
        self.renderer = Some(renderer);
        self
    }

    /// Finds any fault in the scene, the range or the options, with no adapter and without writing.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<()> {
        self.indices()?;
        self.check_options(path.as_ref())?;
        self.claims(path.as_ref())?;
        self.check_budget()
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
        let budget = self.triangles.unwrap_or(plates::USUAL_BUDGET);
        let plates =
            (self.kind == ExportKind::Plates).then(|| Plates::new(scene, indices.clone(), budget)).transpose()?;
        let total = match self.kind {
            ExportKind::Material => material::STEPS as usize,
            ExportKind::Impostor => impostor::Grid::new(scene, self.views)?.steps(),
            _ if self.is_tree() => tree::STEPS,
            _ => plates.as_ref().map_or(indices.len(), |plates| plates.indices.len()),
        };
        let mut step = |done| progress(Progress { done, total }).continue_value().ok_or(Error::Canceled);
        let report: Report<'_> = &mut |done| step(done).map_err(io::Error::other);

        let (mut own_renderer, mut flipbook_bytes) = (None, None);
        let given = self.renderer.take();
        let renderer = || given.map_or_else(|| Renderer::new().map(|renderer| own_renderer.insert(renderer)), Ok);
        let (shallower, claims) = ("lower `fractal.depth`", self.claims(path)?);
        let has_heat = prepared.settings().has_map(Map::Heat);
        let first = indices.first().copied().unwrap_or_default();
        let [still, last] = [first, self.scene.frames() - 1].map(|index| prepared.at(index.into()).0);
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
            ExportKind::Parts if let Some(scene) = still.plant() => {
                check_size(parts::size_estimate(scene), shallower)?;
                stream(&mut |file| parts::write(file, scene, first, report))
            }
            ExportKind::Gltf if let Some((plant, budget)) = still.plant().zip(self.triangles) => tree::files(
                &plant.model,
                &plant.model.pose(still.settings().moment(first)),
                budget,
                path,
                renderer()?,
                &mut step,
            )?
            .write(&claims),
            ExportKind::Impostor => {
                let grid = impostor::Grid::new(scene, self.views)?;
                impostor::files(scene, first, grid, path, renderer()?, &mut step)?.write(&claims)
            }
            ExportKind::Plates if let Some(plates) = plates => {
                plates.files(scene, path, renderer()?, &mut step)?.write(&claims)
            }
            ExportKind::Gltf if let Some(scene) = still.plant() => {
                check_size(gltf::size_estimate(scene, self.merged), shallower)?;
                stream(&mut |file| gltf::write(file, scene, first, self.merged, report))
            }
            ExportKind::Plan if let Some(scene) = last.plan() => plan::files(scene, path)?.write(&claims),
            ExportKind::Material if has_heat => {
                check_size(material::size_estimate(prepared.settings()), "choose a smaller --size")?;
                let renderer = renderer()?;
                let files = material::files(scene, path, renderer, &mut step)?;
                flipbook_bytes = Some(material::flipbook_bytes(scene, renderer)?);
                files.write(&claims)
            }
            _ => Err(self.kind.mismatch(&prepared)),
        }?;
        let mut notes = [scene.notes()?, self.unused_options()].concat();
        if self.kind == ExportKind::Material {
            notes.extend(material::notes(prepared.settings()));
        }
        Ok(Exported { outputs, bytes, flipbook_bytes, notes })
    }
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
