//! The library, with what the book says of its levels and episodes. A level is decoded when it is
//! first asked about, and a few more in each frame, so that a pack of any size opens at once.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use mapc_media::{EPISODE_LEVELS, counted, place_in_episode, printable};
use mapc_replay::{Book, EpisodeRecord, Place, Record, Tally};
use mapc_spec::{Identity, Property, Value};
use mapc_vm::{Machine, Program, Rules};

use super::awards::Par;
use crate::games::readout;
use crate::host::{Library, Saves};

/// The entities that are read in one frame. A level counts for some more, for its decoding.
const ENTITIES_A_FRAME: usize = 6000;
const ENTITIES_A_LEVEL: usize = 200;

/// In bytes. A name may be megabytes long.
const LONGEST_TEXT: usize = 200;

pub(super) struct Catalogue {
    pub(super) library: Box<dyn Library>,
    pub(super) book: Book,
    /// By level. A faulty one has no entry.
    entries: Vec<OnceCell<Option<Entry>>>,
    /// How many of the first levels have surely been read.
    read: usize,
    episodes: OnceCell<Vec<Episode>>,
    /// Counts the times that the levels may have changed.
    pub(super) edition: u64,
}

pub(super) struct Entry {
    identity: Identity,
    pub(super) rules: Rules,
    pub(super) category: String,
    /// Without the inputs of its runs.
    pub(super) record: Record,
    entities: usize,
    /// These two are read only for the levels on show.
    tally: OnceCell<Tally>,
    par: OnceCell<Option<Par>>,
}

/// Five N levels whose names start `EE-0` to `EE-4`.
pub(super) struct Episode {
    pub(super) number: u32,
    pub(super) levels: [usize; EPISODE_LEVELS],
    /// Its column and its row in a grid.
    pub(super) cell: (usize, usize),
    record: OnceCell<EpisodeRecord>,
}

impl Catalogue {
    pub(super) fn new(library: Box<dyn Library>, book: Book) -> Catalogue {
        let (entries, episodes) = Default::default();
        let mut catalogue = Catalogue { library, book, entries, read: 0, episodes, edition: 0 };
        catalogue.refresh();
        catalogue
    }

    pub(super) fn set_library(&mut self, library: Box<dyn Library>) {
        self.library = library;
        self.refresh();
    }

    /// Forgets all that was read, since the library's levels may have changed.
    pub(super) fn refresh(&mut self) {
        self.entries = std::iter::repeat_with(OnceCell::new).take(self.library.len()).collect();
        (self.read, self.episodes, self.edition) = (0, OnceCell::new(), self.edition + 1);
    }

