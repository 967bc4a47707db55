//! A level in play, and how it stands with a goal. This alone decides whether a goal is met.

use mapc_media::listed;
use mapc_vm::cave::{Cave, Position, SIDE};
use mapc_vm::platform::{Phase, Platform, Vec2};
use mapc_vm::{EventKind, Input, Machine, Outcome, Program, View};

use crate::cave::KEYS;
use crate::goal::{Demand, Item, ItemKind, Point, Terms, cell, written};
use crate::random::mix;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Running,
    Met,
    /// No later input can meet the goal.
    Failed,
}

pub(crate) struct Play {
    pub(crate) machine: Machine,
    watched: Vec<Watched>,
    reach: Option<(Point, f64)>,
    /// How many required items are not touched yet.
    pub(crate) to_go: u32,
    /// Whether a forbidden item has been touched, or a required one destroyed.
    pub(crate) is_spoilt: bool,
}

/// An item, and what has become of it.
#[derive(Clone, Copy)]
struct Watched {
    item: Item,
    demand: Demand,
    fate: Fate,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// With the cell where it is now, in a cave.
    Untouched(Position),
    /// By so many ticks.
    Touched(u32),
    Destroyed,
}

impl Play {
    /// A fresh machine, on which every item is watched.
    pub(crate) fn new(program: &Program, terms: &Terms) -> Play {
        Play::watching(program, terms, |_| true)
    }

    /// The same for a search, which watches only the items that the goal names.
    pub(crate) fn for_search(program: &Program, terms: &Terms) -> Play {
        Play::watching(program, terms, |demand| demand != Demand::Free)
    }

    fn watching(program: &Program, terms: &Terms, is_watched: fn(Demand) -> bool) -> Play {
        let watch = |&(item, demand): &(Item, Demand)| {
            is_watched(demand).then(|| Watched {
                item,
                demand,
                fate: Fate::Untouched(cell(item.at)),
            })
        };
        let watched: Vec<_> = terms.items.iter().filter_map(watch).collect();
        let mut machine = Machine::new(program);
        machine.record_events(!watched.is_empty() && matches!(machine.view(), View::Cave(_)));
        let to_go = terms.with(Demand::Required).count() as u32;
        Play { machine, watched, reach: terms.reach, to_go, is_spoilt: false }
    }

    #[inline]
    pub(crate) fn tick(&mut self, input: Input) {
        if self.watched.is_empty() {
            return self.machine.tick(input);
        }
        let counts = |machine: &Machine| match machine.view() {
            View::Platform(platform) => Some((platform.gold(), platform.switches())),
            _ => None,
        };
        let before = counts(&self.machine);
        self.machine.tick(input);
        let touched = Fate::Touched(self.machine.ticks());
        match self.machine.view() {
            View::Platform(platform) if counts(&self.machine) != before => {
                let untouched = self.watched.iter_mut().filter(|it| !it.is_touched());
                untouched
                    .filter(|it| is_touched(platform, &it.item))
                    .for_each(|it| it.fate = touched);
            }
            View::Cave(cave) => {
                let events = self.machine.events().iter();
                let taken = events.filter(|event| event.kind == EventKind::Collected);
                let taken = taken.map(|event| cell([event.y, event.x])).next();
                for it in &mut self.watched {
                    it.fate = match it.fate {
                        Fate::Untouched(at) if taken == Some(at) => touched,
                        Fate::Untouched(at) => {
                            follow(cave, it.item.kind, at).map_or(Fate::Destroyed, Fate::Untouched)
                        }
                        fate => fate,
                    };
                }
            }
            _ => return,
        }
        self.to_go = self.missed().count() as u32;
        self.is_spoilt = self.watched.iter().any(|it| match it.demand {
            Demand::Required => it.fate == Fate::Destroyed,
            Demand::Forbidden => it.is_touched(),
            Demand::Free => false,
        });
    }

    #[inline]
    pub(crate) fn status(&self) -> Status {
        let (outcome, is_spoilt) = (self.machine.outcome(), self.is_spoilt);
        let has_arrived = match self.reach {
            Some(_) => matches!(outcome, Outcome::Running | Outcome::Won) && self.is_within_reach(),
            None => outcome == Outcome::Won,
        };
        if !is_spoilt && has_arrived && self.to_go == 0 {
            Status::Met
        } else if !is_spoilt && outcome == Outcome::Running {
            Status::Running
        } else {
            Status::Failed
        }
    }

    /// A run has at least one tick, so that it can be written down.
    fn is_within_reach(&self) -> bool {
        let Some((at, radius)) = self.reach.filter(|_| self.machine.ticks() > 0) else {
            return false;
        };
        match self.machine.view() {
            View::Cave(cave) => cave.player() == cell(at),
            View::Platform(platform) => platform.ninja().is_some_and(|ninja| {
                (ninja.position - Vec2 { x: at[0], y: at[1] }).length() <= radius
            }),
            _ => false,
        }
    }

