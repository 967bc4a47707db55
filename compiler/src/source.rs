//! A source file: its text, its format, and the way from a span to a line and a column.

use std::io;
use std::path::{Path, PathBuf};

use mapc_media::link::Link;
use mapc_media::{FileKind, name_of, printable};
use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::frontend::line_index::LineIndex;
use crate::frontend::{dungeon, emdl, nreality};

/// A map format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// An Epiphany cave.
    #[serde(rename = "cave")]
    Emdl,
    /// N and NReality levels, bare or in a userlevels file.
    #[serde(rename = "n")]
    Nreality,
    /// A Text Dungeon.
    Dungeon,
}

impl Format {
    /// A small commented level to start from.
    pub fn starter(self) -> &'static str {
        match self {
            Format::Emdl => include_str!("bin/mapc/starters/cave.emdl"),
            Format::Nreality => include_str!("bin/mapc/starters/n.txt"),
            Format::Dungeon => include_str!("bin/mapc/starters/dungeon.txt"),
        }
    }
}

/// One file to compile.
#[derive(Debug)]
pub struct Source {
    path: PathBuf,
    is_read: bool,
    bytes: Vec<u8>,
    pub(crate) lines: LineIndex,
    /// The format, or why the file is no source at all.
    format: Result<Format, Diagnostic>,
}

impl Source {
    /// Takes a file's bytes, in any encoding that editors save, and tells the format from them.
    /// `path` names the file in messages, and its folder is where images are looked for.
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Source {
        Source::with_format(path, bytes, None)
    }

    /// The same, for a format that may be known already.
    pub fn with_format(
        path: impl Into<PathBuf>,
        bytes: impl Into<Vec<u8>>,
        format: Option<Format>,
    ) -> Source {
        let bytes = bytes.into();
        let (mut text, format) = match read_text(&bytes) {
            Ok(text) => {
                let format = format.map_or_else(|| detect(&text), Ok);
                (text, format)
            }
            Err(refusal) => (String::new(), Err(refusal)),
        };
        if format == Ok(Format::Dungeon) {
            text = text.replace(dungeon::OTHER_LINE_ENDS, "\n");
        }
        Source { path: path.into(), is_read: true, bytes, lines: LineIndex::new(text), format }
    }

    /// Takes what came of reading a file. One that could not be read is reported as a faulty source is.
    pub fn read(path: impl Into<PathBuf>, bytes: io::Result<Vec<u8>>) -> Source {
        let refusal = match bytes {
            Ok(bytes) => return Source::new(path, bytes),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Diagnostic::error("limit", error.to_string())
            }
            Err(error) => Diagnostic::error("unreadable", format!("cannot read it: {error}")),
        };
        Source { is_read: false, ..Source::new(path, []).refused(refusal) }
    }

    pub(crate) fn refused(self, refusal: Diagnostic) -> Source {
        Source { format: Err(refusal), ..self }
    }

    /// Whether the file could be read. If not, [`format`](Source::format) says why.
    pub fn is_read(&self) -> bool {
        self.is_read
    }

    /// What the file is.
    pub fn kind(&self) -> FileKind {
        let is_text = self.is_read && (self.bytes.is_empty() || !self.text().is_empty());
        let of_text = || FileKind::of_text(self.text(), self.format.is_ok());
        FileKind::of_binary(&self.bytes).or(is_text.then(of_text)).unwrap_or(FileKind::Other)
    }

    /// The file's name without its folder and its extension.
    pub fn stem(&self) -> &str {
        self.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The path that it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file as it was read.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The text that spans refer to. Every line end in it is `\n`.
    pub fn text(&self) -> &str {
        self.lines.text()
    }

    /// The format, or the error that says why the file is no source.
    pub fn format(&self) -> Result<Format, &Diagnostic> {
        self.format.as_ref().copied()
    }

    /// The file's name in messages.
    pub(crate) fn name(&self) -> String {
        printable(&name_of(&self.path)).into_owned()
    }

    /// The line and the column in characters of a byte of the text, both from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let before = &self.text()[..self.text().floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        (self.lines.line(before.len()), before[line_start..].chars().count() + 1)
    }
}

/// What a file is, by its bytes.
pub fn kind_of(bytes: &[u8]) -> FileKind {
    FileKind::of_binary(bytes).unwrap_or_else(|| Source::new("", bytes).kind())
}

fn read_text(bytes: &[u8]) -> Result<String, Diagnostic> {
    mapc_media::FILE_BYTES
        .check(bytes.len())
        .map_err(|error| Diagnostic::error("limit", error.to_string()))?;
    let refusal = |what: &str, hint: &str| Err(Diagnostic::error("not-text", what).hint(hint));
    let run = |what: &str| Err(about_run(Diagnostic::error("not-text", what)));
    let compiled = |what: &str| Err(about_compiled(Diagnostic::error("not-text", what)));
    match (FileKind::of_binary(bytes), dungeon::refuse_document(bytes)) {
        (Some(FileKind::Pack), _) => {
            return compiled("this is a compiled level, not a source");
        }
        (Some(FileKind::Page), _) => {
            return compiled("this is an exported page, not a source");
        }
        (Some(FileKind::Studio), _) => {
            return refusal(
                "this is the studio, not a level",
                "open it in a browser, and download the level there",
            );
        }
        (Some(FileKind::Career), _) => {
            return run("this is N's save file, which holds runs but no level");
        }
        (Some(FileKind::Movie), _) => {
            return run("this is a libTAS movie or another gzipped file, not a level");
        }
        (_, Some(document)) => return Err(document),
        _ if bytes.starts_with(b"PK\x03\x04") => {
            return refusal("this is a zip archive", "unpack it, and give the folder");
        }
        _ => {}
    }
    mapc_media::decode(bytes).map_err(|error| {
        Diagnostic::error("not-text", error.to_string())
            .hint("save the level as plain text, in UTF-8")
    })
}

/// The order matters: a dungeon's story or a level's name may look like a little of another format.
fn detect(text: &str) -> Result<Format, Diagnostic> {
    if nreality::is_certain(text) {
        Ok(Format::Nreality)
    } else if emdl::is_certain(text) {
        Ok(Format::Emdl)
    } else if dungeon::is_certain(text) {
        Ok(Format::Dungeon)
    } else if Link::is_in(text) {
        let refusal = Diagnostic::error("unknown-format", "this is a studio link, not a source");
        Err(about_compiled(refusal))
    } else if nreality::is_likely(text) {
        Ok(Format::Nreality)
    } else if nreality::is_demo(text) {
        let refusal = Diagnostic::error("unknown-format", "this is an N demo, not a level");
        Err(about_run(refusal))
    } else if dungeon::is_likely(text) {
        Ok(Format::Dungeon)
    } else {
        let refusal =
            Diagnostic::error("unknown-format", "this is not a cave, an N level or a dungeon");
        let forms = "a cave has lines like `put player (2,2);`, an N level is 713 tiles and a `|`, \
                     and a dungeon has records like `<l,0,0>`";
        Err(refusal.hints(format!("{forms}; `mapc new` writes a starter of each"), forms))
    }
}

/// Says what to do with a run that was given as a level.
fn about_run(refusal: Diagnostic) -> Diagnostic {
    let hint = "play it on its level with `maprun LEVEL --input FILE`";
    refusal.hints(hint, "open its level first, and then the run")
}

fn about_compiled(refusal: Diagnostic) -> Diagnostic {
    let hint = "`maprun` plays it, and `mapc decompile` gives its source back";
    refusal.hints(hint, "open it as a file")
}
