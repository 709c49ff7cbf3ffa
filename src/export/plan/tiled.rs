//! A map for the Tiled editor, in its JSON format, with a picture of its tiles beside it.
//!
//! The first 16 tiles are walls: bit n of a tile's id is set if it has one on side n, clockwise from the
//! top. A floor tile for each room follows.

use std::path::Path;

use glam::{IVec2, Vec3};
use serde_json::{Value, json};

use crate::{
    color::Rgba,
    error::Result,
    export::Bundle,
    frame::{Frame, PixelFormat, Size},
    grid::{self, Grid, NONE, SIDES},
    plan::{Door, FloorPlan, Room, drawing},
    scene::PlanScene,
};

/// In pixels.
const TILE: i32 = 16;
const WALL: i32 = 2;
const WALL_TILES: i32 = 16;

pub(super) fn add_files(bundle: &mut Bundle, scene: &PlanScene, path: &Path, picture: &Path) -> Result<()> {
    let PlanScene { settings, model: plan, .. } = scene;
    let name = picture.file_name().unwrap_or_default().to_string_lossy();
    let tiles = tile_picture(&drawing::room_colors(plan, &settings.plan), settings.plan.wall_color.rgba());
    bundle.add(path, format!("{}\n", map(plan, &name, &tiles)).into());
    bundle.add_picture(picture, &tiles, true)
}

fn map(plan: &FloorPlan, picture_name: &str, picture: &Frame) -> Value {
    let size = plan.cells.size();
    let tile_layer = |name: &str, gids: Grid| {
        json!({
            "type": "tilelayer",
            "name": name,
            "width": size.x,
            "height": size.y,
            "data": gids.cells,
        })
    };
    let object_layer = |name: &str, objects: Vec<Value>| {
        json!({
            "type": "objectgroup",
            "name": name,
            "draworder": "index",
            "objects": objects,
        })
    };
    let mut layers = [
        tile_layer("floor", plan.cells.map(|room| if room == NONE { 0 } else { 1 + WALL_TILES + room })),
        tile_layer("walls", wall_sides(plan).map(|sides| if sides == 0 { 0 } else { 1 + sides })),
        object_layer("rooms", plan.rooms.iter().map(room).collect()),
        object_layer("doors", plan.doors.iter().chain(&plan.entrances).map(door).collect()),
    ];
    let mut objects = 0;
    for (layer, id) in layers.iter_mut().zip(1..) {
        extend(layer, json!({ "id": id, "x": 0, "y": 0, "opacity": 1, "visible": true }));
        for object in layer.get_mut("objects").and_then(Value::as_array_mut).into_iter().flatten() {
            objects += 1;
            extend(object, json!({ "id": objects, "rotation": 0, "visible": true }));
        }
    }
    json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": size.x, "height": size.y, "tilewidth": TILE, "tileheight": TILE,
        "nextlayerid": layers.len() + 1, "nextobjectid": objects + 1,
        "tilesets": [{
            "firstgid": 1, "name": "plan", "image": picture_name, "imagewidth": picture.width(), "imageheight": picture.height(),
            "tilewidth": TILE, "tileheight": TILE, "margin": 0, "spacing": 0,
            "columns": WALL_TILES, "tilecount": WALL_TILES * picture.height() as i32 / TILE,
        }],
        "layers": layers,
    })
}

fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

/// A Tiled polygon has no holes, so this is the outer ring.
fn room(room: &Room) -> Value {
    let corners = &room.region.rings[0].0;
    let origin = corners[0].at * TILE;
    let points =
        corners.iter().map(|corner| corner.at * TILE - origin).map(|point| json!({ "x": point.x, "y": point.y }));
    json!({
        "name": room.name, "type": "room", "x": origin.x, "y": origin.y, "width": 0, "height": 0,
        "polygon": points.collect::<Value>(),
        "properties": [{ "name": "room", "type": "int", "value": room.region.label }, { "name": "zone", "type": "string", "value": room.zone }],
    })
}

fn door(door: &Door) -> Value {
    let [from, to] = door.ends.map(|end| end * TILE);
    let thickness = (to - from).signum().perp().abs() * WALL;
    let (corner, size) = (from.min(to) - thickness, (to - from).abs() + 2 * thickness);
    let properties = [("room_a", door.rooms[0]), ("room_b", door.rooms[1])]
        .map(|(name, room)| json!({ "name": name, "type": "int", "value": room }));
    json!({
        "name": "",
        "type": "door",
        "x": corner.x,
        "y": corner.y,
        "width": size.x,
        "height": size.y,
        "properties": properties,
    })
}

/// For each cell, a bit for each side that has a wall and no door.
fn wall_sides(plan: &FloorPlan) -> Grid {
    let cells = &plan.cells;
    let has_wall = |cell: IVec2, side: usize| cells[cell] != NONE && cells.label(cell + SIDES[side]) != cells[cell];
    let mut walls =
        Grid::from_fn(cells.size(), |cell| (0..4).map(|side| i32::from(has_wall(cell, side)) << side).sum());
    for [from, to] in plan.doors.iter().chain(&plan.entrances).map(|door| door.ends) {
        let (along, side) = if from.y == to.y { (IVec2::X, 0) } else { (IVec2::Y, 3) };
        for cell in grid::line(from.min(to), from.max(to) - along) {
            for (cell, side) in [(cell, side), (cell + SIDES[side], (side + 2) % 4)] {
                if cells.label(cell) != NONE {
                    walls[cell] &= !(1 << side);
                }
            }
        }
    }
    walls
}

fn tile_picture(floors: &[Vec3], wall: Rgba) -> Frame {
    let size = IVec2::new(WALL_TILES, 1 + floors.len().div_ceil(WALL_TILES as usize) as i32) * TILE;
    let mut frame = Frame::blank(Size(size.as_uvec2().into()), PixelFormat::Rgba8);
    for (pixel, at) in frame.bytes_mut().as_chunks_mut().0.iter_mut().zip(grid::places(size)) {
        let (tile, within) = (at.y / TILE * WALL_TILES + at.x / TILE, at % TILE);
        let to_sides = [within.y, TILE - 1 - within.x, TILE - 1 - within.y, within.x];
        *pixel = match usize::try_from(tile - WALL_TILES) {
            Ok(room) if let Some(&color) = floors.get(room) => {
                Rgba::from_srgb(color * if within.min_element() == 0 { 0.95 } else { 1.0 }).0
            }
            Err(_) if (0..4).any(|side| tile >> side & 1 == 1 && to_sides[side] < WALL) => wall.0,
            _ => Rgba::TRANSPARENT.0,
        };
    }
    frame
}
