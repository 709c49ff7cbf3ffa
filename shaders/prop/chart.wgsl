// Lets the ground's surface code run on a model. That code sees a flat picture whose origin is the point being shaded,
// and its noises are replaced by solid ones. Lengths are in cell widths.

#import lib/cellular
#import lib/lava/pattern
#import lib/solid_noise

struct Chart {
    origin: vec3f,
    // The picture's right, its down, and the way out of it.
    axes: mat3x3f,
}

var<private> chart: Chart;

// Lattices lie askew, so that a model's flat faces do not run along them.
const SKEW = mat3x3f(0.8, 0.36, 0.48, -0.6, 0.48, 0.64, 0.0, -0.8, 0.6);
// What the surface code adds to a place moves it along these. They do not turn with the surface, so a pattern is
// unbroken at a sharp edge.
const SHIFTS = mat2x3f(0.82, 0.41, -0.41, 0.0, 0.71, 0.71);

// The axes turn smoothly with the normal, but for one that points down and aside, where few faces do.
fn open_chart(origin: vec3f, normal: vec3f) {
    const POLE = vec3f(0.28, 0.96, 0.0);
    const RIGHT = vec3f(0.96, -0.28, 0.0);
    let halfway = normal + POLE;
    let right = normalize(RIGHT - halfway * (dot(RIGHT, normal) / max(dot(halfway, POLE), 1e-6)) + 1e-7);
    chart = Chart(origin, mat3x3f(right, cross(right, normal), normal));
}

fn in_chart(vector: vec3f) -> vec2f {
    return (vector * chart.axes).xy;
}

fn from_chart(vector: vec2f) -> vec3f {
    return chart.axes * vec3f(vector, 0.0);
}

fn skew_of(salt: u32) -> mat3x3f {
    if (salt & 1u) == 1u { return transpose(SKEW); }
    return SKEW;
}

fn in_solid(point: vec2f, salt: u32) -> vec3f {
    return skew_of(salt) * (chart.origin + SHIFTS * point);
}

#replace fn streaks(point: vec2f, frequency: vec2f, warp: vec2f, salt: u32) -> vec3f {
    let found = solid_noise(in_solid(point, salt) * frequency.xyx + SHIFTS * warp, domain.seed + salt);
    return vec3f(found.w, in_chart(found.xyz * skew_of(salt)));
}

#replace fn bumps(point: vec2f, frequency: f32, warp: vec2f, salt: u32) -> vec3f {
    return streaks(point, vec2f(frequency), warp, salt);
}

#replace fn blotches(point: vec2f, frequency: f32, salt: u32) -> vec2f {
    return solid_triple(in_solid(point, salt) * frequency, domain.seed + salt).xy;
}

#replace fn cells(point: vec2f, frequency: f32, salt: u32) -> Cell {
    let found = solid_cell(in_solid(point, salt) * frequency, domain.seed + salt);
    return Cell(
        Seed(in_chart(found.own.xyz * skew_of(salt)), found.own.w, found.hashes.x),
        Seed(in_chart(found.next.xyz * skew_of(salt)), found.next.w, found.hashes.y),
    );
}

// A ruled pattern has no solid form, so it is cast along whichever axis the surface faces most.
#replace fn lattice(point: vec2f, frequency: vec2f, warp: vec2f) -> Lattice {
    let facing = abs(chart.axes[2]);
    let of_walls = select(chart.origin.xy, chart.origin.zy, facing.x > facing.z);
    let place = select(of_walls, chart.origin.xz, facing.y > max(facing.x, facing.z));
    return Lattice((place + point) * frequency + warp, vec2f());
}
