//! What a list says of a level or an episode, in the window and on a page alike.

use mapc_media::counted;
use mapc_replay::{Tally, seconds};
use mapc_vm::Rules;

use super::awards::Medal;
use super::catalogue::{Catalogue, Episode};
use crate::games::readout;

/// A level in a list. Any of its words may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Card {
    /// Its name, or failing that its number.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// Such as "Race" or "Puzzle".
    pub category: String,
    /// The game, or `None` if the level is faulty.
    pub rules: Option<Rules>,
    /// Whether a run comes with it.
    pub has_demo: bool,
    /// Whether the player has won it.
    pub is_won: bool,
    /// Whether it has bests, but none from a run that was played straight through.
    pub is_assisted: bool,
    /// The best score and the best time, in the game's own units.
    pub bests: String,
    /// The time to beat, such as "par 12 s".
    pub par: String,
    /// What the fastest clean win has earned.
    pub medal: Option<Medal>,
    /// Whether a clean win has taken all its gold.
    pub has_all_gold: bool,
    /// Such as "5 tries · 3 deaths".
    pub tries: String,
}

/// One of N's episodes in a list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EpisodeCard {
    /// What its levels' names start with.
    pub number: u32,
    /// Its column and its row in a grid.
    pub cell: (usize, usize),
    /// Its levels, in order.
    pub levels: Vec<usize>,
    /// For each of them, whether it is won, and with which medal.
    pub marks: Vec<(bool, Option<Medal>)>,
    /// The seconds that were left after the best run through all of it, if there has been one.
    pub best: Option<String>,
    /// Whether that run was assisted.
    pub is_assisted: bool,
}

impl Card {
    pub(super) fn of(catalogue: &Catalogue, level: usize) -> Card {
        let (name, author) = (catalogue.name(level), catalogue.author(level));
        let Some(entry) = catalogue.entry(level) else {
            return Card { name, author, ..Card::default() };
        };
        let (record, rules) = (&entry.record, entry.rules);
        let tally = catalogue.tally(level).unwrap_or_default();
        Card {
            name,
            author,
            category: entry.category.clone(),
            rules: Some(rules),
            has_demo: catalogue.library.listing(level).has_demo,
            is_won: record.won,
            is_assisted: record.clean.is_none() && record.assisted.is_some(),
            bests: record.bests().map(|bests| readout::bests(rules, bests)).unwrap_or_default(),
            par: catalogue.par(level).map(|par| par.words()).unwrap_or_default(),
            medal: medal(catalogue, level),
            has_all_gold: tally.has_all_gold,
            tries: if rules == Rules::Dungeon { String::new() } else { tries(tally) },
        }
    }
}

impl EpisodeCard {
    pub(super) fn of(catalogue: &Catalogue, episode: &Episode) -> EpisodeCard {
        let record = catalogue.episode_record(episode);
        let is_won = |level| catalogue.entry(level).is_some_and(|entry| entry.record.won);
        EpisodeCard {
            number: episode.number,
            cell: episode.cell,
            marks: episode.levels.map(|level| (is_won(level), medal(catalogue, level))).into(),
            levels: episode.levels.into(),
            best: record.best().map(|best| seconds(best.score)),
            is_assisted: record.clean.is_none() && record.assisted.is_some(),
        }
    }
}

fn medal(catalogue: &Catalogue, level: usize) -> Option<Medal> {
    let fastest = &catalogue.entry(level)?.record.clean.as_ref()?.time;
    Some(catalogue.par(level)?.medal(fastest.ticks))
}

pub(super) fn tries(Tally { tries, deaths, .. }: Tally) -> String {
    let tries = match tries {
        0 => return String::new(),
        1 => "1 try".into(),
        _ => format!("{tries} tries"),
    };
    if deaths == 0 { tries } else { format!("{tries} · {}", counted(deaths as usize, "death")) }
}

/// The parts that are not empty, with dots between them.
pub(super) fn joined<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
}
