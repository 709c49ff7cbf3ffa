// Shades each sample that the plant covers, once, and averages those of a pixel.
//
// One invocation is a column of pixels. It passes over empty samples in a loop of their own, so on a CPU, which runs
// both sides of every branch, empty parts of the picture cost next to nothing.

#import lib/dispatch
#import post/planes
#import world/air/haze
#import world/fire
#import world/ground/seen
#import world/identity
#import world/lens
#import world/light/day
#import world/light/firelight
#import world/light/foliage
#import world/light/shadow
#import world/lit
#import world/materials
#import world/plants/finding
#import world/plants/stone
#import world/surface
#import world/visibility

// What this dispatch shades. Each kind has its own, so that none pays for another's code.
override SHADES: u32;
const SMALL_PARTS: u32 = 0u;
const LARGE_PARTS: u32 = 1u;
// These come last, and are added to the large parts' layer.
const MESHES: u32 = 2u;

struct Shading {
    // Of the section, in pixels.
    size: vec2u,
    // Pixels in a row of `lit`.
    stride: u32,
    // Pixels in a column.
    rows_each: u32,
}

@binding(auto) var<uniform> shading: Shading;
@binding(auto) var visibility: texture_2d<u32>;
// For each pixel, a `pack_layer` for the twigs and one for the large parts. They start as 0.
@binding(auto) var<storage, read_write> lit: array<vec2u>;

fn is_ours(word: u32) -> bool {
    let identity = unpack_identity(word);
    let if_large = select(LARGE_PARTS, MESHES, is_on_mesh(identity));
    return word != NOTHING && select(if_large, SMALL_PARTS, identity.entry >= first_twig) == SHADES;
}

fn surface_at(sample: vec2u, visible: Visible) -> Surface {
    let identity = unpack_identity(visible.identity);
    let nearness = bitcast<f32>(visible.nearness);
    if SHADES == SMALL_PARTS { return small_surface(identity, sample, nearness); }
    var surface: Surface;
    if SHADES == MESHES {
        surface = mesh_surface(identity, sample, nearness);
    } else {
        surface = large_surface(identity, sample, nearness);
    }
    if is_made_of(surface.material, STONE) {
        surface = as_stone(surface, 1.0 / magnification_at(depth_at(nearness)));
    }
    return surface;
}

fn shown_of(green: Surface) -> vec3f {
    // The share of the daylight that comes through the ash to a lone plant, which would else look pasted on the dusk.
    const THROUGH_ASH = 0.62;
    let surface = sheltered(charred(green));
    if SHOWN != COLOR {
        let emitted = own_glow(surface) + select(vec3f(), embers(surface), BURNS);
        return surface_map(surface.albedo * surface.tint, emitted, surface.normal);
    }
    let by_day = in_daylight(surface) * select(1.0, mix(THROUGH_ASH, 1.0, clearness_of_sky()), BURNS && !IS_FOREST);
    let light = by_day + select(vec3f(), in_firelight(surface), BURNS);
    let view = view_of(surface.point);
    let direction = sight_to(surface.point);
    if IS_FOREST && BURNS {
        return through_haze(light, view.z, direction);
    } else if IS_FOREST {
        return through_day_haze(light, max(view.z, 0.0) * thickness_of_haze(surface.point.y), direction);
    }
    return light;
}

// Steps through a column of pixels: x and y are the sample within the pixel, and z is the pixel's row.
fn next_place(place: vec3u) -> vec3u {
    let next_row = select(vec3u(0u, 0u, place.z + 1u), vec3u(0u, place.y + 1u, place.z), place.y + 1u < lens.factor);
    return select(next_row, vec3u(place.x + 1u, place.yz), place.x + 1u < lens.factor);
}

// Whether the sample to the right, which came in the same texel, is of this column and needs no shading either.
fn can_skip_neighbor(sample: vec2u, place: vec3u, last: vec3u) -> bool {
    let is_paired = lens.factor > 1u && (place.x & 1u) == 0u;
    return is_paired & !is_ours(visible_pair(visibility, sample).z) & any(place + vec3u(1u, 0u, 0u) != last);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_lit_pixels(@builtin(global_invocation_id) id: vec3u) {
    let number = invocation_number(id);
    let top = vec2u(number % shading.size.x, number / shading.size.x * shading.rows_each);
    let end = min(top.y + shading.rows_each, shading.size.y);
    if top.y >= end { return; }

    let last = vec3u(lens.factor, lens.factor, end) - 1u;
    var place = vec3u(0u, 0u, top.y);
    var sum = vec4f();
    var summed_row = end;
    loop {
        var sample: vec2u;
        var visible: Visible;
        // It steps only after the break. Mesa's OpenGL driver recomputes `sample` for lanes that have left the loop.
        loop {
            sample = vec2u(top.x, place.z) * lens.factor + place.xy;
            visible = visible_at(visibility, sample);
            if is_ours(visible.identity) || all(place == last) { break; }
            place = next_place(place + vec3u(u32(can_skip_neighbor(sample, place, last)), 0u, 0u));
        }
        if is_ours(visible.identity) && bitcast<f32>(visible.nearness) >= face_at(sample).nearness {
            let slot = 2u * (place.z * shading.stride + top.x) + u32(SHADES != SMALL_PARTS);
            var earlier = vec4f();
            if SHADES == MESHES {
                earlier = unpack_layer(lit[slot]);
            }
            let share = averageable(shown_of(surface_at(sample, visible))) / f32(lens.factor * lens.factor);
            sum = select(earlier, sum, place.z == summed_row) + share;
            summed_row = place.z;
            lit[slot] = pack_layer(sum);
        }
        if all(place == last) { break; }
        place = next_place(place);
    }
}
