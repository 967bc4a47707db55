//! Divides a file into its parts.

use std::iter::Peekable;

use super::super::grammar::object_list_start;
use super::super::record::{Content, Part, Record, Slot};
use super::super::text::{Text, is_tile};
use super::between::{self, has_run};
use super::setting::{Setting, width_of};
use super::start::{self, Start, starts_line};
use super::{end, undo};
use crate::diagnostic::Span;

/// What ends the header of a userlevels file.
pub(crate) const HEADER_END: &str = "&userdata=";

/// Whether `text` has a userlevels header or the start of an object list.
pub(crate) fn is_certain(text: &str) -> bool {
    object_list_start(Text::new(text)).is_some() || text.contains(HEADER_END)
}

/// Whether `text` has a long row of tiles, what may be an N++ level, or a level that can be read.
pub(crate) fn is_likely(text: &str) -> bool {
    let is_hex = |field: &str| field.bytes().take_while(u8::is_ascii_hexdigit).count() >= 100;
    has_run(text, 100, is_tile)
        || text.split('#').skip(1).any(is_hex)
        || Finder::new(text).parts().any(|part| part.into_record().is_some())
}

/// A file, ready to be searched for levels.
pub(crate) struct Finder<'a> {
    file: Text<'a>,
    /// The file with its escapes and quote marks undone, if it has any.
    undone: Option<String>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(file: &'a str) -> Finder<'a> {
        Finder { file: Text::new(file), undone: undo::undo(file) }
    }

    /// Every part of the file in order, each found only when it is asked for.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part<'_>> + Send {
        let file = self.file;
        let header = memchr::memmem::find(file.as_bytes(), HEADER_END.as_bytes());
        let body = header.map_or(0, |end| end + HEADER_END.len());
        let (mut done, mut has_records) = (body, header.is_some());
        let rest = self.records(body).map(Some).chain([None]).flat_map(move |record| {
            let span = record.as_ref().map_or(file.len()..file.len(), |it| it.span.clone());
            let (gap, is_first) = (file.at(done..span.start), done == body);
            has_records |= record.as_ref().is_some_and(|it| it.head.is_some() && starts_line(&gap));
            done = span.end;
            let place = between::Place { is_first, is_last: record.is_none(), has_records };
            let level = record.map(|record| Content::Level(Box::new(record)));
            between::parts(gap, place)
                .chain(level.map(|content| Part { text: file.at(span), content }))
        });
        let header = Part { text: file.first(body), content: Content::Header };
        [header].into_iter().chain(rest).filter(|part| !part.text.is_empty())
    }

    fn records(&self, body: usize) -> impl Iterator<Item = Record<'_>> + Send {
        let undone = self.undone.iter().flat_map(move |text| start::all(text, body));
        let plain = start::all(self.file.raw, body);
        let (mut starts, mut done) =
            (same_bars(plain.peekable(), undone.peekable()).peekable(), body);
        std::iter::from_fn(move || {
            loop {
                let readings = starts.next()?;
                let bar = readings.iter().flatten().map(|start| start.bar).max()?;
                let next = starts.peek().into_iter().flatten().flatten();
                let whole =
                    next.clone().filter(|next| next.first() > bar).min_by_key(|it| it.faults);
                let limit = whole.map(Start::first).or(next.map(|next| next.bar).next());
                if let Some(record) =
                    self.best(readings, done..limit.unwrap_or(self.file.len()), body)
                {
                    done = record.span.end;
                    return Some(record);
                }
            }
        })
    }

    /// The file's level, if it has just one and that can be read.
    pub(crate) fn only_record(&self) -> Option<Record<'_>> {
        let mut levels = self.parts().filter(Part::is_level);
        levels.next().filter(|_| levels.next().is_none())?.into_record()
    }

    /// The levels in the compiler's order, each in a piece of the file that compiles alike by
    /// itself. The pieces follow each other and leave nothing out. A faulty level has no record.
    pub(crate) fn levels(&self) -> Vec<(Span, Option<Record<'_>>)> {
        let (mut levels, mut done) = (Vec::<(Span, _)>::new(), 0);
        for part in self.parts().filter(Part::is_level).take(mapc_spec::limits::LEVELS.max + 1) {
            let span = match &part.content {
                Content::Level(it) => it.span.start.min(it.title[0].start)..it.span.end,
                _ => part.text.into(),
            };
            // What precedes a level on its line may be the quote or the tag that opens it.
            let line = self.file.get(done..span.start).and_then(|before| before.rfind('\n'));
            let start = levels.last_mut().map_or(0, |(last, _)| {
                last.end = done + line.map_or(0, |end| end + 1);
                last.end
            });
            levels.push((start..self.file.len(), part.into_record()));
            done = span.end;
        }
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
                _ if undone.1 <= plain.1 && is_markdown(&plain.0) => undone.0,
                std::cmp::Ordering::Less => undone.0,
                std::cmp::Ordering::Equal if is_escaped(&plain.0, &undone.0) => undone.0,
                _ => return Some(plain.0),
            },
            (Some(plain), None) => return Some(plain.0),
            (None, undone) => undone?.0,
        };
        record.escape = undo::first_escape(self.file.at(record.span.clone()));
        Some(record)
    }
}

