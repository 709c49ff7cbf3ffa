// Decides what becomes of a part: dropped with all that it bears, splatted as a twig, or drawn as it is.

#import lib/hash
#import world/lens
#import world/plants/lists
#import world/plants/plant
#import world/plants/pose

const NO_LIST = LISTS;

// In samples.
struct Detail {
    // A subtree narrower than this is a clump.
    clump_width: f32,
    // A part narrower than this may be splatted.
    splat_width: f32,
}

@binding(auto) var<uniform> detail: Detail;

struct Verdict {
    list: u32,
    listed: Listed,
}

fn is_in_view(view: vec3f, radius: f32) -> bool {
    // Each side of the frustum as a plane: a slope and an offset in x or y.
    let edges = vec4f(lens.center + 1.0, lens.size - lens.center + 1.0) / lens.focal;
    let beyond = vec4f(-view.xy, view.xy) - edges * foreshortening(view.z);
    let slant = sqrt(1.0 + edges * edges * f32(lens.is_perspective));
    return view.z + radius > lens.near && all(beyond < radius * slant);
}

// Each subtree has a limit of its own, so that a change of detail is never a line across the picture.
fn clump_width_for(part: Part) -> f32 {
    const NARROWEST = 0.8;
    const SPREAD = 0.4;
    return detail.clump_width * (NARROWEST + SPREAD * unit_number(scramble(part_key(part.level, part.index))));
}

// `widths` are those of the parts on each of a twig's levels, in samples, and 0 for a level that it does not draw.
fn is_small(widths: vec4f) -> bool {
    // The samples that a twig may test. Mesa silently ends an invocation's loops at 65,535 iterations in all, and
    // twigs of different depths that run side by side add up.
    const BUDGET = 15000.0;
    const PARTS = vec4f(1.0, 5.0, 25.0, 125.0);
    return all(widths <= vec4f(detail.splat_width)) && dot(widths * widths + 1.0, PARTS) <= BUDGET;
}

fn judge(part: Part) -> Verdict {
    // Across a twig this many times its reach away, rays are as good as parallel.
    const DISTANT = 8.0;
    let level = plant_levels[part.level];
    let view = view_of(part.position);
    let magnification = magnification_at(max(view.z - level.reach, lens.near));
    let ends = 2.0 * level.reaches * magnification <= vec4f(clump_width_for(part));
    let levels_below = select(select(select(3u, 2u, ends.z), 1u, ends.y), 0u, ends.x);
    let is_drawn = vec4u(0u, 1u, 2u, 3u) <= vec4u(levels_below);
    let widths = select(vec4f(), level.widths * magnification * length(sight_through(view)) + 1.0, is_drawn);
    let is_distant = (lens.is_perspective == 0u) | (view.z > DISTANT * level.reach + lens.near);

    var verdict = Verdict(BRANCHES, Listed(part, part.level, 0u));
    if level.reach == 0.0 || !is_in_view(view, level.reach) {
        verdict.list = NO_LIST;
    } else if any(ends) && is_distant && is_small(widths) {
        verdict.list = TWIGS;
        verdict.listed.levels_below = levels_below;
    } else if part.level == plant.last_level {
        verdict.list = LEAVES;
    } else if ends.x {
        verdict.list = OTHERS;
        verdict.listed.form += FIRST_CLUMP_FORM;
    }
    return verdict;
}
