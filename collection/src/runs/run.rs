//! One run out of a file.

use std::path::Path;
use std::sync::Arc;

use mapc::{FileKind, LevelFile};
use mapc_media::name_of;
use mapc_replay::{Movie, Reading, Remark, Tape, Win};
use mapc_vm::dungeon::Language;
use mapc_vm::{Machine, Rules};

use crate::{Collection, Owner};

/// One run, and the level that it is for.
#[derive(Clone, Debug)]
pub struct Run {
    /// The file that it is from. The path is empty for text that is from no file.
    pub file: Arc<Path>,
    /// The level that it says it is for.
    pub owner: Owner,
    /// The number of N's own level that it is known by, such as `04-1`.
    pub(crate) number: Option<String>,
    /// Whether other levels than its owner have that number too.
    pub(crate) is_guess: bool,
    pub(crate) origin: Origin,
    pub(crate) content: Content,
    /// What a dungeon's commands are in, if not in the dungeon's own language.
    pub(crate) language: Option<Language>,
}

/// The kind of file that a run is from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// An input file or a movie, whose name is all that tells its level.
    Loose,
    /// The record with this index in a file of N's records.
    Record(Arc<LevelFile>, usize),
    /// This line of JSON.
    Line(Arc<str>),
    /// The level's own file.
    Demo,
    /// N's save file.
    Career,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Text(String),
    /// With the frame at which its owner's run starts, if its owner is known.
    Movie(Arc<Movie>, Option<usize>),
    Unreadable(Remark),
}

impl Run {
    pub(crate) fn new(file: &Path, owner: Owner, origin: Origin, content: Content) -> Run {
        let (number, is_guess, language) = Default::default();
        Run { file: file.into(), owner, number, is_guess, origin, content, language }
    }

    /// The same run, as one of the level with a number such as `04-1`.
    pub(crate) fn numbered(self, collection: &Collection, number: &str) -> Run {
        let (owner, is_guess) = collection.owner_of_number(number, &self.file);
        Run { owner, is_guess, number: Some(number.into()), ..self }
    }

    /// The demo that a level's own file holds.
    pub(crate) fn demo(file: &Path, level: usize, text: &str) -> Run {
        Run::new(file, Owner::Level(level), Origin::Demo, Content::Text(text.into()))
    }

    /// The level to play it on, when the user names none: its own, or else the only one, unless it is for
    /// one that is absent.
    pub fn level(&self, collection: &Collection) -> Option<usize> {
        self.owner.level().or((collection.len() == 1 && self.owner == Owner::Unknown).then_some(0))
    }

    /// Whether it is all that its file holds, or a part of a movie.
    pub fn is_loose(&self) -> bool {
        matches!(self.origin, Origin::Loose)
    }

    /// Whether its file could not be read.
    pub fn is_damaged(&self) -> bool {
        matches!(self.content, Content::Unreadable(_))
    }

    /// Whether it may be played on a level that the user chooses. A save knows which level it means.
    pub fn may_be_moved(&self) -> bool {
        !matches!(self.origin, Origin::Career)
    }

    /// Whether it is one of N's compressed demos, which cannot be read.
    pub fn is_compressed(&self) -> bool {
        let is_code = |text: &str| text.trim_start_matches(mapc_media::is_blank).starts_with('A');
        !self.is_loose() && matches!(&self.content, Content::Text(text) if is_code(text))
    }

    /// Reads it for a level, which `fresh` plays. If it was made on another, the reading has the
    /// warning `other-level`.
    pub fn read(
        &self,
        collection: &Collection,
        level: usize,
        fresh: &Machine,
    ) -> Result<Reading, Remark> {
        let mut reading = match &self.content {
            Content::Text(text) => Tape::parse(text, fresh, self.language)?,
            Content::Movie(..) if fresh.program().rules() != Rules::Platform => {
                return Err(Remark::new("bad-input", "it holds runs of N, and this is no N level"));
            }
            Content::Movie(movie, start) => {
                movie.run(start.unwrap_or_else(|| movie.start_of(fresh)), fresh)
            }
            Content::Unreadable(fault) => return Err(fault.clone()),
        };
        reading.warning =
            self.mismatch(collection, level).or(self.guess_warning(level)).or(reading.warning);
        Ok(reading)
    }

    /// Whether it is a run of the level's game.
    pub fn can_be_read(&self, collection: &Collection, level: usize) -> bool {
        collection.machine(level).is_ok_and(|fresh| self.read(collection, level, &fresh).is_ok())
    }

    /// Whether it looks like a run of any game.
    pub fn has_shape(&self) -> bool {
        match &self.content {
            Content::Text(text) => FileKind::of_text(text, false) != FileKind::Other,
            Content::Movie(..) => true,
            Content::Unreadable(_) => false,
        }
    }

    pub(crate) fn win(&self, collection: &Collection, level: usize) -> Option<Win> {
        let fresh = collection.machine(level).ok()?;
        Win::of(&self.read(collection, level, &fresh).ok()?.tape, fresh.program())
    }

    fn guess_warning(&self, level: usize) -> Option<Remark> {
        let is_guess = self.is_guess && self.owner == Owner::Level(level);
        let number = self.number.as_ref().filter(|_| is_guess)?;
        let message = format!("several levels have the number {number}, and this is the first");
        Some(Remark::new("other-level", message))
    }

    /// The text of an input file that holds it alone.
    pub fn text(&self, collection: &Collection, level: usize) -> Result<String, Remark> {
        if let (Content::Text(text), None) = (&self.content, self.language) {
            return Ok(text.clone());
        }
        let fresh = collection.machine(level);
        let mut end = fresh.map_err(|error| Remark::new("no-level", error.to_string()))?;
        let tape = self.read(collection, level, &end)?.tape;
        tape.play(&mut end);
        Ok(tape.text(&end))
    }

    /// The warning that it was made on another level than this, if it was.
    pub fn mismatch(&self, collection: &Collection, level: usize) -> Option<Remark> {
        let is_alike = |own: usize| collection.identity(own) == collection.identity(level);
        let message = match (self.owner, &self.number) {
            (Owner::Unknown, _) => return None,
            (Owner::Level(own), _) if own == level || is_alike(own) => return None,
            (Owner::Changed(own), _) if own == level || is_alike(own) => {
                return Some(Owner::changed());
            }
            (_, Some(number)) if collection.number(level) == Some(number) => return None,
            (_, Some(number)) => format!("this run is for level {number}"),
            _ => "this demo was recorded on a different level".into(),
        };
        Some(Remark::new("other-level", message))
    }

    /// Why it cannot be played, when it has no level in the collection.
    pub fn homeless(&self) -> Remark {
        let cause = match (&self.content, &self.number) {
            (Content::Unreadable(fault), _) => return fault.clone(),
            (_, Some(number)) => format!("no level's name starts with {number}"),
            _ if self.owner == Owner::Absent => "its level is not among these".into(),
            _ => "it does not hold its level, and its name is neither that of a level's file nor \
                  starts with a number such as `04-1`"
                .into(),
        };
        Remark::new("no-level", cause)
    }

    /// A remark about it, with its file's name in front.
    pub fn blame(&self, remark: Remark) -> Remark {
        blame(&self.file, remark)
    }
}

pub(super) fn blame(file: &Path, remark: Remark) -> Remark {
    if file == Path::new("") {
        remark
    } else {
        Remark::new(remark.code, format!("{}: {remark}", name_of(file)))
    }
}
