// Rotations as unit quaternions, with the real part in w.

const NO_ROTATION = vec4f(0.0, 0.0, 0.0, 1.0);

// `inner` first, and then `outer`.
fn compose(outer: vec4f, inner: vec4f) -> vec4f {
    let axis = outer.w * inner.xyz + inner.w * outer.xyz + cross(outer.xyz, inner.xyz);
    return vec4f(axis, outer.w * inner.w - dot(outer.xyz, inner.xyz));
}

fn rotated(q: vec4f, vector: vec3f) -> vec3f {
    let twice = 2.0 * cross(q.xyz, vector);
    return vector + q.w * twice + cross(q.xyz, twice);
}

fn unrotated(q: vec4f, vector: vec3f) -> vec3f {
    return rotated(vec4f(-q.xyz, q.w), vector);
}

// Where a rotation takes each axis.
fn x_axis(q: vec4f) -> vec3f {
    return 2.0 * vec3f(0.5 - q.y * q.y - q.z * q.z, q.x * q.y + q.w * q.z, q.x * q.z - q.w * q.y);
}

fn y_axis(q: vec4f) -> vec3f {
    return 2.0 * vec3f(q.x * q.y - q.w * q.z, 0.5 - q.x * q.x - q.z * q.z, q.y * q.z + q.w * q.x);
}

fn z_axis(q: vec4f) -> vec3f {
    return 2.0 * vec3f(q.x * q.z + q.w * q.y, q.y * q.z - q.w * q.x, 0.5 - q.x * q.x - q.y * q.y);
}

fn axes(rotation: vec4f) -> mat3x3f {
    return mat3x3f(x_axis(rotation), y_axis(rotation), z_axis(rotation));
}

// The rotation about `turn` by its length in radians. Taylor series are exact enough for half a turn,
// and have no 0 / 0.
fn from_rotation_vector(turn: vec3f) -> vec4f {
    let a = dot(turn, turn) * 0.25;
    let sinc = 1.0 + a * (-1.0 / 6.0 + a * (1.0 / 120.0 + a * (-1.0 / 5040.0 + a * (1.0 / 362880.0))));
    let cosine = 1.0 + a * (-1.0 / 2.0 + a * (1.0 / 24.0 + a * (-1.0 / 720.0 + a * (1.0 / 40320.0))));
    return vec4f(turn * (0.5 * sinc), cosine);
}
