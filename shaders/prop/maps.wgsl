// Lights a model's surface in the layout of its texture, and writes each wanted map. One invocation is one pixel.

#import flat/store
#import lib/dispatch
#import lib/lava/crack
#import lib/lava/look
#import lib/lava/material
#import lib/lava/rock
#import lib/lava/surface
#import lib/ramp
#import lib/table
#import post/planes
#import prop/chart
#import prop/course
#import prop/fields
#import prop/site
#import prop/texels

// As `write_still_surface` left them.
@binding(auto) var rocks: texture_2d<u32>;
@binding(auto) var bearings: texture_2d<u32>;

// Far from any face there is plain, cold ground.
fn plain_ground() -> Surface {
    let material = Material(look.rock_albedo, vec3f(0.0, 0.0, 1.0), 1.0, 0.0, 0.0, GROUND_HEIGHT);
    let light = ground_in_daylight(material) * f32(!SHOWS_ONLY_MARKS);
    return Surface(material, light, vec3f(), 0.0, 0.0, vec2f());
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_prop_maps(@builtin(global_invocation_id) id: vec3u) {
    if is_past_the_sheet(id) { return; }
    let pixel = pixel_of(id, sheet.size);
    let center = vec2f(sheet.origin + pixel) + 0.5;
    let number = invocation_number(id);
    let texel = texel_at(number);
    var shaded = Shaded(plain_ground(), vec4f(), vec3f(), center, center / sheet.picture, 0u, vec2f());
    var heat = 0.0;
    if texel.is_used {
        open_chart(texel.point.position, texel.point.normal);
        bearing = unpack_bearing(table_item(bearings, number));
        let site = site_on(unpack_rock(table_item(rocks, number)), fields_on(texel.point, texel.width), texel.width);
        let surface = surface_at(site);
        let lean = from_chart(surface.material.normal.xy) * texel.axes;
        shaded.surface = surface;
        shaded.surface.material.normal = vec3f(lean, surface.material.normal.z);
        shaded.glow = glow_beside(crack_in(site.rock, site.fields));
        shaded.plate = site.rock.plate;
        shaded.motion = surface.lava * from_chart(surface.motion) * texel.axes / texel.span;
        heat = site.fields.heat * site.fields.coverage;
    }
    store_maps(pixel, shaded);
    if (MAPS & HEAT) != 0u {
        store_word(HEAT, pixel, pack2x16unorm(vec2f(heat / MAX_HEAT, 0.0)));
    }
}
