//! Adding runs to a file that may hold some already, without losing a better one.
//!
//! What the file holds is played again to find out what it is worth, since it may be from another day,
//! another level or another version of this one. It is fully understood only if writing its runs gives
//! the same file again. Whatever else it has counts as lost, so that the host keeps a backup.

mod form;

use std::collections::BTreeMap;

use mapc::{FileKind, Source};
use mapc_media::{is_demo_line, is_moves};
use mapc_replay::{Objective, Remark, RunFile, Tape, Win};
use mapc_solver::Goal;
use mapc_spec::{Program, Rules};
use mapc_vm::Machine;

use crate::runs::run::Content;
use crate::{Collection, Owner, Run, Runs};
pub use form::Form;

/// How many of the words in an input file are tried as runs by themselves.
const WORDS_TRIED: usize = 8;

/// A file of runs, as it is to be written. Every method wants the collection that it was read for.
#[derive(Debug)]
pub struct Ledger {
    form: Form,
    objective: Objective,
    /// Of two wins, or of two runs that are none, one that meets it is the better.
    goal: Goal,
    /// What the file is to hold.
    entries: Entries,
    /// What it held, as bytes and as runs.
    held: Source,
    held_entries: Entries,
    /// Its records or lines that win no level of the collection, which stay in it.
    strangers: Vec<Run>,
    /// The dungeons that its run wins from their beginning, and that now start from a saved game.
    won_before_saving: Vec<usize>,
}

/// The run of each level that has one.
type Entries = BTreeMap<usize, Entry>;

#[derive(Clone, Debug)]
struct Entry {
    /// The text of an input file.
    input: String,
    win: Option<Win>,
    /// Whether the file has it beside an earlier version of its level.
    is_outdated: bool,
}

impl Entry {
    fn new(input: String, win: Option<Win>) -> Entry {
        Entry { input, win, is_outdated: false }
    }
}

/// What became of a run that was offered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The file is to hold it.
    Taken,
    /// The file has a win that is just as good.
    Equalled,
    /// The file has a better win.
    Beaten,
    /// The file has a win, and this run stops short of the exit.
    HasWin,
    /// The file has room for one run, and that wins this other level.
    HasOtherLevel(usize),
    /// The file has a win of the dungeon from its beginning, and this run starts from a saved game.
    HasWholeGame,
}

/// The file with the runs that it has taken.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rewrite {
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// Whether they lack something that the file held, other than a run that is beaten in every way.
    pub is_loss: bool,
}

impl Ledger {
    /// Takes stock of the bytes that a file `held`. A file of JSON lines stays one, whatever `form` is.
    pub fn read(
        collection: &Collection,
        held: &[u8],
        form: Form,
        objective: Objective,
        goal: &Goal,
    ) -> Ledger {
        let held = Source::new("", held);
        let (entries, held_entries, strangers, won_before_saving) = Default::default();
        let kind = held.kind();
        let form = if kind == FileKind::RunLines { Form::Lines } else { form };
        let mut ledger = Ledger {
            form,
            objective,
            goal: goal.clone(),
            entries,
            held,
            held_entries,
            strangers,
            won_before_saving,
        };
        match kind {
            FileKind::Empty => {}
            FileKind::Wins | FileKind::RunLines => ledger.take_labelled(collection),
            _ => {
                ledger.take_loose(collection);
                ledger.take_episode(collection);
            }
        }
        ledger.held_entries = ledger.entries.clone();
        ledger
    }

    /// Each of these runs is tried on the level that it names.
    fn take_labelled(&mut self, collection: &Collection) {
        for run in Runs::read(collection, std::slice::from_ref(&self.held), None).all() {
            let entry = run.owner.level().and_then(|level| {
                let input = run.text(collection, level).ok()?;
                let win = win_of(&input, &collection.program(level).ok()?);
                let is_outdated = run.owner != Owner::Level(level);
                (win.is_some() || !is_outdated)
                    .then_some((level, Entry { input, win, is_outdated }))
            });
            match entry {
                Some((level, entry))
                    if self.compare(collection, level, &entry) == Verdict::Taken =>
                {
                    self.entries.insert(level, entry);
                }
                None if matches!(run.content, Content::Text(_)) => self.strangers.push(run.clone()),
                _ => {}
            }
        }
    }

