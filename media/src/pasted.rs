//! What levels and runs have in common once they have been through a forum or a clipboard.

/// Whether editors, forums and the clipboard put this into text without meaning anything by it.
#[inline]
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{ad}' | '\u{200b}' | '\u{feff}')
}

/// Whether the text opens as an N demo does: with digits and a colon.
pub fn is_demo(text: &str) -> bool {
    let mut characters = text.chars().filter(|&c| !is_blank(c));
    characters.next().is_some_and(|c| c.is_ascii_digit())
        && characters.find(|c| !c.is_ascii_digit()) == Some(':')
}
