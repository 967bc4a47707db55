//! Tidies what people type, and tells which items a name means.

use std::ops::Range;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Whether word processors slip `c` into text unseen. The joiners U+200C and U+200D are not among
/// these: they belong to words and emoji.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{ad}' | '\u{2060}')
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{202a}'..='\u{202e}')
}

/// Whether `c` is the hyphen, or something that a word processor makes of it.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2014}' | '\u{2212}' | '\u{ff0d}')
}

/// `text` without invisible characters, with one space between words and none round them, in NFC.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut is_gap = false;
    for c in text.chars().filter(|&c| !is_invisible(c)) {
        if !c.is_whitespace() {
            tidied.extend((is_gap && !tidied.is_empty()).then_some(' '));
            tidied.push(c);
        }
        is_gap = c.is_whitespace();
    }
    composed(tidied)
}

/// An item's name or a typed line: [`tidy`], with straight quotes and plain hyphens.
pub fn tidy_name(text: &str) -> String {
    let straighten = |c| match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ if is_dash(c) => '-',
        _ => c,
    };
    tidy(text).chars().map(straighten).collect()
}

/// What is left of a tidy text when case and the width of Latin letters do not matter.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // By way of upper case, so that ß meets ss and ς meets σ. Turkish İ is the capital of plain i.
    let lower = narrow(text).map(|c| if c == 'İ' { 'i' } else { c }).flat_map(char::to_lowercase);
    composed(lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect())
}

fn composed(text: String) -> String {
    if unicode_normalization::is_nfc(&text) { text } else { text.nfc().collect() }
}

/// Makes full-width Latin letters and digits plain, and the question mark that asks for help.
fn narrow(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| match c {
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '？' => {
            char::from((c as u32 - 0xfee0) as u8)
        }
        _ => c,
    })
}

/// The candidate that `name` may be a slip for: the same but for accents, or within two edits.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Comparing takes time in the product of the lengths, and nobody types more bytes than this.
    const LONGEST: usize = 120;
    let bare = |text: &str| fold(text).nfd().filter(|&c| !is_combining_mark(c)).collect::<String>();
    let name = (name.len() <= LONGEST).then(|| bare(name))?;
    let length = name.chars().count();
    let distance = |candidate: &'a str| {
        let other = (candidate.len() <= LONGEST).then(|| bare(candidate))?;
        let other_length = other.chars().count();
        let edits =
            (length.abs_diff(other_length) <= 2).then(|| strsim::osa_distance(&name, &other))?;
        // Something must be left in common: 56 is no slip for 81.
        (edits <= 2 && edits < length.max(other_length)).then_some((edits, candidate))
    };
    let best = candidates.into_iter().filter_map(distance).min_by_key(|&(edits, _)| edits);
    best.map(|(_, candidate)| candidate)
}

/// All the items of a dungeon, each with a `T`, numbered so that those which one name can mean
/// have consecutive numbers.
#[derive(Clone, Debug)]
pub struct Names<T>(Vec<Entry<T>>);

#[derive(Clone, Debug)]
struct Entry<T> {
    folded: String,
    spelling: Arc<str>,
    value: T,
}

impl<T> Names<T> {
    /// The items that `name` means: those spelt exactly so if there are any, else those that differ
    /// only in width, else those that differ in case.
    pub fn find(&self, name: &str) -> Range<usize> {
        let folded = fold(name);
        let alike = self.within(0..self.0.len(), |entry| entry.folded.cmp(&folded));
        let cased = self.within(alike.clone(), |entry| narrow(&entry.spelling).cmp(narrow(name)));
        let exact = self.within(cased.clone(), |entry| (*entry.spelling).cmp(name));
        [exact, cased].into_iter().find(|items| !items.is_empty()).unwrap_or(alike)
    }

    /// The items that are spelt exactly as this one is.
    pub fn spelt_like(&self, item: usize) -> Range<usize> {
        let Some(Entry { spelling, .. }) = self.0.get(item) else { return 0..0 };
        let (before, after) = self.0.split_at(item);
        let start = before.partition_point(|entry| entry.spelling != *spelling);
        start..item + after.partition_point(|entry| entry.spelling == *spelling)
    }

    /// The most items that any one name can mean.
    pub fn most_alike(&self) -> usize {
        self.0.chunk_by(|a, b| a.folded == b.folded).map(<[_]>::len).max().unwrap_or(0)
    }

    /// The name and the value of an item.
    pub fn get(&self, item: usize) -> Option<(&Arc<str>, &T)> {
        self.0.get(item).map(|entry| (&entry.spelling, &entry.value))
    }

    /// Every item, in the order of their numbers.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Arc<str>, &T)> {
        self.0.iter().map(|entry| (&entry.spelling, &entry.value))
    }

    fn within(
        &self,
        range: Range<usize>,
        compare: impl Fn(&Entry<T>) -> std::cmp::Ordering,
    ) -> Range<usize> {
        let entries = &self.0[range.clone()];
        let start = entries.partition_point(|entry| compare(entry).is_lt());
        range.start + start..range.start + entries.partition_point(|entry| compare(entry).is_le())
    }
}

impl<T> FromIterator<(Arc<str>, T)> for Names<T> {
    fn from_iter<I: IntoIterator<Item = (Arc<str>, T)>>(items: I) -> Self {
        let entry =
            |(spelling, value): (Arc<str>, T)| Entry { folded: fold(&spelling), spelling, value };
        let mut entries: Vec<_> = items.into_iter().map(entry).collect();
        entries.sort_by(|a, b| {
            let by_case = || narrow(&a.spelling).cmp(narrow(&b.spelling));
            a.folded.cmp(&b.folded).then_with(by_case).then_with(|| a.spelling.cmp(&b.spelling))
        });
        Names(entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meant(name: &str) -> Vec<String> {
        let items = ["CO", "Co", "ΟΔΌΣ", "Straße", "piña", "７", "Co", "İp"];
        let names: Names<()> = items.into_iter().map(|item| (item.into(), ())).collect();
        names.find(name).map(|item| names.get(item).unwrap().0.to_string()).collect()
    }

    #[test]
    fn an_exact_spelling_wins_and_otherwise_case_is_ignored() {
        assert_eq!(meant("Co"), ["Co", "Co"]);
        assert_eq!(meant("ＣＯ"), ["CO"]);
        assert_eq!(meant("co"), ["CO", "Co", "Co"]);
        assert_eq!(meant("οδός"), ["ΟΔΌΣ"]);
        assert_eq!(meant("STRASSE"), ["Straße"]);
        assert_eq!(meant("ip"), ["İp"]);
        assert_eq!(meant("7"), ["７"]);
        assert_eq!(meant("pina"), [""; 0]);
    }

    #[test]
    fn tidying_undoes_what_a_word_processor_does() {
        assert_eq!(tidy_name("\u{a0}Jo’s \u{200b}\n pin\u{ad}\u{303}a–x "), "Jo's piña-x");
        assert_eq!(tidy("“So” – 👩\u{200d}🚀"), "“So” – 👩\u{200d}🚀");
    }

    #[test]
    fn only_a_likely_slip_gets_a_suggestion() {
        assert_eq!(closest("swrod", ["word", "sword"]), Some("sword"));
        assert_eq!(closest("eleve ete", ["élève été"]), Some("élève été"));
        assert_eq!(closest("56", ["81"]), None);
    }
}
