//! N's demo text: `count:word|word|…`, with seven ticks of four bits in each word.

use mapc_media::{counted, is_blank};
use mapc_vm::platform::Keys;
use mapc_vm::{Machine, Outcome};

use crate::remark::check_length;
use crate::{Reading, Remark, TICKS, Tape};

const TICKS_IN_A_WORD: usize = 7;

/// Real demos lack up to this many words, which then read as no keys.
const WORDS_SPARED: usize = 5;

/// After a demo's last word, this says that the tick after its count is not played. No seven ticks
/// give this number, and N ignores a surplus word.
const STOP: u32 = 1 << (4 * TICKS_IN_A_WORD);

const FORM: &str =
    "a demo is a count of frames, `:`, and numbers joined by `|`, as in `9:107374190|34`";

pub(crate) fn parse(text: &str) -> Result<Reading, Remark> {
    let (demo, warning) = Demo::read(text)?;
    let mut keys = demo.recorded();
    keys.resize(demo.count, Keys::NONE);
    keys.push(demo.last_keys());
    keys.truncate(demo.ticks());
    let if_undecided = demo.shortfall().filter(|_| warning.is_none());
    Ok(Reading { tape: Tape::Keys(keys), warning, if_undecided })
}

/// The same as playing what [`parse`] gives, but a long idle end costs nothing once the run is over.
pub(crate) fn play(text: &str, machine: &mut Machine) -> Result<Option<Remark>, Remark> {
    let (demo, warning) = Demo::read(text)?;
    let recorded = demo.recorded();
    machine.play(&recorded);
    for tick in recorded.len()..demo.ticks() {
        if machine.outcome() != Outcome::Running {
            break;
        }
        machine.tick(if tick == demo.count { demo.last_keys() } else { Keys::NONE });
    }
    Ok(warning)
}

struct Demo {
    count: usize,
    words: Vec<u32>,
}

impl Demo {
    fn read(text: &str) -> Result<(Demo, Option<Remark>), Remark> {
        let Numbers { count, words, is_open } = scan(text)?;
        check_length(count)?;
        let warning = check_words(count, &words, is_open)?;
        Ok((Demo { count, words }, warning))
    }

    /// How long it lasts.
    fn ticks(&self) -> usize {
        let stops = self.words.get(self.count / TICKS_IN_A_WORD + 1..) == Some(&[STOP]);
        TICKS.max.min(self.count + usize::from(!stops))
    }

    /// The note on a demo that lacks a few words. Real demos do, but so does one whose end was not copied.
    fn shortfall(&self) -> Option<Remark> {
        let missing = self.count.div_ceil(TICKS_IN_A_WORD).saturating_sub(self.words.len());
        (missing > 0 && self.words.iter().any(|&word| word != 0)).then(|| {
            let missing = counted(missing, "number");
            Remark::new("demo-cut", format!("this demo lacks {missing}, so it may be cut short"))
        })
    }

    /// The ticks that its words hold. Any more up to the count have no keys.
    fn recorded(&self) -> Vec<Keys> {
        let ticks = |&word: &u32| -> [Keys; TICKS_IN_A_WORD] {
            std::array::from_fn(|place| keys_in(word, place))
        };
        let used = self.words.iter().take(self.count.div_ceil(TICKS_IN_A_WORD));
        let mut keys = used.map(ticks).collect::<Vec<_>>().into_flattened();
        keys.truncate(self.count);
        keys
    }

    /// The exit is touched before a tick's keys are read, so the last tick is never recorded. If the
    /// run goes on, N gives it the keys of the tick before.
    fn last_keys(&self) -> Keys {
        let Some(before) = self.count.checked_sub(1) else { return Keys::NONE };
        let word = self.words.get(before / TICKS_IN_A_WORD);
        word.map_or(Keys::NONE, |&word| keys_in(word, before % TICKS_IN_A_WORD))
    }
}

