//! What can be wrong with one field: a number, a name or a word.

use mapc_spec::dungeon::{Room, Verb, fold, tidy_name};

use crate::diagnostic::{Diagnostic, excerpt};
use crate::frontend::dungeon::syntax::chars::is_banned_in_names;
use crate::frontend::dungeon::syntax::{Field, Letter, Role, number};
use crate::frontend::dungeon::texts::Words;

/// The starts of the words that people write in place of a lock's number.
const LOCK_WORDS: [&[&str]; 2] = [
    &["open", "unlock", "abiert", "ouvert", "abert"],
    &["lock", "close", "shut", "cerrad", "ferm", "verrou", "tranc", "fechad"],
];

/// The slip in a field of a record of this letter, if it has one.
pub(super) fn check(words: Words, letter: Letter, field: &Field) -> Option<Diagnostic> {
    let (text, span) = (|| excerpt(&field.text), field.span.clone());
    let number = if field.role.is_number() { field.number() } else { None };
    Some(match (field.role, number) {
        (Role::X | Role::Y, Some(coordinate)) if coordinate.abs() > Room::FARTHEST => words
            .error("bad-number", words.too_far(text()))
            .label(span, words.too_far_label())
            .hint(words.too_far_hint(Room::FARTHEST)),
        (Role::Direction, Some(..0 | 4..)) => {
            let message = match letter {
                Letter::Location => words.bad_facing(text()),
                Letter::Doors => words.bad_direction(text(), words.this_door()),
                _ => words.bad_direction(text(), words.this(letter)),
            };
            let warning = words.warning("bad-direction", message).hint(words.direction_hint());
            warning.label(span, words.bad_direction_label())
        }
        (Role::Lock, Some(..0 | 2..)) => words
            .warning("bad-lock", words.bad_lock(text()))
            .label(span, words.bad_lock_label())
            .hint(words.lock_hint()),
        (role, None) if role.is_number() => not_a_number(words, field),
        (Role::Item, _) if field.text.is_empty() && letter == Letter::Items => {
            words.error("bad-name", words.no_name()).label(span, "").hint(words.no_name_hint())
        }
        (Role::Item, _) => {
            let sign = field.text.chars().find(|&c| is_banned_in_names(c))?;
            let message = words.sign_in_name(excerpt(&tidy_name(&field.text)), sign);
            words.error("bad-name", message).label(span, "").hint(words.sign_in_name_hint())
        }
        (Role::Word, _) if Verb::from_letter(&fold(&field.text)).is_some() => words
            .warning("unknown-command", words.letter_taken(text()))
            .label(span, "")
            .hint(words.letter_taken_hint()),
        _ => return None,
    })
}

fn not_a_number(words: Words, field: &Field) -> Diagnostic {
    let (role, text) = (field.role, excerpt(&field.text));
    let direction = words.direction_named(&text).filter(|_| role == Role::Direction);
    let (meant, hint) = match (direction, lookalike(&field.text)) {
        (Some(way), _) => {
            (Some(way as i32), words.word_for_direction(way as u8, words.direction(way)))
        }
        (_, Some(0)) => (Some(0), words.letter_o()),
        (_, Some(meant)) => (Some(meant), words.letter_for_digit(meant)),
        _ if text.is_empty() => (None, words.empty_number()),
        _ if role == Role::Lock => (lock_named(&text), words.lock_hint()),
        _ if role == Role::Direction => (None, words.direction_hint()),
        _ => (None, words.number_hint()),
    };
    let found = if text.is_empty() { words.nothing() } else { format!("\"{text}\"") };
    let error = words.error("bad-number", words.not_a_number(found)).hint(hint);
    let error = error.label(field.span.clone(), words.not_a_number_label());
    match meant.filter(|meant| meant.abs() <= Room::FARTHEST) {
        Some(meant) => words.replace(error, field.span.clone(), &meant.to_string()),
        None => error,
    }
}

/// The number that a field which is none may stand for.
pub(super) fn meant_number(words: Words, field: &Field) -> Option<i32> {
    let direction = || Some(words.direction_named(&field.text)? as i32);
    lookalike(&field.text).or_else(direction).or_else(|| lock_named(&field.text))
}

/// The number that `text` looks like, with an O for 0 or an l for 1.
pub(super) fn lookalike(text: &str) -> Option<i32> {
    number(&text.replace(['O', 'o', 'О', 'о'], "0").replace(['l', 'I', '|'], "1"))
}

fn lock_named(word: &str) -> Option<i32> {
    let word = fold(word);
    let lock = LOCK_WORDS.iter().position(|starts| starts.iter().any(|it| word.starts_with(it)));
    lock.map(|lock| lock as i32)
}
