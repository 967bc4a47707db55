//! The `%XX` and `%uXXXX` of texts and image addresses.

use std::fmt::Write;

use chumsky::prelude::*;

/// The text that `escaped` stands for, and whether every `%` in it started a character.
pub(crate) fn decode(escaped: &str) -> (String, bool) {
    let hex = |length| {
        let digits = any::<&str, extra::Default>()
            .filter(char::is_ascii_hexdigit)
            .repeated()
            .exactly(length);
        digits.to_slice().map(|digits| u16::from_str_radix(digits, 16).unwrap_or_default())
    };
    let units = just("%u").ignore_then(hex(4)).repeated().at_least(1).collect::<Vec<u16>>();
    let bytes =
        just('%').ignore_then(hex(2)).map(|byte| byte as u8).repeated().at_least(1).collect();
    let latin_1 = |bytes: Vec<u8>| bytes.into_iter().map(char::from).collect();
    let stretch = choice((
        units.map(|units| (String::from_utf16_lossy(&units), String::from_utf16(&units).is_ok())),
        bytes.map(|bytes| {
            (String::from_utf8(bytes).unwrap_or_else(|error| latin_1(error.into_bytes())), true)
        }),
        none_of('%').repeated().at_least(1).to_slice().map(|plain: &str| (plain.to_owned(), true)),
        just('%').map(|sign| (sign.to_string(), false)),
    ));
    let whole = empty()
        .to((String::new(), true))
        .foldl(stretch.repeated(), |whole, stretch| (whole.0 + &stretch.0, whole.1 && stretch.1));
    whole.parse(escaped).into_output().unwrap_or_default()
}

/// The name of the file that an address names, unless it could be taken for a path.
pub(crate) fn file_name(address: &str) -> Option<String> {
    let (name, _) = decode(address.split('?').next()?.rsplit('/').next()?);
    let is_path = name.contains(|c: char| c.is_control() || matches!(c, '/' | '\\' | ':'));
    (!is_path && !matches!(&*name, "" | "." | "..")).then_some(name)
}

/// The address that names a file. It has no space or sign, so that it ends nothing around it.
pub(crate) fn address(name: &str) -> String {
    let written = |(index, byte): (usize, u8)| match byte {
        // A full stop at the end could be a sentence's.
        b'.' if index + 1 < name.len() => ".".into(),
        _ if byte.is_ascii_alphanumeric() || b"-_".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    name.bytes().enumerate().map(written).collect()
}

/// `text` in characters that no part of a level or a userlevels file takes for its own.
pub(crate) fn encode(text: &str) -> String {
    let mut escaped = String::new();
    for (index, c) in text.char_indices() {
        let is_inner_space = c == ' ' && index > 0 && index + 1 < text.len();
        if c.is_ascii_alphanumeric() || is_inner_space || "-_.'?()*/".contains(c) {
            escaped.push(c);
        } else if c.is_ascii() {
            let _ = write!(escaped, "%{:02X}", c as u8);
        } else {
            for unit in c.encode_utf16(&mut [0; 2]) {
                let _ = write!(escaped, "%u{unit:04X}");
            }
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_are_utf8_if_they_can_be_and_otherwise_latin_1() {
        assert_eq!(decode("caf%C3%A9 caf%E9+%uD83D%uDE00"), ("café café+😀".into(), true));
    }

    #[test]
    fn what_is_no_escape_stands_for_itself() {
        assert_eq!(decode("100% %u12 %4"), ("100% %u12 %4".into(), false));
        assert_eq!(decode("%uD83D"), ("\u{fffd}".into(), false));
    }
}
