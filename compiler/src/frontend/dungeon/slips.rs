//! The wording of what can be wrong with a record as a whole, or with where it stands.

use super::grammar::{Head, Letter};
use super::scan::{Record, line_end};
use crate::console::counted;
use crate::diagnostic::{Span, excerpt};
use crate::{Diagnostic, Source};

/// `1 part`, `6 parts`.
pub(super) fn parts(count: usize) -> String {
    counted(count, "part")
}

/// What a record is called, and its letter.
fn name(letter: Letter) -> (&'static str, char) {
    match letter {
        Letter::Location => ("starting place", 'l'),
        Letter::Backpack => ("backpack", 'i'),
        Letter::Items => ("list of items", 'u'),
        Letter::Doors => ("list of doors", 'd'),
        Letter::Riddle => ("riddle", 'r'),
        Letter::Message => ("message", 'm'),
        Letter::Words => ("list of command words", 'c'),
        Letter::Goal => ("goal", 'w'),
        Letter::Title => ("title", 't'),
        Letter::Description => ("description", 'p'),
        Letter::Obsolete => ("record", 'v'),
        Letter::End => ("end mark", 'e'),
    }
}

pub(super) fn no_records() -> Diagnostic {
    Diagnostic::error("no-records", "I found no dungeon in this file.").hint(
        "A dungeon is made of records. Try <l,0,0> to start in room 0,0, and <u,0,0,lamp> to put \
         a lamp there.",
    )
}

pub(super) fn near_miss(head: Head, span: Span, source: &Source) -> Diagnostic {
    let start = excerpt(&source.text()[span.clone()]);
    let comma_hint =
        "Put a comma after the letter and between all the parts, like <l,0,0> or <i,rope>.";
    let (diagnostic, hint) = match head {
        Head::NoComma => {
            let message = format!("A comma is missing after the letter in \"{start}\".");
            (Diagnostic::error("missing-comma", message), comma_hint)
        }
        Head::NoCommaBeforeWord => {
            let message =
                "This looks like a record, but it has no comma after its letter, so I skip it.";
            (Diagnostic::warning("missing-comma", message), comma_hint)
        }
        _ => (
            Diagnostic::warning(
                "unknown-record",
                format!("No record starts with \"{start}\", so I skip this."),
            ),
            "Use l for where you start, i for the backpack, u for items, d for doors, r for a \
             riddle or w for the goal.",
        ),
    };
    diagnostic.label(span, "").hint(hint)
}

pub(super) fn unclosed(record: &Record) -> Diagnostic {
    let message = format!("This {} is never closed.", name(record.letter).0);
    Diagnostic::error("unclosed", message)
        .label(record.head(), "it starts here")
        .hint(format!("Put a {} at its end.", record.closer))
}

pub(super) fn record_in_comment(record: &Record) -> Diagnostic {
    let message =
        format!("This {} still counts, even though it comes after a #.", name(record.letter).0);
    Diagnostic::warning("record-in-comment", message).label(record.head(), "").hint(
        "To switch it off, change its < and > into [ and ]. To keep it, move it to a line of its own.",
    )
}

pub(super) fn long_name(record: &Record, source: &Source) -> Diagnostic {
    let (name, letter) = name(record.letter);
    let head = excerpt(&source.text()[record.head()]);
    let message = format!("Only the first letter of \"{head}\" counts, so this is a {name}.");
    let hint = match record.letter {
        Letter::Backpack => {
            "Write <i, for the backpack, or <u, for items that lie in rooms.".to_owned()
        }
        _ => format!("If that is what you mean, just write <{letter}, here."),
    };
    Diagnostic::warning("long-name", message).label(record.head(), "").hint(hint)
}

pub(super) fn outside_record(record: &Record, stray: Span) -> Diagnostic {
    let message = format!("These parts are outside the {}, so I skip them.", name(record.letter).0);
    Diagnostic::warning("outside-record", message)
        .label(stray, "from here on")
        .hint(format!("Move them in front of the {}.", record.closer))
}

pub(super) fn after_end(unread: &Record, end: &Record, source: &Source) -> Diagnostic {
    let (line, name) = (source.line(end.span.start), name(unread.letter).0);
    Diagnostic::warning(
        "after-end",
        format!("I stop reading at line {line}, so this {name} does nothing."),
    )
    .label(unread.head(), "never read")
    .label(end.span.clone(), "I stop here")
    .hint(format!("Move it above line {line}."))
}

pub(super) fn too_few(record: &Record, message: impl Into<String>, hint: &str) -> Diagnostic {
    Diagnostic::error("field-count", message).label(record.head(), "in this record").hint(hint)
}

pub(super) fn too_many(record: &Record, message: String, hint: &str) -> Diagnostic {
    Diagnostic::warning("field-count", message).label(record.head(), "in this record").hint(hint)
}

pub(super) fn replaced(record: &Record, earlier: Span, source: &Source) -> Diagnostic {
    let (line, name) = (source.line(earlier.start), name(record.letter).0);
    let diagnostic = if matches!(record.letter, Letter::Items | Letter::Doors) {
        Diagnostic::warning(
            "replaced-record",
            format!("This {name} wipes out the one on line {line}."),
        )
        .hint("To keep both, join them into one.")
    } else {
        Diagnostic::note(
            "overridden",
            format!("This {name} counts, so the one on line {line} does nothing."),
        )
        .hint("Delete the one that you do not want.")
    };
    diagnostic.label(record.head(), "this one counts").label(earlier, "this one is forgotten")
}

pub(super) fn saved_game(game: &Span, is_marked: bool, source: &Source) -> Diagnostic {
    let (first, last) = (source.line(game.start), source.line(game.end - 1));
    let hint = match is_marked {
        true => {
            format!("To start again, type reset in the game, or delete lines {first} to {last}.")
        }
        false => {
            format!("To start again, delete the l, i and u records on lines {first} to {last}.")
        }
    };
    let message = "This file holds a saved game, which hides any changes that you make to the l, i, \
                   u and d records above it.";
    let first_line = game.start..line_end(source.text(), game.start).min(game.end);
    Diagnostic::note("saved-game", message)
        .label(first_line, "the saved game starts here")
        .hint(hint)
}
