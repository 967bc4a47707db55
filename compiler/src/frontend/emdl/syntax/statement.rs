//! A statement, and what it does.

use mapc_spec::tile::CaveTile;

use super::token::{Kind, Role, Token};
use crate::diagnostic::Span;
use crate::frontend::emdl::shape::{Point, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Statement<'a> {
    /// There is at least one. A `;` on its own is a statement too, and so is the end of the text.
    pub(crate) tokens: Vec<Token<'a>>,
    pub(crate) effect: Effect<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect<'a> {
    /// With the value, whose role tells the setting.
    Set(Token<'a>),
    Draw(CaveTile, Shape),
    /// As for `save`, `write` and `view`, which map editors left behind.
    Nothing,
    /// With the index of the first token that is not sound.
    Mistake(usize),
}

impl<'a> Statement<'a> {
    /// Its tokens without the semicolon.
    pub(crate) fn words(&self) -> &[Token<'a>] {
        &self.tokens[..self.tokens.len() - usize::from(self.has_semicolon())]
    }

    /// Without the semicolon.
    pub(crate) fn span(&self) -> Span {
        let start = self.tokens[0].start;
        start..self.words().last().map_or(start, |last| last.span().end)
    }

    pub(crate) fn has_semicolon(&self) -> bool {
        self.tokens.last().is_some_and(|last| last.role == Role::SEMICOLON)
    }

    pub(crate) fn drawing(&self) -> Option<(CaveTile, Shape)> {
        if let Effect::Draw(tile, shape) = self.effect { Some((tile, shape)) } else { None }
    }

    /// The value that it gives to a setting.
    pub(crate) fn value(&self) -> Option<Token<'a>> {
        if let Effect::Set(value) = self.effect { Some(value) } else { None }
    }
}

impl<'a> Effect<'a> {
    /// The effect that tokens have if they are sound, from the command to before the semicolon.
    pub(super) fn of(tokens: &[Token<'a>]) -> Option<Effect<'a>> {
        let numbers = tokens.iter().filter(|token| token.kind == Kind::Number);
        let mut numbers = numbers.filter_map(Token::number).map(usize::from);
        let mut pair = || Some(Point { row: numbers.next()?, column: numbers.next()? });
        let shape = match tokens.first()?.command()? {
            "set" => return tokens.last().copied().map(Effect::Set),
            "put" => Shape::Put(pair()?),
            "line" => Shape::Line(pair()?, pair()?),
            _ => {
                let (corner, Point { row: height, column: width }) = (pair()?, pair()?);
                Shape::Rect { corner, height, width }
            }
        };
        Some(Effect::Draw(tokens[1].tile()?, shape))
    }
}

/// The form of the statement that opens with `command`.
pub(crate) fn template(command: &str) -> String {
    let rest = match command {
        "put" => " OBJECT (row,col)",
        "line" => " OBJECT (row1,col1)(row2,col2)",
        "rect" => " OBJECT (row,col)(height,width)",
        "set" => " SETTING VALUE",
        _ => "",
    };
    format!("{command}{rest};")
}
