//! Makes new levels of a wanted difficulty, each with a run that wins it.
//!
//! A level depends on its [`Series`], its index and the release, and on nothing else. It is ordinary
//! source text, which the original game loads and an author can go on editing.
//!
//! ```
//! use mapc_generator::{Game, Series};
//!
//! let level = Series::new(Game::N, Some(2), 0)?.generate(0, &())?;
//! let build = mapc::compile(&[mapc::Source::new("new", &*level.source)], &Default::default());
//! let mut machine = mapc_vm::Machine::new(&build.level(0)?);
//! machine.play(&level.win.inputs);
//! assert_eq!(machine.outcome(), mapc_vm::Outcome::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod candidate;
mod cave;
mod dungeon;
mod game;
mod names;
mod platform;
mod random;
mod search;
mod trial;

use std::ops::RangeInclusive;

pub use game::Game;
use mapc_solver::{Host, Win};

/// The difficulties that can be asked for.
pub const DIFFICULTIES: RangeInclusive<u8> = 1..=10;

/// The most levels that a host makes at once. So many fit well in one source.
pub const MOST_LEVELS: u32 = 10_000;

/// An endless row of levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series {
    game: Game,
    difficulty: Option<u8>,
    seed: u64,
}

impl Series {
    /// With no difficulty, every ten levels rise from 1 to 10.
    pub fn new(game: Game, difficulty: Option<u8>, seed: u64) -> Result<Series, Error> {
        match difficulty {
            Some(wanted) if !DIFFICULTIES.contains(&wanted) => Err(Error::Difficulty(wanted)),
            _ => Ok(Series { game, difficulty, seed }),
        }
    }

    /// The difficulty that a level aims at.
    pub fn difficulty(&self, index: u32) -> u8 {
        self.difficulty.unwrap_or(1 + (index % 10) as u8)
    }

    /// Makes one level. The host hears of the ticks that are searched, and may cancel.
    pub fn generate(&self, index: u32, host: &dyn Host) -> Result<Generated, Error> {
        search::nearest(self, index, host)
    }
}

/// A new level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// Its place in its series, from 0.
    pub index: u32,
    /// Its name, which the source has too.
    pub name: String,
    /// Its text, which compiles with no warning. For N it is one record, with no demo.
    pub source: String,
    /// A run that has won it on a fresh machine.
    pub win: Win,
    /// What [`mapc_solver::difficulty`] measured.
    pub difficulty: f64,
}

impl Generated {
    /// A name for its files, such as `0007-quiet-hall`, that no other level of its series has.
    pub fn stem(&self) -> String {
        let name = self.name.to_ascii_lowercase().replace('\'', "");
        let words = name.split(|mark: char| !mark.is_ascii_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        format!("{:04}-{}", self.index, words.join("-"))
    }
}

/// A userlevels file of N levels, each with its win as its demo.
pub fn records(levels: &[Generated]) -> String {
    let record =
        |level: &Generated| format!("{}{}#\n", level.source.trim_end(), level.win.text.trim_end());
    format!("&userdata=\n{}", String::from_iter(levels.iter().map(record)))
}

/// Why there is no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The difficulty is not among [`DIFFICULTIES`].
    #[error("a difficulty is from 1 to 10, and {0} is not")]
    Difficulty(u8),
    /// The host cancelled.
    #[error("the search for a level was cancelled")]
    Cancelled,
    /// Not one of a thousand designs was won, even with no hazards. That is a fault of the generator.
    #[error("no level that can be won was found; try another seed")]
    NoWin,
}
