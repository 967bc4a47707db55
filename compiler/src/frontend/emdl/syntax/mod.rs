//! The syntax tree of a cave, which the compiler, the help while typing and the editor all read.
//!
//! A text is a row of [`Statement`]s, and a statement is a row of [`Token`]s, each with a [`Role`]
//! and a span. No byte is lost, and any text has a tree: a token that is lacking is there as
//! [`Kind::Missing`], and one too many as [`Role::Skipped`].

mod grammar;
mod statement;
mod token;

pub(crate) use grammar::{sound_statements, statements};
pub(crate) use statement::{Effect, Statement, template};
pub(crate) use token::{COMMANDS, Kind, QUOTES, Role, SETTINGS, SPACES, Token, objects};