    /// An input file or a movie does not tell its level for sure, so it is tried on all of them. A note
    /// beside a run does not hide it.
    fn take_loose(&mut self, collection: &Collection) {
        let Ok(file) = RunFile::read(self.held.bytes()) else { return };
        let text = self.held.text();
        let candidates = |is_run: fn(&str) -> bool| -> Vec<String> {
            let lines: String = text.split_inclusive('\n').filter(|line| is_run(line)).collect();
            let words =
                text.split_whitespace().filter(|&word| is_run(word) && word != lines.trim());
            let words: Vec<String> = words.take(WORDS_TRIED).map(Into::into).collect();
            [vec![lines], words].concat()
        };
        let (demos, moves) = (candidates(is_demo_line), candidates(is_moves));
        let best_of = |texts: &[String], program: &Program| {
            let wins = texts.iter().filter_map(|text| win_of(text, program));
            wins.max_by_key(|win| win.rank(self.objective))
        };
        let win_on = |program: &Program| match (&file, program.rules()) {
            (RunFile::Text(_), Rules::Platform) => best_of(&demos, program),
            (RunFile::Text(_), Rules::Cave) => best_of(&moves, program),
            _ => Win::of(&file.tape(&Machine::new(program), None).ok()?.tape, program),
        };
        for level in 0..collection.len() {
            if let Some(win) = collection.program(level).ok().and_then(|program| win_on(&program)) {
                self.entries.insert(level, Entry::new(win.input.clone(), Some(win)));
            } else if let Some(input) = self.reaching(collection, level, &file) {
                self.entries.insert(level, Entry::new(input, None));
            }
            self.won_before_saving
                .extend(collection.unsaved(level).and_then(|it| win_on(&it)).map(|_| level));
        }
    }

    /// The text of a file's run, if it comes to the place that the goal has instead of the exit.
    fn reaching(&self, collection: &Collection, level: usize, file: &RunFile) -> Option<String> {
        let fresh = self.goal.reach.and_then(|_| collection.machine(level).ok())?;
        let inputs = file.tape(&fresh, None).ok()?.tape.inputs(&fresh);
        Some(self.goal.replay(fresh.program(), &inputs)?.text)
    }

    /// Where one level's run also wins another, only their order in a movie tells which is whose. The
    /// movie was made from the base, so the base's name holds for it too.
    fn take_episode(&mut self, collection: &Collection) {
        let Form::Movie(base) = &self.form else { return };
        let Some(first) = base.all().first() else { return };
        let runs = Runs::read(collection, &[Source::new(&*first.file, self.held.bytes())], None);
        for level in runs.all().iter().filter_map(|run| run.owner.level()) {
            if let Some(win) =
                runs.exactly(collection, level).and_then(|it| it.win(collection, level))
            {
                self.entries.insert(level, Entry::new(win.input.clone(), Some(win)));
            }
        }
    }

    /// Offers the text of a run. A run that does not win never displaces a win. Where the file has room
    /// for one run, nor does a win displace another level's, unless it `may_displace` that.
    pub fn offer(
        &mut self,
        collection: &Collection,
        level: usize,
        input: &str,
        may_displace: bool,
    ) -> Verdict {
        let win = collection.program(level).ok().and_then(|program| win_of(input, &program));
        let entry = Entry::new(format!("{}\n", input.trim_end()), win);
        let mut verdict = self.compare(collection, level, &entry);
        let may_displace = may_displace || self.form.has_place(collection, level);
        if self.form.is_single()
            && verdict == Verdict::Taken
            && !(may_displace && entry.win.is_some())
        {
            let has_own = self.entries.get(&level).is_some_and(|own| own.win.is_some());
            let other = self.entries.iter().find(|(_, other)| other.win.is_some() && !has_own);
            match (other, self.won_before_saving.first()) {
                (_, Some(&own)) if own == level => verdict = Verdict::HasWholeGame,
                (Some((&other, _)), _) | (_, Some(&other)) => {
                    verdict = Verdict::HasOtherLevel(other)
                }
                (None, None) => {}
            }
        }
        if verdict == Verdict::Taken {
            self.entries.retain(|&other, entry| {
                self.form.has_room(collection, level, (other, entry.win.as_ref()))
            });
            self.entries.insert(level, entry);
        }
        verdict
    }

