//! The visual editor's side of N levels.
//!
//! `things` and `form` describe a level. A change rewrites some entries of a `Draft`, by way of
//! `place`, `set` or `wiring`, and the draft works out the smallest edits that say the same.
//! `enclosure` keeps those from breaking the string, cell or element that the level stands in.

mod draft;
mod enclosure;
mod form;
mod place;
mod set;
mod things;
mod tools;
mod wiring;

use super::change::{Change, Edited, Refusal};
use super::design::{Design, Section, Tool};
use super::editor::Editor;
use crate::diagnostic::{Span, TextEdit};
use crate::frontend::nreality::geometry::{COLUMNS, ROWS};
use crate::frontend::nreality::syntax::{EntryId, Finder, Record};
use crate::frontend::nreality::write;
use draft::Draft;
use enclosure::Enclosure;

pub(super) struct N;

impl Editor for N {
    fn blank(&self) -> String {
        let column = "0".repeat(ROWS) + "\n";
        write::file(["My level", "", ""], &format!("\n{}|", column.repeat(COLUMNS)))
    }

    fn tools(&self) -> Vec<Tool> {
        tools::all()
    }

    fn levels(&self, text: &str) -> Vec<Span> {
        Finder::new(text).levels().into_iter().map(|(span, _)| span).collect()
    }

    fn describe(&self, text: &str, level: usize) -> Option<Design> {
        Some(things::design(&record(&Finder::new(text), level)?.1))
    }

    fn form(&self, text: &str, level: usize, thing: Option<&str>) -> Vec<Section> {
        let finder = Finder::new(text);
        let sections = record(&finder, level).and_then(|(_, record)| {
            let thing = thing.map(|thing| things::find(&record, thing)).transpose().ok()?;
            Some(form::sections(&record, thing))
        });
        sections.into_iter().flatten().map(form::Part::into_section).collect()
    }

    fn apply(&self, text: &str, level: usize, change: &Change) -> Result<Edited, Refusal> {
        let finder = Finder::new(text);
        let (piece, record) = record(&finder, level)
            .ok_or_else(|| Refusal::new("this level cannot be read; mend its text first"))?;
        let mut draft = Draft::new(&record, text);
        let select = make(change, &mut draft)?.map(things::name);
        let (mut edits, enclosure) = (draft.edits(), Enclosure::around(text, &record.span));
        for edit in &mut edits {
            edit.text = enclosure.escape(&edit.text)?;
        }
        if !reads_back(text, piece, &edits, &draft) {
            let has_mark = draft.title.is_some_and(|(_, text)| text.contains(['$', '#', '|']));
            return Err(Refusal::new(match has_mark {
                true => "there, a `$`, `#` or `|` would divide the record",
                false => {
                    "the text around this level would change its meaning; give it a file of its own"
                }
            }));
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
fn make(change: &Change, draft: &mut Draft) -> Result<Option<EntryId>, Refusal> {
    let record = draft.record;
    let find = |thing: &str| things::find(record, thing);
    let mut selected = None;
    let mut select = |thing: &str| find(thing).inspect(|&id| selected = Some(id));
    match change {
        Change::Paint { tool, stroke } => place::paint(draft, tool, stroke)?,
        Change::Place { tool, points } => selected = Some(place::add(draft, tool, points)?),
        Change::Route { tool, thing, points } => place::route(draft, tool, select(thing)?, points)?,
        Change::Connect { tool, from, to } => {
            wiring::connect(draft, tool, find(from)?, select(to)?)?
        }
        Change::Move { thing, handle, to } => place::drag(draft, select(thing)?, *handle, *to)?,
        Change::Remove { thing, handle } => {
            let id = find(thing)?;
            match handle.is_some_and(|handle| place::remove_point(draft, id, handle)) {
                true => selected = Some(id),
                false => wiring::remove(draft, id),
            }
        }
        Change::Set { thing, field, value } => {
            set::field(draft, thing.as_deref().map(select).transpose()?, field, value)?
        }
    }
    Ok(selected)
}

/// Whether the edited text holds just the level of the draft. A level may stand in a string or amid
/// prose, where not everything can be written.
fn reads_back(file: &str, piece: Span, edits: &[TextEdit], draft: &Draft) -> bool {
    let Some(edited) = TextEdit::apply(edits, file) else { return false };
    let end = (piece.end + edited.len()).saturating_sub(file.len());
    let finder = Finder::new(edited.get(piece.start..end).unwrap_or_default());
    finder.only_record().is_some_and(|record| draft.is(&record))
}
