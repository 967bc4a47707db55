//! Diagnostics as people and programs read them.

use std::fmt::Write;

use ariadne::{Color, Config, ReportKind};
use serde::Serialize;

use crate::diagnostic::Fix;
use crate::text::printable;
use crate::{Build, Diagnostic, Label, Severity, Source, Span};

/// How many warnings and notes people are shown.
const REMARKS_SHOWN: usize = 100;

/// Characters of a long line that are shown on either side of a label, and of the label itself.
const CONTEXT: usize = 36;

impl Build {
    /// The diagnostics for people, with a last line if there were too many to show. The text has
    /// terminal colours if `colour` is set. `sources` are the ones that were compiled.
    pub fn report(&self, sources: &[Source], colour: bool) -> String {
        let (mut text, mut shown, mut remarks) = (String::new(), 0, 0);
        for diagnostic in &self.diagnostics {
            let is_error = diagnostic.severity == Severity::Error;
            remarks += usize::from(!is_error);
            if let Some(source) =
                sources.get(diagnostic.source).filter(|_| is_error || remarks <= REMARKS_SHOWN)
            {
                text += &diagnostic.render(source, colour);
                shown += 1;
            }
        }
        let Build { errors, warnings, notes, .. } = self;
        let hidden = errors + warnings + notes - shown;
        if hidden > 0 {
            let _ = writeln!(
                text,
                "{hidden} more not shown; in all, errors: {errors}, warnings: {warnings}, notes: {notes}"
            );
        }
        text
    }
}

impl Diagnostic {
    /// The diagnostic for people, with the part of the source that it is about.
    pub fn render(&self, source: &Source, colour: bool) -> String {
        let (name, tint) = match self.severity {
            Severity::Error => ("error", Color::Red),
            Severity::Warning => ("warning", Color::Yellow),
            Severity::Note => ("note", Color::Cyan),
        };
        let title = format!("{name}[{}]", self.code);
        let message = printable(&self.message);
        let hint = self.hint.as_deref().map(printable);
        let snippets: Vec<Snippet> =
            self.labels.iter().map(|label| Snippet::cut(source, label)).collect();
        let Some(first) = snippets.first() else {
            let help = hint.map(|hint| format!("  Help: {hint}\n")).unwrap_or_default();
            return format!("{title}: {}: {message}\n{help}", source.name());
        };

        let mut report =
            ariadne::Report::build(ReportKind::Custom(&title, tint), (0, first.span.clone()))
                .with_config(Config::new().with_color(colour))
                .with_message(message);
        for (index, (snippet, label)) in snippets.iter().zip(&self.labels).enumerate() {
            let mark = ariadne::Label::new((index, snippet.span.clone())).with_order(index as i32);
            let text = if label.text.is_empty() { "here".into() } else { printable(&label.text) };
            report.add_label(
                mark.with_color(if index == 0 { tint } else { Color::Blue }).with_message(text),
            );
        }
        hint.into_iter().for_each(|hint| report.set_help(hint));
        let mut bytes = Vec::new();
        let _ = report.finish().write(Snippets(&snippets), &mut bytes);

        let text = with_true_places(&String::from_utf8_lossy(&bytes), &snippets);
        if colour { text } else { anstream::adapter::strip_str(&text).to_string() }
    }

    /// The diagnostic as one line of JSON.
    pub fn to_json(&self, source: &Source) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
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
        let line =
            Line { severity: self.severity, code: self.code, file, line, column, message, fix };
        crate::text::json(&line)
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

/// No printable text holds this.
const END_OF_NAME: char = '\0';

/// ariadne takes each snippet for a file of one line. This puts the real line's number in the
/// margin, and cuts off the position within the snippet that follows its name.
fn with_true_places(report: &str, snippets: &[Snippet]) -> String {
    let width = snippets.iter().map(|snippet| snippet.number.to_string().len()).max().unwrap_or(1);
    let mut numbers = snippets.iter().map(|snippet| snippet.number);
    let mut lines = report.lines();
    let mut text = format!("{}\n", lines.next().unwrap_or_default());
    for line in lines {
        let plain = anstream::adapter::strip_str(line).to_string();
        let line = if let Some(number) = plain.starts_with(" 1 │").then(|| numbers.next()).flatten()
        {
            line.replacen("1 │", &format!("{number:>width$} │"), 1)
        } else if plain.starts_with('─') {
            line.replacen('─', &"─".repeat(width), 1)
        } else {
            format!("{:1$}{line}", "", width - 1)
        };
        let (name, rest) = line.split_once(END_OF_NAME).unwrap_or((&line, ""));
        let rest = rest.trim_start_matches(|c| matches!(c, ':' | '0'..='9'));
        let _ = writeln!(text, "{}", format!("{name}{rest}").trim_end());
    }
    text
}

/// The part of a line that matters to one label. ariadne prints whole lines, and an N level is one
/// line of thousands of characters.
struct Snippet {
    name: String,
    number: usize,
    line: ariadne::Source<String>,
    /// The label's place in `line`, in characters.
    span: Span,
}

impl Snippet {
    fn cut(source: &Source, label: &Label) -> Snippet {
        let text = source.text();
        let start = text.floor_char_boundary(label.span.start);
        let end = text.ceil_char_boundary(label.span.end.max(start));
        let (line, column) = source.position(start);

        let (before, cut_before) = take_line(text[..start].chars().rev(), CONTEXT);
        let (marked, cut_inside) = take_line(text[start..end].chars(), 2 * CONTEXT);
        let (after, cut_after) =
            take_line(text[start + marked.len()..].chars(), if cut_inside { 0 } else { CONTEXT });
        let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
        let before: String = ellipsis(cut_before).chars().chain(before.chars().rev()).collect();
        // The last space gives a label at the end of the line something to stand under.
        let shown = format!("{before}{marked}{after}{} ", ellipsis(cut_after));

        let first = before.chars().count();
        Snippet {
            name: format!("{}:{line}:{column}{END_OF_NAME}", source.name()),
            number: line,
            line: ariadne::Source::from(printable(&shown).into_owned()),
            span: first..first + marked.chars().count().max(1),
        }
    }
}

/// Up to `count` characters before a line end, and whether the line has more.
fn take_line(characters: impl Iterator<Item = char>, count: usize) -> (String, bool) {
    let mut line = characters.take_while(|&c| c != '\n');
    (line.by_ref().take(count).collect(), line.next().is_some())
}

struct Snippets<'a>(&'a [Snippet]);

impl ariadne::Cache<usize> for Snippets<'_> {
    type Storage = String;

    fn fetch(&mut self, &index: &usize) -> Result<&ariadne::Source<String>, impl std::fmt::Debug> {
        self.0.get(index).map(|snippet| &snippet.line).ok_or(index)
    }

    fn display<'a>(&self, &index: &'a usize) -> Option<impl std::fmt::Display + 'a> {
        self.0.get(index).map(|snippet| snippet.name.clone())
    }
}
