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

mod assets;
pub mod assist;
mod build;
mod choice;
mod compile;
mod decompile;
mod demos;
mod diagnostic;
mod disasm;
pub mod edit;
mod frontend;
mod ir;
mod passes;
mod report;
mod source;
pub mod text;

// These are here for the two commands, and may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod console;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod files;
#[cfg(feature = "cli")]
mod folders;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod outputs;
#[doc(hidden)]
pub use mapc_media::images;

pub use assets::Images;
pub use build::{Build, Counts, LevelError, Listing};
#[doc(hidden)]
pub use choice::choose;
pub use compile::{Job, Options, compile, compile_with_images, compile_with_threads};
pub use decompile::{Decompiled, decompile};
pub use diagnostic::{Diagnostic, Fix, Label, Severity, Span, TextEdit};
pub use disasm::disassemble;
pub use frontend::dungeon::dungeon_messages;
pub use frontend::dungeon::save::*;
#[doc(hidden)]
pub use frontend::nreality::syntax::HEADER_END;
pub use source::{Format, Source};
