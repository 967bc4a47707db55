//! Choosing which runs of a level are shown as ghosts.

use mapc_media::printable;
use mapc_replay::{Book, Objective, Tape};

use super::level::Level;

/// Whom the player races against. The choice lasts from level to level.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Rival {
    /// The library's ghosts, of which there may be none.
    #[default]
    Given,
    Best(Objective),
    Demo,
    /// One of the library's [other runs](crate::Library::runs).
    Other(usize),
    Nobody,
}

impl Rival {
    /// Its runs of a level, each with its name.
    pub(super) fn runs(self, level: &Level, book: &Book) -> Vec<(String, Tape)> {
        let one =
            |name: &str, tape: Option<Tape>| Vec::from_iter(tape.map(|tape| (name.into(), tape)));
        match self {
            Rival::Given => level.ghosts.clone(),
            Rival::Best(Objective::Time) => {
                one("your fastest run", level.best_run(book, Objective::Time))
            }
            Rival::Best(objective) => one("your best run", level.best_run(book, objective)),
            Rival::Demo => one("the level's demo", level.demo.clone()),
            Rival::Other(index) => Vec::from_iter(level.runs.get(index).cloned()),
            Rival::Nobody => Vec::new(),
        }
    }

    /// The one after this, and a notice that names it. It passes over those that the level does not
    /// have, and offers each run once.
    pub(super) fn next(self, level: &Level, book: &Book) -> (Rival, String) {
        let runs = |rival: Rival| -> (Vec<String>, Vec<Tape>) {
            rival.runs(level, book).into_iter().unzip()
        };
        let [score, time] = [Objective::Score, Objective::Time].map(Rival::Best);
        let others = (0..level.runs.len()).map(Rival::Other);
        let mut offers: Vec<(Rival, Vec<String>, Vec<Tape>)> = Vec::new();
        for rival in [Rival::Given, score, time, Rival::Demo].into_iter().chain(others) {
            let (names, tapes) = runs(rival);
            if !tapes.is_empty() && offers.iter().all(|(.., offered)| *offered != tapes) {
                offers.push((rival, names, tapes));
            }
        }
        let (_, shown) = runs(self);
        let next = offers.iter().position(|(.., tapes)| *tapes == shown).map_or(0, |at| at + 1);
        match offers.get(next) {
            Some((rival, names, _)) => (*rival, format!("Ghost: {}", printable(&names.join(", ")))),
            None if next > 0 => (Rival::Nobody, "No ghost".into()),
            None => {
                (Rival::Nobody, "No ghost: this level has no demo, and you have not won it".into())
            }
        }
    }
}
