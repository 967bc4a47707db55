//! The first slot: 713 characters, column by column.

use mapc_spec::Rules;
use mapc_spec::tile::Shape;

use super::grammar::is_blank;
use super::records::{TILE_COUNT, is_tile};
use super::remarks::{Quoted, Remarks};
use crate::ir::Paint;

/// One paint for each run of a tile in a column.
pub(super) fn paints(slot: &str, remarks: &mut Remarks) -> Vec<Paint> {
    let mut marks = slot.char_indices().filter(|&(_, c)| !is_blank(c));
    let tiles: Vec<Shape> = (marks.by_ref().take(TILE_COUNT))
        .map(|(start, _)| shape(&slot[start..], "odd-tile", remarks))
        .collect();
    if let Some((start, _)) = marks.next() {
        let count = TILE_COUNT + 1 + marks.count();
        let says = format_args!("{count} tiles in place of {TILE_COUNT}; the surplus is ignored");
        remarks
            .warn("tile-count", &slot[start..], says)
            .hint("all after a stray character are shifted");
    } else if tiles.len() < TILE_COUNT {
        let count = tiles.len();
        let says =
            format_args!("{count} tiles in place of {TILE_COUNT}; the last cells are left empty");
        remarks.warn("tile-count", slot, says).hint("all after a lost character are shifted");
    }

    let mut paints = Vec::new();
    for (x, column) in (1..).zip(tiles.chunks(Rules::Platform.canvas().line_length())) {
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

/// The tile that the first character of `text` loads as, with the warning `code` if it is none.
pub(super) fn shape(text: &str, code: &'static str, remarks: &mut Remarks) -> Shape {
    let symbol = text.chars().next().unwrap_or('0');
    let shape = Shape::from_symbol(symbol);
    if !is_tile(symbol) {
        let at = &text[..symbol.len_utf8()];
        let result = match shape {
            Shape::EMPTY => "an empty cell",
            _ => "a half tile that faces nowhere, as in N",
        };
        let says = format_args!("{} is not a tile, and becomes {result}", Quoted(at));
        remarks.warn(code, at, says).hint("tiles run from `0` to `Q`");
    }
    shape
}
