//! A dungeon as rows of fields that can be changed, each of which remembers where it was written.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use mapc_spec::dungeon::{Direction, Lock, Room, Side, tidy};

use crate::Span;
use crate::assist::dungeon::records::{Entry, Role, Values, entries, is_list, records, roles};
use crate::frontend::dungeon::grammar::{Letter, number};
use crate::frontend::dungeon::saved_game::SavedGame;
use crate::frontend::dungeon::scan::Record;

/// The author's records. A saved game is left out, and so is a list that a later one replaces.
pub(super) struct Sheet {
    pub(super) written: Vec<Written>,
    /// In the order of the text, with new rows last.
    pub(super) rows: Vec<Row>,
    /// Where the saved game or the end record starts.
    pub(super) end: Option<usize>,
    pub(super) has_saved_game: bool,
}

pub(super) struct Written {
    pub(super) record: Record,
    pub(super) entries: Vec<Entry>,
}

/// One door or item of a list, or all of another record.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) letter: Letter,
    /// Tidy, and in the order of the letter's roles.
    pub(super) values: Vec<String>,
    /// The indices of its record in [`Sheet::written`] and of its entry there, unless it is new.
    pub(super) origin: Option<(usize, usize)>,
}

impl Values for Row {
    fn letter(&self) -> Letter {
        self.letter
    }

    fn get(&self, role: Role) -> &str {
        self.index(role).and_then(|index| self.values.get(index)).map_or("", String::as_str)
    }
}

impl Row {
    pub(super) fn set(&mut self, role: Role, value: impl ToString) {
        let Some(index) = self.index(role) else { return };
        let value = tidy(&value.to_string());
        // A number stays as it is spelt, in whatever script.
        let is_number = matches!(role, Role::X | Role::Y | Role::Direction | Role::Lock);
        if value != self.get(role) && !(is_number && number(&value) == self.number(role)) {
            self.values.resize(self.values.len().max(index + 1), String::new());
            self.values[index] = value;
        }
    }

    fn index(&self, role: Role) -> Option<usize> {
        roles(self.letter).iter().position(|&own| own == role)
    }

    pub(super) fn move_to(&mut self, room: Room) {
        self.set(Role::X, room.x);
        self.set(Role::Y, room.y);
    }
}

impl Sheet {
    pub(super) fn read(text: &str) -> Sheet {
        let saved = SavedGame::find(text);
        let mut written: Vec<Written> = Vec::new();
        let mut lists: Vec<Letter> = Vec::new();
        let authored = records(text).filter(|record| saved.around(record.span.start).is_none());
        for record in Vec::from_iter(authored).into_iter().rev() {
            if is_list(record.letter) && lists.contains(&record.letter) {
                continue;
            }
            lists.extend(Some(record.letter).filter(|&letter| is_list(letter)));
            let mut entries = entries(text, &record);
            // Spare commas make no entry.
            entries.retain(|entry| entry.fields.iter().any(|(_, field)| !field.text.is_empty()));
            written.push(Written { record, entries });
        }
        written.reverse();
        let mut rows = Vec::new();
        for (record, Written { entries, .. }) in written.iter().enumerate() {
            rows.extend(entries.iter().enumerate().map(|(index, entry)| Row {
                letter: entry.letter,
                values: entry.fields.iter().map(|(_, field)| field.text.clone()).collect(),
                origin: Some((record, index)),
            }));
        }
        let games = Vec::from_iter(saved.blocks.iter().chain(&saved.unmarked));
        let end = games.iter().copied().chain(&saved.end).map(|span| span.start).min();
        Sheet { written, rows, end, has_saved_game: !games.is_empty() }
    }

    /// The text of a row: its entry in a list, or else its whole record.
    pub(super) fn span(&self, row: &Row) -> Option<Span> {
        let (record, entry) = row.origin?;
        let Written { record, entries } = &self.written[record];
        Some(if is_list(row.letter) { entries[entry].span() } else { record.span.clone() })
    }

    pub(super) fn all(&self, letter: Letter) -> impl DoubleEndedIterator<Item = &Row> {
        self.rows.iter().filter(move |row| row.letter == letter)
    }

