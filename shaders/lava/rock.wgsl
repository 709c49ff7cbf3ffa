// One pixel of still rock: what `ground` bakes and `surface` lights. Lengths are in cell widths.

struct Rock {
    albedo: vec3f,
    // How much of the sky it sees, from 0 to 1.
    openness: f32,
    // The downhill direction, scaled by the slope.
    lean: vec2f,
    // How well it stands up to a widening crack, from 0 to 1, and the direction in which that weakens.
    strength: f32,
    chip_lean: vec2f,
    // Above 0 on ridges, below it in hollows.
    height: f32,
    // To the middle of the nearest crack, open or not.
    crack_distance: f32,
    // How much of the pixel is fine cold cracks.
    veins: f32,
    // When its plate breaks free, from 0 to 1, and how the plate then leans.
    arrival: f32,
    tilt: vec2f,
}

const MAX_LEAN = 2.0;
// Strength, height and crack distance share a word.
const SHAPE_SHIFTS = vec3u(0u, 11u, 19u);
const SHAPE_LEVELS = vec3f(2047.0, 255.0, 8191.0);

fn pack_rock(rock: Rock) -> vec4u {
    return vec4u(
        pack4x8unorm(vec4f(sqrt(rock.albedo), rock.openness)),
        pack4x8snorm(vec4f(rock.lean, rock.chip_lean) / MAX_LEAN),
        dot(vec3u(saturate(vec3f(rock.strength, rock.height / 4.0 + 0.5, sqrt(rock.crack_distance) / 2.0)) * SHAPE_LEVELS + 0.5), vec3u(1u) << SHAPE_SHIFTS),
        pack4x8unorm(vec4f(rock.veins, rock.arrival, rock.tilt * 0.5 + 0.5)),
    );
}

fn unpack_rock(words: vec4u) -> Rock {
    let color = unpack4x8unorm(words.x);
    let leans = unpack4x8snorm(words.y) * MAX_LEAN;
    let shape = vec3f(vec3i((vec3u(words.z) >> SHAPE_SHIFTS) & vec3u(SHAPE_LEVELS))) / SHAPE_LEVELS;
    let plate = unpack4x8unorm(words.w);
    return Rock(color.rgb * color.rgb, color.a, leans.xy, shape.x, leans.zw, 4.0 * shape.y - 2.0, 4.0 * shape.z * shape.z, plate.x, plate.y, plate.zw * 2.0 - 1.0);
}
