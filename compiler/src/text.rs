//! The one way from bytes to text, for sources and input files alike, and from text to a terminal.

use std::borrow::Cow;

/// How a file's bytes stand for its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// UTF-8, which includes ASCII.
    Utf8,
    /// UTF-16, low byte first.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
    /// What is assumed of a file that is none of the others. It covers Latin-1.
    Windows1252,
}

/// The bytes are not text in any encoding that we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this does not look like a text file")]
#[non_exhaustive]
pub struct NotText;

impl Encoding {
    /// The encoding of a file, and the length of its byte order mark.
    pub(crate) fn of(bytes: &[u8]) -> (Encoding, usize) {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
            [0xff, 0xfe, ..] => (Encoding::Utf16Le, 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16Be, 2),
            [0, 1..=255, ..] => (Encoding::Utf16Be, 0),
            [1..=255, 0, ..] => (Encoding::Utf16Le, 0),
            _ => match unmarked_utf16(bytes) {
                Some(encoding) => (encoding, 0),
                None if str::from_utf8(bytes).is_ok() => (Encoding::Utf8, 0),
                None => (Encoding::Windows1252, 0),
            },
        }
    }

    /// The text of `bytes` exactly as it stands, line ends included.
    pub(crate) fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
        let encoding = match self {
            Encoding::Utf8 => encoding_rs::UTF_8,
            Encoding::Utf16Le => encoding_rs::UTF_16LE,
            Encoding::Utf16Be => encoding_rs::UTF_16BE,
            Encoding::Windows1252 => encoding_rs::WINDOWS_1252,
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        text.filter(|text| memchr::memchr(0, text.as_bytes()).is_none()).ok_or(NotText)
    }
}

/// UTF-16 that opens with a character beyond Latin-1 shows itself by its later zero bytes: they
/// are the high halves of ASCII characters, so most stand on one side.
fn unmarked_utf16(bytes: &[u8]) -> Option<Encoding> {
    if !bytes.len().is_multiple_of(2) || memchr::memchr(0, bytes).is_none() {
        return None;
    }
    let zeros = |side: usize| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    // A stray NUL in 8-bit text is not enough: at least one character in ten must be ASCII.
    let encoding = if first > second { Encoding::Utf16Be } else { Encoding::Utf16Le };
    (first.max(second) * 20 >= bytes.len()).then_some(encoding)
}

/// The text of a file as an editor saved it: without its byte order mark or a closing Ctrl-Z, and
/// with every line end made `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (encoding, mark) = Encoding::of(bytes);
    let text = encoding.decode(&bytes[mark..])?;
    let text = text.strip_suffix('\x1a').unwrap_or(&text);
    Ok(if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    })
}

/// `text` made safe to print on one line: what a terminal would obey shows as `�`, and line ends
/// and tabs as spaces. The number of characters stays the same.
pub fn printable(text: &str) -> Cow<'_, str> {
    let replacement = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some('\u{fffd}'),
        _ => c.is_control().then_some('\u{fffd}'),
    };
    if text.chars().all(|c| replacement(c).is_none()) {
        return text.into();
    }
    text.chars().map(|c| replacement(c).unwrap_or(c)).collect()
}

/// `value` as one line of JSON that is safe to print. JSON escapes the ASCII control characters by
/// itself, but not the others that a terminal obeys.
#[doc(hidden)]
pub fn json(value: &impl serde::Serialize) -> String {
    let line = serde_json::to_string(value).unwrap_or_default();
    // A tab can only stand between the tokens of a raw value, where an escape would be no JSON.
    let is_obeyed = |c: char| c.is_control() && c != '\t';
    if !line.contains(is_obeyed) {
        return line;
    }
    let escape = |c: char| if is_obeyed(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    line.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let saved = [
            "añ\nb\n".into(),
            "\u{feff}añ\r\nb\r\n\x1a".into(),
            b"a\xf1\rb\n".to_vec(),
            utf16("añ\nb\n", u16::to_le_bytes),
            utf16("añ\r\nb\r", u16::to_be_bytes),
            utf16("\u{feff}añ\nb\n", u16::to_le_bytes),
            utf16("\u{feff}añ\nb\n", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).as_deref(), Ok("añ\nb\n"), "{bytes:?}");
        }
    }

    #[test]
    fn unmarked_utf16_may_open_in_any_script() {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(decode(&utf16("山洞\n<l,0,0>", to_bytes)).as_deref(), Ok("山洞\n<l,0,0>"));
        }
    }

    #[test]
    fn a_nul_or_broken_utf16_is_not_text() {
        assert_eq!(decode(b"put player (2,2); and a stray \0 byte"), Err(NotText));
        assert_eq!(decode(b"\xff\xfea\0\x00\xd8"), Err(NotText));
        assert_eq!(decode(b"a\0b"), Err(NotText));
    }

    #[test]
    fn nothing_printable_steers_a_terminal() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\n\u{202e}ñ"), "a\u{fffd}[2J\u{fffd}b \u{fffd}ñ");
    }
}
