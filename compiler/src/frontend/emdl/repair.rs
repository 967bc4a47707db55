//! Finds the small edit that mends a faulty statement.

use super::mistake::Mistake;
use super::syntax::{Effect, Kind, QUOTES, Role, SPACES, statements};
use crate::diagnostic::{TextEdit, excerpt};

/// A statement that is longer, in bytes, gets no repair. That keeps the time in step with the text.
const LONGEST: usize = 400;

/// The title and the edit. Apart from a misspelling, an edit counts only if the line then parses.
pub(super) fn find(mistake: &Mistake, text: &str) -> Option<(String, TextEdit)> {
    let found = mistake.found;
    if let Some(name) = mistake.meant() {
        return Some((format!("Change to `{name}`"), TextEdit::new(found.span(), name)));
    }
    let (start, fault) = (mistake.command.start, found.start);
    let rest = text[..text.floor_char_boundary(start + LONGEST)].get(fault..)?;
    let is_last_line = fault + rest.len() == text.len();
    let end = fault + rest.find('\n').or(is_last_line.then_some(rest.len()))?;

    let parses = |edit: &TextEdit| {
        let (before, after) = (&text[start..edit.span.start], &text[edit.span.end..end]);
        let mended = format!("{before}{}{after}", edit.text);
        statements(&mended).all(|statement| !matches!(statement.effect, Effect::Mistake(_)))
    };
    let candidates = match found.role {
        _ if found.kind == Kind::OpenString => close_string(found.start, &text[fault..end]),
        _ if mistake.lacking.is_some() => change_sign(mistake),
        Role::Name | Role::Author => add_quotes(found.start, &text[fault..end]),
        _ => Vec::new(),
    };
    candidates.into_iter().find(|(_, edit)| edit.span.end <= end && parses(edit))
}

/// The value that stands in the rest of a line: all up to a closing `;`.
fn value_in(rest: &str) -> &str {
    rest.rsplit_once(';').map_or(rest, |(value, _)| value).trim_end_matches(SPACES)
}

fn close_string(start: usize, rest: &str) -> Vec<(String, TextEdit)> {
    let end = start + value_in(rest).len();
    let is_plain = rest.matches(QUOTES).count() == 1 && rest.matches([';', '#']).count() <= 1;
    Vec::from_iter(is_plain.then(|| ("Add `\"`".to_owned(), TextEdit::new(end..end, "\""))))
}

fn add_quotes(start: usize, rest: &str) -> Vec<(String, TextEdit)> {
    let value = value_in(rest);
    let words = value.trim_matches(|c| QUOTES.contains(&c) || matches!(c, '\'' | '‘' | '’'));
    let edit = TextEdit::new(start..start + value.len(), format!("\"{words}\""));
    let is_plain = !value.contains([';', '#']);
    Vec::from_iter(is_plain.then(|| ("Put it in double quotes".to_owned(), edit)))
}

/// A sign that is missing, one too many, or one in place of another.
fn change_sign(mistake: &Mistake) -> Vec<(String, TextEdit)> {
    const SIGNS: [&str; 4] = [",", ")", "(", ";"];
    let found = mistake.found;
    let add = |sign: &str| {
        let at = if sign == "(" { found.start } else { found.start - found.gap.len() };
        (format!("Add `{sign}`"), TextEdit::new(at..at, sign))
    };
    let mut candidates = Vec::from(SIGNS.map(add));
    if found.kind == Kind::Sign {
        let change = |sign| (format!("Change to `{sign}`"), TextEdit::new(found.span(), sign));
        // Without its sign, `4.9` would be another number.
        if found.is(",") || found.is(")") || found.is("(") {
            let title = format!("Remove `{}`", excerpt(found.text));
            candidates.push((title, TextEdit::new(found.span(), "")));
        }
        candidates.extend(SIGNS.map(change));
    }
    candidates
}
