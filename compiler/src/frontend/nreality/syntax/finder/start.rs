//! Where a level starts: at the 713 tiles that lead to a bar.
//!
//! Digits, capitals and `:;<=>?@` are all tiles, so the text before a level can look like more of
//! them. The tiles are therefore counted back from the bar, and never past the bar before it, which
//! keeps the search linear.

use super::super::grammar::starts_object_list;
use super::super::text::{is_blank, is_given, is_tile};
use crate::frontend::nreality::geometry::TILE_COUNT;

/// Fewer tiles than this are no level, even in a record.
const FEWEST_TILES: usize = 100;

/// Amid other text, a level may lack or gain this many tiles and still be taken for one.
const MOST_MISCOUNTED: usize = 70;

/// The same for characters among its tiles that are none.
const MOST_ODD: usize = 8;

/// A run of tiles shorter than this may be a number or a word of the prose.
const SHORT_RUN: usize = 10;

/// The start of a level.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    /// The text in which it was found.
    pub(super) reading: &'a str,
    /// The last `$` of its head, if it is a record.
    pub(super) dollar: Option<usize>,
    pub(super) tiles: usize,
    /// Where the tiles end: at a bar, unless there is no object list.
    pub(super) bar: usize,
    /// How many tiles are lacking, surplus or odd.
    pub(super) faults: usize,
}

impl Start<'_> {
    pub(super) fn first(&self) -> usize {
        self.dollar.unwrap_or(self.tiles)
    }
}

/// Every start in `reading` from `body` on.
pub(super) fn all(reading: &str, body: usize) -> impl Iterator<Item = Start<'_>> {
    let marks = memchr::memchr3_iter(b'$', b'#', b'|', &reading.as_bytes()[body..]);
    let (mut dollar, mut hashes, mut from, mut is_field) = (None, 0, body, true);
    marks.map(move |at| body + at).chain([reading.len()]).filter_map(move |end| {
        let (stretch, rest) = (&reading[from..end], &reading[end..]);
        let after_bar = rest.strip_prefix('|');
        let place = Place {
            head: dollar.filter(|_| is_field).map(|_| hashes),
            starts_file: from == body,
            after_bar,
        };
        let found = (stretch.len() >= FEWEST_TILES).then(|| place.tiles(stretch)).flatten();
        let start = found.map(|Tiles { start, faults, is_field }| Start {
            reading,
            dollar: dollar.filter(|_| is_field),
            tiles: from + start,
            bar: end,
            faults,
        });
        if rest.starts_with('$') {
            (dollar, hashes) = (Some(end), 0);
        } else if start.is_some() || (dollar.is_some() && after_bar.is_some_and(starts_object_list))
        {
            dollar = None;
        }
        hashes += usize::from(rest.starts_with('#'));
        (from, is_field) = (end + 1, after_bar.is_none());
        start
    })
}

/// What is around a stretch of text that has no `$`, `#` or bar.
struct Place<'a> {
    /// If it is a field of a record, how many `#` stand between the `$` and it.
    head: Option<usize>,
    starts_file: bool,
    /// The rest of the text, if a bar ends the stretch.
    after_bar: Option<&'a str>,
}

/// The tiles at the end of a stretch.
struct Tiles {
    start: usize,
    faults: usize,
    /// Whether they are a whole field of a record.
    is_field: bool,
}

impl Place<'_> {
    fn tiles(&self, stretch: &str) -> Option<Tiles> {
        if self.after_bar.is_none() && self.head.is_none() && !self.starts_file {
            return None;
        }
        let all = Tally::of(stretch);
        let whole = Tiles { start: 0, faults: all.faults(), is_field: self.head.is_some() };
        let Some(after_bar) = self.after_bar else {
            return (whole.faults == 0).then_some(whole);
        };
        if whole.is_field && all.count == TILE_COUNT {
            return Some(whole);
        }
        let bare = exact(stretch, after_bar).or_else(|| nearest(stretch));
        let bare = bare.map(|start| (start, Tally::of(&stretch[start..])));
        if whole.is_field && all.is_level() {
            // A `$` and a `#` in the prose before a bare level do not make a record of it.
            let follows_prose = bare.is_some_and(|(start, tally)| {
                let lead = Tally::of(&stretch[..start]);
                let has_odd_head = self.head != Some(3) && tally.faults() == 0;
                lead.count > 0 && (has_odd_head || (lead.odd > 1 && !lead.is_mostly_tiles()))
            });
            if !follows_prose {
                return Some(whole);
            }
        }
        let (start, tally) = bare?;
        let is_near = tally.count.abs_diff(TILE_COUNT) <= MOST_MISCOUNTED && tally.odd <= MOST_ODD;
        let is_level = tally.count == TILE_COUNT
            || (is_near && starts_object_list(after_bar))
            || (self.starts_file && !is_given(&stretch[..start]) && tally.is_level());
        is_level.then_some(Tiles { start, faults: tally.faults(), is_field: false })
    }
}

