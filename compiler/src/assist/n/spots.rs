//! Divides a level into its fields, and says what each one is for.

use mapc_spec::Kind;

use crate::Span;
use crate::frontend::nreality::glossary::{self, Term};
use crate::frontend::nreality::grammar::is_given;
use crate::frontend::nreality::records::Record;
use crate::frontend::nreality::vocabulary::NINJA_NUMBER;
use crate::frontend::nreality::written::{
    self, AREAS, BACKGROUND, CATEGORY, CODE, CORNERS, Mod, OBJECT_MODS, OBJECTS, Object,
    PLAYER_MODS, SENDS, TILES, Use, separator,
};

/// One field, with the blanks around it. It may be empty.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub(super) text: &'a str,
    pub(super) role: Role<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Tiles,
    /// An object's code, with the object if the code is known.
    Code(Option<Object<'a>>),
    ModNumber,
    /// The name of a property under this mod number, with its meaning if it has one.
    ModName(u32, Option<Term>),
    AreaNumber {
        is_gate: bool,
    },
    Value(Subject, Term),
    Demo,
    /// A field that nothing reads.
    Ignored,
}

/// What a value is about.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Level,
    One(Kind),
    /// All objects of this mod number.
    Every(u32),
}

/// The field that the cursor is in or touches.
pub(super) fn at<'a>(record: &Record<'a>, at: usize) -> Option<Spot<'a>> {
    let mut found = None;
    each(record, &(at..at), |spot| found = found.or(Some(spot)));
    found
}

/// The trigger id that the cursor is in or touches.
pub(super) fn use_at<'u>(record: &Record, uses: &'u [Use<'u>], at: usize) -> Option<&'u Use<'u>> {
    uses.iter().find(|one| touches(record, one.text, &(at..at)))
}

fn touches(record: &Record, part: &str, within: &Span) -> bool {
    let span = record.span_of(part);
    span.start <= within.end && within.start <= span.end
}

/// Shows `visit` the fields that touch `within`, in order.
pub(super) fn each<'a>(record: &Record<'a>, within: &Span, mut visit: impl FnMut(Spot<'a>)) {
    let is_wanted = |part: &&str| touches(record, part, within);
    let mut emit = |text: &'a str, role| {
        if is_wanted(&text) {
            visit(Spot { text, role });
        }
    };
    let of_level = |row| Role::Value(Subject::Level, Term::Placed(row));
    if let Some(head) = record.head {
        let fields = [record.name, record.author, record.category].into_iter().zip(&glossary::HEAD);
        // A name may come from the line above, and a field that is left out has no place.
        let head = record.span_of(head);
        let fields = fields.filter(|(text, _)| head.contains(&record.span_of(text).start));
        fields.for_each(|(text, row)| emit(text, of_level(row)));
    }
    for (slot, list) in record.data.splitn(AREAS + 2, '|').enumerate() {
        for entry in list.split(separator(slot)).filter(is_wanted) {
            match slot {
                TILES => emit(entry, Role::Tiles),
                OBJECTS => object(entry, &mut emit),
                BACKGROUND..=CATEGORY => {
                    emit(entry, of_level(&glossary::TEXT_SLOTS[slot - BACKGROUND]))
                }
                PLAYER_MODS if entry.split(',').next().is_some_and(|first| first.contains('^')) => {
                    area(entry, &mut emit)
                }
                OBJECT_MODS | PLAYER_MODS => mod_entry(entry, slot, &mut emit),
                AREAS => area(entry, &mut emit),
                _ => emit(entry, Role::Ignored),
            }
        }
    }
    if let Some(demo) = record.demo {
        emit(demo, Role::Demo);
    }
}

/// Each field of an object or an area, with its group and its place in that.
fn fields(entry: &str) -> impl Iterator<Item = (usize, usize, &str)> {
    entry.split('^').enumerate().flat_map(|(group, fields)| {
        fields.split(',').enumerate().map(move |(index, text)| (group, index, text))
    })
}

fn object<'a>(entry: &'a str, emit: &mut impl FnMut(&'a str, Role<'a>)) {
    let object = Object::read(entry);
    for (group, index, text) in fields(entry) {
        let value = |object: Object| {
            Some(Role::Value(Subject::One(object.kind()), object.term(group, index)?))
        };
        emit(
            text,
            match (group, index) {
                (CODE, 0) => Role::Code(object),
                _ => object.and_then(value).unwrap_or(Role::Ignored),
            },
        );
    }
}

fn area<'a>(entry: &'a str, emit: &mut impl FnMut(&'a str, Role<'a>)) {
    let is_gate = written::is_gate(entry);
    let subject = Subject::One(if is_gate { Kind::Gate } else { Kind::Area });
    let value = |row| Role::Value(subject, Term::Placed(row));
    for (group, index, text) in fields(entry) {
        emit(
            text,
            match (group, index) {
                (CODE, 0) => Role::AreaNumber { is_gate },
                (CORNERS, 0) => value(&glossary::CORNERS),
                (SENDS, _) => glossary::SENDS.get(index).map_or(Role::Ignored, value),
                _ => Role::Ignored,
            },
        );
    }
}

fn mod_entry<'a>(entry: &'a str, slot: usize, emit: &mut impl FnMut(&'a str, Role<'a>)) {
    let read = Mod::read(entry, slot);
    let mut parts = entry.splitn(if slot == PLAYER_MODS { 2 } else { 3 }, ',');
    if slot == OBJECT_MODS {
        emit(parts.next().unwrap_or(entry), Role::ModNumber);
    }
    let (number, term) = (read.number, read.term().filter(|_| is_given(read.name)));
    let subject = |number| {
        if number == NINJA_NUMBER { Subject::One(Kind::Ninja) } else { Subject::Every(number) }
    };
    let name = number.map(|number| Role::ModName(number, term));
    let value = number.zip(term).map(|(number, term)| Role::Value(subject(number), term));
    for (text, role) in parts.zip([name, value]) {
        emit(text, role.unwrap_or(Role::Ignored));
    }
}
