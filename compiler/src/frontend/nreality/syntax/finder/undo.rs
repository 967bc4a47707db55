//! Takes back what a web page, Markdown, a string or a quoted reply has done to a level.
//!
//! Whatever is undone is padded to its old length with a blank, which level data ignores. So an
//! offset means the same in the copy as in the file, and diagnostics point at the author's text.

use chumsky::prelude::*;

use super::super::text::{PADDING, Text};
use crate::diagnostic::Span;
use crate::frontend::prefix::parse_prefix;

/// With no space after it, `>` is a quote mark only on this many lines in a row. It is also a tile.
const QUOTED_LINES: usize = 3;

/// `file` without its escapes, line break tags and quote marks, unless it has none.
pub(super) fn undo(file: &str) -> Option<String> {
    let unescaped = unescape(file);
    unquote(unescaped.as_deref().unwrap_or(file)).or(unescaped)
}

/// The first escape of HTML or Markdown in `text`.
pub(super) fn first_escape(text: Text) -> Option<Text> {
    let unescaped = |at: usize| !text[..at].ends_with('\\');
    text.match_indices(['&', '\\']).filter(|&(at, _)| unescaped(at)).find_map(|(at, _)| {
        Some(text.skip(at).first(parse_prefix(&text[at..], entity().or(markdown()))?.1))
    })
}

/// A copy of a text that is made only once something in it is replaced.
struct Patched<'a> {
    text: &'a str,
    copy: String,
}

impl Patched<'_> {
    fn replace(&mut self, span: Span, meant: &str) {
        self.copy += &self.text[self.copy.len()..span.start];
        self.copy += meant;
        self.copy.extend(std::iter::repeat_n(PADDING, span.len() - meant.len()));
    }

    fn finish(self) -> Option<String> {
        let rest = &self.text[self.copy.len()..];
        (!self.copy.is_empty()).then(|| self.copy + rest)
    }
}

fn unescape(text: &str) -> Option<String> {
    let mut patched = Patched { text, copy: String::new() };
    let escape = choice((entity(), line_break(), backslash(), markdown(), quotes()));
    let (mut from, mut line_end, mut bare) = (0, 0, Vec::new());
    while let Some(at) = next_escape(&text.as_bytes()[from..]).map(|at| from + at) {
        from = at + 1;
        if text[at..].starts_with("\\#") || text[at..].starts_with("\\_") {
            if at >= line_end {
                line_end = text[at..].find('\n').map_or(text.len(), |end| at + end);
                bare = bare_marks(text[..line_end].rsplit('\n').next().unwrap_or_default());
            }
            if text[from..].starts_with(&bare[..]) {
                continue;
            }
        }
        if let Some((meant, length)) = parse_prefix(&text[at..], escape) {
            from = at + length;
            if meant.len() < length {
                patched.replace(at..from, &meant);
            }
        }
    }
    patched.finish()
}

/// Which of `#` and `_` a line has with no backslash. Markdown would have escaped them all, except for
/// a `_` within a word, so a backslash before another of them is the author's own.
pub(super) fn bare_marks(line: &str) -> Vec<char> {
    let is_bare = |(at, mark): (usize, &str)| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        let in_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        !(before.ends_with(['\\', '&']) || (mark == "_" && in_word))
    };
    ['#', '_'].into_iter().filter(|&mark| line.match_indices(mark).any(is_bare)).collect()
}

/// Where an escape may start. Looking at blocks lets the compiler test many bytes at once.
fn next_escape(bytes: &[u8]) -> Option<usize> {
    const BLOCK: usize = 32;
    let is_start = |byte: &u8| matches!(byte, b'&' | b'<' | b'\\' | b'"');
    let has_one = |block: &[u8]| block.iter().fold(false, |found, byte| found | is_start(byte));
    let skipped = bytes.chunks(BLOCK).position(has_one)? * BLOCK;
    Some(skipped + bytes[skipped..].iter().position(is_start)?)
}

