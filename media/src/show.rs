//! Text for a terminal, a window or a line of JSON.

use std::borrow::Cow;

/// Whether a terminal would obey the character, or change the order of the text after it.
fn is_obeyed(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` made safe to print on one line: what a terminal would obey shows as `�`, and line ends
/// and tabs as spaces. The number of characters stays the same.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_obeyed) {
        return text.into();
    }
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        _ if is_obeyed(c) => '\u{fffd}',
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// `value` as one line of JSON that is safe to print. JSON escapes the ASCII control characters by
/// itself, but not the others that a terminal obeys.
pub fn json(value: &impl serde::Serialize) -> String {
    let line = serde_json::to_string(value).unwrap_or_default();
    // A tab can only stand between the tokens of a raw value, where an escape would be no JSON.
    let is_escaped = |c: char| is_obeyed(c) && c != '\t';
    if !line.contains(is_escaped) {
        return line;
    }
    let escape = |c: char| if is_escaped(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    line.chars().map(escape).collect()
}

/// `1 level`, `2 levels`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of some names, such as "a, b, c, d, e and 7 more". `None` if there is none.
pub fn listed(mut names: Vec<String>) -> Option<String> {
    const NAMED: usize = 5;
    if names.len() > NAMED + 1 {
        let more = names.len() - NAMED;
        names.splice(NAMED.., [format!("{more} more")]);
    }
    let last = names.pop()?;
    Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_escapes_what_steers_a_terminal() {
        assert_eq!(json(&"\x1b\u{9b}\u{202e}\u{2066}ñ"), r#""\u001b\u009b\u202e\u2066ñ""#);
    }

    #[test]
    fn nothing_printable_steers_a_terminal() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\n\u{202e}ñ"), "a\u{fffd}[2J\u{fffd}b \u{fffd}ñ");
    }
}
