// The sun, the sky and the ground, for one frame.

struct Daylight {
    // To x and y in texels of the shadow map, and nearness to the sun.
    shadow_from_world: mat4x4f,
    toward_sun: vec3f,
    // The size of a shadow texel, and the depth that the shadow map spans.
    shadow_texel: f32,
    sun: vec3f,
    shadow_depth: f32,
    sky: vec3f,
    // The texels along the side of the shadow map, whose texture may be larger.
    shadow_side: f32,
    ground_albedo: vec3f,
    ground_height: f32,
    // How thickly weeds grow in a meadow, and fallen leaves lie there, from 0 to 1.
    weeds: f32,
    litter: f32,
    // The middle of the foliage, its radius, and the height of its top. A forest has those of its plants at the origin.
    crown: vec3f,
    crown_radius: f32,
    crown_top: f32,
    // How far the plant has filled out, from 0 to 1.
    fullness: f32,
    // The mean light of the lava and of any flames, which tints the haze and the clouds.
    lava_light: vec3f,
    // How far behind the subject the haze is half as thick as it gets.
    haze_depth: f32,
    // How much of a fair day's sky is cloud, and how far the clouds have drifted, in their own widths.
    clouds: f32,
    cloud_drift: f32,
    // How much of a far eruption shows, from 0 to 1.
    eruption: f32,
    // For the noises of the ground, the sky and the air.
    seed: u32,
}

@binding(auto) var<uniform> daylight: Daylight;
