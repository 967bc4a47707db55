//! Finds the levels in a text by their own shape, whatever stands around them.
//!
//! `start` finds the tiles before a bar, and `end` follows the grammar from that bar for as long as
//! it holds, with `mods` and `demo` for what comes after the objects.
//! Both run on the text as it stands, and on a copy in which `undo` has taken back escapes
//! and quote marks; each level is taken from the reading in which it is whole. `between` says what
//! the rest of the text is.

mod between;
mod demo;
mod end;
mod mods;
mod start;
mod undo;

use std::iter::Peekable;

use super::grammar::{is_blank, parts, trim};
use super::vocabulary::{COLUMNS, ROWS};
use crate::Span;
use start::Start;
pub(crate) use undo::{PADDING, unpadded};

/// What ends the header of a userlevels file.
pub const HEADER_END: &str = "&userdata=";

/// The cells of the playing area.
pub(super) const TILE_COUNT: usize = COLUMNS * ROWS;

/// One part of a file.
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
    /// A `$` that starts nothing, in a file of records.
    StrayDollar(&'a str),
    Header(&'a str),
    Prose(&'a str),
}

impl Found<'_> {
    /// Whether it is listed as a level, sound or faulty.
    pub(crate) fn is_level(&self) -> bool {
        matches!(self, Found::Level(_) | Found::Broken { .. } | Found::OtherGame { .. })
    }

    /// Its bytes of text.
    pub(crate) fn len(&self) -> usize {
        match self {
            Found::Level(record) => record.span.len(),
            Found::Broken { text, .. } | Found::OtherGame { text, .. } => text.len(),
            Found::StrayDollar(text) | Found::Header(text) | Found::Prose(text) => text.len(),
        }
    }
}

/// `$name#author#type#data#demo#`, or bare data.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record<'a> {
    /// What the other strings are slices of: the file, or a copy of it with the same offsets.
    pub(crate) reading: &'a str,
    /// All of it, with its demo and its closing `#`.
    pub(crate) span: Span,
    /// From the `$` to the data. Bare data has none.
    pub(crate) head: Option<&'a str>,
    pub(crate) name: &'a str,
    pub(crate) author: &'a str,
    pub(crate) category: &'a str,
    pub(crate) data: &'a str,
    pub(crate) demo: Option<&'a str>,
    /// The first HTML escape that was undone.
    pub(crate) escape: Option<Span>,
}

impl<'a> Record<'a> {
    /// The head, unless that is the usual three fields.
    pub(crate) fn odd_head(&self) -> Option<&'a str> {
        self.head.filter(|head| head.matches('#').count() != 3 || head[1..].contains('$'))
    }

    /// Where a slice of the reading is.
    pub(crate) fn span_of(&self, part: &str) -> Span {
        let start = offset(self.reading, part);
        start..start + part.len()
    }
}

