// The lava as linear light, in a texture that later passes filter.

#import flat/site
#import flat/view
#import lib/dispatch
#import lib/lava/surface

// With this it is all the light that leaves the ground. Without, it is what the lava emits, for bloom to blur.
override HAS_REFLECTIONS: bool;

@binding(auto) var light: texture_storage_2d<rgba16float, write>;

fn light_at(pixel: vec2u) -> vec3f {
    var site = site_at(pixel);
    if HAS_REFLECTIONS {
        site = with_glow(site, pixel);
    }
    let surface = surface_at(site);
    return select(surface.emitted, surface.reflected + surface.emitted, HAS_REFLECTIONS);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_light(@builtin(global_invocation_id) id: vec3u) {
    if is_past_the_run(invocation_number(id)) { return; }
    var pixel = top_of_column(invocation_number(id));
    loop {
        if all(pixel < view.size) {
            textureStore(light, pixel, vec4f(light_at(pixel), 1.0));
        }
        pixel.y++;
        if pixel.y % ROWS_EACH == 0u { break; }
    }
}
