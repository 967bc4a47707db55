//! N's level strings and userlevels files, with NReality's mods.

use crate::session::Session;

/// Whether `text` has a userlevels header or the start of an object list.
pub(crate) fn is_certain(_text: &str) -> bool {
    false
}

/// Whether `text` has a long row of tiles, or what may be an N++ level.
pub(crate) fn is_likely(_text: &str) -> bool {
    false
}

/// Whether `text` is a demo.
pub(crate) fn is_demo(_text: &str) -> bool {
    false
}

pub(crate) fn compile(_session: &mut Session) {}
