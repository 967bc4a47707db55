//! A file that is open in the editor.

use std::path::PathBuf;

use gen_lsp_types::{LanguageKind, Range, TextDocumentItem, Uri};
use mapc::Format;
use mapc::assist::{Document, Problem};
use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::lines::Lines;

pub(super) struct File {
    pub(super) uri: Uri,
    pub(super) lines: Lines,
    pub(super) document: Document,
    pub(super) problems: Vec<Problem>,
    /// The format, if the file's name or the editor tells it.
    format: Option<Format>,
}

/// New text for a range, or for the whole file. `gen_lsp_types` takes a bad range for the second.
#[derive(Deserialize)]
pub(super) struct Change {
    range: Option<Range>,
    text: String,
}

impl File {
    pub(super) fn open(TextDocumentItem { uri, language_id, text, .. }: TextDocumentItem) -> File {
        let is_named = uri.as_ref().to_ascii_lowercase().ends_with(".emdl");
        let format = (is_named || language_id == LanguageKind::new("emdl")).then_some(Format::Emdl);
        let document = Document::new(path_of(&uri), &text, format);
        File { uri, lines: Lines::new(text), document, problems: Vec::new(), format }
    }

    pub(super) fn change(&mut self, changes: Vec<Change>) {
        for Change { range, text } in changes {
            match range {
                Some(range) => self.lines.replace(range, &text),
                None => self.lines = Lines::new(text),
            }
        }
        self.document.set_text(self.lines.text());
    }

    /// Makes the next check take in the unchanged levels too, since their images may have changed.
    pub(super) fn forget_checks(&mut self) {
        self.document = Document::new(path_of(&self.uri), self.lines.text(), self.format);
    }
}

/// The path tells the compiler where to look for images.
fn path_of(uri: &Uri) -> PathBuf {
    let root = if cfg!(windows) { "file:///" } else { "file://" };
    percent_decode_str(uri.as_ref().strip_prefix(root).unwrap_or_default())
        .decode_utf8_lossy()
        .into_owned()
        .into()
}
