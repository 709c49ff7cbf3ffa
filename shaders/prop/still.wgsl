// Bakes what does not change in a model's texture. One invocation is one pixel.

#import lib/dispatch
#import lib/lava/rock
#import lib/table
#import prop/chart
#import prop/course
#import prop/rock
#import prop/texels

@binding(auto) var rocks: texture_storage_2d<rgba32uint, write>;
@binding(auto) var bearings: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_still_surface(@builtin(global_invocation_id) id: vec3u) {
    if is_past_the_sheet(id) { return; }
    let texel = texel_at(invocation_number(id));
    open_chart(texel.point.position, texel.point.normal);
    textureStore(rocks, table_texel(invocation_number(id)), pack_rock(rock_on(texel.point, FLAT_SLANT, texel.width)));
    textureStore(bearings, table_texel(invocation_number(id)), pack_bearing(bearing_on(texel.point)));
}
