//! Writes statements, for the decompiler and the visual editor, in the narrow form that
//! Epiphany 0.7.0 reads without fault: one lower-case statement a line, with nothing after its `;`.

use mapc_spec::tile::CaveTile;

use super::shape::{Block, Point, SIDE, Shape};
use super::syntax::{Role, statements};

/// A set of cells of the interior: a bit for each column of each row.
pub(crate) type Cells = [u32; SIDE];

/// The statement that draws `shape`, without its `;`.
pub(crate) fn statement(tile: CaveTile, shape: Shape) -> String {
    let name = tile.name();
    match shape {
        Shape::Put(cell) => format!("put {name} {cell}"),
        Shape::Line(from, to) => format!("line {name} {from}{to}"),
        Shape::Rect { corner, height, width } => format!("rect {name} {corner}({height},{width})"),
    }
}

/// The statement that gives a setting, without its `;`. `None` if it would not read back as `value`.
pub(crate) fn setting(role: Role, value: &str) -> Option<String> {
    let quote =
        if matches!(role, Role::Name | Role::Author) || value == "auto" { "\"" } else { "" };
    let text = format!("set {} {quote}{value}{quote}", role.name());
    let read = statements(&format!("{text};")).next()?.value()?.value() == value;
    (read && !value.contains(['\r', '\0'])).then_some(text)
}

/// The plainest way to draw a block that is not empty.
pub(crate) fn shape_of(Block { rows, columns }: &Block) -> Shape {
    let corner = Point { row: rows.start, column: columns.start };
    match (rows.len(), columns.len()) {
        (1, 1) => Shape::Put(corner),
        // The original ignores a line of two cells.
        (1, 3..) | (3.., 1) => {
            Shape::Line(corner, Point { row: rows.end - 1, column: columns.end - 1 })
        }
        (height, width) => Shape::Rect { corner, height, width },
    }
}

/// Few blocks, found greedily, that cover all of `wanted`. They keep within `open`, which holds it.
pub(crate) fn cover(mut wanted: Cells, open: &Cells) -> Vec<Block> {
    let mut blocks = Vec::new();
    while let Some(row) = wanted.iter().position(|&columns| columns != 0) {
        let (height, columns) = best_block(&wanted[row..], &open[row..]);
        wanted[row..row + height].iter_mut().for_each(|wanted| *wanted &= !columns);
        let (first, end) = (columns.trailing_zeros(), u32::BITS - columns.leading_zeros());
        blocks.push(Block { rows: row..row + height, columns: first as usize..end as usize });
    }
    blocks
}

/// The height and the columns of the block, all of it `open`, that has the first wanted cell of the
/// first row in its top edge and covers the most wanted cells.
fn best_block(wanted: &[u32], open: &[u32]) -> (usize, u32) {
    let start = wanted[0].trailing_zeros();
    let (mut best, mut most, mut common) = ((1, 1 << start), 1, u32::MAX);
    for (height, row) in (1..).zip(open) {
        common &= row;
        if common >> start & 1 == 0 {
            break;
        }
        let first = start + 1 - (common << (u32::BITS - 1 - start)).leading_ones();
        let run = columns(first, start + (common >> start).trailing_ones());
        let covered = wanted[..height].iter().map(|row| row & run);
        let count: u32 = covered.clone().map(u32::count_ones).sum();
        if count > most {
            let used = covered.fold(0, |all, row| all | row);
            let tight = columns(used.trailing_zeros(), u32::BITS - used.leading_zeros());
            (best, most) = ((height, tight), count);
        }
    }
    best
}

/// The bits from `first` up to `end`, which is a border column at the most.
fn columns(first: u32, end: u32) -> u32 {
    (1 << end) - (1 << first)
}
