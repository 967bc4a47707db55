//! A level that is being changed, entry by entry, and the edits that bring its text in line.

use super::things::Id;
use crate::frontend::nreality::grammar::{is_blank, is_given, squeeze, trim};
use crate::frontend::nreality::records::{PADDING, Record, offset, unpadded};
use crate::frontend::nreality::written::{self, AREAS, BASE, OBJECTS, TILES, separator};
use crate::{Span, TextEdit};

pub(super) struct Draft<'a> {
    pub(super) record: &'a Record<'a>,
    file: &'a str,
    /// The entries of each slot. Those that the level had come first, and one that is empty is gone.
    slots: [Vec<String>; AREAS + 1],
    /// The edits of the head and of the tiles, which are no lists.
    other_edits: Vec<TextEdit>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(record: &'a Record<'a>, file: &'a str) -> Draft<'a> {
        let entries = |slot| written::entries(record.data, slot).map(str::to_owned).collect();
        Draft { record, file, slots: std::array::from_fn(entries), other_edits: Vec::new() }
    }

    /// The entries of a slot that are still there.
    pub(super) fn entries(&self, slot: usize) -> impl DoubleEndedIterator<Item = (Id, &str)> {
        let entries = self.slots[slot].iter().enumerate().filter(|(_, text)| !text.is_empty());
        entries.map(move |(index, text)| (Id { slot, index }, text.as_str()))
    }

    pub(super) fn entry(&self, id: Id) -> &str {
        &self.slots[id.slot][id.index]
    }

    /// An empty text removes the entry.
    pub(super) fn replace(&mut self, id: Id, text: String) {
        self.slots[id.slot][id.index] = text;
    }

    pub(super) fn push(&mut self, slot: usize, text: String) -> Id {
        self.slots[slot].push(text);
        Id { slot, index: self.slots[slot].len() - 1 }
    }

    /// Sets one field of an object or an area. The blanks around it stay, and the commas and carets
    /// before it come and go with it.
    pub(super) fn set(&mut self, id: Id, group: usize, index: usize, value: &str) {
        if written::field(self.entry(id), group, index) == value {
            return;
        }
        let entry = with_part(self.entry(id), '^', group, BASE + 1, |fields| {
            with_part(fields, ',', index, if group == BASE { usize::MAX } else { 0 }, |old| {
                let start = offset(old, trim(old));
                [&old[..start], value, &old[start + trim(old).len()..]].concat()
            })
        });
        self.replace(id, entry);
    }

    /// Changes text that is in no list.
    pub(super) fn edit(&mut self, span: Span, text: impl Into<String>) {
        self.other_edits.push(TextEdit::new(span, text));
    }

    /// Whether `record` has just these entries.
    pub(super) fn is(&self, record: &Record) -> bool {
        (OBJECTS..=AREAS).all(|slot| {
            let wanted = self.entries(slot).map(|(_, text)| squeeze(text));
            wanted.eq(written::entries(record.data, slot).map(squeeze))
        })
    }

    pub(super) fn edits(&self) -> Vec<TextEdit> {
        let data = self.record.data.trim_end_matches(is_blank);
        let old: Vec<&str> = data.split('|').collect();
        let end = self.record.span_of(data).end;
        let is_used = |&slot: &usize| self.entries(slot).next().is_some();
        let last_used = (OBJECTS..=AREAS).rfind(is_used).unwrap_or(OBJECTS);
        // The bars go with the last entry that needed them.
        let is_cut = self.slots[last_used + 1..].iter().any(|slot| !slot.is_empty())
            && old.len() <= AREAS + 1;

        let (mut edits, mut bars) = (Vec::new(), old.len() - 1);
        for slot in OBJECTS..=if is_cut { last_used } else { AREAS } {
            match old.get(slot) {
                Some(list) => self.edit_list(slot, list, &mut edits),
                None if is_used(&slot) => {
                    let entries: Vec<&str> = self.entries(slot).map(|(_, text)| text).collect();
                    let list = entries.join(&separator(slot).to_string());
                    edits.push(TextEdit::new(end..end, "|".repeat(slot - bars) + &list));
                    bars = slot;
                }
                None => {}
            }
        }
        if let Some(last) = old.get(last_used).filter(|_| is_cut) {
            edits.push(TextEdit::new(self.record.span_of(last).end..end, ""));
        }
        edits.extend(self.other_edits.iter().cloned());
        // An escape is one character and its padding, and is replaced or passed as a whole.
        let reading = self.record.reading;
        let past_padding =
            |at: usize| reading.len() - reading[at..].trim_start_matches(PADDING).len();
        for edit in &mut edits {
            edit.span = past_padding(edit.span.start)..past_padding(edit.span.end);
        }
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        edits
    }

    /// The edits that turn `list`, the text of a slot, into the draft's entries.
    fn edit_list(&self, slot: usize, list: &str, edits: &mut Vec<TextEdit>) {
        let old: Vec<&str> = written::entries(self.record.data, slot).collect();
        let spans: Vec<Span> = old.iter().map(|entry| self.record.span_of(entry)).collect();
        let (changed, added) = self.slots[slot].split_at(old.len());
        let last_kept = changed.iter().rposition(|text| !text.is_empty());
        for (index, (text, span)) in changed.iter().zip(&spans).enumerate() {
            if !text.is_empty() {
                edits.extend(difference(span.start, old[index], text));
            } else if last_kept.is_some_and(|last| index < last) {
                edits.push(TextEdit::new(span.start..spans[index + 1].start, ""));
            } else {
                let start = index.checked_sub(1).map_or(span.start, |before| spans[before].end);
                edits.push(TextEdit::new(start..span.end, ""));
            }
        }
        let end = spans.last().map_or(self.record.span_of(list).start, |last| last.end);
        for (count, text) in added.iter().filter(|text| !text.is_empty()).enumerate() {
            let joint = if last_kept.is_some() || count > 0 {
                self.joint(slot, &spans)
            } else {
                String::new()
            };
            edits.push(TextEdit::new(end..end, joint + text));
        }
    }

    /// What to put before a new entry: what the author has before the last two.
    fn joint(&self, slot: usize, spans: &[Span]) -> String {
        let mark = separator(slot);
        let mut joints = spans.windows(2).rev().map(|pair| &self.file[pair[0].end..pair[1].start]);
        let tiles = self.record.data.split('|').nth(TILES).unwrap_or_default();
        match (joints.next(), joints.next()) {
            (Some(last), before)
                if before.is_none_or(|other| other == last) && squeeze(last).len() == 1 =>
            {
                last.into()
            }
            (None, _) if slot == OBJECTS && tiles.ends_with('\n') => format!("\n{mark}"),
            _ => mark.into(),
        }
    }
}

