//! The grammar. Statements are handed on one by one, so a file of any length takes no memory here.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use chumsky::input::InputRef;
use chumsky::prelude::*;
use mapc_spec::tile::CaveTile;

use super::mistake::{Cause, Extra, Failure, Mistake};
use super::shape::{Point, SIDE, Shape};
use super::token::{Kind, Token, token};
use crate::Span;

pub(crate) const SETTINGS: [&str; 4] = ["name", "author", "maxtime", "minscore"];

/// Names beside the tiles' own. The original does not document them, but shipped maps use them.
const ALIASES: [(&str, CaveTile); 5] = [
    ("unknown", CaveTile::Empty),
    ("key", CaveTile::RedKey),
    ("door", CaveTile::RedDoor),
    ("peperon", CaveTile::PeperonUp),
    ("tomato", CaveTile::TomatoUp),
];

/// Every name of an object.
pub(crate) fn objects() -> impl Iterator<Item = (&'static str, CaveTile)> {
    CaveTile::ALL.iter().map(|&tile| (tile.name(), tile)).chain(ALIASES)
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

#[derive(Clone, Debug)]
pub(crate) struct Statement<'a> {
    pub(crate) effect: Effect<'a>,
    /// Without the semicolon.
    pub(crate) span: Span,
    pub(crate) has_semicolon: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect<'a> {
    Set(Setting<'a>),
    Draw(CaveTile, Shape),
    /// `save`, `write` and `view`, which map editors left behind.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Setting<'a> {
    Name(&'a str),
    Author(&'a str),
    MaxTime(u16),
    /// `None` is `"auto"`.
    MinScore(Option<u16>),
}

impl Setting<'_> {
    /// Its place in [`SETTINGS`].
    pub(crate) fn index(self) -> usize {
        match self {
            Setting::Name(_) => 0,
            Setting::Author(_) => 1,
            Setting::MaxTime(_) => 2,
            Setting::MinScore(_) => 3,
        }
    }

    /// Its value as a person would type it, without quotes.
    pub(crate) fn value(self) -> String {
        match self {
            Setting::Name(text) | Setting::Author(text) => text.into(),
            Setting::MaxTime(number) | Setting::MinScore(Some(number)) => number.to_string(),
            Setting::MinScore(None) => "auto".into(),
        }
    }
}

/// What a number stands for, which decides its range.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Quantity {
    Row,
    Column,
    Height,
    Width,
    MaxTime,
    MinScore,
}

impl Quantity {
    pub(crate) fn range(self) -> RangeInclusive<u16> {
        match self {
            Quantity::Row | Quantity::Column => 0..=SIDE as u16 - 1,
            Quantity::MaxTime => 1..=u16::MAX,
            Quantity::Height | Quantity::Width | Quantity::MinScore => 0..=u16::MAX,
        }
    }

    /// `None` if `text` is no number.
    fn read(self, text: &str) -> Option<Result<u16, Cause>> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let number = text.parse().ok().filter(|number| self.range().contains(number));
        is_number.then(|| number.ok_or(Cause::Range(self)))
    }
}

/// Calls `take` with each statement of `text`, or with the mistake that is in its place.
pub(super) fn parse<'a>(text: &'a str, take: impl FnMut(Result<Statement<'a>, Mistake<'a>>)) {
    let (statement, token, take) = (statement(), token(), RefCell::new(take));
    // chumsky's own recovery keeps every error until the end, and a file may have millions.
    let file = custom::<_, &str, (), Extra>(|input| {
        loop {
            let start = input.save();
            let first = input.parse(&token)?;
            if first.kind == Kind::End {
                return Ok(());
            }
            if first.is(";") {
                continue;
            }
            input.rewind(start.clone());
            let result = input.parse(&statement).map_err(|failure| failure.in_statement(first));
            if let Err(mistake) = &result {
                input.rewind(start);
                recover(input, &token, mistake.found.start)?;
            }
            take.borrow_mut()(result);
        }
    });
    file.parse(text);
}

/// The statements of `text` that have no mistake.
pub(crate) fn statements(text: &str) -> Vec<Statement<'_>> {
    let mut statements = Vec::new();
    parse(text, |statement| statements.extend(statement));
    statements
}

/// Skips a faulty statement: to the first `;` or line end from the token at `fault` on. A line that
/// opens with a sign or a number is taken for more of the same statement.
fn recover<'a>(
    input: &mut InputRef<'a, '_, &'a str, Extra<'a>>,
    token: &impl Parser<'a, &'a str, Token<'a>, Extra<'a>>,
    fault: usize,
) -> Result<(), Failure<'a>> {
    let mut last = input.parse(token)?;
    while !last.is(";") {
        let before = input.save();
        last = input.parse(token)?;
        let is_next = last.start > fault && last.follows_line_end() && last.kind == Kind::Word;
        if is_next || (last.start == fault && last.starts_afresh()) || last.kind == Kind::End {
            input.rewind(before);
            break;
        }
    }
    Ok(())
}

