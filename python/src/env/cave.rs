//! A cave as a short row of bytes. `docs/python.md` lists them.

use mapc_vm::cave::{Cave, CaveTile, Position, SIDE};

/// How many cells the player sees in each direction.
const REACH: usize = 4;
const WINDOW: usize = 2 * REACH + 1;

/// The bytes before the window.
const FACTS: usize = 8;

pub(super) const LENGTH: usize = FACTS + WINDOW * WINDOW;

/// What a falling thing adds to its tile's number.
const FALLING: u8 = 32;

const KEYS: [CaveTile; 4] =
    [CaveTile::RedKey, CaveTile::BlueKey, CaveTile::GreenKey, CaveTile::YellowKey];

pub(super) fn observe(cave: &Cave) -> [u8; LENGTH] {
    let (player, exit) = (cave.player(), cave.exit());
    let byte = |number: u32| number.min(u8::MAX.into()) as u8;
    let mut bytes = [0; LENGTH];
    bytes[..FACTS].copy_from_slice(&[
        player.row as u8,
        player.column as u8,
        exit.row as u8,
        exit.column as u8,
        byte(cave.target().saturating_sub(cave.score())),
        cave.is_exit_open().into(),
        KEYS.iter().rev().fold(0, |keys, &key| keys << 1 | u8::from(cave.has_key(key))),
        byte(cave.ticks_left()),
    ]);
    // Whatever is beyond the grid counts as its border, which is steel too.
    let line = |middle: usize, offset: usize| (middle + offset).saturating_sub(REACH).min(SIDE - 1);
    let columns: [u8; WINDOW] = std::array::from_fn(|offset| line(player.column, offset) as u8);
    for (offset, cells) in bytes[FACTS..].chunks_exact_mut(WINDOW).enumerate() {
        for (cell, column) in cells.iter_mut().zip(columns) {
            let position = Position { row: line(player.row, offset), column: column.into() };
            *cell = cave.tile(position) as u8 + FALLING * u8::from(cave.is_falling(position));
        }
    }
    bytes
}
