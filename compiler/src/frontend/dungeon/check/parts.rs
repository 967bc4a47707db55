//! What can be wrong with the parts of a record: too few, too many, or a word that is not known.

use mapc_spec::dungeon::{Language, Message, Piece, closest, pieces};

use super::{lists, values};
use crate::diagnostic::{Diagnostic, Severity, excerpt};
use crate::frontend::dungeon::syntax::chars::is_quote;
use crate::frontend::dungeon::syntax::{Entry, Field, Letter, Record, Role};
use crate::frontend::dungeon::texts::Words;

const RIDDLE_PARTS: usize = 7;

/// A riddle with more parts than this is not searched for the sentence that has commas in it.
const MOST_RIDDLE_PARTS: usize = 64;

/// What people write in place of each code of [`Language::ALL`].
const LANGUAGE_NAMES: [&[&str]; 6] = [
    &["english"],
    &["spanish", "español", "castellano"],
    &["french", "français"],
    &["portuguese", "português"],
    &["arabic", "العربية", "عربي"],
    &["hindi", "हिन्दी", "हिंदी"],
];

/// Reports the slips in a list. Where a part is missing or spare, every later group is out of step:
/// only that slip is reported, and the answer is `false`.
pub(super) fn check_list(
    words: Words,
    record: &Record,
    report: &mut dyn FnMut(Diagnostic),
) -> bool {
    let (letter, size) = (record.letter, record.letter.roles().len());
    // Nearly every list is sound, which is much quicker to tell than where it slips.
    let (mut count, mut is_sound) = (0_usize, true);
    for field in record.given_fields() {
        (count, is_sound) = (count + 1, is_sound && values::check(words, letter, &field).is_none());
    }
    if is_sound && count.is_multiple_of(size) {
        return true;
    }
    let (whole, uneven) =
        (count - count % size, (size > 1).then(|| lists::uneven(words, record, count)).flatten());
    let in_step = uneven.as_ref().map_or(whole, |(_, index)| index - index % size);
    let (mut fields, check) =
        (record.given_fields(), |it: Field| values::check(words, letter, &it));
    fields.by_ref().take(in_step).filter_map(check).for_each(&mut *report);
    let Some((mut slip, _)) = uneven else { return true };
    // The original game reads on as long as it finds numbers where they belong.
    let is_error = |slip: Diagnostic| slip.severity == Severity::Error;
    if fields.by_ref().take(whole - in_step).filter_map(check).any(is_error)
        || fields.any(|field| field.role.is_number() && field.number().is_none())
    {
        slip.severity = Severity::Error;
    }
    report(slip);
    false
}

/// Reports the slips in a record that is no list.
pub(super) fn check_entry(
    words: Words,
    record: &Record,
    entry: &Entry,
    report: impl FnMut(Diagnostic),
) {
    let (letter, count, given) = (entry.letter, entry.fields.len(), record.given_fields().count());
    let wrong_count = |severity, message, hint: String| {
        let error =
            words.error("field-count", message).label(record.head(), words.in_this_record());
        Diagnostic { severity, ..error.hint(hint) }
    };
    let too_few = |message, hint| Some(wrong_count(Severity::Error, message, hint));
    let too_many = |message, hint| wrong_count(Severity::Warning, message, hint);
    let needs = |count, needed| words.part_count(words.this(letter), words.parts(count), needed);
    let is_word = |it: &Field| values::lookalike(&it.text).is_none();
    // The slip of the record as a whole, and how many fields are still worth a look.
    let (slip, checked) = match letter {
        Letter::Location if given < 2 => {
            (too_few(needs(given, words.either(2, 3)), words.start_hint()), 0)
        }
        Letter::Location if given > 3 => {
            (Some(too_many(needs(given, words.either(2, 3)), words.start_hint())), count)
        }
        Letter::Location => (None, given),
        Letter::Riddle if count < RIDDLE_PARTS => {
            let has_numbers = entry.fields.iter().take(3).all(|field| field.number().is_some());
            let hint = if has_numbers { words.riddle_hint() } else { words.riddle_number_hint() };
            (too_few(needs(count, RIDDLE_PARTS.to_string()), hint), 0)
        }
        Letter::Riddle if given > RIDDLE_PARTS => {
            let warning =
                too_many(needs(given, RIDDLE_PARTS.to_string()), words.riddle_comma_hint());
            (Some(explain_long_riddle(words, record, warning)), count)
        }
        Letter::Goal if count < 3 => {
            (too_few(needs(count, words.either(3, 4)), words.goal_hint()), 0)
        }
        // With its room left out, the item and the text both stand where numbers belong.
        Letter::Goal if entry.fields[..2].iter().all(is_word) => {
            let error = words.error("bad-number", words.name_first(excerpt(entry.get(Role::X))));
            (Some(error.label(entry.span_of(Role::X), "").hint(words.goal_hint())), 0)
        }
        Letter::Description if entry.room().is_none() || entry.says_nothing() => (
            Some(too_many(words.bad_description(), words.write_it(words.description_example()))),
            0,
        ),
        Letter::Message if entry.get(Role::Text).is_empty() => {
            (too_few(words.short_message(), words.short_message_hint()), 0)
        }
        Letter::Message if entry.picks_language() => (check_language(words, entry), 0),
        Letter::Message => (check_message(words, entry), 0),
        Letter::Words if given < 2 => (too_few(words.short_words(), words.short_words_hint()), 0),
        Letter::Words if entry.verb().is_none() => {
            let message = words.unknown_command(excerpt(entry.get(Role::Verb)));
            let warning =
                words.warning("unknown-command", message).hint(words.unknown_command_hint());
            (Some(warning.label(entry.span_of(Role::Verb), "")), 0)
        }
        _ => (None, count),
    };
    let values = entry.fields[..checked].iter().filter_map(|it| values::check(words, letter, it));
    slip.into_iter().chain(values).for_each(report);
}

