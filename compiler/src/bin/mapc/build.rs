//! `mapc FILE...` and `mapc check`.

use std::cell::LazyCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mapc::console::{self, Failure, counted, expand, name_of, print_report, tell, write};
use mapc::outputs::{self, Writes};
use mapc::{Build, Diagnostic, Options, Source, files};
use mapc_spec::Pack;
use rayon::prelude::*;

use crate::args::{MessageFormat, Output, Sources};

pub(crate) fn compile(sources: &Sources, output: &Output) -> Result<(), Failure> {
    let path = match &output.path {
        Some(path) => path.clone(),
        None => default_output(&sources.files[0])?,
    };
    if files::is_standard_stream(&path) && sources.message_format == MessageFormat::Json {
        return Err(Failure::Usage(
            "standard output cannot take both the JSON and the pack".into(),
        ));
    }
    let files = expand(&sources.files)?;
    let inputs: Vec<&Path> = files.iter().map(PathBuf::as_path).collect();
    outputs::check(&[("-o", &path)], &inputs, Writes::Pack)?;
    let (build, read) = build_and_report(sources, &files, output.optimise > 0)?;

    let chosen = output.level.as_ref().map(|wanted| only(&build, wanted)).transpose();
    let (pack, levels, is_faulty) =
        match chosen.map_err(|error| Failure::Input(error.to_string()))? {
            Some((pack, index)) => (pack, &build.levels[index..=index], false),
            None => (build.pack, &build.levels[..], build.errors > 0),
        };
    if pack.is_empty() || (is_faulty && !output.keep_going) {
        let rest =
            format!("; `--keep-going` writes the {} without errors", counted(pack.len(), "level"));
        if sources.message_format == MessageFormat::Human {
            tell(format_args!(
                "{}, so nothing was written{}",
                counted(build.errors, "error"),
                if pack.is_empty() { "" } else { &rest }
            ));
        }
        return Err(Failure::Reported);
    }
    let bytes = pack.encode().map_err(|error| {
        if sources.message_format == MessageFormat::Json {
            let refusal = Diagnostic::error("limit", format!("the pack is {error}"));
            let _ = writeln!(io::stdout(), "{}", refusal.to_json(&read[0]));
        }
        Failure::refused(&path, error)
    })?;
    write(&path, &bytes)?;
    let left_out = if is_faulty {
        format!(" ({} left out)", build.levels.len() - pack.len())
    } else {
        String::new()
    };
    let demos =
        match levels.iter().filter(|level| level.slot.is_some() && level.demo.is_some()).count() {
            0 => String::new(),
            count => format!("; {} left out, since a .bin holds none", counted(count, "demo")),
        };
    tell(format_args!(
        "wrote {}: {}{left_out}, {}{demos}",
        path.display(),
        counted(pack.len(), "level"),
        counted(bytes.len(), "byte")
    ));
    if is_faulty { Err(Failure::Reported) } else { Ok(()) }
}

pub(crate) fn check(sources: &Sources, deny_warnings: bool) -> Result<(), Failure> {
    let files = expand(&sources.files)?;
    let (build, _) = build_and_report(sources, &files, false)?;
    if sources.message_format == MessageFormat::Human {
        if files.len() > 1 || files != sources.files {
            for (path, counts) in files.iter().zip(&build.sources) {
                let (errors, warnings) =
                    (counted(counts.errors, "error"), counted(counts.warnings, "warning"));
                tell(format_args!("{}: {errors}, {warnings}", name_of(path)));
            }
        }
        let (errors, warnings) =
            (counted(build.errors, "error"), counted(build.warnings, "warning"));
        tell(format_args!(
            "checked {}: {errors}, {warnings}",
            counted(build.levels.len(), "level")
        ));
    }
    if build.errors > 0 || (deny_warnings && build.warnings > 0) {
        Err(Failure::Reported)
    } else {
        Ok(())
    }
}

fn build_and_report(
    args: &Sources,
    files: &[PathBuf],
    optimise: bool,
) -> Result<(Build, Vec<Source>), Failure> {
    let load = |path: &PathBuf| match files::read(path) {
        // A mistyped name stops everything, but one bad file in a folder does not.
        Err(error) if error.kind() != io::ErrorKind::FileTooLarge && args.files.contains(path) => {
            Err(Failure::unreadable(path, error))
        }
        bytes => Ok(console::source(path, bytes, args.format.map(Into::into))),
    };
    let sources: Vec<Source> = files.iter().map(load).collect::<Result<_, Failure>>()?;
    let mut options = Options::default();
    options.optimise = optimise;
    options.assets = args.assets.clone();
    // Threads start only if there is work for them, and the system may refuse them.
    let pool = LazyCell::new(|| rayon::ThreadPoolBuilder::new().build());
    let build =
        mapc::compile_with_threads(&sources, &options, &files::Disk, &|jobs| match &*pool {
            Ok(pool) => pool.install(|| jobs.par_iter_mut().for_each(|job| job())),
            Err(_) => jobs.iter_mut().for_each(|job| job()),
        });
    match args.message_format {
        MessageFormat::Human => print_report(&build, &sources),
        MessageFormat::Json => {
            let mut lines = build
                .diagnostics
                .iter()
                .map(|diagnostic| diagnostic.to_json(&sources[diagnostic.source]));
            // A reader that has gone must not turn a failed compile into a success.
            match lines.try_for_each(|line| writeln!(io::stdout(), "{line}")) {
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
                _ => {}
            }
        }
    }
    Ok((build, sources))
}

fn only(build: &Build, wanted: &str) -> Result<(Pack, usize), mapc::LevelError> {
    let (mut pack, index) = (Pack::default(), build.choose(wanted)?);
    pack.push(build.level(index)?.code())?;
    Ok((pack, index))
}

fn default_output(first: &Path) -> Result<PathBuf, Failure> {
    if files::is_standard_stream(first) {
        return Err(Failure::Usage(
            "standard input has no name to give the output; add `-o OUT.bin`".into(),
        ));
    }
    // A folder may be named `.`, which has no stem.
    let whole = first.canonicalize().ok().filter(|_| first.file_name().is_none());
    Ok(whole.as_deref().unwrap_or(first).with_extension("bin"))
}
