//! Go-Explore: return to a promising state, play random keys from it, and keep what is new.

mod archive;
mod layer;
pub(super) mod targets;
mod threats;

use mapc_vm::Machine;
use mapc_vm::platform::{Keys, Mode, NinjaView, Vec2};

use super::beam::{Beam, Weights};
use super::course::Course;
use super::lattice::{Caution, Field, Footprints, Lattice};
use super::trace::Trace;
use super::trail::{Trail, Trails};
use super::{Level, Miss, WAYS, can_jump, look, with_jump};
use crate::play::Status;
use crate::random::Random;
use crate::search::{Search, Spent};
use archive::{Archive, Front, Tactics};
use layer::Spot;
use targets::{Targets, Wanted};
use threats::Threats;

/// The ticks of the first attempt. Each later one has a sixth more, and any goes on by a third at a
/// time for as long as it breaks new ground.
const FIRST_ATTEMPT: u64 = 200_000;

/// How many times a layer is returned to in one turn.
const RETURNS_IN_A_TURN: usize = 16;

/// The ticks of one wander, and the least that it has left after coming to a new place.
const WANDER: u32 = 60;
const WANDER_ON: u32 = 30;

/// A ninja that stands still is offered this often, since what is around it may have moved.
const OFFER_EVERY: u32 = 8;

/// The same for the states of a beam.
const OFFER_BEAM_EVERY: usize = 5;

/// A beam that scouts is planned to last this many times the ticks that its course seems to take.
const SLACK: usize = 2;

/// Makes attempt after attempt, since one can be led astray for good and the next need not be.
/// Each round has other tactics. It minds what the goal forbids, but is not led to what it requires.
pub(super) fn find(
    level: &Level,
    search: &mut Search,
    first_round: u64,
) -> Result<Vec<Keys>, Miss> {
    let Some((start, _)) = look(&level.start) else { return Err(Miss::default()) };
    let (threats, timid) =
        (&Threats::new(start), Lattice::new(start, &level.switches.forbidden, Caution::TIMID));
    let (mut ticks, mut lead, mut best) = (FIRST_ATTEMPT, Vec::new(), None::<Front>);
    let mut footprints = Footprints::new();
    for round in first_round.. {
        // The periods are 2, 3, 5 and 7, so every mix of tactics has its turn.
        let lattice = if round % 7 < 3 { &level.lattice } else { &timid };
        let level = &Level { lattice: lattice.wary_of(&footprints), ..level.clone() };
        let follows_lead = round % 2 == 1;
        let wanted = if matches!(round % 5, 2 | 3) { Wanted::All } else { Wanted::Needed };
        let archive = Archive::new(
            level,
            threats,
            search,
            Tactics { wanted, tracks_enemies: round % 3 != 0 },
        );
        let mut attempt =
            Attempt { level, archive, trails: Trails::default(), footprints: &mut footprints };

        // The end of the lead may be a trap, so every other scout leaves it sooner.
        if round % 4 == 3 {
            lead.truncate(search.random.below(lead.len()).saturating_sub(lead.len() / 3));
        }
        let spent_before = search.spent();
        let run = |search: &mut Search| {
            if follows_lead && let Some(win) = attempt.scout(search, &lead, wanted)? {
                return Ok(Some(win));
            }
            // One in four goes on from the states that the last came to.
            if round % 4 == 2 {
                attempt.retrace(search, &lead)?;
            }
            attempt.explore(search)
        };
        let (mut win, mut ground) = (search.within(ticks, run).ok().flatten(), 0);
        while win.is_none() && ground < attempt.archive.ground() {
            ground = attempt.archive.ground();
            win = search.within(ticks / 3, |search| attempt.explore(search)).ok().flatten();
        }
        if let Some(win) = win {
            return Ok(attempt.trails.keys(win));
        }
        if let Some((front, trail)) = attempt.archive.foremost() {
            lead = attempt.trails.keys(trail);
            best = best.filter(|best| best.rank() <= front.rank()).or(Some(front));
        }
        if search.left() == 0 || search.spent() == spent_before {
            break;
        }
        ticks = ticks.saturating_add(ticks / 6);
    }
    Err(Miss {
        reason: best.map(|front| front.describe(level)).unwrap_or_default(),
        furthest: lead,
    })
}

/// One search from the start, with an archive of its own.
struct Attempt<'a> {
    level: &'a Level,
    archive: Archive<'a>,
    trails: Trails,
    /// Those of all attempts so far.
    footprints: &'a mut Footprints,
}

