//! What can be wrong with a statement, and the words for it.

use chumsky::error::Error;
use chumsky::extra;
use chumsky::label::LabelError;
use chumsky::span::SimpleSpan;
use chumsky::util::MaybeRef;
use mapc_spec::dungeon::closest;

use super::syntax::{Quantity, SETTINGS, objects, template};
use super::token::{COMMANDS, Kind, QUOTES, Token};
use crate::Diagnostic;
use crate::diagnostic::excerpt;

pub(crate) type Extra<'a> = extra::Err<Failure<'a>>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mistake<'a> {
    pub(super) found: Token<'a>,
    pub(super) cause: Cause,
    /// The statement's first token.
    pub(super) command: Token<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    Expected(&'static str),
    NoCommand,
    UnknownSetting,
    UnknownObject,
    /// With the name of the setting.
    NotText(&'static str),
    NotNumber(Quantity),
    Range(Quantity),
}

/// The parser's error. It holds no mistake where an alternative merely did not apply.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Failure<'a>(pub(super) Option<(Token<'a>, Cause)>);

impl<'a> Failure<'a> {
    /// If no alternative applied, the fault lies with the statement's first token.
    pub(super) fn in_statement(self, command: Token<'a>) -> Mistake<'a> {
        let later = self.0.filter(|(found, _)| found.start > command.start);
        let (found, cause) = later.unwrap_or((command, Cause::NoCommand));
        Mistake { found, cause, command }
    }
}

impl<'a> Error<'a, &'a str> for Failure<'a> {
    fn merge(self, other: Self) -> Self {
        Failure(other.0.or(self.0))
    }
}

impl<'a, L> LabelError<'a, &'a str, L> for Failure<'a> {
    fn expected_found<E: IntoIterator<Item = L>>(
        _: E,
        _: Option<MaybeRef<'a, char>>,
        _: SimpleSpan,
    ) -> Self {
        Failure(None)
    }
}

impl Quantity {
    fn name(self) -> &'static str {
        ["row", "column", "height", "width", "`maxtime`", "`minscore`"][self as usize]
    }

    pub(super) fn wanted(self) -> &'static str {
        match self {
            Quantity::Row => "a row number",
            Quantity::Column => "a column number",
            Quantity::Height => "the number of rows",
            _ => "the number of columns",
        }
    }

    /// What is wanted at the start of a pair that opens with this.
    pub(super) fn opening(self) -> &'static str {
        match self {
            Quantity::Row => "a cell, as `(row,col)`",
            _ => "the block's size, as `(height,width)`",
        }
    }
}

impl Mistake<'_> {
    pub(super) fn diagnostic(&self) -> Diagnostic {
        let found = self.found;
        let text = excerpt(found.text);
        let (code, message, label, hint) = match self.cause {
            _ if found.kind == Kind::OpenString => return open_string(found),
            Cause::Expected(wanted) if found.starts_afresh() => {
                let end = found.start - found.gap.len();
                let message = format!("expected {wanted}, but the statement ends here");
                return Diagnostic::error("syntax", message)
                    .label(end..end, "something is missing")
                    .hint(form(self.command));
            }
            Cause::Expected(wanted) => (
                "syntax",
                format!("expected {wanted}, found {}", describe(found)),
                "unexpected",
                form(self.command),
            ),
            Cause::NoCommand if found.kind != Kind::Word => (
                "syntax",
                format!("expected a command, found {}", describe(found)),
                "unexpected",
                "a statement starts with set, put, line or rect, and a comment with `#`".into(),
            ),
            Cause::NoCommand => (
                "unknown-command",
                format!("unknown command `{text}`"),
                "not a command",
                self.suggest("the commands are set, put, line and rect"),
            ),
            Cause::UnknownSetting => (
                "unknown-setting",
                format!("unknown setting `{text}`"),
                "not a setting",
                self.suggest("the settings are name, author, maxtime and minscore"),
            ),
            Cause::UnknownObject => (
                "unknown-object",
                format!("unknown object `{text}`"),
                "not an object",
                self.suggest(
                    "the objects are empty, grass, steel, brick, wood, boulder, emerald, sapphire, \
                     flintstone, player, exit, explosion, and the likes of red_key, blue_door, \
                     peperon_up and tomato_left",
                ),
            ),
            Cause::NotText(name) => (
                "bad-value",
                format!("`{name}` needs text in double quotes"),
                "not in double quotes",
                format!("write `set {name} \"…\";`"),
            ),
            Cause::NotNumber(quantity) => {
                let (needs, hint) = match quantity {
                    Quantity::MaxTime => ("a whole number of seconds", "as in `set maxtime 90;`"),
                    _ => ("a whole number of points or \"auto\"", "as in `set minscore 25;`"),
                };
                let message = format!("{} needs {needs}", quantity.name());
                ("bad-value", message, "not a number", format!("give it {hint}"))
            }
            Cause::Range(quantity) => {
                let (name, range) = (quantity.name(), quantity.range());
                let (number, from, to) = (excerpt(found.value()), range.start(), range.end());
                let (fault, rule) = match quantity {
                    Quantity::Row | Quantity::Column => ("outside the map", format!("{name}s run")),
                    _ => ("out of range", "it runs".into()),
                };
                let hint = format!("{rule} from {from} to {to}");
                ("range", format!("{name} {number} is {fault}"), "out of range", hint)
            }
        };
        Diagnostic::error(code, message).label(found.span(), label).hint(hint)
    }

    /// The name that an unknown word is likely a misspelling of.
    pub(super) fn meant(&self) -> Option<&'static str> {
        let names: Vec<_> = match self.cause {
            Cause::NoCommand if self.found.kind == Kind::Word => COMMANDS.into(),
            Cause::UnknownSetting => SETTINGS.into(),
            Cause::UnknownObject => objects().map(|(name, _)| name).collect(),
            _ => return None,
        };
        let word = self.found.text;
        // `time` is nearer to `name` by its letters, but is the end of `maxtime`.
        let ending = names.iter().copied().find(|name| word.len() > 3 && name.ends_with(word));
        ending.or_else(|| closest(word, names))
    }

    fn suggest(&self, otherwise: &str) -> String {
        self.meant().map_or(otherwise.into(), |name| format!("did you mean `{name}`?"))
    }
}

/// How a statement that opens with `command` should go.
fn form(command: Token) -> String {
    format!("write it as `{}`", template(&command.text.to_ascii_lowercase()))
}

fn open_string(found: Token) -> Diagnostic {
    let hint = if found.text.matches(QUOTES).nth(1).is_some() {
        "only a quote that is followed by `;` or the end of the line closes a string"
    } else {
        "add `\"` before the `;`, on the same line"
    };
    Diagnostic::error("open-string", "this string is never closed")
        .label(found.span(), "it opens here")
        .hint(hint)
}

/// Names the code of a character that may be invisible, or may look like the one that is wanted.
fn describe(token: Token) -> String {
    match token.text.chars().next() {
        Some(sign) if token.kind == Kind::Sign && !sign.is_ascii_graphic() => {
            format!("`{sign}` (U+{:04X})", sign as u32)
        }
        _ => format!("`{}`", excerpt(token.text)),
    }
}
