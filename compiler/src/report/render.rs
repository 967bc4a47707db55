//! One diagnostic for people: its message, and a box with the text that it is about.
//!
//! An N level is one line of thousands of characters, so the box shows only a part of each line.
//! The libraries that draw such boxes cannot give a part its true line and column.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::words::Words;
use crate::text::printable;
use crate::{Diagnostic, Label, Severity, Source};

/// Characters of a long line that are shown on either side of a label, and of half the label.
const CONTEXT: usize = 36;

// The terminal's codes for colours.
const RED: &str = "31";
const YELLOW: &str = "33";
const BLUE: &str = "34";
const CYAN: &str = "36";
const GREY: &str = "38;5;246";
const GREEN: &str = "38;5;115";

impl Diagnostic {
    /// The diagnostic for people, with the part of the source that it is about.
    pub fn render(&self, source: &Source, colour: bool) -> String {
        let tint = match self.severity {
            Severity::Error => RED,
            Severity::Warning => YELLOW,
            Severity::Note => CYAN,
        };
        let paint = |code: &str, text: &str| {
            if colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() }
        };
        let words = Words::of(self.language);
        let name = words.severity(self.severity);
        let (title, file) = (paint(tint, &format!("{name}[{}]:", self.code)), source.name());
        let message = printable(&self.message);
        let help = self
            .hint
            .as_deref()
            .map(|hint| format!("{}: {}", paint(GREEN, words.help), printable(hint)));
        let snippets = Vec::from_iter(self.labels.iter().map(|label| Snippet::cut(source, label)));
        let Some(digits) = snippets.iter().map(|snippet| snippet.line.to_string().len()).max()
        else {
            let help = help.map(|help| format!("  {help}\n")).unwrap_or_default();
            return format!("{title} {file}: {message}\n{help}");
        };

        let mut text = format!("{title} {message}\n");
        let mut row = |number: &str, frame: &str, rest: &str| {
            let margin = paint(GREY, &format!(" {number:>digits$} {frame}"));
            let _ = writeln!(text, "{}", format!("{margin} {rest}").trim_end());
        };
        for (index, (snippet, label)) in snippets.iter().zip(&self.labels).enumerate() {
            let Snippet { line, column, before, marked, after } = snippet;
            let (corner, tint) = if index == 0 { ("╭─[", tint) } else { ("├─[", BLUE) };
            if index > 0 {
                row("", "│", "");
            }
            row("", corner, &format!("{file}:{line}:{column} {}", paint(GREY, "]")));
            row("", "│", "");
            row(&line.to_string(), "│", &format!("{before}{}{after}", paint(tint, marked)));

            // The words hang from the middle of the underline. A label of no width marks one column.
            let (indent, width) = (" ".repeat(before.width()), marked.width().max(1));
            let left = String::from_iter(marked.chars().take(marked.chars().count() / 2)).width();
            let right = "─".repeat(width.saturating_sub(left + 1));
            let underline = paint(tint, &format!("{}┬{right}", "─".repeat(left)));
            row("", "│", &format!("{indent}{underline}"));
            let arrow = paint(tint, &format!("{:left$}╰{right}──", ""));
            let says =
                if label.text.is_empty() { words.here.into() } else { printable(&label.text) };
            row("", "│", &format!("{indent}{arrow} {says}"));
        }
        if let Some(help) = help {
            row("", "│", "");
            row("", "│", &help);
        }
        text + &paint(GREY, &format!("{}╯", "─".repeat(digits + 2))) + "\n"
    }
}

/// The part of a line that matters to one label, made safe to print.
struct Snippet {
    line: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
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
        let [before, marked, after] =
            [before, marked, after + ellipsis(cut_after)].map(|part| printable(&part).into_owned());
        Snippet { line, column, before, marked, after }
    }
}

/// Up to `count` characters before a line end, and whether the line has more.
fn take_line(characters: impl Iterator<Item = char>, count: usize) -> (String, bool) {
    let mut line = characters.take_while(|&c| c != '\n');
    (line.by_ref().take(count).collect(), line.next().is_some())
}