/// The characters of a text, blanks aside.
#[derive(Clone, Copy)]
struct Tally {
    count: usize,
    /// Those that are not tiles.
    odd: usize,
}

impl Tally {
    fn of(text: &str) -> Tally {
        let tiles = text.bytes().filter(|byte| matches!(byte, b'0'..=b'Q')).count();
        let odd = match tiles == text.len() {
            true => 0,
            false => text.chars().filter(|&c| !is_tile(c) && !is_blank(c)).count(),
        };
        Tally { count: tiles + odd, odd }
    }

    fn faults(self) -> usize {
        self.count.abs_diff(TILE_COUNT) + self.odd
    }

    fn is_mostly_tiles(self) -> bool {
        self.count >= SHORT_RUN && self.odd * 2 < self.count
    }

    fn is_level(self) -> bool {
        self.count >= FEWEST_TILES && self.is_mostly_tiles()
    }
}

/// The start of the last 713 characters, if a level can start there.
fn exact(stretch: &str, after_bar: &str) -> Option<usize> {
    let mut marks = stretch.char_indices().rev().filter(|&(_, c)| !is_blank(c));
    let (start, _) = marks.nth(TILE_COUNT - 1)?;
    let (before, tiles) = stretch.split_at(start);
    let tally = Tally::of(tiles);
    let is_start = if starts_line(before) {
        tally.is_level() && !tiles.contains(['^', ',', '!'])
    } else {
        // Real levels have tiles beyond `Q`, but a word of the prose is followed by a blank or a mark.
        let is_letter = |c: char| is_tile(c) || is_blank(c) || c.is_ascii_alphabetic();
        let first_run = tiles.split(is_blank).next().unwrap_or_default();
        let is_tiles = tally.odd == 0
            || (tiles.starts_with(is_tile)
                && first_run.len() >= SHORT_RUN
                && tally.is_level()
                && tiles.chars().all(is_letter));
        // A tile drone's pattern is tiles too, and empty slots follow it.
        is_tiles && !after_bar.starts_with('|') && is_edge(before, tiles)
    };
    is_start.then_some(start)
}

/// Whether what follows `before` is the first thing on its line.
pub(super) fn starts_line(before: &str) -> bool {
    let before = before.trim_end_matches(|c| is_blank(c) && c != '\n');
    before.is_empty() || before.ends_with('\n')
}

/// Whether the text on a line gives way to tiles between `before` and `tiles`.
fn is_edge(before: &str, tiles: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let mut runs = tiles.split(is_blank).filter(|run| !run.is_empty());
    let borrows_a_word = runs.next().is_some_and(|run| run.len() < SHORT_RUN) && runs.count() == 1;
    if line.ends_with(is_punctuation) {
        // As in `<td>`, `level=` and `MAP:`. After nothing but digits it is one tile of too many.
        line.contains(|c| !is_tile(c)) || !line.contains(|c: char| c.is_ascii_digit())
    } else {
        !line.ends_with(is_tile) && !borrows_a_word && label_end(line, tiles) == 0
    }
}

/// The tiles that may also end a label or a tag.
fn is_punctuation(c: char) -> bool {
    matches!(c, ':' | ';' | '=' | '>' | '?')
}

/// How much of `run` only ends the word before it: the `>` of `<td>`.
fn label_end(before: &str, run: &str) -> usize {
    usize::from(before.ends_with(char::is_lowercase) && run.starts_with(is_punctuation))
}

/// Of the places at which a level could start, the one from which the count is nearest to 713.
fn nearest(stretch: &str) -> Option<usize> {
    let (mut best, mut count, mut reached) = (None, 0, stretch.len());
    while let Some(last) = stretch[..reached].rfind(is_tile) {
        let start = stretch[..last].trim_end_matches(is_tile).len();
        let (run, between) = (&stretch[start..=last], &stretch[last + 1..reached]);
        let strays = Tally::of(between).count;
        let is_prose = run.len() < SHORT_RUN && strays > 0 && between.chars().nth(1).is_some();
        let is_start = run.len() >= SHORT_RUN || starts_line(&stretch[..start]);
        if is_prose || strays > 3 || count > TILE_COUNT {
            break;
        }
        (count, reached) = (count + strays + run.len(), start);
        let distance = count.abs_diff(TILE_COUNT);
        if is_start && best.is_none_or(|(least, _)| distance <= least) {
            // Amid the tiles, a stray letter before punctuation is no label.
            let follows_tiles = stretch[..start].chars().nth_back(1).is_some_and(is_tile);
            let skipped = if follows_tiles { 0 } else { label_end(&stretch[..start], run) };
            best = Some((distance, start + skipped));
        }
    }
    Some(best?.1)
}
