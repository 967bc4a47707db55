//! The levels that a window offers: those of one file, or the bundled examples.

use std::path::Path;
use std::sync::Arc;

use mapc::console::Result;
use mapc::files::is_standard_stream;
use mapc_examples::Example;
use mapc_vm::Machine;

use crate::input::{InputFile, Tape};
use crate::level_file::LevelFile;

pub(crate) struct Shelf {
    pub(super) entries: Vec<Entry>,
    /// The file that all the levels come from, unless they are the examples.
    pub(super) file: Option<Arc<LevelFile>>,
}

pub(super) struct Entry {
    pub(super) file: Arc<LevelFile>,
    /// The level's index in its file.
    pub(super) index: usize,
    example: Option<&'static Example>,
}

impl Shelf {
    pub(crate) fn new(file: Arc<LevelFile>) -> Shelf {
        Shelf { entries: entries(file.clone(), None).collect(), file: Some(file) }
    }

    pub(crate) fn examples() -> Result<Shelf> {
        let mut all = Vec::new();
        for example in mapc_examples::ALL {
            all.extend(entries(Arc::new(LevelFile::example(example)?), Some(example)));
        }
        Ok(Shelf { entries: all, file: None })
    }

    /// The file's path, if it can be read again.
    pub(super) fn path(&self) -> Option<&Path> {
        let path = self.file.as_ref()?.path.as_path();
        // A pipe would be empty, or wait for ever. A file that is missing may be back soon.
        let is_stream = is_standard_stream(path) || (path.exists() && !path.is_file());
        (!is_stream).then_some(path)
    }
}

fn entries(file: Arc<LevelFile>, example: Option<&'static Example>) -> impl Iterator<Item = Entry> {
    (0..file.len()).map(move |index| Entry { file: file.clone(), index, example })
}

impl Entry {
    pub(super) fn machine(&self) -> Result<Machine> {
        Ok(Machine::new(&self.file.program(self.index)?))
    }

    pub(super) fn has_compiled(&self) -> bool {
        self.file.build.levels[self.index].slot.is_some()
    }

    /// The start of the level's name, or failing that its file's.
    pub(super) fn name(&self) -> String {
        const LONGEST: usize = 200;
        match self.file.build.levels[self.index].name.as_str() {
            "" if self.file.len() > 1 => format!("Level {}", self.index),
            "" => self.file.path.file_stem().unwrap_or_default().to_string_lossy().into(),
            name => mapc::text::printable(&name[..name.floor_char_boundary(LONGEST)]).into(),
        }
    }

    pub(super) fn has_demo(&self) -> bool {
        self.example.is_some() || self.file.build.levels[self.index].demo.is_some()
    }

    /// The run that comes with the level: its record's demo, or an example's win.
    pub(super) fn demo(&self, fresh: &Machine) -> Option<Tape> {
        let own = self.file.build.levels[self.index].demo.as_deref();
        let text = own.or(self.example.map(|example| example.win))?;
        Some(InputFile::new(text).tape(fresh, self.index).ok()?.tape)
    }
}
