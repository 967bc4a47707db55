//! A beam search: runs advance in step along a known course, and those in front go on.

use std::mem::take;

use mapc_vm::platform::{Keys, Mode, NinjaView};
use mapc_vm::{Input, Machine, Outcome};
use rustc_hash::FxHashMap;

use super::course::{Course, Progress};
use super::stage::Spot;
use super::trail::{Trail, Trails};
use super::{Level, WAYS, can_jump, look, with_jump};
use crate::solve::random::Random;
use crate::solve::search::{Search, Spent};

/// About how many moves each runner tries.
const BRANCHING: u64 = 4;

/// The ticks between two selections. They vary, so that any tick can be the one to turn at.
const SHORTEST_STRIDE: usize = 3;
const LONGEST_STRIDE: usize = 6;

/// The races that shorten a win: the part of the ticks that each may take, and the cost of leaving
/// the path. The first only drops the dawdling, and the second looks for other ways.
const HEATS: [(u64, u16); 4] = [(16, 3), (12, 1), (6, 2), (1, 2)];

/// Width gains less and less, so shortening takes on a runner only for each so many of its ticks.
const TICKS_PER_RUNNER: u64 = 16_000;

// What counts against a candidate, in pixels: each better one in its very spot; better ones in its
// cell, if they were a whole beam; and each tick for which a whole beam has stayed in that cell.
const TWIN_COST: usize = 60;
const CROWD_COST: usize = 400;
const LINGER_COST: usize = 5;

/// Races along a win again and again, each time with more runners and along the best so far.
pub(super) fn shorten(level: &Level, search: &mut Search, win: &mut Vec<Input>) {
    let share = search.left();
    for (part, detour) in HEATS {
        let Ok(course) = Course::new(level, search, win, detour) else { return };
        let widest =
            (share / TICKS_PER_RUNNER).max(32).saturating_mul(BRANCHING * win.len() as u64);
        let mut race =
            Race::new(&course, win, search, (share / part).min(widest).min(search.left()));
        let mut trails = Trails::default();
        *win = loop {
            match race.stride(search, &mut trails) {
                Ok(Stride::Running) => {}
                Ok(Stride::Won(trail)) => break trails.inputs(trail),
                Ok(Stride::Over) | Err(Spent) => break win.clone(),
            }
        };
    }
}

pub(super) struct Race<'a> {
    course: &'a Course<'a>,
    /// The rest of the run that the course was made from.
    pace: &'a [Input],
    /// Plays that run. It is never dropped, so the race gets past whatever that run got past.
    pacer: Runner,
    width: usize,
    /// The best first.
    beam: Vec<Runner>,
    /// The ticks that runners have spent in each cell of each leg.
    lingering: FxHashMap<(usize, u32), usize>,
    /// Machines whose memory can be used again.
    spare: Vec<Fork>,
}

pub(super) enum Stride {
    Running,
    /// In fewer ticks than the pacer has.
    Won(Trail),
    Over,
}

/// Boxed, so that sorting and passing it on do not copy it.
type Fork = Box<Machine>;

struct Runner {
    machine: Fork,
    trail: Trail,
    progress: Progress,
}

/// A runner after a move, which may or may not be selected.
struct Candidate {
    runner: Runner,
    /// The move's keys, which are not on the runner's trail yet.
    keys: [Keys; LONGEST_STRIDE],
    spot: Spot,
    rank: i64,
}

/// What a runner does for one stride.
#[derive(Clone, Copy)]
struct Move {
    way: Keys,
    jump: Jump,
}

#[derive(Clone, Copy, PartialEq)]
enum Jump {
    Never,
    /// Keeps a jump going, or starts one as soon as it can.
    Eager,
    /// Lets go for a tick first.
    Anew,
}

