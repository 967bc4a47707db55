//! Help with dungeons.

pub(crate) mod explain;
mod uses;

use std::collections::BTreeSet;

use mapc_spec::dungeon::{self as spec, Message, Room, Verb, fold};

use super::answers::{Colour, Coloured, Completion, Completions, Hover, Symbol};
use super::language::Language;
use crate::diagnostic::{Span, excerpt};
use crate::frontend::dungeon::syntax::chars::{BRACKETS, blank_line_start, is_comma, line_end};
use crate::frontend::dungeon::syntax::{
    Entry, Field, Form, Letter, Node, Record, Role, nodes, records,
};
use explain::{COMPASS, RECORDS};

pub(super) struct Dungeon;

impl Language for Dungeon {
    /// To the compiler, `a[i, j]` or `<u, v>` in prose is a record. This asks for two signs of
    /// three: the usual brackets, a place at the start of a line, and the right kind of fields.
    fn is_level(&self, text: &str) -> bool {
        records(text).filter(|record| record.form != Form::Bare).any(|record| {
            let opens_line = blank_line_start(text, record.span.start).is_some();
            let is_usual = record.closer == '>';
            let has_room = || record.entries().any(|entry| entry.room().is_some());
            let is_original = record.letter.is_original() && record.form == Form::Short;
            (opens_line && is_usual && is_original) || ((opens_line || is_usual) && has_room())
        })
    }

    fn complete(&self, text: &str, at: usize) -> Option<Completions> {
        complete_letter(text, at).or_else(|| complete_field(text, at))
    }

    fn hover(&self, text: &str, at: usize) -> Option<Hover> {
        let record = record_at(text, at)?;
        if record.form == Form::Bare || at < record.body.start {
            let span = if record.form == Form::Bare { record.span } else { record.head() };
            return Some(Hover { span, text: explain::about_record(record.letter) });
        }
        let (Field { role, span, .. }, entry) = field_at(&record, at)?;
        let mut about = explain::about_field(record.letter, role);
        about.extend(explain::about_entry(text, &entry).map(|more| format!("\n{more}")));
        Some(Hover { span, text: about })
    }

    /// All that is outside the records is a comment, with or without a `#`.
    fn colours(&self, text: &str, _within: Span) -> Vec<Coloured> {
        let (mut colours, mut has_ended) = (Vec::new(), false);
        let comment = |span: Span| {
            let start = span.end - text[span.clone()].trim_start().len();
            Coloured { span: start..start + text[span].trim().len(), colour: Colour::Comment }
        };
        for node in nodes(text) {
            match node {
                Node::Record(record) if !has_ended && record.letter != Letter::Obsolete => {
                    let keyword = |span| Coloured { span, colour: Colour::Keyword };
                    colours.push(keyword(record.head()));
                    colours.extend(
                        record.fields().map(colour_of).chain(record.comments().map(comment)),
                    );
                    colours.push(keyword(record.body.end..record.span.end));
                    has_ended = record.letter == Letter::End;
                }
                _ => colours.push(comment(node.span())),
            }
        }
        // A comment in a list goes among its fields, unless it is in the middle of one.
        colours.sort_by_key(|coloured| coloured.span.start);
        colours.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        colours
    }

    fn outline(&self, text: &str) -> Vec<Symbol> {
        let symbol = |record: Record| {
            let name = explain::record_name(record.letter)?.into();
            let about = |entry: Entry| {
                (entry.side().map(explain::side_name))
                    .or(entry.room().map(|room| format!("room {room}")))
                    .unwrap_or_else(|| excerpt(&entry.fields[0].text))
            };
            let detail = match record.letter.is_list() {
                true => format!("{} listed", record.entries().count()),
                false => record.entries().map(about).collect(),
            };
            Some(Symbol { name, detail, span: record.span })
        };
        records(text).filter_map(symbol).collect()
    }

    fn references(&self, text: &str, at: usize) -> Vec<Span> {
        let found = record_at(text, at).and_then(|record| field_at(&record, at));
        found.map(|(field, entry)| uses::references(text, &entry, field.role)).unwrap_or_default()
    }
}

/// A cursor just after a field is still on it.
fn touches(span: &Span, at: usize) -> bool {
    (span.start..=span.end).contains(&at)
}

fn record_at(text: &str, at: usize) -> Option<Record<'_>> {
    let begun = records(text).take_while(|record| record.span.start <= at);
    begun.last().filter(|record| at <= record.span.end)
}

