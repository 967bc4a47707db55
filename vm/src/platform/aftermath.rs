//! What a picture needs to go on after a run's end: a world that winds down, and a way to move a
//! body through its tiles. No run calls any of it.

use super::actors::{Actor, Behaviour};
use super::geometry::Vec2;
use super::lists::Id;
use super::ninja::{Ninja, Physics};
use super::{Cause, Platform, collision};
use crate::Event;

/// A circle that would need more steps stops short.
const MOST_STEPS: f64 = 64.0;

impl Platform {
    /// Moves a decided run on by a tick, as if it had no ninja, and tells what happened. It is only for
    /// pictures, so call it on a copy.
    /// Drones patrol, thwumps go home, and rockets fly straight on. The result and the clock stay as
    /// they are, and so does all of a run that is not decided.
    pub fn wind_down(&mut self) -> &[Event] {
        let (layout, state) = (&*self.layout, &mut self.state);
        let Some(end) = state.end.take() else { return &[] };
        let (actors, mut context) = state.split(layout);
        let mut launchers = Vec::new();
        for (id, Actor { core, behaviour }) in actors.iter_mut().enumerate() {
            if let Behaviour::Launcher(launcher) = behaviour {
                launcher.cease_fire(core, end == Cause::Rocket.into(), &mut context);
                launchers.push((id, *launcher));
            }
        }
        // The last tick stopped halfway, and some enemies had not booked their next turn.
        (0..state.actors.len() as Id).for_each(|id| state.wake(layout, id));

        let nobody = Ninja::new(Vec2::NOWHERE, layout.physics(false), false);
        let ninja = std::mem::replace(&mut state.world.ninja, nobody);
        state.world.log.set_recording(true);
        state.begin_tick(layout);
        (state.world.ninja, state.awaits_keys, state.end) = (ninja, false, Some(end));

        for (id, before) in launchers {
            if let Behaviour::Launcher(launcher) = &mut state.actors[id].behaviour {
                launcher.keep_course(&before);
            }
        }
        state.world.log.events()
    }

    /// Where a circle ends up that moves from one point towards another, and slides along the tiles
    /// and closed doors in its way. Its centre never enters a tile. It stops short
    /// after 32 radii, and may cut corners if the radius is more than half a cell.
    pub fn slide(&self, from: Vec2, to: Vec2, radius: f64) -> Vec2 {
        let (terrain, way) = (&self.state.world.terrain, to - from);
        // With steps of half the radius, the centre never gets to the other side of a surface.
        let steps = (2.0 * way.length() / radius).ceil().max(1.0);
        // Of its physics, only the radius is read.
        let mut circle = Ninja::new(from, &Physics::new(|_| radius), false);
        for _ in 0..steps.min(MOST_STEPS) as u32 {
            let before = circle.position;
            circle.carry(way / steps);
            // A push that would crush a ninja has still been made.
            _ = circle.cell.map(|home| collision::push_out(&mut circle, terrain, home));
            if terrain.contains(circle.position) || !circle.position.length().is_finite() {
                return before;
            }
        }
        circle.position
    }
}
