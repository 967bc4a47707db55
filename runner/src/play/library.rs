//! What the desktop offers the player: a collection, with the runs that the command line names.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use mapc::{Diagnostic, LevelFile, Source};
use mapc_collection::{Choice, Collection, Runs};
use mapc_host::console::{self, tell};
use mapc_host::files::is_stream;
use mapc_media::{counted, name_of};
use mapc_player::{Library, Listing, Recorder, Saves, Severity, Tape};
use mapc_replay::{Objective, Reading, Remark};
use mapc_vm::dungeon::Language;
use mapc_vm::{Machine, Program};

use crate::files::{self, Reader};
use crate::run_file::RunFile;
use crate::saves;

/// More would cover the level.
const DIAGNOSTICS_SHOWN: usize = 4;

#[derive(Default)]
pub(super) struct Files {
    pub(super) levels: Rc<Collection>,
    /// In place of the one that the files' names give.
    pub(super) title: Option<String>,
    /// `None` for the bundled levels, which are on no disk.
    pub(super) reader: Option<Reader>,
    /// The folder in which dungeons' games are saved, if not in their sources.
    pub(super) saves: Option<PathBuf>,
    pub(super) input: Option<Given>,
    pub(super) ghosts: Vec<Given>,
    /// The level that the input and the ghosts are meant for. Another level takes a run from them
    /// only if that is known to be its own.
    pub(super) meant: usize,
    pub(super) record: Option<Rc<RefCell<RunFile>>>,
}

/// The runs that `--input` or one `--ghost` names.
pub(super) struct Given {
    pub(super) files: Arc<[Source]>,
    pub(super) runs: Runs,
    purpose: Purpose,
}

/// What runs are read for.
#[derive(Clone, Copy)]
pub(super) struct Purpose {
    pub(super) language: Option<Language>,
    pub(super) objective: Objective,
    pub(super) is_episode: bool,
}

impl Purpose {
    fn read(self, levels: &Collection, files: &[Source]) -> Runs {
        match self.is_episode {
            true => Runs::read_episodes(levels, files),
            false => Runs::read(levels, files, self.language),
        }
    }

    fn choice(self) -> Choice {
        Choice::InPlace(self.objective)
    }
}

impl Given {
    pub(super) fn new(levels: &Collection, files: Vec<Source>, purpose: Purpose) -> Given {
        Given { runs: purpose.read(levels, &files), files: files.into(), purpose }
    }

    pub(super) fn read(
        &self,
        levels: &Collection,
        level: usize,
        fresh: &Machine,
    ) -> Result<Reading, Remark> {
        self.runs.read_chosen(levels, level, fresh, self.purpose.choice())
    }

    /// The name of the file that has the level's run, without the folders that lead to it.
    pub(super) fn name(&self, levels: &Collection, level: usize) -> String {
        let run = self.runs.chosen(levels, level, self.purpose.choice()).ok();
        run.and_then(|run| Some(name_of(run.file.file_name()?.as_ref()))).unwrap_or_default()
    }

    /// Matches the runs to the levels as they are now, and reads them again first if `is_stale`.
    fn refresh(&mut self, levels: &Collection, is_stale: bool) -> Result<(), String> {
        if is_stale && !self.files.iter().any(|file| is_stream(file.path())) {
            let paths: Vec<PathBuf> = self.files.iter().map(|file| file.path().into()).collect();
            self.files = files::runs(&paths).map_err(|failure| failure.to_string())?.into();
        }
        self.runs = self.purpose.read(levels, &self.files);
        Ok(())
    }
}

impl Files {
    /// From the path and the text of each file.
    pub(super) fn bundled<'a>(
        title: &str,
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Files {
        Files::in_memory(
            title,
            files.into_iter().map(|(path, text)| Source::new(path, text)).collect(),
        )
    }

