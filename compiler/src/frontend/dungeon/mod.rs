//! Text Dungeon files.
//!
//! [`scan`] finds the records among free text, [`read`] turns their fields into a [`draft`], and
//! [`lint`] and [`lower`] work on that. All messages are worded for a ten-year-old.

mod document;
pub(crate) mod draft;
pub(crate) mod fields;
pub(crate) mod grammar;
mod lint;
mod lower;
mod reach;
pub(crate) mod read;
pub(crate) mod save;
pub(crate) mod saved_game;
pub(crate) mod scan;
mod slips;
pub(crate) mod write;

use mapc_spec::dungeon::{Language, Message};

use crate::session::Session;
pub(crate) use document::refuse_document;
use scan::{Found, Scanner};

/// What word processors end a line with, besides the usual line ends.
pub(crate) const OTHER_LINE_ENDS: [char; 3] = ['\u{b}', '\u{2028}', '\u{2029}'];

/// Whether `text` has the start of an `l`, `i`, `u`, `d` or `r` record, comma included.
pub(crate) fn is_certain(text: &str) -> bool {
    Scanner::new(&text.replace(OTHER_LINE_ENDS, "\n")).any(|found| {
        matches!(found, Found::Record(record) if record.letter.is_original() && !record.is_bare)
    })
}

pub(crate) fn compile(session: &mut Session) {
    let source = session.source;
    if let Some(remark) = document::remark_on_encoding(source) {
        session.report(remark);
    }
    let draft = read::read(source, &mut |diagnostic| session.report(diagnostic));
    if !session.level_has_errors() && draft.first_record.is_none() {
        session.report(slips::no_records());
    }
    if session.level_has_errors() {
        return session.add_faulty(draft.title.as_ref().map_or("", |title| &title.name));
    }
    lint::run(&draft, source, &mut |diagnostic| session.report(diagnostic));
    session.add(lower::lower(&draft), None);
}

/// A dungeon's built-in messages in a language, as `m` records; `None` for an unknown language.
pub fn dungeon_messages(language: &str) -> Option<String> {
    let language = Language::from_code(language)?;
    let record = |message: &Message| format!("<m,{},{}>\n", message.name(), message.text(language));
    Some(Message::ALL.iter().map(record).collect())
}
