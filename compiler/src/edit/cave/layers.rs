//! A cave as a stack of drawings, and the least change to that stack that repaints some cells.

use std::collections::BTreeSet;

use mapc_spec::tile::CaveTile;

use crate::frontend::emdl::drawing::{blank_grid, grid, is_unique};
use crate::frontend::emdl::shape::{Block, INTERIOR, Point, SIDE, Shape, original_end};
use crate::frontend::emdl::syntax::Statement;
use crate::frontend::emdl::write::{Cells, cover, shape_of};

/// The tiles in reading order.
pub(super) type Grid = [CaveTile; SIDE * SIDE];

/// One drawing statement.
pub(super) struct Layer {
    pub(super) tile: CaveTile,
    pub(super) shape: Shape,
    /// The index of its statement, unless it is new.
    pub(super) statement: Option<usize>,
    /// How much it showed before the change.
    showed: Showing,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Showing {
    /// Later layers cover all of it.
    Hidden,
    /// Where it shows, the layers below have the same tile.
    Needless,
    Needed,
}

/// The layers, the lowest first.
pub(super) struct Layers(pub(super) Vec<Layer>);

impl Layers {
    pub(super) fn of(statements: &[Statement]) -> Layers {
        let layer = |(index, statement): (usize, &Statement)| {
            let (tile, shape) = statement.drawing()?;
            Some(Layer { statement: Some(index), ..Layer::new(tile, shape) })
        };
        let mut layers = Layers(statements.iter().enumerate().filter_map(layer).collect());
        layers.retain(|layer, showing| {
            layer.showed = showing;
            true
        });
        layers
    }

    /// The grid as the lowest `count` layers draw it.
    pub(super) fn grid_below(&self, count: usize) -> Grid {
        grid(self.0[..count].iter().map(|layer| (layer.tile, layer.shape)))
    }

    pub(super) fn grid(&self) -> Grid {
        self.grid_below(self.0.len())
    }

    /// For each cell, the index of the layer that shows there.
    pub(super) fn owners(&self) -> [Option<usize>; SIDE * SIDE] {
        let mut owners = [None; SIDE * SIDE];
        for (index, layer) in self.0.iter().enumerate() {
            layer.shape.cells().into_iter().for_each(|cell| owners[cell] = Some(index));
        }
        owners
    }

    /// How many layers come before a statement.
    pub(super) fn count_before(&self, statement: usize) -> usize {
        let is_later = |layer: &Layer| layer.statement.is_some_and(|own| own >= statement);
        self.0.iter().position(is_later).unwrap_or(self.0.len())
    }

    /// Gives `tile` to the cells of the interior in `painted`, but for the player's and the exit's.
    /// New layers go before the statement `auto` if they can.
    pub(super) fn paint(&mut self, tile: CaveTile, painted: &BTreeSet<usize>, auto: Option<usize>) {
        let room = auto.map_or(self.0.len(), |auto| self.count_before(auto));
        let grid = self.grid();
        let is_changed = |&cell: &usize| grid[cell] != tile && !is_unique(grid[cell]);
        let changed: BTreeSet<usize> = painted.iter().copied().filter(is_changed).collect();
        if !changed.is_empty() && !self.adapt_one(tile, &changed) {
            self.add(tile, painted, &changed, room);
        }
        self.drop_spent();
    }