/// Pairs the starts of the two readings that have their bar in common. Undoing `\|` moves it by one.
fn same_bars<'a>(
    mut plain: Peekable<impl Iterator<Item = Start<'a>>>,
    mut undone: Peekable<impl Iterator<Item = Start<'a>>>,
) -> impl Iterator<Item = [Option<Start<'a>>; 2]> {
    std::iter::from_fn(move || {
        let bar = plain.peek().into_iter().chain(undone.peek()).map(|start| start.bar).min()?;
        Some([plain.next_if(|it| it.bar <= bar + 1), undone.next_if(|it| it.bar <= bar + 1)])
    })
}

/// Whether a level that has the same extent in both readings is escaped all the same. It is in a
/// string or an element, or undoing changed a part of it that holds no free text.
fn is_escaped(plain: &Record, undone: &Record) -> bool {
    let before = &plain.reading[..plain.span.start];
    let is_in_element = before.strip_suffix('>').is_some_and(|tag| !starts_line(tag));
    let [objects, undone_objects] = [plain, undone].map(|level| level.slot(Slot::Objects).raw);
    is_in_element
        || before.ends_with(end::QUOTES)
        || plain.demo.as_deref() != undone.demo.as_deref()
        || (objects != undone_objects && !end::has_text_drone(objects))
}

/// Whether Markdown has escaped the head, or the `_` in a mod's name or an address.
fn is_markdown(plain: &Record) -> bool {
    let names = [Slot::Background, Slot::Foreground, Slot::ObjectMods, Slot::PlayerMods];
    let is_escaped =
        |head: Text| head.contains("\\#") && !undo::bare_marks(head.raw).contains(&'#');
    plain.head.is_some_and(is_escaped)
        || names.into_iter().any(|slot| plain.slot(slot).contains("\\_"))
}

/// The level that begins at `start`, and stays within `room`.
fn read<'a>(start: &Start<'a>, room: Span, starts_file: bool) -> Record<'a> {
    let (reading, Start { tiles, bar, .. }) = (Text::new(start.reading), *start);
    let lead = reading.at(room.start..tiles);
    let head = start.dollar.map(|at| lead.skip(between::head_start(&lead, at - lead.start)));
    let first = head.map_or(tiles, |head| head.start);
    let setting = Setting {
        is_record: head.is_some(),
        // The first and the last line of tiles may be short.
        width: reading[tiles..bar]
            .split_inclusive('\n')
            .nth(1)
            .filter(|line| line.ends_with('\n'))
            .map(width_of),
        text: reading.skip(tiles),
        before: reading.raw[room.start..first].rsplit('\n').next().unwrap_or_default(),
    };
    let end = end::find(reading.at(bar..room.end), &setting);
    let mut title = head.map_or([reading.at(tiles..tiles); 3], head_fields);
    if head.is_some() && title[0].is_empty() {
        title[0] = line_above(reading.at(room.start..first), starts_file);
    }
    let (span, data) = (first..end.whole, reading.at(tiles..end.data));
    Record { reading, span, head, title, data, demo: end.demo, escape: None }
}

/// The name, the author and the type. A name may have `#` in it, so they are counted from the end.
fn head_fields(head: Text) -> [Text; 3] {
    let Some(fields) = head[1..].strip_suffix('#') else { return [head.skip(head.len()); 3] };
    let name = fields.rsplitn(3, '#').last().map_or(0, str::len);
    let [_, author, category, _] = head.skip(1 + name).parts('#');
    [head.skip(1).first(name), author, category].map(Text::trim)
}

/// The line above the end of `prose`, if all of it is prose and none of it is markup.
fn line_above(prose: Text, starts_file: bool) -> Text {
    let above = prose.first(prose.rfind('\n').unwrap_or(0));
    let start = above.rfind('\n').map(|end| end + 1);
    let line = above.skip(start.unwrap_or(0)).trim();
    let is_tag = |open, close| line.starts_with(open) && line.ends_with(close);
    let is_markup = line.raw == HEADER_END
        || line.starts_with("```")
        || line.eq_ignore_ascii_case("[code]")
        || is_tag('<', '>')
        || prose.ends_with(end::QUOTES);
    let is_whole = start.is_some() || starts_file;
    if is_whole && !is_markup && !line.is_empty() { line } else { prose.skip(prose.len()) }
}
