//! Makes up trigger ids for handlers, which have none: handler `n` sends the id `n + 1`.

use std::collections::{HashMap, HashSet};

use mapc_spec::{Entity, Event, Kind, Op, Program};

use crate::frontend::nreality::write;
use crate::ir::Channel;

#[derive(Default)]
pub(super) struct Wiring {
    /// For each handler, the id on each channel that it uses.
    sent: HashMap<u32, [String; 4]>,
    /// For each listener, its list for each channel.
    heard: HashMap<usize, [String; 4]>,
    /// The entities that a gate starts, and that therefore wait without being told to.
    gated: HashSet<usize>,
}

impl Wiring {
    pub(super) fn of(program: &Program) -> Wiring {
        let mut wiring = Wiring::default();
        for sender in &program.scene().entities {
            let Some(handler) = sender.handler(Event::Fire) else { continue };
            let ops = program.handler(handler);
            if sender.kind == Kind::Gate {
                wiring
                    .gated
                    .extend(ops.iter().filter_map(Op::target).map(|target| target as usize));
            } else if !wiring.sent.contains_key(&handler) {
                ops.iter().for_each(|op| _ = wiring.connect(handler, op));
            }
        }
        wiring
    }

    fn connect(&mut self, handler: u32, op: &Op) -> Option<()> {
        let listener = op.target()?;
        let channel = Channel::ALL.into_iter().position(|channel| channel.op(listener) == *op)?;
        let id = (u64::from(handler) + 1).to_string();
        let list = &mut self.heard.entry(listener as usize).or_default()[channel];
        list.extend([if list.is_empty() { "" } else { "." }, &id]);
        self.sent.entry(handler).or_default()[channel] = id;
        Some(())
    }

    /// The four lists of a door or an area.
    pub(super) fn sends(&self, sender: &Entity) -> String {
        let handler = sender.handler(Event::Fire).filter(|_| sender.kind != Kind::Gate);
        let ids = handler.and_then(|handler| self.sent.get(&handler));
        ids.map(|ids| write::joined(ids, ',', 0)).unwrap_or_default()
    }

    /// The listener group of the entity at `index`.
    pub(super) fn listens(&self, index: usize, waits: bool) -> String {
        let waits = waits && !self.gated.contains(&index);
        match self.heard.get(&index) {
            Some(lists) => format!("{},{}", u8::from(waits), write::joined(lists, ',', 0)),
            None => if waits { "1" } else { "" }.into(),
        }
    }
}
