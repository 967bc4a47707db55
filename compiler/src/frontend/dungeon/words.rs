//! Builds diagnostics out of the [texts](super::texts), in the dungeon's own language.

use mapc_spec::dungeon::{Direction, Language, Message, Side, fold};

use super::model::Dungeon;
use super::syntax::{Letter, records};
use super::texts::Words;
use crate::diagnostic::{Diagnostic, Severity, Span, capitalised, excerpt};

/// How many rooms or items one message names.
const LISTED: usize = 12;

/// How many characters of a mended record a hint shows.
const SHOWN: usize = 200;

impl Words {
    /// The language that the file chooses, wherever it does so. Arabic and Hindi are for play only.
    pub(crate) fn of(text: &str) -> Words {
        // Most files fail this, which is much quicker than a scan.
        if !text.contains("anguage") && !text.contains("ANGUAGE") {
            return Words::default();
        }
        let messages = records(text).filter(|record| record.letter == Letter::Message);
        match Dungeon::read(messages).wording.language {
            chosen @ (Language::Spanish | Language::French | Language::Portuguese) => Words(chosen),
            _ => Words::default(),
        }
    }

    pub(crate) fn language(self) -> Language {
        self.0
    }

    pub(super) fn error(self, code: &'static str, message: String) -> Diagnostic {
        Diagnostic { language: self.0, ..Diagnostic::error(code, capitalised(&message)) }
    }

    pub(super) fn warning(self, code: &'static str, message: String) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self.error(code, message) }
    }

    pub(super) fn note(self, code: &'static str, message: String) -> Diagnostic {
        Diagnostic { severity: Severity::Note, ..self.error(code, message) }
    }

    /// Gives a diagnostic the fix that puts `text` in place of `span`.
    pub(super) fn replace(self, diagnostic: Diagnostic, span: Span, text: &str) -> Diagnostic {
        let shown = excerpt(text);
        let title = if span.is_empty() { self.add(shown) } else { self.change_to(shown) };
        diagnostic.fix(title, [(span, text)])
    }

    /// The hint that shows some text as it should be, on one line.
    pub(super) fn show(self, text: &str) -> String {
        let line = Vec::from_iter(text.split_whitespace().take(SHOWN)).join(" ");
        match line.char_indices().nth(SHOWN) {
            Some((end, _)) => self.write_it(format!("{}…", &line[..end])),
            None => self.write_it(line),
        }
    }

    /// `this riddle`.
    pub(super) fn this(self, letter: Letter) -> String {
        match letter {
            Letter::Location => self.this_start(),
            Letter::Backpack => self.this_backpack(),
            Letter::Items => self.this_items(),
            Letter::Doors => self.this_doors(),
            Letter::Riddle => self.this_riddle(),
            Letter::Message => self.this_message(),
            Letter::Words => self.this_words(),
            Letter::Goal => self.this_goal(),
            Letter::Title => self.this_title(),
            Letter::Description => self.this_description(),
            Letter::Obsolete => self.this_record(),
            Letter::End => self.this_end(),
        }
    }

    /// `1 part`, `6 parts`.
    pub(super) fn parts(self, count: usize) -> String {
        if count == 1 { self.one_part() } else { self.many_parts(count) }
    }

    pub(super) fn direction(self, direction: Direction) -> &'static str {
        Message::from(direction).text(self.0)
    }

    /// The direction that a word or its first letter names, in this language or else in English.
    pub(super) fn direction_named(self, word: &str) -> Option<Direction> {
        let word = fold(word);
        [self, Words::default()].into_iter().find_map(|words| {
            Direction::ALL.into_iter().find(|&direction| {
                let name = words.direction(direction);
                // In Spanish, French and Portuguese an O is more often a zero than the west.
                name == word || word.len() == 1 && word != "o" && name.starts_with(&word)
            })
        })
    }

    /// `the east side of room 0,1`.
    pub(super) fn side(self, side: Side) -> String {
        self.side_of(self.direction(side.direction), side.room)
    }

    /// `a, b or c`, cut short if it is long.
    pub(super) fn listed(self, things: impl ExactSizeIterator<Item = String>) -> String {
        let more = things.len().saturating_sub(LISTED);
        let mut shown: Vec<_> = things.take(LISTED).collect();
        let last = if more > 0 { self.more(more) } else { shown.pop().unwrap_or_default() };
        if shown.is_empty() { last } else { self.or(shown.join(", "), last) }
    }
}
