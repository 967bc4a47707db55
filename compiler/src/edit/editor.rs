//! What each game's editor provides.

use super::change::{Change, Edited, Refusal};
use super::design::{Design, Section, Tool};
use crate::diagnostic::Span;

/// One game's side of the editor. Each method answers the function of the same name in
/// [`edit`](super).
pub(super) trait Editor {
    fn blank(&self) -> String;

    fn tools(&self) -> Vec<Tool>;

    fn levels(&self, text: &str) -> Vec<Span> {
        std::iter::once(0..text.len()).collect()
    }

    fn describe(&self, text: &str, level: usize) -> Option<Design>;

    fn form(&self, text: &str, level: usize, thing: Option<&str>) -> Vec<Section>;

    fn apply(&self, text: &str, level: usize, change: &Change) -> Result<Edited, Refusal>;
}