    fn compare(&self, collection: &Collection, level: usize, new: &Entry) -> Verdict {
        let rank = |Entry { input, win, .. }: &Entry| {
            let merit = self.merit(collection, level, input);
            (win.is_some(), merit, win.as_ref().map(|win| win.rank(self.objective)))
        };
        let Some(old) = self.entries.get(&level) else { return Verdict::Taken };
        // All else in a movie comes from its base, which may have changed.
        let is_outdated = matches!(self.form, Form::Movie(_)) || old.is_outdated;
        match (rank(old), rank(new)) {
            ((false, None, _), _) => Verdict::Taken,
            (old, new) if old < new || (old == new && is_outdated) => Verdict::Taken,
            (old, new) if old == new => Verdict::Equalled,
            ((true, ..), (false, Some(_), _)) => Verdict::HasWin,
            _ => Verdict::Beaten,
        }
    }

    /// How well a run meets the goal, if it does and that asks for more than a win.
    fn merit(&self, collection: &Collection, level: usize, input: &str) -> Option<(i64, i64)> {
        let goal = Some(&self.goal).filter(|&goal| *goal != Goal::default())?;
        let met = meeting(goal, collection, level, input)?;
        Some(self.objective.merit(met.ticks, met.score))
    }

    /// The file as it is to be now. It fails if a run cannot be written in the file's form.
    pub fn rewrite(&self, collection: &Collection) -> Result<Rewrite, Remark> {
        let is_superseded =
            |run: &Run| run.owner.level().is_some_and(|level| self.entries.contains_key(&level));
        let strangers: Vec<Run> =
            self.strangers.iter().filter(|run| !is_superseded(run)).cloned().collect();
        let bytes = self.form.write(collection, &self.entries, &strangers)?;
        let is_kept = strangers.len() == self.strangers.len() && self.won_before_saving.is_empty();
        Ok(Rewrite { bytes, is_loss: !(is_kept && self.keeps_held_runs(collection)) })
    }

    fn keeps_held_runs(&self, collection: &Collection) -> bool {
        let mut held = self.held_entries.clone();
        if self.form.is_single() {
            let is_alike = |a, b| collection.identity(a) == collection.identity(b);
            let is_own = |&level: &usize| self.entries.keys().all(|&own| is_alike(own, level));
            // A movie's other levels are in the frames that stay, but an input file may be theirs.
            if matches!(self.form, Form::Input) && !held.keys().all(is_own) {
                return false;
            }
            held.retain(|level, _| self.entries.contains_key(level));
        }
        let is_covered = |(&level, old): (&usize, &Entry)| {
            self.entries.get(&level).is_some_and(|new| match (&new.win, &old.win) {
                (Some(new), Some(old)) => {
                    new == old || (new.covers(old) && does_as_much(collection, level, new, old))
                }
                _ => new.input == old.input,
            })
        };
        let is_same = |again: Vec<u8>| {
            let text = self.held.text().trim();
            again == self.held.bytes()
                || (!text.is_empty() && again.trim_ascii() == text.as_bytes())
                // Another collection's runs are written first, wherever they were.
                || (!self.form.is_single() && sorted_lines(&again) == sorted_lines(self.held.bytes()))
        };
        held.iter().all(is_covered)
            && self.form.write(collection, &held, &self.strangers).is_ok_and(is_same)
    }
}

/// Whether a win takes as much gold as `old`, by the same switches. If not, `old` may be all that is left
/// of a search for a goal.
fn does_as_much(collection: &Collection, level: usize, new: &Win, old: &Win) -> bool {
    let replay = |win: &Win| meeting(&Goal::default(), collection, level, &win.input);
    let both = replay(new).zip(replay(old));
    both.is_none_or(|(new, old)| new.gold >= old.gold && new.switches == old.switches)
}

/// A run up to the tick at which it meets a goal, if it does.
fn meeting(
    goal: &Goal,
    collection: &Collection,
    level: usize,
    input: &str,
) -> Option<mapc_solver::Win> {
    let fresh = collection.machine(level).ok()?;
    goal.replay(fresh.program(), &Tape::parse(input, &fresh, None).ok()?.tape.inputs(&fresh))
}

fn sorted_lines(bytes: &[u8]) -> Vec<&[u8]> {
    let mut lines: Vec<_> = bytes.split(|&byte| byte == b'\n').collect();
    lines.sort_unstable();
    lines
}

fn win_of(input: &str, program: &Program) -> Option<Win> {
    Win::of(&Tape::parse(input, &Machine::new(program), None).ok()?.tape, program)
}
