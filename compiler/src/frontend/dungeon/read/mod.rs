//! Reads the records of a file into a draft, and reports every slip on the way.

mod decoration;
mod rooms;
mod values;
mod wording;

use super::draft::Draft;
use super::fields::{Fields, without_comments};
use super::grammar::{Letter, digit, is_comma, is_space};
use super::saved_game::SavedGame;
use super::scan::{Found, Record, Scanner};
use super::slips;
use crate::diagnostic::Span;
use crate::{Diagnostic, Source};

pub(crate) fn read(source: &Source, report: &mut dyn FnMut(Diagnostic)) -> Draft {
    let saved = SavedGame::find(source.text());
    let mut reader = Reader { source, report, draft: Draft::default(), is_full: false };
    let mut scanner = Scanner::new(source.text());
    // The start of the last saved game that has had its note.
    let mut noted = None;
    while let Some(found) = scanner.next().filter(|_| !reader.is_full) {
        match found {
            Found::Marker(_) => {}
            Found::NearMiss(head, span) => reader.report(slips::near_miss(head, span, source)),
            Found::Record(end) if end.letter == Letter::End => {
                reader.check_surroundings(&end, false);
                reader.check_after_end(&end, scanner);
                break;
            }
            Found::Record(record) => {
                let game = saved.around(record.span.start);
                if let Some(game) =
                    game.filter(|game| noted.replace(game.start) != Some(game.start))
                {
                    let is_marked = Some(game) != saved.unmarked.as_ref();
                    reader.report(slips::saved_game(game, is_marked, source));
                }
                reader.record(&record, game.is_some());
            }
        }
    }
    reader.draft
}

struct Reader<'a> {
    source: &'a Source,
    report: &'a mut dyn FnMut(Diagnostic),
    draft: Draft,
    /// A limit has been passed, so reading stops.
    is_full: bool,
}

impl Reader<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        (self.report)(diagnostic);
    }

    fn record(&mut self, record: &Record, is_saved: bool) {
        if !record.is_closed {
            let mut unclosed = slips::unclosed(record);
            if record.letter.is_decoration() {
                unclosed.severity = crate::Severity::Warning;
            }
            return self.report(unclosed);
        }
        if record.letter == Letter::Obsolete {
            return;
        }
        self.check_surroundings(record, is_saved);
        if record.letter.is_original() {
            self.draft.first_record.get_or_insert(record.head());
        }
        let body = &self.source.text()[record.body.clone()];
        let body = if record.letter.is_state() { without_comments(body) } else { body.into() };
        let fields = Fields::new(&body, record.body.start);
        match record.letter {
            Letter::Riddle => self.riddle(record, fields),
            Letter::Goal => self.goal(record, fields),
            Letter::Title => self.title(record, fields),
            Letter::Description => self.description(record, fields),
            Letter::Message => self.message(record, fields),
            Letter::Words => self.words(record, fields.without_spare_commas()),
            _ => self.setup(record, fields.without_spare_commas(), is_saved),
        }
    }

    fn check_surroundings(&mut self, record: &Record, is_saved: bool) {
        if record.is_in_comment && !is_saved {
            self.report(slips::record_in_comment(record));
        }
        if record.has_long_name {
            self.report(slips::long_name(record, self.source));
        }
        let after = &self.source.text()[record.span.end..];
        if let Some(stray) = after.strip_prefix(is_comma).filter(|_| record.letter != Letter::End) {
            let stray = stray.trim_start_matches(is_space);
            let number = stray.strip_prefix(mapc_spec::dungeon::is_dash).unwrap_or(stray);
            if let Some(rest) = number.strip_prefix(|c| digit(c).is_some()) {
                let span = record.span.end..self.source.text().len() - rest.len();
                self.report(slips::outside_record(record, span));
            }
        }
    }

    fn check_after_end(&mut self, end: &Record, mut rest: Scanner) {
        let unread = rest.find_map(|found| match found {
            Found::Record(record) if !matches!(record.letter, Letter::End | Letter::Obsolete) => {
                Some(record)
            }
            _ => None,
        });
        if let Some(unread) = unread {
            self.report(slips::after_end(&unread, end, self.source));
        }
    }

    /// Whether a list that has `count` entries, of which `limit` allows `max`, can take another.
    fn has_room(&mut self, count: usize, max: usize, what: &str, span: &Span) -> bool {
        if count >= max && !self.is_full {
            self.is_full = true;
            let message = format!("This dungeon is too big: the limit is {max} {what}.");
            self.report(
                Diagnostic::error("limit", message)
                    .label(span.clone(), "this is one too many")
                    .hint("Make two dungeons of it."),
            );
        }
        !self.is_full
    }
}
