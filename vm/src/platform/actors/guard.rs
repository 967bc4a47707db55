//! The guard, which slides along a floor, a ceiling or a wall towards the ninja.

use mapc_spec::Property;

use super::{Context, Core};
use crate::EventKind;
use crate::platform::Phase;
use crate::platform::geometry::{Axis, CELL, Cell, Direction, Vec2, line_of, vec2};
use crate::platform::load::Blueprint;
use crate::platform::schedule::AlertZone;
use crate::platform::terrain::{Edge, Terrain};

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Guard {
    /// The way to the surface that it clings to.
    pub(in crate::platform) surface: Direction,
    /// The way of the current or the last run.
    way: Direction,
    /// Where a run ends: backwards, and forwards.
    stops: (f64, f64),
    /// The first and last of the columns or rows that it watches.
    span: (i32, i32),
    speed: f64,
    always_chases: bool,
}

impl Guard {
    /// Sets the guard on its surface. `None` for one that is off the grid.
    pub(in crate::platform) fn new(
        blueprint: Blueprint,
        core: &mut Core,
        terrain: &Terrain,
    ) -> Option<Guard> {
        let surface = match blueprint.number(Property::Surface) {
            1.0 => Direction::Up,
            2.0 => Direction::Left,
            3.0 => Direction::Right,
            _ => Direction::Down,
        };
        let (cell, radius) = (Cell::at(core.position)?, blueprint.number(Property::Radius));
        let (across, axis) = (surface.axis(), surface.axis().other());
        let start_of = |line: i32| CELL * f64::from(line);
        core.position[across] = match surface.sign() > 0.0 {
            true => start_of(cell.on(across) + 1) - radius,
            false => start_of(cell.on(across)) + radius,
        };

        // Judged now, so a door that is closed at this point of the load counts as floor for good.
        let is_floored =
            |cell: &Cell| terrain.is_empty(*cell) && terrain.edge(*cell, surface) == Edge::Solid;
        let is_empty = |cell: &Cell| terrain.is_empty(*cell);
        let (forwards, backwards, own) =
            (axis.direction(false), axis.direction(true), cell.on(axis));
        let last = own + cell.beyond(forwards).take_while(is_floored).count() as i32;
        // Quirk: if its own cell has no floor, the guard starts outside its stops. Run
        // `stock-57-b3` shows it.
        let first = own + 1
            - [cell].into_iter().chain(cell.beyond(backwards)).take_while(is_floored).count()
                as i32;
        let open = |way| cell.beyond(way).take_while(is_empty).count() as i32;
        Some(Guard {
            surface,
            way: forwards,
            stops: (start_of(first) + radius, start_of(last + 1) - radius),
            span: (own - open(backwards), own + open(forwards)),
            speed: blueprint.number(Property::Speed),
            always_chases: blueprint.flag(Property::AlwaysChase),
        })
    }

    /// A large guard is filed where it was written, and after a run where it stands.
    pub(in crate::platform) fn alert_zone(&self, written: Vec2, placed: Vec2) -> AlertZone {
        let across = self.surface.axis();
        let lines = (line_of(written[across]), line_of(placed[across]));
        let (along, beside) =
            (self.span.0..=self.span.1, lines.0.min(lines.1)..=lines.0.max(lines.1));
        match across {
            _ if self.always_chases => AlertZone::EVERYWHERE,
            Axis::Y => AlertZone { columns: along, rows: beside },
            Axis::X => AlertZone { columns: beside, rows: along },
        }
    }

    pub(in crate::platform) fn velocity(&self, phase: Phase) -> Vec2 {
        self.way.unit() * if phase == Phase::Chasing { self.speed } else { 0.0 }
    }

    #[inline]
    pub(super) fn update(&mut self, core: &mut Core, context: &mut Context) {
        let axis = self.way.axis();
        if core.phase == Phase::Idle {
            let (Some(own), Some(prey)) = (core.cell, context.world.ninja.known_cell()) else {
                return;
            };
            let is_watched = prey.on(axis.other()) == own.on(axis.other())
                && (self.span.0..=self.span.1).contains(&prey.on(axis));
            if (is_watched || self.always_chases) && prey.on(axis) != own.on(axis) {
                (core.phase, self.way) =
                    (Phase::Chasing, axis.direction(prey.on(axis) < own.on(axis)));
                context.record(EventKind::Alerted, core);
            }
            return;
        }
        let stop = if self.way.sign() < 0.0 { self.stops.0 } else { self.stops.1 };
        if (core.position[axis] - stop).abs() < self.speed {
            (core.position[axis], core.phase) = (stop, Phase::Idle);
        } else {
            core.position += self.way.unit() * self.speed;
        }
        core.refile(context.world, context.layout);
        core.plan_glide(self.velocity(core.phase), vec2(stop, stop), context);
    }
}
