// Adds the twigs to what the large parts drew, where the adapter has 64-bit atomics.

#import lib/dispatch
#import world/plants/twigs
#import world/visibility

// Samples in a row.
@binding(auto) var<uniform> stride: u32;
// Each is a `Visible`, so its nearness is the high half.
@binding(auto) var<storage, read_write> samples: array<atomic<u64>>;

fn offer_sample(sample: vec2u, offer: Visible, is_hit: bool) {
    if is_hit {
        atomicMax(&samples[sample.y * stride + sample.x], (u64(offer.nearness) << 32u) | u64(offer.identity));
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn write_splats(@builtin(global_invocation_id) id: vec3u) {
    splat_twig(invocation_number(id));
}
