//! What is around a level: its lines, and the markup that may close it.

use chumsky::prelude::*;

use super::super::text::{PADDING, Text, is_blank, is_given};

/// What is known of a level from its start.
pub(super) struct Setting<'a> {
    pub(super) is_record: bool,
    /// If its tiles are wrapped, the characters in a line of them. Any value may then be broken too.
    pub(super) width: Option<usize>,
    /// What precedes it on its line.
    pub(super) before: &'a str,
    /// The text from the level's first tile on.
    pub(super) text: Text<'a>,
}

impl Setting<'_> {
    /// Whether `part` of the level ends where the wrapping has cut a line.
    pub(super) fn ends_full_line(&self, part: Text) -> bool {
        let so_far = self.text.at(self.text.start..part.end());
        self.width.is_some() && self.width == so_far.rsplit('\n').next().map(width_of)
    }
}

/// The characters of a line, but for its margin and what has been undone.
pub(super) fn width_of(line: &str) -> usize {
    line.trim_matches(is_blank).chars().filter(|&c| c != PADDING).count()
}

/// Blanks within a line.
pub(super) fn spaces<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    any().filter(|&c| is_blank(c) && c != '\n').repeated()
}

/// What ends the markup around a level.
pub(super) fn closing_markup<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    choice((just("[/"), just("</"), just("```"))).ignored()
}

pub(super) fn end_of_line<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    choice((just('\n').ignored(), closing_markup(), end()))
}

pub(super) fn first_paragraph(text: Text) -> Text {
    let blank_line = text.split('\n').skip(1).find(|line| !is_given(line));
    blank_line.map_or(text, |line| text.at(text.start..line.start - 1))
}
