// The whole surface at one pixel: rock, a crack's wall and the lava in it, each lit and then blended by coverage.
// Lengths are in cell widths.

#import lib/curves
#import lib/lava/carving
#import lib/lava/crack
#import lib/lava/crater
#import lib/lava/curl
#import lib/lava/filling
#import lib/lava/flow
#import lib/lava/lip
#import lib/lava/look
#import lib/lava/material
#import lib/lava/melt
#import lib/lava/mirror
#import lib/lava/rock
#import lib/lava/substance
#import lib/lava/wall
#import lib/ramp

// What a pixel is known beforehand to show. All but the first spare much of the work.
const ANYTHING: u32 = 0u;
const ONLY_LAKE: u32 = 1u;
const ONLY_ROCK: u32 = 2u;
// No crack even marks it.
const ONLY_BARE_ROCK: u32 = 3u;

// What a pixel is, and what leaves it toward the viewer. Each map uses a part, and the rest costs nothing.
struct Surface {
    material: Material,
    reflected: vec3f,
    emitted: vec3f,
    // How much of a backdrop it hides.
    alpha: f32,
    // The share of it that is lava, and how far that moves by the next frame.
    lava: f32,
    motion: vec2f,
}

// What is known of a pixel before it is lit.
struct Site {
    place: vec2f,
    // The pixel's width.
    pixel: f32,
    rock: Rock,
    fields: Fields,
    // The blurred light of all the lava, and the way to where that is brighter.
    glow: vec3f,
    toward_glow: vec2f,
    // The way toward the viewer, along the surface: 0 from straight above, and about a half from low down.
    obliqueness: vec2f,
    // Whether a backdrop takes the place of unmarked rock.
    is_overlay: bool,
    shows: u32,
}

// A narrow crack is hottest down its middle. A lake is hot to its shores.
fn heat_beneath(crack: Crack) -> f32 {
    const AT_EDGE = 0.55;
    const TOWARD_MIDDLE = 0.8;
    return mix(AT_EDGE * crack.temperature + TOWARD_MIDDLE * crack.heat, crack.temperature, crack.breadth);
}

// Walls shade the lava in a narrow crack, and hot lava reflects nothing that could be seen.
fn pool_openness(crack: Crack, shore: f32, heat: f32) -> f32 {
    const WIDE_CRACK = 1.0 / 7.0;
    const WALL_SHADE = 0.04;
    const OUTSHINING = 1.2;
    let in_crack = rising(crack.radius, WIDE_CRACK) * rising(shore, WALL_SHADE);
    return mix(in_crack, 1.0, crack.breadth) * saturate(OUTSHINING - heat);
}

// Rock stands above the lava, and casts a shadow on it.
fn clear_of_shadow(crack: Crack, shore: f32) -> f32 {
    const ALL_ROUND = 0.035;
    const AWAY_FROM_SUN = 0.09;
    const IN_SHADOW = 0.1;
    let length = ALL_ROUND + AWAY_FROM_SUN * saturate(-dot(crack.toward, look.toward_sun.xy));
    return mix(IN_SHADOW, 1.0, square(rising(shore, length)));
}

// Ropes that face open lava mirror it.
fn glint(material: Material, light: LavaLight) -> vec3f {
    const GAIN = 90.0;
    const ON_LEVEL = 0.25;
    return material.albedo * light.ambient * (GAIN * cube(saturate(ON_LEVEL + dot(material.normal.xy, light.toward))));
}

// Lava is glassy while it is hot, and gray rock once it has set.
fn lit_pool(site: Site, crack: Crack, light: LavaLight, shore: f32) -> Lit {
    const CRUST_ALBEDO = vec3f(0.036, 0.045, 0.052);
    const IN_CREASES = 0.1;
    const MOLTEN = 2.0;
    const SET_PALENESS = 1.5;
    const SET_GLOSS = 0.3;
    const CRUST_HEIGHT = 0.07;
    // At a letter's banks, and this far out from them.
    const IN_LETTERS = vec3f(0.6, 1.02, 0.13);
    let melt = melt_at(site.place, shore, crack.breadth, site.pixel);
    // A letter is hottest down its strokes, with no trace of the cracks that opened it.
    let from_bank = rising(shore, IN_LETTERS.z * look.boldness);
    let in_letters = mix(IN_LETTERS.x, IN_LETTERS.y, from_bank) * fed_by_letters(crack.temperature, light.ambient);
    let heat = melt.warmth * mix(heat_beneath(crack), in_letters, look.brimming);
    let molten = rising(crack.temperature, MOLTEN);
    var material: Material;
    material.albedo = CRUST_ALBEDO * melt.tone * mix(SET_PALENESS, 1.0, molten);
    material.normal = normalize(vec3f(melt.lean, 1.0));
    material.openness = pool_openness(crack, shore, heat) * mix(IN_CREASES, 1.0, saturate(melt.tone));
    material.gloss = mix(SET_GLOSS, 1.0, molten);
    material.height = LAVA_HEIGHT + CRUST_HEIGHT * melt.height;
    let daylight = in_glow(in_daylight(material), light) * clear_of_shadow(crack, shore);
    return Lit(material, daylight + glint(material, light), heat, 1.0);
}

