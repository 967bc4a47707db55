//! Joins parts of several runs into one path, where they pass close in position and velocity. The
//! joins are not exact, so only a beam that follows the path can make a run of it.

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
const ALIKE: f64 = 1.0;

/// Of a run's ticks in one square, only so many are looked at. A run that stands still has very many.
const CROWD: usize = 48;

/// A run that is in the same state again after more than so many ticks has gone round a loop.
const LOOP: usize = 10;

/// No join is made within so many pixels of one that has failed.
const SHUNNED: f64 = 30.0;

/// The ticks that it is taken to cost to make up a difference of one pixel a tick.
const VELOCITY_COST: f32 = 7.0;

/// Costs are whole numbers, of which a tick has so many.
const TICK: f64 = 16.0;

/// A run's number, and a tick of it.
type Node = (usize, usize);

pub(super) struct Splice<'a> {
    /// Its path, velocities and presses are joined, and the rest is of the run that it ends with.
    pub(super) trace: Trace<'a>,
    /// The run that it starts with, and the tick at which it leaves that.
    pub(super) first: Node,
    /// Where the joins are.
    pub(super) joins: Vec<Vec2>,
}

/// The ticks at which a run can be joined, by place.
pub(super) struct Joints<'a> {
    trace: &'a Trace<'a>,
    /// For each square, the ticks at which the run is near it.
    squares: FxHashMap<(i32, i32), Vec<usize>>,
    velocity_cost: f64,
}

impl<'a> Joints<'a> {
    /// It has none near the `failed` joins of earlier splices.
    pub(super) fn new(trace: &'a Trace<'a>, failed: &[Vec2], random: &mut Random) -> Joints<'a> {
        let velocity_cost = random.around(VELOCITY_COST).into();
        let (mut joints, needed) = (
            Joints { trace, squares: FxHashMap::default(), velocity_cost },
            trace.needed_presses(),
        );
        for (tick, &at) in trace.path[..trace.path.len() - 1].iter().enumerate() {
            // A run that comes back to where it was, with nothing gained, has waited for something.
            let pressed_at = needed[..needed.partition_point(|press| press.tick <= tick)]
                .last()
                .map_or(0, |press| press.tick);
            let is_back = |(before, _)| before >= pressed_at && before + LOOP < tick;
            if joints.near(at, trace.velocities[tick]).any(is_back)
                || failed.iter().any(|&it| (it - at).length() < SHUNNED)
            {
                continue;
            }
            for (x, y) in [(-NEAR, -NEAR), (-NEAR, NEAR), (NEAR, -NEAR), (NEAR, NEAR)] {
                let ticks = joints.squares.entry(square(at + Vec2 { x, y })).or_default();
                ticks.extend((ticks.len() < CROWD).then_some(tick));
            }
        }
        joints
    }

    /// The ticks that a ninja could join, each with the ticks that the difference is likely to cost.
    /// That is at least what the run itself takes to change so much, or joins would gain by themselves.
    #[inline]
    pub(super) fn near(&self, at: Vec2, velocity: Vec2) -> impl Iterator<Item = (usize, f64)> {
        self.squares.get(&square(at)).into_iter().flatten().filter_map(move |&tick| {
            let own = self.trace.velocities[tick];
            let (offset, change) = (self.trace.path[tick] - at, own - velocity);
            let squared = |it: Vec2| it.x * it.x + it.y * it.y;
            (squared(offset) < NEAR * NEAR && squared(change) < ALIKE * ALIKE).then(|| {
                (
                    tick,
                    offset.length() / own.length().max(1.0) + self.velocity_cost * change.length(),
                )
            })
        })
    }
}

#[inline]
fn square(at: Vec2) -> (i32, i32) {
    ((at.x / (2.0 * NEAR)) as i32, (at.y / (2.0 * NEAR)) as i32)
}

impl<'a> Splice<'a> {
    /// The best path through some wins, unless that has no join.
    pub(super) fn best(
        traces: &[Trace<'a>],
        objective: Objective,
        failed: &[Vec2],
        random: &mut Random,
    ) -> Option<Splice<'a>> {
        let way = shortest_way(traces, objective, failed, random)?;
        let leaves = || way.windows(2).filter(|pair| pair[0].0 != pair[1].0).map(|pair| pair[0]);
        let joins = leaves().map(|(run, tick)| traces[run].path[tick]).collect();
        Some(Splice { first: leaves().next()?, joins, trace: joined(traces, &way) })
    }

    /// All of a run that does not win, and then a win from one of its ticks on.
    pub(super) fn of_shortcut(shortcut: Trace<'a>, win: Trace<'a>, tick: usize) -> Splice<'a> {
        let (end, rest) = (shortcut.path.len() - 1, tick + 1..win.path.len());
        let way: Vec<Node> =
            (0..=end).map(|tick| (0, tick)).chain(rest.map(|tick| (1, tick))).collect();
        Splice {
            first: (0, end),
            joins: vec![win.path[tick]],
            trace: joined(&[shortcut, win], &way),
        }
    }
}

