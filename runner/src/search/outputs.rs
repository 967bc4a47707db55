//! The files that a search's runs go to: that of `-o`, or the movies of `--movies`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use mapc::Source;
use mapc_collection::{Collection, Runs};
use mapc_host::console::{Failure, Result};
use mapc_host::files::is_standard_stream;

use super::Search;
use crate::files;
use crate::run_file::{Base, RunFile, Wanted};

/// Refuses what could not be written, before the search starts. Each file comes with its levels.
pub(super) fn claim(search: &Search) -> Result<Vec<(RunFile, Vec<usize>)>> {
    let Search { args, levels, wanted, candidates, input, options, .. } = search;
    let new_folder = args.movies.as_ref().filter(|folder| !folder.exists());
    let base = || Base::new(args.movie.as_deref(), input);
    let (option, planned) = match (&args.output, &args.movies) {
        (Some(path), _) => ("-o", BTreeMap::from([(path.clone(), (base()?, candidates.clone()))])),
        (_, Some(folder)) => ("--movies", plan_movies(levels, candidates, &base()?, folder)?),
        (None, None) => return Ok(Vec::new()),
    };
    let mut guard = files::guard(levels, input.iter());
    guard.add_inputs(planned.values().flat_map(|(base, _)| base.files.iter().map(Source::path)));
    let claim = |(path, (base, owners)): (PathBuf, (Base, Vec<usize>))| {
        let (is_single, objective) = (wanted.len() == 1, options.objective);
        let wanted = Wanted { option, path: &path, levels: &owners, is_single, objective, base };
        let file = RunFile::claim(&mut guard, levels, wanted)?;
        Ok((file.with_goal(options.goal.clone()), owners))
    };
    let claimed: Result<_> = planned.into_iter().map(claim).collect();
    claimed.inspect_err(|_| _ = new_folder.map(std::fs::remove_dir))
}

/// The movies of a folder, each with its base and its levels. A level's run goes into the fastest movie
/// that plays it, under that movie's name. With none, it goes into the first, and is named for the level.
fn plan_movies(
    levels: &Collection,
    candidates: &[usize],
    base: &Base,
    folder: &Path,
) -> Result<BTreeMap<PathBuf, (Base, Vec<usize>)>> {
    if is_standard_stream(folder) || (folder.exists() && !folder.is_dir()) {
        return Err(Failure::Usage(format!(
            "`--movies` needs a folder, and {} is none",
            folder.display()
        )));
    }
    base.check(folder)?;
    let runs = Runs::read(levels, &base.files, None);
    let mut movies = BTreeMap::<PathBuf, (&Source, Vec<usize>)>::new();
    for &level in candidates {
        let own = runs.exactly(levels, level);
        let own = own.and_then(|run| base.files.iter().find(|file| file.path() == &*run.file));
        let stem = own.map_or_else(|| stem_for(levels, level), |file| file.stem().into());
        let (path, source) = (folder.join(stem + ".ltm"), own.unwrap_or(&base.files[0]));
        let (taken, owners) = movies.entry(path.clone()).or_insert((source, Vec::new()));
        if !owners.is_empty() && (own.is_none() || taken.path() != source.path()) {
            return Err(Failure::Usage(format!(
                "levels {} and {level} would both be written to {}; choose one with `--level`",
                owners[0],
                path.display()
            )));
        }
        owners.push(level);
    }
    if !movies.is_empty() {
        std::fs::create_dir_all(folder).map_err(|error| Failure::unwritable(folder, error))?;
    }
    let alone = |file: &Source| Base {
        files: [Source::new(file.path(), file.bytes())].into(),
        is_named: base.is_named,
    };
    Ok(movies.into_iter().map(|(path, (file, owners))| (path, (alone(file), owners))).collect())
}

/// Where possible, one by which the movie finds its level again.
fn stem_for(levels: &Collection, level: usize) -> String {
    let of_file = Some(levels.names(level).file).filter(|stem| !stem.is_empty());
    levels.number(level).or(of_file).map_or_else(|| format!("level-{level}"), String::from)
}
