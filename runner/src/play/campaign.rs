//! The levels of some files, numbered straight through.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapc::console::{self, Failure, Result, counted, tell};
use mapc_vm::Program;

use crate::input::InputFile;
use crate::level_file::LevelFile;

#[derive(Clone, Default)]
pub(crate) struct Campaign {
    members: Vec<Member>,
    /// For each level, its member and its index there. A file with no level still has one place.
    places: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub(super) struct Member {
    pub(super) path: PathBuf,
    /// Or why it could not be read.
    pub(super) file: std::result::Result<Arc<LevelFile>, String>,
}

impl Campaign {
    /// Reads the files. Only if there are several may one of them be unreadable.
    pub(crate) fn read(paths: &[PathBuf], assets: Option<&Path>) -> Result<Campaign> {
        let member = |path: &PathBuf| {
            let file = match LevelFile::read(path, assets) {
                Err(failure) if paths.len() == 1 => return Err(failure),
                read => read.map(Arc::new).map_err(|failure| failure.to_string()),
            };
            Ok(Member { path: path.clone(), file })
        };
        Ok(Campaign::new(paths.iter().map(member).collect::<Result<_>>()?))
    }

    pub(super) fn of(files: Vec<LevelFile>) -> Campaign {
        let member = |file: LevelFile| Member { path: file.path.clone(), file: Ok(Arc::new(file)) };
        Campaign::new(files.into_iter().map(member).collect())
    }

    fn new(members: Vec<Member>) -> Campaign {
        let count = |member: &Member| member.file.as_ref().map_or(1, |file| file.len().max(1));
        let of = |number: usize| (0..count(&members[number])).map(move |index| (number, index));
        Campaign { places: (0..members.len()).flat_map(of).collect(), members }
    }

    pub(super) fn replace(&mut self, number: usize, file: LevelFile) {
        self.members[number].file = Ok(Arc::new(file));
        *self = Campaign::new(std::mem::take(&mut self.members));
    }

    pub(super) fn members(&self) -> &[Member] {
        &self.members
    }

    /// The files that could be read.
    pub(super) fn files(&self) -> impl Iterator<Item = &Arc<LevelFile>> {
        self.members.iter().flat_map(|member| &member.file)
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// The number of a level's member, and the level's index in that.
    pub(super) fn place(&self, level: usize) -> (usize, usize) {
        self.places[level]
    }

    /// A level's file, and its index there.
    pub(crate) fn file(&self, level: usize) -> Result<(&Arc<LevelFile>, usize)> {
        let (number, index) = self.places[level];
        Ok((self.members[number].file.as_ref().map_err(|why| Failure::Input(why.clone()))?, index))
    }

    pub(crate) fn program(&self, level: usize) -> Result<Program> {
        let (file, index) = self.file(level)?;
        file.program(index)
    }

    /// Prints the compiler's diagnostics, and fails if they leave no level to play.
    pub(crate) fn report(&self) -> Result {
        let is_playable = |member: &&Member| match &member.file {
            Ok(file) => file.report().is_ok(),
            Err(why) => {
                tell(format_args!("error: {why}"));
                false
            }
        };
        if self.members.iter().filter(is_playable).count() > 0 {
            Ok(())
        } else {
            Err(Failure::Reported)
        }
    }

    /// The level that `--level` means: a number, a name, or the start of just one name.
    pub(crate) fn find(&self, wanted: &str) -> Result<usize> {
        if let [Member { file: Ok(file), .. }] = &self.members[..] {
            return file.find(Some(wanted));
        }
        let names: Vec<String> = (0..self.len()).map(|level| self.name(level)).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        mapc::choose(&names, wanted).map_err(|error| Failure::Input(error.to_string()))
    }

    /// The level that a movie's name says it is for. For any other run, it is the first.
    pub(crate) fn level_for(&self, run: &InputFile) -> Result<usize> {
        let mut found = Ok(0);
        for first in (0..self.len()).filter(|&level| self.places[level].1 == 0) {
            let Ok((file, _)) = self.file(first) else { continue };
            found = run.level(file).map(|index| index.map_or(0, |index| first + index));
            if found.is_ok() {
                break;
            }
        }
        found
    }

    /// A level's own name, or that of a file that has no other level.
    pub(crate) fn name(&self, level: usize) -> String {
        let (number, index) = self.places[level];
        let Member { path, file } = &self.members[number];
        let levels = file.as_ref().map_or(&[][..], |file| &file.build.levels);
        match levels.get(index).map_or("", |level| &level.name) {
            "" if levels.len() <= 1 => {
                path.file_stem().unwrap_or_default().to_string_lossy().into()
            }
            name => name.into(),
        }
    }

    /// The heading of its list: the one file's name, or that of the folder that holds them all.
    pub(crate) fn title(&self) -> String {
        let mut folders = self.members.iter().map(|member| member.path.parent());
        let shared =
            folders.next().flatten().filter(|&first| folders.all(|folder| folder == Some(first)));
        let path = if let [only] = &self.members[..] { Some(&*only.path) } else { shared };
        let name = path.and_then(Path::file_name).map(|name| console::name_of(name.as_ref()));
        name.unwrap_or_else(|| counted(self.members.len(), "file"))
    }
}
