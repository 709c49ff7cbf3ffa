//! `export impostor`: a plant seen from a grid of directions over the sky, and shaders that blend the nearest three.

use std::path::{Path, PathBuf};

use glam::{DVec2, DVec3, UVec2, Vec3};
use serde_json::json;

use super::{Bundle, Step};
use crate::{
    color::Rgba,
    error::{Error, Result},
    fractal::lowpoly::Shelter,
    frame::{Frame, PixelFormat, Size},
    look::{Camera, Projection, Viewpoint},
    map::{Layer, Map},
    output::{
        OutputParams,
        engines::{Blanks, godot_import, template},
    },
    render::{Delivery, Prep, Renderer},
    scene::Scene,
};

const MAPS: [&str; 3] = ["albedo.png", "normal.png", "depth.png"];
const FACTS_NAME: &str = "impostor.json";
const TEMPLATES: [(&str, &str); 3] = [
    ("impostor.gdshader", template!("impostor/godot.gdshader")),
    ("impostor.tscn", template!("impostor/godot.tscn")),
    ("impostor.js", template!("impostor/three.js")),
];
const USUAL: Grid = Grid { views: 16, side: 2048 };
const VIEWS: std::ops::RangeInclusive<u32> = 2..=64;
const SIDES: std::ops::RangeInclusive<u32> = 64..=8192;
const LEAST_CELL: u32 = 8;
/// In radii of the plant: how far off the camera stands.
const DISTANCE: f64 = 3.0;
const CUTOFF: f64 = 0.45;
/// At this size a leaf's own normal is noise, so it is given this much of the crown's.
const CROWN_NORMAL: f32 = 0.4;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    views: u32,
    side: u32,
}

impl Grid {
    /// A scene's size is that of its pictures, so the maps take it only if it was given for this export.
    pub(super) fn new(scene: &Scene, views: Option<u32>) -> Result<Self> {
        let Size([width, height]) =
            if scene.is_overridden("size") { scene.settings().size } else { Size([USUAL.side; 2]) };
        let views = views.unwrap_or(USUAL.views);
        let why = match () {
            () if !VIEWS.contains(&views) => {
                format!("an impostor cannot have {views} views a side; allowed: {VIEWS:?}")
            }
            () if width != height || !SIDES.contains(&width) => {
                format!("an impostor's maps cannot be {width}x{height}; allowed: a square with a side of {SIDES:?}")
            }
            () if !width.is_multiple_of(views) || width / views < LEAST_CELL => {
                format!(
                    "a side of {width} does not divide into {views} views of {LEAST_CELL} pixels or more; change --size or --views"
                )
            }
            () => return Ok(Self { views, side: width }),
        };
        Err(Error::Input(why.replace("..=", " to ")))
    }

    pub(super) fn steps(self) -> usize {
        (self.views * self.views) as usize
    }

    fn cell(self, number: usize) -> UVec2 {
        UVec2::new(number as u32 % self.views, number as u32 / self.views)
    }

    /// Toward the camera. The shader's `way_of_cell` is its twin.
    fn way(self, number: usize) -> DVec3 {
        let turned = 2.0 * self.cell(number).as_dvec2() / f64::from(self.views - 1) - 1.0;
        let level = DVec2::new(turned.x - turned.y, turned.x + turned.y) / 2.0;
        DVec3::new(level.x, 1.0 - level.abs().element_sum(), level.y).normalize()
    }
}

pub(super) fn paths(folder: &Path) -> Vec<PathBuf> {
    let names = MAPS.into_iter().chain(TEMPLATES.map(|template| template.0)).chain([FACTS_NAME]);
    let imports = MAPS.iter().filter_map(|name| Some(godot_import(&folder.join(name))?.0));
    names.map(|name| folder.join(name)).chain(imports).collect()
}

