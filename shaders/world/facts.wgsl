// The maps that cannot be averaged: depth, motion and identity. Each is that of the sample nearest a pixel's middle.

#import post/planes
#import world/lens

// The first identities are those of the lava and the plates, and the rest are a plant's.
const FIRST_PART_ID: u32 = 0x400000u;
const LAST_ID: u32 = 0xffffffu;

// The camera in the next frame, looking at the same section.
@binding(auto) var<uniform> next_lens: Lens;

fn sample_of(pixel: vec2u) -> vec2u {
    return pixel * lens.factor + lens.factor / 2u;
}

fn store_fact(map: u32, pixel: vec2u, word: u32) {
    if (planes.maps & map) != 0u {
        store_word(map, pixel, word);
    }
}

// `next_view` is where the pixel's sample will be, in the view space of `next_lens`.
fn store_motion(pixel: vec2u, next_view: vec3f) {
    const FASTEST = 30000.0;
    let shrinking = select(1.0, max(next_view.z, 1e-6), next_lens.is_perspective != 0u);
    let next = next_lens.center + next_view.xy * (next_lens.focal / shrinking);
    let pixels = (next - vec2f(sample_of(pixel)) - 0.5) / f32(lens.factor);
    store_fact(MOTION, pixel, pack2x16float(clamp(vec2f(pixels.x, -pixels.y), vec2f(-FASTEST), vec2f(FASTEST))));
}

fn next_view_of(point: vec3f) -> vec3f {
    return next_lens.view_from_world * (point - next_lens.eye);
}
