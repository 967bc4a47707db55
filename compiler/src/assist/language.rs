//! The questions that each format answers.

use super::answers::{Coloured, Completions, Hover, Symbol};
use crate::diagnostic::Span;

/// What one format knows about its texts, however broken they are.
///
/// Here every offset and span counts bytes of [`Source::text`](crate::Source::text). An offset that is passed in is on a
/// character boundary, and may be the end of the text.
pub(super) trait Language {
    /// Whether the text is meant as a level. This is stricter than telling the format, since an
    /// editor shows us every text file, and prose must not be marked as faulty.
    fn is_level(&self, text: &str) -> bool;

    /// The text cut into consecutive pieces, each of which has the same diagnostics when it is
    /// compiled alone. After a keystroke only the piece that changed is compiled again.
    fn pieces(&self, text: &str) -> Vec<Span> {
        std::iter::once(0..text.len()).collect()
    }

    fn complete(&self, text: &str, at: usize) -> Option<Completions>;

    fn hover(&self, text: &str, at: usize) -> Option<Hover>;

    /// In order and never overlapping. Those outside `within` may be left out.
    fn colours(&self, text: &str, within: Span) -> Vec<Coloured>;

    fn outline(&self, text: &str) -> Vec<Symbol>;

    fn references(&self, text: &str, at: usize) -> Vec<Span>;
}
