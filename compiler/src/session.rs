//! One run of the compiler: what the front ends report to, and what comes out at the end.

use std::path::{Path, PathBuf};

use mapc_spec::{Error, Pack, Program};

use crate::frontend::{dungeon, emdl, nreality};
use crate::ir::Level;
use crate::{Diagnostic, Format, Severity, Source, passes};

/// Errors beyond this many are only counted: nobody reads them, and they would fill the memory.
const ERRORS_KEPT: usize = 100;

/// The same for warnings and notes, of which a large and sound collection may have thousands.
const REMARKS_KEPT: usize = 10_000;

/// How to compile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether to run the passes that only make the code smaller. On by default.
    pub optimise: bool,
    /// The folder in which images are looked for. By default, each source's own.
    pub assets: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Options {
        Options { optimise: true, assets: None }
    }
}

/// All that came of compiling some sources.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Build {
    /// The levels that had no error.
    pub pack: Pack,
    /// Every level found, good or faulty, in order.
    pub levels: Vec<Listing>,
    /// The diagnostics, in the order of the sources and of their text.
    pub diagnostics: Vec<Diagnostic>,
    /// How many errors there were, kept among the diagnostics or not.
    pub errors: usize,
    /// How many warnings there were.
    pub warnings: usize,
    /// How many notes there were.
    pub notes: usize,
}

/// One level of a [`Build`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The level's name.
    pub name: String,
    /// Its index in the pack, unless it had an error.
    pub slot: Option<usize>,
    /// The text of the demo in its record, if it has one.
    pub demo: Option<String>,
}

/// Why a [`Build`] cannot give a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The level's source has an error.
    #[error("level {0} did not compile")]
    Faulty(usize),
    /// No level has the index or name asked for.
    #[error("there is no level `{wanted}`: give a name, or an index from 0 to {last}")]
    Unknown {
        /// What was asked for.
        wanted: String,
        /// The last index.
        last: usize,
    },
    /// The verifier refused it.
    #[error(transparent)]
    Refused(#[from] Error),
}

impl Build {
    /// Lists a compiled pack, so that sources and `.bin` files can be treated alike.
    pub fn from_pack(pack: Pack) -> Result<Build, Error> {
        let listing = |slot| {
            Ok(Listing { name: pack.title(slot)?.1.to_owned(), slot: Some(slot), demo: None })
        };
        let levels = (0..pack.len()).map(listing).collect::<Result<_, Error>>()?;
        Ok(Build { pack, levels, ..Build::default() })
    }

    /// The index that `--level` means: that index if there is one, or else the first of that name.
    pub fn find(&self, wanted: &str) -> Result<usize, LevelError> {
        let index = wanted.parse().ok().filter(|&index: &usize| index < self.levels.len());
        let index = index.or_else(|| self.levels.iter().position(|level| level.name == wanted));
        index.ok_or_else(|| self.unknown(wanted))
    }

    /// Decodes and verifies a level, by its index among all that were found.
    pub fn level(&self, index: usize) -> Result<Program, LevelError> {
        let listing = self.levels.get(index).ok_or_else(|| self.unknown(&index.to_string()))?;
        Ok(self.pack.level(listing.slot.ok_or(LevelError::Faulty(index))?)?)
    }

    fn unknown(&self, wanted: &str) -> LevelError {
        let wanted = crate::text::printable(wanted).into_owned();
        LevelError::Unknown { wanted, last: self.levels.len().saturating_sub(1) }
    }
}

/// Compiles sources into one pack. A faulty level is reported and left out, and the rest go on.
pub fn compile(sources: &[Source], options: &Options) -> Build {
    let mut build = Build::default();
    for (index, source) in sources.iter().enumerate() {
        let errors_before = build.errors;
        let mut session =
            Session { build: &mut build, options, source, index, subject: None, errors_before };
        match source.format() {
            Ok(Format::Emdl) => emdl::compile(&mut session),
            Ok(Format::Nreality) => nreality::compile(&mut session),
            Ok(Format::Dungeon) => dungeon::compile(&mut session),
            Err(refusal) => {
                session.report(refusal.clone());
                session.add_faulty("");
            }
        }
    }
    build.diagnostics.sort_by_key(|diagnostic| (diagnostic.source, diagnostic.start()));
    build
}

/// A front end's view of the build, while it reads one source.
pub(crate) struct Session<'a> {
    pub(crate) source: &'a Source,
    pub(crate) options: &'a Options,
    /// Put before each message until the level is added, where a file holds many levels.
    pub(crate) subject: Option<String>,
    build: &'a mut Build,
    index: usize,
    /// The count of errors when the current level began.
    errors_before: usize,
}

impl<'a> Session<'a> {
    pub(crate) fn report(&mut self, mut diagnostic: Diagnostic) {
        let build = &mut *self.build;
        *match diagnostic.severity {
            Severity::Error => &mut build.errors,
            Severity::Warning => &mut build.warnings,
            Severity::Note => &mut build.notes,
        } += 1;
        let is_kept = match diagnostic.severity {
            Severity::Error => build.errors <= ERRORS_KEPT,
            _ => build.warnings + build.notes <= REMARKS_KEPT,
        };
        if is_kept {
            diagnostic.source = self.index;
            if let Some(subject) = &self.subject {
                diagnostic.message = format!("{subject}: {}", diagnostic.message);
            }
            build.diagnostics.push(diagnostic);
        }
    }

    /// Whether an error has been reported since the last level was added.
    pub(crate) fn level_has_errors(&self) -> bool {
        self.build.errors > self.errors_before
    }

    /// The index that the next level will get.
    pub(crate) fn next_index(&self) -> usize {
        self.build.levels.len()
    }

    /// The folder in which images are looked for.
    pub(crate) fn assets(&self) -> &'a Path {
        let own = self.source.path().parent().filter(|folder| *folder != Path::new(""));
        self.options.assets.as_deref().or(own).unwrap_or(Path::new("."))
    }

    /// Runs the passes over a level and adds it to the pack, unless it has had an error.
    pub(crate) fn add(&mut self, level: Level, demo: Option<String>) {
        let (name, span) = (level.name.clone(), level.span.clone());
        let mut slot = None;
        if !self.level_has_errors() {
            match passes::run(level, self).and_then(|code| self.build.pack.push(&code)) {
                Ok(index) => slot = Some(index),
                Err(error) => {
                    let code = if matches!(error, Error::Limit(_)) { "limit" } else { "internal" };
                    self.report(
                        Diagnostic::error(code, error.to_string()).label(span, "in this level"),
                    );
                }
            }
        }
        self.list(Listing { name, slot, demo });
    }

    /// Counts a level that could not be read, so that later ones keep their indices.
    pub(crate) fn add_faulty(&mut self, name: &str) {
        self.list(Listing { name: name.to_owned(), slot: None, demo: None });
    }

    fn list(&mut self, listing: Listing) {
        self.build.levels.push(listing);
        self.errors_before = self.build.errors;
        self.subject = None;
    }
}
