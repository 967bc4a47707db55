//! Cuts the body of a record into tidy fields, one at a time.

use std::borrow::Cow;

use mapc_spec::dungeon::tidy;

use super::grammar::{self, is_blank, is_comma};
use crate::diagnostic::Span;

pub(crate) const RIDDLE_PARTS: usize = 7;

#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    /// Tidied, and without its quotes.
    pub(crate) text: String,
    pub(crate) span: Span,
}

#[derive(Clone)]
pub(crate) struct Fields<'a> {
    /// What is left of the body; `None` after the last field.
    rest: Option<&'a str>,
    /// Where that starts in the source.
    offset: usize,
    is_separator: fn(char) -> bool,
}

impl<'a> Fields<'a> {
    /// The fields of a body that starts at `offset`, cut at commas of any script.
    pub(crate) fn new(body: &'a str, offset: usize) -> Fields<'a> {
        Fields { rest: Some(body), offset, is_separator: is_comma }
    }

    /// Takes only `,` for a separator, and other commas for punctuation.
    pub(crate) fn at_plain_commas(self) -> Fields<'a> {
        Fields { is_separator: |c| c == ',', ..self }
    }

    /// Cuts as a riddle is cut: other commas are punctuation if it has its seven parts without them.
    pub(crate) fn of_riddle(self) -> Fields<'a> {
        let plain = self.clone().at_plain_commas();
        let has_parts = plain.clone().nth(RIDDLE_PARTS - 1).is_some()
            && !plain.clone().take(3).any(|field| field.text.contains(is_comma));
        if has_parts { plain } else { self }
    }

    /// Drops the empty fields at the end.
    pub(crate) fn without_spare_commas(self) -> Fields<'a> {
        let trim = |rest: &'a str| rest.trim_end_matches(|c| is_blank(c) || (self.is_separator)(c));
        Fields { rest: self.rest.map(trim).filter(|rest| !rest.is_empty()), ..self }
    }

    /// All that is left as one text, commas included.
    pub(crate) fn final_text(self) -> Field {
        let rest = self.at_plain_commas().without_spare_commas();
        Fields { is_separator: |_| false, ..rest }.next().unwrap_or_default()
    }
}

impl Iterator for Fields<'_> {
    type Item = Field;

    fn next(&mut self) -> Option<Field> {
        let (rest, offset) = (self.rest?, self.offset);
        let field = grammar::field(rest, self.is_separator);
        self.rest = field.next.map(|next| &rest[next..]);
        self.offset += field.next.unwrap_or(0);
        let span = offset + field.whole.start..offset + field.whole.end;
        Some(Field { text: tidy(&rest[field.content]), span })
    }
}

/// The body of an `l`, `i`, `u` or `d` with spaces in place of its comments, so that spans hold.
/// The last line has the closing bracket, and so has no comment.
pub(crate) fn without_comments(body: &str) -> Cow<'_, str> {
    if !body.contains('#') {
        return body.into();
    }
    let mut blanked = String::with_capacity(body.len());
    for line in body.split_inclusive('\n') {
        let is_comment = |&start: &usize| {
            let follows_space =
                line[..start].chars().next_back().map_or(!blanked.is_empty(), is_blank);
            follows_space && line[start + 1..].starts_with(is_blank) && line.ends_with('\n')
        };
        let comment = line.match_indices('#').map(|(start, _)| start).find(is_comment);
        let (kept, comment) = line.split_at(comment.unwrap_or(line.len()));
        blanked += kept;
        blanked.extend(comment.bytes().map(|_| ' '));
    }
    blanked.into()
}
