//! The cave as it is drawn, in parts that each get a comment in the text.

use mapc_spec::tile::CaveTile::{self, Steel};
use mapc_vm::cave::SIDE;

use super::grid::{Cell, Grid};

pub(super) struct Canvas {
    pub(super) grid: Grid,
    comments: Vec<String>,
    /// For each cell, the part that has claimed it. Later changes to the cell are written with that part.
    owners: [Option<usize>; SIDE * SIDE],
}

impl Canvas {
    /// Solid steel.
    pub(super) fn new() -> Canvas {
        let grid = Grid::new(SIDE as i32, SIDE as i32, Steel);
        Canvas { grid, comments: Vec::new(), owners: [None; SIDE * SIDE] }
    }

    /// Draws a part. Those with the same comment are written together.
    pub(super) fn draw(
        &mut self,
        comment: &str,
        tiles: impl IntoIterator<Item = (Cell, CaveTile)>,
    ) {
        let part = self.comments.iter().position(|it| it == comment).unwrap_or_else(|| {
            self.comments.push(comment.into());
            self.comments.len() - 1
        });
        for ((row, column), tile) in tiles {
            self.grid.set((row, column), tile);
            self.owners[row as usize * SIDE + column as usize].get_or_insert(part);
        }
    }

    /// The statements. Comments have lines of their own, as the original needs.
    pub(super) fn text(&self) -> String {
        let mut text =
            String::from("# Solid steel, from which the rest is cut.\nrect steel (1,1)(30,30);\n");
        for (part, comment) in self.comments.iter().enumerate() {
            let tiles = std::array::from_fn(|cell| {
                let tile = self.grid.get(((cell / SIDE) as i32, (cell % SIDE) as i32));
                (self.owners[cell] == Some(part)).then_some(tile)
            });
            let statements = mapc::cave_statements(&tiles, Steel);
            if !statements.is_empty() {
                text += &format!("\n# {comment}\n{statements}");
            }
        }
        text
    }
}