/// Adds a fix to the warning for a riddle of too many parts, if the spare ones can be told.
fn explain_long_riddle(words: Words, record: &Record, warning: Diagnostic) -> Diagnostic {
    let (text, fields) =
        (record.text, Vec::from_iter(record.given_fields().take(MOST_RIDDLE_PARTS + 1)));
    // A comma within a sentence has a space after it, and mostly a small letter.
    let goes_on = |field: &Field| {
        text[..field.span.start].ends_with(' ') && !field.text.starts_with(char::is_uppercase)
    };
    let texts: Vec<&[Field]> = fields[4..].chunk_by(|_, next| goes_on(next)).collect();
    if texts.len() == 3 && fields.len() <= MOST_RIDDLE_PARTS {
        let cut = texts.iter().filter(|parts| parts.len() > 1);
        let spans = cut.map(|parts| parts[0].span.start..parts[parts.len() - 1].span.end);
        let edits: Vec<_> =
            spans.map(|span| (span.clone(), format!("\"{}\"", &text[span]))).collect();
        if let [(span, quoted), ..] = &edits[..]
            && edits.iter().all(|(span, _)| !text[span.clone()].contains(is_quote))
        {
            return warning.label(span.clone(), "").fix(words.change_to(excerpt(quoted)), edits);
        }
    }
    let (lock, key) = (&fields[3], &fields[4].span);
    if fields.len() == RIDDLE_PARTS + 1 && matches!(&*lock.text, "0" | "1") {
        let warning = warning.hint(words.riddle_lock_hint()).label(lock.span.clone(), "");
        return words.replace(warning, lock.span.start..key.end, &text[key.clone()]);
    }
    warning
}

fn check_message(words: Words, entry: &Entry) -> Option<Diagnostic> {
    let (name, text) = (entry.field(Role::MessageName)?, entry.field(Role::Text)?);
    let Some(message) = entry.message() else {
        let names = Message::ALL.iter().map(|message| message.name()).chain(["language"]);
        let is_code = text.text.len() <= "pt-BR".len() && entry.language().is_some();
        let meant =
            if is_code { Some("language") } else { closest(&entry.keyword(name.role), names) };
        let warning = words.warning("unknown-message", words.unknown_message(excerpt(&name.text)));
        let warning = warning.hints(words.unknown_message_hint(), words.complete_message());
        return Some(suggest(words, warning, name, meant));
    };
    let known = message.blanks();
    let unknown = pieces(&text.text).find_map(|piece| match piece {
        Piece::Blank(name) if !known.contains(&name) => Some(name),
        _ => None,
    })?;
    let hint = match known {
        [] => words.no_blanks(),
        _ => words.did_you_mean(format!("{{{}}}", known.join("}, {"))),
    };
    let cause = words.unknown_blank(format!("{{{}}}", excerpt(unknown)), message.name());
    Some(words.warning("unknown-message", cause).label(text.span.clone(), "").hint(hint))
}

fn check_language(words: Words, entry: &Entry) -> Option<Diagnostic> {
    let code = entry.field(Role::Text).filter(|_| entry.language().is_none())?;
    let codes: Vec<_> = Language::ALL.iter().map(|language| language.code()).collect();
    let is_named = |names: &&[&str]| closest(&code.text, names.iter().copied()).is_some();
    let meant = LANGUAGE_NAMES.iter().position(is_named).map(|index| codes[index]);
    let warning = words.warning("unknown-language", words.unknown_language(excerpt(&code.text)));
    let choose = words.choose_language(codes.join(", "));
    let warning = warning.hints(format!("{choose} {}", words.translate_it()), choose);
    Some(suggest(words, warning, code, meant))
}

/// Points at a word that is not known. What it may be a slip for takes the place of the hint.
fn suggest(words: Words, warning: Diagnostic, word: &Field, meant: Option<&str>) -> Diagnostic {
    let warning = warning.label(word.span.clone(), "");
    let Some(meant) = meant else { return warning };
    words.replace(
        warning.hint(words.did_you_mean(format!("\"{meant}\""))),
        word.span.clone(),
        meant,
    )
}
