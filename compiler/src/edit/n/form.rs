//! The named fields of a level, an object or an area, and where in the text each one is.

use mapc_spec::{Kind, Owner, Property};

use super::things::Id;
use super::tools::capitalised;
use crate::edit::{Choice, Field, Input, Section};
use crate::frontend::nreality::escapes;
use crate::frontend::nreality::glossary::{self, Notation, Term};
use crate::frontend::nreality::grammar::{self, parts, squeeze, trim, unwrap_lines};
use crate::frontend::nreality::records::Record;
use crate::frontend::nreality::vocabulary::{
    self, FONTS, NINJA_NUMBER, has_special, is_door, is_moddable, noun, number_of, takes_path,
};
use crate::frontend::nreality::written::{
    self, BACKGROUND, BASE, CATEGORY, CODE, CORNERS, LISTENER, Mod, OBJECT_MODS, OWN, Object, PATH,
    PLAYER_MODS, SENDS, is_gate,
};

/// In a form, a line of just this divides the texts of a text drone.
pub(super) const NEXT_TEXT: &str = "\n---\n";

/// Where a field's value is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Home {
    /// The name, the author or the type.
    Head(usize),
    /// A slot that holds one text.
    Slot(usize),
    /// A group of the thing, and a place in it.
    Field(usize, usize),
    /// The mods of a number.
    Mod(u32, Property),
    /// The x, the y or the address of that number's icon.
    Icon(u32, usize),
}

/// A field, with what it takes to set it.
pub(super) struct Row {
    pub(super) home: Home,
    pub(super) term: Term,
    pub(super) field: Field,
}

pub(super) struct Part {
    title: String,
    is_open: bool,
    pub(super) rows: Vec<Row>,
}

impl Part {
    /// It is open if any of its fields is set.
    fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Part {
        let rows = Vec::from_iter(rows);
        let is_open = rows.iter().any(|row| !row.field.value.is_empty());
        Part { title: title.into(), is_open, rows }
    }

    pub(super) fn into_section(self) -> Section {
        let fields = self.rows.into_iter().map(|row| row.field).collect();
        Section { title: self.title, is_open: self.is_open, fields }
    }
}

pub(super) fn sections(record: &Record, thing: Option<Id>) -> Vec<Part> {
    let mut parts = match thing.map(|id| (id.object(record), id)) {
        None => level(record),
        Some((Some(object), _)) => self::object(record, &object),
        Some((None, id)) if id.slot == written::AREAS => area(id.text(record).unwrap_or_default()),
        Some(_) => Vec::new(),
    };
    parts.retain(|part| !part.rows.is_empty());
    parts
}

fn level(record: &Record) -> Vec<Part> {
    let slot = |slot| written::entries(record.data, slot).next();
    let head =
        |index: usize, text| row("", Home::Head(index), Term::Placed(&glossary::HEAD[index]), text);
    // The category slot, where it is used, hides the record's type.
    let category = match slot(CATEGORY) {
        Some(text) => Row { home: Home::Slot(CATEGORY), ..head(2, text) },
        None => head(2, record.category),
    };
    let image = |index: usize| {
        let (term, text) = (Term::Placed(&glossary::TEXT_SLOTS[index]), slot(BACKGROUND + index));
        row("", Home::Slot(BACKGROUND + index), term, text.unwrap_or_default())
    };
    let rows = [head(0, record.name), head(1, record.author), category, image(0), image(1)];
    let own = Part { is_open: true, ..Part::new("Level", rows) };
    [own].into_iter().chain(mods(record, Kind::Ninja.into())).collect()
}

fn object(record: &Record, object: &Object) -> Vec<Part> {
    let kind = object.kind();
    let rows = |prefix: &'static str, group: usize| {
        (0..).map_while(move |index| {
            let (term, text) = (object.term(group, index)?, object.field(group, index));
            Some(row(prefix, Home::Field(group, index), term, text))
        })
    };
    let base = rows("", BASE).take(if kind == Kind::Guard { 2 } else { usize::MAX });
    let (own, sends) = if is_door(kind) { (0, usize::MAX) } else { (usize::MAX, 0) };
    let hears = rows("hears ", LISTENER).take(if has_special(kind) { usize::MAX } else { 3 });
    let parts = [
        Part::new(capitalised(&noun(kind)), base.chain(rows("own ", OWN).take(own))),
        Part::new("Path", rows("path ", PATH).filter(|_| takes_path(kind))),
        Part::new("Triggers", rows("sends ", OWN).take(sends).chain(hears)),
    ];
    parts.into_iter().chain(mods(record, object.owner)).collect()
}

