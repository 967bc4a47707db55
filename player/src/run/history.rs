//! What becomes of a tape, worked out ahead of the tick on show: checkpoints that make seeking
//! quick, the player's path, and split times.

use std::collections::{BTreeMap, BTreeSet};

use mapc_replay::{Tape, is_over};
use mapc_vm::dungeon::Room;
use mapc_vm::{Machine, View};

use super::splits::Split;
use crate::canvas::Point;
use crate::games::player;

/// Ticks between checkpoints, until they fill their memory. Then every other one is dropped.
const FIRST_INTERVAL: usize = 64;
const CHECKPOINT_BYTES: usize = 32 << 20;

/// Ticks whose positions are kept: nearly seven hours of N.
const LONGEST_PATH: usize = 1_000_000;

pub(crate) struct History {
    /// The state at the latest tick that has been worked out.
    frontier: Machine,
    /// The states at the multiples of `interval`.
    checkpoints: Vec<Machine>,
    interval: usize,
    /// The player's level point at each tick.
    path: Vec<Point>,
    splits: Vec<Split>,
    /// The tick at which each room of a dungeon was first entered.
    entered: BTreeMap<Room, usize>,
}

impl History {
    pub(super) fn new(fresh: &Machine) -> History {
        let mut history = History {
            frontier: fresh.clone(),
            checkpoints: Vec::new(),
            interval: FIRST_INTERVAL,
            path: Vec::new(),
            splits: Vec::new(),
            entered: BTreeMap::new(),
        };
        history.frontier.record_events(true);
        history.note_tick();
        history
    }

    pub(crate) fn frontier(&self) -> &Machine {
        &self.frontier
    }

    pub(crate) fn path(&self) -> &[Point] {
        &self.path
    }

    /// In the order of their ticks.
    pub(crate) fn splits(&self) -> &[Split] {
        &self.splits
    }

    /// The ticks that have been worked out.
    pub(super) fn len(&self) -> usize {
        self.frontier.ticks() as usize
    }

    /// Whether nothing is left to work out.
    pub(super) fn is_complete(&self, tape: &Tape) -> bool {
        self.len() >= tape.len() || is_over(&self.frontier)
    }

    /// Works the run out up to a tick, or until it is over.
    pub(super) fn extend(&mut self, tape: &Tape, until: usize) {
        for tick in self.len()..until {
            if is_over(&self.frontier) {
                break;
            }
            self.frontier.tick(tape.input(tick, &self.frontier));
            self.note_tick();
        }
    }

    /// Forgets what depends on the input of `tick` or of a later one.
    pub(super) fn forget_from(&mut self, tape: &Tape, tick: usize) {
        if tick < self.len() {
            self.frontier = self.state_at(tape, tick);
            self.checkpoints.truncate(tick / self.interval + 1);
            self.path.truncate(tick + 1);
            self.splits.retain(|split| split.tick <= tick);
            self.entered.retain(|_, first| *first <= tick);
        }
    }

    /// The state after a tick that has been worked out.
    pub(super) fn state_at(&self, tape: &Tape, tick: usize) -> Machine {
        let index = (tick / self.interval).min(self.checkpoints.len() - 1);
        let mut machine = self.checkpoints[index].clone();
        machine.record_events(true);
        for tick in index * self.interval..tick {
            machine.tick(tape.input(tick, &machine));
        }
        machine
    }

    pub(super) fn rooms_seen(&self, tick: usize) -> BTreeSet<Room> {
        self.entered.iter().filter(|(_, first)| **first <= tick).map(|(&room, _)| room).collect()
    }

    fn note_tick(&mut self) {
        let tick = self.len();
        if tick < LONGEST_PATH {
            self.path.push(player(&self.frontier));
        }
        if let View::Dungeon(dungeon) = self.frontier.view() {
            self.entered.entry(dungeon.room()).or_insert(tick);
        }
        self.splits.extend(Split::of_last_tick(&self.frontier));
        if tick.is_multiple_of(self.interval) {
            self.add_checkpoint();
        }
    }

    fn add_checkpoint(&mut self) {
        let mut checkpoint = self.frontier.clone();
        checkpoint.record_events(false);
        let is_full = self.checkpoints.len() * checkpoint.fork_size() > CHECKPOINT_BYTES;
        self.checkpoints.push(checkpoint);
        if is_full {
            self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
            self.interval *= 2;
        }
    }
}
