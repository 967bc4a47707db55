//! The three rule sets, and the grid that each one gives a level.

use crate::Kind;
use crate::tile::{CaveTile, Shape};

/// Which laws a level plays by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Epiphany: digging, falling rocks and gems.
    Cave,
    /// N: a ninja among tiles, gold and enemies.
    Platform,
    /// Text Dungeon: rooms, items and riddles.
    Dungeon,
}

/// [`Rules`] for the other mapc crates, which are released together with this one. A `match` on it
/// needs no `_` arm, so a fourth game would be a compile error wherever it has to be handled.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownRules {
    Cave,
    Platform,
    Dungeon,
}

impl Rules {
    #[doc(hidden)]
    pub fn known(self) -> KnownRules {
        match self {
            Rules::Cave => KnownRules::Cave,
            Rules::Platform => KnownRules::Platform,
            Rules::Dungeon => KnownRules::Dungeon,
        }
    }

    /// Every rule set, in the order of their numbers in the container.
    pub const ALL: &[Rules] = &[Rules::Cave, Rules::Platform, Rules::Dungeon];

    /// `cave`, `platform` or `dungeon`.
    pub fn name(self) -> &'static str {
        self.level_kind().name()
    }

    /// The kind that owns the settings of the level as a whole.
    pub fn level_kind(self) -> Kind {
        match self {
            Rules::Cave => Kind::Cave,
            Rules::Platform => Kind::Platform,
            Rules::Dungeon => Kind::Dungeon,
        }
    }

    /// The grid before anything is painted.
    pub const fn canvas(self) -> Canvas {
        match self {
            Rules::Cave => Canvas {
                width: 32,
                height: 32,
                border: CaveTile::Steel as u8,
                background: CaveTile::Grass as u8,
                tile_count: CaveTile::ALL.len() as u8,
                by_columns: false,
            },
            Rules::Platform => Canvas {
                width: 33,
                height: 25,
                border: Shape::FULL.0,
                background: Shape::EMPTY.0,
                tile_count: Shape::ODD.0 + 1,
                by_columns: true,
            },
            Rules::Dungeon => Canvas {
                width: 2,
                height: 2,
                border: 0,
                background: 0,
                tile_count: 1,
                by_columns: false,
            },
        }
    }

    /// The unit of spawn positions and steps: a quarter of a platform cell, or half a room.
    pub fn lattice(self) -> f64 {
        match self {
            Rules::Platform => 6.0,
            Rules::Cave => 1.0,
            Rules::Dungeon => 0.5,
        }
    }
}

/// The shape of a grid. Its outer ring is a fixed border, and only the interior can be painted.
///
/// The paint cursor walks the interior in *lines*: rows in a cave, columns in a platform level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Canvas {
    /// Columns, border included.
    pub width: usize,
    /// Rows, border included.
    pub height: usize,
    /// The tile of the outer ring.
    pub border: u8,
    /// The tile of an interior cell that nothing has painted.
    pub background: u8,
    /// Tiles are numbered from 0 to one less than this.
    pub tile_count: u8,
    by_columns: bool,
}

impl Canvas {
    /// Cells in one line.
    pub const fn line_length(&self) -> usize {
        (if self.by_columns { self.height } else { self.width }) - 2
    }

    /// Lines in the interior.
    pub const fn lines(&self) -> usize {
        (if self.by_columns { self.width } else { self.height }) - 2
    }

    /// Cells in the interior.
    pub const fn cells(&self) -> usize {
        self.lines() * self.line_length()
    }

    /// The cursor position of column `x` and row `y`, unless that is outside the interior.
    pub fn cursor_at(&self, x: usize, y: usize) -> Option<usize> {
        let (line, along) = if self.by_columns { (x, y) } else { (y, x) };
        let inside =
            (1..=self.lines()).contains(&line) && (1..=self.line_length()).contains(&along);
        inside.then(|| (line - 1) * self.line_length() + along - 1)
    }

    /// The whole grid, row by row, around an interior given in cursor order.
    pub(crate) fn frame(&self, interior: &[u8]) -> Vec<u8> {
        let (across, along) = if self.by_columns { (1, self.width) } else { (self.width, 1) };
        let mut grid = vec![self.border; self.width * self.height];
        for (line, tiles) in interior.chunks(self.line_length().max(1)).enumerate() {
            for (index, &tile) in tiles.iter().enumerate() {
                grid[(line + 1) * across + (index + 1) * along] = tile;
            }
        }
        grid
    }
}
