// From a sample of a prop to the surface that it shows.

#import lib/lava/ice
#import lib/lava/rock
#import lib/lava/surface
#import prop/chart
#import prop/fields
#import prop/hull
#import prop/rock
#import prop/site
#import world/ground/seen
#import world/lens
#import world/prop/pose

struct Sight {
    on_hull: Point,
    // In the world. The normal is its facet's, on the side that is seen.
    point: vec3f,
    normal: vec3f,
    toward_eye: vec3f,
    // The width that a shading spans, in cell widths.
    pixel: f32,
}

// `at` is in samples, `words` are that sample's, and `samples` is how many of them one shading spans. It opens the
// chart there.
fn sight_of(at: vec2f, words: vec4u, samples: f32) -> Sight {
    const MOST_GRAZING = 0.1;
    const SHARPNESS = 0.85;
    let face = unpack_face(words);
    let depth = depth_at(face.nearness);
    var sight: Sight;
    sight.on_hull = point_on(face.slab, words.w);
    sight.point = point_of(view_at(at, depth));
    sight.normal = face.normal;
    sight.toward_eye = -normalize(sight_at(at) * lens.view_from_world);
    let slant = inverseSqrt(max(dot(face.normal, sight.toward_eye), MOST_GRAZING));
    sight.pixel = SHARPNESS * samples * slant / (magnification_at(depth) * prop_scale);

    // An open shell shows its back too.
    let own = sight.on_hull.normal;
    open_chart(sight.on_hull.position, select(own, -own, dot(own, face.normal) < 0.0));
    return sight;
}

fn rock_seen(sight: Sight) -> Rock {
    return rock_on(sight.on_hull, slant_into_ice(in_chart(sight.toward_eye)), sight.pixel);
}

// Its directions are in the chart, and what it mirrors is left to the world's light. `bearing` must have been set.
fn surface_seen(sight: Sight, rock: Rock) -> Surface {
    // The eye sees into a crack as it does into a trench: by this much at most.
    const OBLIQUENESS = 0.55;
    var site = site_on(rock, fields_on(sight.on_hull, sight.pixel), sight.pixel);
    site.obliqueness = OBLIQUENESS * in_chart(sight.toward_eye);
    return unmirrored_at(site);
}
