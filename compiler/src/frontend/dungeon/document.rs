//! Files as word processors save them: documents that are not plain text, what a download adds
//! to the text, and old encodings.

use std::collections::HashMap;

use mapc_media::Encoding;

use super::syntax::{Record, all_records, starts_record};
use super::texts::Words;
use crate::diagnostic::{Diagnostic, Span};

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

/// The error for a download as Markdown, in which a record looks like `\<l,0,0\>`.
pub(super) fn refuse_markdown(words: Words, text: &str) -> Option<Diagnostic> {
    let is_escape = |&at: &usize| text[at + 1..].starts_with(|c: char| c.is_ascii_punctuation());
    let escapes =
        |from, to| (from..to).filter(|&at| text.as_bytes()[at] == b'\\').filter(is_escape);
    let is_escaped = |Record { span, .. }: &Record| {
        text[..span.start].ends_with('\\') && escapes(span.start, span.end).next().is_some()
    };
    let vote = |record: Record| if text[..record.span.start].ends_with('\\') { 1 } else { -1 };
    let may_be = text.contains('\\') && all_records(text).map(vote).sum::<i64>() > 0;
    let record = may_be.then(|| all_records(text).find(is_escaped))??;
    let error = words.error("not-plain-text", words.markdown()).hint(words.how_to_save());
    Some(error.label(record.span.start - 1..record.body.start, ""))
}

/// The comments that a text download lists at its end, as `[a]Well done`: where each is, by its mark.
pub(super) fn listed_comments(text: &str) -> HashMap<&str, usize> {
    // In a record, such lines are a riddle's choices.
    let is_free = |start: &usize| !all_records(text).any(|record| record.span.contains(start));
    let start = text.rfind("\n[a]").filter(is_free).unwrap_or(text.len());
    let lines = text[start..].match_indices("\n[").map(|(at, _)| start + at);
    lines.filter_map(|at| Some((mark(&text[at + 1..])?, at))).collect()
}

/// The warning for a record in which such a download has left the marks of comments.
pub(super) fn comment_marks(
    words: Words,
    record: &Record,
    comments: &HashMap<&str, usize>,
) -> Option<Diagnostic> {
    let Record { text, span, body, .. } = record;
    let starts = text[body.clone()].match_indices('[').map(|(at, _)| body.start + at);
    let marks = starts.filter_map(|at| listed_mark(text, at, span.end, comments));
    marks_warning(words, text, &Vec::from_iter(marks))
}

/// The warnings for the marks that break the head of a record, as in `<l[a],0,0>`.
pub(super) fn marks_in_heads(
    words: Words,
    text: &str,
    comments: &HashMap<&str, usize>,
) -> impl Iterator<Item = Diagnostic> {
    text.match_indices('[').filter_map(move |(at, _)| {
        let mark = listed_mark(text, at, at, comments)?;
        let (opener, _) =
            text[..at].trim_end_matches(char::is_alphabetic).char_indices().next_back()?;
        let rest = &text[mark.end..text.ceil_char_boundary(mark.end + "end>".len())];
        starts_record(&format!("{}{rest}", &text[opener..at]))
            .then(|| marks_warning(words, text, &[mark]))?
    })
}

/// The span of the mark at `at`, if its comment is listed after `end`.
fn listed_mark(text: &str, at: usize, end: usize, comments: &HashMap<&str, usize>) -> Option<Span> {
    let mark = mark(&text[at..])?;
    (*comments.get(mark)? >= end).then_some(at..at + mark.len())
}

fn marks_warning(words: Words, text: &str, marks: &[Span]) -> Option<Diagnostic> {
    let (first, edits) = (marks.first()?.clone(), marks.iter().map(|mark| (mark.clone(), "")));
    let (mark, hint) = (&text[first.clone()], words.delete(&text[first.clone()]));
    let warning = words.warning("comment-mark", words.comment_mark(mark)).label(first, "");
    Some(warning.fix(hint.trim_end_matches('.'), edits).hint(hint))
}

/// The `[a]` or `[ab]` that `text` starts with.
fn mark(text: &str) -> Option<&str> {
    let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_lowercase()).strip_prefix(']')?;
    Some(&text[..text.len() - rest.len()]).filter(|mark| matches!(mark.len(), 3 | 4))
}

/// What there is to say if the file's encoding had to be guessed.
pub(super) fn remark_on_encoding(
    words: Words,
    text: &str,
    encoding: Encoding,
) -> Option<Diagnostic> {
    if !encoding.is_guessed() {
        return None;
    }
    // Western languages hardly ever have three accented letters in a row; other alphabets do.
    let mut start = 0;
    let foreign = text.split(|c: char| c.is_ascii()).find_map(|run| {
        let span = start..start + run.len();
        start = span.end + 1;
        run.chars().nth(2).map(|_| span)
    });
    let remark = match (foreign, encoding.name()) {
        (Some(span), _) => {
            let warning = words.warning("encoding-unsure", words.encoding_unsure());
            warning.label(span, words.encoding_unsure_label())
        }
        (None, "windows-1252") => words.note("encoding-guessed", words.encoding_western()),
        (None, name) => words.note("encoding-guessed", words.encoding_guessed(name)),
    };
    Some(remark.hint(words.how_to_save()))
}
