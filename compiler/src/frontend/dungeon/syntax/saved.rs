//! Tells which part of a file is a player's progress and not its author's work.

use super::chars::{is_blank, line_end};
use super::grammar::Form;
use super::letter::Letter;
use super::node::{Node, nodes};
use super::record::Record;
use crate::diagnostic::Span;

/// Where a file's saved games are.
#[derive(Debug, Default)]
pub(crate) struct SavedGames {
    /// Each marker line, with the `l`, `i`, `u` and `d` records that directly follow it.
    pub(crate) blocks: Vec<Span>,
    /// The runs of `l`, `i` and `u` that the original game has left before the end.
    pub(crate) unmarked: Option<Span>,
    /// The first end record.
    pub(crate) end: Option<Span>,
}

impl SavedGames {
    pub(crate) fn find(text: &str) -> SavedGames {
        let mut saved = SavedGames::default();
        let mut runs = Runs::default();
        // Where the last record or marker ends, and whether it belongs to a block.
        let (mut last_end, mut is_in_block) = (0, false);
        for node in nodes(text) {
            let is_adjacent =
                |start: usize| start <= last_end || text[last_end..start].chars().all(is_blank);
            let span = match node {
                Node::Text(_) | Node::BadHead(..) => continue,
                Node::Marker(marker) => {
                    let line = marker.start..line_end(text, marker.end);
                    runs.step_over(is_adjacent(line.start));
                    saved.blocks.push(line.clone());
                    is_in_block = true;
                    line
                }
                Node::Record(Record { letter: Letter::End, span, .. }) => {
                    runs.step_over(is_adjacent(span.start));
                    (saved.unmarked, saved.end) = (runs.complete, Some(span));
                    break;
                }
                Node::Record(record) => {
                    let is_adjacent = is_adjacent(record.span.start);
                    is_in_block &= is_adjacent && record.letter.is_state() && record.is_closed;
                    match saved.blocks.last_mut().filter(|_| is_in_block) {
                        Some(block) => block.end = block.end.max(record.span.end),
                        None => runs.add(&record, is_adjacent),
                    }
                    record.span
                }
            };
            last_end = last_end.max(span.end);
        }
        saved
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.unmarked.is_none()
    }

    /// The saved game that a record is part of, if any.
    pub(crate) fn around(&self, record: &Record) -> Option<&Span> {
        let offset = record.span.start;
        let block = self.blocks.get(self.blocks.partition_point(|block| block.end <= offset));
        block.into_iter().chain(&self.unmarked).find(|saved| saved.contains(&offset))
    }
}

/// Follows runs of `<l>`, `<i>`, `<u>` with nothing between them.
#[derive(Default)]
struct Runs {
    /// The whole runs that the records so far end with.
    complete: Option<Span>,
    /// The start of a run under way, and the letter that must come next.
    partial: Option<(usize, Letter)>,
    has_seen_items: bool,
}

impl Runs {
    fn add(&mut self, record: &Record, is_adjacent: bool) {
        let is_as_saved = record.closer == '>' && record.form != Form::Long;
        let partial = self.partial.take().filter(|&(_, next)| next == record.letter);
        let complete = self.complete.take().filter(|_| is_adjacent);
        match (record.letter, partial.filter(|_| is_adjacent)) {
            _ if !is_as_saved => {}
            (Letter::Location, _) if self.has_seen_items => {
                self.partial =
                    Some((complete.unwrap_or(record.span.clone()).start, Letter::Backpack));
            }
            (Letter::Backpack, Some((start, _))) => self.partial = Some((start, Letter::Items)),
            (Letter::Items, Some((start, _))) => self.complete = Some(start..record.span.end),
            _ => {}
        }
        self.has_seen_items |= record.letter == Letter::Items;
    }

    /// A block of ours may stand between the runs and the end, but nothing else may.
    fn step_over(&mut self, is_adjacent: bool) {
        self.partial = None;
        self.complete = self.complete.take().filter(|_| is_adjacent);
    }
}