fn joined<'a>(traces: &[Trace<'a>], way: &[Node]) -> Trace<'a> {
    let mut trace = traces[way[way.len() - 1].0].clone();
    trace.path = way.iter().map(|&(run, tick)| traces[run].path[tick]).collect();
    trace.velocities = way.iter().map(|&(run, tick)| traces[run].velocities[tick]).collect();
    trace.presses.clear();
    let presses: Vec<Vec<Press>> = traces.iter().map(Trace::needed_presses).collect();
    for (index, &(run, tick)) in way.iter().enumerate() {
        for press in presses[run].iter().filter(|press| press.tick == tick) {
            if trace.presses.iter().all(|earlier| earlier.switch != press.switch) {
                trace.presses.push(Press { tick: index, ..*press });
            }
        }
    }
    trace
}

/// Dijkstra's search. A step leads to a run's next tick, or to that of a run which is close and has
/// needed no switch or gold so far that this one lacks.
fn shortest_way(
    traces: &[Trace],
    objective: Objective,
    failed: &[Vec2],
    random: &mut Random,
) -> Option<Vec<Node>> {
    let join_cost = f64::from(random.around(0.5));
    let joints: Vec<Joints> =
        traces.iter().map(|trace| Joints::new(trace, failed, random)).collect();
    let held: Vec<Vec<Held>> = traces.iter().map(Held::by_tick).collect();
    let unseen = |trace: &Trace| vec![(u32::MAX, None::<Node>); trace.path.len()];
    // The cost of each node, and the node before it.
    let mut best: Vec<_> = traces.iter().map(unseen).collect();
    let mut queue: BinaryHeap<_> = (0..traces.len()).map(|run| Reverse((0, (run, 0)))).collect();
    while let Some(Reverse((cost, (run, tick)))) = queue.pop() {
        if cost > best[run][tick].0 || tick + 1 == traces[run].path.len() {
            continue;
        }
        let (at, velocity) = (traces[run].path[tick], traces[run].velocities[tick]);
        let others = (0..traces.len()).filter(|&other| other != run);
        let joins =
            others.flat_map(|other| joints[other].near(at, velocity).map(move |it| (other, it)));
        let joins = joins.filter(|&(other, (then, _))| held[run][tick].covers(&held[other][then]));
        let joins = joins.map(|(other, (then, ticks))| ((other, then + 1), join_cost + ticks));
        for (next, extra) in joins.chain([((run, tick + 1), 0.0)]) {
            let cost = cost + ((1.0 + extra) * TICK) as u32;
            if cost < best[next.0][next.1].0 {
                best[next.0][next.1] = (cost, Some((run, tick)));
                queue.push(Reverse((cost, next)));
            }
        }
    }

    let total = |&(run, tick): &Node| {
        let Trace { presses, switches, .. } = &traces[run];
        let pays =
            |it: &&Press| objective == Objective::Score && switches[it.switch].role == Role::Gold;
        let worth = presses.iter().filter(pays).count() as i64 * i64::from(GOLD_TICKS);
        i64::from(best[run][tick].0) - worth * TICK as i64
    };
    let end = traces.iter().map(|trace| trace.path.len() - 1).enumerate().min_by_key(total)?;
    let mut way: Vec<Node> =
        std::iter::successors(Some(end), |&(run, tick)| best[run][tick].1).collect();
    way.reverse();
    Some(way)
}

/// A set of switches. Beyond the first few hundred they share bits, and the beam finds that out.
#[derive(Clone, Copy, Default)]
struct Held([u64; 4]);

impl Held {
    /// What a run has needed by each of its ticks.
    fn by_tick(trace: &Trace) -> Vec<Held> {
        let (mut held, mut presses) =
            (Held::default(), trace.needed_presses().into_iter().peekable());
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

#[cfg(test)]
mod tests {
    use mapc_vm::Outcome;
    use mapc_vm::platform::Keys;

    use super::*;
    use crate::goal::{Goal, Terms};
    use crate::platform::Level;
    use crate::search::Search;

    #[test]
    fn the_start_of_one_run_is_joined_to_the_end_of_another() {
        let program =
            mapc_testing::compile(&mapc_testing::platform::level("|5^60,566!11^700,564,200,564"));
        let terms = Terms::new(&Goal::default(), &program).unwrap();
        let search = &mut Search::new(&program, &terms, u64::MAX, 0, &());
        let level = Level::new(search, &[], Objective::Time).unwrap();
        let resting = |from: usize, ticks: usize| {
            let (mut machine, mut run) = (level.start.clone(), Vec::new());
            while machine.outcome() == Outcome::Running {
                let keys = if (from..from + ticks).contains(&run.len()) {
                    Keys::NONE
                } else {
                    Keys::RIGHT
                };
                machine.tick(keys);
                run.push(keys);
            }
            run
        };
        let traces = [resting(100, 60), resting(30, 50)]
            .map(|run| Trace::new(&level, search, &run).unwrap());
        let splice = Splice::best(&traces, Objective::Time, &[], &mut search.random).unwrap();
        let (ticks, straight) = (splice.trace.path.len() - 1, resting(0, 0).len());
        assert!(ticks.abs_diff(straight) <= 2, "{ticks} against {straight}");
        assert_eq!((splice.first.0, splice.trace.presses.len()), (0, 1));
    }
}
