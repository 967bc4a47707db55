//! The levels of some files, numbered straight through.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, PoisonError};

use mapc::{Build, Format, LevelError, LevelFile, Listing, Names, Opener, Options, Source};
use mapc_media::{EPISODE_LEVELS, counted, level_number, name_of};
use mapc_replay::{Objective, Tape};
use mapc_spec::{Identity, Pack, Program, Rules};
use mapc_vm::{EventKind, Machine, Outcome};

use crate::owner::{Index, Owner};
use crate::runs::{Choice, Run, Runs};

/// The levels of some files. A faulty level keeps its number, and so does a file that holds none.
///
/// A method that takes a level wants a number below [`len`](Collection::len), unless it can fail.
#[derive(Debug, Default)]
pub struct Collection {
    files: Vec<Arc<LevelFile>>,
    /// The runs that lay among the files.
    run_files: Arc<[Source]>,
    /// Whether the files are those of a folder, or more than one.
    is_several: bool,
    /// For each level, its file's number and its index there.
    places: Vec<(usize, usize)>,
    identities: Vec<OnceLock<Option<Identity>>>,
    pub(crate) index: Index,
    beside: OnceLock<Runs>,
    /// For each level, whether another has the same title.
    has_namesake: OnceLock<Vec<bool>>,
}

impl Collection {
    /// Opens the files that hold levels, and gives each level the runs that lie beside it. `is_named`
    /// tells a file that the user named from one that was found in a folder, as for [`mapc::sort`].
    pub fn open(
        files: Vec<Source>,
        is_named: impl Fn(&Path) -> bool,
        opener: &Opener,
    ) -> Collection {
        let mapc::Sorted { levels, runs, .. } = mapc::sort(files, &is_named);
        let is_several = !matches!(&levels[..], [only] if is_named(only.path()));
        let files = levels.into_iter().map(|source| Arc::new(opener.open(source))).collect();
        Collection::new(files, runs.into(), is_several)
    }

    /// The levels of a build that comes from no file.
    pub fn of(build: Build) -> Collection {
        Collection::of_files(vec![Arc::new(LevelFile::of(build))])
    }

    /// The levels of files that are open already.
    pub fn of_files(files: Vec<Arc<LevelFile>>) -> Collection {
        let is_several = files.len() > 1;
        Collection::new(files, Arc::default(), is_several)
    }

    fn new(files: Vec<Arc<LevelFile>>, run_files: Arc<[Source]>, is_several: bool) -> Collection {
        let places_in =
            |number: usize| (0..files[number].build.levels.len()).map(move |at| (number, at));
        let places: Vec<_> = (0..files.len()).flat_map(places_in).collect();
        let identities = places.iter().map(|_| OnceLock::new()).collect();
        Collection { files, run_files, is_several, places, identities, ..Collection::default() }
    }

    /// The collection again, with each file that `reopen` gives a new version of.
    pub fn reopened(&self, mut reopen: impl FnMut(&LevelFile) -> Option<LevelFile>) -> Collection {
        let files =
            self.files.iter().map(|file| reopen(file).map_or_else(|| file.clone(), Arc::new));
        Collection::new(files.collect(), self.run_files.clone(), self.is_several)
    }

    /// The levels as they are solved. Dungeons start from the beginning if `is_fresh` asks for that,
    /// and always among several files, since those are a class's work to be marked.
    pub fn for_solving(self, is_fresh: bool) -> Collection {
        if is_fresh || self.is_several { self.reopened(without_saved_game) } else { self }
    }

    /// The levels as they are handed out. A dungeon starts from its beginning, unless one of the input
    /// files that `runs_of` gives for it, or with none its demo, was played from its saved game.
    pub fn for_sharing(&self, runs_of: impl Fn(usize) -> Vec<String>) -> Collection {
        let mut files = self.files.clone();
        for (level, &(number, _)) in self.places.iter().enumerate() {
            let saved = &self.files[number];
            let Some(unsaved) = without_saved_game(saved) else { continue };
            let mut runs = runs_of(level);
            if runs.is_empty() {
                runs.extend(self.demo(level));
            }
            if runs.iter().all(|run| fit(run, &unsaved) >= fit(run, saved)) {
                files[number] = Arc::new(unsaved);
            }
        }
        Collection::new(files, self.run_files.clone(), self.is_several)
    }

    /// How many levels there are.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether there is no level, not even a faulty one.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Whether the files are those of a folder, or more than one.
    pub fn is_several(&self) -> bool {
        self.is_several
    }

    /// The files of levels.
    pub fn files(&self) -> &[Arc<LevelFile>] {
        &self.files
    }

    /// The files of runs that lay among them.
    pub fn run_files(&self) -> &[Source] {
        &self.run_files
    }

