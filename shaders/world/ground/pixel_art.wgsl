// The solid ground as pixel art. Lengths are in cell widths.

#import lib/curves
#import lib/hash
#import lib/lava/look
#import lib/lava/pixel_art
#import lib/lava/pixel_rock
#import lib/lava/rock
#import lib/ramp
#import world/ground/pool
#import world/ground/seen
#import world/ground/spot
#import world/ground/terrain
#import world/lens

// The width of ground that a pixel spans, across the line of sight.
fn pixel_across(spot: Spot) -> f32 {
    return f32(lens.factor) / (magnification_at(spot.depth) * terrain.cell);
}

// A crack is too narrow to show its wall, so the plate's near edge is drawn as one, this many pixels tall.
const SIDE_ROWS = 5.0;
// Lines on its top stop this far short of the lip, or they would knot with it.
const CLEAR_ROWS = 2.0;

// How many pixels lie between a place and an open crack below it in the picture, or -1 if that is too many.
fn row_of_side(place: vec2f, step_down: vec2f, pixel: f32) -> f32 {
    var found = -1.0;
    for (var row = SIDE_ROWS + CLEAR_ROWS; row >= 0.0; row -= 1.0) {
        let channel = crack_from_above(place + (row + 1.0) * step_down);
        found = select(found, row, channel.depth > -0.5 * pixel && channel.radius > 0.2 * pixel);
    }
    return found;
}

// `row` counts up from the lava, and is below 0 where there is no side. The row over the last is the lit lip.
// `column` is the pixel's, and `facing` is above 0 where the side turns to the right. It has facets and a few joints,
// or it would pass for a shadow.
fn drawn_side(level: Drawn, row: f32, column: f32, facing: f32) -> Drawn {
    // In the lowest row, and less in each above it.
    const HEATS = vec2f(1.15, 0.28);
    // In shade, on a facet that turns left, and on the lip.
    const TONES = vec3f(-3.0, -2.0, 2.0);
    const BETWEEN_JOINTS = 8.0;
    let run = floor(column / BETWEEN_JOINTS);
    let is_joint = column == BETWEEN_JOINTS * run + floor(0.7 * BETWEEN_JOINTS * draw_for(run, 0u));
    let is_shaded = is_joint || facing > 0.45 || row < 2.0;
    let tone = select(select(TONES.y, TONES.x, is_shaded), TONES.z, row == SIDE_ROWS);
    var pixel = level;
    pixel.reflected = select(toned(level.albedo, tone), level.reflected, row < 0.0);
    let heat = (HEATS.x - HEATS.y * row) * f32(row < select(2.0, 1.0, is_joint));
    pixel.emitted = select(incandescence(heat, look.emission), level.emitted, row < 0.0);
    pixel.is_marked |= row >= 0.0;
    return pixel;
}

// A crack that is under a pixel wide is drawn on the tops beside it, so it never breaks into dots.
fn drawn_level(spot: Spot) -> Drawn {
    const MOST_GRAZING = 0.2;
    const OVERHEAD = 0.95;
    // In pixels.
    const OVERDRAWN = 0.5;
    let is_top = spot.face.kind == TOP;
    let place = select(spot.position.xz, spot.at_rest.xz, is_top);
    let toward = toward_crack(place);
    let pixel = pixel_across(spot);
    // A step up the picture goes farther over the ground than a step across it.
    let ahead = normalize(spot.toward_eye.xz + vec2f(0.0, 1e-6));
    let steps = abs(vec2f(dot(toward, ahead) / max(spot.toward_eye.y, MOST_GRAZING), dot(toward, sideways(ahead))));
    let step = pixel * max(max(steps.x, steps.y), sqrt(0.5));
    let channel = crack_from_above(place);
    let radius = max(channel.radius, select(pixel, spot.face.radius, is_top));
    let lifted = max(spot.position.y - pixel, 0.0);
    let from_lip = spot.face.rim + min(lifted, step) - OVERDRAWN * step;
    // The field gives a cleaner rim than the mesh, but it would put lava over any wall that shows.
    let shows_wall = is_top && (spot.toward_eye.y < OVERHEAD || lifted > 0.0);
    let by_mesh = select(0.45 * step, radius + from_lip, is_top);
    let distance = select(min(radius - channel.depth, by_mesh), by_mesh, shows_wall);
    let temperature = select(channel.temperature, spot.face.temperature, is_top);
    let row = row_of_side(place, ahead * (pixel / max(spot.toward_eye.y, MOST_GRAZING)), pixel);
    var rock = drawn_rock(Rock(), place, toward, pixel);
    if row >= 0.0 {
        rock.veins = 0.0;
        rock.height = min(rock.height, 0.0);
    }
    let level = drawn(Sketch(place, pixel, rock, distance / step, radius / step, temperature));
    let column = floor(dot(place, sideways(ahead)) / pixel);
    let is_side = is_top && !level.in_crack && row <= SIDE_ROWS;
    return drawn_side(level, select(-1.0, row, is_side), column, -dot(toward, sideways(ahead)));
}

// Rock at the top, in the sun or in shade, and then bands that grow hotter down to the lava.
fn drawn_wall(spot: Spot) -> Drawn {
    const TONES = vec2f(-3.0, -2.0);
    const BAND = 0.5;
    let down = -spot.position.y / pixel_across(spot);
    let is_sunlit = dot(spot.face.normal.xz, look.toward_sun.xy) > 0.0;
    let is_over_lava = above_lava(spot.position) > -0.5 * pixel_across(spot);
    // The whole wall of a narrow crack glows, or the crack would not show.
    let dark_rows = clamp(floor(2.0 * spot.face.radius / pixel_across(spot)) - 5.0, -1.0, 2.0);
    let heat = BAND * min(1.0 + floor(down) - dark_rows, floor(0.8 * spot.face.temperature / BAND));
    var pixel: Drawn;
    pixel.albedo = look.rock_albedo;
    pixel.reflected = toned(pixel.albedo, select(TONES.x, TONES.y, is_sunlit));
    pixel.emitted = incandescence(max(heat, 0.0) * f32(is_over_lava), look.emission);
    pixel.is_marked = true;
    return pixel;
}

fn drawn_at(spot: Spot) -> Drawn {
    if spot.face.kind == WALL { return drawn_wall(spot); }
    return drawn_level(spot);
}
