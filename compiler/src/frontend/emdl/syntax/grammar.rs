//! The grammar. It is parsed a statement at a time, so a file of any length takes no memory here.

use chumsky::prelude::*;

use super::statement::{Effect, Statement};
use super::token::{Kind, QUOTES, Role, SETTINGS, SPACES, Token};
use crate::frontend::prefix::parse_prefix;

/// After this many skipped tokens a new statement starts, which bounds the size of one.
const MOST_SKIPPED: usize = 1000;

const CLOSE: Role = Role::Sign(")", "`)` after the second number");

const CELL: [Role; 5] = [
    Role::Sign("(", "a cell, as `(row,col)`"),
    Role::Row,
    Role::Sign(",", "`,` between row and column"),
    Role::Column,
    CLOSE,
];

const SIZE: [Role; 5] = [
    Role::Sign("(", "the block's size, as `(height,width)`"),
    Role::Height,
    Role::Sign(",", "`,` between height and width"),
    Role::Width,
    CLOSE,
];

/// The statements of `text`. Their tokens follow each other, and with their gaps cover all of it.
pub(crate) fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let (body, (ending, recovery), mut at) = (body(), endings(), Some(0));
    std::iter::from_fn(move || {
        let mut end = at?;
        let (mut tokens, length) = parse_prefix(&text[end..], &body)?;
        let mut fault = tokens.iter().position(|token| !token.is_sound());
        let effect = Effect::of(&tokens).unwrap_or(Effect::Nothing);
        if tokens[0].role == Role::Command {
            let rest = if fault.is_some() { &recovery } else { &ending };
            tokens.extend(parse_prefix(&text[end + length..], rest)?.0);
            fault = fault.or(tokens.iter().position(|token| token.role == Role::Skipped));
        }
        for token in &mut tokens {
            token.start = end + token.gap.len();
            end = token.span().end;
        }
        at = (tokens[0].kind != Kind::End).then_some(end);
        Some(Statement { tokens, effect: fault.map_or(effect, Effect::Mistake) })
    })
}

/// The statements of `text` that have a command and no mistake.
pub(crate) fn sound_statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    statements(text).filter(|it| !it.words().is_empty() && !matches!(it.effect, Effect::Mistake(_)))
}

type Tokens<'a> = Boxed<'a, 'a, &'a str, Vec<Token<'a>>>;

/// A statement up to its ending, or a lone `;`, or the end of the text. This cannot fail.
fn body<'a>() -> Tokens<'a> {
    let command = |word| such_as(Role::Command, move |token| token.is(word));
    let (cell, size) = (group(CELL.map(field)), group(SIZE.map(field)));
    let draw = |word| group([command(word).boxed(), field(Role::Object).boxed()]);
    let setting = |value: Role| {
        such_as(Role::Setting, move |token| token.is(value.name())).then(field(value).map(Some))
    };
    let setting = choice(SETTINGS.map(setting)).or(field(Role::Setting).map(|name| (name, None)));
    choice((
        draw("put").then(cell).map(|(head, cell)| [&head[..], &cell].concat()),
        group((draw("line"), cell, cell)).map(|(head, from, to)| [&head[..], &from, &to].concat()),
        group((draw("rect"), cell, size)).map(|(head, at, size)| [&head[..], &at, &size].concat()),
        command("set")
            .then(setting)
            .map(|(set, (name, value))| [set, name].into_iter().chain(value).collect()),
        such_as(Role::SEMICOLON, |token| token.is(";") || token.kind == Kind::End)
            .map(|it| vec![it]),
        such_as(Role::Command, |_| true).map(|other| vec![other]),
    ))
    .boxed()
}

/// What ends a sound statement, and what ends a faulty one: all up to a `;`, or up to a line that
/// opens with a word. A line that opens with a sign or a number is more of the same statement.
fn endings<'a>() -> (Tokens<'a>, Tokens<'a>) {
    let semicolon = such_as(Role::SEMICOLON, |token| token.is(";"));
    let is_next = |it: &Token| it.kind == Kind::End || it.kind == Kind::Word && opens_line(it);
    let skipped = such_as(Role::Skipped, move |token| !token.is(";") && !is_next(token));
    let recovery = (skipped.repeated().at_most(MOST_SKIPPED).collect::<Vec<_>>())
        .then(semicolon.or_not())
        .map(|(skipped, semicolon)| skipped.into_iter().chain(semicolon).collect());
    let line_end = token().filter(opens_line).rewind().to(Vec::new());
    (choice((semicolon.map(|it| vec![it]), line_end, recovery)).boxed(), recovery.boxed())
}

/// The next token if it is of the kind that `role` takes, and otherwise a missing one.
fn field<'a>(role: Role) -> impl Parser<'a, &'a str, Token<'a>> + Copy {
    let fits = move |token: &Token| match role {
        Role::Sign(sign, _) => token.is(sign),
        Role::Row | Role::Column | Role::Height | Role::Width => token.kind == Kind::Number,
        // A command that opens a line shows that the statement before it has broken off.
        _ if token.kind == Kind::End || opens_line(token) && token.command().is_some() => false,
        Role::Object | Role::Setting => token.kind == Kind::Word,
        _ => !token.is(";"),
    };
    such_as(role, fits).or(empty().to(Token {
        kind: Kind::Missing,
        role,
        text: "",
        start: 0,
        gap: "",
    }))
}

fn such_as<'a>(
    role: Role,
    test: impl Fn(&Token) -> bool + Copy,
) -> impl Parser<'a, &'a str, Token<'a>> + Copy {
    token().filter(move |token| test(token)).map(move |token| Token { role, ..token })
}

fn opens_line(token: &Token) -> bool {
    token.kind == Kind::End || token.gap.contains('\n')
}

/// The next token, with the gap before it. Every character belongs to one or the other.
fn token<'a>() -> impl Parser<'a, &'a str, Token<'a>> + Copy {
    let one = |test: fn(&char) -> bool| any().filter(test).ignored();
    let (in_line, space, quote) =
        (one(|&c| c != '\n'), one(|c| SPACES.contains(c)), one(|c| QUOTES.contains(c)));
    let comment = just('#').ignore_then(in_line.repeated());
    let gap = choice((space, just('\n').ignored(), comment)).repeated();

    let word = one(char::is_ascii_alphabetic)
        .then(one(|&c| c.is_ascii_alphanumeric() || c == '_').repeated());
    let number = just('-').or_not().then(one(char::is_ascii_digit).repeated().at_least(1));
    // Shipped maps have quotes inside strings, so a quote closes one only where a statement may end.
    let statement_end = space.repeated().then(one_of(";#\n").ignored().or(end()));
    let closing = quote.then(statement_end.rewind());
    let string = quote
        .then(in_line.and_is(closing.not()).repeated())
        .ignore_then(quote.to(Kind::String).or(empty().to(Kind::OpenString)));

    let kind = choice((
        word.to(Kind::Word),
        number.to(Kind::Number),
        string,
        any().to(Kind::Sign),
        end().to(Kind::End),
    ));
    let token = gap.to_slice().then(kind.map_with(|kind, extra| (kind, extra.slice())));
    token.map(|(gap, (kind, text))| Token { kind, role: Role::Skipped, text, start: 0, gap })
}
