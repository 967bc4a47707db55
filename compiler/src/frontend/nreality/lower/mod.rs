//! From the tree to the IR, with all that there is to say about it.
//!
//! `part` is the way in, `level` goes through the slots, and `remarks` gathers the diagnostics.

mod areas;
mod fixes;
mod groups;
mod images;
mod level;
mod lints;
mod mods;
mod objects;
mod part;
mod paths;
mod placement;
mod remarks;
mod slots;
mod tiles;
mod trigger_lints;
mod values;

pub(crate) use part::{lower, no_level};