    /// Reads a dungeon again that may have been saved, unless the library has lost it.
    pub(super) fn reread(&mut self, level: usize) -> Result<(), String> {
        let reread = if level < self.len() { self.library.reread(level) } else { Ok(()) };
        self.refresh();
        reread
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// A level, or why it cannot be played.
    pub(super) fn program(&self, level: usize) -> Result<Program, String> {
        self.entries.get(level).ok_or("there is no such level")?;
        self.library.program(level)
    }

    /// Where a dungeon's game is saved, unless the library has lost it.
    pub(super) fn saves(&self, level: usize) -> Option<Box<dyn Saves>> {
        self.entries.get(level).and_then(|_| self.library.saves(level))
    }

    /// What a level's progress is stored under. A saved game does not make a dungeon another level.
    pub(super) fn place(&self, level: usize, program: &Program) -> Place {
        Place::of(self.library.without_save(level).as_ref().unwrap_or(program))
    }

    /// `None` if the level is faulty.
    pub(super) fn entry(&self, level: usize) -> Option<&Entry> {
        let read = || {
            let program = self.library.program(level).ok()?;
            let (scene, place) = (program.scene(), self.place(level, &program));
            let category = scene.level_value(Property::Category).and_then(Value::text);
            Some(Entry {
                identity: place.identity,
                rules: program.rules(),
                category: category.map_or(String::new(), |category| head(category)),
                record: summary(self.book.record(place)),
                tally: OnceCell::new(),
                entities: scene.entities.len(),
                par: OnceCell::new(),
            })
        };
        self.entries.get(level)?.get_or_init(read).as_ref()
    }

    /// Whether asking for a level's entry costs nothing.
    pub(super) fn has_read(&self, level: usize) -> bool {
        self.entries.get(level).is_some_and(|entry| entry.get().is_some())
    }

    fn known(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.iter().filter_map(|entry| entry.get()?.as_ref())
    }

    /// Reads a frame's share of the levels, and says whether there were any left.
    pub(super) fn read_on(&mut self) -> bool {
        let (before, mut work) = (self.read, 0);
        while self.read < self.len() && work < ENTITIES_A_FRAME {
            work += ENTITIES_A_LEVEL + self.entry(self.read).map_or(0, |entry| entry.entities);
            self.read += 1;
        }
        self.read > before
    }

    pub(super) fn read_all(&mut self) {
        while self.read_on() {}
    }

    pub(super) fn tally(&self, level: usize) -> Option<Tally> {
        Some(*self.entry(level)?.tally.get_or_init(|| {
            let tally = |program| self.book.tally(self.place(level, &program), &program);
            self.library.program(level).map(tally).unwrap_or_default()
        }))
    }

    /// A level has one if a win comes with it.
    pub(super) fn par(&self, level: usize) -> Option<Par> {
        *self.entry(level)?.par.get_or_init(|| {
            let program = self.library.program(level).ok()?;
            Par::of(&self.library.demo(level, &Machine::new(&program))?, &program)
        })
    }

    /// Where a campaign goes on: at its first level that is playable and not won.
    pub(super) fn first_not_won(&self) -> Option<usize> {
        (0..self.len()).find(|&level| self.entry(level).is_some_and(|entry| !entry.record.won))
    }

    /// The nearest level in a direction that has compiled.
    pub(super) fn neighbour(&self, level: usize, direction: isize) -> Option<usize> {
        let onwards = std::iter::successors(Some(level), |it| it.checked_add_signed(direction));
        let mut levels = onwards.skip(1).take_while(|&level| level < self.len());
        levels.find(|&level| self.library.listing(level).rules.is_some())
    }

    /// Takes up what the book now says of a level, for every copy of it.
    pub(super) fn update(&mut self, place: Place, program: &Program) {
        let (record, tally) = (summary(self.book.record(place)), self.book.tally(place, program));
        let entries = self.entries.iter_mut().filter_map(|entry| entry.get_mut()?.as_mut());
        for entry in entries.filter(|entry| entry.identity == place.identity) {
            (entry.record, entry.tally) = (record.clone(), tally.into());
        }
    }

    /// The start of a level's name, or failing that its number.
    pub(super) fn name(&self, level: usize) -> String {
        let name = self.library.listing(level).name;
        if name.is_empty() { format!("Level {level}") } else { head(&name) }
    }

    pub(super) fn author(&self, level: usize) -> String {
        head(&self.library.listing(level).author)
    }

    /// The levels whose name, `#number`, game, author or category holds some words, in any case. Only
    /// the categories of the levels that have been read are searched.
    pub(super) fn search(&self, words: &str) -> Vec<usize> {
        let text = |level| {
            let game = self.library.listing(level).rules.map_or("", readout::game_name);
            let entry = self.has_read(level).then(|| self.entry(level)).flatten();
            let category = entry.map_or("", |entry| &entry.category);
            format!("{} #{level} {game} {} {category}", self.name(level), self.author(level))
        };
        let wanted = words.to_lowercase();
        let fits =
            |&level: &usize| wanted.is_empty() || text(level).to_lowercase().contains(&wanted);
        (0..self.len()).filter(fits).collect()
    }

    /// The levels won, and for each game the sum of the clean bests.
    pub(super) fn totals(&self) -> String {
        let mut parts = vec![self.progress()];
        for &rules in Rules::ALL {
            let own = self.known().filter(|entry| entry.rules == rules);
            let bests = own.filter_map(|entry| entry.record.clean.as_ref());
            let sums =
                bests.map(|bests| (bests.score.score, readout::length(rules, bests.time.ticks)));
            let sum = sums.reduce(|a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1)));
            parts.extend(sum.map(|(score, length)| readout::figures(rules, score, length)));
        }
        parts.join("  |  ")
    }

    /// How many levels there are, and how many of those that have been read are won.
    pub(super) fn progress(&self) -> String {
        match self.known().filter(|entry| entry.record.won).count() {
            0 => counted(self.len(), "level"),
            won => format!("{won} of {} won", self.len()),
        }
    }

    /// The whole episodes, in order. Of several levels with one number, the first counts.
    pub(super) fn episodes(&self) -> &[Episode] {
        self.episodes.get_or_init(|| {
            let mut found = BTreeMap::<u32, [Option<usize>; EPISODE_LEVELS]>::new();
            for level in 0..self.len() {
                let listing = self.library.listing(level);
                if let Some((number, place)) = place_in_episode(&listing.name)
                    && listing.rules == Some(Rules::Platform)
                {
                    found.entry(number).or_default()[place].get_or_insert(level);
                }
            }
            let whole = |(number, levels): (u32, [Option<usize>; EPISODE_LEVELS])| {
                let levels = Vec::from_iter(levels.into_iter().flatten()).try_into().ok()?;
                Some(Episode { number, levels, cell: (0, 0), record: OnceCell::new() })
            };
            let mut episodes = Vec::from_iter(found.into_iter().filter_map(whole));
            lay_out(&mut episodes);
            episodes
        })
    }

    pub(super) fn episode(&self, number: u32) -> Option<&Episode> {
        self.episodes().iter().find(|episode| episode.number == number)
    }

    /// What the book knows an episode by.
    pub(super) fn identities(&self, episode: &Episode) -> Vec<Identity> {
        episode.levels.iter().filter_map(|&level| Some(self.entry(level)?.identity)).collect()
    }

    pub(super) fn episode_record<'a>(&self, episode: &'a Episode) -> &'a EpisodeRecord {
        episode.record.get_or_init(|| self.book.episode(&self.identities(episode)))
    }

    /// The book has a new run of some episode.
    pub(super) fn forget_episode_records(&mut self) {
        self.episodes.get_mut().into_iter().flatten().for_each(|it| it.record = OnceCell::new());
    }
}

/// A few episodes are read in rows of five. N's own are laid out as in N, in ten columns that run
/// downwards, since they grow harder both ways. Each hundred has ten rows.
fn lay_out(episodes: &mut [Episode]) {
    let is_like_n = episodes.last().is_some_and(|last| last.number >= 50);
    let (mut hundred, mut top) = (episodes.first().map_or(0, |first| first.number / 100), 0);
    for (index, episode) in episodes.iter_mut().enumerate() {
        if std::mem::replace(&mut hundred, episode.number / 100) != hundred {
            top += 10;
        }
        let within = episode.number as usize % 100;
        episode.cell =
            if is_like_n { (within / 10, top + within % 10) } else { (index % 5, index / 5) };
    }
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
