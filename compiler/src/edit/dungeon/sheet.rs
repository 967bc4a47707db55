//! A dungeon as entries that can be changed. Each remembers where it was written.

use std::collections::BTreeSet;

use mapc_spec::dungeon::{Lock, Room, Side};

use crate::frontend::dungeon::model::Dungeon;
use crate::frontend::dungeon::syntax::{Entry, Letter, Record, Role, SavedGames, records};
use crate::frontend::dungeon::write;

/// The author's records. A saved game is left out, and so is a list that a later one replaces.
pub(super) struct Sheet<'a> {
    pub(super) records: Vec<Record<'a>>,
    /// In the order of the text, with new entries last.
    pub(super) entries: Vec<Entry<'a>>,
    pub(super) has_saved_game: bool,
}

impl<'a> Sheet<'a> {
    pub(super) fn read(text: &'a str) -> Sheet<'a> {
        let saved = SavedGames::find(text);
        let mut records = Vec::from_iter(records(text).filter(|it| saved.around(it).is_none()));
        for list in [Letter::Backpack, Letter::Items, Letter::Doors] {
            let last = records.iter().rfind(|it| it.letter == list).map(|it| it.span.start);
            records.retain(|record| record.letter != list || Some(record.span.start) == last);
        }
        let entries = records.iter().flat_map(Record::entries).collect();
        Sheet { records, entries, has_saved_game: !saved.is_empty() }
    }

    /// What the entries mean as they stand now.
    pub(super) fn dungeon(&self) -> Dungeon<'a> {
        Dungeon::of(self.entries.iter().cloned())
    }

    /// Every room that the text names or that a door leads to.
    pub(super) fn rooms(&self, dungeon: &Dungeon) -> BTreeSet<Room> {
        let doors = dungeon.doors.iter().filter(|(_, door)| door.lock != Lock::Wall);
        let beyond = doors.filter_map(|(side, _)| side.beyond());
        self.entries
            .iter()
            .filter_map(Entry::room)
            .chain(beyond)
            .chain([dungeon.start_room()])
            .collect()
    }

    pub(super) fn all(&self, letter: Letter) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(move |entry| entry.letter == letter)
    }

    /// An item on a floor, by its place among those.
    pub(super) fn item(&mut self, index: usize) -> Option<&mut Entry<'a>> {
        self.entries.iter_mut().filter(|entry| entry.letter == Letter::Items).nth(index)
    }

    /// The names in a role, each once.
    pub(super) fn names(&self, role: Role) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let given =
            self.entries.iter().map(|entry| entry.get(role)).filter(|name| !name.is_empty());
        given.filter(|&name| seen.insert(name)).map(str::to_owned).collect()
    }

    /// The entry that stands for `counting`, which is one of [`dungeon`](Self::dungeon)'s. If there
    /// is none, `new` is added for it.
    pub(super) fn entry(&mut self, counting: Option<&Entry>, new: Entry<'a>) -> &mut Entry<'a> {
        let found = counting.and_then(|it| self.entries.iter().position(|own| own == it));
        let index = found.unwrap_or(self.entries.len());
        self.entries.extend(found.is_none().then_some(new));
        &mut self.entries[index]
    }

    pub(super) fn remove(&mut self, letter: Letter, test: impl Fn(&Entry) -> bool) {
        self.entries.retain(|entry| entry.letter != letter || !test(entry));
    }

    pub(super) fn set_lock(&mut self, side: Side, lock: Lock) {
        let is_listed = |entry: &Entry| entry.letter == Letter::Doors && entry.side() == Some(side);
        if lock == Lock::Wall {
            self.remove(Letter::Doors, is_listed);
        } else if self.entries.iter().any(is_listed) {
            let listed = self.entries.iter_mut().filter(|entry| is_listed(entry));
            listed.for_each(|entry| entry.set(Role::Lock, lock as u8));
        } else {
            self.entries.push(write::door((&side, &lock)));
        }
    }

    /// Sets the key or a text of a side's riddle. A riddle that then says nothing goes.
    pub(super) fn set_riddle(&mut self, side: Side, role: Role, value: &str) {
        let riddle =
            self.entry(self.dungeon().riddles.get(&side), Entry::new(Letter::Riddle).on(side));
        riddle.set(role, value);
        if riddle.says_nothing() {
            self.remove(Letter::Riddle, |riddle| riddle.side() == Some(side));
        }
    }
}
