//! Where cracks may go, as a grid: how far its edge is, whether heat has crossed it, and the ways through it.

use glam::{DVec2, IVec2};

use super::{
    directed::{Course, Station},
    outlines::Locator,
};
use crate::{
    grid::{Grid, places},
    heat::{Link, Spread},
};

/// Squares along the picture's longer side.
const SIDE: f64 = 512.0;
/// A leg of a way is at most this many times the room at its start, and this many cell widths.
const LEG_PER_ROOM: f64 = 2.0;
const LONGEST_LEG: f64 = 0.75;
/// A way serves what is within this many times the room round it, and this many squares more.
const SERVED: (f64, f64) = (1.6, 4.0);

pub(super) struct Area {
    /// How strong a crack may be in each square.
    strengths: Grid<f64>,
    /// A square's size, in world units.
    square: DVec2,
}

impl Area {
    pub(super) fn new(extent: DVec2, strength: impl Fn(DVec2) -> f64) -> Self {
        let size = (extent * SIDE / extent.max_element()).ceil();
        let square = extent / size;
        Self { strengths: Grid::from_fn(size.as_ivec2(), |at| strength((at.as_dvec2() + 0.5) * square)), square }
    }

    /// The picture's own border is no part of it.
    pub(super) fn edge(&self) -> Locator {
        let sides = places(self.strengths.size()).flat_map(|at| [(at, IVec2::X), (at, IVec2::Y)]);
        let is_edge = |&(at, way): &(IVec2, IVec2)| {
            self.strengths.get(at + way).is_some_and(|next| (next > 0.0) != self.allows(at))
        };
        let ends = |(at, way): (IVec2, IVec2)| [at + way, at + 1].map(|corner| corner.as_dvec2() * self.square);
        Locator::new(sides.filter(is_edge).map(ends))
    }

    /// Of the squares that are joined to one of `points`, how far it is from those to the farthest.
    pub(super) fn farthest_from(&self, points: impl Iterator<Item = DVec2>) -> f64 {
        let spread = self.spread(points.map(|point| self.square_at(point)), |_| 1.0);
        let costs = (0..self.strengths.cells.len()).map(|square| spread.cost(square));
        costs.filter(|cost| cost.is_finite()).fold(0.0, f64::max)
    }

    /// The middle of the allowed square nearest to a point.
    pub(super) fn nearest(&self, point: DVec2) -> Option<DVec2> {
        let allowed = places(self.strengths.size()).filter(|&at| self.allows(at)).map(|at| self.middle(at));
        allowed.min_by_key(|middle| middle.distance_squared(point).to_bits())
    }

    /// A tree of courses down the middle of the area, from the `roots` to each of its far ends. The farthest square
    /// that no way serves is traced back to the tree, until there is none (Sato and others, "TEASAR", 2000).
    pub(super) fn ways(&self, roots: &[DVec2], cell_width: f64) -> Vec<Course> {
        let (edge, size, square) = (self.edge(), self.strengths.size(), self.square.max_element());
        let room_at = |at| if self.allows(at) { edge.distance(self.middle(at)).min(cell_width) } else { 0.0 };
        let rooms = Grid::from_fn(size, room_at);
        let spread = self.spread(roots.iter().map(|&root| self.square_at(root)), |at| rooms[at].powi(-2));
        let mut ends: Vec<IVec2> = places(size).filter(|&at| spread.cost(self.number(at)).is_finite()).collect();
        ends.sort_by_key(|&at| std::cmp::Reverse(spread.cost(self.number(at)).to_bits()));

        let back = |at: IVec2| spread.predecessor(self.number(at)).map(|number| self.numbered(number));
        let station = |at: IVec2| Station { place: self.middle(at), vigor: self.strengths[at] };
        let [mut is_served, mut is_station] = [(); 2].map(|()| Grid::filled(size, false));
        let root = |&root: &DVec2| Course { stations: vec![station(self.square_at(root))], is_fork: false };
        let mut ways: Vec<Course> = roots.iter().map(root).collect();
        for end in ends {
            if is_served[end] {
                continue;
            }
            let mut squares = vec![end];
            while let Some(next) = squares.last().filter(|&&last| !is_station[last]).and_then(|&last| back(last)) {
                squares.push(next);
            }
            // It ends in the middle, and not in a corner.
            let climb = squares.array_windows().take_while(|&&[at, next]| rooms[at] < rooms[next]).count();
            let mut stations = vec![squares[climb]];
            for &at in &squares[climb + 1..] {
                let last = stations[stations.len() - 1];
                let leg = (LEG_PER_ROOM * rooms[last].min(rooms[at])).min(LONGEST_LEG * cell_width).max(3.0 * square);
                if self.middle(at).distance(self.middle(last)) >= leg || Some(&at) == squares.last() {
                    stations.push(at);
                }
            }
            for &at in [end].iter().chain(&stations) {
                let radius = (SERVED.0 * rooms[at] / square + SERVED.1) as i32;
                let near = places(IVec2::splat(2 * radius + 1)).map(|step| at + step - radius);
                for served in near.filter(|&near| near.distance_squared(at) <= radius * radius && self.allows(near)) {
                    is_served[served] = true;
                }
            }
            stations.iter().for_each(|&at| is_station[at] = true);
            ways.push(Course { stations: stations.into_iter().rev().map(station).collect(), is_fork: true });
        }
        ways
    }

    /// Over the allowed squares and their eight neighbors. A step costs its length times the `toll` where it ends.
    fn spread(&self, starts: impl Iterator<Item = IVec2>, toll: impl Fn(IVec2) -> f64) -> Spread {
        let allowed = places(self.strengths.size()).filter(|&at| self.allows(at));
        let steps =
            allowed.flat_map(|at| [IVec2::X, IVec2::ONE, IVec2::Y, IVec2::new(-1, 1)].map(|way| [at, at + way]));
        let link = |ends @ [from, to]: [IVec2; 2]| {
            (ends.map(|end| self.number(end) as u32), self.middle(from).distance(self.middle(to)) * toll(to))
        };
        let links: Vec<Link> = steps.filter(|&[_, to]| self.allows(to)).map(link).collect();
        let starts = starts.filter(|&at| self.allows(at)).map(|at| (self.number(at) as u32, 0.0));
        Spread::new(self.strengths.cells.len(), &links, starts)
    }

    fn allows(&self, at: IVec2) -> bool {
        self.strengths.get(at).is_some_and(|strength| strength > 0.0)
    }

    fn middle(&self, at: IVec2) -> DVec2 {
        (at.as_dvec2() + 0.5) * self.square
    }

    fn square_at(&self, point: DVec2) -> IVec2 {
        (point / self.square).as_ivec2().clamp(IVec2::ZERO, self.strengths.size() - 1)
    }

    fn number(&self, at: IVec2) -> usize {
        (at.y * self.strengths.size().x + at.x) as usize
    }

    fn numbered(&self, number: usize) -> IVec2 {
        IVec2::new(number as i32 % self.strengths.size().x, number as i32 / self.strengths.size().x)
    }
}
