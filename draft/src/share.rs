//! A draft as links and as files.

use std::collections::BTreeSet;
use std::sync::Arc;

use mapc::{Format, LevelFile, Listing, Source, edit};
use mapc_collection::Collection;
use mapc_media::Encoding;
use mapc_media::link::{Link, Linked};
use serde::Serialize;

use crate::draft::{Draft, LevelAt};
use crate::file::open;
use crate::images::{Beside, ImageFiles, split};
use crate::{NamedFile, Result, archive};

/// The length of a chat message.
const SHORT_LINK: usize = 2_000;

/// The characters of a title that go into a file's name.
const LONGEST_STEM: usize = 60;

/// A level's link.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SharedLink {
    /// The whole address.
    pub link: String,
    /// If that holds the level compiled, to fit a chat message: the longer one with the text as typed.
    pub with_text: Option<String>,
}

impl Draft {
    /// A link to the studio at `address` that holds one level, its own images, and perhaps a run.
    pub fn link(&self, at: LevelAt, input: Option<String>, address: &str) -> Result<SharedLink> {
        let text = self.level_text(at)?;
        let (level, images) = self.compile(at.file, Source::new("", &*text), true)?;
        let write =
            |level| Link { level, input: input.clone() }.write().map(|it| address.to_owned() + &it);
        let is_short = |link: &String| link.len() <= SHORT_LINK;
        let with_text = write(Linked::Source(text, images));
        let pack = level.build.level(0).ok().and_then(|_| level.build.pack.encode().ok());
        let compiled = pack.and_then(|pack| write(Linked::Pack(pack)).ok()).filter(is_short);
        match (with_text, compiled) {
            (with_text, Some(link)) if !with_text.as_ref().is_ok_and(is_short) => {
                Ok(SharedLink { link, with_text: with_text.ok() })
            }
            (Ok(link), _) => Ok(SharedLink { link, with_text: None }),
            (Err(fault), _) => Err(format!("{fault}; download it as a playable page instead")),
        }
    }

    /// A file as it stands, under its own name. With `level`, only that level's part of it.
    pub fn source(&self, file: usize, level: Option<usize>) -> Result<NamedFile> {
        let own = self.file(file)?;
        let Some(level) = level else {
            let is_own_name = !own.is_extracted && !own.path.is_empty();
            let name =
                if is_own_name { split(&own.path).1.into() } else { self.new_name(file, None)? };
            return Ok((name, own.bytes().into()));
        };
        let text = self.level_text(LevelAt { file, level })?;
        Ok((self.new_name(file, Some(level))?, (text.trim_end().to_owned() + "\n").into()))
    }

    /// Whether an edit has made a file's download UTF-8, since its own encoding could not hold the text.
    pub fn has_new_encoding(&self, file: usize) -> Result<bool> {
        let file = self.file(file)?;
        let (bytes, old) = (file.bytes(), Encoding::of(&file.original));
        Ok(old.is_guessed() && !bytes.is_ascii() && !Encoding::of(&bytes).is_guessed())
    }

    /// A source of a file's levels, or if it names images a zip of it and them.
    pub fn with_images(&self, file: usize, (name, bytes): NamedFile) -> Result<NamedFile> {
        let (_, images) = self.compile(file, Source::new("", &bytes[..]), false)?;
        if images.is_empty() {
            return Ok((name, bytes));
        }
        let images = images.iter().map(|(name, image)| (name.clone(), &image[..]));
        let zip = archive::pack(images.chain([(name.clone(), &bytes[..])]))?;
        Ok((format!("{}.zip", stem_of(&name)), zip))
    }

    /// Whether a file's levels, or one of them, name an image that lies beside it.
    pub fn uses_image(&self, file: usize, level: Option<usize>, name: &str) -> Result<bool> {
        let source = Source::new("", self.source(file, level)?.1);
        Ok(self.compile(file, source, false)?.1.contains_key(name))
    }

    /// A source in the form that the original game loads, with its images, and what that would misread.
    pub fn for_original(
        &self,
        file: usize,
        level: Option<usize>,
    ) -> Result<(NamedFile, Vec<String>)> {
        let compiled = self.compiled(file, level)?;
        let tidied = mapc::for_original(&compiled.build);
        let source = (compiled.path().display().to_string(), tidied.text.into_bytes());
        let warnings = tidied.warnings.into_iter().map(|warning| warning.message).collect();
        Ok((self.with_images(file, source)?, warnings))
    }

    /// A file's levels, or one of them, compiled to be handed out.
    pub fn compiled(&self, file: usize, level: Option<usize>) -> Result<LevelFile> {
        let (name, bytes) = self.source(file, level)?;
        Ok(self.compile(file, Source::new(name, bytes), true)?.0)
    }

