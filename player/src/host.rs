//! What a host supplies: the levels, and places to keep things.
//!
//! An error is a message for the user, which the player shows as it is.

use std::ops::RangeInclusive;
use std::task::Poll;

use mapc_replay::Tape;
use mapc_vm::dungeon::{Dungeon, Language, Room};
use mapc_vm::{Machine, Pack, Program, Rules};

use crate::settings::Settings;

/// The levels on offer, numbered from 0. Only numbers below [`Library::len`] are asked for.
pub trait Library {
    /// The heading of the list of levels.
    fn title(&self) -> String;

    /// How many levels there are, faulty ones included.
    fn len(&self) -> usize;

    /// Whether there is no level.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What the list says of a level. A search asks it of every level, so it should be cheap.
    fn listing(&self, level: usize) -> Listing;

    /// The level itself, or why it cannot be played.
    fn program(&self, level: usize) -> Result<Program, String>;

    /// The run that comes with a level, such as the demo in its record.
    fn demo(&self, _level: usize, _fresh: &Machine) -> Option<Tape> {
        None
    }

    /// The run that is replayed whenever the level is opened.
    fn input(&self, _level: usize, _fresh: &Machine) -> Result<Option<Tape>, String> {
        Ok(None)
    }

    /// Runs to race against, each with its name, which are shown from the start.
    fn ghosts(&self, _level: usize, _fresh: &Machine) -> Vec<(String, Tape)> {
        Vec::new()
    }

    /// Other runs of a level, which the player can choose as a ghost.
    fn runs(&self, _level: usize, _fresh: &Machine) -> Vec<(String, Tape)> {
        Vec::new()
    }

    /// Where a dungeon's game is saved, if it can be.
    fn saves(&self, _level: usize) -> Option<Box<dyn Saves>> {
        None
    }

    /// What is offered each run of a level.
    fn recorder(&self, _level: usize) -> Option<Box<dyn Recorder>> {
        None
    }

    /// A dungeon as it starts afresh, if [`Library::program`] has a saved game compiled into it.
    fn without_save(&self, _level: usize) -> Option<Program> {
        None
    }

    /// Reads all the levels again. `false` if they have no source that could have changed.
    fn reload(&mut self) -> Result<bool, String> {
        Ok(false)
    }

    /// Reads a dungeon again after it was played, since saving may have changed its source.
    fn reread(&mut self, _level: usize) -> Result<(), String> {
        Ok(())
    }

    /// A few lines on what the compiler found, the gravest first.
    fn diagnostics(&self) -> Vec<(Severity, String)> {
        Vec::new()
    }
}

/// A level's line in the list.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// If it is empty, the level is called by its number.
    pub name: String,
    /// May be empty.
    pub author: String,
    /// The game, or `None` if the level is faulty.
    pub rules: Option<Rules>,
    /// Whether [`Library::demo`] has a run for it.
    pub has_demo: bool,
}

/// How grave a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The level cannot be played.
    Error,
    /// It can, but probably not as its author meant.
    Warning,
    /// Worth knowing.
    Note,
}

impl Library for Pack {
    fn title(&self) -> String {
        "Levels".into()
    }

    fn len(&self) -> usize {
        Pack::len(self)
    }

    fn listing(&self, level: usize) -> Listing {
        Pack::title(self, level).map_or_else(
            |_| Listing::default(),
            |(rules, name, author)| Listing {
                name: name.into(),
                author: author.into(),
                rules: Some(rules),
                has_demo: false,
            },
        )
    }

    fn program(&self, level: usize) -> Result<Program, String> {
        self.level(level).map_err(|error| error.to_string())
    }
}

/// What a title screen offers: some libraries, and levels that are made on request.
pub trait Arcade {
    /// The libraries, as they are now.
    fn shelves(&self) -> Vec<Shelf>;

    /// Reads one of them.
    fn open(&self, shelf: usize) -> Box<dyn Library>;

    /// Starts to make a level, of a difficulty from 1 to 10.
    fn order(&self, rules: Rules, difficulty: u8) -> Box<dyn Order>;
}

/// A library's line on the title screen.
#[derive(Clone, Debug)]
pub struct Shelf {
    /// A word or two.
    pub name: String,
    /// A sentence on what it holds.
    pub blurb: String,
}

/// A level that is being made. Dropping this cancels it.
pub trait Order {
    /// Asked in each frame, until it gives a library whose only level is the new one.
    fn poll(&mut self) -> Poll<Result<Box<dyn Library>, String>>;
}

/// Where the settings are kept from day to day.
pub trait Preferences {
    /// Keeps what the user has changed since the settings were read or last saved.
    fn save(&mut self, before: &Settings, after: &Settings) -> Result<(), String>;
}

/// Is offered each run that ends or is left.
pub trait Recorder {
    /// `machine` has played all of `tape`. Gives a line on what became of the run.
    fn offer(&mut self, tape: &Tape, machine: &Machine) -> Result<String, String>;
}

/// The saved game of one dungeon.
pub trait Saves {
    /// What messages call the save, such as its file's name.
    fn name(&self) -> String;

    /// The commands that lead to the saved state, or none if the level itself starts there. An
    /// error is a clause that follows the name, such as "was saved for another level".
    fn resume(&mut self) -> Result<Vec<String>, String>;

    /// The rooms that the saved game has explored, besides those that its commands lead through.
    fn explored(&self) -> Vec<Room> {
        Vec::new()
    }

    /// Saves `dungeon`, to which `commands` have led.
    fn save(
        &mut self,
        dungeon: &Dungeon,
        commands: &Tape,
        language: Language,
    ) -> Result<(), SaveError>;

    /// Deletes the saved game.
    fn reset(&mut self) -> Result<(), String>;

    /// The lines of the source that hold a save of the original game, if it holds none of ours.
    fn older_save(&self) -> Option<RangeInclusive<usize>> {
        None
    }
}

/// Why a game was not saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// Someone else has changed the save since it was read.
    Changed,
    /// It could not be written, for this reason.
    Failed(String),
}
