//! Epiphany's map language: a list of settings and drawing statements that makes one cave.

pub(crate) mod drawing;
mod lint;
mod lower;
mod mistake;
mod repair;
pub(crate) mod shape;
pub(crate) mod syntax;
pub(crate) mod token;
pub(crate) mod write;

pub(crate) use drawing::gem_points;
pub(crate) use shape::SIDE;
pub(crate) use token::{QUOTES, SPACES};

use crate::Source;
use crate::diagnostic::Diagnostics;
use crate::ir::Lowered;

/// Looking for a repair takes several parses, and later errors are only counted.
const MISTAKES_REPAIRED: usize = 100;

/// Whether a line of `text` opens as a statement does.
pub(crate) fn is_certain(text: &str) -> bool {
    /// How far to read from the start of a line, which keeps the time in step with the text.
    const REACH: usize = 200;
    let mut start = 0;
    text.split_inclusive('\n').any(|line| {
        let words = line.trim_start_matches(SPACES);
        let rest = &text[start + line.len() - words.len()..];
        start += line.len();
        let is_worth_parsing = |word: &&str| {
            rest.get(..word.len()).is_some_and(|opening| opening.eq_ignore_ascii_case(word))
        };
        token::COMMANDS.iter().any(is_worth_parsing)
            && syntax::opens_statement(&rest[..rest.floor_char_boundary(REACH)])
    })
}

pub(crate) fn lower(source: &Source) -> Lowered {
    let mut said = Diagnostics::default();
    let mut draft = lower::Draft::new();
    let (text, mut mistakes) = (source.text(), 0);
    syntax::parse(text, |statement| match statement {
        Ok(statement) => draft.apply(statement, source, &mut said),
        Err(mistake) => {
            mistakes += 1;
            let mut diagnostic = mistake.diagnostic();
            if mistakes <= MISTAKES_REPAIRED
                && let Some((title, edit)) = repair::find(&mistake, text)
            {
                diagnostic = diagnostic.fix(title, [(edit.span, edit.text)]);
            }
            said.report(diagnostic);
        }
    });
    // What a faulty statement would have drawn is missing, so these would only mislead.
    if !said.has_errors() {
        lint::run(&draft, source, &mut said);
    }
    Lowered::new(draft.into_level(), said)
}
