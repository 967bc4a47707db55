//! The way between an editor's offsets and the compiler's.
//!
//! An editor counts UTF-16 units of the text as it stands. The compiler counts bytes of a text that
//! has no byte order mark, and in which every line end is `\n`.

pub(super) struct Offsets {
    /// Pairs of offsets that mean the same place. From each pair to the next, both texts are ASCII
    /// but for the last character, so the two counts run in step.
    anchors: Vec<Anchor>,
    /// The editor's first line end.
    pub(super) line_end: &'static str,
}

#[derive(Clone, Copy)]
struct Anchor {
    editor: u32,
    source: u32,
}

impl Offsets {
    pub(super) fn between(editor: &str, source: &str) -> Offsets {
        let mut rest = editor.strip_prefix('\u{feff}').unwrap_or(editor);
        let mut last = Anchor { editor: u32::from(rest.len() < editor.len()), source: 0 };
        let mut anchors = vec![last];
        while let Some(plain) = rest.bytes().position(|byte| !byte.is_ascii() || byte == b'\r') {
            let at = last.source as usize + plain;
            let ours = source.get(at..).and_then(|tail| tail.chars().next());
            let (Some(theirs), Some(ours)) = (rest[plain..].chars().next(), ours) else { break };
            let is_crlf = usize::from(rest[plain..].starts_with("\r\n"));
            rest = &rest[plain + theirs.len_utf8() + is_crlf..];
            last.editor += (plain + theirs.len_utf16() + is_crlf) as u32;
            last.source = (at + ours.len_utf8()) as u32;
            anchors.push(last);
        }
        let line_end = match editor.find(['\n', '\r']).map(|at| &editor[at..]) {
            Some(end) if end.starts_with("\r\n") => "\r\n",
            Some(end) if end.starts_with('\r') => "\r",
            _ => "\n",
        };
        Offsets { anchors, line_end }
    }

    /// `at` is on a character boundary of the source.
    pub(super) fn in_editor(&self, at: usize) -> usize {
        let passed = self.anchors.partition_point(|anchor| anchor.source as usize <= at);
        let anchor = self.anchors[passed - 1];
        anchor.editor as usize + (at - anchor.source as usize)
    }

    /// An offset within a character, or within `\r\n`, gives a byte of that character.
    pub(super) fn in_source(&self, at: usize) -> usize {
        let passed = self.anchors.partition_point(|anchor| anchor.editor as usize <= at);
        let Some(anchor) = self.anchors[..passed].last() else { return 0 };
        let last = self.anchors.get(passed).map_or(usize::MAX, |next| next.source as usize - 1);
        (at - anchor.editor as usize).saturating_add(anchor.source as usize).min(last)
    }
}
