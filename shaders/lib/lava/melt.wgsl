#import lib/cellular
#import lib/curves
#import lib/hash
#import lib/lava/current
#import lib/lava/flow
#import lib/lava/look

struct Melt {
    warmth: f32,
    lean: vec2f,
    tone: f32,
    height: f32,
}

fn melt_at(place: vec2f, shore: f32, breadth: f32, pixel: f32) -> Melt {
    let now = current_at(place, pixel);
    let c = now.course;
    let width = mix(0.13, 0.3, c.vigor);
    let core = mix(0.3, 0.8, c.vigor) * fading(square(c.aside + 0.08 * now.swell.x), square(width));
    let spring = falling(c.along, 1.5) * fading(c.seam, 0.08) * rising(c.vigor, 0.5);
    let common_stir = 0.7 * square(c.vent)
 + 1.7 * (0.5 - look.crust) + 0.4 * (1.0 - breadth) * falling(flow.flood, 0.5);
    let chill = mix(1.0, 0.25 + 0.75 * rising(shore, 0.1), breadth);
    let stir = (core + 0.5 * spring + common_stir) * chill + 0.16 * now.swell.x;

    let torn = c.point + 0.025 * now.swell.yz + 0.022 * now.jag + 0.0025 * now.grain.yz + 0.0015 * now.grit;
    let raft = carried_cells(torn, vec2f(4.4, 5.6), 110u);
    let fissure = border_distance(raft) / 5.0;
    let lot = unit_number(raft.own.hash);
    let gap = (stir - 0.27) * mix(0.035, 0.4, lot * lot) * saturate(stir) - 0.001;
    let parting = 0.004 * (now.jag.x + 2.5 * now.swell.x + 0.6 * now.grain.x + 0.3 * now.grit.x + 0.3 + 3.0 * stir);
    let inside = min(fissure - gap, c.seam - parting);
    let cover = edge_coverage(inside, 0.001 + pixel);

    let hot = stir / (0.6 + abs(stir));
    let rift = fading(c.seam, 0.02) * rising(parting, 0.015);
    let mottle = 0.55 * now.streaks.x + 0.4 * now.threads.x + 0.2 * now.grain.x + 0.3 * now.strands.x
        + 0.14 * now.grit.y + 0.08 * now.fibers.x;
    let thick = mottle + 0.9 * (0.46 - hot) - rift + 0.25 * now.ropes.x + 4.0 * fissure;
    let film = edge_coverage(thick, 0.2 + 40.0 * pixel);
    let bare = 0.42 + 0.36 * hot + 0.42 * rift + 0.05 * rising(-inside, 0.02) - 0.13 * mottle;
    let open = bare * mix(1.0, 0.74 - 0.45 * saturate(thick), film);

    let ropy = saturate(0.75 - 0.6 * now.swell.y);
    let rope = now.ropes.x / sqrt(square(now.ropes.x) + 0.0005 + 200.0 * pixel * pixel);
    let strand = now.strands.x / sqrt(square(now.strands.x) + 0.001 + 800.0 * pixel * pixel);
    let crease = (1.0 - square(rope)) * ropy;
    let young = saturate(1.4 * stir - 0.1);
    let thin = saturate(0.1 - 0.9 * mottle) * young;
    let skin = 0.25 * thin + 0.55 * crease * young + 0.3 * fading(max(inside, 0.0), 0.002 + 0.006 * young) * young;
    var lean = now.fold * (-0.3 * now.ropes.y * rope * mix(0.15, 1.0, ropy) - 0.22 * now.strands.y * strand * ropy
        + 0.2 * now.fibers.y * saturate(0.6 + now.streaks.x));
    lean += 0.045 * now.grain.yz + vec2f(0.03, 0.12) * now.threads.yz * (1.0 - ropy) - 0.09 * now.swell.yz;
    lean += 0.13 * now.grit;
    lean.y += 0.45 * c.aside / (abs(c.aside) + 0.1) * fading(c.seam, 0.05);
    lean += 0.14 * signed_pair(raft.own.hash) * young;
    var melt: Melt;
    let on_seam = falling(c.seam, 1.2 * pixel);
    melt.warmth = mix(open, skin, cover);
    melt.warmth -= on_seam * max(melt.warmth - 0.5 - 2.5 * common_stir * chill, 0.0);
    melt.warmth *= 1.0 + look.beat.x;
    melt.lean = lean.x * c.heading + lean.y * vec2f(-c.heading.y, c.heading.x);
    let shade = (1.0 - 0.9 * crease) * (1.0 - 0.9 * fading(c.seam, 0.025)) * mix(1.0, 0.3 + 0.7 * square(strand), ropy);
    melt.tone = (3.2 + 1.5 * now.swell.x + 1.0 * mottle + 0.6 * now.fibers.x) * shade * (1.0 - 0.7 * young);
    melt.tone = mix(0.4, melt.tone, cover);
    melt.height = cover;
    return melt;
}

fn melt_motion(place: vec2f, shore: f32, breadth: f32) -> vec2f {
    return course_at(place).motion;
}
