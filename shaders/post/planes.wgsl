// The buffer that finished maps are written to. Each map that is wanted has a plane of one word a pixel, in the
// order of its bit. Radiance comes last, with two words a pixel.

const COLOR: u32 = 1u;
const ALBEDO: u32 = 2u;
const EMISSIVE: u32 = 4u;
const NORMAL: u32 = 8u;
const HEIGHT: u32 = 16u;
const ORM: u32 = 32u;
const HEAT: u32 = 64u;
const GLOW: u32 = 128u;
const DEPTH: u32 = 256u;
const MOTION: u32 = 512u;
const ID: u32 = 1024u;
const RADIANCE: u32 = 2048u;

// In the id map. Those of the plates follow it.
const LAVA_ID: u32 = 1u;
// More light than this would be stored as infinity.
const LARGEST_HALF = 65504.0;

struct Planes {
    // The bits of the maps that have one.
    maps: u32,
    // The pixels in a row, and in a plane. Both sides are padded to whole tiles.
    stride: u32,
    area: u32,
}

@binding(auto) var<uniform> planes: Planes;
@binding(auto) var<storage, read_write> words: array<u32>;

fn plane_start(map: u32) -> u32 {
    return countOneBits(planes.maps & (map - 1u)) * planes.area;
}

fn store_word(map: u32, pixel: vec2u, word: u32) {
    words[plane_start(map) + pixel.y * planes.stride + pixel.x] = word;
}

fn store_radiance(pixel: vec2u, light: vec4f) {
    let first = plane_start(RADIANCE) + 2u * (pixel.y * planes.stride + pixel.x);
    let finite = min(light, vec4f(LARGEST_HALF));
    words[first] = pack2x16float(finite.rg);
    words[first + 1u] = pack2x16float(finite.ba);
}
