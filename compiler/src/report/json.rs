//! Diagnostics for programs.

use serde::Serialize;

use crate::diagnostic::Fix;
use crate::{Diagnostic, Severity, Source};
use mapc_media::printable;

impl Diagnostic {
    /// The diagnostic as one line of JSON.
    pub fn to_json(&self, source: &Source) -> String {
        #[derive(Serialize)]
        struct JsonDiagnostic<'a> {
            severity: Severity,
            code: &'a str,
            file: &'a str,
            line: usize,
            column: usize,
            message: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            fix: Option<JsonFix<'a>>,
        }
        let (line, column) = self.start().map_or((0, 0), |start| source.position(start));
        let message = match &self.hint {
            Some(hint) if self.message.ends_with(['.', '!', '?']) => {
                format!("{} {hint}", self.message)
            }
            Some(hint) => format!("{}; {hint}", self.message),
            None => self.message.clone(),
        };
        let (file, message) = (&source.path().to_string_lossy(), &printable(&message));
        let fix = self.fix.as_deref().map(|fix| JsonFix::new(fix, source));
        let line = JsonDiagnostic {
            severity: self.severity,
            code: self.code,
            file,
            line,
            column,
            message,
            fix,
        };
        mapc_media::json(&line)
    }
}

#[derive(Serialize)]
struct JsonFix<'a> {
    title: &'a str,
    edits: Vec<JsonEdit<'a>>,
}

/// Lines and columns count as a diagnostic's do. The end is the first character that stays.
#[derive(Serialize)]
struct JsonEdit<'a> {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    text: &'a str,
}

impl<'a> JsonFix<'a> {
    fn new(fix: &'a Fix, source: &Source) -> JsonFix<'a> {
        let edits = fix.edits.iter().map(|edit| {
            let (line, column) = source.position(edit.span.start);
            let (end_line, end_column) = source.position(edit.span.end);
            JsonEdit { line, column, end_line, end_column, text: &edit.text }
        });
        JsonFix { title: &fix.title, edits: edits.collect() }
    }
}
