//! Reads fields as numbers, rooms, directions and names.

use std::sync::Arc;

use mapc_spec::dungeon::{Direction, Lock, Room, Side, tidy_name};

use super::Reader;
use crate::Diagnostic;
use crate::diagnostic::excerpt;
use crate::frontend::dungeon::fields::Field;
use crate::frontend::dungeon::grammar::{is_comma, number};

impl Reader<'_> {
    pub(super) fn number(&mut self, field: &Field) -> Option<i32> {
        let parsed = number(&field.text);
        if parsed.is_none() {
            self.report(not_a_number(field));
        }
        parsed
    }

    pub(super) fn room(&mut self, x: &Field, y: &Field) -> Option<Room> {
        let [x, y] = [x, y].map(|field| self.coordinate(field));
        Some(Room { x: x?, y: y? })
    }

    fn coordinate(&mut self, field: &Field) -> Option<i32> {
        let coordinate = self.number(field)?;
        if coordinate.abs() > Room::FARTHEST {
            let message = format!("The number {} is too far from zero.", excerpt(&field.text));
            self.report(
                Diagnostic::error("bad-number", message)
                    .label(field.span.clone(), "no room is this far away")
                    .hint(format!("Use a number from -{0} to {0}.", Room::FARTHEST)),
            );
            return None;
        }
        Some(coordinate)
    }

    /// `otherwise` says what happens if it is no direction.
    pub(super) fn direction(&mut self, field: &Field, otherwise: &str) -> Option<Direction> {
        let direction = Direction::ALL.get(self.number(field)? as usize).copied();
        if direction.is_none() {
            let message =
                format!("There is no direction {}, so {otherwise}.", excerpt(&field.text));
            self.report(
                Diagnostic::warning("bad-direction", message)
                    .label(field.span.clone(), "not a direction")
                    .hint("Directions are 0 north, 1 east, 2 south and 3 west."),
            );
        }
        direction
    }

    pub(super) fn side(&mut self, [x, y, direction]: [&Field; 3], otherwise: &str) -> Option<Side> {
        let (room, direction) = (self.room(x, y), self.direction(direction, otherwise));
        Some(room?.side(direction?))
    }

    pub(super) fn lock(&mut self, field: &Field) -> Option<Lock> {
        match self.number(field)? {
            0 => Some(Lock::Open),
            1 => Some(Lock::Locked),
            _ => {
                let text = excerpt(&field.text);
                let message = format!("{text} is neither open nor locked, so this side is a wall.");
                self.report(
                    Diagnostic::warning("bad-lock", message)
                        .label(field.span.clone(), "this should be 0 or 1")
                        .hint("Write 0 for open or 1 for locked."),
                );
                Some(Lock::Wall)
            }
        }
    }

    /// The name of an item, which a saved game must be able to hold.
    pub(super) fn name(&mut self, field: &Field) -> Option<Arc<str>> {
        let name = tidy_name(&field.text);
        let (message, hint) = match name.chars().find(|&c| is_comma(c) || c == '>') {
            Some(sign) => (
                format!("The name \"{}\" has the sign {sign} in it.", excerpt(&name)),
                "A game with that name in it could not be saved. Take the sign out.",
            ),
            None if name.is_empty() => (
                "This item has no name.".to_owned(),
                "Write its name after the two numbers of its room, like 0,1,lamp.",
            ),
            None => return Some(name.into()),
        };
        self.report(
            Diagnostic::error("bad-name", message).label(field.span.clone(), "").hint(hint),
        );
        None
    }
}

/// Whether a comma is all that is missing between some numbers.
pub(super) fn is_several_numbers(field: &Field) -> bool {
    field.text.contains(SLIPS) && field.text.split(SLIPS).all(|part| number(part).is_some())
}

/// What gets typed in place of a comma.
const SLIPS: [char; 4] = [' ', '.', ';', ':'];

fn not_a_number(field: &Field) -> Diagnostic {
    let text = excerpt(&field.text);
    let mended = field.text.replace(['O', 'o', 'О', 'о'], "0").replace(['l', 'I', '|'], "1");
    let compass = [["n", "north"], ["e", "east"], ["s", "south"], ["w", "west"]];
    let way =
        compass.iter().position(|words| words.iter().any(|word| word.eq_ignore_ascii_case(&text)));
    let hint = match (number(&mended), way) {
        (Some(0), _) => "That is the letter O. Did you mean zero, 0?".to_owned(),
        (Some(meant), _) => format!("That has a letter in place of a digit. Did you mean {meant}?"),
        (_, Some(way)) => format!("Directions are numbers. Write {way} for {}.", compass[way][1]),
        _ if is_several_numbers(field) => {
            format!("Is a comma missing? Try {}.", excerpt(&field.text.replace(SLIPS, ",")))
        }
        _ if text.is_empty() => "Is a number missing, or is there one comma too many?".to_owned(),
        _ => "Write a whole number, like 0, 3 or -2.".to_owned(),
    };
    let found = if text.is_empty() { "nothing".to_owned() } else { format!("\"{text}\"") };
    Diagnostic::error("bad-number", format!("I need a whole number here, but I found {found}."))
        .label(field.span.clone(), "not a number")
        .hint(hint)
}
