//! Which switches stand between the ninja and an exit, and how far away the next one is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mapc_vm::platform::{Platform, Vec2};
use rustc_hash::FxHashMap;

use crate::goal::Demand;
use crate::platform::lattice::{self, FAR, Field, NODES, Node};
use crate::platform::switches::{Role, Switch};
use crate::platform::trace::{Press, Trace};
use crate::platform::{Level, look};
use crate::random::Random;

/// What passing a locked door adds to a way, so that a short walk round it is preferred.
const DOOR_COST: u32 = 200;

/// The most switches that are put in order at once.
const LONGEST_PLAN: usize = 100;

/// Where to go with one set of switches pressed.
pub(in crate::platform) struct Targets {
    pub(in crate::platform) field: Field,
    /// The switches still to press; none if open space leads to no exit.
    pub(in crate::platform) remaining: Option<usize>,
    /// Those of the switches that are wanted, and the exit, with their places.
    stops: Vec<(Stop, Vec2)>,
}

/// Which switches are made targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::platform) enum Wanted {
    /// Those on the shortest way out.
    Needed,
    /// All that open something, in case gravity forbids that way.
    All,
}

/// A place that the ninja has to touch, with the index of its switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stop {
    Switch(usize),
    Exit(usize),
    /// The place that is to be reached.
    Place,
}

impl Targets {
    pub(in crate::platform) fn new(
        level: &Level,
        platform: &Platform,
        from: Vec2,
        wanted: Wanted,
    ) -> Targets {
        let switches = &level.switches.all;
        let mut stops: Vec<(Stop, Vec2)> = stops(level, platform).collect();
        let needed = Flood::new(switches, platform, &stops).way_out(level, from);
        let is_wanted = |stop: &Stop| match &needed {
            Some(needed) if wanted == Wanted::Needed => needed.contains(stop),
            _ => true,
        };
        let (mut targets, mut remaining) = (Vec::new(), 0);
        stops.retain(|(stop, _)| is_wanted(stop));
        let needs_switch = stops.iter().any(|(stop, _)| matches!(stop, Stop::Switch(_)));
        for &(stop, point) in &stops {
            match stop {
                Stop::Place if needs_switch && wanted == Wanted::Needed => continue,
                Stop::Switch(_) => remaining += 1,
                Stop::Exit(index) if !switches[index].is_open(platform) => continue,
                Stop::Exit(_) => {}
                Stop::Place => {}
            }
            targets.push(point);
        }
        let shut = switches.iter().filter(|it| it.is_shut(platform));
        Targets {
            field: level.lattice.field(&targets, shut),
            remaining: needed.map(|_| remaining),
            stops,
        }
    }

    /// An order in which to press the switches after a run, each about the nearest to the one
    /// before; and then the exit.
    pub(super) fn plan(
        &self,
        level: &Level,
        after: &Trace,
        random: &mut Random,
    ) -> (Vec<Press>, Vec2) {
        let (switches, tick) = (&level.switches.all, after.path.len());
        let is_shut = |it: &Switch| look(&after.end).is_some_and(|(end, _)| it.is_shut(end));
        let mut is_shut: Vec<bool> = switches.iter().map(is_shut).collect();
        let (mut stops, mut presses, mut at) =
            (self.stops.clone(), Vec::new(), after.last_position());
        while presses.len() < LONGEST_PLAN {
            let shut = switches.iter().zip(&is_shut).filter(|(_, is_shut)| **is_shut);
            let reach = level.lattice.reach(at, shut.map(|(switch, _)| switch));
            let cost = |&(stop, point): &(Stop, Vec2)| {
                let distance = reach.touching(point);
                let is_exit = !matches!(stop, Stop::Switch(_));
                (distance >= FAR, is_exit, distance as usize / 4 * (4 + random.below(4)))
            };
            let Some((_, next)) = stops.iter().map(cost).zip(0..).min() else { break };
            let stop;
            (stop, at) = stops.swap_remove(next);
            let Stop::Switch(switch) = stop else { break };
            presses.push(Press { switch, tick, position: at });
            is_shut[switch] = false;
        }
        (presses, at)
    }
}

/// The ends, and the switches that would still open something.
fn stops(level: &Level, platform: &Platform) -> impl Iterator<Item = (Stop, Vec2)> {
    let is_useful = |switch: &Switch| {
        let opens =
            switch.role == Role::Key || (switch.role == Role::Exit && level.reach.is_none());
        opens && switch.demand != Demand::Forbidden
    };
    let useful = level.switches.all.iter().enumerate().filter(move |(_, switch)| is_useful(switch));
    let stops = useful.flat_map(|(index, switch)| {
        let button = switch.position(platform).filter(|_| !switch.is_pressed(platform));
        let exit = switch.door.filter(|_| switch.role == Role::Exit);
        [button.map(|at| (Stop::Switch(index), at)), exit.map(|at| (Stop::Exit(index), at))]
    });
    stops.chain([level.reach.map(|(at, _)| (Stop::Place, at))]).flatten()
}

