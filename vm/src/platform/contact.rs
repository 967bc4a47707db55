//! The ninja meets the objects in the nine cells around it.

use super::actors::one_way::OneWay;
use super::actors::{Actor, Mind};
use super::geometry::{Axis, Cell, Direction, Vec2};
use super::layout::{Body, Layout, Touch};
use super::lists::{Id, List};
use super::ninja::Ninja;
use super::{Cause, End, Phase, State, Step};

/// Two seconds.
const GOLD_TICKS: i64 = 80;

/// The nine cells in the order of the visit, as columns and rows from the ninja's.
const VISITS: [(i8, i8); 9] =
    [(0, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (-1, -1), (1, 0), (1, -1), (0, -1)];

/// Turns [`Lists::occupied_around`](super::lists::Lists::occupied_around) into a bit for each visit.
static IN_VISITING_ORDER: [u16; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 * VISITS.len() {
        let (occupied, visit) = (index / VISITS.len(), index % VISITS.len());
        let (dx, dy) = VISITS[visit];
        table[occupied] |= ((occupied >> (3 * (dy + 1) + dx + 1) & 1) << visit) as u16;
        index += 1;
    }
    table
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
    #[inline]
    pub(super) fn touch_objects(&mut self, layout: &Layout, home: Cell) -> Step {
        let mut unvisited = u16::MAX;
        loop {
            // Read afresh for each cell, since a switch adds its exit to one.
            let occupied =
                IN_VISITING_ORDER[self.world.lists.occupied_around(home) % 512] & unvisited;
            let Some(&(dx, dy)) = VISITS.get(occupied.trailing_zeros() as usize) else {
                return Ok(());
            };
            unvisited = u16::MAX << (occupied.trailing_zeros() + 1);
            if let Some(cell) = Cell::new(home.column() + i32::from(dx), home.row() + i32::from(dy))
            {
                self.visit(layout, cell)?;
            }
        }
    }

    #[inline]
    fn visit(&mut self, layout: &Layout, cell: Cell) -> Step {
        let mut walk = self.world.lists.walk(List::Cell(cell));
        while let Some(id) = walk.next(&self.world.lists) {
            let body = &layout.bodies[id as usize];
            let position =
                self.actors.get(id as usize).map_or(body.position, |actor| actor.core.position);
            let ninja = &self.world.ninja;
            let gap = ninja.position - position;
            if (gap.x.abs() < body.half_size.x + ninja.radius)
                & (gap.y.abs() < body.half_size.y + ninja.radius)
            {
                self.meet(layout, id, body, position, cell)?;
                // Quirk: an object that leaves the list hides the rest of it for this tick.
                if !self.world.lists.is_filed(id) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The ninja's box overlaps the body's.
    fn meet(&mut self, layout: &Layout, id: Id, body: &Body, position: Vec2, cell: Cell) -> Step {
        let (world, actor) = (&mut self.world, self.actors.get_mut(id as usize));
        let is_stopped = actor
            .as_ref()
            .is_some_and(|actor| !actor.core.is_active || actor.core.phase == Phase::Idle);
        let touch = match body.touch {
            Touch::Ghost { .. } if !is_stopped => Touch::Kills(Cause::Zap),
            Touch::Ghost { turns_solid: true } => Touch::Solid { deadly: None },
            touch => touch,
        };
        match (touch, actor) {
            (Touch::OneWay(_), Some(Actor { mind: Mind::OneWay(one_way), .. })) => {
                one_way.touch(position, body.half_size, &mut world.ninja);
            }
            (Touch::OneWay(direction), _) => {
                OneWay::new(direction).touch(position, body.half_size, &mut world.ninja)
            }
            (Touch::Block, Some(Actor { core, mind: Mind::Block(block) })) => {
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
                world.add_time(GOLD_TICKS);
                actor.into_iter().for_each(|actor| actor.core.phase = Phase::Gone);
            }
            (Touch::Pad { normal, velocity }, _) => {
                let ninja = &mut world.ninja;
                if (position - (ninja.position - normal * ninja.radius)).dot(normal) >= 0.0 {
                    ninja.launch(velocity, layout.physique(ninja.is_modded));
                }
            }
            (Touch::Door { handler }, Some(Actor { core, mind: Mind::Door(door) })) => {
                if let (true, Some(handler)) = (door.touch(core, world), handler) {
                    self.mail.post(handler);
                }
            }
            (Touch::Switch { exit }, Some(Actor { core, .. })) if core.phase == Phase::Closed => {
                core.phase = Phase::Open;
                // Quirk: only the first switch pressed in a run leaves its list.
                if !std::mem::replace(&mut world.has_pressed_exit_switch, true) {
                    world.lists.leave(List::Cell(cell), id);
                }
                if let Some(cell) = Cell::at(layout.bodies[exit as usize].position) {
                    world.lists.join(List::Cell(cell), exit);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
