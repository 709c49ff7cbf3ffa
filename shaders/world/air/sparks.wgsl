// Sparks: three lattices that drift up, with a spark in each cell.

#import lib/color
#import lib/curves
#import lib/hash
#import lib/ramp
#import world/air/plume
#import world/fire
#import world/light/daylight
#import world/light/lava_glow

// The share of the cells whose spark is alive. They are thickest over the crown, and over the lava.
fn spark_density(place: InPlume) -> f32 {
    const OVER_CROWN = 2.4;
    const ABOVE_ROOT = 0.9;
    // In crown radii, and in units.
    const PLUME_WIDTH = 1.15;
    const PLUME_HEIGHT = 2.0;
    const OVER_LAVA = 0.9;
    let plume = vec2f(PLUME_WIDTH * daylight.crown_radius, PLUME_HEIGHT);
    let from_crown = vec2f(place.x, place.height + daylight.ground_height - ABOVE_ROOT) / plume;
    let from_lava = OVER_LAVA * brightest(glow_under(vec2f())) * fading(square(place.height), 1.0);
    return fire.sparks * (OVER_CROWN * fire.blaze * exp(-dot(from_crown, from_crown)) + from_lava);
}

// How far the air has carried a layer sideways.
fn spark_sway(place: InPlume, layer: u32) -> f32 {
    const WEAVE = 0.22;
    const WEAVES = vec2f(1.3, 2.1);
    const DRIFT = 0.09;
    return WEAVE * sin(dot(WEAVES, vec2f(place.x, place.height)) + f32(layer)) + DRIFT * square(place.height);
}

// A streak that keeps its total light when it is blurred to the size of a pixel.
fn spark_streak(offset: vec2f, scale: f32, cell_side: f32, pixel: f32) -> f32 {
    const RADIUS = 0.0035;
    const STRETCH = vec2f(1.0, 2.6);
    const BLUR_PIXELS = 0.6;
    const MOST_BLUR = 0.04;
    let radius = RADIUS * scale;
    let blur = max(radius, min(BLUR_PIXELS * pixel, MOST_BLUR * cell_side));
    let scaled = offset / (STRETCH * blur);
    return exp(-dot(scaled, scaled)) * square(radius / blur);
}

// Sparks go out one by one as the density falls.
fn spark_layer(place: InPlume, density: f32, scale: f32, layer: u32) -> f32 {
    const CELL_SIDE = 0.3;
    const STAGGER = 0.37;
    const JITTER = 0.3;
    const FADE = 0.2;
    const TAKE_OFF = 0.25;
    let side = CELL_SIDE * scale;
    let on_lattice = vec2f(place.x + spark_sway(place, layer) * scale, place.height) / side
        - vec2f(STAGGER * f32(layer), fire.rise);
    let keys = lattice_keys(floor(on_lattice), vec2f(0.0, fire.rise_period));
    let hash = scramble(keys.x + keys.y + daylight.seed + layer);
    let offset = (fract(on_lattice) - 0.5 - JITTER * signed_pair(hash)) * side;
    let life = rising(density - unit_number(hash), FADE) * rising(place.height, TAKE_OFF);
    return life * spark_streak(offset, scale, side, place.pixel);
}

// Light that the air in front of everything adds. `at` is in samples.
fn sparks(at: vec2f) -> vec3f {
    const HEAT = 2.9;
    const BRIGHTNESS = 1.3;
    const SCALES = vec3f(1.0, 0.7, 1.45);
    let place = in_plume(at);
    let density = spark_density(place);
    let layers = spark_layer(place, density, SCALES.x, 0u) + spark_layer(place, density, SCALES.y, 1u)
        + spark_layer(place, density, SCALES.z, 2u);
    return incandescence(HEAT, BRIGHTNESS * fire.emission) * layers;
}
