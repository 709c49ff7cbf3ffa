// The ground before any crack reaches it, whatever it is made of. Lengths are in cell widths.

#import lib/hash
#import lib/lava/basalt
#import lib/lava/ice
#import lib/lava/metal
#import lib/lava/mud
#import lib/lava/rock
#import lib/lava/substance

// The piece of ground between cracks that a point is on.
struct Plate {
    hash: u32,
    // When it breaks free, from 0 up to 1, which is never.
    arrival: f32,
    // From the point to the nearest crack; and to the plate's middle, or 0 where that is not known.
    crack_distance: f32,
    to_middle: vec2f,
}

// `slant` is how far aside a point seems for each unit that it lies below the surface. `has_grain` is for `basalt`.
fn intact_at(place: vec2f, plate: Plate, slant: vec2f, pixel: f32, has_grain: bool) -> Rock {
    let variety = signed_pair(scramble(plate.hash));
    var rock: Rock;
    if SURFACE == OF_ICE {
        rock = ice(place, slant, pixel);
    } else if SURFACE == OF_MUD {
        rock = mud(place, variety, plate.to_middle, pixel);
    } else if SURFACE == OF_METAL {
        rock = metal(place, pixel);
    } else {
        rock = basalt(place, variety, pixel, has_grain);
    }
    rock.crack_distance = plate.crack_distance;
    rock.arrival = plate.arrival;
    rock.tilt = signed_pair(plate.hash);
    return rock;
}
