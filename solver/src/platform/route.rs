//! Turns a planned tour into a run, by sending the beam along it.
//!
//! The lattice knows little of what the ninja can do, so a beam may stall. The way that it was being
//! led then gets a toll, and the rest is planned again from an earlier tick: the more stalls in a row,
//! the earlier. Go-Explore tries the legs at which the beam fails twice.

use mapc_vm::platform::{Keys, Vec2};

use super::beam::{Beam, Weights};
use super::course::Course;
use super::pass::FoundWin;
use super::tour::{self, Prizes};
use super::trace::Trace;
use super::trail::Trails;
use super::{Level, Miss, explore, look};
use crate::play::Status;
use crate::search::{Search, Spent};

/// A beam has stalled when it has come no further for so many ticks.
const PATIENCE: usize = 100;

/// The stalls after which a route is given up, if there is a win already.
const STALLS: u32 = 5;

/// The ticks that are taken back after a stall. They double with each of up to so many in a row.
const BACK_OFF: usize = 50;
const DOUBLINGS: u32 = 7;

/// How many nodes of the way on from a stall get a toll, and the pixels that each step gains by a
/// first stall.
const TOLLED_NODES: usize = 9;
const TOLL: u16 = 20;

/// The tries for each tick of a first search, and those of Go-Explore for each stall in a row.
const FIRST_WIDTH: u64 = 400;
const EXPLORATION: u64 = 100_000;

/// Within this radius, the ninja touches gold or a switch.
const TOUCH: f64 = 14.5;

/// The pixels that are worth going for a piece of gold. Its 80 ticks would buy fewer, but the lattice
/// overrates whatever is hard.
const GOLD_PRIZE: f32 = 700.0;

/// The same for what the goal requires; and now and then, so that one piece that is out of reach does
/// not hide how many are not.
const REQUIRED_PRIZE: i32 = 100_000;
const MODEST_PRIZE: i32 = 1500;

pub(super) struct Router {
    /// Its lattice has the tolls of all stalls so far, and knows the ways that runs have gone.
    level: Level,
    /// The run that has had most of what the goal requires, and how much.
    furthest: (usize, Vec<Keys>),
}

/// How one beam ended.
enum Attempt {
    Met(FoundWin),
    /// The budget ended, with this run in the lead.
    Spent(Vec<Keys>),
    Stalled {
        /// The run that came furthest.
        lead: Vec<Keys>,
        /// What it was making for, unless that is the end.
        target: Option<Vec2>,
        /// The way that it was being led.
        way_on: Vec<Vec2>,
    },
}

impl Router {
    pub(super) fn new(level: &Level) -> Router {
        Router { level: level.clone(), furthest: Default::default() }
    }

    /// Takes the way of a run as proof that it can be gone.
    pub(super) fn learn(&mut self, search: &mut Search, run: &[Keys]) -> Result<(), Spent> {
        let path = Trace::new(&self.level, search, run)?.path;
        self.level.lattice = self.level.lattice.along(&path, 1);
        Ok(())
    }

    /// Searches for a first run that meets the goal, for as long as the budget lasts.
    pub(super) fn find(&mut self, search: &mut Search) -> Result<Vec<Keys>, Miss> {
        let width = FIRST_WIDTH.min(search.left() / 2000 + 20);
        if let Ok(Some(run)) = self.persist(search, &[], &[], width, u32::MAX) {
            return Ok(run.keys);
        }
        let (count, furthest) = std::mem::take(&mut self.furthest);
        let has_all = count == self.level.switches.required.len();
        let reason = if has_all { "no way on to the end was found" } else { "" };
        Err(Miss { reason: reason.into(), furthest })
    }

    /// A run that starts with `opening` and shuns the way `shunned`, unless it stalls often. It has
    /// `width` tries for each tick.
    pub(super) fn route(
        &mut self,
        search: &mut Search,
        opening: &[Keys],
        shunned: &[Vec2],
        width: u64,
    ) -> Result<Option<FoundWin>, Spent> {
        self.persist(search, opening, shunned, width, STALLS)
    }

