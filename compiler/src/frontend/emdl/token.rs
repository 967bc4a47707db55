//! The tokens. Every character belongs to some token or to a gap, so lexing cannot fail.

use std::cell::RefCell;

use chumsky::prelude::*;

use super::mistake::Extra;
use crate::Span;

pub(crate) const COMMANDS: [&str; 7] = ["set", "put", "line", "rect", "save", "write", "view"];

/// What opens and closes a string. Word processors change the straight quote to a curly one.
pub(crate) const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The blanks that do not end a line.
pub(crate) const SPACES: [char; 3] = [' ', '\t', '\u{a0}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// Digits, perhaps after a minus sign.
    Number,
    String,
    /// From a quote that nothing closes to the end of its line.
    OpenString,
    /// Any other character.
    Sign,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    pub(crate) text: &'a str,
    pub(crate) start: usize,
    /// The blanks and comments before it.
    pub(crate) gap: &'a str,
}

impl<'a> Token<'a> {
    pub(crate) fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    /// Whether it is this word, in any letter case, or this sign.
    pub(crate) fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    /// Whether the token before it was the last on its line.
    pub(crate) fn follows_line_end(&self) -> bool {
        self.kind == Kind::End || self.gap.contains('\n')
    }

    /// Whether it shows that the statement before it has broken off.
    pub(crate) fn starts_afresh(&self) -> bool {
        let is_command = || COMMANDS.iter().any(|command| self.is(command));
        self.kind == Kind::End || (self.follows_line_end() && is_command())
    }

    /// Its text, without the quotes if it is a string.
    pub(crate) fn value(&self) -> &'a str {
        let mut characters = self.text.chars();
        if self.kind == Kind::String {
            characters.next();
            characters.next_back();
        }
        characters.as_str()
    }
}

/// Calls `take` with each token of `text`, the last of which is [`Kind::End`].
pub(crate) fn each_token<'a>(text: &'a str, take: impl FnMut(Token<'a>)) {
    let (token, take) = (token(), RefCell::new(take));
    let all = custom::<_, &str, (), Extra>(|input| {
        loop {
            let next = input.parse(&token)?;
            take.borrow_mut()(next);
            if next.kind == Kind::End {
                return Ok(());
            }
        }
    });
    all.parse(text);
}

/// The next token, with the gap before it.
pub(super) fn token<'a>() -> impl Parser<'a, &'a str, Token<'a>, Extra<'a>> + Clone {
    let such_as = |test: fn(&char) -> bool| any::<&str, Extra>().filter(test).ignored();
    let in_line = such_as(|&c| c != '\n');
    let space = such_as(|c| SPACES.contains(c));
    let quote = such_as(|c| QUOTES.contains(c));

    let comment = just('#').ignore_then(in_line.repeated());
    let gap = choice((space, just('\n').ignored(), comment)).repeated();

    let word = such_as(char::is_ascii_alphabetic)
        .then(such_as(|&c| c.is_ascii_alphanumeric() || c == '_').repeated());
    let number = just('-').or_not().then(such_as(char::is_ascii_digit).repeated().at_least(1));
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
    let bare = kind.map_with(|kind, extra| {
        let span: SimpleSpan = extra.span();
        (kind, extra.slice(), span.start)
    });
    gap.to_slice().then(bare).map(|(gap, (kind, text, start))| Token { kind, text, start, gap })
}
