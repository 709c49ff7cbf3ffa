// Where the lava runs on a model. A place belongs to the river that is least remote, and its coordinates are a blend of
// what that river's nearest chords see. Lengths are in cell widths.

#import lib/curves
#import lib/hash
#import lib/lava/flow
#import lib/lava/pattern
#import prop/chart
#import prop/hull
#import prop/lines

// A river of the highest rank counts as this much nearer.
const RANK_GAIN: f32 = 0.3;
// No chord matters that is this much more remote than the nearest.
const CHORD_MARGIN: f32 = 0.22;
const BLENDED = 0.13;
const RAGGEDNESS = 0.025;

// What does not change of a `Course`.
struct Bearing {
    along: f32,
    aside: f32,
    heading: vec2f,
    vigor: f32,
    vent: f32,
    rank: f32,
    // How much less remote its river is than the next.
    lead: f32,
    river: u32,
}

// That of the point being shaded.
var<private> bearing: Bearing;

fn remoteness(chord: Line, rags: vec2f) -> f32 {
    let ragged = RAGGEDNESS * dot(rags, signed_pair(chord.tag * HASH_X));
    return chord.distance - RANK_GAIN * unpack4x8unorm(chord.words.y).z + ragged;
}

// In `courses`, a chord's tag is its river. Its words are how far along that it starts; and bytes of its vigor, how
// near a vent it is, and its river's rank.
fn bearing_on(point: Point) -> Bearing {
    const RAGS = 7.0;
    let list = list_of(courses, point);
    let rags = blotches(vec2f(), RAGS, 99u);
    var least = 1e9;
    var river = 0u;
    for (var texel = list.x; texel < list.y; texel += 2u) {
        let chord = line_at(courses, texel, point);
        let own = remoteness(chord, rags);
        river = select(river, chord.tag, own < least);
        least = min(least, own);
    }
    var lead = CHORD_MARGIN - 4.0 * RAGGEDNESS;
    var coordinates = vec2f();
    var heading = vec3f();
    var traits = vec4f(0.0, 0.0, 0.0, 1e-9);
    for (var texel = list.x; texel < list.y; texel += 2u) {
        let chord = line_at(courses, texel, point);
        let behind = remoteness(chord, rags) - least;
        let weight = select(0.0, square(falling(behind, BLENDED)), chord.tag == river);
        lead = select(min(lead, behind), lead, chord.tag == river);
        let way = normalize(chord.along + 1e-9);
        let along = dot(chord.offset, way);
        // What has gone round a limb, and is under the chord, counts as farther to the side.
        let across = vec2f(dot(chord.offset, cross(way, chord.normal)), dot(chord.offset, chord.normal));
        let aside = across.x * sqrt(dot(across, across) / (square(across.x) + 0.1 * square(across.y) + 1e-12));
        coordinates += weight * vec2f(bitcast<f32>(chord.words.x) + along, aside);
        heading += weight * way;
        traits += weight * vec4f(unpack4x8unorm(chord.words.y).xyz, 1.0);
    }
    let mean = coordinates / traits.w;
    let means = traits.xyz / traits.w;
    return Bearing(mean.x, mean.y, normalize(in_chart(heading) + 1e-9), means.x, means.y, means.z, lead, river);
}

fn pack_bearing(found: Bearing) -> vec4u {
    let heading = pack4x8snorm(vec4f(found.heading, 0.0, 0.0));
    let traits = pack4x8unorm(vec4f(found.vigor, found.vent, found.rank, found.lead / CHORD_MARGIN));
    return vec4u(bitcast<vec2u>(vec2f(found.along, found.aside)), heading | (found.river << 16u), traits);
}

fn unpack_bearing(words: vec4u) -> Bearing {
    let place = bitcast<vec2f>(words.xy);
    let traits = unpack4x8unorm(words.w);
    let heading = unpack4x8snorm(words.z).xy;
    return Bearing(place.x, place.y, heading, traits.x, traits.y, traits.z, traits.w * CHORD_MARGIN, words.z >> 16u);
}

#replace fn course_at(place: vec2f) -> Course {
    // The lead levels off at its margin, where it must count as far from any seam.
    const STEEPENING = 40.0;
    var course: Course;
    course.along = bearing.along;
    course.aside = bearing.aside;
    course.heading = bearing.heading;
    course.vigor = bearing.vigor;
    course.vent = bearing.vent;
    let bank = onto_bank(course.aside, course.vigor, course.vent);
    course.seam = min(0.5 * bearing.lead + STEEPENING * cube(bearing.lead), abs(bank));
    course.pace = pace_of(bearing.rank, bank);
    let lane = f32(bearing.river % LANES) * LANE_WIDTH;
    course.point = vec2f((course.along + UPSTREAM) / course.pace - flow.travel, course.aside + lane);
    course.motion = course.heading * (course.pace * flow.step);
    return course;
}
