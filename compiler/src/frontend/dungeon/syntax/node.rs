//! Cuts a text into nodes: its records, and the titles, stories, maps and comments between them.

use std::collections::BTreeMap;

use super::chars::{closer_of, is_space};
use super::grammar::{self, BadHead, Form, MARKER};
use super::record::Record;
use crate::diagnostic::Span;
use crate::frontend::prefix::parse_prefix;

#[derive(Clone, Debug)]
pub(crate) enum Node<'a> {
    /// Free text, comments included.
    Text(Span),
    /// The words that open the line above a saved game.
    Marker(Span),
    /// Something that starts like a record but is none, from its bracket to where that shows.
    BadHead(BadHead, Span),
    Record(Record<'a>),
}

impl Node<'_> {
    pub(crate) fn span(&self) -> Span {
        let (Node::Text(span)
        | Node::Marker(span)
        | Node::BadHead(_, span)
        | Node::Record(Record { span, .. })) = self;
        span.clone()
    }
}

/// The nodes of a text whose lines end in `\n`. They follow each other, and cover all of it.
pub(crate) fn nodes(text: &str) -> impl Iterator<Item = Node<'_>> {
    let stops = BTreeMap::new();
    let mut parser = Parser { text, at: 0, is_line_blank: true, is_in_comment: false, stops };
    let found = std::iter::from_fn(move || parser.next_node()).map(Some).chain([None]);
    let mut done = 0;
    found.flat_map(move |node| {
        let span = node.as_ref().map_or(text.len()..text.len(), Node::span);
        let before = std::mem::replace(&mut done, span.end)..span.start;
        (!before.is_empty()).then_some(Node::Text(before)).into_iter().chain(node)
    })
}

/// All the records of such a text, those after its end record too.
pub(crate) fn all_records(text: &str) -> impl Iterator<Item = Record<'_>> {
    nodes(text).filter_map(|node| if let Node::Record(record) = node { Some(record) } else { None })
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// Whether the current line has had only spaces so far.
    is_line_blank: bool,
    is_in_comment: bool,
    /// For each closing bracket, where it or a line end was last found. Without this a line of a
    /// million `<x,` would be searched a million times.
    stops: BTreeMap<char, usize>,
}

impl<'a> Parser<'a> {
    /// The next node that is not free text.
    fn next_node(&mut self) -> Option<Node<'a>> {
        loop {
            if !self.is_line_blank {
                let is_plain =
                    |byte: &u8| byte.is_ascii() && !matches!(byte, b'\n' | b'#' | b'<' | b'[');
                self.at += self.text[self.at..].bytes().take_while(is_plain).count();
            }
            let (start, rest, opens_line) = (self.at, &self.text[self.at..], self.is_line_blank);
            let c = rest.chars().next()?;
            self.at += c.len_utf8();
            self.is_line_blank = c == '\n' || opens_line && is_space(c);
            self.is_in_comment = c == '#' || self.is_in_comment && c != '\n';
            // Most brackets in free text fail this, which is much quicker than a parse.
            let has_letter = || {
                self.text[self.at..].trim_start_matches(is_space).starts_with(char::is_alphabetic)
            };
            let node = match closer_of(c) {
                None if opens_line && rest.starts_with(MARKER) => {
                    Some(Node::Marker(start..start + MARKER.len()))
                }
                // The original game reads a `<..>` record even in a comment, so that one counts.
                Some(closer) if (closer == '>' || !self.is_in_comment) && has_letter() => {
                    let record = self.record(start, opens_line).map(Node::Record);
                    record.or_else(|| self.bad_head(start, closer))
                }
                _ => None,
            };
            if let Some(node) = node {
                self.at = node.span().end;
                self.is_in_comment = self.is_in_comment && !self.text[node.span()].contains('\n');
                return Some(node);
            }
        }
    }

    fn record(&self, start: usize, opens_line: bool) -> Option<Record<'a>> {
        let (text, is_in_comment) = (self.text, self.is_in_comment);
        let ((letter, form, closer), length) =
            parse_prefix(&text[start..], grammar::head(opens_line))?;
        let body_start = start + length - if form == Form::Bare { closer.len_utf8() } else { 0 };
        let parsed = match letter.is_decoration() {
            // The original game skips a `t` and a `p`, so a comment can hide those.
            true if is_in_comment => return None,
            true => parse_prefix(&text[body_start..], grammar::decoration(closer)),
            false => parse_prefix(&text[body_start..], grammar::body(closer)),
        };
        let body = body_start..body_start + parsed.map_or(0, |((), length)| length);
        let is_closed = text[body.end..].starts_with(closer);
        let span = start..body.end + if is_closed { closer.len_utf8() } else { 0 };
        Some(Record { text, letter, form, span, body, closer, is_closed, is_in_comment })
    }

    /// A bad head counts only outside comments, and if its bracket is closed on its line.
    fn bad_head(&mut self, start: usize, closer: char) -> Option<Node<'a>> {
        let rest = &self.text[start..];
        let (head, length) = parse_prefix(rest, grammar::bad_head())?;
        let stop = self.stops.entry(closer).or_default();
        if *stop <= start {
            *stop = start + rest.find([closer, '\n']).unwrap_or(rest.len());
        }
        let counts = !self.is_in_comment && self.text[*stop..].starts_with(closer);
        counts.then_some(Node::BadHead(head, start..start + length))
    }
}
