//! The records that change the game's words: `m` and `c`.

use mapc_spec::dungeon::{Language, Message, Piece, Verb, closest, fold, pieces, tidy_name};
use mapc_spec::limits::ENTITIES;

use super::Reader;
use crate::Diagnostic;
use crate::diagnostic::excerpt;
use crate::frontend::dungeon::fields::{Field, Fields};
use crate::frontend::dungeon::scan::Record;

/// What people write in place of each code of [`Language::ALL`].
const LANGUAGE_NAMES: [&[&str]; 6] = [
    &["english"],
    &["spanish", "español", "castellano"],
    &["french", "français"],
    &["portuguese", "português"],
    &["arabic", "العربية", "عربي"],
    &["hindi", "हिन्दी", "हिंदी"],
];

impl Reader<'_> {
    pub(super) fn message(&mut self, record: &Record, mut fields: Fields) {
        let (words, name) = (self.words, fields.next().unwrap_or_default());
        let text = fields.final_text();
        if text.text.is_empty() {
            let error =
                self.slips.too_few(record, words.short_message(), words.short_message_hint());
            return self.report(error);
        }
        let folded = fold(&tidy_name(&name.text));
        if folded == "language" {
            return self.language(&text);
        }
        let Some(message) = Message::from_name(&folded) else {
            let names = Message::ALL.iter().map(|message| message.name()).chain(["language"]);
            let is_code =
                text.text.len() <= "pt-BR".len() && Language::from_code(&text.text).is_some();
            let meant = if is_code { Some("language") } else { closest(&folded, names) };
            let warning =
                words.warning("unknown-message", words.unknown_message(excerpt(&name.text)));
            return self.suggest(warning, &name, meant, words.unknown_message_hint());
        };
        self.check_blanks(message, &text);
        self.draft.wording.messages.insert(message, text.text.into());
    }

    /// Reports a word that is not known, with what it may be a slip for, or else with `hint`.
    fn suggest(&mut self, warning: Diagnostic, word: &Field, meant: Option<&str>, hint: String) {
        let (words, warning) = (self.words, warning.label(word.span.clone(), ""));
        self.report(match meant {
            Some(meant) => {
                let warning = warning.hint(words.did_you_mean(format!("\"{meant}\"")));
                words.replace(warning, word.span.clone(), meant)
            }
            None => warning.hint(hint),
        });
    }

    fn check_blanks(&mut self, message: Message, text: &Field) {
        let (words, known) = (self.words, message.blanks());
        let unknown = pieces(&text.text).find_map(|piece| match piece {
            Piece::Blank(name) if !known.contains(&name) => Some(name),
            _ => None,
        });
        let Some(unknown) = unknown else { return };
        let hint = match known {
            [] => words.no_blanks(),
            _ => words.did_you_mean(format!("{{{}}}", known.join("}, {"))),
        };
        let cause = words.unknown_blank(format!("{{{}}}", excerpt(unknown)), message.name());
        self.report(
            words.warning("unknown-message", cause).label(text.span.clone(), "").hint(hint),
        );
    }

    fn language(&mut self, code: &Field) {
        let (words, language) = (self.words, Language::from_code(&fold(&tidy_name(&code.text))));
        self.draft.wording.language = language.unwrap_or_default();
        if language.is_none() {
            let codes: Vec<_> = Language::ALL.iter().map(|language| language.code()).collect();
            let is_named = |names: &&[&str]| closest(&code.text, names.iter().copied()).is_some();
            let meant = LANGUAGE_NAMES.iter().position(is_named).map(|index| codes[index]);
            let warning =
                words.warning("unknown-language", words.unknown_language(excerpt(&code.text)));
            self.suggest(warning, code, meant, words.unknown_language_hint(codes.join(", ")));
        }
    }

    pub(super) fn command_words(&mut self, record: &Record, mut fields: Fields) {
        let words = self.words;
        let (Some(letter), Some(_)) = (fields.next(), fields.clone().next()) else {
            return self.report(self.slips.too_few(
                record,
                words.short_words(),
                words.short_words_hint(),
            ));
        };
        let Some(verb) = Verb::from_letter(&fold(&letter.text)) else {
            let warning =
                words.warning("unknown-command", words.unknown_command(excerpt(&letter.text)));
            return self.suggest(warning, &letter, None, words.unknown_command_hint());
        };
        for word in fields.filter(|word| !word.text.is_empty()) {
            let count = self.draft.wording.words.len();
            if Verb::from_letter(&fold(&word.text)).is_some() {
                let warning = words.warning("unknown-command", words.letter_taken(&word.text));
                self.suggest(warning, &word, None, words.letter_taken_hint());
            } else if self.has_room(record.letter, count, ENTITIES.max, &word.span) {
                self.draft.wording.words.push((verb, tidy_name(&word.text).into()));
            }
        }
    }
}
