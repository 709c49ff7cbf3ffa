//! A plan as an architect draws it: walls with gaps, door swings and windows. Pictures and SVG share these marks.

use std::cmp::{Ordering, Reverse};

use glam::{DVec2, FloatExt, IVec2, Vec3};

use super::{Door, FloorPlan, Wall, params::PlanParams};
use crate::{color::Color, grid::NONE};

pub(crate) const PAPER: Color = Color::hex(0xf3f0e9);
/// The least room round the buildings, as a share of the picture's shorter side.
const MARGIN: f64 = 0.07;

/// The story, in progress: rooms grow, walls are inked, and doors open.
const GROWING: [f64; 2] = [0.0, 0.7];
const INKING: [f64; 2] = [0.62, 0.84];
const OPENING: [f64; 2] = [0.84, 0.98];
/// As shares of a typical room's side.
const INNER_WALL: f64 = 0.028;
const OUTER_WALL: f64 = 0.06;
const PEN: f64 = 0.007;
const WINDOW: f64 = 0.42;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Figure {
    /// Straight from one point to the other, with square-cut ends.
    Bar,
    /// The shorter way from one point to the other, round this center.
    Arc(DVec2),
}

/// In cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) figure: Figure,
    pub(crate) ends: [DVec2; 2],
    pub(crate) width: f64,
    /// As sRGB.
    pub(crate) color: Vec3,
}

/// The time on the plan's [`Timeline`](super::Timeline). It runs on past 1, while fresh color dries.
pub(crate) fn growth_time(progress: f64) -> f64 {
    progress / GROWING[1]
}

/// The top left corner and the size, in cells, of what a picture of this extent shows.
pub(crate) fn view(plan: &FloorPlan, extent: DVec2) -> (DVec2, DVec2) {
    let [low, high] = plan.bounds().map(|corner| corner.as_dvec2());
    let size = extent * ((high - low) / (extent - 2.0 * MARGIN)).max_element();
    (low.midpoint(high) - size / 2.0, size)
}

/// Each room's color, as sRGB. Rooms that follow one another are far apart in the palette.
pub(crate) fn room_colors(plan: &FloorPlan, params: &PlanParams) -> Vec<Vec3> {
    let count = plan.rooms.len();
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|&room| (room as u32).wrapping_mul(0x61c8_8647));
    let mut colors = vec![Vec3::ZERO; count];
    for (place, room) in order.into_iter().enumerate() {
        colors[room] = params.palette.srgb_at(place as f32 / (count - 1).max(1) as f32);
    }
    colors
}

/// From the bottom up.
pub(crate) fn marks(plan: &FloorPlan, params: &PlanParams, progress: f64) -> Vec<Mark> {
    // A single room would otherwise have the walls of a fortress.
    let side = plan.room_side.min(0.4 * f64::from((plan.bounds()[1] - plan.bounds()[0]).max_element()));
    let mut pen =
        Pen { plan, marks: Vec::new(), side, ink: params.wall_color.srgb(), thickness: side * params.wall_width };
    let [inked, opened] = [INKING, OPENING].map(|[start, end]| progress.smoothstep(start, end));
    let mut door_in = vec![None; plan.walls.len()];
    plan.doors.iter().chain(&plan.entrances).for_each(|door| door_in[door.wall] = Some(door));
    let mut walls = Vec::new();
    for (wall, door) in plan.walls.iter().zip(&door_in).filter(|(wall, _)| wall.sides[1] != NONE && inked > 0.0) {
        let [from, to] = wall.ends.map(|end| end.as_dvec2());
        // It runs on past its ends by half its width, to square its corners.
        let overrun = (to - from).normalize() * INNER_WALL * pen.thickness / 2.0;
        let (from, to) = (from - overrun, to + overrun);
        match door.filter(|_| opened > 0.0) {
            Some(door) => walls.extend([[from, door.ends[0].as_dvec2()], [door.ends[1].as_dvec2(), to]]),
            None => walls.push([from, from + (to - from) * inked]),
        }
    }
    pen.inner_walls(walls);
    plan.outlines.iter().for_each(|ring| pen.outer_wall(ring));
    if opened > 0.0 {
        plan.entrances.iter().for_each(|door| pen.threshold(door, opened));
        plan.doors.iter().chain(&plan.entrances).for_each(|door| pen.door(door, opened));
        let blank = plan.walls.iter().zip(&door_in).filter(|(wall, door)| wall.sides[1] == NONE && door.is_none());
        blank.for_each(|(wall, _)| pen.windows(wall, opened));
    }
    pen.marks
}

