// How a part follows from its parent. `src/fractal/pose.rs` is its twin.
// Nothing is stored for a part: its slot gives ranges, and its level and index give its draws from them.

#import lib/curves
#import lib/hash
#import lib/quaternion
#import lib/table
#import world/lens
#import world/plants/curve
#import world/plants/plant
#import world/plants/wind

struct Part {
    // Where its end would be, if it were straight.
    position: vec3f,
    rotation: vec4f,
    // 0 if it is not there.
    size: f32,
    // What size is to its length, this is to a limb's width.
    girth: f32,
    // Its parent's radius at its foot, against its own girth.
    socket: f32,
    // The way out of the foliage. Its length is how much of the sky the part sees.
    outward: vec3f,
    // The resistance to fire between the ground and its foot, and its end.
    costs: vec2f,
    kind: u32,
    level: u32,
    index: u32,
}

// A part, with all that its children are posed from.
struct Bearer {
    part: Part,
    kind: Kind,
    curve: Curve,
}

fn key_of(part: Part) -> u32 {
    return part_key(part.level, part.index);
}

fn bearer_of(part: Part) -> Bearer {
    let kind = kind_at(part.kind);
    let draws = byte_draws(key_of(part), MANNER);
    let push = wind_push(part.position, kind.phase, draws) * select(0.0, kind.give, kind.radii.x > 0.0);
    return Bearer(part, kind, curve_of(kind, part.rotation, draws, push));
}

// Of a limb of girth 1, without its flare.
fn radius_at(kind: Kind, along: f32) -> f32 {
    return dot(kind.radii, saturate(1.0 - abs(3.0 * saturate(along) - vec4f(0.0, 1.0, 2.0, 3.0))));
}

// In turns a second. `draw` is from 0 to 1.
fn spin_speed(draw: f32) -> f32 {
    // Not quite a half, where round numbers would put f32 and f64 on different sides.
    const ROUNDING = 0.501;
    let speed = mix(plant.spin.x, plant.spin.y, draw);
    let in_whole_turns = max(floor(speed * plant.period + ROUNDING), 1.0) / plant.period;
    return select(speed, in_whole_turns, min(plant.period, speed) > 0.0);
}

// After Jasper Flick's "Organic Variety": the more a part points sideways, the more it sags. A root never does.
fn sagged_and_spun(part: Part) -> vec4f {
    let first = scramble(key_of(part) + HASH_X);
    let second = scramble(first + HASH_X);
    let third = scramble(second + HASH_X);
    let draws = fractions(vec4u(first, second, third, scramble(third + HASH_X)));
    let direction = select(1.0, -1.0, draws.z < plant.reverse_chance);
    let turns = spin_speed(draws.y) * plant.clock * direction + plant.twist * (2.0 * draws.w - 1.0);
    let half_angle = (turns - round(turns)) * (0.5 * TURN);
    let spun = compose(part.rotation, vec4f(0.0, sin(half_angle), 0.0, cos(half_angle)));
    let sag = select(0.0, mix(plant.sag.x, plant.sag.y, draws.x), part.level > 0u);
    return compose(from_rotation_vector(sag * cross(UP, y_axis(part.rotation))), spun);
}

fn rolled(part: Part, slot: Slot) -> vec4f {
    // So that a part that faces straight down still has a way to turn.
    const NUDGE = 1e-3;
    let up = (UP * axes(part.rotation)).xz;
    let to_sky = select(vec2f(0.0, 1.0), normalize(vec2f(up.x, length(up) + up.y + NUDGE)), has(slot, FACING_UP));
    let twist = from_rotation_vector(UP * (slot.twist * (2.0 * byte_draws(key_of(part), FATE).z - 1.0)));
    return compose(part.rotation, compose(vec4f(0.0, to_sky.x, 0.0, to_sky.y), twist));
}

fn fluttered(part: Part, slot: Slot) -> vec4f {
    const ROLLING = 2.0;
    let own = byte_draws(key_of(part), MANNER);
    let give = select(0.0, kind_at(part.kind).give, has(slot, RIGID));
    let push = give * wind_push(part.position, plant.flutter_phase + own.w, own);
    let rolling = compose(part.rotation, from_rotation_vector(UP * (ROLLING * push.y)));
    return compose(from_rotation_vector(cross(y_axis(part.rotation), push)), rolling);
}

fn has(slot: Slot, traits: u32) -> bool {
    return (slot.traits & traits) != 0u;
}

// Gives a part whose position is still its foot the turns of its own, and moves that position to its end.
fn raised(foot: Part, slot: Slot) -> Part {
    var part = foot;
    if VARIES {
        part.rotation = rolled(part, slot);
    }
    if SPINS {
        part.rotation = select(part.rotation, sagged_and_spun(part), has(slot, SPINNING));
    }
    if IS_WINDY {
        part.rotation = fluttered(part, slot);
    }
    part.position += y_axis(part.rotation) * (slot.length * part.size);
    return part;
}