fn keys_in(word: u32, place: usize) -> Keys {
    Keys::from_bits((word >> (4 * place)) as u8)
}

/// The demo of a run that had these keys and ended so.
pub(crate) fn write(keys: &[Keys], outcome: Outcome) -> String {
    let recorded = to_record(keys, outcome);
    let word = |index: usize| {
        let ticks = recorded[index * TICKS_IN_A_WORD..].iter().take(TICKS_IN_A_WORD);
        ticks.rev().fold(0, |word, keys| word << 4 | u32::from(keys.bits())).to_string()
    };
    let words: Vec<String> = (0..=recorded.len() / TICKS_IN_A_WORD).map(word).collect();
    format!("{}:{}\n", recorded.len(), words.join("|"))
}

/// The same, with a [`STOP`] where the demo would otherwise last a tick longer than the run.
pub(crate) fn write_exactly(keys: &[Keys], outcome: Outcome) -> String {
    let demo = write(keys, outcome);
    let overruns = outcome == Outcome::Running && to_record(keys, outcome).len() == keys.len();
    if overruns { format!("{}|{STOP}\n", demo.trim_end()) } else { demo }
}

/// The last tick is left out, unless it read keys that a player of demos would not give it.
fn to_record(keys: &[Keys], outcome: Outcome) -> &[Keys] {
    match keys.split_last() {
        Some((_, before)) if matches!(outcome, Outcome::Won | Outcome::Dead) => before,
        Some((last, before)) if last == before.last().unwrap_or(&Keys::NONE) => before,
        _ => keys,
    }
}

struct Numbers {
    count: usize,
    words: Vec<u32>,
    /// Whether the text ends where a word should start.
    is_open: bool,
}

/// A demo that is copied out of a record may bring the record's `#` along.
fn is_margin(character: char) -> bool {
    character == '#' || is_blank(character)
}

fn scan(text: &str) -> Result<Numbers, Remark> {
    let text = text.trim_end_matches(is_margin);
    let mut offset = text.len() - text.trim_start_matches(is_margin).len();
    let (mut count, mut words) = (None, Vec::with_capacity(text.len() / 8));
    loop {
        let (number, length) = leading_number(&text[offset..]);
        let next = text[offset + length..].chars().next();
        let fault = |offset, cause: &str| Err(Remark::at(text, offset, cause));
        match (count, number, next) {
            (None, None, None) => {
                return Err(Remark::new("bad-input", format!("it is empty; {FORM}")));
            }
            (None, None, Some('A')) => {
                let cause = "N's compressed demos, which start with `A`, cannot be read";
                return fault(offset, &format!("{cause}; {FORM}"));
            }
            (None, None, Some(':')) => {
                return fault(offset, "the count of frames before the `:` is missing");
            }
            (None, Some(_), None | Some('|')) => {
                return fault(
                    offset + length,
                    &format!("the `:` is missing, so the demo is cut short; {FORM}"),
                );
            }
            (None, Some(number), Some(':')) => {
                count = usize::try_from(number).ok().or(Some(usize::MAX))
            }
            (Some(count), None, None) => return Ok(Numbers { count, words, is_open: true }),
            (Some(_), None, Some('|')) => {
                return fault(offset + length, "a number is missing before this `|`");
            }
            (Some(_), _, Some(':')) => {
                return fault(offset + length, "a second `:`; give one demo at a time");
            }
            (Some(count), Some(number), None | Some('|')) => {
                let Ok(word) = u32::try_from(number) else {
                    return fault(
                        offset,
                        "this number is too large for seven frames; is a `|` missing?",
                    );
                };
                // Surplus words are ignored, and must not fill the memory.
                if words.len() <= TICKS.max / TICKS_IN_A_WORD {
                    words.push(word);
                }
                if next.is_none() {
                    return Ok(Numbers { count, words, is_open: false });
                }
            }
            (_, _, Some(other)) => {
                return fault(offset + length, &format!("`{other}` does not belong here; {FORM}"));
            }
        }
        offset += length + 1;
    }
}

