//! Writes records, for saved games and for the decompiler. Whatever a text holds, it stays one
//! field of one record.

use std::sync::Arc;

use mapc_spec::dungeon::{Direction, Lock, Room, Side, tidy, tidy_name};

use super::grammar::{BRACKETS, is_comma, is_quote};

/// Stands for a character that cannot be written where it is.
const STAND_IN: &str = "\u{fffd}";

/// Writes records and keeps count of their troubles. No text that came from a source is changed.
#[derive(Default)]
pub(crate) struct Writer {
    /// The texts that had to be changed.
    pub(crate) changed: Vec<String>,
    /// The texts that need quotes or other brackets, which the original game does not know.
    pub(crate) unusual: Vec<String>,
}

impl Writer {
    pub(crate) fn location(&self, room: Room, facing: Option<Direction>) -> String {
        facing.map_or_else(|| format!("<l,{room}>"), |facing| format!("<l,{}>", room.side(facing)))
    }

    pub(crate) fn backpack(&mut self, names: &[Arc<str>]) -> String {
        let fields = names.iter().map(|name| self.name(name)).collect();
        self.record('i', fields)
    }

    pub(crate) fn items(&mut self, items: &[(Room, Arc<str>)]) -> String {
        let group = |(room, name): &(Room, Arc<str>)| {
            [room.x.to_string(), room.y.to_string(), self.name(name)]
        };
        let fields = items.iter().flat_map(group).collect();
        self.record('u', fields)
    }

    pub(crate) fn doors(&self, doors: impl IntoIterator<Item = (Side, Lock)>) -> String {
        let groups: String =
            doors.into_iter().map(|(side, lock)| format!(",{side},{}", lock as u8)).collect();
        format!("<d{groups}>")
    }

    /// `texts` are the key, then the open, closed and opening texts.
    pub(crate) fn riddle(&mut self, side: Side, texts: [&str; 4]) -> String {
        let place =
            [side.room.x, side.room.y, side.direction as i32].map(|number| number.to_string());
        let texts = texts.map(|text| self.field(text, text.contains(',')));
        self.unusual.extend(texts.iter().filter(|text| text.contains([',', '>'])).cloned());
        self.record('r', place.into_iter().chain(texts).collect())
    }

    /// A record whose last text, if it has one, runs to the closing bracket.
    pub(crate) fn other(
        &mut self,
        letter: char,
        fields: &[&str],
        final_text: Option<&str>,
    ) -> String {
        let mut fields: Vec<_> =
            fields.iter().map(|text| self.field(text, text.contains(is_comma))).collect();
        fields.extend(final_text.map(|text| self.field(text, text.ends_with(','))));
        self.record(letter, fields)
    }

    fn name(&mut self, name: &str) -> String {
        let safe = tidy_name(name).replace(|c| is_comma(c) || c == '>', STAND_IN);
        let safe = if safe.is_empty() { STAND_IN } else { &safe };
        self.note_change(name, safe);
        self.field(safe, false)
    }

    fn field(&mut self, text: &str, needs_quotes: bool) -> String {
        let mut safe = tidy(text).replace('\0', STAND_IN);
        let inner = safe.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote));
        if needs_quotes || inner.is_some_and(|inner| !inner.contains(is_quote)) {
            safe = safe.replace(is_quote, STAND_IN);
        }
        self.note_change(text, &safe);
        if needs_quotes { format!("\"{safe}\"") } else { safe }
    }

    fn note_change(&mut self, text: &str, written: &str) {
        self.changed.extend((text != written).then(|| text.to_owned()));
    }

    fn record(&mut self, letter: char, fields: Vec<String>) -> String {
        // A lone quote that opens a field would pair up with one that ends a later field, and
        // swallow all between. Another quote straight after its field keeps the two apart.
        let is_separator = |c| if letter == 'r' { c == ',' } else { is_comma(c) };
        let would_close = |field: &String| {
            let after = field.split_once(is_quote).map(|(_, after)| after.trim_start());
            after.is_some_and(|after| after.chars().next().is_none_or(is_separator))
        };
        let last_closing = fields.iter().rposition(would_close);
        let (mut body, mut is_quote_open) = (String::new(), false);
        for (index, field) in fields.iter().enumerate() {
            body += &match (is_quote_open, field.contains(is_quote)) {
                (true, false) => format!(",\"{field}\""),
                (true, true) if letter == 'i' => format!(",\"\",{field}"),
                (true, true) if would_close(field) => {
                    self.changed.push(field.clone());
                    format!(",\"{}\"", field.replace(is_quote, STAND_IN))
                }
                _ => format!(",{field}"),
            };
            let is_lone = field.strip_prefix(is_quote).is_some_and(|rest| !rest.contains(is_quote));
            is_quote_open = is_lone && body.ends_with(field) && Some(index) < last_closing;
        }
        match BRACKETS.iter().find(|(_, closer)| !body.contains(*closer)) {
            Some((opener, closer)) => format!("{opener}{letter}{body}{closer}"),
            None => {
                self.changed.push(body.clone());
                format!("<{letter}{}>", body.replace('>', STAND_IN))
            }
        }
    }
}
