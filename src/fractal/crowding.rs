//! Whether a plant's rules would put more in view than can be drawn in reasonable time.

use super::{kinds::Slot, plant::Plant};

/// The plant is judged as if it were this many pixels wide.
const WIDTH: f64 = 1000.0;
/// The five-way plant has a quarter of these parts at depth 11, which is its deepest with no level of detail.
const MOST_PARTS: f64 = 5e7;
/// The most times over that its parts may cover the picture.
const MOST_LAYERS: f64 = 2000.0;

impl Plant {
    /// Subtrees narrower than `lod` pixels are clumps. The error says what is wrong.
    pub(crate) fn check_crowding(&self, lod: f64) -> Result<(), String> {
        let skeleton = &self.skeleton;
        let magnification = WIDTH / self.clumps[skeleton.root].span.max(f64::MIN_POSITIVE);
        // For each kind, the parts that are drawn and their area in pixels.
        let loads = skeleton.gather(|kind, loads: &[[f64; 2]]| {
            let (clump, scale) = (&self.clumps[loads.len()], kind.size * magnification);
            if clump.span * scale <= lod {
                return [1.0, clump.body.mean_silhouette() * scale * scale];
            }
            let add = |[parts, area]: [f64; 2], slot: &Slot| {
                [parts + slot.chance * loads[slot.kind][0], area + slot.chance * loads[slot.kind][1]]
            };
            kind.slots.iter().fold([1.0, kind.body.mean_silhouette() * scale * scale], add)
        });
        let is_crowded = |[parts, area]: [f64; 2]| parts > MOST_PARTS || area > MOST_LAYERS * WIDTH * WIDTH;
        if !is_crowded(loads[skeleton.root]) {
            return Ok(());
        }
        // The first kind to be too much is where the count runs away.
        let culprit =
            skeleton.kinds.iter().zip(&loads).find(|(_, load)| is_crowded(**load)).map(|(kind, _)| &kind.rule.name);
        Err(format!(
            "the rule `{}` would put {:.1e} parts in view, {:.0} deep; make its children fewer or smaller, \
             lower `fractal.depth`, or raise `fractal.lod`",
            culprit.map_or("", String::as_str),
            loads[skeleton.root][0],
            loads[skeleton.root][1] / (WIDTH * WIDTH),
        ))
    }
}
