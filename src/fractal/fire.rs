//! Heat in the plant. It climbs from parent to child by the lava's rule: each part has its parent's value
//! less the resistance of the link between them. Posing sums that resistance; this sets it, and fits the fire to the clip.

use glam::{DVec3, FloatExt};

use super::{
    kinds::{Kind, Slot},
    pose::{Part, Pose},
    skeleton::Skeleton,
};

/// The resistance of a first branch of the five-way plant, as a length of lava crack, and that branch's own length.
/// Resistance in the plant is counted in such *links*.
const FIRST_LINK: f64 = 0.62;
const FIRST_LENGTH: f64 = 0.75;
const STEM_LINKS: f64 = 0.6 / FIRST_LINK;
/// A part of half the length resists by this share, since it is also thinner.
const HALVING: f64 = 0.72;
/// A child that carries straight on resists this many times more, so the top and the tips burn last.
const LEADER_TOUGHNESS: f64 = 1.8;
/// The value at which a leaf is brightest, and that by which it has gone out.
pub(crate) const BLAZING: f64 = 1.1;
pub(crate) const SPENT: f64 = 5.5;
/// As shares of the fire's time: it starts, the first leaves catch, most are spent, and all are. However the
/// resistances fall, each of those gets its share of the clip.
const BEATS: [f64; 4] = [0.0, 0.28, 0.8, 1.0];
const SAMPLED_LEAVES: u32 = 600;

pub(crate) struct Fire {
    /// The resistance of a link.
    pub(crate) resistance: f64,
    /// How far some leaves, spread evenly through the plant, lag behind its foot.
    leaf_costs: Vec<f64>,
    /// In progress: when the foot starts to rise, and when the last leaf is spent.
    span: [f64; 2],
    /// The foot's value at each of the [`BEATS`].
    values: [f64; 4],
}

impl Kind {
    /// The resistance of a part of this kind in that slot, in links.
    pub(crate) fn link(&self, slot: &Slot) -> f64 {
        let is_leader = slot.angle.mean == 0.0 && slot.at.mean == 1.0 && slot.offset == DVec3::ZERO;
        self.ordinary_link() * if is_leader { LEADER_TOUGHNESS } else { 1.0 }
    }

    fn ordinary_link(&self) -> f64 {
        libm::pow(self.size * self.rule.length / FIRST_LENGTH, -libm::log2(HALVING))
    }
}

impl Skeleton {
    pub(crate) fn root_link(&self) -> f64 {
        if self.is_planted { self.kinds[self.root].ordinary_link() } else { STEM_LINKS }
    }

    /// For each kind, about how many links its leaves lag behind a part's end.
    pub(crate) fn leaf_lags(&self) -> Vec<f64> {
        self.gather(|kind, lags: &[f64]| {
            let lag = |slot: &Slot| {
                let child = &self.kinds[slot.kind];
                child.tips * (child.link(slot) + lags[slot.kind] - (1.0 - slot.at.mean) * kind.ordinary_link())
            };
            kind.slots.iter().map(lag).sum::<f64>() / kind.tips
        })
    }
}

impl Pose {
    /// The resistance between the foot and some leaves that are spread evenly through the plant, in links.
    pub(crate) fn leaf_costs(&self) -> impl Iterator<Item = f64> {
        let root = self.root();
        (0..SAMPLED_LEAVES).map(move |sample| {
            let share = f64::from(sample.wrapping_mul(0x9e37_79b9)) / 2f64.powi(32);
            self.tip(&root, (share * self.kind(&root).tips).floor()).costs.y
        })
    }

    /// One of the parts that `part` may end in, by its number among those.
    fn tip(&self, part: &Part, mut number: f64) -> Part {
        for (at, slot) in self.kind(part).slots.iter().enumerate() {
            match self.skeleton.kinds[slot.kind].tips {
                tips if number < tips => return self.tip(&self.child(part, at), number),
                tips => number -= tips,
            }
        }
        *part
    }
}

impl Fire {
    /// `leaf_costs` are in links, and there are some. `resistance` and `threshold` are the lava's.
    pub(crate) fn new(leaf_costs: impl Iterator<Item = f64>, resistance: f64, threshold: f64, span: [f64; 2]) -> Self {
        let resistance = link_resistance(resistance);
        let mut leaf_costs: Vec<f64> = leaf_costs.map(|links| links * resistance).collect();
        leaf_costs.sort_by(f64::total_cmp);
        let percentile = |percent: usize| leaf_costs[(leaf_costs.len() - 1) * percent / 100] + threshold;
        let values = [0.0, percentile(2), percentile(92) + 0.4 * SPENT, percentile(100) + SPENT];
        Self { resistance, leaf_costs, span, values }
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
        let burned = values().map(|value| (value / SPENT).clamp(0.0, 1.0));
        let count = self.leaf_costs.len() as f64;
        (values().map(blaze_at).sum::<f64>() / count, burned.sum::<f64>() / count)
    }
}

/// The resistance of a link, under that of the lava.
pub(crate) fn link_resistance(of_lava: f64) -> f64 {
    FIRST_LINK * of_lava
}

/// How brightly a leaf burns at a value, from 0 to 1.
pub(crate) fn blaze_at(value: f64) -> f64 {
    (value / BLAZING).min((SPENT - value) / (SPENT - BLAZING)).max(0.0)
}
