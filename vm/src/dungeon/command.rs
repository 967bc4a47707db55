//! From a typed line to a tick's input, and back.

use std::ops::Range;

use super::{Dungeon, Typed, Verb};

/// One tick's input. It refers to the items of the level that made it, and is for that level only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Command {
    /// `None` for a line that was not understood.
    pub(super) verb: Option<Verb>,
    /// The first and past-the-last item that its name can mean; `None` if it had no name.
    items: Option<(u32, u32)>,
}

impl Command {
    pub(super) fn items(self) -> Option<Range<usize>> {
        self.items.map(|(start, end)| start as usize..end as usize)
    }
}

impl Dungeon {
    /// The command in a typed line. `None` for a line that takes no tick: a blank one, `save`,
    /// `reset` or `quit`. A line that is not understood is a command that changes nothing.
    pub fn command(&self, line: &str) -> Option<Command> {
        self.resolve(&self.phrasebook().read(line))
    }

    /// The same for a line that a [`Phrasebook`](super::Phrasebook) has read, in any language.
    pub fn resolve(&self, typed: &Typed) -> Option<Command> {
        match typed {
            Typed::Command(verb, name) => Some(self.order(*verb, name)),
            Typed::Unknown(_) => Some(Command { verb: None, items: None }),
            _ => None,
        }
    }

    /// The line that gives one of [`Machine::legal_inputs`](crate::Machine::legal_inputs). Other
    /// commands do not keep all that was typed, so they may give `None` or another spelling.
    pub fn spell(&self, command: Command) -> Option<String> {
        let name = match command.items() {
            Some(mut items) => self.name(items.next()?),
            None => "",
        };
        Typed::Command(command.verb?, name.to_owned()).plain()
    }

    pub(super) fn useful_commands(&self) -> impl Iterator<Item = Command> {
        let mut handled = Vec::new();
        for (item, whereabouts) in self.items.iter().enumerate() {
            let name = self.name(item);
            match whereabouts.room {
                None if self.fits_ahead(item) => {
                    handled.extend([(Verb::Drop, name), (Verb::Use, name)])
                }
                None => handled.push((Verb::Drop, name)),
                Some(room) if room == self.room() => handled.push((Verb::Pick, name)),
                Some(_) => {}
            }
        }
        handled.sort_unstable();
        handled.dedup();
        let moves = [Verb::Forward, Verb::Left, Verb::Right].map(|verb| (verb, ""));
        moves.into_iter().chain(handled).map(|(verb, name)| self.order(verb, name))
    }

    fn order(&self, verb: Verb, name: &str) -> Command {
        let items = (!name.is_empty()).then(|| self.layout.names.find(name));
        Command {
            verb: Some(verb),
            items: items.map(|items| (items.start as u32, items.end as u32)),
        }
    }
}