impl Attempt<'_> {
    /// Sends a beam along the way that an earlier attempt found, and on to the exit, and fills the
    /// archive with its states. Random keys dawdle, and these have the time and the speed that they
    /// lacked.
    fn scout(
        &mut self,
        search: &mut Search,
        lead: &[Keys],
        wanted: Wanted,
    ) -> Result<Option<Trail>, Spent> {
        let level = self.level;
        let trace = Trace::new(level, search, lead)?;
        let Some((end, ninja)) = look(&trace.end) else { return Ok(None) };
        let targets = Targets::new(level, end, ninja.position, wanted);
        let (onward, exit) = targets.plan(level, &trace, &mut search.random);
        let course =
            Course::along(level, &trace, &[trace.needed_presses(), onward].concat(), exit, 2);
        let (weights, allowance) = (Weights::coarse(&mut search.random), search.left() / 4 * 3);
        let ticks = (SLACK * course.ticks_from(trace.path[0])).clamp(400, 2500);
        let mut beam = Beam::new((level, &course), (lead, 0), weights, search, &mut self.trails)?;
        let (mut machine, mut layer) = (self.level.start.clone(), 0);
        while beam.tick() < ticks
            && beam.advance(search, &mut self.trails, allowance / ticks as u64)?
        {
            for state in beam.states() {
                if state.status == Status::Met {
                    return Ok(Some(self.trails.push(state.trail, Keys::NONE)));
                }
                if beam.tick().is_multiple_of(OFFER_BEAM_EVERY)
                    && state.status == Status::Running
                    && let Some((_, ninja)) = look(&state.machine)
                {
                    self.footprints.add(ninja.position);
                    let keys = ninja.keys.after(ninja.keys);
                    machine.clone_from(&state.machine);
                    machine.tick(keys);
                    let trail = || self.trails.push(state.trail, keys);
                    let kept = self.archive.offer(&machine, layer, &mut search.random, trail);
                    layer = kept.map_or(layer, |kept| kept.layer);
                }
            }
        }
        Ok(None)
    }

    /// Fills the archive with the states of a run.
    fn retrace(&mut self, search: &mut Search, run: &[Keys]) -> Result<(), Spent> {
        let (mut machine, mut layer, mut trail) = (self.level.start.clone(), 0, Trail::default());
        for part in run.chunks(OFFER_EVERY as usize) {
            part.iter().try_for_each(|&keys| search.tick(&mut machine, keys))?;
            trail = self.trails.extend(trail, part);
            let kept = self.archive.offer(&machine, layer, &mut search.random, || trail);
            layer = kept.map_or(layer, |kept| kept.layer);
        }
        Ok(())
    }

    /// Searches until it wins, or the memory is full.
    fn explore(&mut self, search: &mut Search) -> Result<Option<Trail>, Spent> {
        let mut machine = self.level.start.clone();
        while !self.trails.is_full()
            && let Some(layer) = self.archive.next_layer()
        {
            for _ in 0..RETURNS_IN_A_TURN {
                let Some(entry) = self.archive.layer(layer).choose(&mut search.random) else {
                    break;
                };
                machine.clone_from(&entry.machine);
                let trail = entry.trail;
                if let Some(win) = self.wander(search, &mut machine, layer, trail)? {
                    return Ok(Some(win));
                }
            }
        }
        Ok(None)
    }

    /// Plays random keys for a while, and offers the archive what it passes through.
    fn wander(
        &mut self,
        search: &mut Search,
        machine: &mut Machine,
        mut layer: usize,
        mut trail: Trail,
    ) -> Result<Option<Trail>, Spent> {
        let Some((_, mut ninja)) = look(machine) else { return Ok(None) };
        let mut spot = Spot::of(&ninja);
        // The keys since `trail`, which join the tree only if a state is kept.
        let mut played = Vec::with_capacity(64);
        let (mut keys, mut ticks_to_hold) = (Keys::NONE, 0);
        let mut ticks_left = WANDER;
        while ticks_left > 0 {
            if ticks_to_hold == 0 {
                let field = &self.archive.layer(layer).targets.field;
                (keys, ticks_to_hold) = pick(&ninja, field, &mut search.random);
            }
            (ticks_left, ticks_to_hold) = (ticks_left - 1, ticks_to_hold - 1);
            search.tick(machine, keys.after(ninja.keys))?;
            played.push(keys.after(ninja.keys));
            let mut commit = || {
                trail = self.trails.extend(trail, &played);
                played.clear();
                trail
            };
            let before = ninja;
            match (self.level.status(machine), look(machine)) {
                // A demo cannot end on the start of a jump.
                (Status::Met, _)
                    if self.level.reach.is_some()
                        && keys.after(before.keys).contains(Keys::TRIGGER) =>
                {
                    break;
                }
                (Status::Met, _) => return Ok(Some(commit())),
                (Status::Running, Some((_, now))) => ninja = now,
                _ => break,
            }
            self.footprints.add(ninja.position);
            // A floor or a wall is a reason to think again.
            if can_jump(&ninja) && !can_jump(&before) && search.random.below(100) < 60 {
                ticks_to_hold = 0;
            }
            if std::mem::replace(&mut spot, Spot::of(&ninja)) != spot
                || ticks_left.is_multiple_of(OFFER_EVERY)
            {
                let Some(kept) = self.archive.offer(machine, layer, &mut search.random, commit)
                else {
                    break;
                };
                layer = kept.layer;
                if kept.is_new_place {
                    ticks_left = ticks_left.max(WANDER_ON);
                }
            }
        }
        Ok(None)
    }
}

/// Random keys and the ticks to hold them for, leaning to what a player would do.
fn pick(ninja: &NinjaView, field: &Field, random: &mut Random) -> (Keys, usize) {
    let towards = |is_left| if is_left { Keys::LEFT } else { Keys::RIGHT };
    let distance = |x| field.at(ninja.position + Vec2 { x, y: 0.0 });
    let way = match random.below(100) {
        0..25 => towards(distance(-8.0) < distance(8.0)),
        25..45 => towards(ninja.velocity.x < 0.0),
        _ => WAYS[[0, 1, 1, 1, 2, 2, 2][random.below(7)]],
    };
    let longest = [4, 12, 30][random.below(3)];
    let ticks = 1 + random.below(longest);
    match (ninja.mode, can_jump(ninja)) {
        (Mode::Jumping, false) => (with_jump(way, !random.one_in(4)), ticks),
        (_, false) => (way, ticks),
        // Jump has to be let go before it can be pressed again.
        _ if ninja.keys.contains(Keys::JUMP) => (way, 1),
        _ => {
            let per_cent = if ninja.floor.is_some() { 45 } else { 65 };
            (with_jump(way, random.below(100) < per_cent), ticks)
        }
    }
}
