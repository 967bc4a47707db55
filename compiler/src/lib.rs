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
mod diagnostic;
mod disasm;
pub mod edit;
mod frontend;
mod ir;
mod open;
mod passes;
mod report;
mod sort;
mod source;

pub use build::{Build, Counts, LevelError};
pub use choice::{Names, choose};
pub use compile::{Job, Options, compile, compile_with_images, compile_with_threads};
pub use decompile::{Decompiled, cave_statements, decompile, for_original};
pub use diagnostic::{Diagnostic, Fix, Label, Severity, Span, TextEdit};
pub use disasm::disassemble;
pub use frontend::dungeon::dungeon_messages;
pub use frontend::dungeon::save::*;
pub use mapc_media::page::Listing;
pub use mapc_media::{FileKind, Images};
pub use open::{LevelFile, Opener};
pub use sort::{Sorted, sort};
pub use source::{Format, Source, kind_of};
