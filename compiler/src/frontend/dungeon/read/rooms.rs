//! The records that say what is where: `l`, `i`, `u`, `d`, `r` and `w`.

use std::collections::BTreeMap;
use std::sync::Arc;

use mapc_spec::dungeon::{Direction, Room, Side, tidy_name};
use mapc_spec::limits::ENTITIES;

use super::Reader;
use super::values::is_several_numbers;
use crate::Diagnostic;
use crate::diagnostic::excerpt;
use crate::frontend::dungeon::draft::{Door, Given, Goal, Item, Riddle, Setup};
use crate::frontend::dungeon::fields::{Field, Fields, RIDDLE_PARTS};
use crate::frontend::dungeon::grammar::{Letter, number};
use crate::frontend::dungeon::scan::Record;
use crate::frontend::dungeon::slips::{self, parts};

impl Reader<'_> {
    /// Reads an `l`, `i`, `u` or `d`.
    pub(super) fn setup(&mut self, record: &Record, fields: Fields, is_saved: bool) {
        let place = (record, is_saved, fields.clone().next().is_some());
        match record.letter {
            Letter::Location => {
                let player = self.player(record, fields).unwrap_or_default();
                self.replace(|setup| &mut setup.player, player, place);
            }
            Letter::Backpack => {
                let backpack = self.backpack(fields);
                self.replace(|setup| &mut setup.backpack, backpack, place);
            }
            Letter::Items => {
                let items = self.items(record, fields);
                self.replace(|setup| &mut setup.items, items, place);
            }
            _ => {
                let doors = self.doors(record, fields);
                self.replace(|setup| &mut setup.doors, doors, place);
            }
        }
    }

    fn replace<T>(
        &mut self,
        part: fn(&mut Setup) -> &mut Given<T>,
        value: T,
        (record, is_saved, has_fields): (&Record, bool, bool),
    ) {
        let setup = if is_saved { &mut self.draft.saved } else { &mut self.draft.authored };
        let given = Given { value, span: Some(record.head()), has_fields };
        let earlier = std::mem::replace(part(setup), given);
        if let Some(span) = earlier.span.filter(|_| earlier.has_fields && !is_saved) {
            self.report(slips::replaced(record, span, self.source));
        }
    }

    fn player(&mut self, record: &Record, fields: Fields) -> Option<(Room, Direction)> {
        let count = fields.clone().count();
        let hint =
            "Write the room's two numbers, like <l,2,3>. A third can say which way you face.";
        let message = format!("This starting place has {} and needs 2 or 3.", parts(count));
        match &fields.take(3).collect::<Vec<_>>()[..] {
            [x, y, facing @ ..] => {
                if count > 3 {
                    self.report(slips::too_many(record, message, hint));
                }
                let room = self.room(x, y);
                let facing = facing.first().and_then(|way| self.direction(way, "you face north"));
                Some((room?, facing.unwrap_or_default()))
            }
            few => {
                self.too_few(record, few, message, hint);
                None
            }
        }
    }

    fn backpack(&mut self, fields: Fields) -> Vec<Arc<str>> {
        let mut backpack = Vec::new();
        for field in fields.filter(|field| !field.text.is_empty()) {
            if !self.has_room(backpack.len(), ENTITIES.max, "items", &field.span) {
                break;
            }
            backpack.extend(self.name(&field));
        }
        backpack
    }

    fn items(&mut self, record: &Record, fields: Fields) -> Vec<Item> {
        let mut items = Vec::new();
        let hint = "Each item needs three parts: the two numbers of its room, then its name.";
        for [x, y, name] in self.groups(record, fields, 2, hint) {
            let span = x.span.start..name.span.end;
            if !self.has_room(items.len(), ENTITIES.max, "items", &span) {
                break;
            }
            if let (Some(room), Some(name)) = (self.room(&x, &y), self.name(&name)) {
                items.push(Item { room, name, span });
            }
        }
        items
    }

    fn doors(&mut self, record: &Record, fields: Fields) -> BTreeMap<Side, Door> {
        let mut doors = BTreeMap::new();
        let hint = "Each door needs four numbers: two for its room, then its direction, then 0 for \
                    open or 1 for locked.";
        for [x, y, direction, lock] in self.groups(record, fields, 4, hint) {
            let span = x.span.start..lock.span.end;
            // One entity can hold all four sides of a room.
            if !self.has_room(doors.len(), 4 * ENTITIES.max, "doors", &span) {
                break;
            }
            let side = self.side([&x, &y, &direction], "I leave this door out");
            if let (Some(side), Some(lock)) = (side, self.lock(&lock)) {
                let door = doors.entry(side).or_insert(Door { lock, span });
                door.lock = door.lock.min(lock);
            }
        }
        doors
    }

    /// The whole groups of a list, each of which starts with `numbers` numbers. Where a part is
    /// missing, every later group is out of step; then there is one message, and no group.
    fn groups<'f, const SIZE: usize>(
        &mut self,
        record: &Record,
        mut fields: Fields<'f>,
        numbers: usize,
        hint: &str,
    ) -> impl Iterator<Item = [Field; SIZE]> + use<'f, SIZE> {
        let count = fields.clone().count();
        let mut groups = count / SIZE;
        if !count.is_multiple_of(SIZE) {
            let mut indexed = fields.clone().enumerate();
            let stray = indexed
                .find(|(index, field)| index % SIZE < numbers && number(&field.text).is_none());
            groups = if stray.is_some() { 0 } else { groups };
            match stray {
                Some((_, field)) if field.text.is_empty() || is_several_numbers(&field) => {
                    self.number(&field);
                }
                Some((_, field)) => {
                    let word = excerpt(&field.text);
                    let message = format!(
                        "This list has a part too few or too many, so \"{word}\" stands where I need a number."
                    );
                    self.report(
                        slips::too_few(record, message, hint)
                            .label(field.span, "the slip is here, or a little before"),
                    );
                }
                None => {
                    let message = format!(
                        "This list has {} left over at its end, which I skip.",
                        parts(count % SIZE)
                    );
                    self.report(slips::too_many(record, message, hint));
                }
            }
        }
        (0..groups).map(move |_| std::array::from_fn(|_| fields.next().unwrap_or_default()))
    }

    pub(super) fn riddle(&mut self, record: &Record, fields: Fields) {
        let mut rest = fields.of_riddle();
        let given: Vec<_> = rest.by_ref().take(RIDDLE_PARTS).collect();
        let message = |count| format!("This riddle has {} and needs {RIDDLE_PARTS}.", parts(count));
        let [x, y, direction, key, open, closed, opening] = &given[..] else {
            let hint = format!(
                "A riddle has two numbers for the room, a direction, a key, and three texts: for the \
                 open door, for the closed door, and for when it opens. (A {} inside a text ends the \
                 riddle early.)",
                record.closer
            );
            return self.too_few(record, &given, message(given.len()), &hint);
        };
        let count = RIDDLE_PARTS + rest.without_spare_commas().count();
        if count > RIDDLE_PARTS {
            let hint = "Is there a comma in a sentence? Put \"quotes\" round that sentence.";
            self.report(slips::too_many(record, message(count), hint));
        }
        let Some(side) = self.side([x, y, direction], "I leave this riddle out") else { return };
        let span = record.span.start..key.span.end;
        if let Some(first) = self.draft.riddles.get(&side).map(|first| first.span.clone()) {
            let line = self.source.line(first.start);
            let message = format!(
                "This door has a riddle on line {line} already, and only that one is used."
            );
            self.report(
                Diagnostic::warning("second-riddle", message)
                    .label(span, "the second riddle")
                    .label(first, "the first riddle")
                    .hint("Delete one of the two, or give this one another room or direction."),
            );
        } else if self.has_room(self.draft.riddles.len(), ENTITIES.max, "riddles", &span) {
            let [open_text, closed_text, opening_text] =
                [open, closed, opening].map(|field| field.text.clone());
            let riddle =
                Riddle { key: tidy_name(&key.text), open_text, closed_text, opening_text, span };
            self.draft.riddles.insert(side, riddle);
        }
    }

    pub(super) fn goal(&mut self, record: &Record, mut fields: Fields) {
        let given: Vec<_> = fields.by_ref().take(3).collect();
        let [x, y, item] = &given[..] else {
            let message = format!("This goal has {} and needs 3 or 4.", parts(given.len()));
            let hint = "Write the room, the item to bring and a text, like <w,2,3,gold,You win!>. \
                        With no item it is <w,2,3,,You win!>.";
            return self.too_few(record, &given, message, hint);
        };
        if let Some(room) = self.room(x, y) {
            let span = record.span.start..item.span.end;
            let (item, text) = (tidy_name(&item.text), fields.final_text().text);
            self.draft.goal = Some(Goal { room, item, text, span });
        }
    }

    /// A comma left out between two numbers is the likelier slip, and the easier to mend.
    fn too_few(&mut self, record: &Record, given: &[Field], message: String, hint: &str) {
        match given.iter().take(2).find(|field| is_several_numbers(field)) {
            Some(field) => _ = self.number(field),
            None => self.report(slips::too_few(record, message, hint)),
        }
    }
}
