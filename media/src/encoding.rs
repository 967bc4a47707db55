//! The one way from bytes to text, for sources and input files alike.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// The text of a file as an editor saved it: without its byte order mark or a closing Ctrl-Z, and
/// with every line end made `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let text = Encoding::of(bytes).decode(bytes)?;
    let text = text.strip_suffix('\x1a').unwrap_or(&text);
    Ok(if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    })
}

/// The bytes are not text in any encoding that we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this does not look like a text file")]
#[non_exhaustive]
pub struct NotText;

/// How a file's bytes stand for its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    scheme: &'static encoding_rs::Encoding,
    /// The length of the byte order mark.
    mark: usize,
}

impl Encoding {
    /// The encoding of a file.
    pub fn of(bytes: &[u8]) -> Encoding {
        let (scheme, mark) = encoding_rs::Encoding::for_bom(bytes)
            .unwrap_or_else(|| (unmarked_utf16(bytes).unwrap_or_else(|| guess(bytes)), 0));
        Encoding { scheme, mark }
    }

    /// Its usual name, such as `windows-1251`.
    pub fn name(self) -> &'static str {
        self.scheme.name()
    }

    /// Whether it is UTF-16, whose lines cannot be told apart before it is decoded.
    pub fn is_utf16(self) -> bool {
        self.scheme == UTF_16LE || self.scheme == UTF_16BE
    }

    /// Whether it is an old code page, which can only be guessed.
    pub fn is_guessed(self) -> bool {
        self.scheme != UTF_8 && !self.is_utf16()
    }

    /// The text of the file exactly as it stands, line ends included.
    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
        let bytes = bytes.get(self.mark..).ok_or(NotText)?;
        let text = self.scheme.decode_without_bom_handling_and_without_replacement(bytes);
        text.filter(|text| memchr::memchr(0, text.as_bytes()).is_none()).ok_or(NotText)
    }

    /// The file that holds `text`, unless this encoding lacks one of its characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = if self.mark > 0 { format!("\u{feff}{text}") } else { text.to_owned() };
        // encoding_rs reads UTF-16, but does not write it.
        if self.is_utf16() {
            let to_bytes =
                if self.scheme == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Some(text.encode_utf16().flat_map(to_bytes).collect());
        }
        let (bytes, _, has_gaps) = self.scheme.encode(&text);
        (!has_gaps).then(|| bytes.into_owned())
    }
}

fn guess(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // The detector would say the same, but takes a thousand times as long over a large collection.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A Western domain tips files with only an accent or two towards Windows-1252.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

/// chardetng never reports UTF-16. Without a mark, it shows itself by its zero bytes: they are the
/// high halves of ASCII characters, so most stand on one side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    memchr::memchr(0, bytes)?;
    let zeros = |side: usize| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    match bytes {
        [0, 1..=255, ..] => Some(UTF_16BE),
        [1..=255, 0, ..] => Some(UTF_16LE),
        // A stray NUL in 8-bit text is not enough: at least one character in ten must be ASCII.
        _ if first.max(second) < bytes.len().div_ceil(20) => None,
        _ => Some(if first > second { UTF_16BE } else { UTF_16LE }),
    }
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
    fn old_code_pages_are_read_and_written_again() {
        use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1253, WINDOWS_1256};
        let texts = [
            (WINDOWS_1251, "<i,0,0,золотой ключ> Найди ключ и открой дверь."),
            (WINDOWS_1253, "<i,0,0,χρυσό κλειδί> Βρες το κλειδί και άνοιξε την πόρτα."),
            (WINDOWS_1256, "<i,0,0,مفتاح ذهبي> ابحث عن المفتاح وافتح الباب"),
            (SHIFT_JIS, "<i,0,0,金の鍵> 鍵を見つけて、ドアを開けてください。"),
            (GBK, "<i,0,0,金钥匙> 找到钥匙，然后打开这扇门。"),
        ];
        for (scheme, text) in texts {
            let bytes = scheme.encode(text).0;
            assert_eq!(decode(&bytes).as_deref(), Ok(text));
            assert_eq!(Encoding::of(&bytes).encode(text).as_deref(), Some(&*bytes));
        }
    }
}
