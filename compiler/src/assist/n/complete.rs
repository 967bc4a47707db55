//! What may be typed at the cursor.

use std::collections::{BTreeMap, BTreeSet};

use super::spots::{Role, Spot};
use crate::assist::{Completion, Completions};
use crate::frontend::nreality::glossary::{CODES, Notation, Term};
use crate::frontend::nreality::grammar;
use crate::frontend::nreality::records::Record;
use crate::frontend::nreality::vocabulary::{self, FONTS, is_moddable, number_name, number_of};
use crate::frontend::nreality::written;

/// The base fields of a new object of each code, in the middle of the map.
const EXAMPLES: [&str; CODES.len()] = [
    "396,300",
    "396,300",
    "396,300,0,-1",
    "396,300",
    "396,300,1",
    "396,300",
    "396,300,2,0,0,0",
    "396,300,3",
    "396,300,1",
    "348,300,0,0,16,12,1,0,0",
    "396,300",
    "396,300,348,300",
    "396,300",
];

pub(super) fn at(record: &Record, spot: &Spot, at: usize) -> Option<Completions> {
    let field = record.span_of(spot.text);
    let (before, after) = spot.text.split_at_checked(at - field.start)?;
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let start = field.start + before.trim_end_matches(is_word).len();
    let span = start..field.end - after.trim_start_matches(is_word).len();

    let items = match spot.role {
        Role::Code(_) => objects(!record.reading[field.end..].starts_with('^')),
        Role::ModNumber | Role::AreaNumber { is_gate: true } => mod_numbers(record),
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
    let object = |(code, (name, fields)): (u32, &(&str, &'static [_]))| {
        let names = fields.iter().map(|row| Term::Placed(row).name());
        let choice = numbered(code, name, &Vec::from_iter(names).join(", "));
        let text = if is_new { format!("{code}^{}", EXAMPLES[code as usize]) } else { choice.text };
        Completion { text, ..choice }
    };
    (0..).zip(&CODES).map(object).collect()
}

/// Those of this level's own objects come first.
fn mod_numbers(record: &Record) -> Vec<Completion> {
    let owners =
        written::objects(record.data).flat_map(|(_, object)| [object.owner, object.kind().into()]);
    let present: BTreeSet<u32> = owners.filter_map(number_of).collect();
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
    for one in written::uses(record.data) {
        if record.span_of(one.text).start != typed {
            let key = (one.channel.name() != list.name(), one.id, one.channel);
            *found.entry(key).or_insert(false) |= one.is_sent;
        }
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
