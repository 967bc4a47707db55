//! What the field at the cursor means.

use mapc_media::counted;
use mapc_spec::{Kind, Owner};

use crate::assist::answers::Hover;
use crate::frontend::nreality::geometry::{CELL, ROWS};
use crate::frontend::nreality::glossary::{CODES, Notation, Term, code_of};
use crate::frontend::nreality::syntax::{Field, Record, Role, Side, Subject, grammar, squeeze};
use crate::frontend::nreality::vocabulary::{self, noun, number_name, number_of};

pub(super) fn at(record: &Record, at: usize) -> Option<Hover> {
    let &Field { text: field, role } = record.fields(&(at..at)).first()?;
    let kind = || Some(number_name(grammar::mod_number(&field)?)).filter(|name| !name.is_empty());
    let text = match role {
        Role::Tiles => return tile(record, at),
        Role::Code(owner) => code(owner?)?,
        Role::ModNumber => format!("mod number: every {}", kind()?),
        Role::AreaNumber(Kind::Gate) => format!(
            "gate: mod number\nEvery {} is active only while the ninja is in one of its gates.",
            kind()?
        ),
        Role::AreaNumber(_) => "area: number\nIt is ignored, as this area sends triggers.".into(),
        Role::ModName(number, term) => explain(Subject::Every(number), term?, ""),
        Role::Value(subject, term) if term.notation() == Notation::Ids => {
            explain(subject, term, "") + &wiring(record, at).unwrap_or_default()
        }
        Role::Value(subject, term) => explain(subject, term, &field),
        Role::Demo => demo(&field),
        Role::Ignored => return None,
    };
    Some(Hover { span: field.into(), text })
}

fn tile(record: &Record, at: usize) -> Option<Hover> {
    let mut tiles = record.tiles().enumerate();
    let (index, (symbol, tile)) = tiles.find(|(_, (_, tile))| tile.span().contains(&at))?;
    let [column, row] = [index / ROWS + 1, index % ROWS + 1];
    let [x, y] = [column, row].map(|cell| (cell as f64 + 0.5) * CELL);
    let name = vocabulary::tile_name(symbol);
    let text = format!("tile: {name}\nColumn {column}, row {row}, with its middle at {x},{y}.");
    Some(Hover { span: tile.span(), text })
}

fn code(owner: Owner) -> Option<String> {
    let number = number_of(owner).map(|number| format!(" Its mod number is {number}."));
    let (kind, number) = (owner.kind, number.unwrap_or_default());
    let names = CODES[code_of(kind)? as usize].field_names();
    Some(format!("{}\n{}\nIts values: {names}.{number}", noun(kind), vocabulary::summary(kind)))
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
    let uses = record.uses_of_id_at(at);
    let (channel, id) = &uses.first()?.id;
    let count = |side| uses.iter().filter(|one| one.side == side).count();
    let senders = counted(count(Side::Sender), "sender");
    let listeners = counted(count(Side::Listener), "listener");
    Some(format!("\nThe {} trigger {id} has {senders} and {listeners}.", channel.name()))
}

fn demo(text: &str) -> String {
    let frames = squeeze(text).split(':').next().and_then(|count| count.parse().ok());
    let Some(frames) = frames else { return "demo\nThis one cannot be read.".into() };
    let frames = counted(frames, "frame");
    format!("demo: {frames}\nThere are 40 to the second, and seven in each number.")
}
