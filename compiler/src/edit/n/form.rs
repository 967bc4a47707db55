//! The named fields of a level, an object or an area, and where in the text each one is.

use mapc_spec::{Kind, Owner, Property};

use crate::diagnostic::capitalised;
use crate::edit::design::{Choice, Field, Input, Section};
use crate::frontend::nreality::glossary::{self, Notation, Term};
use crate::frontend::nreality::syntax::{
    EntryId, Group, Mod, Object, Record, Side, Slot, Text, escapes, grammar, squeeze, unwrap_lines,
};
use crate::frontend::nreality::vocabulary::{
    self, FONTS, NINJA_NUMBER, has_special, is_moddable, noun, number_of, takes_path,
};
use crate::frontend::nreality::write;

/// In a form, a line of just this divides the texts of a text drone.
pub(super) const NEXT_TEXT: &str = "\n---\n";

/// Where a field's value is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Home {
    /// The name, the author or the type.
    Head(usize),
    /// A slot that holds one text.
    Slot(Slot),
    /// A group of the thing, and a place in it.
    Field(Group, usize),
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

pub(super) fn sections(record: &Record, thing: Option<EntryId>) -> Vec<Part> {
    let mut parts = match thing {
        None => level(record),
        Some(id) => record.object(id).map(|it| object(record, &it)).unwrap_or_default(),
    };
    parts.retain(|part| !part.rows.is_empty());
    parts
}

fn level(record: &Record) -> Vec<Part> {
    let head = |index| {
        row("", Home::Head(index), Term::Placed(&glossary::HEAD[index]), record.title[index])
    };
    let slot = |slot, meaning| row("", Home::Slot(slot), Term::Placed(meaning), record.slot(slot));
    // The category slot, where it is used, hides the record's type.
    let has_category = record.entries(Slot::Category).next().is_some();
    let rows = [
        head(0),
        head(1),
        if has_category { slot(Slot::Category, &glossary::HEAD[2]) } else { head(2) },
        slot(Slot::Background, &glossary::BACKGROUND),
        slot(Slot::Foreground, &glossary::FOREGROUND),
    ];
    let own = Part { is_open: true, ..Part::new("Level", rows) };
    [own].into_iter().chain(mods(record, Kind::Ninja.into())).collect()
}

/// The form of an object or an area.
fn object(record: &Record, object: &Object) -> Vec<Part> {
    let (kind, sends) = (object.kind, object.can_be(Side::Sender));
    let field = |prefix, group, index, term| {
        row(prefix, Home::Field(group, index), term, object.field(group, index))
    };
    let rows = |prefix, group| {
        object.terms(group).map(move |(index, term)| field(prefix, group, index, term))
    };
    let base = rows("", Group::Base).take(if kind == Kind::Guard { 2 } else { usize::MAX });
    let gated = (kind == Kind::Gate).then(|| {
        let mut row = field("", Group::Code, 0, Term::Placed(&glossary::GATED));
        let kinds = vocabulary::numbers().map(|it| (it.to_string(), vocabulary::number_name(it)));
        row.field.input = choice(kinds, &row.field.value);
        row
    });
    let own = rows("own ", Group::Own).filter(|_| !sends).chain(gated);
    let hears =
        rows("hears ", Group::Listener).take(if has_special(kind) { usize::MAX } else { 3 });
    let parts = [
        Part::new(capitalised(&noun(kind)), base.chain(own)),
        Part::new("Path", rows("path ", Group::Path).filter(|_| takes_path(kind))),
        Part::new("Triggers", rows("sends ", Group::Own).filter(|_| sends).chain(hears)),
    ];
    parts.into_iter().chain(mods(record, object.owner())).collect()
}

/// The entries that set a property for a number, the one that wins last.
pub(super) fn mod_entries<'a>(
    record: &Record<'a>,
    number: u32,
    property: Property,
) -> Vec<(EntryId, Mod<'a>)> {
    record.mods().filter(|(_, entry)| entry.sets(number, property)).collect()
}

/// Which of some mods gives an object a property, unless the object gives its own.
pub(super) fn inherited<'m, 'a>(
    mods: &'m [Mod<'a>],
    owner: Owner,
    property: Property,
) -> Option<&'m Mod<'a>> {
    vocabulary::numbers_of(owner)
        .find_map(|number| mods.iter().rfind(|it| it.sets(number, property)))
}

pub(super) fn mod_value<'a>(
    record: &Record<'a>,
    number: u32,
    property: Property,
) -> Option<Text<'a>> {
    Some(mod_entries(record, number, property).pop()?.1.value.trim())
}

/// What can be set for all of a kind: how it plays, and how it looks.
fn mods(record: &Record, owner: Owner) -> Vec<Part> {
    let Some(number) = number_of(owner) else { return Vec::new() };
    let (kind, mut plays, mut looks) = (owner.kind, Vec::new(), Vec::new());
    for (property, _) in kind.properties().filter(|&(property, _)| is_moddable(kind, property)) {
        let text = mod_value(record, number, property).unwrap_or_default();
        let rows = if property.name().starts_with('_') { &mut looks } else { &mut plays };
        if property == Property::Icon {
            rows.extend([2, 0, 1].map(|index| {
                let term = Term::Placed(&glossary::ICON[index]);
                row("mod ", Home::Icon(number, index), term, text.parts::<3>('^')[index])
            }));
        } else {
            let term = Term::Property(kind, property);
            rows.push(row("mod ", Home::Mod(number, property), term, text));
        }
    }
    let name = vocabulary::number_name(number);
    let titles = match number {
        NINJA_NUMBER => ["Player mods".into(), "Looks of the ninja".into()],
        _ => [format!("Every {name}"), format!("Looks of every {name}")],
    };
    titles.into_iter().zip([plays, looks]).map(|(title, rows)| Part::new(title, rows)).collect()
}

fn row(prefix: &str, home: Home, term: Term, text: Text) -> Row {
    let value = typed(term.notation(), &text.trim());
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
    let written =
        |it: Option<f64>| it.map_or(String::new(), |it| write::value(notation, &it.into()));
    match notation {
        Notation::Texts => Vec::from_iter(text.split(':').map(decoded)).join(NEXT_TEXT),
        Notation::Address if !text.contains('/') => decoded(text),
        Notation::Address | Notation::Text | Notation::Font => unwrap_lines(text).into(),
        Notation::Flag => written(grammar::number_or_truth(text).map(|it| (it != 0.0).into())),
        Notation::Colour => written(grammar::colour(text).map(f64::from)),
        _ => squeeze(text).into(),
    }
}
