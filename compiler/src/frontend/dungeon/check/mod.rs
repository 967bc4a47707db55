//! Reports the slips in a dungeon's text. This file has those that depend on where a record stands.

mod causes;
mod free_text;
mod lists;
pub(super) mod near;
mod parts;
mod values;

use std::collections::HashMap;

use mapc_spec::dungeon::{Direction, Side};
use mapc_spec::limits::ENTITIES;

use super::document;
use super::syntax::chars::{is_blank, is_closer, is_comma, line_end};
use super::syntax::{Entry, Form, Letter, Node, Record, Role, SavedGames, all_records, nodes};
use super::texts::Words;
use crate::diagnostic::{Diagnostic, Severity, Span, excerpt};
use crate::frontend::line_index::LineIndex;
use free_text::FreeText;

/// How many bad heads may wait for the next record before they are reported.
const HEADS_HELD: usize = 1000;

/// Gives `false` if a list is out of step, so that nothing can be said about the dungeon itself.
pub(super) fn run(
    words: Words,
    lines: &LineIndex,
    saved: &SavedGames,
    report: &mut dyn FnMut(Diagnostic),
) -> bool {
    let (comments, (earlier, counts)) =
        (document::listed_comments(lines.text()), Default::default());
    document::marks_in_heads(words, lines.text(), &comments).for_each(&mut *report);
    let lacks_records = !all_records(lines.text()).any(|record| record.letter.is_original());
    let free_text = FreeText { lacks_records, ..FreeText::default() };
    let mut checker =
        Checker { words, lines, report, comments, earlier, counts, free_text, is_in_step: true };
    checker.file(saved);
    checker.is_in_step
}

struct Checker<'a> {
    words: Words,
    lines: &'a LineIndex,
    report: &'a mut dyn FnMut(Diagnostic),
    /// See [`document::listed_comments`].
    comments: HashMap<&'a str, usize>,
    /// The record that counts so far, by its letter and its side or room: what to point at, and
    /// where its fields end.
    earlier: HashMap<(Letter, Option<Side>), (Span, usize)>,
    /// How many parts of the dungeon the records of each letter have given.
    counts: HashMap<Letter, usize>,
    free_text: FreeText,
    is_in_step: bool,
}

