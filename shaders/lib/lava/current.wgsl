// The noises that ride on the lava. Lengths are in cell widths. Pairs are along the river, and then across it.

#import lib/cellular
#import lib/curves
#import lib/lava/flow
#import lib/lava/pattern
#import lib/noise

// The skin's folds, coarse to fine. They bow downstream, since a river's middle outruns its sides.
struct Folds {
    // The point, in coordinates in which they are straight; and the unit vector across them.
    bowed: vec2f,
    across: vec2f,
    // The width of a pixel, as they are squeezed here.
    pixel: f32,
    // Each is a value from -1 to 1, and its slope.
    ropes: vec2f,
    strands: vec2f,
    fibers: vec2f,
}

// The moving surface at one point. Each vec3 is a value from -1 to 1 with its gradient, and each vec2 is two values.
struct Current {
    course: Course,
    // Alike in all directions, coarse to fine.
    swell: vec3f,
    jag: vec2f,
    grain: vec2f,
    grit: vec2f,
    // Drawn out along the flow.
    streaks: f32,
    threads: vec3f,
    folds: Folds,
}

const SWELL = vec2f(1.5, 2.1);
const ROPES = vec2f(6.0, 2.5);
const STRANDS = vec2f(19.0, 9.0);

fn carried_noise(point: vec2f, frequency: vec2f, warp: vec2f, salt: u32) -> vec3f {
    let at = carried_lattice(point, frequency, warp);
    return repeating_noise(at.point, at.repeat, domain.seed + salt);
}

fn carried_pair(point: vec2f, frequency: vec2f, warp: vec2f, salt: u32) -> vec2f {
    let at = carried_lattice(point, frequency, warp);
    return repeating_pair(at.point, at.repeat, domain.seed + salt);
}

fn carried_cells(point: vec2f, frequency: vec2f, salt: u32) -> Cell {
    let at = carried_lattice(point, frequency, vec2f());
    return cell_at(at.point, at.repeat, domain.seed + salt);
}

// A row of round ridges, one for each unit of `phase`: its height, and its slope.
fn ribbing(phase: f32) -> vec2f {
    const MEAN = 2.0 / 3.0;
    let side = 2.0 * fract(phase) - 1.0;
    return vec2f(MEAN - 2.0 * square(side), side * (square(square(square(side))) - 1.0));
}

fn folds_in(now: Current, pixel: f32) -> Folds {
    // Far to the side, a fold lags by this much for each unit aside. Its tip has this radius.
    const SWEEP = 1.7;
    const TIP = 0.3;
    const BY_SWELL = 0.17;
    const BY_JAG = 0.013;
    const STRANDS_BY_ROPES = 0.4;
    const BY_ROPES = 0.03;
    const FIBERS = 46.0;
    // How far the ropes, the strands, the threads and the grain each twist the fibers.
    const TWISTS = vec4f(2.0, 1.7, 0.5, 0.35);
    // Twisting crowds them by about this factor.
    const TWISTED = 1.4;
    let course = now.course;
    let side = sqrt(square(course.aside) + square(TIP));
    let bowed = course.point + vec2f((SWEEP * side + BY_SWELL * now.swell.x + BY_JAG * now.jag.y) / course.pace, 0.0);
    let swelling = BY_SWELL * SWELL * now.swell.yz;
    let slope = vec2f(1.0 + swelling.x / course.pace, SWEEP * course.aside / side + swelling.y);
    let steepness = sqrt(dot(slope, slope) + square(TIP));

    var folds: Folds;
    folds.across = slope / steepness;
    folds.pixel = pixel * steepness / course.pace;
    folds.ropes = carried_noise(bowed, ROPES, vec2f(), 104u).xy;
    folds.strands = carried_noise(bowed, STRANDS, vec2f(STRANDS_BY_ROPES * folds.ropes.x, 0.0), 105u).xy;
    folds.bowed = bowed + vec2f(BY_ROPES * folds.ropes.x, 0.0);
    let twist = dot(TWISTS, vec4f(folds.ropes.x, folds.strands.x, now.threads.x, now.grain.x));
    folds.fibers = ribbing(carried_lattice(bowed, vec2f(FIBERS), vec2f(twist)).point.x);
    folds.ropes *= resolved(ROPES.x, folds.pixel);
    folds.strands *= resolved(TWISTED * STRANDS.x, folds.pixel);
    folds.fibers *= resolved(TWISTED * FIBERS, folds.pixel);
    return folds;
}

// Each noise is warped by coarser ones, which hides its lattice.
fn current_at(place: vec2f, pixel: f32) -> Current {
    const JAG = vec2f(9.0, 11.0);
    const STREAKS = vec2f(3.0, 13.0);
    const THREADS = vec2f(10.0, 44.0);
    const GRAIN = vec2f(50.0, 56.0);
    const GRIT = vec2f(150.0, 170.0);
    const JAG_BY_SWELL = 0.3;
    // How far the swell and the jag each push the streaks aside.
    const WAVERING = vec2f(0.07, 0.008);
    const THREADS_BY_STREAKS = 0.7;
    const GRAIN_BY_THREADS = 0.4;
    var now: Current;
    now.course = course_at(place);
    let point = now.course.point;
    now.swell = carried_noise(point, SWELL, vec2f(), 100u) * resolved(SWELL.y, pixel);
    now.jag = carried_pair(point, JAG, JAG_BY_SWELL * now.swell.zy, 101u) * resolved(JAG.y, pixel);
    let wavering = point + vec2f(0.0, dot(WAVERING, vec2f(now.swell.x, now.jag.x)));
    now.streaks = carried_noise(wavering, STREAKS, vec2f(), 102u).x * resolved(STREAKS.y, pixel);
    let thread_warp = vec2f(THREADS_BY_STREAKS * now.streaks);
    now.threads = carried_noise(wavering, THREADS, thread_warp, 103u) * resolved(THREADS.y, pixel);
    let grain_warp = now.jag + GRAIN_BY_THREADS * now.threads.zy;
    now.grain = carried_pair(point, GRAIN, grain_warp, 106u) * resolved(GRAIN.y, pixel);
    now.grit = carried_pair(point, GRIT, now.grain.yx, 107u) * resolved(GRIT.x, pixel);
    now.folds = folds_in(now, pixel);
    return now;
}

// Blotches at every scale, mostly drawn out along the flow. Above 0 the lava is cooler.
fn mottling(now: Current) -> f32 {
    const DRAWN_OUT = vec2f(0.55, 0.4);
    const FOLDED = vec2f(0.3, 0.03);
    const SPECKLED = vec2f(0.2, 0.14);
    return dot(DRAWN_OUT, vec2f(now.streaks, now.threads.x))
        + dot(FOLDED, vec2f(now.folds.strands.x, now.folds.fibers.x))
        + dot(SPECKLED, vec2f(now.grain.y, now.grit.y));
}
