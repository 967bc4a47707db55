//! Files as word processors save them: documents that are not plain text, and old encodings.

use mapc_media::Encoding;

use super::words::Words;
use crate::{Diagnostic, Source};

/// The error for a word processor's document, if `bytes` are one.
pub(crate) fn refuse_document(bytes: &[u8]) -> Option<Diagnostic> {
    let message = format!("This file is {}, and I can only read plain text.", kind(bytes)?);
    Some(Diagnostic::error("not-plain-text", message).hint(Words::default().how_to_save()))
}

fn kind(bytes: &[u8]) -> Option<&'static str> {
    const OPEN_DOCUMENT: &str = "an OpenDocument file (.odt)";
    if bytes.starts_with(b"PK\x03\x04") {
        let has = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
        if has(b"vnd.oasis.opendocument") || has(b"META-INF/manifest.xml") {
            return Some(OPEN_DOCUMENT);
        }
        return has(b"word/").then_some("a Word document (.docx)");
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Some("a Word document (.doc)");
    }

    // Its ASCII alone, which leaves out a byte order mark and the zeros of UTF-16.
    let ascii = bytes.iter().take(4096).filter(|byte| (1..128).contains(*byte));
    let start: String = ascii.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
    let start = start.trim_start();
    let opens_with = |marks: &[&str]| marks.iter().any(|mark| start.starts_with(mark));
    let has_tag = |tags: &[&str]| {
        let has_prologue = opens_with(&["<?xml", "<!--", "<!doctype", "mime-version:"]);
        opens_with(tags) || has_prologue && tags.iter().any(|tag| start.contains(tag))
    };
    let kinds = [
        (opens_with(&["{\\rtf"]), "a Rich Text document (RTF)"),
        (opens_with(&["%pdf-"]), "a PDF document"),
        (has_tag(&["<abiword", "<!doctype abiword"]), "an AbiWord document"),
        (has_tag(&["<office:document"]), OPEN_DOCUMENT),
        (has_tag(&["<w:worddocument", "<?mso-application"]), "a Word document (.xml)"),
        (has_tag(&["<!doctype html", "<html", "<head>", "<body", "<meta "]), "a web page (HTML)"),
    ];
    kinds.into_iter().find_map(|(fits, kind)| fits.then_some(kind))
}

/// What there is to say if the file's encoding had to be guessed.
pub(super) fn remark_on_encoding(source: &Source, words: Words) -> Option<Diagnostic> {
    let encoding = Encoding::of(source.bytes());
    if !encoding.is_guessed() {
        return None;
    }
    let text = source.text();
    // Western languages hardly ever have three accented letters in a row; other alphabets do.
    let mut runs = text.split(|c: char| c.is_ascii());
    let remark = match (runs.find(|run| run.chars().nth(2).is_some()), encoding.name()) {
        (Some(run), _) => {
            let start = run.as_ptr().addr() - text.as_ptr().addr();
            let warning = words.warning("encoding-unsure", words.encoding_unsure());
            warning.label(start..start + run.len(), words.encoding_unsure_label())
        }
        (None, "windows-1252") => words.note("encoding-guessed", words.encoding_western()),
        (None, name) => words.note("encoding-guessed", words.encoding_guessed(name)),
    };
    Some(remark.hint(words.how_to_save()))
}
