// What lies behind all geometry, and the bands of rows in which a picture is finished over it.
// One invocation of a pass that does so is a column of pixels.

#import lib/color
#import lib/dispatch
#import post/backdrop
#import post/planes
#import world/caldera
#import world/clouds
#import world/eruption
#import world/ground/meadow
#import world/ground/plane
#import world/ground/skyline
#import world/lens
#import world/light/day
#import world/light/shadow
#import world/lit
#import world/overcast

// Whether it is that of cracking ground, or a meadow.
override IS_VOLCANIC: bool;
override HAS_CLOUDS: bool;
override HAS_ERUPTION: bool;
override HAS_WEEDS: bool;
override HAS_LITTER: bool;
// The camera is level, so the horizon runs along a row. Three bands of rows are drawn apart, and each pays only for
// what can show in it. The open sky has no solid ground in it either.
override TIER: u32;
const OPEN_SKY: u32 = 0u;
const SKYLINE: u32 = 1u;
const BELOW_HORIZON: u32 = 2u;

// The rows of the section that one dispatch draws.
struct Band {
    width: u32,
    top: u32,
    bottom: u32,
    // Pixels in a column.
    rows_each: u32,
}

@binding(auto) var<uniform> band: Band;

// An invocation's pixels, from `pixel` down to the row before `end`.
struct Column {
    pixel: vec2u,
    end: u32,
}

fn column_of(id: vec3u) -> Column {
    let number = invocation_number(id);
    let top = band.top + number / band.width * band.rows_each;
    return Column(vec2u(number % band.width, top), min(top + band.rows_each, band.bottom));
}

fn middle_of(pixel: vec2u) -> vec2f {
    return vec2f(vec2i(pixel)) + 0.5;
}

fn has_meadow() -> bool {
    return TIER == BELOW_HORIZON && !IS_VOLCANIC && !HAS_BACKDROP && !IS_FOREST;
}

fn sky_behind(direction: vec3f, pixel: f32) -> vec3f {
    if HAS_CLOUDS { return fair_sky(direction, pixel); }
    return clear_sky(direction);
}

// `pixel` is the angle that a pixel spans.
fn round_meadow(seen: Sighting, pixel: f32) -> vec3f {
    if IS_FOREST {
        return fair_sky(seen.direction, pixel);
    } else if TIER == BELOW_HORIZON {
        return meadow(seen, Cover(HAS_WEEDS, HAS_LITTER));
    }
    let sky = sky_behind(seen.direction, pixel);
    if TIER == OPEN_SKY { return sky; }
    return behind_skyline(sky, seen.direction, pixel);
}

fn round_cracks(direction: vec3f, pixel: f32) -> vec3f {
    if TIER == BELOW_HORIZON { return abyss(direction); }
    var light = under_clouds(direction, pixel);
    if TIER == SKYLINE {
        light = under_layer(light, caldera_wall(direction, pixel));
    }
    if HAS_ERUPTION {
        light = behind_eruption(light, direction, pixel);
    }
    if TIER == SKYLINE {
        light = under_layer(light, far_rubble(direction, pixel));
    }
    return light;
}

// A sum, as `lit.wgsl` has it. `position` is in the section's pixels.
fn scenery_at(position: vec2f) -> vec4f {
    let seen = sighting_at(position * f32(lens.factor));
    if SHOWN != COLOR {
        let albedo = meadow_albedo(seen, Cover(HAS_WEEDS, HAS_LITTER));
        return averageable(surface_map(albedo, vec3f(), UP)) * f32(has_meadow());
    } else if HAS_BACKDROP {
        return vec4f();
    } else if IS_VOLCANIC {
        return averageable(round_cracks(seen.direction, f32(lens.factor) / lens.focal));
    }
    return averageable(round_meadow(seen, f32(lens.factor) / lens.focal));
}
