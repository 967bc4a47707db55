//! The levels of a page, as the player asks for them.

use mapc_media::page::Listing;
use mapc_player::{Library, Saves, Tape};
use mapc_vm::{Machine, Pack, Program};
use serde::Deserialize;

use crate::Result;
use crate::storage::{SavedGame, Store};

pub(crate) struct Levels {
    pack: Pack,
    listings: Vec<Listing>,
    store: Option<Store>,
    pub(crate) runs: Vec<GivenRun>,
}

/// A run that a page lends to the player, to race against.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct GivenRun {
    pub(crate) level: usize,
    pub(crate) name: String,
    /// The text of an input file.
    pub(crate) input: String,
    /// Whether it is shown from the start. Otherwise it waits to be chosen.
    pub(crate) is_ghost: bool,
}

impl Levels {
    /// `listings` is JSON. Without it, the levels are those of the pack.
    pub(crate) fn new(pack: &[u8], listings: Option<&str>, store: Option<Store>) -> Result<Levels> {
        let pack = Pack::decode(pack)?;
        let listings = listings.map_or_else(|| Ok(listings_of(&pack)), serde_json::from_str)?;
        Ok(Levels { pack, listings, store, runs: Vec::new() })
    }

    /// The given runs of a level that can be read as its input.
    fn tapes(&self, level: usize, fresh: &Machine) -> impl Iterator<Item = (&GivenRun, Tape)> {
        let own = self.runs.iter().filter(move |run| run.level == level);
        own.filter_map(move |run| Some((run, tape_of(&run.input, fresh)?)))
    }
}

pub(crate) fn listings_of(pack: &Pack) -> Vec<Listing> {
    let name = |slot| pack.title(slot).map_or("", |(_, name, _)| name).to_owned();
    (0..pack.len()).map(|slot| Listing { name: name(slot), slot: Some(slot), demo: None }).collect()
}

fn tape_of(input: &str, fresh: &Machine) -> Option<Tape> {
    Some(Tape::parse(input, fresh, None).ok()?.tape)
}

impl Library for Levels {
    fn title(&self) -> String {
        Library::title(&self.pack)
    }

    fn len(&self) -> usize {
        self.listings.len()
    }

    fn listing(&self, level: usize) -> mapc_player::Listing {
        let Listing { name, slot, demo } = &self.listings[level];
        let mut listing = slot.map(|slot| self.pack.listing(slot)).unwrap_or_default();
        listing.name.clone_from(name);
        listing.has_demo = demo.is_some();
        listing
    }

    fn program(&self, level: usize) -> std::result::Result<Program, String> {
        let slot = self.listings.get(level).ok_or("there is no such level")?.slot;
        self.pack.program(slot.ok_or("this level has errors")?)
    }

    fn demo(&self, level: usize, fresh: &Machine) -> Option<Tape> {
        tape_of(self.listings[level].demo.as_ref()?, fresh)
    }

    fn ghosts(&self, level: usize, fresh: &Machine) -> Vec<(String, Tape)> {
        let ghosts = self.tapes(level, fresh).filter(|(run, _)| run.is_ghost);
        ghosts.map(|(run, tape)| (run.name.clone(), tape)).collect()
    }

    fn runs(&self, level: usize, fresh: &Machine) -> Vec<(String, Tape)> {
        self.tapes(level, fresh).map(|(run, tape)| (run.name.clone(), tape)).collect()
    }

    fn saves(&self, level: usize) -> Option<Box<dyn Saves>> {
        Some(Box::new(SavedGame::new(self.store.clone()?, &self.program(level).ok()?)))
    }
}
