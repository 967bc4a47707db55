//! Read-only views of a dungeon in play.

use std::sync::Arc;

use super::{Direction, Dungeon, Lock, Phrasebook, Plan, Riddle, Room, Side, State};

impl Dungeon {
    /// The dungeon as its author wrote it.
    pub fn plan(&self) -> &Plan {
        &self.layout.plan
    }

    /// Its words, in the language that its author chose.
    pub fn phrasebook(&self) -> &Phrasebook {
        &self.layout.phrasebook
    }

    /// The title and the author in one line, if the dungeon has either.
    pub fn heading(&self) -> Option<String> {
        let parts = [self.layout.program.name(), self.layout.program.author()];
        let given: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        (!given.is_empty()).then(|| given.join(" — "))
    }

    /// Where the player is.
    pub fn room(&self) -> Room {
        self.player.room
    }

    /// Which way the player faces.
    pub fn facing(&self) -> Direction {
        self.player.facing
    }

    /// How a side stands now.
    pub fn lock(&self, side: Side) -> Lock {
        let Plan { start, riddles, .. } = self.plan();
        let is_opened = |riddle: &Riddle| self.opened[riddle.entity as usize];
        match start.doors.get(&side) {
            Some(Lock::Locked) if riddles.get(&side).is_some_and(is_opened) => Lock::Open,
            Some(&lock) => lock,
            None => Lock::Wall,
        }
    }

    /// Every side that is open now, sorted by x, y and direction.
    pub fn open_sides(&self) -> impl Iterator<Item = Side> {
        self.plan().start.doors.keys().copied().filter(|&side| self.lock(side) == Lock::Open)
    }

    /// What the player carries, in order.
    pub fn backpack(&self) -> Vec<&str> {
        self.names_at(None)
    }

    /// What lies in the player's room, in order.
    pub fn floor(&self) -> Vec<&str> {
        self.names_at(Some(self.room()))
    }

    /// What lies in any room, in the author's order, with dropped items last.
    pub fn items(&self) -> Vec<(Room, &str)> {
        let lying = self.in_order(|room| room.is_some());
        lying.filter_map(|(room, name)| Some((room?, &**name))).collect()
    }

    /// All that play has changed or could change, as a saved game keeps it.
    pub fn state(&self) -> State {
        let mut state = State::default();
        (state.room, state.facing) = (self.room(), self.facing());
        for (room, name) in self.in_order(|_| true) {
            match room {
                Some(room) => state.items.push((room, name.clone())),
                None => state.backpack.push(name.clone()),
            }
        }
        state.doors = self.plan().start.doors.keys().map(|&side| (side, self.lock(side))).collect();
        state
    }

    pub(super) fn ahead(&self) -> Side {
        self.room().side(self.facing())
    }

    pub(super) fn riddle_ahead(&self) -> Option<&Riddle> {
        self.plan().riddles.get(&self.ahead())
    }

    pub(super) fn name(&self, item: usize) -> &str {
        self.layout.names.get(item).map_or("", |(name, _)| name)
    }

    fn names_at(&self, place: Option<Room>) -> Vec<&str> {
        self.in_order(|room| room == place).map(|(_, name)| &**name).collect()
    }

    fn in_order<F: Fn(Option<Room>) -> bool>(
        &self,
        is_wanted: F,
    ) -> impl Iterator<Item = (Option<Room>, &Arc<str>)> {
        let named = self.items.iter().zip(self.layout.names.iter());
        let mut items: Vec<_> = named.filter(|(item, _)| is_wanted(item.room)).collect();
        items.sort_by_key(|(item, _)| item.since);
        items.into_iter().map(|(item, (name, _))| (item.room, name))
    }
}
