// The noise of far cliffs, fumes and cloud.

#import lib/curves
#import lib/noise
#import world/light/daylight

// Octaves of noise, each turned and bent by the last, with the gradient of their sum. `blur` is a pixel's width.
fn rugged(start: vec2f, octaves: u32, blur: f32, salt: u32) -> vec3f {
    const GROWTH = 2.25;
    const FALL = 0.52;
    const BENDING = 0.06;
    var sum = vec3f();
    var point = start;
    var frequency = 1.0;
    var share = 1.0;
    for (var octave = 0u; octave < octaves; octave++) {
        let value = noise(point, daylight.seed + salt + octave);
        sum += vec3f(value.x, value.yz * sqrt(frequency)) * (share * resolved(frequency, blur));
        point = point * GROWTH + BENDING * value.yz;
        frequency *= GROWTH;
        share *= FALL;
    }
    return sum;
}
