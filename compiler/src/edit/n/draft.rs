//! A level that is being changed, entry by entry, and the edits that bring its text in line.

use crate::diagnostic::{Span, TextEdit};
use crate::frontend::nreality::syntax::{
    Entry, EntryId, Group, Mod, Object, PADDING, Record, Slot, Text, squeeze, unpadded,
};
use crate::frontend::nreality::write;

/// The slots that are edited by their entries.
const LISTS: &[Slot] = Slot::ALL.split_at(Slot::Surplus as usize).0.split_at(1).1;

pub(super) struct Draft<'a> {
    pub(super) record: &'a Record<'a>,
    file: &'a str,
    /// The entries of each slot. Those that the level had come first, and one that is empty is gone.
    slots: [Vec<String>; Slot::ALL.len()],
    /// The field of the head that has been set, and its text.
    pub(super) title: Option<(usize, String)>,
    /// The edits of the head and of the tiles, which are no lists.
    other_edits: Vec<TextEdit>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(record: &'a Record<'a>, file: &'a str) -> Draft<'a> {
        let entries = |slot| record.entries(slot).map(|(_, text)| text.raw.to_owned()).collect();
        Draft { record, file, slots: Slot::ALL.map(entries), title: None, other_edits: Vec::new() }
    }

    /// The entries of a slot that are still there. Their spans are not the file's.
    pub(super) fn entries(&self, slot: Slot) -> impl Iterator<Item = (EntryId, Text<'_>)> {
        let entries = self.slots[slot as usize].iter().enumerate().filter(|(_, it)| !it.is_empty());
        entries.map(move |(index, text)| (EntryId { slot, index }, Text::new(text)))
    }

    pub(super) fn entry(&self, id: EntryId) -> Entry<'_> {
        Entry::parse(Text::new(&self.slots[id.slot as usize][id.index]))
    }

    pub(super) fn object(&self, id: EntryId) -> Option<Object<'_>> {
        id.slot.object(self.entry(id).text)
    }

    /// What an entry is called once those that are gone no longer count.
    pub(super) fn id_afterwards(&self, id: EntryId) -> EntryId {
        let index = self.entries(id.slot).take_while(|(other, _)| other.index < id.index).count();
        EntryId { index, ..id }
    }

    pub(super) fn object_mods(&self) -> impl Iterator<Item = Mod<'_>> {
        self.entries(Slot::ObjectMods).map(|(id, text)| Mod::parse(text, id.slot))
    }

    /// An empty text removes the entry.
    pub(super) fn replace(&mut self, id: EntryId, text: String) {
        self.slots[id.slot as usize][id.index] = text;
    }

    pub(super) fn push(&mut self, (slot, text): (Slot, String)) -> EntryId {
        self.slots[slot as usize].push(text);
        EntryId { slot, index: self.slots[slot as usize].len() - 1 }
    }

    /// Sets one field of an object or an area. The blanks around it stay, and the commas and carets
    /// before it come and go with it.
    pub(super) fn set(&mut self, id: EntryId, group: Group, index: usize, value: &str) {
        let entry = self.entry(id);
        if entry.field(group, index).raw != value {
            let mut fields = Vec::from_iter(entry.group(group).split(',').map(|it| it.raw));
            fields.resize(fields.len().max(index + 1), "");
            let (whole, old) = (fields[index], Text::new(fields[index]).trim());
            let field = [&whole[..old.start], value, &whole[old.end()..]].concat();
            fields[index] = &field;
            let fields =
                write::joined(&fields, ',', if group == Group::Base { usize::MAX } else { 0 });
            let mut groups = entry.groups.map(|group| group.raw);
            groups[group as usize] = &fields;
            self.replace(id, write::joined(&groups, '^', Group::Own as usize));
        }
    }

    /// Sets the name, the author or the type. Bare data becomes a record.
    pub(super) fn set_title(&mut self, index: usize, text: &str) {
        let Record { head, title, data, demo, reading, .. } = *self.record;
        let mut title = title.map(|field| unpadded(field.raw));
        title[index] = text.into();
        let whole = write::head(title.each_ref().map(|field| &**field));
        match head {
            Some(head) if self.record.odd_head().is_none() => {
                self.edit(head.skip(1).parts::<4>('#')[index].into(), text)
            }
            _ => self.edit(head.unwrap_or(data.first(0)).span(), whole),
        }
        if head.is_none() && !reading[data.end()..].starts_with('#') {
            [data]
                .into_iter()
                .chain(demo)
                .for_each(|field| self.edit(field.end()..field.end(), "#"));
        }
        self.title = Some((index, text.to_owned())).filter(|_| !text.is_empty());
    }

    /// Changes text that is in no list.
    pub(super) fn edit(&mut self, span: Span, text: impl Into<String>) {
        self.other_edits.push(TextEdit::new(span, text));
    }

    /// Whether `record` has just these entries, and the title that was set.
    pub(super) fn is(&self, record: &Record) -> bool {
        let is_same = |&slot: &Slot| {
            let wanted = self.entries(slot).map(|(_, text)| squeeze(text.raw));
            wanted.eq(record.entries(slot).map(|(_, text)| squeeze(text.raw)))
        };
        LISTS.iter().all(is_same)
            && self.title.iter().all(|(index, text)| unpadded(&record.title[*index]) == **text)
    }

    pub(super) fn edits(&self) -> Vec<TextEdit> {
        let data = self.record.data;
        let old = Vec::from_iter(data.at(data.start..data.trim().end()).split('|'));
        let end = data.trim().end();
        let is_used = |&slot: &Slot| self.entries(slot).next().is_some();
        let last_used = LISTS.iter().copied().rfind(is_used).unwrap_or(Slot::Objects);
        // The bars go with the last entry that needed them.
        let is_cut = self.slots[last_used as usize + 1..].iter().any(|slot| !slot.is_empty())
            && old.len() <= Slot::Surplus as usize;

        let (mut edits, mut bars) = (Vec::new(), old.len() - 1);
        for &slot in LISTS.iter().filter(|&&slot| !is_cut || slot <= last_used) {
            if let Some(list) = old.get(slot as usize) {
                self.edit_list(slot, list.start, &mut edits);
            } else if is_used(&slot) {
                let entries = Vec::from_iter(self.entries(slot).map(|(_, text)| text.raw));
                let list = write::joined(&entries, slot.separator(), 0);
                edits.push(TextEdit::new(end..end, "|".repeat(slot as usize - bars) + &list));
                bars = slot as usize;
            }
        }
        if let Some(last) = old.get(last_used as usize).filter(|_| is_cut) {
            edits.push(TextEdit::new(last.end()..end, ""));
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

    /// The edits that turn the slot at `start` into the draft's entries.
    fn edit_list(&self, slot: Slot, start: usize, edits: &mut Vec<TextEdit>) {
        let old = Vec::from_iter(self.record.entries(slot).map(|(_, text)| text));
        let (changed, added) = self.slots[slot as usize].split_at(old.len());
        let last_kept = changed.iter().rposition(|text| !text.is_empty());
        for (index, (text, &was)) in changed.iter().zip(&old).enumerate() {
            if !text.is_empty() {
                edits.extend(difference(was, text));
            } else if last_kept.is_some_and(|last| index < last) {
                edits.push(TextEdit::new(was.start..old[index + 1].start, ""));
            } else {
                let start = index.checked_sub(1).map_or(was.start, |before| old[before].end());
                edits.push(TextEdit::new(start..was.end(), ""));
            }
        }
        let end = old.last().map_or(start, |last| last.end());
        for (count, text) in added.iter().filter(|text| !text.is_empty()).enumerate() {
            let joint = (last_kept.is_some() || count > 0).then(|| self.joint(slot, &old));
            edits.push(TextEdit::new(end..end, joint.unwrap_or_default() + text));
        }
    }

    /// What to put before a new entry: what the author has before the last two.
    fn joint(&self, slot: Slot, old: &[Text]) -> String {
        let mut joints = old.windows(2).rev().map(|pair| &self.file[pair[0].end()..pair[1].start]);
        let is_wrapped = slot == Slot::Objects && self.record.slot(Slot::Tiles).ends_with('\n');
        match (joints.next(), joints.next()) {
            (Some(last), before)
                if before.is_none_or(|it| it == last) && squeeze(last).len() == 1 =>
            {
                last.into()
            }
            (None, _) if is_wrapped => format!("\n{}", slot.separator()),
            _ => slot.separator().into(),
        }
    }
}

/// The one edit of the file that turns `old` into `new`, unless they are the same.
fn difference(old: Text, new: &str) -> Option<TextEdit> {
    let TextEdit { span, text } = TextEdit::between(old.raw, new)?;
    Some(TextEdit::new(old.start + span.start..old.start + span.end, unpadded(&text)))
}
