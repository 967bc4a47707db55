//! Finds what is nearly a record in the free text between records, and works out the record meant.
//!
//! Stories and drawn maps have brackets and numbers too. So a find needs both the head of a record,
//! however it is mangled, and the numbers and names that such a record holds.

use std::cell::Cell;

use mapc_spec::dungeon::{closest, fold, is_dash};

use crate::diagnostic::Span;
use crate::frontend::dungeon::syntax::chars::{
    closer_of, digit, is_closer, is_comma, is_space, line_end,
};
use crate::frontend::dungeon::syntax::{Letter, number};

/// How many bytes are looked at to tell whether a record starts here.
const GLANCE: usize = 160;

/// What people write in place of a record's letter.
const NAMES: [(Letter, &str); 10] = [
    (Letter::Location, "location start player position inicio salida départ início"),
    (Letter::Backpack, "inventory backpack bag mochila inventario sac inventaire inventário"),
    (Letter::Items, "items item things objects objetos objets itens"),
    (Letter::Doors, "doors door puertas puerta portes porte portas porta"),
    (Letter::Riddle, "riddle puzzle acertijo énigme enigma"),
    (Letter::Goal, "win goal finish meta ganar but gagner objetivo vencer"),
    (Letter::Title, "title título titulo titre"),
    (Letter::Description, "place description descripción descrição sala salle"),
    (Letter::Message, "message mensaje mensagem"),
    (Letter::Words, "command orden commande comando"),
];

#[derive(Clone, Debug)]
pub(crate) struct NearRecord {
    pub(crate) letter: Letter,
    pub(super) flaw: Flaw,
    pub(crate) span: Span,
    /// The record as it should be.
    pub(super) mended: String,
}

/// The first thing that is wrong with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Brackets,
    /// A `1` for an `l` or an `i`.
    DigitOne,
    Letter,
    Comma,
}

/// The near records in `gap`, a stretch of `text` that holds no record.
pub(crate) fn find(text: &str, gap: Span) -> impl Iterator<Item = NearRecord> {
    let (text, mut at) = (&text[..gap.end], gap.start);
    let (mut is_first, mut is_in_comment) = (true, false);
    // The last answer of `likely_end`, which holds for every start before it. Without this, a long
    // line of near records would be read to its end for each of them.
    let known_end = Cell::new(0);
    std::iter::from_fn(move || {
        while let Some(c) = text[at..].chars().next() {
            let may_start = !is_in_comment && (is_first && !is_space(c) || is_opener(c));
            if let Some(near) =
                may_start.then(|| near_record(text, at, is_first, &known_end)).flatten()
            {
                (at, is_first) = (near.span.end, true);
                return Some(near);
            }
            at += c.len_utf8();
            is_first = c == '\n' || is_first && is_space(c);
            is_in_comment = c == '#' || is_in_comment && c != '\n';
        }
        None
    })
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
        let is_next_free = !next.starts_with(|c| matches!(c, '\n' | '#') || closer_of(c).is_some());
        let goes_on = kept.ends_with(is_comma) && is_next_free || next.starts_with(starts_list);
        if next.is_empty() || !goes_on || kept.ends_with(is_closer) {
            return line + kept.len();
        }
        line = end + 1;
    }
}

fn is_opener(c: char) -> bool {
    matches!(c, '(' | '{' | '（' | '«' | '⟨') || closer_of(c).is_some()
}

/// What stands for a comma after a record's letter.
fn is_separator(c: char) -> bool {
    is_comma(c) || is_space(c) || is_opener(c) || matches!(c, ';' | '.' | ':' | '=' | '>' | '؛')
}

fn near_record(
    text: &str,
    start: usize,
    is_first: bool,
    known_end: &Cell<usize>,
) -> Option<NearRecord> {
    let glance = &text[start..text.floor_char_boundary(start + GLANCE)];
    let line = glance.split(['\n', '#']).next()?.trim_end_matches(is_space);
    let is_bracket_like = |c| is_opener(c) || is_first && matches!(c, '>' | '"' | '“' | '/');
    let inside = line.strip_prefix("&lt;").unwrap_or(line.trim_start_matches(is_bracket_like));
    let opener = line[..line.len() - inside.len()].chars().next_back();
    let inside = inside.trim_start_matches(is_space);
    if let Some(end) = near_end(line, inside, start).filter(|_| is_first) {
        return Some(end);
    }

    let closer = closing(inside, opener);
    let is_closed = closer.is_some();
    let is_angled = line.starts_with(['<', '&']) || line.ends_with('>') && !line.ends_with("->");
    let is_alone = is_first && closer.as_ref().is_none_or(|closer| closer.end == inside.len());
    let inside_start = start + line.len() - inside.len();
    let inside = &inside[..closer.map_or(inside.len(), |closer| closer.start)];
    let marks = Marks { has_opener: opener.is_some(), is_closed, is_angled, is_alone };
    let (letter, flaw, body) = head(inside, marks)?;

    let body_start = inside_start + inside.len() - body.len();
    // In `l(0,0)` the bracket comes after the letter.
    let opener = opener.or(text[..body_start].chars().next_back().filter(|&c| is_opener(c)));
    let (body_end, end) = match closing(&text[body_start..start + line.len()], opener) {
        Some(closer) if !is_alone => (body_start + closer.start, body_start + closer.end),
        _ => {
            if known_end.get() <= body_start {
                known_end.set(likely_end(text, body_start));
            }
            let end = known_end.get();
            let closer = closing(&text[body_start..end], opener);
            closer.map_or((end, end), |it| (body_start + it.start, body_start + it.end))
        }
    };
    let has_brackets =
        line.starts_with(|c| closer_of(c).is_some()) && text[..end].ends_with(is_closer);
    let flaw = match flaw {
        Some(Flaw::Comma) | None if !has_brackets => Flaw::Brackets,
        flaw => flaw?,
    };
    let mended = mend(letter, text[body_start..body_end].trim_matches(is_space));
    Some(NearRecord { letter, flaw, span: start..end, mended })
}

