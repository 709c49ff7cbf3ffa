// From a sample of a prop to the surface that it shows.

#import lib/lava/ice
#import lib/lava/surface
#import prop/chart
#import prop/course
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
    // Its directions are in the chart, which is left open.
    surface: Surface,
    plate: u32,
}

// `at` is in samples, `words` are that sample's, and `samples` is how many of them one shading spans.
fn sight_of(at: vec2f, words: vec4u, samples: f32) -> Sight {
    const MOST_GRAZING = 0.1;
    const SHARPNESS = 0.85;
    // The eye sees into a crack as it does into a trench: by this much at most.
    const OBLIQUENESS = 0.55;
    let face = unpack_face(words);
    let depth = depth_at(face.nearness);
    var sight: Sight;
    sight.on_hull = point_on(face.slab, words.w);
    sight.point = point_of(view_at(at, depth));
    sight.normal = face.normal;
    sight.toward_eye = -normalize(sight_at(at) * lens.view_from_world);
    let slant = inverseSqrt(max(dot(face.normal, sight.toward_eye), MOST_GRAZING));
    let pixel = SHARPNESS * samples * slant / (magnification_at(depth) * prop_scale);

    // An open shell shows its back too.
    let own = sight.on_hull.normal;
    open_chart(sight.on_hull.position, select(own, -own, dot(own, face.normal) < 0.0));
    let aside = in_chart(sight.toward_eye);
    bearing = bearing_on(sight.on_hull);
    var site = site_on(rock_on(sight.on_hull, slant_into_ice(aside), pixel), fields_on(sight.on_hull, pixel), pixel);
    site.obliqueness = OBLIQUENESS * aside;
    sight.surface = surface_at(site);
    sight.plate = site.rock.plate;
    return sight;
}
