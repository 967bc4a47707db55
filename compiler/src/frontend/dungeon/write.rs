//! Writes records, for saved games, the decompiler and the editor. What it writes has been read
//! back, so it knows no rule that the grammar has.

use std::sync::Arc;

use mapc_spec::dungeon::{Direction, Lock, Room, Side};

use super::syntax::chars::{BRACKETS, is_quote};
use super::syntax::{Entry, Field, Letter, Role, all_records, reads_as_typed};

/// The record of these entries, in the plainest form that holds their texts. `None` if no form
/// does, as when a description holds what would start another record.
pub(crate) fn record(letter: Letter, entries: &[Entry]) -> Option<String> {
    let fields = || entries.iter().flat_map(|entry| &entry.fields);
    let is_given = |field: &&Field| field.role != Role::Text || !field.text.is_empty();
    let reads_back = |text: &String| {
        all_records(text).next().is_some_and(|read| {
            let texts = fields().filter(is_given).map(|field| field.text.clone());
            read.span == (0..text.len()) && read.fields().map(|field| field.text).eq(texts)
        })
    };
    // A lone quote that opens a field may pair up with one that ends a later field.
    [false, true].into_iter().find_map(|hides_quotes| {
        let written = |field: &Field| match hides_quotes && field.text.starts_with(is_quote) {
            true => format!(",{}", quoted(&field.text)),
            false => format!(",{}", self::field(letter, field)),
        };
        let body = String::from_iter(fields().filter(is_given).map(written));
        let bracketed = |(opener, closer)| format!("{opener}{}{body}{closer}", letter.symbol());
        BRACKETS.into_iter().map(bracketed).find(reads_back)
    })
}

/// A field of a record of this letter, in quotes if it needs them.
pub(crate) fn field(letter: Letter, Field { role, text, .. }: &Field) -> String {
    if reads_as_typed(letter, *role, text) { text.to_string() } else { quoted(text) }
}

fn quoted(text: &str) -> String {
    let doubled = text.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(is_quote(c))));
    format!("\"{}\"", String::from_iter(doubled))
}

pub(crate) fn start(room: Room, facing: Option<Direction>) -> Vec<Entry<'static>> {
    let start = Entry::new(Letter::Location).at(room);
    vec![facing.into_iter().fold(start, |start, facing| start.on(room.side(facing)))]
}

pub(crate) fn backpack(names: &[Arc<str>]) -> Vec<Entry<'static>> {
    names.iter().map(|name| Entry::new(Letter::Backpack).with(Role::Item, name)).collect()
}

pub(crate) fn items(items: &[(Room, Arc<str>)]) -> Vec<Entry<'static>> {
    let item =
        |(room, name): &(Room, _)| Entry::new(Letter::Items).at(*room).with(Role::Item, name);
    items.iter().map(item).collect()
}

pub(crate) fn door((&side, &lock): (&Side, &Lock)) -> Entry<'static> {
    Entry::new(Letter::Doors).on(side).with(Role::Lock, lock as u8)
}
