// Finds the samples that one small part covers, by testing each in turn.

#import lib/quaternion
#import world/lens
#import world/plants/limb
#import world/plants/placement
#import world/plants/plant
#import world/plants/pose
#import world/plants/solids
#import world/visibility

// Where a part is hit, this keeps it if it is the nearest so far.
#expect fn offer_sample(sample: vec2u, offer: Visible, is_hit: bool)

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
    let inflation = select(select(1.0, sqrt(2.0), is_solid(solid, CARD)), sqrt(3.0), is_solid(solid, CUBE));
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
fn splat_solid(part: Part, form: Form, among: u32, identity: u32) {
    let solid = Solid(form.solid, among, form.half_size, form.outline);
    let placed = place(part, form);
    let sight = sight_through(placed.center);
    let outline = outline_of(placed, solid, sight);
    var row = max(ceil(outline.middle.y - outline.half_height - 0.5), 0.0);
    let last_row = min(floor(outline.middle.y + outline.half_height - 0.5), lens.size.y - 1.0);
    if row <= last_row && form.half_size.x > 1e-9 {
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

// A stretch of a limb with round ends. Each end is its place and its radius, in samples, and its depth.
struct Capsule {
    start: vec4f,
    change: vec4f,
    radius: f32,
}

// As `row_span` gives it.
fn capsule_span(capsule: Capsule, row: f32) -> vec2f {
    let rise = select(1e-6, capsule.change.y, abs(capsule.change.y) > 1e-6);
    let shares = saturate((row + 0.5 - capsule.start.y + vec2f(-capsule.radius, capsule.radius)) / rise);
    let x = capsule.start.x - 0.5 + shares * capsule.change.x;
    let span = vec2f(ceil(min(x.x, x.y) - capsule.radius), floor(max(x.x, x.y) + capsule.radius));
    return vec2f(max(span.x, 0.0), min(span.y, lens.size.x - 1.0));
}

fn splat_capsule(start: vec4f, end: vec4f, identity: u32) {
    let capsule = Capsule(start, end - start, max(start.z, end.z));
    let per_length = capsule.change.xy / (dot(capsule.change.xy, capsule.change.xy) + 1e-6);
    let sample_size = 1.0 / magnification_at(start.w);
    var row = max(ceil(min(start.y, end.y) - capsule.radius - 0.5), 0.0);
    let last_row = min(floor(max(start.y, end.y) + capsule.radius - 0.5), lens.size.y - 1.0);
    if row <= last_row {
        var span = capsule_span(capsule, row);
        loop {
            let sample = vec2f(span.x, row);
            let nearest = start + capsule.change * saturate(dot(sample + 0.5 - start.xy, per_length));
            let away = sample + 0.5 - nearest.xy;
            let inside = nearest.z * nearest.z - dot(away, away);
            let nearness = nearness_at(nearest.w - sqrt(max(inside, 0.0)) * sample_size);
            let offer = Visible(identity, bitcast<u32>(nearness));
            offer_sample(vec2u(vec2i(sample)), offer, (inside > 0.0) & (span.x <= span.y));
            let is_row_done = !(span.x < span.y);
            row += f32(is_row_done);
            span = select(vec2f(span.x + 1.0, span.y), capsule_span(capsule, row), is_row_done);
            if row > last_row { break; }
        }
    }
}

fn capsule_end(limb: Bearer, offset: vec3f, along: f32) -> vec4f {
    let view = view_of(limb.part.position) + lens.view_from_world * offset;
    return vec4f(sample_at(view), limb.part.girth * radius_at(limb.kind, along) * magnification_at(view.z), view.z);
}

fn splat_limb(limb: Bearer, identity: u32) {
    // In samples.
    const STRETCH = 14.0;
    const MOST_STRETCHES = 10.0;
    let length = limb_length(limb);
    let wanted = ceil(length * magnification_at(view_of(limb.part.position).z) * (1.0 / STRETCH));
    let stretches = select(1.0, clamp(wanted, 1.0, MOST_STRETCHES), CURVES);
    var start = capsule_end(limb, -length * y_axis(limb.part.rotation), 0.0);
    var done = 0.0;
    loop {
        done += 1.0;
        let end = capsule_end(limb, axis_point(limb, done / stretches), done / stretches);
        splat_capsule(start, end, identity);
        start = end;
        if done >= stretches { break; }
    }
}
