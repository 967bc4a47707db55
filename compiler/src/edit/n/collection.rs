//! Adds, copies, deletes and reorders the levels of a file.

use serde::Deserialize;

use super::enclosure::Enclosure;
use crate::diagnostic::{Span, TextEdit};
use crate::edit::change::{Change, Refusal};
use crate::frontend::nreality::geometry::TILE_COUNT;
use crate::frontend::nreality::syntax::{Content, Finder, HEADER_END, Part, is_given, unpadded};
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
    let blocks = blocks(text, &records)?;
    let block = |level: usize| {
        blocks.get(level).cloned().ok_or_else(|| Refusal::new("that level is no longer there"))
    };
    // New neighbours are parted as the first two levels are.
    let gap = blocks.first_chunk().map_or("", |[first, second]| &text[first.end..second.start]);
    let joint = if gap.matches('\n').count() > 1 && !gap.contains('|') { "\n\n" } else { "\n" };
    let after = |block: Span, new: &str| TextEdit::new(block.end..block.end, [joint, new].concat());
    let removal = |block: Span| {
        TextEdit::new(
            block.start..text.len() - text[block.end..].trim_start_matches('\n').len(),
            "",
        )
    };

    // For each level afterwards, the one whose text it has.
    let mut order = Vec::from_iter((0..blocks.len()).map(Some));
    let (mut edits, shown) = match *how {
        Arrangement::Add => {
            order.push(None);
            let blank =
                format!("{}{}|#", write::head(["New level", "", ""]), "0".repeat(TILE_COUNT));
            (vec![after(block(blocks.len() - 1)?, &blank)], blocks.len())
        }
        Arrangement::Copy { level } => {
            let edit = after(block(level)?, &named_as_copy(&text[block(level)?]));
            order.insert(level + 1, None);
            (vec![edit], level + 1)
        }
        Arrangement::Delete { .. } if blocks.len() == 1 => {
            return Err(Refusal::new("a file needs at least one level"));
        }
        Arrangement::Delete { level } => {
            let edit = removal(block(level)?);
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

/// What goes with each level: its lines, and the caption directly above them.
fn blocks(text: &str, records: &[Span]) -> Result<Vec<Span>, Refusal> {
    let first = records
        .first()
        .ok_or_else(|| Refusal::new("only a file of N levels holds several levels"))?;
    let takes_captions = match Enclosure::around(text, first) {
        Enclosure::None => true,
        Enclosure::QuotedCell | Enclosure::BareCell(_) | Enclosure::MarkdownCell => false,
        _ => {
            return Err(Refusal::new(
                "these levels stand in other text; download their source for the original game, and open that",
            ));
        }
    };
    let body = text[..first.start].find(HEADER_END).map_or(0, |at| at + HEADER_END.len());
    let mut blocks: Vec<Span> = Vec::new();
    for (index, record) in records.iter().enumerate() {
        let free = blocks.last().map_or(body, |last| last.end);
        let next = records.get(index + 1).map(|next| next.start);
        let lead = &text[free..record.start];
        let mut start =
            lead.rfind('\n').map_or(if free == 0 { 0 } else { record.start }, |at| free + at + 1);
        let is_caption = |line: &&str| {
            takes_captions
                && line.ends_with('\n')
                && is_given(line)
                && !line.starts_with(['`', '[', '<'])
        };
        start -= text[free..start]
            .split_inclusive('\n')
            .rev()
            .take_while(is_caption)
            .map(str::len)
            .sum::<usize>();
        let rest = &text[record.end..next.unwrap_or(text.len())];
        blocks.push(
            start
                ..record.end
                    + rest.find('\n').unwrap_or(if next.is_some() { 0 } else { rest.len() }),
        );
    }
    // Above the first level alone, such lines are about the whole file.
    let has_caption = |level: usize| {
        blocks.get(level).is_some_and(|it| text[it.start..records[level].start].contains('\n'))
    };
    if has_caption(0) && !has_caption(1) {
        blocks[0].start += text[blocks[0].start..first.start].rfind('\n').map_or(0, |at| at + 1);
    }
    Ok(blocks)
}

/// Commands choose a level by its name, so a copy gets one of its own where it can.
fn named_as_copy(level: &str) -> String {
    let source = Source::new("", level);
    let renamed = || {
        let finder = Finder::new(source.text());
        let name = unpadded(finder.only_record()?.title[0].raw).into_owned();
        let change =
            Change::Set { thing: None, field: "name".into(), value: format!("{name} (copy)") };
        let edited = crate::edit::apply(&source, 0, &change).ok().filter(|_| !name.is_empty())?;
        TextEdit::apply(&edited.edits, source.text())
    };
    renamed().unwrap_or_else(|| level.into())
}
