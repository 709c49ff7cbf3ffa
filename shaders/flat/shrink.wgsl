// Shrinks the motion or the ids of a picture that was drawn larger than it is wanted. Neither can be averaged as the
// other maps are. One invocation is one wanted pixel.

#import lib/dispatch
#import post/planes

// `MOTION` or `ID`.
override MAP: u32;

struct Shrinking {
    // Of the wanted picture.
    size: vec2u,
    // The drawn pixels along each side of a wanted one.
    factor: u32,
    // Where the map starts among the drawn words, and the pixels from one of its rows to the next.
    start: u32,
    stride: u32,
}

@binding(auto) var<uniform> shrinking: Shrinking;
@binding(auto) var<storage, read> drawn: array<u32>;

fn drawn_word(pixel: vec2u, within: vec2u) -> u32 {
    let at = pixel * shrinking.factor + within;
    return drawn[shrinking.start + at.y * shrinking.stride + at.x];
}

// In wanted pixels.
fn mean_motion(pixel: vec2u) -> vec2f {
    let factor = shrinking.factor;
    var sum = vec2f();
    for (var index = 0u; index < factor * factor; index++) {
        sum += unpack2x16float(drawn_word(pixel, vec2u(index % factor, index / factor)));
    }
    return sum / f32(factor * factor * factor);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_shrunk(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_of(id, shrinking.size);
    if pixel.y >= shrinking.size.y { return; }
    if MAP == MOTION {
        store_word(MOTION, pixel, pack2x16float(mean_motion(pixel)));
    } else {
        store_word(ID, pixel, drawn_word(pixel, vec2u(shrinking.factor / 2u)));
    }
}
