//! Finds the records of a file among its titles, stories, drawn maps and comments.

use mapc_spec::dungeon::is_dash;

use super::grammar::{self, BRACKETS, Head, Letter, digit, is_comma, is_space};
use crate::diagnostic::Span;

/// How the line above a saved game starts.
pub(crate) const MARKER: &str = "#= progress";

/// Something in a file that is more than free text.
#[derive(Clone, Debug)]
pub(crate) enum Found {
    Record(Record),
    /// The line above a saved game, without its line end.
    Marker(Span),
    /// Something that looks like a record but is none, from its bracket to where that shows.
    NearMiss(Head, Span),
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) letter: Letter,
    /// From bracket to bracket.
    pub(crate) span: Span,
    /// From after the first comma to before the closing bracket.
    pub(crate) body: Span,
    pub(crate) closer: char,
    pub(crate) is_closed: bool,
    /// It has no comma and no fields.
    pub(crate) is_bare: bool,
    pub(crate) has_long_name: bool,
    pub(crate) is_in_comment: bool,
}

impl Record {
    /// The bracket, the letter and the comma.
    pub(crate) fn head(&self) -> Span {
        self.span.start..self.body.start
    }
}

/// Goes through a text whose lines end in `\n`, past any end record.
pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// Whether the current line has had only spaces so far.
    is_line_blank: bool,
    is_in_comment: bool,
    /// For each kind of bracket, the next closing one or line end that was found. Without this a
    /// line of a million `<x,` would be searched a million times.
    stops: [usize; BRACKETS.len()],
}

impl Iterator for Scanner<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        loop {
            let start = self.at;
            let c = self.text[start..].chars().next()?;
            self.at += c.len_utf8();
            let is_first = self.is_line_blank;
            self.is_line_blank = c == '\n' || is_first && is_space(c);
            let found = match c {
                '\n' => {
                    self.is_in_comment = false;
                    None
                }
                '#' => self.comment(start, is_first),
                _ if c.is_ascii() && c != '<' && c != '[' => None,
                _ => bracket(c).and_then(|kind| self.bracketed(start, kind, is_first)),
            };
            if found.is_some() {
                return found;
            }
        }
    }
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Scanner<'a> {
        Scanner { text, at: 0, is_line_blank: true, is_in_comment: false, stops: [0; _] }
    }

    fn comment(&mut self, start: usize, is_first: bool) -> Option<Found> {
        self.is_in_comment = true;
        let is_marker = is_first && self.text[start..].starts_with(MARKER);
        is_marker.then(|| Found::Marker(start..line_end(self.text, start)))
    }

    fn bracketed(&mut self, start: usize, kind: usize, is_first: bool) -> Option<Found> {
        let closer = BRACKETS[kind].1;
        if self.is_in_comment && closer != '>' {
            return None;
        }
        let (head, length) = grammar::head(&self.text[self.at..], closer)?;
        let head_end = self.at + length;
        let (letter, body, is_closed) = match head {
            Head::Short(letter) if letter.is_decoration() && self.is_in_comment => return None,
            Head::Short(letter) if letter.is_decoration() => {
                let end = decoration_end(self.text, head_end, closer);
                (letter, head_end..end.unwrap_or(head_end), end.is_some())
            }
            Head::Short(letter) | Head::Long(letter) => {
                let (end, is_closed) = body_end(self.text, head_end, closer);
                (letter, head_end..end, is_closed)
            }
            Head::Bare(letter) if is_bare_record(&self.text[head_end..], closer, is_first) => {
                let end = head_end - closer.len_utf8();
                (letter, end..end, true)
            }
            Head::Bare(_) => return None,
            _ => {
                let is_near_miss = !self.is_in_comment && self.closes_on_this_line(kind);
                return is_near_miss.then_some(Found::NearMiss(head, start..head_end));
            }
        };
        self.at = body.end + if is_closed { closer.len_utf8() } else { 0 };
        let is_in_comment = self.is_in_comment;
        self.is_in_comment &= !self.text[start..self.at].contains('\n');
        Some(Found::Record(Record {
            letter,
            span: start..self.at,
            body,
            closer,
            is_closed,
            is_bare: matches!(head, Head::Bare(_)),
            has_long_name: matches!(head, Head::Long(_)),
            is_in_comment,
        }))
    }

    fn closes_on_this_line(&mut self, kind: usize) -> bool {
        let (rest, closer) = (&self.text[self.at..], BRACKETS[kind].1);
        if self.stops[kind] < self.at {
            self.stops[kind] = self.at + rest.find([closer, '\n']).unwrap_or(rest.len());
        }
        self.text[self.stops[kind]..].starts_with(closer)
    }
}

