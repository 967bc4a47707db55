//! Epiphany's map language.

use crate::session::Session;

/// Whether a line of `text` opens as a statement does.
pub(crate) fn is_certain(_text: &str) -> bool {
    false
}

pub(crate) fn compile(_session: &mut Session) {}
