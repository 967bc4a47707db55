//! Painting tiles.

use std::collections::{BTreeMap, BTreeSet};

use mapc_spec::tile::{self, Shape};
use mapc_spec::{Rules, Turn};

use super::draft::Draft;
use super::smooth;
use super::tools::{self, unknown};
use crate::edit::change::Refusal;
use crate::edit::motion::Motion;
use crate::edit::stroke::{Cell, Stroke};
use crate::frontend::nreality::geometry::{CELL, COLUMNS, Point, ROWS};
use crate::frontend::nreality::syntax::{Record, is_tile};

/// A level's tiles, as they are written.
pub(super) struct Tiles(Vec<char>);

impl Tiles {
    pub(super) fn of(record: &Record) -> Tiles {
        Tiles(record.tiles().map(|(symbol, _)| symbol).collect())
    }

    /// Those that are left off are empty.
    pub(super) fn at(&self, [column, row]: Cell) -> char {
        self.0.get(column * ROWS + row).copied().unwrap_or('0')
    }
}

/// The cell of the playing area that holds a point.
pub(super) fn cell_at(point: Point) -> Option<Cell> {
    let cell = point.map(|at| ((at / CELL) as usize).wrapping_sub(1));
    (cell[0] < COLUMNS && cell[1] < ROWS).then_some(cell)
}

fn moved(cell: Cell, motion: Motion) -> Option<Cell> {
    cell_at(motion.point(cell.map(|index| (index as f64 + 1.5) * CELL)))
}

/// A tile as a mirror shows it. Any other character stays.
pub(super) fn turned(symbol: char, motion: Motion) -> char {
    let turn = match motion.flips {
        _ if !is_tile(symbol) => return symbol,
        [false, false] => Turn::None,
        [true, false] => Turn::X,
        [false, true] => Turn::Y,
        [true, true] => Turn::Both,
    };
    Shape(tile::turned(Rules::Platform, Shape::from_symbol(symbol).0, turn)).symbol()
}

pub(super) fn paint(
    draft: &mut Draft,
    tool: &str,
    stroke: &Stroke,
    mirrors: &[Motion],
) -> Result<(), Refusal> {
    let tiles = Tiles::of(draft.record);
    let cells = stroke.cells([COLUMNS, ROWS], |cell| tiles.at(cell));
    let images = mirrors.iter().flat_map(|&mirror| {
        cells.iter().filter_map(move |&cell| Some((moved(cell, mirror)?, mirror)))
    });
    if tool == tools::SMOOTH {
        let cells: BTreeSet<Cell> =
            images.map(|(cell, _)| cell).chain(cells.iter().copied()).collect();
        write(draft, smooth::smoothed(&tiles, &cells));
    } else {
        let symbol = tools::tile_of(tool).ok_or_else(|| unknown(tool))?;
        let images = images.map(|(cell, mirror)| (cell, turned(symbol, mirror)));
        write(draft, images.chain(cells.iter().map(|&cell| (cell, symbol))).collect());
    }
    Ok(())
}

/// Of two tiles for one cell, the later counts.
pub(super) fn write(draft: &mut Draft, tiles: Vec<(Cell, char)>) {
    let mut wanted = BTreeMap::new();
    for ([column, row], symbol) in tiles {
        wanted.insert(column * ROWS + row, symbol);
    }
    let old = Vec::from_iter(draft.record.tiles());
    // A level with too few tiles gets as many more as it needs.
    let mut more = Vec::new();
    for (index, symbol) in wanted {
        match old.get(index) {
            Some((was, text)) if *was != symbol => draft.edit(text.span(), symbol),
            None if symbol != '0' => {
                more.resize(index - old.len(), '0');
                more.push(symbol);
            }
            _ => {}
        }
    }
    if let Some((_, last)) = old.last().filter(|_| !more.is_empty()) {
        draft.edit(last.end()..last.end(), String::from_iter(more));
    }
}
