//! Text Dungeon files.

use crate::Diagnostic;
use crate::session::Session;

/// What word processors end a line with, besides the usual line ends.
pub(crate) const OTHER_LINE_ENDS: [char; 3] = ['\u{b}', '\u{2028}', '\u{2029}'];

/// The error for a word processor's document, if `bytes` are one.
pub(crate) fn refuse_document(_bytes: &[u8]) -> Option<Diagnostic> {
    None
}

/// Whether `text` has the start of a record.
pub(crate) fn is_certain(_text: &str) -> bool {
    false
}

pub(crate) fn compile(_session: &mut Session) {}

/// A dungeon's built-in messages in a language, as `m` records; `None` for an unknown language.
pub fn dungeon_messages(_language: &str) -> Option<String> {
    None
}
