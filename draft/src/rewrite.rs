//! An edited text as a file again, in which only the edited lines differ from the author's bytes.

use imara_diff::{Algorithm, Diff, InternedInput};
use mapc_media::{Encoding, decode};

/// Keeps the file's encoding, its byte order mark and each line's own end. If that encoding cannot
/// hold the text, or would not be recognised again, the file is written as UTF-8.
pub(crate) fn rewrite(original: &[u8], text: &str) -> Vec<u8> {
    let encoding = Encoding::of(original);
    let Ok(old) = encoding.decode(original) else { return text.into() };
    let new = with_line_ends_of(&old, text);
    let attempts = [encoding.encode(&new), Some(new.into_bytes())];
    let reads_back = |bytes: &Vec<u8>| decode(bytes).is_ok_and(|read| read == text);
    attempts.into_iter().flatten().find(reads_back).unwrap_or_else(|| text.into())
}

fn with_line_ends_of(old: &str, text: &str) -> String {
    let (old, closing) = old.strip_suffix('\x1a').map_or((old, ""), |old| (old, "\x1a"));
    let old = lines(old);
    let new: Vec<&str> = text.split('\n').collect();
    let mut input = InternedInput::<&str>::default();
    input.update_before(old.iter().map(|&(line, _)| line));
    input.update_after(new.iter().copied());
    let diff = Diff::compute(Algorithm::Myers, &input);

    // A changed line takes the end of the line that it replaces, and a new one that of its neighbour.
    let (mut at, mut end, mut written) = (0, old[0].1, String::new());
    for (number, line) in new.iter().enumerate() {
        let is_kept = !diff.is_added(number as u32);
        let is_removed = |at: usize| at < old.len() && diff.is_removed(at as u32);
        while is_kept && is_removed(at) {
            at += 1;
        }
        if is_kept || is_removed(at) {
            end = Some(old[at].1).filter(|end| !end.is_empty()).unwrap_or(end);
            at += 1;
        }
        written += line;
        if number + 1 < new.len() {
            written += if end.is_empty() { "\n" } else { end };
        }
    }
    written + closing
}

/// Each line and its end. The last has none, and may be empty.
fn lines(mut text: &str) -> Vec<(&str, &str)> {
    let mut lines = Vec::new();
    while let Some(at) = text.find(['\r', '\n']) {
        let next = at + if text[at..].starts_with("\r\n") { 2 } else { 1 };
        lines.push((&text[..at], &text[at..next]));
        text = &text[next..];
    }
    lines.push((text, ""));
    lines
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_the_edited_lines_differ() {
        let cases: [(&[u8], &str, &[u8]); 7] = [
            (b"a\r\nb\nc\rd", "a\nB\nc\nd", b"a\r\nB\nc\rd"),
            (b"a\r\nb", "new\na\nb\nlast\n", b"new\r\na\r\nb\r\nlast\r\n"),
            (b"a\nb\r\nc\n", "a\nc\n", b"a\nc\n"),
            (b"ma\xf1ana\r\nb\r\n\x1a", "mañana\né\n", b"ma\xf1ana\r\n\xe9\r\n\x1a"),
            (b"\xff\xfea\0\r\0\n\0", "a\nb", b"\xff\xfea\0\r\0\n\0b\0"),
            (b"\xef\xbb\xbfa\r\n", "b\n", b"\xef\xbb\xbfb\r\n"),
            (b"ma\xf1ana\r\n", "mañana\n山", "mañana\r\n山".as_bytes()),
        ];
        for (original, text, wanted) in cases {
            assert_eq!(rewrite(original, text), wanted, "{text:?}");
        }
    }

    proptest! {
        #![proptest_config(mapc_testing::seeded(500))]
        #[test]
        fn the_file_always_reads_as_the_text(old in "[ab\r\n]{0,12}", text in "[abñ\n]{0,12}") {
            prop_assert_eq!(decode(&rewrite(old.as_bytes(), &text)).unwrap(), text);
            let unchanged = decode(old.as_bytes()).unwrap();
            prop_assert_eq!(rewrite(old.as_bytes(), &unchanged), old.as_bytes());
        }
    }
}
