//! Finding the runs in a file, and what each says of its level.

use std::sync::Arc;

use mapc::{FileKind, Format, LevelFile, Opener, Source};
use mapc_media::level_number;
use mapc_replay::{Career, Movie, Remark, RunFile, Win};
use mapc_spec::Identity;

use super::line::RunLine;
use super::run::{Content, Origin, Run};
use crate::{Collection, Label, Owner};

/// After a win, the next level is looked for among this many presses of Space.
const STARTS_TRIED: usize = 8;

pub(super) fn runs_in(collection: &Collection, file: &Source) -> Vec<Run> {
    let is_records = file.format() == Ok(Format::Nreality);
    let content = match (file.kind(), file.format()) {
        (_, Err(fault)) if !file.is_read() => {
            Content::Unreadable(Remark::new(fault.code, &fault.message))
        }
        (FileKind::RunLines, _) => return lines(collection, file),
        (FileKind::Page, _) => return records(collection, file),
        _ if is_records => return records(collection, file),
        _ => match RunFile::read(file.bytes()) {
            Ok(RunFile::Movie(movie)) => return episode(collection, file, movie.into()),
            Ok(RunFile::Save(career)) => return bests(collection, file, &career),
            Ok(_) => Content::Text(file.text().into()),
            Err(fault) => Content::Unreadable(fault),
        },
    };
    vec![loose(collection, file, level_number(file.stem()), content)]
}

/// A run that is known by its file's name, or by a number that it holds.
fn loose(collection: &Collection, file: &Source, number: Option<&str>, content: Content) -> Run {
    let by_number = number.map(|number| collection.owner_of_number(number));
    let owner = match by_number {
        Some(Owner::Level(level)) if number != level_number(file.stem()) => Owner::Level(level),
        _ => collection.owner_of_file(file.path()).or(by_number).unwrap_or(Owner::Unknown),
    };
    Run { number: number.map(Into::into), ..Run::new(file.path(), owner, Origin::Loose, content) }
}

fn records(collection: &Collection, file: &Source) -> Vec<Run> {
    let records = Arc::new(Opener::plain().open(Source::new(file.path(), file.bytes())));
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
        Some(Run::new(file.path(), owner, Origin::Line, content))
    };
    file.text().lines().enumerate().filter_map(run).collect()
}

fn bests(collection: &Collection, file: &Source, career: &Career) -> Vec<Run> {
    let run = |(number, demo): (&str, &str)| {
        let owner = collection.owner_of_number(number).level().map_or(Owner::Absent, Owner::Level);
        let run = Run::new(file.path(), owner, Origin::Career, Content::Text(demo.into()));
        Run { number: Some(number.into()), ..run }
    };
    career.demos().map(run).collect()
}

/// The run of a movie's own level, and then those of the levels that it goes on to.
fn episode(collection: &Collection, file: &Source, movie: Arc<Movie>) -> Vec<Run> {
    let mut run = loose(
        collection,
        file,
        movie.level_number(file.stem()),
        Content::Movie(movie.clone(), None),
    );
    let held = movie.level_text().map(|text| Opener::plain().open(Source::new("", text)));
    if let Some(held) = held.filter(|held| held.build.level(0).is_ok()) {
        run.owner = match (owner_of_record(collection, &held, 0), run.owner) {
            (Owner::Absent, Owner::Level(level)) => Owner::Changed(level),
            (owner, _) => owner,
        };
    }
    if run.owner == Owner::Unknown {
        return vec![run];
    }

    let (mut runs, mut starts) = (Vec::new(), movie.starts());
    loop {
        let fresh = run.owner.level().and_then(|level| collection.machine(level).ok());
        let tried = &starts[..starts.len().min(STARTS_TRIED)];
        let won = fresh.as_ref().and_then(|fresh| movie.winning_start(tried, fresh));
        // By custom one Space leaves the level before, and the next starts this one.
        let Some(start) = won.or(starts.get(usize::from(!runs.is_empty())).copied()) else { break };
        let frames = movie.frames(start, fresh.as_ref());
        if frames.is_empty() && !runs.is_empty() {
            break;
        }
        let next = next_level(collection, &run);
        runs.push(Run { content: Content::Movie(movie.clone(), Some(start)), ..run });
        let is_lost = fresh.is_some_and(|fresh| {
            Win::of(&movie.run(start, &fresh).tape, fresh.program()).is_none()
        });
        let Some(next) = next.filter(|_| !is_lost) else { break };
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
    let number = format!("{:02}-{}", next / 5, next % 5);
    let owner = collection.owner_of_number(&number).level().map_or(Owner::Absent, Owner::Level);
    Some(Run { owner, number: Some(number), ..run.clone() })
}
