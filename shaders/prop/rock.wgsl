// The still surface at a point of a model, whose chart is open. Lengths are in cell widths.

#import lib/hash
#import lib/lava/intact
#import lib/lava/pattern
#import lib/lava/rock
#import prop/hull
#import prop/lines
#import prop/paint
#import prop/site

// Every segment. Its words are for the plates on its left and its right: an id, over a byte of its arrival.
@binding(auto) var joints: texture_2d<u32>;

// `slant` is as in `ice.wgsl`. A painted model's color is its tint, over a ground color of `1 / MAX_TINT`.
fn rock_on(point: Point, slant: vec2f, pixel: f32) -> Rock {
    // As for the flat picture's.
    const TIE_BREAK = 1e-3;
    let list = list_of(joints, point);
    var nearest = 1e9;
    var word = 0u;
    for (var texel = list.x; texel < list.y; texel += 2u) {
        let line = line_at(joints, texel, point);
        let leftward = dot(line.offset, cross(line.normal, normalize(line.along + 1e-9)));
        let distance = line.distance - TIE_BREAK * abs(leftward);
        word = select(word, select(line.words.y, line.words.x, leftward > 0.0), distance < nearest);
        nearest = min(nearest, distance);
    }
    let id = word >> 8u;
    let crack_distance = clamp(nearest, 0.0, MAX_CRACK_DISTANCE);
    let plate = Plate(scramble(id * HASH_X + domain.seed), unpack4x8unorm(word).x, crack_distance, vec2f());
    var rock = intact_at(vec2f(), plate, slant, pixel, true);
    rock.plate = id;
    if IS_PAINTED {
        rock.tint = MAX_TINT * paint_on(point, pixel);
    }
    return rock;
}