struct Pen<'a> {
    plan: &'a FloorPlan,
    marks: Vec<Mark>,
    ink: Vec3,
    /// A typical room's side; and the same, scaled for walls.
    side: f64,
    thickness: f64,
}

impl Pen<'_> {
    /// `ink` runs from 0 for white to 1 for the walls' color.
    fn bar(&mut self, ends: [DVec2; 2], width: f64, ink: f32) {
        self.marks.push(Mark { figure: Figure::Bar, ends, width, color: Vec3::ONE.lerp(self.ink, ink) });
    }

    /// Walls in one line are joined first, since their soft edges would show where they overlap.
    fn inner_walls(&mut self, mut walls: Vec<[DVec2; 2]>) {
        walls.iter_mut().for_each(|ends| *ends = [ends[0].min(ends[1]), ends[0].max(ends[1])]);
        let line = |[from, to]: [DVec2; 2]| if from.x == to.x { (0, from.x, from.y) } else { (1, from.y, from.x) };
        walls.sort_by(|&a, &b| line(a).partial_cmp(&line(b)).unwrap_or(Ordering::Equal));
        walls.dedup_by(|next, kept| {
            let is_joined = line(*next).0 == line(*kept).0 && next[0].clamp(kept[0], kept[1]) == next[0];
            kept[1] = if is_joined { kept[1].max(next[1]) } else { kept[1] };
            is_joined
        });
        walls.into_iter().for_each(|ends| self.bar(ends, INNER_WALL * self.thickness, 1.0));
    }

    /// Each length runs on far enough to miter its corners.
    fn outer_wall(&mut self, ring: &[IVec2]) {
        let (corner, width) = (|index: usize| ring[index % ring.len()].as_dvec2(), OUTER_WALL * self.thickness);
        for index in 0..ring.len() {
            let [before, way, after] =
                [0, 1, 2].map(|step| (corner(index + step + 1) - corner(index + step)).normalize());
            let overrun =
                |other: DVec2| way * width / 2.0 * (way.perp_dot(other).abs() / (1.0 + way.dot(other))).min(1.0);
            self.bar([corner(index + 1) - overrun(before), corner(index + 2) + overrun(after)], width, 1.0);
        }
    }

    /// Opens a gap in the outer wall.
    fn threshold(&mut self, door: &Door, opened: f64) {
        self.bar(
            door.ends.map(|end| door.middle().lerp(end.as_dvec2(), opened)),
            OUTER_WALL * self.thickness + PEN * self.side,
            0.0,
        );
    }

    /// It swings into the smaller room, if that is deep enough.
    fn door(&mut self, door: &Door, opened: f64) {
        let (wall, [hinge, latch]) = (self.plan.walls[door.wall], door.ends.map(|end| end.as_dvec2()));
        let shut = door.ends[1] - door.ends[0];
        let depth = |side: usize| {
            let inward = shut.signum().perp() * if side == 0 { 1 } else { -1 };
            let first = door.ends[0] + (shut.signum() + inward).min(IVec2::ZERO);
            (0..=shut.abs().max_element())
                .take_while(|&step| self.plan.cells.label(first + inward * step) == wall.sides[side])
                .count()
        };
        let rank =
            |side: usize| self.plan.rooms.get(wall.sides[side] as usize).map(|room| (depth(side), Reverse(room.area)));
        let turn = std::f64::consts::FRAC_PI_2 * opened * if rank(0) >= rank(1) { 1.0 } else { -1.0 };
        let tip = hinge + DVec2::from_angle(turn).rotate(latch - hinge);
        self.marks.push(Mark {
            figure: Figure::Arc(hinge),
            ends: [latch, tip],
            width: PEN * self.side,
            color: self.ink,
        });
        let leaf = INNER_WALL * self.thickness + (2.0 * PEN * self.side - INNER_WALL * self.thickness) * opened;
        self.bar([hinge, tip], leaf, 1.0);
    }

    fn windows(&mut self, wall: &Wall, opened: f64) {
        let [from, to] = wall.ends.map(|end| end.as_dvec2());
        let count = (f64::from(wall.length()) / (2.0 * WINDOW * self.side) + 0.2).floor();
        let half = (to - from).normalize() * WINDOW * self.side * opened / 2.0;
        let glass = (OUTER_WALL * self.thickness - 2.0 * PEN * self.side).max(0.0);
        for middle in (0..count as u32).map(|index| from.lerp(to, (f64::from(index) + 0.5) / count)) {
            self.bar([middle - half, middle + half], glass, 0.0);
            self.bar([middle - half, middle + half], PEN * self.side, 0.8);
        }
    }
}
