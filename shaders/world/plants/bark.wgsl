// The barks of large parts. Lengths are in units of the part's radius, across it and along it.

#import lib/curves
#import lib/noise
#import world/materials
#import world/plants/solids

// Each gives shade in stops in x, and slope in yz.
fn furrows(place: vec2f, pixel: f32, seed: u32) -> vec3f {
    // Frequencies, round the part and along it.
    const RIDGES = vec2f(3.8, 0.75);
    const FIBERS = vec2f(13.0, 3.4);
    const GRAIN = vec2f(34.0, 22.0);
    const BREAKS = vec2f(2.2, 3.1);
    const FURROW_DETAIL = 4.0;
    // How far the fibers and the grain fray a furrow's edge.
    const FRAYING = vec2f(0.16, 0.05);
    // Half widths: of a furrow's floor, of that with its walls, and of a break across a ridge.
    const WIDTHS = vec3f(0.075, 0.4, 0.045);
    const WALL_SLOPES = vec2f(0.75, 0.15);
    // On a ridge, and more down a wall, on a floor and in a break.
    const SHADES = vec4f(0.55, -1.2, -1.9, -1.5);
    const ROUGHNESS = vec3f(0.55, 0.16, 0.1);
    let ridges = noise(place * RIDGES, seed);
    let fibers = noise(place * FIBERS + ridges.x, seed + 1u) * resolved(FIBERS.x, pixel);
    let grain = noise(place * GRAIN, seed + 2u) * resolved(GRAIN.x, pixel);
    let breaks = noise_pair(place * BREAKS + sign(ridges.x), seed + 3u);
    let aside = ridges.x + dot(FRAYING, vec2f(fibers.x, grain.x));
    let on_wall = falling(abs(aside), WIDTHS.y);
    let on_floor = line_coverage(abs(aside), WIDTHS.x, 2.0 * RIDGES.x * pixel);
    let in_break = line_coverage(abs(breaks.x + 0.1 * fibers.x), WIDTHS.z * saturate(2.0 * breaks.y), BREAKS.y * pixel);
    let lean = clamp(aside / WIDTHS.x, -1.0, 1.0) * on_wall * ridges.yz * WALL_SLOPES;
    let furrow = vec3f(dot(SHADES, vec4f(1.0, square(on_wall), on_floor, in_break)), lean);
    return furrow * resolved(FURROW_DETAIL, pixel) + ROUGHNESS * (fibers + grain);
}

// Nearly white, with level dashes, and black scars where limbs once were. Its foot is dark and rough.
fn paper(place: vec2f, pixel: f32, seed: u32) -> vec3f {
    const DASHES = vec2f(1.3, 9.0);
    const SCARS = vec2f(0.55, 0.75);
    const TEARS = vec2f(2.5, 5.0);
    const FURROWS = vec2f(4.0, 0.7);
    const DASH_LEVELS = vec2f(0.45, 0.7);
    const SCAR_LEVELS = vec2f(0.42, 0.55);
    const OLD_FOOT = 0.55;
    const FOOT_HEIGHT = 4.0;
    // Of dashes, scars and the paper's own mottling.
    const SHADES = vec3f(-2.0, -4.6, 0.22);
    const ROUGHNESS = vec2f(0.02, 0.12);
    let dashes = noise(place * DASHES, seed);
    let tears = noise(place * TEARS, seed + 1u);
    let scars = noise_pair(place * SCARS, seed + 2u);
    let furrow = noise_pair(place * FURROWS + 0.3 * tears.x, seed + 3u).x;
    let age = mix(scars.x + 0.3 * tears.x, OLD_FOOT + 0.6 * furrow, fading(square(place.y), square(FOOT_HEIGHT)));
    let dash = smoothstep(DASH_LEVELS.x, DASH_LEVELS.y, dashes.x) * resolved(0.5 * DASHES.y, pixel);
    let scar = smoothstep(SCAR_LEVELS.x, SCAR_LEVELS.y, age);
    let shade = dot(SHADES, vec3f(dash * (1.0 - scar), scar, scars.y));
    return vec3f(shade, tears.yz * mix(ROUGHNESS.x, ROUGHNESS.y, scar));
}

