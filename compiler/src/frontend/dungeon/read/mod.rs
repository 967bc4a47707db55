//! Reads the records of a file into a draft, and reports every slip on the way.

mod causes;
mod decoration;
mod lists;
mod rooms;
mod values;
mod wording;

use super::draft::Draft;
use super::fields::{Fields, without_comments};
use super::grammar::{Head, Letter};
use super::near::{self, NearRecord};
use super::saved_game::SavedGame;
use super::scan::{Found, Record, Scanner, line_end};
use super::slips::Slips;
use super::words::Words;
use crate::diagnostic::{Span, TextEdit};
use crate::{Diagnostic, Format, Severity, Source};

/// With more edits than this, a file is too far gone to guess what it means.
const MOST_MENDS: usize = 1000;

/// How many near misses may wait for the next record before they are reported.
const MISSES_HELD: usize = 1000;

/// Reads a file as the game will play it.
pub(crate) fn read(source: &Source, report: &mut dyn FnMut(Diagnostic)) -> Draft {
    read_in(Words::of(source.text()), source, report)
}

pub(super) fn read_in(words: Words, source: &Source, report: &mut dyn FnMut(Diagnostic)) -> Draft {
    Reader::new(words, source, report).run()
}

/// The dungeon that the author probably meant, if slips have made `draft` another one.
pub(super) fn as_meant(draft: &Draft, source: &Source) -> Option<Draft> {
    let mut mends = draft.doubts.mends.clone();
    if mends.is_empty() && !draft.doubts.has_lost_records {
        return None;
    }
    mends.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let mended = TextEdit::apply(&mends, source.text()).unwrap_or_else(|| source.text().into());
    let source = Source::with_format("", mended, Some(Format::Dungeon));
    let report = &mut |_| {};
    Some(Reader { keeps_all: true, ..Reader::new(Words::default(), &source, report) }.run())
}

struct Reader<'a> {
    source: &'a Source,
    words: Words,
    slips: Slips<'a>,
    report: &'a mut dyn FnMut(Diagnostic),
    draft: Draft,
    /// Joins repeated lists and reads past the end, to find out what the author meant.
    keeps_all: bool,
    /// While a record is read whose slip is known: whether anything that followed from it was an
    /// error. Nothing is reported meanwhile.
    muted: Option<bool>,
    /// Where the free text starts that has not been looked through for near records.
    free_text: usize,
    /// What the scanner has made of some brackets in that text.
    near_misses: Vec<(Head, Span)>,
    /// A limit has been passed, so reading stops.
    is_full: bool,
}

