//! What a front end hands its levels and diagnostics to.

use std::path::{Path, PathBuf};

use mapc_spec::Error;

use crate::assets::{AssetFolder, ImageCache};
use crate::ir::Level;
use crate::{Build, Diagnostic, Listing, Severity, Source, passes};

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
    /// Whether a dungeon is compiled without its saved game.
    pub fresh: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { optimise: true, assets: None, fresh: false }
    }
}

/// A front end's view of the build, while it reads one source.
pub(crate) struct Session<'a> {
    pub(crate) source: &'a Source,
    pub(crate) options: &'a Options,
    /// Put before each message until the level is added, where a file holds many levels.
    pub(crate) subject: Option<String>,
    images: &'a ImageCache<'a>,
    build: &'a mut Build,
    index: usize,
    /// The count of errors when the current level began.
    errors_before: usize,
}

impl<'a> Session<'a> {
    /// Starts on the source that has `index` among those of the build.
    pub(crate) fn new(
        build: &'a mut Build,
        source: &'a Source,
        index: usize,
        options: &'a Options,
        images: &'a ImageCache<'a>,
    ) -> Session<'a> {
        let errors_before = build.errors;
        Session { source, options, subject: None, images, build, index, errors_before }
    }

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
                diagnostic.name_subject(subject);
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
    pub(crate) fn assets(&self) -> AssetFolder<'a> {
        let own = self.source.path().parent().filter(|folder| *folder != Path::new(""));
        self.images.folder(self.options.assets.as_deref().or(own).unwrap_or(Path::new(".")))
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
