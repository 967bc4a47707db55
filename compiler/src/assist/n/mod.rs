//! Help with N levels. Each answer finds the levels, which is quick, and reads only the entries
//! that it is asked about.

mod complete;
mod hover;

use mapc_media::counted;

use super::answers::{Colour, Coloured, Completions, Hover, Symbol};
use super::language::Language;
use crate::diagnostic::Span;
use crate::frontend::nreality::glossary::Notation;
use crate::frontend::nreality::syntax::{
    Content, Finder, Part, Record, Role, Slot, is_blank, is_given, is_tile, unwrap_lines,
};

pub(super) struct N;

impl Language for N {
    fn is_level(&self, text: &str) -> bool {
        Finder::new(text).parts().any(|part| match (&part.content, part.text.trim()) {
            (Content::Broken, text) => {
                text.starts_with(|c| c == '$' || is_tile(c))
                    && text.contains('^')
                    && text.contains('|')
            }
            _ => part.is_level(),
        })
    }

    fn pieces(&self, text: &str) -> Vec<Span> {
        let finder = Finder::new(text);
        let mut pieces = Vec::from_iter(finder.levels().into_iter().map(|(piece, _)| piece));
        if pieces.is_empty() {
            pieces.push(0..text.len());
        }
        pieces
    }

    fn complete(&self, text: &str, at: usize) -> Option<Completions> {
        complete::at(&record_at(&Finder::new(text), at)?, at)
    }

    fn hover(&self, text: &str, at: usize) -> Option<Hover> {
        hover::at(&record_at(&Finder::new(text), at)?, at)
    }

    fn colours(&self, text: &str, within: Span) -> Vec<Coloured> {
        let (finder, mut colours) = (Finder::new(text), Vec::new());
        let mut paint = |span, colour| colours.push(Coloured { span, colour });
        let parts = finder.parts().skip_while(|part| part.text.end() <= within.start);
        for part in parts.take_while(|part| part.text.start < within.end) {
            if let Content::Level(record) = &part.content {
                record.fields(&within).iter().for_each(|it| paint(it.text.into(), colour(it.role)));
            } else if !part.is_level() {
                paint(part.text.into(), Colour::Comment);
            }
        }
        colours
    }

    fn outline(&self, text: &str) -> Vec<Symbol> {
        let finder = Finder::new(text);
        let symbol = |(index, (span, record)): (usize, (Span, Option<Record>))| {
            let level = format!("level {index}");
            let Some(record) = record else {
                return Symbol { name: level, detail: "cannot be read".into(), span };
            };
            let [name, author, _] = record.title.map(|field| unwrap_lines(field.raw));
            let by = if is_given(&author) { format!(" by {author}") } else { String::new() };
            let objects = counted(record.entries(Slot::Objects).count(), "object");
            let detail = format!("{level}{by}, {objects}");
            Symbol {
                name: if is_given(&name) { name.into() } else { level },
                detail,
                span: record.span,
            }
        };
        finder.levels().into_iter().enumerate().map(symbol).collect()
    }

    fn references(&self, text: &str, at: usize) -> Vec<Span> {
        let finder = Finder::new(text);
        let uses = record_at(&finder, at).map(|record| record.uses_of_id_at(at));
        uses.iter().flatten().map(|one| one.text.span()).collect()
    }
}

/// The level that the cursor is in, or at the end of.
fn record_at<'a>(finder: &'a Finder, at: usize) -> Option<Record<'a>> {
    let before = finder.parts().take_while(|part| part.text.start <= at);
    let mut record = before.filter_map(Part::into_record).last()?;
    // What is half typed at the end of a level may not be part of it yet.
    let typed = record.reading.get(record.data.end()..at).filter(|_| record.demo.is_none());
    if typed.is_some_and(|typed| !typed.contains(|c| is_blank(c) || c == '#')) {
        record.data = record.reading.at(record.data.start..at);
    }
    Some(record)
}

fn colour(role: Role) -> Colour {
    match role {
        Role::Tiles => Colour::Kind,
        Role::Code(_) | Role::ModNumber | Role::AreaNumber(_) => Colour::Keyword,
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
