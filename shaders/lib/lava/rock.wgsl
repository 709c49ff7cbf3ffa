// One pixel of still ground, here called rock whatever it is made of, and its packing into 16 bytes.
// It holds nothing that a slider can change: color and relief are applied as it is lit. Lengths are in cell widths.

struct Rock {
    // A factor on the ground's color.
    tint: vec3f,
    // How much of the pixel is fine cold cracks.
    veins: f32,
    // The downhill direction, scaled by the slope.
    lean: vec2f,
    // The same for the chips that a crack's lip breaks into, or for the bowl that a plate of mud curls into.
    chip_lean: vec2f,
    // How well it stands up to a widening crack, from 0 to 1.
    strength: f32,
    // Above 0 on ridges, below it in hollows.
    height: f32,
    // To the middle of the nearest crack, open or not.
    crack_distance: f32,
    // When its plate breaks free, from 0 to 1, and how the plate then leans.
    arrival: f32,
    tilt: vec2f,
    // Its plate's id.
    plate: u32,
}

// As in `ice.wgsl`, for a flat picture. Its view is slightly oblique, so that what lies below the surface shows.
const FLAT_SLANT = vec2f(-0.35, -0.75);

const MAX_TINT: f32 = 6.0;
const MAX_LEAN = 2.0;
const MAX_ROCK_HEIGHT = 2.0;
const MAX_CRACK_DISTANCE = 4.0;
// Strength, height and crack distance share a word.
const ROCK_SHIFTS = vec3u(0u, 11u, 19u);
const ROCK_LEVELS = vec3f(2047.0, 255.0, 8191.0);
// So do the plate's arrival, the two sides of its tilt, and its id.
const PLATE_SHIFTS = vec3u(0u, 8u, 11u);
const PLATE_LEVELS = vec3f(255.0, 7.0, 7.0);
const PLATE_ID_SHIFT = 14u;

// Tint and distance are stored as roots, which are finest near 0.
fn pack_rock(rock: Rock) -> vec4u {
    let height = 0.5 + 0.5 * rock.height / MAX_ROCK_HEIGHT;
    let shares = saturate(vec3f(rock.strength, height, sqrt(rock.crack_distance / MAX_CRACK_DISTANCE)));
    let fields = vec3u(shares * ROCK_LEVELS + 0.5) << ROCK_SHIFTS;
    let plate = vec3u(saturate(vec3f(rock.arrival, 0.5 + 0.5 * rock.tilt)) * PLATE_LEVELS + 0.5) << PLATE_SHIFTS;
    return vec4u(
        pack4x8unorm(vec4f(sqrt(rock.tint / MAX_TINT), rock.veins)),
        pack4x8snorm(vec4f(rock.lean, rock.chip_lean) / MAX_LEAN),
        fields.x | fields.y | fields.z,
        plate.x | plate.y | plate.z | (rock.plate << PLATE_ID_SHIFT),
    );
}

fn unpack_rock(words: vec4u) -> Rock {
    let color = unpack4x8unorm(words.x);
    let leans = unpack4x8snorm(words.y) * MAX_LEAN;
    let shares = vec3f(vec3i((vec3u(words.z) >> ROCK_SHIFTS) & vec3u(ROCK_LEVELS))) * (1.0 / ROCK_LEVELS);
    let plate = vec3f(vec3i((vec3u(words.w) >> PLATE_SHIFTS) & vec3u(PLATE_LEVELS))) * (1.0 / PLATE_LEVELS);
    var rock: Rock;
    rock.tint = color.rgb * color.rgb * MAX_TINT;
    rock.veins = color.a;
    rock.lean = leans.xy;
    rock.chip_lean = leans.zw;
    rock.strength = shares.x;
    rock.height = (2.0 * shares.y - 1.0) * MAX_ROCK_HEIGHT;
    rock.crack_distance = shares.z * shares.z * MAX_CRACK_DISTANCE;
    rock.arrival = plate.x;
    rock.tilt = 2.0 * plate.yz - 1.0;
    rock.plate = words.w >> PLATE_ID_SHIFT;
    return rock;
}
