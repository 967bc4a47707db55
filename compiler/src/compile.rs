//! The driver. Data goes one way: text, tree, IR, passes, bytes.
//!
//! The sources are cut into units, most of which are one level. Units know nothing of each other,
//! so a round of them is compiled at once, on whatever threads the host lends. The results are
//! then added to the build in the order of the text, so the threads cannot change it.

use std::path::{Path, PathBuf};

use mapc_media::Images;
use mapc_media::page::Listing;
use mapc_spec::{EncodedLevel, Error, Pack, limits};

use crate::assets::{AssetFolder, ImageCache};
use crate::build::{Build, Counts};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::frontend::nreality::syntax::{Finder, Part, is_given};
use crate::frontend::{dungeon, emdl, nreality};
use crate::ir::Lowered;
use crate::passes;
use crate::source::{Format, Source};

/// A round ends at this many units or bytes of text, which bounds the results that wait in memory.
const ROUND_UNITS: usize = 2048;
const ROUND_BYTES: usize = 256 << 10;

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
/// It reads no file, so it finds no images.
pub fn compile(sources: &[Source], options: &Options) -> Build {
    compile_with_images(sources, options, &std::collections::BTreeMap::new())
}

/// The same, with images that the caller supplies. `mapc_host::Disk` reads them from the disk.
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
    compile_with_cache(sources, options, &ImageCache::new(images), run_all)
}

pub(crate) fn compile_with_cache(
    sources: &[Source],
    options: &Options,
    cache: &ImageCache,
    run_all: &dyn Fn(&mut [Job]),
) -> Build {
    let is_n = |source: &&Source| source.format() == Ok(Format::Nreality);
    let finder = |source| Some(source).filter(is_n).map(|source| Finder::new(source.text()));
    let finders = Vec::from_iter(sources.iter().map(finder));
    let mut build = Build { sources: vec![Counts::default(); sources.len()], ..Build::default() };
    let mut said = Diagnostics::default();
    let mut units = units(sources, &finders);
    let mut next = take_round(&mut units);
    while !next.is_empty() {
        let round = std::mem::take(&mut next);
        let mut results = Vec::from_iter(round.iter().map(|_| None));
        if round.len() > 1 {
            // The levels of a file are found one after another, so that goes on beside this round.
            let mut jobs = vec![Box::new(|| next = take_round(&mut units)) as Job];
            jobs.extend(round.iter().zip(&mut results).map(|(unit, result)| {
                Box::new(move || *result = unit.compile_apart(options)) as Job
            }));
            run_all(&mut jobs);
        } else {
            next = take_round(&mut units);
        }
        for (unit, result) in round.iter().zip(results) {
            let (lowered, slot) = match result {
                Some((lowered, code)) => (lowered, code.map(|it| build.pack.push_encoded(it?))),
                None => unit.compile_into(&mut build.pack, options, cache),
            };
            let is_near_limit = build.pack.size() > limits::PACK_BYTES.max / 2
                || slot == Some(Err(Error::Limit(limits::PACK_BYTES)));
            if is_near_limit && !options.optimise {
                drop(build);
                let options = Options { optimise: true, ..options.clone() };
                return compile_with_cache(sources, &options, cache, run_all);
            }
            said.append(unit.list(lowered, slot, &mut build));
        }
    }
    (build.errors, build.warnings, build.notes) = (said.errors, said.warnings, said.notes);
    build.diagnostics = said.kept;
    build.images = cache.take_named();
    build.diagnostics.sort_by_key(|diagnostic| (diagnostic.source, diagnostic.start()));
    build
}

/// What is compiled in one go: one part of a file of N levels, or else a whole source.
struct Unit<'a> {
    source: &'a Source,
    source_index: usize,
    part: Option<Part<'a>>,
    /// How many levels of the build come before it.
    level_index: usize,
}

fn units<'a>(
    sources: &'a [Source],
    finders: &'a [Option<Finder>],
) -> impl Iterator<Item = Unit<'a>> + Send {
    let parts = finders.iter().enumerate().flat_map(|(index, finder)| {
        let parts = finder.iter().flat_map(Finder::parts).filter(|part| is_given(&part.text));
        parts.map(Some).chain([None]).map(move |part| (index, part))
    });
    let (mut level_index, mut listed_source) = (0, None);
    parts.filter_map(move |(source_index, part)| {
        // A source is a unit itself if no part of it is a level. Its parts end with the one that is
        // refused for lack of room.
        let has_level = listed_source == Some(source_index);
        if has_level && (part.is_none() || level_index > limits::LEVELS.max) {
            return None;
        }
        let unit = Unit { source: &sources[source_index], source_index, part, level_index };
        if unit.is_level() {
            (level_index, listed_source) = (level_index + 1, Some(source_index));
        }
        Some(unit)
    })
}

fn take_round<'a>(units: &mut impl Iterator<Item = Unit<'a>>) -> Vec<Unit<'a>> {
    let (mut round, mut bytes) = (Vec::new(), 0);
    while round.len() < ROUND_UNITS
        && bytes < ROUND_BYTES
        && let Some(unit) = units.next()
    {
        bytes += unit.part.as_ref().map_or(unit.source.text(), |part| &part.text).len();
        round.push(unit);
    }
    round
}

impl Unit<'_> {
    fn is_level(&self) -> bool {
        self.part.as_ref().is_none_or(Part::is_level)
    }

    /// Lists it in the build if it is a level, and gives its diagnostics as the build has them.
    fn list(
        &self,
        lowered: Lowered,
        slot: Option<Result<usize, Error>>,
        build: &mut Build,
    ) -> Diagnostics {
        let Lowered { name, subject, span, demo, diagnostics: mut said, .. } = lowered;
        if let Some(Err(error)) = &slot {
            let code = if matches!(error, Error::Limit(_)) { "limit" } else { "internal" };
            said.report(Diagnostic::error(code, error.to_string()).label(span, "in this level"));
        }
        for diagnostic in &mut said.kept {
            diagnostic.source = self.source_index;
            subject.iter().for_each(|subject| diagnostic.name_subject(subject));
        }
        build.sources[self.source_index].errors += said.errors;
        build.sources[self.source_index].warnings += said.warnings;
        if self.is_level() {
            build.sources[self.source_index].levels += 1;
            build.levels.push(Listing { name, slot: slot.and_then(Result::ok), demo });
        }
        said
    }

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
            (_, Some(part)) => {
                nreality::lower::lower(source.text(), part, self.level_index, assets)
            }
            (Ok(Format::Nreality), None) => Lowered::refused(nreality::lower::no_level()),
            (Ok(Format::Emdl), None) => emdl::lower(&source.lines),
            (Ok(Format::Dungeon), None) => dungeon::lower(
                &source.lines,
                mapc_media::Encoding::of(source.bytes()),
                options.fresh,
            ),
            (Err(refusal), None) => Lowered::refused(refusal.clone()),
        }
    }
}
