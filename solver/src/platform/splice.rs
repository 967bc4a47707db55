//! Joins the fastest parts of several runs into one path, where they pass close in position and
//! velocity. The joins are not exact, so only a beam that follows the path can make a run of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mapc_vm::platform::Vec2;
use rustc_hash::FxHashMap;

use super::switches::{GOLD_TICKS, Role};
use super::trace::{Press, Trace};
use crate::Objective;
use crate::random::Random;

/// Two runs can be joined if they are within so many pixels, and pixels a tick, of each other.
const NEAR: f64 = 8.0;
const ALIKE: f64 = 0.8;

/// Of the points in one square, only so many are looked at. A run that stands still has very many.
const CROWD: usize = 64;

/// Costs are whole numbers, of which a tick has so many.
const TICK: f64 = 16.0;

pub(super) struct Splice<'a> {
    /// Its path, velocities and presses are joined, and the rest is of the run that it ends with.
    pub(super) trace: Trace<'a>,
    /// The run that it starts with, and the tick at which it leaves that.
    pub(super) first: (usize, usize),
}

/// A run, and a tick of it.
type Node = (usize, usize);

/// The best path through the runs, unless that has no join. What a join costs is drawn at random.
pub(super) fn best<'a>(
    traces: &[Trace<'a>],
    objective: Objective,
    random: &mut Random,
) -> Option<Splice<'a>> {
    let presses: Vec<Vec<Press>> = traces.iter().map(Trace::needed_presses).collect();
    let way = shortest_way(traces, &presses, objective, random)?;
    let parts: Vec<&[Node]> = way.chunk_by(|a, b| (a.0, a.1 + 1) == *b).collect();
    let [first, .., last] = parts[..] else { return None };

    let mut trace = traces[last[0].0].clone();
    trace.path = way.iter().map(|&(run, tick)| traces[run].path[tick]).collect();
    trace.velocities = way.iter().map(|&(run, tick)| traces[run].velocities[tick]).collect();
    trace.presses.clear();
    for (index, &(run, tick)) in way.iter().enumerate() {
        for press in presses[run].iter().filter(|press| press.tick == tick) {
            if trace.presses.iter().all(|earlier| earlier.switch != press.switch) {
                trace.presses.push(Press { tick: index, ..*press });
            }
        }
    }
    Some(Splice { trace, first: first[first.len() - 1] })
}

/// Dijkstra's search. A step leads to a run's next tick, or to that of a run which is close and has
/// needed no switch or gold so far that this one lacks.
fn shortest_way(
    traces: &[Trace],
    presses: &[Vec<Press>],
    objective: Objective,
    random: &mut Random,
) -> Option<Vec<Node>> {
    let [join_cost, position_cost, velocity_cost] =
        [0.3, 0.3, 2.5].map(|it| f64::from(random.around(it)));
    let held: Vec<Vec<Held>> =
        traces.iter().zip(presses).map(|(it, presses)| Held::by_tick(it, presses)).collect();
    let square = |at: Vec2| ((at.x / NEAR) as i32, (at.y / NEAR) as i32);
    let mut squares = FxHashMap::<_, Vec<Node>>::default();
    for (run, trace) in traces.iter().enumerate() {
        for (tick, &at) in trace.path[..trace.path.len() - 1].iter().enumerate() {
            squares.entry(square(at)).or_default().push((run, tick));
        }
    }

    let mut parents: Vec<Vec<Option<Node>>> =
        traces.iter().map(|it| vec![None; it.path.len()]).collect();
    let mut costs: Vec<Vec<u32>> = traces.iter().map(|it| vec![u32::MAX; it.path.len()]).collect();

    let mut queue: BinaryHeap<_> = (0..traces.len()).map(|run| Reverse((0, (run, 0)))).collect();
    while let Some(Reverse((cost, (run, tick)))) = queue.pop() {
        if cost > costs[run][tick] || tick + 1 == traces[run].path.len() {
            continue;
        }
        let (at, velocity) = (traces[run].path[tick], traces[run].velocities[tick]);
        let (column, row) = square(at);
        let around = (-1..=1)
            .flat_map(|x| (-1..=1).map(move |y| (column.saturating_add(x), row.saturating_add(y))));
        let others = around
            .filter_map(|square| squares.get(&square))
            .flat_map(|nodes| nodes.iter().take(CROWD));
        let joins = others.filter_map(|&(other, then)| {
            let gap = (traces[other].path[then] - at).length();
            let unlikeness = (traces[other].velocities[then] - velocity).length();
            let can_join = other != run
                && gap < NEAR
                && unlikeness < ALIKE
                && held[run][tick].covers(&held[other][then]);
            can_join.then_some((
                (other, then + 1),
                1.0 + join_cost + position_cost * gap + velocity_cost * unlikeness,
            ))
        });
        for (next, ticks) in joins.chain([((run, tick + 1), 1.0)]) {
            let cost = cost + (ticks * TICK) as u32;
            if cost < costs[next.0][next.1] {
                (costs[next.0][next.1], parents[next.0][next.1]) = (cost, Some((run, tick)));
                queue.push(Reverse((cost, next)));
            }
        }
    }

    let ends = traces.iter().enumerate().map(|(run, trace)| (run, trace.path.len() - 1));
    let total = |&(run, tick): &Node| {
        let gold =
            presses[run].iter().filter(|it| traces[run].switches[it.switch].role == Role::Gold);
        let worth = if objective == Objective::Score {
            gold.count() as i64 * i64::from(GOLD_TICKS)
        } else {
            0
        };
        i64::from(costs[run][tick]) - worth * TICK as i64
    };
    let end = ends.min_by_key(total)?;
    let mut way: Vec<Node> =
        std::iter::successors(Some(end), |&(run, tick)| parents[run][tick]).collect();
    way.reverse();
    Some(way)
}

/// A set of switches. Beyond the first few hundred they share bits, and the beam finds that out.
#[derive(Clone, Copy, Default)]
struct Held([u64; 4]);

impl Held {
    /// What a run has pressed by each of its ticks.
    fn by_tick(trace: &Trace, presses: &[Press]) -> Vec<Held> {
        let (mut held, mut presses) = (Held::default(), presses.iter().peekable());
        let at = |tick| {
            while let Some(press) = presses.next_if(|press| press.tick <= tick) {
                held.0[press.switch / 64 % 4] |= 1 << (press.switch % 64);
            }
            held
        };
        (0..trace.path.len()).map(at).collect()
    }

    fn covers(&self, other: &Held) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| other & !own == 0)
    }
}
