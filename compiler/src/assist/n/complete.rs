//! What may be typed at the cursor.

use std::collections::{BTreeMap, BTreeSet};

use mapc_spec::Kind;

use crate::assist::answers::{Completion, Completions};
use crate::frontend::nreality::glossary::{CODES, Code, Notation, Term};
use crate::frontend::nreality::syntax::{Field, Record, Role, Side, grammar};
use crate::frontend::nreality::vocabulary::{self, FONTS, is_moddable, number_name};
use crate::frontend::nreality::write;

pub(super) fn at(record: &Record, at: usize) -> Option<Completions> {
    let &Field { text, role } = record.fields(&(at..at)).first()?;
    let (before, after) = text.split_at_checked(at - text.start)?;
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let start = text.start + before.trim_end_matches(is_word).len();
    let span = start..text.end() - after.trim_start_matches(is_word).len();

    let items = match role {
        Role::Code(_) => objects(!record.reading[text.end()..].starts_with('^')),
        Role::ModNumber | Role::AreaNumber(Kind::Gate) => mod_numbers(record),
        Role::ModName(number, _) => properties(number),
        Role::Value(_, term) if term.notation() == Notation::Ids => ids(record, term, start),
        Role::Value(_, term) => values(term),
        _ => Vec::new(),
    };
    (!items.is_empty()).then_some(Completions { span, items })
}

/// A choice that is found by its number or by its meaning, and inserts the number.
fn numbered(number: u32, meaning: &str, detail: &str) -> Completion {
    Completion {
        text: number.to_string(),
        ..Completion::new(format!("{number} {meaning}"), detail)
    }
}

fn objects(is_new: bool) -> Vec<Completion> {
    let object = |(number, code): (u32, &Code)| {
        let choice = numbered(number, code.name, &code.field_names());
        // A locked door shows what a door's fields are for.
        let kind = if code.kind == Kind::Door { Kind::LockedDoor } else { code.kind };
        let text = if is_new { write::new_object(kind.into(), false) } else { choice.text };
        Completion { text, ..choice }
    };
    (0..).zip(&CODES).map(object).collect()
}

/// Those of this level's own objects come first.
fn mod_numbers(record: &Record) -> Vec<Completion> {
    let present = record.mod_numbers();
    let absent = vocabulary::numbers().filter(|number| !present.contains(number));
    let here =
        present.iter().map(|&number| numbered(number, &number_name(number), "in this level"));
    here.chain(absent.map(|number| numbered(number, &number_name(number), "not in this level")))
        .collect()
}

fn properties(number: u32) -> Vec<Completion> {
    let mut seen = BTreeSet::new();
    let mut terms = Vec::new();
    for kind in vocabulary::owners(number).into_iter().map(|owner| owner.kind) {
        let properties = kind.properties().map(|(property, _)| property);
        let new =
            properties.filter(|&property| is_moddable(kind, property) && seen.insert(property));
        terms.extend(new.map(|property| Term::Property(kind, property)));
    }
    terms.sort_by_key(|term| term.name().starts_with('_'));
    let choice = |term: Term| {
        Completion::new(term.name(), format!("{} Default: {}.", term.help(), term.default()))
    };
    terms.into_iter().map(choice).collect()
}

/// The ids of the level but the one that starts at `typed`. Those of this list's channel come first.
fn ids(record: &Record, list: Term, typed: usize) -> Vec<Completion> {
    let mut found = BTreeMap::new();
    for one in record.id_uses().into_iter().filter(|one| one.text.start != typed) {
        let key = (one.id.0.name() != list.name(), one.id.1, one.id.0);
        *found.entry(key).or_insert(false) |= one.side == Side::Sender;
    }
    let mut seen = BTreeSet::new();
    let found = found.into_iter().filter(|((_, id, _), _)| seen.insert(id.clone()));
    let choices = found.map(|((_, id, channel), is_sent)| {
        let verb = if is_sent { "sent" } else { "listened for" };
        Completion::new(&*id, format!("{verb} as a {} trigger", channel.name()))
    });
    choices.collect()
}

fn values(term: Term) -> Vec<Completion> {
    let (label, default) = (term.label(), term.default());
    match term.notation() {
        Notation::Choice(choices) => {
            choices.iter().map(|&(value, meaning)| numbered(value, meaning, &label)).collect()
        }
        Notation::Flag => vec![numbered(0, "no", &label), numbered(1, "yes", &label)],
        Notation::Font => FONTS.iter().map(|&font| Completion::new(font, &label)).collect(),
        _ if grammar::number(&default).is_some() => {
            vec![Completion::new(default, format!("the default {label}"))]
        }
        _ => Vec::new(),
    }
}
