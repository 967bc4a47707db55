//! The runs of each level: those in the player's book, and those that were opened or found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use mapc::Source;
use mapc_collection::{Collection, Run, Runs};
use mapc_replay::{Book, Objective, Place, Storage, Tape, Win, describe};
use mapc_spec::{Identity, Program};
use mapc_vm::Machine;
use serde::{Deserialize, Serialize};

use crate::draft::{Draft, LevelAt};
use crate::images::split;
use crate::version::Version;
use crate::{NamedFile, Result};

/// A run that was opened or found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kept {
    /// Its file's name, or what the search was asked.
    name: String,
    input: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

/// A run as the studio lists it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ListedRun"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Listed {
    /// Where it comes from.
    pub name: String,
    /// The text of its input file.
    pub input: String,
    /// How it ends on the level as that is now.
    pub ending: String,
    /// Whether that is a win.
    pub is_win: bool,
    /// Whether no listed run is faster.
    pub is_best_time: bool,
    /// Whether none scores more.
    pub is_best_score: bool,
    /// Whether it is "the run": the one in the player, unless that is a stray try and there is a win.
    pub is_chosen: bool,
    /// Such as that it was made on another level.
    pub warning: Option<String>,
    #[serde(skip)]
    win: Option<Win>,
}

/// What came of opening some files of runs.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OpenedRuns {
    /// The levels that got a run, each with the first that it got.
    pub runs: Vec<(LevelAt, String)>,
    /// The files whose level is not known, and which need one to be chosen.
    pub strays: Vec<String>,
    /// What is wrong with a file, or doubtful about a run.
    pub faults: Vec<String>,
}

/// Adding runs.
impl Draft {
    /// A record of the player's.
    pub fn record(&self, name: &str) -> Option<&str> {
        self.records.get(name).map(String::as_str)
    }

    /// Replaces one, or with `None` removes it. A run in it belongs to the level on show.
    pub fn set_record(&mut self, name: &str, text: Option<String>) {
        match text {
            Some(text) => self.records.insert(name.into(), text),
            None => self.records.remove(name),
        };
        let Some((shown, level)) =
            self.shown.clone().and_then(|it| it.identity().map(|id| (it, id)))
        else {
            return;
        };
        let (book, place) = (self.book(), Place::from(level));
        let work = book.work(level);
        if book.record(place).bests().is_some() || work.slots.len() + work.edited.len() > 0 {
            self.version(shown);
        }
    }

    fn book(&self) -> Book {
        Book::new(Some(Box::new(Records(self.records.clone()))))
    }

    fn version(&mut self, wanted: Version) -> &mut Version {
        let is_same = |it: &Version| it.is_near(&wanted) && it.plays_like(&wanted);
        let at = self.versions.iter().rposition(is_same).unwrap_or_else(|| {
            self.versions.push(wanted);
            self.versions.len() - 1
        });
        &mut self.versions[at]
    }

    pub(crate) fn keep_opened(
        &mut self,
        at: LevelAt,
        name: &str,
        input: &str,
        warning: Option<String>,
    ) {
        let build = self.files[at.file].build(&self.images);
        let title = build.levels.get(at.level).map_or("", |listing| &listing.name);
        let span = self.files[at.file].spans().get(at.level).cloned();
        let version = Version::new(at, span, title, build.level(at.level).ok().as_ref());
        let run = Kept { name: name.into(), input: input.into(), warning };
        let runs = &mut self.version(version).runs;
        if !runs.contains(&run) {
            runs.push(run);
        }
    }

    /// Keeps what a search has found for a level. Of the answers to one `question`, the fastest and the
    /// one with the highest score stay.
    pub fn keep_found(&mut self, at: LevelAt, program: &Program, question: &str, input: &str) {
        let span = self.files.get(at.file).and_then(|file| file.spans().get(at.level).cloned());
        let asked = Version::new(at, span, program.name(), Some(program));
        // Levels may have been added before it while the search ran.
        let version = self.shown.clone().filter(|shown| shown.plays_like(&asked)).unwrap_or(asked);
        let runs = &mut self.version(version).runs;
        let mut answers: Vec<Kept> = runs.extract_if(.., |run| run.name == question).collect();
        answers.push(Kept { name: question.into(), input: input.into(), warning: None });
        for objective in [Objective::Time, Objective::Score] {
            let merit = |run: &&Kept| {
                let mut end = Machine::new(program);
                mapc_replay::play(&run.input, &mut end).ok()?;
                Some(objective.merit(end.ticks(), end.score()))
            };
            let best = answers.iter().min_by_key(|run| Reverse(merit(run)));
            runs.extend(best.filter(|best| !runs.contains(best)).cloned());
        }
    }

