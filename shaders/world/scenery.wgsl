// What lies behind all geometry, and the bands of rows in which a picture is finished over it.
// One invocation of a pass that does so is a column of pixels.

#import lib/dispatch
#import post/backdrop
#import post/planes
#import world/caldera
#import world/clouds
#import world/ground/meadow
#import world/ground/plane
#import world/ground/skyline
#import world/lens
#import world/light/day
#import world/light/shadow
#import world/lit

// Whether it is that of cracking ground, or a meadow.
override IS_VOLCANIC: bool;
override HAS_CLOUDS: bool;
// The camera is level, so the horizon runs along a row. The rows above it and those below are drawn apart.
override IS_BELOW_HORIZON: bool;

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
    return IS_BELOW_HORIZON && !IS_VOLCANIC && !HAS_BACKDROP && !IS_FOREST;
}

fn sky_behind(direction: vec3f) -> vec3f {
    if HAS_CLOUDS { return fair_sky(direction, f32(lens.factor) / lens.focal); }
    return clear_sky(direction);
}

// A sum, as `lit.wgsl` has it. `position` is in the section's pixels.
fn scenery_at(position: vec2f) -> vec4f {
    let seen = sighting_at(position * f32(lens.factor));
    if SHOWN != COLOR {
        return averageable(surface_map(meadow_albedo(seen), vec3f(), UP)) * f32(has_meadow());
    } else if HAS_BACKDROP {
        return vec4f();
    } else if !IS_VOLCANIC && IS_FOREST {
        return averageable(fair_sky(seen.direction, f32(lens.factor) / lens.focal));
    } else if !IS_VOLCANIC && IS_BELOW_HORIZON {
        return averageable(meadow(seen));
    } else if !IS_VOLCANIC {
        return averageable(behind_skyline(sky_behind(seen.direction), seen.direction, f32(lens.factor) / lens.focal));
    } else if IS_BELOW_HORIZON {
        return averageable(abyss(seen.direction));
    }
    return averageable(caldera_sky(seen.direction, f32(lens.factor) / lens.focal));
}
