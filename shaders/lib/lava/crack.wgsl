// The cracks, as seen from one pixel of rock. Lengths are in cell widths.

#import lib/color
#import lib/curves
#import lib/lava/look
#import lib/lava/rock

// Cracks mark the ground out to this distance.
const DENT_RADIUS: f32 = 0.3;
// A crack of this radius is a lake. So far inside one, no rock holds out and no wall shows.
const LAKE_RADIUS: f32 = 0.27;

// What the heat pass finds at a pixel.
struct Fields {
    // How far inside a crack it is, or minus how far outside; and that depth's gradient.
    depth: f32,
    deepening: vec2f,
    // Of the nearest crack's middle.
    temperature: f32,
    // The share of the pixel that cracks cover, and the heat of that share.
    coverage: f32,
    heat: f32,
}

struct Crack {
    // How far inside a crack the pixel is, once the rock has resisted; below 0 on rock.
    opening: f32,
    // Half the nearest crack's width, and the unit vector toward its middle.
    radius: f32,
    toward: vec2f,
    // From 0 for a crack to 1 for a lake.
    breadth: f32,
    // 1 at the lip, and 0 where cracks no longer mark the ground.
    nearness: f32,
    // As in `Fields`.
    temperature: f32,
    coverage: f32,
    heat: f32,
}

// How far strong rock holds a crack's edge back.
fn resistance(rock: Rock) -> f32 {
    const PER_DISTANCE = 1.1;
    const MOST = 0.2;
    return look.hold * (1.0 - look.brimming) * rock.strength * min(PER_DISTANCE * rock.crack_distance, MOST);
}

// From 0 for a crack to 1 for a lake.
fn breadth_of(radius: f32) -> f32 {
    const BROAD = 0.09;
    return smoothstep(BROAD, LAKE_RADIUS, radius);
}

fn crack_in(rock: Rock, fields: Fields) -> Crack {
    // Farther out than this nearness, the nearest crack's width stops mattering.
    const FAINT = 0.25;
    // Keeps `toward` short where the depth is level, as down a crack's middle.
    const LEVEL = 0.05;
    var crack: Crack;
    crack.opening = fields.depth - resistance(rock);
    crack.nearness = falling(-fields.depth, DENT_RADIUS);
    crack.radius = max(fields.depth + rock.crack_distance, 0.0) * rising(crack.nearness, FAINT);
    crack.toward = fields.deepening * inverseSqrt(dot(fields.deepening, fields.deepening) + LEVEL);
    crack.breadth = breadth_of(crack.radius);
    crack.temperature = fields.temperature;
    crack.coverage = fields.coverage;
    crack.heat = fields.heat;
    return crack;
}

// The temperature of a crack that runs out of molten lettering. `glow` is the lava's, blurred and lifted.
fn fed_by_letters(temperature: f32, glow: vec3f) -> f32 {
    // For each unit of the glow, and at most.
    const FED = vec2f(5.0, 2.5);
    const WARM = 0.5;
    let fed = look.brimming * look.boldness * min(FED.x * brightest(glow), FED.y);
    return max(temperature, fed * rising(temperature, WARM));
}

// 0 for a closed crack, and 1 once it is wider than a hairline.
fn has_opened(crack: Crack) -> f32 {
    const HAIRLINE = 0.025;
    return rising(crack.radius, HAIRLINE);
}
