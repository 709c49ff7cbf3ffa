//! Rules, unfolded into what the device can pose with one look-up a part.
//!
//! A *kind* is a rule on one level, at about one size. A *slot* is one child that the parts of a kind may bear. Whatever
//! depends on true size is settled here: how many children fit, where a rule gives way to its tip, and how thick a limb is.
//! Kinds are shared, so there are a few hundred for a plant of millions of parts.

use std::{collections::HashMap, sync::Arc};

use glam::{DVec3, DVec4, FloatExt};

use super::{
    body::{Body, Solid},
    params::{FractalParams, ends},
    rule::{Child, MAX_CHILDREN, Rule},
    rulebook::Rulebook,
};

const MAX_KINDS: usize = 4000;
/// Sizes that differ by less than one of these steps to a doubling are one kind.
const SIZES_IN_OCTAVE: f64 = 4.0;
/// The radius of a limb that bears nothing, as a share of its length, unless its rule gives a width.
const SLENDERNESS: f64 = 0.006;
/// The most that it has for what it bears.
const STOUTEST: f64 = 0.4;

pub(crate) struct Kind {
    pub(crate) rule: Arc<Rule>,
    pub(crate) level: u32,
    /// What its parts' sizes are near.
    pub(crate) size: f64,
    pub(crate) body: Body,
    /// In the order of their rule's entries.
    pub(crate) slots: Vec<Slot>,
    /// The most parts that a part of this kind can end in.
    pub(crate) tips: f64,
}

/// A value that each part draws for itself: from `mean - spread` to `mean + spread`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Drawn {
    pub(crate) mean: f64,
    pub(crate) spread: f64,
}

/// Angles are in radians.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slot {
    pub(crate) kind: usize,
    pub(crate) at: Drawn,
    pub(crate) offset: DVec3,
    pub(crate) angle: Drawn,
    pub(crate) turn: Drawn,
    /// Against the parent's.
    pub(crate) size: Drawn,
    pub(crate) thickness: Drawn,
    pub(crate) chance: f64,
}

impl Drawn {
    fn within(range: &[f64], factor: f64) -> Self {
        let [low, high] = ends(range).map(|end| end * factor);
        Self { mean: low.midpoint(high), spread: (high - low) / 2.0 }
    }

    pub(super) fn exactly(mean: f64) -> Self {
        Self { mean, spread: 0.0 }
    }

    /// `draw` is from -1 to 1.
    pub(crate) fn at(self, draw: f64) -> f64 {
        self.mean + self.spread * draw
    }
}

impl Slot {
    /// For a child that carries straight on from its parent's end.
    pub(crate) fn straight(kind: usize) -> Self {
        let (zero, one) = (Drawn::default(), Drawn::exactly(1.0));
        Self { kind, at: one, offset: DVec3::ZERO, angle: zero, turn: zero, size: one, thickness: one, chance: 1.0 }
    }

    /// Whether it needs more than a fixed angle, turn and size.
    pub(crate) fn varies(&self) -> bool {
        let [angle, turn, size] = [self.angle, self.turn, self.size].map(|value| Drawn::exactly(value.mean));
        *self != Self { angle, turn, size, ..Self::straight(self.kind) }
    }
}

/// Every kind comes after all those that it bears, so the root's is the last. The error says what is wrong.
pub(super) fn unfold(book: &Rulebook, params: &FractalParams) -> Result<Vec<Kind>, String> {
    let mut unfolding = Unfolding { book, params, kinds: Vec::new(), known: HashMap::new() };
    let root = unfolding.rule_for(0, 0, f64::INFINITY).unwrap_or(0);
    unfolding.kind(root, 0, 1.0)?;
    Ok(unfolding.kinds)
}

struct Unfolding<'a> {
    book: &'a Rulebook,
    params: &'a FractalParams,
    kinds: Vec<Kind>,
    /// By rule, level and step of size.
    known: HashMap<(usize, u32, i32), usize>,
}

