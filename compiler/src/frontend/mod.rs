//! One front end for each source format. Each parses, lowers to the IR, and lints.

pub(crate) mod dungeon;
pub(crate) mod emdl;
pub(crate) mod line_index;
pub(crate) mod nreality;
mod prefix;
