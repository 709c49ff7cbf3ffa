// Lights the surface once, and writes each wanted map from it.

#import flat/debris
#import flat/dust
#import flat/pixel_art
#import flat/site
#import flat/store
#import flat/view
#import lib/dispatch
#import lib/lava/pattern
#import post/backdrop

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_maps(@builtin(global_invocation_id) id: vec3u) {
    if is_past_the_run(invocation_number(id)) { return; }
    var pixel = top_of_column(invocation_number(id));
    loop {
        var site = with_glow(site_at(pixel), pixel);
        site.is_overlay = HAS_BACKDROP;
        let center = vec2f(pixel) + 0.5;
        let surface = with_debris(styled_surface(site), site);
        let dust = dust_over(site);
        let motion = motion_under_dust(surface, site, dust.a) * domain.scale / view.pixel;
        let whole = view.origin + center;
        let shaded = Shaded(surface, dust, site.glow, whole, picture_uv(center), site.rock.plate, motion);
        store_maps(pixel, shaded);
        pixel.y++;
        if pixel.y % ROWS_EACH == 0u { break; }
    }
}
