// The lava that lies under all the slabs. Lengths are in cell widths.

#import lib/curves
#import lib/lava/crack
#import lib/lava/flow
#import lib/lava/look
#import lib/lava/melt
#import world/ground/terrain

// As `write_ground_fields` made them.
@binding(auto) var crack_fields: texture_2d<f32>;

// The nearest crack to a place.
struct Channel {
    // How far inside it the place is.
    depth: f32,
    radius: f32,
    temperature: f32,
    heat: f32,
    // From 0 for a crack to 1 for a lake.
    breadth: f32,
    // About how far it is to the rock.
    shore: f32,
}

struct Pool {
    melt: Melt,
    channel: Channel,
    // The heat at which its surface glows.
    heat: f32,
}

fn crack_from_above(place: vec2f) -> Channel {
    // Rock stands about this share of the way into a wide crack.
    const HELD = 0.25;
    const MOST_HELD = 0.07;
    // However wide, a crack is only this much of a lake, until the melt has gone this far.
    const UNMELTED = vec2f(0.2, 0.07);
    let fields = from_above(crack_fields, place);
    let radius = max(fields.y, 0.0);
    let shore = max(fields.x - min(HELD * radius, MOST_HELD), 0.0);
    let breadth = breadth_of(radius) * mix(UNMELTED.x, 1.0, rising(flow.flood, UNMELTED.y));
    return Channel(fields.x, radius, max(fields.z, 0.0), fields.w, breadth, shore);
}

// The way to the nearest crack. It is short where there is none near.
fn toward_crack(place: vec2f) -> vec2f {
    const STEP = 0.03;
    let across = crack_from_above(place + vec2f(STEP, 0.0)).depth;
    let down = crack_from_above(place + vec2f(0.0, STEP)).depth;
    let deepening = (vec2f(across, down) - crack_from_above(place).depth) / STEP;
    return deepening * inverseSqrt(dot(deepening, deepening) + 0.05);
}

fn pool_at(place: vec2f, pixel: f32) -> Pool {
    // Shares of the temperature at a narrow crack's edge, and of its heat on top of that.
    const AT_EDGE = 0.8;
    const TOWARD_MIDDLE = 0.66;
    // So close a view would lose a lake's pattern in the glare of its full temperature.
    const IN_LAKES = 0.92;
    // So would a letter.
    const IN_LETTERS = 0.84;
    // Lava that a tilted slab has bared is cooler this far under it.
    const UNDER_ROCK = 0.45;
    let channel = crack_from_above(place);
    var melt = melt_at(place, channel.shore, channel.breadth, pixel);
    melt.warmth = mix(melt.warmth, melt.warmth_aslant, channel.breadth * (1.0 - look.brimming));
    let in_crack = (AT_EDGE * channel.temperature + TOWARD_MIDDLE * channel.heat) * mix(1.0, IN_LETTERS, look.brimming);
    let beneath = mix(in_crack, IN_LAKES * channel.temperature, channel.breadth) * falling(-channel.depth, UNDER_ROCK);
    return Pool(melt, channel, melt.warmth * beneath);
}
