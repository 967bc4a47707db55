//! `mapc FILE...` and `mapc check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mapc::console::{Failure, counted, is_source_at, print_report, read, tell, write};
use mapc::{Build, Options, Source, files};
use mapc_spec::Pack;

use crate::args::{MessageFormat, Output, Sources};
use crate::source_is_kept;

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
    refuse_to_overwrite_source(&path, sources)?;
    let build = build_and_report(sources, output.optimise > 0)?;

    let (pack, is_faulty) = match &output.level {
        Some(wanted) => {
            (only(&build, wanted).map_err(|error| Failure::Input(error.to_string()))?, false)
        }
        None => (build.pack, build.errors > 0),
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
    let bytes = pack.encode().map_err(|error| Failure::unwritable(&path, error))?;
    write(&path, &bytes)?;
    let left_out = if is_faulty {
        format!(" ({} left out)", build.levels.len() - pack.len())
    } else {
        String::new()
    };
    tell(format_args!(
        "wrote {}: {}{left_out}, {}",
        path.display(),
        counted(pack.len(), "level"),
        counted(bytes.len(), "byte")
    ));
    if is_faulty { Err(Failure::Reported) } else { Ok(()) }
}

pub(crate) fn check(sources: &Sources, deny_warnings: bool) -> Result<(), Failure> {
    let build = build_and_report(sources, true)?;
    if sources.message_format == MessageFormat::Human {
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

fn build_and_report(args: &Sources, optimise: bool) -> Result<Build, Failure> {
    let load =
        |path: &PathBuf| Ok(Source::with_format(path, read(path)?, args.format.map(Into::into)));
    let sources: Vec<Source> = args.files.iter().map(load).collect::<Result<_, Failure>>()?;
    let mut options = Options::default();
    options.optimise = optimise;
    options.assets = args.assets.clone();
    let build = mapc::compile(&sources, &options);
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
    Ok(build)
}

fn only(build: &Build, wanted: &str) -> Result<Pack, mapc::LevelError> {
    let mut pack = Pack::default();
    pack.push(build.level(build.find(wanted)?)?.code())?;
    Ok(pack)
}

fn default_output(first: &Path) -> Result<PathBuf, Failure> {
    if files::is_standard_stream(first) {
        return Err(Failure::Usage(
            "standard input has no name to give the output; add `-o OUT.bin`".into(),
        ));
    }
    Ok(first.with_extension("bin"))
}

/// A slip such as `mapc -o a.emdl b.emdl` must not cost anyone a level, so a source is safe even
/// when it is not among the files being compiled.
fn refuse_to_overwrite_source(path: &Path, sources: &Sources) -> Result<(), Failure> {
    let is_input = sources.files.iter().any(|file| files::is_same(file, path));
    if is_input || is_source_at(path) {
        return Err(source_is_kept(path));
    }
    Ok(())
}
