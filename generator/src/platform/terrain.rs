//! The tiles of a level: drawing them, and asking about them.

use super::geometry::{AXIS, CELL, Cell, MAP, Point, Side};
use super::outline::Outline;
use super::tile::Tile;

#[derive(Clone)]
pub(super) struct Terrain(Vec<Tile>);

/// A straight stretch of floor, wall or ceiling, as the empty cells along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Face {
    /// The top or left cell.
    pub(super) first: Cell,
    pub(super) length: i32,
    /// Where the rock is.
    pub(super) rock: Side,
}

impl Face {
    /// The way from its first cell to its last.
    pub(super) fn along(self) -> Side {
        if self.rock.is_level() { Side::Down } else { Side::Right }
    }

    pub(super) fn cell(self, place: i32) -> Cell {
        self.first.moved(self.along(), place)
    }

    /// The part of it that is nearest to a cell, and at most so long.
    pub(super) fn part_near(self, cell: Cell, length: i32) -> Face {
        let length = length.min(self.length);
        let place =
            if self.rock.is_level() { cell.y - self.first.y } else { cell.x - self.first.x };
        let first = self.cell((place - length / 2).clamp(0, self.length - length));
        Face { first, length, ..self }
    }

    /// The point that is so many pixels off its middle.
    pub(super) fn middle(self, height: i32) -> Point {
        let middle = self.first.centre().moved(self.along(), (self.length - 1) * CELL / 2);
        middle.moved(self.rock, CELL / 2 - height)
    }
}

impl Terrain {
    pub(super) fn solid() -> Terrain {
        Terrain(MAP.cells().map(|_| Tile::FULL).collect())
    }

    /// Off the map, all is rock.
    pub(super) fn at(&self, cell: Cell) -> Tile {
        cell.index().map_or(Tile::FULL, |index| self.0[index])
    }

    pub(super) fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = cell.index() {
            self.0[index] = tile;
        }
    }

    pub(super) fn fill(&mut self, outline: impl Into<Outline>) {
        self.draw(&outline.into(), |rock, inside| rock | inside);
    }

    pub(super) fn carve(&mut self, outline: impl Into<Outline>) {
        self.draw(&outline.into(), |rock, inside| rock & !inside);
    }

    fn draw(&mut self, outline: &Outline, mix: fn(u64, u64) -> u64) {
        for cell in outline.bounds().cells() {
            self.set(cell, Tile(mix(self.at(cell).0, outline.covers(cell).0)).snapped());
        }
    }

    /// Draws rows of N's own symbols from a top left cell. A blank leaves what is there.
    pub(super) fn stamp(&mut self, corner: Cell, rows: &[&str]) {
        for (y, row) in (corner.y..).zip(rows) {
            for (x, symbol) in (corner.x..).zip(row.chars()).filter(|&(_, symbol)| symbol != ' ') {
                self.set(Cell::new(x, y), Tile::from_symbol(symbol));
            }
        }
    }

    /// Makes the right half the image of the left. A slope on the axis would be lopsided, and is levelled.
    pub(super) fn mirror(&mut self) {
        for cell in MAP.cells().filter(|cell| cell.x <= AXIS) {
            let tile = self.at(cell);
            let image = match cell.x == AXIS && tile != tile.mirrored() {
                true if tile.is_roomy() => Tile::EMPTY,
                true => Tile::FULL,
                false => tile.mirrored(),
            };
            self.set(cell.mirrored(), image);
        }
    }

    pub(super) fn is_empty(&self, cell: Cell) -> bool {
        self.at(cell) == Tile::EMPTY
    }

    pub(super) fn is_full(&self, cell: Cell) -> bool {
        self.at(cell) == Tile::FULL
    }

    /// Whether the neighbour on a side shows the cell a flat face.
    pub(super) fn has_face(&self, cell: Cell, side: Side) -> bool {
        self.at(cell.next(side)).seals(side.opposite())
    }

    /// Whether there is any gap from a cell to its neighbour.
    pub(super) fn is_open(&self, cell: Cell, side: Side) -> bool {
        !self.at(cell).seals(side) && !self.has_face(cell, side)
    }

    /// How many empty cells follow a cell towards a side.
    pub(super) fn room(&self, cell: Cell, side: Side) -> i32 {
        (1..).take_while(|&cells| self.is_empty(cell.moved(side, cells))).count() as i32
    }

    pub(super) fn is_rock(&self, point: Point) -> bool {
        self.at(point.cell()).is_rock(point.x.rem_euclid(CELL), point.y.rem_euclid(CELL))
    }

    /// Whether a disc is clear of the rock, which it may touch.
    pub(super) fn is_clear(&self, centre: Point, radius: i32) -> bool {
        let rim = Side::ALL.map(|side| centre.moved(side, radius - 1));
        !self.is_rock(centre) && !rim.into_iter().any(|point| self.is_rock(point))
    }

    pub(super) fn is_in_sight(&self, from: Point, to: Point) -> bool {
        let steps = from.distance(to) / 4 + 1;
        let at = |step| from.offset((to.x - from.x) * step / steps, (to.y - from.y) * step / steps);
        !(0..steps).any(|step| self.is_rock(at(step)))
    }

    pub(super) fn faces(&self) -> Vec<Face> {
        let mut faces = Vec::new();
        for rock in Side::ALL {
            let is_on = |cell| self.is_empty(cell) && self.has_face(cell, rock);
            for first in MAP.cells().filter(|&cell| is_on(cell)) {
                let face = Face { first, length: 0, rock };
                if !is_on(face.cell(-1)) {
                    let length = (0..).take_while(|&place| is_on(face.cell(place))).count() as i32;
                    faces.push(Face { length, ..face });
                }
            }
        }
        faces
    }

    /// The cells that any gap leads to from a cell, but for the steps that are barred.
    pub(super) fn region(&self, from: Cell, is_barred: impl Fn(Cell, Side) -> bool) -> Vec<Cell> {
        let (mut cells, mut is_seen) = (Vec::new(), vec![false; self.0.len()]);
        let mut waiting = vec![from];
        while let Some(cell) = waiting.pop() {
            if cell.index().is_some_and(|index| !std::mem::replace(&mut is_seen[index], true)) {
                let ways = Side::ALL.into_iter();
                let ways = ways.filter(|&side| self.is_open(cell, side) && !is_barred(cell, side));
                waiting.extend(ways.map(|side| cell.next(side)));
                cells.push(cell);
            }
        }
        cells
    }

    pub(super) fn text(&self) -> String {
        self.0.iter().map(|tile| tile.symbol()).collect()
    }
}
