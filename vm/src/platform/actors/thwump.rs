//! The thwump: a box that darts along one axis and creeps back.

use mapc_spec::Property;

use super::{Context, Core};
use crate::EventKind;
use crate::platform::Phase;
use crate::platform::geometry::{Axis, CELL, Cell, Direction, Vec2, line_of, vec2};
use crate::platform::load::Blueprint;
use crate::platform::schedule::AlertZone;
use crate::platform::terrain::Terrain;

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Thwump {
    pub(in crate::platform) direction: Direction,
    /// Its coordinates along its axis, at rest and at the end of an attack.
    home: f64,
    end: f64,
    /// Its half-size across that axis.
    half_width: f64,
    fall_speed: f64,
    raise_speed: f64,
    /// The first and last of the rows or columns that it can cross.
    reach: (i32, i32),
}

impl Thwump {
    /// `None` for one that never moves.
    pub(in crate::platform) fn new(blueprint: Blueprint, terrain: &Terrain) -> Option<Thwump> {
        let direction = Direction::from_value(blueprint.number(Property::Direction))?;
        let (axis, sign, half_size) = (direction.axis(), direction.sign(), blueprint.half_size());
        let (cell, home) = (Cell::at(blueprint.position())?, blueprint.position()[axis]);
        let free = cell.beyond(direction).take_while(|&cell| terrain.is_empty(cell));
        let last = free.fold(home, |last, _| last + (sign * CELL));
        let end = (last + (sign * half_size[axis])) - (home - cell.centre()[axis]);
        Some(Thwump {
            direction,
            home,
            end,
            half_width: half_size[axis.other()],
            fall_speed: blueprint.number(Property::FallSpeed),
            raise_speed: blueprint.number(Property::RaiseSpeed),
            reach: (cell.on(axis).min(line_of(end)), cell.on(axis).max(line_of(end))),
        })
    }

    fn lane(&self, ninja_radius: f64) -> f64 {
        2.0 * (self.half_width + ninja_radius)
    }

    /// `ninja_radius` is the largest that the ninja can have.
    pub(in crate::platform) fn alert_zone(&self, position: Vec2, ninja_radius: f64) -> AlertZone {
        let axis = self.direction.axis();
        // A pixel more than the lane covers any rounding.
        let (middle, lane) = (position[axis.other()], self.lane(ninja_radius) + 1.0);
        let (along, across) =
            (self.reach.0..=self.reach.1, line_of(middle - lane)..=line_of(middle + lane));
        if axis == Axis::X {
            AlertZone { columns: along, rows: across }
        } else {
            AlertZone { columns: across, rows: along }
        }
    }

    pub(in crate::platform) fn velocity(&self, phase: Phase) -> Vec2 {
        self.direction.unit()
            * match phase {
                Phase::Chasing => self.fall_speed,
                Phase::Returning => -self.raise_speed,
                _ => 0.0,
            }
    }

    #[inline(always)]
    pub(super) fn update(&self, core: &mut Core, context: &mut Context) {
        let axis = self.direction.axis();
        let (goal, speed, next) = match core.phase {
            Phase::Chasing => (self.end, self.fall_speed, Phase::Returning),
            Phase::Returning => (self.home, -self.raise_speed, Phase::Idle),
            _ => {
                let ninja = &context.world.ninja;
                let is_in_lane =
                    (core.position - ninja.position)[axis.other()].abs() < self.lane(ninja.radius);
                let is_in_reach =
                    |cell: Cell| (self.reach.0..=self.reach.1).contains(&cell.on(axis));
                if is_in_lane && ninja.known_cell().is_some_and(is_in_reach) {
                    core.phase = Phase::Chasing;
                    context.record(EventKind::Alerted, core);
                }
                return;
            }
        };
        let gap = goal - core.position[axis];
        if gap * gap < speed * speed {
            (core.position[axis], core.phase) = (goal, next);
            if next == Phase::Returning {
                context.record(EventKind::Thudded, core);
            }
        } else {
            // Quirk: steps follow the direction, not the goal, so a thwump whose end lies behind it
            // leaves for good. Run `86-3-hs` shows it.
            core.position += self.direction.unit() * speed;
        }
        core.refile(context.world, context.layout);
        let stride = if core.phase == next { Vec2::ZERO } else { self.direction.unit() * speed };
        core.plan_glide(stride, vec2(goal, goal), context);
    }
}
