//! Text Dungeon files.
//!
//! [`scan`] finds the records among free text, [`read`] turns their fields into a [`draft`], and
//! [`lint`] and [`lower`] work on that. One slip gets one message, which [`words`] has in the
//! dungeon's own language.

mod document;
pub(crate) mod draft;
mod explored;
pub(crate) mod fields;
pub(crate) mod grammar;
mod lint;
mod lower;
mod near;
pub(crate) mod read;
pub(crate) mod save;
pub(crate) mod saved_game;
pub(crate) mod scan;
mod slips;
mod words;
pub(crate) mod write;

use mapc_spec::dungeon::{Language, Message};

use crate::diagnostic::Diagnostics;
use crate::ir::Lowered;
use crate::{Severity, Source};
pub(crate) use document::refuse_document;
use scan::{Found, Scanner};
use slips::Slips;
use words::Words;

/// What word processors end a line with, besides the usual line ends.
pub(crate) const OTHER_LINE_ENDS: [char; 3] = ['\u{b}', '\u{2028}', '\u{2029}'];

/// Whether `text` has the start of an `l`, `i`, `u`, `d` or `r` record, comma included.
pub(crate) fn is_certain(text: &str) -> bool {
    Scanner::new(&text.replace(OTHER_LINE_ENDS, "\n")).any(|found| {
        matches!(found, Found::Record(record) if record.letter.is_original() && !record.is_bare)
    })
}

/// Whether `text` has what is nearly such a record, with its numbers and a bracket of some kind.
pub(crate) fn is_likely(text: &str) -> bool {
    near::find(text, 0..text.len()).any(|near| {
        let has_bracket = !text[near.span].starts_with(char::is_alphanumeric);
        has_bracket && near.letter.is_original() && near.letter.numbers() > 0
    })
}

pub(crate) fn lower(source: &Source, is_fresh: bool) -> Lowered {
    let (mut said, words) = (Diagnostics::default(), Words::of(source.text()));
    if let Some(remark) = document::remark_on_encoding(source, words) {
        said.report(remark);
    }
    // With no record at all, the first line that is nearly one is the reason, and so an error.
    let is_record = |found| matches!(found, Found::Record(record) if record.letter.is_original());
    let mut lacks_reason = !Scanner::new(source.text()).any(is_record);
    let mut draft = read::read_in(words, source, &mut |mut diagnostic| {
        let is_near = matches!(diagnostic.code, "near-record" | "missing-comma" | "unknown-record");
        if is_near && diagnostic.fix.is_some() && std::mem::take(&mut lacks_reason) {
            diagnostic.severity = Severity::Error;
        }
        if !(is_fresh && diagnostic.code == "saved-game") {
            said.report(diagnostic);
        }
    });
    if is_fresh {
        draft.saved = Default::default();
    }
    if !said.has_errors() && draft.first_record.is_none() {
        said.report(Slips { source, words }.no_records());
    }
    if said.has_errors() {
        return Lowered::faulty(draft.title.as_ref().map_or("", |title| &title.name), said);
    }
    lint::run(&draft, source, words, &mut |diagnostic| said.report(diagnostic));
    Lowered::new(lower::lower(&draft), said)
}

/// A dungeon's built-in messages in a language, as `m` records; `None` for an unknown language.
pub fn dungeon_messages(language: &str) -> Option<String> {
    let language = Language::from_code(language)?;
    let record = |message: &Message| format!("<m,{},{}>\n", message.name(), message.text(language));
    Some(Message::ALL.iter().map(record).collect())
}
