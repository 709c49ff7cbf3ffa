// The light that the lava emits, in a texture for bloom to blur.

#import flat/site
#import flat/view
#import lib/dispatch
#import lib/lava/surface

@binding(auto) var light: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_light(@builtin(global_invocation_id) id: vec3u) {
    if is_past_the_run(invocation_number(id)) { return; }
    var pixel = top_of_column(invocation_number(id));
    loop {
        if all(pixel < view.size) {
            textureStore(light, pixel, vec4f(surface_at(site_at(pixel)).emitted, 1.0));
        }
        pixel.y++;
        if pixel.y % ROWS_EACH == 0u { break; }
    }
}
