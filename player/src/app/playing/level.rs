//! A level as it was opened, with all that the library had for it then. The library may lose it
//! while it is played.

use mapc_replay::{Book, Objective, Place, Tape};
use mapc_spec::Identity;
use mapc_vm::{Machine, Program, Rules};

use crate::app::awards::Par;
use crate::app::catalogue::Catalogue;
use crate::host::Recorder;

pub(in crate::app) struct Level {
    /// Its number in the library.
    pub(in crate::app) number: usize,
    pub(super) name: String,
    /// The state at its start, on the usual clock.
    pub(super) fresh: Machine,
    /// Where its bests are kept.
    pub(super) place: Place,
    /// The level as it starts, under which work in progress is kept. If it starts from a saved game,
    /// this is not its place.
    pub(super) identity: Identity,
    pub(super) par: Option<Par>,
    pub(super) input: Result<Option<Tape>, String>,
    pub(super) demo: Option<Tape>,
    pub(super) ghosts: Vec<(String, Tape)>,
    pub(super) runs: Vec<(String, Tape)>,
    pub(super) recorder: Option<Box<dyn Recorder>>,
}

/// Enough of a level to tell an edit of it from another level.
pub(super) struct Edition {
    /// Its number, game and name.
    pub(super) label: (usize, Rules, String),
    pub(super) place: Identity,
    pub(super) identity: Identity,
}

impl Edition {
    /// Runs outlast an edit of their level, but make no sense from another saved game.
    pub(super) fn hands_runs_to(&self, next: &Edition) -> bool {
        let is_resumed = |edition: &Edition| edition.place != edition.identity;
        let has_other_start = is_resumed(self) != is_resumed(next)
            || (self.place == next.place && self.identity != next.identity);
        self.label == next.label && !has_other_start
    }
}

/// Which run a level is opened with. If it has none such, the user plays.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) enum Source {
    /// The library's [input](crate::Library::input).
    Given,
    Demo,
    Best,
}

/// What a level starts with.
pub(in crate::app) enum Start {
    Replay(Tape),
    /// A dungeon's open game or else its save, if it has one.
    Resumed,
    Afresh,
}

impl From<Option<Tape>> for Start {
    fn from(recording: Option<Tape>) -> Start {
        recording.map_or(Start::Resumed, Start::Replay)
    }
}

impl Level {
    pub(in crate::app) fn open(catalogue: &Catalogue, number: usize) -> Result<Level, String> {
        let (program, library) = (catalogue.program(number)?, &catalogue.library);
        let fresh = Machine::new(&program);
        Ok(Level {
            number,
            name: catalogue.name(number),
            place: catalogue.place(number, &program),
            identity: Identity::of(&program),
            par: catalogue.par(number),
            input: library.input(number, &fresh),
            demo: library.demo(number, &fresh),
            ghosts: library.ghosts(number, &fresh),
            runs: library.runs(number, &fresh),
            recorder: library.recorder(number),
            fresh,
        })
    }

    pub(in crate::app) fn start(&self, source: Source, book: &Book) -> Result<Start, String> {
        Ok(Start::from(match source {
            Source::Given => self.input.clone()?,
            Source::Demo => self.demo.clone(),
            Source::Best => self.best_run(book, Objective::Score),
        }))
    }

    pub(super) fn program(&self) -> &Program {
        self.fresh.program()
    }

    /// Whether it starts from a saved game, so that a win of it sets no best.
    pub(super) fn is_resumed(&self) -> bool {
        self.place.identity != self.identity
    }

    pub(super) fn edition(&self) -> Edition {
        let label = (self.number, self.program().rules(), self.program().name().into());
        Edition { label, place: self.place.identity, identity: self.identity }
    }

    /// Reads the text of an input file.
    pub(super) fn tape(&self, input: &str) -> Option<Tape> {
        Some(Tape::parse(input, &self.fresh, None).ok()?.tape)
    }

    /// The player's best run, clean if there is one.
    pub(super) fn best_run(&self, book: &Book, objective: Objective) -> Option<Tape> {
        let record = book.record(self.place);
        let bests = record.bests()?;
        self.tape(if objective == Objective::Time { &bests.time.input } else { &bests.score.input })
    }
}
