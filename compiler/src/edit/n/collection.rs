//! Adds, copies, deletes and reorders the levels of a file.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::blocks::Blocks;
use crate::diagnostic::{Span, TextEdit};
use crate::edit::change::{Change, Refusal};
use crate::frontend::nreality::geometry::TILE_COUNT;
use crate::frontend::nreality::syntax::{Content, Finder, Part, unpadded};
use crate::frontend::nreality::write;
use crate::source::{Format, Source};

/// One step of the undo history, in a file of N levels. They go by their indices before it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Arrangement {
    /// Adds an empty level at the end.
    Add,
    /// Puts a copy of a level after it.
    Copy {
        /// The level.
        level: usize,
    },
    /// Takes a level away, unless it is the only one.
    Delete {
        /// The level.
        level: usize,
    },
    /// Gives a level another place.
    Move {
        /// The level.
        level: usize,
        /// Its index afterwards.
        to: usize,
    },
    /// Puts the levels in rising order. Equal ones keep theirs.
    Sort {
        /// A number for each level. Those with none go last.
        keys: Vec<Option<f64>>,
    },
}

/// The text of each N level in a source, faulty or not, without anything that stands round it.
pub fn records(source: &Source) -> Vec<Span> {
    if source.format() != Ok(Format::Nreality) {
        return Vec::new();
    }
    let finder = Finder::new(source.text());
    let levels = finder.parts().filter(|part| part.is_level());
    let span = |part: Part| match part.content {
        Content::Level(record) => {
            let text = part.text.trim();
            text.start.min(record.title[0].start)..text.end()
        }
        _ => part.text.into(),
    };
    levels.map(span).collect()
}

/// The edits that make an arrangement, and the index of the level to show then.
pub fn arrange(source: &Source, how: &Arrangement) -> Result<(Vec<TextEdit>, usize), Refusal> {
    let (text, records) = (source.text(), records(source));
    let Blocks { blocks, certain, joint } = Blocks::of(text, &records)?;
    let block = |level: usize| {
        blocks.get(level).cloned().ok_or_else(|| Refusal::new("that level is no longer there"))
    };
    let after = |block: Span, new: &str| TextEdit::new(block.end..block.end, [joint, new].concat());
    // Of the gaps before and after a block, the wider stays.
    let removal = |Span { start, end }: Span| {
        let before = start - text[..start].trim_end_matches('\n').len();
        let after = text.len() - end - text[end..].trim_start_matches('\n').len();
        TextEdit::new(start..end + if before == 0 { after } else { after.min(before) }, "")
    };

    // For each level afterwards, the one whose text it has.
    let mut order = Vec::from_iter((0..blocks.len()).map(Some));
    let (mut edits, shown) = match *how {
        Arrangement::Add => {
            order.push(None);
            let name = free_name(source, |number| format!("New level{number}"));
            let blank = format!("{}{}|#", write::head([&name, "", ""]), "0".repeat(TILE_COUNT));
            (vec![after(block(blocks.len() - 1)?, &blank)], blocks.len())
        }
        Arrangement::Copy { level } => {
            let edit = after(block(level)?, &named_as_copy(source, &text[block(level)?]));
            order.insert(level + 1, None);
            (vec![edit], level + 1)
        }
        Arrangement::Delete { .. } if blocks.len() == 1 => {
            return Err(Refusal::new("a file needs at least one level"));
        }
        Arrangement::Delete { level } => {
            let edit = removal(block(level).map(|_| certain[level].clone())?);
            order.remove(level);
            (vec![edit], level.min(order.len() - 1))
        }
        Arrangement::Move { level, to } if level == to => (Vec::new(), to),
        Arrangement::Move { level, to } => {
            let (from, there) = (block(level)?, block(to)?);
            let own = &text[from.clone()];
            order.remove(level);
            order.insert(to, Some(level));
            if to < level {
                // It takes the line ends before it, as it may be last.
                let start = text[..from.start].trim_end_matches('\n').len();
                let is_alone = text[from.end..].starts_with('\n') || from.end == text.len();
                let removal =
                    TextEdit::new(if is_alone { start } else { from.start }..from.end, "");
                (vec![TextEdit::new(there.start..there.start, [own, joint].concat()), removal], to)
            } else {
                (vec![removal(from), after(there, own)], to)
            }
        }
        Arrangement::Sort { ref keys } => {
            let key = |level: &Option<usize>| {
                level.and_then(|it| *keys.get(it)?).unwrap_or(f64::INFINITY)
            };
            order.sort_by(|one, other| key(one).total_cmp(&key(other)));
            let moved = order.iter().flatten().enumerate().filter(|(place, level)| place != *level);
            (
                moved
                    .map(|(place, &level)| {
                        TextEdit::new(blocks[place].clone(), &text[blocks[level].clone()])
                    })
                    .collect(),
                0,
            )
        }
    };
    edits.retain(|edit| text[edit.span.clone()] != edit.text);

    let new = Source::new("", TextEdit::apply(&edits, text).unwrap_or_default());
    let found = self::records(&new);
    let is_same = |(span, old): (&Span, &Option<usize>)| {
        old.is_none_or(|old| new.text()[span.clone()] == text[records[old].clone()])
    };
    if found.len() != order.len() || !found.iter().zip(&order).all(is_same) {
        return Err(Refusal::new(
            "the text around these levels would change their meaning; mend any faulty level, or give them a file of their own",
        ));
    }
    Ok((edits, shown))
}

/// Commands choose a level by its name, so a new one gets the first `name` that is free: with no
/// number, or with one from 2.
fn free_name(source: &Source, name: impl Fn(&str) -> String) -> String {
    let finder = Finder::new(source.text());
    let records = finder.levels().into_iter().filter_map(|(_, record)| record);
    let taken = BTreeSet::from_iter(records.map(|it| unpadded(it.title[0].raw).to_lowercase()));
    let mut names = [name("")].into_iter().chain((2..).map(|number| name(&format!(" {number}"))));
    names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
}

/// A level's text under the name of a copy, if it has a name.
fn named_as_copy(file: &Source, level: &str) -> String {
    let source = Source::new("", level);
    let renamed = || {
        let finder = Finder::new(source.text());
        let name = unpadded(finder.only_record()?.title[0].raw).into_owned();
        let is_number = |rest: &str| rest.trim_start().bytes().all(|it| it.is_ascii_digit());
        let copied = name.strip_suffix(')').and_then(|it| it.rsplit_once(" (copy"));
        let original = copied.filter(|it| is_number(it.1)).map_or(&*name, |it| it.0);
        let value = free_name(file, |number| format!("{original} (copy{number})"));
        let change = Change::Set { thing: None, field: "name".into(), value };
        let edited = crate::edit::apply(&source, 0, &change).ok().filter(|_| !name.is_empty())?;
        TextEdit::apply(&edited.edits, source.text())
    };
    renamed().unwrap_or_else(|| level.into())
}