impl Checker<'_> {
    fn file(&mut self, saved: &SavedGames) {
        let (text, mut noted) = (self.lines.text(), None);
        let mut nodes = nodes(text).filter(|node| !matches!(node, Node::Text(_))).peekable();
        while let Some(node) = nodes.next() {
            if let Node::BadHead(head, span) = &node {
                if self.free_text.bad_heads.len() >= HEADS_HELD {
                    self.free_text.check(self.words, &text[..span.start], self.report);
                }
                self.free_text.bad_heads.push((*head, span.clone()));
            }
            let Node::Record(record) = node else { continue };
            self.free_text.check(self.words, &text[..record.span.start], self.report);
            if self.free_text.start < record.span.end {
                let end = record.span.end;
                self.free_text.start = if record.is_in_comment { line_end(text, end) } else { end };
            }
            if record.letter == Letter::End {
                head_slips(self.words, &record, false).for_each(&mut self.report);
                return self.after_end(&record, nodes);
            }
            let game = saved.around(&record);
            if let Some(game) = game.filter(|game| noted.replace(game.start) != Some(game.start)) {
                self.saved_game(game, Some(game) != saved.unmarked.as_ref());
            }
            if let Some(error) = self.over_limit(&record) {
                return (self.report)(error);
            }
            let next = nodes.peek().map_or(text.len(), |next| next.span().start);
            self.record(&record, next, game.is_some());
        }
        self.free_text.check(self.words, text, self.report);
    }

    /// `next` is where the next record, or what looks like one, starts.
    fn record(&mut self, record: &Record, next: usize, is_saved: bool) {
        let (words, letter) = (self.words, record.letter);
        if !record.is_closed {
            let severity = if letter.is_decoration() { Severity::Warning } else { Severity::Error };
            return (self.report)(Diagnostic { severity, ..causes::unclosed(words, record, next) });
        } else if letter == Letter::Obsolete {
            return;
        }
        let entry = if letter.is_list() { None } else { record.entries().next() };
        let slips = |report: &mut dyn FnMut(Diagnostic)| {
            head_slips(words, record, is_saved).for_each(&mut *report);
            entry.iter().for_each(|entry| parts::check_entry(words, record, entry, &mut *report));
            !letter.is_list() || parts::check_list(words, record, report)
        };
        // The slips are only weighed at first, since one cause may stand for them all.
        let mut worst = None;
        self.is_in_step &=
            slips(&mut |slip| worst = Some(slip.severity.min(worst.unwrap_or(Severity::Note))));
        let cause = if is_saved { None } else { self.cause(record, next, worst.is_some()) };
        let repeat = if is_saved { None } else { self.repeat(record, entry.as_ref()) };
        if let Some(cause) = cause {
            // A backpack that was meant for another record overrides nothing worth a note.
            if letter == Letter::Backpack {
                self.earlier.remove(&(letter, None));
            }
            // Whether a file compiles never depends on how well its slip is explained.
            let severity = worst.map_or(Severity::Warning, |worst| worst.min(Severity::Warning));
            return (self.report)(Diagnostic { severity, ..cause });
        } else if worst.is_some() {
            slips(self.report);
        }
        repeat.into_iter().for_each(&mut self.report);
    }

    /// The one slip that explains all that is wrong with a record, if there is one.
    fn cause(&mut self, record: &Record, next: usize, has_slips: bool) -> Option<Diagnostic> {
        let words = self.words;
        let is_suspect = has_slips || record.letter == Letter::Backpack;
        document::comment_marks(words, record, &self.comments)
            .or_else(|| causes::swallowed(words, record))
            .or_else(|| {
                let (cause, end) = causes::closed_early(words, record, next)?;
                self.free_text.start = end;
                Some(cause)
            })
            .or_else(|| is_suspect.then(|| causes::among_fields(words, record))?)
    }

    /// The message for a record that says again what an earlier one has said.
    fn repeat(&mut self, record: &Record, entry: Option<&Entry>) -> Option<Diagnostic> {
        let (words, letter, fields_end) = (self.words, record.letter, record.fields_end());
        let place = match letter {
            Letter::Riddle => {
                Some(entry.filter(|it| it.field(Role::OpeningText).is_some())?.side()?)
            }
            Letter::Description => {
                Some(entry.filter(|it| !it.says_nothing())?.room()?.side(Direction::North))
            }
            _ if letter.is_state() || letter == Letter::Title => None,
            _ => return None,
        };
        let span = entry.filter(|_| place.is_some()).map_or(record.head(), Entry::heading);
        let (key, own) = ((letter, place), (span.clone(), fields_end));
        let (earlier, list_end) = match letter {
            Letter::Riddle if self.earlier.contains_key(&key) => self.earlier[&key].clone(),
            _ if letter.is_state() && fields_end == record.body.start => {
                self.earlier.remove(&key)?
            }
            _ => self.earlier.insert(key, own)?,
        };
        let (this, line) = (words.this(letter), self.lines.line(earlier.start));
        let both = |it: Diagnostic| {
            it.label(record.head(), words.counts()).label(earlier.clone(), words.forgotten())
        };
        Some(match letter {
            Letter::Riddle => words
                .warning("second-riddle", words.second_riddle(line))
                .label(span, words.the_second_riddle())
                .label(earlier, words.the_first_riddle())
                .hint(words.second_riddle_hint()),
            Letter::Items | Letter::Doors => {
                let warning = words.warning("replaced-record", words.replaced(this, line));
                let warning = both(warning).hint(words.replaced_hint());
                let list =
                    record.text[record.body.clone()].trim_matches(|c| is_blank(c) || is_comma(c));
                if list.is_empty() || list.contains(|c| c == '#' || is_closer(c)) {
                    return Some(warning);
                }
                let moved = (list_end..list_end, format!(", {list}"));
                warning.fix(words.join(), [moved, (record.span.clone(), String::new())])
            }
            _ => both(words.note("overridden", words.overridden(this, line)))
                .hint(words.overridden_hint()),
        })
    }

    fn over_limit(&mut self, record: &Record) -> Option<Diagnostic> {
        let (words, letter) = (self.words, record.letter);
        let (role, max) = match letter {
            // A shorter text has no room for so many parts.
            _ if record.text.len() <= ENTITIES.max => return None,
            Letter::Backpack | Letter::Items => (Role::Item, ENTITIES.max),
            // One entity can hold all four sides of a room.
            Letter::Doors => (Role::X, 4 * ENTITIES.max),
            Letter::Riddle | Letter::Description => (Role::X, ENTITIES.max),
            Letter::Words => (Role::Word, ENTITIES.max),
            _ => return None,
        };
        // A list takes the place of the one before it, and the other records add up.
        let mut own = 0;
        let count =
            if letter.is_list() { &mut own } else { self.counts.entry(letter).or_default() };
        let mut counted = record.fields().filter(|it| it.role == role && !it.text.is_empty());
        let spare = counted.find(|_| {
            *count += 1;
            *count > max
        })?;
        let error = words.error("limit", words.limit(words.this(letter), max));
        Some(error.label(spare.span, words.limit_label()).hint(words.limit_hint()))
    }

    fn after_end<'a>(&mut self, end: &Record, mut rest: impl Iterator<Item = Node<'a>>) {
        let (words, text) = (self.words, end.text);
        let unread = rest.find_map(|node| match node {
            Node::Record(record) if !record.letter.roles().is_empty() => {
                Some((record.letter, record.head()))
            }
            _ => None,
        });
        let near = || {
            let mut near = near::find(text, self.free_text.start..text.len());
            near.find(|near| near.letter != Letter::End).map(|near| (near.letter, near.span))
        };
        let Some((letter, span)) = unread.or_else(near) else { return };
        let line = self.lines.line(end.span.start);
        let warning = words.warning("after-end", words.after_end(line, words.this(letter)));
        let warning =
            warning.label(span, words.never_read()).label(end.span.clone(), words.stop_here());
        (self.report)(warning.hint(words.after_end_hint(line)));
    }

    fn saved_game(&mut self, game: &Span, is_marked: bool) {
        let (words, lines) = (self.words, self.lines);
        let (first, last) = (lines.line(game.start), lines.line(game.end - 1));
        let hint = match is_marked {
            true => words.saved_game_reset(first, last),
            false => words.saved_game_delete(first, last),
        };
        let first_line = game.start..line_end(lines.text(), game.start).min(game.end);
        let note = words.note("saved-game", words.saved_game());
        (self.report)(note.label(first_line, words.saved_game_label()).hint(hint));
    }
}

/// The warnings for a record that counts in a way that may surprise.
fn head_slips(words: Words, record: &Record, is_saved: bool) -> impl Iterator<Item = Diagnostic> {
    let (head, letter) = (record.head(), record.letter.symbol());
    let in_comment = (record.is_in_comment && !is_saved).then(|| {
        let warning =
            words.warning("record-in-comment", words.in_comment(words.this(record.letter)));
        warning.label(head.clone(), "").hint(words.in_comment_hint())
    });
    let long_name = (record.form == Form::Long).then(|| {
        let message = words.long_name(excerpt(&record.text[head.clone()]), letter);
        let warning = words.warning("long-name", message).label(head.clone(), "");
        match record.letter {
            Letter::Backpack => warning.hint(words.backpack_or_items()),
            _ => words.replace(
                warning.hint(words.long_name_hint(letter)),
                head,
                &format!("<{letter},"),
            ),
        }
    });
    in_comment.into_iter().chain(long_name)
}
