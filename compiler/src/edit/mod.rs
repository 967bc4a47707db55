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
mod n;
mod stroke;

pub use change::{Change, Edited, Refusal};
pub use design::{
    Area, Choice, Design, Field, Gesture, Grid, Handle, Input, Point, Section, Shape, Snap, Thing,
    Tool,
};
pub use stroke::{Cell, Stroke};

use crate::diagnostic::Span;
use crate::source::{Format, Source};
use editor::Editor;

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
    let editor = editor_of(source).ok_or_else(|| Refusal::new("the text is not a level"))?;
    editor.apply(source.text(), level, change)
}
