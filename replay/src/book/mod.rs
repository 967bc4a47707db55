//! The book of runs: for each level, the best time, the best score and the work in progress. It is
//! kept from day to day in the host's storage, and adding a run never drops a better one.
//!
//! A level's records are named by its identity: `ID.json` has its bests, `ID.work.json` its slots
//! and edited runs, `ID.tally.json` its tries, and `ID.game.json` a dungeon's open game. An
//! episode's bests are in `HASH.episode.json`, by a hash of its levels' identities.

mod record;
mod storage;

use mapc_spec::{Identity, Program, Rules};
use xxhash_rust::xxh3::xxh3_128;

use crate::Win;
pub use record::{Beaten, Bests, Draft, EpisodeRecord, EpisodeRun, OpenGame, Record, Tally, Work};
pub use storage::Storage;
use storage::{Memory, read, update};

/// How many edited runs of a level are kept besides its slots. The oldest make room.
const EDITED_KEPT: usize = 20;

/// One player's runs of every level.
pub struct Book {
    storage: Box<dyn Storage>,
    is_lasting: bool,
}

/// Where the book keeps a level.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The level.
    pub identity: Identity,
    /// Where the first release kept it, if that is elsewhere.
    former: Option<Identity>,
}

impl Place {
    /// The place of a level.
    pub fn of(program: &Program) -> Place {
        let identity = Identity::of(program);
        let former = (program.rules() == Rules::Platform).then(|| Identity::with_looks(program));
        Place { identity, former: former.filter(|&former| former != identity) }
    }
}

impl From<Identity> for Place {
    fn from(identity: Identity) -> Place {
        Place { identity, former: None }
    }
}

/// What came of a win.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Added {
    /// The level's record, with the win.
    pub record: Record,
    /// The bests that it has beaten.
    pub beaten: Beaten,
    /// The name under which a damaged record was set aside.
    pub set_aside: Option<String>,
}

impl Book {
    /// With no storage, the book is kept in memory.
    pub fn new(storage: Option<Box<dyn Storage>>) -> Book {
        let is_lasting = storage.is_some();
        Book { storage: storage.unwrap_or_else(|| Box::new(Memory::default())), is_lasting }
    }

    /// Whether what is added outlives the program.
    pub fn is_lasting(&self) -> bool {
        self.is_lasting
    }

    /// A level's bests. A record that cannot be read counts as empty until the level is next won.
    pub fn record(&self, level: Place) -> Record {
        let mut record: Record = read(&*self.storage, &record_name(level.identity));
        record.merge(self.former_record(level));
        record
    }

    /// Marks a level as won, and keeps the win if it is a best.
    pub fn add(
        &mut self,
        level: Place,
        title: &str,
        win: Option<&Win>,
        is_assisted: bool,
    ) -> Result<Added, String> {
        let (former, mut beaten) = (self.former_record(level), Beaten::default());
        let name = record_name(level.identity);
        let (record, set_aside) =
            update(&mut *self.storage, &name, title, |record: &mut Record| {
                record.merge(former);
                record.won = true;
                beaten = win.map(|win| record.add(win, is_assisted)).unwrap_or_default();
            })?;
        Ok(Added { record, beaten, set_aside })
    }

    /// A level's tries, deaths and mark for all gold. Where none are stored, its bests tell what they can.
    pub fn tally(&self, level: Place, program: &Program) -> Tally {
        let stored: Option<Tally> = read(&*self.storage, &tally_name(level.identity));
        stored.unwrap_or_else(|| Tally::of_record(&self.record(level), program))
    }

    /// Adds to that tally. A win is counted before it is [added](Book::add).
    pub fn count(
        &mut self,
        level: Place,
        program: &Program,
        title: &str,
        more: Tally,
    ) -> Result<(), String> {
        let known = self.tally(level, program);
        let count = |tally: &mut Option<Tally>| tally.get_or_insert(known).add(more);
        update(&mut *self.storage, &tally_name(level.identity), title, count).map(drop)
    }

    /// The bests of the episode that has these levels, in this order.
    pub fn episode(&self, levels: &[Identity]) -> EpisodeRecord {
        read(&*self.storage, &episode_name(levels))
    }

    /// Keeps a run through all of an episode if it is the best of its kind, and gives the score to beat
    /// that there was before.
    pub fn add_episode(
        &mut self,
        levels: &[Identity],
        title: &str,
        run: &EpisodeRun,
        is_assisted: bool,
    ) -> Result<Option<u32>, String> {
        let mut before = None;
        update(&mut *self.storage, &episode_name(levels), title, |record: &mut EpisodeRecord| {
            let best = if is_assisted { &mut record.assisted } else { &mut record.clean };
            before = best.as_ref().map(|best| best.score);
            if before < Some(run.score) {
                *best = Some(run.clone());
            }
        })?;
        Ok(before)
    }

    /// A level's slots and edited runs.
    pub fn work(&self, level: Identity) -> Work {
        read(&*self.storage, &work_name(level))
    }

    /// Puts a run into a slot, in place of what was there.
    pub fn save_slot(
        &mut self,
        level: Identity,
        title: &str,
        slot: usize,
        draft: Draft,
    ) -> Result<(), String> {
        let save = |work: &mut Work| _ = work.slots.insert(slot, draft);
        update(&mut *self.storage, &work_name(level), title, save).map(drop)
    }

    /// Keeps an edited run in place of an `earlier` version of it, and says so. A run that the book
    /// has already replaces nothing, so going back through old runs costs none of them.
    pub fn keep_edited(
        &mut self,
        level: Identity,
        title: &str,
        draft: &Draft,
        earlier: Option<&Draft>,
    ) -> Result<bool, String> {
        let mut is_added = false;
        update(
            &mut *self.storage,
            &work_name(level),
            title,
            |Work { slots, edited }: &mut Work| {
                let mut others =
                    slots.values().chain(&*edited).filter(|&kept| Some(kept) != earlier);
                is_added =
                    !others.any(|kept| (&kept.input, kept.ticks) == (&draft.input, draft.ticks));
                if is_added {
                    edited.retain(|kept| Some(kept) != earlier);
                    edited.push(draft.clone());
                    edited.drain(..edited.len().saturating_sub(EDITED_KEPT));
                }
            },
        )?;
        Ok(is_added)
    }

    /// The game of a dungeon that was left open.
    pub fn open_game(&self, level: Identity) -> Option<OpenGame> {
        read(&*self.storage, &game_name(level))
    }

    /// Replaces that game, or forgets it.
    pub fn keep_open_game(
        &mut self,
        level: Identity,
        title: &str,
        game: Option<OpenGame>,
    ) -> Result<(), String> {
        update(&mut *self.storage, &game_name(level), title, |kept| *kept = game).map(drop)
    }

    fn former_record(&self, level: Place) -> Record {
        level.former.map(|former| read(&*self.storage, &record_name(former))).unwrap_or_default()
    }
}

fn record_name(level: Identity) -> String {
    format!("{level}.json")
}

fn tally_name(level: Identity) -> String {
    format!("{level}.tally.json")
}

fn episode_name(levels: &[Identity]) -> String {
    let identities: String = levels.iter().map(Identity::to_string).collect();
    format!("{:032x}.episode.json", xxh3_128(identities.as_bytes()))
}

fn work_name(level: Identity) -> String {
    format!("{level}.work.json")
}

fn game_name(level: Identity) -> String {
    format!("{level}.game.json")
}
