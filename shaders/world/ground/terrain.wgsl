// Where the solid ground lies. *Ground space* has the world's axes, with lengths in cell widths and y = 0 at the top of
// unbroken rock. A *place* is its x and z, which are the flat picture's x and y.

#import lib/bilinear

struct Terrain {
    // Ground space's origin, and a cell width, in the world.
    origin: vec3f,
    cell: f32,
    // The places that the ground's own textures cover.
    corner: vec2f,
    size: vec2f,
    // How far below y = 0 the lava lies, and how far above the lava the highest rock is.
    lava_depth: f32,
    ceiling: f32,
    // How fast rock is melting, from 0 to 1.
    melting: f32,
}

@binding(auto) var<uniform> terrain: Terrain;

fn ground_from_world(point: vec3f) -> vec3f {
    return (point - terrain.origin) / terrain.cell;
}

fn world_from_ground(position: vec3f) -> vec3f {
    return terrain.origin + position * terrain.cell;
}

fn above_lava(position: vec3f) -> f32 {
    return position.y + terrain.lava_depth;
}

fn place_at(uv: vec2f) -> vec2f {
    return terrain.corner + uv * terrain.size;
}

// One of the ground's own textures, which are all seen from above.
fn from_above(picture: texture_2d<f32>, place: vec2f) -> vec4f {
    return filtered(picture, (place - terrain.corner) / terrain.size);
}
