//! Finding the runs in a file, and what each says of its level.

use std::sync::Arc;

use mapc::{FileKind, LevelFile, Names, Opener, Source};
use mapc_media::level_number;
use mapc_replay::{Career, Movie, Remark, RunFile, Win};
use mapc_spec::Identity;

use super::line::RunLine;
use super::run::{Content, Origin, Run};
use crate::{Collection, Label, Owner};

/// After a win, the next level is looked for among this many presses of Space.
const STARTS_TRIED: usize = 8;

/// `beside` is the source whose name differs from the file's only in its extension.
pub(super) fn runs_in(
    collection: &Collection,
    file: &Source,
    beside: Option<&Source>,
    is_for_episodes: bool,
) -> Vec<Run> {
    let content = match (file.kind(), file.format()) {
        (_, Err(fault)) if !file.is_read() => {
            Content::Unreadable(Remark::new(fault.code, &fault.message))
        }
        (FileKind::RunLines, _) => return lines(collection, file),
        (FileKind::Page | FileKind::Link, _) => return records(collection, file),
        _ if super::is_records(file) => return records(collection, file),
        _ => match RunFile::read(file.bytes()) {
            Ok(RunFile::Movie(movie)) => return episode(collection, file, beside, &movie.into()),
            Ok(RunFile::Save(career)) if is_for_episodes => {
                return bests(collection, file, &career.by_episodes());
            }
            Ok(RunFile::Save(career)) => return bests(collection, file, &career),
            Ok(_) => Content::Text(file.text().into()),
            Err(fault) => Content::Unreadable(fault),
        },
    };
    vec![loose(collection, file, beside, level_number(file.stem()), content)]
}

/// A run that is known by its file's name, by the source beside it, or by a number that it holds.
fn loose(
    collection: &Collection,
    file: &Source,
    beside: Option<&Source>,
    number: Option<&str>,
    content: Content,
) -> Run {
    let mut run = Run::new(file.path(), Owner::Unknown, Origin::Loose, content);
    if let Some(number) = number {
        run = run.numbered(collection, number);
    }
    if run.owner.level().is_some() && number != level_number(file.stem()) {
        return run;
    }
    let by_source = || {
        let source = open(beside?);
        let [level] = &source.build.levels[..] else { return None };
        let identity = source.build.level(0).ok().map(|program| Identity::of(&program));
        let name = Names::new(&level.name, &source.source, 1).shown();
        Some(collection.owner(Label { identity, name, index: None }))
    };
    let owner = collection.owner_of_file(file.path()).or_else(by_source);
    Run { owner: owner.unwrap_or(run.owner), is_guess: run.is_guess && owner.is_none(), ..run }
}

fn open(file: &Source) -> LevelFile {
    Opener::plain().open(Source::new(file.path(), file.bytes()))
}

fn records(collection: &Collection, file: &Source) -> Vec<Run> {
    let records = Arc::new(open(file));
    let run = |(index, listing): (usize, &mapc::Listing)| {
        let (content, origin) =
            (Content::Text(listing.demo.clone()?), Origin::Record(records.clone(), index));
        Some(Run::new(file.path(), owner_of_record(collection, &records, index), origin, content))
    };
    records.build.levels.iter().enumerate().filter_map(run).collect()
}

fn owner_of_record(collection: &Collection, records: &LevelFile, index: usize) -> Owner {
    let identity = records.build.level(index).ok().map(|program| Identity::of(&program));
    collection.owner(Label {
        identity,
        name: &records.build.levels[index].name,
        index: Some(index),
    })
}

/// A line with no input, such as that of a level which `solve` has not won, is no run.
fn lines(collection: &Collection, file: &Source) -> Vec<Run> {
    let run = |(index, text): (usize, &str)| {
        let (owner, content) = match RunLine::parse(text.trim()) {
            Ok(line) => {
                (line.owner(collection).unwrap_or(Owner::Absent), Content::Text(line.input.into()))
            }
            Err(_) if text.trim().is_empty() || RunLine::is_answer(text) => return None,
            Err(cause) => {
                let fault = Remark::new("bad-input", format!("line {}: {cause}", index + 1));
                (Owner::Unknown, Content::Unreadable(fault))
            }
        };
        Some(Run::new(file.path(), owner, Origin::Line(text.trim().into()), content))
    };
    file.text().lines().enumerate().filter_map(run).collect()
}

