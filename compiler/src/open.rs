//! The one way to open a file of levels, be it a source, a `.bin`, an exported page or a link.

use std::collections::BTreeMap;
use std::path::Path;

use mapc_media::link::{Link, Linked};
use mapc_media::page::{Contents, read_part};
use mapc_media::{FileKind, Images};
use mapc_spec::{Error, Pack};

use crate::assets::ImageCache;
use crate::build::Build;
use crate::choice::Names;
use crate::compile::{Job, Options, compile_with_cache, compile_with_images};
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Source;

/// A file and its levels. Whatever is wrong with it is among the diagnostics, and it lists at least
/// one level, if only a faulty one.
#[derive(Debug)]
#[non_exhaustive]
pub struct LevelFile {
    /// The file as it was read.
    pub source: Source,
    /// Its levels, and what the compiler had to say.
    pub build: Build,
}

impl LevelFile {
    /// The levels of a build that comes from no file.
    pub fn of(build: Build) -> LevelFile {
        LevelFile { source: Source::new("", []), build }
    }

    /// The path that it was given.
    pub fn path(&self) -> &Path {
        self.source.path()
    }

    /// What its levels are called.
    pub fn names(&self) -> Vec<Names<'_>> {
        self.build.names(std::slice::from_ref(&self.source))
    }

    /// Its diagnostics for people, in terminal colours if `colour` is set.
    pub fn report(&self, colour: bool) -> String {
        self.build.report(std::slice::from_ref(&self.source), colour)
    }
}

/// Opens files one by one. An image that several of them name is read once, and shared.
pub struct Opener<'a> {
    options: Options,
    images: ImageCache<'a>,
    run_all: &'a dyn Fn(&mut [Job]),
}

impl<'a> Opener<'a> {
    /// The arguments are those of [`compile_with_threads`](crate::compile_with_threads).
    pub fn new(
        options: Options,
        images: &'a dyn Images,
        run_all: &'a dyn Fn(&mut [Job]),
    ) -> Opener<'a> {
        Opener { options, images: ImageCache::new(images), run_all }
    }

    /// One that works on this thread, and finds no images.
    pub fn alone(options: Options) -> Opener<'static> {
        static NO_IMAGES: BTreeMap<String, Vec<u8>> = BTreeMap::new();
        Opener::new(options, &NO_IMAGES, &|jobs| jobs.iter_mut().for_each(|job| job()))
    }

    /// The same for levels that are only played or compared, and so need no optimising.
    pub fn plain() -> Opener<'static> {
        Opener::alone(Options { optimise: false, ..Options::default() })
    }

    /// Compiles a source, or lists the levels of a pack, a page or a link.
    pub fn open(&self, source: Source) -> LevelFile {
        let read = match FileKind::of_binary(source.bytes()) {
            Some(FileKind::Pack) => Some(read_pack(source.bytes())),
            Some(FileKind::Page) => Some(read_page(source.bytes())),
            None if source.format().is_err() && source.kind() == FileKind::Link => {
                Some(read_link(source.text(), &self.options))
            }
            _ => None,
        };
        let source = match read {
            Some(Ok(build)) => return LevelFile { source, build },
            Some(Err(refusal)) => source.refused(refusal),
            None => source,
        };
        let sources = std::slice::from_ref(&source);
        let build = compile_with_cache(sources, &self.options, &self.images, self.run_all);
        LevelFile { source, build }
    }
}

fn read_pack(bytes: &[u8]) -> Result<Build, Diagnostic> {
    Pack::decode(bytes).and_then(Build::from_pack).map_err(|error| {
        let code = if matches!(error, Error::Limit(_)) { "limit" } else { "bad-pack" };
        Diagnostic::error(code, error.to_string())
    })
}

/// A page lists its levels itself, with their demos. The run that it plays counts as one.
fn read_page(page: &[u8]) -> Result<Build, Diagnostic> {
    let damaged = || Diagnostic::error("bad-pack", "this page is damaged or cut short");
    let build = read_pack(&read_part(page, "pack").ok_or_else(damaged)?)?;
    let contents = read_part(page, "contents").and_then(|json| serde_json::from_slice(&json).ok());
    let Contents { mut listings, level, input, .. } = contents.ok_or_else(damaged)?;
    if let (Some(listing), Some(input)) = (level.and_then(|level| listings.get_mut(level)), input) {
        listing.demo = Some(input);
    }
    Build::listed(build.pack, listings).ok_or_else(damaged)
}

/// The run in a link counts as its level's demo. Its text is in no file, so only its first error is told.
fn read_link(text: &str, options: &Options) -> Result<Build, Diagnostic> {
    let link =
        Link::read(text).map_err(|fault| Diagnostic::error("bad-pack", fault.to_string()))?;
    let mut build = match link.level {
        Linked::Pack(pack) => read_pack(&pack)?,
        Linked::Source(text, images) => {
            let build = compile_with_images(&[Source::new("", text)], options, &images);
            if let Some(error) = build.diagnostics.iter().find(|it| it.severity == Severity::Error)
            {
                let message = format!("the level in this link has an error: {}", error.message);
                return Err(Diagnostic::error(error.code, message).hint("open it in the studio"));
            }
            let empty = || Diagnostic::error("bad-pack", "this link holds no level");
            Build::listed(build.pack, build.levels).ok_or_else(empty)?
        }
    };
    if let (Some(level), Some(input)) = (build.levels.first_mut(), link.input) {
        level.demo = Some(input);
    }
    Ok(build)
}
