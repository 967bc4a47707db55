//! Making sure, before any work is done, that writing the outputs will cost nobody a level, a
//! save or a run.

use std::path::Path;

use mapc_media::magic;
use mapc_spec::Pack;

use crate::Source;
use crate::console::{Failure, Result};
use crate::files::{self, is_standard_stream};

/// What a command writes. Each may replace an older file of its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writes {
    /// An input file.
    Run,
    /// A libTAS movie.
    Movie,
    /// A PNG or a GIF.
    Picture,
    /// A web page.
    Page,
    /// A `.bin`.
    Pack,
    /// A level's text. It replaces no other, since that would be an author's work.
    Source,
}

/// Checks each output, which is given with its option, against the inputs and the other outputs.
/// A slip such as `-o other.emdl` is caught too, although that file is no input.
pub fn check(outputs: &[(&str, &Path)], inputs: &[&Path], writes: Writes) -> Result {
    for (index, &(option, path)) in outputs.iter().enumerate() {
        let refuse = |why: &str| {
            Err(Failure::Usage(format!("{} {why}; name another file for {option}", path.display())))
        };
        let target = files::target(path);
        let is_twin =
            |other: &Path| other == path || (target.is_some() && files::target(other) == target);
        if outputs[..index].iter().any(|(_, other)| is_twin(other)) {
            return refuse("is named twice");
        }
        if is_standard_stream(path) {
            continue;
        }
        if let Some(what) = worth_keeping(path, writes) {
            return refuse(&format!("is {what}, and is never overwritten"));
        }
        if inputs.iter().any(|input| is_twin(input)) {
            return refuse("is being read, and is never overwritten");
        }
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        if path.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
            let why = if path.is_dir() { "it is a folder" } else { "its folder does not exist" };
            return Err(Failure::unwritable(path, why));
        }
    }
    Ok(())
}

/// What the file at `path` is, if this output must not take its place.
fn worth_keeping(path: &Path, writes: Writes) -> Option<&'static str> {
    let bytes = path.is_file().then(|| files::read(path))?.ok()?;
    let text = || mapc_media::decode(&bytes[..bytes.len().min(64)]).unwrap_or_default();
    match () {
        _ if Pack::has_magic(&bytes) => {
            (writes != Writes::Pack).then_some("a level (a compiled pack)")
        }
        _ if magic::is_career(&bytes) => Some("N's save file"),
        _ if magic::is_movie(&bytes) => {
            (writes != Writes::Movie).then_some("a movie or an archive")
        }
        _ if text().starts_with(magic::SAVED_GAME) => Some("a saved game"),
        // One of our pages may hold a level's text, which would make it pass for a source.
        _ if writes == Writes::Page && text().to_lowercase().starts_with("<!doctype html") => None,
        _ if mapc_media::is_demo(&text()) && writes != Writes::Run => Some("a run"),
        _ => Source::new(path, bytes).format().is_ok().then_some("a level (a source)"),
    }
}
