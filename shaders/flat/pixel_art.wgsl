// Flat ground as pixel art. Lengths are in cell widths.

#import lib/lava/crack
#import lib/lava/material
#import lib/lava/pixel_art
#import lib/lava/pixel_rock
#import lib/lava/surface

fn drawn_surface(site: Site) -> Surface {
    let distance = site.rock.crack_distance / site.pixel;
    let along_normal = distance * max(abs(site.rock.chip_lean.x), abs(site.rock.chip_lean.y));
    let radius = select(0.0, site.fields.depth / site.pixel + along_normal, site.fields.depth > -0.9 * DENT_RADIUS);
    let pixel = drawn(Sketch(site.place, site.pixel, site.rock, distance, radius, site.fields.temperature));

    var surface: Surface;
    surface.material.albedo = pixel.albedo;
    surface.material.normal = normalize(vec3f(pixel.lean, 1.0));
    surface.material.openness = 1.0;
    surface.material.height = select(GROUND_HEIGHT, LAVA_HEIGHT, pixel.in_crack);
    surface.alpha = f32(pixel.is_marked);
    surface.reflected = pixel.reflected * select(1.0, surface.alpha, site.is_overlay);
    surface.emitted = pixel.emitted;
    surface.lava = f32(pixel.in_crack);
    surface.motion = pixel.motion;
    return surface;
}

fn styled_surface(site: Site) -> Surface {
    if IS_PIXEL_ART {
        return drawn_surface(site);
    }
    return surface_at(site);
}
