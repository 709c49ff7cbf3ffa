// Draws the slabs' tops from above, as heights over the lava.

#import world/ground/terrain

// The size of the target.
@binding(auto) var<uniform> texels: vec2f;

struct TopCorner {
    @builtin(position) position: vec4f,
    @location(0) height: f32,
}

@vertex
fn place_top(@location(0) position: vec3f) -> TopCorner {
    // One of these texels can shade many pixels, so all adapters must cover the same ones. They round corners
    // differently, and the coarsest has this many steps in a texel.
    const STEPS = 16.0;
    let steps = STEPS * texels;
    let across = round((position.xz - terrain.corner) / terrain.size * steps) / steps * 2.0 - 1.0;
    let height = above_lava(position);
    return TopCorner(vec4f(across.x, -across.y, height / terrain.ceiling, 1.0), height);
}

@fragment
fn write_tops(corner: TopCorner) -> @location(0) vec4f {
    return vec4f(corner.height);
}