/// Dijkstra's search, in which a locked door gives way once its switch has been reached.
struct Flood<'a> {
    switches: &'a [Switch],
    platform: &'a Platform,
    gates: Vec<Gate>,
    stops_at: FxHashMap<Node, Vec<Stop>>,
    reached: FxHashMap<Stop, Node>,
}

#[derive(Clone, Copy, PartialEq)]
enum Gate {
    Open,
    Shut,
    /// By this switch.
    Locked(usize),
}

impl<'a> Flood<'a> {
    fn new(switches: &'a [Switch], platform: &'a Platform, stops: &[(Stop, Vec2)]) -> Flood<'a> {
        let mut gates = vec![Gate::Open; NODES];
        for (index, switch) in switches.iter().enumerate() {
            if switch.is_shut(platform) {
                for (place, node) in lattice::barrier(switch).enumerate() {
                    let is_lock = place == 0 && switch.role == Role::Key;
                    gates[node] = if is_lock { Gate::Locked(index) } else { Gate::Shut };
                }
            }
        }
        let mut stops_at = FxHashMap::<Node, Vec<Stop>>::default();
        for &(stop, point) in stops {
            lattice::within_touch(point)
                .for_each(|node| stops_at.entry(node).or_default().push(stop));
        }
        Flood { switches, platform, gates, stops_at, reached: FxHashMap::default() }
    }

    /// The stops of the nearest way out.
    fn way_out(mut self, level: &Level, from: Vec2) -> Option<Vec<Stop>> {
        let (mut distances, mut parents) = (vec![FAR; NODES], vec![None; NODES]);
        let mut queue = BinaryHeap::new();
        for node in lattice::corners(from).filter(|&node| self.gates[node] == Gate::Open) {
            distances[node] = 0;
            queue.push(Reverse((0, node)));
        }
        // The doors that were come to before their switches.
        let mut waiting = FxHashMap::<Stop, Node>::default();
        while let Some(Reverse((distance, node))) = queue.pop() {
            if distance > distances[node] {
                continue;
            }
            if let Gate::Locked(index) = self.gates[node]
                && !self.reached.contains_key(&Stop::Switch(index))
            {
                waiting.insert(Stop::Switch(index), node);
                continue;
            }
            for stop in self.stops_at.remove(&node).unwrap_or_default() {
                self.reached.entry(stop).or_insert(node);
                if let Some(door) = waiting.remove(&stop) {
                    distances[door] = distance;
                    queue.push(Reverse((distance, door)));
                }
                if let Some(ends) = self.ends_of_way_out(stop) {
                    return Some(self.with_their_keys(ends, &parents));
                }
            }
            for (next, cost) in level.lattice.steps_from(node) {
                let distance = match self.gates[next] {
                    Gate::Open => distance + cost,
                    Gate::Locked(_) => distance + cost + DOOR_COST,
                    Gate::Shut => continue,
                };
                if distance < distances[next] {
                    (distances[next], parents[next]) = (distance, Some(node));
                    queue.push(Reverse((distance, next)));
                }
            }
        }
        None
    }

    /// The exit that a stop belongs to and, unless it is pressed, its switch, if both are reached.
    fn ends_of_way_out(&self, stop: Stop) -> Option<Vec<Stop>> {
        let (Stop::Switch(index) | Stop::Exit(index)) = stop else { return Some(vec![stop]) };
        self.reached.get(&Stop::Exit(index))?;
        if self.switches[index].is_open(self.platform) {
            return Some(vec![Stop::Exit(index)]);
        }
        self.reached.get(&Stop::Switch(index))?;
        Some(vec![Stop::Exit(index), Stop::Switch(index)])
    }

    /// Adds the switches of the doors on the ways to the stops, and of those on the ways to them.
    fn with_their_keys(&self, mut stops: Vec<Stop>, parents: &[Option<Node>]) -> Vec<Stop> {
        let mut is_traced = vec![false; NODES];
        let mut next = 0;
        while let Some(stop) = stops.get(next) {
            let mut place = self.reached.get(stop).copied();
            while let Some(node) = place.filter(|&node| !is_traced[node]) {
                if let Gate::Locked(index) = self.gates[node] {
                    stops.push(Stop::Switch(index));
                }
                (is_traced[node], place) = (true, parents[node]);
            }
            next += 1;
        }
        stops
    }
}
