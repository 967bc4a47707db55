//! What the compiler, the replays and the player all need: bytes turned into text and pixels, and
//! people's text made safe to show.

mod encoding;
#[cfg(feature = "images")]
pub mod images;
pub mod magic;
mod pasted;
mod show;

use mapc_spec::limits::Limit;

pub use encoding::{Encoding, NotText, decode};
pub use pasted::{is_blank, is_demo};
pub use show::{counted, json, printable};

/// The size of a source or input file. The largest known collection of levels is far smaller.
pub const FILE_BYTES: Limit = Limit { max: 128 << 20, what: "bytes in a file" };
