//! The file that `-o` or `--record` names, which takes runs as they come and keeps the best.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use mapc::{FileKind, Source};
use mapc_collection::{Collection, Form, Ledger, Verdict};
use mapc_host::console::{Failure, Result};
use mapc_host::{Guard, Output, Writes};
use mapc_replay::Objective;
use mapc_solver::Goal;

use crate::files;

/// What a file is wanted for.
pub(crate) struct Wanted<'a> {
    pub(crate) option: &'static str,
    pub(crate) path: &'a Path,
    /// The levels whose runs it may be offered.
    pub(crate) levels: &'a [usize],
    /// Whether it is for one level's run, and not a file with a run for each.
    pub(crate) is_single: bool,
    pub(crate) objective: Objective,
    pub(crate) base: Base,
}

/// The files among which is the movie that a run is put into.
#[derive(Clone)]
pub(crate) struct Base {
    pub(crate) files: Arc<[Source]>,
    /// Whether `--movie` has named them.
    pub(crate) is_named: bool,
}

impl Base {
    /// That of `--movie`, or else the movies among the files of `--input`.
    pub(crate) fn new(movie: Option<&Path>, input: &[Source]) -> Result<Base> {
        let named = movie.map(|movie| files::runs(&[movie.into()])).transpose()?;
        let movies = named.as_deref().unwrap_or(input).iter();
        let movies = movies.filter(|file| file.kind() == FileKind::Movie);
        let files = movies.map(|file| Source::new(file.path(), file.bytes())).collect();
        Ok(Base { files, is_named: movie.is_some() })
    }

    /// Fails if there is no movie. `output` is what needs one.
    pub(crate) fn check(&self, output: &Path) -> Result {
        let why = match (self.files.is_empty(), self.is_named) {
            (false, _) => return Ok(()),
            (true, true) => "what `--movie` names is no libTAS movie",
            (true, false) => {
                "a run is written into a movie of your own; give one with `--movie BASE.ltm`"
            }
        };
        Err(Failure::Usage(format!("{}: {why}", output.display())))
    }
}

pub(crate) struct RunFile {
    output: Output,
    writes: Writes,
    /// The files that hold the movie, if it is one.
    base: Arc<[Source]>,
    objective: Objective,
    goal: Goal,
    /// What the file holds, and what it has taken since.
    ledger: Option<Ledger>,
    /// The runs that it has taken but that are not written yet.
    unwritten: BTreeMap<usize, String>,
}

impl RunFile {
    /// Refuses, before the work starts, a file that could not be written or must not be.
    pub(crate) fn claim(guard: &mut Guard, levels: &Collection, wanted: Wanted) -> Result<RunFile> {
        let Wanted { option, path, levels: owners, is_single, objective, base } = wanted;
        let usage = |why: &str| Err(Failure::Usage(format!("{}: {why}", path.display())));
        let writes = match mapc_media::extension(path) == "ltm" {
            false if base.is_named => return usage("with `--movie`, the name must end in .ltm"),
            false if is_single => Writes::Run,
            false => Writes::Runs,
            true => {
                base.check(path)?;
                let form = Form::movie(levels, &base.files);
                if !form.has_places(levels, owners) {
                    return usage(
                        "no one movie that is given plays all of these levels; choose one with \
                         `--level`, or write a movie for each with `--movies FOLDER`",
                    );
                }
                let check = |&level: &usize| form.check(levels, level).map_err(files::failure);
                owners.iter().try_for_each(check)?;
                guard.add_inputs(base.files.iter().map(Source::path));
                Writes::Movie
            }
        };
        let output = guard.claim(option, path, writes)?;
        let (goal, ledger, unwritten) = Default::default();
        Ok(RunFile { output, writes, base: base.files, objective, goal, ledger, unwritten })
    }

    /// The same file, in which a win that meets `goal` is better than one that does not.
    pub(crate) fn with_goal(self, goal: Goal) -> RunFile {
        RunFile { goal, ..self }
    }

    pub(crate) fn output(&self) -> &Output {
        &self.output
    }

    /// To be called when the levels have changed, which may change what the file's runs are worth.
    pub(crate) fn forget(&mut self) {
        (self.ledger, self.unwritten) = Default::default();
    }

    /// Offers the text of a run for each of some levels, writes those that are taken, and tells what
    /// became of each. After a failure, they are tried again with the next call. `may_displace` is as
    /// for [`Ledger::offer`].
    pub(crate) fn offer(
        &mut self,
        levels: &Collection,
        runs: BTreeMap<usize, String>,
        may_displace: bool,
    ) -> Result<BTreeMap<usize, Verdict>> {
        self.unwritten.extend(runs);
        let (_lock, has_changed) = self.output.lock()?;
        let mut ledger = self.ledger.take().filter(|_| !has_changed).unwrap_or_else(|| {
            let form = match self.writes {
                Writes::Movie => Form::movie(levels, &self.base),
                Writes::Runs => Form::for_all(levels),
                _ => Form::Input,
            };
            Ledger::read(levels, self.output.held(), form, self.objective, &self.goal)
        });
        let offer = |(&level, input): (&usize, &String)| {
            (level, ledger.offer(levels, level, input, may_displace))
        };
        let verdicts: BTreeMap<_, _> = self.unwritten.iter().map(offer).collect();
        if verdicts.values().any(|verdict| *verdict == Verdict::Taken) {
            let rewrite = ledger
                .rewrite(levels)
                .map_err(|fault| Failure::unwritable(self.output.path(), fault))?;
            self.output.replace(&rewrite.bytes, rewrite.is_loss)?;
        }
        // A stream holds nothing for a later run to be compared with.
        self.ledger = Some(ledger).filter(|_| !self.output.is_stream());
        self.unwritten.clear();
        Ok(verdicts)
    }

    /// What the file has kept in place of a run, as a clause that follows its name.
    pub(crate) fn reason(verdict: &Verdict) -> Option<String> {
        Some(match verdict {
            Verdict::Taken => return None,
            Verdict::Equalled | Verdict::Beaten | Verdict::HasWin => "keeps your best win".into(),
            Verdict::HasOtherLevel(level) => format!("keeps a win of level {level}"),
            Verdict::HasWholeGame => "keeps a win from the dungeon's beginning".into(),
        })
    }
}
