// The walls of molten lettering, from above. They lie outside its outline, so a thin stroke keeps all of its lava.
// Lengths are in cell widths.

#import lib/color
#import lib/curves
#import lib/lava/crack
#import lib/lava/look
#import lib/lava/material
#import lib/lava/rock

// `reflected` is the light off the rock's top.
fn with_carving(reflected: vec3f, rock: Rock, crack: Crack, light: LavaLight, pixel: f32) -> vec3f {
    // The width of a side wall, and more for the far one.
    const WIDTHS = vec2f(0.075, 0.06);
    // A wall is cut back by this factor: the most, and less by the rock's strength and its chips.
    const CHIPPING = vec3f(1.7, -1.5, 0.1);
    // A letter lies where the glow is this bright, and comes this much from the crack's side.
    const OF_A_LETTER = vec2f(0.8, 0.25);
    // Of the lava's light: on the wall at its foot, and on its lip.
    const LIT = vec2f(3.0, 2.0);
    const LIP = 0.03;
    let facing = rising(brightest(light.ambient), OF_A_LETTER.x) * rising(crack.temperature, 1.0)
        * rising(dot(crack.toward, light.toward), OF_A_LETTER.y);
    let chipped = max(dot(CHIPPING, vec3f(1.0, rock.strength, rock.chip_lean.x)), 0.0);
    let width = look.brimming * facing * chipped * (WIDTHS.x + WIDTHS.y * crack.toward.y) + 1e-5;
    let rim = max(-crack.opening, 0.0);
    // It levels off, or it would fill in the gaps of small lettering.
    let from_lava = albedo_of(rock) * light.ambient * (fading(brightest(light.ambient), 2.0) * rising(width, pixel));
    let ribs = saturate(0.6 + dot(rock.chip_lean, crack.toward));
    let wall = from_lava * (LIT.x * ribs * square(falling(rim, 0.6 * width)));
    let top = reflected + from_lava * (LIT.y * ribs * square(falling(rim - width, LIP + pixel)));
    return mix(top, wall, edge_coverage(width - rim, pixel) * rising(width, pixel));
}