impl<'a> Race<'a> {
    /// A race that takes about `ticks` if it lasts as long as `pace`.
    pub(super) fn new(
        course: &'a Course,
        pace: &'a [Input],
        search: &Search,
        ticks: u64,
    ) -> Race<'a> {
        let width = ticks / (BRANCHING * pace.len().max(1) as u64);
        let width = width.min(search.room_for_forks(0) as u64 / 32).max(1) as usize;
        let machine = Box::new(search.start().clone());
        let pacer = Runner { machine, trail: Trail::default(), progress: Progress::default() };
        let (beam, lingering, spare) = Default::default();
        Race { course, pace, pacer, width, beam, lingering, spare }
    }

    pub(super) fn runners(&self) -> impl Iterator<Item = (&Machine, Trail)> {
        self.beam.iter().map(|runner| (&*runner.machine, runner.trail))
    }

    /// Whether a runner is within a cell of the course's end.
    pub(super) fn has_arrived(&self) -> bool {
        self.beam.iter().any(|Runner { machine, progress, .. }| {
            look(machine).is_some_and(|(_, ninja)| self.course.distance(*progress, &ninja) < 24)
        })
    }

    /// Lets each runner try its moves for a few ticks, and keeps the best.
    pub(super) fn stride(
        &mut self,
        search: &mut Search,
        trails: &mut Trails,
    ) -> Result<Stride, Spent> {
        let ticks = SHORTEST_STRIDE + search.random.below(LONGEST_STRIDE - SHORTEST_STRIDE + 1);
        let ticks = ticks.min(self.pace.len().saturating_sub(1));
        if ticks == 0 || trails.is_full() {
            return Ok(Stride::Over);
        }
        let mut runners = take(&mut self.beam);
        runners.push(self.pacer.fork(&mut self.spare));
        let mut candidates = Vec::with_capacity(runners.len() * BRANCHING as usize);
        for runner in runners {
            let Some((_, ninja)) = look(&runner.machine) else { continue };
            let mut moves = moves(&ninja, &mut search.random);
            // One move is played on the machine itself, which saves a fork.
            let last = moves.next();
            for other in moves {
                let fork = runner.fork(&mut self.spare);
                candidates.push(self.play(search, fork, other, ticks)?);
            }
            if let Some(last) = last {
                candidates.push(self.play(search, runner, last, ticks)?);
            }
        }

        let winners = candidates.iter().filter(|it| it.runner.machine.outcome() == Outcome::Won);
        if let Some(Candidate { runner, keys, .. }) =
            winners.min_by_key(|it| it.runner.machine.ticks())
        {
            let played = (runner.machine.ticks() - self.pacer.machine.ticks()) as usize;
            return Ok(Stride::Won(trails.extend(runner.trail, &keys[..played])));
        }
        self.advance_pacer(search, trails, ticks)?;
        self.select(candidates, trails, ticks);
        Ok(Stride::Running)
    }

    fn play(
        &self,
        search: &mut Search,
        mut runner: Runner,
        step: Move,
        ticks: usize,
    ) -> Result<Candidate, Spent> {
        let mut keys = [Keys::NONE; LONGEST_STRIDE];
        for (tick, keys) in keys[..ticks].iter_mut().enumerate() {
            let state = (runner.machine.outcome(), look(&runner.machine));
            let (Outcome::Running, Some((_, ninja))) = state else { break };
            *keys = step.keys(&ninja, tick);
            search.tick(&mut runner.machine, keys.after(ninja.keys))?;
        }
        let (mut spot, mut rank) = (Spot::default(), 0);
        if let Some((platform, ninja)) = look(&runner.machine) {
            runner.progress = self.course.follow(runner.progress, platform, ninja.position);
            (spot, rank) = (Spot::of(&ninja), self.course.distance(runner.progress, &ninja));
        }
        Ok(Candidate { runner, keys, spot, rank })
    }

    fn advance_pacer(
        &mut self,
        search: &mut Search,
        trails: &mut Trails,
        ticks: usize,
    ) -> Result<(), Spent> {
        let Runner { machine, trail, progress } = &mut self.pacer;
        for &input in self.pace.split_off(..ticks).unwrap_or_default() {
            search.tick(machine, input)?;
            if let Some((platform, ninja)) = look(machine) {
                *trail = trails.extend(*trail, &[ninja.keys]);
                *progress = self.course.follow(*progress, platform, ninja.position);
            }
        }
        Ok(())
    }

    /// Keeps the best, but not many that are alike, nor many where the beam has long been stuck.
    fn select(&mut self, mut candidates: Vec<Candidate>, trails: &mut Trails, ticks: usize) {
        let is_lost = |it: &mut Candidate| it.runner.machine.outcome() != Outcome::Running;
        self.spare.extend(candidates.extract_if(.., is_lost).map(|it| it.runner.machine));
        candidates.sort_by_cached_key(|it| it.rank);
        let mut crowds = FxHashMap::<(usize, u32), usize>::default();
        let mut twins = FxHashMap::<(usize, Spot), usize>::default();
        for it in &mut candidates {
            let place = (it.runner.progress.leg, it.spot.cell);
            let crowd = crowds.entry(place).or_default();
            let twins = twins.entry((place.0, it.spot)).or_default();
            let stay = self.lingering.get(&place).copied().unwrap_or(0);
            let shared = (*crowd * CROWD_COST + stay * LINGER_COST) / self.width;
            it.rank += (shared + *twins * TWIN_COST) as i64;
            *crowd += usize::from(*twins == 0);
            *twins += 1;
        }
        candidates.sort_by_cached_key(|it| it.rank);
        for Candidate { mut runner, keys, spot, .. } in candidates {
            if self.beam.len() == self.width {
                self.spare.push(runner.machine);
                continue;
            }
            runner.trail = trails.extend(runner.trail, &keys[..ticks]);
            *self.lingering.entry((runner.progress.leg, spot.cell)).or_default() += ticks;
            self.beam.push(runner);
        }
    }
}

impl Runner {
    fn fork(&self, spare: &mut Vec<Fork>) -> Runner {
        let machine = match spare.pop() {
            Some(mut machine) => {
                machine.clone_from(&self.machine);
                machine
            }
            None => self.machine.clone(),
        };
        Runner { machine, ..*self }
    }
}

impl Move {
    fn keys(self, ninja: &NinjaView, tick: usize) -> Keys {
        let wants = self.jump == Jump::Eager || (self.jump == Jump::Anew && tick > 0);
        let can_start = can_jump(ninja) && !ninja.keys.contains(Keys::JUMP);
        with_jump(self.way, wants && (ninja.mode == Mode::Jumping || can_start))
    }
}

/// The moves worth trying. Those that seldom matter are tried only now and then.
fn moves(ninja: &NinjaView, random: &mut Random) -> impl Iterator<Item = Move> + use<> {
    let jumps: &[Jump] = match (ninja.mode, can_jump(ninja)) {
        (Mode::Jumping, true) => &[Jump::Eager, Jump::Anew],
        (Mode::Jumping, false) | (_, true) => &[Jump::Eager, Jump::Never],
        _ if random.one_in(3) => &[Jump::Never],
        _ => &[Jump::Eager],
    };
    let ways = &WAYS[usize::from(!random.one_in(3))..];
    ways.iter().flat_map(move |&way| jumps.iter().map(move |&jump| Move { way, jump }))
}
