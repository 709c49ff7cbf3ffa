// The ring of dust that a blast rolls out, from above. It veils the picture, and leaves the surface's maps alone.

#import lib/curves
#import lib/lava/blast
#import lib/lava/look
#import lib/lava/pattern
#import lib/lava/substance
#import lib/lava/surface
#import lib/noise
#import lib/ramp

// How far its billows have spread, in crater radii.
fn dust_spread(ring: DustRing) -> f32 {
    return 0.75 * ring.radius + 0.7;
}

// How far a pixel moves by the next frame, if `cover` of it is dust. Dust counts only over a backdrop, where the other
// maps show no surface. Lengths are in cell widths.
fn motion_under_dust(surface: Surface, site: Site, cover: f32) -> vec2f {
    const SEEN = 0.08;
    if !HAS_CRATER { return surface.motion; }
    let growth = dust_spread(dust_ring(look.next_blast)) / dust_spread(dust_ring(look.blast)) - 1.0;
    let is_dust = site.is_overlay && surface.alpha < 0.5 && cover > SEEN;
    return select(surface.motion, growth * (site.place - look.impact / domain.scale), is_dust);
}

// Its light, premultiplied, and how much it hides.
fn dust_over(site: Site) -> vec4f {
    // Frequencies, in a pattern that spreads with the ring.
    const BILLOWS = vec3f(4.2, 10.5, 26.0);
    const SHARES = vec3f(0.6, 0.4, 0.24);
    const RAYS = 3.6;
    const STREAKS = 13.0;
    // It tears into shreds as it thins.
    const RAGGED = 0.5;
    const OPACITIES = vec4f(0.9, 0.35, 0.9, 0.5);
    // It trails inward, so its front is the sharper side.
    const SIDES = vec2f(0.75, 1.9);
    if !HAS_CRATER { return vec4f(); }
    let ring = dust_ring(look.blast);
    let offset = (site.place - look.impact / domain.scale) / look.crater;
    let carried = offset / dust_spread(ring);
    let outward = offset / (length(offset) + 1e-6);
    let heads = noise(carried * BILLOWS.x, domain.seed + 710u);
    let puffs = noise(carried * BILLOWS.y + 0.2 * heads.yz, domain.seed + 711u);
    let curls = noise(carried * BILLOWS.z + 0.2 * puffs.yz, domain.seed + 712u);
    let billow = mat3x3f(heads, puffs, curls) * SHARES;
    let rays = noise(outward * RAYS, domain.seed + 713u).x;
    let streaks = noise(outward * STREAKS + 0.3 * carried, domain.seed + 714u).x;
    let beyond = (length(offset) - ring.radius) / ring.thickness - 0.55 * rays;
    let depth = 1.0 - max(-SIDES.x * beyond, SIDES.y * beyond) + billow.x
        + 0.35 * streaks - RAGGED * (1.2 - ring.density);
    let inside_reach = rising(look.reach - length(offset) * look.crater * domain.scale, 0.06);
    let cover = by_surface(OPACITIES) * ring.density * smoothstep(0.0, 1.1, depth) * inside_reach;

    let sunlit = saturate(0.5 - 0.3 * dot(billow.yz, look.toward_sun.xy) + 0.3 * billow.x);
    let firelit = cast_light(lifted_glow(site.glow, 0.01)) * saturate(0.5 - 0.4 * beyond);
    return vec4f(dust_albedo(look.rock_albedo) * (look.sky + 0.7 * look.sun * sunlit + 2.0 * firelit), 1.0) * cover;
}
