//! The runs in some files, each with its level, and the choice among them.

pub(crate) mod line;
mod read;
pub(crate) mod run;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::OnceLock;

use mapc::{Build, FileKind, Source};
use mapc_media::{is_named_as_run, level_number};
use mapc_replay::{Objective, Reading, Remark, Tape, Win};
use mapc_spec::{Identity, Pack};
use mapc_vm::Machine;
use mapc_vm::dungeon::Language;

use crate::{Collection, Owner};
pub use line::RunLine;
pub use run::Run;
use run::{Content, Origin};

/// The most runs of one level that are given to a search.
const MOST_SPLICED: usize = 64;

/// The runs in some files, matched to the levels of one collection. Every method wants that collection.
#[derive(Debug, Default)]
pub struct Runs {
    runs: Vec<Run>,
    /// The first file, which messages name, and whether it is N's save.
    first: Option<(PathBuf, bool)>,
    files: usize,
    /// The runs that have an owner, by its identity.
    groups: HashMap<Identity, Group>,
}

#[derive(Debug, Default)]
struct Group {
    runs: Vec<usize>,
    /// The best by time and by score, since many levels of a collection may be alike.
    best: [OnceLock<Option<usize>>; 2],
}

/// Which run to take, when a level has several.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    /// The best win, or else the first that can be read.
    Best(Objective),
    /// The same, unless a record has the same index in its file as the level has in its own.
    InPlace(Objective),
}

impl Runs {
    /// Finds the runs in input files, records, lines of JSON, movies, saves and pages. A file that
    /// cannot be read counts as a run that says so. `language` is that of a dungeon's commands, if it is
    /// not the dungeon's own.
    pub fn read(collection: &Collection, files: &[Source], language: Option<Language>) -> Runs {
        Runs::read_all(collection, files, language, false)
    }

    /// The same for playing episodes. N's save then gives the runs of each best whole episode, and
    /// the single levels' bests only where it has none.
    pub fn read_episodes(collection: &Collection, files: &[Source]) -> Runs {
        Runs::read_all(collection, files, None, true)
    }

    fn read_all(
        collection: &Collection,
        files: &[Source],
        language: Option<Language>,
        is_for_episodes: bool,
    ) -> Runs {
        let (sources, others) = by_stem(files);
        let runs = files.iter().flat_map(|file| match (is_source(file), stem(file)) {
            (true, stem) if others.contains_key(&stem) && !is_records(file) => Vec::new(),
            (_, stem) => {
                read::runs_in(collection, file, sources.get(&stem).copied(), is_for_episodes)
            }
        });
        let runs: Vec<Run> = runs.map(|run| Run { language, ..run }).collect();
        let mut groups = HashMap::<_, Group>::new();
        for (number, run) in runs.iter().enumerate() {
            if let Some(identity) = run.owner.level().and_then(|level| collection.identity(level)) {
                groups.entry(identity).or_default().runs.push(number);
            }
        }
        let first = files.first().map(|file| (file.path().into(), file.kind() == FileKind::Career));
        Runs { runs, first, files: files.len(), groups }
    }

    /// Of the files that were found in a folder, those to [`read`](Runs::read): the runs, and each
    /// source that tells the level of a run beside it.
    pub fn among(mut files: Vec<Source>) -> Vec<Source> {
        use FileKind::*;
        files.retain(|file| match file.kind() {
            Pack | Page | Link | Studio | Picture | Video | SavedGame => false,
            Source | Wins | Career | Demo | RunLines | Moves => true,
            // A faulty run is reported, but a README is not.
            _ => {
                is_named_as_run(file.path())
                    || level_number(file.stem()).is_some()
                    || !file.is_read()
            }
        });
        let runs: HashSet<PathBuf> = by_stem(&files).1.into_keys().collect();
        files.retain(|file| !is_source(file) || is_records(file) || runs.contains(&stem(file)));
        files
    }

    /// All of them, in the order of their files.
    pub fn all(&self) -> &[Run] {
        &self.runs
    }

    /// Whether they are one input file or one movie, and so for one level, and not a file or a folder
    /// with a run for each.
    pub fn is_single(&self) -> bool {
        self.files == 1 && self.runs.first().is_some_and(Run::is_loose)
    }

    /// All of them, to be played each on its [level](Run::level), and what to say if none has one.
    pub fn into_all(self) -> (Vec<Run>, Remark) {
        let fault = match self.runs.first() {
            Some(run) if run.is_loose() => run.blame(run.homeless()),
            _ => self.none(None, "any of these levels"),
        };
        (self.runs, fault)
    }