pub(super) fn files(
    scene: &Scene,
    index: u32,
    grid: Grid,
    folder: &Path,
    renderer: &mut Renderer,
    step: Step<'_>,
) -> Result<Bundle> {
    let cell = grid.side / grid.views;
    let alone = scene.variant(|settings| {
        settings
            .tracks
            .retain(|key, _| !["camera.", "post.", "wind.", "background"].iter().any(|table| key.starts_with(table)));
        (settings.size, settings.background.0, settings.output) =
            (Size([cell; 2]), Some(Rgba::TRANSPARENT), OutputParams::default());
        (settings.wind.strength, settings.fractal.burns, settings.post) = (0.0, false, Default::default());
    })?;
    let still = alone.at(index.into()).0;
    let plant = still.plant().ok_or_else(|| super::ExportKind::Impostor.mismatch(&alone))?;
    let ((center, radius), shelter) = (plant.model.bounding_ball(), Shelter::new(&plant.model, &plant.pose(index)));
    let eye = |number: usize| center + grid.way(number) * DISTANCE * radius;
    let camera = |number: usize| Camera {
        projection: Projection::Orthographic,
        fov: 2.0 * libm::atan(1.0 / DISTANCE).to_degrees(),
        target: center.to_array().into(),
        position: eye(number).to_array().into(),
        ..Camera::default()
    };

    let (layers, tuning) =
        ([Layer::Map(Map::Albedo), Layer::Map(Map::Normal), Layer::Exact(Map::Depth)], renderer.gpu.tuning);
    let preps =
        (0..grid.steps()).map(|number| Prep::new(&alone.seen_by(camera(number)), index, &layers, tuning).into());
    let mut maps = [PixelFormat::Rgba8, PixelFormat::Rgb8, PixelFormat::Gray16]
        .map(|format| Frame::blank(Size([grid.side; 2]), format));
    let mut number = 0;
    renderer.draw_all(preps, Delivery::Pixels, |drawn| {
        let view = View { viewpoint: Viewpoint::new(eye(number), -grid.way(number)), radius, shelter: &shelter };
        maps.iter_mut()
            .zip(view.maps(&drawn.finish()))
            .for_each(|(map, view)| map.paste(grid.cell(number) * cell, &view));
        number += 1;
        step(number)
    })?;

    let mut files = Bundle::default();
    MAPS.iter().zip(&maps).try_for_each(|(name, map)| files.add_texture(&folder.join(name), map, *name == MAPS[0]))?;
    let blanks = Blanks::default()
        .code("SHARED", template!("impostor/shared.glsl"))
        .numbers("VIEWS", [grid.views])
        .numbers("CENTER", center.to_array())
        .numbers("RADIUS", [radius])
        .numbers("CUTOFF", [CUTOFF])
        .numbers("BOX", [center - radius, DVec3::splat(2.0 * radius)].map(|corner| corner.to_array()).concat());
    TEMPLATES.iter().for_each(|(name, text)| files.add(&folder.join(name), blanks.fill(text)));
    let facts =
        json!({ "version": 1, "kind": "impostor", "views": grid.views, "center": center.to_array(), "radius": radius });
    files.add(&folder.join(FACTS_NAME), format!("{facts:#}\n").into());
    Ok(files)
}

struct View<'a> {
    viewpoint: Viewpoint,
    radius: f64,
    shelter: &'a Shelter,
}

impl View<'_> {
    /// From its albedo, normals and exact depth.
    fn maps(&self, frames: &[Frame]) -> [Frame; 3] {
        let size = Size([frames[0].width(); 2]);
        let depths = filled(
            frames[2].to_floats().iter().map(|depth| depth[0]).collect(),
            size.width() as usize,
            (DISTANCE * self.radius) as f32,
        );
        let number = |at: UVec2| (at.y * size.width() + at.x) as usize;
        let openness = |at: UVec2| {
            let across = (2.0 * (at.as_dvec2() + 0.5) / f64::from(size.width()) - 1.0) * self.radius;
            let Viewpoint { eye, view_from_world } = self.viewpoint;
            self.shelter.at((eye + view_from_world.transpose() * across.extend(depths[number(at)].into())).as_vec3())
        };
        let albedo = Frame::of_colors(size, PixelFormat::Rgba8, |at| {
            let own = frames[0].color_at(at);
            Rgba::of_light(own.with_alpha(u8::MAX).to_floats(true).truncate() * openness(at).light).with_alpha(own.0[3])
        });
        let normal = Frame::of_colors(size, PixelFormat::Rgb8, |at| {
            let own = 2.0 * frames[1].color_at(at).to_floats(false).truncate() - 1.0;
            Rgba::from_srgb(0.5 + 0.5 * own.lerp(openness(at).outward, CROWN_NORMAL).normalize_or(Vec3::Y))
        });
        let mut depth = Frame::blank(size, PixelFormat::Gray16);
        for (bytes, &far) in depth.bytes_mut().as_chunks_mut().0.iter_mut().zip(&depths) {
            *bytes = (((f64::from(far) / self.radius - DISTANCE + 1.0) / 2.0 * 65_535.0).round() as u16).to_be_bytes();
        }
        [albedo, normal, depth]
    }
}

/// Where nothing is, depth eases from that of what is near to `middle`, so that a shader's steps land well.
fn filled(depths: Vec<f32>, width: usize, middle: f32) -> Vec<f32> {
    const PASSES: usize = 6;
    let mut eased: Vec<f32> = depths.iter().map(|&depth| if depth < Map::FAR { depth } else { middle }).collect();
    let inner = (width..depths.len() - width).filter(|&at| depths[at] >= Map::FAR);
    for at in std::iter::repeat_n(inner.clone().chain(inner.rev()), PASSES / 2).flatten() {
        eased[at] = (eased[at - 1] + eased[at + 1] + eased[at - width] + eased[at + width]) / 4.0;
    }
    eased
}
