//! The records that say what is where: `l`, `i`, `u`, `d`, `r` and `w`.

use std::sync::Arc;

use mapc_spec::dungeon::{Direction, Room, tidy_name};
use mapc_spec::limits::ENTITIES;

use super::Reader;
use crate::Diagnostic;
use crate::diagnostic::excerpt;
use crate::frontend::dungeon::draft::{Given, Goal, Riddle, Setup};
use crate::frontend::dungeon::fields::{Field, Fields, RIDDLE_PARTS};
use crate::frontend::dungeon::grammar::{Letter, is_blank, is_comma, is_quote, number};
use crate::frontend::dungeon::scan::Record;

/// A riddle with more parts than this is not searched for the sentence that has commas in it.
const MOST_RIDDLE_PARTS: usize = 64;

impl Reader<'_> {
    /// Reads an `l`, `i`, `u` or `d`.
    pub(super) fn setup(&mut self, record: &Record, fields: Fields, is_saved: bool) {
        match record.letter {
            Letter::Location => {
                let player = self.player(record, fields).unwrap_or_default();
                self.replace(record, is_saved, |setup| &mut setup.player, player, |_, _| {});
            }
            Letter::Backpack => {
                let backpack = self.backpack(fields);
                self.replace(record, is_saved, |setup| &mut setup.backpack, backpack, Vec::extend);
            }
            Letter::Items => {
                let items = self.items(record, fields);
                self.replace(record, is_saved, |setup| &mut setup.items, items, Vec::extend);
            }
            _ => {
                let doors = self.doors(record, fields);
                self.replace(record, is_saved, |setup| &mut setup.doors, doors, Extend::extend);
            }
        }
    }

    /// Puts a record's value in place of any earlier one. `join` adds one list to another.
    fn replace<T>(
        &mut self,
        record: &Record,
        is_saved: bool,
        part: fn(&mut Setup) -> &mut Given<T>,
        value: T,
        join: fn(&mut T, T),
    ) {
        let body = &self.source.text()[record.body.clone()];
        let length = body.trim_end_matches(|c| is_blank(c) || is_comma(c)).len();
        // A backpack that was meant for another record overrides nothing worth a note.
        let counts = length > 0 && (self.muted.is_none() || record.letter != Letter::Backpack);
        let fields_end = counts.then_some(record.body.start + length);
        let given = part(if is_saved { &mut self.draft.saved } else { &mut self.draft.authored });
        if self.keeps_all && record.letter != Letter::Location {
            return join(&mut given.value, value);
        }
        let earlier =
            std::mem::replace(given, Given { value, span: Some(record.head()), fields_end });
        let (Some(span), Some(end), false) = (earlier.span, earlier.fields_end, is_saved) else {
            return;
        };
        self.draft.doubts.has_lost_records |= record.letter != Letter::Location;
        self.report(match record.letter {
            Letter::Items | Letter::Doors => self.slips.replaced(record, span, end),
            _ => self.slips.overridden(record, span),
        });
    }

    fn player(&mut self, record: &Record, fields: Fields) -> Option<(Room, Direction)> {
        let (words, count) = (self.words, fields.clone().count());
        let message =
            || words.part_count(words.this_start(), words.parts(count), words.either(2, 3));
        let [x, y, facing @ ..] = &fields.take(3).collect::<Vec<_>>()[..] else {
            self.report(self.slips.too_few(record, message(), words.start_hint()));
            return None;
        };
        if count > 3 {
            self.report(self.slips.too_many(record, message(), words.start_hint()));
        }
        let room = self.room(x, y);
        let facing = facing.first().and_then(|way| self.direction(way, record.letter));
        Some((room?, facing.unwrap_or_default()))
    }

    fn backpack(&mut self, fields: Fields) -> Vec<Arc<str>> {
        let mut backpack = Vec::new();
        for field in fields.filter(|field| !field.text.is_empty()) {
            if !self.has_room(Letter::Backpack, backpack.len(), ENTITIES.max, &field.span) {
                break;
            }
            backpack.extend(self.name(&field));
        }
        backpack
    }

    pub(super) fn riddle(&mut self, record: &Record, fields: Fields) {
        let (words, fields) = (self.words, fields.of_riddle());
        let mut rest = fields.clone();
        let given: Vec<_> = rest.by_ref().take(RIDDLE_PARTS).collect();
        let [x, y, direction, key, open, closed, opening] = &given[..] else {
            let has_numbers = given.iter().take(3).all(|field| number(&field.text).is_some());
            let hint = if has_numbers { words.riddle_hint() } else { words.riddle_number_hint() };
            return self.report(self.slips.too_few(record, self.riddle_count(given.len()), hint));
        };
        let count = RIDDLE_PARTS + rest.without_spare_commas().count();
        if count > RIDDLE_PARTS {
            let all: Vec<_> = fields.take(count.min(MOST_RIDDLE_PARTS)).collect();
            let warning = self.long_riddle(record, &all, count);
            if warning.fix.is_some() { self.report_loss(warning) } else { self.report(warning) }
        }
        let (room, way) = (self.room(x, y), self.direction(direction, record.letter));
        let Some(side) = room.zip(way).map(|(room, way)| room.side(way)) else {
            self.draft.doubts.lost_riddles += 1;
            return;
        };
        let span = record.span.start..key.span.end;
        if let Some(first) = self.draft.riddles.get(&side).map(|first| first.span.clone()) {
            self.draft.doubts.lost_riddles += 1;
            let message = words.second_riddle(self.source.line(first.start));
            self.report(
                (words.warning("second-riddle", message))
                    .label(span, words.the_second_riddle())
                    .label(first, words.the_first_riddle())
                    .hint(words.second_riddle_hint()),
            );
        } else if self.has_room(record.letter, self.draft.riddles.len(), ENTITIES.max, &span) {
            let [open_text, closed_text, opening_text] =
                [open, closed, opening].map(|field| field.text.clone());
            let (side_span, key_span) = (x.span.start..direction.span.end, key.span.clone());
            let key = tidy_name(&key.text);
            let riddle =
                Riddle { key, open_text, closed_text, opening_text, span, side_span, key_span };
            self.draft.riddles.insert(side, riddle);
        }
    }

    fn riddle_count(&self, count: usize) -> String {
        self.words.part_count(self.words.this_riddle(), self.words.parts(count), RIDDLE_PARTS)
    }

    /// The warning for a riddle of `count` parts, with a fix if the spare ones can be told.
    fn long_riddle(&self, record: &Record, fields: &[Field], count: usize) -> Diagnostic {
        let (words, text) = (self.words, self.source.text());
        let warning = |hint| self.slips.too_many(record, self.riddle_count(count), hint);
        // A comma within a sentence has a space after it, and mostly a small letter.
        let goes_on = |field: &Field| {
            text[..field.span.start].ends_with(' ') && !field.text.starts_with(char::is_uppercase)
        };
        let texts: Vec<&[Field]> = fields[4..].chunk_by(|_, next| goes_on(next)).collect();
        if texts.len() == 3 && fields.len() == count {
            let cut = texts.iter().filter(|parts| parts.len() > 1);
            let spans = cut.map(|parts| parts[0].span.start..parts[parts.len() - 1].span.end);
            let edits: Vec<_> =
                spans.map(|span| (span.clone(), format!("\"{}\"", &text[span]))).collect();
            if let [(span, quoted), ..] = &edits[..]
                && edits.iter().all(|(span, _)| !text[span.clone()].contains(is_quote))
            {
                let title = words.change_to(excerpt(quoted));
                let warning = warning(words.riddle_comma_hint()).label(span.clone(), "");
                return warning.fix(title, edits);
            }
        }
        if count == RIDDLE_PARTS + 1 && matches!(&*fields[3].text, "0" | "1") {
            let warning = warning(words.riddle_lock_hint()).label(fields[3].span.clone(), "");
            let (lock, key) = (&fields[3].span, &fields[4].span);
            return words.replace(warning, lock.start..key.end, &text[key.clone()]);
        }
        warning(words.riddle_comma_hint())
    }

    pub(super) fn goal(&mut self, record: &Record, mut fields: Fields) {
        let (words, given) = (self.words, fields.by_ref().take(3).collect::<Vec<_>>());
        let [x, y, item] = &given[..] else {
            let message =
                words.part_count(words.this_goal(), words.parts(given.len()), words.either(3, 4));
            return self.report(self.slips.too_few(record, message, words.goal_hint()));
        };
        // With its room left out, the item and the text both stand where numbers belong.
        if [x, y].iter().all(|it| number(&it.text).is_none() && !self.is_misspelt_number(it)) {
            let message = words.name_first(excerpt(&x.text));
            let error = words.error("bad-number", message).label(x.span.clone(), "");
            return self.report(error.hint(words.goal_hint()));
        }
        if let Some(room) = self.room(x, y) {
            let (span, item_span) = (record.span.start..item.span.end, item.span.clone());
            let (item, text) = (tidy_name(&item.text), fields.final_text().text);
            self.draft.goal = Some(Goal { room, item, text, span, item_span });
        }
    }
}
