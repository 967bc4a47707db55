//! Which of the other lines in a file belong to each of its levels.

use super::enclosure::Enclosure;
use crate::diagnostic::Span;
use crate::edit::change::Refusal;
use crate::frontend::nreality::syntax::{HEADER_END, is_given};

pub(super) struct Blocks {
    /// What moves with each level: its own lines, and its caption or its notes.
    pub(super) blocks: Vec<Span>,
    /// The same without any line that may be about more than that level. Only this is deleted.
    pub(super) certain: Vec<Span>,
    /// What parts two levels.
    pub(super) joint: &'static str,
}

impl Blocks {
    pub(super) fn of(text: &str, records: &[Span]) -> Result<Blocks, Refusal> {
        let first = records
            .first()
            .ok_or_else(|| Refusal::new("only a file of N levels holds several levels"))?;
        let has_prose = match Enclosure::around(text, first) {
            Enclosure::None => true,
            Enclosure::QuotedCell | Enclosure::BareCell(_) | Enclosure::MarkdownCell => false,
            _ => {
                return Err(Refusal::new(
                    "these levels stand in other text; download their source for the original game, and open that",
                ));
            }
        };
        let body = text[..first.start].find(HEADER_END).map_or(0, |at| at + HEADER_END.len());
        let own = own_lines(text, body, records);
        let starts = own.iter().map(|it| it.start).chain([text.len()]);
        let ends = [body].into_iter().chain(own.iter().map(|it| it.end));
        let gaps = Vec::from_iter(ends.zip(starts).map(|(end, start)| &text[end..start.max(end)]));
        let between = &gaps[1..own.len()];
        let has_paragraphs = !between.is_empty() && between.iter().all(|gap| has_blank_line(gap));

        // The lengths of the lines directly above each level and below it, the nearest first.
        let is_prose =
            |line: &&str| has_prose && is_given(line) && !line.starts_with(['`', '[', '<']);
        let lengths = |lines: &mut dyn Iterator<Item = &str>| {
            Vec::from_iter(lines.take_while(is_prose).map(|line| line.len() + 1))
        };
        let mut above = Vec::from_iter(
            gaps[..own.len()].iter().map(|gap| lengths(&mut gap.rsplit('\n').skip(1))),
        );
        let mut below =
            Vec::from_iter(gaps[1..].iter().map(|gap| lengths(&mut gap.split('\n').skip(1))));
        // Before the first level and after the last, more lines than any other has are about the file.
        let most = |others: &[Vec<usize>]| others.iter().map(Vec::len).max().unwrap_or(0);
        let last = own.len() - 1;
        let (most_above, most_below) = (most(&above[1..]), most(&below[..last]));
        above[0].truncate(most_above);
        below[last].truncate(most_below);

        // A line above only some of the levels may head several. One between two may be about either.
        let [all_above, all_below] =
            [&above, &below].map(|all| all.iter().map(Vec::len).min().unwrap_or(0));
        let unless = |other: usize, count: usize| if other == 0 { count } else { 0 };
        let (moved, deleted) = match has_paragraphs {
            true => ([usize::MAX; 2], [all_above, usize::MAX]),
            false => (
                [all_above, unless(all_above, all_below)],
                [unless(all_below, all_above), unless(all_above, all_below)],
            ),
        };
        let with = |[takes_above, takes_below]: [usize; 2]| {
            let length = |lines: &[usize], count| lines.iter().take(count).sum::<usize>();
            Vec::from_iter(own.iter().enumerate().map(|(level, own)| {
                own.start - length(&above[level], takes_above)
                    ..own.end + length(&below[level], takes_below)
            }))
        };
        let joint = if has_paragraphs { "\n\n" } else { "\n" };
        Ok(Blocks { blocks: with(moved), certain: with(deleted), joint })
    }
}

/// Whether the text from the end of one level's line to the start of another's has one.
fn has_blank_line(gap: &str) -> bool {
    gap.split_inclusive('\n').skip(1).any(|line| line.ends_with('\n') && !is_given(line))
}

/// Each record with the rest of its first and last lines, as far as no other has those.
fn own_lines(text: &str, body: usize, records: &[Span]) -> Vec<Span> {
    let mut lines: Vec<Span> = Vec::new();
    for (index, record) in records.iter().enumerate() {
        let free = lines.last().map_or(body, |last| last.end);
        let next = records.get(index + 1).map(|next| next.start);
        let line_start = text[free..record.start].rfind('\n').map(|at| free + at + 1);
        let start = line_start.unwrap_or(if free == 0 { 0 } else { record.start });
        let rest = &text[record.end..next.unwrap_or(text.len())];
        let length = rest.find('\n').unwrap_or(if next.is_some() { 0 } else { rest.len() });
        lines.push(start..record.end + length);
    }
    lines
}
