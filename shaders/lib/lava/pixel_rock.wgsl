// The still ground of pixel art. Lengths are in cell widths.

#import lib/hash
#import lib/lava/pattern
#import lib/lava/rock

override IS_PIXEL_ART: bool;

// The offset from a point to a line, as the pixels along a row or a column that it takes to get there. Where that is
// under a half, the line has one pixel for each step along it, with no doubled corners.
fn steps_to_line(offset: vec2f) -> f32 {
    return dot(offset, offset) / (max(abs(offset.x), abs(offset.y)) + 1e-9);
}

// `to_crack` is the offset to the nearest one. The `height` is a whole number of tones, and `chip_lean` is the way to
// that crack.
fn drawn_rock(intact: Rock, place: vec2f, to_crack: vec2f, pixel: f32) -> Rock {
    // The width of a block, in pixels.
    const BLOCK = 12.0;
    // The shares of blocks that are a tone darker, and of borders between blocks that are drawn.
    const DARKER = 0.4;
    const DRAWN = 0.4;
    let block = cells(place, 1.0 / (BLOCK * pixel), 800u);
    let across = block.next.offset - block.own.offset;
    let to_border = across * (0.5 * (block.next.distance_squared - block.own.distance_squared) / dot(across, across));
    let steps = BLOCK * steps_to_line(to_border);
    let is_drawn = unit_number(scramble(block.own.hash + block.next.hash)) < DRAWN;
    let is_under_line = steps < 1.5 && dot(normalize(across), normalize(FLAT_SLANT)) > 0.3;

    var rock = intact;
    rock.veins = f32(is_drawn && steps < 0.5);
    rock.height = select(-f32(unit_number(block.own.hash) < DARKER), 1.0, is_drawn && is_under_line);
    rock.chip_lean = to_crack / (length(to_crack) + 1e-9);
    rock.crack_distance = steps_to_line(to_crack);
    return rock;
}