/// `<end`, `(end)` or `</end>`, alone on its line.
fn near_end(line: &str, inside: &str, start: usize) -> Option<NearRecord> {
    let word = inside.trim_end_matches(|c| matches!(c, ')' | '}' | '.' | '/') || is_closer(c));
    let is_marked = line.starts_with(|c| is_opener(c) && c != '[') || line.ends_with('>');
    let flaw = if word.eq_ignore_ascii_case("end") { Flaw::Brackets } else { Flaw::Letter };
    let is_end = ["end", "fin", "fim", "the end"].iter().any(|end| word.eq_ignore_ascii_case(end));
    let span = start..start + line.len();
    (is_end && is_marked).then(|| NearRecord {
        letter: Letter::End,
        flaw,
        span,
        mended: "<end>".into(),
    })
}

/// The bracket that ends what `opener` began: the first `>`, or a `)` that pairs with no `(`.
fn closing(text: &str, opener: Option<char>) -> Option<Span> {
    let mut depth = 0;
    text.char_indices().find_map(|(at, c)| {
        let is_last = at + c.len_utf8() == text.len();
        match c {
            '&' if text[at..].starts_with("&gt;") => return Some(at..at + 4),
            '(' | '{' | '（' => depth += 1,
            ')' | '}' | '）' if depth > 0 => depth -= 1,
            ')' | '}' | '）' | '⟩' => return Some(at..at + c.len_utf8()),
            '»' | '"' | '”' | '<'
                if is_last && opener.is_some_and(|it| closer_of(it).is_none()) =>
            {
                return Some(at..text.len());
            }
            _ if is_closer(c) => return Some(at..at + c.len_utf8()),
            _ => {}
        }
        None
    })
}

/// What there is besides the words to show that a record was meant.
#[derive(Clone, Copy)]
struct Marks {
    has_opener: bool,
    is_closed: bool,
    /// It has a `<` or a `>`, which prose seldom has.
    is_angled: bool,
    /// Nothing else is on its line.
    is_alone: bool,
}

/// The record that `inside` is meant for, what is wrong with its head, and its body, which
/// is the rest of `inside`.
fn head(inside: &str, marks: Marks) -> Option<(Letter, Option<Flaw>, &str)> {
    let rest = inside.trim_start_matches(char::is_alphabetic);
    let word = &inside[..inside.len() - rest.len()];
    let body = rest.trim_start_matches(is_separator);
    let has_comma = rest.trim_start_matches(is_space).starts_with(is_comma);
    let is_bracketed = marks.has_opener && marks.is_closed;
    if word.is_empty() {
        return headless(inside, marks).filter(|_| marks.is_alone && marks.has_opener);
    }

    let mut letters = word.chars();
    let (first, is_single) = (letters.next()?, letters.next().is_none());
    let folded = fold(word);
    let named = NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name == folded));
    let misspelt = || NAMES.iter().find(|(_, names)| closest(word, names.split(' ')).is_some());
    let (letter, flaw) = match Letter::of(first).filter(|_| is_single) {
        Some(Letter::Obsolete) => return None,
        Some(letter) => (letter, (!has_comma).then_some(Flaw::Comma)),
        None if !marks.has_opener || !(marks.is_angled || marks.is_alone && has_comma) => {
            return None;
        }
        None => {
            let named = named.or_else(|| (word.len() > 3 && has_comma).then(misspelt).flatten());
            let named = named.map(|&(letter, _)| letter).filter(|&letter| fits(letter, body));
            let initial = Letter::of(first).filter(|it| it.numbers() > 0 && fits(*it, body));
            let shaped = || by_shape(body).filter(|_| has_comma && marks.is_alone);
            (named.or(initial.filter(|_| has_comma)).or_else(shaped)?, Some(Flaw::Letter))
        }
    };
    let is_likely = match letter.numbers() {
        // Such a record has no numbers to tell it from a sentence: "(I, too, am lost)".
        0 if marks.is_angled && marks.is_alone => !rest.starts_with(['=', '>']) && body != rest,
        0 => {
            marks.is_alone
                && has_comma
                && first.is_lowercase()
                && (is_bracketed || !rest.contains(", "))
        }
        _ => marks.is_alone || marks.has_opener && (has_comma || marks.is_angled),
    };
    (is_likely && fits(letter, body)).then_some((letter, flaw, body))
}