/// The number that the text starts with, blanks aside, and the bytes that it and they take.
fn leading_number(text: &str) -> (Option<u64>, usize) {
    // Nearly every word has eight or nine digits, and a batch reads millions of them.
    let (mut number, mut length) = match text.as_bytes().first_chunk().and_then(eight_digits) {
        Some(number) => (Some(number), 8),
        None => (None, 0),
    };
    loop {
        match text.as_bytes().get(length) {
            // Held below overflow, and above all that a count or a word may be.
            Some(digit @ b'0'..=b'9') => {
                number = Some(number.unwrap_or(0).min(1 << 40) * 10 + u64::from(digit - b'0'));
                length += 1;
            }
            Some(b'|') => return (number, length),
            _ => match text[length..].strip_prefix(is_blank) {
                Some(rest) => length = text.len() - rest.len(),
                None => return (number, length),
            },
        }
    }
}

/// Reads all eight at once, by joining neighbours into pairs, fours and the whole.
fn eight_digits(bytes: &[u8; 8]) -> Option<u64> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*bytes) ^ (EACH * u64::from(b'0'));
    if (digits | digits.wrapping_add(EACH * 6)) & (EACH * 0xf0) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((fours & 0xffff) * 10_000 + (fours >> 32))
}

/// Missing words read as no keys, which people use as a shorthand (`200:0`), but which is also how
/// a demo looks that was copied only in part. So it is an error if the text ends where a word
/// should start, or if more than `WORDS_SPARED` are missing. The latter is only a warning if the
/// demo has a single word or ends in 0, as the shorthand does, and no fault if every word is 0.
fn check_words(count: usize, words: &[u32], is_open: bool) -> Result<Option<Remark>, Remark> {
    let needed = count / TICKS_IN_A_WORD + 1;
    let missing = needed.saturating_sub(words.len());
    let is_idle = words.iter().all(|&word| word == 0);
    if missing == 0 || (!is_open && (missing <= WORDS_SPARED || is_idle)) {
        return Ok(None);
    }
    let facts = format!(
        "a count of {count} needs {}, and it has {}",
        counted(needed, "number"),
        words.len()
    );
    if !is_open && matches!(words, [_] | [.., 0]) {
        let message =
            format!("this demo may be cut short: {facts}; the rest is played with no keys");
        return Ok(Some(Remark::new("demo-cut", message)));
    }
    let advice = "copy all of it, or end it with a 0 if no keys follow";
    Err(Remark::new("demo-cut", format!("this demo is cut short: {facts}; {advice}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_demo_lasts_as_long_as_its_undecided_run() {
        let keys = [Keys::RIGHT, Keys::RIGHT, Keys::LEFT].repeat(6);
        for ticks in 0..keys.len() {
            let demo = write_exactly(&keys[..ticks], Outcome::Running);
            let Reading { tape, warning, .. } = parse(&demo).unwrap();
            assert_eq!((tape, warning.is_none()), (Tape::Keys(keys[..ticks].to_vec()), true));
        }
        assert_eq!(write_exactly(&keys[..2], Outcome::Running), "1:2\n");
        assert_eq!(write_exactly(&keys[..3], Outcome::Running), "3:290|268435456\n");
    }

    #[test]
    fn eight_digits_at_once_are_read_as_one_by_one() {
        for (place, byte) in (0..8).flat_map(|place| (0..=255).map(move |byte| (place, byte))) {
            for mut bytes in [*b"00000000", *b"99999999", *b"26843545"] {
                bytes[place] = byte;
                let digits = str::from_utf8(&bytes).ok().filter(|_| byte.is_ascii_digit());
                assert_eq!(eight_digits(&bytes), digits.map(|digits| digits.parse().unwrap()));
            }
        }
    }
}
