//! The moments by which two runs of a level are compared.

use mapc_vm::cave::CaveTile;
use mapc_vm::{EventKind, Kind, Machine, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Split {
    /// The ticks played when it happened.
    pub(crate) tick: usize,
    pub(crate) name: &'static str,
    /// What tells it from others of that name: an entity, or a place.
    identity: (Option<usize>, i32, i32),
}

impl Split {
    /// N's switches, a cave's keys and the opening of its exit, a dungeon's locks, and any win.
    pub(super) fn of_last_tick(machine: &Machine) -> impl Iterator<Item = Split> {
        use CaveTile::{BlueKey, GreenKey, RedKey, YellowKey};
        let program = machine.program();
        machine.events().iter().filter_map(move |event| {
            let kind = event.entity.and_then(|entity| program.scene().entities.get(entity));
            let name = match (event.kind, program.rules()) {
                (EventKind::Won, _) => "finish",
                (EventKind::SwitchPressed, _) => match kind?.kind {
                    Kind::Exit => "exit switch",
                    Kind::TrapDoor => "trap switch",
                    _ => "door switch",
                },
                (EventKind::ExitOpened, Rules::Cave) => "exit open",
                (EventKind::Collected, Rules::Cave) => match event.tile? {
                    RedKey => "red key",
                    BlueKey => "blue key",
                    GreenKey => "green key",
                    YellowKey => "yellow key",
                    _ => return None,
                },
                (EventKind::DoorOpened, Rules::Dungeon) => "lock",
                _ => return None,
            };
            let identity = match event.entity {
                _ if event.kind == EventKind::Won => (None, 0, 0),
                Some(entity) => (Some(entity), 0, 0),
                None => (None, event.x as i32, event.y as i32),
            };
            Some(Split { tick: machine.ticks() as usize, name, identity })
        })
    }

    /// How many ticks later this came than in another run, if that run has it at all.
    pub(crate) fn lag_behind(&self, others: &[Split]) -> Option<isize> {
        let is_same = |other: &&Split| (other.name, other.identity) == (self.name, self.identity);
        Some(self.tick as isize - others.iter().find(is_same)?.tick as isize)
    }
}
