//! Finds the levels in a file, among headers, prose and demos.

use super::grammar::{is_blank, is_demo, is_given, parts, trim};

/// What ends the header of a userlevels file.
pub(crate) const HEADER_END: &str = "&userdata=";

/// The cells of the playing area.
pub(super) const TILE_COUNT: usize = 713;

/// One part of a file. All its strings are slices of that file.
#[derive(Debug)]
pub(crate) enum Found<'a> {
    Level(Record<'a>),
    /// Part of a level, with its name if it has one.
    Broken {
        name: &'a str,
        text: &'a str,
    },
    /// An N++ level.
    OtherGame {
        name: &'a str,
        text: &'a str,
    },
    /// A `$` that starts nothing.
    StrayDollar(&'a str),
    Header(&'a str),
    Prose(&'a str),
}

/// `$name#author#type#data#demo#`, or bare data.
#[derive(Debug, Default)]
pub(crate) struct Record<'a> {
    pub(crate) name: &'a str,
    pub(crate) author: &'a str,
    pub(crate) category: &'a str,
    pub(crate) data: &'a str,
    pub(crate) demo: Option<&'a str>,
    /// What stands before the data, unless that is the usual three fields.
    pub(crate) odd_head: Option<&'a str>,
}

/// Shows `visit` every part of `file` in order, for as long as it returns `Some`.
pub(crate) fn find<'a>(file: &'a str, visit: impl FnMut(Found<'a>) -> Option<()>) -> Option<()> {
    let mut finder = Finder { file, visit, prose_start: 0, line_start: 0 };
    if let Some((header, _)) = file.split_once(HEADER_END) {
        (finder.visit)(Found::Header(header))?;
        finder.prose_start = header.len() + HEADER_END.len();
        finder.line_start = finder.prose_start;
    }
    let body = &file[finder.prose_start..];
    let (bare, records) = body.split_at(body.find('$').unwrap_or(body.len()));
    finder.bare_levels(bare, records.is_empty())?;
    finder.records(records)?;
    finder.end_prose(file.len())
}

/// Where a slice of `whole` starts in it.
pub(super) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len())
}

struct Finder<'a, V> {
    file: &'a str,
    visit: V,
    /// The end of the last thing that was not prose.
    prose_start: usize,
    /// Where the file proper begins, which is the start of a line even after a header.
    line_start: usize,
}

impl<'a, V: FnMut(Found<'a>) -> Option<()>> Finder<'a, V> {
    fn bare_levels(&mut self, text: &'a str, is_whole_file: bool) -> Option<()> {
        let starts = text.split_inclusive('|').filter_map(|stretch| {
            let start = offset(text, tiles_ending(stretch.strip_suffix('|')?)?);
            let before = text[..start].trim_end_matches(|c| is_blank(c) && c != '\n');
            (before.is_empty() || before.ends_with('\n')).then_some(start)
        });
        let mut starts = starts.peekable();
        if starts.peek().is_none() {
            if is_level_data(parts::<2>(text, '#')[0]) {
                return self.level(Record::default(), text, text);
            } else if has_object(text) || (is_whole_file && has_many_digits(text)) {
                return self.claim(text, Found::Broken { name: "", text: trim(text) });
            }
        }
        while let Some(start) = starts.next() {
            let level = &text[start..starts.peek().copied().unwrap_or(text.len())];
            self.level(Record::default(), level, level)?;
        }
        Some(())
    }

    /// `text` starts with `$`, unless it is empty.
    fn records(&mut self, text: &'a str) -> Option<()> {
        // The `$` of the current record, which stays behind while pieces are joined.
        let mut dollar = 0;
        for piece in text.split('$').skip(1) {
            let end = offset(text, piece) + piece.len();
            let whole = &text[dollar..end];
            let name = || whole[1..].split_once('#').map_or("", |(name, _)| trim(name));
            if let Some(data) = piece.split('#').find(|field| is_level_data(field)) {
                let (head, rest) = whole.split_at(offset(whole, data));
                let mut record = read_head(head);
                if record.name.is_empty() {
                    record.name = self.line_above(offset(self.file, whole));
                }
                self.level(record, whole, rest)?;
            } else if piece.split('#').nth(1).is_some_and(is_other_game) {
                self.claim(whole, Found::OtherGame { name: name(), text: trim(whole) })?;
            } else if has_many_digits(piece) || has_object(piece) {
                self.claim(whole, Found::Broken { name: name(), text: trim(whole) })?;
            } else if !piece.contains('\n') && end < text.len() {
                continue;
            } else {
                (self.visit)(Found::StrayDollar(&whole[..1]))?;
            }
            dollar = end;
        }
        Some(())
    }

    /// `rest` is the end of `whole`, from the level's data on.
    fn level(&mut self, mut record: Record<'a>, whole: &'a str, rest: &'a str) -> Option<()> {
        let [field, next, _] = parts(rest, '#');
        let is_closed = |field: &str| offset(rest, field) + field.len() < rest.len();
        record.data = &field[..data_length(field, is_closed(field))];
        let mut last = record.data;
        if !is_given(&field[record.data.len()..]) && is_demo(next) {
            let demo = if is_closed(next) { trim(next) } else { first_paragraph(trim(next)) };
            last = trim(&demo[..prose_lines(demo).next().unwrap_or(demo.len())]);
            record.demo = Some(last);
        }
        self.claim(&whole[..offset(whole, last) + last.len()], Found::Level(record))
    }

    /// Reports something that takes up `text`, after the prose that leads to it.
    fn claim(&mut self, text: &'a str, found: Found<'a>) -> Option<()> {
        let start = offset(self.file, text);
        self.end_prose(start)?;
        self.prose_start = start + text.trim_end_matches(is_blank).len();
        (self.visit)(found)
    }

    fn end_prose(&mut self, end: usize) -> Option<()> {
        (self.visit)(Found::Prose(&self.file[self.prose_start..end]))
    }

    /// The line above the one that holds `place`, if all of it is prose.
    fn line_above(&self, place: usize) -> &'a str {
        let mut lines = self.file[self.prose_start..place].rsplit('\n').skip(1);
        let line = lines.next().unwrap_or_default();
        if lines.next().is_some() || self.prose_start == self.line_start { trim(line) } else { "" }
    }
}

