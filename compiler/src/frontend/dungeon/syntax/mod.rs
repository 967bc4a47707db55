//! The syntax tree of a dungeon, which the compiler, the help while typing and the editor all read.
//!
//! A text is a row of [`Node`]s, and a [`Record`] among them is a row of [`Field`]s, each with a
//! [`Role`] and a span. No byte is lost, and any text has a tree, however broken it is. The parts
//! are parsed when they are asked for, so a tree takes no memory beyond its text.

pub(crate) mod chars;
mod entry;
mod grammar;
mod letter;
mod node;
mod record;
mod saved;

pub(crate) use entry::{Entry, Field, coordinate};
pub(crate) use grammar::{BadHead, Form, MARKER, number, reads_as_typed, starts_record};
pub(crate) use letter::{Letter, Role};
pub(crate) use node::{Node, all_records, nodes};
pub(crate) use record::Record;
pub(crate) use saved::SavedGames;

/// The records that the game reads: those up to the end record, that one included.
pub(crate) fn records(text: &str) -> impl Iterator<Item = Record<'_>> {
    let mut has_ended = false;
    all_records(text)
        .take_while(move |record| !std::mem::replace(&mut has_ended, record.letter == Letter::End))
}
