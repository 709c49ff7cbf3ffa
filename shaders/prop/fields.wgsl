// The cracks' fields at a point of a model. Lengths are in cell widths.

#import lib/curves
#import lib/lava/crack
#import prop/chart
#import prop/hull
#import prop/lines

override HAS_LINEAR_FALLOFF: bool;

struct Heating {
    falloff: f32,
    warmth_slope: f32,
    // The least radius, in pixels, over which a crack's heat is spread. At 0 it is that of the pixel's middle.
    blur: f32,
}

@binding(auto) var<uniform> heating: Heating;
// A line's words are its temperature and its radius: each at its start, and the change to its end.
@binding(auto) var heated_lines: texture_2d<u32>;

fn fields_on(point: Point, pixel: f32) -> Fields {
    let list = list_of(heated_lines, point);
    let least_radius = heating.blur * pixel + 1e-9;
    var depth = -DENT_RADIUS;
    var warmth = depth * heating.warmth_slope;
    var outward = vec3f();
    // The mean heat, and the share of the pixel that has it all.
    var hottest = vec2f(0.0, 1.0);
    for (var texel = list.x; texel < list.y; texel += 2u) {
        let line = line_at(heated_lines, texel, point);
        let temperature = dot(unpack2x16float(line.words.x), vec2f(1.0, line.share));
        let radius = dot(unpack2x16float(line.words.y), vec2f(1.0, line.share));
        let own_depth = radius - line.distance;
        outward = select(outward, line.aside, own_depth > depth);
        depth = max(depth, own_depth);
        warmth = max(warmth, temperature + heating.warmth_slope * own_depth);
        let per_radius = 1.0 / max(radius, least_radius);
        var profile = saturate(1.0 - line.distance * per_radius);
        if !HAS_LINEAR_FALLOFF {
            profile = pow(profile, heating.falloff);
        }
        let coverage = saturate(radius * per_radius);
        let heat = temperature * profile * coverage;
        hottest = select(hottest, vec2f(heat, coverage), heat > hottest.x);
    }
    // Round a sharp edge a crack lies mostly under the surface, and it is still toward the edge.
    let flat = in_chart(outward);
    let deepening = -flat * inverseSqrt(dot(flat, flat) + square(0.1) * dot(outward, outward) + 1e-12);
    let temperature = max(warmth - heating.warmth_slope * depth, 0.0);
    return Fields(depth, deepening, temperature, hottest.y, hottest.x / hottest.y);
}
