//! What each game's editor provides.

use super::change::{Change, Edited, Refusal};
use super::design::{Design, Section, Tool};
use super::motion::Flips;
use super::selection::{Layout, Rearrangement, Taken};
use crate::diagnostic::{Span, TextEdit};

/// One game's side of the editor. Most methods answer the function of the same name in
/// [`edit`](super).
pub(super) trait Editor {
    fn blank(&self) -> String;

    fn tools(&self) -> Vec<Tool>;

    fn levels(&self, text: &str) -> Vec<Span> {
        std::iter::once(0..text.len()).collect()
    }

    fn describe(&self, text: &str, level: usize) -> Option<Design>;

    fn form(&self, text: &str, level: usize, thing: Option<&str>) -> Vec<Section>;

    /// Makes a change with a tool or to one thing, and the same in each mirror of the `symmetry`.
    fn apply(
        &self,
        text: &str,
        level: usize,
        change: &Change,
        symmetry: Flips,
    ) -> Result<Edited, Refusal>;

    fn layout(&self, text: &str, level: usize) -> Result<Layout, Refusal>;

    /// The `tiles` and the `things` of a [`Clip`](super::selection::Clip).
    fn copy(&self, text: &str, level: usize, taken: &Taken) -> Result<[String; 2], Refusal>;

    fn rearrange(
        &self,
        text: &str,
        level: usize,
        how: Rearrangement,
    ) -> Result<Rearranged, Refusal>;
}

pub(super) struct Rearranged {
    pub(super) edits: Vec<TextEdit>,
    /// The new ids of the things that were moved or pasted.
    pub(super) things: Vec<String>,
    /// As in [`Edited`].
    pub(super) note: Option<String>,
}
