//! The solid ground. The CPU carves its slabs for each frame. `above` draws what is needed of it from above: the cracks'
//! fields, its heights, its shadows and the light of its lava. `shade` draws it from the camera.

mod above;
mod cracks;
pub(super) mod floor;
mod shade;

pub(super) use above::{Above, AboveKept};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Quat, Vec2, Vec3};
pub(super) use shade::{Seen, SeenKept};

use crate::{
    frame::Moment,
    lava::{
        Surface,
        debris::Chunk,
        slabs::{CURL_REACH, Carving, Grain, Mesh, Pose, Slab, Slabs},
    },
    render::flat::look,
    scene::{GROUND_SIDE, LavaScene, Prepared},
    shaders::{
        lib::lava::{crack::DENT_RADIUS, crater::CRATER_OPENS, finish, look::Look},
        world::{
            air::dust::Blast,
            ground::{measure::BEDROCK_ID, terrain::Terrain, wall_stuff::FLUNG_RIM},
            lens::Lens,
        },
    },
};
use above::LONGEST_SHADOW;
use cracks::Cracks;

const _: () = assert!(finish::CURL_REACH == CURL_REACH);

/// How far the lava lies below the ground at a thickness of 1, in cell widths.
const LAVA_DEPTH: f64 = 1.0 / 6.0;
/// How deep the base of a cut block is, as a share of its shorter side.
const BASE_DEPTH: f64 = 0.07;
/// Slabs heave half as far at this share of the cracks' reach, or else of the picture's shorter side.
const IMPACT_RADIUS: f64 = 0.42;
/// How far the lips of a fissure rise at a heave of 1, in cell widths.
const FISSURE_LIPS: f32 = 0.045;
/// The most that rock can be above the lava's surface, past what its slab's pose gives, in cell widths.
const HEADROOM: f32 = 0.05;
/// Under a plant, the ground fills about this share of the picture.
const UNDER_PLANT: f32 = 0.55;

/// A `SlabPose` of `spot.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SlabPose {
    rotation: [f32; 4],
    shift: Vec3,
    id: u32,
    freedom: f32,
    age: f32,
    unused: [f32; 2],
}

/// The CPU's share of one frame of the ground.
pub(super) struct Ground {
    pub(super) scene: LavaScene,
    pub(super) terrain: Terrain,
    pub(super) cracks: Cracks,
    look: Look,
    /// About how many of the picture's pixels it fills, which sizes its textures.
    pixels: usize,
    is_pixel_art: bool,
    /// This one, and the next if motion is wanted.
    moments: (Moment, Option<Moment>),
    mesh: Mesh,
    /// The height in the world of its highest corner, which may be on flung debris.
    summit: f32,
    /// For each slab and then each chunk of debris, in this frame and in the next.
    poses: Vec<[SlabPose; 2]>,
}

impl Ground {
    /// `next` is the frame after it, if motion is wanted. `lenses` are for what is to be drawn, and for the whole
    /// picture. Without them, only its light is.
    pub(super) fn new(
        prepared: &Prepared,
        moment: Moment,
        next: Option<&(Prepared, Moment)>,
        lenses: Option<[Lens; 2]>,
    ) -> Option<Self> {
        let scene = prepared.lava()?;
        let pixels = prepared.crop.picture.pixels();
        let (finest, share) =
            if prepared.plant().is_some() { (Grain::Medium, UNDER_PLANT) } else { (Grain::Finest, 1.0) };
        let slabs = scene.slabs(Grain::for_pixels(pixels).min(finest));
        let pixels = (share * pixels as f32) as usize;
        let (look, cracks) = (look::look(scene, moment), Cracks::new(scene, moment, slabs.bounds, pixels));
        let is_pixel_art = is_pixel_art(prepared);
        let mut terrain = terrain(prepared, scene, slabs, moment);
        let (scene, moments) = (scene.clone(), (moment, next.map(|next| next.1)));
        let Some(lenses) = lenses else {
            let (mesh, poses) = Default::default();
            return Some(Self {
                scene,
                terrain,
                cracks,
                look,
                pixels,
                is_pixel_art,
                moments,
                mesh,
                summit: 0.0,
                poses,
            });
        };

        let now = carved(&scene, moment, slabs, &cracks);
        let chunks = look::chunks(&scene, moment);
        let poses = slabs.poses(&now);
        let next_poses = next.and_then(|(next, moment)| {
            let cracks = Cracks::new(next.lava()?, *moment, slabs.bounds, pixels);
            Some(slabs.poses(&carved(next.lava()?, *moment, slabs, &cracks)))
        });
        let Terrain { origin, cell, .. } = terrain;
        let [sees, pictures] = lenses.map(|lens| lens.sight_test());
        let toward_eye = |middle: Vec3, radius: f32| sees(origin + cell * middle, cell * radius);
        let may_shade =
            |middle: Vec3, radius: f32| pictures(origin + cell * middle, cell * (radius + LONGEST_SHADOW)).is_some();
        let mut mesh = slabs.mesh(&now, &poses, toward_eye, may_shade);
        terrain.ceiling += mesh.height();
        if has_outcrops(prepared) {
            slabs.add_outcrops(&mut mesh, &now, |middle, radius| toward_eye(middle, radius).is_some());
        }
        (poses.len() as u32..).zip(&chunks).for_each(|(slab, &chunk)| mesh.add_chunk(chunk, slab, FLUNG_RIM));
        let next_chunks = next.and_then(|(next, moment)| Some(look::chunks(next.lava()?, *moment))).unwrap_or_default();

        let id = |slab: &Slab| slab.plate.map_or(BEDROCK_ID, |plate| scene.model.plate_id(plate));
        let both = poses.iter().zip(next_poses.as_ref().unwrap_or(&poses)).map(|(&now, &next)| [now, next]);
        let flung = |(number, &now): (usize, &Chunk)| {
            (BEDROCK_ID, [now, *next_chunks.get(number).unwrap_or(&now)].map(Pose::of_chunk))
        };
        let pack = |(id, both): (u32, [Pose; 2])| {
            both.map(|Pose { rotation, shift, freedom, age }| SlabPose {
                rotation: Quat::to_array(&rotation),
                shift,
                id,
                freedom,
                age,
                unused: [0.0; 2],
            })
        };
        let poses = slabs.all.iter().map(id).zip(both).chain(chunks.iter().enumerate().map(flung)).map(pack).collect();
        let summit = origin.y + cell * mesh.height();
        Some(Self { scene, terrain, cracks, look, pixels, is_pixel_art, moments, mesh, summit, poses })
    }

