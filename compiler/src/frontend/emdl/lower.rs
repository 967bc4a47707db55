//! Carries out statements, and warns of those that do not do what they seem to.

use std::collections::BTreeMap;

use mapc_spec::tile::CaveTile;
use mapc_spec::{Property, Rules};

use super::drawing::{Drawing, gem_points, is_unique};
use super::shape::{Block, SIDE, Shape, original_end};
use super::syntax::{Effect, Role, Statement, Token};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::frontend::line_index::LineIndex;
use crate::ir::Level;

/// A cave, as far as it has been read.
pub(super) struct Draft<'a> {
    pub(super) drawing: Drawing,
    pub(super) target: Option<Target>,
    /// The last value of each setting, with the span of its statement.
    given: BTreeMap<Role, (Token<'a>, Span)>,
}

/// The score that opens the exit, from the last `set minscore`.
pub(super) struct Target {
    pub(super) points: u16,
    pub(super) is_auto: bool,
    pub(super) span: Span,
}

impl<'a> Draft<'a> {
    pub(super) fn new() -> Draft<'a> {
        Draft { drawing: Drawing::new(), target: None, given: BTreeMap::new() }
    }

    pub(super) fn apply(
        &mut self,
        statement: &Statement<'a>,
        lines: &LineIndex,
        said: &mut Diagnostics,
    ) {
        let span = statement.span();
        if !statement.has_semicolon() {
            said.report(
                Diagnostic::warning("missing-semicolon", "this statement has no `;`")
                    .label(span.end..span.end, "it belongs here")
                    .hint("add `;`, or Epiphany drops this statement and the next")
                    .fix("Add `;`", [(span.end..span.end, ";")]),
            );
        }
        match statement.effect {
            Effect::Set(value) => self.set(value, span, lines, said),
            Effect::Draw(tile, shape) => {
                let blocks = shape.blocks();
                let remarks = [check_line(shape, &span), check_extent(tile, &blocks, &span)];
                remarks.into_iter().flatten().for_each(|remark| said.report(remark));
                self.drawing.draw(tile, &blocks, span);
            }
            Effect::Nothing | Effect::Mistake(_) => {}
        }
    }

    fn set(&mut self, value: Token<'a>, span: Span, lines: &LineIndex, said: &mut Diagnostics) {
        if value.role == Role::MinScore {
            let points = value.number().unwrap_or_else(|| gem_points(&self.drawing.tiles));
            self.target = Some(Target { points, is_auto: value.is_auto(), span: span.clone() });
        }
        if let Some((_, earlier)) = self.given.insert(value.role, (value, span.clone())) {
            let (name, line) = (value.role.name(), lines.line(earlier.start));
            said.report(
                Diagnostic::warning(
                    "set-twice",
                    format!("`{name}` was already set on line {line}"),
                )
                .label(span, "this value counts")
                .label(earlier, "this one does not")
                .hint("remove one of the two"),
            );
        }
    }

    pub(super) fn into_level(self) -> Level {
        let mut level = Level::new(Rules::Cave, 0..0);
        let given = |role| self.given.get(&role).map(|(value, _)| value);
        [level.name, level.author] =
            [Role::Name, Role::Author].map(|it| given(it).map_or("", Token::value).into());
        level.paints = self.drawing.paints;
        if let Some(target) = self.target {
            level.set(Property::MinScore, f64::from(target.points));
        }
        if let Some(seconds) = given(Role::MaxTime).and_then(Token::number) {
            level.set(Property::MaxTime, f64::from(seconds));
        }
        level
    }
}

fn check_line(shape: Shape, span: &Span) -> Option<Diagnostic> {
    let Shape::Line(from, to) = shape else { return None };
    let (code, message, hint) = match original_end(from, to) {
        Some(end) if end == to => return None,
        Some(end) => (
            "line-bent",
            format!("Epiphany cannot draw this slope; the line ends at {end}, not at {to}"),
            "a line can run right, down, or between down and 45° to the right; use `put` for others",
        ),
        None => (
            "line-not-portable",
            "drawn here, but Epiphany 0.7.0 ignores backward lines and lines under three cells"
                .into(),
            "start at the top or left end, or use `put` or `rect`",
        ),
    };
    Some(Diagnostic::warning(code, message).label(span.clone(), "this line").hint(hint))
}

/// Reports the cells that are not drawn, because they are on the border or beyond it.
fn check_extent(tile: CaveTile, blocks: &[Block], span: &Span) -> Option<Diagnostic> {
    const SIZE: &str = "the second pair is a size, (height,width), not a corner";
    const INSIDE: &str = "use rows and columns 1 to 30";
    let dropped: usize = blocks.iter().map(|block| block.area() - block.interior().area()).sum();
    let Block { rows, columns } = blocks.first()?;
    let (remark, hint) = if rows.is_empty() || columns.is_empty() {
        let side = if rows.is_empty() { "height" } else { "width" };
        (Diagnostic::warning("empty-rect", format!("a block of {side} 0 draws nothing")), SIZE)
    } else if dropped > 0 && is_unique(tile) {
        let message = format!("the {} cannot be on the steel border", tile.name());
        (Diagnostic::error("border", message), INSIDE)
    } else if rows.end > SIDE || columns.end > SIDE {
        let (side, end) = if rows.end > SIDE { ("row", rows.end) } else { ("column", columns.end) };
        let message = format!("this block reaches {side} {} and was cut off", end - 1);
        (Diagnostic::warning("clipped", message), SIZE)
    } else if dropped > 0 && tile != CaveTile::Steel {
        let cells = if dropped == 1 { "cell was" } else { "cells were" };
        let message = format!("the border is always steel; {dropped} {cells} not drawn");
        (Diagnostic::warning("border", message), INSIDE)
    } else {
        return None;
    };
    Some(remark.label(span.clone(), "this statement").hint(hint))
}
