//! The demo that follows a level: in its record's last field, or loose on a later line.

use chumsky::prelude::*;

use super::super::grammar::{digit, gap, mark};
use super::super::text::{Text, is_blank};
use super::setting::{end_of_line, first_paragraph, spaces};
use crate::frontend::prefix::prefix_length;

/// The demo in the field after a level's `#`. A malformed one is kept, for its reader to explain.
pub(super) fn in_field(text: Text) -> Option<Text> {
    let field = text.until('#');
    if is_compressed(field) {
        return field.words().next();
    }
    let demo = mapc_media::is_demo(&field).then(|| extent(field.trim()))?;
    let rest = field.at(demo.end()..field.end());
    let is_prose = rest.contains('\n') && rest.trim_start().starts_with(char::is_alphabetic);
    let is_closed = field.len() < text.len() && !is_prose && !rest.contains(['[', '<', '"']);
    Some(if is_closed { field.trim() } else { demo })
}

/// N's compressed demos start with `A`. So does some prose, but that is a word and not a code.
fn is_compressed(field: Text) -> bool {
    let line = field.until('\n').trim();
    let is_word = |rest: &str| rest.chars().all(|c| c.is_lowercase() || ".,!?:".contains(c));
    field.starts_with('A') && !line.contains(' ') && !is_word(&line[1..])
}

/// The demo that `text` starts with, where no `#` says that there is one.
pub(super) fn loose(text: Text) -> Option<Text> {
    starts_loose(&text).then(|| extent(text))
}

/// A time of day has a colon too, and so has a path. A demo goes on with a bar and a number, unless
/// it is a single word that ends its line.
fn starts_loose(text: &str) -> bool {
    let number = digit().repeated().at_least(1);
    let more = mark('|').then(gap()).then(number).then(one_of(",^").not()).ignored();
    let idle = number.then(just(":0")).ignored();
    let brief = one_of("0123456").then(just(':')).then(number).ignored();
    let single = idle.or(brief).then(spaces()).then(end_of_line()).ignored();
    prefix_length(text, number.then(just(':')).then(number).then(more).ignored().or(single))
        .is_some()
}

/// The demo at the start of `text`, up to the first word that is no part of one.
fn extent(text: Text) -> Text {
    let text = first_paragraph(text);
    let mut end = 0;
    for word in text.words() {
        let start = word.start - text.start;
        let is_stray = |byte: u8| !byte.is_ascii_alphanumeric() && byte != b'|' && byte != b':';
        let kept = &word[..word.bytes().position(is_stray).unwrap_or(word.len())];
        let ends_line =
            || prefix_length(&text[start + kept.len()..], spaces().then(end_of_line())).is_some();
        let is_more = kept.starts_with(|c: char| c.is_ascii_digit() || c == '|' || c == ':')
            && (kept.contains('|') || text[..end].ends_with(['|', ':']) || ends_line());
        if end > 0 && !is_more {
            break;
        }
        end = start + kept.len();
        if kept.len() < word.len() {
            break;
        }
    }
    text.first(end)
}

/// `text` up to a demo that stands on its own after a blank.
pub(super) fn before_loose(text: Text) -> Text {
    let mut words = text
        .match_indices(':')
        .map(|(colon, _)| text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let is_demo = |&start: &usize| {
        let before = text[..start].trim_end_matches(is_blank);
        before.len() < start && !before.ends_with(['.', '^']) && starts_loose(&text[start..])
    };
    text.first(words.find(is_demo).unwrap_or(text.len()))
}
