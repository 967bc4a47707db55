//! A record, and how it falls into fields and entries. They are cut on demand, so that a record of
//! millions of fields is never held whole.

use std::borrow::Cow;

use mapc_spec::dungeon::tidy;

use super::chars::{is_blank, is_comma};
use super::entry::{Entry, Field};
use super::grammar::{self, Form};
use super::letter::{Letter, Role};
use crate::diagnostic::Span;

#[derive(Clone, Debug)]
pub(crate) struct Record<'a> {
    /// The whole text, which all spans refer to.
    pub(crate) text: &'a str,
    pub(crate) letter: Letter,
    pub(crate) form: Form,
    /// From bracket to bracket.
    pub(crate) span: Span,
    /// From after the first comma to before the closing bracket.
    pub(crate) body: Span,
    pub(crate) closer: char,
    pub(crate) is_closed: bool,
    pub(crate) is_in_comment: bool,
}

impl<'a> Record<'a> {
    /// The bracket, the letter and the comma.
    pub(crate) fn head(&self) -> Span {
        self.span.start..self.body.start
    }

    /// The entries, the last of which may lack fields. Spare commas make none.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let (letter, record) = (self.letter, self.span.clone());
        let size = if letter == Letter::Words { usize::MAX } else { letter.roles().len() };
        let mut fields = self.fields().filter(|it| it.role != Role::Word || !it.text.is_empty());
        let groups = std::iter::repeat_with(move || Vec::from_iter(fields.by_ref().take(size)));
        let groups = groups.take(if letter.is_list() { usize::MAX } else { 1 });
        (groups.take_while(|fields| !fields.is_empty()))
            .map(move |fields| Entry { letter, fields, record: record.clone() })
            .filter(move |entry| {
                !letter.is_list() || entry.fields.iter().any(|it| !it.text.is_empty())
            })
    }

    /// Every field, the empty ones at the end too.
    pub(crate) fn fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        // The commas of other scripts are punctuation in a riddle that has its parts without them.
        let has_parts = || {
            let mut plain = self.cut(|c| c == ',');
            !plain.by_ref().take(3).any(|number| number.text.contains(is_comma))
                && plain.any(|field| field.role == Role::OpeningText)
        };
        let is_plain = self.letter == Letter::Riddle
            && (self.text[self.body.clone()].is_ascii() || has_parts());
        self.cut(if is_plain { |c| c == ',' } else { is_comma })
    }

    /// The fields without the empty ones at the end.
    pub(crate) fn given_fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let end = self.fields_end();
        self.fields().take_while(move |field| field.span.start < end)
    }

    /// Where the last of those ends.
    pub(crate) fn fields_end(&self) -> usize {
        self.body.start + self.code().trim_end_matches(|c| is_blank(c) || is_comma(c)).len()
    }

    fn cut(&self, is_separator: fn(char) -> bool) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let (letter, text, start, code) = (self.letter, self.text, self.body.start, self.code());
        let mut next = (self.form != Form::Bare && !letter.roles().is_empty()).then_some(0);
        (0..).map_while(move |index| {
            let (role, at) = (letter.role(index), next?);
            let cut = grammar::field(&code[at..], role, is_separator);
            next = cut.next.map(|length| at + length);
            let span = start + at + cut.span.start..start + at + cut.span.end;
            let text = match cut.quoted {
                None if is_tidy(&text[span.clone()]) => Cow::Borrowed(&text[span.clone()]),
                None => tidy(&code[at..][cut.span]).into(),
                Some(quoted) => tidy(&quoted).into(),
            };
            Some(Field { role, span, text })
        })
    }

    /// The comments in an `l`, `i`, `u` or `d`, without their line ends. Each starts at a `#`
    /// between blanks. The last line has the closing bracket, and so has no comment.
    pub(crate) fn comments(&self) -> impl Iterator<Item = Span> + use<'a> {
        let body = if self.letter.is_state() { &self.text[self.body.clone()] } else { "" };
        let (start, mut at) = (self.body.start, 0);
        std::iter::from_fn(move || {
            loop {
                let hash = at + body[at..].find('#')?;
                at = hash + 1;
                if body[..hash].ends_with(is_blank) && body[at..].starts_with(is_blank) {
                    at += body[at..].find('\n')?;
                    return Some(start + hash..start + at);
                }
            }
        })
    }

    /// The body with spaces in place of its comments, so that offsets hold.
    pub(crate) fn code(&self) -> Cow<'a, str> {
        let mut code = Cow::Borrowed(&self.text[self.body.clone()]);
        for Span { start, end } in self.comments() {
            let comment = start - self.body.start..end - self.body.start;
            code.to_mut().replace_range(comment, &" ".repeat(end - start));
        }
        code
    }
}

/// Whether [`tidy`] would surely leave a trimmed text as it is, so that it need not be copied.
fn is_tidy(text: &str) -> bool {
    let mut last = 0;
    text.bytes().all(|byte| {
        std::mem::replace(&mut last, byte) != b' ' && byte == b' ' || byte.is_ascii_graphic()
    })
}
