// The bright light of a small view, for bloom to blur. A prop is drawn again for it, and solid ground is not: the
// light of its lava is taken from the hearth, along a ray that is marched over the rock's heights.

#import lib/color
#import lib/curves
#import lib/dispatch
#import world/air/veils
#import world/ground/terrain
#import world/layers
#import world/lens
#import world/light/lava_glow
#import world/lit
#import world/scenery

override HAS_LAVA: bool;

// As `write_tops` drew them.
@binding(auto) var rock_heights: texture_2d<f32>;
@binding(auto) var glare: texture_storage_2d<rgba16float, write>;

// The lava's light along a line of sight. `at` is in samples.
fn lava_seen(at: vec2f) -> vec3f {
    const STEPS = 10u;
    const FLATTEST = 1e-3;
    // Rock this far above the ray hides it. Its softness keeps a narrow crack from twinkling.
    const SOFTNESS = 0.07;
    // What the glowing walls of a hidden crack add.
    const FROM_WALLS = 0.06;
    // The march is rough, so no one spot may be bright enough to bloom as a blot.
    const BRIGHTEST = 2.0;
    let start = ground_from_world(point_of(view_at(at, 0.0)));
    let along = sight_at(at) * lens.view_from_world;
    let per_height = along / min(along.y, -FLATTEST);
    let foot = start.xz - per_height.xz * above_lava(start);
    var buried = 0.0;
    for (var step = 1u; step <= STEPS; step++) {
        let height = min(terrain.ceiling, abs(above_lava(start))) * square(f32(step) / f32(STEPS + 1u));
        buried = max(buried, from_above(rock_heights, foot + per_height.xz * height).x - height);
    }
    let is_ahead = along.y < -FLATTEST && (above_lava(start) > 0.0 || !has_perspective());
    let clearness = max(falling(buried, SOFTNESS), FROM_WALLS * falling(buried, terrain.lava_depth));
    let light = hearth_near(foot).rgb * (clearness * f32(is_ahead));
    return light / (1.0 + brightest(light) / BRIGHTEST);
}

// A stem goes down to the lava, and here no ground is drawn to hide its foot.
fn plant_above_ground(position: vec2f) -> vec4f {
    if !HAS_LAVA || !HAS_PLANT { return plant_at(position); }
    let place = ground_from_world(point_of(view_at(position * f32(lens.factor), plant_depth(position))));
    return select(plant_at(position), vec4f(), above_lava(place) < from_above(rock_heights, place.xz).x);
}

fn glare_at(position: vec2f) -> vec3f {
    // Of all but the lava, only light above this blooms; the rest would just veil the picture.
    const THRESHOLD = 0.6;
    let at = position * f32(lens.factor);
    let plant = plant_above_ground(position);
    let behind = laid_over(ground_at(position), scenery_at(position));
    let depth = plant_depth(position);
    let light = behind_fire(behind_smoke(averaged(laid_over(plant, behind)), at, depth), at, depth);
    let bright = max(light.rgb - THRESHOLD * light.a, vec3f());
    if !HAS_LAVA { return bright; }
    return bright + (1.0 - plant.a) * lava_seen(at);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_glare(@builtin(global_invocation_id) id: vec3u) {
    var column = column_of(id);
    if column.pixel.y >= column.end { return; }
    loop {
        textureStore(glare, column.pixel, vec4f(glare_at(middle_of(column.pixel)), 1.0));
        column.pixel.y++;
        if column.pixel.y >= column.end { break; }
    }
}
