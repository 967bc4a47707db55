//! What can be wrong with a record as a whole, or with where it stands.

use super::grammar::{Head, Letter, is_blank, is_comma};
use super::near::{Flaw, NearRecord};
use super::scan::{Record, is_closer, likely_end, line_end};
use super::words::Words;
use crate::diagnostic::{Span, excerpt};
use crate::{Diagnostic, Severity, Source};

/// Characters of a mended record that a hint shows.
const SHOWN: usize = 200;

/// Makes the diagnostics of one source.
#[derive(Clone, Copy)]
pub(super) struct Slips<'a> {
    pub(super) source: &'a Source,
    pub(super) words: Words,
}

impl Slips<'_> {
    pub(super) fn no_records(self) -> Diagnostic {
        self.words.error("no-records", self.words.no_records()).hint(self.words.no_records_hint())
    }

    /// The hint that shows some text as it should be, on one line.
    pub(super) fn write_it(self, text: &str) -> String {
        let line: Vec<&str> = text.split_whitespace().take(SHOWN).collect();
        let line = line.join(" ");
        match line.char_indices().nth(SHOWN) {
            Some((end, _)) => self.words.write_it(format!("{}…", &line[..end])),
            None => self.words.write_it(line),
        }
    }

    /// `head` is what the scanner made of the same place, if anything.
    pub(super) fn near_record(self, near: &NearRecord, head: Option<Head>) -> Diagnostic {
        let (words, this) = (self.words, self.words.this(near.letter));
        let (code, message) = match near.flaw {
            Flaw::Brackets => ("near-record", words.near_brackets(this)),
            Flaw::DigitOne => ("near-record", words.near_one(near.letter.symbol())),
            Flaw::Letter => ("unknown-record", words.near_letter(this, near.letter.symbol())),
            Flaw::Comma => ("missing-comma", words.near_comma(this)),
        };
        let mut diagnostic = words.warning(code, message);
        if matches!(head, Some(Head::NoComma)) {
            (diagnostic.severity, diagnostic.code) = (Severity::Error, "missing-comma");
        }
        let diagnostic = diagnostic.label(near.span.clone(), "").hint(self.write_it(&near.mended));
        words.replace(diagnostic, near.span.clone(), &near.mended)
    }

    /// For the head of a record that is too far gone to tell what was meant.
    pub(super) fn near_miss(self, head: Head, span: Span) -> Diagnostic {
        let (words, start) = (self.words, excerpt(&self.source.text()[span.clone()]));
        let (diagnostic, hint) = match head {
            Head::NoComma => {
                (words.error("missing-comma", words.no_comma(start)), words.no_comma_hint())
            }
            Head::NoCommaBeforeWord => {
                let message = words.near_comma(words.this_record());
                (words.warning("missing-comma", message), words.no_comma_hint())
            }
            _ => {
                let message = words.unknown_record(start);
                (words.warning("unknown-record", message), words.unknown_record_hint())
            }
        };
        diagnostic.label(span, "").hint(hint)
    }

    /// The record's text can go on up to `limit` at most.
    pub(super) fn unclosed(self, record: &Record, limit: usize) -> Diagnostic {
        let (words, text) = (self.words, &self.source.text()[..limit]);
        let end = likely_end(text, record.body.start);
        let body = &text[record.body.start..end];
        // The wrong bracket may stand where the right one belongs.
        let is_unpaired = |pair: [char; 2]| body.ends_with(pair[1]) && !body.contains(pair[0]);
        let is_wrong = [['(', ')'], ['{', '}'], ['[', ']']].into_iter().any(is_unpaired)
            || body.ends_with(|c| c == '<' || is_closer(c) && c != ']');
        let start = if is_wrong { text.floor_char_boundary(end - 1) } else { end };
        let warning = words
            .warning("unclosed", words.unclosed(words.this(record.letter)))
            .label(record.head(), words.unclosed_label())
            .hint(words.unclosed_hint(record.closer));
        words.replace(warning, start..end, &record.closer.to_string())
    }

    pub(super) fn record_in_comment(self, record: &Record) -> Diagnostic {
        let words = self.words;
        let message = words.in_comment(words.this(record.letter));
        words
            .warning("record-in-comment", message)
            .label(record.head(), "")
            .hint(words.in_comment_hint())
    }

    pub(super) fn long_name(self, record: &Record) -> Diagnostic {
        let (words, letter) = (self.words, record.letter.symbol());
        let message = words.long_name(excerpt(&self.source.text()[record.head()]), letter);
        let warning = words.warning("long-name", message).label(record.head(), "");
        match record.letter {
            Letter::Backpack => warning.hint(words.backpack_or_items()),
            _ => {
                let warning = warning.hint(words.long_name_hint(letter));
                words.replace(warning, record.head(), &format!("<{letter},"))
            }
        }
    }

    pub(super) fn after_end(self, letter: Letter, unread: Span, end: &Record) -> Diagnostic {
        let (words, line) = (self.words, self.source.line(end.span.start));
        words
            .warning("after-end", words.after_end(line, words.this(letter)))
            .label(unread, words.never_read())
            .label(end.span.clone(), words.stop_here())
            .hint(words.after_end_hint(line))
    }

    /// An error for too few parts.
    pub(super) fn too_few(self, record: &Record, message: String, hint: String) -> Diagnostic {
        let error = self.words.error("field-count", message);
        error.label(record.head(), self.words.in_this_record()).hint(hint)
    }

    /// A warning for too many parts.
    pub(super) fn too_many(self, record: &Record, message: String, hint: String) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self.too_few(record, message, hint) }
    }

    /// For a `u` or a `d` that follows one with the head `earlier`, whose list ends at `list_end`.
    pub(super) fn replaced(self, record: &Record, earlier: Span, list_end: usize) -> Diagnostic {
        let (words, text) = (self.words, self.source.text());
        let message = words.replaced(words.this(record.letter), self.source.line(earlier.start));
        let warning = words
            .warning("replaced-record", message)
            .label(record.head(), words.counts())
            .label(earlier, words.forgotten())
            .hint(words.replaced_hint());
        let list = text[record.body.clone()].trim_matches(|c| is_blank(c) || is_comma(c));
        if list.is_empty() || list.contains(|c| c == '#' || is_closer(c)) {
            return warning;
        }
        let edits =
            [(list_end..list_end, format!(", {list}")), (record.span.clone(), String::new())];
        warning.fix(words.join(), edits)
    }

    pub(super) fn overridden(self, record: &Record, earlier: Span) -> Diagnostic {
        let (words, line) = (self.words, self.source.line(earlier.start));
        words
            .note("overridden", words.overridden(words.this(record.letter), line))
            .label(record.head(), words.counts())
            .label(earlier, words.forgotten())
            .hint(words.overridden_hint())
    }

    pub(super) fn saved_game(self, game: &Span, is_marked: bool) -> Diagnostic {
        let (words, source) = (self.words, self.source);
        let (first, last) = (source.line(game.start), source.line(game.end - 1));
        let hint = match is_marked {
            true => words.saved_game_reset(first, last),
            false => words.saved_game_delete(first, last),
        };
        let first_line = game.start..line_end(source.text(), game.start).min(game.end);
        let note = words.note("saved-game", words.saved_game());
        note.label(first_line, words.saved_game_label()).hint(hint)
    }
}
