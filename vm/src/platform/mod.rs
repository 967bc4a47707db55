//! The rules of N v1.4 and of NReality's mods, at 40 ticks a second.
//!
//! The world is 33 by 25 cells of 24 pixels, with y growing downwards.
//!
//! A `Quirk` comment names a run of the test corpus that ends otherwise without the quirk.
//!
//! # Shortcuts
//!
//! A tick skips work in four ways, none of which changes a result. Each was timed by replaying the
//! corpus's 1,195 real demos without it.
//!
//! | Without | A tick takes longer by |
//! |---|--:|
//! | enemies' glides (`glide.rs`) | 30% |
//! | the map of open space (`OpenSpace`) | 9% |
//! | the loop for levels without mods (`Layout::is_plain`) | 7% |
//! | feeling for only the nearer wall | 2% |
//!
//! The largest cost that is left is the ninja's step. It is one chain of dependent operations, and the
//! recorded runs fix their order. Link-time optimisation gains nothing, and a profile-guided build about
//! 6%. A finer map of where objects can be touched gains nothing either: reading it costs what it saves.

/// Implements `Clone` so that `clone_from` reuses each field's memory, which a derived one does not.
macro_rules! clone_fields {
    ($type:ident { $($field:ident),* }) => {
        impl Clone for $type {
            fn clone(&self) -> $type {
                $type { $($field: self.$field.clone()),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &$type) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

mod actors;
mod aftermath;
mod collision;
mod contact;
mod doorways;
mod geometry;
mod glide;
mod grid;
mod inspect;
mod keys;
mod layout;
mod lists;
mod load;
mod maze;
mod ninja;
mod ray;
mod schedule;
mod surface;
mod terrain;
#[cfg(test)]
mod tests;
mod tick;
mod triggers;
mod view;
mod walker;
mod world;

use std::hash::Hasher;
use std::sync::Arc;

use mapc_spec::Program;

pub use geometry::{Cell, Direction, Vec2};
pub use inspect::{Hitbox, LineOfSight};
pub use keys::Keys;
pub use mapc_spec::tile::Shape;
pub use ninja::Mode;
pub use view::{NinjaView, Object, Phase};

use crate::event::EventLog;
use crate::machine::{Laws, share};
use crate::size::bytes;
use crate::{Event, Input, Outcome};
use layout::Layout;
use tick::State;

/// The time that one tick stands for, in milliseconds.
pub const TICK_MILLIS: u32 = 25;

/// A platform level in play.
#[derive(Debug)]
pub struct Platform {
    layout: Arc<Layout>,
    state: State,
}

/// What lost a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// A mine.
    Mine,
    /// A zap drone or a ghost.
    Zap,
    /// A beam, or an alarm's ring.
    Laser,
    /// A chaingun's bullet.
    Chaingun,
    /// A turret's shot.
    Gauss,
    /// A rocket.
    Rocket,
    /// A thwump's front.
    Thwump,
    /// A guard, on any surface.
    FloorGuard,
    /// Too hard a landing.
    Fall,
    /// Being crushed against a tile or a door, whatever did the pushing.
    Squish,
    /// The clock.
    Timeout,
}

impl Cause {
    /// The name in results.
    pub fn name(self) -> &'static str {
        [
            "mine",
            "zap",
            "laser",
            "chaingun",
            "gauss",
            "rocket",
            "thwump",
            "floorguard",
            "fall",
            "squish",
            "timeout",
        ][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum End {
    Won,
    Lost(Cause),
}

impl From<Cause> for End {
    fn from(cause: Cause) -> End {
        End::Lost(cause)
    }
}

/// A part of a tick. A run stops at the very instant that decides it, so `?` skips the rest.
type Step<T = ()> = Result<T, End>;

impl Platform {
    #[inline]
    pub(crate) fn begin_tick(&mut self) {
        if !self.state.awaits_keys && self.state.end.is_none() {
            self.state.begin_tick(&self.layout);
        }
    }

    /// The ninja at the end of the tick that has been begun, if it gets these keys.
    #[inline(always)]
    pub(crate) fn preview(&self, keys: Keys) -> Option<NinjaView> {
        let (entity, mut ninja) = (self.layout.ninja?, self.state.world.ninja);
        if self.state.awaits_keys {
            ninja.act(keys, self.layout.physics(ninja.is_modded));
            if self.state.triggers.may_fire() {
                let is_modded = self.state.is_modded_after_delivery(&self.layout, ninja.position);
                ninja.radius = self.layout.physics(is_modded).radius;
            }
        }
        Some(NinjaView::of(entity, &ninja))
    }

    pub(crate) fn disable_clock(&mut self) {
        self.state.world.has_clock = false;
    }

    pub(crate) fn set_clock(&mut self, ticks: u32) {
        self.state.world.clock = ticks.clamp(1, i32::MAX as u32).into();
    }
}

impl Laws for Platform {
    fn new(program: &Program) -> Platform {
        load::load(program, true)
    }

    fn program(&self) -> &Program {
        &self.layout.program
    }

    #[inline]
    fn tick(&mut self, input: Input) {
        self.state.play(&self.layout, &[keys_of(input)]);
    }

    #[inline]
    fn play<I: Copy + Into<Input>>(&mut self, inputs: &[I]) {
        // Through a buffer, so that the loop over the ticks is compiled once, and here.
        let mut buffer = [Keys::NONE; 256];
        for inputs in inputs.chunks(buffer.len()) {
            if self.state.end.is_some() {
                return;
            }
            buffer.iter_mut().zip(inputs).for_each(|(keys, &input)| *keys = keys_of(input.into()));
            self.state.play(&self.layout, &buffer[..inputs.len()]);
        }
    }

    #[inline]
    fn outcome(&self) -> Outcome {
        match self.state.end {
            None => Outcome::Running,
            Some(End::Won) => Outcome::Won,
            Some(End::Lost(Cause::Timeout)) => Outcome::Timeout,
            Some(End::Lost(_)) => Outcome::Dead,
        }
    }

    #[inline]
    fn ticks(&self) -> u32 {
        self.state.world.tick.try_into().unwrap_or(u32::MAX)
    }

    fn score(&self) -> u32 {
        self.state.world.clock.max(0) as u32
    }

    /// Left and right together steer as neither does, so six inputs are all there are.
    fn legal_inputs(&self, inputs: &mut Vec<Input>) {
        for jump in [Keys::NONE, Keys::JUMP] {
            let held = [Keys::NONE, Keys::LEFT, Keys::RIGHT].map(|way| way | jump);
            inputs
                .extend(held.map(|keys| Input::Platform(keys.after(self.state.world.ninja.keys))));
        }
    }

    fn heap_bytes(&self) -> usize {
        let State { world, actors, walkers, paths, schedules, triggers, .. } = &self.state;
        bytes::<actors::Actor, 128>(actors.len())
            + bytes::<walker::Walker, 104>(walkers.len())
            + bytes::<maze::Path, 210>(paths.len())
            + bytes::<schedule::Schedule, 136>(schedules.len())
            + triggers.heap_bytes()
            + world.heap_bytes()
    }

    #[inline]
    fn events(&self) -> &[Event] {
        self.state.world.log.events()
    }

    fn event_log(&mut self) -> Option<&mut EventLog> {
        Some(&mut self.state.world.log)
    }

    fn hash_state(&self, hasher: &mut impl Hasher) {
        self.hash_visible_state(hasher);
    }
}

#[inline]
fn keys_of(input: Input) -> Keys {
    if let Input::Platform(keys) = input { keys } else { Keys::NONE }
}

impl Clone for Platform {
    fn clone(&self) -> Platform {
        Platform { layout: self.layout.clone(), state: self.state.clone() }
    }

    fn clone_from(&mut self, source: &Platform) {
        share(&mut self.layout, &source.layout);
        self.state.clone_from(&source.state);
    }
}
