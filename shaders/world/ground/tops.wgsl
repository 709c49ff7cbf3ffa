// Draws the slabs' tops from above, as heights over the lava.

#import world/ground/terrain

struct TopCorner {
    @builtin(position) position: vec4f,
    @location(0) height: f32,
}

@vertex
fn place_top(@location(0) position: vec3f) -> TopCorner {
    let across = (position.xz - terrain.corner) / terrain.size * 2.0 - 1.0;
    let height = above_lava(position);
    return TopCorner(vec4f(across.x, -across.y, height / terrain.ceiling, 1.0), height);
}

@fragment
fn write_tops(corner: TopCorner) -> @location(0) vec4f {
    return vec4f(corner.height);
}
