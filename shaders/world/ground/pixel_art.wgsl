// The solid ground as pixel art. Lengths are in cell widths.

#import lib/lava/flow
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

// A crack that is under a pixel wide is drawn on the tops beside it, so it never breaks into dots.
fn drawn_level(spot: Spot) -> Drawn {
    const MOST_GRAZING = 0.2;
    let is_top = spot.face.kind == TOP;
    let place = select(spot.position.xz, spot.at_rest.xz, is_top);
    let toward = toward_crack(place);
    let pixel = pixel_across(spot);
    // A step up the picture goes farther over the ground than a step across it.
    let ahead = normalize(spot.toward_eye.xz + vec2f(0.0, 1e-6));
    let steps = abs(vec2f(dot(toward, ahead) / max(spot.toward_eye.y, MOST_GRAZING), dot(toward, sideways(ahead))));
    let step = pixel * max(max(steps.x, steps.y), sqrt(0.5));
    let channel = crack_from_above(place);
    let radius = select(max(channel.radius, pixel), spot.face.radius, is_top);
    let distance = select(min(radius - channel.depth, 0.45 * step), radius + spot.face.rim, is_top);
    let temperature = select(channel.temperature, spot.face.temperature, is_top);
    let rock = drawn_rock(Rock(), place, toward, pixel);
    return drawn(Sketch(place, pixel, rock, distance / step, radius / step, temperature));
}

// In the sun or in shade, and glowing for a pixel or two above the lava.
fn drawn_wall(spot: Spot) -> Drawn {
    const TONES = vec2f(-3.0, -1.0);
    const HEATS = vec2f(1.5, 0.5);
    let height = above_lava(spot.position) / pixel_across(spot);
    let is_sunlit = dot(spot.face.normal.xz, look.toward_sun.xy) > 0.0;
    let heat = select(HEATS.y * f32(height < 2.0), HEATS.x, height < 1.0) * f32(height > -0.5);
    var pixel: Drawn;
    pixel.albedo = look.rock_albedo;
    pixel.reflected = toned(pixel.albedo, select(TONES.x, TONES.y, is_sunlit));
    pixel.emitted = incandescence(min(heat, spot.face.temperature), look.emission);
    pixel.is_marked = true;
    return pixel;
}

fn drawn_at(spot: Spot) -> Drawn {
    if spot.face.kind == WALL { return drawn_wall(spot); }
    return drawn_level(spot);
}
