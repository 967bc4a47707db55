//! The text between levels: prose, or what is left of a level that cannot be read.

use super::super::grammar::object_list_start;
use super::super::record::{Content, Part};
use super::super::text::{Text, is_blank};
use super::end::QUOTES;

/// Where in its file a stretch between levels is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) is_first: bool,
    pub(super) is_last: bool,
    /// Whether the file is one that N might load, in which every `$` starts a record.
    pub(super) has_records: bool,
}

/// The parts of `text`, which has no level in it.
pub(super) fn parts(text: Text, place: Place) -> impl Iterator<Item = Part> {
    let lead = text.until('$');
    let is_broken = match place.is_first && place.is_last && lead == text {
        true => has_object(&lead) || has_many_digits(&lead),
        false => place.is_first && (place.has_records || place.is_last) && has_object(&lead),
    };
    // The `$` of the current record, which stays behind while the pieces of a name are joined.
    let mut dollar = lead.end();
    let rest = text.split('$').skip(1).filter_map(move |piece| {
        let prose = if place.has_records { Content::StrayDollar } else { Content::Prose };
        let is_over = piece.contains('\n') || piece.end() == text.end();
        let content = faulty_record(&piece).or(is_over.then_some(prose))?;
        let start = std::mem::replace(&mut dollar, piece.end());
        Some(Part { text: text.at(start..dollar), content })
    });
    let content = if is_broken { Content::Broken } else { Content::Prose };
    [Part { text: lead, content }].into_iter().chain(rest)
}

/// Where the record starts whose last `$` is at `dollar`. A name may have others, as `Ca$h` does.
pub(super) fn head_start(text: &str, mut dollar: usize) -> usize {
    while let Some((before, piece)) = text[..dollar].rsplit_once('$') {
        let is_price = piece.starts_with(|c: char| c.is_ascii_digit()) && piece.ends_with(' ');
        let opens_record =
            piece.ends_with(QUOTES) || piece.ends_with(['>', ']', ';', ',', '=', '\t']);
        let is_apart = piece.contains('\n') || is_price || opens_record;
        if is_apart || faulty_record(piece).is_some() {
            break;
        }
        dollar = before.len();
    }
    dollar
}

/// What a record is whose last `$` has `piece` after it, if that is meant as a level.
fn faulty_record(piece: &str) -> Option<Content<'static>> {
    if piece.split('#').nth(1).is_some_and(is_other_game) {
        return Some(Content::OtherGame);
    }
    let has_head = piece.split('\n').next().is_some_and(|line| line.contains('#'));
    let is_broken = (has_head && (has_many_digits(piece) || has_object(piece)))
        || object_list_start(Text::new(piece)).is_some();
    is_broken.then_some(Content::Broken)
}

fn is_other_game(field: &str) -> bool {
    let field = field.trim_matches(is_blank);
    field.len() >= 1000 && field.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(super) fn has_run(text: &str, length: usize, fits: impl Fn(char) -> bool) -> bool {
    text.split(|c| !fits(c)).any(|run| run.len() >= length)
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
