//! The first slot: 713 characters, column by column.

use mapc_spec::tile::Shape;

use super::remarks::Remarks;
use crate::frontend::nreality::geometry::{ROWS, TILE_COUNT};
use crate::frontend::nreality::syntax::{Text, is_tile};
use crate::ir::Paint;

/// One paint for each run of a tile in a column.
pub(super) fn paints(slot: Text, remarks: &mut Remarks) -> Vec<Paint> {
    // Nearly always all are tiles, which can then be taken byte by byte.
    let plain = slot.bytes().take(TILE_COUNT).take_while(|&byte| is_tile(byte.into())).count();
    let mut tiles = Vec::from_iter(slot[..plain].bytes().map(|byte| Shape(byte - b'0')));
    let mut symbols = slot.skip(plain).symbols();
    tiles
        .extend(symbols.by_ref().take(TILE_COUNT - plain).map(|it| shape(it, "odd-tile", remarks)));
    if let Some((_, first)) = symbols.next() {
        let (count, surplus) = (TILE_COUNT + 1 + symbols.count(), slot.at(first.start..slot.end()));
        let says = format_args!("{count} tiles in place of {TILE_COUNT}; the surplus is ignored");
        remarks.warn("tile-count", surplus, says).hint("all after a stray character are shifted");
    } else if let count @ ..TILE_COUNT = tiles.len() {
        let says =
            format_args!("{count} tiles in place of {TILE_COUNT}; the last cells are left empty");
        remarks.warn("tile-count", slot, says).hint("all after a lost character are shifted");
    }

    let mut paints = Vec::with_capacity(TILE_COUNT / 4);
    for (x, column) in (1..).zip(tiles.chunks(ROWS)) {
        let mut y = 1;
        for run in column.chunk_by(|a, b| a == b) {
            let height = run.len() as u8;
            if run[0] != Shape::EMPTY {
                paints.push(Paint { tile: run[0].0, x, y, width: 1, height });
            }
            y += height;
        }
    }
    paints
}

/// The tile that a character loads as, with the warning `code` if it is none.
pub(super) fn shape(
    (symbol, at): (char, Text),
    code: &'static str,
    remarks: &mut Remarks,
) -> Shape {
    let shape = Shape::from_symbol(symbol);
    if !is_tile(symbol) {
        let result = match shape {
            Shape::EMPTY => "an empty cell",
            _ => "a half tile that faces nowhere, as in N",
        };
        let says = format_args!("{at} is not a tile, and becomes {result}");
        remarks.warn(code, at, says).hint("tiles run from `0` to `Q`");
    }
    shape
}
