// What a plant's surfaces can be made of.

const FURROWED: u32 = 0u;
const PAPERY: u32 = 1u;
const SCALY: u32 = 2u;
const WEATHERED: u32 = 3u;
const FOLIAGE: u32 = 4u;
const PLAIN: u32 = 5u;
const GLOSSY: u32 = 6u;
const METAL: u32 = 7u;
const GLOWING: u32 = 8u;
const STONE: u32 = 9u;
// The ground under a forest.
const TURF: u32 = 10u;

// A bit for each that the scene has, so that the others cost nothing.
override MATERIALS: u32;

fn is_made_of(material: u32, wanted: u32) -> bool {
    return (MATERIALS & (1u << wanted)) != 0u && material == wanted;
}

fn is_bark(material: u32) -> bool {
    return (MATERIALS & ((1u << FOLIAGE) - 1u)) != 0u && material < FOLIAGE;
}
