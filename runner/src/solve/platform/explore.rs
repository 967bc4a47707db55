//! Go-Explore: return to a promising state, play random keys from it, and keep what is new.

use mapc_vm::platform::{Keys, Mode, NinjaView, Vec2};
use mapc_vm::{Input, Machine, Outcome};

use super::archive::{Archive, Reach, Tactics};
use super::course::Course;
use super::guide::Appetite;
use super::lattice::Field;
use super::race::{Race, Stride};
use super::stage::Spot;
use super::trail::{Trail, Trails};
use super::{Level, WAYS, can_jump, look, with_jump};
use crate::solve::Finding;
use crate::solve::random::Random;
use crate::solve::search::{Search, Spent};

/// The ticks of the first attempt. Each later one has half as many again.
const FIRST_ATTEMPT: u64 = 200_000;

/// How many times a stage is returned to in one turn.
const RETURNS_IN_A_TURN: usize = 16;

/// The ticks of one wander, and the least that it has left after coming to a new place.
const WANDER: u32 = 40;
const WANDER_ON: u32 = 20;

/// A ninja that stands still is offered this often, since what is around it may have moved.
const OFFER_EVERY: u32 = 8;

/// The strides for which a race goes on after it has caught up.
const OVERRUN: usize = 20;

/// Makes attempt after attempt, since one can be led astray for good and the next need not be.
pub(super) fn find(level: &Level, search: &mut Search) -> Finding {
    let (mut ticks, mut lead, mut best) = (FIRST_ATTEMPT, Vec::new(), None::<Reach>);
    for round in 0u64.. {
        // The periods are 2, 3 and 5, so every mix of tactics has its turn.
        let follows_lead = round % 2 == 1;
        let appetite = if matches!(round % 5, 2 | 3) { Appetite::All } else { Appetite::Needed };
        let archive = Archive::new(level, search, Tactics { appetite, is_wary: round % 3 != 0 });
        let mut attempt = Attempt { archive, trails: Trails::default() };

        let spent_before = search.spent();
        let run = |search: &mut Search| {
            if follows_lead && let Some(win) = attempt.catch_up(level, search, &lead)? {
                return Ok(Some(win));
            }
            attempt.explore(search)
        };
        if let Ok(Some(win)) = search.within(ticks, run) {
            return Finding::Win(attempt.trails.inputs(win));
        }
        if let Some((reach, trail)) = attempt.archive.foremost() {
            lead = attempt.trails.inputs(trail);
            best = best.filter(|best| best.rank() <= reach.rank()).or(Some(reach));
        }
        if search.left() == 0 || search.spent() == spent_before {
            break;
        }
        ticks = ticks.saturating_add(ticks / 2);
    }
    Finding::Unknown(best.map(|reach| reach.to_string()).unwrap_or_default())
}

/// One search from the start, with an archive of its own.
struct Attempt<'a> {
    archive: Archive<'a>,
    trails: Trails,
}

impl Attempt<'_> {
    /// Fills the archive by racing along the way that an earlier attempt found. Random keys dawdle,
    /// and these states have the time and the speed that they lacked.
    fn catch_up(
        &mut self,
        level: &Level,
        search: &mut Search,
        lead: &[Input],
    ) -> Result<Option<Trail>, Spent> {
        let course = Course::new(level, search, lead, 3)?;
        let mut race = Race::new(&course, lead, search, search.left() / 2);
        let (mut stage, mut overrun) = (0, 0);
        while overrun < OVERRUN {
            match race.stride(search, &mut self.trails)? {
                Stride::Won(win) => return Ok(Some(win)),
                Stride::Over => break,
                Stride::Running => {}
            }
            overrun += usize::from(overrun > 0 || race.has_arrived());
            for (machine, trail) in race.runners() {
                let kept = self.archive.offer(machine, stage, &mut search.random, || trail);
                stage = kept.map_or(stage, |kept| kept.stage);
            }
        }
        Ok(None)
    }

    /// Searches until it wins, or the memory is full.
    fn explore(&mut self, search: &mut Search) -> Result<Option<Trail>, Spent> {
        let mut machine = search.start().clone();
        while !self.trails.is_full()
            && let Some(stage) = self.archive.next_stage()
        {
            for _ in 0..RETURNS_IN_A_TURN {
                let Some(entry) = self.archive.stage(stage).choose(&mut search.random) else {
                    break;
                };
                machine.clone_from(&entry.machine);
                let trail = entry.trail;
                if let Some(win) = self.wander(search, &mut machine, stage, trail)? {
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
        mut stage: usize,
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
                let field = &self.archive.stage(stage).guide.field;
                (keys, ticks_to_hold) = pick(&ninja, field, &mut search.random);
            }
            (ticks_left, ticks_to_hold) = (ticks_left - 1, ticks_to_hold - 1);
            search.tick(machine, keys.after(ninja.keys))?;
            played.push(keys);
            let mut commit = || {
                trail = self.trails.extend(trail, &played);
                played.clear();
                trail
            };
            let before = ninja;
            match (machine.outcome(), look(machine)) {
                (Outcome::Won, _) => return Ok(Some(commit())),
                (Outcome::Running, Some((_, now))) => ninja = now,
                _ => break,
            }
            // A floor or a wall is a reason to think again.
            if can_jump(&ninja) && !can_jump(&before) && search.random.below(100) < 60 {
                ticks_to_hold = 0;
            }
            if std::mem::replace(&mut spot, Spot::of(&ninja)) != spot
                || ticks_left.is_multiple_of(OFFER_EVERY)
            {
                let Some(kept) = self.archive.offer(machine, stage, &mut search.random, commit)
                else {
                    break;
                };
                stage = kept.stage;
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
