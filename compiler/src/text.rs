//! From bytes to text, and from text to a terminal.

#[doc(hidden)]
pub use mapc_media::json;
pub use mapc_media::{NotText, decode, printable};
