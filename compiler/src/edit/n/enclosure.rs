//! What a level stands in, and how new text is written there without breaking it.

use serde::de::IgnoredAny;

use crate::diagnostic::Span;
use crate::edit::change::Refusal;

/// Each quote that opens a string, with the one that closes it.
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];

#[derive(Clone, Copy)]
pub(super) enum Enclosure {
    /// A file of levels, or prose.
    None,
    Json,
    /// A cell of a CSV table, in quotes.
    QuotedCell,
    /// A cell with no quotes, which this separator ends.
    BareCell(char),
    MarkdownCell,
    /// An element, or an attribute that this quote closes.
    Html(Option<char>),
    /// A forum's `[code]` or `[quote]`.
    ForumTag,
    /// A string that this quote closes, in a language whose escapes are not known.
    String(char),
}

impl Enclosure {
    pub(super) fn around(file: &str, level: &Span) -> Enclosure {
        let (before, after) = (&file[..level.start], &file[level.end..]);
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let line =
            &file[level.start - lead.len()..level.end + after.find('\n').unwrap_or(after.len())];
        let (next, start) = (after.trim_start(), file.trim_start());
        let is_in = |&(opener, closer): &(char, char)| {
            lead.ends_with(opener)
                || (next.starts_with(closer) && before.contains(opener))
                || (lead.matches(opener).count() % 2 == 1 && opener == '"')
        };
        let quote = QUOTES.into_iter().find(is_in).map(|(_, closer)| closer);
        // A fence of three backticks is closed only at the start of a line.
        let quote = quote.filter(|_| !next.starts_with("```"));
        match quote {
            _ if is_json(file) || is_json(line) => Enclosure::Json,
            _ if next.starts_with("</") || (start.starts_with('<') && after.contains("</")) => {
                Enclosure::Html(quote)
            }
            Some('"') if opens_cell(before) => Enclosure::QuotedCell,
            Some(quote) => Enclosure::String(quote),
            None if lead.trim_end().ends_with('|') => Enclosure::MarkdownCell,
            None if next.starts_with("[/") => Enclosure::ForumTag,
            None => {
                let is_beside =
                    |&it: &char| lead.trim_start().ends_with(it) || after.starts_with(it);
                [';', '\t'].into_iter().find(is_beside).map_or(Enclosure::None, Enclosure::BareCell)
            }
        }
    }

    /// `text` as it must be written here.
    pub(super) fn escape(self, text: &str) -> Result<String, Refusal> {
        let without = |marks: &[char], place: &str| match text.matches(marks).next() {
            Some(mark) => Err(Refusal::new(format!(
                "this level stands in {place}, which a `{mark}` would break; give it a file of its own"
            ))),
            None => Ok(text.to_owned()),
        };
        match self {
            Enclosure::None => Ok(text.into()),
            Enclosure::Json => {
                let string = serde_json::Value::from(text).to_string();
                Ok(string[1..string.len() - 1].into())
            }
            Enclosure::QuotedCell => Ok(text.replace('"', "\"\"")),
            Enclosure::BareCell(separator) => without(&[separator, '"', '\n'], "a table's cell"),
            Enclosure::MarkdownCell => Ok(text.replace('|', "\\|")),
            Enclosure::Html(Some('"')) => {
                Ok(html_escape::encode_double_quoted_attribute(text).into())
            }
            Enclosure::Html(quote) => {
                Ok(html_escape::encode_text(&without(quote.as_slice(), "an attribute")?).into())
            }
            Enclosure::ForumTag => without(&['['], "a forum's tag"),
            // A record's `$` and a brace would open a template's placeholder.
            Enclosure::String('`') => without(&['`', '\\', '{'], "a string"),
            Enclosure::String(quote) => without(&[quote, '\\'], "a string"),
        }
    }
}

/// Whether `text` is an array or an object. A string alone could as well be a cell of a table.
fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['[', '{']) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Whether `before` is the start of a table, up to a place within a cell's quotes. Outside its
/// strings, a script has brackets or signs that a table hardly has.
fn opens_cell(before: &str) -> bool {
    let is_cells = |outside: &str| {
        !outside.contains(['=', '(', '[', '{'])
            && (outside.is_empty() || outside.ends_with([',', ';', '\t', '\n']))
    };
    before.matches('"').count() % 2 == 1
        && before.contains([',', ';', '\t'])
        && before.split('"').step_by(2).all(is_cells)
}