    fn persist(
        &mut self,
        search: &mut Search,
        opening: &[Keys],
        shunned: &[Vec2],
        width: u64,
        stalls: u32,
    ) -> Result<Option<FoundWin>, Spent> {
        let (mut lead, mut cut) = (opening.to_vec(), opening.len());
        let (mut most_pressed, mut in_a_row) = (0, 0u32);
        for _ in 0..=stalls {
            let mut level = self.level.after(search, &lead[..cut])?;
            level.lattice.add_toll(shunned, 8 * TOLL);
            let prizes = Prizes {
                noise: search.random.pick(&[0, 15, 30, 60]),
                gold: search.random.around(GOLD_PRIZE) as i32,
                required: if in_a_row % 5 == 4 { MODEST_PRIZE } else { REQUIRED_PRIZE },
            };
            let Some(tour) = tour::plan(&level, search, prizes)? else { return Ok(None) };
            let course = Course::new(&level, &tour.waypoints, tour.end);
            search.spend(course.cost())?;
            let width = width * u64::from(1 + in_a_row.min(3));
            let attempt = follow(&level, &course, &lead[cut..], width, search)?;
            lead.truncate(cut);
            let (onward, target, way_on) = match attempt {
                Attempt::Met(FoundWin { keys, score, .. }) => {
                    lead.extend(keys);
                    self.learn(search, &lead)?;
                    return Ok(Some(FoundWin::new(lead, score)));
                }
                Attempt::Spent(onward) => {
                    lead.extend(onward);
                    self.note(&lead);
                    return Err(Spent);
                }
                Attempt::Stalled { lead, target, way_on } => (lead, target, way_on),
            };
            lead.extend(onward);
            let pressed = self.note(&lead);
            search.spend(lead.len() as u64)?;
            in_a_row = if pressed > most_pressed { 0 } else { in_a_row + 1 };
            most_pressed = most_pressed.max(pressed);
            let toll = TOLL << in_a_row.min(4);
            self.level.lattice.add_toll(&way_on[..way_on.len().min(TOLLED_NODES)], toll);

            let back_off = BACK_OFF << (in_a_row % DOUBLINGS);
            cut = lead.len().saturating_sub(back_off + search.random.below(back_off));
            if in_a_row % 2 == 1 && stalls == u32::MAX {
                let from = lead.len() - search.random.below(lead.len() - cut);
                if let Some(onward) = self.explore(search, &lead[..from], target, in_a_row)? {
                    lead.splice(from.., onward);
                    self.learn(search, &lead)?;
                    cut = from;
                    let end = self.level.after(search, &lead)?.start;
                    if self.level.status(&end) == Status::Met {
                        return Ok(Some(FoundWin::new(lead, end.score())));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Keeps a run if it is the furthest, and tells how many of the level's switches and gold it has.
    fn note(&mut self, run: &[Keys]) -> usize {
        let (mut machine, switches) = (self.level.start.clone(), &self.level.switches);
        machine.play(run);
        let Some((end, _)) = look(&machine) else { return 0 };
        let count = switches.required.iter().filter(|it| it.is_pressed(end)).count();
        if count > self.furthest.0 {
            self.furthest = (count, run.to_vec());
        }
        switches.all.iter().filter(|it| it.is_pressed(end)).count()
    }

    /// Go-Explore from the end of a run to `target`. With none, to something that the goal requires and
    /// the plan left out, or else to the end.
    fn explore(
        &self,
        search: &mut Search,
        run: &[Keys],
        target: Option<Vec2>,
        in_a_row: u32,
    ) -> Result<Option<Vec<Keys>>, Spent> {
        let mut level = self.level.after(search, run)?;
        let required = std::mem::take(&mut level.switches.required);
        let Some((start, _)) = look(&level.start) else { return Ok(None) };
        let missed = required.iter().filter(|it| !it.is_pressed(start));
        let missed: Vec<Vec2> = missed.filter_map(|it| it.position(start)).collect();
        let target = target.or(missed.get(search.random.below(missed.len())).copied());
        level.reach = target.map(|at| (at, TOUCH)).or(level.reach);
        let ticks = EXPLORATION * u64::from(1 + in_a_row.min(10));
        let first_round = u64::from(in_a_row / 2);
        Ok(search.within(ticks, |search| explore::find(&level, search, first_round)).ok())
    }
}

/// Sends a beam along a course. `pace` is a run that it never drops.
fn follow(
    level: &Level,
    course: &Course,
    pace: &[Keys],
    width: u64,
    search: &mut Search,
) -> Result<Attempt, Spent> {
    let (weights, mut trails) = (Weights::coarse(&mut search.random), Trails::default());
    let mut beam = Beam::new((level, course), (pace, 0), weights, search, &mut trails)?;
    let first = &beam.states()[0];
    let (mut lead, mut furthest) = ((first.trail, first.progress, level.origin()), f32::MIN);
    let (mut gained_at, mut early_win) = (0, None::<FoundWin>);
    while beam.tick() < pace.len().max(gained_at) + PATIENCE {
        match beam.advance(search, &mut trails, width) {
            Ok(true) => {}
            Ok(false) => break,
            Err(Spent) => return Ok(Attempt::Spent(trails.keys(lead.0))),
        }
        for state in beam.states() {
            match (state.status, look(&state.machine)) {
                (Status::Met, _) => {
                    let (score, trail) =
                        (level.score(&state.machine), trails.push(state.trail, Keys::NONE));
                    // For a high score, one that leaves some of the course only counts if all others stall.
                    if course.target(state.progress).is_none() || !level.wants_gold {
                        return Ok(Attempt::Met(FoundWin::new(trails.keys(trail), score)));
                    } else if early_win.as_ref().is_none_or(|win| win.score < score) {
                        early_win = Some(FoundWin::new(trails.keys(trail), score));
                    }
                }
                (Status::Running, Some((_, ninja))) if state.rating.ticks > furthest => {
                    if state.rating.ticks > furthest + 0.5 {
                        gained_at = beam.tick();
                    }
                    (lead, furthest) =
                        ((state.trail, state.progress, ninja.position), state.rating.ticks);
                }
                _ => {}
            }
        }
    }
    let (trail, progress, position) = lead;
    let (target, way_on) = (course.target(progress), course.way_on(progress, position));
    let stall = Attempt::Stalled { lead: trails.keys(trail), target, way_on };
    Ok(early_win.filter(|_| !level.switches.required.is_empty()).map_or(stall, Attempt::Met))
}
