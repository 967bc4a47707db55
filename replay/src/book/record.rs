//! What the book holds of one level. Each is stored as JSON, which every later release must go on
//! reading.

use std::collections::BTreeMap;

use mapc_vm::{Kind, Machine, Outcome, Program, View};
use serde::{Deserialize, Serialize};

use crate::{Objective, Tape, Win};

/// What a player has achieved on a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// Whether it has been won at all. A dungeon that was won from a saved game has no bests.
    pub won: bool,
    /// The bests of the runs that were played straight through.
    pub clean: Option<Bests>,
    /// The bests of those that used rewind, stepping, slow motion or editing.
    pub assisted: Option<Bests>,
}

/// The two ways to be best. One run may be both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bests {
    /// The highest score, and of those the fewest ticks.
    pub score: Win,
    /// The fewest ticks, and of those the highest score.
    pub time: Win,
}

/// Which bests a win has beaten.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Beaten {
    /// Its score is the highest so far.
    pub score: bool,
    /// It is the fastest so far.
    pub time: bool,
}

impl Record {
    /// The clean bests, or failing those the assisted ones.
    pub fn bests(&self) -> Option<&Bests> {
        self.clean.as_ref().or(self.assisted.as_ref())
    }

    pub(super) fn add(&mut self, win: &Win, is_assisted: bool) -> Beaten {
        let bests = if is_assisted { &mut self.assisted } else { &mut self.clean };
        let Some(bests) = bests else {
            *bests = Some(Bests { score: win.clone(), time: win.clone() });
            return Beaten { score: true, time: true };
        };
        let beaten =
            Beaten { score: win.score > bests.score.score, time: win.ticks < bests.time.ticks };
        for (best, objective) in
            [(&mut bests.score, Objective::Score), (&mut bests.time, Objective::Time)]
        {
            if win.rank(objective) > best.rank(objective) {
                *best = win.clone();
            }
        }
        beaten
    }

    /// Adds all that another record of the level holds.
    pub(super) fn merge(&mut self, other: Record) {
        self.won |= other.won;
        for (bests, is_assisted) in [(other.clean, false), (other.assisted, true)] {
            for win in bests.into_iter().flat_map(|bests| [bests.score, bests.time]) {
                self.add(&win, is_assisted);
            }
        }
    }
}

/// How a player has fared on a level, over all tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The runs that were begun.
    pub tries: u32,
    /// How often one has ended in a death, or run out of time.
    pub deaths: u32,
    /// Whether a clean win has taken all the gold of an N level that has some.
    pub has_all_gold: bool,
}

impl Tally {
    /// What a run that ends in this state adds. One that was rewound is no new try, but may die again.
    pub fn of_run(end: &Machine, is_new_try: bool, is_clean: bool) -> Tally {
        let gold = gold_in(end.program());
        let took_all =
            gold > 0 && matches!(end.view(), View::Platform(level) if level.gold() >= gold);
        Tally {
            tries: is_new_try.into(),
            deaths: matches!(end.outcome(), Outcome::Dead | Outcome::Timeout).into(),
            has_all_gold: is_clean && took_all && end.outcome() == Outcome::Won,
        }
    }

    /// What is known of a level that was won when no tally was kept.
    pub(super) fn of_record(record: &Record, program: &Program) -> Tally {
        let mut tally = Tally { tries: record.won.into(), ..Tally::default() };
        let takes_all = |win: &Win| {
            let mut end = Machine::new(program);
            crate::play(&win.input, &mut end).is_ok()
                && Tally::of_run(&end, false, true).has_all_gold
        };
        if let Some(Bests { score, .. }) = record.clean.as_ref().filter(|_| gold_in(program) > 0) {
            // If the fastest win had all the gold, it would have the best score too.
            tally.has_all_gold = takes_all(score);
        }
        tally
    }

    pub(super) fn add(&mut self, other: Tally) {
        self.tries = self.tries.saturating_add(other.tries);
        self.deaths = self.deaths.saturating_add(other.deaths);
        self.has_all_gold |= other.has_all_gold;
    }
}

fn gold_in(program: &Program) -> u32 {
    program.scene().entities.iter().filter(|entity| entity.kind == Kind::Gold).count() as u32
}

/// A player's best runs through one of N's episodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EpisodeRecord {
    /// The best in which each level was won straight through.
    pub clean: Option<EpisodeRun>,
    /// The best of the others.
    pub assisted: Option<EpisodeRun>,
}

impl EpisodeRecord {
    /// The clean best, or failing that the assisted one.
    pub fn best(&self) -> Option<&EpisodeRun> {
        self.clean.as_ref().or(self.assisted.as_ref())
    }
}

/// The wins of an episode's levels so far, each played on the clock that the one before has left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EpisodeRun {
    /// The ticks left on the clock after the last.
    pub score: u32,
    /// The text of each win's input file.
    pub inputs: Vec<String>,
}

impl EpisodeRun {
    /// Sets the clock of the next level, before its first tick.
    pub fn wind(&self, fresh: &mut Machine) {
        if !self.inputs.is_empty() {
            fresh.set_clock(self.score);
        }
    }

    /// Adds the win of the next level, to which `tape` has led `end`.
    pub fn add(&mut self, tape: &Tape, end: &Machine) {
        self.score = end.score();
        self.inputs.push(tape.text(end));
    }
}

/// The runs of a level that a player is working on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Work {
    /// What was saved in each slot, by its number.
    pub slots: BTreeMap<usize, Draft>,
    /// The edited runs as they were left, the latest last.
    pub edited: Vec<Draft>,
}

/// A run with every one of its ticks, even those after a death, and where in it the player was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Draft {
    /// The text of an input file. An N demo may last a tick longer than the run.
    pub input: String,
    /// How long the run is.
    pub ticks: usize,
    /// The tick that is played next.
    pub position: usize,
    /// Whether the keyboard plays on from there.
    pub is_live: bool,
}

impl Draft {
    /// Writes a tape down.
    pub fn new(tape: &Tape, position: usize, is_live: bool) -> Draft {
        let input = tape.written(tape.len(), Outcome::Running);
        Draft { input, ticks: tape.len(), position, is_live }
    }

    /// The tape again, for the level that `fresh` plays.
    pub fn tape(&self, fresh: &Machine) -> Option<Tape> {
        let mut tape = Tape::parse(&self.input, fresh, None).ok()?.tape;
        tape.truncate(self.ticks);
        Some(tape)
    }
}

/// A dungeon's game as it stands, for a host that may be closed with no question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OpenGame {
    /// All that has been played, from the start.
    pub commands: Vec<String>,
    /// Whether its win would count as assisted.
    pub is_assisted: bool,
}

impl OpenGame {
    /// Writes a tape of commands down.
    pub fn new(tape: &Tape, is_assisted: bool) -> OpenGame {
        let commands = (0..tape.len()).map(|tick| tape.command(tick).into()).collect();
        OpenGame { commands, is_assisted }
    }
}