fn root_at(number: u32) -> Part {
    // Wider than any limb.
    const OPEN_GROUND = 1e4;
    let site = table_item(plant_sites, number);
    let slot = slot_at(plant.first_root + (site.w & 0xffu) * SLOT_TEXELS);
    let scale = f32(bytes_of(site.w).y) * (1.0 / 128.0);
    let size = slot.size * scale;
    let costs = f32(site.w >> 16u) * (1.0 / 256.0) + vec2f(0.0, slot.link);
    let rotation = select(plant.tilt, NO_ROTATION, has(slot, UPRIGHT));
    let position = bitcast<vec3f>(site.xyz) + slot.offset * scale;
    var root = raised(Part(position, rotation, size, size, OPEN_GROUND, UP, costs, slot.kind, 0u, number), slot);
    root.outward = y_axis(root.rotation);
    return root;
}

// Parts that grow back into the foliage see less of the sky than their parent, and those that grow out of it see more.
// On average it stays the same, so that a clump is as bright as the parts that it stands for.
fn way_out(parent: Part, direction: vec3f, at: f32) -> vec3f {
    const SENSITIVITY = 0.33;
    const MEAN_ALIGNMENT = 0.22;
    const AT_THE_FOOT = 0.6;
    const OPENNESS_LIMITS = vec2f(0.15, 1.5);
    // How far a part turns the way out toward its own direction.
    const PULL = 0.7;
    const BOUGH_PULL = 3.0;
    const BOUGH_OPENNESS = 0.85;
    let is_bough = parent.level == 0u;
    let openness = length(parent.outward);
    let heading = parent.outward / openness;
    let alignment = 1.0 + SENSITIVITY * (dot(heading, direction) - MEAN_ALIGNMENT);
    let change = select(alignment * mix(AT_THE_FOOT, 1.0, at), BOUGH_OPENNESS, is_bough);
    let way = normalize(heading + select(PULL, BOUGH_PULL, is_bough) * direction);
    return way * clamp(openness * change, OPENNESS_LIMITS.x, OPENNESS_LIMITS.y);
}

// A slot with one child's draws in place of its ranges. Its size is 0 if that child is not there.
fn drawn(ranges: Slot, key: u32) -> Slot {
    // A falling leaf dwindles while this share of the others fall.
    const DWINDLING = 0.05;
    if !VARIES { return ranges; }
    let strays = ranges.spreads * (2.0 * byte_draws(key, PLACING) - 1.0);
    let fate = byte_draws(key, FATE);
    let left = saturate((plant.kept * (1.0 + DWINDLING) - fate.w) * (1.0 / DWINDLING));
    let turn = vec2f(cos(strays.z), sin(strays.z));
    var slot = ranges;
    slot.at += strays.x;
    slot.angle += strays.y;
    slot.toward = ranges.toward * turn.x + sideways(ranges.toward) * turn.y;
    slot.size = select(0.0, (ranges.size + strays.w) * select(1.0, left, has(slot, DECIDUOUS)), fate.y < slot.chance);
    slot.thickness += slot.thickness_spread * (2.0 * fate.x - 1.0);
    return slot;
}

// `place` counts through the kind's slots.
fn slot_of(parent: Bearer, place: u32) -> Slot {
    return slot_at(parent.kind.first_slot + place * SLOT_TEXELS);
}

fn child_of(bearer: Bearer, ranges: Slot) -> Part {
    // How far under the floor a part has gone.
    const BURIED = 0.04;
    let parent = bearer.part;
    var foot = parent;
    foot.kind = ranges.kind;
    foot.level++;
    foot.index = parent.index * bearer.kind.stride + ranges.number;
    let slot = drawn(ranges, key_of(foot));
    if VARIES || CURVES {
        let bend = bend_at(bearer.curve, slot.at);
        let place = bend.place * bearer.kind.length + select(vec3f(), slot.offset, VARIES);
        foot.position += rotated(parent.rotation, place) * parent.size;
        foot.rotation = compose(parent.rotation, bend.turn);
    }
    foot.rotation = compose(foot.rotation, leaning(slot.toward * slot.angle));
    let above = select(1.0, saturate(1.0 + (foot.position.y - plant.floor) * (1.0 / BURIED)), VARIES);
    foot.size *= slot.size * above;
    foot.girth *= slot.size * above * slot.thickness;
    foot.socket = radius_at(bearer.kind, slot.at) / max(slot.size * slot.thickness, 1e-2);
    let link = slot.link * exp(plant.variation * signed_pair(scramble(key_of(foot) ^ HASH_X)).x);
    foot.costs = mix(parent.costs.x, parent.costs.y, ranges.at) + vec2f(0.0, link);

    var child = raised(foot, slot);
    var direction = y_axis(child.rotation);
    if VARIES {
        direction = normalize(direction * (slot.length * slot.size + 1e-6) + rotated(parent.rotation, slot.offset));
    }
    child.outward = way_out(parent, direction, slot.at);
    return child;
}

// A *path* names a part below another: for each step down, from the lowest bits, the place of its slot plus 1.
fn step_bits(kind: Kind) -> u32 {
    // The exponent of a float. A CPU finds it faster than the leading bit.
    return (bitcast<u32>(f32(i32(kind.slots | 1u))) >> 23u) - 126u;
}

fn descendant_of(top: Part, path: u32) -> Part {
    var part = top;
    var steps = path;
    loop {
        if steps != 0u {
            let parent = bearer_of(part);
            let bits = step_bits(parent.kind);
            part = child_of(parent, slot_of(parent, (steps & ((1u << bits) - 1u)) - 1u));
            steps >>= bits;
        }
        if steps == 0u { break; }
    }
    return part;
}