impl<'a> Reader<'a> {
    fn new(words: Words, source: &'a Source, report: &'a mut dyn FnMut(Diagnostic)) -> Reader<'a> {
        let (draft, keeps_all, muted, free_text, near_misses, is_full) = Default::default();
        let slips = Slips { source, words };
        Reader {
            source,
            words,
            slips,
            report,
            draft,
            keeps_all,
            muted,
            free_text,
            near_misses,
            is_full,
        }
    }

    fn run(mut self) -> Draft {
        let text = self.source.text();
        let saved = SavedGame::find(text);
        let mut scanner = Scanner::new(text).peekable();
        // The start of the last saved game that has had its note.
        let mut noted = None;
        while let Some(found) = scanner.next().filter(|_| !self.is_full) {
            let record = match found {
                Found::Marker(_) => continue,
                Found::NearMiss(head, span) => {
                    if self.near_misses.len() >= MISSES_HELD {
                        self.check_free_text(span.start);
                        self.free_text = self.free_text.max(span.start);
                    }
                    self.near_misses.push((head, span));
                    continue;
                }
                Found::Record(record) => record,
            };
            self.check_free_text(record.span.start);
            if self.free_text < record.span.end {
                let end = record.span.end;
                self.free_text = if record.is_in_comment { line_end(text, end) } else { end };
            }
            if record.letter == Letter::End && !self.keeps_all {
                self.check_head(&record, false);
                self.check_after_end(&record, scanner);
                return self.draft;
            }
            let game = saved.around(record.span.start);
            if let Some(game) = game.filter(|game| noted.replace(game.start) != Some(game.start)) {
                self.report(self.slips.saved_game(game, Some(game) != saved.unmarked.as_ref()));
            }
            let next = match scanner.peek() {
                Some(Found::Record(Record { span, .. }) | Found::Marker(span)) => span.start,
                Some(Found::NearMiss(_, span)) => span.start,
                None => text.len(),
            };
            self.record(&record, next, game.is_some());
        }
        if !self.is_full {
            self.check_free_text(text.len());
        }
        self.draft
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        match &mut self.muted {
            Some(has_error) if diagnostic.code != "limit" => {
                *has_error |= diagnostic.severity == Severity::Error;
            }
            _ => (self.report)(diagnostic),
        }
    }

    /// Reports a slip that changes the dungeon, and keeps its fix for [`as_meant`].
    fn report_loss(&mut self, diagnostic: Diagnostic) {
        let doubts = &mut self.draft.doubts;
        match diagnostic.fix.as_ref().filter(|_| doubts.mends.len() < MOST_MENDS) {
            _ if self.muted.is_some() => {}
            Some(fix) => doubts.mends.extend(fix.edits.iter().cloned()),
            None => doubts.is_garbled = true,
        }
        self.report(diagnostic);
    }

    /// `next` is where the next record, or what looks like one, starts.
    fn record(&mut self, record: &Record, next: usize, is_saved: bool) {
        if !record.is_closed {
            let mut unclosed = self.slips.unclosed(record, next.max(record.body.end));
            if !record.letter.is_decoration() {
                unclosed.severity = Severity::Error;
            }
            return self.report(unclosed);
        }
        if matches!(record.letter, Letter::Obsolete | Letter::End) {
            return;
        }
        if record.letter.is_original() {
            self.draft.first_record.get_or_insert(record.head());
        }
        let body = &self.source.text()[record.body.clone()];
        let body = if record.letter.is_state() { without_comments(body) } else { body.into() };
        let fields = Fields::new(&body, record.body.start);
        let cause = if is_saved { None } else { self.cause(record, &body, next) };
        self.muted = cause.is_some().then_some(false);
        self.check_head(record, is_saved);
        match record.letter {
            Letter::Riddle => self.riddle(record, fields),
            Letter::Goal => self.goal(record, fields),
            Letter::Title => self.title(record, fields),
            Letter::Description => self.description(record, fields),
            Letter::Message => self.message(record, fields),
            Letter::Words => self.command_words(record, fields.without_spare_commas()),
            _ => self.setup(record, fields.without_spare_commas(), is_saved),
        }
        // Whether a file compiles never depends on how well its slip is explained.
        if let (Some(mut cause), Some(has_error)) = (cause, self.muted.take()) {
            cause.severity = if has_error { Severity::Error } else { Severity::Warning };
            self.report_loss(cause);
        }
    }

    fn check_head(&mut self, record: &Record, is_saved: bool) {
        if record.is_in_comment && !is_saved {
            self.report(self.slips.record_in_comment(record));
        }
        if record.has_long_name {
            self.report(self.slips.long_name(record));
        }
    }

    /// Reports what is nearly a record in the free text up to `end`.
    fn check_free_text(&mut self, end: usize) {
        let mut misses = std::mem::take(&mut self.near_misses).into_iter().peekable();
        for near in self.near_records(end) {
            let mut head = None;
            while let Some((miss, span)) = misses.next_if(|(_, span)| span.start < near.span.end) {
                if span.start < near.span.start {
                    self.report(self.slips.near_miss(miss, span));
                } else if !matches!(head, Some(Head::NoComma)) {
                    head = Some(miss);
                }
            }
            self.report_loss(self.slips.near_record(&near, head));
        }
        misses.for_each(|(head, span)| self.report(self.slips.near_miss(head, span)));
    }

    fn near_records(&self, end: usize) -> impl Iterator<Item = NearRecord> + use<'a> {
        near::find(self.source.text(), self.free_text.min(end)..end)
    }

    fn check_after_end(&mut self, end: &Record, mut rest: impl Iterator<Item = Found>) {
        let unread = rest.find_map(|found| match found {
            Found::Record(record) if !matches!(record.letter, Letter::End | Letter::Obsolete) => {
                Some((record.letter, record.head()))
            }
            _ => None,
        });
        let near = || {
            let mut near = self.near_records(self.source.text().len());
            near.find(|near| near.letter != Letter::End).map(|near| (near.letter, near.span))
        };
        if let Some((letter, span)) = unread.or_else(near) {
            self.draft.doubts.has_lost_records = true;
            self.report(self.slips.after_end(letter, span, end));
        }
    }

    /// Whether a record that has `count` entries, of which `max` are allowed, can take another.
    fn has_room(&mut self, letter: Letter, count: usize, max: usize, span: &Span) -> bool {
        if count >= max && !self.is_full {
            self.is_full = true;
            let words = self.words;
            let error = words.error("limit", words.limit(words.this(letter), max));
            self.report(error.label(span.clone(), words.limit_label()).hint(words.limit_hint()));
        }
        !self.is_full
    }
}
