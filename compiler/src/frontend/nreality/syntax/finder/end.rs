//! Where a level ends: at its `#`, or else where its grammar does.
//!
//! An object that another one follows belongs to the level however malformed it is, as a slip must
//! spoil only itself. So the grammar is strict only for the last object and the mods after it.

use chumsky::prelude::*;

use super::super::grammar::{self, code, digit, gap, mark};
use super::super::text::{PADDING, Text, is_blank, is_given, squeeze};
use super::setting::{Setting, closing_markup, first_paragraph, spaces};
use super::{demo, mods};
use crate::frontend::prefix::{parse_prefix, prefix_length};

/// What opens a string.
pub(super) const QUOTES: [char; 5] = ['"', '\'', '`', '“', '‘'];

/// Where a level ends.
pub(super) struct End<'a> {
    pub(super) data: usize,
    pub(super) demo: Option<Text<'a>>,
    /// With the demo and the closing `#`.
    pub(super) whole: usize,
}

/// `text` runs from the end of the tiles to the next level.
pub(super) fn find<'a>(text: Text<'a>, setting: &Setting) -> End<'a> {
    let text = enclosed(text.until('$'), setting.before);
    let field = demo::before_loose(text.until('#'));
    let rest = text.skip(match field.after('|') {
        None => 0,
        Some(list) if is_closed(text, &field, setting) && is_sound(&list) => field.len(),
        Some(list) => 1 + open_length(first_paragraph(list), setting),
    });
    let after = rest.trim_start();
    let (demo, whole) = match after.after('#') {
        Some(next) if setting.is_record || after == rest => (demo::in_field(next), next.start),
        _ => (demo::loose(after), rest.start),
    };
    let whole = demo.map_or(whole, |demo| {
        let next = text.at(demo.end()..text.end()).trim_start().after('#');
        next.map_or(demo.end(), |next| next.start)
    });
    End { data: rest.start, demo, whole }
}

/// `text` up to the end of the string or the cell that `before` opens.
fn enclosed<'a>(text: Text<'a>, before: &str) -> Text<'a> {
    if before.trim_end_matches(is_blank).ends_with('|') {
        return text.first(text.find(" |").unwrap_or(text.len()));
    }
    let closer = match before.chars().next_back() {
        Some('“') => '”',
        Some('‘') => '’',
        Some(separator @ (';' | '\t')) if is_given(before) => separator,
        Some(quote) if QUOTES.contains(&quote) => quote,
        _ => return text,
    };
    let mut characters = text.char_indices().peekable();
    while let Some((at, c)) = characters.next() {
        let is_escaped = |&(_, next): &(usize, char)| {
            c == '\\' || (c == closer && (next == PADDING || (c, next) == ('"', '"')))
        };
        if characters.next_if(is_escaped).is_none() && c == closer {
            return text.first(at);
        }
    }
    text
}

/// Whether the `#` after `field` closes the level, and is not a heading's or a number's in the prose.
fn is_closed(text: Text, field: &str, setting: &Setting) -> bool {
    let Some(after) = text.skip(field.len()).after('#') else { return false };
    let line = after.until('\n').raw;
    let is_attached = !field.ends_with(is_blank);
    (setting.is_record && !field.contains('\n'))
        || (is_attached && !line.starts_with(char::is_alphanumeric))
        || ((setting.is_record || is_attached)
            && (!is_given(line) || demo::in_field(after).is_some()))
}

/// An object, however malformed, up to the next object or slot. It fails if prose breaks in.
fn any_object<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    let next_object = just('!').then(code());
    let prose_line = spaces().then(line_break()).then(any().filter(|c: &char| c.is_alphabetic()));
    let value_end = digit().or(just('!')).then_ignore(prose_line.not());
    let other = none_of("^|!\"").filter(|c: &char| !c.is_ascii_digit());
    let step = next_object.not().then(closing_markup().not()).then(value_end.or(other));
    let base = gap().then(step.then(gap()).repeated());
    let groups = just('^').then(next_object.not().then(none_of('|')).repeated());
    base.then(just('^').then(base).then(groups.or_not()).or_not()).ignored()
}

/// A line end, with the blanks after it.
fn line_break<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    just('\n').ignore_then(gap())
}

