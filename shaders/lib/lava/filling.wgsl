// What lies in a crack that has no lava: water, or a dry bed. Lengths are in cell widths, `shore` is the distance
// to the nearest plate, and `radius` is the crack's.

#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/current
#import lib/lava/flow
#import lib/lava/look
#import lib/lava/pattern
#import lib/lava/substance

struct Filling {
    albedo: vec3f,
    // The downhill direction, scaled by the slope.
    lean: vec2f,
    // From 0 for dull to 1 for glass.
    gloss: f32,
}

// The lean of the waves that spread from a crater. `wobble` is a noise.
fn rings_at(place: vec2f, wobble: f32, pixel: f32) -> vec2f {
    const FREQUENCY = 3.4;
    const SPEED = 1.2;
    const SLOPE = 0.05;
    // They die out between these many crater radii.
    const REACH = vec2f(1.5, 6.0);
    if !HAS_CRATER { return vec2f(); }
    let offset = place - look.impact / domain.scale;
    let phase = FREQUENCY * length(offset) + 0.8 * wobble - SPEED * look.blast;
    let presence = smoothstep(-0.8, 0.4, wobble) * resolved(FREQUENCY, pixel)
        * smooth_fall(REACH.x, REACH.y, length(offset) / look.crater);
    return normalize(offset + 1e-6) * (SLOPE * sin(TURN * phase) * presence);
}

// Its ripples ride the rivers as lava does, and lie calm where two of those meet.
fn water_at(place: vec2f, shore: f32, radius: f32, pixel: f32) -> Filling {
    const DEEP = vec3f(0.0005, 0.012, 0.022);
    const SHALLOWS = 0.2;
    const THROUGH_WATER = vec3f(0.03, 0.2, 0.24);
    // A crack in ice is choked with crushed ice, until it is about this wide.
    const CHOKED = vec2f(0.012, 0.024);
    // Of the plates' own color, where they shelve away under it.
    const SUBMERGED = vec4f(0.4, 0.08, 0.3, 0.15);
    const BENDS = 1.7;
    const SWELL = vec2f(1.3, 4.2);
    const WAVES = vec2f(5.0, 1.6);
    const RIPPLES = vec2f(19.0, 4.5);
    const SLOPES = vec3f(0.05, 0.008, 0.002);
    const SLUSH = vec2f(6.0, 6.0);
    const SLUSH_REACH = 0.6;
    const SMALLEST_SHARD = 0.42;
    // A shard dips, and this is what shows of its sunken side.
    const AWASH = vec3f(0.03, 0.16, 0.22);
    const WET_SHARD = vec3f(0.42, 0.72, 0.85);
    const RUFFLED = 0.8;
    const CALM = 0.05;
    let course = course_at(place);
    let stirred = smoothstep(0.0, CALM, course.seam);
    let bend = blotches(place, BENDS, 611u);
    let swell = streaks(aslant(place), SWELL, 0.9 * bend, 610u) * resolved(SWELL.y, pixel);
    let waves = carried_noise(course.point, WAVES, 0.2 * swell.yz, 613u) * resolved(WAVES.x, pixel);
    let ripples = carried_noise(course.point, RIPPLES, 0.5 * waves.yz, 614u) * resolved(RIPPLES.x, pixel);
    let slope = stirred * (SLOPES.y * waves.yz + SLOPES.z * ripples.yz);
    let rings = rings_at(place, 0.6 * swell.x, pixel);
    let shard = carried_cells(course.point, SLUSH, 615u);
    let size = unit_number(shard.own.hash) * falling(shore, SLUSH_REACH) * saturate(0.8 + waves.x) * stirred;
    let on_shard = edge_coverage(border_distance(shard) - 0.4 * (1.0 - size), SLUSH.x * pixel);
    let slush = on_shard * smoothstep(SMALLEST_SHARD, 1.2 * SMALLEST_SHARD, size)
        * f32(SURFACE == OF_ICE);
    let shelf = falling(shore, SHALLOWS * exp2(swell.x + 0.4 * waves.x));
    let clear = DEEP * exp2(0.5 * swell.x) + (look.rock_albedo + THROUGH_WATER * f32(SURFACE == OF_ICE))
        * (by_surface(SUBMERGED) * shelf);
    let choked = smooth_fall(CHOKED.x, CHOKED.y, radius * exp2(0.8 * swell.x)) * f32(SURFACE == OF_ICE);
    let dryness = saturate(size + 1.5 * shard.own.offset.x + 0.25 * ripples.x - 0.35);
    let white = max(slush * resolved(SLUSH.x, pixel), choked);

    var water: Filling;
    water.albedo = mix(clear, FROST * mix(WET_SHARD * mix(AWASH, vec3f(1.0), dryness), vec3f(0.8), choked), white);
    water.lean = rings - SLOPES.x * from_aslant(swell.yz * vec2f(0.3, 1.0))
        - slope.x * course.heading - slope.y * sideways(course.heading);
    water.gloss = RUFFLED * (1.0 - white);
    return water;
}

// Crumbs of the ground itself, darker for being damp.
fn bed_at(place: vec2f, pixel: f32) -> Filling {
    const DAMP = vec3f(0.3, 0.255, 0.21);
    const CRUMBS = 52.0;
    let lumps = rough(place, 8.0, pixel, 620u);
    let crumb = cells(place + 0.003 * lumps.yz, CRUMBS, 623u);
    let detail = resolved(CRUMBS, pixel) * saturate(0.25 + lumps.x);
    let stops = 0.3 * lumps.x + detail * (0.7 * unit_number(crumb.own.hash) - 1.2 * crumb.own.distance_squared);
    return Filling(look.rock_albedo * DAMP * exp2(stops), -0.1 * lumps.yz - 0.8 * detail * crumb.own.offset, 0.0);
}

fn filling_at(place: vec2f, shore: f32, radius: f32, pixel: f32) -> Filling {
    if FILL == WITH_WATER {
        return water_at(place, shore, radius, pixel);
    }
    return bed_at(place, pixel);
}
