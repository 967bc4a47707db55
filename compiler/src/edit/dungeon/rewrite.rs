//! Finds the small edits after which a text reads as a changed [`Sheet`].

use super::sheet::{Row, Sheet, Written};
use crate::assist::dungeon::records::{Entry, Role, is_list, roles};
use crate::edit::Refusal;
use crate::frontend::dungeon::fields::without_comments;
use crate::frontend::dungeon::grammar::{Letter, is_comma, is_space};
use crate::frontend::dungeon::write::Writer;
use crate::{Format, Source, Span, TextEdit};

/// The records that the editor writes, in the order in which new ones are placed.
const ORDER: [(Letter, char); 9] = [
    (Letter::Title, 't'),
    (Letter::Message, 'm'),
    (Letter::Location, 'l'),
    (Letter::Backpack, 'i'),
    (Letter::Items, 'u'),
    (Letter::Doors, 'd'),
    (Letter::Riddle, 'r'),
    (Letter::Description, 'p'),
    (Letter::Goal, 'w'),
];

/// A list goes on in a new line rather than grow longer than this.
const LINE_LENGTH: usize = 80;

/// The result is read back, so a change is never made by halves.
pub(super) fn edits(text: &str, sheet: &Sheet) -> Result<Vec<TextEdit>, Refusal> {
    // A text with a closing bracket or stray quotes in it needs its whole record written anew.
    let mut attempts = [false, true].into_iter().map(|is_thorough| {
        let mut rewriter = Rewriter { text, sheet, is_thorough, edits: Vec::new() };
        rewriter.run();
        rewriter.edits
    });
    let reads_back = |edits: &Vec<TextEdit>| {
        TextEdit::apply(edits, text).is_some_and(|changed| {
            let source = Source::new("", changed);
            source.format() == Ok(Format::Dungeon)
                && contents(&Sheet::read(source.text())) == contents(sheet)
        })
    };
    let reason = "the text cannot take this change; if it has an error, mend that first";
    attempts.find(|edits| edits.is_empty() || reads_back(edits)).ok_or_else(|| Refusal::new(reason))
}

/// The values of the rows, letter by letter, without the empty ones at their ends.
fn contents(sheet: &Sheet) -> [Vec<&[String]>; ORDER.len()] {
    fn given(row: &Row) -> &[String] {
        &row.values
            [..row.values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1)]
    }
    ORDER.map(|(letter, _)| sheet.all(letter).map(given).collect())
}

struct Rewriter<'a> {
    text: &'a str,
    sheet: &'a Sheet,
    is_thorough: bool,
    edits: Vec<TextEdit>,
}

