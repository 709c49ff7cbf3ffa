// Finds the samples that twigs cover. Their parts are nearly all of the plant and a few samples each, and a
// rasterizer's cost is for each triangle, so they are posed and ray cast here, and never stored.
//
// The unit of work is a *family*: the five children of one part. Family 0 is the twig's own part alone, and family
// n + 1 is the children of path n.

#import world/fire
#import world/identity
#import world/lens
#import world/plants/heat
#import world/plants/lists
#import world/plants/placement
#import world/plants/plant
#import world/plants/pose
#import world/plants/solids
#import world/visibility

// Where a part is hit, this keeps it if it is the nearest so far.
#expect fn offer_sample(sample: vec2u, offer: Visible, is_hit: bool)

// They share its families out between them.
override INVOCATIONS_PER_TWIG: u32;
// A bit for each solid that a twig's tips may be, and for each that the rest of it may be.
override TIP_SOLIDS: u32;
override WOOD_SOLIDS: u32;

// Where the twigs start in `entries`.
@binding(auto) var<uniform> first_twig: u32;
@binding(auto) var<storage, read> entries: array<Entry>;
@binding(auto) var<storage, read> arguments: array<Arguments, LISTS>;

// An ellipse in the picture that holds a part. Walking its rows tests half the samples that a box would.
struct Outline {
    middle: vec2f,
    half_height: f32,
    // Of its middle row.
    half_width: f32,
    // How far the middle of a row moves for each row down.
    shear: f32,
}

fn outline_of(placed: Placement, solid: Solid, sight: vec3f) -> Outline {
    let magnification = magnification_at(placed.center.z);
    let inflation = select(select(1.0, sqrt(2.0), is_solid(solid, LIMB)), sqrt(3.0), is_solid(solid, CUBE));
    // How far each of the box's axes reaches in the picture.
    let part_from_view = transpose(placed.view_from_part);
    let reach = solid.half_size * (inflation * magnification);
    let across = (part_from_view[0] - sight.x * part_from_view[2]) * reach;
    let down = (part_from_view[1] - sight.y * part_from_view[2]) * reach;
    let shear = dot(across, down) / dot(down, down);
    return Outline(lens.center + placed.center.xy * magnification, length(down), length(across - shear * down), shear);
}

// The first and the last sample of a row. The first is the greater if there are none.
fn row_span(outline: Outline, row: f32) -> vec2f {
    let y = row + 0.5 - outline.middle.y;
    let share = y * (1.0 / outline.half_height);
    let half_width = outline.half_width * sqrt(saturate(1.0 - share * share));
    let x = outline.middle.x + outline.shear * y - 0.5;
    return vec2f(max(ceil(x - half_width), 0.0), min(floor(x + half_width), lens.size.x - 1.0));
}

// Across a small part, rays are as good as parallel.
fn splat_part(part: Part, form: Form, among: u32, identity: u32) {
    let solid = Solid(form.solid, among, form.half_size);
    let placed = place(part, form);
    let sight = sight_through(placed.center);
    let outline = outline_of(placed, solid, sight);
    var row = max(ceil(outline.middle.y - outline.half_height - 0.5), 0.0);
    let last_row = min(floor(outline.middle.y + outline.half_height - 0.5), lens.size.y - 1.0);
    if row <= last_row && form.half_size.x > 0.0 {
        var span = row_span(outline, row);
        loop {
            let sample = vec2f(span.x, row);
            let hit = hit_solid(solid, ray_into_box(placed.center, placed.box_from_view, sample + 0.5, sight));
            let offer = Visible(identity, bitcast<u32>(nearness_at(placed.center.z + hit.distance)));
            offer_sample(vec2u(vec2i(sample)), offer, hit.is_hit & (span.x <= span.y));
            let is_row_done = !(span.x < span.y);
            row += f32(is_row_done);
            span = select(vec2f(span.x + 1.0, span.y), row_span(outline, row), is_row_done);
            if row > last_row { break; }
        }
    }
}

fn splat_family(twig: Listed, entry: u32, family: u32, are_tips: bool) {
    let is_top = family == 0u;
    let parent_path = max(family, 1u) - 1u;
    let parent = descendant_of(twig.part, parent_path);
    let form_number = form_in_twig(twig, parent.level + u32(!is_top));
    let form = plant_forms[form_number];
    var slot = 0u;
    loop {
        var part = child_of(parent, slot);
        if is_top {
            part = parent;
        }
        var shown = form;
        if BURNS && are_tips {
            shown = shriveled(form, values_of(part, form, part_key(form_number, part.index)));
        }
        let identity = pack_identity(Identity(entry, select(child_path(parent_path, slot), 0u, is_top)));
        splat_part(part, shown, select(WOOD_SOLIDS, TIP_SOLIDS, are_tips), identity);
        slot++;
        if is_top || slot == CHILDREN { break; }
    }
}

// The families on a twig's first `levels` levels.
fn families_above(levels: u32) -> u32 {
    return dot(vec4u(1u, 1u, CHILDREN, CHILDREN * CHILDREN), vec4u(vec4u(0u, 1u, 2u, 3u) < vec4u(levels)));
}

// This invocation's share of the families from `first` up to `end`.
fn splat_families(twig: Listed, entry: u32, first: u32, end: u32, are_tips: bool) {
    var family = first;
    loop {
        if family < end {
            splat_family(twig, entry, family, are_tips);
        }
        family += INVOCATIONS_PER_TWIG;
        if family >= end { break; }
    }
}

fn splat_twig(invocation: u32) {
    let number = invocation / INVOCATIONS_PER_TWIG;
    if number >= arguments[TWIGS].twigs { return; }
    let entry = first_twig + number;
    let twig = unpack_entry(entries[entry]);
    let own = invocation % INVOCATIONS_PER_TWIG;
    let first_tips = families_above(twig.levels_below);
    splat_families(twig, entry, own, first_tips, false);
    splat_families(twig, entry, first_tips + own, families_above(twig.levels_below + 1u), true);
}
