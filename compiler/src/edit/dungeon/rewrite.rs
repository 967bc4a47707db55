//! Finds the small edits after which a text reads as a changed [`Sheet`].

use std::collections::HashMap;

use super::sheet::Sheet;
use crate::diagnostic::{Span, TextEdit};
use crate::edit::change::Refusal;
use crate::frontend::dungeon::syntax::Letter::{self, *};
use crate::frontend::dungeon::syntax::chars::{blank_line_start, is_comma, is_space, line_end};
use crate::frontend::dungeon::syntax::{Entry, Form, Record};
use crate::frontend::dungeon::write;
use crate::source::{Format, Source};

/// The records that the editor writes, in the order in which new ones are placed.
const ORDER: [Letter; 9] =
    [Title, Message, Location, Backpack, Items, Doors, Riddle, Description, Goal];

/// A list goes on in a new line rather than grow longer than this.
const LINE_LENGTH: usize = 80;

/// The result is read back, so a change is never made by halves.
pub(super) fn edits(text: &str, sheet: &Sheet) -> Result<Vec<TextEdit>, Refusal> {
    // A text with a closing bracket or stray quotes in it needs its whole record written anew.
    for is_written_anew in [|_| false, |letter: Letter| !letter.is_list(), |_| true] {
        let edits = Rewriter { text, sheet, is_written_anew, edits: Vec::new() }.run()?;
        let reads_back = |changed: Source| {
            changed.format() == Ok(Format::Dungeon)
                && contents(&Sheet::read(changed.text())).eq(contents(sheet))
        };
        let changed = || TextEdit::apply(&edits, text).map(|changed| Source::new("", changed));
        if edits.is_empty() || changed().is_some_and(reads_back) {
            return Ok(edits);
        }
    }
    Err(Refusal::new("the text cannot take this change; if it has an error, mend that first"))
}

/// What the entries say, letter by letter.
fn contents<'a>(sheet: &'a Sheet) -> impl Iterator<Item = (Letter, Vec<&'a str>)> {
    let texts =
        |it: &'a Entry| (it.letter, it.letter.roles().iter().map(|&role| it.get(role)).collect());
    ORDER.into_iter().flat_map(|letter| sheet.all(letter)).map(texts)
}

fn whole_record(letter: Letter, entries: &[&Entry]) -> Result<String, Refusal> {
    let record = write::record(letter, &Vec::from_iter(entries.iter().copied().cloned()));
    record.ok_or_else(|| Refusal::new("a part of this text would be read as another record"))
}

struct Rewriter<'a> {
    text: &'a str,
    sheet: &'a Sheet<'a>,
    /// Whether a changed record of this letter is written anew, and loses its layout.
    is_written_anew: fn(Letter) -> bool,
    edits: Vec<TextEdit>,
}

