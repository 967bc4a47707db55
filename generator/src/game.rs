//! The games, and who writes the candidates of each.

use crate::candidate::{Brief, Candidate};
use crate::{cave, dungeon, platform};

/// A game that levels can be made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// N v1.4.
    N,
    /// Epiphany.
    Cave,
    /// Text Dungeon.
    Dungeon,
}

impl Game {
    /// All of them.
    pub const ALL: &[Game] = &[Game::N, Game::Cave, Game::Dungeon];

    /// What commands call it.
    pub fn name(self) -> &'static str {
        match self {
            Game::N => "n",
            Game::Cave => "cave",
            Game::Dungeon => "dungeon",
        }
    }

    /// The game that has this [name](Game::name).
    pub fn from_name(name: &str) -> Option<Game> {
        Game::ALL.iter().copied().find(|game| game.name() == name)
    }

    /// The extension of its sources.
    pub fn extension(self) -> &'static str {
        match self {
            Game::N | Game::Dungeon => "txt",
            Game::Cave => "emdl",
        }
    }

    /// `None` if the brief's design does not work out, which costs the search next to nothing.
    pub(crate) fn candidate(self, brief: Brief) -> Option<Candidate> {
        match self {
            Game::N => platform::candidate(brief),
            Game::Cave => Some(cave::candidate(brief)),
            Game::Dungeon => dungeon::candidate(brief),
        }
    }
}
