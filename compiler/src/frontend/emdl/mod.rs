//! Epiphany's map language: a list of settings and drawing statements that makes one cave.
//!
//! [`syntax`] is the tree of a text. [`mistake`] words what is wrong with a statement, [`mod@lower`]
//! carries out the others, and [`lint`] checks the finished cave.

pub(crate) mod drawing;
mod lint;
mod lower;
mod mistake;
mod repair;
pub(crate) mod shape;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
pub(crate) mod write;

use super::line_index::LineIndex;
use crate::diagnostic::Diagnostics;
use crate::ir::Lowered;
use mistake::Mistake;
use syntax::{COMMANDS, Effect, Kind, Role, SPACES, Statement, statements};

/// Looking for a repair takes several parses, and later errors are only counted.
const MISTAKES_REPAIRED: usize = 100;

/// Whether a line of `text` opens as a statement does, whatever may be wrong with the rest.
pub(crate) fn is_certain(text: &str) -> bool {
    /// How far to read from the start of a line, which keeps the time in step with the text.
    const REACH: usize = 200;
    let opens_well = |Statement { tokens, .. }: Statement| match &tokens[..] {
        [_, name, ..] if name.role == Role::Setting => name.is_sound(),
        // The object, the bracket, the row and the comma.
        [_, object, ..] if object.role == Role::Object => {
            tokens[1..5].iter().all(|it| it.kind != Kind::Missing)
        }
        _ => false,
    };
    let mut start = 0;
    text.split_inclusive('\n').any(|line| {
        let words = line.trim_start_matches(SPACES);
        let rest = &text[start + line.len() - words.len()..];
        start += line.len();
        let is_worth_parsing = |word: &&str| {
            rest.get(..word.len()).is_some_and(|opening| opening.eq_ignore_ascii_case(word))
        };
        COMMANDS.iter().any(is_worth_parsing)
            && statements(&rest[..rest.floor_char_boundary(REACH)]).next().is_some_and(opens_well)
    })
}

pub(crate) fn lower(lines: &LineIndex) -> Lowered {
    let (text, mut draft, mut said) = (lines.text(), lower::Draft::new(), Diagnostics::default());
    for statement in statements(text) {
        let Effect::Mistake(index) = statement.effect else {
            draft.apply(&statement, lines, &mut said);
            continue;
        };
        let mistake = Mistake::at(&statement.tokens, index);
        let repair = (said.errors < MISTAKES_REPAIRED).then(|| repair::find(&mistake, text));
        said.report(match repair.flatten() {
            Some((title, edit)) => mistake.diagnostic().fix(title, [(edit.span, edit.text)]),
            None => mistake.diagnostic(),
        });
    }
    // What a faulty statement would have drawn is missing, so these would only mislead.
    if !said.has_errors() {
        lint::run(&draft, lines, &mut said);
    }
    Lowered::new(draft.into_level(), said)
}
