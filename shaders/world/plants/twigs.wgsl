// Finds the samples that twigs cover. Their parts are nearly all of the plant and a few samples each, and a
// rasterizer's cost is for each triangle, so they are posed and tested here, and never stored.
//
// The walk goes from bearer to bearer, and draws each one's tips in a loop of their own. A CPU runs both sides of
// every branch, and this way it does not test every leaf as a limb too.

#import world/identity
#import world/plants/heat
#import world/plants/judge
#import world/plants/lists
#import world/plants/plant
#import world/plants/pose
#import world/plants/solids
#import world/plants/stamps
#import world/visibility

// As `stamps` expects it.
#expect fn offer_sample(sample: vec2u, offer: Visible, is_hit: bool)

// They share the bearers of its first level out between them.
override INVOCATIONS_PER_TWIG: u32;
// A bit for each solid that a tip may be, and for each that a bearer may be.
override TIP_SOLIDS: u32;
override BEARER_SOLIDS: u32;

// Where the twigs start in `entries`.
@binding(auto) var<uniform> first_twig: u32;
@binding(auto) var<storage, read> entries: array<Entry>;
@binding(auto) var<storage, read> arguments: array<Arguments, LISTS>;

// A bearer on the walk.
struct Stop {
    bearer: Bearer,
    path: u32,
    path_bits: u32,
    levels_below: u32,
}

fn path_below(stop: Stop, place: u32) -> u32 {
    return stop.path | ((place + 1u) << stop.path_bits);
}

fn stop_below(stop: Stop, place: u32) -> Stop {
    let bearer = bearer_of(child_of(stop.bearer, slot_of(stop.bearer, place)));
    return Stop(bearer, path_below(stop, place), stop.path_bits + step_bits(stop.bearer.kind), stop.levels_below - 1u);
}

fn splat_bearer(stop: Stop, entry: u32) {
    const OTHER_SOLIDS = ~((1u << LIMB) | (1u << NO_SOLID));
    let part = stop.bearer.part;
    let identity = pack_identity(Identity(entry, stop.path, false));
    let list = select(NO_LIST, stop.bearer.kind.list, stop.levels_below > 0u && part.size > 0.0);
    if (BEARER_SOLIDS & (1u << LIMB)) != 0u && list == THIN_LIMBS {
        splat_limb(stop.bearer, identity);
    }
    if (BEARER_SOLIDS & OTHER_SOLIDS) != 0u && list != THIN_LIMBS && list != NO_LIST {
        splat_solid(part, form_at(part.kind, false, part.size), BEARER_SOLIDS & OTHER_SOLIDS, identity);
    }
}

// Draws the children from the narrowest up to the first that is a bearer, and returns how many are left. A stop with no
// levels below it is itself a tip.
fn splat_tips(stop: Stop, entry: u32, is_clump: bool, finest: f32) -> u32 {
    let is_tip = stop.levels_below == 0u;
    let widest = select(finest / stop.bearer.part.size, 1e30, stop.levels_below <= 1u);
    var left = select(select(0u, stop.bearer.kind.slots, stop.bearer.part.size > 0.0), 1u, is_tip);
    var is_done = left == 0u;
    loop {
        let place = max(left, 1u) - 1u;
        let slot = slot_of(stop.bearer, place);
        is_done |= !is_tip && slot.span > widest;
        if !is_done {
            var part = child_of(stop.bearer, slot);
            var identity = Identity(entry, path_below(stop, place), slot.span > 0.0);
            if is_tip {
                part = stop.bearer.part;
                identity = Identity(entry, 0u, is_clump);
            }
            let form = form_at(part.kind, identity.is_clump, part.size);
            splat_solid(part, shriveled(form, values_of(part, form)), TIP_SOLIDS, pack_identity(identity));
            left--;
        }
        if is_done || left == 0u { break; }
    }
    return left;
}

fn splat_twig(invocation: u32) {
    let number = invocation / INVOCATIONS_PER_TWIG;
    if number >= arguments[TWIGS].twigs { return; }
    let entry = first_twig + number;
    let twig = unpack_entry(entries[entry]);
    let top = Stop(bearer_of(twig.part), 0u, 0u, twig.levels_below);
    let finest = finest_for(twig.part, top.bearer.kind);
    var stop = top;
    var middle = top;
    // The bearers that are still to be visited, under the top and under the middle.
    var left = vec2u();
    loop {
        splat_bearer(stop, entry);
        let bearers = splat_tips(stop, entry, twig.is_clump, finest);
        let depth = top.levels_below - stop.levels_below;
        if depth == 0u {
            left.x = bearers - min(bearers, invocation % INVOCATIONS_PER_TWIG);
        } else if depth == 1u {
            middle = stop;
            left.y = bearers;
        }
        if all(left == vec2u()) { break; }
        var parent = top;
        var place = left.x - 1u;
        if left.y > 0u {
            parent = middle;
            left.y--;
            place = left.y;
        } else {
            left.x -= min(left.x, INVOCATIONS_PER_TWIG);
        }
        stop = stop_below(parent, place);
    }
}
