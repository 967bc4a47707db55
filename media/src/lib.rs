//! What the compiler, the replays, the player and the hosts all need: telling what a file is, turning
//! its bytes into text and pixels, and making people's text safe to show.

mod assets;
mod encoding;
#[cfg(feature = "images")]
pub mod images;
mod kind;
pub mod link;
mod names;
pub mod page;
mod pasted;
mod replacing;
pub mod report;
mod show;

use mapc_spec::limits::Limit;

pub use assets::Images;
pub use encoding::{Encoding, NotText, decode};
pub use kind::{FileKind, SAVED_GAME, WINS_TITLE, is_demo_line, is_moves};
pub use names::{
    EPISODE_LEVELS, extension, is_hidden, is_named_as_run, is_passed_over, is_picture,
    level_number, name_of, place_in_episode,
};
pub use pasted::{is_blank, is_demo};
pub use replacing::{SOFTWARE, supersedes};
pub use show::{counted, json, listed, printable};

/// The size of a source or input file. The largest known collection of levels is far smaller.
pub const FILE_BYTES: Limit = Limit { max: 128 << 20, what: "bytes in a file" };
