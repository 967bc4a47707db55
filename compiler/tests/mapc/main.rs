//! The compiler: what sources mean, its diagnostics, the way back to source, and its command line.

// A helper that cannot do its job should fail the test, as the test's own code would.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod assets;
mod assist;
mod assist_n;
mod cli;
mod driver;
mod dungeon;
mod edit_cave;
mod edit_collection;
mod edit_dungeon;
mod edit_n;
mod edit_selection;
mod edit_sentences;
mod emdl;
mod folders;
mod frozen;
mod limits;
mod lsp;
mod nreality;
mod nreality_found;

use mapc::{Options, Source};

/// A source above all that the compiler says about it, so that a snapshot reads as its author would.
fn report(name: &str, text: &str) -> String {
    let sources = [Source::new(name, text)];
    format!(
        "{text}\n-----\n{}",
        mapc::compile(&sources, &Options::default()).report(&sources, false)
    )
}
