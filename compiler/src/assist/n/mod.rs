//! Help with N levels. Each answer finds the levels, which is quick, and reads only the entries
//! that it is asked about.

mod complete;
mod hover;
mod spots;

use mapc_media::counted;

use super::answers::{Colour, Coloured, Completions, Hover, Symbol};
use super::language::Language;
use crate::frontend::nreality::glossary::Notation;
use crate::frontend::nreality::grammar::{is_blank, is_given, trim, unwrap_lines};
use crate::frontend::nreality::records::{Finder, Found, Record, is_tile, offset};
use crate::frontend::nreality::written::{self, OBJECTS};
use crate::{Source, Span};
use spots::{Role, Spot};

pub(super) struct N;

impl Language for N {
    fn is_level(&self, source: &Source) -> bool {
        let is_level = |found| match found {
            Found::Level(_) | Found::OtherGame { .. } => true,
            Found::Broken { text, .. } => {
                text.contains('^')
                    && text.starts_with(|c| c == '$' || is_tile(c))
                    && text.contains('|')
            }
            _ => false,
        };
        Finder::new(source.text()).find(|found| (!is_level(found)).then_some(())).is_none()
    }

    fn pieces(&self, source: &Source) -> Vec<Span> {
        let finder = Finder::new(source.text());
        let mut pieces = Vec::from_iter(finder.levels().into_iter().map(|(piece, _)| piece));
        if pieces.is_empty() {
            pieces.push(0..source.text().len());
        }
        pieces
    }

    fn complete(&self, source: &Source, at: usize) -> Option<Completions> {
        let finder = Finder::new(source.text());
        let record = record_at(&finder, at)?;
        complete::at(&record, &spots::at(&record, at)?, at)
    }

    fn hover(&self, source: &Source, at: usize) -> Option<Hover> {
        let finder = Finder::new(source.text());
        let record = record_at(&finder, at)?;
        hover::at(&record, &spots::at(&record, at)?, at)
    }

    fn colours(&self, source: &Source, within: Span) -> Vec<Coloured> {
        let mut colours = Vec::new();
        let mut paint = |whole: &str, part: &str, colour| {
            let start = offset(whole, trim(part));
            let span = start..start + trim(part).len();
            if span.start < within.end && within.start < span.end {
                colours.push(Coloured { span, colour });
            }
        };
        Finder::new(source.text()).find(|found| {
            match found {
                // What closes a level is in its span, so prose is only what is passed over.
                Found::Header(text) | Found::Prose(text) => {
                    paint(source.text(), text, Colour::Comment)
                }
                Found::Level(record) if record.span.start >= within.end => return None,
                Found::Level(record) if record.span.end > within.start => {
                    spots::each(&record, &within, |spot| {
                        paint(record.reading, spot.text, colour(&spot))
                    });
                }
                _ => {}
            }
            Some(())
        });
        colours
    }

    fn outline(&self, source: &Source) -> Vec<Symbol> {
        let finder = Finder::new(source.text());
        let symbol = |(index, (piece, record)): (usize, (Span, Option<Record>))| {
            let Some(record) = record else {
                return Symbol {
                    name: format!("level {index}"),
                    detail: "cannot be read".into(),
                    span: piece,
                };
            };
            let (name, author) = (unwrap_lines(record.name), unwrap_lines(record.author));
            let by = if is_given(&author) { format!(" by {author}") } else { String::new() };
            let objects = counted(written::entries(record.data, OBJECTS).count(), "object");
            let name = if is_given(&name) { name.into() } else { format!("level {index}") };
            Symbol { name, detail: format!("level {index}{by}, {objects}"), span: record.span }
        };
        finder.levels().into_iter().enumerate().map(symbol).collect()
    }

    fn references(&self, source: &Source, at: usize) -> Vec<Span> {
        let finder = Finder::new(source.text());
        let Some(record) = record_at(&finder, at) else { return Vec::new() };
        let uses = written::uses(record.data);
        let Some(here) = spots::use_at(&record, &uses, at) else { return Vec::new() };
        // The four channels are separate, so an id on another one is another id.
        let same = uses.iter().filter(|one| (one.channel, &one.id) == (here.channel, &here.id));
        same.map(|one| record.span_of(one.text)).collect()
    }
}

/// The level that the cursor is in, or at the end of.
fn record_at<'a>(finder: &'a Finder, at: usize) -> Option<Record<'a>> {
    let mut last = None;
    finder.find(|found| match found {
        Found::Level(record) => (record.span.start <= at).then(|| last = Some(record)),
        _ => Some(()),
    });
    let mut record = last?;
    // What is half typed at the end of a level may not be part of it yet.
    let data = record.span_of(record.data);
    let typed = record.reading.get(data.end..at).filter(|_| record.demo.is_none());
    if typed.is_some_and(|typed| !typed.contains(|c| is_blank(c) || c == '#')) {
        record.data = &record.reading[data.start..at];
    }
    Some(record)
}

fn colour(spot: &Spot) -> Colour {
    match spot.role {
        Role::Tiles => Colour::Kind,
        Role::Code(_) | Role::ModNumber | Role::AreaNumber { .. } => Colour::Keyword,
        Role::ModName(..) => Colour::Property,
        Role::Demo | Role::Ignored => Colour::Comment,
        Role::Value(_, term) => match term.notation() {
            Notation::Number
            | Notation::Colour
            | Notation::ColourTransform
            | Notation::Rectangle
            | Notation::Route => Colour::Number,
            Notation::Flag | Notation::Choice(_) | Notation::Font => Colour::Choice,
            Notation::Ids => Colour::Name,
            Notation::Tiles => Colour::Kind,
            Notation::Texts | Notation::Icon | Notation::Address | Notation::Text => Colour::Text,
        },
    }
}
