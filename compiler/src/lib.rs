//! Compiles Epiphany caves, N levels and text dungeons to one bytecode, and back.
//!
//! ```
//! use mapc::{Options, Source};
//!
//! let source = Source::new("tiny.emdl", "put player (1,1); put exit (1,3);");
//! let build = mapc::compile(&[source], &Options::default());
//! assert_eq!(build.errors, 0);
//! let bytes = build.pack.encode()?;
//! assert!(bytes.len() < 30);
//! # Ok::<(), mapc_spec::Error>(())
//! ```

mod decompile;
mod diagnostic;
mod disasm;
mod frontend;
mod ir;
mod passes;
mod report;
mod session;
mod source;
pub mod text;

// These are here for the two commands, and may change in any release.
#[doc(hidden)]
pub mod console;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod images;

pub use decompile::{Decompiled, decompile};
pub use diagnostic::{Diagnostic, Label, Severity, Span};
pub use disasm::disassemble;
pub use frontend::dungeon::dungeon_messages;
pub use frontend::dungeon::save::{Reset, SaveError, reset_dungeon, save_dungeon};
pub use session::{Build, LevelError, Listing, Options, compile};
pub use source::{Format, Source};