fn field_at<'a>(record: &Record<'a>, at: usize) -> Option<(Field<'a>, Entry<'a>)> {
    let entry = record.entries().find(|entry| touches(&entry.span(), at))?;
    Some((entry.fields.iter().find(|field| touches(&field.span, at))?.clone(), entry))
}

fn colour_of(Field { role, span, .. }: Field) -> Coloured {
    let colour = match role {
        Role::X | Role::Y => Colour::Number,
        Role::Direction | Role::Lock => Colour::Choice,
        Role::Item | Role::Key => Colour::Name,
        Role::MessageName | Role::Verb => Colour::Property,
        Role::Spare => Colour::Comment,
        _ => Colour::Text,
    };
    Coloured { span, colour }
}

/// Offers the records after an opening bracket.
fn complete_letter(text: &str, at: usize) -> Option<Completions> {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let before = text[..at].trim_end_matches(is_letter);
    let after = text[at..].trim_start_matches(is_letter);
    let &(opener, closer) = BRACKETS.iter().find(|(opener, _)| before.ends_with(*opener))?;
    let bracket = before.len() - opener.len_utf8();
    if record_at(text, bracket)
        .is_some_and(|record| record.is_closed && record.body.contains(&bracket))
    {
        return None;
    }
    let item = |(letter, ..): (Letter, _, _, _)| {
        let ending = match letter {
            Letter::End => Some(closer).filter(|&closer| !after.starts_with(closer)),
            _ => Some(',').filter(|_| !after.starts_with(is_comma)),
        };
        let text = letter.symbol().chars().chain(ending).collect();
        Completion { text, ..Completion::new(letter.symbol(), explain::about_record(letter)) }
    };
    Some(Completions {
        span: before.len()..text.len() - after.len(),
        items: RECORDS.map(item).into(),
    })
}

fn complete_field(text: &str, at: usize) -> Option<Completions> {
    let record = record_at(text, at).filter(|record| touches(&record.body, at))?;
    // A record that is not closed yet runs on into the lines below, which are not its fields.
    let body = record.body.start..line_end(&text[..record.body.end], at);
    let record = Record { body, ..record };
    let field = record.fields().find(|field| at <= field.span.end)?;
    let span = if field.text.is_empty() { at..at } else { field.span.clone() };
    let numbered = |names: &[&str]| {
        let choice = |(number, name): (usize, &&str)| Completion {
            text: number.to_string(),
            ..Completion::new(
                format!("{number} {name}"),
                explain::about_field(record.letter, field.role),
            )
        };
        names.iter().enumerate().map(choice).collect()
    };
    let items: Vec<Completion> = match field.role {
        Role::Direction => numbered(&COMPASS),
        Role::Lock => numbered(&["open", "locked"]),
        Role::Key => {
            let item = |(name, room): (&std::sync::Arc<str>, &Option<Room>)| {
                Completion::new(&**name, explain::whereabouts(*room))
            };
            let mut items: Vec<_> = uses::items(text).iter().map(item).collect();
            items.dedup_by(|a, b| a.label == b.label);
            items
        }
        Role::Item => missing_items(text, &span),
        Role::MessageName => {
            let message = |message: &Message| {
                Completion::new(message.name(), message.text(spec::Language::English))
            };
            let language = Completion::new("language", "the language that the game speaks");
            std::iter::once(language).chain(Message::ALL.iter().map(message)).collect()
        }
        Role::Text if record.entries().any(|entry| entry.picks_language()) => {
            let language = |language: &spec::Language| {
                Completion::new(language.code(), format!("{language:?}"))
            };
            spec::Language::ALL.iter().map(language).collect()
        }
        Role::Verb => {
            let verb =
                |&verb: &Verb| Some(Completion::new(verb.letter()?, explain::about_verb(verb)));
            Verb::ALL.iter().filter_map(verb).collect()
        }
        _ => return None,
    };
    let is_usable = touches(&span, at) && !text[span.clone()].contains('\n') && !items.is_empty();
    is_usable.then_some(Completions { span, items })
}

/// The keys that riddles and the goal ask for, and that no item but the one at `typed` supplies.
fn missing_items(text: &str, typed: &Span) -> Vec<Completion> {
    let others = uses::names(text).filter(|(.., span)| span.start != typed.start);
    let (items, keys): (Vec<_>, Vec<_>) = others.partition(|&(_, role, _)| role == Role::Item);
    let mut known: BTreeSet<String> = items.iter().map(|(name, ..)| fold(name)).collect();
    let missing = keys.into_iter().filter(|(name, ..)| known.insert(fold(name)));
    missing.map(|(name, ..)| Completion::new(name, "needed, but not placed yet")).collect()
}