impl Rewriter<'_> {
    fn run(mut self) -> Result<Vec<TextEdit>, Refusal> {
        let sheet = self.sheet;
        let written = sheet.entries.iter().filter(|entry| !entry.record.is_empty());
        let staying: HashMap<usize, &Entry> = written.map(|it| (it.span().start, it)).collect();
        let new =
            |letter| Vec::from_iter(sheet.all(letter).filter(|entry| entry.record.is_empty()));
        for record in &sheet.records {
            let (old, letter, count) =
                (Vec::from_iter(record.entries()), record.letter, self.edits.len());
            let kept = Vec::from_iter(old.iter().map(|it| staying.get(&it.span().start).copied()));
            let added = if letter.is_list() { new(letter) } else { Vec::new() };
            if !letter.is_list() && kept == [None] {
                self.remove_line(record.span.clone());
                continue;
            }
            self.entries(record, &old, &kept);
            self.append(record, &old, &added, kept.iter().all(Option::is_none));
            // The writer knows nothing of comments, which must not be lost.
            if (self.is_written_anew)(letter)
                && self.edits.len() > count
                && record.comments().next().is_none()
            {
                self.edits.truncate(count);
                let all = Vec::from_iter(kept.into_iter().flatten().chain(added));
                self.edit(record.span.clone(), whole_record(letter, &all)?);
            }
        }
        for (rank, letter) in ORDER.into_iter().enumerate() {
            let (new, is_list) = (new(letter), letter.is_list());
            if is_list && sheet.records.iter().any(|old| old.letter == letter) {
                continue;
            }
            for entries in new.chunks(if is_list { usize::MAX } else { 1 }) {
                let record = match is_list && !(self.is_written_anew)(letter) {
                    true => format!(
                        "<{},{}>",
                        letter.symbol(),
                        entries_text(entries, ", ", "   ", 3)[1..].trim_start()
                    ),
                    false => whole_record(letter, entries)?,
                };
                self.insert(rank, &record);
            }
        }
        self.edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        Ok(self.edits)
    }

    fn edit(&mut self, span: Span, text: impl Into<String>) {
        self.edits.push(TextEdit::new(span, text));
    }

    /// Changes or removes the `old` entries of a record. `kept` has each that stays, as it is now.
    fn entries(&mut self, record: &Record, old: &[Entry], kept: &[Option<&Entry>]) {
        let (last_kept, code) = (kept.iter().rposition(Option::is_some), record.code());
        let comments = Vec::from_iter(record.comments());
        // Each with its line end.
        let comments_in = |span: &Span| {
            let later = &comments[comments.partition_point(|it| it.start < span.start)..];
            let inside = later.iter().take_while(|comment| comment.start < span.end);
            String::from_iter(inside.map(|comment| format!(" {}\n", &record.text[comment.clone()])))
        };
        for (index, (entry, kept)) in old.iter().zip(kept).enumerate() {
            for (place, field) in kept.iter().flat_map(|kept| kept.fields.iter().enumerate()) {
                let comma = if place < entry.fields.len() { "" } else { "," };
                if entry.fields.get(place) != Some(field) {
                    self.edit(
                        field.span.clone(),
                        comma.to_owned() + &write::field(entry.letter, field),
                    );
                }
            }
            if kept.is_none() && Some(index) < last_kept {
                let Span { start, end } = entry.span();
                let comma = code[end - record.body.start..].match_indices(is_comma).next();
                let span = start..end + comma.map_or(0, |(length, comma)| length + comma.len());
                match comments_in(&span) {
                    comments if comments.is_empty() => self.remove_line(span),
                    comments => self.edit(span, comments),
                }
            }
        }
        // The entries after the last that stays go together, each with the comma before it.
        let start = last_kept.map_or(record.body.start, |last| old[last].span().end);
        let end = old.last().map_or(start, |last| last.span().end);
        if start < end {
            let comments = comments_in(&(start..end));
            let is_emptied = self.sheet.all(record.letter).next().is_none() && comments.is_empty();
            let has_plain_head = record.head().len() == 3 && record.closer == '>';
            self.edit(start - usize::from(is_emptied && has_plain_head)..end, comments);
        }
    }

    /// Adds entries at the end of a list, laid out as its last two are. `is_alone` if no old one stays.
    fn append(&mut self, record: &Record, entries: &[Entry], new: &[&Entry], is_alone: bool) {
        if new.is_empty() {
            return;
        }
        let text = self.text;
        let last = entries.last().map_or(record.body.start..record.body.start, Entry::span);
        let line = &text[text[..last.end].rfind('\n').map_or(0, |end| end + 1)..last.end];
        let indent = &line[..line.len() - line.trim_start_matches(is_space).len()];
        let indent = if last.end - line.len() <= record.span.start { "   " } else { indent };
        let gap = entries.last_chunk().map_or(" ", |[a, b]| &text[a.span().end..b.span().start]);
        // What follows the last entry on its line: perhaps a comma and a comment, which stay there.
        let rest = text[last.end..record.body.end].split_once('\n').map(|(rest, _)| rest);
        let comment = rest.filter(|rest| rest.contains('#') && !is_alone);
        let separator = match gap {
            _ if comment.is_some()
                || (gap.contains('\n') && last.len() + indent.len() == line.len()) =>
            {
                ",\n"
            }
            _ if gap.ends_with(is_comma) => ",",
            _ => ", ",
        };
        let added = entries_text(new, separator, indent, line.chars().count());
        let bare = added[1..].trim_start();
        match comment {
            Some(comment) => {
                let has_comma = comment.trim_start().starts_with(is_comma);
                let after = if has_comma { "," } else { "" };
                let line_end = last.end + comment.len();
                self.edits.extend((!has_comma).then(|| TextEdit::new(last.end..last.end, ",")));
                self.edit(line_end..line_end, format!("\n{indent}{bare}{after}"));
            }
            None if record.form == Form::Bare => self.edit(last.end..last.end, format!(",{bare}")),
            None => self.edit(last.end..last.end, if is_alone { bare } else { &added }),
        }
    }

    /// Removes a span with the spaces after it, and its line if nothing else is there.
    fn remove_line(&mut self, span: Span) {
        let after = self.text[span.end..].trim_start_matches(is_space);
        let end = self.text.len() - after.len();
        match (blank_line_start(self.text, span.start), after.chars().next()) {
            (Some(start), Some('\n')) => self.edit(start..end + 1, ""),
            // A comment in a list needs the space before it.
            (None, Some('#')) => self.edit(span, ""),
            _ => self.edit(span.start..end, ""),
        }
    }

    /// Adds a record on a line of its own, after the last of its kind or of the kind before it.
    fn insert(&mut self, rank: usize, record: &str) {
        let (text, records) = (self.text, &self.sheet.records);
        let last_of = |&letter: &Letter| records.iter().rfind(|old| old.letter == letter);
        let starts = records.iter().map(|old| old.span.start);
        let at = match ORDER[..=rank].iter().rev().find_map(last_of) {
            Some(Record { span, .. }) => {
                let next_line = text.len().min(line_end(text, span.end) + 1);
                starts.filter(|&start| start >= span.end).fold(next_line, usize::min)
            }
            None => above_comments(text, starts.min().unwrap_or(text.len())),
        };
        let follows_new = self
            .edits
            .last()
            .is_some_and(|last| last.span == (at..at) && last.text.ends_with('\n'));
        let opens_line = at == 0 || text[..at].ends_with('\n') || follows_new;
        self.edit(at..at, format!("{}{record}\n", if opens_line { "" } else { "\n" }));
    }
}

/// The start of the comment lines directly above the record at `at`, which are about that record.
/// Those that open the file are about all of it.
fn above_comments(text: &str, at: usize) -> usize {
    let Some(start) = blank_line_start(text, at) else { return at };
    let comments = text[..start].split_inclusive('\n').rev().take_while(|it| it.starts_with('#'));
    Some(start - comments.map(str::len).sum::<usize>()).filter(|&top| top > 0).unwrap_or(start)
}

/// Entries of a list, each after `separator`, going on from `column` and in new lines as needed.
fn entries_text(entries: &[&Entry], separator: &str, indent: &str, mut column: usize) -> String {
    let mut text = String::new();
    for Entry { letter, fields, .. } in entries {
        let entry =
            Vec::from_iter(fields.iter().map(|field| write::field(*letter, field))).join(",");
        let length = entry.chars().count();
        column += separator.len() + length;
        if separator.ends_with('\n') || column > LINE_LENGTH {
            text += &format!(",\n{indent}{entry}");
            column = indent.len() + length;
        } else {
            text += &format!("{separator}{entry}");
        }
    }
    text
}
