// Gathers what is known of a point of a model, for `surface_at`. Lengths are in cell widths.

#import lib/color
#import lib/curves
#import lib/lava/crack
#import lib/lava/look
#import lib/lava/material
#import lib/lava/rock
#import lib/lava/surface
#import lib/ramp

// Whether the model has colors of its own; and whether a backdrop takes the place of what no crack has marked.
override IS_PAINTED: bool;
override SHOWS_ONLY_MARKS: bool;

// A painted model is as it was made until a crack comes near. There it roughens, and lava chars it.
fn weathered(intact: Rock, crack: Crack) -> Rock {
    // Beside a closed crack, and for each unit of a crack's radius, up to the most.
    const REACH = vec3f(0.025, 2.0, 0.2);
    const CHARRED = vec3f(0.018, 0.017, 0.017) * MAX_TINT;
    const BROWNED = vec3f(0.42, 0.36, 0.32);
    if !IS_PAINTED { return intact; }
    let reach = min(REACH.x + REACH.y * crack.radius, REACH.z) * (1.15 - 0.6 * intact.strength + 0.25 * intact.height);
    let marked = has_opened(crack) * falling(-crack.opening, reach);
    let burned = saturate(look.scorch * marked);
    var rock = intact;
    rock.tint *= mix(vec3f(1.0), BROWNED, rising(burned, 0.4));
    rock.tint = mix(rock.tint, CHARRED * exp2(intact.height), smoothstep(0.1, 0.7, burned));
    rock.lean *= marked;
    rock.veins *= marked;
    rock.height = mix(0.33, intact.height, marked);
    rock.tilt = vec2f();
    return rock;
}

// A flat picture blurs the lava's light. Here it is reckoned from the nearest crack alone.
fn glow_beside(crack: Crack) -> vec3f {
    const HALF_FILLING = 0.4;
    let share = (1.0 - fading(crack.radius, HALF_FILLING)) * cube(crack.nearness);
    return incandescence(MEAN_WARMTH * crack.temperature, look.emission) * share;
}

fn site_on(rock: Rock, fields: Fields, pixel: f32) -> Site {
    // The glow's light is exaggerated for dark rock, and would bleach anything that is paler than this.
    const DARK = 0.09;
    const SIDELONG = 0.6;
    let crack = crack_in(rock, fields);
    var site: Site;
    site.pixel = pixel;
    site.rock = weathered(rock, crack);
    site.fields = fields;
    site.glow = glow_beside(crack) * (DARK / max(brightest(albedo_of(site.rock)), DARK));
    site.toward_glow = SIDELONG * crack.toward * rising(-crack.opening, crack.radius + 1e-4);
    site.is_overlay = SHOWS_ONLY_MARKS;
    site.shows = ANYTHING;
    return site;
}
