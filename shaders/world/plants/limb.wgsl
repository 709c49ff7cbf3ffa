// The skin of a limb round its axis, and the way back from a point of that skin to the axis.

#import lib/curves
#import lib/hash
#import lib/quaternion
#import world/lens
#import world/plants/curve
#import world/plants/pose

fn limb_length(limb: Bearer) -> f32 {
    return limb.kind.length * limb.part.size;
}

// From the part's position, in the world's axes.
fn axis_point(limb: Bearer, along: f32) -> vec3f {
    return rotated(limb.part.rotation, bend_at(limb.curve, along).place) * limb_length(limb);
}

// From 0 between two roots to 1 on one. `around` is a unit vector.
fn buttresses(around: vec2f, key: u32) -> f32 {
    // Of the second, third and fifth harmonics. The fifth alone would be a gear.
    const SHARES = vec3f(0.12, 0.14, 0.3);
    let phases = signed_triple(scramble(key)) + atan2(around.y, around.x) * (vec3f(2.0, 3.0, 5.0) / TURN);
    return square(saturate(0.55 + dot(SHARES, waves(phases.xyzz).xyz)));
}

// Toward its foot it swells into a collar where it leaves its parent, or into roots where it leaves the ground.
fn skin_radius(limb: Bearer, along: f32, around: vec2f) -> f32 {
    // In its own radii.
    const COLLAR_LENGTH = 1.9;
    const ROOTS_LENGTH = 1.5;
    const ROOTS = vec2f(0.35, 1.9);
    let own = limb.kind.radii.x;
    let is_root = limb.part.level == 0u;
    let swell = clamp(limb.part.socket / own - 1.0, 0.0, limb.kind.flare);
    let buried = select(clamp(3.0 * (limb.part.socket - own * (1.0 + swell)), 0.0, limb.part.socket), 0.0, is_root);
    let risen = max(along * limb_length(limb) / limb.part.girth - buried, 0.0) / own;
    let roots = mix(ROOTS.x, ROOTS.y, buttresses(around, key_of(limb.part))) * cube(fading(risen, 2.0 * ROOTS_LENGTH));
    let collar = cube(fading(risen, 2.0 * COLLAR_LENGTH));
    return limb.part.girth * radius_at(limb.kind, along) * (1.0 + swell * select(collar, roots, is_root));
}

struct OnLimb {
    // Below 0 it is under the foot.
    along: f32,
    // From the axis there to the point, in the frame of the axis; and that frame, in the part's.
    radial: vec3f,
    turn: vec4f,
}

// One of Newton's steps toward the point of the axis that is nearest to `point`, which is in the part's frame.
fn nearer_on_limb(limb: Bearer, point: vec3f, guess: f32) -> OnLimb {
    let length = limb_length(limb);
    let start = saturate(guess);
    let bend = bend_at(limb.curve, start);
    let away = unrotated(bend.turn, point - bend.place * length);
    let along = min(start + away.y / length, 1.0);
    return OnLimb(along, away - UP * ((along - start) * length), bend.turn);
}

// The distance from the foot says nearly how far along it is.
fn on_limb(limb: Bearer, point: vec3f) -> OnLimb {
    let from_foot = length(point / limb_length(limb) + UP);
    return nearer_on_limb(limb, point, from_foot);
}

// In the frame of the axis, of any length.
fn skin_normal(limb: Bearer, on: OnLimb) -> vec3f {
    const STEP = 0.05;
    let radial = normalize(on.radial + 1e-20);
    let around = normalize(radial.xz + 1e-6);
    let aside = sideways(around);
    let radius = skin_radius(limb, on.along, around);
    let above = skin_radius(limb, on.along + STEP * radius / limb_length(limb), around);
    let beside = skin_radius(limb, on.along, around + STEP * aside);
    let slopes = (vec2f(above, beside) - radius) / (STEP * radius);
    return radial - vec3f(slopes.y * aside.x, slopes.x, slopes.y * aside.y);
}
