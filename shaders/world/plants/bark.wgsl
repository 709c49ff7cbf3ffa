// The barks of large parts. Lengths are in units of the part's radius, across it and along it.

#import lib/curves
#import lib/noise
#import world/materials

// Every bark is made of the same four noises, so a wood of many species computes no more than one tree does.
struct Weave {
    // The frequency of each, round the part and along it.
    coarse: vec2f,
    middling: vec2f,
    fine: vec2f,
    patches: vec2f,
    // How far the middling noise is shifted by the coarse one, and by that one's sign; the patches by that sign; and
    // the fine noise by the middling one.
    shifts: vec4f,
}

const FURROWS = Weave(vec2f(3.8, 0.75), vec2f(13.0, 3.4), vec2f(34.0, 22.0), vec2f(2.2, 3.1), vec4f(1, 0, 1, 0));
const PAPER = Weave(vec2f(1.3, 9.0), vec2f(2.5, 5.0), vec2f(3.0, 0.5), vec2f(0.55, 0.75), vec4f(0, 0, 0, 0.3));
const PLATES = Weave(vec2f(2.6, 0.35), vec2f(1.6, 1.5), vec2f(9.0, 5.0), vec2f(), vec4f(0, 1, 0, 0));
const GRAIN = Weave(vec2f(2.8, 0.14), vec2f(13.0, 0.45), vec2f(6.0, 2.6), vec2f(0.9, 0.4), vec4f(1, 0, 0, 0));

// A `Weave` at one place. Each vec3 is a value and its gradient.
struct Woven {
    coarse: vec3f,
    middling: vec3f,
    fine: vec3f,
    patches: vec2f,
}

fn woven_at(material: u32, place: vec2f, seed: u32) -> Woven {
    var weave = FURROWS;
    if is_made_of(material, PAPERY) { weave = PAPER; }
    if is_made_of(material, SCALY) { weave = PLATES; }
    if is_made_of(material, WEATHERED) { weave = GRAIN; }
    let coarse = noise(place * weave.coarse, seed);
    let middling = noise(place * weave.middling + dot(weave.shifts.xy, vec2f(coarse.x, sign(coarse.x))), seed + 1u);
    let fine = noise(place * weave.fine + weave.shifts.w * middling.x, seed + 2u);
    let patches = noise_pair(place * weave.patches + weave.shifts.z * sign(coarse.x), seed + 2u);
    return Woven(coarse, middling, fine, patches);
}

// Each bark gives shade in stops in x, and slope in yz.
fn furrows(woven: Woven, pixel: f32) -> vec3f {
    const FURROW_DETAIL = 4.0;
    // How far the fibers and the grain fray a furrow's edge.
    const FRAYING = vec2f(0.16, 0.05);
    // Half widths: of a furrow's floor, of that with its walls, and of a break across a ridge.
    const WIDTHS = vec3f(0.075, 0.4, 0.045);
    const WALL_SLOPES = vec2f(0.75, 0.15);
    // On a ridge, and more down a wall, on a floor and in a break.
    const SHADES = vec4f(0.55, -1.2, -1.9, -1.5);
    const ROUGHNESS = vec3f(0.55, 0.16, 0.1);
    let ridges = woven.coarse;
    let fibers = woven.middling * resolved(FURROWS.middling.x, pixel);
    let grain = woven.fine * resolved(FURROWS.fine.x, pixel);
    let breaks = vec2f(abs(woven.patches.x + 0.1 * fibers.x), saturate(2.0 * woven.patches.y));
    let aside = ridges.x + dot(FRAYING, vec2f(fibers.x, grain.x));
    let on_wall = falling(abs(aside), WIDTHS.y);
    let on_floor = line_coverage(abs(aside), WIDTHS.x, 2.0 * FURROWS.coarse.x * pixel);
    let in_break = line_coverage(breaks.x, WIDTHS.z * breaks.y, FURROWS.patches.y * pixel);
    let lean = clamp(aside / WIDTHS.x, -1.0, 1.0) * on_wall * ridges.yz * WALL_SLOPES;
    let furrow = vec3f(dot(SHADES, vec4f(1.0, square(on_wall), on_floor, in_break)), lean);
    return furrow * resolved(FURROW_DETAIL, pixel) + ROUGHNESS * (fibers + grain);
}

// Nearly white, with level dashes, and black scars where limbs once were. Its foot is dark and rough.
fn paper(woven: Woven, height: f32, pixel: f32) -> vec3f {
    const DASH_LEVELS = vec2f(0.45, 0.7);
    const SCAR_LEVELS = vec2f(0.42, 0.55);
    const OLD_FOOT = 0.55;
    const FOOT_HEIGHT = 4.0;
    // Of dashes, scars and the paper's own mottling.
    const SHADES = vec3f(-2.0, -4.6, 0.22);
    const ROUGHNESS = vec2f(0.02, 0.12);
    let tears = woven.middling;
    let scars = woven.patches;
    let age = mix(scars.x + 0.3 * tears.x, OLD_FOOT + 0.7 * woven.fine.x, fading(square(height), square(FOOT_HEIGHT)));
    let dash = smoothstep(DASH_LEVELS.x, DASH_LEVELS.y, woven.coarse.x) * resolved(0.5 * PAPER.coarse.y, pixel);
    let scar = smoothstep(SCAR_LEVELS.x, SCAR_LEVELS.y, age);
    let shade = dot(SHADES, vec3f(dash * (1.0 - scar), scar, scars.y));
    return vec3f(shade, tears.yz * mix(ROUGHNESS.x, ROUGHNESS.y, scar));
}

