//! Choosing which runs of a level are shown as ghosts.

use mapc_media::printable;
use mapc_replay::{Objective, Tape};
use mapc_vm::Machine;

use super::{App, catalogue};

/// Whom the player races against. The choice lasts from level to level.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rival {
    /// The library's ghosts, of which there may be none.
    Given,
    Best(Objective),
    Demo,
    /// One of the library's [other runs](crate::Library::runs).
    Other(usize),
    Nobody,
}

impl App {
    /// Shows the library's [ghosts](crate::Library::ghosts), whichever were chosen before.
    pub fn race_given_ghosts(&mut self) {
        self.rival = Rival::Given;
        self.summon_ghosts();
    }

    pub(super) fn summon_ghosts(&mut self) {
        let (_, tapes) = self.runs_of(self.rival);
        self.stage.iter_mut().for_each(|stage| stage.run.set_ghosts(tapes.clone()));
    }

    /// Passes over those that this level does not have, and offers each run once.
    pub(super) fn choose_next_ghost(&mut self) {
        let Some((level, fresh)) = self.listed_level() else { return };
        let [score, time] = [Objective::Score, Objective::Time].map(Rival::Best);
        let others = (0..self.library.runs(level, fresh).len()).map(Rival::Other);
        let mut offers: Vec<(Rival, String, Vec<Tape>)> = Vec::new();
        for rival in [Rival::Given, score, time, Rival::Demo].into_iter().chain(others) {
            let (name, tapes) = self.runs_of(rival);
            if !tapes.is_empty() && offers.iter().all(|(.., offered)| *offered != tapes) {
                offers.push((rival, name, tapes));
            }
        }
        let (_, shown) = self.runs_of(self.rival);
        let next = offers.iter().position(|(.., tapes)| *tapes == shown).map_or(0, |at| at + 1);
        let (rival, notice) = match offers.get(next) {
            Some((rival, name, _)) => (*rival, format!("Ghost: {name}")),
            None if next > 0 => (Rival::Nobody, "No ghost".into()),
            None => {
                (Rival::Nobody, "No ghost: this level has no demo, and you have not won it".into())
            }
        };
        self.rival = rival;
        self.summon_ghosts();
        self.announce(notice);
    }

    /// The player's best run, clean if there is one.
    pub(super) fn best_run(
        &self,
        level: usize,
        fresh: &Machine,
        objective: Objective,
    ) -> Option<Tape> {
        let record = self.book.record(catalogue::place(&*self.library, level, fresh.program()));
        let bests = record.bests()?;
        let best = if objective == Objective::Time { &bests.time } else { &bests.score };
        Some(Tape::parse(&best.input, fresh, None).ok()?.tape)
    }

    /// A rival's name, and its runs of the level in play.
    fn runs_of(&self, rival: Rival) -> (String, Vec<Tape>) {
        let Some((level, fresh)) = self.listed_level() else { return Default::default() };
        let one = |name: &str, tape: Option<Tape>| (name.to_owned(), Vec::from_iter(tape));
        match rival {
            Rival::Given => ("the runs that were given".into(), self.library.ghosts(level, fresh)),
            Rival::Best(objective) => {
                let name =
                    if objective == Objective::Time { "your fastest run" } else { "your best run" };
                one(name, self.best_run(level, fresh, objective))
            }
            Rival::Demo => one("the level's own demo", self.library.demo(level, fresh)),
            Rival::Other(index) => (self.library.runs(level, fresh).into_iter().nth(index))
                .map(|(name, tape)| one(&printable(&name), Some(tape)))
                .unwrap_or_default(),
            Rival::Nobody => Default::default(),
        }
    }

    /// The level in play and its start, unless the library has lost it since.
    pub(super) fn listed_level(&self) -> Option<(usize, &Machine)> {
        let stage = self.stage.as_ref().filter(|stage| stage.level < self.library.len())?;
        Some((stage.level, stage.run.fresh()))
    }
}