    /// The same for a page, which leaves a dungeon's saved game out unless its `run` starts there.
    pub fn for_page(
        &self,
        file: usize,
        level: Option<usize>,
        run: Option<String>,
    ) -> Result<Arc<LevelFile>> {
        let levels = Collection::of_files(vec![Arc::new(self.compiled(file, level)?)]);
        Ok(levels.for_sharing(|_| Vec::from_iter(run.clone())).files()[0].clone())
    }

    /// A `.bin` of all the levels, to be handed out. `has_runs` gives each its fastest win as its demo.
    /// A dungeon's saved game is left out, unless that run starts from it.
    pub fn gallery(&self, has_runs: bool) -> Result<(Vec<u8>, Vec<Listing>)> {
        let compile = |file| Ok(Arc::new(self.compile(file, self.files[file].source(), true)?.0));
        let files = (0..self.files.len()).map(compile).collect::<Result<_>>()?;
        let places = self.collection().1;
        let with_runs = if has_runs { self.levels_with_runs() } else { Default::default() };
        let best = |level: usize| {
            let at = places.get(level).filter(|at| with_runs.contains(&(at.file, at.level)))?;
            Some(self.runs(*at, None).ok()?.into_iter().next()?.input)
        };
        let levels = Collection::of_files(files).for_sharing(|level| Vec::from_iter(best(level)));
        let (pack, mut listings) = self.pack_of(&levels, &places)?;
        for (level, listing) in listings.iter_mut().enumerate() {
            listing.demo = best(level).or(listing.demo.take());
        }
        Ok((pack, listings))
    }

    /// A zip of all the files as they stand, each in its folder with its images.
    pub fn all_sources(&self) -> Result<NamedFile> {
        let (mut files, mut taken) = (Vec::new(), BTreeSet::new());
        for file in 0..self.files.len() {
            let (name, bytes) = self.source(file, None)?;
            let folder = self.files[file].folder();
            let numbered = (2..).map(|number| format!("{folder}{number}-{name}"));
            let mut paths = [format!("{folder}{name}")].into_iter().chain(numbered);
            files.extend(paths.find(|path| taken.insert(path.clone())).map(|path| (path, bytes)));
        }
        let files = files.iter().map(|(path, bytes)| (path, bytes)).chain(&self.images);
        let zip = archive::pack(files.map(|(path, bytes)| (path.clone(), &bytes[..])))?;
        Ok((format!("{}.zip", self.whole_stem()), zip))
    }

    /// The name, with no extension, for a download of the whole draft.
    pub fn whole_stem(&self) -> String {
        if self.is_class() { plain_stem(&self.title) } else { plain_stem(stem_of(&self.title)) }
    }

    /// The same for a file's levels, or for one of them.
    pub fn stem(&self, file: usize, level: Option<usize>) -> Result<String> {
        Ok(stem_of(&self.source(file, level)?.0).into())
    }

    /// The name for a source that has none: its level's, or else that of what it was taken from.
    fn new_name(&self, file: usize, level: Option<usize>) -> Result<String> {
        let own = self.file(file)?;
        let levels = &own.build(&self.images).levels;
        let listing =
            level.or((levels.len() == 1).then_some(0)).and_then(|level| levels.get(level));
        let title = listing.map(|listing| &*listing.name).filter(|name| !name.is_empty());
        let extension = if own.source().format() == Ok(Format::Emdl) { "emdl" } else { "txt" };
        Ok(format!("{}.{extension}", plain_stem(title.unwrap_or(stem_of(split(&own.path).1)))))
    }

    /// A file of one level keeps all its notes.
    fn level_text(&self, at: LevelAt) -> Result<String> {
        let source = self.file(at.file)?.source();
        match &edit::levels(&source)[..] {
            [] | [_] if at.level == 0 => self.text(at.file),
            spans => {
                let text = spans.get(at.level).and_then(|span| source.text().get(span.clone()));
                Ok(text.ok_or("this level is no longer in the file")?.into())
            }
        }
    }

    /// Compiles a source as if it stood in place of a file, and tells which images it uses.
    fn compile(
        &self,
        file: usize,
        source: Source,
        optimise: bool,
    ) -> Result<(LevelFile, ImageFiles)> {
        let images = Beside::new(&self.images, self.folder(file)?);
        Ok((open(source, &images, optimise), images.taken()))
    }
}

fn stem_of(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// A title as a name that every system takes.
fn plain_stem(title: &str) -> String {
    let words =
        title.split(|c: char| c.is_control() || c.is_whitespace() || c.is_ascii_punctuation());
    let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    if stem.is_empty() { "level".into() } else { stem.chars().take(LONGEST_STEM).collect() }
}