    pub(super) fn in_memory(title: &str, files: Vec<Source>) -> Files {
        let levels =
            Reader::default().with_opener(|opener| Collection::open(files, |_| false, opener));
        Files { levels: levels.into(), title: Some(title.into()), ..Files::default() }
    }

    /// The files that could be read again, the input and the ghosts among them.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let levels = self.levels.files().iter().map(|file| file.path());
        let runs = self
            .input
            .iter()
            .chain(&self.ghosts)
            .flat_map(|given| given.files.iter().map(Source::path));
        levels.chain(runs).filter(|path| self.is_on_disk(path)).map(PathBuf::from).collect()
    }

    /// A pipe would be empty, or wait for ever. A file that is missing may be back soon.
    fn is_on_disk(&self, path: &Path) -> bool {
        self.reader.is_some() && !is_stream(path)
    }

    fn run_from(
        &self,
        given: &Given,
        level: usize,
        fresh: &Machine,
    ) -> Result<Option<Tape>, String> {
        let is_wanted = self.meant == level || given.runs.has_own(&self.levels, level);
        let reading = is_wanted.then(|| given.read(&self.levels, level, fresh)).transpose();
        Ok(reading.map_err(|fault| fault.message)?.map(|reading| reading.tape))
    }

    /// Reads some files of levels again, and says whether any is one that can be.
    fn read_again(
        &mut self,
        is_wanted: impl Fn(&LevelFile) -> bool,
        with_runs: bool,
    ) -> Result<bool, String> {
        let (mut has_read, mut gone) = (false, None);
        let levels = self.reader.clone().unwrap_or_default().with_opener(|opener| {
            self.levels.reopened(|old| {
                let source = (is_wanted(old) && self.is_on_disk(old.path()))
                    .then(|| files::read(old.path().into()))?;
                if let (Err(fault), false, true) =
                    (source.format(), source.is_read(), old.source.is_read())
                {
                    gone = Some(format!("{}: {}", name_of(old.path()), fault.message));
                    return None;
                }
                has_read = true;
                Some(opener.open(source))
            })
        });
        self.levels = levels.into();
        self.record.iter().for_each(|record| record.borrow_mut().forget());
        for given in self.input.iter_mut().chain(&mut self.ghosts) {
            given.refresh(&self.levels, with_runs)?;
        }
        gone.map_or(Ok(has_read), Err)
    }

    /// `--record` for a level, if that is wanted.
    pub(super) fn recording(&self, level: usize) -> Option<Recording> {
        Some(Recording { file: self.record.clone()?, levels: self.levels.clone(), level })
    }
}

/// `--record` for one level.
pub(super) struct Recording {
    file: Rc<RefCell<RunFile>>,
    levels: Rc<Collection>,
    level: usize,
}

impl Recording {
    /// Offers the ticks that `machine` has played from `tape`. If they are not recorded, it says why.
    pub(super) fn record(&self, tape: &Tape, machine: &Machine) -> console::Result<Option<String>> {
        let (mut file, run) =
            (self.file.borrow_mut(), BTreeMap::from([(self.level, tape.text(machine))]));
        let reason =
            file.offer(&self.levels, run, false)?.get(&self.level).and_then(RunFile::reason);
        Ok(reason
            .map(|reason| format!("Not recorded: {} {reason}", file.output().path().display())))
    }
}

impl Recorder for Recording {
    fn offer(&mut self, tape: &Tape, machine: &Machine) -> Result<String, String> {
        let refusal = self
            .record(tape, machine)
            .inspect_err(|failure| tell(format_args!("error: {failure}")));
        let recorded = || format!("Recorded in {}", self.file.borrow().output().path().display());
        Ok(refusal.map_err(|failure| failure.to_string())?.unwrap_or_else(recorded))
    }
}

impl Library for Files {
    fn title(&self) -> String {
        self.title.clone().unwrap_or_else(|| self.levels.title())
    }

    fn len(&self) -> usize {
        self.levels.len()
    }

