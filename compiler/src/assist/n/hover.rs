//! What the field at the cursor means.

use mapc_media::counted;

use super::spots::{self, Role, Spot, Subject};
use crate::assist::Hover;
use crate::frontend::nreality::glossary::{CODES, Notation, Term};
use crate::frontend::nreality::grammar::{self, squeeze, trim};
use crate::frontend::nreality::records::Record;
use crate::frontend::nreality::vocabulary::{self, CELL, ROWS, noun, number_name, number_of};
use crate::frontend::nreality::written::{self, Object};

pub(super) fn at(record: &Record, spot: &Spot, at: usize) -> Option<Hover> {
    let text = match spot.role {
        Role::Tiles => return tile(record, at),
        Role::Code(object) => code(&object?),
        Role::ModNumber => format!("mod number: every {}", kind_of_number(spot.text)?),
        Role::AreaNumber { is_gate: true } => format!(
            "gate: mod number\nEvery {} is active only while the ninja is in one of its gates.",
            kind_of_number(spot.text)?
        ),
        Role::AreaNumber { .. } => {
            "area: number\nIt is ignored, as this area sends triggers.".into()
        }
        Role::ModName(number, term) => explain(Subject::Every(number), term?, ""),
        Role::Value(subject, term) if term.notation() == Notation::Ids => {
            explain(subject, term, "") + &wiring(record, at).unwrap_or_default()
        }
        Role::Value(subject, term) => explain(subject, term, spot.text),
        Role::Demo => demo(spot.text),
        Role::Ignored => return None,
    };
    Some(Hover { span: record.span_of(trim(spot.text)), text })
}

fn tile(record: &Record, at: usize) -> Option<Hover> {
    let mut tiles = written::tiles(record.data).enumerate();
    let (index, tile) = tiles.find(|(_, tile)| record.span_of(tile).contains(&at))?;
    let [column, row] = [index / ROWS + 1, index % ROWS + 1];
    let [x, y] = [column, row].map(|cell| (cell as f64 + 0.5) * CELL);
    let name = vocabulary::tile_name(tile.chars().next()?);
    let text = format!("tile: {name}\nColumn {column}, row {row}, with its middle at {x},{y}.");
    Some(Hover { span: record.span_of(tile), text })
}

fn code(object: &Object) -> String {
    let names = Vec::from_iter(CODES[object.code].1.iter().map(|row| row.name)).join(", ");
    let number = number_of(object.owner).map(|number| format!(" Its mod number is {number}."));
    let (kind, number) = (object.kind(), number.unwrap_or_default());
    format!("{}\n{}\nIts values: {names}.{number}", noun(kind), vocabulary::summary(kind))
}

fn kind_of_number(field: &str) -> Option<String> {
    Some(number_name(written::mod_number(field)?)).filter(|name| !name.is_empty())
}

fn explain(subject: Subject, term: Term, value: &str) -> String {
    let subject = match subject {
        Subject::Level => "level".into(),
        Subject::One(kind) => noun(kind),
        Subject::Every(number) => format!("every {}", number_name(number)),
    };
    let (label, name) = (term.label(), term.name());
    let name = match term {
        Term::Property(..) if name != label => format!(" ({name})"),
        _ => String::new(),
    };
    let here = grammar::number(value).and_then(|number| Some((number, term.choice(number)?)));
    let choices = match (here, term.notation()) {
        (Some((number, meaning)), _) => format!("{number}: {meaning}."),
        (None, Notation::Choice(choices)) => {
            Vec::from_iter(choices.iter().map(|(value, meaning)| format!("{value}: {meaning}")))
                .join("; ")
                + "."
        }
        _ => String::new(),
    };
    let default = Some(term.default()).filter(|default| !default.is_empty());
    let default = default.map(|default| format!("Default: {default}.")).unwrap_or_default();
    let lines = [format!("{subject}: {label}{name}"), choices, term.help(), default];
    Vec::from_iter(lines.into_iter().filter(|line| !line.is_empty())).join("\n")
}

/// A line on who else has the trigger id at the cursor.
fn wiring(record: &Record, at: usize) -> Option<String> {
    let uses = written::uses(record.data);
    let here = spots::use_at(record, &uses, at)?;
    let same = || uses.iter().filter(|one| (one.channel, &one.id) == (here.channel, &here.id));
    let senders = same().filter(|one| one.is_sent).count();
    let (senders, listeners) =
        (counted(senders, "sender"), counted(same().count() - senders, "listener"));
    Some(format!(
        "\nThe {} trigger {} has {senders} and {listeners}.",
        here.channel.name(),
        here.id
    ))
}

fn demo(text: &str) -> String {
    let frames = squeeze(text).split(':').next().and_then(|count| count.parse().ok());
    match frames {
        Some(frames) => format!(
            "demo: {}\nThere are 40 to the second, and seven in each number.",
            counted(frames, "frame")
        ),
        None => "demo\nThis one cannot be read.".into(),
    }
}
