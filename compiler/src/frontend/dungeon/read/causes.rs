//! Slips that upset a whole record. Each gets one message, in place of all that follows from it.

use mapc_spec::dungeon::is_dash;

use super::Reader;
use crate::Diagnostic;
use crate::diagnostic::{Span, TextEdit, excerpt};
use crate::frontend::dungeon::fields::{Field, Fields};
use crate::frontend::dungeon::grammar::{BRACKETS, Letter, digit, is_blank, is_comma, number};
use crate::frontend::dungeon::scan::{Record, bracket, likely_end, record_at};

/// A longer record is left to the plain messages, so that its fields are never held all at once.
const LONGEST: usize = 1 << 20;

/// What gets typed in place of a comma.
fn is_slip_for_comma(c: char) -> bool {
    is_blank(c) || matches!(c, '.' | ';' | ':' | '/')
}

fn is_number(field: &Field) -> bool {
    number(&field.text).is_some()
}

impl Reader<'_> {
    /// The one slip that explains what is wrong with a record, if there is one. `body` has spaces
    /// in place of its comments, and `next` is where the next record starts.
    pub(super) fn cause(&mut self, record: &Record, body: &str, next: usize) -> Option<Diagnostic> {
        if let Some(cause) =
            self.swallowed(record, body).or_else(|| self.closed_early(record, next))
        {
            return Some(cause);
        }
        let fields = Fields::new(body, record.body.start).without_spare_commas();
        if body.len() > LONGEST
            || record.letter != Letter::Backpack && has_its_numbers(record.letter, body)
        {
            return None;
        }
        let fields: Vec<Field> = fields.collect();
        match record.letter {
            Letter::Backpack => self.wrong_letter(record, &fields),
            letter => (self.brackets_inside(record, &fields))
                .or_else(|| self.missing_commas(letter, &fields))
                .or_else(|| self.names_first(letter, &fields)),
        }
    }

    /// A record whose own closing bracket is missing, so that it ends with the next record's.
    fn swallowed(&self, record: &Record, body: &str) -> Option<Diagnostic> {
        let text = &self.source.text()[..record.span.end];
        let closes_alike = |c| bracket(c).is_some_and(|kind| BRACKETS[kind].1 == record.closer);
        let mut starts = body.match_indices(closes_alike).map(|(at, _)| record.body.start + at);
        let inner = starts.find(|&start| record_at(&text[start..]).is_some())?;
        Some(self.slips.unclosed(record, inner))
    }

    /// A record with more of its parts, or of its text, after its closing bracket.
    fn closed_early(&mut self, record: &Record, next: usize) -> Option<Diagnostic> {
        let (words, this, closer) = (self.words, self.words.this(record.letter), record.closer);
        let text = &self.source.text()[..next.max(record.span.end)];
        let start = text.len() - text[record.span.end..].trim_start_matches(is_blank).len();
        let is_same_line = !text[record.span.end..start].contains('\n');
        let end = likely_end(text, start);
        let stray = text[start..end].split('#').next()?.trim_end_matches(is_blank);
        let (end, parts) = (start + stray.len(), stray.strip_suffix(closer).unwrap_or(stray));
        let is_closed = parts.len() < stray.len() && !parts.ends_with(['-', '=']);
        if record.is_bare || parts.contains(|c| c == closer || bracket(c).is_some()) {
            return None;
        }

        let list = parts.trim_start_matches(|c| is_comma(c) || is_blank(c));
        let mut fields = Fields::new(list, 0);
        let has_comma = parts.starts_with(is_comma);
        let starts_with_number =
            list.trim_start_matches(is_dash).starts_with(|c| digit(c).is_some());
        let goes_on = match record.letter {
            _ if has_comma && starts_with_number && is_same_line => true,
            Letter::Backpack => is_same_line && (has_comma || is_closed) && !list.is_empty(),
            Letter::Items | Letter::Doors => {
                fields.by_ref().take(2).filter(is_number).count() == 2 && fields.next().is_some()
            }
            _ => false,
        };
        let bracket_span = record.body.end..record.span.end;
        let cause = if goes_on {
            let body = text[record.body.clone()].trim_end_matches(is_blank);
            let comma = if has_comma || body.ends_with(is_comma) { "" } else { "," };
            let moved = [(bracket_span, comma.to_owned())].into_iter();
            let moved = moved.chain((!is_closed).then(|| (end..end, closer.to_string())));
            words
                .warning("outside-record", words.outside(this))
                .label(start..text.ceil_char_boundary(end.min(start + 20)), words.outside_label())
                .hint(words.outside_hint(closer))
                .fix(words.outside_hint(closer).trim_end_matches('.'), moved)
        } else if is_same_line
            && is_closed
            && !record.letter.is_state()
            && parts.contains(char::is_alphanumeric)
        {
            let whole = &text[record.span.start..end];
            let &(left, right) = BRACKETS.iter().find(|(_, right)| !whole.contains(*right))?;
            let opener = record.span.start..text.ceil_char_boundary(record.span.start + 1);
            let edits =
                [(opener, left.to_string()), (end - closer.len_utf8()..end, right.to_string())];
            words
                .warning("field-count", words.closed_in_text(this, closer))
                .label(bracket_span, "")
                .hint(words.closed_in_text_hint(left, right))
                .fix(words.change_to(format!("{left}…{right}")), edits)
        } else {
            return None;
        };
        self.free_text = end;
        Some(cause)
    }

    /// A backpack that is meant for the start, `<I,1,0>`, or for items in rooms, `<i,0,1,lamp>`.
    fn wrong_letter(&self, record: &Record, fields: &[Field]) -> Option<Diagnostic> {
        let (words, text) = (self.words, self.source.text());
        let is_item = |group: &[Field]| group.len() == 3 && group[..2].iter().all(is_number);
        let is_room = matches!(fields.len(), 2 | 3) && fields.iter().all(is_number);
        let (letter, message) = match fields {
            _ if is_room && text[record.head()].contains('I') => ("l", words.capital_i()),
            _ if fields.chunks(3).all(is_item) && !fields.iter().all(is_number) => {
                ("u", words.rooms_in_backpack())
            }
            _ => return None,
        };
        let opener = &text[record.span.start..text.ceil_char_boundary(record.span.start + 1)];
        let head = format!("{opener}{letter},");
        let code = if record.has_long_name { "long-name" } else { "wrong-letter" };
        let hint = self.slips.write_it(&(head.clone() + &text[record.body.start..record.span.end]));
        let warning = words.warning(code, message).label(record.head(), "").hint(hint);
        Some(words.replace(warning, record.head(), &head))
    }

    /// Numbers written as in a maths lesson: `(1,0)`.
    fn brackets_inside(&self, record: &Record, fields: &[Field]) -> Option<Diagnostic> {
        let is_bracket = |c| matches!(c, '(' | ')' | '{' | '}' | '[' | ']');
        let (words, text) = (self.words, self.source.text());
        let is_list = matches!(record.letter, Letter::Items | Letter::Doors);
        let count = if is_list { fields.len() } else { record.letter.numbers() };
        let (mut edits, mut is_open) = (Vec::new(), false);
        for Field { span, .. } in fields.iter().take(count) {
            let raw = &text[span.clone()];
            let bare = raw.trim_matches(is_bracket);
            // A name keeps its brackets, unless one of them closes a whole group: `(0,1,lamp)`.
            let closes_group = is_open && raw.matches(is_bracket).count() == 1;
            if bare.len() < raw.len() && (number(bare.trim()).is_some() || closes_group) {
                edits.push((span.clone(), bare.to_owned()));
                is_open = !raw.ends_with(is_bracket);
            }
        }
        let first = edits.first()?.0.clone();
        let mended = self.mended(record.span.clone(), &edits)?;
        let error = words.error("bad-number", words.brackets_inside()).label(first, "");
        let error = error.hint(self.slips.write_it(&mended));
        Some(error.fix(words.change_to(excerpt(&mended)), edits))
    }

    /// A space, a line end or another sign in place of some commas: `0 1`, `torch 3,0,key`.
    fn missing_commas(&self, letter: Letter, fields: &[Field]) -> Option<Diagnostic> {
        let (words, text) = (self.words, self.source.text());
        let size = match letter {
            Letter::Items => 3,
            Letter::Doors => 4,
            _ => usize::MAX,
        };
        // Each gap that wants a comma, with its field.
        let mut gaps: Vec<(Span, &Field)> = Vec::new();
        let mut place = 0;
        for (index, field) in fields.iter().enumerate() {
            let mut rest = field.span.clone();
            loop {
                let wants_number = place % size < letter.numbers();
                let gap = match wants_number {
                    true if is_number(field) || number(&text[rest.clone()]).is_some() => None,
                    true => Some(gap_after_number(text, rest.clone())?),
                    false if letter == Letter::Items => {
                        gap_after_name(text, rest.clone(), &fields[index + 1..])
                    }
                    false => None,
                };
                place += 1;
                let Some(gap) = gap else { break };
                rest.start = gap.end;
                gaps.push((gap, field));
            }
        }
        let (_, first) = gaps.first()?;
        let comma = |gap: &Span| match text[gap.clone()].trim_start_matches(|c| !is_blank(c)) {
            blanks if blanks.contains('\n') || letter == Letter::Items => format!(",{blanks}"),
            _ => ",".to_owned(),
        };
        let edits: Vec<_> = gaps.iter().map(|(gap, _)| (gap.clone(), comma(gap))).collect();
        let own = edits.partition_point(|(gap, _)| gap.start < first.span.end);
        let mended = self.mended(first.span.clone(), &edits[..own])?;
        let error = words.error("bad-number", words.comma_missing(excerpt(&first.text)));
        let error = error.label(first.span.clone(), "").hint(self.slips.write_it(&mended));
        Some(error.fix(words.add_commas(), edits))
    }

    /// Items with the name in front of the room: `torch,1,0`.
    fn names_first(&self, letter: Letter, fields: &[Field]) -> Option<Diagnostic> {
        let (words, text) = (self.words, self.source.text());
        let (groups, []) = fields.as_chunks::<3>() else { return None };
        let mut edits = Vec::new();
        for [first, second, third] in groups.iter().filter(|_| letter == Letter::Items) {
            match [first, second, third].map(is_number) {
                [true, true, _] => {}
                [false, true, true]
                    if !self.is_misspelt_number(first) && !first.text.is_empty() =>
                {
                    let parts = [second, third, first].map(|field| &text[field.span.clone()]);
                    edits.push((first.span.start..third.span.end, parts.join(","), first));
                }
                _ => return None,
            }
        }
        let (span, mended, name) = edits.first()?.clone();
        let error = words.error("bad-number", words.name_first(excerpt(&name.text)));
        let error = error.label(span, "").hint(self.slips.write_it(&mended));
        let edits = edits.into_iter().map(|(span, mended, _)| (span, mended));
        Some(error.fix(words.change_to(excerpt(&mended)), edits))
    }

    /// A stretch of the source after some edits within it.
    fn mended(&self, span: Span, edits: &[(Span, String)]) -> Option<String> {
        let shift = |(at, text): &(Span, String)| {
            TextEdit::new(at.start - span.start..at.end - span.start, text)
        };
        let edits: Vec<TextEdit> = edits.iter().map(shift).collect();
        TextEdit::apply(&edits, &self.source.text()[span])
    }
}