    /// The level to play when none is named: a single run's own, or else the first that has a run.
    /// An input file that does not tell is for the first level, but a movie never is.
    pub fn level(&self, collection: &Collection) -> Result<usize, Remark> {
        let owners = self.runs.iter().filter_map(|run| run.owner.level());
        let run = match (self.runs.first().filter(|_| collection.len() > 1), owners.min()) {
            (Some(run), _) if self.is_single() && run.owner != Owner::Unknown => run,
            (Some(run), None) if run.is_loose() => run,
            (_, first) => return Ok(first.filter(|_| !self.has_own(collection, 0)).unwrap_or(0)),
        };
        match (run.owner, &run.content) {
            (Owner::Level(level) | Owner::Changed(level), _) => Ok(level),
            (Owner::Unknown, Content::Text(_) | Content::Unreadable(_)) => Ok(0),
            _ => {
                let Remark { code, message, .. } = run.homeless();
                Err(run
                    .blame(Remark::new(code, format!("{message}; name its level with `--level`"))))
            }
        }
    }

    /// Whether a run is known to be this level's.
    pub fn has_own(&self, collection: &Collection, level: usize) -> bool {
        self.group(collection, level).is_some()
    }

    /// A run that is known to be this level's.
    pub fn own(&self, collection: &Collection, level: usize, choice: Choice) -> Option<&Run> {
        let group = self.group(collection, level)?;
        let index = collection.file(level).1;
        let is_in_place = |run: &&Run| matches!((&run.origin, run.owner), (&Origin::Record(_, own), Owner::Level(_)) if own == index);
        let (Choice::Best(objective) | Choice::InPlace(objective)) = choice;
        let mut in_place = group.runs.iter().map(|&number| &self.runs[number]).filter(is_in_place);
        let best = || {
            let best = &group.best[usize::from(objective == Objective::Score)];
            best.get_or_init(|| self.best(collection, level, &group.runs, objective))
                .map(|best| &self.runs[best])
        };
        matches!(choice, Choice::InPlace(_)).then(|| in_place.next()).flatten().or_else(best)
    }

    /// The best run of this very level, and not of one that is only alike.
    pub fn exactly(&self, collection: &Collection, level: usize) -> Option<&Run> {
        let mut own = self.group(collection, level)?.runs.clone();
        own.retain(|&number| self.runs[number].owner.level() == Some(level));
        self.best(collection, level, &own, Objective::Time).map(|best| &self.runs[best])
    }

    /// The run for a level that the user has chosen. It may also be one that does not tell its level, or
    /// failing all else the only run that there is, whichever level that is for.
    pub fn chosen(
        &self,
        collection: &Collection,
        level: usize,
        choice: Choice,
    ) -> Result<&Run, Remark> {
        let (Choice::Best(objective) | Choice::InPlace(objective)) = choice;
        let own = self.own(collection, level, choice);
        let fits = |run: &Run| match (&run.number, run.owner) {
            (_, Owner::Unknown) => true,
            (Some(number), _) if own.is_none() => collection.number(level) == Some(number),
            _ => own.is_some_and(|own| std::ptr::eq(own, run)),
        };
        let fitting: Vec<usize> =
            (0..self.runs.len()).filter(|&number| fits(&self.runs[number])).collect();
        let is_only = |run: &&Run| (self.is_single() || self.runs.len() == 1) && run.may_be_moved();
        let best = self.best(collection, level, &fitting, objective).map(|best| &self.runs[best]);
        best.or(self.runs.first().filter(is_only)).ok_or_else(|| self.none_for(collection, level))
    }

    /// Reads that run for the level, which `fresh` plays. Remarks name the run's file.
    pub fn read_chosen(
        &self,
        collection: &Collection,
        level: usize,
        fresh: &Machine,
        choice: Choice,
    ) -> Result<Reading, Remark> {
        let run = self.chosen(collection, level, choice)?;
        let mut reading = run.read(collection, level, fresh).map_err(|fault| run.blame(fault))?;
        let mut others = self.runs.iter().filter(|other| {
            !std::ptr::eq(*other, run)
                && other.owner.level().map_or(other.owner == Owner::Unknown, |own| own == level)
        });
        let passed_over = || {
            others.find_map(|other| Some(other.blame(other.read(collection, level, fresh).err()?)))
        };
        reading.warning = reading.warning.map(|warning| run.blame(warning)).or_else(passed_over);
        Ok(reading)
    }