fn bests(collection: &Collection, file: &Source, career: &Career) -> Vec<Run> {
    let run = |(number, demo): (&str, &str)| {
        let content = Content::Text(demo.into());
        certain(
            Run::new(file.path(), Owner::Absent, Origin::Career, content)
                .numbered(collection, number),
        )
    };
    career.demos().map(run).collect()
}

/// A run that is surely of the level with its number, and so of no level that has none.
fn certain(run: Run) -> Run {
    Run { owner: run.owner.level().map_or(Owner::Absent, Owner::Level), ..run }
}

/// The run of a movie's own level, and then those of the levels that it goes on to. A marker that names
/// a level counts for more than the order of the levels.
fn episode(
    collection: &Collection,
    file: &Source,
    beside: Option<&Source>,
    movie: &Arc<Movie>,
) -> Vec<Run> {
    let content = Content::Movie(movie.clone(), None);
    let mut first = loose(collection, file, beside, movie.level_number(file.stem()), content);
    let held = movie.level_text().map(|text| Opener::plain().open(Source::new("", text)));
    if let Some(held) = held.filter(|held| held.build.level(0).is_ok()) {
        first.is_guess = false;
        first.owner = match (owner_of_record(collection, &held, 0), first.owner) {
            (Owner::Absent, Owner::Level(level)) => Owner::Changed(level),
            (owner, _) => owner,
        };
    }
    let marked = |start: usize| {
        let run = first.clone().numbered(collection, movie.marked_number(start)?);
        (run.owner != Owner::Unknown && start != movie.starts()[0]).then_some(run)
    };
    let runs_of = |starts: &[usize]| match marked(starts[0]).unwrap_or_else(|| first.clone()) {
        run if run.owner == Owner::Unknown => vec![run],
        run => in_order(collection, movie, run, starts),
    };
    let parts = movie.starts().chunk_by(|_, &start| marked(start).is_none());
    let runs: Vec<Run> = parts.flat_map(runs_of).collect();
    // A Space that only leaves a menu or a level starts no run.
    let is_real = |run: &&Run| match (&run.content, run.owner.level()) {
        (&Content::Movie(_, Some(start)), level) if movie.frames(start, None).is_empty() => {
            let fresh = level.and_then(|level| collection.machine(level).ok());
            fresh.is_some_and(|fresh| movie.winning_start(&[start], &fresh).is_some())
        }
        _ => true,
    };
    let real: Vec<Run> = runs.iter().filter(is_real).cloned().collect();
    if real.is_empty() { runs } else { real }
}

/// The runs among some starts, if the first is of this run's level and each other of the next.
fn in_order(
    collection: &Collection,
    movie: &Arc<Movie>,
    mut run: Run,
    mut starts: &[usize],
) -> Vec<Run> {
    let (mut runs, mut follows_loss) = (Vec::new(), false);
    loop {
        let fresh = run.owner.level().and_then(|level| collection.machine(level).ok());
        let tried = &starts[..starts.len().min(STARTS_TRIED)];
        let won = fresh.as_ref().and_then(|fresh| movie.winning_start(tried, fresh));
        // By custom one Space leaves the level before, and the next starts this one. After a loss it
        // may be another try, so then only a win tells.
        let usual = starts.get(usize::from(!runs.is_empty())).filter(|_| !follows_loss);
        let Some(start) = won.or(usual.copied()) else { break };
        let frames = movie.frames(start, fresh.as_ref());
        if frames.is_empty() && !runs.is_empty() {
            break;
        }
        let next = next_level(collection, &run);
        runs.push(Run { content: Content::Movie(movie.clone(), Some(start)), ..run });
        follows_loss = fresh.is_some_and(|fresh| {
            Win::of(&movie.run(start, &fresh).tape, fresh.program()).is_none()
        });
        let Some(next) = next else { break };
        (run, starts) = (next, &starts[starts.partition_point(|&start| start <= frames.end)..]);
    }
    runs
}

/// The same run, as one of the level that N goes on to: by number, or else in the collection's order.
fn next_level(collection: &Collection, run: &Run) -> Option<Run> {
    let level = run.owner.level();
    let Some(number) = level.map_or(run.number.as_deref(), |level| collection.number(level)) else {
        let next = level.map(|level| level + 1).filter(|&next| next < collection.len())?;
        return Some(Run { owner: Owner::Level(next), number: None, ..run.clone() });
    };
    let (episode, level) = number.split_once('-')?;
    let next =
        episode.parse::<u64>().ok()?.checked_mul(5)?.checked_add(level.parse::<u64>().ok()? + 1)?;
    Some(certain(run.clone().numbered(collection, &format!("{:02}-{}", next / 5, next % 5))))
}
