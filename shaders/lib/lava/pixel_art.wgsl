// The ground as a pixel artist would draw it: plates in a few flat tones, each with a lit edge and a shaded one, cracks
// one pixel wide, and lava in bands. Nothing is blended or finer than a few pixels. Lengths are in cell widths.

#import lib/lava/current
#import lib/lava/flow
#import lib/lava/look
#import lib/lava/rock
#import lib/lava/substance
#import lib/ramp

// One pixel of the ground.
struct Sketch {
    place: vec2f,
    pixel: f32,
    // As `drawn_rock` gives it.
    rock: Rock,
    // Of the nearest crack: how many pixels off its middle is, its radius in pixels, and its temperature.
    distance: f32,
    radius: f32,
    temperature: f32,
}

struct Drawn {
    albedo: vec3f,
    // Added to the ground's normal.
    lean: vec2f,
    reflected: vec3f,
    emitted: vec3f,
    in_crack: bool,
    // Whether it is a crack, or the edge of a plate.
    is_marked: bool,
    motion: vec2f,
}

// Shade is cool and light is warm, as painters have it.
fn toned(color: vec3f, tone: f32) -> vec3f {
    const STOPS_PER_TONE = vec3f(0.78, 0.72, 0.5);
    const LIGHT = 0.55;
    return color * exp2(STOPS_PER_TONE * tone) * (LIGHT * look.sun + look.sky);
}

// From -1 to 1: blobs that ride down the rivers. They are several pixels long, so they travel and do not flicker.
fn blobs_at(course: Course, pixel: f32) -> f32 {
    const WAVELENGTHS = vec2f(7.0, 4.5);
    return carried_noise(course.point, 1.0 / (WAVELENGTHS * pixel), vec2f(), 801u).x;
}

// `inside` is how far the pixel is from the shore, in pixels.
fn banded_heat(temperature: f32, inside: f32, blobs: f32) -> f32 {
    const BAND = 0.5;
    const AT_SHORE = 0.62;
    const PER_PIXEL = 0.15;
    const BY_BLOBS = 0.36;
    let share = AT_SHORE + PER_PIXEL * min(floor(inside), 2.0) + BY_BLOBS * blobs + look.beat.x;
    return BAND * max(round(temperature * share / BAND), min(floor(temperature), 2.0));
}

fn drawn(sketch: Sketch) -> Drawn {
    // Radii, in pixels: a crack starts to show, is wider than a line, and lights its lips.
    const RADII = vec3f(0.03, 0.75, 0.45);
    const OUTLINE_TONE = -3.0;
    const LIP_HEAT = 0.5;
    const WATER = vec3f(0.01, 0.07, 0.2);
    let rock = sketch.rock;
    let half_width = select(0.5, sketch.radius, sketch.radius > RADII.y);
    let rim = select(100.0, sketch.distance - half_width, sketch.radius > RADII.x);
    let in_crack = rim < 0.0;
    let facing = dot(rock.chip_lean, look.toward_sun.xy);

    // Past its outline, a plate has a band that is lit or in shade by the way that it faces.
    let outline = select(0.0, 1.0, sketch.radius > RADII.z);
    let on_face = select(rock.height, -2.0, rock.veins * look.fine_cracks > 0.5 && rim > outline + 2.0);
    let on_edge = select(select(on_face, -2.0, facing < -0.25), 2.0, facing > 0.25);
    let tone = select(select(on_face, on_edge, rim < outline + 1.0), OUTLINE_TONE, rim < outline);
    let course = course_at(sketch.place);
    let blobs = blobs_at(course, sketch.pixel);
    let heat = select(LIP_HEAT * f32(rim < outline), banded_heat(sketch.temperature, -rim, blobs), in_crack);
    let is_water = in_crack && FILL == WITH_WATER;

    var pixel: Drawn;
    pixel.albedo = select(look.rock_albedo, WATER, is_water);
    pixel.lean = rock.chip_lean * f32(!in_crack && rim < outline + 1.0);
    pixel.reflected = toned(pixel.albedo, select(tone, round(1.5 * blobs), is_water));
    pixel.emitted = incandescence(heat * f32(sketch.temperature > 0.0), look.emission);
    pixel.in_crack = in_crack;
    pixel.is_marked = rim < outline + 1.0;
    pixel.motion = course.motion;
    return pixel;
}
