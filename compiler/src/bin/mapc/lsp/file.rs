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
    file_path(uri.as_ref(), cfg!(windows)).unwrap_or_default().into()
}

/// Editors write `file:/path`, `file:///path` or `file://host/path`.
fn file_path(uri: &str, is_windows: bool) -> Option<String> {
    let (_, rest) = uri.split_once(':').filter(|it| it.0.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*rest),
    };
    let has_drive = path.get(2..3) == Some(":");
    Some(match host {
        // Only Windows has paths that name another computer.
        _ if !is_windows => path.into(),
        _ if has_drive => path.trim_start_matches('/').into(),
        "" => path.into(),
        drive if drive.ends_with(':') => format!("{drive}{path}"),
        server => format!("//{server}{path}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_file_s_address_gives_its_path() {
        for (uri, is_windows, path) in [
            ("file:///a%20b/%C3%B1.txt", false, "/a b/ñ.txt"),
            ("file://localhost/a/b", false, "/a/b"),
            ("FILE:/a/b", false, "/a/b"),
            ("file:///c%3A/a/b", true, "c:/a/b"),
            ("file://localhost/C:/a", true, "C:/a"),
            ("file://C:/a", true, "C:/a"),
            ("file://server/share/a", true, "//server/share/a"),
            ("file:////server/share/a", true, "//server/share/a"),
        ] {
            assert_eq!(file_path(uri, is_windows).as_deref(), Some(path), "{uri}");
        }
        assert_eq!(file_path("untitled:Untitled-1", false), None);
    }
}