/// A file, ready to be searched for levels.
pub(crate) struct Finder<'a> {
    file: &'a str,
    /// The file with its escapes and quote marks undone, if it has any.
    undone: Option<String>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(file: &'a str) -> Finder<'a> {
        Finder { file, undone: undo::undo(file) }
    }

    /// Shows `visit` every part of the file in order, for as long as it returns `Some`.
    pub(crate) fn find<'s>(&'s self, mut visit: impl FnMut(Found<'s>) -> Option<()>) -> Option<()> {
        let file = self.file;
        let header = memchr::memmem::find(file.as_bytes(), HEADER_END.as_bytes());
        if let Some(end) = header {
            visit(Found::Header(&file[..end]))?;
        }
        let body = header.map_or(0, |end| end + HEADER_END.len());
        let undone = self.undone.iter().flat_map(|text| start::all(text, body));
        let mut starts = same_bars(start::all(file, body).peekable(), undone.peekable()).peekable();
        let (mut done, mut has_records) = (body, header.is_some());
        while let Some(readings) = starts.next() {
            let bar = readings.iter().flatten().map(|start| start.bar).max().unwrap_or(done);
            let next =
                starts.peek().into_iter().flatten().flatten().filter(|next| next.first() > bar);
            let next = next.min_by_key(|next| next.faults).map(Start::first);
            let limit = next
                .or_else(|| Some(starts.peek()?.iter().flatten().next()?.bar))
                .unwrap_or(file.len());
            let Some(record) = self.best(readings, done..limit, body) else { continue };
            has_records |= record.head.is_some() && starts_line(&file[done..record.span.start]);
            let gap = &file[done..record.span.start];
            let place = between::Place { is_first: done == body, is_last: false, has_records };
            between::visit(gap, place, &mut visit)?;
            done = record.span.end;
            visit(Found::Level(record))?;
        }
        let place = between::Place { is_first: done == body, is_last: true, has_records };
        between::visit(&file[done..], place, &mut visit)
    }

    /// The levels in the compiler's order, each in a piece of the file that compiles alike by
    /// itself. The pieces follow each other and leave nothing out. A faulty level has no record.
    pub(crate) fn levels(&self) -> Vec<(Span, Option<Record<'_>>)> {
        let (mut levels, mut done) = (Vec::<(Span, _)>::new(), 0);
        self.find(|found| {
            let (span, record) = match found {
                Found::Level(record) => {
                    let name = record.span_of(record.name).start;
                    (record.span.start.min(name)..record.span.end, Some(record))
                }
                Found::Broken { text, .. } | Found::OtherGame { text, .. } => {
                    (offset(self.file, text)..offset(self.file, text) + text.len(), None)
                }
                _ => return Some(()),
            };
            // What precedes a level on its line may be the quote or the tag that opens it.
            let line = self.file.get(done..span.start).and_then(|before| before.rfind('\n'));
            let start = levels.last_mut().map_or(0, |(last, _)| {
                last.end = done + line.map_or(0, |end| end + 1);
                last.end
            });
            levels.push((start..self.file.len(), record));
            done = span.end;
            mapc_spec::limits::LEVELS.check(levels.len()).ok()
        });
        levels
    }

    /// The level as the text stands, unless undoing makes it more of a level.
    fn best<'s>(
        &'s self,
        readings: [Option<Start<'s>>; 2],
        room: Span,
        body: usize,
    ) -> Option<Record<'s>> {
        let [plain, undone] = readings.map(|start| {
            let start = start.filter(|start| room.start <= start.first())?;
            let [from, to] = [room.start, room.end].map(|at| start.reading.ceil_char_boundary(at));
            Some((read(&start, from..to, room.start == body), start.faults))
        });
        let rank = |(record, faults): &(Record, usize)| {
            let has_usual_head = record.head.is_some() && record.odd_head().is_none();
            (usize::MAX - faults, has_usual_head, record.span.end)
        };
        let mut record = match (plain, undone) {
            (Some(plain), Some(undone)) => match rank(&plain).cmp(&rank(&undone)) {
                std::cmp::Ordering::Less => undone.0,
                std::cmp::Ordering::Equal if is_escaped(&plain.0, &undone.0) => undone.0,
                _ => return Some(plain.0),
            },
            (plain, undone) => plain.or(undone)?.0,
        };
        record.escape = undo::first_entity(self.file, record.reading, record.span.clone());
        Some(record)
    }
}

/// Pairs the starts of the two readings that have their bar in common.
fn same_bars<'a>(
    mut plain: Peekable<impl Iterator<Item = Start<'a>>>,
    mut undone: Peekable<impl Iterator<Item = Start<'a>>>,
) -> impl Iterator<Item = [Option<Start<'a>>; 2]> {
    std::iter::from_fn(move || {
        let bar = plain.peek().into_iter().chain(undone.peek()).map(|start| start.bar).min()?;
        Some([plain.next_if(|start| start.bar == bar), undone.next_if(|start| start.bar == bar)])
    })
}

