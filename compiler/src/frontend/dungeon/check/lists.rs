//! Finds where a list of items or of doors has a part too few or too many.

use std::collections::HashSet;

use mapc_spec::dungeon::{Direction, Room, Side};

use super::values::meant_number;
use crate::diagnostic::{Diagnostic, Span};
use crate::frontend::dungeon::syntax::chars::is_blank;
use crate::frontend::dungeon::syntax::{Field, Letter, Record};
use crate::frontend::dungeon::texts::Words;

/// In a list of more parts, the slip is not searched for, and is blamed on the last group.
const MOST_SEARCHED: usize = 1 << 19;

/// Trying a place for the slip means reading the whole list. This many parts are read in all.
const PARTS_TRIED: usize = 1 << 21;

/// A field of a list, without its text.
#[derive(Clone)]
struct Part {
    number: Option<i32>,
    span: Span,
    /// Whether a space or a line end comes before it, as people put between groups.
    is_spaced: bool,
}

/// The warning for the first group of a list that is uneven, and the index of its first field.
/// `count` is the number of the list's fields.
pub(super) fn uneven(words: Words, record: &Record, count: usize) -> Option<(Diagnostic, usize)> {
    let size = record.letter.roles().len();
    let part = |field: Field| Part {
        // A number with a slip in it gets its own message, and does not upset the list.
        number: field.number().or_else(|| meant_number(words, &field)),
        is_spaced: record.text[..field.span.start].ends_with(is_blank),
        span: field.span,
    };
    let skipped = if count > MOST_SEARCHED { count - count % size } else { 0 };
    let parts: Vec<Part> = record.given_fields().skip(skipped).map(part).collect();
    let ((group, meant), this, hint) = match record.letter {
        Letter::Items => ((uneven_item(&parts)?, None), words.this_item(), words.item_hint()),
        _ => (uneven_door(&parts)?, words.this_door(), words.door_hint()),
    };
    let mut message = words.part_count(this, words.parts(group.len()), size);
    if group.end < parts.len() {
        message = format!("{message} {}", words.out_of_step());
    }
    let span = parts[group.start].span.start..parts[group.end - 1].span.end;
    let guess = meant.map(|door| words.did_you_mean(door) + " ").unwrap_or_default();
    let warning = words.warning("field-count", message).label(span, "").hint(guess + &hint);
    Some((warning, skipped + group.start))
}

/// The first group that is not `size` long, if the author has put spaces between the groups.
fn uneven_by_spaces(parts: &[Part], size: usize) -> Option<Span> {
    let groups: Vec<&[Part]> = parts.chunk_by(|_, next| !next.is_spaced).collect();
    let even = groups.iter().filter(|group| group.len().is_multiple_of(size)).count();
    let first = groups.iter().position(|group| !group.len().is_multiple_of(size))?;
    let start: usize = groups[..first].iter().map(|group| group.len()).sum();
    let length = groups[first].len();
    // A list that is merely wrapped, or has a stray space, is in step again after the next piece.
    let is_cut = groups.get(first + 1).is_some_and(|next| {
        let whole = length + next.len();
        whole == size || whole.is_multiple_of(size) && whole > 2 * size
    });
    (2 * even >= groups.len() && length < 2 * size - 1 && !is_cut).then_some(start..start + length)
}

fn uneven_item(parts: &[Part]) -> Option<Span> {
    let is_word = |index: usize| parts.get(index).is_some_and(|part| part.number.is_none());
    let stray = (0..parts.len()).find(|&index| index % 3 < 2 && is_word(index));
    let left_over = parts.len() % 3;
    let Some(stray) = stray else {
        let last = (left_over > 0).then(|| parts.len() - left_over..parts.len())?;
        return uneven_by_spaces(parts, 3).or(Some(last));
    };
    let start = stray - stray % 3;
    let is_next_in_step = !is_word(start + 3) && !is_word(start + 4);
    if left_over == 0 && is_next_in_step || parts[stray].span.is_empty() {
        return (left_over > 0).then(|| start..parts.len().min(start + 4));
    }
    // The group runs from the name before it up to this name, unless it has no numbers at all.
    let after_name = (0..stray).rfind(|&index| is_word(index)).map_or(0, |name| name + 1);
    let by_names = match stray - after_name {
        4 => after_name..after_name + 2,
        numbers if numbers < 4 => after_name..stray + 1,
        _ => start..stray + 1,
    };
    uneven_by_spaces(parts, 3).filter(|group| group.start <= stray).or(Some(by_names))
}

/// The uneven group of a list of doors, and the door that it was probably meant for.
fn uneven_door(parts: &[Part]) -> Option<(Span, Option<String>)> {
    let is_valid = |group: &[Part]| matches!(door(group), Some((_, 0 | 1)));
    let left_over = parts.len() % 4;
    if let Some(group) = uneven_by_spaces(parts, 4) {
        // With the right count, it takes two slips that cancel out, and a bad group between them.
        let is_upset = left_over > 0 || !parts[group.start..].chunks(4).all(is_valid);
        return is_upset.then(|| (group.clone(), judge(parts, group).1));
    }
    let length = [None, Some(5), Some(2), Some(3)][left_over]?.min(parts.len());
    // The slip comes no later than the first group that is bad when the list is read forwards, and
    // no sooner than the last that is bad when it is read backwards.
    let last = (parts.len() - length) / 4;
    let latest = parts.chunks(4).take(last).take_while(|group| is_valid(group)).count();
    let earliest = last - parts.rchunks(4).take(last).take_while(|group| is_valid(group)).count();
    let places = (earliest.min(latest)..=latest).rev().take(1 + PARTS_TRIED / parts.len());
    let judged =
        places.map(|place| 4 * place..4 * place + length).map(|it| (judge(parts, it.clone()), it));
    let ((_, meant), group) = judged.min_by_key(|&((lonely, _), _)| lonely)?;
    Some((group, meant))
}

/// How many doors lack a way back if `group` is the slip, and the way back that it may stand for.
fn judge(parts: &[Part], group: Span) -> (usize, Option<String>) {
    let others = parts[..group.start].chunks(4).chain(parts[group.end..].chunks(4));
    let sides: Vec<Side> = others.filter_map(|group| Some(door(group)?.0)).collect();
    let listed: HashSet<&Side> = sides.iter().collect();
    let missing: Vec<Side> = sides
        .iter()
        .filter_map(|side| side.way_back())
        .filter(|back| !listed.contains(back))
        .collect();
    let given: Vec<i32> = parts[group].iter().filter_map(|part| part.number).collect();
    let meant = missing.iter().flat_map(|&side| [(side, 0), (side, 1)]).find(|&(side, lock)| {
        let whole = [side.room.x, side.room.y, side.direction as i32, lock];
        given.len() > 2 && (is_within(&given, &whole) || is_within(&whole, &given))
    });
    let lonely = missing.len() - usize::from(meant.is_some());
    (lonely, meant.map(|(side, lock)| format!("{side},{lock}")))
}

/// Whether leaving some numbers out of `long` gives `short`.
fn is_within(short: &[i32], long: &[i32]) -> bool {
    let mut rest = long.iter();
    short.iter().all(|wanted| rest.any(|number| number == wanted))
}

/// The side and the lock of a group of four numbers.
fn door(group: &[Part]) -> Option<(Side, i32)> {
    let [x, y, direction, lock] = group else { return None };
    let &direction = Direction::ALL.get(usize::try_from(direction.number?).ok()?)?;
    Some((Room { x: x.number?, y: y.number? }.side(direction), lock.number?))
}
