// A dispatch is a line of invocations. A long one is folded into rows, since no side may pass 65,535 workgroups.
// It is rounded up, so each shader checks for the end.

const WORKGROUP_SIZE: u32 = 64u;
const WORKGROUPS_IN_ROW: u32 = 32768u;

fn invocation_number(id: vec3u) -> u32 {
    return id.y * (WORKGROUPS_IN_ROW * WORKGROUP_SIZE) + id.x;
}

// One invocation is one pixel.
fn pixel_of(id: vec3u, size: vec2u) -> vec2u {
    return vec2u(invocation_number(id) % size.x, invocation_number(id) / size.x);
}

// The workgroups in x, y and z for an indirect dispatch.
fn workgroups_for(invocations: u32) -> vec3u {
    let count = (invocations + WORKGROUP_SIZE - 1u) / WORKGROUP_SIZE;
    return vec3u(min(count, WORKGROUPS_IN_ROW), (count + WORKGROUPS_IN_ROW - 1u) / WORKGROUPS_IN_ROW, 1u);
}
