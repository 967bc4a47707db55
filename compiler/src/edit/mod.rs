//! What a visual editor needs: a description of a level, and small text edits that change it.
//!
//! The text stays the one truth. An editor shows [`tools`] and what [`describe`] finds, turns the
//! pointer's gestures and the [`form`]'s fields into a [`Change`], and makes the edits that
//! [`apply`] answers with. So it needs to know nothing of any game.
//!
//! This is here for the studio, and may change in any release.

mod cave;
mod change;
mod design;
mod dungeon;
mod editor;
mod floating;
mod motion;
mod n;
mod selection;
mod stroke;

pub use change::{Change, Edited, Refusal};
pub use design::{
    Area, Choice, Design, Field, Gesture, Grid, Handle, Input, Point, Section, Shape, Snap, Thing,
    Tool,
};
pub use motion::Flips;
pub use n::collection::{Arrangement, arrange, records};
pub use selection::Selection;
pub use stroke::{Cell, Stroke};

use crate::diagnostic::Span;
use crate::source::{Format, Source};
use editor::Editor;
use floating::Level;
use selection::Clip;

fn editor(format: Format) -> &'static dyn Editor {
    match format {
        Format::Emdl => &cave::Cave,
        Format::Nreality => &n::N,
        Format::Dungeon => &dungeon::Dungeon,
    }
}

fn editor_of(source: &Source) -> Option<&'static dyn Editor> {
    source.format().ok().map(editor)
}

/// The text of the emptiest level that compiles, to draw on.
pub fn blank(format: Format) -> String {
    editor(format).blank()
}

/// The palette, in the order in which it is shown.
pub fn tools(format: Format) -> Vec<Tool> {
    editor(format).tools()
}

/// Where each level is, faulty or not, in the compiler's order. Each part is a source by itself.
pub fn levels(source: &Source) -> Vec<Span> {
    editor_of(source).map(|editor| editor.levels(source.text())).unwrap_or_default()
}

/// What there is to point at in a level, as far as its text can be read.
pub fn describe(source: &Source, level: usize) -> Option<Design> {
    editor_of(source)?.describe(source.text(), level)
}

/// The named fields of a [`Thing`], or with `None` those of the level itself.
pub fn form(source: &Source, level: usize, thing: Option<&str>) -> Vec<Section> {
    editor_of(source).map(|it| it.form(source.text(), level, thing)).unwrap_or_default()
}

/// The smallest edits that make a change. They keep the author's comments and layout, and remove
/// what the change leaves with no effect. A change that changes nothing gives no edits.
pub fn apply(source: &Source, level: usize, change: &Change) -> Result<Edited, Refusal> {
    let (editor, text) = (editor(format_of(source)?), source.text());
    let layout = || editor.layout(text, level);
    let selecting = |selection| Ok(Edited { selection: Some(selection), ..Edited::default() });
    match change {
        Change::Symmetric { flips, change } if change.has_mirror_image() => {
            editor.apply(text, level, change, *flips)
        }
        Change::Symmetric { change, .. } => apply(source, level, change),
        Change::Select { corners, onto } => {
            let layout = layout()?;
            selecting(layout.select(corners.unwrap_or(layout.whole), onto.as_ref()))
        }
        Change::Toggle { selection, thing } => {
            let mut selection = Selection { floating: None, ..selection.clone() };
            if selection.things.extract_if(.., |other| other == thing).count() == 0 {
                selection.things.push(thing.clone());
            }
            selecting(selection)
        }
        Change::Transform { selection, flips, by, step } => Level::of(source, level)?
            .transform(selection, |layout, frame| layout.motion(frame, *flips, *by, *step)),
        Change::Nudge { selection, by, step } => {
            Level::of(source, level)?.transform(selection, |layout, frame| {
                let step = layout.step(frame, *step);
                layout.motion(frame, [false; 2], by.map(|steps| steps * step), step)
            })
        }
        Change::Delete { selection } => Level::of(source, level)?.delete(selection),
        Change::Paste { clip, flips, at, step } => {
            Level::of(source, level)?.paste(clip, |layout, frame| {
                let [least, most] = frame.area;
                let by =
                    at.map(|at| [0, 1].map(|axis| at[axis] - least[axis].midpoint(most[axis])));
                layout.motion(frame, *flips, by.unwrap_or_default(), *step)
            })
        }
        _ => editor.apply(text, level, change, [false; 2]),
    }
}

/// A selection as a text for the clipboard, which [`Change::Paste`] takes in any level of its game.
pub fn copy(source: &Source, level: usize, selection: &Selection) -> Result<String, Refusal> {
    let format = format_of(source)?;
    let layout = editor(format).layout(source.text(), level)?;
    let taken = layout.take(selection);
    let (frame, [tiles, things]) =
        (layout.frame(&taken)?, editor(format).copy(source.text(), level, &taken)?);
    Ok(mapc_media::json(&Clip { format, frame, area: taken.area, tiles, things }))
}

/// Whether a text is meant as one of those.
pub fn is_clip(text: &str) -> bool {
    text.trim_start().starts_with(Clip::START)
}

fn format_of(source: &Source) -> Result<Format, Refusal> {
    source.format().map_err(|_| Refusal::new("the text is not a level"))
}
