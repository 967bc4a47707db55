//! Text Dungeon files.
//!
//! [`syntax`] is the tree of a text, and [`model`] what its records mean together. [`check`] finds
//! the slips in the tree, [`lint`] those in the model, and [`mod@lower`] turns the model into the
//! IR. One slip gets one message, which [`texts`] has in the dungeon's own language.

mod check;
mod document;
mod explored;
mod lint;
mod lower;
pub(crate) mod model;
pub(crate) mod save;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
mod texts;
mod words;
pub(crate) mod write;

use mapc_media::Encoding;
use mapc_spec::dungeon::{Language, Message};

use super::line_index::LineIndex;
use crate::diagnostic::Diagnostics;
use crate::ir::Lowered;
pub(crate) use document::refuse_document;
use model::Dungeon;
pub(crate) use syntax::chars::OTHER_LINE_ENDS;
use syntax::{Form, Letter, SavedGames, all_records, records};
pub(crate) use texts::Words;

/// Whether `text` has the start of an `l`, `i`, `u`, `d` or `r` record, comma included.
pub(crate) fn is_certain(text: &str) -> bool {
    all_records(&text.replace(OTHER_LINE_ENDS, "\n"))
        .any(|record| record.letter.is_original() && record.form != Form::Bare)
}

/// Whether `text` has what is nearly such a record, with its numbers and a bracket of some kind.
pub(crate) fn is_likely(text: &str) -> bool {
    check::near::find(text, 0..text.len()).any(|near| {
        let has_bracket = !text[near.span].starts_with(char::is_alphanumeric);
        has_bracket && near.letter.is_original() && near.letter.numbers() > 0
    })
}

/// The level of a text that was saved in `encoding`. If `is_fresh`, its saved game is left out.
pub(crate) fn lower(lines: &LineIndex, encoding: Encoding, is_fresh: bool) -> Lowered {
    let text = lines.text();
    let (words, saved) = (Words::of(text), SavedGames::find(text));
    if let Some(error) = document::refuse_markdown(words, text) {
        return Lowered::refused(error);
    }
    let mut said = Diagnostics::default();
    document::remark_on_encoding(words, text, encoding).into_iter().for_each(|it| said.report(it));
    let is_in_step = check::run(words, lines, &saved, &mut |diagnostic| {
        if !(is_fresh && diagnostic.code == "saved-game") {
            said.report(diagnostic);
        }
    });
    let first = records(text).find(|record| record.letter.is_original());
    let Some(first) = first.filter(|_| !said.has_errors()) else {
        if !said.has_errors() {
            said.report(
                words.error("no-records", words.no_records()).hint(words.no_records_hint()),
            );
        }
        let titled = Dungeon::read(records(text).filter(|record| record.letter == Letter::Title));
        return Lowered::faulty(titled.credits()[0], said);
    };
    let authored = Dungeon::authored(text, &saved);
    if is_in_step {
        lint::run(&authored, words, lines, &mut said);
    }
    let dungeon = if is_fresh || saved.is_empty() { authored } else { Dungeon::played(text) };
    Lowered::new(lower::lower(&dungeon, first.head()), said)
}

/// A dungeon's built-in messages in a language, as `m` records; `None` for an unknown language.
pub fn dungeon_messages(language: &str) -> Option<String> {
    let language = Language::from_code(language)?;
    let record = |message: &Message| format!("<m,{},{}>\n", message.name(), message.text(language));
    Some(Message::ALL.iter().map(record).collect())
}
