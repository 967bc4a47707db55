//! The states that are kept for one set of switches: for each place, a few that differ in how the
//! ninja moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mapc_vm::Machine;
use mapc_vm::platform::{Cell, Mode, NinjaView};
use rustc_hash::FxHashMap;

use super::targets::Targets;
use crate::platform::trail::Trail;
use crate::random::Random;

/// Each return to an entry counts against it as this many ticks off its clock. So one that leads
/// nowhere gives way to another, which meets the enemies at a different moment.
const WEAR: u32 = 20;

/// The most entries in a place. It starts with few, and gains room as it is returned to.
const MOST_ENTRIES: usize = 64;

/// What a turn adds to a place's rank in each queue: half a cell of distance, and one try.
const RANK_STEPS: [u32; 2] = [12, 1];

/// How often, in a hundred, the second queue chooses.
const CURIOSITY: usize = 70;

pub(super) struct Layer {
    pub(super) targets: Targets,
    places: Vec<Place>,
    /// By cell and threat.
    index: FxHashMap<(u32, u32), usize>,
    /// The places by nearness to the goal, and by how little they have been tried. An item is a
    /// rank, the distance to break a tie, and the place.
    queues: [BinaryHeap<Reverse<(u32, u32, usize)>>; 2],
}

/// The entries with the ninja in one cell and, if enemies are tracked, with one threat near it.
struct Place {
    entries: Vec<Entry>,
    distance: u32,
    turns: usize,
}

/// A state that is kept.
pub(super) struct Entry {
    pub(super) machine: Machine,
    pub(super) trail: Trail,
    pose: u32,
    returns: u32,
}

/// Where the ninja is and how it moves, coarsely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub(super) cell: u32,
    /// Its velocity, what it touches, and its quarter of the cell.
    pose: u32,
}

/// What an offer has added. A state that replaces another adds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Growth {
    Nothing,
    Entry,
    Place,
}

impl Spot {
    #[inline]
    pub(super) fn of(ninja: &NinjaView) -> Spot {
        let (at, velocity) = (ninja.position, ninja.velocity);
        // One of 15 bands, of which the middle one is centred on 0.
        let band = |value: f64, width: f64| ((value / width + 7.5) as u32).min(14);
        let cell = match Cell::at(at) {
            Some(cell) => cell.index() as u32,
            // The ninja may come back from outside the grid, so there are coarse cells there too.
            None => 1024 | band(at.x - 400.0, 96.0) << 4 | band(at.y - 300.0, 96.0),
        };
        let contact = match (ninja.floor, ninja.mode, ninja.wall) {
            (Some(_), ..) => 0,
            (_, Mode::Jumping, _) => 1,
            (.., Some(_)) => 2,
            _ => 3,
        };
        let half = |value: f64| (value / 12.0) as u32 & 1;
        let speed = band(velocity.x, 1.5) << 4 | band(velocity.y, 1.5);
        Spot { cell, pose: speed << 4 | contact << 2 | half(at.x) << 1 | half(at.y) }
    }
}

impl Layer {
    pub(super) fn new(targets: Targets) -> Layer {
        let (places, index, queues) = Default::default();
        Layer { targets, places, index, queues }
    }

    /// Keeps a state if there is room for it, or if it has more time left than one that is kept.
    pub(super) fn offer(
        &mut self,
        (machine, ninja): (&Machine, &NinjaView),
        threat: u32,
        random: &mut Random,
        trail: impl FnOnce() -> Trail,
    ) -> Growth {
        let Spot { cell, pose } = Spot::of(ninja);
        let index = *self.index.entry((cell, threat)).or_insert_with(|| {
            let (index, distance) = (self.places.len(), self.targets.field.at(ninja.position));
            self.places.push(Place { entries: Vec::new(), distance, turns: 0 });
            self.queues[0].push(Reverse((distance, distance, index)));
            self.queues[1].push(Reverse((0, distance, index)));
            index
        });
        let Place { entries, turns, .. } = &mut self.places[index];
        // Threats split a cell into many places, so each of those starts smaller.
        let room = MOST_ENTRIES.min(if threat == 0 { 6 } else { 2 } + *turns / 4);
        let (rival, margin) = match entries.iter().position(|entry| entry.pose == pose) {
            Some(twin) => (twin, 0),
            None if entries.len() >= room => (random.below(entries.len()), WEAR),
            None => {
                let machine = machine.clone();
                entries.push(Entry { machine, trail: trail(), pose, returns: 0 });
                return if entries.len() == 1 { Growth::Place } else { Growth::Entry };
            }
        };
        let entry = &mut entries[rival];
        let worth = i64::from(entry.machine.score()) - i64::from(entry.returns) * i64::from(WEAR);
        if i64::from(machine.score()) > worth + i64::from(margin) {
            entry.machine.clone_from(machine);
            (entry.trail, entry.pose, entry.returns) = (trail(), pose, 0);
        }
        Growth::Nothing
    }

    /// The entry to return to next.
    pub(super) fn choose(&mut self, random: &mut Random) -> Option<&Entry> {
        let queue = usize::from(random.below(100) < CURIOSITY);
        let mut first = self.queues[queue].peek_mut()?;
        let Reverse((rank, _, index)) = &mut *first;
        *rank = rank.saturating_add(RANK_STEPS[queue]);
        let Place { entries, turns, .. } = &mut self.places[*index];
        *turns += 1;
        let draws = [(); 2].map(|()| random.below(entries.len()));
        let freshness =
            |&draw: &usize| (entries[draw].returns, Reverse(entries[draw].machine.score()));
        let fresher = draws.into_iter().min_by_key(freshness)?;
        let entry = &mut entries[fresher];
        entry.returns = entry.returns.saturating_add(1);
        Some(entry)
    }

    /// The least distance of any place, and the entry there that has most time left.
    pub(super) fn foremost(&self) -> Option<(u32, &Entry)> {
        let place = self.places.iter().min_by_key(|place| place.distance)?;
        Some((place.distance, place.entries.iter().max_by_key(|entry| entry.machine.score())?))
    }
}
