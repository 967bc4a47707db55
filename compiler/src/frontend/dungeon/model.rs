//! What a dungeon's records mean together. Which of two entries counts is decided here alone.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use mapc_spec::dungeon::{Direction, Lock, Room, Side, Verb, Wording, fold, tidy_name};

use super::syntax::{Entry, Letter, Record, Role, SavedGames, records};
use crate::diagnostic::Span;

/// The entries that count. Faulty ones are left out.
#[derive(Default)]
pub(crate) struct Dungeon<'a> {
    pub(crate) start: Option<Entry<'a>>,
    pub(crate) backpack: Vec<Arc<str>>,
    pub(crate) items: Vec<Item>,
    pub(crate) doors: BTreeMap<Side, Door>,
    pub(crate) riddles: BTreeMap<Side, Entry<'a>>,
    pub(crate) descriptions: BTreeMap<Room, Entry<'a>>,
    pub(crate) goal: Option<Entry<'a>>,
    pub(crate) title: Option<Entry<'a>>,
    pub(crate) wording: Wording,
    /// The rooms of the doors that are left out for a bad direction.
    pub(super) lost_doors: Vec<Room>,
    /// How many riddles are left out for a bad direction, or for being the second of their side.
    pub(super) lost_riddles: usize,
}

pub(crate) struct Item {
    pub(crate) room: Room,
    pub(crate) name: Arc<str>,
    pub(super) span: Span,
}

pub(crate) struct Door {
    pub(crate) lock: Lock,
    /// The first entry that lists the side.
    pub(super) span: Span,
    /// The lock of that entry, unless another entry lists the side too.
    pub(super) lock_span: Option<Span>,
}

impl<'a> Dungeon<'a> {
    /// Where play starts: from its saved game, if it has one.
    pub(crate) fn played(text: &'a str) -> Dungeon<'a> {
        Dungeon::read(records(text))
    }

    /// As its author left it, without the `saved` games in `text`.
    pub(super) fn authored(text: &'a str, saved: &SavedGames) -> Dungeon<'a> {
        Dungeon::read(records(text).filter(|record| saved.around(record).is_none()))
    }

    /// As the game reads these records: a list wipes out the one before it.
    pub(crate) fn read(records: impl Iterator<Item = Record<'a>>) -> Dungeon<'a> {
        let mut dungeon = Dungeon::default();
        for record in records.filter(|it| it.is_closed || !it.letter.is_decoration()) {
            match record.letter {
                Letter::Backpack => dungeon.backpack.clear(),
                Letter::Items => dungeon.items.clear(),
                Letter::Doors => dungeon.doors.clear(),
                _ => {}
            }
            record.entries().for_each(|entry| _ = dungeon.add(entry));
        }
        dungeon
    }

    /// With all these entries in its lists, whatever records they come from.
    pub(crate) fn of(entries: impl Iterator<Item = Entry<'a>>) -> Dungeon<'a> {
        let mut dungeon = Dungeon::default();
        entries.for_each(|entry| _ = dungeon.add(entry));
        dungeon
    }

    /// `None` if the entry is too faulty to count.
    fn add(&mut self, entry: Entry<'a>) -> Option<()> {
        match entry.letter {
            Letter::Location => self.start = Some(entry),
            Letter::Backpack => self.backpack.push(entry.name()?.into()),
            Letter::Items => {
                let (room, name) = (entry.room()?, entry.name()?.into());
                self.items.push(Item { room, name, span: entry.span() });
            }
            Letter::Doors => match (entry.room()?, entry.direction(), entry.lock()?) {
                (room, None, _) => self.lost_doors.push(room),
                (room, Some(direction), lock) => {
                    let (span, lock_span) = (entry.span(), Some(entry.span_of(Role::Lock)));
                    // Of two entries for one side, the more open wins.
                    (self.doors.entry(room.side(direction)))
                        .and_modify(|door| {
                            (door.lock, door.lock_span) = (door.lock.min(lock), None)
                        })
                        .or_insert(Door { lock, span, lock_span });
                }
            },
            Letter::Riddle => match entry.side().filter(|side| !self.riddles.contains_key(side)) {
                Some(side) => _ = self.riddles.insert(side, entry),
                None => self.lost_riddles += 1,
            },
            Letter::Description if !entry.get(Role::Text).is_empty() => {
                self.descriptions.insert(entry.room()?, entry);
            }
            Letter::Goal => self.goal = Some(entry),
            Letter::Title => self.title = Some(entry),
            _ if entry.picks_language() => {
                self.wording.language = entry.language().unwrap_or_default();
            }
            Letter::Message => {
                self.wording.messages.insert(entry.message()?, entry.get(Role::Text).into());
            }
            Letter::Words => {
                let (verb, words) = (entry.verb()?, entry.fields[1..].iter().map(|it| &it.text));
                let free = words.filter(|word| Verb::from_letter(&fold(word)).is_none());
                self.wording.words.extend(free.map(|word| (verb, tidy_name(word).into())));
            }
            _ => {}
        }
        Some(())
    }

    pub(crate) fn start_room(&self) -> Room {
        self.start.as_ref().and_then(Entry::room).unwrap_or_default()
    }

    pub(crate) fn facing(&self) -> Direction {
        self.start.as_ref().and_then(Entry::direction).unwrap_or_default()
    }

    /// The title and the author.
    pub(crate) fn credits(&self) -> [&str; 2] {
        [Role::Title, Role::Text].map(|role| self.title.as_ref().map_or("", |it| it.get(role)))
    }

    pub(crate) fn lock(&self, side: Side) -> Lock {
        self.doors.get(&side).map_or(Lock::Wall, |door| door.lock)
    }
}

/// The rooms of a shortest way from `start` to a room that `is_wanted`, that room first.
pub(crate) fn shortest_way(
    start: Room,
    is_wanted: impl Fn(Room) -> bool,
    can_pass: impl Fn(Side) -> bool,
) -> Option<Vec<Room>> {
    let mut came_from = BTreeMap::from([(start, None)]);
    let mut waiting = VecDeque::from([start]);
    loop {
        let room = waiting.pop_front()?;
        if is_wanted(room) {
            return Some(std::iter::successors(Some(room), |room| came_from[room]).collect());
        }
        let exits = Direction::ALL.into_iter().map(|direction| room.side(direction));
        for next in exits.filter(|&side| can_pass(side)).filter_map(Side::beyond) {
            came_from.entry(next).or_insert_with(|| {
                waiting.push_back(next);
                Some(room)
            });
        }
    }
}
