//! What each command does.

use std::ops::Range;

use super::index::FEW;
use super::{Command, Dungeon, Lock, Room, Verb, Whereabouts};
use crate::event::EventKind;
use crate::interpreter::{self, Host, Order};

/// What came of a tick. Items are given by their numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Reply {
    /// There has been no tick yet.
    #[default]
    Welcome,
    Nothing,
    Help,
    Moved,
    Blocked,
    Backpack,
    Picked(usize),
    NotHere,
    Dropped(usize),
    NotCarried,
    /// The handler of the side ahead ran.
    Opened(usize),
    AlreadyOpen,
    NoUse(usize),
    WhichItem,
    Unknown,
}

impl Reply {
    pub(super) fn event(self) -> Option<EventKind> {
        Some(match self {
            Reply::Moved => EventKind::Stepped,
            Reply::Blocked | Reply::NoUse(_) => EventKind::Blocked,
            Reply::Picked(_) => EventKind::Collected,
            Reply::Dropped(_) => EventKind::Dropped,
            Reply::Opened(_) => EventKind::DoorOpened,
            _ => return None,
        })
    }
}

impl Dungeon {
    pub(super) fn obey(&mut self, command: Command) -> Reply {
        let Some(verb) = command.verb else { return Reply::Unknown };
        match (verb, command.items()) {
            (Verb::Forward, _) => self.walk(),
            (Verb::Right, _) => self.turn(1),
            (Verb::Left, _) => self.turn(3),
            (Verb::Help, _) => Reply::Help,
            (Verb::Backpack, _) => Reply::Backpack,
            (Verb::Pick, Some(items)) => self.pick(items).unwrap_or(Reply::NotHere),
            (Verb::Drop, Some(items)) => self.put_down(items).unwrap_or(Reply::NotCarried),
            (Verb::Use, Some(items)) => self.try_key(items).unwrap_or(Reply::NotCarried),
            _ if verb.takes_item() => Reply::WhichItem,
            _ => Reply::Nothing,
        }
    }

    fn walk(&mut self) -> Reply {
        match self.ahead().beyond() {
            Some(room) if self.lock(self.ahead()) == Lock::Open => {
                self.player.room = room;
                Reply::Moved
            }
            _ => Reply::Blocked,
        }
    }

    fn turn(&mut self, quarters: usize) -> Reply {
        self.player.facing = self.player.facing.turned(quarters);
        Reply::Nothing
    }

    fn pick(&mut self, items: Range<usize>) -> Option<Reply> {
        let here = Some(self.room());
        let first = self.first(items.clone(), here)?;
        let alike = if items.len() == 1 { items } else { self.layout.names.spelt_like(first) };
        let mut next = Some(first);
        while let Some(item) = next {
            self.put(item, None);
            next = self.first(alike.clone(), here);
        }
        Some(Reply::Picked(first))
    }

    fn put_down(&mut self, items: Range<usize>) -> Option<Reply> {
        let item = self.first(items, None)?;
        self.put(item, Some(self.room()));
        Some(Reply::Dropped(item))
    }

    fn try_key(&mut self, items: Range<usize>) -> Option<Reply> {
        let item = self.first(items, None)?;
        let handler = self.riddle_ahead().and_then(|riddle| riddle.handler);
        Some(match self.lock(self.ahead()) {
            Lock::Open if self.fits_ahead(item) => Reply::AlreadyOpen,
            Lock::Locked if self.fits_ahead(item) && handler.is_some() => {
                self.fire(handler);
                Reply::Opened(item)
            }
            _ => Reply::NoUse(item),
        })
    }

    pub(super) fn check_goal(&mut self) {
        self.player.is_goal_new = false;
        let Some(goal) = &self.layout.plan.goal else { return };
        if goal.room == self.room()
            && !self.player.has_met_goal
            && self.layout.prize.clone().is_none_or(|items| self.first(items, None).is_some())
        {
            (self.player.has_met_goal, self.player.is_goal_new) = (true, true);
            self.fire(goal.handler);
        }
    }

    pub(super) fn fits_ahead(&self, item: usize) -> bool {
        let key = self.riddle_ahead().map(|riddle| &self.layout.keys[riddle.entity as usize]);
        key.is_some_and(|key| key.contains(&item))
    }

    /// Which of `items` comes first on a room's floor, or in the backpack.
    fn first(&self, items: Range<usize>, room: Option<Room>) -> Option<usize> {
        if items.len() > FEW && self.index.is_used() {
            return self.index.first(&self.items, items, room);
        }
        let there = items.clone().zip(self.items.get(items)?).filter(|(_, item)| item.room == room);
        there.min_by_key(|(_, item)| item.since).map(|(number, _)| number)
    }

    fn put(&mut self, item: usize, room: Option<Room>) {
        let whereabouts = Whereabouts { room, since: self.player.ticks.into() };
        if self.index.is_used() {
            self.index.put(&mut self.items, item, whereabouts);
        } else {
            self.items[item] = whereabouts;
        }
    }

    fn fire(&mut self, handler: Option<u32>) {
        let Some(handler) = handler else { return };
        let mut effects = Effects { opened: &mut self.opened, has_won: &mut self.player.has_won };
        interpreter::resume(self.layout.program.handler(handler), 0, &mut effects);
    }
}

/// What a handler can change. What it says is left to the narration.
struct Effects<'a> {
    opened: &'a mut [bool],
    has_won: &'a mut bool,
}

impl Host for Effects<'_> {
    fn order(&mut self, entity: u32, order: Order) {
        self.opened[entity as usize] |= order == Order::Open;
    }

    fn win(&mut self) {
        *self.has_won = true;
    }
}
