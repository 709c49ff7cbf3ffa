// The noises of rock and lava. Each takes a point and a frequency, in cell widths, and a warp in cells of its own
// lattice. On a tile, frequencies are rounded to fit it a whole number of times, and lattices are not turned.

#import lib/cellular
#import lib/curves
#import lib/noise

override TILES: bool;

struct Domain {
    // The picture's size, in cell widths.
    period: vec2f,
    // A cell width, in world units.
    scale: f32,
    seed: u32,
}

@binding(auto) var<uniform> domain: Domain;

struct Lattice {
    point: vec2f,
    // The cells after which it repeats, or 0.
    repeat: vec2f,
}

fn lattice(point: vec2f, frequency: vec2f, warp: vec2f) -> Lattice {
    if TILES {
        let repeat = max(round(frequency * domain.period), vec2f(1.0));
        return Lattice(point * (repeat / domain.period) + warp, repeat);
    }
    return Lattice(point * frequency + warp, vec2f());
}

fn aslant(point: vec2f) -> vec2f {
    return select(turned(point), point, TILES);
}

fn from_aslant(vector: vec2f) -> vec2f {
    return aslant(vector.yx).yx;
}

// Gradient noise with a frequency for each axis: its value in x, and its gradient in yz.
fn streaks(point: vec2f, frequency: vec2f, warp: vec2f, salt: u32) -> vec3f {
    let at = lattice(point, frequency, warp);
    return repeating_noise(at.point, at.repeat, domain.seed + salt);
}

// The same, alike in all directions. Odd salts turn the lattice, so that octaves do not line up.
fn bumps(point: vec2f, frequency: f32, warp: vec2f, salt: u32) -> vec3f {
    let is_turned = (salt & 1u) == 1u;
    let value = streaks(select(point, aslant(point), is_turned), vec2f(frequency), warp, salt);
    return vec3f(value.x, select(value.yz, from_aslant(value.yz), is_turned));
}

const ROUGH_OCTAVES = vec3f(1.0, 2.3, 5.1);

// Three octaves of noise that all have the same slope.
fn rough(point: vec2f, frequency: f32, pixel: f32, salt: u32) -> vec3f {
    var sum = vec3f();
    for (var octave = 0u; octave < 3u; octave++) {
        let factor = ROUGH_OCTAVES[octave];
        let value = bumps(point, frequency * factor, vec2f(), salt + octave) * resolved(frequency * factor, pixel);
        sum += vec3f(value.x / factor, value.yz);
    }
    return sum;
}

fn blotches(point: vec2f, frequency: f32, salt: u32) -> vec2f {
    let at = lattice(point, vec2f(frequency), vec2f());
    return repeating_pair(at.point, at.repeat, domain.seed + salt);
}

fn cells(point: vec2f, frequency: f32, salt: u32) -> Cell {
    let at = lattice(point, vec2f(frequency), vec2f());
    return cell_at(at.point, at.repeat, domain.seed + salt);
}
