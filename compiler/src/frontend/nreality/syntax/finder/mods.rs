//! Where the mods of a level end, when no `#` says.
//!
//! They hold names, addresses and free text, so a grammar alone cannot end them. They go on for as
//! long as each word looks like more of them.

use chumsky::prelude::*;

use super::super::grammar;
use super::super::text::{PADDING, Text, is_blank};
use super::setting::{Setting, closing_markup, end_of_line, spaces};
use crate::frontend::prefix::prefix_length;

/// How much of `text` is the last object's groups and the slots after it.
pub(super) fn length_of(text: Text, is_text_drone: bool, setting: &Setting) -> usize {
    let (mut end, mut bars) = (0, 0);
    let is_free = |bars: usize| (1..=3).contains(&bars) || (bars == 0 && is_text_drone);
    for whole in text.words() {
        let start = whole.start - text.start;
        let kept = &whole[..mod_word_length(&whole, bars, is_free)];
        let word = Word {
            before: text.first(end),
            gap: &text[end..start],
            text: kept,
            after: &text[start + kept.len()..],
            is_free: is_free(bars),
            is_address: (1..=2).contains(&bars),
        };
        if kept.is_empty() || !(end == 0 || word.belongs(setting)) {
            break;
        }
        (end, bars) = (start + kept.len(), bars + kept.matches('|').count());
        if kept.len() < whole.len() {
            break;
        }
    }
    match bars {
        1 | 2 => text[..end].trim_end_matches(['.', ',', '!', ')', ']', '>']).len(),
        _ if is_free(bars) => end,
        _ => text[..end].trim_end_matches(['.', ',', '!', ')']).len(),
    }
}

/// A word that may be more of the mods before it, or the first of the prose.
struct Word<'a> {
    before: Text<'a>,
    gap: &'a str,
    text: &'a str,
    after: &'a str,
    /// Whether it would be part of a free text.
    is_free: bool,
    /// Whether that text is an image's address.
    is_address: bool,
}

impl Word<'_> {
    fn belongs(&self, setting: &Setting) -> bool {
        let Word { before, gap, text, after, is_free, .. } = *self;
        let is_number = grammar::number_or_truth(text.trim_end_matches([',', ';'])).is_some();
        let is_awaited = before.ends_with([',', ';', '^', '|']);
        let has_comma = text.ends_with(',') || after.trim_start_matches(' ').starts_with(',');
        if has_marks(text) || (is_awaited && has_comma) || gap.chars().all(|c| c == PADDING) {
            true
        } else if gap.contains('\n') {
            let line = after.split('\n').next().unwrap_or_default();
            let is_alone = prefix_length(after, spaces().then(end_of_line())).is_some();
            let spoils_number = !is_free
                && before.ends_with(|c: char| c.is_ascii_digit())
                && text.ends_with(char::is_lowercase);
            let is_cut_off = setting.ends_full_line(before) && !spoils_number;
            (is_alone && (is_awaited || is_number || is_cut_off))
                || (is_free && (is_cut_off || line.contains('|')))
        } else {
            let is_text = is_free && !self.follows_file_name() && !gap.contains('\t');
            is_text || (is_awaited && is_number)
        }
    }

    fn follows_file_name(&self) -> bool {
        let name = self.before.rsplit(|c| is_blank(c) || c == '/' || c == '|').next();
        self.is_address && name.is_some_and(|name| name.contains('.'))
    }
}

/// How much of a word is not markup. `bars` precede it, and `is_free` tells the slots of free text.
fn mod_word_length(word: &str, mut bars: usize, is_free: impl Fn(usize) -> bool) -> usize {
    let is_markup = |&(at, c): &(usize, char)| {
        bars += usize::from(c == '|');
        let is_tag = c == '<' && word[at + 1..].starts_with(char::is_lowercase);
        (matches!(c, '[' | '<' | '`') && prefix_length(&word[at..], closing_markup()).is_some())
            || (!is_free(bars) && (is_tag || "\"'`[]{}\\”’".contains(c)))
    };
    word.char_indices().find(is_markup).map_or(word.len(), |(at, _)| at)
}

/// Whether a word has the punctuation of mods inside it, which the words of prose do not.
fn has_marks(word: &str) -> bool {
    let inside = word.trim_end_matches(['.', ',', '!']);
    let has_value = inside.contains(char::is_alphanumeric);
    let ends_entry = inside.contains(';') && inside.contains(|c: char| c.is_ascii_digit());
    inside.contains('|') || ends_entry || (has_value && inside.contains(['^', ',']))
}
