//! The draft itself: its files, its images, and where its levels are.

use std::collections::BTreeMap;

use mapc::{Listing, Span};
use mapc_collection::Collection;
use mapc_media::images;
use mapc_spec::Program;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::arrange::{self, Shuffle};
use crate::file::File;
use crate::images::{Beside, ImageFiles, split};
use crate::version::{Replacement, Version, reunite};

/// Beyond this many bytes a text would take seconds to compile, and the page would freeze.
pub const LONGEST_TEXT: usize = 8_000_000;

/// Some files, their images and the runs of their levels.
#[derive(Debug, Default)]
pub struct Draft {
    pub(crate) title: String,
    pub(crate) files: Vec<File>,
    /// The files that came with them and hold no level, each with what it was taken for.
    pub(crate) others: Vec<(String, String)>,
    pub(crate) images: ImageFiles,
    /// What the player has stored, by name: its book of runs, and dungeons' saved games.
    pub(crate) records: BTreeMap<String, String>,
    pub(crate) versions: Vec<Version>,
    /// The level in the editor, to which the player's next records belong.
    pub(crate) shown: Option<Version>,
}

/// Where a level is in a draft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LevelAt {
    /// The number of its file.
    pub file: usize,
    /// Its index there.
    pub level: usize,
}

/// The level in the editor, as it has just been compiled.
#[derive(Clone, Debug)]
pub struct Shown<'a> {
    /// Where it is.
    pub at: LevelAt,
    /// Where its text is in its file, in UTF-16 units.
    pub span: Span,
    /// Whether its file has no other level.
    pub is_alone: bool,
    /// The level.
    pub program: &'a Program,
}

impl Draft {
    /// A draft of a text that comes from no file, with a run of its first level.
    pub fn of_text(text: &str, run: Option<(&str, &str)>) -> Draft {
        let mut draft = Draft { files: vec![File::of_text("", text)], ..Draft::default() };
        if let Some((name, input)) = run {
            draft.keep_opened(LevelAt::default(), name, input, None);
        }
        draft.titled()
    }

    /// Names it after its only level, or else its file.
    pub(crate) fn titled(mut self) -> Draft {
        if let [file] = &self.files[..] {
            let only =
                if let [only] = &file.build(&self.images).levels[..] { &only.name } else { "" };
            self.title = title(only, file);
        }
        self
    }

    /// What the list of drafts calls it.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How many files it has.
    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// Whether it is several people's work, which opens as a table of marks.
    pub fn is_class(&self) -> bool {
        self.files.iter().any(|file| file.path != self.files[0].path)
    }

    /// Whether it has more than one level, faulty ones included.
    pub fn has_several_levels(&self) -> bool {
        !matches!(&self.files[..], [only] if only.spans().len() < 2)
    }

    /// A file's path as it was opened.
    pub fn path(&self, file: usize) -> Result<&str> {
        Ok(&self.file(file)?.path)
    }

    pub(crate) fn file(&self, file: usize) -> Result<&File> {
        self.files.get(file).ok_or_else(|| format!("this draft has no file {file}"))
    }

    /// A file's text, with `\n` for every line end.
    pub fn text(&self, file: usize) -> Result<String> {
        let file = self.file(file)?;
        let text = file.text().filter(|text| !text.is_empty() || file.original.is_empty());
        let text = text.or(file.edited.as_deref().map(Into::into));
        text.map(Into::into).ok_or_else(|| crate::arrival::refusal(&file.source()))
    }

    /// Takes that text after some `changes`, which are in its old order. The file's bytes are kept, so that
    /// its download differs only where it must.
    pub fn set_text(&mut self, file: usize, text: &str, changes: &[Replacement]) {
        let Some(own) = self.files.get_mut(file) else { return };
        let has_runs = self.versions.iter().any(|it| it.at.file == file);
        let shuffle = has_runs.then(|| Shuffle::of(own, text, changes)).flatten();
        own.set_text(text);
        for version in
            self.versions.iter_mut().chain(&mut self.shown).filter(|it| it.at.file == file)
        {
            arrange::carry(version, changes, shuffle.as_ref().map(|it| (it, own.spans())));
        }
    }

    /// Where each level is in a file's text, in UTF-16 units.
    pub fn spans(&self, file: usize) -> Result<&[Span]> {
        Ok(self.file(file)?.spans())
    }

