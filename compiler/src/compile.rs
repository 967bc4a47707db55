//! The driver. Data goes one way: text, tree, IR, passes, bytes.
//!
//! The sources are cut into units, most of which are one level. Units know nothing of each other,
//! so a round of them is compiled at once, on whatever threads the host lends. The results are
//! then added to the build in the order of the text, so the threads cannot change it.

use std::path::{Path, PathBuf};

use mapc_spec::{EncodedLevel, Error, Pack, limits};

use crate::assets::{AssetFolder, ImageCache, Images};
use crate::build::{Build, Counts, Listing};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::frontend::nreality::records::{Finder, Found};
use crate::frontend::{dungeon, emdl, nreality};
use crate::ir::Lowered;
use crate::passes;
use crate::source::{Format, Source};

/// A round ends at this many units or bytes of text, which bounds the results that wait in memory.
const ROUND_UNITS: usize = 2048;
const ROUND_BYTES: usize = 1 << 20;

/// How to compile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether to run the passes that only make the code smaller. On by default. Turn it off to
    /// check or play a source sooner: the levels play the same, and the diagnostics are the same,
    /// since what comes near a limit is optimised anyway.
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

/// A piece of work that shares nothing with the others of its round. It is to be called once.
pub type Job<'a> = Box<dyn FnMut() + Send + 'a>;

/// Compiles sources into one pack. A faulty level is reported and left out, and the rest go on.
///
/// With the default feature `cli`, images are read from the disk. Without it, none is found.
pub fn compile(sources: &[Source], options: &Options) -> Build {
    #[cfg(feature = "cli")]
    let images = crate::files::Disk;
    #[cfg(not(feature = "cli"))]
    let images = std::collections::BTreeMap::new();
    compile_with_images(sources, options, &images)
}

/// The same, with images that the caller supplies.
pub fn compile_with_images(sources: &[Source], options: &Options, images: &dyn Images) -> Build {
    compile_with_threads(sources, options, images, &|jobs| jobs.iter_mut().for_each(|job| job()))
}

/// The same, on threads that the caller lends. The build does not depend on them.
///
/// `run_all` calls each job once, in any order and on any threads, and returns when all are done.
/// With rayon it is `&|jobs| jobs.par_iter_mut().for_each(|job| job())`. `images` is only used on
/// the calling thread.
pub fn compile_with_threads(
    sources: &[Source],
    options: &Options,
    images: &dyn Images,
    run_all: &dyn Fn(&mut [Job]),
) -> Build {
    let images = &ImageCache::new(images);
    let attempt = |options: &Options| {
        let build = Build { sources: vec![Counts::default(); sources.len()], ..Build::default() };
        let (diagnostics, round, round_bytes) = Default::default();
        Driver { options, images, run_all, build, diagnostics, round, round_bytes }
            .run(sources, &sources.iter().map(finder).collect::<Vec<_>>())
    };
    let optimised = || attempt(&Options { optimise: true, ..options.clone() });
    attempt(options).or_else(optimised).unwrap_or_default()
}

fn finder(source: &Source) -> Option<Finder<'_>> {
    (source.format() == Ok(Format::Nreality)).then(|| Finder::new(source.text()))
}

struct Driver<'a> {
    options: &'a Options,
    images: &'a ImageCache<'a>,
    run_all: &'a dyn Fn(&mut [Job]),
    build: Build,
    diagnostics: Diagnostics,
    round: Vec<Unit<'a>>,
    round_bytes: usize,
}

/// What is compiled in one go: a whole source, or one part of a file of N levels.
struct Unit<'a> {
    source: &'a Source,
    source_index: usize,
    part: Option<Found<'a>>,
    /// How many levels of the build come before it.
    level_index: usize,
}

impl<'a> Driver<'a> {
    /// `None` if the pack is not optimised, and has come so near its limit that this might matter.
    fn run(mut self, sources: &'a [Source], finders: &'a [Option<Finder<'a>>]) -> Option<Build> {
        let mut level_index = 0;
        for (source_index, (source, finder)) in sources.iter().zip(finders).enumerate() {
            let first = level_index;
            let mut plan = |part: Option<Found<'a>>, level_index: &mut usize| {
                let unit = Unit { source, source_index, part, level_index: *level_index };
                *level_index += usize::from(unit.part.as_ref().is_none_or(Found::is_level));
                self.plan(unit)
            };
            let mut is_cramped = false;
            finder.iter().for_each(|finder| {
                finder.find(|part| {
                    is_cramped = plan(Some(part), &mut level_index).is_none();
                    let is_full = level_index > limits::LEVELS.max.max(first);
                    (!is_cramped && !is_full).then_some(())
                });
            });
            if is_cramped {
                return None;
            } else if level_index == first {
                plan(None, &mut level_index)?;
            }
        }
        self.finish_round()?;
        let Driver { mut build, diagnostics: said, .. } = self;
        (build.errors, build.warnings, build.notes) = (said.errors, said.warnings, said.notes);
        build.diagnostics = said.kept;
        build.diagnostics.sort_by_key(|diagnostic| (diagnostic.source, diagnostic.start()));
        Some(build)
    }