    /// Paints and places whatever it takes to show `wanted`.
    pub(super) fn repaint(&mut self, wanted: &Grid, auto: Option<usize>) {
        for tile in [CaveTile::Player, CaveTile::Exit] {
            let places = |grid: &Grid| grid.map(|shown| shown == tile);
            let cell = wanted.iter().rposition(|&shown| shown == tile);
            if let Some(cell) = cell.filter(|_| places(&self.grid()) != places(wanted)) {
                self.place(tile, cell);
            }
        }
        let wrong = |grid: Grid| (0..grid.len()).filter(move |&cell| grid[cell] != wanted[cell]);
        let mut tiles = Vec::from_iter(CaveTile::ALL.iter().copied().filter(|&it| !is_unique(it)));
        let before = Vec::from_iter(wrong(self.grid()));
        let need = |tile: &CaveTile| before.iter().filter(|&&cell| wanted[cell] == *tile).count();
        // The commonest tile goes under the others, which takes far fewer statements than going round them.
        if let Some(ground) = tiles.iter().copied().max_by_key(need) {
            let own = (0..wanted.len()).filter(|&cell| wanted[cell] == ground && is_interior(cell));
            self.paint(ground, &own.chain(before.iter().copied()).collect(), auto);
            tiles.retain(|tile| *tile != ground && need(tile) > 0);
        }
        for tile in tiles {
            self.paint(
                tile,
                &wrong(self.grid()).filter(|&cell| wanted[cell] == tile).collect(),
                auto,
            );
        }
    }

    /// Moves the player or the exit. The cell that it leaves shows what was under it.
    pub(super) fn place(&mut self, tile: CaveTile, cell: usize) {
        let shape = Shape::Put(Point::at(cell));
        let last = self.0.iter().rposition(|layer| layer.tile == tile);
        let top = self.owners()[cell];
        let moved = match last.filter(|&last| Some(last) >= top) {
            Some(last) => last,
            None => {
                self.0.push(Layer::new(tile, shape));
                self.0.len() - 1
            }
        };
        self.0[moved].shape = shape;
        let mut indices = 0..;
        self.0.retain(|layer| indices.next() == Some(moved) || layer.tile != tile);
        self.drop_spent();
    }

    /// Makes the change by altering one layer, if one can be: its tile, or one of its edges.
    fn adapt_one(&mut self, tile: CaveTile, changed: &BTreeSet<usize>) -> bool {
        let owners = self.owners();
        let top = changed.iter().map(|&cell| owners[cell]).max().flatten();
        let is_sole_owner = changed.iter().all(|&cell| owners[cell] == top);
        if let Some(index) = top.filter(|_| is_sole_owner) {
            let below = self.grid_below(index);
            let layer = &mut self.0[index];
            let shown = owners.iter().filter(|&&owner| owner == top).count();
            // Only steel may run into the border without a warning.
            let is_inside =
                layer.shape.blocks().iter().all(|block| block.area() == block.interior().area());
            if shown == changed.len() && is_inside {
                layer.tile = tile;
                return true;
            }
            let rest = layer.shape.cells().into_iter().filter(|cell| !changed.contains(cell));
            if changed.iter().all(|&cell| below[cell] == tile) && layer.reshape(rest.collect()) {
                return true;
            }
        }
        let growing =
            self.0[top.unwrap_or(0)..].iter_mut().rev().filter(|layer| layer.tile == tile);
        let bounds = bounds(changed.iter().copied());
        let is_beside = |block: &Block| {
            let meet = |a: &std::ops::Range<usize>, b: &std::ops::Range<usize>| {
                a.start <= b.end && b.start <= a.end
            };
            meet(&block.rows, &bounds.rows) && meet(&block.columns, &bounds.columns)
        };
        growing.filter(|layer| layer.shape.blocks().iter().any(is_beside)).any(|layer| {
            layer.reshape(layer.shape.cells().into_iter().chain(changed.iter().copied()).collect())
        })
    }

    /// Draws `changed` with new layers, which may run on over the rest of `painted`.
    fn add(
        &mut self,
        tile: CaveTile,
        painted: &BTreeSet<usize>,
        changed: &BTreeSet<usize>,
        room: usize,
    ) {
        let (grid, owners) = (self.grid(), self.owners());
        // Authors tend to place the player and the exit last, and so they stay last.
        let last_scenery = self.0[..room].iter().rposition(|layer| !is_unique(layer.tile));
        let covered = changed.iter().map(|&cell| owners[cell]).max().flatten();
        let at = last_scenery.max(covered).map_or(0, |index| index + 1);
        let is_open = |&cell: &usize| !is_unique(grid[cell]) || owners[cell] >= Some(at);
        let open: BTreeSet<usize> = painted.iter().copied().filter(is_open).collect();
        let shapes = match slanted_line(&open) {
            Some(line) => vec![line],
            None => cover(bits(changed), &bits(&open)).iter().map(shape_of).collect(),
        };
        self.0.splice(at..at, shapes.into_iter().map(|shape| Layer::new(tile, shape)));
    }