/// `text` with one of its parts rewritten. Parts are added as needed, and the blank ones at the end
/// are dropped, but for the first `kept`.
fn with_part(
    text: &str,
    separator: char,
    index: usize,
    kept: usize,
    rewrite: impl FnOnce(&str) -> String,
) -> String {
    let mut parts: Vec<String> = text.split(separator).map(str::to_owned).collect();
    parts.resize(parts.len().max(index + 1), String::new());
    parts[index] = rewrite(&parts[index]);
    while parts.len() > kept && parts.last().is_some_and(|last| !is_given(last)) {
        parts.pop();
    }
    parts.join(&separator.to_string())
}

/// The one edit that turns `old`, which is at `start`, into `new`, unless they are the same.
fn difference(start: usize, old: &str, new: &str) -> Option<TextEdit> {
    let same = |(a, b): &(char, char)| a == b;
    let width = |(c, _): (char, char)| c.len_utf8();
    let before: usize = old.chars().zip(new.chars()).take_while(same).map(width).sum();
    let (old, new) = (&old[before..], &new[before..]);
    let after: usize = old.chars().rev().zip(new.chars().rev()).take_while(same).map(width).sum();
    let span = start + before..start + before + old.len() - after;
    (old != new).then(|| TextEdit::new(span, unpadded(&new[..new.len() - after])))
}