    fn plan(&mut self, unit: Unit<'a>) -> Option<()> {
        self.round_bytes += unit.part.as_ref().map_or(unit.source.text().len(), Found::len);
        self.round.push(unit);
        let is_full = self.round.len() >= ROUND_UNITS || self.round_bytes >= ROUND_BYTES;
        if is_full { self.finish_round() } else { Some(()) }
    }

    fn finish_round(&mut self) -> Option<()> {
        let (round, options) = (std::mem::take(&mut self.round), self.options);
        self.round_bytes = 0;
        let mut results: Vec<_> = round.iter().map(|_| None).collect();
        if round.len() > 1 {
            let jobs = round.iter().zip(&mut results).map(|(unit, result)| {
                Box::new(move || *result = unit.compile_apart(options)) as Job
            });
            (self.run_all)(&mut jobs.collect::<Vec<_>>());
        }
        for (unit, result) in round.iter().zip(results) {
            let pack = &mut self.build.pack;
            let (lowered, slot) = match result {
                Some((lowered, encoded)) => {
                    (lowered, encoded.map(|encoded| pack.push_encoded(encoded?)))
                }
                None => unit.compile_into(pack, options, self.images),
            };
            let is_cramped = pack.size() > limits::PACK_BYTES.max / 2
                || slot == Some(Err(Error::Limit(limits::PACK_BYTES)));
            if is_cramped && !options.optimise {
                return None;
            }
            self.list(unit, lowered, slot);
        }
        Some(())
    }

    /// Adds a unit's diagnostics to the build, and lists its level if it is one.
    fn list(&mut self, unit: &Unit, lowered: Lowered, slot: Option<Result<usize, Error>>) {
        let Lowered { name, subject, span, demo, diagnostics: mut said, .. } = lowered;
        if let Some(Err(error)) = &slot {
            let code = if matches!(error, Error::Limit(_)) { "limit" } else { "internal" };
            said.report(Diagnostic::error(code, error.to_string()).label(span, "in this level"));
        }
        for diagnostic in &mut said.kept {
            diagnostic.source = unit.source_index;
            subject.iter().for_each(|subject| diagnostic.name_subject(subject));
        }
        let counts = &mut self.build.sources[unit.source_index];
        counts.errors += said.errors;
        counts.warnings += said.warnings;
        self.diagnostics.append(said);
        if unit.part.as_ref().is_none_or(Found::is_level) {
            self.build.levels.push(Listing { name, slot: slot.and_then(Result::ok), demo });
        }
    }
}

impl Unit<'_> {
    /// Compiles it on any thread. `None` if it names an image: those come from the host, and are
    /// numbered across the pack.
    fn compile_apart(
        &self,
        options: &Options,
    ) -> Option<(Lowered, Option<Result<EncodedLevel, Error>>)> {
        let assets = AssetFolder::closed();
        let mut lowered = self.lower(options, &assets);
        let encode = |level| EncodedLevel::new(&passes::run(level, options.optimise)?);
        let encoded = (!assets.was_asked()).then(|| lowered.level.take().map(encode))?;
        Some((lowered, encoded))
    }

    /// Compiles it on the calling thread. Its slot in the pack is `None` if its text has an error.
    fn compile_into(
        &self,
        pack: &mut Pack,
        options: &Options,
        images: &ImageCache,
    ) -> (Lowered, Option<Result<usize, Error>>) {
        let own = self.source.path().parent().filter(|folder| *folder != Path::new(""));
        let assets = images.folder(options.assets.as_deref().or(own).unwrap_or(Path::new(".")));
        let mut lowered = self.lower(options, &assets);
        let slot = lowered.level.take().map(|it| pack.push(&passes::run(it, options.optimise)?));
        (lowered, slot)
    }

    fn lower(&self, options: &Options, assets: &AssetFolder) -> Lowered {
        let source = self.source;
        match (source.format(), &self.part) {
            (_, Some(part)) => nreality::lower(source.text(), part, self.level_index, assets),
            (Ok(Format::Nreality), None) => Lowered::refused(nreality::no_level()),
            (Ok(Format::Emdl), None) => emdl::lower(source),
            (Ok(Format::Dungeon), None) => dungeon::lower(source, options.fresh),
            (Err(refusal), None) => Lowered::refused(refusal.clone()),
        }
    }
}
