//! What a file is, told by its content and never by its name.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::link::Link;
use crate::{is_blank, page};

/// The start of a dungeon's saved game, up to its version.
pub const SAVED_GAME: &str = "mapc save ";

/// The first line of the files of records that `maprun` writes.
pub const WINS_TITLE: &str = "Winning demos, written by maprun";

/// What a file is. Only the compiler can tell a source, so `mapc::Source::kind` gives the whole answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// The text of one or more levels.
    Source,
    /// A source of N records that `maprun` wrote to hold their demos.
    Wins,
    /// A `.bin`.
    Pack,
    /// An exported page, which holds a pack.
    Page,
    /// A text with a link of the studio's in it.
    Link,
    /// The studio's page.
    Studio,
    /// A PNG, a GIF or a JPEG.
    Picture,
    /// An MP4 video.
    Video,
    /// A libTAS movie, or any other gzipped file.
    Movie,
    /// N's own save file.
    Career,
    /// The saved game of a compiled dungeon.
    SavedGame,
    /// An N demo.
    Demo,
    /// A line of JSON for each run.
    RunLines,
    /// What looks like a cave's moves or a dungeon's commands, but could be other text.
    Moves,
    /// Nothing, or only blanks.
    Empty,
    /// None of these.
    Other,
}

impl FileKind {
    /// The kind of a file that is not text.
    pub fn of_binary(bytes: &[u8]) -> Option<FileKind> {
        Some(match bytes {
            _ if mapc_spec::Pack::has_magic(bytes) => FileKind::Pack,
            [0x1f, 0x8b, ..] => FileKind::Movie,
            [0, 0xbf, _, _, _, _, b'T', b'C', b'S', b'O', ..] => FileKind::Career,
            [0x89, b'P', b'N', b'G', ..]
            | [b'G', b'I', b'F', b'8', _, b'a', ..]
            | [0xff, 0xd8, 0xff, ..] => FileKind::Picture,
            [0, 0, _, _, b'f', b't', b'y', b'p', ..] => FileKind::Video,
            _ if page::has_part(bytes, "pack") => FileKind::Page,
            _ if page::has_part(bytes, "files") => FileKind::Studio,
            _ => return None,
        })
    }

    /// The kind of a text. `is_source` is the compiler's opinion of it.
    pub fn of_text(text: &str, is_source: bool) -> FileKind {
        let text = text.trim_matches(is_blank);
        let first_line = text.lines().next().unwrap_or_default();
        match () {
            _ if text.is_empty() => FileKind::Empty,
            _ if text.starts_with(SAVED_GAME) => FileKind::SavedGame,
            _ if text.starts_with(WINS_TITLE) => FileKind::Wins,
            // A line may quote a level, which must not make the file pass for a source.
            _ if is_run_line(first_line) => FileKind::RunLines,
            _ if is_source => FileKind::Source,
            _ if Link::is_in(text) => FileKind::Link,
            _ if first_line.contains(':') && is_demo_line(first_line) => FileKind::Demo,
            _ if is_moves(text) || is_commands(text) => FileKind::Moves,
            _ => FileKind::Other,
        }
    }
}

/// Whether a line has only what N's demos are written with.
pub fn is_demo_line(line: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || ":|#".contains(c) || is_blank(c))
}

/// Whether a text has only what a cave's moves are written with.
pub fn is_moves(text: &str) -> bool {
    text.chars().all(|c| "UDLRudlr.…".contains(c) || is_blank(c))
}

/// A dungeon takes any line as a command, so this asks for short lines and one of the four moves.
fn is_commands(text: &str) -> bool {
    const LONGEST_COMMAND: usize = 80;
    text.lines().all(|line| line.chars().count() <= LONGEST_COMMAND)
        && text.lines().any(|line| matches!(line.trim(), "f" | "b" | "l" | "r"))
}

/// Whether a line is a run for `batch`, or an answer of `solve` or `improve`.
fn is_run_line(line: &str) -> bool {
    #[derive(Deserialize)]
    struct Fields {
        input: Option<IgnoredAny>,
        searched: Option<IgnoredAny>,
    }
    line.starts_with('{')
        && serde_json::from_str(line)
            .is_ok_and(|Fields { input, searched }| input.or(searched).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_a_run_only_if_it_has_the_shape_of_one() {
        for (text, kind) in [
            (" #9:107374190|34#\nmy best", FileKind::Demo),
            ("12:30 is when I gave up", FileKind::Other),
            ("RR.d\nL", FileKind::Moves),
            ("take lamp\nf", FileKind::Moves),
            (r#"{"level": 0, "input": "R"}"#, FileKind::RunLines),
            (r#"{"level": 0, "verdict": "unknown", "searched": 5}"#, FileKind::RunLines),
            (r#"{"theme": "dark"}"#, FileKind::Other),
            ("\u{feff} \n", FileKind::Empty),
        ] {
            assert_eq!(FileKind::of_text(text, false), kind, "{text}");
        }
    }
}