/// `head` runs from the `$` to the data.
fn read_head(head: &str) -> Record<'_> {
    let fields = head[1..].strip_suffix('#').unwrap_or_default();
    let count = head.matches('#').count();
    let mut from_the_end = fields.rsplitn(3, '#').map(trim);
    let mut take = |is_there: bool| if is_there { from_the_end.next().unwrap_or("") } else { "" };
    let (category, author, name) = (take(count >= 3), take(count >= 2), take(true));
    let odd_head = (count != 3 || head[1..].contains('$')).then_some(head);
    Record { name, author, category, odd_head, ..Record::default() }
}

/// How much of a field belongs to the level. The rest is prose.
fn data_length(field: &str, is_closed: bool) -> usize {
    let Some((tiles, rest)) = field.split_once('|') else { return field.len() };
    let rest = if is_closed { rest } else { first_paragraph(rest) };
    let objects = parts::<2>(rest, '|')[0];
    let goes_on = is_closed || objects.len() < rest.len();
    // Where the data is known to go on, a line may start with a letter in the middle of a value.
    let (mut scanned, mut groups) = (0, 0);
    let end = prose_lines(objects).find(|&end| {
        for byte in objects[scanned..end].bytes() {
            groups = if byte == b'!' { 0 } else { groups + usize::from(byte == b'^') };
        }
        scanned = end;
        let last = objects[..end].chars().rfind(|&c| !is_blank(c));
        !goes_on || (groups < 2 && last.is_none_or(|c| c.is_ascii_digit() || c == '!'))
    });
    tiles.len() + 1 + end.unwrap_or(rest.len())
}

/// The line ends in `text` that a letter follows, `NaN` aside.
fn prose_lines(text: &str) -> impl Iterator<Item = usize> {
    let is_prose = |line: &&str| {
        let line = line.trim_start_matches(is_blank);
        line.starts_with(char::is_alphabetic) && !line.starts_with("NaN")
    };
    text.split('\n').skip(1).filter(is_prose).map(move |line| offset(text, line) - 1)
}

fn first_paragraph(text: &str) -> &str {
    let blank_line = text.split('\n').skip(1).find(|line| !is_given(line));
    blank_line.map_or(text, |line| &text[..offset(text, line) - 1])
}

/// The last 713 characters of `text`, if they can all be tiles of a bare level.
fn tiles_ending(text: &str) -> Option<&str> {
    let marks = text.char_indices().rev().filter(|&(_, c)| !is_blank(c));
    let (start, _) =
        marks.take_while(|(_, c)| !matches!(c, '^' | ',' | '!' | '#')).nth(TILE_COUNT - 1)?;
    Some(&text[start..])
}

pub(super) fn is_tile(c: char) -> bool {
    ('0'..='Q').contains(&c)
}

fn is_level_data(field: &str) -> bool {
    let tiles = parts::<2>(field, '|')[0];
    let marks = tiles.chars().filter(|&c| !is_blank(c));
    let (count, good) =
        marks.fold((0, 0), |(count, good), c| (count + 1, good + usize::from(is_tile(c))));
    if tiles.len() == field.len() {
        count == TILE_COUNT && good == count
    } else {
        count == TILE_COUNT || (count >= 100 && good * 2 > count)
    }
}

fn is_other_game(field: &str) -> bool {
    let field = trim(field);
    field.len() >= 1000 && field.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(super) fn has_run(text: &str, length: usize, fits: impl Fn(char) -> bool) -> bool {
    text.split(|c| !fits(c)).any(|run| run.len() >= length)
}

fn has_many_digits(text: &str) -> bool {
    has_run(text, 20, |c| c.is_ascii_digit())
}

fn has_object(text: &str) -> bool {
    let is_object =
        |three: &[u8]| three[1] == b'^' && three[0].is_ascii_digit() && three[2].is_ascii_digit();
    text.as_bytes().windows(3).any(is_object)
}