// Plates of their own shades, which flake in layers, between deep cracks.
fn plates(place: vec2f, pixel: f32, seed: u32) -> vec3f {
    const COLUMNS = vec2f(2.6, 0.35);
    const ROWS = vec2f(1.6, 1.5);
    const FLAKES = vec2f(9.0, 5.0);
    const CRACK_WIDTHS = vec2f(0.22, 0.12);
    const CRACK_DETAIL = 6.0;
    const SHADES = vec3f(0.35, -2.2, 0.45);
    const SLOPES = vec2f(0.4, 0.07);
    let columns = noise(place * COLUMNS, seed);
    let rows = noise(place * ROWS + sign(columns.x), seed + 1u);
    let flakes = noise(place * FLAKES, seed + 2u) * resolved(FLAKES.x, pixel);
    let cracks = saturate(1.0 - abs(vec2f(columns.x, rows.x) + 0.08 * flakes.x) / CRACK_WIDTHS);
    let walls = sign(columns.x) * cracks.x * columns.yz * vec2f(1.0, 0.2) + sign(rows.x) * cracks.y * rows.yz;
    let shade = dot(SHADES, vec3f(1.0, max(cracks.x, cracks.y), flakes.x + rows.x));
    return vec3f(shade, SLOPES.x * walls + SLOPES.y * flakes.yz) * resolved(CRACK_DETAIL, pixel);
}

// Long grain, with dark splits along it, and rags of bark that have yet to fall.
fn grain(place: vec2f, pixel: f32, seed: u32) -> vec3f {
    const SPLITS = vec2f(2.8, 0.14);
    const FIBERS = vec2f(13.0, 0.45);
    const STAINS = vec2f(0.9, 0.4);
    const SPLIT_WIDTH = 0.17;
    const CRUST = vec2f(6.0, 2.6);
    const SHADES = vec3f(-4.0, 0.7, 0.6);
    // Bark is left where this sum is above 0: of 1, the stains, the grain and its own crust.
    const RAGS = vec4f(-0.08, -1.0, 0.22, 0.2);
    const RAG_SHADE = -1.9;
    const CRUST_RELIEF = vec3f(1.3, 0.3, 0.18);
    const SLOPES = vec2f(0.12, 0.07);
    let splits = noise(place * SPLITS, seed);
    let fibers = noise(place * FIBERS + splits.x, seed + 1u) * resolved(FIBERS.x, pixel);
    let stains = noise_pair(place * STAINS, seed + 2u);
    let split = falling(abs(splits.x), SPLIT_WIDTH) * saturate(stains.y + 0.7) * resolved(1.3 * SPLITS.x, pixel);
    let bare = vec3f(dot(SHADES, vec3f(split, fibers.x, stains.x)), dot(SLOPES, vec2f(splits.y, fibers.y)), 0.0);
    let crust = noise(place * CRUST, seed + 3u) * resolved(CRUST.x, pixel);
    let ragged = edge_coverage(dot(RAGS, vec4f(1.0, stains.x, fibers.x + splits.x, crust.x)), 0.03 + pixel);
    return mix(bare, vec3f(RAG_SHADE, 0.0, 0.0) + CRUST_RELIEF * crust, ragged);
}

fn bark_at(material: u32, place: vec2f, pixel: f32, seed: u32) -> vec3f {
    if is_made_of(material, PAPERY) { return paper(place, pixel, seed); }
    if is_made_of(material, SCALY) { return plates(place, pixel, seed); }
    if is_made_of(material, WEATHERED) { return grain(place, pixel, seed); }
    if is_made_of(material, FURROWED) { return furrows(place, pixel, seed); }
    return vec3f();
}

// Two flat projections, blended round the axis.
fn with_bark(hit: Hit, material: u32, place: vec3f, pixel: f32, seed: u32) -> Hit {
    const BLEND = vec2f(0.3, 0.7);
    const TWIST = 0.1;
    const TWISTS = 1.3;
    let normal = normalize(hit.normal);
    let from_side = smoothstep(BLEND.x, BLEND.y, normal.x * normal.x / (dot(normal.xz, normal.xz) + 1e-6));
    let twisted = place.xz + TWIST * noise_pair(vec2f(place.y * TWISTS, place.x + place.z), seed);
    let front = bark_at(material, vec2f(twisted.x, place.y), pixel, seed + 1u);
    let side = bark_at(material, vec2f(twisted.y, place.y), pixel, seed + 4u);
    let bump = mix(vec3f(front.yz, 0.0), vec3f(0.0, side.zy), from_side);
    let tint = exp2(mix(front.x, side.x, from_side));
    return Hit(true, hit.distance, normal - bump + normal * dot(bump, normal), tint, hit.at);
}
