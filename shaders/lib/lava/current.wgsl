// The noises that ride on the lava. Lengths are in cell widths; pairs are along the river, and then across it.

#import lib/cellular
#import lib/curves
#import lib/lava/flow
#import lib/lava/pattern
#import lib/noise

// The moving surface at one point. Each vec3 is a value from -1 to 1, and its gradient.
struct Current {
    course: Course,
    swell: vec3f,
    jag: vec2f,
    grain: vec3f,
    // Drawn out along the flow.
    streaks: vec3f,
    threads: vec3f,
    // Folded across it, in arcs. Each is a value and a slope, and `fold` is the direction of that slope.
    ropes: vec2f,
    strands: vec2f,
    fold: vec2f,
    fibers: vec2f,
    grit: vec2f,
}

fn carried(point: vec2f, frequency: vec2f, warp: vec2f, salt: u32) -> vec3f {
    let at = carried_lattice(point, frequency, warp);
    return repeating_noise(at.point, at.repeat, domain.seed + salt);
}

fn carried_pair(point: vec2f, frequency: vec2f, salt: u32) -> vec2f {
    let at = carried_lattice(point, frequency, vec2f());
    return repeating_pair(at.point, at.repeat, domain.seed + salt);
}

fn carried_cells(point: vec2f, frequency: vec2f, salt: u32) -> Cell {
    let at = carried_lattice(point, frequency, vec2f());
    return cell_at(at.point, at.repeat, domain.seed + salt);
}

fn current_at(place: vec2f, pixel: f32) -> Current {
    let course = course_at(place);
    let point = course.point;
    var now: Current;
    now.course = course;
    now.swell = carried(point, vec2f(1.5, 2.1), vec2f(), 100u);
    now.jag = carried_pair(point + 0.03 * now.swell.zy, vec2f(9.0, 11.0), 101u);
    let drawn = point + vec2f(0.0, 0.07 * now.swell.x + 0.008 * now.jag.x);
    now.streaks = carried(drawn, vec2f(3.0, 13.0), vec2f(), 102u) * resolved(13.0, pixel);
    now.threads = carried(drawn, vec2f(10.0, 44.0), 0.7 * now.streaks.xx, 103u) * resolved(48.0, pixel);
    let side = sqrt(square(course.aside) + 0.09);
    let bowed = point + vec2f((1.7 * side + 0.17 * now.swell.x + 0.013 * now.jag.y) / course.pace, 0.0);
    let slope = vec2f(1.0, 1.7 * course.aside / side) + 0.17 * vec2f(1.5 / course.pace, 2.1) * now.swell.yz;
    let crowding = length(slope) / course.pace;
    now.fold = normalize(slope);
    now.ropes = carried(bowed, vec2f(6.0, 2.5), vec2f(), 104u).xy;
    now.strands = carried(bowed, vec2f(19.0, 9.0), vec2f(0.4 * now.ropes.x, 0.0), 105u).xy
 * resolved(25.0 * crowding, pixel);
    now.grain = carried(point, vec2f(44.0, 52.0), 1.2 * now.jag + 0.4 * now.threads.zy, 106u) * resolved(60.0, pixel);
    let twist = 1.7 * now.strands.x + 2.0 * now.ropes.x + 0.35 * now.grain.x + 0.5 * now.threads.x;
    let phase = 2.0 * fract(carried_lattice(bowed, vec2f(46.0), vec2f(twist)).point.x) - 1.0;
    now.fibers = vec2f(0.67 - 2.0 * square(phase), phase * (1.0 - square(square(square(phase)))));
    now.fibers *= resolved(65.0 * crowding, pixel);
    now.grit = carried_pair(point + 0.003 * now.grain.zy, vec2f(150.0, 170.0), 107u) * resolved(150.0, pixel);
    return now;
}
