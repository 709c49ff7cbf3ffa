//! Heat in the plant. It climbs from parent to child by the lava's rule: each part has its parent's value
//! less the resistance of the link between them. `plants/heat.wgsl` does that for each part; this fits it to the clip.

use glam::FloatExt;

use super::{
    Plant,
    pose::{CHILDREN, HASH_X, part_key, scramble},
};

/// The resistance of the stem and of a first branch, as lengths of lava crack. Each further level has this
/// share of the last: it is half as long, but also thinner.
const STEM_LENGTH: f64 = 0.6;
const FIRST_LENGTH: f64 = 0.62;
pub(crate) const LENGTH_RATIO: f64 = 0.72;
/// A child that carries straight on resists this many times more, so the top and the tips burn last.
pub(crate) const LEADER_TOUGHNESS: f64 = 1.8;
/// The value at which a leaf is brightest, and that by which it has gone out.
pub(crate) const BLAZING: f64 = 1.1;
pub(crate) const SPENT: f64 = 5.5;
/// As shares of the fire's time: it starts, the first leaves catch, most are spent, and all are. However the
/// resistances fall, each of those gets its share of the clip.
const BEATS: [f64; 4] = [0.0, 0.28, 0.8, 1.0];
const SAMPLED_LEAVES: u32 = 600;

pub(crate) struct Fire {
    seed: u32,
    last_level: u32,
    pub(crate) stem_resistance: f64,
    pub(crate) first_resistance: f64,
    pub(crate) variation: f64,
    /// How far some leaves, spread evenly through the plant, lag behind its foot.
    leaf_costs: Vec<f64>,
    /// In progress: when the foot starts to rise, and when the last leaf is spent.
    span: [f64; 2],
    /// The foot's value at each of the [`BEATS`].
    values: [f64; 4],
}

impl Fire {
    /// `resistance`, `variation` and `threshold` are the lava's.
    pub(crate) fn new(plant: &Plant, [resistance, variation, threshold]: [f64; 3], span: [f64; 2]) -> Self {
        let mut fire = Self {
            seed: plant.seed,
            last_level: plant.last_level(),
            stem_resistance: STEM_LENGTH * resistance,
            first_resistance: FIRST_LENGTH * resistance,
            variation,
            leaf_costs: Vec::new(),
            span,
            values: [0.0; 4],
        };
        let leaves = u64::from(CHILDREN).pow(fire.last_level);
        let spread = |sample: u32| ((u64::from(sample.wrapping_mul(0x9e37_79b9)) * leaves) >> 32) as u32;
        fire.leaf_costs = (0..SAMPLED_LEAVES).map(|sample| fire.cost(fire.last_level, spread(sample))).collect();
        fire.leaf_costs.sort_by(f64::total_cmp);
        let percentile = |percent: u32| fire.leaf_costs[((SAMPLED_LEAVES - 1) * percent / 100) as usize] + threshold;
        fire.values = [0.0, percentile(2), percentile(92) + 0.4 * SPENT, percentile(100) + SPENT];
        fire
    }

    /// The resistance between the foot and a part.
    pub(crate) fn cost(&self, level: u32, index: u32) -> f64 {
        let link = |(level, index): (u32, u32)| {
            let draw =
                f64::from(scramble(part_key(self.seed, level, index) ^ HASH_X).cast_signed()) / f64::from(1u32 << 31);
            let leader = if index % CHILDREN == 0 { LEADER_TOUGHNESS } else { 1.0 };
            self.ordinary_resistance(level) * leader * libm::exp(self.variation * draw)
        };
        let ancestors = (1..=level).map(|above| (above, index / CHILDREN.pow(level - above)));
        self.stem_resistance + ancestors.map(link).sum::<f64>()
    }

    fn ordinary_resistance(&self, level: u32) -> f64 {
        self.first_resistance * LENGTH_RATIO.powi(level as i32 - 1)
    }

    /// About how far a part's leaves lag behind it.
    pub(crate) fn leaf_lag(&self, level: u32) -> f64 {
        let leader = 1.0 + (LEADER_TOUGHNESS - 1.0) / f64::from(CHILDREN);
        (level + 1..=self.last_level).map(|below| self.ordinary_resistance(below) * leader).sum()
    }

    /// The value at the foot, which always rises. It is negative before the fire starts.
    pub(crate) fn value(&self, progress: f64) -> f64 {
        let [start, end] = self.span;
        let share = ((progress - start) / (end - start).max(1e-3)).clamp(-1e3, 1e3);
        let beat = BEATS[1..3].partition_point(|&beat| beat < share);
        share.remap(BEATS[beat], BEATS[beat + 1], self.values[beat], self.values[beat + 1])
    }

    /// The share of the leaves that are alight, and the share that have burned away.
    pub(crate) fn shares(&self, progress: f64) -> (f64, f64) {
        let values = || self.leaf_costs.iter().map(|cost| self.value(progress) - cost);
        let alight = values().map(|value| (value / BLAZING).min((SPENT - value) / (SPENT - BLAZING)).max(0.0));
        let burned = values().map(|value| (value / SPENT).clamp(0.0, 1.0));
        (alight.sum::<f64>() / f64::from(SAMPLED_LEAVES), burned.sum::<f64>() / f64::from(SAMPLED_LEAVES))
    }
}