    /// The required items that are not touched yet.
    pub(crate) fn missed(&self) -> impl Iterator<Item = &Item> {
        let missed =
            self.watched.iter().filter(|it| it.demand == Demand::Required && !it.is_touched());
        missed.map(|it| &it.item)
    }

    /// How much of the watched gold is taken, and how much there is.
    pub(crate) fn gold(&self) -> (u32, u32) {
        let gold = self.watched.iter().filter(|it| it.item.kind.is_gold());
        gold.fold((0, 0), |(taken, total), it| (taken + u32::from(it.is_touched()), total + 1))
    }

    /// The tick of each watched switch or key that is touched, in order.
    pub(crate) fn splits(&self) -> Vec<u32> {
        let split = |it: &Watched| match it.fate {
            Fate::Touched(tick) if !it.item.kind.is_gold() => Some(tick),
            _ => None,
        };
        let mut splits: Vec<u32> = self.watched.iter().filter_map(split).collect();
        splits.sort_unstable();
        splits
    }

    /// The indices of the same switches or keys.
    pub(crate) fn switches(&self) -> Vec<usize> {
        let touched = self.watched.iter().filter(|it| it.is_touched() && !it.item.kind.is_gold());
        touched.map(|it| it.item.index).collect()
    }

    /// A hash of the state, with what has become of the watched items but not when.
    pub(crate) fn state_key(&self) -> u128 {
        let number = |it: &Watched| match it.fate {
            Fate::Untouched(Position { row, column }) => (row * SIDE + column) as u64,
            Fate::Touched(_) => u64::MAX,
            Fate::Destroyed => u64::MAX - 1,
        };
        let fates = self.watched.iter().fold(0, |key, it| mix(key ^ number(it)));
        self.machine.state_key_128() ^ u128::from(fates)
    }

    /// The bytes that a clone takes, as on a 64-bit host.
    pub(crate) fn fork_size(&self) -> usize {
        self.machine.fork_size() + 64 * self.watched.len()
    }

    /// What it has done against the goal's items or left undone, if anything.
    pub(crate) fn shortfall(&self, terms: &Terms) -> Option<String> {
        let forbidden =
            self.watched.iter().find(|it| it.demand == Demand::Forbidden && it.is_touched());
        if let Some(Watched { item, .. }) = forbidden {
            return Some(format!("it touches {item}"));
        }
        let is_rest = |item: &&Item| terms.all_gold && item.kind.is_gold();
        let (gold, others): (Vec<&Item>, Vec<&Item>) = self.missed().partition(is_rest);
        let mut clauses = Vec::new();
        if terms.all_gold {
            let (taken, total) = self.gold();
            let rest = listed(gold.iter().map(|item| written(item.at)).collect());
            let rest = rest.map_or(String::new(), |rest| format!("; the rest is at {rest}"));
            clauses.push(format!("{taken} of {total} gold{rest}"));
        }
        let others = listed(others.iter().map(|item| item.to_string()).collect());
        clauses.extend(others.map(|others| format!("it lacks {others}")));
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }
}

impl Watched {
    #[inline]
    fn is_touched(&self) -> bool {
        matches!(self.fate, Fate::Touched(_))
    }
}

/// Whether an item of an N level has been touched.
#[inline]
fn is_touched(platform: &Platform, item: &Item) -> bool {
    platform.phase(item.index) == Some(touched_phase(item.kind))
}

/// The phase that an item of an N level has once it is touched.
#[inline]
fn touched_phase(kind: ItemKind) -> Phase {
    match kind {
        ItemKind::Gold => Phase::Gone,
        ItemKind::TrapSwitch => Phase::Closed,
        _ => Phase::Open,
    }
}

/// Where the gem or key is that was at `before` a tick ago, unless a blast has taken it.
fn follow(cave: &Cave, kind: ItemKind, before: Position) -> Option<Position> {
    if kind == ItemKind::Key {
        return KEYS.contains(&cave.tile(before)).then_some(before);
    }
    let Position { row, column } = before;
    let moves =
        [(row, column), (row + 1, column), (row, column + 1), (row, column.saturating_sub(1))];
    let is_it = |&now: &Position| cave.tile(now).points() > 0 && cave.origin(now) == before;
    // Another piece may share its cell, and hide it.
    let is_hidden = || {
        cave.pieces()
            .any(|it| it.position == before && it.tile.points() > 0 && it.tile != cave.tile(before))
    };
    let shown = moves.into_iter().map(|(row, column)| Position { row, column }).find(is_it);
    shown.or_else(|| is_hidden().then_some(before))
}

impl Clone for Play {
    fn clone(&self) -> Play {
        Play { machine: self.machine.clone(), watched: self.watched.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Play) {
        self.machine.clone_from(&source.machine);
        self.watched.clone_from(&source.watched);
        (self.reach, self.to_go, self.is_spoilt) = (source.reach, source.to_go, source.is_spoilt);
    }
}
