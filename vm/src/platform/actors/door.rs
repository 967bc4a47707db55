//! Doors. A door has no body: it is the two edges across one side of a cell, and a place to touch.

use mapc_spec::{Kind, Property};

use super::{Context, Core};
use crate::EventKind;
use crate::platform::Phase;
use crate::platform::doorways::DoorwayIndex;
use crate::platform::geometry::{CELL, Cell, Direction, HALF_CELL, Vec2};
use crate::platform::layout::Layout;
use crate::platform::lists::List;
use crate::platform::load::Blueprint;
use crate::platform::terrain::Edge;
use crate::platform::world::World;

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Door {
    kind: Kind,
    /// None for a door that is not between two cells, and so bars nothing.
    pub(in crate::platform) cell: Option<Cell>,
    pub(in crate::platform) side: Direction,
    /// What opening writes. Quirk: a door loaded on top of a closed one has saved *solid*. Run
    /// `20-2-sr` shows it.
    saved: [Edge; 2],
    /// Its slot among the doorways, in a level where tiles can be laid.
    doorway: Option<u32>,
    max_timer: f64,
}

impl Door {
    pub(in crate::platform) fn new(
        blueprint: Blueprint,
        core: &mut Core,
        world: &mut World,
        doorways: &mut DoorwayIndex,
    ) -> Door {
        let kind = blueprint.entity.kind;
        let side = if blueprint.flag(Property::Flat) { Direction::Down } else { Direction::Right };
        let (column, row) = if kind == Kind::Door {
            let centre = blueprint.position() - side.unit() * HALF_CELL;
            ((centre.x - HALF_CELL) / CELL, (centre.y - HALF_CELL) / CELL)
        } else {
            (blueprint.number(Property::Column), blueprint.number(Property::Row))
        };
        let is_whole = column.fract() == 0.0 && row.fract() == 0.0;
        let cell = Cell::new(column as i32, row as i32)
            .filter(|cell| is_whole && cell.neighbour(side).is_some());
        let door = Door {
            kind,
            cell,
            side,
            saved: cell.map_or([Edge::Off; 2], |cell| world.terrain.side(cell, side)),
            doorway: (cell.filter(|_| world.terrain.can_lay_tiles))
                .map(|cell| doorways.add(cell, side, &mut world.doorways)),
            max_timer: blueprint.number(Property::MaxTimer),
        };
        core.phase = Phase::Open;
        if kind != Kind::TrapDoor {
            door.set(Phase::Closed, core, world);
        }
        door
    }

    /// Shuts a door that is open, or opens one that is shut.
    fn set(&self, phase: Phase, core: &mut Core, world: &mut World) {
        core.phase = phase;
        let (is_closed, mut open_edges) = (phase == Phase::Closed, self.saved);
        if let Some(doorway) = self.doorway.map(|slot| &mut world.doorways[slot as usize]) {
            doorway.closed_doors =
                doorway.closed_doors.wrapping_add_signed(if is_closed { 1 } else { -1 });
            open_edges = doorway.laid_edges.unwrap_or(open_edges);
        }
        let edges = if is_closed { [Edge::Solid; 2] } else { open_edges };
        self.cell.iter().for_each(|&cell| world.terrain.set_side(cell, self.side, edges));
    }

    /// The middle of its barrier, if it has one.
    pub(in crate::platform) fn barrier(&self) -> Option<Vec2> {
        self.cell.map(|cell| cell.centre() + self.side.unit() * HALF_CELL)
    }

    /// Returns whether the touch moved the door.
    pub(in crate::platform) fn touch(
        &self,
        core: &mut Core,
        layout: &Layout,
        world: &mut World,
    ) -> bool {
        core.timer = 0;
        let wanted = if self.kind == Kind::TrapDoor { Phase::Closed } else { Phase::Open };
        if core.phase == wanted {
            return false;
        }
        self.set(wanted, core, world);
        let body = &layout.bodies[core.id as usize];
        if self.kind != Kind::Door {
            world.press_switch(body, core.position);
        }
        let kind =
            if wanted == Phase::Open { EventKind::DoorOpened } else { EventKind::DoorClosed };
        world.record(kind, body, self.barrier().unwrap_or(core.position));
        match self.kind {
            Kind::Door => world.lists.join(List::Updates, core.id),
            Kind::TrapDoor => {
                core.cell.iter().for_each(|&cell| world.grid.leave(core.id, cell, &layout.homes))
            }
            _ => {}
        }
        true
    }

    pub(super) fn update(&self, core: &mut Core, context: &mut Context) {
        core.timer = core.timer.saturating_add(1);
        if f64::from(core.timer) > self.max_timer {
            self.set(Phase::Closed, core, context.world);
            context.world.lists.leave(List::Updates, core.id);
            context.record_at(EventKind::DoorClosed, core, self.barrier().unwrap_or(core.position));
        }
    }
}
