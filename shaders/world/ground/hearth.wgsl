// The *hearth*: a small picture of the ground from above, with the light of its lava, and in alpha the height of its
// rock over the lava. Sharp and blurred, it lights the walls, the smoke and a plant. One invocation is one texel.

#import lib/curves
#import lib/dispatch
#import lib/lava/look
#import lib/ramp
#import world/ground/pool
#import world/ground/terrain

// As `write_tops` drew them.
@binding(auto) var tops: texture_2d<f32>;
@binding(auto) var embers_and_rock: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_hearth(@builtin(global_invocation_id) id: vec3u) {
    const SHARPNESS = 0.55;
    let size = textureDimensions(embers_and_rock);
    let texel = pixel_of(id, size);
    if texel.y >= size.y { return; }
    let place = place_at((vec2f(texel) + 0.5) / vec2f(size));
    let pixel = terrain.size.x / f32(size.x);
    // Light rises steeply with heat, so that of the mean heat would leave a streaked river dark.
    let pool = pool_at(place, SHARPNESS * pixel);
    let from_middle = pool.channel.radius - pool.channel.depth;
    let is_inner = all(texel > vec2u()) && all(texel + 1u < size);
    let cover = line_coverage(from_middle, pool.channel.radius, pixel) * f32(is_inner);
    let light = incandescence(pool.heat, look.emission) * cover;
    textureStore(embers_and_rock, texel, vec4f(light, from_above(tops, place).x));
}