    /// Takes note of the level in the editor. Says whether that has changed the draft.
    pub fn show(&mut self, Shown { at, span, is_alone, program }: Shown) -> bool {
        let shown = self.shown.insert(Version::new(at, Some(span), program.name(), Some(program)));
        let mut has_changed = reunite(&mut self.versions, shown);
        if let ([file], true) = (&self.files[..], is_alone) {
            let title = title(program.name(), file);
            has_changed |= std::mem::replace(&mut self.title, title) != self.title;
        }
        has_changed
    }

    /// The images that a file's levels may name.
    pub fn images(&self, file: usize) -> Result<impl Iterator<Item = (&str, &[u8])>> {
        Ok(Beside::new(&self.images, self.folder(file)?).all())
    }

    /// The folder of those images.
    pub fn folder(&self, file: usize) -> Result<String> {
        Ok(self.file(file)?.folder())
    }

    /// Puts an image beside a file, or with `None` takes it away. Gives the one that had its name.
    pub fn set_image(
        &mut self,
        file: usize,
        name: &str,
        image: Option<Vec<u8>>,
    ) -> Result<Option<Vec<u8>>> {
        let path = format!("{}{name}", self.folder(file)?);
        self.files.iter_mut().for_each(File::forget_compiled);
        Ok(match image {
            Some(image) => self.images.insert(path, image),
            None => self.images.remove(&path),
        })
    }

    /// Keeps an image that another has replaced, under a name that is free, and gives that name.
    pub fn keep_replaced(&mut self, file: usize, name: &str, image: Vec<u8>) -> Result<String> {
        let folder = self.folder(file)?;
        let is_free = |name: &String| {
            self.images.get(&format!("{folder}{name}")).is_none_or(|it| *it == image)
        };
        let free =
            (1..).map(|count| format!("old{count}-{name}")).find(is_free).unwrap_or_default();
        self.set_image(file, &free, Some(image))?;
        Ok(free)
    }

    /// Why a file cannot be a level's image, if it cannot.
    pub fn check_image(name: &str, image: &[u8]) -> Result {
        images::check(image).map_err(|fault| format!("{name} {fault}"))
    }

    /// All the levels, numbered straight through, and where each is.
    pub(crate) fn collection(&self) -> (Collection, Vec<LevelAt>) {
        let (mut files, mut places) = (Vec::new(), Vec::new());
        for (file, own) in self.files.iter().enumerate() {
            let levels = own.levels(&self.images);
            places.extend((0..levels.len()).map(|level| LevelAt { file, level }));
            files.extend_from_slice(levels.files());
        }
        (Collection::of_files(files), places)
    }

    /// A `.bin` for a gallery, its list, and where each level is. A level that has any run is listed with a demo,
    /// though that may be empty.
    pub fn cards(&self) -> Result<(Vec<u8>, Vec<Listing>, Vec<LevelAt>)> {
        let (levels, places) = self.collection();
        let (pack, mut listings) = self.pack_of(&levels, &places)?;
        let with_runs = self.levels_with_runs();
        for (listing, at) in listings.iter_mut().zip(&places) {
            if listing.slot.is_some() && with_runs.contains(&(at.file, at.level)) {
                listing.demo.get_or_insert_default();
            }
        }
        Ok((pack, listings, places))
    }

    /// Among a class's files, a level is known by its file: that tells whose it is.
    pub(crate) fn pack_of(
        &self,
        levels: &Collection,
        places: &[LevelAt],
    ) -> Result<(Vec<u8>, Vec<Listing>)> {
        let packed = match levels.files() {
            [only] => only.build.pack.encode().map(|pack| (pack, only.build.levels.clone())),
            _ => levels
                .to_gallery(&Vec::from_iter(0..levels.len()))
                .and_then(|(pack, list)| Ok((pack.encode()?, list))),
        };
        let (pack, mut listings) = packed.map_err(|error| error.to_string())?;
        if self.is_class() {
            for (level, (listing, at)) in listings.iter_mut().zip(places).enumerate() {
                let names = [&self.files[at.file].path, levels.names(level).title];
                let names: Vec<&str> = names.into_iter().filter(|name| !name.is_empty()).collect();
                listing.name = names.join(": ");
            }
        }
        Ok((pack, listings))
    }
}

fn title(level: &str, file: &File) -> String {
    let names = [level, split(&file.path).1];
    names.into_iter().find(|name| !name.is_empty()).unwrap_or("Untitled").into()
}