/// `&lt;` or `&#60;`, however often its `&` was escaped again.
fn entity<'a>() -> impl Parser<'a, &'a str, String> + Copy {
    let letter = any().filter(char::is_ascii_alphanumeric);
    let name = just('#').or_not().then(letter.repeated().at_most(32)).then(just(';')).to_slice();
    let meant = name.filter_map(|name: &str| {
        let written = format!("&{name}");
        let meant = html_escape::decode_html_entities(&written);
        (meant != written).then(|| meant.into_owned())
    });
    let again = just("amp;").then(meant.rewind()).repeated();
    just('&').then(again).ignore_then(meant)
}

/// `<br>` in all its spellings, and `<wbr>`, with which forums break long words.
fn line_break<'a>() -> impl Parser<'a, &'a str, String> + Copy {
    let close = just(' ').or_not().then(just('/').or_not()).then(just('>'));
    let line = just("<br").or(just("<BR")).then(close).then(just('\n').or_not()).to("\n");
    line.or(just("<wbr").then(close).to("")).map(String::from)
}

/// The escapes of JSON and of most programming languages, and a line that a backslash continues.
fn backslash<'a>() -> impl Parser<'a, &'a str, String> + Copy {
    let unit = just("\\u").then(any().filter(char::is_ascii_hexdigit).repeated().exactly(4));
    let units = unit.repeated().at_least(1).at_most(2).to_slice();
    let json = |written: &str| serde_json::from_str::<String>(&format!("\"{written}\"")).ok();
    let single = just('\\').then(one_of("\"\\/nrt")).to_slice();
    let other = just("\\'").to("'").or(just("\\\n").to("")).map(String::from);
    choice((
        units.filter_map(json),
        unit.to_slice().filter_map(json),
        single.filter_map(json),
        other,
    ))
}

/// Markdown's backslash before any other punctuation, as in `\<` and `\|`.
fn markdown<'a>() -> impl Parser<'a, &'a str, String> + Copy {
    let is_mark = |c: &char| c.is_ascii_punctuation() && !"\"\\/'".contains(*c);
    just('\\').ignore_then(any().filter(is_mark)).map(String::from)
}

/// CSV's doubled quote, and the seam between two strings that a script joins.
fn quotes<'a>() -> impl Parser<'a, &'a str, String> + Copy {
    let spaces = one_of(" \t").repeated();
    let blanks = one_of(" \t\n").repeated();
    let plus = blanks.then(just('+')).then(blanks).ignored();
    let next_line = spaces.then(just('\n')).then(spaces.at_least(1)).ignored();
    let seam = plus.or(next_line).then(just('"')).to("");
    just('"').ignore_then(just('"').to("\"").or(seam)).map(String::from)
}

/// Blanks out the mark before each line of a quoted reply, or of a script's comment.
fn unquote(text: &str) -> Option<String> {
    let mut patched = Patched { text, copy: String::new() };
    let mut lines = Text::new(text).split('\n').map(lead).peekable();
    while lines.peek().is_some() {
        let block = lines.clone().take_while(|lead| marks(lead) > 0);
        let (count, depth) = block
            .fold((0, usize::MAX), |(count, depth), lead| (count + 1, depth.min(marks(&lead))));
        for lead in lines.by_ref().take(count.max(1)).filter(|_| count > 0) {
            let spaced = lead.rfind(' ').filter(|&end| marks(&lead[..end]) > 0);
            let deepest = || Some(lead.match_indices('>').nth(depth - 1)?.0 + 1);
            let length =
                spaced.map(|end| end + 1).or_else(|| deepest().filter(|_| count >= QUOTED_LINES));
            if let Some(length) = length {
                patched.replace(lead.first(length).span(), "");
            }
        }
    }
    patched.finish()
}

/// The spaces and marks that a line starts with.
fn lead(line: Text) -> Text {
    let comment =
        ["// ", "# ", "* "].iter().find_map(|mark| line.raw.trim_start().strip_prefix(mark));
    let rest = comment.unwrap_or_else(|| line.trim_start_matches(['>', ' ', PADDING]));
    line.first(line.len() - rest.len())
}

fn marks(lead: &str) -> usize {
    lead.matches(|c: char| !c.is_whitespace()).count()
}
