//! A file that is open in the editor.

use std::path::PathBuf;

use mapc::assist::{Document, Problem};
use mapc::{Format, Options};
use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::lines::{Lines, Range};

pub(super) struct File {
    pub(super) uri: String,
    pub(super) lines: Lines,
    pub(super) document: Document,
    pub(super) problems: Vec<Problem>,
    /// The format, if the file's name or the editor tells it.
    format: Option<Format>,
}

/// New text for a range, or for the whole file.
#[derive(Deserialize)]
pub(super) struct Change {
    range: Option<Range>,
    text: String,
}

impl File {
    pub(super) fn open(uri: &str, language: Option<&str>, text: String) -> File {
        let is_cave = language == Some("emdl") || uri.to_ascii_lowercase().ends_with(".emdl");
        let format = is_cave.then_some(Format::Emdl);
        let mut document = Document::new(path_of(uri), &text, format);
        let problems = document.check_with_images(&options(), &mapc_host::Disk);
        File { uri: uri.into(), lines: Lines::new(text), document, problems, format }
    }

    pub(super) fn change(&mut self, changes: Vec<Change>) {
        for Change { range, text } in changes {
            match range {
                Some(range) => self.lines.replace(range, &text),
                None => self.lines = Lines::new(text),
            }
        }
        self.document.set_text(self.lines.text());
        self.problems = self.document.check_with_images(&options(), &mapc_host::Disk);
    }

    /// Checks the unchanged levels too, since the images that they name may have changed.
    pub(super) fn check_afresh(&mut self) {
        self.document = Document::new(path_of(&self.uri), self.lines.text(), self.format);
        self.problems = self.document.check_with_images(&options(), &mapc_host::Disk);
    }
}

/// Optimising is slow, and finds no fault of the author's.
fn options() -> Options {
    let mut options = Options::default();
    options.optimise = false;
    options
}

/// The path tells the compiler where to look for images.
fn path_of(uri: &str) -> PathBuf {
    let root = if cfg!(windows) { "file:///" } else { "file://" };
    percent_decode_str(uri.strip_prefix(root).unwrap_or_default())
        .decode_utf8_lossy()
        .into_owned()
        .into()
}
