//! Finds the levels in a text by their own shape, whatever stands around them.
//!
//! `start` finds the tiles before a bar, and `end` follows the grammar from that bar for as long as
//! it holds, with `mods` and `demo` for what comes after the objects. `parts` runs both on the text
//! as it stands, and on a copy in which `undo` has taken back escapes and quote marks; each level is
//! taken from the reading in which it is whole. `between` says what the rest of the text is.

mod between;
mod demo;
mod end;
mod mods;
pub(super) mod parts;
mod setting;
mod start;
mod undo;