/// Whether plain numbers stand wherever a record needs them. This is so for nearly every record,
/// and is much quicker to tell than cutting it into fields.
fn has_its_numbers(letter: Letter, body: &str) -> bool {
    let is_list = matches!(letter, Letter::Items | Letter::Doors);
    let parts =
        body.split(',').enumerate().take(if is_list { usize::MAX } else { letter.numbers() });
    let mut numbers = parts.filter(|(index, _)| letter != Letter::Items || index % 3 < 2);
    numbers.all(|(_, part)| part.trim().parse::<i32>().is_ok())
}

/// What stands for a comma after the number that a field starts with, if more follows it.
fn gap_after_number(text: &str, field: Span) -> Option<Span> {
    let raw = &text[field.clone()];
    let length = raw.find(is_slip_for_comma)?;
    let rest = raw[length..].trim_start_matches(is_slip_for_comma);
    number(&raw[..length]).filter(|_| !rest.is_empty())?;
    Some(field.start + length..field.end - rest.len())
}

/// What stands for a comma between an item's name and the next item's first number. A name may end
/// in a number of its own, so it takes a list that is out of step afterwards to tell.
fn gap_after_name(text: &str, field: Span, later: &[Field]) -> Option<Span> {
    let raw = &text[field.clone()];
    let (name, last) = raw.rsplit_once(is_slip_for_comma)?;
    let name = name.trim_end_matches(is_slip_for_comma);
    let is_out_of_step = match later {
        [y, next] => is_number(y) && !next.text.is_empty(),
        [y, next, ..] => is_number(y) && (!is_number(next) || later.len() % 3 == 2),
        _ => false,
    };
    let gap = field.start + name.len()..field.end - last.len();
    (number(last).is_some() && !name.is_empty() && is_out_of_step).then_some(gap)
}
