//! What all of a plant's poses have in common, and how far they can reach.

use super::{
    body::Solid,
    curve::Curve,
    kinds::{Kind, Slot},
    wind::{HARDEST_PUSH, Wind},
};

pub(crate) struct Skeleton {
    /// Each comes after all that it bears.
    pub(crate) kinds: Vec<Kind>,
    pub(crate) root: usize,
    /// Whether the root's foot is in the ground. Otherwise its end is the origin, and the ground is where it fits.
    pub(crate) is_planted: bool,
    /// Odd, so that no bits of an index are lost, and no less than any kind's slots.
    pub(crate) stride: u32,
    pub(crate) levels: u32,
}

impl Skeleton {
    /// A plant of the user's rules is planted if it has limbs.
    pub(super) fn new(kinds: Vec<Kind>, has_own_rules: bool) -> Self {
        Self {
            root: kinds.len() - 1,
            is_planted: has_own_rules && kinds.iter().any(|kind| matches!(kind.body.solid, Solid::Limb(_))),
            stride: kinds.iter().map(|kind| kind.slots.len() as u32).max().unwrap_or(0) | 1,
            levels: kinds.iter().map(|kind| kind.level).max().unwrap_or(0) + 1,
            kinds,
        }
    }

    /// From the point that the root turns about to its end.
    pub(crate) fn root_lift(&self) -> f64 {
        if self.is_planted { self.kinds[self.root].rule.length } else { 0.0 }
    }

    /// How far the wind moves a part, in radians. A root that is not planted has nothing to sway on.
    pub(crate) fn give(&self, kind: &Kind, wind: &Wind) -> f64 {
        if kind.level == 0 && !self.is_planted { 0.0 } else { wind.give(kind) }
    }

    /// A value for each kind, from the values of the kinds that it bears.
    pub(crate) fn gather<T>(&self, value: impl Fn(&Kind, &[T]) -> T) -> Vec<T> {
        self.kinds.iter().fold(Vec::new(), |mut values, kind| {
            values.push(value(kind, &values));
            values
        })
    }

    /// The sum of a value over all the parts that the plant can have.
    pub(crate) fn total(&self, value: impl Fn(&Kind) -> f64) -> f64 {
        let with_children =
            |kind: &Kind, totals: &[f64]| value(kind) + kind.slots.iter().map(|slot| totals[slot.kind]).sum::<f64>();
        self.gather(with_children)[self.root]
    }

    /// For each kind, how far a part of size 1 and all that it bears can reach from the part's position.
    pub(crate) fn reaches(&self, wind: &Wind) -> Vec<f64> {
        let thickest = self.thickest();
        self.gather(|kind, reaches: &[f64]| {
            let Kind { rule, body, slots, .. } = kind;
            let push = HARDEST_PUSH * self.give(kind, wind);
            let astray = |along: f64| if rule.is_limb() { Curve::farthest_astray(rule, push, along) } else { 0.0 };
            let of_child = |slot: &Slot| {
                let (first, last) = (slot.at.at(-1.0), slot.at.at(1.0));
                let foot = rule.length * (1.0 - first + astray(last)).min(1.0 + last) + slot.offset.length();
                foot + slot.size.at(1.0) * (self.kinds[slot.kind].rule.length + reaches[slot.kind])
            };
            let swollen = body.radii().max_element() * (thickest * (1.0 + 2.0 * rule.flare) - 1.0);
            let own = body.reach() + rule.length * (astray(1.0) - 1.0).max(0.0) + swollen;
            slots.iter().map(of_child).fold(own, f64::max)
        })
    }

    /// The most that the draws of thickness can widen any limb.
    fn thickest(&self) -> f64 {
        let below = |slot: &Slot, thickest: &[f64]| slot.thickness.at(1.0) * thickest[slot.kind];
        self.gather(|kind, thickest| kind.slots.iter().map(|slot| below(slot, thickest)).fold(1.0, f64::max))[self.root]
    }
}