    fn listing(&self, level: usize) -> Listing {
        let mut listing = Listing::default();
        listing.name = self.levels.listed_name(level);
        listing.has_demo = self.levels.has_demo(level);
        if let Some((rules, author)) = self.levels.heading(level) {
            (listing.rules, listing.author) = (Some(rules), author.into());
        }
        listing
    }

    fn program(&self, level: usize) -> Result<Program, String> {
        let blame = |error| format!("{}: {error}", name_of(self.levels.file(level).0.path()));
        self.levels.program(level).map_err(blame)
    }

    fn demo(&self, level: usize, fresh: &Machine) -> Option<Tape> {
        Some(
            self.levels
                .own_run(level, Objective::Score)?
                .read(&self.levels, level, fresh)
                .ok()?
                .tape,
        )
    }

    fn input(&self, level: usize, fresh: &Machine) -> Result<Option<Tape>, String> {
        self.input.as_ref().map_or(Ok(None), |input| self.run_from(input, level, fresh))
    }

    fn ghosts(&self, level: usize, fresh: &Machine) -> Vec<(String, Tape)> {
        let named = |ghost: &Given| {
            Some((ghost.name(&self.levels, level), self.run_from(ghost, level, fresh).ok()??))
        };
        self.ghosts.iter().filter_map(named).collect()
    }

    fn saves(&self, level: usize) -> Option<Box<dyn Saves>> {
        let (file, index) = self.levels.file(level);
        if let Some(folder) = &self.saves {
            let name = format!("{}.save", self.levels.identity(level)?);
            return Some(saves::apart(file, index, folder.join(name)));
        }
        self.is_on_disk(file.path()).then(|| saves::open(file, index))?
    }

    fn recorder(&self, level: usize) -> Option<Box<dyn Recorder>> {
        Some(Box::new(self.recording(level)?))
    }

    fn without_save(&self, level: usize) -> Option<Program> {
        self.levels.after_reset(level)
    }

    fn reload(&mut self) -> Result<bool, String> {
        let has_read = self.read_again(|_| true, true)?;
        if has_read {
            // What the window shows of the diagnostics is only a summary.
            let _ = files::report(&self.levels);
        }
        Ok(has_read)
    }

    fn reread(&mut self, level: usize) -> Result<(), String> {
        let own = self.levels.file(level).0.clone();
        self.read_again(|file| std::ptr::eq(file, &*own), false).map(drop)
    }

    fn diagnostics(&self) -> Vec<(Severity, String)> {
        let files = self.levels.files();
        let severities = [
            (mapc::Severity::Error, Severity::Error),
            (mapc::Severity::Warning, Severity::Warning),
            (mapc::Severity::Note, Severity::Note),
        ];
        let gravest = severities.into_iter().flat_map(|(wanted, shown)| {
            files.iter().flat_map(move |file| {
                let found = file.build.diagnostics.iter().filter(move |one| one.severity == wanted);
                found.map(move |one| {
                    let name =
                        if files.len() > 1 { name_of(file.path()) + ", " } else { String::new() };
                    (shown, name + &describe(one, &file.source))
                })
            })
        });
        let mut lines: Vec<_> = gravest.take(DIAGNOSTICS_SHOWN).collect();
        let all =
            files.iter().map(|file| file.build.errors + file.build.warnings + file.build.notes);
        let hidden = all.sum::<usize>().saturating_sub(lines.len());
        if hidden > 0 {
            let rest = format!("{}, which `mapc check` shows", counted(hidden, "more message"));
            lines.push((Severity::Note, rest));
        }
        lines
    }
}

fn describe(diagnostic: &Diagnostic, source: &Source) -> String {
    let place = diagnostic.labels.first().map_or(String::new(), |label| {
        let (line, column) = source.position(label.span.start);
        format!("line {line}, column {column}: ")
    });
    let hint = diagnostic.hint.as_ref().map_or(String::new(), |hint| format!(" → {hint}"));
    format!("{place}{}{hint}", diagnostic.message)
}
