//! Help with dungeons.

pub(crate) mod explain;
pub(crate) mod records;

use std::collections::BTreeSet;

use mapc_spec::dungeon::{self as spec, Message, Names, Room, Verb, fold};

use super::{Colour, Coloured, Completion, Completions, Hover, Language, Symbol};
use crate::diagnostic::excerpt;
use crate::frontend::dungeon::grammar::{BRACKETS, Letter, is_comma, is_space};
use crate::frontend::dungeon::scan::Record;
use crate::{Source, Span};
use explain::{COMPASS, RECORDS};
use records::{Entry, Role, Values, entries, entries_of, is_list, records};

pub(super) struct Dungeon;

impl Language for Dungeon {
    /// To the compiler, `a[i, j]` or `<u, v>` in prose is a record. This asks for two signs of
    /// three: the usual brackets, a place at the start of a line, and the right kind of fields.
    fn is_level(&self, source: &Source) -> bool {
        let text = source.text();
        records(text).filter(|record| !record.is_bare).any(|record| {
            let before = text[..record.span.start].trim_end_matches(is_space);
            let (opens_line, is_usual) =
                (before.is_empty() || before.ends_with('\n'), record.closer == '>');
            let has_room = || entries(text, &record).iter().any(|entry| entry.room().is_some());
            let is_original = record.letter.is_original() && !record.has_long_name;
            (opens_line && is_usual && is_original) || ((opens_line || is_usual) && has_room())
        })
    }

    fn complete(&self, source: &Source, at: usize) -> Option<Completions> {
        let text = source.text();
        complete_letter(text, at).or_else(|| complete_field(text, at))
    }

    fn hover(&self, source: &Source, at: usize) -> Option<Hover> {
        let text = source.text();
        let record = record_at(text, at)?;
        if record.is_bare || at < record.body.start {
            let span = if record.is_bare { record.span } else { record.head() };
            return Some(Hover { span, text: explain::about_record(record.letter) });
        }
        let entry = entry_at(text, &record, at)?;
        let (role, field) = entry.fields.iter().find(|(_, field)| touches(&field.span, at))?;
        let lines =
            [Some(explain::about_field(entry.letter, *role)), explain::about_entry(text, &entry)];
        Some(Hover {
            span: field.span.clone(),
            text: Vec::from_iter(lines.into_iter().flatten()).join("\n"),
        })
    }

    /// All that is outside the records is a comment, with or without a `#`.
    fn colours(&self, source: &Source, _within: Span) -> Vec<Coloured> {
        let (text, mut colours, mut done) = (source.text(), Vec::new(), 0);
        let comment = |span: Span| {
            let start = span.end - text[span.clone()].trim_start().len();
            let span = start..start + text[span].trim().len();
            Coloured { span, colour: Colour::Comment }
        };
        let comment_in =
            |gap: Span| Some(comment(gap.start + text[gap.clone()].find('#')?..gap.end));
        for record in records(text).filter(|record| record.letter != Letter::Obsolete) {
            colours.push(comment(done..record.span.start));
            colours.push(Coloured { span: record.head(), colour: Colour::Keyword });
            done = record.body.start;
            for (role, field) in entries(text, &record).into_iter().flat_map(|entry| entry.fields) {
                if field.span.is_empty() {
                    continue;
                }
                colours.extend(comment_in(done..field.span.start));
                done = field.span.end;
                colours.push(Coloured { span: field.span, colour: colour_of(role) });
            }
            colours.extend(comment_in(done..record.body.end).filter(|_| is_list(record.letter)));
            done = record.span.end;
            colours.push(Coloured { span: record.body.end..done, colour: Colour::Keyword });
        }
        colours.push(comment(done..text.len()));
        colours
    }

    fn outline(&self, source: &Source) -> Vec<Symbol> {
        let symbol = |record: Record| {
            let name = explain::help_for(record.letter)?.name.into();
            let entries = entries(source.text(), &record);
            let detail = match entries.first() {
                _ if is_list(record.letter) => {
                    let is_given = |entry: &&Entry| !entry.fields[0].1.text.is_empty();
                    format!("{} listed", entries.iter().filter(is_given).count())
                }
                Some(entry) => (entry.side().map(explain::side_name))
                    .or(entry.room().map(|room| format!("room {room}")))
                    .unwrap_or_else(|| excerpt(&entry.fields[0].1.text)),
                None => String::new(),
            };
            Some(Symbol { name, detail, span: record.span })
        };
        records(source.text()).filter_map(symbol).collect()
    }