/// The same for what starts with no letter: `<1,1,0>`, `<0,0,lamp>`.
fn headless(inside: &str, marks: Marks) -> Option<(Letter, Option<Flaw>, &str)> {
    let after_stroke =
        inside.strip_prefix(['1', '|', '!']).and_then(|it| it.strip_prefix(is_comma));
    let flaw = Some(if inside.starts_with('1') { Flaw::DigitOne } else { Flaw::Letter });
    let body = inside.trim_start_matches(is_comma);
    match after_stroke.map(|after| (after, shape(after))) {
        Some((after, (2, 0))) if marks.is_angled || !inside.contains(' ') => {
            Some((Letter::Location, flaw, after))
        }
        Some((after, (0, 1..))) if marks.is_angled => Some((Letter::Backpack, flaw, after)),
        // Children label the rooms of a drawn map as `[0,1]` or `(0,1,key)`.
        _ => Some((by_shape(body).filter(|_| marks.is_angled)?, Some(Flaw::Letter), body)),
    }
}

/// How many numbers a body starts with, and how many other parts follow them.
fn shape(body: &str) -> (usize, usize) {
    let (mut numbers, mut rest) = (0, body);
    while let Some((_, after)) = leading_number(rest) {
        (numbers, rest) = (numbers + 1, after);
    }
    (numbers, if rest.is_empty() { 0 } else { rest.split(is_comma).count() })
}

/// The number that `text` starts with, and what follows its comma or whatever stands for that.
fn leading_number(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_space);
    let rest = text.trim_start_matches(|c| is_dash(c) || digit(c).is_some());
    let digits = &text[..text.len() - rest.len()];
    number(digits).filter(|_| !rest.starts_with(char::is_alphabetic))?;
    let rest = rest.trim_start_matches(is_space);
    let is_stop = |c| is_comma(c) || matches!(c, ';' | '.' | ':' | '؛');
    Some((digits, rest.strip_prefix(is_stop).unwrap_or(rest).trim_start_matches(is_space)))
}

fn fits(letter: Letter, body: &str) -> bool {
    match (letter, shape(body)) {
        (Letter::Location, _) => matches!(shape(body.trim_end_matches([')', '}'])), (2..=3, 0)),
        (Letter::Doors, (numbers, _)) => numbers >= 3,
        (Letter::Message | Letter::Words, _) => body.contains(|c| is_comma(c) || is_space(c)),
        (_, (numbers, others)) => numbers >= letter.numbers().min(2) && numbers + others > 0,
    }
}

fn by_shape(body: &str) -> Option<Letter> {
    let third = body.split(is_comma).nth(3).map(|part| part.trim_matches(is_space));
    match shape(body) {
        (2..=3, 0) => Some(Letter::Location),
        (4.., 0) => Some(Letter::Doors),
        (3..=4, 3..) => Some(Letter::Riddle),
        (2, 1..) if third.is_none_or(|part| number(part).is_some()) => Some(Letter::Items),
        (2, 2..) => Some(Letter::Goal),
        _ => None,
    }
}

/// The record with its brackets, its letter, and commas between the numbers that it starts with.
fn mend(letter: Letter, mut body: &str) -> String {
    let (opener, closer) = if body.contains('>') { ('[', ']') } else { ('<', '>') };
    let mut mended = format!("{opener}{}", letter.symbol());
    let is_list = matches!(letter, Letter::Doors | Letter::Items);
    if is_list && !body.contains(is_comma) {
        mended.extend(body.split(';').flat_map(str::split_whitespace).flat_map(|part| [",", part]));
        body = "";
    }
    for _ in 0..letter.numbers().min(3) {
        let Some((digits, rest)) = leading_number(body) else { break };
        mended.extend([",", digits]);
        body = rest;
    }
    let needs_name = matches!(letter, Letter::Message | Letter::Words) && !body.contains(is_comma);
    let body = match (needs_name, body.contains(is_comma)) {
        (true, _) => body.replacen(|c| is_space(c) || c == ';', ",", 1),
        (_, false) => body.replace(';', ","),
        _ => body.to_owned(),
    };
    format!("{mended}{}{body}{closer}", if body.is_empty() { "" } else { "," })
}