    /// Gives each run in some files to its level. A file that tells none is for the `chosen` level.
    pub fn open_runs(&mut self, files: &[NamedFile], chosen: Option<LevelAt>) -> OpenedRuns {
        let (levels, places) = self.collection();
        let chosen = places.iter().position(|&at| Some(at) == chosen || places.len() == 1);
        let mut opened = OpenedRuns::default();
        for (path, bytes) in files {
            let runs = Runs::read(&levels, &[Source::new(path, &bytes[..])], None);
            let is_single = runs.is_single() || runs.all().len() == 1;
            let (runs, none) = runs.into_all();
            let mut placed: Vec<(&Run, usize)> =
                runs.iter().filter_map(|run| Some((run, run.owner.level()?))).collect();
            match (runs.first().filter(|_| placed.is_empty()), chosen) {
                (Some(run), _) if run.is_damaged() => {
                    let cause = run.homeless();
                    opened.faults.push(format!("{path}: this run is damaged: {cause}"));
                }
                (Some(run), Some(level)) if is_single && run.may_be_moved() => {
                    placed.push((run, level));
                }
                (Some(run), None) if is_single && run.may_be_moved() => {
                    opened.strays.push(path.clone());
                }
                _ if placed.is_empty() => opened.faults.push(none.message),
                _ => {}
            }
            for (run, level) in placed {
                self.open_run(run, &levels, level, places[level], &mut opened);
            }
        }
        opened
    }

    fn open_run(
        &mut self,
        run: &Run,
        levels: &Collection,
        level: usize,
        at: LevelAt,
        opened: &mut OpenedRuns,
    ) {
        let path = run.file.display().to_string();
        let name = Some(split(&path).1).filter(|name| !name.is_empty()).unwrap_or("A pasted run");
        let Ok(fresh) = levels.machine(level) else {
            // The level may be mended, and a run that is plain text can wait for that.
            return match run.text(levels, level) {
                Ok(input) => self.keep_opened(at, name, &input, None),
                Err(_) => opened.faults.push(format!("{path}: mend its level's errors first")),
            };
        };
        let reading = match run.read(levels, level, &fresh) {
            Ok(reading) => reading,
            Err(fault) if run.is_damaged() => {
                return opened.faults.push(format!("{path}: this run is damaged: {fault}"));
            }
            Err(fault) => return opened.faults.push(run.blame(fault).message),
        };
        let (input, _) = written(&reading.tape, &fresh);
        opened.faults.extend(reading.warning.clone().map(|warning| run.blame(warning).message));
        self.keep_opened(at, name, &input, reading.warning.map(|warning| warning.message));
        if opened.runs.iter().all(|(other, _)| *other != at) {
            opened.runs.push((at, input));
        }
    }
}

/// Listing them.
impl Draft {
    /// The files and indices of the levels that have a run besides their demo.
    pub(crate) fn levels_with_runs(&self) -> HashSet<(usize, usize)> {
        let level = |version: &Version| {
            let file = self.files.get(version.at.file)?;
            Some((version.at.file, version.level(file.levels(&self.images), file.spans())?))
        };
        self.versions.iter().filter_map(level).collect()
    }

    /// Whether the level on show may have such a run. This compiles nothing, so it can be asked at each
    /// keystroke.
    pub fn shown_has_runs(&self) -> bool {
        let Some(shown) = &self.shown else { return false };
        self.versions.iter().any(|it| it.is_near(shown) || it.plays_like(shown))
    }

    /// A level's runs, the fastest win first. `in_player` is listed too. Of the runs that were made on
    /// earlier versions of the level, it lists those of the last, and all that still win.
    pub fn runs(&self, at: LevelAt, in_player: Option<&str>) -> Result<Vec<Listed>> {
        let levels = self.file(at.file)?.levels(&self.images);
        let program = levels.program(at.level).or(Err("Mend the level's errors first."))?;
        let (fresh, identity) = (Machine::new(&program), Identity::of(&program));
        let book = self.book();
        let list = |runs: Vec<Kept>| runs.into_iter().filter_map(|run| Listed::of(run, &fresh));

        let is_own = |it: &&Version| {
            it.at.file == at.file
                && it.game.as_ref().is_none_or(|game| game == program.rules().name())
                && (it.identity() == Some(identity)
                    || it.level(levels, self.files[at.file].spans()) == Some(at.level))
        };
        let (current, earlier): (Vec<&Version>, _) =
            self.versions.iter().filter(is_own).partition(|it| it.identity() == Some(identity));
        let mut runs = in_book(&book, identity, &fresh);
        runs.extend(current.iter().flat_map(|version| version.runs.clone()));
        runs.extend(levels.demo(at.level).map(|input| Kept::new("The level's demo", input)));
        let mut runs: Vec<Listed> = list(runs).collect();

        for (age, version) in earlier.iter().rev().enumerate() {
            let played = version.identity().map(|old| in_book(&book, old, &fresh));
            for mut run in list([played.unwrap_or_default(), version.runs.clone()].concat()) {
                if (age == 0 || run.is_win) && runs.iter().all(|other| other.input != run.input) {
                    run.warning = Some("made before the level was changed".into());
                    runs.push(run);
                }
            }
        }
        let shown = in_player.map(|input| Kept::new("The run in the player", input.into()));
        Ok(ranked(runs, shown.and_then(|run| Listed::of(run, &fresh))))
    }
}