    /// The runs that may be spliced into a level's best: its own and, if the user `has_chosen` the level,
    /// those that do not tell theirs. Only the first few are read.
    pub fn tapes(
        &self,
        collection: &Collection,
        level: usize,
        fresh: &Machine,
        has_chosen: bool,
    ) -> Vec<Tape> {
        let own = self.group(collection, level).into_iter().flat_map(|group| &group.runs);
        let loose =
            self.runs.iter().take_while(|_| has_chosen).filter(|run| run.owner == Owner::Unknown);
        let runs = own.map(|&number| &self.runs[number]).chain(loose).take(MOST_SPLICED);
        runs.filter_map(|run| Some(run.read(collection, level, fresh).ok()?.tape)).collect()
    }

    /// Why there is no run for a level.
    pub fn none_for(&self, collection: &Collection, level: usize) -> Remark {
        self.none(collection.number(level), "this level")
    }

    fn none(&self, number: Option<&str>, levels: &str) -> Remark {
        let (file, is_save) = self.first.clone().filter(|_| self.files == 1).unwrap_or_default();
        let cause = match (is_save, number) {
            (true, Some(number)) => format!("this save has no run of level {number}"),
            (true, None) => {
                "a save knows levels by number, and has no run of a level here whose name \
                             starts with one such as `04-1`"
                    .into()
            }
            (false, _) if self.files == 1 => format!("this file has no demo for {levels}"),
            (false, _) => format!("these files have no run for {levels}"),
        };
        run::blame(&file, Remark::new("no-demo", cause))
    }

    fn group(&self, collection: &Collection, level: usize) -> Option<&Group> {
        (!self.groups.is_empty()).then(|| self.groups.get(&collection.identity(level)?))?
    }

    /// A win of another version of the level counts, if it still wins. Otherwise this version's runs
    /// come first.
    fn best(
        &self,
        collection: &Collection,
        level: usize,
        among: &[usize],
        objective: Objective,
    ) -> Option<usize> {
        if among.len() < 2 {
            return among.first().copied();
        }
        let fresh = collection.machine(level).ok()?;
        among.iter().copied().max_by_key(|&number| {
            let run = &self.runs[number];
            let reading = run.read(collection, level, &fresh).ok();
            let win = reading.as_ref().and_then(|reading| Win::of(&reading.tape, fresh.program()));
            let is_current = !matches!(run.owner, Owner::Changed(_));
            (win.map(|win| win.rank(objective)), reading.is_some(), is_current, Reverse(number))
        })
    }
}

fn is_source(file: &Source) -> bool {
    file.kind() == FileKind::Source
}

fn is_records(file: &Source) -> bool {
    file.format() == Ok(mapc::Format::Nreality)
}

fn stem(file: &Source) -> PathBuf {
    file.path().with_extension("")
}

/// The sources and the other files, each by its path with no extension.
fn by_stem(files: &[Source]) -> (HashMap<PathBuf, &Source>, HashMap<PathBuf, &Source>) {
    files.iter().map(|file| (stem(file), file)).partition(|(_, file)| is_source(file))
}

/// A quick way to tell that most texts are a bare demo, moves or commands, and need no [`Runs`].
pub fn may_hold_level(text: &str) -> bool {
    text.contains('$')
        || (!mapc_media::is_demo(text) && text.contains('|'))
        || text.starts_with('{')
}

/// The best run that some files hold for a level that stands alone, which `fresh` plays, and
/// [all that may be spliced into it](Runs::tapes).
pub fn read_runs(
    files: &[Source],
    fresh: &Machine,
    objective: Objective,
) -> Result<(Reading, Vec<Tape>), Remark> {
    let collection = alone(fresh)?;
    let runs = Runs::read(&collection, files, None);
    let best = runs.read_chosen(&collection, 0, fresh, Choice::Best(objective))?;
    Ok((best, runs.tapes(&collection, 0, fresh, true)))
}

fn alone(fresh: &Machine) -> Result<Collection, Remark> {
    let mut pack = Pack::default();
    let build = pack.push(fresh.program().code()).and_then(|_| Build::from_pack(pack));
    Ok(Collection::of(build.map_err(|error| Remark::new("limit", error.to_string()))?))
}