/// Where the last object of a list starts.
fn last_object(list: &str) -> usize {
    // Nearly all of a real list is these characters, among which there is nothing to decide.
    let is_plain = |byte: &u8| matches!(byte, b'0'..=b'9' | b',' | b'.' | b'^' | b'!' | b'-');
    let plain = &list[..list.bytes().take_while(is_plain).count()];
    let skipped = plain.rfind('!').map_or(0, |end| end + 1);
    let followed = any_object().then(just('!')).then(code().rewind()).repeated();
    skipped + prefix_length(&list[skipped..], followed).unwrap_or(0)
}

/// Whether no prose breaks into the object list of a closed level.
fn is_sound(list: &str) -> bool {
    prefix_length(&list[last_object(list)..], any_object().then(end().or(just('|').ignored())))
        .is_some()
}

/// How much of `list` is level data, when no `#` says.
fn open_length(list: Text, setting: &Setting) -> usize {
    let start = last_object(&list);
    let last = &list.raw[start..];
    let slots_follow = prefix_length(last, any_object().then(just("||").rewind()));
    let base = start + slots_follow.unwrap_or_else(|| base_length(last, setting));
    let rest = list.skip(base);
    let next = rest.trim_start_matches(is_blank);
    // A bar between spaces divides the cells of a table, or the links of a web page.
    let is_divider = is_given(setting.before) && next.len() < rest.len() && !next.starts_with("||");
    let lacks_bang = grammar::starts_object_list(next);
    if next.starts_with('^') || (next.starts_with('|') && !is_divider) || lacks_bang {
        return base + mods::length_of(rest, has_text_drone(&list[start..base]), setting);
    }
    base
}

/// The length of an object's code and base fields. Its code tells how many of those there are.
fn base_length(object: &str, setting: &Setting) -> usize {
    let letter = any().filter(char::is_ascii_alphabetic);
    let in_number = digit().ignored().or(just('.').ignored());
    let sign = one_of("+-").then(gap().then(in_number).rewind()).ignored();
    let goes_on = line_break().or_not().then(digit().or(one_of(",^!|")));
    let point = just('.').then(goes_on.rewind()).ignored();
    let piece = choice((digit().ignored(), letter.ignored(), sign, point)).repeated().at_least(1);
    let later_piece = gap().then(one_of("0123456789.+-Na").rewind()).then(piece);
    let value = piece.or_not().then(later_piece.repeated());

    // Whatever touches a `!` is an object that is misspelt, or still being typed.
    let unfinished = any().filter(|&c: &char| c.is_alphanumeric() || "^,!".contains(c)).repeated();
    let Some((written, _)) = parse_prefix(object, code()) else {
        return prefix_length(object, unfinished).unwrap_or(0);
    };
    let count = grammar::code_row(written).map_or(2, |code| code.fields.len());
    let start =
        prefix_length(object, code().then(value.then(mark(',')).repeated().at_most(count - 1)));
    let start = start.unwrap_or(0);

    // After a blank, digits may be the rest of the last value, or the first word of the prose.
    let first = piece.ignored().or(later_piece.ignored());
    let follower = any().filter(|&c: &char| c.is_alphanumeric() || ":/.,)%".contains(c));
    let prose = spaces().then(follower).filter(|_| setting.width.is_none()).ignored();
    let date_or_list = one_of(":/,)%").ignored().or(just(". ").ignored());
    let tail = just('\t').not().then(later_piece).then(prose.or(date_or_list).not());
    let broken = first.then(tail.repeated()).to_slice().filter(|value: &&str| is_plausible(value));
    let last_value = broken.ignored().or(first).or_not();

    let is_in_row = setting.before.ends_with(',');
    let surplus = just(',').then(digit().rewind()).then(piece).filter(|_| !is_in_row).repeated();
    let stray_comma = mark(',').then(gap().then(one_of("^|")).rewind()).or_not();
    let whole =
        last_value.then(surplus).then(stray_comma).then(just('!').then(unfinished).or_not());
    start + prefix_length(&object[start..], whole).unwrap_or(0)
}

/// Whether N's editor could have written this value: a number of at most three whole digits.
fn is_plausible(value: &str) -> bool {
    let value = squeeze(value);
    let whole = value.trim_start_matches('-').split('.').next().unwrap_or_default();
    let is_number =
        grammar::number(&value).is_some() && (whole.len() < 2 || !whole.starts_with('0'));
    value == "NaN" || (is_number && whole.len() <= 3)
}

pub(super) fn has_text_drone(objects: &str) -> bool {
    squeeze(objects).contains(",201,")
}
