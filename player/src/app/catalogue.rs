//! What is known of each level only once it has been decoded: its category, and the player's
//! progress. Levels are read a few in each frame, so that a pack of any size opens at once.

use mapc_media::{counted, printable};
use mapc_replay::{Book, Place, Record};
use mapc_spec::{Identity, Property, Value};
use mapc_vm::{Program, Rules};

use crate::games::readout;
use crate::host::Library;

/// The entities that are read in one frame. A level counts for some more, for its decoding.
const ENTITIES_A_FRAME: usize = 6000;
const ENTITIES_A_LEVEL: usize = 100;

/// In bytes. A name may be megabytes long.
const LONGEST_TEXT: usize = 200;

#[derive(Default)]
pub(super) struct Catalogue {
    /// For the first levels of the library.
    entries: Vec<Entry>,
}

#[derive(Default)]
pub(super) struct Entry {
    /// `None` for a faulty level.
    level: Option<(Identity, Rules)>,
    category: String,
    /// Without the inputs of its runs.
    pub(super) record: Record,
}

impl Catalogue {
    pub(super) fn entry(&self, level: usize) -> Option<&Entry> {
        self.entries.get(level)
    }

    /// Reads a frame's share of the levels, and says whether there were any left.
    pub(super) fn read_on(&mut self, library: &dyn Library, book: &Book) -> bool {
        let (known, mut work) = (self.entries.len(), 0);
        while self.entries.len() < library.len() && work < ENTITIES_A_FRAME {
            let (level, mut entry) = (self.entries.len(), Entry::default());
            if let Ok(program) = library.program(level) {
                let category =
                    program.scene().level_value(Property::Category).and_then(Value::text);
                let place = place(library, level, &program);
                entry.level = Some((place.identity, program.rules()));
                entry.category = category.map_or(String::new(), |category| head(category));
                entry.record = summary(book.record(place));
                work += program.scene().entities.len();
            }
            work += ENTITIES_A_LEVEL;
            self.entries.push(entry);
        }
        self.entries.len() > known
    }

    /// Where a campaign goes on: at its first level that is playable and not won.
    pub(super) fn first_not_won(&mut self, library: &dyn Library, book: &Book) -> Option<usize> {
        (0..library.len()).find(|&level| {
            if level == self.entries.len() {
                self.read_on(library, book);
            }
            self.entries[level].level.is_some() && !self.entries[level].record.won
        })
    }

    /// Takes up a new record, for every copy of its level.
    pub(super) fn update(&mut self, identity: Identity, record: &Record) {
        let is_same = |entry: &&mut Entry| entry.level.is_some_and(|(own, _)| own == identity);
        self.entries
            .iter_mut()
            .filter(is_same)
            .for_each(|entry| entry.record = summary(record.clone()));
    }

    /// The levels whose name, author, game, category or `#number` holds some words, in any case.
    pub(super) fn search(&self, library: &dyn Library, words: &str) -> Vec<usize> {
        let wanted = words.to_lowercase();
        let text = |level| format!("{} {}", name(library, level), self.byline(library, level));
        let fits =
            |&level: &usize| wanted.is_empty() || text(level).to_lowercase().contains(&wanted);
        (0..library.len()).filter(fits).collect()
    }

    /// The number, the game, the author and the category.
    pub(super) fn byline(&self, library: &dyn Library, level: usize) -> String {
        let listing = library.listing(level);
        let game = listing.rules.map_or("", readout::game_name);
        let category = self.entry(level).map_or("", |entry| &entry.category);
        let parts = [&format!("#{level}"), game, &head(&listing.author), category];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    /// The levels won, and for each game the sum of the clean bests.
    pub(super) fn totals(&self, library: &dyn Library) -> String {
        let won = self.entries.iter().filter(|entry| entry.record.won).count();
        let mut parts = vec![match won {
            0 => counted(library.len(), "level"),
            _ => format!("{won} of {} won", library.len()),
        }];
        for &rules in Rules::ALL {
            let own = self
                .entries
                .iter()
                .filter(|entry| entry.level.is_some_and(|level| level.1 == rules));
            let bests = own.filter_map(|entry| entry.record.clean.as_ref());
            let sums =
                bests.map(|bests| (bests.score.score, readout::length(rules, bests.time.ticks)));
            let sum = sums.reduce(|a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1)));
            parts.extend(sum.map(|(score, length)| readout::figures(rules, score, length)));
        }
        parts.join("  |  ")
    }
}

impl Entry {
    /// The best score and the best time, in the game's own units.
    pub(super) fn bests(&self) -> Option<String> {
        Some(readout::bests(self.level?.1, self.record.bests()?))
    }
}

/// What a level's progress is stored under. A saved game does not make a dungeon another level.
pub(super) fn place(library: &dyn Library, level: usize, program: &Program) -> Place {
    let unsaved = (level < library.len()).then(|| library.without_save(level)).flatten();
    Place::of(unsaved.as_ref().unwrap_or(program))
}

/// The start of a level's name, or failing that its number.
pub(super) fn name(library: &dyn Library, level: usize) -> String {
    let listing = if level < library.len() { library.listing(level) } else { Default::default() };
    if listing.name.is_empty() { format!("Level {level}") } else { head(&listing.name) }
}

fn head(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(LONGEST_TEXT)]).into()
}

fn summary(mut record: Record) -> Record {
    for bests in record.clean.iter_mut().chain(&mut record.assisted) {
        (bests.score.input, bests.time.input) = Default::default();
    }
    record
}
