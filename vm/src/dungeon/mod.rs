//! The dungeon rules: one typed command a tick.
//!
//! [`Dungeon::command`] turns a line into a [`Command`] before the tick. The tick only records what
//! came of it, and [`Dungeon::narrate`] puts that into words afterwards. A prompt first asks
//! [`Dungeon::understand`] what a person means by the line.

mod command;
mod index;
mod narration;
mod prompt;
mod rules;
mod view;

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use mapc_spec::Program;
pub use mapc_spec::dungeon::{
    Direction, Goal, Language, Lock, Message, Names, Phrasebook, Plan, Request, Riddle, Room, Side,
    State, Typed, Verb, Wording,
};

use crate::event::{Event, EventKind, EventLog};
use crate::machine::{Laws, share};
use crate::{Input, Outcome, size};
pub use command::Command;
use index::Index;
pub use narration::{Line, Voice};
pub use prompt::Understood;
use rules::Reply;

/// A dungeon in play.
#[derive(Debug)]
pub struct Dungeon {
    layout: Arc<Layout>,
    player: Player,
    /// By the numbers of [`Layout::names`].
    items: Vec<Whereabouts>,
    /// In use only if some name can mean many items.
    index: Index,
    /// By entity: whether an `open` instruction has named it.
    opened: Vec<bool>,
    log: EventLog,
}

/// What never changes, shared between forks.
#[derive(Debug)]
struct Layout {
    program: Program,
    plan: Plan,
    phrasebook: Phrasebook,
    /// Every item, with where it starts. A command looks only at the items that its name can mean.
    names: Names<Whereabouts>,
    /// By entity: the items that fit a side's lock.
    keys: Vec<Range<usize>>,
    /// The items of which the goal asks for one, if it asks for any.
    prize: Option<Range<usize>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Player {
    room: Room,
    facing: Direction,
    ticks: u32,
    has_met_goal: bool,
    has_won: bool,
    /// What came of the last tick.
    reply: Reply,
    /// Whether the goal was met in it.
    is_goal_new: bool,
}

#[derive(Clone, Copy, Debug)]
struct Whereabouts {
    /// `None` is the backpack.
    room: Option<Room>,
    /// Orders every list: the author's items count up to -1, and a moved item has its tick.
    since: i64,
}

impl Layout {
    fn new(program: &Program) -> Layout {
        let plan = Plan::of(program.scene());
        let State { backpack, items, .. } = &plan.start;
        let carried = backpack.iter().map(|name| (None, name));
        let lying = items.iter().map(|(room, name)| (Some(*room), name));
        let names: Names<_> = (carried.chain(lying))
            .zip(-((backpack.len() + items.len()) as i64)..)
            .map(|((room, name), since)| (name.clone(), Whereabouts { room, since }))
            .collect();
        let find = |name: &str| (!name.is_empty()).then(|| names.find(name));
        let mut keys = vec![0..0; program.scene().entities.len()];
        for riddle in plan.riddles.values() {
            keys[riddle.entity as usize] = find(&riddle.key).unwrap_or_default();
        }
        let prize = plan.goal.as_ref().and_then(|goal| find(&goal.item));
        let phrasebook = Phrasebook::new(&plan.wording, None);
        Layout { program: program.clone(), plan, phrasebook, names, keys, prize }
    }
}

impl Laws for Dungeon {
    fn new(program: &Program) -> Dungeon {
        let layout = Layout::new(program);
        let State { room, facing, .. } = layout.plan.start;
        let items: Vec<_> = layout.names.iter().map(|(_, start)| *start).collect();
        let is_crowded = items.len() > index::FEW && layout.names.most_alike() > index::FEW;
        Dungeon {
            player: Player { room, facing, ..Player::default() },
            index: if is_crowded { Index::new(&items) } else { Index::default() },
            items,
            opened: vec![false; layout.keys.len()],
            log: EventLog::default(),
            layout: Arc::new(layout),
        }
    }

    fn program(&self) -> &Program {
        &self.layout.program
    }

    fn tick(&mut self, input: Input) {
        let had_won = self.player.has_won;
        self.player.ticks = self.player.ticks.saturating_add(1);
        self.player.reply = match input {
            Input::Dungeon(command) => self.obey(command),
            _ => Reply::Nothing,
        };
        self.check_goal();
        if self.log.is_recording() {
            self.log.clear();
            let Room { x, y } = self.room();
            let win = (self.player.has_won && !had_won).then_some(EventKind::Won);
            for kind in self.player.reply.event().into_iter().chain(win) {
                self.log.record(|| Event::new(kind, x.into(), y.into()));
            }
        }
    }

    fn events(&self) -> &[Event] {
        self.log.events()
    }

    fn event_log(&mut self) -> Option<&mut EventLog> {
        Some(&mut self.log)
    }

    fn outcome(&self) -> Outcome {
        if self.player.has_won { Outcome::Won } else { Outcome::Running }
    }

    fn ticks(&self) -> u32 {
        self.player.ticks
    }

    fn score(&self) -> u32 {
        0
    }

    fn legal_inputs(&self, inputs: &mut Vec<Input>) {
        inputs.extend(self.useful_commands().map(Input::from));
    }

    fn heap_bytes(&self) -> usize {
        let items = size::bytes::<Whereabouts, 24>(self.items.len());
        items + self.opened.len() + self.index.heap_bytes() + self.log.heap_bytes()
    }

    /// The order of the lists is left out: it changes nothing that exact names can do.
    fn hash_state(&self, hasher: &mut impl Hasher) {
        let Player { room, facing, has_met_goal, has_won, .. } = self.player;
        (room, facing, has_met_goal, has_won, &self.opened).hash(hasher);
        self.items.iter().for_each(|item| item.room.hash(hasher));
    }
}

impl Clone for Dungeon {
    fn clone(&self) -> Dungeon {
        let Dungeon { layout, player, items, index, opened, log } = self;
        Dungeon {
            layout: layout.clone(),
            player: *player,
            items: items.clone(),
            index: index.clone(),
            opened: opened.clone(),
            log: log.clone(),
        }
    }

    fn clone_from(&mut self, source: &Dungeon) {
        share(&mut self.layout, &source.layout);
        self.player = source.player;
        self.items.clone_from(&source.items);
        self.index.copy_from(&source.index);
        self.opened.clone_from(&source.opened);
        self.log.clone_from(&source.log);
    }
}