/// Puts the wins first, marks the best, and chooses one.
fn ranked(mut runs: Vec<Listed>, shown: Option<Listed>) -> Vec<Listed> {
    let is_listed = |shown: &Listed| runs.iter().any(|run| run.input == shown.input);
    let meant = shown.as_ref().filter(|shown| shown.is_win || is_listed(shown));
    let meant = meant.map(|shown| shown.input.clone());
    runs.extend(shown.filter(|shown| !is_listed(shown)));

    let rank = |run: &Listed, objective| run.win.as_ref().map(|win| win.rank(objective));
    runs.sort_by_key(|run| Reverse(rank(run, Objective::Time)));
    let wins = runs.iter_mut().filter(|run| run.is_win);
    if let Some(best) = wins.min_by_key(|run| Reverse(rank(run, Objective::Score))) {
        best.is_best_score = true;
        runs[0].is_best_time = true;
    }
    let is_stray = |run: &Listed| !runs[0].is_win && run.name == "The run in the player";
    let chosen = runs.iter().position(|run| Some(&run.input) == meant.as_ref() || is_stray(run));
    runs.get_mut(chosen.unwrap_or(0)).into_iter().for_each(|run| run.is_chosen = true);
    runs
}

fn in_book(book: &Book, level: Identity, fresh: &Machine) -> Vec<Kept> {
    let (record, work, mut runs) = (book.record(Place::from(level)), book.work(level), Vec::new());
    for (bests, kind) in [(record.clean, "Your best"), (record.assisted, "Your assisted best")] {
        match bests {
            Some(bests) if bests.time == bests.score => {
                runs.push(Kept::new(kind, bests.time.input))
            }
            Some(bests) => runs.extend([
                Kept::new(&format!("{kind} time"), bests.time.input),
                Kept::new(&format!("{kind} score"), bests.score.input),
            ]),
            None => {}
        }
    }
    let slots = work.slots.iter().map(|(slot, run)| (format!("Slot {slot}"), run));
    let edited = work.edited.iter().rev().map(|run| ("An edited run".into(), run));
    for (name, run) in slots.chain(edited) {
        runs.extend(run.tape(fresh).map(|tape| Kept::new(&name, written(&tape, fresh).0)));
    }
    runs
}

/// A run's text, and how it ends.
fn written(tape: &Tape, fresh: &Machine) -> (String, Machine) {
    let mut end = fresh.clone();
    tape.play(&mut end);
    (tape.text(&end), end)
}

impl Kept {
    fn new(name: &str, input: String) -> Kept {
        Kept { name: name.into(), input, warning: None }
    }
}

impl Listed {
    fn of(Kept { name, input, warning }: Kept, fresh: &Machine) -> Option<Listed> {
        let tape = Tape::parse(&input, fresh, None).ok()?.tape;
        let win = Win::of(&tape, fresh.program());
        // A demo may stop a tick short of its win.
        let whole = win.as_ref().and_then(|win| Tape::parse(&win.input, fresh, None).ok());
        let (input, end) = written(&whole.map_or(tape, |whole| whole.tape), fresh);
        let (ending, is_win) = (describe(&end), win.is_some());
        let (is_best_time, is_best_score, is_chosen) = Default::default();
        Some(Listed {
            name,
            input,
            ending,
            is_win,
            is_best_time,
            is_best_score,
            is_chosen,
            warning,
            win,
        })
    }
}

/// The player's records, for a book that is only read.
struct Records(BTreeMap<String, String>);

impl Storage for Records {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.get(name).map(|text| text.clone().into_bytes()))
    }

    fn write(&mut self, name: &str, _: &[u8]) -> Result {
        Err(format!("{name} is only read here"))
    }
}
