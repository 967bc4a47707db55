//! The grid as the statements so far have drawn it, and which statement drew what.

use mapc_spec::tile::CaveTile;

use super::shape::{Block, Point, SIDE, Shape};
use crate::diagnostic::Span;
use crate::ir::Paint;

/// Beyond this many paints, the grid itself stands in for them, so that memory stays bounded.
const PAINTS_KEPT: usize = 100_000;

pub(super) struct Drawing {
    /// In reading order.
    pub(super) tiles: [CaveTile; SIDE * SIDE],
    /// For each cell, the index of the stroke that drew it last.
    owners: [Option<u32>; SIDE * SIDE],
    pub(super) strokes: Vec<Stroke>,
    pub(super) losses: Vec<Loss>,
    pub(super) paints: Vec<Paint>,
}

/// A statement that drew at least one cell.
pub(super) struct Stroke {
    pub(super) span: Span,
    /// How many of its cells nothing has covered since.
    pub(super) cells_left: u16,
    /// The last stroke that covered one.
    pub(super) covered_by: u32,
}

/// A player or an exit that was painted over with something else.
pub(super) struct Loss {
    pub(super) tile: CaveTile,
    /// The index of the stroke that placed it.
    pub(super) placed: u32,
    pub(super) covered_by: u32,
}

impl Drawing {
    pub(super) fn new() -> Drawing {
        let (strokes, losses, paints) = Default::default();
        Drawing { tiles: blank_grid(), owners: [None; SIDE * SIDE], strokes, losses, paints }
    }

    /// Draws the part of `blocks` that is in the interior.
    pub(super) fn draw(&mut self, tile: CaveTile, blocks: &[Block], span: Span) {
        let (stroke, mut cells_left) = (self.strokes.len() as u32, 0);
        for block in blocks.iter().map(Block::interior).filter(|block| block.area() > 0) {
            block.cells().for_each(|cell| self.cover(cell, tile, stroke));
            cells_left += block.area() as u16;
            self.paints.push(paint(tile, &block));
        }
        if cells_left > 0 {
            self.strokes.push(Stroke { span, cells_left, covered_by: stroke });
        }
        if self.paints.len() > PAINTS_KEPT {
            let drawn = (0..SIDE * SIDE).filter(|&cell| self.owners[cell].is_some());
            let paints = drawn.map(|cell| paint(self.tiles[cell], &Block::of(Point::at(cell))));
            self.paints = paints.collect();
        }
    }

    fn cover(&mut self, cell: usize, tile: CaveTile, stroke: u32) {
        let old = std::mem::replace(&mut self.tiles[cell], tile);
        let Some(placed) = self.owners[cell].replace(stroke) else { return };
        let owner = &mut self.strokes[placed as usize];
        let is_first_cell = std::mem::replace(&mut owner.covered_by, stroke) != stroke;
        owner.cells_left -= 1;
        if is_first_cell && old != tile && is_unique(old) {
            self.losses.push(Loss { tile: old, placed, covered_by: stroke });
        }
    }

    pub(super) fn span(&self, stroke: u32) -> Span {
        self.strokes[stroke as usize].span.clone()
    }

    /// Where `tile` stands, each time with the statement that put it there, earliest first.
    pub(super) fn find(&self, tile: CaveTile) -> Vec<(usize, Span)> {
        let cells = (0..SIDE * SIDE).filter(|&cell| self.tiles[cell] == tile);
        let mut found: Vec<_> =
            cells.filter_map(|cell| Some((cell, self.span(self.owners[cell]?)))).collect();
        found.sort_by_key(|(_, span)| span.start);
        found
    }

    pub(super) fn count(&self, is_wanted: impl Fn(CaveTile) -> bool) -> usize {
        self.tiles.iter().filter(|&&tile| is_wanted(tile)).count()
    }
}

/// The grid before the first statement: grass inside a border of steel.
pub(crate) fn blank_grid() -> [CaveTile; SIDE * SIDE] {
    let mut tiles = [CaveTile::Steel; SIDE * SIDE];
    let whole = Block { rows: 0..SIDE, columns: 0..SIDE };
    whole.interior().cells().for_each(|cell| tiles[cell] = CaveTile::Grass);
    tiles
}

/// The grid after these drawings.
pub(crate) fn grid(drawings: impl Iterator<Item = (CaveTile, Shape)>) -> [CaveTile; SIDE * SIDE] {
    let mut tiles = blank_grid();
    drawings
        .for_each(|(tile, shape)| shape.cells().into_iter().for_each(|cell| tiles[cell] = tile));
    tiles
}

/// What `"auto"` counts on a grid.
pub(crate) fn gem_points(tiles: &[CaveTile]) -> u16 {
    tiles.iter().map(|tile| tile.points()).sum()
}

/// Whether a cave has exactly one of these.
pub(crate) fn is_unique(tile: CaveTile) -> bool {
    matches!(tile, CaveTile::Player | CaveTile::Exit)
}

fn paint(tile: CaveTile, Block { rows, columns }: &Block) -> Paint {
    let (x, y) = (columns.start as u8, rows.start as u8);
    Paint { tile: tile as u8, x, y, width: columns.len() as u8, height: rows.len() as u8 }
}
