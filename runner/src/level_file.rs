//! The file that `LEVEL` or `PACK` names: a `.bin`, or a source that is compiled on the spot.

use std::path::{Path, PathBuf};

use mapc::console::{self, Failure, Result, counted, name_of, tell};
use mapc::{Build, LevelError, Options, Source};
use mapc_examples::Example;
use mapc_spec::{Pack, Program};

const REMARKS_SHOWN: usize = 3;

pub(crate) struct LevelFile {
    pub(crate) path: PathBuf,
    /// Its levels, faulty ones included, under the indices that `--level` takes.
    pub(crate) build: Build,
    content: Content,
}

enum Content {
    Compiled(Vec<u8>),
    Source(Box<Source>),
}

impl LevelFile {
    /// Reads a file, or standard input for `-`. Errors in a source are kept, and are no failure yet.
    pub(crate) fn read(path: &Path, assets: Option<&Path>) -> Result<LevelFile> {
        LevelFile::new(path, console::read(path)?, assets)
    }

    pub(crate) fn new(path: &Path, bytes: Vec<u8>, assets: Option<&Path>) -> Result<LevelFile> {
        if Pack::has_magic(&bytes) {
            let build = Pack::decode(&bytes).and_then(Build::from_pack);
            let build = build.map_err(|error| Failure::refused(path, error))?;
            return Ok(LevelFile { path: path.into(), build, content: Content::Compiled(bytes) });
        }
        let mut options = Options::default();
        options.assets = assets.map(Path::to_owned);
        let source = Source::new(path, bytes);
        let build = mapc::compile(std::slice::from_ref(&source), &options);
        Ok(LevelFile { path: path.into(), build, content: Content::Source(Box::new(source)) })
    }

    pub(crate) fn example(example: &Example) -> Result<LevelFile> {
        LevelFile::new(Path::new(example.path), example.source.into(), None)
    }

    /// The source, unless the file is a `.bin`.
    pub(crate) fn source(&self) -> Option<&Source> {
        match &self.content {
            Content::Compiled(_) => None,
            Content::Source(source) => Some(source),
        }
    }

    /// The file as it was read.
    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.content {
            Content::Compiled(bytes) => bytes,
            Content::Source(source) => source.bytes(),
        }
    }

    /// How many levels there are, faulty ones included.
    pub(crate) fn len(&self) -> usize {
        self.build.levels.len()
    }

    /// Prints the compiler's diagnostics, and fails if they leave no level to play.
    pub(crate) fn report(&self) -> Result {
        let Build { errors, warnings, notes, .. } = self.build;
        match self.source() {
            // Whoever plays one level of a collection does not want the remarks on all the others.
            Some(_) if errors == 0 && self.len() > 1 && warnings + notes > REMARKS_SHOWN => {
                let (warnings, notes) = (counted(warnings, "warning"), counted(notes, "note"));
                let name = name_of(&self.path);
                tell(format_args!("{name}: {warnings} and {notes}, which `mapc check` shows"));
            }
            Some(source) => console::print_report(&self.build, std::slice::from_ref(source)),
            None => {}
        }
        if self.build.pack.is_empty() { Err(Failure::Reported) } else { Ok(()) }
    }

    /// The index that `--level` means; without it, 0.
    pub(crate) fn find(&self, wanted: Option<&str>) -> Result<usize> {
        wanted.map_or(Ok(0), |wanted| self.build.choose(wanted)).map_err(|error| self.blame(error))
    }

    pub(crate) fn program(&self, index: usize) -> Result<Program> {
        self.build.level(index).map_err(|error| self.blame(error))
    }

    fn blame(&self, error: LevelError) -> Failure {
        Failure::about(&self.path, error)
    }
}