impl Unfolding<'_> {
    /// The rule itself, its tip, or nothing.
    fn rule_for(&self, rule: usize, level: u32, size: f64) -> Option<usize> {
        let is_short = size * self.book.rules[rule].length < self.book.rules[rule].shortest;
        match self.book.tips[rule] {
            Some(tip) if is_short || level + self.book.levels_below(tip) + 1 >= self.params.depth => Some(tip),
            _ => (!is_short).then_some(rule),
        }
    }

    fn kind(&mut self, number: usize, level: u32, size: f64) -> Result<usize, String> {
        let step = (libm::log2(size) * SIZES_IN_OCTAVE).round();
        if let Some(&kind) = self.known.get(&(number, level, step as i32)) {
            return Ok(kind);
        }
        let (book, size) = (self.book, libm::exp2(step / SIZES_IN_OCTAVE));
        let (rule, mut slots) = (book.rules[number].clone(), Vec::new());
        if level + 1 < self.params.depth {
            let wanted: f64 =
                rule.children.iter().map(|entry| places(entry, &rule, size) * f64::from(entry.whorl)).sum();
            if wanted > MAX_CHILDREN.into() {
                return Err(format!(
                    "a part of the rule `{}` would bear {wanted} children, and {MAX_CHILDREN} is the most; \
                     lower a `count`, or widen a `spacing`",
                    rule.name
                ));
            }
            for (entry, &child) in rule.children.iter().zip(&book.children[number]) {
                self.add_slots(&mut slots, (entry, places(entry, &rule, size)), child, level + 1, size)?;
            }
        }
        if self.kinds.len() == MAX_KINDS {
            return Err(format!(
                "the rule `{}` and the others come in more than {MAX_KINDS} levels and sizes; \
                 lower `fractal.depth`, or give the rule a `shortest`",
                rule.name
            ));
        }
        let tips = slots.iter().map(|slot| self.kinds[slot.kind].tips).sum::<f64>().max(1.0);
        let body = self.body(&rule, &book.solids[number], &slots);
        self.kinds.push(Kind { rule, level, size, body, slots, tips });
        self.known.insert((number, level, step as i32), self.kinds.len() - 1);
        Ok(self.kinds.len() - 1)
    }

    fn add_slots(
        &mut self,
        slots: &mut Vec<Slot>,
        (entry, places): (&Child, f64),
        rule: usize,
        level: u32,
        parent_size: f64,
    ) -> Result<(), String> {
        let ([first, last], radians) = (ends(&entry.at), 1f64.to_radians());
        for place in 0..places as u32 {
            let along = (f64::from(place) + 0.5) / places;
            let own_size = |rule: usize| {
                let per_parent = if self.book.rules[rule].inherits_size { 1.0 } else { 1.0 / parent_size };
                Drawn::within(&entry.size, profile_at(&entry.profile, along) * per_parent)
            };
            let chance = entry.chance * chance_of_place(entry, place);
            let chosen = self.rule_for(rule, level, own_size(rule).mean * parent_size);
            let Some((chosen, size)) = chosen.filter(|_| chance > 0.0).map(|chosen| (chosen, own_size(chosen))) else {
                continue;
            };
            let kind = self.kind(chosen, level, size.mean * parent_size)?;
            let (angle, turn) = (Drawn::within(&entry.angle, radians), Drawn::within(&entry.turn, radians));
            slots.extend((0..entry.whorl).map(|member| {
                let turned = f64::from(place) * entry.step + 360.0 * f64::from(member) / f64::from(entry.whorl);
                Slot {
                    kind,
                    at: Drawn { mean: first.lerp(last, along), spread: entry.jitter * (last - first) / (2.0 * places) },
                    offset: DVec3::from_slice(&entry.offset),
                    angle: Drawn {
                        mean: (angle.mean + along * entry.angle_change * radians).clamp(0.0, 180.0 * radians),
                        ..angle
                    },
                    turn: Drawn { mean: turn.mean + (turned % 360.0) * radians, ..turn },
                    size,
                    thickness: Drawn::within(&entry.thickness, 1.0),
                    chance,
                }
            }));
        }
        Ok(())
    }

    fn body(&self, rule: &Rule, solid: &Solid, slots: &[Slot]) -> Body {
        let size = if rule.is_foliage() { self.params.leaf_size } else { self.params.branch_size };
        if !rule.is_limb() {
            return Body::new(rule, solid.clone(), size, self.params.mesh_anchor);
        }
        let own = size * if rule.width > 0.0 { rule.width / 2.0 } else { SLENDERNESS * rule.length };
        let radii = Body::KNOTS.map(|knot| {
            // A child's area leaves its parent over the stretch between two knots, so that the outline has no step.
            let carried = |slot: &Slot| match knot {
                0.0 => 1.0,
                1.0 => f64::from(slot.at.mean == 1.0),
                _ => (3.0 * (slot.at.mean - knot) + 0.5).clamp(0.0, 1.0),
            };
            let area = |slot: &Slot| {
                let radius = slot.size.mean * slot.thickness.mean * self.kinds[slot.kind].body.radii().x;
                carried(slot) * slot.chance * radius * radius
            };
            let borne: f64 = if rule.width > 0.0 { 0.0 } else { slots.iter().map(area).sum() };
            libm::hypot(own * 1.0.lerp(rule.taper, knot), borne.sqrt().min(STOUTEST * rule.length))
        });
        Body::limb(rule.length, DVec4::from(radii))
    }
}

/// The most places that an entry has on a part of this rule and size.
fn places(entry: &Child, parent: &Rule, size: f64) -> f64 {
    let [first, last] = ends(&entry.at);
    match entry.spacing {
        0.0 => entry.count.iter().copied().max().unwrap_or(0).into(),
        spacing => ((last - first) * parent.length * size / spacing).round().max(1.0),
    }
}

/// Where a count is a range, the places that may be empty are spread among those that never are.
fn chance_of_place(entry: &Child, place: u32) -> f64 {
    let [fewest, most] = [u32::min, u32::max].map(|pick| entry.count.iter().copied().reduce(pick).unwrap_or(0));
    let sure_before = |place: u32| (place * fewest).div_ceil(most);
    if entry.spacing > 0.0 || sure_before(place + 1) > sure_before(place) { 1.0 } else { 0.5 }
}

fn profile_at(profile: &[f64], along: f64) -> f64 {
    let at = along * (profile.len() - 1) as f64;
    profile[at as usize].lerp(profile[at.ceil() as usize], at.fract())
}
