//! `export plates`: the ground as a .glb, with a node for each plate and one animation that breaks it.
//! It is a cut block whose top is at a height of 0, centered on the origin, in the units of the `3d` view.

mod geometry;
mod materials;
mod tracks;

use std::path::Path;

use glam::{DVec2, Vec3};
use serde_json::json;

use super::{Bundle, Step};
use crate::{
    error::{Error, Result},
    lava::{
        Edge,
        debris::Chunk,
        slabs::{Grain, Pieces, Placement},
    },
    output::glb::Glb,
    render::{self, Renderer},
    scene::{GROUND_SIDE, LavaScene, Prepared, Scene},
};
use geometry::Block;
use materials::Materials;

pub(super) const USUAL_BUDGET: usize = 20_000;
/// A longer clip is looked at this many times.
const MOST_KEYS: usize = 240;
/// Of the animation, for each node in each key.
const KEY_BYTES: u64 = 44;

pub(super) struct Plates {
    prepared: Prepared,
    ground: LavaScene,
    pieces: Pieces,
    /// Each chunk at its largest.
    debris: Vec<Chunk>,
    /// Those of the debris and the lava.
    other_triangles: usize,
    /// The frames that have a key.
    pub(super) indices: Vec<u32>,
}

impl Plates {
    /// With the fewest triangles, if `budget` is less than that.
    pub(super) fn new(scene: &Scene, mut indices: Vec<u32>, budget: usize) -> Result<Self> {
        let prepared = scene.variant(|settings| settings.lava.edge = Edge::Cut)?;
        let ground = prepared.lava().filter(|_| prepared.plant().is_none());
        let ground = ground.ok_or_else(|| super::ExportKind::Plates.mismatch(&prepared))?.clone();
        let (last, stride) = (indices[indices.len() - 1], indices.len().div_ceil(MOST_KEYS));
        indices = indices.into_iter().step_by(stride).filter(|&index| index != last).chain([last]).collect();
        let debris = largest_debris(&prepared, &ground, &indices);
        let other_triangles =
            2 + debris.iter().map(|chunk| chunk.faces().len() * usize::from(chunk.radius > 0.0)).sum::<usize>();
        let pieces = Pieces::new(
            &ground.model,
            ground.slabs(Grain::Fine),
            ground.extent,
            budget.saturating_sub(other_triangles),
        );
        Ok(Self { prepared, ground, pieces, debris, other_triangles, indices })
    }

    /// Finds a fault in the least work.
    pub(super) fn check(scene: &Scene, indices: Vec<u32>, budget: usize) -> Result<()> {
        let Self { pieces, other_triangles, indices, .. } = Self::new(scene, indices, 0)?;
        let fewest = pieces.triangles() + other_triangles;
        if fewest > budget {
            return Err(Error::Input(format!(
                "{budget} triangles are too few for {} plates, which take {fewest}; raise --triangles, or lower `lava.cells`",
                pieces.all.len()
            )));
        }
        super::check_size((pieces.all.len() * indices.len()) as u64 * KEY_BYTES, "lower `lava.cells`")
    }

    pub(super) fn files(&self, scene: &Scene, path: &Path, renderer: &mut Renderer, step: Step<'_>) -> Result<Bundle> {
        let (ground, slabs, last) =
            (&self.ground, self.ground.slabs(Grain::Fine), self.indices[self.indices.len() - 1]);
        let at = |index: u32| {
            let (still, moment) = self.prepared.at(index.into());
            let scene = still.lava().unwrap_or(ground);
            (render::carving(scene, moment), render::debris(scene, moment))
        };
        let (carving, debris) = (at(last).0, &self.debris);
        let mut keys = Vec::new();
        for (done, &index) in self.indices.iter().enumerate() {
            step(done)?;
            let (carving, chunks) = at(index);
            let flung = debris.iter().enumerate().filter(|(_, largest)| largest.radius > 0.0).map(|(at, &largest)| {
                Placement::of_chunk(chunks.get(at).copied().unwrap_or(Chunk { radius: 0.0, ..largest }))
            });
            keys.push(
                self.pieces
                    .placements(slabs, &carving, 1.5 * carving.lava_depth)
                    .into_iter()
                    .chain(flung)
                    .collect::<Vec<_>>(),
            );
        }
        let block = Block::new(&self.pieces, &keys, &carving, (ground.extent / ground.model.feature_scale).as_vec2());
        let cell = (GROUND_SIDE * ground.model.feature_scale) as f32;
        let origin = (DVec2::splat(-GROUND_SIDE / 2.0) * ground.extent).as_vec2();
        keys.iter_mut()
            .flatten()
            .for_each(|placed| placed.position = Vec3::new(origin.x, 0.0, origin.y) + cell * placed.position);

        let (mut glb, mut files) = (Glb::default(), Bundle::default());
        let materials = Materials::add(&mut glb, scene, &block, renderer)?;
        // Godot gives a node whose name ends so a body to walk on.
        let plates = self.pieces.all.iter().enumerate().map(|(number, piece)| {
            let (sides, walls) = (block.walls(piece, true), block.walls(piece, false));
            (
                format!("plate_{number}-col"),
                vec![(block.top(piece), materials.top), (sides, materials.top), (walls, materials.wall)],
            )
        });
        let chunks = debris.iter().filter(|chunk| chunk.radius > 0.0).enumerate();
        let chunks =
            chunks.map(|(number, &chunk)| (format!("debris_{number}"), vec![(block.chunk(chunk), materials.top)]));
        for ((name, surfaces), placed) in plates.chain(chunks).zip(&keys[0]) {
            let mesh = geometry::add_mesh(&mut glb, &surfaces, cell);
            let (position, rotation, scale) =
                (placed.position.to_array(), placed.rotation.to_array(), placed.scale.to_array());
            glb.add(
                "nodes",
                json!({ "name": name, "mesh": mesh, "translation": position, "rotation": rotation, "scale": scale }),
            );
        }
        let mesh = geometry::add_mesh(&mut glb, &[(block.lava(), materials.lava)], cell);
        glb.add("nodes", json!({ "name": "lava", "mesh": mesh }));
        let seconds: Vec<f32> =
            self.indices.iter().map(|index| (f64::from(index - self.indices[0]) / scene.fps()) as f32).collect();
        tracks::add(&mut glb, &seconds, &keys);
        files.add_written(path, |file| glb.write(file))?;
        Ok(files)
    }
}

/// A frame has all of the chunks or, where `lava.debris` is 0, none.
fn largest_debris(prepared: &Prepared, ground: &LavaScene, indices: &[u32]) -> Vec<Chunk> {
    let frames = indices.iter().map(|&index| prepared.at(index.into()));
    let frames = frames.map(|(still, moment)| render::debris(still.lava().unwrap_or(ground), moment));
    let larger = |(kept, now): (Chunk, Chunk)| if kept.radius > now.radius { kept } else { now };
    let merged = |kept: Vec<Chunk>, now: Vec<Chunk>| kept.into_iter().zip(now).map(larger).collect();
    frames.filter(|chunks| !chunks.is_empty()).reduce(merged).unwrap_or_default()
}
