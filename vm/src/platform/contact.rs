//! The ninja meets the objects in the nine cells around it.

use super::actors::one_way::OneWay;
use super::actors::{Actor, Behaviour};
use super::geometry::{Axis, Cell, Direction, Vec2};
use super::grid::{Resident, SHIFTS};
use super::layout::{Body, Layout, Touch};
use super::lists::Id;
use super::ninja::Ninja;
use super::{Cause, End, Phase, State, Step};
use crate::EventKind;

/// Two seconds.
const GOLD_TICKS: i64 = 80;

/// The shortest way out of a box.
#[derive(Clone, Copy)]
pub(super) struct Overlap {
    pub(super) direction: Direction,
    pub(super) depth: f64,
}

impl Overlap {
    fn new(position: Vec2, half_size: Vec2, ninja: &Ninja) -> Overlap {
        let offset = ninja.position - position;
        let depth = |axis| (half_size[axis] + ninja.radius) - offset[axis].abs();
        let axis = if depth(Axis::Y) < depth(Axis::X) { Axis::Y } else { Axis::X };
        Overlap { direction: axis.direction(offset[axis] < 0.0), depth: depth(axis) }
    }
}

impl State {
    /// Each object meets the ninja as the earlier ones left it, but the nine cells stay the same.
    #[inline(always)]
    pub(super) fn touch_objects(&mut self, layout: &Layout, home: Cell) -> Step {
        if self.world.grid.has_any_around(home) { self.visit_all(layout, home) } else { Ok(()) }
    }

    #[inline(never)]
    fn visit_all(&mut self, layout: &Layout, home: Cell) -> Step {
        let mut visits = self.world.grid.occupied_around(home);
        while let Some(&shift) = SHIFTS.get(visits.trailing_zeros() as usize) {
            // `later` has the bits above the lowest.
            let (cell, later) = (home.shifted(shift), !(visits ^ (visits - 1)));
            if self.visit(layout, cell)? {
                // A switch adds its exit to a cell, and a push may move the ninja to another.
                visits = self.world.grid.occupied_around(home);
                self.world.ninja.locate();
            }
            visits &= later;
        }
        Ok(())
    }

    /// Tells whether anything was met.
    #[inline(always)]
    fn visit(&mut self, layout: &Layout, cell: Cell) -> Step<bool> {
        // Quirk: an object that leaves the list hides the rest of it for this tick. Run `02-4-hs`
        // shows it.
        let mut has_met = false;
        let mut arrivals = self.world.grid.arrivals_in(cell);
        while let Some(id) = arrivals.next(&self.world.grid) {
            if self.touch(layout, id, cell)? {
                has_met = true;
                if !self.world.grid.is_filed(id) {
                    return Ok(true);
                }
            }
        }
        for &Resident { position, half_size, id, .. } in layout.homes.of(cell) {
            let may_touch =
                self.world.ninja.overlaps(position, half_size) && self.world.grid.is_at_home(id);
            if may_touch && self.touch(layout, id, cell)? {
                has_met = true;
                if !self.world.grid.is_filed(id) {
                    break;
                }
            }
        }
        Ok(has_met)
    }

    /// Meets a body if the ninja's box overlaps its box, and tells whether it does.
    #[inline(always)]
    fn touch(&mut self, layout: &Layout, id: Id, cell: Cell) -> Step<bool> {
        let (body, actor) = (&layout.bodies[id as usize], self.actors.get(id as usize));
        let position = actor.map_or(body.position, |actor| actor.core.place(&self.world));
        let overlaps = self.world.ninja.overlaps(position, body.half_size);
        if overlaps {
            self.meet(layout, id, body, position, cell)?;
        }
        Ok(overlaps)
    }

    /// The ninja's box overlaps the body's.
    #[inline(never)]
    fn meet(&mut self, layout: &Layout, id: Id, body: &Body, position: Vec2, cell: Cell) -> Step {
        let (world, actor) = (&mut self.world, self.actors.get_mut(id as usize));
        let touch = body.touch_now(actor.as_ref().map(|actor| &actor.core));
        match (touch, actor) {
            (Touch::OneWay(_), Some(Actor { behaviour: Behaviour::OneWay(one_way), .. })) => {
                one_way.touch(position, body.half_size, &mut world.ninja);
            }
            (Touch::OneWay(direction), _) => {
                OneWay::new(direction).touch(position, body.half_size, &mut world.ninja)
            }
            (Touch::Block, Some(Actor { core, behaviour: Behaviour::Block(block) })) => {
                if core.phase != Phase::Awake {
                    world.record(EventKind::Bounced, body, position);
                }
                block.touch(core, Overlap::new(position, body.half_size, &world.ninja), world);
            }
            (Touch::Solid { deadly: None }, _) if body.half_size.x <= 0.0 => {}
            (Touch::Solid { deadly }, _) => {
                let Overlap { direction, depth } =
                    Overlap::new(position, body.half_size, &world.ninja);
                if deadly == Some(direction) {
                    return Err(Cause::Thwump.into());
                }
                world.ninja.push(direction.unit() * depth, direction.unit());
            }

            // All the others are circles.
            _ if !world.ninja.touches(position, body.half_size.x) => {}
            (Touch::Kills(cause), _) => return Err(cause.into()),
            (Touch::Exit, _) => return Err(End::Won),
            (Touch::Greedy { ticks }, _) => world.add_time(ticks),
            (Touch::Gold, actor) => {
                world.grid.leave(id, cell, &layout.homes);
                world.gold += 1;
                world.record(EventKind::Collected, body, position);
                world.add_time(GOLD_TICKS);
                actor.into_iter().for_each(|actor| actor.core.phase = Phase::Gone);
            }
            (Touch::Pad { normal, velocity }, _) => {
                let ninja = &mut world.ninja;
                if (position - (ninja.position - normal * ninja.radius)).dot(normal) >= 0.0 {
                    ninja.launch(velocity, layout.physics(ninja.is_modded));
                    world.record(EventKind::Launched, body, position);
                }
            }
            (Touch::Door { handler }, Some(Actor { core, behaviour: Behaviour::Door(door) })) => {
                if let (true, Some(handler)) = (door.touch(core, layout, world), handler) {
                    self.triggers.queue(handler);
                }
            }
            (Touch::Switch { exit }, Some(Actor { core, .. })) if core.phase == Phase::Closed => {
                core.phase = Phase::Open;
                // Quirk: only the first exit switch pressed in a run leaves its list. No recorded
                // run depends on it.
                if !std::mem::replace(&mut world.has_pressed_exit_switch, true) {
                    world.grid.leave(id, cell, &layout.homes);
                }
                let way_out = layout.bodies[exit as usize].position;
                world.press_switch(body, position);
                world.record(EventKind::ExitOpened, body, way_out);
                if let Some(cell) = Cell::at(way_out) {
                    world.grid.join(exit, cell);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
