//! What the compiler and the machine must agree on about dungeons: the grid of rooms, how entities
//! describe it, when two names are the same, and the words that the game says and understands.

mod grid;
mod messages;
mod names;
mod phrasebook;
mod plan;

pub use grid::{Direction, Lock, Room, Side};
pub use messages::{Language, Message, Verb};
pub use names::{Names, closest, fold, is_dash, is_invisible, tidy, tidy_name};
pub use phrasebook::{Phrasebook, Piece, Request, Typed, Wording, pieces};
pub use plan::{Goal, Plan, Riddle, State};
