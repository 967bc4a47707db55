//! Where a level ends: at its `#`, or else where its grammar does.
//!
//! An object that another one follows belongs to the level however malformed it is, as a slip must
//! spoil only itself. So the grammar is strict only for the last object and the mods after it.

use chumsky::prelude::*;

use super::super::grammar::{
    self, code, digit, gap, is_blank, is_given, leading, length, mark, squeeze, trim,
};
use super::super::objects::field_count;
use super::undo::PADDING;
use super::{demo, mods, offset};

/// What opens a string.
pub(super) const QUOTES: [char; 5] = ['"', '\'', '`', '“', '‘'];

/// What is known of a level from its start.
pub(super) struct Setting<'a> {
    pub(super) is_record: bool,
    /// If its tiles are wrapped, the characters in a line of them. Any value may then be broken too.
    pub(super) width: Option<usize>,
    /// What precedes it on its line.
    pub(super) before: &'a str,
    /// The text from the level's first tile on.
    pub(super) text: &'a str,
}

impl Setting<'_> {
    /// Whether `part` of the level ends where the wrapping has cut a line.
    pub(super) fn ends_full_line(&self, part: &str) -> bool {
        let so_far = &self.text[..offset(self.text, part) + part.len()];
        self.width.is_some() && self.width == so_far.rsplit('\n').next().map(width_of)
    }
}

/// The characters of a line, but for its margin and what has been undone.
pub(super) fn width_of(line: &str) -> usize {
    trim(line).chars().filter(|&c| c != PADDING).count()
}

/// The end of a level, counted from its first bar.
pub(super) struct End<'a> {
    pub(super) data: usize,
    pub(super) demo: Option<&'a str>,
    /// With the demo and the closing `#`.
    pub(super) whole: usize,
}

/// `text` runs from the end of the tiles to the next level.
pub(super) fn find<'a>(text: &'a str, setting: &Setting) -> End<'a> {
    let text = enclosed(text, setting.before);
    let field = demo::before_loose(text.split('#').next().unwrap_or_default());
    let data = match field.strip_prefix('|') {
        None => 0,
        Some(list) if is_closed(text, field, setting) && is_sound(list) => field.len(),
        Some(list) => 1 + open_length(first_paragraph(list), setting),
    };
    let after = text[data..].trim_start_matches(is_blank);
    let (demo, rest) = match after.strip_prefix('#') {
        Some(rest) if setting.is_record || after.len() == text.len() - data => {
            (demo::in_field(rest), rest)
        }
        _ => (demo::loose(after), &text[data..]),
    };
    let rest = demo.map_or(rest, |demo| {
        let rest = &text[offset(text, demo) + demo.len()..];
        rest.trim_start_matches(is_blank).strip_prefix('#').unwrap_or(rest)
    });
    End { data, demo, whole: text.len() - rest.len() }
}

/// `text` up to the next `$`, or to the end of the string or the cell that `before` opens.
fn enclosed<'a>(text: &'a str, before: &str) -> &'a str {
    let text = text.split('$').next().unwrap_or_default();
    if trim(before).ends_with('|') {
        return text.split(" |").next().unwrap_or_default();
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
            return &text[..at];
        }
    }
    text
}

/// Whether the `#` after `field` closes the level, and is not a heading's or a number's in the prose.
fn is_closed(text: &str, field: &str, setting: &Setting) -> bool {
    let Some(after) = text[field.len()..].strip_prefix('#') else { return false };
    let line = after.split('\n').next().unwrap_or_default();
    let is_attached = !field.ends_with(is_blank);
    (setting.is_record && !field.contains('\n'))
        || (is_attached && !line.starts_with(char::is_alphanumeric))
        || ((setting.is_record || is_attached)
            && (!is_given(line) || demo::in_field(after).is_some()))
}

pub(super) fn first_paragraph(text: &str) -> &str {
    let blank_line = text.split('\n').skip(1).find(|line| !is_given(line));
    blank_line.map_or(text, |line| &text[..offset(text, line) - 1])
}

/// Blanks within a line.
pub(super) fn spaces<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    any().filter(|&c| is_blank(c) && c != '\n').repeated()
}

/// What ends the markup around a level.
pub(super) fn closing_markup<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    choice((just("[/"), just("</"), just("```"))).ignored()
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
    skipped + length(followed, &list[skipped..]).unwrap_or(0)
}

/// Whether no prose breaks into the object list of a closed level.
fn is_sound(list: &str) -> bool {
    length(any_object().then(end().or(just('|').ignored())), &list[last_object(list)..]).is_some()
}

/// How much of `list` is level data, when no `#` says.
fn open_length(list: &str, setting: &Setting) -> usize {
    let start = last_object(list);
    let last = &list[start..];
    let slots_follow = length(any_object().then(just("||").rewind()), last);
    let base = start + slots_follow.unwrap_or_else(|| base_length(last, setting));
    let rest = &list[base..];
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
    let Some(written) = leading(code(), object) else {
        return length(unfinished, object).unwrap_or(0);
    };
    let count = grammar::number(written).and_then(field_count).unwrap_or(2);
    let start = length(code().then(value.then(mark(',')).repeated().at_most(count - 1)), object);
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
    start + length(whole, &object[start..]).unwrap_or(0)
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

pub(super) fn end_of_line<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    choice((just('\n').ignored(), closing_markup(), end()))
}
