//! The narrow places that doors can shut.

use super::geometry::{CELL, Cell, MAP, Point, Side};
use super::object::{Edge, Kind, Lock, Object};
use super::terrain::Terrain;

/// The most doors side by side.
const WIDEST: i32 = 3;

/// A row of edges from rock to rock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Gate {
    first: Edge,
    pub(super) width: i32,
}

impl Gate {
    pub(super) fn all(terrain: &Terrain) -> Vec<Gate> {
        let edges = MAP.cells().flat_map(|cell| [Edge(cell, Side::Right), Edge(cell, Side::Down)]);
        edges.filter_map(|first| Gate::starting(first, terrain)).collect()
    }

    fn starting(first: Edge, terrain: &Terrain) -> Option<Gate> {
        let gate = Gate { first, width: 0 };
        let pair = |place| [gate.cell(place), gate.cell(place).next(first.1)];
        let is_gap = |&place: &i32| pair(place).into_iter().all(|cell| terrain.is_empty(cell));
        let width = (0..=WIDEST).take_while(is_gap).count() as i32;
        let mut posts = pair(-1).into_iter().zip(pair(width));
        let is_framed = posts.any(|(one, other)| terrain.is_full(one) && terrain.is_full(other));
        (is_framed && (1..=WIDEST).contains(&width)).then_some(Gate { first, width })
    }

    fn cell(self, place: i32) -> Cell {
        let Edge(cell, side) = self.first;
        cell.moved(if side.is_level() { Side::Down } else { Side::Right }, place)
    }

    /// The way through it: right or down.
    pub(super) fn way(self) -> Side {
        self.first.1
    }

    pub(super) fn middle(self) -> Point {
        let (first, last) = (self.cell(0).centre(), self.cell(self.width - 1).centre());
        first.offset((last.x - first.x) / 2, (last.y - first.y) / 2).moved(self.way(), CELL / 2)
    }

    /// Whether it stands between a cell and its neighbour.
    pub(super) fn bars(self, cell: Cell, side: Side) -> bool {
        let owner = if side == self.way() { cell } else { cell.next(side) };
        side.is_level() == self.way().is_level() && (0..self.width).any(|at| self.cell(at) == owner)
    }

    /// Whether there is no way round it from one cell to another.
    pub(super) fn parts(self, terrain: &Terrain, from: Cell, to: Cell) -> bool {
        !terrain.region(from, |cell, side| self.bars(cell, side)).contains(&to)
    }

    pub(super) fn has_way_round(self, terrain: &Terrain) -> bool {
        !self.parts(terrain, self.cell(0), self.cell(0).next(self.way()))
    }

    /// Its doors. Their switches lie on one another, and work as one.
    pub(super) fn doors(self, lock: Lock, switch: Point) -> impl Iterator<Item = Object> {
        (0..self.width).map(move |at| Kind::Door(lock, Edge(self.cell(at), self.way())).at(switch))
    }

    /// Its doors, if they are to open at a touch.
    pub(super) fn plain_doors(self) -> impl Iterator<Item = Object> {
        (0..self.width).map(move |at| {
            let middle = self.cell(at).centre().moved(self.way(), CELL / 2);
            Kind::Door(Lock::None, Edge(self.cell(at), self.way())).at(middle)
        })
    }
}
