//! All that changes in a run, and the order in which one tick changes it.
//!
//! What every tick does is inlined into one loop, and what only some do is kept out of it.

use super::actors::{Actor, Context, Core};
use super::geometry::Vec2;
use super::layout::Layout;
use super::lists::{Id, List};
use super::maze::Path;
use super::schedule::{Schedule, bit_of};
use super::triggers::Triggers;
use super::walker::Walker;
use super::world::World;
use super::{Cause, End, Keys, Phase, Step, collision};
use crate::{Event, EventKind};

/// Looking for the ninja is rationed: one thought in this many ticks, shared among all thinkers.
const TICKS_PER_THOUGHT: u8 = 4;

#[derive(Debug)]
pub(super) struct State {
    pub(super) world: World,
    pub(super) actors: Vec<Actor>,
    pub(super) walkers: Vec<Walker>,
    pub(super) paths: Vec<Path>,
    /// One for each group of enemies.
    pub(super) schedules: Vec<Schedule>,
    pub(super) triggers: Triggers,
    pub(super) think_counter: u8,
    /// Whether a tick has been begun, and has come to where it reads the keys.
    pub(super) awaits_keys: bool,
    pub(super) end: Option<End>,
}

clone_fields!(State {
    world,
    actors,
    walkers,
    paths,
    schedules,
    triggers,
    think_counter,
    awaits_keys,
    end
});

impl State {
    /// Plays a tick for each of the keys, until the run ends.
    pub(super) fn play(&mut self, layout: &Layout, keys: &[Keys]) {
        if self.awaits_keys || self.world.log.is_recording() || !layout.is_plain {
            return keys.iter().for_each(|&keys| self.tick_in_halves(layout, keys));
        }
        if self.end.is_none() {
            let played = keys.iter().try_for_each(|&keys| {
                let step = self
                    .before_keys(layout, true)
                    .and_then(|()| self.after_keys(layout, keys, true));
                self.world.tick += 1;
                step
            });
            self.end = played.err();
        }
    }

    /// Plays the first half of a tick of a run that is not decided.
    #[inline(never)]
    pub(super) fn begin_tick(&mut self, layout: &Layout) {
        self.world.log.clear();
        let was_airborne = self.world.ninja.is_airborne;
        match self.before_keys(layout, layout.is_plain) {
            Ok(()) => self.awaits_keys = true,
            Err(end) => return self.end_tick(layout, Err(end)),
        }
        let ninja = &self.world.ninja;
        if was_airborne && !ninja.is_airborne {
            self.record_of_ninja(layout, EventKind::Landed, ninja.foothold());
        }
    }

    /// The same tick as in the loop of `play`, for any level. It may have been begun, and it records events.
    #[inline(never)]
    fn tick_in_halves(&mut self, layout: &Layout, keys: Keys) {
        if !self.awaits_keys && self.end.is_none() {
            self.begin_tick(layout);
        }
        if std::mem::take(&mut self.awaits_keys) {
            let foothold = self.world.ninja.foothold();
            let step = self.after_keys(layout, keys, layout.is_plain);
            if self.world.ninja.is_displaced && layout.ninja.is_some() {
                self.record_of_ninja(layout, EventKind::Jumped, foothold);
            }
            self.end_tick(layout, step);
        }
    }

    fn end_tick(&mut self, layout: &Layout, step: Step) {
        self.world.tick += 1;
        self.end = step.err();
        let kind = match self.end {
            None => return,
            Some(End::Won) => EventKind::Won,
            Some(End::Lost(Cause::Timeout)) => EventKind::TimedOut,
            Some(End::Lost(_)) => EventKind::Died,
        };
        let place = layout.ninja.map_or(Vec2::ZERO, |_| self.world.ninja.position);
        self.record_of_ninja(layout, kind, place);
    }

    fn record_of_ninja(&mut self, layout: &Layout, kind: EventKind, at: Vec2) {
        self.world.log.record(|| Event { entity: layout.ninja, ..Event::new(kind, at.x, at.y) });
    }

    /// The part of a tick that the keys cannot change.
    #[inline(always)]
    fn before_keys(&mut self, layout: &Layout, is_plain: bool) -> Step {
        if !is_plain && !layout.routed.is_empty() {
            self.follow_routes(layout);
        }
        self.update_actors(layout)?;
        self.think(layout);
        if is_plain || layout.ninja.is_some() { self.move_ninja(layout) } else { Ok(()) }
    }

    #[inline(always)]
    fn after_keys(&mut self, layout: &Layout, keys: Keys, is_plain: bool) -> Step {
        if is_plain || layout.ninja.is_some() {
            self.world.ninja.act(keys, layout.physics(self.world.ninja.is_modded));
        }
        if !is_plain && self.triggers.may_fire() {
            self.deliver(layout);
        }
        self.world.clock -= 1;
        let is_up = self.world.clock == 0 && self.world.has_clock;
        if is_up { Err(Cause::Timeout.into()) } else { Ok(()) }
    }