    /// Whether the camera is to draw it.
    pub(super) fn is_seen(&self) -> bool {
        !self.poses.is_empty()
    }

    /// What made its crater, if it has one.
    pub(super) fn blast(&self) -> Option<Blast> {
        let Look { impact, crater, blast: age, rock_albedo: albedo, emission, .. } = self.look;
        let impact = impact / self.scene.model.feature_scale as f32;
        look::substance(&self.scene.settings).has_crater.then_some(Blast { impact, crater, age, albedo, emission })
    }

    /// A place of the lava's surface, in the world.
    pub(super) fn on_lava(&self, place: Vec2) -> Vec3 {
        self.terrain.origin + self.terrain.cell * Vec3::new(place.x, -self.terrain.lava_depth, place.y)
    }
}

/// Never under a plant, which has no such style.
fn is_pixel_art(prepared: &Prepared) -> bool {
    prepared.settings().lava.is_pixel_art() && prepared.plant().is_none()
}

/// They are of rock, and would hide a backdrop, or stand where a forest does.
fn has_outcrops(prepared: &Prepared) -> bool {
    let settings = prepared.settings();
    let is_bare_rock = settings.lava.surface == Surface::Rock && !is_pixel_art(prepared);
    is_bare_rock && settings.background.0.is_none() && !settings.has_forest()
}

/// In cell widths.
pub(super) fn lava_depth(scene: &LavaScene) -> f64 {
    LAVA_DEPTH * scene.settings.lava.thickness * scene.model.boldness
}

/// It is centered under the camera's target, or has a plant's foot at the source of its cracks.
fn terrain(
    prepared: &Prepared,
    scene @ LavaScene { settings, model, extent }: &LavaScene,
    slabs: &Slabs,
    moment: Moment,
) -> Terrain {
    let (side, middle, height): (f64, DVec2, f64) = match prepared.plant() {
        Some(_) if prepared.forest().is_some() => (settings.fractal.ground_size, model.foot(), 0.0),
        Some(plant) => (settings.fractal.ground_size, model.foot(), plant.model.ground),
        None => (GROUND_SIDE, extent / 2.0, 0.0),
    };
    let lava_depth = lava_depth(scene) as f32;
    Terrain {
        origin: glam::DVec3::new(-side * middle.x, height, -side * middle.y).as_vec3(),
        cell: (side * model.feature_scale) as f32,
        corner: slabs.bounds[0],
        size: slabs.bounds[1] - slabs.bounds[0],
        lava_depth,
        ceiling: lava_depth + HEADROOM,
        melting: (settings.lava.phases.melting(moment.progress) * settings.lava.melt_extent.sqrt()) as f32,
    }
}

/// What shapes the scene's fine slabs at one moment.
pub(crate) fn carving(scene: &LavaScene, moment: Moment) -> Carving {
    let slabs = scene.slabs(Grain::Fine);
    carved(scene, moment, slabs, &Cracks::new(scene, moment, slabs.bounds, scene.settings.size.pixels()))
}

fn carved(scene: &LavaScene, moment: Moment, slabs: &Slabs, cracks: &Cracks) -> Carving {
    let (params, scale) = (&scene.settings.lava, scene.model.feature_scale);
    let reach = if params.reach > 0.0 { params.reach.min(1.0) } else { 1.0 };
    let look = look::look(scene, moment);
    let heaved_lips = if params.paths.is_empty() { 0.0 } else { FISSURE_LIPS * params.heave as f32 };
    Carving {
        cracking: cracks.at_nodes(&slabs.nodes),
        deepest_rock: DENT_RADIUS,
        front: scene.model.cost_reached(moment.progress) as f32,
        impact: (params.impact.in_world(scene.extent) / scale).as_vec2(),
        impact_radius: (IMPACT_RADIUS * reach / scale) as f32,
        heave: params.heave as f32,
        relief: params.relief as f32 * params.surface.traits().ruggedness,
        crater: if look::substance(&scene.settings).has_crater {
            look.crater * (look.blast / CRATER_OPENS).min(1.0).sqrt()
        } else {
            0.0
        },
        curl: params.relief as f32 * params.surface.traits().curl + heaved_lips,
        tearing: params.surface.traits().tearing,
        undercut: params.surface.traits().undercut,
        rubble: if params.surface == Surface::Rock { params.heave.min(params.relief).min(1.0) as f32 } else { 0.0 },
        hold: look.hold,
        lava_depth: lava_depth(scene) as f32,
        base_depth: (BASE_DEPTH / scale) as f32,
    }
}
