//! What can be seen of a cave between ticks.

use mapc_spec::tile::CaveTile;

use super::piece::{self, Cell, Flag, Kind};
use super::{Cause, Cave, SIDE};
use crate::Outcome;

/// A cell of the grid, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl Position {
    #[inline]
    fn cell(self) -> Option<Cell> {
        let Position { row, column } = self;
        (row < SIDE && column < SIDE).then(|| Cell((row * SIDE + column) as u16))
    }

    pub(super) fn of(cell: Cell) -> Position {
        Position { row: cell.index() / SIDE, column: cell.index() % SIDE }
    }
}

/// Something that takes turns: the player, a rock, a gem, a monster, a door or an explosion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What it is. A monster's tile tells the way it faces.
    pub tile: CaveTile,
    /// Where it is.
    pub position: Position,
    /// Whether it strikes what it next lands on. A falling piece cannot be pushed or collected.
    pub is_falling: bool,
    /// Whether it is about to detonate.
    pub is_primed: bool,
    /// Whether it is an explosion that the next tick ends.
    pub is_fading: bool,
    /// The gem that an explosion will leave.
    pub residue: Option<CaveTile>,
}

impl Cave {
    /// What a cell shows. Beyond the grid there is steel.
    #[inline]
    pub fn tile(&self, position: Position) -> CaveTile {
        position.cell().map_or(CaveTile::Steel, |cell| self.board.at(cell).tile())
    }

    /// Whether what a cell shows is falling.
    #[inline]
    pub fn is_falling(&self, position: Position) -> bool {
        position.cell().is_some_and(|cell| self.board.at(cell).is(Flag::Falling))
    }

    /// Where what a cell shows was before the last tick, to draw it on its way.
    pub fn origin(&self, position: Position) -> Position {
        position.cell().and_then(|cell| self.board.origin(cell)).map_or(position, Position::of)
    }

    /// What every cell shows, row by row.
    pub fn tiles(&self) -> [CaveTile; SIDE * SIDE] {
        self.board.visible(|tile| tile)
    }

    /// The same as 1,024 characters, each a tile's [symbol](CaveTile::symbol).
    pub fn grid(&self) -> String {
        let symbols = self.board.visible(|tile| tile.symbol() as u8);
        String::from_utf8(symbols.into()).unwrap_or_default()
    }

    /// The pieces in the order of their turns. Of several in one cell, the last is the one shown.
    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.board.pieces().map(|piece| Piece {
            tile: piece.tile(),
            position: Position::of(piece.cell),
            is_falling: piece.is(Flag::Falling),
            is_primed: piece.is(Flag::Primed),
            is_fading: piece.is(Flag::Fading),
            residue: piece.residue().filter(|_| piece.kind == Kind::Explosion),
        })
    }

    /// Whether no explosion is in play, nothing is falling, and the last tick moved nothing but the
    /// player and monsters. Far quicker than to go through the pieces.
    pub fn is_calm(&self) -> bool {
        self.board.is_calm()
    }

    /// Where the player is, or died.
    pub fn player(&self) -> Position {
        Position::of(self.board[self.board.player()].cell)
    }

    /// What ended the run, if it was lost.
    pub fn cause(&self) -> Option<Cause> {
        match self.outcome {
            Outcome::Running | Outcome::Won => None,
            Outcome::Timeout => Some(Cause::Timeout),
            Outcome::Dead => self.progress.killer.map(|killer| match killer {
                Kind::Emerald => Cause::Emerald,
                Kind::Sapphire => Cause::Sapphire,
                Kind::Flintstone => Cause::Flintstone,
                Kind::Peperon => Cause::Peperon,
                Kind::Tomato => Cause::Tomato,
                _ => Cause::Boulder,
            }),
        }
    }

    /// Where the exit is, or was until the player took it.
    pub fn exit(&self) -> Position {
        Position::of(self.goal.exit)
    }

    /// The points collected.
    pub fn score(&self) -> u32 {
        self.progress.score
    }

    /// The score that opens the exit.
    pub fn target(&self) -> u32 {
        self.goal.score
    }

    /// Whether the exit would let the player in during the next tick.
    pub fn is_exit_open(&self) -> bool {
        // Quirk: the exit opens on its own turn, so one that comes after the player is shut in the
        // first tick. See `an_exit_after_the_player_is_shut_on_the_first_tick`.
        let has_had_turn = self.progress.ticks > 0 || self.goal.is_exit_first;
        has_had_turn && self.progress.score >= self.goal.score
    }

    /// Whether the player holds this key, or the key to this door. False for any other tile.
    pub fn has_key(&self, key_or_door: CaveTile) -> bool {
        let piece = piece::Piece::new(key_or_door, Cell(0));
        matches!(piece.kind, Kind::Key | Kind::Door) && self.progress.keys & piece.colour() != 0
    }

    /// The ticks that may still be played.
    pub fn ticks_left(&self) -> u32 {
        self.goal.ticks - self.progress.ticks
    }
}
