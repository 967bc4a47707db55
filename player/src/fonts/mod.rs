//! The glyphs that text is drawn with.
//!
//! The default feature `fonts` embeds GNU Unifont and three faces of DejaVu, which come to 2.4 MB.
//! A host that must be small leaves it off, and [`install`]s the [`subset`] that its levels need.
//!
//! A set of glyphs is a run of records in rising order of key. Each is a key of four bytes (the
//! font's number, then the code point), a length of two and that many bytes, all big-endian. It is
//! passed between parts of one release, and is never stored.

#[cfg(feature = "fonts")]
mod embedded;
mod needs;
mod outline;

use std::borrow::Cow;
use std::sync::OnceLock;

use mapc_vm::Pack;

use crate::text::words;
pub(crate) use outline::Outline;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Font {
    /// Unifont, whose glyphs are 16 rows of one or two bytes. The others have [`Outline`]s.
    Dots,
    Sans,
    Serif,
    Typewriter,
}

type Key = (u8, u32);

/// In place of a font's number: the record is a part of the shaped words, such as Arabic ones.
const WORDS: u8 = u8::MAX;

static INSTALLED: OnceLock<Vec<(Key, &'static [u8])>> = OnceLock::new();

/// Makes a set of glyphs the one that is drawn with. Only the first call has an effect.
pub fn install(set: Vec<u8>) {
    let installed = INSTALLED.get_or_init(|| records(set.leak()).collect());
    words::install(&packed_words(installed.iter().copied()));
}

/// The set of glyphs for the player's own screens, the levels of a pack and some further texts.
pub fn subset<'a>(pack: &Pack, texts: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
    let needs = needs::of(pack, texts);
    let mut set = set_of(needs.glyphs);
    let packed = words::pack(needs.texts.iter().map(String::as_str));
    for (index, part) in (0..).zip(packed.chunks(u16::MAX.into())) {
        set.extend((u32::from(WORDS) << 24 | index).to_be_bytes());
        set.extend((part.len() as u16).to_be_bytes());
        set.extend(part);
    }
    set
}

fn packed_words<'a>(records: impl Iterator<Item = (Key, &'a [u8])>) -> Vec<u8> {
    records.filter(|&((font, _), _)| font == WORDS).flat_map(|(_, part)| part).copied().collect()
}

/// The set of every glyph, for a host that is given its levels later.
#[cfg(feature = "fonts")]
pub fn all() -> Vec<u8> {
    let fonts = [Font::Dots, Font::Sans, Font::Serif, Font::Typewriter];
    set_of(fonts.into_iter().flat_map(|font| embedded::range(font).map(move |c| (font, c))))
}

/// A character's rows of dots, or those of the replacement character if it has none.
pub(crate) fn dots(character: char) -> Cow<'static, [u8]> {
    let found = glyph(Font::Dots, character).filter(|rows| matches!(rows.len(), 16 | 32));
    let replacement = || glyph(Font::Dots, char::REPLACEMENT_CHARACTER);
    found.or_else(replacement).unwrap_or(Cow::Borrowed(&[0; 16]))
}

/// A character's shape in one of DejaVu's faces, if that can set it with no regard to its neighbours.
pub(crate) fn outline(font: Font, character: char) -> Option<Outline> {
    glyph(font, character).map(Outline::new)
}

fn glyph(font: Font, character: char) -> Option<Cow<'static, [u8]>> {
    let Some(installed) = INSTALLED.get() else {
        #[cfg(feature = "fonts")]
        return embedded::glyph(font, character).map(Cow::Owned);
        #[cfg(not(feature = "fonts"))]
        return None;
    };
    let index = installed.binary_search_by_key(&(font as u8, character.into()), |&(key, _)| key);
    Some(Cow::Borrowed(installed[index.ok()?].1))
}

/// `wanted` is in rising order.
fn set_of(wanted: impl IntoIterator<Item = (Font, char)>) -> Vec<u8> {
    let mut set = Vec::new();
    for (font, character) in wanted {
        let Some(bytes) = glyph(font, character) else { continue };
        set.extend((u32::from(character) | (font as u32) << 24).to_be_bytes());
        set.extend((bytes.len() as u16).to_be_bytes());
        set.extend(&*bytes);
    }
    set
}

fn records(mut set: &[u8]) -> impl Iterator<Item = (Key, &[u8])> {
    std::iter::from_fn(move || {
        let (&[font, a, b, c, high, low], rest) = set.split_first_chunk()?;
        let bytes;
        (bytes, set) = rest.split_at_checked(u16::from_be_bytes([high, low]).into())?;
        Some(((font, u32::from_be_bytes([0, a, b, c])), bytes))
    })
}

#[cfg(test)]
#[cfg(feature = "fonts")]
mod tests {
    use std::path::Path;

    use super::*;

    fn has(set: &[u8], font: Font, character: char) -> bool {
        let record = records(set).find(|&(key, _)| key == (font as u8, character.into()));
        record.is_some_and(|(_, bytes)| Some(bytes) == glyph(font, character).as_deref())
    }

    #[test]
    fn a_subset_has_its_texts_as_they_are_drawn_and_nothing_more() {
        let set = subset(&Pack::default(), ["龍 e\u{301} سلام"]);
        for character in ['A', '龍', 'é'] {
            assert!(has(&set, Font::Dots, character), "{character}");
        }
        assert_eq!(packed_words(records(&set)), words::pack(["سلام"]));
        assert!(!has(&set, Font::Dots, '虎') && !has(&set, Font::Sans, 'A'));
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
        let set = subset(&Pack::default(), []);
        let mut missing = written_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        missing.retain(|sign| !sign.is_ascii() && !has(&set, Font::Dots, sign));
        assert_eq!(missing, "", "add these to `needs::SIGNS`");
    }
}
