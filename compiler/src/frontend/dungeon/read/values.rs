//! Reads fields as numbers, rooms, directions and names.

use std::sync::Arc;

use mapc_spec::dungeon::{Direction, Lock, Room, fold, tidy_name};

use super::Reader;
use crate::diagnostic::excerpt;
use crate::frontend::dungeon::fields::Field;
use crate::frontend::dungeon::grammar::{Letter, is_comma, number};

/// The starts of the words that people write in place of a lock's number.
const LOCK_WORDS: [&[&str]; 2] = [
    &["open", "unlock", "abiert", "ouvert", "abert"],
    &["lock", "close", "shut", "cerrad", "ferm", "verrou", "tranc", "fechad"],
];

/// What a number is for, which decides the words that may stand for it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Coordinate,
    Direction,
    Lock,
}

impl Reader<'_> {
    pub(super) fn room(&mut self, x: &Field, y: &Field) -> Option<Room> {
        let [x, y] = [x, y].map(|field| self.coordinate(field));
        Some(Room { x: x?, y: y? })
    }

    fn coordinate(&mut self, field: &Field) -> Option<i32> {
        let (words, coordinate) = (self.words, self.number(field, Role::Coordinate)?);
        if coordinate.abs() > Room::FARTHEST {
            let error = words.error("bad-number", words.too_far(excerpt(&field.text)));
            let error = error.label(field.span.clone(), words.too_far_label());
            self.report(error.hint(words.too_far_hint(Room::FARTHEST)));
            return None;
        }
        Some(coordinate)
    }

    /// The direction in a record of this letter.
    pub(super) fn direction(&mut self, field: &Field, letter: Letter) -> Option<Direction> {
        let direction = Direction::ALL.get(self.number(field, Role::Direction)? as usize).copied();
        if direction.is_none() {
            let (words, text) = (self.words, excerpt(&field.text));
            let message = match letter {
                Letter::Location => words.bad_facing(text),
                Letter::Doors => words.bad_direction(text, words.this_door()),
                _ => words.bad_direction(text, words.this(letter)),
            };
            let warning = words.warning("bad-direction", message).hint(words.direction_hint());
            self.report(warning.label(field.span.clone(), words.bad_direction_label()));
        }
        direction
    }

    pub(super) fn lock(&mut self, field: &Field) -> Option<Lock> {
        match self.number(field, Role::Lock)? {
            0 => Some(Lock::Open),
            1 => Some(Lock::Locked),
            _ => {
                let words = self.words;
                let warning = words.warning("bad-lock", words.bad_lock(excerpt(&field.text)));
                let warning = warning.label(field.span.clone(), words.bad_lock_label());
                self.report(warning.hint(words.lock_hint()));
                Some(Lock::Wall)
            }
        }
    }

    /// The name of an item, which a saved game must be able to hold.
    pub(super) fn name(&mut self, field: &Field) -> Option<Arc<str>> {
        let (words, name) = (self.words, tidy_name(&field.text));
        let (message, hint) = match name.chars().find(|&c| is_comma(c) || c == '>') {
            Some(sign) => (words.sign_in_name(excerpt(&name), sign), words.sign_in_name_hint()),
            None if name.is_empty() => (words.no_name(), words.no_name_hint()),
            None => return Some(name.into()),
        };
        self.report(words.error("bad-name", message).label(field.span.clone(), "").hint(hint));
        None
    }

    /// Whether a field is a number but for letters that look like digits.
    pub(super) fn is_misspelt_number(&self, field: &Field) -> bool {
        lookalike(&field.text).is_some()
    }

    /// The number that a field which is none may stand for.
    pub(super) fn meant_number(&self, field: &Field) -> Option<i32> {
        let direction = || Some(self.words.direction_named(&field.text)? as i32);
        lookalike(&field.text).or_else(direction).or_else(|| lock_named(&field.text))
    }

    fn number(&mut self, field: &Field, role: Role) -> Option<i32> {
        if let Some(number) = number(&field.text) {
            return Some(number);
        }
        let (words, text) = (self.words, excerpt(&field.text));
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
        self.report(match meant.filter(|meant| meant.abs() <= Room::FARTHEST) {
            Some(meant) => words.replace(error, field.span.clone(), &meant.to_string()),
            None => error,
        });
        None
    }
}

/// The number that `text` looks like, with an O for 0 or an l for 1.
fn lookalike(text: &str) -> Option<i32> {
    number(&text.replace(['O', 'o', 'О', 'о'], "0").replace(['l', 'I', '|'], "1"))
}

fn lock_named(word: &str) -> Option<i32> {
    let word = fold(word);
    let lock = LOCK_WORDS.iter().position(|starts| starts.iter().any(|it| word.starts_with(it)));
    lock.map(|lock| lock as i32)
}