// Plates of their own shades, which flake in layers, between deep cracks.
fn plates(woven: Woven, pixel: f32) -> vec3f {
    const CRACK_WIDTHS = vec2f(0.22, 0.12);
    const CRACK_DETAIL = 6.0;
    const SHADES = vec3f(0.35, -2.2, 0.45);
    const SLOPES = vec2f(0.4, 0.07);
    let columns = woven.coarse;
    let rows = woven.middling;
    let flakes = woven.fine * resolved(PLATES.fine.x, pixel);
    let cracks = saturate(1.0 - abs(vec2f(columns.x, rows.x) + 0.08 * flakes.x) / CRACK_WIDTHS);
    let walls = sign(columns.x) * cracks.x * columns.yz * vec2f(1.0, 0.2) + sign(rows.x) * cracks.y * rows.yz;
    let shade = dot(SHADES, vec3f(1.0, max(cracks.x, cracks.y), flakes.x + rows.x));
    return vec3f(shade, SLOPES.x * walls + SLOPES.y * flakes.yz) * resolved(CRACK_DETAIL, pixel);
}

// Long grain, with dark splits along it, and rags of bark that have yet to fall.
fn grain(woven: Woven, pixel: f32) -> vec3f {
    const SPLIT_WIDTH = 0.17;
    const SHADES = vec3f(-4.0, 0.7, 0.6);
    // Bark is left where this sum is above 0: of 1, the stains, the grain and its own crust.
    const RAGS = vec4f(-0.08, -1.0, 0.22, 0.2);
    const RAG_SHADE = -1.9;
    const CRUST_RELIEF = vec3f(1.3, 0.3, 0.18);
    const SLOPES = vec2f(0.12, 0.07);
    let splits = woven.coarse;
    let fibers = woven.middling * resolved(GRAIN.middling.x, pixel);
    let stains = woven.patches;
    let split = falling(abs(splits.x), SPLIT_WIDTH) * saturate(stains.y + 0.7) * resolved(1.3 * GRAIN.coarse.x, pixel);
    let bare = vec3f(dot(SHADES, vec3f(split, fibers.x, stains.x)), dot(SLOPES, vec2f(splits.y, fibers.y)), 0.0);
    let crust = woven.fine * resolved(GRAIN.fine.x, pixel);
    let ragged = edge_coverage(dot(RAGS, vec4f(1.0, stains.x, fibers.x + splits.x, crust.x)), 0.03 + pixel);
    return mix(bare, vec3f(RAG_SHADE, 0.0, 0.0) + CRUST_RELIEF * crust, ragged);
}

fn bark_at(material: u32, place: vec2f, pixel: f32, seed: u32) -> vec3f {
    let woven = woven_at(material, place, seed);
    if is_made_of(material, PAPERY) { return paper(woven, place.y, pixel); }
    if is_made_of(material, SCALY) { return plates(woven, pixel); }
    if is_made_of(material, WEATHERED) { return grain(woven, pixel); }
    if is_made_of(material, FURROWED) { return furrows(woven, pixel); }
    return vec3f();
}

struct Bark {
    // Its slope, in the part's frame; and its shade.
    bump: vec3f,
    stops: f32,
}

// Two flat projections, blended round the axis. `outward` is the smooth normal, of any length.
fn bark_round(outward: vec3f, material: u32, place: vec3f, pixel: f32, seed: u32) -> Bark {
    const BLEND = vec2f(0.3, 0.7);
    const TWIST = 0.1;
    const TWISTS = 1.3;
    let normal = normalize(outward);
    let from_side = smoothstep(BLEND.x, BLEND.y, normal.x * normal.x / (dot(normal.xz, normal.xz) + 1e-6));
    let twisted = place.xz + TWIST * noise_pair(vec2f(place.y * TWISTS, place.x + place.z), seed);
    var bark: Bark;
    // The front is 0 and the side 1. Most points show only one, and in a loop the barks are compiled only once.
    for (var view = u32(from_side); view <= u32(from_side > 0.0); view++) {
        let is_side = view == 1u;
        let flat = vec2f(select(twisted.x, twisted.y, is_side), place.y);
        let seen = bark_at(material, flat, pixel, seed + 1u + 3u * view) * select(1.0 - from_side, from_side, is_side);
        bark.bump += select(vec3f(seen.yz, 0.0), vec3f(0.0, seen.zy), is_side);
        bark.stops += seen.x;
    }
    return bark;
}