impl Rewriter<'_> {
    fn run(&mut self) {
        let sheet = self.sheet;
        let none_kept = |written: &Written| vec![None; written.entries.len()];
        let mut kept: Vec<Vec<Option<&Row>>> = sheet.written.iter().map(none_kept).collect();
        for row in &sheet.rows {
            if let Some((record, entry)) = row.origin {
                kept[record][entry] = Some(row);
            }
        }
        let new_rows =
            |letter| Vec::from_iter(sheet.all(letter).filter(|row| row.origin.is_none()));
        for (written, kept) in sheet.written.iter().zip(&kept) {
            match kept[..] {
                _ if is_list(written.record.letter) => {
                    self.list(written, kept, &new_rows(written.record.letter))
                }
                [Some(row)] => self.single(written, row),
                [None] => self.remove_line(written.record.span.clone()),
                _ => {}
            }
        }
        for (rank, (letter, symbol)) in ORDER.into_iter().enumerate() {
            let rows = new_rows(letter);
            if !is_list(letter) {
                rows.iter().for_each(|row| self.insert(rank, &whole_record(row)));
            } else if !rows.is_empty()
                && !sheet.written.iter().any(|old| old.record.letter == letter)
            {
                let entries = entries_text(&rows, ", ", "   ", 3);
                self.insert(rank, &format!("<{symbol},{}>", entries[1..].trim_start()));
            }
        }
        self.edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    }

    fn edit(&mut self, span: Span, text: impl Into<String>) {
        self.edits.push(TextEdit::new(span, text));
    }

    fn single(&mut self, written: &Written, row: &Row) {
        let count = self.edits.len();
        self.fields(&written.entries[0], row);
        if self.is_thorough && self.edits.len() > count {
            self.edits.truncate(count);
            self.edit(written.record.span.clone(), whole_record(row));
        }
    }

    fn fields(&mut self, entry: &Entry, row: &Row) {
        let end = entry.span().end;
        for (index, (&role, value)) in roles(row.letter).iter().zip(&row.values).enumerate() {
            match entry.fields.get(index) {
                Some((_, field)) if field.text == *value => {}
                Some((_, field)) => self.edit(field.span.clone(), field_text(role, value)),
                None => self.edit(end..end, format!(",{}", field_text(role, value))),
            }
        }
    }

    /// `kept` has a row for each entry that stays.
    fn list(&mut self, written: &Written, kept: &[Option<&Row>], new: &[&Row]) {
        let Written { record, entries } = written;
        let last_kept = kept.iter().rposition(Option::is_some);
        // The body with its comments blanked out.
        let plain = without_comments(&self.text[record.body.clone()]);
        let comma_after = |at: usize| {
            let mut commas = plain[at - record.body.start..].match_indices(is_comma);
            commas.next().map(|(length, comma)| at + length + comma.len())
        };
        for (index, (entry, row)) in entries.iter().zip(kept).enumerate() {
            let span = entry.span();
            match row {
                Some(row) => self.fields(entry, row),
                None if Some(index) < last_kept => {
                    let end = comma_after(span.end).unwrap_or(span.end);
                    self.remove_in_list(span.start..end, record.body.start, &plain);
                }
                None => {}
            }
        }
        // The entries after the last that stays go together, each with the comma before it.
        let start = last_kept.map_or(record.body.start, |last| entries[last].span().end);
        let end = entries.last().map_or(start, |last| last.span().end);
        if start < end {
            let comments = self.comments_in(start..end, record.body.start, &plain);
            let is_emptied = last_kept.is_none() && new.is_empty() && comments.is_empty();
            let has_plain_head = record.head().len() == 3 && record.closer == '>';
            self.edit(start - usize::from(is_emptied && has_plain_head)..end, comments);
        }
        if !new.is_empty() {
            self.append(written, new, last_kept.is_none());
        }
    }

    /// Adds entries at the end of a list, laid out as its last two are. `is_alone` if no old one stays.
    fn append(&mut self, Written { record, entries }: &Written, new: &[&Row], is_alone: bool) {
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
            None if record.is_bare => self.edit(last.end..last.end, format!(",{bare}")),
            None => self.edit(last.end..last.end, if is_alone { bare } else { &added }),
        }
    }

    fn remove_in_list(&mut self, span: Span, body_start: usize, plain: &str) {
        match self.comments_in(span.clone(), body_start, plain) {
            comments if comments.is_empty() => self.remove_line(span),
            comments => self.edit(span, comments),
        }
    }

    /// The comments within a span of a list, each with its line end. `plain` is the list without them.
    fn comments_in(&self, span: Span, body_start: usize, plain: &str) -> String {
        let (mut comments, mut start) = (String::new(), span.start - body_start);
        for line in self.text[span].split_inclusive('\n') {
            let is_blanked = |&(at, _): &(usize, &str)| plain.as_bytes()[start + at] != b'#';
            if let Some((hash, _)) = line.match_indices('#').find(is_blanked) {
                comments += &format!(" {}", &line[hash..]);
            }
            start += line.len();
        }
        comments
    }

    /// Removes a span with the spaces after it, and its line if nothing else is there.
    fn remove_line(&mut self, span: Span) {
        let before = self.text[..span.start].trim_end_matches(is_space);
        let after = self.text[span.end..].trim_start_matches(is_space);
        let (opens_line, end) =
            (before.is_empty() || before.ends_with('\n'), self.text.len() - after.len());
        match after.chars().next() {
            Some('\n') if opens_line => self.edit(before.len()..end + 1, ""),
            // A comment in a list needs the space before it.
            Some('#') if !opens_line => self.edit(span, ""),
            _ => self.edit(span.start..end, ""),
        }
    }

    /// Adds a record on a line of its own, after the last of its kind or of the kind before it.
    fn insert(&mut self, rank: usize, record: &str) {
        let (text, sheet) = (self.text, self.sheet);
        let last_of = |&(letter, _): &(Letter, char)| {
            sheet.written.iter().rfind(|old| old.record.letter == letter)
        };
        let at = match ORDER[..=rank].iter().rev().find_map(last_of) {
            Some(previous) => {
                let end = previous.record.span.end;
                let line_end = text[end..].find('\n').map_or(text.len(), |length| end + length + 1);
                let starts = sheet.written.iter().map(|old| old.record.span.start).chain(sheet.end);
                starts.filter(|&start| start >= end).fold(line_end, usize::min)
            }
            None => {
                let first = sheet.written.first().map(|first| first.record.span.start);
                above_comments(text, first.into_iter().chain(sheet.end).min().unwrap_or(text.len()))
            }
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
    let before = text[..at].trim_end_matches(is_space);
    if !before.is_empty() && !before.ends_with('\n') {
        return at;
    }
    let comments = before.split_inclusive('\n').rev().take_while(|line| line.starts_with('#'));
    Some(before.len() - comments.map(str::len).sum::<usize>())
        .filter(|&top| top > 0)
        .unwrap_or(before.len())
}

/// Entries of a list, each after `separator`, going on from `column` and in new lines as needed.
fn entries_text(rows: &[&Row], separator: &str, indent: &str, mut column: usize) -> String {
    let mut text = String::new();
    for row in rows {
        let entry = row.values.join(",");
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

fn field_text(role: Role, value: &str) -> String {
    let needs_quotes =
        if role.runs_to_bracket() { value.ends_with(',') } else { value.contains(is_comma) };
    if needs_quotes { format!("\"{value}\"") } else { value.into() }
}

fn whole_record(row: &Row) -> String {
    let symbol =
        ORDER.iter().find(|(letter, _)| *letter == row.letter).map_or('?', |&(_, symbol)| symbol);
    let mut values: Vec<&str> = row.values.iter().map(String::as_str).collect();
    let last_role = roles(row.letter).get(values.len() - 1);
    let final_text = last_role.filter(|&&role| role.runs_to_bracket()).and_then(|_| values.pop());
    Writer::default().other(symbol, &values, final_text.filter(|text| !text.is_empty()))
}