/// Whether a level that has the same extent in both readings is escaped all the same. It is in a
/// string or an element, or undoing changed a part of it that holds no free text.
fn is_escaped(plain: &Record, undone: &Record) -> bool {
    let before = &plain.reading[..plain.span.start];
    let is_in_element = before.strip_suffix('>').is_some_and(|tag| !starts_line(tag));
    let [objects, undone_objects] = [plain, undone].map(|level| parts::<3>(level.data, '|')[1]);
    is_in_element
        || before.ends_with(end::QUOTES)
        || plain.demo != undone.demo
        || (objects != undone_objects && !end::has_text_drone(objects))
}

/// The level that begins at `start`, and stays within `room`.
fn read<'a>(start: &Start<'a>, room: Span, starts_file: bool) -> Record<'a> {
    let Start { reading, tiles, bar, .. } = *start;
    let head = start.dollar.map(|dollar| {
        let dollar =
            room.start + between::head_start(&reading[room.start..tiles], dollar - room.start);
        &reading[dollar..tiles]
    });
    let first = head.map_or(tiles, |head| offset(reading, head));
    let setting = end::Setting {
        is_record: head.is_some(),
        // The first and the last line of tiles may be short.
        width: reading[tiles..bar]
            .split_inclusive('\n')
            .nth(1)
            .filter(|line| line.ends_with('\n'))
            .map(end::width_of),
        text: &reading[tiles..],
        before: reading[room.start..first].rsplit('\n').next().unwrap_or_default(),
    };
    let end = end::find(&reading[bar..room.end], &setting);
    let [name, author, category] = head.map(head_fields).unwrap_or([&reading[tiles..tiles]; 3]);
    let is_nameless = head.is_some() && name.is_empty();
    let name =
        if is_nameless { line_above(&reading[room.start..first], starts_file) } else { name };
    let (span, data) = (first..bar + end.whole, &reading[tiles..bar + end.data]);
    Record { reading, span, head, name, author, category, data, demo: end.demo, escape: None }
}

/// The name, the author and the type. A name may have `#` in it, so they are counted from the end.
fn head_fields(head: &str) -> [&str; 3] {
    let none = &head[head.len()..];
    let count = head.matches('#').count();
    let mut from_the_end = head[1..].strip_suffix('#').unwrap_or(none).rsplitn(3, '#').map(trim);
    let mut take = |is_there: bool| is_there.then(|| from_the_end.next()).flatten().unwrap_or(none);
    let (category, author, name) = (take(count >= 3), take(count >= 2), take(true));
    [name, author, category]
}

/// The line above the end of `prose`, if all of it is prose and none of it is markup.
fn line_above(prose: &str, starts_file: bool) -> &str {
    let mut lines = prose.rsplit('\n').skip(1);
    let line = trim(lines.next().unwrap_or_default());
    let is_tag = |open, close| line.starts_with(open) && line.ends_with(close);
    let is_markup = line == HEADER_END
        || line.starts_with("```")
        || line.eq_ignore_ascii_case("[code]")
        || is_tag('<', '>')
        || prose.ends_with(end::QUOTES);
    if (lines.next().is_some() || starts_file) && !is_markup { line } else { &prose[prose.len()..] }
}

/// Whether what follows `before` is the first thing on its line.
fn starts_line(before: &str) -> bool {
    let before = before.trim_end_matches(|c| is_blank(c) && c != '\n');
    before.is_empty() || before.ends_with('\n')
}

/// Where a slice of `whole` starts in it.
pub(crate) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len())
}

pub(crate) fn is_tile(c: char) -> bool {
    ('0'..='Q').contains(&c)
}

pub(super) fn has_run(text: &str, length: usize, fits: impl Fn(char) -> bool) -> bool {
    text.split(|c| !fits(c)).any(|run| run.len() >= length)
}
