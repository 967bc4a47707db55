//! Cells, and the things that stand in them. Both are small, because a fork copies them all.

use mapc_spec::tile::CaveTile;

use super::{Direction, SIDE};

/// A place in the grid, counted in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(pub(super) u16);

impl Cell {
    /// No rule looks past the border, so the remainder changes nothing. It spares a bounds check.
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % (SIDE * SIDE)
    }

    pub(super) fn towards(self, direction: Direction) -> Cell {
        const STEPS: [i16; 4] = [-(SIDE as i16), 1, SIDE as i16, -1];
        Cell(self.0.wrapping_add_signed(STEPS[direction as usize]))
    }

    pub(super) fn above(self) -> Cell {
        self.towards(Direction::Up)
    }

    pub(super) fn below(self) -> Cell {
        self.towards(Direction::Down)
    }

    /// The 3 × 3 square around an interior cell, in reading order.
    pub(super) fn square(self) -> [Cell; 9] {
        const ROW: i16 = SIDE as i16;
        [-ROW - 1, -ROW, -ROW + 1, -1, 0, 1, ROW - 1, ROW, ROW + 1]
            .map(|offset| Cell(self.0.wrapping_add_signed(offset)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    // Terrain, which never acts, moves or shares a cell.
    Empty,
    Grass,
    Steel,
    Brick,
    Wood,
    Key,
    Exit,
    // Pieces that take turns.
    Door,
    Player,
    Explosion,
    Boulder,
    Emerald,
    Sapphire,
    Flintstone,
    Peperon,
    Tomato,
}

impl Kind {
    pub(super) fn is_terrain(self) -> bool {
        self as u8 <= Kind::Exit as u8
    }

    /// Whether it falls and rolls.
    pub(super) fn is_loose(self) -> bool {
        matches!(self, Kind::Boulder | Kind::Emerald | Kind::Sapphire | Kind::Flintstone)
    }
}

/// What an explosion leaves behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Residue {
    Nothing,
    Emerald,
    Sapphire,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Flag {
    Falling = 1 << 2,
    /// It detonates on its next turn.
    Primed = 1 << 3,
    /// It loses the turn that it has still to take in this tick.
    Stunned = 1 << 4,
    Removed = 1 << 5,
    /// An explosion that has had its first turn.
    Fading = 1 << 6,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) cell: Cell,
    pub(super) kind: Kind,
    /// The flags, above two bits of detail: a facing, a colour or a residue, by kind.
    bits: u8,
}

const DETAIL: u8 = 0b11;

/// What each kind shows as, by its detail. The rows are in the order of [`Kind`].
const LOOKS: [(Kind, [CaveTile; 4]); 16] = {
    use CaveTile::*;
    [
        (Kind::Empty, [Empty; 4]),
        (Kind::Grass, [Grass; 4]),
        (Kind::Steel, [Steel; 4]),
        (Kind::Brick, [Brick; 4]),
        (Kind::Wood, [Wood; 4]),
        (Kind::Key, [RedKey, BlueKey, GreenKey, YellowKey]),
        (Kind::Exit, [Exit; 4]),
        (Kind::Door, [RedDoor, BlueDoor, GreenDoor, YellowDoor]),
        (Kind::Player, [Player; 4]),
        (Kind::Explosion, [Explosion; 4]),
        (Kind::Boulder, [Boulder; 4]),
        (Kind::Emerald, [Emerald; 4]),
        (Kind::Sapphire, [Sapphire; 4]),
        (Kind::Flintstone, [Flintstone; 4]),
        (Kind::Peperon, [PeperonUp, PeperonRight, PeperonDown, PeperonLeft]),
        (Kind::Tomato, [TomatoUp, TomatoRight, TomatoDown, TomatoLeft]),
    ]
};

/// The same the other way round: each tile's kind and lowest detail.
const KINDS: [(Kind, u8); CaveTile::ALL.len()] = {
    let mut kinds = [(Kind::Steel, 0); CaveTile::ALL.len()];
    let mut index = 4 * LOOKS.len();
    while index > 0 {
        index -= 1;
        let (kind, tiles) = LOOKS[index / 4];
        assert!(kind as usize == index / 4);
        kinds[tiles[index % 4] as usize] = (kind, index as u8 % 4);
    }
    kinds
};

impl Piece {
    pub(super) fn new(tile: CaveTile, cell: Cell) -> Piece {
        let (kind, bits) = KINDS[tile as usize];
        Piece { cell, kind, bits }
    }

    pub(super) fn explosion(cell: Cell, residue: Residue) -> Piece {
        Piece { cell, kind: Kind::Explosion, bits: residue as u8 }
    }

    #[inline]
    pub(super) fn tile(self) -> CaveTile {
        LOOKS[self.kind as usize].1[self.detail()]
    }

    pub(super) fn is(self, flag: Flag) -> bool {
        self.bits & flag as u8 != 0
    }

    pub(super) fn set(&mut self, flag: Flag) {
        self.bits |= flag as u8;
    }

    pub(super) fn unset(&mut self, flag: Flag) {
        self.bits &= !(flag as u8);
    }

    /// Whether what rests on it may roll off.
    pub(super) fn is_round(self) -> bool {
        self.kind == Kind::Wood || (self.kind.is_loose() && !self.is(Flag::Falling))
    }

    /// A key's or a door's colour, as a bit in a set of colours.
    pub(super) fn colour(self) -> u8 {
        1 << self.detail()
    }

    /// The way that a monster would face after so many quarter turns to its right.
    pub(super) fn facing_after(self, turns: usize) -> Direction {
        Direction::ALL[(self.detail() + turns) % 4]
    }

    pub(super) fn face(&mut self, direction: Direction) {
        self.bits = self.bits & !DETAIL | direction as u8;
    }

    /// The gem that an explosion leaves.
    pub(super) fn residue(self) -> Option<CaveTile> {
        [None, Some(CaveTile::Emerald), Some(CaveTile::Sapphire), None][self.detail()]
    }

    /// All of it in one word, for hashing.
    pub(super) fn word(self) -> u32 {
        u32::from(self.cell.0) | (self.kind as u32) << 16 | u32::from(self.bits) << 24
    }

    fn detail(self) -> usize {
        usize::from(self.bits & DETAIL)
    }
}
