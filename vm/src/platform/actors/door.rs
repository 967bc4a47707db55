//! Doors. A door has no body: it is the two edges across one side of a cell, and a place to touch.

use mapc_spec::{Kind, Property};

use super::{Core, Stage};
use crate::EventKind;
use crate::platform::Phase;
use crate::platform::geometry::{CELL, Cell, Direction, HALF_CELL, Vec2};
use crate::platform::layout::Body;
use crate::platform::lists::List;
use crate::platform::load::Given;
use crate::platform::terrain::{Edge, Terrain};
use crate::platform::world::World;

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Door {
    kind: Kind,
    /// None for a door that is not between two cells, and so bars nothing.
    pub(in crate::platform) cell: Option<Cell>,
    pub(in crate::platform) side: Direction,
    /// What opening writes. Quirk: a door loaded on top of a closed one has saved *solid*.
    saved: [Edge; 2],
    max_timer: f64,
}

impl Door {
    pub(in crate::platform) fn new(given: Given, core: &mut Core, terrain: &mut Terrain) -> Door {
        let kind = given.entity.kind;
        let side = if given.flag(Property::Flat) { Direction::Down } else { Direction::Right };
        let (column, row) = if kind == Kind::Door {
            let centre = given.position() - side.unit() * HALF_CELL;
            ((centre.x - HALF_CELL) / CELL, (centre.y - HALF_CELL) / CELL)
        } else {
            (given.number(Property::Column), given.number(Property::Row))
        };
        let is_whole = column.fract() == 0.0 && row.fract() == 0.0;
        let cell = Cell::new(column as i32, row as i32)
            .filter(|cell| is_whole && cell.neighbour(side).is_some());
        let mut door = Door {
            kind,
            cell,
            side,
            saved: [Edge::Off; 2],
            max_timer: given.number(Property::MaxTimer),
        };
        door.save(terrain);
        core.phase = Phase::Open;
        if kind != Kind::TrapDoor {
            door.set(Phase::Closed, core, terrain);
        }
        door
    }

    /// Takes the edges as they are now for its open state.
    pub(in crate::platform) fn save(&mut self, terrain: &Terrain) {
        self.cell.iter().for_each(|&cell| self.saved = terrain.side(cell, self.side));
    }

    pub(in crate::platform) fn set(&self, phase: Phase, core: &mut Core, terrain: &mut Terrain) {
        core.phase = phase;
        let edges = if phase == Phase::Closed { [Edge::Solid; 2] } else { self.saved };
        self.cell.iter().for_each(|&cell| terrain.set_side(cell, self.side, edges));
    }

    /// The middle of its barrier, if it has one.
    pub(in crate::platform) fn barrier(&self) -> Option<Vec2> {
        self.cell.map(|cell| cell.centre() + self.side.unit() * HALF_CELL)
    }

    /// Returns whether the touch moved the door.
    pub(in crate::platform) fn touch(
        &self,
        core: &mut Core,
        body: &Body,
        world: &mut World,
    ) -> bool {
        core.timer = 0;
        let wanted = if self.kind == Kind::TrapDoor { Phase::Closed } else { Phase::Open };
        if core.phase == wanted {
            return false;
        }
        self.set(wanted, core, &mut world.terrain);
        if self.kind != Kind::Door {
            world.press_switch(body, core.position);
        }
        let kind =
            if wanted == Phase::Open { EventKind::DoorOpened } else { EventKind::DoorClosed };
        world.record(kind, body, self.barrier().unwrap_or(core.position));
        match (self.kind, core.cell) {
            (Kind::Door, _) => world.lists.join(List::Updates, core.id),
            (Kind::TrapDoor, Some(cell)) => world.lists.leave(List::Cell(cell), core.id),
            _ => {}
        }
        true
    }

    pub(super) fn update(&self, core: &mut Core, stage: &mut Stage) {
        core.timer = core.timer.saturating_add(1);
        if f64::from(core.timer) > self.max_timer {
            self.set(Phase::Closed, core, &mut stage.world.terrain);
            stage.world.lists.leave(List::Updates, core.id);
            stage.record_at(EventKind::DoorClosed, core, self.barrier().unwrap_or(core.position));
        }
    }
}