/// Whether `text` opens as a statement does, whatever may be wrong with the rest.
pub(super) fn opens_statement(text: &str) -> bool {
    let such_as = |test: fn(&Token) -> bool| token().filter(test).ignored();
    let set = such_as(|token| token.is("set"))
        .then_ignore(such_as(|token| SETTINGS.iter().any(|name| token.is(name))));
    let draw = such_as(|token| token.is("put") || token.is("line") || token.is("rect"))
        .then_ignore(such_as(|token| token.kind == Kind::Word))
        .then_ignore(such_as(|token| token.is("(")))
        .then_ignore(such_as(|token| token.kind == Kind::Number))
        .then_ignore(such_as(|token| token.is(",")));
    set.or(draw).lazy().check(text).has_output()
}

fn statement<'a>() -> impl Parser<'a, &'a str, Statement<'a>, Extra<'a>> {
    let point = || {
        pair(Quantity::Row, Quantity::Column, "`,` between row and column")
            .map(|(row, column)| Point { row: row.into(), column: column.into() })
    };
    let size = pair(Quantity::Height, Quantity::Width, "`,` between height and width");
    let object = || {
        expect("an object, such as `boulder`", |token| {
            let known = objects().find(|(name, _)| token.is(name));
            let tile = known.map(|(_, tile)| tile).ok_or(Cause::UnknownObject);
            (token.kind == Kind::Word).then_some(tile)
        })
    };
    let put = object().then(point().map(Shape::Put));
    let line = object().then(point().then(point()).map(|(from, to)| Shape::Line(from, to)));
    let rect = object().then(point().then(size).map(|(corner, (height, width))| Shape::Rect {
        corner,
        height: height.into(),
        width: width.into(),
    }));
    let draw = |(tile, shape)| Effect::Draw(tile, shape);

    let command = choice((
        keyword("put").then(put.map(draw)).boxed(),
        keyword("line").then(line.map(draw)).boxed(),
        keyword("rect").then(rect.map(draw)).boxed(),
        keyword("set").then(setting().map(Effect::Set)).boxed(),
        keyword("save")
            .or(keyword("write"))
            .or(keyword("view"))
            .then(empty().to(Effect::Nothing))
            .boxed(),
    ));
    let command = command.map_with(|(start, effect), extra| {
        let span: SimpleSpan = extra.span();
        (effect, start..span.end)
    });
    let line_end =
        token().try_map(|next, _| next.follows_line_end().then_some(false).ok_or(NO_MATCH));
    let end = sign(";", "`;` at the end of the statement").to(true).or(line_end.rewind());
    command.then(end).map(|((effect, span), has_semicolon)| Statement {
        effect,
        span,
        has_semicolon,
    })
}

fn setting<'a>() -> impl Parser<'a, &'a str, Setting<'a>, Extra<'a>> {
    let text = |name| {
        keyword(name).ignore_then(expect("text in double quotes", move |token| match token.kind {
            Kind::String => Some(Ok(token.value())),
            _ => (!token.is(";")).then_some(Err(Cause::NotText(name))),
        }))
    };
    let number = |quantity: Quantity, token: Token| {
        let other = || (!token.is(";")).then_some(Err(Cause::NotNumber(quantity)));
        quantity.read(token.value()).or_else(other)
    };
    let seconds = expect("a number of seconds", move |token| number(Quantity::MaxTime, token));
    let points = expect("a number of points, or `\"auto\"`", move |token| {
        if token.value().eq_ignore_ascii_case("auto") {
            return Some(Ok(None));
        }
        Some(number(Quantity::MinScore, token)?.map(Some))
    });
    let unknown = expect("the name of a setting", |token| {
        (token.kind == Kind::Word).then_some(Err(Cause::UnknownSetting))
    });
    choice((
        text("name").map(Setting::Name),
        text("author").map(Setting::Author),
        keyword("maxtime").ignore_then(seconds).map(Setting::MaxTime),
        keyword("minscore").ignore_then(points).map(Setting::MinScore),
        unknown,
    ))
}

fn pair<'a>(
    first: Quantity,
    second: Quantity,
    comma: &'static str,
) -> impl Parser<'a, &'a str, (u16, u16), Extra<'a>> {
    let number =
        |quantity: Quantity| expect(quantity.wanted(), move |token| quantity.read(token.text));
    number(first)
        .then_ignore(sign(",", comma))
        .then(number(second))
        .delimited_by(sign("(", first.opening()), sign(")", "`)` after the second number"))
}

/// An alternative does not apply, which is no mistake yet.
const NO_MATCH: Failure = Failure(None);

/// Gives the word's offset.
fn keyword<'a>(word: &'static str) -> impl Parser<'a, &'a str, usize, Extra<'a>> + Clone {
    token().try_map(move |token, _| token.is(word).then_some(token.start).ok_or(NO_MATCH))
}

fn sign<'a>(sign: &'static str, wanted: &'static str) -> impl Parser<'a, &'a str, (), Extra<'a>> {
    expect(wanted, move |token| token.is(sign).then_some(Ok(())))
}

/// One token, which `read` accepts, finds fault with, or gives `None` for as not what is `wanted`.
fn expect<'a, T>(
    wanted: &'static str,
    read: impl Fn(Token<'a>) -> Option<Result<T, Cause>>,
) -> impl Parser<'a, &'a str, T, Extra<'a>> {
    token().try_map(move |found, _| {
        let cause = match read(found) {
            Some(Ok(value)) => return Ok(value),
            Some(Err(cause)) if !found.starts_afresh() => cause,
            _ => Cause::Expected(wanted),
        };
        Err(Failure(Some((found, cause))))
    })
}
