//! A cave's [close-up](crate::CloseUp).

use std::sync::LazyLock;

use mapc_vm::cave::{Cave, CaveTile, Position};

use super::{art, figures};
use crate::canvas::Canvas;
use crate::games::closeup::{CELL, Tile, Window, tile};

/// By the tile's number.
static TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| {
    CaveTile::ALL.iter().map(|&it| tile(art::CELL, |canvas| paint(canvas, it))).collect()
});

static OPEN_EXIT: LazyLock<Tile> =
    LazyLock::new(|| tile(art::CELL, |canvas| art::exit(canvas, true)));

pub(in crate::games) fn draw(pixels: &mut [[u8; 3]], cave: &Cave) {
    let (player, tiles) = (cave.player(), &*TILES);
    let middle = |cell: usize| (cell * CELL + CELL / 2) as i32;
    Window::new(pixels, (middle(player.column), middle(player.row)), |column, row| {
        // What lies before the first row or column is steel, as they are.
        match cave.tile(Position { row: row.max(0) as usize, column: column.max(0) as usize }) {
            CaveTile::Exit if cave.score() >= cave.target() => &OPEN_EXIT,
            other => &tiles[other as usize],
        }
    });
}

fn paint(canvas: &mut Canvas, tile: CaveTile) {
    art::thing(canvas, CaveTile::Empty, 0);
    match tile {
        CaveTile::Player => figures::player(canvas, None, false),
        CaveTile::Explosion => figures::burst(canvas, 0.4),
        _ if figures::facing(tile).is_some() => figures::monster(canvas, tile, false),
        _ => art::thing(canvas, tile, 0),
    }
}
