//! The one way to write a file that the user has named. Nothing of value is overwritten: a slip is
//! refused before the work starts, and whatever else would be lost is first kept as `FILE.~N~`.

use std::fs::File;
use std::path::{Path, PathBuf};

use mapc_media::{FileKind, extension, supersedes};

use crate::console::{Failure, Result, tell};
use crate::files::{self, is_standard_stream, is_stream};

/// What a command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writes {
    /// One level's input file.
    Run,
    /// The runs of several levels.
    Runs,
    /// A libTAS movie.
    Movie,
    /// A screenshot.
    Png,
    /// An animation.
    Gif,
    /// An MP4 video.
    Video,
    /// An exported page, or the studio.
    Page,
    /// A `.bin`.
    Pack,
    /// A level's text.
    Source,
}

/// The extensions that promise a kind of file. Any other, and none, is free for all.
const EXTENSIONS: [(&[&str], &str, &[Writes]); 12] = [
    (&["input", "json", "jsonl"], "a run", &[Writes::Run, Writes::Runs]),
    (&["ltm"], "a libTAS movie", &[Writes::Movie]),
    (&["png"], "a PNG picture", &[Writes::Png]),
    (&["gif"], "a GIF", &[Writes::Gif]),
    (&["htm", "html"], "a web page", &[Writes::Page]),
    (&["bin"], "a compiled pack", &[Writes::Pack]),
    (&["emdl", "map"], "a source", &[Writes::Source]),
    (&["apng", "bmp", "jpeg", "jpg", "svg", "tif", "tiff", "webp"], "another kind of picture", &[]),
    (&["m4v", "mp4"], "a video (MP4)", &[Writes::Video]),
    (&["avi", "mkv", "mov", "mpeg", "mpg", "webm", "wmv"], "another kind of video", &[]),
    (&["save", "sol"], "a saved game", &[]),
    (&["7z", "doc", "docx", "gz", "odt", "pdf", "tar", "zip"], "a document or an archive", &[]),
];

impl Writes {
    /// Whether a path's extension promises some kind of file.
    pub fn is_promised_by(path: &Path) -> bool {
        EXTENSIONS.iter().any(|(extensions, ..)| extensions.contains(&&*extension(path)))
    }

    fn noun(self) -> &'static str {
        let row = EXTENSIONS.iter().find(|(_, _, writers)| writers.contains(&self));
        row.map_or("", |&(_, noun, _)| noun)
    }

    /// Why it must not take the place of a file of that kind, as a clause that follows the name.
    fn refusal(self, kind: FileKind) -> Option<String> {
        let is_run = matches!(self, Writes::Run | Writes::Runs);
        let what = match kind {
            FileKind::Wins if self == Writes::Runs => return None,
            FileKind::Wins if matches!(self, Writes::Run | Writes::Movie) => {
                return Some(
                    "holds the wins of several levels, and one run never replaces them".into(),
                );
            }
            FileKind::Source | FileKind::Wins => "a level (a source)",
            FileKind::Pack if self != Writes::Pack => "a level (a compiled pack)",
            FileKind::Career => "N's save file",
            FileKind::SavedGame => "a saved game",
            FileKind::Movie if self != Writes::Movie => "a movie or an archive",
            FileKind::Demo | FileKind::Moves | FileKind::RunLines if !is_run => "a run",
            _ => return None,
        };
        Some(format!("is {what}, and is never overwritten"))
    }
}

/// Hands out the outputs of one command.
pub struct Guard {
    kind_of: fn(&[u8]) -> FileKind,
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Guard {
    /// `inputs` are the files that the command reads, and `kind_of` tells what a file's bytes are.
    pub fn new<'a>(
        inputs: impl Iterator<Item = &'a Path>,
        kind_of: fn(&[u8]) -> FileKind,
    ) -> Guard {
        let mut guard = Guard { kind_of, inputs: Vec::new(), outputs: Vec::new() };
        guard.add_inputs(inputs);
        guard
    }

