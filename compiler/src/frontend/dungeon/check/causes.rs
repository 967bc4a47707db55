//! Slips that upset a whole record. Each gets one message, in place of all that follows from it.

use mapc_spec::dungeon::is_dash;

use super::near::likely_end;
use super::values::lookalike;
use crate::diagnostic::{Diagnostic, Span, TextEdit, excerpt};
use crate::frontend::dungeon::syntax::chars::{
    BRACKETS, closer_of, digit, is_blank, is_closer, is_comma,
};
use crate::frontend::dungeon::syntax::{Field, Form, Letter, Record, number, starts_record};
use crate::frontend::dungeon::texts::Words;

/// A longer record is left to the plain messages, so that its fields are never held all at once.
const LONGEST: usize = 1 << 20;

/// What gets typed in place of a comma.
fn is_slip_for_comma(c: char) -> bool {
    is_blank(c) || matches!(c, '.' | ';' | ':' | '/')
}

fn is_number(field: &Field) -> bool {
    field.number().is_some()
}

/// The slip among its fields that explains what is wrong with a record, if there is one.
pub(super) fn among_fields(words: Words, record: &Record) -> Option<Diagnostic> {
    let fields = (record.body.len() <= LONGEST).then(|| Vec::from_iter(record.given_fields()))?;
    match record.letter {
        Letter::Backpack => wrong_letter(words, record, &fields),
        _ => brackets_inside(words, record, &fields)
            .or_else(|| missing_commas(words, record, &fields))
            .or_else(|| names_first(words, record, &fields)),
    }
}

/// A record with no closing bracket, whose text can go on up to `limit` at most.
pub(super) fn unclosed(words: Words, record: &Record, limit: usize) -> Diagnostic {
    let text = &record.text[..limit];
    let end = likely_end(text, record.body.start);
    let body = &text[record.body.start..end];
    // The wrong bracket may stand where the right one belongs.
    let is_unpaired = |pair: [char; 2]| body.ends_with(pair[1]) && !body.contains(pair[0]);
    let is_wrong = [['(', ')'], ['{', '}'], ['[', ']']].into_iter().any(is_unpaired)
        || body.ends_with(|c| c == '<' || is_closer(c) && c != ']');
    let start = if is_wrong { text.floor_char_boundary(end - 1) } else { end };
    let warning = words
        .warning("unclosed", words.unclosed(words.this(record.letter)))
        .label(record.head(), words.unclosed_label())
        .hint(words.unclosed_hint(record.closer));
    words.replace(warning, start..end, &record.closer.to_string())
}

/// A record whose own closing bracket is missing, so that it ends with the next record's.
pub(super) fn swallowed(words: Words, record: &Record) -> Option<Diagnostic> {
    let (text, code) = (&record.text[..record.span.end], record.code());
    let starts = code.match_indices(|c| closer_of(c) == Some(record.closer));
    let inner =
        starts.map(|(at, _)| record.body.start + at).find(|&at| starts_record(&text[at..]))?;
    Some(unclosed(words, record, inner))
}

