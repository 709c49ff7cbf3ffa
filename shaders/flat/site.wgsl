// Gathers what the earlier passes know of a pixel, for `surface_at`.
// One invocation of a pass that does so is a column of `ROWS_EACH` pixels within a tile.

#import flat/field_words
#import flat/gathered
#import flat/glow_quads
#import flat/tiles
#import flat/view
#import lib/curves
#import lib/lava/crack
#import lib/lava/look
#import lib/lava/pattern
#import lib/lava/rock
#import lib/lava/surface
#import lib/ramp

override ROWS_EACH: u32;
// What these tiles show, as `surface.wgsl` names it.
override SHOWS: u32;

@binding(auto) var fields: texture_2d<u32>;
@binding(auto) var ground: texture_2d<u32>;
// The blurred emission of the whole picture, in quads.
@binding(auto) var glow: texture_2d<u32>;

fn is_past_the_run(invocation: u32) -> bool {
    return invocation * ROWS_EACH >= run.count * TILE * TILE;
}

fn top_of_column(invocation: u32) -> vec2u {
    let row = invocation / TILE * ROWS_EACH;
    return load_block(row / TILE, 0u).corner + vec2u(invocation % TILE, row % TILE);
}

// The gradient is taken across the pixel's own pair of rows and of columns.
fn fields_at(pixel: vec2u) -> Fields {
    let is_second = (pixel & vec2u(1u)) == vec2u(1u);
    let pair = textureLoad(fields, field_texel(pixel), 0);
    let depths = bitcast<vec2f>(pair.xz);
    let other_row = bitcast<vec2f>(textureLoad(fields, field_texel(pixel ^ vec2u(0u, 1u)), 0).xz);
    let depth = select(depths.x, depths.y, is_second.x);
    let to_other_row = select(other_row.x, other_row.y, is_second.x) - depth;
    let levels = (vec3u(select(pair.y, pair.w, is_second.x)) >> FIELD_SHIFTS) & vec3u(FIELD_LEVELS);
    let values = vec3f(vec3i(levels)) * (vec3f(MAX_HEAT, MAX_HEAT, 1.0) / FIELD_LEVELS);

    var found: Fields;
    found.depth = depth / domain.scale;
    found.deepening = vec2f(depths.y - depths.x, select(to_other_row, -to_other_row, is_second.y)) / view.pixel;
    found.heat = values.x;
    found.temperature = values.y;
    found.coverage = values.z;
    return found;
}

// The glow ends where the cracks' reach does, so that a decal's border is clear.
fn with_glow(unlit: Site, pixel: vec2u) -> Site {
    const FADE_WIDTH = 0.1;
    // Where it rises by less than this share of itself in a cell width, it comes from all round.
    const LEVEL = 2.5;
    const NEVER_ZERO = 1e-12;
    let center = vec2f(pixel) + 0.5;
    let inside = look.reach - distance(world_from_pixel(center), look.impact);
    let found = filtered_quads(glow, picture_uv(center));
    let slope = found.slope * domain.scale / view.extent;
    var site = unlit;
    site.glow = found.light * rising(inside, FADE_WIDTH);
    site.toward_glow = slope * inverseSqrt(dot(slope, slope) + square(dot(found.light, vec3f(LEVEL))) + NEVER_ZERO);
    return site;
}

// With no glow, and no backdrop.
fn site_at(pixel: vec2u) -> Site {
    const SLIGHTLY_OBLIQUE = vec2f(0.0, 0.48);
    var site: Site;
    site.obliqueness = SLIGHTLY_OBLIQUE;
    site.place = world_from_pixel(vec2f(pixel) + 0.5) / domain.scale;
    site.pixel = view.pixel.x / domain.scale;
    site.rock = unpack_rock(textureLoad(ground, gathered(pixel), 0));
    site.fields.depth = -DENT_RADIUS;
    if SHOWS != ONLY_BARE_ROCK {
        site.fields = fields_at(pixel);
    }
    site.shows = SHOWS;
    return site;
}