fn area(text: &str) -> Vec<Part> {
    let field = |prefix, group, index, meaning| {
        row(
            prefix,
            Home::Field(group, index),
            Term::Placed(meaning),
            written::field(text, group, index),
        )
    };
    let mut gated = field("", CODE, 0, &glossary::GATED);
    let kinds =
        vocabulary::numbers().map(|number| (number.to_string(), vocabulary::number_name(number)));
    gated.field.input = choice(kinds, &gated.field.value);
    let own = [Some(field("", CORNERS, 0, &glossary::CORNERS)), is_gate(text).then_some(gated)];
    let sends =
        glossary::SENDS.iter().enumerate().map(|(index, row)| field("sends ", SENDS, index, row));
    let title = if is_gate(text) { "Gate" } else { "Area" };
    vec![Part::new(title, own.into_iter().flatten()), Part::new("Triggers", sends)]
}

/// The entries that set a property for a number, the one that wins last.
pub(super) fn mod_entries<'a>(
    record: &Record<'a>,
    number: u32,
    property: Property,
) -> Vec<(Id, Mod<'a>)> {
    let entries = [OBJECT_MODS, PLAYER_MODS].into_iter().flat_map(|slot| {
        let entries = written::entries(record.data, slot).enumerate();
        entries.map(move |(index, entry)| (Id { slot, index }, Mod::read(entry, slot)))
    });
    let is_wanted = |entry: &Mod| {
        entry.number == Some(number)
            && matches!(entry.term(), Some(Term::Property(_, own)) if own == property)
    };
    entries.filter(|(_, entry)| is_wanted(entry)).collect()
}

/// What can be set for all of a kind: how it plays, and how it looks.
fn mods(record: &Record, owner: Owner) -> Vec<Part> {
    let Some(number) = number_of(owner) else { return Vec::new() };
    let (kind, mut plays, mut looks) = (owner.kind, Vec::new(), Vec::new());
    for (property, _) in kind.properties().filter(|&(property, _)| is_moddable(kind, property)) {
        let text = mod_entries(record, number, property).pop().map_or("", |(_, entry)| entry.value);
        let rows = if property.name().starts_with('_') { &mut looks } else { &mut plays };
        if property == Property::Icon {
            let [x, y, address] = parts(text, '^');
            let part = |index: usize, text| {
                row("mod ", Home::Icon(number, index), Term::Placed(&glossary::ICON[index]), text)
            };
            rows.extend([part(2, address), part(0, x), part(1, y)]);
        } else {
            rows.push(row(
                "mod ",
                Home::Mod(number, property),
                Term::Property(kind, property),
                text,
            ));
        }
    }
    let name = vocabulary::number_name(number);
    match number {
        NINJA_NUMBER => {
            vec![Part::new("Player mods", plays), Part::new("Looks of the ninja", looks)]
        }
        _ => vec![
            Part::new(format!("Every {name}"), plays),
            Part::new(format!("Looks of every {name}"), looks),
        ],
    }
}

fn row(prefix: &str, home: Home, term: Term, text: &str) -> Row {
    let value = typed(term.notation(), trim(text));
    let input = match term.notation() {
        Notation::Number => Input::Number,
        Notation::Flag => Input::Flag,
        Notation::Choice(choices) => choice(
            choices.iter().map(|(value, label)| (value.to_string(), label.to_string())),
            &value,
        ),
        Notation::Font => {
            choice(FONTS.iter().map(|font| (font.to_string(), font[1..].into())), &value)
        }
        Notation::Colour => Input::Colour,
        Notation::Texts => Input::Lines,
        Notation::Address => Input::Image,
        _ => Input::Text,
    };
    let mut help = term.help();
    if term.notation() == Notation::Texts {
        help += &format!(" A line of `{}` starts the next.", NEXT_TEXT.trim());
    }
    let (id, label) = (format!("{prefix}{}", term.name()), capitalised(&term.label()));
    Row { home, term, field: Field { id, label, input, value, default: term.default(), help } }
}

/// A list that also has the present value, should that be none of the usual ones.
fn choice(usual: impl Iterator<Item = (String, String)>, present: &str) -> Input {
    let mut choices =
        Vec::from_iter(usual.map(|(value, label)| Choice { value, label: capitalised(&label) }));
    if !present.is_empty() && choices.iter().all(|choice| choice.value != present) {
        choices.push(Choice { value: present.into(), label: present.into() });
    }
    Input::Choice { choices }
}

/// A value as a person would type it.
fn typed(notation: Notation, text: &str) -> String {
    let decoded = |text| escapes::decode(&unwrap_lines(text)).0;
    match notation {
        Notation::Texts => Vec::from_iter(text.split(':').map(decoded)).join(NEXT_TEXT),
        Notation::Address if !text.contains('/') => decoded(text),
        Notation::Address | Notation::Text | Notation::Font => unwrap_lines(text).into(),
        Notation::Flag => grammar::number_or_truth(text)
            .map(|flag| u8::from(flag != 0.0).to_string())
            .unwrap_or_default(),
        Notation::Colour => {
            grammar::colour(text).map(|rgb| format!("{rgb:06x}")).unwrap_or_default()
        }
        _ => squeeze(text).into(),
    }
}
