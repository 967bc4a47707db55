//! One diagnostic for people: its message, and a box with the text that it is about.
//!
//! An N level is one line of thousands of characters, so the box shows only a part of each line.
//! ariadne takes a part for a file of one line, and cannot give it its true line and column. So it
//! draws the marks under each part, and the frame with the numbers is written here.

use std::fmt::Write;

use ariadne::{Color, Config, Fmt, Report, ReportKind};

use super::words::Words;
use crate::{Diagnostic, Label, Severity, Source};
use mapc_media::printable;

/// Characters of a long line that are shown on either side of a label, and of half the label.
const CONTEXT: usize = 36;

const FRAME: Color = Color::Fixed(246);
const HELP: Color = Color::Fixed(115);

impl Diagnostic {
    /// The diagnostic for people, with the part of the source that it is about.
    pub fn render(&self, source: &Source, colour: bool) -> String {
        let tint = match self.severity {
            Severity::Error => Color::Red,
            Severity::Warning => Color::Yellow,
            Severity::Note => Color::Cyan,
        };
        let paint = |tint: Color, text: &str| text.fg(colour.then_some(tint)).to_string();
        let words = Words::of(self.language);
        let name = words.severity(self.severity);
        let (title, file) = (paint(tint, &format!("{name}[{}]:", self.code)), source.name());
        let message = printable(&self.message);
        let help = self
            .hint
            .as_deref()
            .map(|hint| format!("{}: {}", paint(HELP, words.help), printable(hint)));
        let snippets = Vec::from_iter(self.labels.iter().map(|label| Snippet::cut(source, label)));
        let Some(digits) = snippets.iter().map(|snippet| snippet.line.to_string().len()).max()
        else {
            let help = help.map(|help| format!("  {help}\n")).unwrap_or_default();
            return format!("{title} {file}: {message}\n{help}");
        };

        let mut text = format!("{title} {message}\n");
        let mut row = |number: &str, frame: &str, rest: &str| {
            let margin = paint(FRAME, &format!(" {number:>digits$} {frame}"));
            let _ = writeln!(text, "{}", format!("{margin} {rest}").trim_end());
        };
        for (index, (snippet, label)) in snippets.iter().zip(&self.labels).enumerate() {
            let Snippet { line, column, before, marked, after } = snippet;
            let (corner, tint) =
                if index == 0 { ("╭─[", tint) } else { ("├─[", Color::Blue) };
            if index > 0 {
                row("", "│", "");
            }
            row("", corner, &format!("{file}:{line}:{column} {}", paint(FRAME, "]")));
            row("", "│", "");
            row(&line.to_string(), "│", &format!("{before}{}{after}", paint(tint, marked)));
            let says =
                if label.text.is_empty() { words.here.into() } else { printable(&label.text) };
            let [underline, arrow] = snippet.marks();
            row("", "│", &paint(tint, &underline));
            row("", "│", &format!("{} {says}", paint(tint, &arrow)));
        }
        if let Some(help) = help {
            row("", "│", "");
            row("", "│", &help);
        }
        text + &paint(FRAME, &format!("{}╯", "─".repeat(digits + 2))) + "\n"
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

    /// The underline, and the arrow from it to the label's words.
    fn marks(&self) -> [String; 2] {
        /// In ariadne's report of one line, the rows above the marks and the columns left of them.
        const CORNER: (usize, usize) = (4, 5);
        let first = self.before.chars().count();
        let span = first..first + self.marked.chars().count().max(1);
        // The last space gives a label at the end of the line something to stand under.
        let line = ariadne::Source::from(format!("{}{}{} ", self.before, self.marked, self.after));
        let mut drawn = Vec::new();
        let _ = Report::build(ReportKind::Error, span.clone())
            .with_config(Config::new().with_color(false))
            .with_label(ariadne::Label::new(span).with_message(""))
            .finish()
            .write(line, &mut drawn);
        let drawn = String::from_utf8_lossy(&drawn);
        let mut rows =
            drawn.lines().skip(CORNER.0).map(|row| row.trim_end().chars().skip(CORNER.1));
        [(); 2].map(|()| rows.next().into_iter().flatten().collect())
    }
}

/// Up to `count` characters before a line end, and whether the line has more.
fn take_line(characters: impl Iterator<Item = char>, count: usize) -> (String, bool) {
    let mut line = characters.take_while(|&c| c != '\n');
    (line.by_ref().take(count).collect(), line.next().is_some())
}
