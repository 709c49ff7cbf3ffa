// What `splat.wgsl` does, with only 32-bit atomics, as on OpenGL. It runs twice: first for the nearest depth, and then
// for the identity of whatever is at that depth. Both rounds are one pipeline, so their depths agree to the bit.

#import lib/dispatch
#import world/plants/twigs
#import world/visibility

struct SplatRound {
    // Samples in a row.
    stride: u32,
    is_second: u32,
}

@binding(auto) var<uniform> splat_round: SplatRound;
// The two words of a `Visible` for each sample.
@binding(auto) var<storage, read_write> words: array<atomic<u32>>;
// For the second round: what the first found.
@binding(auto) var first_round: texture_2d<u32>;

// The second round need not clear a large part's identity, since that of any twig is greater.
fn offer_sample(sample: vec2u, offer: Visible, is_hit: bool) {
    let is_second = splat_round.is_second != 0u;
    let nearest = visible_at(first_round, select(vec2u(), sample, is_hit & is_second)).nearness;
    if is_hit & (!is_second | (offer.nearness == nearest)) {
        let word = 2u * (sample.y * splat_round.stride + sample.x) + u32(!is_second);
        atomicMax(&words[word], select(offer.nearness, offer.identity, is_second));
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_splat_round(@builtin(global_invocation_id) id: vec3u) {
    splat_twig(invocation_number(id));
}
