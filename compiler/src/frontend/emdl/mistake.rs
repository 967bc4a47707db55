//! What can be wrong with a statement, and the words for it.

use mapc_spec::dungeon::closest;

use super::syntax::{COMMANDS, Kind, QUOTES, Role, SETTINGS, Token, objects, template};
use crate::diagnostic::{Diagnostic, excerpt};

pub(super) struct Mistake<'a> {
    /// The statement's first token.
    pub(super) command: Token<'a>,
    /// The role of a token that is lacking, if that is the mistake.
    pub(super) lacking: Option<Role>,
    /// The faulty token, or what stands in place of the lacking one. It is [`Kind::Missing`] if the
    /// statement ends there.
    pub(super) found: Token<'a>,
}

impl<'a> Mistake<'a> {
    /// `index` is that of the first of a statement's tokens that is not sound.
    pub(super) fn at(tokens: &[Token<'a>], index: usize) -> Mistake<'a> {
        let faulty = tokens[index];
        let lacking = match faulty.role {
            Role::Skipped => Some(Role::SEMICOLON),
            role => (faulty.kind == Kind::Missing).then_some(role),
        };
        let found = tokens[index..].iter().find(|token| token.kind != Kind::Missing);
        Mistake { command: tokens[0], lacking, found: *found.unwrap_or(&faulty) }
    }

    pub(super) fn diagnostic(&self) -> Diagnostic {
        let (found, text, name) = (self.found, excerpt(self.found.text), self.found.role.name());
        let form =
            || format!("write it as `{}`", template(&self.command.text.to_ascii_lowercase()));
        let digits = found.value().strip_prefix('-').unwrap_or(found.value());
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let (code, message, label, hint) = match (self.lacking.map(wanted), found.role) {
            _ if found.kind == Kind::OpenString => return open_string(found),
            (Some(wanted), _) if found.kind == Kind::Missing => (
                "syntax",
                format!("expected {wanted}, but the statement ends here"),
                "something is missing",
                form(),
            ),
            (Some(wanted), _) => (
                "syntax",
                format!("expected {wanted}, found {}", describe(found)),
                "unexpected",
                form(),
            ),
            (_, Role::Command) if found.kind != Kind::Word => (
                "syntax",
                format!("expected a command, found {}", describe(found)),
                "unexpected",
                "a statement starts with set, put, line or rect, and a comment with `#`".into(),
            ),
            (_, Role::Command) => (
                "unknown-command",
                format!("unknown command `{text}`"),
                "not a command",
                self.suggest("the commands are set, put, line and rect"),
            ),
            (_, Role::Setting) => (
                "unknown-setting",
                format!("unknown setting `{text}`"),
                "not a setting",
                self.suggest("the settings are name, author, maxtime and minscore"),
            ),
            (_, Role::Object) => (
                "unknown-object",
                format!("unknown object `{text}`"),
                "not an object",
                self.suggest(
                    "the objects are empty, grass, steel, brick, wood, boulder, emerald, sapphire, \
                     flintstone, player, exit, explosion, and the likes of red_key, blue_door, \
                     peperon_up and tomato_left",
                ),
            ),
            (_, Role::Name | Role::Author) => (
                "bad-value",
                format!("`{name}` needs text in double quotes"),
                "not in double quotes",
                format!("write `set {name} \"…\";`"),
            ),
            (_, role) if !is_number => {
                let (needs, hint) = match role {
                    Role::MaxTime => ("a whole number of seconds", "as in `set maxtime 90;`"),
                    _ => ("a whole number of points or \"auto\"", "as in `set minscore 25;`"),
                };
                let message = format!("`{name}` needs {needs}");
                ("bad-value", message, "not a number", format!("give it {hint}"))
            }
            (_, role) => {
                let (number, (from, to)) = (excerpt(found.value()), role.range().into_inner());
                let quote = if SETTINGS.contains(&role) { "`" } else { "" };
                let (fault, rule) = match role {
                    Role::Row | Role::Column => ("outside the map", format!("{name}s run")),
                    _ => ("out of range", "it runs".into()),
                };
                let message = format!("{quote}{name}{quote} {number} is {fault}");
                ("range", message, "out of range", format!("{rule} from {from} to {to}"))
            }
        };
        Diagnostic::error(code, message).label(found.span(), label).hint(hint)
    }

    /// The name that an unknown word is likely a misspelling of.
    pub(super) fn meant(&self) -> Option<&'static str> {
        let names: Vec<_> = match self.found.role {
            _ if self.lacking.is_some() || self.found.kind != Kind::Word => return None,
            Role::Command => COMMANDS.into(),
            Role::Setting => SETTINGS.map(Role::name).into(),
            Role::Object => objects().map(|(name, _)| name).collect(),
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

/// The words that ask for a token in this role.
fn wanted(role: Role) -> &'static str {
    match role {
        Role::Sign(_, words) => words,
        Role::Object => "an object, such as `boulder`",
        Role::Name | Role::Author => "text in double quotes",
        Role::MaxTime => "a number of seconds",
        Role::MinScore => "a number of points, or `\"auto\"`",
        Role::Row => "a row number",
        Role::Column => "a column number",
        Role::Height => "the number of rows",
        Role::Width => "the number of columns",
        _ => "the name of a setting",
    }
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
