//! The glyphs that text is drawn with.
//!
//! The default feature `fonts` embeds GNU Unifont and three faces of DejaVu, which come to 2.4 MB.
//! A host that must be small leaves it off, and is [given](Fonts::from_set) the
//! [subset](Fonts::subset) that its levels need.

#[cfg(feature = "fonts")]
mod embedded;
pub(crate) mod glyph;
mod needs;
mod numbers;
mod outline;
mod set;
#[cfg(feature = "shaper")]
mod shaper;
pub(crate) mod shaping;
pub(crate) mod words;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use mapc_vm::Pack;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use glyph::{Coverage, Glyph, Letter};
use outline::Outline;
use set::Set;
#[cfg(feature = "shaper")]
pub use shaper::FontFinder;
use words::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Font {
    /// Unifont, whose glyphs are 16 rows of one or two bytes. The others have [`Outline`]s.
    Dots,
    Sans,
    Serif,
    Typewriter,
}

/// The glyphs that a [`Canvas`](crate::Canvas) draws text with: by default, the embedded ones. Clones
/// share all that has been worked out, so a host makes one and lends it to each canvas.
#[derive(Clone, Default)]
pub struct Fonts(Arc<Sources>);

#[derive(Default)]
struct Sources {
    /// It takes the place of the embedded fonts.
    set: Option<Set>,
    /// The shaped words of that set.
    given_words: BTreeMap<String, Vec<i16>>,
    #[cfg(feature = "fonts")]
    embedded: embedded::Embedded,
    #[cfg(feature = "shaper")]
    shaper: shaper::Shaper,
    glyphs: Cache<Letter, Arc<Glyph>>,
    /// By the letter, the bits of its scale, and its subpixel.
    coverages: Cache<(Letter, u32, u8), Option<Arc<Coverage>>>,
    words: Cache<String, Option<Word>>,
}

/// It starts again when it is full.
struct Cache<K, V>(Mutex<FxHashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Cache(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    const KEPT: usize = 8192;

    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() > Self::KEPT {
            kept.clear();
        }
        kept.entry(key).or_insert_with(make).clone()
    }
}

impl std::fmt::Debug for Fonts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fonts").finish_non_exhaustive()
    }
}

impl Fonts {
    /// The glyphs of a set, and no others.
    pub fn from_set(bytes: Vec<u8>) -> Fonts {
        let set = Set::read(bytes);
        let given_words = words::unpack(set.words()).collect();
        Fonts(Arc::new(Sources { set: Some(set), given_words, ..Sources::default() }))
    }

    /// The embedded fonts, and a way to ask for another on first meeting a script that they cannot
    /// shape, such as Devanagari. Without one, those letters are drawn one by one.
    #[cfg(feature = "shaper")]
    pub fn with_finder(finder: FontFinder) -> Fonts {
        Fonts(Arc::new(Sources { shaper: shaper::Shaper::new(finder), ..Sources::default() }))
    }

    /// The set of glyphs for the player's own screens, the levels of a pack and some further texts.
    pub fn subset<'a>(&self, pack: &Pack, texts: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
        let needs = needs::of(self, pack, texts);
        let packed = words::pack(needs.texts.iter().map(String::as_str), |word| self.steps(word));
        self.set_of(needs.glyphs, packed)
    }

    /// The set of every glyph, for a host that is given its levels later.
    #[cfg(feature = "fonts")]
    pub fn all(&self) -> Vec<u8> {
        let fonts = [Font::Dots, Font::Sans, Font::Serif, Font::Typewriter];
        let all = fonts.into_iter().flat_map(|font| embedded::range(font).map(move |c| (font, c)));
        self.set_of(all, Vec::new())
    }

    /// A letter in its own font, or else in dots, or else the replacement character.
    pub(crate) fn glyph(&self, letter: Letter) -> Arc<Glyph> {
        self.0.glyphs.get(letter, || {
            let dots = |character| {
                self.record(Font::Dots, character).filter(|rows| matches!(rows.len(), 16 | 32))
            };
            let font = Some(letter.font).filter(|&font| font != Font::Dots);
            Arc::new(match font.and_then(|font| self.record(font, letter.character)) {
                Some(record) => Glyph::of_outline(Outline::new(&record), letter),
                None => {
                    let rows = dots(letter.character).or_else(|| dots(char::REPLACEMENT_CHARACTER));
                    Glyph::of_dots(rows.as_deref().unwrap_or(&[0; 16]), letter)
                }
            })
        })
    }

    /// `None` if the letter is blank.
    pub(crate) fn coverage(
        &self,
        letter: Letter,
        scale: f32,
        subpixel: u8,
    ) -> Option<Arc<Coverage>> {
        let make = || self.glyph(letter).coverage(scale, subpixel).map(Arc::new);
        self.0.coverages.get((letter, scale.to_bits(), subpixel), make)
    }

    /// A part that [`words::split`] gave, if it needs shaping and some font has its letters.
    pub(crate) fn word(&self, part: &str) -> Option<Word> {
        words::script(part.chars().next()?)?;
        self.0.words.get(part.to_owned(), || Word::of(&self.steps(part)?))
    }

    fn steps(&self, word: &str) -> Option<Vec<i16>> {
        let given = self.0.given_words.get(&word.nfc().to_string());
        #[cfg(feature = "shaper")]
        if given.is_none() {
            return self.0.shaper.shape(word);
        }
        given.cloned()
    }

    fn record(&self, font: Font, character: char) -> Option<Cow<'_, [u8]>> {
        let Some(set) = &self.0.set else {
            #[cfg(feature = "fonts")]
            return self.0.embedded.glyph(font, character).map(Cow::Owned);
            #[cfg(not(feature = "fonts"))]
            return None;
        };
        set.glyph(font, character)
    }

    /// `wanted` is in rising order.
    fn set_of(&self, wanted: impl IntoIterator<Item = (Font, char)>, words: Vec<u8>) -> Vec<u8> {
        let glyph =
            |(font, character)| Some((font, character, self.record(font, character)?.into()));
        set::write(wanted.into_iter().filter_map(glyph), words)
    }
}

