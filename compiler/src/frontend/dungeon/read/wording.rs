//! The records that change the game's words: `m` and `c`.

use mapc_spec::dungeon::{Language, Message, Piece, Verb, fold, pieces, tidy_name};
use mapc_spec::limits::ENTITIES;

use super::Reader;
use crate::Diagnostic;
use crate::diagnostic::{closest, excerpt};
use crate::frontend::dungeon::fields::{Field, Fields};
use crate::frontend::dungeon::scan::Record;
use crate::frontend::dungeon::slips;

impl Reader<'_> {
    pub(super) fn message(&mut self, record: &Record, mut fields: Fields) {
        let (name, text) = (fields.next().unwrap_or_default(), fields.final_text());
        if text.text.is_empty() {
            let hint = "Write both, like <m,moved,You tiptoe on.>.";
            return self.report(slips::too_few(record, "A message needs a name and a text.", hint));
        }
        let folded = fold(&tidy_name(&name.text));
        if folded == "language" {
            return self.language(&text);
        }
        let Some(message) = Message::from_name(&folded) else {
            let names = Message::ALL.iter().map(|message| message.name()).chain(["language"]);
            let hint = match closest(&folded, names) {
                Some(meant) => format!("Did you mean \"{meant}\"?"),
                None => "The command \"mapc messages\" lists them all.".to_owned(),
            };
            let cause = format!("The game has no message called \"{}\".", excerpt(&name.text));
            let warning = Diagnostic::warning("unknown-message", cause).label(name.span, "");
            return self.report(warning.hint(hint));
        };
        self.check_blanks(message, &text);
        self.draft.wording.messages.insert(message, text.text.into());
    }

    fn check_blanks(&mut self, message: Message, text: &Field) {
        let known = message.blanks();
        let unknown = pieces(&text.text).find_map(|piece| match piece {
            Piece::Blank(name) if !known.contains(&name) => Some(name),
            _ => None,
        });
        let Some(unknown) = unknown else { return };
        let hint = match known {
            [] => "This message has no blanks.".to_owned(),
            _ => format!("Did you mean {{{}}}?", known.join("} or {")),
        };
        let (name, unknown) = (message.name(), excerpt(unknown));
        let cause = format!(
            "I cannot fill in {{{unknown}}} in the message \"{name}\", so it is shown as it is."
        );
        self.report(
            Diagnostic::warning("unknown-message", cause).label(text.span.clone(), "").hint(hint),
        );
    }

    fn language(&mut self, code: &Field) {
        let language = Language::from_code(&fold(&tidy_name(&code.text)));
        self.draft.wording.language = language.unwrap_or_default();
        if language.is_none() {
            let codes: Vec<_> = Language::ALL.iter().map(|language| language.code()).collect();
            let cause =
                format!("I do not speak \"{}\", so the game is in English.", excerpt(&code.text));
            let hint = format!(
                "Choose from {}. Or translate the game yourself: \"mapc messages\" prints all that it says.",
                codes.join(", ")
            );
            self.report(
                Diagnostic::warning("unknown-language", cause)
                    .label(code.span.clone(), "")
                    .hint(hint),
            );
        }
    }

    pub(super) fn words(&mut self, record: &Record, mut fields: Fields) {
        let (Some(letter), Some(_)) = (fields.next(), fields.clone().next()) else {
            let cause = "New command words need a letter and at least one word.";
            return self.report(slips::too_few(record, cause, "Write both, like <c,f,walk>."));
        };
        let Some(verb) = Verb::from_letter(&fold(&letter.text)) else {
            let cause = format!("\"{}\" is not the letter of a command.", excerpt(&letter.text));
            let warning = Diagnostic::warning("unknown-command", cause).label(letter.span, "");
            return self.report(warning.hint("The letters are h, f, r, l, b, p, d and u."));
        };
        for word in fields.filter(|word| !word.text.is_empty()) {
            if Verb::from_letter(&fold(&word.text)).is_some() {
                let cause = format!(
                    "The letter {} is a command already, and keeps its meaning.",
                    word.text
                );
                let warning = Diagnostic::warning("unknown-command", cause).label(word.span, "");
                self.report(warning.hint("Choose another letter, or a whole word."));
            } else if self.has_room(
                self.draft.wording.words.len(),
                ENTITIES.max,
                "command words",
                &word.span,
            ) {
                self.draft.wording.words.push((verb, tidy_name(&word.text).into()));
            }
        }
    }
}
