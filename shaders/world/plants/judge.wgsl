// Decides what becomes of a part: dropped with all that it bears, splatted as a twig, or drawn as it is.

#import lib/hash
#import world/lens
#import world/plants/lists
#import world/plants/plant
#import world/plants/pose

// In samples.
struct Detail {
    // A subtree narrower than this is a clump.
    clump_width: f32,
    // A part narrower than this may be splatted.
    splat_width: f32,
    // The factor on `clump_width` in a forest's distance, or else 1.
    far_coarseness: f32,
}

@binding(auto) var<uniform> detail: Detail;

struct Verdict {
    // Where it is drawn from, and whether its children are to be judged in their turn.
    list: u32,
    is_queued: bool,
    listed: Listed,
}

fn is_in_view(view: vec3f, radius: f32) -> bool {
    // Each side of the frustum as a plane: a slope and an offset in x or y.
    let edges = vec4f(lens.center + 1.0, lens.size - lens.center + 1.0) / lens.focal;
    let beyond = vec4f(-view.xy, view.xy) - edges * foreshortening(view.z);
    let slant = sqrt(1.0 + edges * edges * f32(lens.is_perspective));
    return view.z + radius > lens.near && all(beyond < radius * slant);
}

// Samples for each unit, at the nearest that a part's subtree can come.
fn nearest_magnification(part: Part, kind: Kind) -> f32 {
    return magnification_at(max(view_of(part.position).z - kind.reach * part.size, lens.near));
}

// A subtree of this part that is no wider than this, in the world, is a clump. Each part has a limit of its own, so
// that a change of detail is never a line across the picture.
fn finest_for(part: Part, kind: Kind) -> f32 {
    const NARROWEST = 0.8;
    const SPREAD = 0.4;
    const FAR = vec2f(35.0, 90.0);
    let own = NARROWEST + SPREAD * unit_number(scramble(key_of(part)));
    let coarseness = mix(1.0, detail.far_coarseness, smoothstep(FAR.x, FAR.y, view_of(part.position).z));
    return detail.clump_width * coarseness * own / nearest_magnification(part, kind);
}

// `scale` is the samples for each unit of the part's size.
fn is_small(kind: Kind, levels_below: u32, scale: f32) -> bool {
    // The samples that a twig may test. Mesa silently ends an invocation's loops at 65,535 iterations in all, and
    // twigs of different depths that run side by side add up.
    const BUDGET = 15000.0;
    let chosen = vec4f(vec4u(0u, 1u, 2u, 3u) == vec4u(levels_below));
    let clump = 0.5 * detail.clump_width * detail.far_coarseness + 1.5;
    let tests = dot(kind.areas, chosen) * scale * scale + dot(kind.counts, chosen) * clump * clump;
    return dot(kind.widest, chosen) * scale + 1.0 <= detail.splat_width && tests <= BUDGET;
}

fn judge(part: Part, origin: u32) -> Verdict {
    // Across a twig this many times its reach away, rays are as good as parallel.
    const DISTANT = 8.0;
    // A limb of a greater radius, in samples, has more sides.
    const THICK = 5.0;
    let kind = kind_at(part.kind);
    let view = view_of(part.position);
    let reach = kind.reach * part.size;
    let magnification = nearest_magnification(part, kind);
    let ends = kind.spans * part.size <= vec4f(finest_for(part, kind));
    let levels_below = select(select(select(3u, 2u, ends.z), 1u, ends.y), 0u, ends.x);
    let is_clump = ends.x && kind.spans.x > 0.0;
    let scale = part.size * magnification * length(sight_through(view));
    let fits = select(is_small(kind, levels_below, scale), kind.spans.x * scale < detail.splat_width, is_clump);
    let is_distant = !has_perspective() | (view.z > DISTANT * reach + lens.near);

    var verdict = Verdict(kind.list, false, Listed(part, is_clump, levels_below, origin));
    // A part that has only just begun to grow is too small to divide by.
    if reach < 1e-9 || !is_in_view(view, reach) {
        verdict.list = NO_LIST;
    } else if any(ends) && is_distant && fits {
        verdict.list = TWIGS;
    } else if is_clump {
        verdict.list = BOXES;
    } else {
        let own_magnification = magnification_at(max(view.z - kind.length * part.size, lens.near));
        let is_thick = kind.list == THIN_LIMBS && kind.radii.x * part.girth * own_magnification > THICK;
        verdict.list = select(kind.list, THICK_LIMBS, is_thick);
        verdict.is_queued = kind.slots > 0u;
    }
    return verdict;
}
