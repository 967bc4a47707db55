//! The forms in which runs are written.

use mapc::{Decompiled, Source};
use mapc_media::WINS_TITLE;
use mapc_replay::{Objective, Remark, Splice, Tape};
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
        movie(collection, base, (level, "0:0")).map(drop)
    }

    pub(super) fn is_single(&self) -> bool {
        matches!(self, Form::Input | Form::Movie(_))
    }

    pub(super) fn write(
        &self,
        collection: &Collection,
        entries: &Entries,
        strangers: &[Run],
    ) -> Result<Vec<u8>, Remark> {
        let mut inputs = entries.iter().map(|(&level, entry)| (level, entry.input.as_str()));
        let text: String = match self {
            Form::Input => inputs.map(|(_, input)| input).collect(),
            Form::Movie(base) => {
                return inputs.next().map_or(Ok(Vec::new()), |run| movie(collection, base, run));
            }
            Form::Records => {
                let own = inputs
                    .filter_map(|(level, demo)| Some((collection.program(level).ok()?, demo)));
                records(strangers.iter().filter_map(record_of).chain(own))
            }
            Form::Lines => {
                inputs.map(|(level, input)| line::write(collection, level, input)).collect()
            }
        };
        Ok(text.into())
    }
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

/// The run takes the place of its level's in the movie, or else of the movie's first.
fn movie(
    collection: &Collection,
    base: &Runs,
    (level, input): (usize, &str),
) -> Result<Vec<u8>, Remark> {
    let fault = |cause: String| Remark::new("bad-input", cause);
    let mut end = collection.machine(level).map_err(|error| fault(error.to_string()))?;
    let old = base.chosen(collection, level, Choice::Best(Objective::Time))?;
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
    let name = is_other.then(|| collection.names(level).shown());
    movie.with_run(&Splice::new(frames, &tape, &end)?, name)
}
