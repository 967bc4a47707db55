//! The visual editor's side of N levels.
//!
//! `things` and `form` describe a level. A change rewrites some entries of a `Draft`, by way of
//! `place`, `set` or `wiring`, and the draft works out the smallest edits that say the same.

mod draft;
mod form;
mod place;
mod set;
mod things;
mod tools;
mod wiring;

use super::change::{Change, Edited, Refusal};
use super::design::{Design, Section, Tool};
use super::editor::Editor;
use crate::frontend::nreality::records::{Finder, HEADER_END, Record};
use crate::frontend::nreality::vocabulary::{COLUMNS, ROWS};
use crate::{Source, Span, TextEdit};
use draft::Draft;
use things::Id;

pub(super) struct N;

impl Editor for N {
    fn blank(&self) -> String {
        let column = "0".repeat(ROWS) + "\n";
        format!("{HEADER_END}\n$My level###\n{}|#\n", column.repeat(COLUMNS))
    }

    fn tools(&self) -> Vec<Tool> {
        tools::all()
    }

    fn levels(&self, source: &Source) -> Vec<Span> {
        Finder::new(source.text()).levels().into_iter().map(|(span, _)| span).collect()
    }

    fn describe(&self, source: &Source, level: usize) -> Option<Design> {
        Some(things::design(&record(&Finder::new(source.text()), level)?.1))
    }

    fn form(&self, source: &Source, level: usize, thing: Option<&str>) -> Vec<Section> {
        let finder = Finder::new(source.text());
        let sections = record(&finder, level).and_then(|(_, record)| {
            let thing = thing.map(|thing| Id::find(&record, thing)).transpose().ok()?;
            Some(form::sections(&record, thing))
        });
        sections.into_iter().flatten().map(form::Part::into_section).collect()
    }

    fn apply(&self, source: &Source, level: usize, change: &Change) -> Result<Edited, Refusal> {
        let finder = Finder::new(source.text());
        let (piece, record) = record(&finder, level)
            .ok_or_else(|| Refusal::new("this level cannot be read; mend its text first"))?;
        let mut draft = Draft::new(&record, source.text());
        let select = make(change, &mut draft)?.map(|id| id.to_string());
        let edits = draft.edits();
        if !reads_back(source.text(), piece, &edits, &draft) {
            return Err(Refusal::new(
                "the text around this level would change its meaning; give it a file of its own",
            ));
        }
        Ok(Edited { edits, select })
    }
}

/// A level, and the piece of the file that it is in.
fn record<'a>(finder: &'a Finder, level: usize) -> Option<(Span, Record<'a>)> {
    let (piece, record) = finder.levels().into_iter().nth(level)?;
    Some((piece, record?))
}

/// Makes a change in the draft, and gives the thing to select.
fn make(change: &Change, draft: &mut Draft) -> Result<Option<Id>, Refusal> {
    let record = draft.record;
    let find = |thing: &str| Id::find(record, thing);
    Ok(match change {
        Change::Paint { tool, stroke } => {
            place::paint(draft, tool, stroke)?;
            None
        }
        Change::Place { tool, points } => Some(place::add(draft, tool, points)?),
        Change::Route { tool, thing, points } => {
            place::route(draft, tool, find(thing)?, points)?;
            Some(find(thing)?)
        }
        Change::Connect { tool, from, to } => {
            wiring::connect(draft, tool, find(from)?, find(to)?)?;
            Some(find(to)?)
        }
        Change::Move { thing, handle, to } => {
            place::drag(draft, find(thing)?, *handle, *to)?;
            Some(find(thing)?)
        }
        Change::Remove { thing } => {
            wiring::remove(draft, find(thing)?);
            None
        }
        Change::Set { thing, field, value } => {
            let thing = thing.as_deref().map(find).transpose()?;
            set::field(draft, thing, field, value)?;
            thing
        }
    })
}

/// Whether the edited text holds just the level of the draft. A level may stand in a string or amid
/// prose, where not everything can be written.
fn reads_back(file: &str, piece: Span, edits: &[TextEdit], draft: &Draft) -> bool {
    let Some(edited) = TextEdit::apply(edits, file) else { return false };
    let end = (piece.end + edited.len()).saturating_sub(file.len());
    let finder = Finder::new(edited.get(piece.start..end).unwrap_or_default());
    matches!(&finder.levels()[..], [(_, Some(record))] if draft.is(record))
}