/// Which of the [`BRACKETS`] `c` opens.
pub(super) fn bracket(c: char) -> Option<usize> {
    BRACKETS.iter().position(|&(opener, _)| opener == c)
}

/// Where the line that holds `offset` ends, before its `\n`.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |length| offset + length)
}

/// Where a record that starts at `start` and was never closed should end: with its line, or with the
/// last of the lines that carry on its list. A comment at the end of that line is left out.
pub(super) fn likely_end(text: &str, start: usize) -> usize {
    let mut line = start;
    loop {
        let end = line_end(text, line);
        let kept = text[line..end].split(" #").next().unwrap_or("").trim_end_matches(is_space);
        let next = text.get(end + 1..).unwrap_or("").trim_start_matches(is_space);
        let starts_list = |c| is_comma(c) || is_dash(c) || digit(c).is_some();
        let is_next_free = !next.starts_with(|c| matches!(c, '\n' | '#') || bracket(c).is_some());
        let goes_on = kept.ends_with(is_comma) && is_next_free || next.starts_with(starts_list);
        if next.is_empty() || !goes_on || kept.ends_with(is_closer) {
            return line + kept.len();
        }
        line = end + 1;
    }
}

/// Whether `c` closes any of the [`BRACKETS`].
pub(super) fn is_closer(c: char) -> bool {
    BRACKETS.iter().any(|&(_, closer)| closer == c)
}

/// `[d]` is also how children draw a room, so it is a record only alone on its line.
fn is_bare_record(after: &str, closer: char, is_first: bool) -> bool {
    let ends_line = || matches!(after.chars().find(|&c| !is_space(c)), None | Some('\n' | '#'));
    closer == '>' || is_first && ends_line()
}

/// Where a body ends, and whether a closing bracket ends it.
fn body_end(text: &str, start: usize, closer: char) -> (usize, bool) {
    for (offset, stop) in text[start..].match_indices([closer, '\n']) {
        let end = start + offset;
        if stop != "\n" || starts_with_record(&text[end + 1..]) {
            return (end, stop != "\n");
        }
    }
    (text.len(), false)
}

/// Where the body of a `t` or a `p` ends, unless another record or a saved game starts first.
fn decoration_end(text: &str, start: usize, closer: char) -> Option<usize> {
    let is_stop = |c| c == closer || c == '#' || bracket(c).is_some();
    let mut stops = text[start..].match_indices(is_stop).map(|(offset, _)| start + offset);
    let end = stops.find(|&at| {
        let rest = &text[at..];
        rest.starts_with(closer) || rest.starts_with(MARKER) || record_at(rest).is_some()
    });
    end.filter(|&end| text[end..].starts_with(closer))
}

fn starts_with_record(line: &str) -> bool {
    record_at(line.trim_start_matches(is_space)).is_some_and(|letter| !letter.is_decoration())
}

/// The record that `text` would start with, if it stood at the start of a line.
pub(super) fn record_at(text: &str) -> Option<Letter> {
    let mut rest = text.chars();
    let closer = BRACKETS[bracket(rest.next()?)?].1;
    match grammar::head(rest.as_str(), closer)? {
        (Head::Short(letter) | Head::Long(letter), _) => Some(letter),
        (Head::Bare(letter), length) => {
            is_bare_record(&rest.as_str()[length..], closer, true).then_some(letter)
        }
        _ => None,
    }
}
