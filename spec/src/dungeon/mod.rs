//! What the compiler and the machine must agree on about dungeons: the grid of rooms, how entities
//! describe it, when two names are the same, and the words that the game says and understands.

mod grid;
mod language;
mod messages;
mod names;
mod phrasebook;
mod plan;
mod talk;
mod verbs;

pub use grid::{Direction, Lock, Room, Side};
pub use language::Language;
pub use messages::Message;
pub use names::Names;
pub use phrasebook::{Phrasebook, Request, Typed, Wording};
pub use plan::{Goal, Plan, Riddle, State};
pub use verbs::Verb;

// These are here for the other mapc crates, and may change in any release.
#[doc(hidden)]
pub use names::{closest, fold, is_dash, is_invisible, tidy, tidy_name};
#[doc(hidden)]
pub use phrasebook::{Piece, pieces};
#[doc(hidden)]
pub use talk::Wish;
