//! The ninja meets the objects in the nine cells around it.

use super::actors::one_way::OneWay;
use super::actors::{Actor, Mind};
use super::geometry::{Axis, Cell, Direction, Shift, Vec2};
use super::layout::{Body, Layout, Touch};
use super::lists::{Id, List, VISITS};
use super::ninja::Ninja;
use super::{Cause, End, Phase, State, Step};
use crate::EventKind;

/// Two seconds.
const GOLD_TICKS: i64 = 80;

static SHIFTS: [Shift; VISITS.len()] = {
    let mut shifts = [Shift::new(0, 0); _];
    let mut visit = 0;
    while visit < VISITS.len() {
        shifts[visit] = Shift::new(VISITS[visit].0, VISITS[visit].1);
        visit += 1;
    }
    shifts
};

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
        let occupied = self.world.lists.occupied_around(home);
        if occupied == 0 { Ok(()) } else { self.visit_all(layout, home, occupied) }
    }

    #[inline(never)]
    fn visit_all(&mut self, layout: &Layout, home: Cell, mut visits: u32) -> Step {
        while let Some(&shift) = SHIFTS.get(visits.trailing_zeros() as usize) {
            // `later` has the bits above the lowest.
            let (cell, later) = (home.shifted(shift), !(visits ^ (visits - 1)));
            if self.visit(layout, cell)? {
                // A switch adds its exit to a cell, and a push may move the ninja to another.
                visits = self.world.lists.occupied_around(home);
                self.world.ninja.locate();
            }
            visits &= later;
        }
        Ok(())
    }

    /// Tells whether anything was met.
    #[inline]
    fn visit(&mut self, layout: &Layout, cell: Cell) -> Step<bool> {
        let mut has_met = false;
        let mut walk = self.world.lists.walk(List::Cell(cell));
        while let Some(id) = walk.next(&self.world.lists) {
            let body = &layout.bodies[id as usize];
            let position = self
                .actors
                .get(id as usize)
                .map_or(body.position, |actor| actor.core.place(&self.world));
            let ninja = &self.world.ninja;
            let gap = ninja.position - position;
            if (gap.x.abs() < body.half_size.x + ninja.radius)
                & (gap.y.abs() < body.half_size.y + ninja.radius)
            {
                self.meet(layout, id, body, position, cell)?;
                has_met = true;
                // Quirk: an object that leaves the list hides the rest of it for this tick.
                if !self.world.lists.is_filed(id) {
                    break;
                }
            }
        }
        Ok(has_met)
    }

    /// The ninja's box overlaps the body's.
    #[inline(never)]
    fn meet(&mut self, layout: &Layout, id: Id, body: &Body, position: Vec2, cell: Cell) -> Step {
        let (world, actor) = (&mut self.world, self.actors.get_mut(id as usize));
        let touch = body.touch_now(actor.as_ref().map(|actor| &actor.core));
        match (touch, actor) {
            (Touch::OneWay(_), Some(Actor { mind: Mind::OneWay(one_way), .. })) => {
                one_way.touch(position, body.half_size, &mut world.ninja);
            }
            (Touch::OneWay(direction), _) => {
                OneWay::new(direction).touch(position, body.half_size, &mut world.ninja)
            }
            (Touch::Block, Some(Actor { core, mind: Mind::Block(block) })) => {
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
                world.lists.leave(List::Cell(cell), id);
                world.gold += 1;
                world.record(EventKind::Collected, body, position);
                world.add_time(GOLD_TICKS);
                actor.into_iter().for_each(|actor| actor.core.phase = Phase::Gone);
            }
            (Touch::Pad { normal, velocity }, _) => {
                let ninja = &mut world.ninja;
                if (position - (ninja.position - normal * ninja.radius)).dot(normal) >= 0.0 {
                    ninja.launch(velocity, layout.physique(ninja.is_modded));
                    world.record(EventKind::Launched, body, position);
                }
            }
            (Touch::Door { handler }, Some(Actor { core, mind: Mind::Door(door) })) => {
                if let (true, Some(handler)) = (door.touch(core, body, world), handler) {
                    self.mail.post(handler);
                }
            }
            (Touch::Switch { exit }, Some(Actor { core, .. })) if core.phase == Phase::Closed => {
                core.phase = Phase::Open;
                // Quirk: only the first switch pressed in a run leaves its list.
                if !std::mem::replace(&mut world.has_pressed_exit_switch, true) {
                    world.lists.leave(List::Cell(cell), id);
                }
                let way_out = layout.bodies[exit as usize].position;
                world.press_switch(body, position);
                world.record(EventKind::ExitOpened, body, way_out);
                if let Some(cell) = Cell::at(way_out) {
                    world.lists.join(List::Cell(cell), exit);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