    /// Notes more files that the command reads.
    pub fn add_inputs<'a>(&mut self, inputs: impl Iterator<Item = &'a Path>) {
        self.inputs.extend(inputs.filter(|path| !is_standard_stream(path)).map(resolved));
    }

    /// Checks the path that `option` names. A slip such as `-o other.emdl` is caught too, although
    /// that file is no input.
    pub fn claim(&mut self, option: &'static str, path: &Path, writes: Writes) -> Result<Output> {
        let (held, original) = Default::default();
        let mut output =
            Output { option, path: path.into(), writes, kind_of: self.kind_of, held, original };
        let target = resolved(path);
        if self.outputs.contains(&target) {
            return Err(output.refuse("is named twice"));
        }
        self.outputs.push(target.clone());
        if files::is_folder(path) {
            return Err(Failure::unwritable(path, "it is a folder"));
        }
        output.look()?;
        if self.inputs.contains(&target) {
            return Err(output.refuse("is being read, and is never overwritten"));
        } else if output.is_stream() {
            return Ok(output);
        }
        let extension = &*extension(path);
        let promise = EXTENSIONS.iter().find(|(extensions, ..)| extensions.contains(&extension));
        if let Some((_, noun, _)) = promise.filter(|(.., writers)| !writers.contains(&writes)) {
            return Err(
                output.refuse(&format!("is a name for {noun}, and this is {}", writes.noun()))
            );
        }
        if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
            return Err(Failure::unwritable(path, "its folder does not exist"));
        }
        if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(Failure::unwritable(path, "the file is read-only"));
        }
        Ok(output)
    }
}

/// The same path for every spelling of a file.
fn resolved(path: &Path) -> PathBuf {
    files::target(path).filter(|_| !is_standard_stream(path)).unwrap_or_else(|| path.into())
}

/// A file that a command may write, once or many times.
pub struct Output {
    option: &'static str,
    path: PathBuf,
    writes: Writes,
    kind_of: fn(&[u8]) -> FileKind,
    /// What the file held when it was last read or written.
    held: Vec<u8>,
    /// What it held before this command wrote to it, until that has been backed up.
    original: Option<Vec<u8>>,
}

impl Output {
    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a device or a pipe, which is added to and holds nothing that could be lost.
    pub fn is_stream(&self) -> bool {
        is_stream(&self.path)
    }

    /// What the file held when it was last read or written.
    pub fn held(&self) -> &[u8] {
        &self.held
    }

    /// Writes a picture, a video, a page, a pack or a source.
    pub fn write(&mut self, bytes: &[u8]) -> Result {
        let _lock = self.lock()?;
        self.replace(bytes, self.would_lose(bytes)).map(drop)
    }

    /// Whether work would be lost if `bytes` took the place of what it [holds](Output::held). Runs are
    /// not compared here, but by their writer.
    pub(crate) fn would_lose(&self, bytes: &[u8]) -> bool {
        self.held != bytes && !supersedes(bytes, &self.held)
    }

    /// Keeps our other programs from changing the file until the result is dropped, and brings
    /// [`held`](Output::held) up to date. The flag says whether that has changed.
    pub fn lock(&mut self) -> Result<(Option<File>, bool)> {
        let lock = if self.is_stream() { None } else { files::lock(&self.path) };
        self.look().map(|has_changed| (lock, has_changed))
    }

    /// Writes the file, which must be [locked](Output::lock). If that `is_loss`, what it held before
    /// this command is first backed up, once. Gives the path of such a backup.
    pub fn replace(&mut self, bytes: &[u8], is_loss: bool) -> Result<Option<PathBuf>> {
        let unwritable = |error| match is_standard_stream(&self.path) {
            true => Failure::Output(error),
            false => Failure::unwritable(&self.path, error),
        };
        let lost = self.original.as_ref().filter(|old| is_loss && *old != bytes);
        let backup =
            lost.map(|old| files::back_up(&self.path, old)).transpose().map_err(unwritable)?;
        let written = files::write(&self.path, bytes).map_err(unwritable);
        match &backup {
            Some(backup) if written.is_err() => _ = std::fs::remove_file(backup),
            Some(backup) => {
                tell(format_args!(
                    "what {} held is kept as {}",
                    self.path.display(),
                    backup.display()
                ));
                self.original = None;
            }
            None => {}
        }
        written?;
        if !self.is_stream() {
            self.held = bytes.into();
        }
        Ok(backup)
    }

    /// Reads the file again. What this command did not put there is checked as it was at the start.
    fn look(&mut self) -> Result<bool> {
        if self.is_stream() {
            return Ok(false);
        }
        let held = files::read_if_there(&self.path).map_err(|error| {
            Failure::unwritable(&self.path, format!("what it holds cannot be read: {error}"))
        })?;
        let held = held.unwrap_or_default();
        let has_changed = held != self.held;
        if has_changed {
            let kind = (self.kind_of)(&held);
            if let Some(why) = self.writes.refusal(kind) {
                return Err(self.refuse(&why));
            }
            self.original = (kind != FileKind::Empty).then(|| held.clone());
            self.held = held;
        }
        Ok(has_changed)
    }

    fn refuse(&self, why: &str) -> Failure {
        Failure::Usage(format!(
            "{} {why}; name another file for {}",
            self.path.display(),
            self.option
        ))
    }
}