    /// The actors, apart from what they act on.
    #[inline(always)]
    pub(super) fn split<'a>(&'a mut self, layout: &'a Layout) -> (&'a mut [Actor], Context<'a>) {
        let State { world, actors, walkers, paths, .. } = self;
        (actors, Context { layout, world, walkers, paths })
    }

    /// Whatever woke last goes first; then the permanent enemies, last loaded first.
    #[inline(always)]
    fn update_actors(&mut self, layout: &Layout) -> Step {
        if self.world.lists.front(List::Updates).is_some() {
            self.update_woken(layout)?;
        }
        self.world.round = self.world.round.wrapping_add(1);
        // Nearly every level has one group, and a loop costs more than finding that none is due.
        if self.schedules.len() == 1 {
            self.update_group(layout, 0)
        } else {
            self.update_groups(layout)
        }
    }

    #[inline(never)]
    fn update_groups(&mut self, layout: &Layout) -> Step {
        (0..self.schedules.len()).rev().try_for_each(|group| self.update_group(layout, group))
    }

    #[inline(never)]
    fn follow_routes(&mut self, layout: &Layout) {
        let (actors, mut context) = self.split(layout);
        for &(id, offset) in &layout.routed {
            actors[id as usize].follow_route(offset, &mut context);
        }
    }

    #[inline(never)]
    fn update_woken(&mut self, layout: &Layout) -> Step {
        let (actors, mut context) = self.split(layout);
        let mut walk = context.world.lists.walk(List::Updates);
        while let Some(id) = walk.next(&context.world.lists) {
            actors[id as usize].update_woken(&mut context)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn update_group(&mut self, layout: &Layout, group: usize) -> Step {
        let on_alert = || layout.enemies[group].on_alert(&self.world.ninja);
        let mut due = self.schedules[group].take(self.world.round, on_alert);
        while due != 0 {
            self.give_turn(layout, group, 64 * group as Id + 63 - due.trailing_zeros())?;
            due &= due - 1;
        }
        Ok(())
    }

    /// Files a gliding enemy in its next cell or else updates it, and books its next turn.
    #[inline(always)]
    fn give_turn(&mut self, layout: &Layout, group: usize, id: Id) -> Step {
        let (core, now) = (&mut self.actors[id as usize].core, self.world.round);
        match core.glide.cross(now) {
            Some(cell) => core.file(Some(cell), &mut self.world, layout),
            None => self.update_enemy(layout, id as usize)?,
        }
        let Core { glide, phase, .. } = &self.actors[id as usize].core;
        self.schedules[group].book(bit_of(id), now.wrapping_add(glide.wait), *phase == Phase::Idle);
        Ok(())
    }

    #[inline(always)]
    fn update_enemy(&mut self, layout: &Layout, id: usize) -> Step {
        let (actors, mut context) = self.split(layout);
        let before = context.world.round.wrapping_sub(1);
        context.halt(&mut actors[id].core, before);
        let step = actors[id].update(&mut context);
        if step.is_err() {
            // The run stops at this instant, before the rest have moved.
            actors[..id].iter_mut().for_each(|actor| context.halt(&mut actor.core, before));
        }
        step
    }

    /// Gives a permanent enemy a turn in the next round, in case its glide was cut short.
    pub(super) fn wake(&mut self, layout: &Layout, id: Id) {
        let group = id as usize / 64;
        let member = layout.enemies[group].members & bit_of(id);
        self.schedules[group].book(member, self.world.round.wrapping_add(1), false);
    }

    #[inline(always)]
    fn think(&mut self, layout: &Layout) {
        let Some(id) = self.world.lists.front(List::Thinkers) else { return };
        self.think_counter = (self.think_counter + 1) % TICKS_PER_THOUGHT;
        if self.think_counter == 0 {
            self.give_thought(layout, id);
        }
    }

    #[inline(never)]
    fn give_thought(&mut self, layout: &Layout, id: Id) {
        let (actors, mut context) = self.split(layout);
        let actor = &mut actors[id as usize];
        let phase = actor.core.phase;
        actor.think(&mut context);
        if actor.core.phase != phase {
            self.wake(layout, id);
        }
        // Quirk: if the thinker has left the queue, it is the next one that goes to the back. Run
        // `05-4-hs` shows it.
        self.world.lists.rotate(List::Thinkers);
    }

    #[inline(always)]
    fn move_ninja(&mut self, layout: &Layout) -> Step {
        let physics = layout.physics(self.world.ninja.is_modded);
        self.world.ninja.integrate();
        let approach = self.world.ninja.velocity();
        self.world.ninja.locate();
        if let Some(home) = self.world.ninja.cell {
            self.touch_objects(layout, home)?;
        }
        let World { ninja, terrain, .. } = &mut self.world;
        match ninja.cell {
            Some(home) if layout.open_space.contains(home, ninja.position - ninja.centre) => {}
            Some(home) => {
                collision::push_out(ninja, terrain, home)?;
                ninja.locate();
                ninja.feel_for_walls(terrain);
            }
            None => ninja.feel_for_walls(terrain),
        }
        ninja.is_displaced = false;
        ninja.settle(approach, physics)
    }
}