#[cfg(test)]
#[cfg(feature = "fonts")]
mod tests {
    use std::path::Path;

    use super::*;

    fn has(set: &[u8], font: Font, character: char) -> bool {
        let (given, embedded) = (Fonts::from_set(set.into()), Fonts::default());
        given.record(font, character).is_some_and(|it| Some(it) == embedded.record(font, character))
    }

    #[test]
    fn a_subset_has_its_texts_as_they_are_drawn_and_nothing_more() {
        let fonts = Fonts::default();
        let set = fonts.subset(&Pack::default(), ["龍 e\u{301} سلام"]);
        for (font, character) in [(Font::Sans, 'A'), (Font::Dots, '龍'), (Font::Sans, 'é')] {
            assert!(has(&set, font, character), "{character}");
        }
        assert_eq!(Set::read(set.clone()).words(), words::pack(["سلام"], |word| fonts.steps(word)));
        assert!(!has(&set, Font::Dots, '虎') && !has(&set, Font::Serif, 'A'));
    }

    #[test]
    fn a_set_that_is_cut_short_or_damaged_is_safe_to_draw_with() {
        let set = Fonts::default().set_of([(Font::Dots, '龍'), (Font::Sans, 'g')], Vec::new());
        for at in 0..set.len() {
            let mut damaged = set.clone();
            damaged[at] ^= 0xff;
            for bytes in [&set[..at], &damaged] {
                let fonts = Fonts::from_set(bytes.into());
                let style = crate::text::Style::new(16.0, crate::canvas::Colour::WHITE);
                crate::Canvas::with_fonts(32, 32, &fonts).text("g龍", (0.0, 0.0), style.bold());
            }
            assert!(!has(&set[..at], Font::Dots, '龍'));
        }
    }

    #[test]
    fn two_sets_can_be_in_use_at_once() {
        let sets = ["龍", "虎"].map(|text| Fonts::default().subset(&Pack::default(), [text]));
        let has_dragon = sets.map(Fonts::from_set).map(|it| it.record(Font::Dots, '龍').is_some());
        assert_eq!(has_dragon, [true, false]);
    }

    /// The characters in the code of a folder, without its comments and its tests.
    fn written_in(path: &Path) -> String {
        if let Ok(entries) = path.read_dir() {
            return entries.map(|entry| written_in(&entry.unwrap().path())).collect();
        }
        let is_test = path.iter().any(|part| part == "tests" || part == "tests.rs");
        let code = if is_test { String::new() } else { std::fs::read_to_string(path).unwrap() };
        let lines =
            code.lines().take_while(|line| !line.starts_with("#[cfg(") || !line.contains("test"));
        lines.filter(|line| !line.trim_start().starts_with("//")).collect()
    }

    #[test]
    fn every_subset_has_the_signs_of_our_own_screens() {
        let set = Fonts::default().subset(&Pack::default(), []);
        let mut missing = written_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        missing.retain(|sign| !sign.is_ascii());
        missing.retain(|sign| !has(&set, Font::Sans, sign) && !has(&set, Font::Dots, sign));
        assert_eq!(missing, "", "add these to `needs::SIGNS`");
    }
}
