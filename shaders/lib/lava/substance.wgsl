// What the ground is made of, and what fills its cracks. Code for the others is compiled out.

override SURFACE: u32;
override FILL: u32;
override HAS_CRATER: bool;

const OF_ROCK: u32 = 0u;
const OF_ICE: u32 = 1u;
const OF_MUD: u32 = 2u;
const OF_METAL: u32 = 3u;

const WITH_LAVA: u32 = 0u;
const WITH_WATER: u32 = 1u;
const WITH_NOTHING: u32 = 2u;

// The color of crushed ice.
const FROST = vec3f(0.74, 0.88, 0.97);

// `values` are for rock, ice, mud and metal.
fn by_surface(values: vec4f) -> f32 {
    return dot(values, vec4f(vec4u(OF_ROCK, OF_ICE, OF_MUD, OF_METAL) == vec4u(SURFACE)));
}
