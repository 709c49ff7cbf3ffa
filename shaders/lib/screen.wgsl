// The vertex stage of a full-screen pass: one triangle that covers the viewport.

struct Screen {
    @builtin(position) position: vec4f,
    // 0 to 1 across the viewport, from the top left.
    @location(0) uv: vec2f,
}

@vertex
fn cover_screen(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
