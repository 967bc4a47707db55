//! The visual editor's side of N levels.
//!
//! `things` and `form` describe a level. A change rewrites some entries of a `Draft`, by way of
//! `place`, `set`, `wiring`, `rearrange` or `paste`, and the draft works out the smallest edits that say the
//! same. `tiles` and `smooth` paint, and `transform` moves or mirrors one entry.
//! `enclosure` keeps the edits from breaking the string, cell or element that the level stands in.
//! `collection` is about the levels of a file, and `blocks` the text that goes with each.

mod blocks;
pub(super) mod collection;
mod draft;
mod enclosure;
mod form;
mod paste;
mod place;
mod rearrange;
mod set;
mod smooth;
mod symmetry;
mod things;
mod tiles;
mod tools;
mod transform;
mod wiring;

use super::change::{Change, Edited, Refusal};
use super::design::{Design, Section, Tool};
use super::editor::{Editor, Rearranged};
use super::motion::{Flips, Motion};
use super::selection::{Layout, Rearrangement, Taken};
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
        Some(things::design(&record(&Finder::new(text), level).ok()?.1))
    }

    fn form(&self, text: &str, level: usize, thing: Option<&str>) -> Vec<Section> {
        let finder = Finder::new(text);
        let sections = record(&finder, level).ok().and_then(|(_, record)| {
            let thing = thing.map(|thing| things::find(&record, thing)).transpose().ok()?;
            Some(form::sections(&record, thing))
        });
        sections.into_iter().flatten().map(form::Part::into_section).collect()
    }

    fn apply(
        &self,
        text: &str,
        level: usize,
        change: &Change,
        symmetry: Flips,
    ) -> Result<Edited, Refusal> {
        let finder = Finder::new(text);
        let (piece, record) = record(&finder, level)?;
        let mut draft = Draft::new(&record, text);
        let selected = make(change, &mut draft, &Motion::mirrors(things::MIDDLE, symmetry))?;
        let select = selected.map(|id| things::name(draft.id_afterwards(id)));
        Ok(Edited { edits: edits(text, piece, &draft)?, select, ..Edited::default() })
    }

    fn layout(&self, text: &str, level: usize) -> Result<Layout, Refusal> {
        Ok(rearrange::layout(&record(&Finder::new(text), level)?.1))
    }

    fn copy(&self, text: &str, level: usize, taken: &Taken) -> Result<[String; 2], Refusal> {
        Ok(rearrange::copy(Draft::new(&record(&Finder::new(text), level)?.1, text), taken))
    }

    fn rearrange(
        &self,
        text: &str,
        level: usize,
        how: Rearrangement,
    ) -> Result<Rearranged, Refusal> {
        let finder = Finder::new(text);
        let (piece, record) = record(&finder, level)?;
        let mut draft = Draft::new(&record, text);
        let (things, note) = rearrange::make(&mut draft, how)?;
        let things = things.into_iter().map(things::name).collect();
        Ok(Rearranged { edits: edits(text, piece, &draft)?, things, note })
    }
}

/// The edits that bring a file in line with the draft of the level in one `piece` of it.
fn edits(text: &str, piece: Span, draft: &Draft) -> Result<Vec<TextEdit>, Refusal> {
    let (mut edits, enclosure) = (draft.edits(), Enclosure::around(text, &draft.record.span));
    for edit in &mut edits {
        edit.text = enclosure.escape(&edit.text)?;
    }
    if !reads_back(text, piece, &edits, draft) {
        let has_mark = draft.title.as_ref().is_some_and(|(_, text)| text.contains(['$', '#', '|']));
        return Err(Refusal::new(match has_mark {
            true => "there, a `$`, `#` or `|` would divide the record",
            false => {
                "the text around this level would change its meaning; give it a file of its own"
            }
        }));
    }
    Ok(edits)
}

/// A level, and the piece of the file that it is in.
fn record<'a>(finder: &'a Finder, level: usize) -> Result<(Span, Record<'a>), Refusal> {
    let found = finder.levels().into_iter().nth(level).and_then(|(piece, it)| Some((piece, it?)));
    found.ok_or_else(|| Refusal::new("this level cannot be read; mend its text first"))
}

/// Makes a change in the draft, and gives the thing to select.
fn make(
    change: &Change,
    draft: &mut Draft,
    mirrors: &[Motion],
) -> Result<Option<EntryId>, Refusal> {
    let record = draft.record;
    let find = |thing: &str| things::find(record, thing);
    let mut selected = None;
    let mut select = |thing: &str| find(thing).inspect(|&id| selected = Some(id));
    match change {
        Change::Paint { tool, stroke } => tiles::paint(draft, tool, stroke, mirrors)?,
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
                false => {
                    let twins = symmetry::twins(record, id, mirrors);
                    wiring::remove(draft, &|it| it == id || twins.iter().any(|twin| twin.0 == it))
                }
            }
        }
        Change::Set { thing, field, value } => {
            set::field(draft, thing.as_deref().map(select).transpose()?, field, value)?
        }
        _ => return Err(Refusal::new("this cannot be done to one thing")),
    }
    selected.into_iter().for_each(|id| symmetry::repeat(draft, id, mirrors));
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
