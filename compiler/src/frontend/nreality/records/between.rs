//! The text between levels: prose, or what is left of a level that cannot be read.

use super::super::grammar::{object_list_start, trim};
use super::end::QUOTES;
use super::{Found, has_run, offset};

/// Where in its file a stretch between levels is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) is_first: bool,
    pub(super) is_last: bool,
    /// Whether the file is one that N might load, in which every `$` starts a record.
    pub(super) has_records: bool,
}

/// Shows `visit` the parts of `text`, which has no level in it.
pub(super) fn visit<'a>(
    text: &'a str,
    place: Place,
    visit: &mut impl FnMut(Found<'a>) -> Option<()>,
) -> Option<()> {
    let lead = text.split('$').next().unwrap_or_default();
    let is_whole_file = place.is_first && place.is_last && lead.len() == text.len();
    let is_broken = match is_whole_file {
        true => has_object(lead) || has_many_digits(lead),
        false => place.is_first && (place.has_records || place.is_last) && has_object(lead),
    };
    let mut prose_start = 0;
    if is_broken {
        visit(Found::Broken { name: "", text: trim(lead) })?;
        prose_start = lead.len();
    }
    // The `$` of the current record, which stays behind while the pieces of a name are joined.
    let mut dollar = lead.len();
    for piece in text.split('$').skip(1) {
        let end = offset(text, piece) + piece.len();
        if let Some(found) = faulty_record(&text[dollar..end], piece) {
            visit(Found::Prose(&text[prose_start..dollar]))?;
            visit(found)?;
            prose_start = end;
        } else if !piece.contains('\n') && end < text.len() {
            continue;
        } else if place.has_records {
            visit(Found::StrayDollar(&text[dollar..=dollar]))?;
        }
        dollar = end;
    }
    visit(Found::Prose(&text[prose_start..]))
}

/// Where the record starts whose last `$` is at `dollar`. A name may have others, as `Ca$h` does.
pub(super) fn head_start(text: &str, mut dollar: usize) -> usize {
    while let Some((before, piece)) = text[..dollar].rsplit_once('$') {
        let is_price = piece.starts_with(|c: char| c.is_ascii_digit()) && piece.ends_with(' ');
        let opens_record =
            piece.ends_with(QUOTES) || piece.ends_with(['>', ']', ';', ',', '=', '\t']);
        let is_apart = piece.contains('\n') || is_price || opens_record;
        if is_apart || faulty_record(&text[before.len()..dollar], piece).is_some() {
            break;
        }
        dollar = before.len();
    }
    dollar
}

/// What `whole` is, if its last `piece` after a `$` is meant as a level.
fn faulty_record<'a>(whole: &'a str, piece: &str) -> Option<Found<'a>> {
    let name = || whole[1..].split_once('#').map_or("", |(name, _)| trim(name));
    let has_head = piece.split('\n').next().is_some_and(|line| line.contains('#'));
    if piece.split('#').nth(1).is_some_and(is_other_game) {
        Some(Found::OtherGame { name: name(), text: trim(whole) })
    } else if (has_head && (has_many_digits(piece) || has_object(piece)))
        || object_list_start(piece).is_some()
    {
        Some(Found::Broken { name: name(), text: trim(whole) })
    } else {
        None
    }
}

fn is_other_game(field: &str) -> bool {
    let field = trim(field);
    field.len() >= 1000 && field.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn has_many_digits(text: &str) -> bool {
    has_run(text, 20, |c| c.is_ascii_digit())
}

/// Whether `text` has a digit, `^`, a number and a comma.
fn has_object(text: &str) -> bool {
    text.match_indices('^').any(|(at, _)| {
        let after = &text[at + 1..];
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        text[..at].ends_with(|c: char| c.is_ascii_digit())
            && rest.len() < after.len()
            && rest.starts_with(',')
    })
}