    /// Drops the layers that the change has left with nothing to do. Those that the author left so
    /// are the author's business.
    fn drop_spent(&mut self) {
        // Dropping a layer can uncover another, or make it needless.
        while self.retain(|layer, showing| showing >= layer.showed) > 0 {}
    }

    /// Keeps the layers that `keep` chooses, from the lowest up, and counts the others.
    fn retain(&mut self, mut keep: impl FnMut(&mut Layer, Showing) -> bool) -> usize {
        let (owners, count) = (self.owners(), self.0.len());
        let (mut below, mut indices) = (blank_grid(), 0..);
        self.0.retain_mut(|layer| {
            let index = indices.next();
            let mut shown = layer.shape.cells();
            shown.retain(|&cell| owners[cell] == index);
            let showing = match shown.iter().any(|&cell| below[cell] != layer.tile) {
                true => Showing::Needed,
                false if shown.is_empty() => Showing::Hidden,
                false => Showing::Needless,
            };
            let is_kept = keep(layer, showing);
            if is_kept {
                layer.shape.cells().into_iter().for_each(|cell| below[cell] = layer.tile);
            }
            is_kept
        });
        count - self.0.len()
    }
}

impl Layer {
    fn new(tile: CaveTile, shape: Shape) -> Layer {
        Layer { tile, shape, statement: None, showed: Showing::Needed }
    }

    /// Takes on `cells`, if they fill a block. A `rect` stays one, unless a single cell is left.
    pub(super) fn reshape(&mut self, cells: BTreeSet<usize>) -> bool {
        let block = bounds(cells.iter().copied());
        let is_block = !cells.is_empty() && block.area() == cells.len();
        if is_block {
            self.shape = match (self.shape, shape_of(&block)) {
                (Shape::Rect { .. }, Shape::Line(corner, _)) => {
                    Shape::Rect { corner, height: block.rows.len(), width: block.columns.len() }
                }
                (_, plainest) => plainest,
            };
        }
        is_block
    }
}

fn is_interior(cell: usize) -> bool {
    INTERIOR.contains(&(cell / SIDE)) && INTERIOR.contains(&(cell % SIDE))
}

/// The smallest block that holds the cells.
fn bounds(cells: impl Iterator<Item = usize>) -> Block {
    let blocks = cells.map(|cell| Block::of(Point::at(cell)));
    let both = |a: Block, b: Block| Block {
        rows: a.rows.start.min(b.rows.start)..a.rows.end.max(b.rows.end),
        columns: a.columns.start.min(b.columns.start)..a.columns.end.max(b.columns.end),
    };
    blocks.reduce(both).unwrap_or(Block { rows: 0..0, columns: 0..0 })
}

/// The `line` that draws just these cells, if they lie on a slope that the original can draw.
fn slanted_line(cells: &BTreeSet<usize>) -> Option<Shape> {
    let (from, to) = (Point::at(*cells.first()?), Point::at(*cells.last()?));
    let is_slope =
        from.row != to.row && from.column != to.column && original_end(from, to) == Some(to);
    Some(Shape::Line(from, to)).filter(|line| is_slope && line.cells().iter().eq(cells))
}

fn bits(cells: &BTreeSet<usize>) -> Cells {
    let mut bits = [0; SIDE];
    cells.iter().for_each(|cell| bits[cell / SIDE] |= 1 << (cell % SIDE));
    bits
}
