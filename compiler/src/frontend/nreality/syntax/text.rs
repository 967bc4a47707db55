//! A stretch of the source that knows its place, and the one way to divide it.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::Deref;

pub(crate) use mapc_media::is_blank;

use crate::diagnostic::{Span, excerpt};

/// What fills the room of an escape that has been undone. No source has this blank, as its line
/// ends are all `\n`.
pub(crate) const PADDING: char = '\r';

/// A node of the tree. It reads as its `str`, and displays as a message quotes it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Text<'a> {
    pub(crate) raw: &'a str,
    pub(crate) start: usize,
}

impl<'a> Text<'a> {
    pub(crate) fn new(raw: &'a str) -> Text<'a> {
        Text { raw, start: 0 }
    }

    pub(crate) fn end(self) -> usize {
        self.start + self.raw.len()
    }

    pub(crate) fn span(self) -> Span {
        self.start..self.end()
    }

    /// Whether it overlaps `span`, or ends where that begins, or the other way round.
    pub(crate) fn touches(self, span: &Span) -> bool {
        self.start <= span.end && span.start <= self.end()
    }

    /// The part of it that is at `span` of the source.
    pub(crate) fn at(self, span: Span) -> Text<'a> {
        self.first(span.end - self.start).skip(span.start - self.start)
    }

    pub(crate) fn first(self, bytes: usize) -> Text<'a> {
        Text { raw: &self.raw[..bytes], ..self }
    }

    pub(crate) fn skip(self, bytes: usize) -> Text<'a> {
        Text { raw: &self.raw[bytes..], start: self.start + bytes }
    }

    /// What precedes the first `mark`, which is ASCII, or all of it.
    pub(crate) fn until(self, mark: char) -> Text<'a> {
        self.first(memchr::memchr(mark as u8, self.as_bytes()).unwrap_or(self.len()))
    }

    /// What follows `mark`, if it starts with that.
    pub(crate) fn after(self, mark: char) -> Option<Text<'a>> {
        self.starts_with(mark).then(|| self.skip(mark.len_utf8()))
    }

    pub(crate) fn trim_start(self) -> Text<'a> {
        self.skip(self.len() - self.trim_start_matches(is_blank).len())
    }

    pub(crate) fn trim(self) -> Text<'a> {
        self.first(self.trim_end_matches(is_blank).len()).trim_start()
    }

    /// At most `count` parts between an ASCII `mark`, of which the last takes all that is left.
    pub(crate) fn splitn(self, mut count: usize, mark: char) -> impl Iterator<Item = Self> + Clone {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let text = rest?;
            count -= 1;
            let part = if count == 0 { text } else { text.until(mark) };
            rest = (part.len() < text.len()).then(|| text.skip(part.len() + 1));
            Some(part)
        })
    }

    pub(crate) fn split(self, mark: char) -> impl Iterator<Item = Self> + Clone {
        self.splitn(usize::MAX, mark)
    }

    /// Just `N` parts. Those that are left off are empty.
    pub(crate) fn parts<const N: usize>(self, mark: char) -> [Text<'a>; N] {
        let mut parts = self.splitn(N, mark);
        std::array::from_fn(|_| parts.next().unwrap_or(self.skip(self.len())))
    }

    /// The entries of a list without their blanks, but for the empty ones.
    pub(crate) fn entries(self, mark: char) -> impl Iterator<Item = Self> + Clone {
        self.split(mark).map(Text::trim).filter(|entry| !entry.is_empty())
    }

    /// The stretches between blanks.
    pub(crate) fn words(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let rest = self.trim_start();
            let length = rest.find(is_blank).unwrap_or(rest.len());
            self = rest.skip(length);
            (length > 0).then(|| rest.first(length))
        })
    }

    /// Each character but the blanks, with its place.
    pub(crate) fn symbols(self) -> impl Iterator<Item = (char, Self)> {
        let symbols = self.raw.char_indices().filter(|&(_, c)| !is_blank(c));
        symbols.map(move |(at, c)| (c, self.skip(at).first(c.len_utf8())))
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.raw
    }
}

/// The place that a diagnostic points at, which has no blanks around it.
impl From<Text<'_>> for Span {
    fn from(text: Text) -> Span {
        text.trim().span()
    }
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.trim().raw {
            "" => f.write_str("blank"),
            raw => write!(f, "`{}`", excerpt(&unpadded(raw))),
        }
    }
}

pub(crate) fn is_tile(c: char) -> bool {
    ('0'..='Q').contains(&c)
}

pub(crate) fn is_given(text: &str) -> bool {
    !text.chars().all(is_blank)
}

/// `text` without its blanks.
pub(crate) fn squeeze(text: &str) -> Cow<'_, str> {
    without(text, is_blank)
}

/// Free text keeps its spaces, and loses only what a broken line leaves in it.
pub(crate) fn unwrap_lines(text: &str) -> Cow<'_, str> {
    without(text, |c| matches!(c, '\t' | '\n' | '\r' | '\u{ad}' | '\u{200b}' | '\u{feff}'))
}

pub(crate) fn unpadded(text: &str) -> Cow<'_, str> {
    without(text, |c| c == PADDING)
}

fn without(text: &str, is_dropped: impl Fn(char) -> bool + Copy) -> Cow<'_, str> {
    if text.contains(is_dropped) { text.replace(is_dropped, "").into() } else { text.into() }
}