    pub(super) fn all_mut(&mut self, letter: Letter) -> impl DoubleEndedIterator<Item = &mut Row> {
        self.rows.iter_mut().filter(move |row| row.letter == letter)
    }

    /// Adds a row whose fields are empty. A start needs no direction.
    pub(super) fn add(&mut self, letter: Letter) -> &mut Row {
        let count = if letter == Letter::Location { 2 } else { roles(letter).len() };
        let index = self.rows.len();
        self.rows.push(Row { letter, values: vec![String::new(); count], origin: None });
        &mut self.rows[index]
    }

    /// The last row of a letter that passes a test, which is the one that counts, or else a new one.
    pub(super) fn last_or_add(&mut self, letter: Letter, test: impl Fn(&Row) -> bool) -> &mut Row {
        match self.rows.iter().rposition(|row| row.letter == letter && test(row)) {
            Some(index) => &mut self.rows[index],
            None => self.add(letter),
        }
    }

    pub(super) fn start(&self) -> Room {
        self.all(Letter::Location).next_back().and_then(Row::room).unwrap_or_default()
    }

    /// Every room that the text names or that a door leads to.
    pub(super) fn rooms(&self) -> BTreeSet<Room> {
        let beyond = self.doors().into_keys().filter_map(Side::beyond);
        self.rows.iter().filter_map(Row::room).chain(beyond).chain([self.start()]).collect()
    }

    /// The sides that are not walls. Of two entries for one side, the more open counts.
    pub(super) fn doors(&self) -> BTreeMap<Side, Lock> {
        let mut doors = BTreeMap::new();
        let listed = self.all(Letter::Doors).filter_map(|row| row.side().zip(row.lock()));
        for (side, lock) in listed.filter(|&(_, lock)| lock != Lock::Wall) {
            doors.entry(side).and_modify(|listed| *listed = lock.min(*listed)).or_insert(lock);
        }
        doors
    }

    pub(super) fn set_lock(&mut self, side: Side, lock: Lock) {
        let is_listed = |row: &Row| row.letter == Letter::Doors && row.side() == Some(side);
        if lock == Lock::Wall {
            self.rows.retain(|row| !is_listed(row));
        } else if self.rows.iter().any(is_listed) {
            let listed = self.rows.iter_mut().filter(|row| is_listed(row));
            listed.for_each(|row| row.set(Role::Lock, lock as u8));
        } else {
            self.add_on(Letter::Doors, side).set(Role::Lock, lock as u8);
        }
    }

    pub(super) fn add_on(&mut self, letter: Letter, side: Side) -> &mut Row {
        let row = self.add(letter);
        row.move_to(side.room);
        row.set(Role::Direction, side.direction as u8);
        row
    }

    /// The first for a side is the one that counts.
    pub(super) fn riddle(&self, side: Side) -> Option<&Row> {
        self.all(Letter::Riddle).find(|row| row.side() == Some(side))
    }

    /// Sets the key or a text of a side's riddle. A riddle that then says nothing goes.
    pub(super) fn set_riddle(&mut self, side: Side, role: Role, value: &str) {
        let is_its = |row: &Row| row.letter == Letter::Riddle && row.side() == Some(side);
        let row = match self.rows.iter().position(is_its) {
            Some(index) => &mut self.rows[index],
            None => self.add_on(Letter::Riddle, side),
        };
        row.set(role, value);
        if row.values.iter().skip(3).all(String::is_empty) {
            self.rows.retain(|row| !is_its(row));
        }
    }

    /// Of the two sides of a wall, the one that a player comes to first; `side` if neither.
    pub(super) fn met_first(&self, side: Side) -> Side {
        let (doors, start) = (self.doors(), self.start());
        let (mut seen, mut waiting) = (BTreeSet::from([start]), VecDeque::from([start]));
        while let Some(room) = waiting.pop_front() {
            if let Some(met) =
                side.way_back().into_iter().chain([side]).find(|met| met.room == room)
            {
                return met;
            }
            let exits = Direction::ALL.map(|way| room.side(way)).into_iter();
            let next = exits.filter(|exit| doors.contains_key(exit)).filter_map(Side::beyond);
            waiting.extend(next.filter(|&room| seen.insert(room)));
        }
        side
    }
}