    /// A level's file, and its index there.
    pub fn file(&self, level: usize) -> (&Arc<LevelFile>, usize) {
        let (number, index) = self.places[level];
        (&self.files[number], index)
    }

    fn listing(&self, level: usize) -> &Listing {
        let (file, index) = self.file(level);
        &file.build.levels[index]
    }

    /// What a level can be called.
    pub fn names(&self, level: usize) -> Names<'_> {
        let (file, _) = self.file(level);
        Names::new(&self.listing(level).name, &file.source, file.build.levels.len())
    }

    /// A level's name in a list. It starts with the level's [number](Collection::number), and has its
    /// file's name too if only that tells it from another level.
    pub fn listed_name(&self, level: usize) -> String {
        let has_namesake = self.has_namesake.get_or_init(|| {
            let (titles, mut counts) =
                ((0..self.len()).map(|it| self.names(it).title), HashMap::new());
            titles.clone().for_each(|title| *counts.entry(title).or_insert(0) += 1);
            titles.map(|title| counts[title] > 1).collect()
        });
        let names @ Names { title, file } = self.names(level);
        match () {
            _ if [title, file].contains(&"") || title == file => names.shown().into(),
            _ if self.number(level) != level_number(title) => format!("{file}: {title}"),
            _ if has_namesake[level] => format!("{title} ({file})"),
            _ => title.into(),
        }
    }

    /// The number of one of N's own levels, if its name or its file's starts with one.
    pub fn number(&self, level: usize) -> Option<&str> {
        let names = self.names(level);
        level_number(names.title).or(level_number(names.file))
    }

    /// A level's game and its author, unless it is faulty. It is not decoded for this.
    pub fn heading(&self, level: usize) -> Option<(Rules, &str)> {
        let (rules, _, author) =
            self.file(level).0.build.pack.title(self.listing(level).slot?).ok()?;
        Some((rules, author))
    }

    /// The level that a person means by a number, a name, or the start of just one name.
    pub fn choose(&self, wanted: &str) -> Result<usize, LevelError> {
        let exact = wanted.parse().ok().filter(|&level: &usize| level < self.len());
        if let Some(level) = exact.or_else(|| self.named(wanted).first().copied()) {
            return Ok(level);
        }
        let mut chosen = self.index.chosen.lock().unwrap_or_else(PoisonError::into_inner);
        if chosen.len() > 2 * self.len() {
            chosen.clear();
        }
        let names = || Vec::from_iter((0..self.len()).map(|level| self.names(level)));
        chosen.entry(wanted.into()).or_insert_with(|| mapc::choose(&names(), wanted)).clone()
    }

    /// The five levels of one of N's episodes, whose names start `EE-0` to `EE-4`, or why there are none.
    pub fn episode(&self, episode: u32) -> Result<Vec<usize>, String> {
        let level = |place| {
            let number = format!("{episode:02}-{place}");
            match self.owner_of_number(&number, Path::new("")) {
                (Owner::Level(level), false) => Ok(level),
                (_, true) => Err(format!("several levels have the number {number}")),
                _ => Err(format!("no level's name starts with {number}")),
            }
        };
        let levels = (0..EPISODE_LEVELS).map(level).collect::<Result<_, String>>();
        levels.map_err(|cause| format!("cannot find episode {episode:02}: {cause}"))
    }

    /// Decodes and verifies a level.
    pub fn program(&self, level: usize) -> Result<Program, LevelError> {
        if level >= self.len() {
            return Err(LevelError::unknown(&level.to_string(), self.len()));
        }
        let slot = self.listing(level).slot.ok_or(LevelError::Faulty(level))?;
        Ok(self.file(level).0.build.pack.level(slot)?)
    }

    /// A machine at a level's start.
    pub fn machine(&self, level: usize) -> Result<Machine, LevelError> {
        self.program(level).map(|program| Machine::new(&program))
    }

    /// What a level is known by, unless it is faulty.
    pub fn identity(&self, level: usize) -> Option<Identity> {
        *self.identities[level].get_or_init(|| Some(Identity::of(&self.program(level).ok()?)))
    }

    /// Whether a dungeon starts from a game that is saved in its source.
    pub fn has_saved_game(&self, level: usize) -> bool {
        has_saved_game(self.file(level).0)
    }

    /// Such a dungeon as it was before any game was saved in it.
    pub(crate) fn unsaved(&self, level: usize) -> Option<Program> {
        without_saved_game(self.file(level).0)?.build.level(0).ok()
    }

    /// Such a dungeon as `reset` would leave it. That takes out our own saved game, and leaves one of
    /// the original game's.
    pub fn after_reset(&self, level: usize) -> Option<Program> {
        let source = self.has_saved_game(level).then(|| &self.file(level).0.source)?;
        let reset =
            mapc::reset_dungeon(source.bytes()).ok().filter(|it| it.bytes != source.bytes())?;
        Opener::plain().open(Source::new(source.path(), reset.bytes)).build.level(0).ok()
    }

    /// The runs that lie beside the levels.
    fn beside(&self) -> &Runs {
        self.beside.get_or_init(|| Runs::read(self, &self.run_files, None))
    }

    /// Whether a run comes with a level: the demo in its record, or a run beside it.
    pub fn has_demo(&self, level: usize) -> bool {
        self.listing(level).demo.is_some() || self.beside().has_own(self, level)
    }

    /// That run. Of several beside the level, it is the best.
    pub fn own_run(&self, level: usize, objective: Objective) -> Option<Run> {
        match &self.listing(level).demo {
            Some(demo) => Some(Run::demo(self.file(level).0.path(), level, demo)),
            None => self.beside().own(self, level, Choice::Best(objective)).cloned(),
        }
    }

    /// The text of that run. It may be handed out, so a file that is no run after all gives none.
    pub fn demo(&self, level: usize) -> Option<String> {
        let run = self.own_run(level, Objective::Score);
        run.filter(|run| !run.is_loose() || run.can_be_read(self, level))?.text(self, level).ok()
    }

    /// All the runs that come with the levels: the records' demos, and then the runs beside them.
    pub fn own_runs(&self) -> Vec<Run> {
        let demo = |level| {
            Some(Run::demo(self.file(level).0.path(), level, self.listing(level).demo.as_ref()?))
        };
        (0..self.len()).filter_map(demo).chain(self.beside().all().iter().cloned()).collect()
    }

    /// Some of the levels as one pack, each listed with the name that is shown and with its demo.
    pub fn to_pack(
        &self,
        levels: impl Iterator<Item = usize>,
    ) -> Result<(Pack, Vec<Listing>), mapc_spec::Error> {
        let (mut pack, mut listings) = (Pack::default(), Vec::new());
        for level in levels {
            let slot =
                self.program(level).ok().map(|program| pack.push(program.code())).transpose()?;
            let (name, demo) =
                (self.names(level).shown().into(), slot.and_then(|_| self.demo(level)));
            listings.push(Listing { name, slot, demo });
        }
        Ok((pack, listings))
    }

    /// The same for a gallery, where each has its [listed name](Collection::listed_name).
    pub fn to_gallery(&self, levels: &[usize]) -> Result<(Pack, Vec<Listing>), mapc_spec::Error> {
        let (pack, mut listings) = self.to_pack(levels.iter().copied())?;
        for (listing, &level) in listings.iter_mut().zip(levels).filter(|_| levels.len() > 1) {
            listing.name = self.listed_name(level);
        }
        Ok((pack, listings))
    }

    /// The innermost folder that holds all the files.
    pub fn folder(&self) -> PathBuf {
        let paths = || {
            self.files.iter().map(|file| file.path()).chain(self.run_files.iter().map(Source::path))
        };
        let mut folders = paths().next().into_iter().flat_map(|first| first.ancestors().skip(1));
        folders
            .find(|folder| paths().all(|path| path.starts_with(folder)))
            .unwrap_or(Path::new(""))
            .into()
    }

    /// The heading of its list: the one file's name, or that of the folder that holds them all.
    pub fn title(&self) -> String {
        let path = if let [only] = &self.files[..] { only.path().into() } else { self.folder() };
        path.file_name()
            .map_or_else(|| counted(self.files.len(), "file"), |name| name_of(name.as_ref()))
    }
}

/// How well a run fits a dungeon, since commands do not tell where they started. All wins fit alike.
/// Any other run fits by how many of its commands do something.
fn fit(run: &str, dungeon: &LevelFile) -> Option<usize> {
    let mut machine = Machine::new(&dungeon.build.level(0).ok()?);
    let (tape, mut done) = (Tape::parse(run, &machine, None).ok()?.tape, 0);
    machine.record_events(true);
    for tick in 0..tape.len() {
        machine.tick(tape.input(tick, &machine));
        done += machine.events().iter().filter(|event| event.kind != EventKind::Blocked).count();
    }
    Some(if machine.outcome() == Outcome::Won { usize::MAX } else { done })
}

fn has_saved_game(file: &LevelFile) -> bool {
    file.source.format() == Ok(Format::Dungeon)
        && file.build.diagnostics.iter().any(|diagnostic| diagnostic.code == "saved-game")
}

fn without_saved_game(file: &LevelFile) -> Option<LevelFile> {
    has_saved_game(file).then(|| {
        let (mut options, source) = (Options::default(), &file.source);
        (options.fresh, options.optimise) = (true, false);
        Opener::alone(options).open(Source::new(source.path(), source.bytes()))
    })
}