    /// From a name to that item and the riddles that want it, or from a number to the other
    /// entries about its side or its room.
    fn references(&self, source: &Source, at: usize) -> Vec<Span> {
        let text = source.text();
        let Some(entry) = record_at(text, at).and_then(|record| entry_at(text, &record, at)) else {
            return Vec::new();
        };
        if let Some((name, _)) = entry.name().filter(|(_, field)| touches(&field.span, at)) {
            let items = Items::of(text);
            let all = entries_of(text, |_| true);
            let same = all
                .iter()
                .filter_map(Entry::name)
                .filter(|(other, _)| items.are_same(&name, other));
            return same.map(|(_, field)| field.span.clone()).collect();
        }
        let is_on_number = entry.fields.iter().any(|(role, field)| {
            matches!(role, Role::X | Role::Y | Role::Direction | Role::Lock)
                && touches(&field.span, at)
        });
        let is_same_place = |other: &&Entry| match entry.side() {
            Some(side) => other.side() == Some(side),
            None => entry.room().is_some() && other.room() == entry.room(),
        };
        entries_of(text, |_| is_on_number).iter().filter(is_same_place).map(Entry::span).collect()
    }
}

/// A dungeon's items, each with the room that it lies in.
pub(crate) struct Items(Names<Option<Room>>);

impl Items {
    pub(crate) fn of(text: &str) -> Items {
        let entries = entries_of(text, |letter| matches!(letter, Letter::Backpack | Letter::Items));
        Items(
            entries
                .iter()
                .filter_map(|entry| Some((entry.name()?.0.into(), entry.room())))
                .collect(),
        )
    }

    /// Whether two names mean one item, by the rule of play: case matters only where it tells two
    /// items apart.
    pub(crate) fn are_same(&self, name: &str, other: &str) -> bool {
        let (these, those) = (self.0.find(name), self.0.find(other));
        match these.is_empty() {
            true => fold(name) == fold(other),
            false => these.start < those.end && those.start < these.end,
        }
    }
}

/// A cursor just after a field is still on it.
fn touches(span: &Span, at: usize) -> bool {
    (span.start..=span.end).contains(&at)
}

fn record_at(text: &str, at: usize) -> Option<Record> {
    let begun = records(text).take_while(|record| record.span.start <= at);
    begun.last().filter(|record| at <= record.span.end)
}

fn entry_at(text: &str, record: &Record, at: usize) -> Option<Entry> {
    entries(text, record).into_iter().find(|entry| touches(&entry.span(), at))
}

fn colour_of(role: Role) -> Colour {
    match role {
        Role::X | Role::Y => Colour::Number,
        Role::Direction | Role::Lock => Colour::Choice,
        Role::Item | Role::Key => Colour::Name,
        Role::MessageName | Role::Verb => Colour::Property,
        _ => Colour::Text,
    }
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
    let item = |help: &explain::RecordHelp| {
        let letter = help.form.split(',').next().unwrap_or_default();
        let ending = match help.letter {
            Letter::End => Some(closer).filter(|&closer| !after.starts_with(closer)),
            _ => Some(',').filter(|_| !after.starts_with(is_comma)),
        };
        let text = letter.chars().chain(ending).collect();
        Completion { text, ..Completion::new(letter, explain::about_record(help.letter)) }
    };
    Some(Completions {
        span: before.len()..text.len() - after.len(),
        items: RECORDS.iter().map(item).collect(),
    })
}

fn complete_field(text: &str, at: usize) -> Option<Completions> {
    let record = record_at(text, at).filter(|record| touches(&record.body, at))?;
    // A record that is not closed yet runs on into the lines below, which are not its fields.
    let line_end =
        text[at..record.body.end].find('\n').map_or(record.body.end, |length| at + length);
    let so_far = entries(text, &Record { body: record.body.start..line_end, ..record });
    let (entry, role, field) = so_far.iter().find_map(|entry| {
        let (role, field) = entry.fields.iter().find(|(_, field)| at <= field.span.end)?;
        Some((entry, *role, field))
    })?;
    let span = if field.text.is_empty() { at..at } else { field.span.clone() };
    let numbered = |names: &[&str]| {
        let choice = |(number, name): (usize, &&str)| Completion {
            text: number.to_string(),
            ..Completion::new(format!("{number} {name}"), explain::about_field(entry.letter, role))
        };
        names.iter().enumerate().map(choice).collect()
    };
    let is_language =
        || entry.field(Role::MessageName).is_some_and(|name| fold(&name.text) == "language");
    let items: Vec<Completion> = match role {
        Role::Direction => numbered(&COMPASS),
        Role::Lock => numbered(&["open", "locked"]),
        Role::Key => {
            let item = |(name, room): (&std::sync::Arc<str>, &Option<Room>)| {
                Completion::new(&**name, explain::whereabouts(*room))
            };
            let mut items: Vec<_> = Items::of(text).0.iter().map(item).collect();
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
        Role::Text if is_language() => {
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
    let all = entries_of(text, |_| true);
    let names = |role| {
        let having = all.iter().filter(move |entry| entry.field(role).is_some());
        having.filter_map(Entry::name).filter(|(_, field)| field.span.start != typed.start)
    };
    let mut known: BTreeSet<String> = names(Role::Item).map(|(name, _)| fold(&name)).collect();
    let missing = names(Role::Key).filter(|(name, _)| known.insert(fold(name)));
    missing.map(|(name, _)| Completion::new(name, "needed, but not placed yet")).collect()
}