/// A record with more of its parts, or of its text, after its closing bracket and before `limit`.
/// Also gives where those end.
pub(super) fn closed_early(
    words: Words,
    record: &Record,
    limit: usize,
) -> Option<(Diagnostic, usize)> {
    let (text, this, closer) = (&record.text[..limit], words.this(record.letter), record.closer);
    let start = text.len() - text[record.span.end..].trim_start_matches(is_blank).len();
    let is_same_line = !text[record.span.end..start].contains('\n');
    let end = likely_end(text, start);
    let stray = text[start..end].split('#').next()?.trim_end_matches(is_blank);
    let (end, parts) = (start + stray.len(), stray.strip_suffix(closer).unwrap_or(stray));
    let is_closed = parts.len() < stray.len() && !parts.ends_with(['-', '=']);
    if record.form == Form::Bare || parts.contains(|c| c == closer || closer_of(c).is_some()) {
        return None;
    }

    let list = parts.trim_start_matches(|c| is_comma(c) || is_blank(c));
    let has_comma = parts.starts_with(is_comma);
    let starts_with_number = list.trim_start_matches(is_dash).starts_with(|c| digit(c).is_some());
    let goes_on = match record.letter {
        _ if has_comma && starts_with_number && is_same_line => true,
        Letter::Backpack => is_same_line && (has_comma || is_closed) && !list.is_empty(),
        Letter::Items | Letter::Doors => {
            let mut fields = Record {
                body: start + parts.len() - list.len()..start + parts.len(),
                ..record.clone()
            }
            .fields();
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
        let edits = [(opener, left.to_string()), (end - closer.len_utf8()..end, right.to_string())];
        words
            .warning("field-count", words.closed_in_text(this, closer))
            .label(bracket_span, "")
            .hint(words.closed_in_text_hint(left, right))
            .fix(words.change_to(format!("{left}…{right}")), edits)
    } else {
        return None;
    };
    Some((cause, end))
}

/// A backpack that is meant for the start, `<I,1,0>`, or for items in rooms, `<i,0,1,lamp>`.
fn wrong_letter(words: Words, record: &Record, fields: &[Field]) -> Option<Diagnostic> {
    let text = record.text;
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
    let code = if record.form == Form::Long { "long-name" } else { "wrong-letter" };
    let hint = words.show(&(head.clone() + &text[record.body.start..record.span.end]));
    let warning = words.warning(code, message).label(record.head(), "").hint(hint);
    Some(words.replace(warning, record.head(), &head))
}

/// Numbers written as in a maths lesson: `(1,0)`.
fn brackets_inside(words: Words, record: &Record, fields: &[Field]) -> Option<Diagnostic> {
    let is_bracket = |c| matches!(c, '(' | ')' | '{' | '}' | '[' | ']');
    let text = record.text;
    let count = if record.letter.is_list() { fields.len() } else { record.letter.numbers() };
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
    let mended = mended(text, record.span.clone(), &edits)?;
    let error = words.error("bad-number", words.brackets_inside()).label(first, "");
    let error = error.hint(words.show(&mended));
    Some(error.fix(words.change_to(excerpt(&mended)), edits))
}

/// A space, a line end or another sign in place of some commas: `0 1`, `torch 3,0,key`.
fn missing_commas(words: Words, record: &Record, fields: &[Field]) -> Option<Diagnostic> {
    let Record { text, letter, .. } = *record;
    // Each gap that wants a comma, with its field.
    let mut gaps: Vec<(Span, &Field)> = Vec::new();
    let mut place = 0;
    for (index, field) in fields.iter().enumerate() {
        let mut rest = field.span.clone();
        loop {
            let wants_number = letter.role(place).is_number();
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
    let mended = mended(text, first.span.clone(), &edits[..own])?;
    let error = words.error("bad-number", words.comma_missing(excerpt(&first.text)));
    let error = error.label(first.span.clone(), "").hint(words.show(&mended));
    Some(error.fix(words.add_commas(), edits))
}

/// Items with the name in front of the room: `torch,1,0`.
fn names_first(words: Words, record: &Record, fields: &[Field]) -> Option<Diagnostic> {
    let text = record.text;
    let (groups, []) = fields.as_chunks::<3>() else { return None };
    let mut edits = Vec::new();
    for [first, second, third] in groups.iter().filter(|_| record.letter == Letter::Items) {
        match [first, second, third].map(is_number) {
            [true, true, _] => {}
            [false, true, true] if lookalike(&first.text).is_none() && !first.text.is_empty() => {
                let parts = [second, third, first].map(|field| &text[field.span.clone()]);
                edits.push((first.span.start..third.span.end, parts.join(","), first));
            }
            _ => return None,
        }
    }
    let (span, mended, name) = edits.first()?.clone();
    let error = words.error("bad-number", words.name_first(excerpt(&name.text)));
    let error = error.label(span, "").hint(words.show(&mended));
    let edits = edits.into_iter().map(|(span, mended, _)| (span, mended));
    Some(error.fix(words.change_to(excerpt(&mended)), edits))
}

/// A stretch of the source after some edits within it.
fn mended(text: &str, span: Span, edits: &[(Span, String)]) -> Option<String> {
    let shift =
        |(at, new): &(Span, String)| TextEdit::new(at.start - span.start..at.end - span.start, new);
    let edits: Vec<TextEdit> = edits.iter().map(shift).collect();
    TextEdit::apply(&edits, &text[span])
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
