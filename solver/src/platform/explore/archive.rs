//! Go-Explore's archive: a layer for each set of switches, and their shares of the budget.
//!
//! Sets of switches are too many to treat alike. So layers are admitted slowly, and the budget goes
//! to those that have few switches to go and were the first of their sort.

use mapc_vm::Machine;
use mapc_vm::platform::{Platform, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layer::{Growth, Layer, Spot};
use super::targets::{Targets, Wanted};
use super::threats::Threats;
use crate::platform::trail::Trail;
use crate::platform::{Level, look};
use crate::random::Random;
use crate::search::Search;

/// The bytes for each entry besides its machine: its share of places and queues, generously.
const BOOKKEEPING: usize = 1024;

/// A layer's field of distances takes the memory of at most this many entries.
const ENTRIES_PER_FIELD: usize = 12;

/// What is left of the turns that a layer has been charged, when it breaks new ground.
const FORGIVENESS: f64 = 0.7;

/// How one attempt tells states apart, and where it leads them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tactics {
    pub(super) wanted: Wanted,
    /// Whether states differ by the nearest enemy too. That is slower, and needed for luring one.
    pub(super) tracks_enemies: bool,
}

pub(super) struct Archive<'a> {
    level: &'a Level,
    threats: &'a Threats,
    tactics: Tactics,
    contenders: Vec<Contender>,
    by_switches: FxHashMap<u64, usize>,
    /// How many layers one switch has led to, from those with so many switches to go.
    siblings: FxHashMap<(usize, u64), u32>,
    /// How many layers have so many switches to go.
    cousins: FxHashMap<usize, u32>,
    /// The cells that have been entered with so many switches to go.
    seen: FxHashSet<(usize, u32)>,
    /// How many more entries fit in memory.
    room: usize,
    turns: u64,
}

/// A layer, with its claim on the budget.
struct Contender {
    layer: Layer,
    switches: u64,
    /// The switches to go; more than the level has, if it seems to be a dead end.
    remaining: usize,
    handicap: f64,
    turns: f64,
}

/// Where a state belongs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Filed {
    pub(super) layer: usize,
    pub(super) is_new_place: bool,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct Front {
    /// None if open space leads to no exit.
    remaining: Option<usize>,
    distance: u32,
    position: Vec2,
}

impl<'a> Archive<'a> {
    /// An archive of the start alone.
    pub(super) fn new(
        level: &'a Level,
        threats: &'a Threats,
        search: &mut Search,
        tactics: Tactics,
    ) -> Archive<'a> {
        let (contenders, by_switches, siblings, cousins, seen) = Default::default();
        let (room, turns) = (search.room_for_forks(BOOKKEEPING), 0);
        let mut archive = Archive {
            level,
            threats,
            tactics,
            contenders,
            by_switches,
            siblings,
            cousins,
            seen,
            room,
            turns,
        };
        archive.offer(&level.start, 0, &mut search.random, Trail::default);
        archive
    }

    pub(super) fn layer(&mut self, index: usize) -> &mut Layer {
        &mut self.contenders[index].layer
    }

    /// How many cells have been entered, each counted again with fewer or more switches to go.
    pub(super) fn ground(&self) -> usize {
        self.seen.len()
    }

    /// The layer whose turn it is, unless the memory is full.
    pub(super) fn next_layer(&mut self) -> Option<usize> {
        let fewest =
            self.contenders.iter().map(|it| it.remaining).min().filter(|_| self.room > 0)?;
        let cost = |it: &Contender| {
            let behind = (1 + it.remaining - fewest) as f64;
            (it.turns + 1.0) * it.handicap * behind * behind.sqrt()
        };
        let costs = self.contenders.iter().map(cost).enumerate();
        let (index, _) = costs.min_by(|a, b| a.1.total_cmp(&b.1))?;
        self.contenders[index].turns += 1.0;
        self.turns += 1;
        Some(index)
    }

    /// Offers a state that came from the layer `from`. None if its own layer is not admitted.
    pub(super) fn offer(
        &mut self,
        machine: &Machine,
        from: usize,
        random: &mut Random,
        trail: impl FnOnce() -> Trail,
    ) -> Option<Filed> {
        let (platform, ninja) = look(machine).filter(|_| self.room > 0)?;
        let switches = self.level.switches.key(platform);
        let index = match self.by_switches.get(&switches) {
            Some(&index) => index,
            None => self.admit(switches, from, platform, ninja.position)?,
        };
        let threat =
            self.tactics.tracks_enemies.then(|| self.threats.key(platform, ninja.position));
        let contender = &mut self.contenders[index];
        let growth = contender.layer.offer((machine, &ninja), threat.unwrap_or(0), random, trail);
        self.room = self.room.saturating_sub(usize::from(growth != Growth::Nothing));
        let is_new_place = growth == Growth::Place;
        if is_new_place && self.seen.insert((contender.remaining, Spot::of(&ninja).cell)) {
            contender.turns *= FORGIVENESS;
        }
        Some(Filed { layer: index, is_new_place })
    }

    /// Adds a layer, unless it has too many siblings for the search so far.
    fn admit(
        &mut self,
        switches: u64,
        from: usize,
        platform: &Platform,
        at: Vec2,
    ) -> Option<usize> {
        let birth = self.contenders.get(from).map(|it| (it.remaining, it.switches ^ switches));
        let siblings = self.siblings.entry(birth.unwrap_or_default()).or_default();
        if f64::from(*siblings) > 2.0 + 0.3 * (self.turns as f64).sqrt() {
            return None;
        }
        *siblings += 1;
        let targets = Targets::new(self.level, platform, at, self.tactics.wanted);
        let remaining = targets.remaining.unwrap_or(self.level.switches.all.len() + 4);
        let cousins = self.cousins.entry(remaining).or_default();
        *cousins += 1;
        let handicap = f64::from(*siblings) * f64::from(*cousins).sqrt();

        let (index, layer) = (self.contenders.len(), Layer::new(targets));
        self.contenders.push(Contender { layer, switches, remaining, handicap, turns: 0.0 });
        self.by_switches.insert(switches, index);
        self.room = self.room.saturating_sub(ENTRIES_PER_FIELD);
        Some(index)
    }

    /// The state that has come furthest.
    pub(super) fn foremost(&self) -> Option<(Front, Trail)> {
        let fronts = self.contenders.iter().filter_map(|Contender { layer, .. }| {
            let (distance, entry) = layer.foremost()?;
            let position = look(&entry.machine)?.1.position;
            Some((Front { remaining: layer.targets.remaining, distance, position }, entry.trail))
        });
        fronts.min_by_key(|(front, _)| front.rank())
    }
}

impl Front {
    /// Less is further.
    pub(super) fn rank(&self) -> (usize, u32) {
        (self.remaining.unwrap_or(usize::MAX), self.distance)
    }

    pub(super) fn describe(&self, level: &Level) -> String {
        let Vec2 { x, y } = self.position;
        let state = match (self.remaining, level.reach) {
            (None, None) => {
                return "walls or doors seem to bar the way to the exit or its switch".into();
            }
            (None, Some(_)) => return "walls or doors seem to bar the way there".into(),
            (Some(0), None) => "with the exit open".into(),
            (Some(0), Some((at, _))) => {
                format!("{:.0} pixels from there", (at - self.position).length())
            }
            (Some(1), _) => "with 1 switch to go".into(),
            (Some(count), _) => format!("with {count} switches to go"),
        };
        format!("got as far as ({x:.0}, {y:.0}), {state}")
    }
}