// A crack with no lava is lit by the day alone. Its walls hide some of the sky from it, and shade it from the sun.
fn lit_filling(site: Site, crack: Crack, shore: f32) -> Lit {
    // The day comes through walls of ice.
    const IN_SHADE = vec4f(0.25, 0.85, 0.28, 0.25);
    const WIDE_CRACK = 0.3;
    // From above, calm water mirrors little. Its ripples mirror more.
    const ON_RIPPLES = vec2f(0.5, 4.0);
    let filling = filling_at(site.place, shore, crack.radius, site.pixel);
    var material: Material;
    material.albedo = filling.albedo;
    material.normal = normalize(vec3f(filling.lean, 1.0));
    let past_walls = clear_of_shadow(crack, shore) * rising(crack.radius, WIDE_CRACK);
    let unshaded = select(past_walls, bed_past_curls(site.rock, crack, shore), SURFACE == OF_MUD);
    material.openness = mix(by_surface(IN_SHADE), 1.0, unshaded);
    material.gloss = filling.gloss * saturate(ON_RIPPLES.x + ON_RIPPLES.y * length(filling.lean));
    material.height = LAVA_HEIGHT;
    return Lit(material, smooth_in_daylight(material), 0.0, 1.0);
}

// The share of the pixel that glows as lava. A crack narrower than the pixel is left to the samples of its heat.
fn glowing_share(crack: Crack, on_lava: f32, pixel: f32) -> f32 {
    const RESOLVED_RADIUS = 1.5;
    const DARK_HEAT = 0.25;
    let hairline = saturate(RESOLVED_RADIUS - crack.radius / pixel) * (1.0 - look.brimming);
    return mix(on_lava, crack.coverage * rising(crack.heat, DARK_HEAT), hairline);
}

// A crack casts light by its temperature. A lake may have skinned over, so there the glow says how much.
fn lava_light(site: Site, crack: Crack) -> LavaLight {
    const FROM_LAKES = 0.9;
    const FAINT_GLOW = 0.004;
    let glow = cast_light(site.glow);
    let near = mix(incandescence(MEAN_WARMTH * crack.temperature, look.emission), FROM_LAKES * glow, crack.breadth);
    return LavaLight(near, lifted_glow(glow, FAINT_GLOW), site.toward_glow);
}

fn unmirrored_at(site: Site) -> Surface {
    // The lava's shore lies this many wall heights inside the lip.
    const UNDERCUT = 0.6;
    let rock = with_relief(site.rock);
    let crack = crack_in(rock, site.fields);
    let light = lava_light(site, crack);
    let crater = crater_at(site.place, site.pixel);
    let lip = lit_lip(rock, crack, crater, light, site.pixel);
    let lip_light = with_carving(lip.reflected, rock, crack, light, site.pixel)
        * select(1.0, lip.alpha, site.is_overlay);
    if site.shows >= ONLY_ROCK {
        return Surface(lip.material, lip_light, incandescence(lip.heat, look.emission), lip.alpha, 0.0, vec2f());
    }

    let wall = wall_at(site.place, rock, crack, light, site.obliqueness, site.pixel);
    let shore = crack.opening - UNDERCUT * wall.height;
    var pool: Lit;
    if FILL == WITH_LAVA {
        pool = lit_pool(site, crack, light, shore);
    } else {
        pool = lit_filling(site, crack, shore);
    }
    let motion = select(course_at(site.place).motion, vec2f(), FILL == WITH_NOTHING);
    let lava_glow = incandescence(max(pool.heat, crater.heat), look.emission);
    if site.shows == ONLY_LAKE {
        return Surface(pool.material, pool.reflected, lava_glow, 1.0, 1.0, motion);
    }

    let in_crack = edge_coverage(crack.opening, site.pixel) * rising(2.0 * crack.radius, site.pixel);
    let on_lava = min(edge_coverage(crack.opening - wall.width, site.pixel), in_crack);
    let solid_glow = incandescence(mix(lip.heat, max(wall.lit.heat, lip.heat), in_crack), look.emission);
    var surface: Surface;
    surface.material = mix_materials(lip.material, mix_materials(wall.lit.material, pool.material, on_lava), in_crack);
    surface.reflected = mix(lip_light, mix(wall.lit.reflected, pool.reflected, on_lava), in_crack);
    surface.emitted = mix(solid_glow, lava_glow, glowing_share(crack, on_lava, site.pixel));
    surface.alpha = mix(lip.alpha, 1.0, in_crack);
    surface.lava = on_lava;
    surface.motion = motion;
    return surface;
}

fn surface_at(site: Site) -> Surface {
    var surface = unmirrored_at(site);
    surface.reflected += sky_in_ice(surface.material, site.place, site.pixel)
        * select(1.0, surface.alpha, site.is_overlay);
    return surface;
}
