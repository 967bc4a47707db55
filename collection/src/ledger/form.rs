//! The forms in which runs are written.

use std::cmp::Reverse;

use mapc::{Decompiled, Source};
use mapc_media::WINS_TITLE;
use mapc_replay::{Movie, Objective, Remark, Splice, Tape, Win};
use mapc_spec::{Program, Rules};

use super::Entries;
use crate::runs::line;
use crate::runs::run::{Content, Origin};
use crate::{Choice, Collection, Run, Runs};

/// The form of a file of runs.
#[derive(Debug)]
pub enum Form {
    /// One level's input file.
    Input,
    /// The movie that these runs were read from, with one level's run put into it.
    Movie(Runs),
    /// N's records, each with its demo, as players pass them round.
    Records,
    /// A line of JSON for each level.
    Lines,
}

impl Form {
    /// The form for the runs of several levels of a collection.
    pub fn for_all(collection: &Collection) -> Form {
        let mut games = (0..collection.len()).filter_map(|level| collection.heading(level));
        if games.all(|(rules, _)| rules == Rules::Platform) { Form::Records } else { Form::Lines }
    }

    /// A movie, which is the one among `files` that has the level's run, or else the only one.
    pub fn movie(collection: &Collection, files: &[Source]) -> Form {
        Form::Movie(Runs::read(collection, files, None))
    }

    /// Fails if no run of the level can be written in this form.
    pub fn check(&self, collection: &Collection, level: usize) -> Result<(), Remark> {
        let Form::Movie(base) = self else { return Ok(()) };
        movie(collection, base, [(level, "0:0")].into_iter()).map(drop)
    }

    /// Whether the runs of all these levels fit in one file. Any one fits in a movie, but several only if
    /// it has frames of each, as that of an episode has.
    pub fn has_places(&self, collection: &Collection, levels: &[usize]) -> bool {
        let (Form::Movie(base), [first, _, ..]) = (self, levels) else { return true };
        let file = |&level: &usize| base.exactly(collection, level).map(|run| &run.file);
        file(first).is_some() && levels.iter().all(|level| file(level) == file(first))
    }

    pub(super) fn is_single(&self) -> bool {
        matches!(self, Form::Input | Form::Movie(_))
    }

    /// Whether it is a movie with frames of this level, so that its run displaces no other's.
    pub(super) fn has_place(&self, collection: &Collection, level: usize) -> bool {
        matches!(self, Form::Movie(base) if base.exactly(collection, level).is_some())
    }

    /// Whether the run of another level stays when this level's is written. A movie keeps the wins that
    /// are better in some way than those of its base, so that an episode can be improved a level at a time.
    pub(super) fn has_room(
        &self,
        collection: &Collection,
        level: usize,
        (other, win): (usize, Option<&Win>),
    ) -> bool {
        let Form::Movie(base) = self else { return !self.is_single() };
        let is_apart = |old: &&Run| {
            replaced(collection, base, level)
                .is_ok_and(|own| own.file == old.file && !std::ptr::eq(own, *old))
        };
        base.exactly(collection, other).filter(is_apart).is_some_and(|old| {
            win.is_some_and(|win| !old.win(collection, other).is_some_and(|old| old.covers(win)))
        })
    }

    pub(super) fn write(
        &self,
        collection: &Collection,
        entries: &Entries,
        strangers: &[Run],
    ) -> Result<Vec<u8>, Remark> {
        let inputs = entries.iter().map(|(&level, entry)| (level, entry.input.as_str()));
        let text: String = match self {
            Form::Input => inputs.map(|(_, input)| input).collect(),
            Form::Movie(base) => return movie(collection, base, inputs),
            Form::Records => {
                let own = inputs
                    .filter_map(|(level, demo)| Some((collection.program(level).ok()?, demo)));
                records(strangers.iter().filter_map(record_of).chain(own))
            }
            Form::Lines => {
                let own = inputs.map(|(level, input)| line::write(collection, level, input));
                strangers.iter().filter_map(line_of).chain(own).collect()
            }
        };
        Ok(text.into())
    }
}

fn line_of(run: &Run) -> Option<String> {
    if let Origin::Line(line) = &run.origin { Some(format!("{line}\n")) } else { None }
}

fn record_of(run: &Run) -> Option<(Program, &str)> {
    let (Origin::Record(file, index), Content::Text(demo)) = (&run.origin, &run.content) else {
        return None;
    };
    Some((file.build.level(*index).ok()?, demo))
}

/// `$name#author#type#level#demo#` for each.
fn records<'a>(runs: impl Iterator<Item = (Program, &'a str)>) -> String {
    let mut whole = Decompiled::default();
    for (program, demo) in runs {
        let mut record = Decompiled::default();
        record.text =
            format!("{}{}#\n", mapc::decompile(&program).text.trim_end(), demo.trim_end());
        whole.append(record);
    }
    format!("{WINS_TITLE}\n{}", whole.text)
}

/// The run of the base whose place a level's takes: its own, or else the movie's first.
fn replaced<'a>(collection: &Collection, base: &'a Runs, level: usize) -> Result<&'a Run, Remark> {
    let any = || base.chosen(collection, level, Choice::Best(Objective::Time));
    base.exactly(collection, level).map_or_else(any, Ok)
}

/// The base with these runs in it, or nothing if there are none.
fn movie<'a>(
    collection: &Collection,
    base: &Runs,
    inputs: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Vec<u8>, Remark> {
    let changes = inputs.map(|(level, input)| Change::new(collection, base, level, input));
    let mut changes = changes.collect::<Result<Vec<_>, _>>()?;
    // The last comes first, so that the frames of the others stay where they are.
    changes.sort_by_key(|change| Reverse(change.start));
    let Some((last, earlier)) = changes.split_first() else { return Ok(Vec::new()) };
    let bytes = last.movie.with_run(&last.splice, last.new_level)?;
    earlier.iter().try_fold(bytes, |bytes, change| {
        Movie::read(&bytes)?.with_run(&change.splice, change.new_level)
    })
}

/// One run, and its place in a movie.
struct Change<'a> {
    movie: &'a Movie,
    start: usize,
    splice: Splice,
    /// Its level's name, if it replaces the run of another.
    new_level: Option<&'a str>,
}

impl<'a> Change<'a> {
    fn new(
        collection: &'a Collection,
        base: &'a Runs,
        level: usize,
        input: &str,
    ) -> Result<Change<'a>, Remark> {
        let fault = |cause: String| Remark::new("bad-input", cause);
        let mut end = collection.machine(level).map_err(|error| fault(error.to_string()))?;
        let old = replaced(collection, base, level)?;
        // Reading it refuses a level of another game.
        old.read(collection, level, &end).map_err(|remark| old.blame(remark))?;
        let Content::Movie(movie, start) = &old.content else {
            return Err(old.blame(fault("this is no libTAS movie".into())));
        };
        let is_other = old.mismatch(collection, level).is_some();
        let old_level =
            old.owner.level().filter(|_| is_other).and_then(|own| collection.machine(own).ok());
        let start = start.unwrap_or_else(|| movie.start_of(&end));
        let frames = movie.frames(start, old_level.as_ref().or(Some(&end)));

        let tape = Tape::parse(input, &end, None)?.tape;
        tape.play(&mut end);
        let new_level = is_other.then(|| collection.names(level).shown());
        Ok(Change { movie, start, splice: Splice::new(frames, &tape, &end)?, new_level })
    }
}
