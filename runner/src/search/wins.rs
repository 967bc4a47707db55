//! The wins of a search on their way to a file. Each is written soon after it is found, so that it
//! outlives whatever happens to the process.

use std::collections::BTreeMap;
use std::time::Instant;

use mapc_collection::{Collection, Verdict};
use mapc_host::console::{Result, tell};
use mapc_host::files::is_standard_stream;
use mapc_media::{counted, name_of};

use crate::run_file::RunFile;

/// After a write, the next waits for this many times as long as it took. That matters only for a file of
/// very many levels.
const REST: u32 = 10;

pub(super) struct Wins<'a> {
    levels: &'a Collection,
    file: RunFile,
    /// The levels whose wins the file is for.
    owners: Vec<usize>,
    waiting: BTreeMap<usize, String>,
    /// What became of each level's latest win.
    verdicts: BTreeMap<usize, Verdict>,
    /// The runs that stop short of the exit, and so could not take the place of a win.
    unkept: BTreeMap<usize, String>,
    has_any: bool,
    due: Instant,
}

impl<'a> Wins<'a> {
    pub(super) fn new(levels: &'a Collection, file: RunFile, owners: Vec<usize>) -> Wins<'a> {
        let (waiting, verdicts, unkept) = Default::default();
        Wins {
            levels,
            file,
            owners,
            waiting,
            verdicts,
            unkept,
            has_any: false,
            due: Instant::now(),
        }
    }

    /// A stream is written once, at the end. So is what fails here, and that tells the cause.
    pub(super) fn add(&mut self, wins: &BTreeMap<usize, String>) {
        let own = wins.iter().filter(|(level, _)| self.owners.contains(level));
        self.waiting.extend(own.map(|(&level, win)| (level, win.clone())));
        self.has_any |= !self.waiting.is_empty();
        let start = Instant::now();
        if !self.waiting.is_empty() && start >= self.due && !self.file.output().is_stream() {
            let _ = self.write();
            self.due = Instant::now() + start.elapsed() * REST;
        }
    }

    /// Writes the rest, and says so if the file has kept other runs.
    pub(super) fn finish(mut self) -> Result {
        let path = self.file.output().path();
        let name = if is_standard_stream(path) { "the output".into() } else { name_of(path) };
        if !self.has_any {
            tell(format_args!("there is no win, so {name} is not written"));
            return Ok(());
        }
        self.write()?;
        for (level, run) in &self.unkept {
            let run: String = run.split_whitespace().collect();
            tell(format_args!(
                "{name} keeps its win, since this run of level {level} stops short of the exit: {run}"
            ));
        }
        let is_news =
            |it: &&Verdict| !matches!(it, Verdict::Taken | Verdict::Equalled) && !is_short(it);
        let mut kept = self.verdicts.values().filter(is_news);
        match (kept.next(), kept.count()) {
            (None, _) => {}
            (Some(Verdict::Beaten), more) => tell(format_args!(
                "{name} keeps the better run that it had of {}",
                counted(more + 1, "level")
            )),
            (Some(verdict), _) => {
                tell(format_args!("{name} {}", RunFile::reason(verdict).unwrap_or_default()))
            }
        }
        Ok(())
    }

    fn write(&mut self) -> Result {
        let verdicts = self.file.offer(self.levels, self.waiting.clone(), true)?;
        let offered = std::mem::take(&mut self.waiting).into_iter();
        self.unkept.extend(offered.filter(|(level, _)| verdicts.get(level).is_some_and(is_short)));
        self.verdicts.extend(verdicts);
        Ok(())
    }
}

/// Whether a run was left out only because it reaches a place, and the file has a win.
fn is_short(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::HasWin | Verdict::HasOtherLevel(_))
}
